//! Finds the cells on which a move may set off its effect, by working back from the targets.
//!
//! A move that lands anywhere else is plain, and stays in its piece's set.

use super::{Code, Words};
use crate::plan::Line;
use crate::program::Cells;
use crate::rules::{Set, Stride, World};

impl<'a> Code<'a> {
    /// All the cells on which `this` could land and have one of `targets` in `effect`, and perhaps
    /// more. With no `this`, the answer holds even after the other side has moved a piece.
    pub(super) fn openers(&mut self, words: &Words<'a>, effect: &Set, targets: &Cells) -> Cells {
        let (at, is_now) = (&words.at, words.this.is_some());
        match effect {
            _ if self.plan.rules.board.is_wrapped() => Cells::all(),
            Set::Any(parts) => {
                Cells::union(parts.iter().map(|it| self.openers(words, it, targets)))
            }
            Set::All(parts) => {
                let targets = targets & self.bounds(words, effect)[1].clone();
                let targets = self.bind("targets", targets);
                Cells::intersection(parts.iter().map(|it| self.openers(words, it, &targets)))
            }
            // Only the mover can stand where a move lands, and it is no enemy's target.
            _ if effect.is_at_landing() && !is_now => Cells::none(),
            _ if effect.world() == Some(World::Victims) => at.occupied(),
            Set::Reached(strides, from) if from.is_at_landing() => {
                let passable = if is_now { at.empty() | words.this() } else { at.playable() };
                let lines =
                    Line::of_strides(strides, words.facing()).into_iter().map(Line::reversed);
                let cells = self.spread(targets.clone(), &lines.collect::<Vec<_>>(), &passable);
                if is_now { cells & self.openers(words, from, targets) } else { cells }
            }
            Set::Enclosed { strides, inner, closers } if is_now => {
                let [inner, closers] =
                    [inner, closers].map(|set| self.bounds(words, set)[1].clone());
                self.enclosers(words, strides, [inner, closers])
            }
            Set::Enclosed { strides, inner, closers } => {
                let lines = Line::of_strides(strides, words.facing());
                let lines: Vec<Line> =
                    lines.into_iter().map(|line| line.reversed().path()).collect();
                let sets = [inner, closers].map(|set| self.bounds(words, set)[1].clone());
                self.spread(targets.clone(), &lines, &at.playable())
                    & self.enclosers(words, strides, sets)
            }
            _ => Cells::all(),
        }
    }

    /// All the cells on which `effect` could take an enemy, if the move landed on one of `spots`.
    pub(super) fn blasted(&mut self, words: &Words<'a>, effect: &Set, spots: &Cells) -> Cells {
        let playable = words.at.playable();
        match effect {
            Set::Any(parts) => Cells::union(parts.iter().map(|it| self.blasted(words, it, spots))),
            Set::All(parts) => {
                Cells::intersection(parts.iter().map(|it| self.blasted(words, it, spots)))
            }
            _ if effect.is_at_landing() => Cells::none(),
            Set::Reached(strides, from) if from.is_at_landing() => {
                self.spread(spots.clone(), &Line::of_strides(strides, words.facing()), &playable)
            }
            Set::Enclosed { strides, closers, .. } => {
                let closers = self.bounds(words, closers)[1].clone();
                let (spots, closers) =
                    (self.bind("spots", spots.clone()), self.bind("closers", closers));
                Cells::union(Line::of_strides(strides, words.facing()).into_iter().map(|line| {
                    self.along(&spots, line.path(), &playable)
                        & self.along(&closers, line.path().reversed(), &playable)
                }))
            }
            _ => Cells::all(),
        }
    }

    /// The cells from which a run of the first set leads to a cell of the second.
    pub(super) fn enclosers(
        &mut self,
        words: &Words,
        strides: &[Stride],
        sets: [Cells; 2],
    ) -> Cells {
        let [inner, closers] = sets;
        let (inner, closers) = (self.bind("inner", inner), self.bind("closers", closers));
        Cells::union(Line::of_strides(strides, words.facing()).into_iter().map(|line| {
            let back = line.reversed();
            let firsts = self.along(&closers, back, &inner) & &inner;
            self.step(&firsts, back.step)
        }))
    }

    /// The cells that are sure to be in `set` once `this` has left, and those that may be.
    fn bounds(&mut self, words: &Words<'a>, set: &Set) -> [Cells; 2] {
        let playable = words.at.playable();
        match set {
            Set::Region(_) => [self.set(words, set), self.set(words, set)],
            _ if words.this.is_some() && set.world() == Some(World::Board) && set.is_local() => {
                let cells = self.set(words, set) & !words.this();
                [cells.clone(), cells]
            }
            // A move of the other side can take these away, but add none.
            Set::Side(World::Board, true) => [Cells::none(), self.set(words, set)],
            Set::Not(set) => {
                let [sure, may] = self.bounds(words, set);
                [&playable & !may, playable & !sure]
            }
            Set::All(parts) => {
                let sides = self.bounds_of_each(words, parts);
                sides.map(|sets| Cells::intersection([playable.clone()].into_iter().chain(sets)))
            }
            Set::Any(parts) => self.bounds_of_each(words, parts).map(Cells::union),
            _ => [Cells::none(), playable],
        }
    }

    fn bounds_of_each(&mut self, words: &Words<'a>, sets: &[Set]) -> [Vec<Cells>; 2] {
        let each = sets.iter().map(|set| {
            let [sure, may] = self.bounds(words, set);
            (sure, self.reserve(may))
        });
        let (sure, may) = each.unzip();
        [sure, may]
    }
}
