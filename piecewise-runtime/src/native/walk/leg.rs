//! Makes one leg, cell by cell.

use super::automaton::{KindIndex, Landing, Leg, Passing, Way, items};
use super::{Walk, Walker};
use crate::Cell;
use crate::native::{Cells, Field, Ply};

/// How far one displacement has got.
struct Progress<C> {
    at: Cell,
    step: [i8; 2],
    crossed: C,
    /// The victims so far, with the screens that this leg takes.
    taken: C,
    /// Passed pieces, of which one must be taken.
    prey: C,
}

impl<C: Cells> Walk<'_, C> {
    /// Tries `leg` from `start`, and notes each way in which it can end.
    pub(super) fn follow(&mut self, leg: &Leg, start: &Walker<C>) {
        if leg.is_first_move && !self.surroundings.fields.set(Field::Unmoved).has(start.ply.from) {
            return;
        }
        for way in items(self.surroundings.automaton.ways, leg.ways) {
            let step = self.facing.turn(way.offset);
            if !leg.is_away || self.surroundings.grid.board.is_acute(step, start.last) {
                self.repeat(leg, way, step, start);
            }
        }
    }

    fn kind(&self, kind: KindIndex) -> C {
        self.surroundings.kinds[usize::from(kind)] & self.others
    }

    #[inline]
    fn repeat(&mut self, leg: &Leg, way: &Way, step: [i8; 2], start: &Walker<C>) {
        let (surroundings, so_far) = (self.surroundings, start.ply);
        let alive = self.others & !so_far.victims;
        let blockers =
            if surroundings.automaton.manner.victims_block { self.others } else { alive };
        let has_trail = surroundings.fields.shape.trails > 0 && !leg.is_strike;
        let (crossed, taken) = (so_far.crossed, so_far.victims);
        let mut progress = Progress { at: start.at, step, crossed, taken, prey: C::NONE };
        let mut screens_left = leg.screen.map_or(0, |screen| screen.count);
        for times in 1..=leg.repeats.1 {
            let Some(next) = surroundings.grid.board.offset(progress.at, step[0], step[1]) else {
                return;
            };
            if has_trail || leg.passing != Passing::Anything {
                let Some(passed) = self.pass(leg, way, [alive, blockers], &mut progress) else {
                    return;
                };
                progress.crossed |= passed.when(has_trail);
            }
            progress.at = next;
            if leg.landing == Landing::Turn {
                let ply = Ply { crossed: progress.crossed, ..so_far };
                self.go_on(Walker { point: self.next, at: next, last: self.last(step), ply });
                continue;
            }
            let Some(to) = surroundings.grid.bit(next) else { return };
            progress.crossed |= C::only(to).when(has_trail);
            if times >= leg.repeats.0 && screens_left == 0 {
                self.arrive(leg, start, &progress, to, blockers.has(to));
            }
            match leg.screen {
                _ if surroundings.halts.has(to) => return,
                Some(screen) if screens_left > 0 && blockers.has(to) => {
                    if !self.kind(screen.kind).has(to) || screen.is_taken && !alive.has(to) {
                        return;
                    }
                    screens_left -= 1;
                    progress.taken |= C::only(to).when(screen.is_taken);
                }
                Some(screen) if screens_left == 0 && !screen.is_far => return,
                _ if blockers.has(to) => return,
                _ => {}
            }
        }
    }

    fn last(&self, step: [i8; 2]) -> [i8; 2] {
        if self.surroundings.automaton.manner.minds_turns { step } else { [0, 0] }
    }

    /// The cells of the routes that allow one more repetition, if any does.
    fn pass(
        &self,
        leg: &Leg,
        way: &Way,
        [alive, blockers]: [C; 2],
        progress: &mut Progress<C>,
    ) -> Option<C> {
        let (surroundings, mut passed) = (self.surroundings, None);
        for &route in items(surroundings.automaton.routes, way.routes) {
            let route = items(surroundings.automaton.offsets, route);
            let cells: C = surroundings.grid.route(progress.at, self.facing, route);
            let pieces = cells & blockers;
            let is_allowed = match leg.passing {
                Passing::Anything => true,
                Passing::Nothing => {
                    cells.count() as usize == route.len()
                        && !(pieces | cells & surroundings.halts).any()
                }
                Passing::Hurdles(least, kind) => {
                    pieces.count() >= least.into() && !(pieces & !self.kind(kind)).any()
                }
                Passing::Victim(kind) => {
                    let prey = cells & alive & self.kind(kind);
                    progress.prey |= prey;
                    prey.any()
                }
            };
            if is_allowed {
                passed = Some(passed.unwrap_or(C::NONE) | cells);
            }
        }
        passed
    }

    /// Ends the leg on `to`, in each way that it can.
    fn arrive(
        &mut self,
        leg: &Leg,
        start: &Walker<C>,
        progress: &Progress<C>,
        to: u32,
        is_blocked: bool,
    ) {
        let alive = !start.ply.victims;
        let choices = match leg.landing {
            Landing::OnCell { victims, ends_move, .. } if is_blocked => {
                if (self.kind(victims) & alive).has(to) {
                    self.end(leg, start, progress, (to, C::only(to)), ends_move);
                }
                return;
            }
            Landing::OnCell { is_quiet: true, .. } if !progress.prey.any() => {
                return self.end(leg, start, progress, (to, C::NONE), false);
            }
            Landing::OnCell { is_quiet: true, .. } => progress.prey,
            Landing::OnTrail(kind) if !is_blocked => {
                self.surroundings.fields.crossers(to) & self.kind(kind) & alive
            }
            _ => return,
        };
        for victim in choices.bits() {
            self.end(leg, start, progress, (to, C::only(victim)), false);
        }
    }

    fn end(
        &mut self,
        leg: &Leg,
        start: &Walker<C>,
        progress: &Progress<C>,
        (to, victim): (u32, C),
        ends_move: bool,
    ) {
        let (grid, so_far, at) = (self.surroundings.grid, start.ply, progress.at);
        let victims = progress.taken | victim;
        let left = |kind| self.kind(kind) & !victims;
        let crossers =
            |kind| self.surroundings.fields.crossers(to) & self.kind(kind) & !so_far.victims;
        if leg.ends_on_dark.is_none_or(|is_dark| grid.board.is_dark(at) == is_dark)
            && leg.beside.is_none_or(|kind| (grid.around::<C>(at) & left(kind)).any())
            && leg.crossed.is_none_or(|kind| crossers(kind).any())
            && leg.towards.is_none_or(|kind| grid.approaches(start.at, at, left(kind)))
        {
            let (at, to) = if leg.is_strike { (start.at, so_far.to) } else { (at, to) };
            let ply = Ply { to, victims, crossed: progress.crossed, ..so_far };
            let after = Walker { point: self.next, at, last: self.last(progress.step), ply };
            self.land(so_far, after, ends_move);
        }
    }
}
