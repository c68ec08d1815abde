//! The terms that are about a whole side: counters, room, cohesion, and the end of a won game.

use piecewise_runtime::engine::Role;
use piecewise_runtime::native::Cells;

use super::tally::{Count, Tally};
use super::terms::{Term, root};

/// A lead at which hunting the enemy down matters more than holding the centre.
const DECISIVE_LEAD: i32 = 60;
/// With a smaller lead and no runner, there is seldom a mate.
const MATING_LEAD: i32 = 400;

impl<C: Cells, T: Tally> Count<'_, C, T> {
    #[inline(always)]
    pub(super) fn counters(&mut self, player: usize) {
        let (terrain, sketch) = (self.terrain, self.sketch);
        if player == self.scene.turn {
            self.tally.add(terrain.layout.at(Term::Tempo, player) + usize::from(sketch.step), 1);
        }
        for (row, register) in terrain.registers.iter().enumerate() {
            if matches!(register.role, Role::Counter | Role::Army)
                && player < register.count.into()
                && register.count > 1
            {
                let above = usize::from(
                    sketch.values[usize::from(register.first) + player]
                        .saturating_sub(register.least),
                );
                let column = above * 15 / usize::from(register.most - register.least).max(15);
                self.tally.add(terrain.layout.at(Term::Counter, row) + column.min(15), 1);
            }
        }
    }

    /// Counts for the camp of `player`.
    #[inline(always)]
    pub(super) fn standing(&mut self, player: usize) {
        let (terrain, scene, sketch) = (self.terrain, &*self.scene, self.sketch);
        let (character, camp) = (&terrain.character, scene.camp(player));
        let (standing, is_moving) =
            (terrain.layout.at(Term::Standing, 0), scene.camp(scene.turn) == camp);
        self.tally
            .add(standing + usize::from(is_moving), root(sketch.moves[usize::from(is_moving)]));
        self.tally.add(standing + 2, sketch.score * i32::from(is_moving));
        if character.aims.joins {
            self.tally.add(standing + 5, self.spread(player));
        }
        let lead = scene.material[camp] - scene.material[1 - camp];
        if character.is_material
            && !character.has_hands
            && lead >= DECISIVE_LEAD
            && terrain.troops.len() == 2
        {
            let exchanges = lead * 100 / (500 + (scene.material[0] + scene.material[1]) / 3);
            self.tally.add_all(standing + 6, [self.pursuit(player), exchanges]);
        }
    }

    /// How many cells the first camp comes to sooner than the second, less the reverse.
    #[inline(always)]
    pub(super) fn territory(&mut self) {
        let (terrain, scene) = (self.terrain, &*self.scene);
        let players = [0, scene.foes[0]].map(|player| {
            let movers = terrain.troops[player].iter().filter(|troop| troop.reach.is_some());
            let pieces = movers.clone().fold(C::NONE, |all, troop| all | scene.types[troop.piece]);
            (
                pieces & scene.sides[player],
                { movers }.next_back().and_then(|troop| troop.reach.as_ref()),
            )
        });
        for is_by_steps in [false, true] {
            let (mut frontiers, mut open, mut lead) =
                (players.map(|it| it.0), terrain.playable & !scene.occupied, 0);
            while open.any() && (frontiers[0] | frontiers[1]).any() {
                for (frontier, (_, reach)) in frontiers.iter_mut().zip(players) {
                    let mut reached = C::NONE;
                    for bit in frontier.bits() {
                        reached |= match reach {
                            Some(reach) if !is_by_steps => reach.from(bit, scene.occupied).quiet,
                            _ => terrain.around[bit as usize],
                        };
                    }
                    *frontier = reached & open;
                }
                lead += frontiers[0].count() as i32 - frontiers[1].count() as i32;
                open &= !(frontiers[0] | frontiers[1]);
            }
            self.tally
                .add(terrain.layout.at(Term::Standing, 0) + 3 + usize::from(is_by_steps), lead);
        }
    }

    /// How far a player's pieces are from their middle, beyond what their number makes necessary.
    #[inline(always)]
    fn spread(&self, player: usize) -> i32 {
        let (views, pieces) = (&self.terrain.views[player], self.scene.sides[player]);
        let places = || {
            pieces
                .bits()
                .map(|bit| views[bit as usize].spot)
                .map(|it| [it.rank, it.file].map(i32::from))
        };
        let (count, sums) =
            (pieces.count().max(1) as i32, places().fold([0; 2], |[a, b], [c, d]| [a + c, b + d]));
        let off = |place: [i32; 2]| {
            (place[0] * count - sums[0]).abs().max((place[1] * count - sums[1]).abs())
        };
        2 * (places().map(off).sum::<i32>() / count - count - (count - 9).max(0))
    }

    /// What the stronger side gains by closing in on the last of a weak enemy, and driving it to an edge.
    #[inline(always)]
    fn pursuit(&self, player: usize) -> i32 {
        let (terrain, scene) = (self.terrain, &*self.scene);
        let (views, camp) = (&terrain.views[player], scene.camp(player));
        let prey =
            scene.camps[1 - camp] & !scene.runners[1 - camp].when(terrain.character.has_leaders);
        if !(1..=3).contains(&prey.count()) {
            return 0;
        }
        let bit = scene.leaders[1 - player].unwrap_or(prey.lowest());
        let quarry = views[bit as usize].spot;
        let mut gain = 5 * (8 - terrain.around[bit as usize].count() as i32)
            - 3 * terrain.rings[bit as usize][3].count() as i32
            + 24;
        for bit in (scene.sides[player] & !scene.runners[camp]).bits() {
            let spot = views[bit as usize].spot;
            let nearness =
                14 - i32::from(spot.rank.abs_diff(quarry.rank) + spot.file.abs_diff(quarry.file));
            gain += nearness
                * if scene.leaders[player] == Some(bit) {
                    7
                } else {
                    1 + i32::from(!terrain.character.has_leaders)
                };
        }
        gain
    }

    /// By how much to divide a lead of `camp` that is unlikely to end in mate.
    #[inline(always)]
    pub(super) fn discount(&self, camp: usize) -> i32 {
        let (terrain, scene) = (self.terrain, &*self.scene);
        let (own, other) = (scene.material[camp], scene.material[1 - camp]);
        let needs_mate = terrain.has_check
            && !terrain.character.has_hands
            && !terrain.character.aims.ends_at_once
            && !terrain.character.aims.stuck_loses;
        match own {
            _ if !needs_mate || scene.runners[camp].any() || own - other >= MATING_LEAD => 1,
            ..MATING_LEAD => 16,
            MATING_LEAD..1_000 => 4,
            _ => 1,
        }
    }
}
