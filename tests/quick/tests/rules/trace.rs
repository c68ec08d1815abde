//! Matches that are kept with all that could be seen along them, to hold other rules against.

use piecewise_compiler::Interpreted;
use piecewise_quick_tests::match_outcome;
use piecewise_runtime::engine::{Engine, Occupant, Reason, Rng, Role, Searchable, Snapshot, Stage};
use piecewise_runtime::{Game, Match, MoveDetails};

/// What the players can tell of one moment.
#[derive(PartialEq)]
struct View {
    cells: Vec<Option<Occupant>>,
    to_move: usize,
    is_sealed: bool,
    moves: Vec<MoveDetails>,
    outcome: String,
    reason: Option<String>,
}

impl View {
    fn of(game: &Match<Interpreted>, legal: &[MoveDetails]) -> Self {
        let state = game.state();
        let mut moves: Vec<MoveDetails> = legal.iter().map(plain).collect();
        moves.sort();
        let reason = game.verdict().map(|verdict| match verdict.reason {
            Reason::When(index) => {
                state.description().script.reasons[usize::from(index)].name.to_string()
            }
            other => format!("{other:?}"),
        });
        let outcome = if reason.is_some() { match_outcome(game) } else { "open".into() };
        Self {
            cells: state.snapshot().cells,
            to_move: state.to_move(),
            is_sealed: state.is_sealed(),
            moves,
            outcome,
            reason,
        }
    }
}

/// Without the trail, which shows only in the moves that follow.
fn plain(chosen: &MoveDetails) -> MoveDetails {
    MoveDetails { crossed: Vec::new(), ..chosen.clone() }
}

fn counters(state: &Interpreted) -> Vec<u8> {
    let registers = state.description().script.registers.iter().map(|register| register.facts);
    let slots = registers
        .filter(|register| register.role == Role::Counter)
        .flat_map(|register| register.slots());
    slots.map(|slot| state.value(slot)).collect()
}

pub struct Trace {
    /// The first position, unless it is the start.
    from: Option<Snapshot>,
    moves: Vec<MoveDetails>,
    views: Vec<View>,
    counters: Vec<Vec<u8>>,
}

impl Trace {
    pub fn of(start: &Interpreted, played: &Match<Interpreted>) -> Self {
        let mut moves = played.moves().iter();
        Self::record(start, &played.states()[0], |_, _| moves.next().cloned())
    }

    fn record(
        start: &Interpreted,
        first: &Interpreted,
        mut choose: impl FnMut(&Match<Interpreted>, &[MoveDetails]) -> Option<MoveDetails>,
    ) -> Self {
        let (mut game, mut views) = (Match::new(first.clone()), Vec::new());
        loop {
            let legal = game.legal_moves();
            views.push(View::of(&game, &legal));
            let Some(chosen) = choose(&game, &legal) else { break };
            game.play_unchecked(chosen);
        }
        Self {
            from: (first != start).then(|| first.snapshot()),
            moves: game.moves().to_vec(),
            views,
            counters: game.states().iter().map(counters).collect(),
        }
    }

    /// A seeded match. Random play seldom reaches a draw, so one seed in three captures whenever it
    /// can, and another takes its moves back. It stops once it has listed `budget` moves.
    pub fn steered(start: &Interpreted, seed: u64, budget: usize) -> Self {
        let (mut rng, mut listed) = (Rng::new(seed), 0);
        Self::record(start, start, |game, legal| {
            let recent = &game.moves()[game.moves().len().saturating_sub(4)..];
            let is_wanted = |chosen: &&MoveDetails| match seed % 3 {
                0 => false,
                1 => !chosen.removed().is_empty(),
                _ => recent.iter().any(|earlier| {
                    (earlier.origin(), earlier.destination())
                        == (chosen.destination(), chosen.origin())
                }),
            };
            let mut choices: Vec<&MoveDetails> = legal.iter().filter(is_wanted).collect();
            if choices.is_empty() {
                choices.extend(legal);
            }
            listed += legal.len();
            (game.outcome().is_none() && listed <= budget)
                .then(|| choices[rng.below(choices.len() as u32) as usize].clone())
        })
    }

    pub fn outcome(&self) -> &str {
        &self.views[self.moves.len()].outcome
    }

    /// The first position at which the rules of `start` show anything else.
    pub fn departure(&self, start: &Interpreted) -> Option<String> {
        if start.snapshot().cells.len() != self.views[0].cells.len() {
            return Some(start.position());
        }
        let first =
            self.from.as_ref().map_or(start.clone(), |from| start.restore(&fitted(from, start)));
        let mut game = Match::new(first);
        for (ply, view) in self.views.iter().enumerate() {
            let legal = game.legal_moves();
            // Rules that were added may count more.
            if View::of(&game, &legal) != *view
                || !counters(game.state()).starts_with(&self.counters[ply])
            {
                return Some(game.state().position());
            }
            let wanted = self.moves.get(ply).map(plain);
            if let Some(chosen) = legal.iter().find(|chosen| Some(plain(chosen)) == wanted) {
                game.play_unchecked(chosen.clone());
            }
        }
        None
    }
}

/// A position at the start of a turn, for rules that may count other things and have other phases.
fn fitted(from: &Snapshot, start: &Interpreted) -> Snapshot {
    let game = start.description();
    let blank = Snapshot::blank(game, Stage::Begin);
    let values =
        if blank.values.len() == from.values.len() { from.values.clone() } else { blank.values };
    Snapshot { step: blank.step, values, lent: blank.lent, ..from.clone() }
}
