//! One position as sets of cells, with who attacks what.
//!
//! There are two camps: the team that the computer plays for is 0, and everyone else is 1.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::MAX_PLAYERS;
use piecewise_runtime::native::Cells;

use super::Sketch;
use super::terms::{OPENING, Term};
use super::terrain::Terrain;

#[derive(Clone)]
pub struct Scene<C> {
    /// The player to move.
    pub turn: usize,
    /// A bit for each player of the first camp.
    pub team: u8,
    pub sides: [C; MAX_PLAYERS],
    pub types: Vec<C>,
    pub camps: [C; 2],
    pub occupied: C,
    pub runners: [C; 2],
    /// The bit of each player's leader, or of one of them.
    pub leaders: [Option<u32>; MAX_PLAYERS],
    /// The cells round it.
    pub rings: [C; MAX_PLAYERS],
    /// For each player, the next who is in the other camp, or else the same one.
    pub foes: [usize; MAX_PLAYERS],
    pub phase: i32,
    /// The strength of each camp, leaders aside.
    pub material: [i32; 2],

    /// What each camp attacks: at all, twice, by runners, and by all but leaders.
    pub attacks: [C; 2],
    pub twice: [C; 2],
    pub by_runners: [C; 2],
    pub by_troops: [C; 2],
    /// The same for each type.
    pub by_type: Vec<[C; 2]>,
    /// How many pieces attack the cells round each player's leader.
    pub besiegers: [i32; MAX_PLAYERS],
    /// For each type of the player to move, where a weaker piece attacks, and from where it gives check.
    pub fears: Vec<C>,
    pub checks: Vec<C>,
    /// For each camp, whether a move can win at once, and whether one can promote.
    pub can_win: [bool; 2],
    pub can_promote: [bool; 2],
}

impl<C: Cells> Scene<C> {
    pub fn new(types: usize) -> Self {
        let (none, each) = ([C::NONE; 2], vec![C::NONE; types]);
        Self {
            turn: 0,
            team: 0,
            sides: [C::NONE; MAX_PLAYERS],
            types: each.clone(),
            camps: none,
            occupied: C::NONE,
            runners: none,
            leaders: [None; MAX_PLAYERS],
            rings: [C::NONE; MAX_PLAYERS],
            foes: [0; MAX_PLAYERS],
            phase: 0,
            material: [0; 2],
            attacks: none,
            twice: none,
            by_runners: none,
            by_troops: none,
            by_type: vec![none; types],
            besiegers: [0; MAX_PLAYERS],
            fears: each.clone(),
            checks: each,
            can_win: [false; 2],
            can_promote: [false; 2],
        }
    }

    #[inline(always)]
    pub fn camp(&self, player: usize) -> usize {
        usize::from(self.team >> player & 1 == 0)
    }

    /// Sets out the pieces, and forgets the attacks.
    #[inline(always)]
    pub fn read(&mut self, terrain: &Terrain<C>, sketch: &Sketch) {
        let (players, character) = (terrain.troops.len(), &terrain.character);
        let mut sets =
            sketch.words.chunks_exact(C::WORDS).map(|words| C::from_words(|index| words[index]));
        self.turn = sketch.turn.into();
        if core::mem::replace(&mut self.team, sketch.team) != sketch.team {
            for player in 0..players {
                let mut others = (player + 1..players).chain(0..player);
                self.foes[player] =
                    others.find(|&other| self.camp(other) != self.camp(player)).unwrap_or(player);
            }
        }
        self.camps = [C::NONE; 2];
        for (player, side) in (0..players).zip(&mut sets) {
            self.sides[player] = side;
            self.camps[self.camp(player)] |= side;
        }
        self.occupied = self.camps[0] | self.camps[1];
        // Each plane splits the types that are told apart so far.
        self.types[0] = self.occupied;
        let mut known = 1;
        for plane in sets {
            let (low, high) = self.types.split_at_mut(known);
            for (low, high) in low.iter_mut().zip(high) {
                (*high, *low) = (*low & plane, *low & !plane);
            }
            known *= 2;
        }
        let (mut runners, mut leaders, mut left, mut material) = (C::NONE, C::NONE, 0, [0; 2]);
        for (piece, (kind, &cells)) in character.kinds.iter().zip(&self.types).enumerate() {
            runners |= cells.when(kind.is_runner);
            leaders |= cells.when(kind.is_leader);
            if kind.is_neutral {
                self.camps = self.camps.map(|camp| camp & !cells);
            }
            for (material, camp) in material.iter_mut().zip(self.camps) {
                let count = (cells & camp).count() as i32;
                left += count * character.phase_of(piece);
                *material += count * if kind.is_leader { 0 } else { kind.strength };
            }
        }
        if !character.wears_down() {
            left = (terrain.playable & !self.occupied).count() as i32;
        }
        for player in 0..players {
            let own = self.sides[player] & leaders;
            self.leaders[player] = own.any().then(|| own.lowest());
            if terrain.layout.has(Term::Assault) {
                self.rings[player] =
                    self.leaders[player].map_or(C::NONE, |bit| terrain.around[bit as usize]);
            }
        }
        self.phase = (OPENING * left / terrain.at_start).min(OPENING);
        (self.material, self.runners) = (material, self.camps.map(|camp| camp & runners));
        [self.attacks, self.twice, self.by_runners, self.by_troops] = [[C::NONE; 2]; 4];
        self.by_type.fill([C::NONE; 2]);
        (self.besiegers, self.can_win, self.can_promote) =
            ([0; MAX_PLAYERS], [false; 2], [false; 2]);
    }
}
