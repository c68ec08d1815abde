//! Rules to program. All the cleverness of the compiler is here.
//!
//! The files of this folder study the rules and choose strategies, each with the reason why a faster
//! one does not apply. Those of `code/` then write the program.

mod aftermath;
mod alignment;
mod automaton;
mod census;
mod clauses;
mod code;
mod explain;
mod format;
mod jumps;
mod lasting;
mod layout;
mod limits;
mod lines;
mod mobility;
mod rays;
mod recipes;
mod threats;

use piecewise_runtime::native::{Alignment, Shape};

use self::automaton::Walks;
use self::census::Census;
use self::clauses::Filter;
use self::jumps::Jumps;
use self::layout::Layout;
use self::limits::Limits;
use self::lines::{Hurdle, Line, Step};
use self::mobility::{Approach, Chooser, Mobility, Strategy};
use self::rays::{Capture, Gate, Ray};
use self::recipes::Recipe;
use self::threats::{Threats, Wards};
use crate::budget::spend;
use crate::rules::{Lenders, Move, Piece, PromotionRule, Rules, Set, Source};

/// A strategy that applies, or in words why it does not.
type Verdict<T> = Result<T, String>;

fn require(holds: bool, otherwise: &str) -> Verdict<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

pub struct Plan<'a> {
    rules: &'a Rules,
    layout: Layout,
    shape: Shape,
    limits: Limits,
    /// For each player, the types that they can own.
    owned: Vec<Vec<u8>>,
    /// One for each type of piece.
    mobility: Vec<Mobility<'a>>,
    walks: Walks<'a>,
    /// The chains that are found set-wise, which are in no approach.
    jumps: Verdict<Jumps>,
    /// The threats to royals; to pieces with requirements; and to any piece.
    checks: Threats<'a>,
    exposures: Threats<'a>,
    attacks: Threats<'a>,
    /// Whether the game has check, and each player has exactly one royal in every position.
    has_one_royal: bool,
    /// Whether a piece can take one of its own side other than by an effect.
    takes_friends: bool,
    /// Whether any move has a `then remove`.
    has_blasts: bool,
    census: Verdict<Census>,
    alignment: Verdict<Alignment>,
}

impl<'a> Plan<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (layout, limits, jumps) =
            (Layout::new(&rules.board), Limits::of(rules), Jumps::of(rules));
        let mobility =
            Chooser { rules, layout: &layout, limits: &limits, has_jumps: jumps.is_ok() }.choose();
        let starts_with_one = (0..rules.player_count()).all(|it| rules.royals_at_start(it) == 1);
        let mut plan = Self {
            rules,
            shape: format::shape(rules),
            owned: (0..rules.player_count())
                .map(|player| rules.pieces_where(|it| it.owners.contains(&player)))
                .collect(),
            walks: Walks::of(rules, &mobility),
            alignment: alignment::of(rules, &layout),
            has_one_royal: starts_with_one && rules.always_answers_check(),
            takes_friends: takes_friends(rules),
            has_blasts: rules.pieces.iter().any(Piece::removes),
            checks: Threats::default(),
            exposures: Threats::default(),
            attacks: Threats::default(),
            census: Err(String::new()),
            layout,
            limits,
            mobility,
            jumps,
        };
        let threats = |name, fits: fn(&Piece) -> bool, are_exposed| {
            Threats::to(&plan, &Wards { name, types: rules.pieces_where(fits), are_exposed })
        };
        (plan.checks, plan.exposures, plan.attacks) = (
            threats("royal", |piece| piece.is_royal, false),
            threats("ward", |piece| piece.requirement.is_some(), true),
            threats("piece", |_| true, true),
        );
        plan.checks.is_guarded = aftermath::may_excuse_check(rules);
        plan.census = Census::of(&plan);
        plan
    }

    fn mobility(&self, piece: u8) -> &Mobility<'a> {
        &self.mobility[usize::from(piece)]
    }

    fn types(&self) -> std::ops::Range<u8> {
        0..self.rules.pieces.len() as u8
    }

    fn players(&self) -> std::ops::Range<u8> {
        0..self.rules.player_count()
    }

    /// The types with this strategy.
    fn using(&self, strategy: Strategy) -> Vec<u8> {
        self.types().filter(|&piece| self.mobility(piece).strategy == strategy).collect()
    }

    /// The most steps that fit on the board in one direction.
    fn longest(&self) -> u8 {
        self.rules.board.rows.max(self.rules.board.columns) - 1
    }

    /// Whether `set` may hold a piece of one of `types` on the given side.
    fn may_hold(&self, set: &Set, is_own: bool, types: &[u8]) -> bool {
        spend(set.size() * (5 + types.len() / 4));
        set.distinct_among(types)
            .iter()
            .any(|&piece| self.limits.holds(set, is_own, piece) != Some(false))
    }

    /// Whether `set` is sure to have no member.
    fn is_void(&self, set: &Set) -> bool {
        let types: Vec<u8> = self.types().collect();
        ![false, true].iter().any(|&is_own| self.may_hold(set, is_own, &types))
            && !self.limits.may_hold_empty(set)
    }

    /// The types whose moves may be borrowed through any of `lenders`.
    fn lenders(&self, lenders: &[&Lenders]) -> Vec<u8> {
        let may_hold =
            |set, piece| [false, true].iter().any(|&own| self.may_hold(set, own, &[piece]));
        let borrowers = self.rules.pieces_where(|piece| !piece.borrows.is_empty());
        let may_lend = |piece: u8| {
            lenders.iter().any(|lenders| match lenders {
                Lenders::Pieces(set) => {
                    may_hold(set, piece) || borrowers.iter().any(|&it| may_hold(set, it))
                }
                _ => true,
            })
        };
        self.types()
            .filter(|&piece| self.rules.piece(piece).can_lend() && may_lend(piece))
            .collect()
    }

    /// The types that `player` places, each with its rule.
    fn placements(&self, player: u8) -> impl Iterator<Item = (u8, &'a Move)> + use<'a> {
        let rules = self.rules;
        rules.placed_by(player).filter_map(|piece| Some((piece, rules.piece(piece).placement()?)))
    }

    /// The effect of a type's only move, if it can wait until a move is taken out of its set.
    fn lazy_effect(&self, piece: u8) -> Option<&'a Set> {
        let mobility = self.mobility(piece);
        let [approach] = &mobility.approaches[..] else { return None };
        let is_sets = approach.walked.is_empty()
            && !approach.is_listed
            && !approach.can_pass()
            && !approach.rays.is_empty()
            && approach.rays.iter().all(|ray| ray.capture == Capture::Landing);
        // What is critical is known for the cell where a royal stands, and not for where it goes.
        let is_royal = self.rules.piece(piece).is_royal;
        approach.rule.removes().filter(|_| {
            is_sets && !is_royal && !self.minds_aftermath() && mobility.strategy == Strategy::Tables
        })
    }

    fn lazy_types(&self) -> Vec<u8> {
        self.types().filter(|&piece| self.lazy_effect(piece).is_some()).collect()
    }

    fn has_specials(&self) -> bool {
        self.mobility.iter().any(Mobility::has_specials) || self.rules.has_mimics()
    }

    /// Whether gaining or losing a piece of this type changes what its owner may do.
    fn is_watched(&self, piece: u8) -> bool {
        let piece = self.rules.piece(piece);
        piece.is_royal && self.rules.has_check() || piece.requirement.is_some()
    }

    /// If `set` is one word that looks beyond a cell, narrowed to some enemies: the word, and those.
    fn among_enemies<'s>(&self, set: &'s Set) -> Option<(&'s Set, Set)> {
        let parts = if let Set::All(parts) = set { parts } else { std::slice::from_ref(set) };
        let (mut local, others): (Vec<&Set>, Vec<&Set>) =
            parts.iter().partition(|it| it.is_local());
        let [word] = others[..] else { return None };
        if let Set::Attacking { among, .. } = word {
            local.push(among);
        }
        let enemies = Set::all(local.into_iter().cloned());
        let is_hostile = !self.may_hold(&enemies, true, &self.types().collect::<Vec<_>>());
        (enemies.is_local() && is_hostile && !self.limits.may_hold_empty(&enemies))
            .then_some((word, enemies))
    }

    /// Whether any move can be illegal for what it leaves behind, or for whom it takes.
    fn has_legality(&self) -> bool {
        let has_immunity = self.rules.pieces.iter().any(|piece| piece.immune_to.is_some());
        self.rules.has_check()
            || self.rules.has_requirements()
            || has_immunity
            || self.minds_aftermath()
    }
}

/// Why the game's captures are not plain chains of jumps, which some rules need them to be.
pub fn obstacle_to_jumps(rules: &Rules) -> Option<String> {
    Jumps::of(rules).err()
}

/// Whether the type that a piece has after a move follows from its cell alone, and it leaves no
/// trail. The moves of such pieces can share a set.
fn is_uniform(rules: &Rules, piece: &Piece) -> bool {
    let is_open_to_all =
        |&to: &u8| piece.owners.iter().all(|owner| rules.piece(to).owners.contains(owner));
    piece.promotions.len() <= 1
        && !piece.promotes_loosely()
        && (piece.promotions.is_empty() || rules.script.armies.is_empty())
        && piece.promotions.iter().all(is_open_to_all)
        && !may_leave_trail(rules, piece)
}

fn may_leave_trail(rules: &Rules, piece: &Piece) -> bool {
    piece.leaves_trail || piece.promotions.iter().any(|&to| rules.piece(to).leaves_trail)
}

/// Whether a piece can promote in the middle of a move, and go on as another.
fn may_jump_on(rules: &Rules, piece: &Piece) -> bool {
    rules.promotion == PromotionRule::Continues && promotes_to_a_jumper(rules, piece)
}

fn promotes_to_a_jumper(rules: &Rules, piece: &Piece) -> bool {
    piece.promotions.iter().any(|&to| rules.piece(to).chains().next().is_some())
}

fn takes_friends(rules: &Rules) -> bool {
    let mut moves = rules.pieces.iter().flat_map(|piece| &piece.moves);
    let mut victims = rules.pieces.iter().flat_map(Piece::legs).flat_map(|leg| leg.victims());
    moves.any(|rule| matches!(rule.source, Source::Through(_)))
        || victims
            .any(|set| rules.numbered_pieces().any(|(piece, _)| set.may_hold_piece(true, piece)))
}
