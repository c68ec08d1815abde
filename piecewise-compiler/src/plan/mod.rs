//! Chooses, from properties of the rules, how the generated code will work.

mod automaton;
mod jumps;
mod layout;
mod rays;

pub use automaton::Automaton;
pub use jumps::Jumps;
pub use layout::{CellSet, Layout, Shift, Word};
pub use rays::{Hurdle, Ray};

use crate::rules::{Kind, Pattern, Piece, Rules};

/// Tables with an entry for each cell stay small enough up to this many bits.
const MAX_TABLE_BITS: u32 = 256;
/// Each piece that uses tables, and each displacement of a step, inlines a kernel.
const MAX_TABLE_PIECES: usize = 24;
const MAX_STEPS: usize = 24;
/// A piece with more rays than this is better served by tables than by a shift for each.
const MAX_RAYS_OF_A_STEPPER: usize = 5;

/// How moves are kept from leaving the last royal open to capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Safety {
    /// The game has no check.
    Unneeded,
    /// See `emit/masks.rs`.
    Masks,
    /// Each move is played, and the royal, immunities and requirements are looked at.
    Test,
}

/// How one type of piece finds its moves. Each of its patterns goes to exactly one strategy.
#[derive(Clone, Debug, Default)]
pub struct Approach<'a> {
    /// For all pieces of the type at once, by shifts.
    pub steps: Vec<Ray>,
    /// For each piece in turn, from tables.
    pub reaches: Vec<Ray>,
    /// Leg by leg.
    pub walked: Vec<&'a Pattern>,
}

impl Approach<'_> {
    pub fn rays(&self) -> impl Iterator<Item = &Ray> {
        self.steps.iter().chain(&self.reaches)
    }
}

pub struct Plan<'a> {
    pub rules: &'a Rules,
    pub layout: Layout,
    /// Whether kernels are compiled once for each of two players.
    pub is_sided: bool,
    /// Whether every move puts the one type that its player has on any empty cell.
    pub only_fills: bool,
    pub safety: Safety,
    /// One for each type of piece.
    pub approaches: Vec<Approach<'a>>,
    /// The chains that are found set-wise, which are in no approach.
    pub jumps: Option<Jumps>,
    /// The walked patterns, if there are any.
    pub automaton: Option<Automaton<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let layout = Layout::new(rules);
        let jumps = Jumps::of(rules);
        let approach = |piece, has_tables| approach(rules, piece, jumps.is_some(), has_tables);
        let mut approaches: Vec<Approach> = rules
            .pieces
            .iter()
            .map(|piece| approach(piece, layout.width() <= MAX_TABLE_BITS))
            .collect();
        let mut displacements: Vec<_> =
            approaches.iter().flat_map(|approach| &approach.steps).map(|ray| ray.step).collect();
        displacements.sort();
        displacements.dedup();
        let choosers = approaches.iter().zip(&rules.pieces).filter(|(approach, piece)| {
            !approach.reaches.is_empty() || !approach.steps.is_empty() && !is_plain(rules, piece)
        });
        if choosers.count() > MAX_TABLE_PIECES || displacements.len() > MAX_STEPS {
            approaches =
                rules.pieces.iter().map(|piece| all_walked(piece, jumps.is_some())).collect();
        }
        let facings_differ =
            rules.player_count() == 2 && rules.player(0).facing() != rules.player(1).facing();
        let is_set_wise =
            jumps.is_some() || approaches.iter().any(|approach| approach.rays().next().is_some());
        let safety = safety(rules, &approaches);
        Self {
            rules,
            layout,
            is_sided: facings_differ
                && is_set_wise
                && safety != Safety::Test
                && !rules.has_phases(),
            only_fills: !rules.has_movement()
                && !rules.is_scripted()
                && !rules.has_check()
                && !rules.board.gravity
                && (0..rules.player_count()).all(|player| rules.placed_by(player).count() == 1),
            safety,
            automaton: Automaton::new(rules, &approaches),
            approaches,
            jumps,
        }
    }

    pub fn approach(&self, piece: u8) -> &Approach<'a> {
        &self.approaches[usize::from(piece)]
    }

    /// The types whose approach `fits`.
    pub fn pieces_where(&self, fits: impl Fn(&Approach, &Piece) -> bool) -> Vec<u8> {
        let pieces = self.rules.numbered_pieces();
        pieces
            .filter(|&(number, piece)| fits(self.approach(number), piece))
            .map(|(number, _)| number)
            .collect()
    }
}

/// Whether the type that a piece has after a move follows from its cell alone, and it leaves no
/// trail. The moves of such pieces can share a set.
pub fn is_plain(rules: &Rules, piece: &Piece) -> bool {
    let is_open_to_all =
        |&to: &u8| piece.owners.iter().all(|owner| rules.piece(to).owners.contains(owner));
    piece.promotions.len() <= 1
        && piece.promotion_zone.is_none()
        && (piece.promotions.is_empty() || rules.script.armies.is_empty())
        && piece.promotions.iter().all(is_open_to_all)
        && !may_leave_trail(rules, piece)
}

pub fn may_leave_trail(rules: &Rules, piece: &Piece) -> bool {
    piece.leaves_trail || piece.promotions.iter().any(|&to| rules.piece(to).leaves_trail)
}

/// Whether the game asks if a cell is attacked.
pub fn has_attacks(rules: &Rules) -> bool {
    let is_royal = |cell| {
        rules.at_start(cell).is_some_and(|of| {
            rules.script.variants(of.piece).into_iter().any(|piece| rules.piece(piece).is_royal)
        })
    };
    rules.has_check()
        || rules.script.needs.attacks
        || rules.castles.iter().any(|castle| is_royal(castle.from))
}

/// Whether `pattern` can take a royal piece.
pub fn threatens(rules: &Rules, pattern: &Pattern) -> bool {
    let holds_royal = |kind: &Kind| {
        rules
            .numbered_pieces()
            .any(|(number, piece)| piece.is_royal && kind.may_hold(false, number))
    };
    pattern.legs().iter().any(|leg| leg.victims().any(holds_royal))
}

fn all_walked(piece: &Piece, has_jumps: bool) -> Approach<'_> {
    let walked = piece.moves.iter().filter(|pattern| !(has_jumps && pattern.can_capture()));
    Approach { walked: walked.collect(), ..Approach::default() }
}

fn approach<'a>(
    rules: &Rules,
    piece: &'a Piece,
    has_jumps: bool,
    has_tables: bool,
) -> Approach<'a> {
    let everything = all_walked(piece, has_jumps);
    let (mut rays, mut walked) = (Vec::new(), Vec::new());
    for &pattern in &everything.walked {
        match rays::of(rules, piece, pattern) {
            Some(found) => rays.extend(found),
            None => walked.push(pattern),
        }
    }
    rays.sort();
    rays.dedup();
    // Two strategies must never find the same move.
    let are_apart = walked.iter().all(|pattern| pattern.legs().iter().all(|leg| leg.takes_aside()));
    if !are_apart
        || !piece.exceptions.is_empty()
        || piece.abilities.changes_moves()
        || rules.has_zones()
    {
        return everything;
    }
    let is_short = rays.iter().all(|ray| ray.repeats.1 <= 3 && ray.hurdle == Hurdle::None);
    let only_steps_quietly = rays.iter().all(|ray| ray.repeats == (1, 1) && !ray.captures);
    // A pinned piece's step is told from its direction alone, which a leap over its royal defeats.
    let minds_pins =
        rules.has_check() && (piece.is_royal || rays.iter().any(|ray| ray.step.length() > 1));
    let can_step =
        is_short && !minds_pins && (rays.len() <= MAX_RAYS_OF_A_STEPPER || only_steps_quietly);
    match (can_step, has_tables) {
        (true, _) if has_tables || !has_attacks(rules) => {
            Approach { steps: rays, walked, ..Approach::default() }
        }
        (_, true) => Approach { reaches: rays, walked, ..Approach::default() },
        (_, false) => everything,
    }
}

fn safety(rules: &Rules, approaches: &[Approach]) -> Safety {
    let is_leaper_or_slider = |approach: &Approach| {
        approach.rays().all(|ray| {
            !ray.captures
                || ray.repeats.1 == 1
                || ray.step.length() == 1 && ray.hurdle == Hurdle::None
        }) && !approach.walked.iter().any(|pattern| threatens(rules, pattern))
    };
    let has_limits = rules
        .pieces
        .iter()
        .any(|piece| piece.abilities.immune_to.is_some() || piece.abilities.requirement.is_some());
    if has_limits {
        Safety::Test
    } else if !rules.has_check() {
        Safety::Unneeded
    } else if rules.keeps_royals()
        && !rules.has_abilities()
        && (0..2).all(|player| rules.royals_at_start(player) == 1)
        && approaches.iter().all(is_leaper_or_slider)
        && approaches.iter().any(|approach| approach.rays().next().is_some())
    {
        Safety::Masks
    } else {
        Safety::Test
    }
}
