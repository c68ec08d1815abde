//! The evaluation for one width of board: it scores positions, and guesses how good their moves are.

use alloc::vec::Vec;

use piecewise_runtime::Description;

use piecewise_runtime::native::{Cells, Cpu, Portable, fast_cpu};

use super::lines::Lines;
use super::scene::Scene;
use super::tally::{Count, Memo, Sum, packed, tapered};
use super::terms::{OPENING, PARTS, Term};
use super::terrain::Terrain;
use super::{Character, Evaluator, Grid, Impression, Knowledge, MOST_SCORE, Sketch};
use crate::candidate::Candidate;

/// What giving up a leader costs in an exchange.
const PRICELESS: i32 = 10_000;

pub struct Judge<C> {
    terrain: Terrain<C>,
    weights: Vec<i64>,
    worth: Vec<i32>,
    has_contact: bool,
    lines: Option<Lines<C>>,
    memo: Memo<C>,
    /// One for each ply.
    scenes: Vec<Scene<C>>,
}

/// Evaluates `$body` with the CPU's instructions for counting bits.
macro_rules! quickly {
    ($body:expr) => {
        match fast_cpu() {
            Some(cpu) => cpu.call(
                #[inline(always)]
                || $body,
            ),
            None => Portable.call(
                #[inline(always)]
                || $body,
            ),
        }
    };
}

impl<C: Cells> Judge<C> {
    pub fn new(
        game: &Description,
        grid: &Grid,
        character: Character,
        knowledge: &Knowledge,
    ) -> Self {
        let lines =
            character.line.map(|length| Lines::new(game, grid, length, character.moves_a_turn));
        let terrain = Terrain::new(game, grid, character);
        Self {
            weights: knowledge.weights.iter().copied().map(packed).collect(),
            worth: knowledge.worth.clone(),
            has_contact: knowledge.weights[terrain.layout.span(Term::Contact)]
                .iter()
                .any(|&it| it != [0; 2]),
            lines,
            memo: Memo::new(&terrain),
            terrain,
            scenes: Vec::new(),
        }
    }

    #[inline(always)]
    fn impression(&mut self, ply: usize, sketch: &Sketch) -> Impression {
        let Self { terrain, weights, has_contact, lines, memo, scenes, .. } = self;
        let mut count = Count {
            memo,
            terrain,
            scene: &mut scenes[ply],
            sketch,
            tally: Sum::new(weights),
            has_contact: *has_contact,
        };
        count.all(lines.as_mut());
        let mut score = tapered(count.tally.total, count.scene.phase);
        let divisor = sketch.rivals * count.discount(usize::from(score < 0));
        if divisor > 1 {
            score /= divisor;
        }
        let (scene, camp) = (&*count.scene, count.scene.camp(count.scene.turn));
        let officers = scene.camps[camp] & !scene.runners[camp];
        Impression {
            score: (if camp == 0 { score } else { -score }).clamp(-MOST_SCORE, MOST_SCORE),
            can_win: scene.can_win[camp],
            can_promote: scene.can_promote[camp],
            is_threatened: scene.can_win[1 - camp],
            can_wait: officers.count() > 2 || officers.has_several() && scene.material[camp] > 600,
        }
    }

    #[inline(always)]
    fn rate_all(&mut self, ply: usize, candidates: &mut [Candidate]) {
        let (terrain, scene) = (&self.terrain, &self.scenes[ply]);
        let (camp, views, character) =
            (scene.camp(scene.turn), &terrain.views[scene.turn], &terrain.character);
        let goals = terrain.troops[scene.turn]
            .iter()
            .filter(|troop| scene.can_win[camp] && character.kinds[troop.piece].has_goal);
        let goal = goals.fold(C::NONE, |all, troop| all | troop.goal);
        let (attacked, guarded) = (scene.attacks[1 - camp], scene.attacks[camp]);
        // The weight of the nearer end of the game is close enough.
        let place = |piece: u8, bit: u32| {
            let row =
                terrain.layout.at(Term::Placement, terrain.layout.row(scene.turn, piece.into()));
            let weight = self.weights[row + usize::from(views[bit as usize].placement)];
            (weight >> if scene.phase > OPENING / 2 { 0 } else { 32 }) as i32
        };
        self.lines.iter_mut().for_each(|lines| lines.follow(scene.camps));
        for it in candidates {
            let Some(to) = it.to.map(u32::from) else { continue };
            let (from, fears) = (it.from.map(u32::from), scene.fears[usize::from(it.mover)]);
            let left = from.map_or(0, |from| place(it.mover, from));
            it.hint = (40 / PARTS * (place(it.piece, to) - left)).clamp(-8_000, 8_000);
            it.is_forcing = scene.checks[usize::from(it.piece)].has(to);
            it.is_urgent = goal.has(to) && character.kinds[usize::from(it.mover)].has_goal;
            if character.has_plain_captures {
                let defended = if from.is_some() { scene.twice[camp] } else { guarded };
                let is_exposed = (fears | attacked & !defended).has(to);
                let escapes = from.is_some_and(|from| (fears | attacked & !guarded).has(from));
                it.hint += if is_exposed {
                    -9_000
                } else {
                    9_000 * i32::from(escapes) + 7_000 * i32::from(it.is_forcing)
                };
            }
            if let Some(lines) = &self.lines {
                let (heat, is_urgent, threatens) = lines.heat(to, camp);
                (it.hint, it.is_urgent, it.is_forcing) =
                    (it.hint + 30 * heat, it.is_urgent || is_urgent, threatens);
            }
        }
    }

    /// Each camp takes with its weakest piece, for as long as that pays.
    #[inline(always)]
    fn swap(&self, ply: usize, chosen: &Candidate, least: i32) -> bool {
        let (terrain, scene) = (&self.terrain, &self.scenes[ply]);
        let price = |piece: usize| {
            if terrain.character.kinds[piece].is_leader { PRICELESS } else { self.worth[piece] }
        };
        let (mover, mut balance) = (scene.camp(scene.turn), chosen.gain - least);
        let to = chosen
            .to
            .map(u32::from)
            .filter(|&to| terrain.character.has_plain_captures && scene.attacks[1 - mover].has(to));
        let Some(to) = to.filter(|_| balance >= 0) else { return balance >= 0 };
        let mut occupied =
            scene.occupied & !chosen.from.map_or(C::NONE, |from| C::only(from.into()));
        let (mut camp, mut exposed) = (mover, price(chosen.piece.into()));
        // `camp` has just taken, and is satisfied by `balance` if nothing takes back.
        loop {
            balance = exposed - balance - 1;
            if balance < 0 {
                return camp == mover;
            }
            let players = (0..terrain.troops.len()).filter(|&player| scene.camp(player) != camp);
            let taker = players
                .flat_map(|player| terrain.troops[player].iter().map(move |troop| (player, troop)))
                .find_map(|(player, troop)| {
                    let pieces = scene.types[troop.piece] & scene.sides[player] & occupied;
                    let takers =
                        troop.origins.as_ref().filter(|_| pieces.any())?.from(to, occupied).takes
                            & pieces;
                    takers.any().then(|| (takers.lowest(), troop.piece))
                });
            let Some((bit, piece)) = taker else { return camp == mover };
            (occupied, camp, exposed) = (occupied & !C::only(bit), 1 - camp, price(piece));
        }
    }
}

impl<C: Cells + Send> Evaluator for Judge<C> {
    fn width(&self) -> usize {
        C::WORDS
    }

    fn look(&mut self, ply: usize, sketch: &Sketch) -> Impression {
        if self.scenes.len() <= ply {
            self.scenes.resize(ply + 1, Scene::new(self.worth.len()));
        }
        quickly!(self.impression(ply, sketch))
    }

    fn rate(&mut self, ply: usize, candidates: &mut [Candidate]) {
        self.rate_all(ply, candidates);
    }

    fn gains(&self, ply: usize, chosen: &Candidate, least: i32) -> bool {
        self.swap(ply, chosen, least)
    }

    #[cfg(feature = "std")]
    fn features(&mut self, sketch: &Sketch) -> Option<super::Features> {
        let (terrain, scene) = (&self.terrain, &mut Scene::new(self.worth.len()));
        let (tally, memo) = (super::features::Listing::default(), &mut Memo::new(terrain));
        let mut count = Count {
            memo,
            terrain,
            scene,
            sketch,
            tally,
            has_contact: terrain.layout.has(Term::Contact),
        };
        count.all(self.lines.as_mut());
        let is_plain = [0, 1].iter().all(|&camp| {
            count.discount(camp) == 1 || count.scene.material[camp] < count.scene.material[1 - camp]
        });
        is_plain.then(|| count.tally.finish(count.scene.phase))
    }
}
