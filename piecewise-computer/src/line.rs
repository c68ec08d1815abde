//! The positions of the match and then of the line being searched, for the rules about repetition.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{Reason, Verdict, before, perpetual_checker};
use piecewise_runtime::{Description, Game, Match, Outcome};

/// Earlier positions than this are too unlikely to come back to be worth looking through.
const MEMORY: usize = 400;
const BUCKETS: usize = 4_096;

#[derive(Clone)]
pub struct Line {
    keys: Vec<u64>,
    /// For each, whose turn it is and whether the player to move is in check.
    standings: Vec<(u8, bool)>,
    /// How many of them belong to the match.
    played: usize,
    /// How many keys fall in each bucket, so that most positions are known to be new at a glance.
    buckets: Vec<u16>,
}

impl Line {
    /// The match up to the state with this index.
    pub fn of<G: Game>(game: &Match<G>, last: usize) -> Self {
        let mut line =
            Self { keys: Vec::new(), standings: Vec::new(), played: 0, buckets: vec![0; BUCKETS] };
        let minds_checks = game.state().describe().facts.perpetual_check.is_some();
        for index in last.saturating_sub(MEMORY)..=last {
            let state = &game.states()[index];
            line.visit(
                1,
                game.keys()[index],
                if minds_checks { (state.owner(), state.is_check()) } else { (0, false) },
            );
            line.played += 1;
        }
        line
    }

    /// Notes that the line has reached a position `ply` moves after the latest of the match.
    #[inline]
    pub fn visit(&mut self, ply: usize, key: u64, standing: (u8, bool)) {
        let kept = (self.played + ply - 1).min(self.keys.len());
        self.keys.drain(kept..).for_each(|key| self.buckets[key as usize % BUCKETS] -= 1);
        self.standings.truncate(kept);
        self.keys.push(key);
        self.standings.push(standing);
        self.buckets[key as usize % BUCKETS] += 1;
    }

    /// The end that repetition brings to the line.
    ///
    /// Whoever came back to a position during the search can do so again, so that counts as a draw
    /// at once if `foresees`.
    #[inline]
    pub fn repetition(&self, game: &Description, foresees: bool) -> Option<Verdict> {
        self.keys.last().filter(|&&key| self.buckets[key as usize % BUCKETS] > 1)?;
        self.judge(game, foresees)
    }

    fn judge(&self, game: &Description, foresees: bool) -> Option<Verdict> {
        let ((&key, earlier), &(owner, _)) = (self.keys.split_last()?, self.standings.last()?);
        let (players, teams) = (game.player_count(), game.facts.teams);
        let latest = earlier.iter().rposition(|&other| other == key)?;
        let occurrences = earlier.iter().filter(|&&other| other == key).count() + 1;
        // A round of checks that is made once can be made until it counts.
        if let Some((times, fate)) = game.facts.perpetual_check
            && (foresees || occurrences >= times.into())
            && let Some(checker) = perpetual_checker(self.standings[latest..].iter().copied())
        {
            let outcome = fate.for_player(checker, players, teams);
            return Some(Verdict { outcome, reason: Reason::PerpetualCheck(times) });
        }
        let draw = Verdict { outcome: Outcome::Draw, reason: Reason::Repetition(2) };
        let cycle = (foresees && latest + 1 >= self.played).then_some(draw);
        let Some((times, fate)) = game.facts.repetition else { return cycle };
        let outcome = fate.for_player(before(owner, players), players, teams);
        if occurrences >= times.into() {
            return Some(Verdict { outcome, reason: Reason::Repetition(times) });
        }
        cycle.filter(|_| outcome == Outcome::Draw)
    }
}
