//! Works out which fields a game's states and moves need.

use piecewise_runtime::native::{Escort, Packing, Shape};

use super::{Layout, may_leave_trail, promotes_to_a_jumper};
use crate::rules::{Leg, Move, Pattern, Piece, Rules, Source, Way};

/// A list of moves keeps at most about this many bytes on the stack, unless its board calls for more.
const LIST_BYTES: usize = 4096;

/// How many cells a set can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    None,
    One,
    Many,
}

pub fn shape(rules: &Rules) -> Shape {
    let players = rules.player_count();
    Shape {
        players,
        planes: rules.pieces.len().next_power_of_two().ilog2() as u8,
        has_unmoved: rules.has_first_moves() || rules.script.needs.unmoved,
        trails: u8::from(rules.has_trails()) * if players == 2 { 1 } else { players },
        marks: rules.script.marks.len() as u8,
        has_last_move: rules.script.needs.last_move,
        memories: rules.memories(),
        has_clock: rules.has_clock(),
        has_step: rules.has_phases(),
        values: rules.start.values.len() as u8,
    }
}

/// How a move is stored, and how many a position is likely to have at most.
pub fn moves(rules: &Rules, layout: &Layout) -> (Packing, usize) {
    let moves = rules.pieces.iter().flat_map(|piece| &piece.moves);
    let victims = moves.map(most_victims).max().unwrap_or(Extent::None);
    let crossers = rules.pieces.iter().filter(|piece| may_leave_trail(rules, piece));
    let crossed = crossers.map(|piece| most_crossed(rules, piece)).max().unwrap_or(Extent::None);

    let answers = rules.script.answers.len();
    let has_marks = answers > 0 || rules.has_movement();
    let bits_below = |end: u32| end.next_power_of_two().ilog2();
    let origins = layout.width() * u32::from(rules.has_movement()) + 3 * u32::from(has_marks);
    let packing = Packing {
        widths: [
            bits_below(origins),
            bits_below(layout.width()),
            bits_below(rules.pieces.len().max(answers) as u32),
            bits_below(Escort::count(rules.castles.len(), rules.entering_types().len()) as u32),
            bits_below(layout.word().bits() + 1) * u32::from(victims == Extent::One),
            u32::from(crossed == Extent::One),
        ],
        has_marks,
        is_whole: [victims, crossed].map(|extent| extent == Extent::Many),
    };

    let cells = layout.cells.len();
    let placements = cells * rules.pieces.iter().filter(|piece| piece.is_placed()).count();
    let likely = placements + if rules.has_movement() { 4 * cells } else { 0 };
    let bytes = packing.bits() + packing.sets() * layout.word().bits();
    (packing, likely.min((LIST_BYTES / (bytes as usize / 8)).max(2 * cells)).max(answers))
}

fn most_victims(rule: &Move) -> Extent {
    match &rule.source {
        _ if rule.removes().is_some() => Extent::Many,
        Source::Through(_) => Extent::Many,
        Source::Anywhere => Extent::One,
        Source::Notation(notation) => {
            notation.patterns.iter().map(Pattern::most_victims).max().unwrap_or(Extent::None)
        }
        _ => Extent::None,
    }
}

fn most_crossed(rules: &Rules, piece: &Piece) -> Extent {
    let crosses_one_at_most = |leg: &Leg| {
        let is_short = |way: &Way| i32::from(way.offset.length()) * i32::from(leg.repeats.1) <= 2;
        leg.ways.iter().all(|way| *way == Way::direct(way.offset) && is_short(way))
    };
    let is_short =
        |pattern: &Pattern| matches!(pattern, Pattern::Leg(leg) if crosses_one_at_most(leg));
    if !rules.board.is_wrapped()
        && !piece.is_mimic()
        && !promotes_to_a_jumper(rules, piece)
        && piece.patterns().all(is_short)
    {
        Extent::One
    } else {
        Extent::Many
    }
}

impl Pattern {
    /// How many pieces one move can take.
    pub(super) fn most_victims(&self) -> Extent {
        let sum =
            |a: Extent, b: Extent| if a.min(b) == Extent::None { a.max(b) } else { Extent::Many };
        match self {
            Self::Leg(leg) => {
                let each = if leg.takes_several() { Extent::Many } else { Extent::One };
                leg.victims().map(|_| each).fold(Extent::None, sum)
            }
            Self::Either(options) => {
                options.iter().map(Self::most_victims).max().unwrap_or(Extent::None)
            }
            Self::Sequence(parts) => parts.iter().map(Self::most_victims).fold(Extent::None, sum),
            Self::Repeat(body) => sum(body.most_victims(), body.most_victims()),
        }
    }
}
