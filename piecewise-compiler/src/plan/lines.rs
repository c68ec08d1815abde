//! Rays as they lie on the board.

use std::collections::BTreeMap;

use piecewise_runtime::engine::Facing;

use super::{Hurdle, Plan, Ray, Safety};

/// A ray on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// Down and to the right.
    pub step: [i8; 2],
    /// The fewest and the most repetitions.
    pub repeats: (u8, u8),
    pub hurdle: Hurdle,
}

impl Line {
    pub fn of(ray: &Ray, facing: Facing) -> Self {
        Self { step: ray.step.on_board(facing), repeats: ray.repeats, hurdle: ray.hurdle }
    }

    /// From the next cell to the edge.
    pub fn whole(step: [i8; 2]) -> Self {
        Self { step, repeats: (1, u8::MAX), hurdle: Hurdle::None }
    }

    /// The same line as its far end sees it.
    pub fn reversed(self) -> Self {
        let hurdle = if self.hurdle == Hurdle::Last { Hurdle::First } else { self.hurdle };
        Self { step: self.step.map(|side| -side), hurdle, ..self }
    }

    /// Whether it slides from the next cell to the edge, which is all that pin masks know of.
    pub fn is_plain_slide(&self, plan: &Plan) -> bool {
        let is_adjacent = self.step.iter().all(|side| side.abs() <= 1);
        let is_whole = self.repeats.0 == 1 && self.repeats.1 >= plan.layout.longest(self.step);
        is_adjacent && is_whole && self.hurdle == Hurdle::None && !self.is_leap()
    }

    /// Whether masks know nothing of it.
    pub fn is_awkward(&self, plan: &Plan) -> bool {
        !self.is_leap() && !self.is_plain_slide(plan)
    }

    pub fn is_leap(&self) -> bool {
        self.repeats.1 == 1
    }
}

impl Plan<'_> {
    /// Each line along which `player` captures, and whether only on a first move, with the types that do.
    pub fn capturing_lines(&self, player: u8) -> BTreeMap<(Line, bool), Vec<u8>> {
        let mut types: BTreeMap<(Line, bool), Vec<u8>> = BTreeMap::new();
        for piece in self.rules.pieces_where(|piece| piece.owners.contains(&player)) {
            for ray in self.approach(piece).rays().filter(|ray| ray.captures) {
                let line = Line::of(ray, self.rules.player(player).facing());
                types.entry((line, ray.is_first_move)).or_default().push(piece);
            }
        }
        types
    }

    /// Whether there are masks, and a piece that captures along a line which they know nothing of.
    pub fn has_suspects(&self) -> bool {
        self.safety == Safety::Masks
            && (0..2).any(|player| {
                self.capturing_lines(player).keys().any(|(line, _)| line.is_awkward(self))
            })
    }
}
