//! Chooses, from properties of the rules, how the generated code will work.

mod alignment;
mod approach;
mod automaton;
mod census;
mod explain;
mod jumps;
mod layout;
mod lines;
mod rays;

pub use alignment::Alignment;
pub use approach::Approach;
pub use automaton::Automaton;
pub use census::Census;
pub use jumps::Jumps;
pub use layout::{CellSet, Layout, Shift, Word};
pub use lines::Line;
pub use rays::{Hurdle, Ray};

use crate::rules::{Kind, Pattern, Piece, Rules};

/// A strategy that applies, or in words why it does not.
pub type Verdict<T> = Result<T, String>;

fn require(holds: bool, otherwise: &str) -> Verdict<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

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

pub struct Plan<'a> {
    pub rules: &'a Rules,
    pub layout: Layout,
    /// Whether kernels are compiled once for each of two players.
    pub is_sided: bool,
    pub safety: Safety,
    /// One for each type of piece.
    pub approaches: Vec<Approach<'a>>,
    /// The chains that are found set-wise, which are in no approach.
    pub jumps: Verdict<Jumps>,
    pub census: Verdict<Census>,
    pub alignment: Verdict<Alignment>,
    /// The walked patterns, if there are any.
    pub automaton: Option<Automaton<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let layout = Layout::new(rules);
        let jumps = Jumps::of(rules);
        let approaches = approach::approaches(rules, &layout, jumps.is_ok());
        let facings_differ =
            rules.player_count() == 2 && rules.player(0).facing() != rules.player(1).facing();
        let is_set_wise =
            jumps.is_ok() || approaches.iter().any(|approach| approach.rays().next().is_some());
        let safety = safety(rules, &layout, &approaches);
        Self {
            rules,
            layout,
            is_sided: facings_differ
                && is_set_wise
                && safety != Safety::Test
                && !rules.has_phases(),
            census: Census::of(rules, &layout, &approaches, safety),
            alignment: Alignment::of(rules, &layout),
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

fn safety(rules: &Rules, layout: &Layout, approaches: &[Approach]) -> Safety {
    let has_limits = rules
        .pieces
        .iter()
        .any(|piece| piece.abilities.immune_to.is_some() || piece.abilities.requirement.is_some());
    if !has_limits && !rules.has_check() {
        Safety::Unneeded
    } else if masks(rules, layout, approaches).is_ok() {
        Safety::Masks
    } else {
        Safety::Test
    }
}

/// The precondition of `emit/masks.rs`.
fn masks(rules: &Rules, layout: &Layout, approaches: &[Approach]) -> Verdict<()> {
    require(!rules.has_abilities(), "pieces have abilities")?;
    require(
        rules.keeps_royals() && (0..2).all(|player| rules.royals_at_start(player) == 1),
        "there are not two players with one royal each for good",
    )?;
    for (piece, approach) in rules.pieces.iter().zip(approaches) {
        require(
            !approach.walked.iter().any(|pattern| threatens(rules, pattern)),
            &format!("{} can take a royal with a move that is walked", piece.name),
        )?;
        require(
            approach.rays().all(|ray| !ray.captures || ray.floods(layout)),
            &format!("{} captures with a hop of limited length", piece.name),
        )?;
    }
    require(approaches.iter().any(|approach| approach.rays().next().is_some()), "no piece has rays")
}
