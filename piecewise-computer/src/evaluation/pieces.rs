//! The terms that are counted piece by piece.

use piecewise_runtime::native::Cells;

use super::reach::Landings;
use super::tally::{Count, Tally};
use super::terms::{FAR, NEAR, Spot, Term, root};
use super::terrain::Troop;

/// What depends only on where one troop and the leaders stand. Most moves leave it as it was.
#[derive(Clone)]
pub struct Stance<C> {
    pieces: C,
    leaders: [Option<u32>; 2],
    /// The sum of its weights.
    sum: i64,
    /// For runners: the cells just ahead, where they leap, and where two of them could take.
    stops: C,
    leaps: Landings<C>,
    twice: C,
}

impl<C: Cells> Stance<C> {
    pub const NONE: Self = Self {
        pieces: C::NONE,
        leaders: [None; 2],
        sum: 0,
        stops: C::NONE,
        leaps: Landings::NONE,
        twice: C::NONE,
    };
}

/// The column of [`Term::NearOwn`] and [`Term::NearFoe`].
#[inline(always)]
fn offset(piece: Spot, leader: Spot) -> usize {
    let ahead = (i32::from(piece.rank) - i32::from(leader.rank)).clamp(-NEAR, NEAR);
    ((ahead + NEAR) * (NEAR + 1) + i32::from(piece.file.abs_diff(leader.file)).min(NEAR))
        .unsigned_abs() as usize
}

impl<C: Cells, T: Tally> Count<'_, C, T> {
    /// Counts a player's runners, or else all the other pieces, and notes what they attack.
    #[inline(always)]
    pub(super) fn troops(&mut self, player: usize, are_runners: bool) {
        let (terrain, side) = (self.terrain, self.scene.sides[player]);
        let (runners, others) = terrain.troops[player].split_at(terrain.runners[player]);
        for troop in if are_runners { runners } else { others } {
            let pieces = self.scene.types[troop.piece] & side;
            if pieces.any() {
                self.stance(player, troop, pieces);
                self.structure(player, troop, pieces);
                self.moves(player, troop, pieces);
                if self.has_contact {
                    self.contact(player, troop, pieces);
                }
            }
            if let Some(slot) = troop.hand {
                let held = self.sketch.values[slot];
                self.tally.add_all(troop.at(Term::Hand), [(held > 0).into(), held.into()]);
            }
        }
    }

    #[inline(always)]
    fn stance(&mut self, player: usize, troop: &Troop<C>, pieces: C) {
        let (scene, tally, stance) =
            (&*self.scene, &mut self.tally, &mut self.memo.stances[troop.number]);
        let leaders = [scene.leaders[player], scene.leaders[scene.foes[player]]];
        if stance.pieces == pieces && stance.leaders == leaders && tally.add_again(stance.sum) {
            return;
        }
        let (views, before) = (&self.terrain.views[player][..], tally.so_far());
        let [own, foe] = leaders.map(|bit| Some(views[bit? as usize].spot));
        *stance = Stance { pieces, leaders, ..Stance::NONE };
        tally.add_all(
            troop.at(Term::Material),
            [pieces.count() as i32, pieces.has_several().into()],
        );
        for bit in pieces.bits() {
            let view = &views[bit as usize];
            tally.add(troop.at(Term::Placement) + usize::from(view.placement), 1);
            if let Some(own) = own.filter(|_| !troop.kind.is_leader) {
                tally.add(troop.at(Term::NearOwn) + offset(view.spot, own), 1);
            }
            if let Some(foe) = foe {
                tally.add(troop.at(Term::NearFoe) + offset(view.spot, foe), 1);
            }
            if let Some(reach) = troop.reach.as_ref().filter(|_| troop.kind.is_runner) {
                let leaps = reach.leaps(bit);
                (stance.stops, stance.twice) =
                    (stance.stops | view.stop, stance.twice | stance.leaps.takes & leaps.takes);
                stance.leaps.add(leaps, !C::NONE);
            }
        }
        stance.sum = tally.so_far().wrapping_sub(before);
    }

    #[inline(always)]
    fn structure(&mut self, player: usize, troop: &Troop<C>, pieces: C) {
        if !self.terrain.layout.has(Term::Structure) {
            return;
        }
        let (formation, count) =
            (&self.memo.formations[player], |cells: C| (pieces & cells).count() as i32);
        self.tally.add_all(troop.at(Term::Structure), formation.behind.map(count));
        if troop.kind.is_runner {
            let blocked =
                (self.memo.stances[troop.number].stops & self.scene.occupied).count() as i32;
            self.tally.add_all(
                troop.at(Term::Structure) + 2,
                [blocked, count(formation.isolated), count(formation.abreast)],
            );
        }
    }

    #[inline(always)]
    fn contact(&mut self, player: usize, troop: &Troop<C>, pieces: C) {
        let (terrain, friends) = (self.terrain, self.scene.camps[self.scene.camp(player)]);
        let (empty, mut contact) = (terrain.playable & !self.scene.occupied, [0; 9]);
        for bit in pieces.bits() {
            for (counts, &ring) in contact.chunks_exact_mut(2).zip(&terrain.rings[bit as usize]) {
                counts[0] += (ring & friends).count() as i32;
                counts[1] += (ring & empty).count() as i32;
            }
            contact[8] += i32::from((terrain.around[bit as usize] & terrain.corners & empty).any());
        }
        self.tally.add_all(troop.at(Term::Contact), contact);
    }

    #[inline(always)]
    fn moves(&mut self, player: usize, troop: &Troop<C>, pieces: C) {
        let Some(reach) = &troop.reach else { return };
        let (scene, kind) = (&mut *self.scene, troop.kind);
        let (camp, foe) = (scene.camp(player), scene.foes[player]);
        let (ring, occupied, enemies) = (scene.rings[foe], scene.occupied, scene.camps[1 - camp]);
        let moves_of = |found: Landings<C>| found.quiet & !occupied | found.takes & enemies;
        let (mut all, mut twice, mut landings) = (C::NONE, C::NONE, C::NONE);
        let (mut mobility, mut pressure, mut besiegers) = ([0; 2], 0, 0);
        if kind.is_runner && !reach.has_lines() {
            let stance = &self.memo.stances[troop.number];
            (all, twice, landings) = (stance.leaps.takes, stance.twice, moves_of(stance.leaps));
            (mobility[0], pressure) = (
                4 * landings.count() as i32 - 4 * pieces.count() as i32,
                (all & ring).count() as i32,
            );
            besiegers = pressure.min(1);
        } else {
            // Runners are counted first, since other pieces must keep out of their way.
            let is_safe = !scene.by_runners[1 - camp].when(!kind.is_runner);
            for bit in pieces.bits() {
                let found = reach.from(bit, occupied);
                let count = (moves_of(found) & is_safe).count();
                (twice, all, landings) =
                    (twice | all & found.takes, all | found.takes, landings | moves_of(found));
                mobility = [
                    mobility[0] + root(count) - troop.usual_moves,
                    mobility[1] + i32::from(count <= 1),
                ];
                pressure += (found.takes & ring).count() as i32;
                besiegers += i32::from((found.takes & ring).any());
            }
        }
        self.tally.add_all(troop.at(Term::Mobility), mobility);
        if pressure > 0 {
            self.tally.add(troop.at(Term::Assault), pressure);
            scene.besiegers[foe] += besiegers;
        }
        scene.twice[camp] |= twice | scene.attacks[camp] & all;
        scene.attacks[camp] |= all;
        scene.by_type[troop.piece][camp] |= all;
        scene.by_runners[camp] |= all.when(kind.is_runner);
        scene.by_troops[camp] |= all.when(!kind.is_leader);
        if (landings & troop.goal).any() {
            *(if kind.has_goal {
                &mut scene.can_win[camp]
            } else {
                &mut scene.can_promote[camp]
            }) = true;
            if kind.has_goal {
                self.tally.add(
                    troop.at(Term::Goal) + 2 * FAR + usize::from(scene.camp(scene.turn) == camp),
                    1,
                );
            }
        }
    }

    /// Counts what depends on every piece's attacks.
    #[inline(always)]
    pub(super) fn prospects(&mut self, player: usize) {
        let (terrain, camp) = (self.terrain, self.scene.camp(player));
        let is_moving = usize::from(self.scene.camp(self.scene.turn) == camp);
        let (guarded, attacked) = (self.scene.attacks[camp], self.scene.attacks[1 - camp]);
        let (side, has_threats, mut fears) =
            (self.scene.sides[player], terrain.layout.has(Term::Threats), C::NONE);
        for troop in &terrain.troops[player] {
            let (kind, scene) = (troop.kind, &mut *self.scene);
            troop.weaker.iter().for_each(|&piece| fears |= scene.by_type[piece][1 - camp]);
            if player == scene.turn {
                scene.fears[troop.piece] = fears;
            }
            let pieces = scene.types[troop.piece] & side;
            if !pieces.any() {
                continue;
            }
            let (loose, count) =
                (pieces & attacked & !guarded, |cells: C| (pieces & cells).count() as i32);
            if kind.is_leader {
                scene.can_win[1 - camp] |= !terrain.has_check && (pieces & attacked).any();
            } else if has_threats {
                self.tally.add_all(
                    troop.at(Term::Threats) + 4,
                    [guarded, scene.by_runners[camp]].map(count),
                );
                if (pieces & fears | loose).any() {
                    self.tally.add(troop.at(Term::Threats) + is_moving, count(fears));
                    self.tally.add(troop.at(Term::Threats) + 2 + is_moving, count(loose & !fears));
                }
            }
            for bit in pieces.when(kind.has_goal && troop.goal.any()).bits() {
                let goal = troop.at(Term::Goal) + usize::from(troop.distances[bit as usize]);
                self.tally.add(goal, 1);
                self.tally.add(goal + FAR, (!loose.has(bit)).into());
            }
            if kind.is_runner && troop.goal.any() {
                self.passers(player, troop, pieces);
            }
        }
    }
}
