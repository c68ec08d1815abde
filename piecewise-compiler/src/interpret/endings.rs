//! Decides whether a game is over.

use piecewise_runtime::engine::{Reason, Stage, Verdict};
use piecewise_runtime::{Cell, Outcome};

use super::Interpreted;
use super::logic::Context;
use crate::rules::{Direction, Ending, Number};

impl Interpreted {
    /// `is_stuck` tells whether the pieces have no move.
    pub(super) fn judge(&self, is_stuck: &dyn Fn() -> bool) -> Option<Verdict> {
        let rules = self.rules();
        let stage = rules.script.stage(self.now.step);
        let found = if !rules.has_phases() {
            self.first_ending(|_| true, is_stuck)
        } else if stage == Stage::Opener {
            self.first_ending(|ending| !ending.is_decisive(), is_stuck)
        } else if stage != Stage::Over {
            None
        } else if rules.script.opens_with_play() {
            let mut next_turn = self.clone();
            next_turn.now.step = rules.script.opener();
            self.first_ending(|_| true, &|| next_turn.has_no_move())
        } else {
            self.first_ending(Ending::is_decisive, is_stuck)
        };
        let Some(ending) = found else {
            return (rules.has_phases() && is_stuck())
                .then_some(Verdict { outcome: Outcome::Draw, reason: Reason::NoMoves });
        };
        let outcome = match &ending.most {
            Some(number) => self.leader(number),
            None => ending.fate.for_player(self.previous(), rules.player_count(), rules.teams),
        };
        Some(Verdict { outcome, reason: ending.reason })
    }

    /// A win for the first player of the team whose total is highest; a tie is a draw.
    fn leader(&self, number: &Number) -> Outcome<u8> {
        let rules = self.rules();
        let total = |team: u8| -> i64 {
            let members =
                (0..rules.player_count()).filter(|&player| rules.are_allies(player, team));
            members.map(|own| Context { own, ..self.context() }.number(number)).sum()
        };
        let leads =
            |&team: &u8| (0..rules.teams).all(|other| other == team || total(other) < total(team));
        (0..rules.teams).find(leads).map_or(Outcome::Draw, Outcome::Win)
    }

    fn first_ending(
        &self,
        applies: fn(&Ending) -> bool,
        is_stuck: &dyn Fn() -> bool,
    ) -> Option<&Ending> {
        let mut endings = self.rules().endings.iter();
        endings.find(|ending| applies(ending) && self.meets(ending, is_stuck))
    }

    /// Whether the moves are taken away. Where turns have phases, the step tells.
    pub(super) fn is_decided(&self) -> bool {
        !self.rules().has_phases() && self.has_ended()
    }

    /// Whether an ending holds that does not wait for a player to be stuck.
    pub(super) fn has_ended(&self) -> bool {
        self.first_ending(Ending::is_decisive, &|| false).is_some()
    }

    fn meets(&self, ending: &Ending, is_next_stuck: &dyn Fn() -> bool) -> bool {
        Context { own: self.previous(), is_next_stuck, ..self.context() }.holds(&ending.condition)
    }

    pub(super) fn has_line(
        &self,
        player: u8,
        length: u8,
        directions: &[Direction],
        is_exact: bool,
    ) -> bool {
        let steps = directions.iter().flat_map(|direction| direction.steps(&self.rules().board));
        let is_line = |first: Cell, step: [i8; 2]| match self.run(player, first, step) {
            run if is_exact => {
                run == length.into() && self.run(player, first, step.map(|side| -side)) == 1
            }
            run => run >= length.into(),
        };
        self.rules().board.cells().any(|first| steps.clone().any(|&step| is_line(first, step)))
    }

    /// See [`Condition::DeadMaterial`](crate::rules::Condition::DeadMaterial).
    pub(super) fn is_dead(&self, colourbound: &[u8], lone: &[u8]) -> bool {
        let rules = self.rules();
        let others: Vec<_> = self
            .now
            .pieces(&rules.board)
            .filter(|(_, of)| !rules.piece(of.piece).is_royal)
            .collect();
        let is_with_first = |cell| rules.board.is_dark(cell) == rules.board.is_dark(others[0].0);
        let are_colourbound =
            others.iter().all(|&(cell, of)| colourbound.contains(&of.piece) && is_with_first(cell));
        (are_colourbound || matches!(others[..], [(_, of)] if lone.contains(&of.piece)))
            && (0..2).all(|player| self.royals(player).count() == 1)
    }

    /// How many pieces `player` has in a line from `first`.
    fn run(&self, player: u8, first: Cell, step: [i8; 2]) -> usize {
        let line = std::iter::once(first)
            .chain(self.rules().board.ray(first, step).take_while(|&cell| cell != first));
        line.take_while(|&cell| self.belongs_to(player, cell)).count()
    }

    pub(super) fn belongs_to(&self, player: u8, cell: Cell) -> bool {
        self.at(cell).is_some_and(|occupant| occupant.player == player)
    }

    pub(super) fn previous(&self) -> u8 {
        self.now.turn.checked_sub(1).unwrap_or(self.rules().player_count() - 1)
    }
}
