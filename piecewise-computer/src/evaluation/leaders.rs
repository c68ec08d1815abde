//! The safety of the pieces that the game is lost with.

use piecewise_runtime::facts::Gait;
use piecewise_runtime::native::Cells;

use super::tally::{Count, Tally};
use super::terms::Term;

/// Danger counts up to so many units.
const MOST_DANGER: i32 = 30;

impl<C: Cells, T: Tally> Count<'_, C, T> {
    /// Counts how `player` threatens the next enemy's leader.
    #[inline(always)]
    pub(super) fn assault(&mut self, player: usize) {
        let (terrain, scene, tally) = (self.terrain, &mut *self.scene, &mut self.tally);

        let (camp, foe) = (scene.camp(player), scene.foes[player]);
        if player == scene.turn {
            scene.checks.fill(C::NONE);
        }
        let Some(leader) = scene.leaders[foe].filter(|_| foe != player) else { return };
        let (occupied, ring) = (scene.occupied, scene.rings[foe]);
        let weak = scene.attacks[camp] & !scene.by_troops[1 - camp];
        let (is_free, empty) = (!scene.camps[camp], terrain.playable & !occupied);
        let safe_moves = !scene.attacks[1 - camp] | weak & scene.twice[camp];
        let safe_drops = (!scene.attacks[1 - camp] | weak) & empty;
        let (mut units, mut open_lines, mut held) = (0, C::NONE, 0);
        for troop in terrain.troops[player].iter().filter(|troop| !troop.kind.is_leader) {
            let pieces = scene.types[troop.piece] & scene.sides[player];
            let is_held = terrain.character.has_hands
                && troop.hand.is_some_and(|slot| self.sketch.values[slot] > 0);
            let Some(origins) = troop.origins.as_ref().filter(|_| pieces.any() || is_held) else {
                continue;
            };
            let (origins_now, assault) =
                (origins.from(leader, occupied).takes, troop.at(Term::Assault));
            if player == scene.turn {
                scene.checks[troop.piece] = origins_now;
            }
            let checks = origins_now & scene.by_type[troop.piece][camp] & is_free;
            let (is_safe, can_drop) =
                ((checks & safe_moves).any(), is_held && (origins_now & safe_drops).any());
            if checks.any() || can_drop {
                tally.add_all(
                    assault + 1,
                    [is_safe, checks.any() && !is_safe, can_drop].map(i32::from),
                );
                units += if troop.kind.is_runner { 1 } else { 3 } * i32::from(is_safe | can_drop);
            }
            held += i32::from(is_held);
            for line in
                origins.lines(leader).iter().filter(|line| !matches!(line.gait, Gait::Lame(_)))
            {
                let [below, above] = line.halves;
                open_lines |= origins_now & (below | above);
                for bit in (line.landings.takes & pieces).bits() {
                    let way = C::only(bit).ride(below, above)
                        & if below.has(bit) { below } else { above };
                    tally.add(assault + 3 + (way & occupied).count().clamp(1, 4) as usize, 1);
                }
            }
        }
        let (weak, besiegers) = ((weak & ring).count() as i32, scene.besiegers[foe]);
        let units =
            (units + 2 * weak + besiegers * besiegers.min(3) / 2 + held.min(3)).min(MOST_DANGER);
        let flights = (ring & !scene.camps[1 - camp] & !scene.attacks[camp]).count().min(3) as i32;
        // It is the enemy's term, and so counts the other way.
        if let Some(troop) =
            terrain.troops[foe].iter().rfind(|troop| scene.types[troop.piece].has(leader))
        {
            let danger =
                [weak, flights, (open_lines & empty).count() as i32, units, units * units / 4];
            tally.add_all(troop.at(Term::Danger), danger.map(|amount| -amount));
        }
    }
}
