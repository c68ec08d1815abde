//! Plays games, and counts what happens in them.

use std::collections::BTreeMap;

use piecewise::{Cell, Computer, Game, Match, MoveDetails, Outcome};
use piecewise_app::AnyGame;
use piecewise_computer::{Brief, Memory};
use piecewise_runtime::engine::{Engine, Mixer, Reason, Rng};

/// A game that has not ended by then is given up.
pub const LONGEST_GAME: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// For the team of which this is the first player.
    Win(u8),
    Loss(u8),
    Draw,
    Unfinished,
    Ending(Reason),
    /// A game of so many moves.
    Length(usize),
    /// A move that was made after so many others.
    Turn(usize),
    /// A move that was legal then.
    Option(usize),
    /// A game in which this type stood on the board.
    Seen(u8),
    Moved(u8),
    Captured(u8),
    Taken(u8),
    Promoted(u8),
    /// A piece of this type that went to a cell.
    Landed(u8, Cell),
    Castled,
    Answer(u8),
}

#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<Event, u64>);

impl Tally {
    pub fn of_game(start: &AnyGame, computer: Option<&Computer>, seed: u64, number: u64) -> Self {
        let mut mixer = Mixer::default();
        [seed, number].into_iter().for_each(|word| std::hash::Hasher::write_u64(&mut mixer, word));
        let seed = std::hash::Hasher::finish(&mixer);
        let (mut tally, mut game, mut rng) =
            (Self::default(), Match::new(start.clone()), Rng::new(seed));
        let (computer, memory) =
            (computer.map(|it| it.clone().seed(seed)), &mut Memory::new(1 << 19));
        let verdict = loop {
            let (state, verdict, ply) = (game.state(), game.verdict(), game.moves().len());
            // An army appears with no move of its own.
            if game.moves().last().is_none_or(|chosen| chosen.answer.is_some()) {
                state
                    .snapshot()
                    .cells
                    .iter()
                    .flatten()
                    .for_each(|of| _ = tally.0.insert(Event::Seen(of.piece), 1));
            }
            let legal = if state.describe().facts.forbids_repetition {
                game.legal_moves()
            } else {
                state.legal_moves().to_vec()
            };
            if verdict.is_some() || legal.is_empty() || ply == LONGEST_GAME {
                break verdict;
            }
            let chosen = computer.as_ref().and_then(|computer| {
                AnyGame::choose_until(
                    computer,
                    &game,
                    || false,
                    Brief { memory: Some(memory), ..Brief::default() },
                )
            });
            let chosen =
                chosen.unwrap_or_else(|| legal[rng.below(legal.len() as u32) as usize].clone());
            tally.add(Event::Turn(ply), 1);
            tally.add(Event::Option(ply), legal.len() as u64);
            game.play_unchecked(chosen.clone());
            tally.note([&game.states()[ply], game.state()], &chosen);
        };
        tally.add(Event::Length(game.moves().len()), 1);
        verdict.iter().for_each(|verdict| tally.add(Event::Ending(verdict.reason), 1));
        let teams = start.description().facts.teams;
        let result = match verdict.map(|verdict| verdict.outcome) {
            Some(Outcome::Win(player)) => Event::Win(player % teams),
            Some(Outcome::Loss(player)) => Event::Loss(player % teams),
            Some(_) => Event::Draw,
            None => Event::Unfinished,
        };
        tally.add(result, 1);
        tally
    }

    fn note(&mut self, [state, next]: [&AnyGame; 2], chosen: &MoveDetails) {
        let victims = victims([state, next], chosen);
        let taken = victims.iter().filter_map(|&cell| state.occupant(cell));
        taken.for_each(|of| self.add(Event::Taken(of.piece), 1));
        if let Some(answer) = chosen.answer {
            return self.add(Event::Answer(answer), 1);
        }
        let mover = chosen
            .origin
            .and_then(|origin| state.occupant(origin))
            .map_or(chosen.piece, |of| of.piece);
        self.0.insert(Event::Seen(chosen.piece), 1);
        self.add(Event::Moved(mover), 1);
        self.add(Event::Landed(mover, chosen.destination), 1);
        self.add(Event::Captured(mover), victims.len() as u64);
        self.add(Event::Promoted(mover), (mover != chosen.piece).into());
        self.add(Event::Castled, chosen.partner.is_some().into());
    }

    fn add(&mut self, event: Event, count: u64) {
        if count > 0 {
            *self.0.entry(event).or_default() += count;
        }
    }

    pub fn plus(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(event, count)| self.add(event, count));
        self
    }

    pub fn count(&self, event: Event) -> u64 {
        self.0.get(&event).copied().unwrap_or(0)
    }

    /// Each length of game, from the shortest, with how many had it.
    pub fn lengths(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0.iter().filter_map(|(event, &count)| {
            if let Event::Length(length) = event { Some((*length, count)) } else { None }
        })
    }

    pub fn endings(&self) -> impl Iterator<Item = (Reason, u64)> {
        self.0.iter().filter_map(|(event, &count)| {
            if let Event::Ending(reason) = event { Some((*reason, count)) } else { None }
        })
    }

    pub fn games(&self) -> u64 {
        self.lengths().map(|(_, count)| count).sum()
    }

    pub fn moves(&self) -> u64 {
        self.lengths().map(|(length, count)| length as u64 * count).sum()
    }
}

/// What a move takes by itself, and what the effects that follow it remove.
fn victims(states: [&AnyGame; 2], chosen: &MoveDetails) -> Vec<Cell> {
    let [before, after] = states.map(|state| {
        let others = 1..state.description().players().len();
        others.fold(state.cells_of_player(0), |cells, player| cells | state.cells_of_player(player))
    });
    let mut victims = chosen.removed.clone();
    // Cells are also left by pieces that an effect only carries off.
    if after.len() + victims.len() < before.len() + usize::from(chosen.is_placement()) {
        let movers = [chosen.origin, chosen.partner.map(|(from, _)| from)];
        let is_new = |cell: &Cell| !movers.contains(&Some(*cell)) && !chosen.removed.contains(cell);
        victims.extend((before - after).into_iter().filter(is_new));
    }
    victims
}
