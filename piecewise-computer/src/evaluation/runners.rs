//! How the pieces that never go back stand to one another.

use piecewise_runtime::native::Cells;

use super::tally::{Count, Tally};
use super::terms::{FAR, Term};
use super::terrain::{CellView, Troop};

/// The runners as one player sees them.
#[derive(Clone)]
pub struct Formation<C> {
    /// The own camp's and the enemy's, which all the rest follows from.
    runners: [C; 2],
    /// The cells behind one of each.
    pub behind: [C; 2],
    /// The cells with no own runner on a file beside them, and those with one at their side.
    pub isolated: C,
    pub abreast: C,
    /// The cells from which no enemy runner can stop one.
    passed: C,
}

impl<C: Cells> Formation<C> {
    pub fn new() -> Self {
        Self {
            runners: [C::NONE; 2],
            behind: [C::NONE; 2],
            isolated: !C::NONE,
            abreast: C::NONE,
            passed: !C::NONE,
        }
    }

    #[inline(always)]
    pub fn follow(&mut self, views: &[CellView<C>], [own, enemy]: [C; 2]) {
        if self.runners[0] != own {
            (self.behind[0], self.isolated, self.abreast) = (C::NONE, !C::NONE, C::NONE);
            for view in own.bits().map(|bit| &views[bit as usize]) {
                self.behind[0] |= view.behind;
                self.isolated &= !view.flanks;
                self.abreast |= view.abreast;
            }
        }
        if self.runners[1] != enemy {
            (self.behind[1], self.passed) = (C::NONE, !C::NONE);
            for view in enemy.bits().map(|bit| &views[bit as usize]) {
                self.behind[1] |= view.behind;
                self.passed &= !(view.behind | view.flanks_behind);
            }
        }
        self.runners = [own, enemy];
    }
}

impl<C: Cells, T: Tally> Count<'_, C, T> {
    #[inline(always)]
    pub(super) fn passers(&mut self, player: usize, troop: &Troop<C>, pieces: C) {
        let scene = &*self.scene;
        let (views, camp, passed) =
            (&self.terrain.views[player], scene.camp(player), troop.at(Term::Passed));
        for bit in (pieces & self.memo.formations[player].passed).bits() {
            let (view, distance) = (&views[bit as usize], troop.distances[bit as usize]);
            let obstacles = scene.occupied | scene.attacks[1 - camp] & !scene.attacks[camp];
            self.tally.add(passed + usize::from(distance), 1);
            self.tally
                .add(passed + FAR + usize::from(distance), (!(view.stop & obstacles).any()).into());
            let nearness = |bit: u32| {
                let leader = views[bit as usize].spot;
                let steps = leader
                    .rank
                    .abs_diff(view.spot.rank + 1)
                    .max(leader.file.abs_diff(view.spot.file));
                (6 - i32::from(distance)).max(0) * (i32::from(steps.min(5)) - 3)
            };
            let leaders = [player, scene.foes[player]]
                .map(|player| scene.leaders[player].map_or(0, nearness));
            self.tally.add_all(passed + 2 * FAR, leaders);
        }
    }
}
