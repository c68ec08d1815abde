//! Resolves what a piece has beyond its notation.

use std::collections::BTreeMap;

use piecewise_runtime::engine::{CellMask, Role};

use super::Demand;
use super::resolver::{MoveScope, Resolver, Scope};
use crate::diagnostic::Code;
use crate::rules::{
    Condition, Effect, Lenders, Move, Notation, Pattern, Piece, Set, Source, World, Zone,
};
use crate::syntax::logic::{self, Term};
use crate::syntax::tree::{self, Spanned};

/// What mimics borrow is kept as a bit for each type.
const MAX_TYPES_WITH_MIMICS: usize = 64;

impl Resolver<'_> {
    /// Declares a piece's hand, and returns its register.
    pub(super) fn hand(&mut self, piece: &tree::Piece, number: u8) -> Option<u8> {
        let count = piece.abilities.in_hand?;
        self.path = format!("pieces.{}.in_hand", piece.name.value);
        if piece.place.is_none() && piece.abilities.enters_behind.is_none() {
            self.fault(
                Code::MisplacedWord,
                count.span,
                "this piece is never placed",
                "add a line such as `place: any_empty_cell`",
            );
        }
        let is_refilled = self.game.rules.captured_to_hand.is_some();
        let start = self.bounded(count, (!is_refilled).into(), u8::MAX);
        let range = Spanned {
            value: [0, if is_refilled { self.most_in_hand() } else { start.into() }],
            span: count.span,
        };
        Some(self.declare(&piece.name, Role::Hand(number), true, range, Some(count)))
    }

    /// Enough for every piece that the board and the hands can hold at the start.
    fn most_in_hand(&self) -> i32 {
        let held = self.game.pieces.iter().filter_map(|piece| piece.abilities.in_hand);
        let held: i32 = held.map(|count| count.value.clamp(0, 255)).sum();
        (self.board.cells().count() as i32 + held * self.facings.len() as i32).min(u8::MAX.into())
    }

    /// Adds to `lowered`, which so far has only its plain notation and a placement with no clauses.
    pub(super) fn abilities(
        &mut self,
        piece: &tree::Piece,
        number: u8,
        hand: Option<u8>,
        lowered: &mut Piece,
    ) {
        let written = &piece.abilities;
        let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
        lowered.moves.retain(Move::is_plain);
        self.path = path("moves");
        written.powers.iter().for_each(|power| self.special_move(power, lowered));

        self.path = path("place");
        self.follows_a_play = self.script.plays_later(number);
        let may_ask_attacks = true;
        let scope = Scope { may_ask_attacks, ..Scope::OF_PIECE };
        lowered.hand = hand;
        let mut placement = self.with_clauses(Source::Placement, &written.placing, scope);
        placement.captures = placement.removes().is_some();
        self.path = path("immune_to");
        lowered.immune_to =
            written.immune_to.as_ref().map(|set| self.needing(Demand::Taker, set, Scope::OF_PIECE));
        if lowered.is_neutral {
            lowered.immune_to = Some(Set::occupied());
        }
        self.path = path("enters_behind");
        let leaving = Scope { has_self: false, ..Scope::OF_PIECE };
        lowered.enters_behind =
            written.enters_behind.as_ref().map(|set| self.needing(Demand::OwnPiece, set, leaving));
        self.path = path("zone");
        lowered.zone = written.zone.as_ref().map(|(cells, pieces)| Zone {
            cells: self.set(cells, Scope::OF_PIECE),
            stops: self.needing(Demand::Slider, pieces, Scope::OF_PIECE),
        });
        self.path = path("require");
        let requirements: Vec<Condition> =
            written.requirements.iter().map(|line| self.condition(&line.value, scope)).collect();
        lowered.requirement = (!requirements.is_empty()).then_some(Condition::All(requirements));
        self.path = path("keeps_to");
        let limits: Vec<Set> =
            written.keeps_to.iter().map(|set| self.set(set, Scope::OF_PIECE)).collect();
        lowered.confines = (!limits.is_empty()).then(|| Set::all(limits.clone()));
        for (set, line) in limits.iter().zip(&written.keeps_to).filter(|_| piece.place.is_some()) {
            if set.anchored(&Set::NOTHING).as_ref() == Some(set) {
                placement.to = Set::all([placement.to, set.clone()]);
            } else {
                let message =
                    "a piece in hand stands nowhere, so this does not limit where it is placed";
                self.warn(
                    Code::PartlyIgnored,
                    line.span,
                    message,
                    "write it as a `to` clause, or after `provided`",
                );
            }
        }
        self.path = path("worth");
        written.worth.into_iter().for_each(|worth| _ = self.bounded(worth, 0, u8::MAX));
        lowered.moves.extend(piece.place.is_some().then_some(placement));
        self.path = path("owners");
        if let Some(span) = piece.neutrality.filter(|_| lowered.captures()) {
            self.fault(
                Code::MisplacedWord,
                span,
                "a piece that is nobody's cannot capture",
                "write its moves with `o`, or `to empty`",
            );
        }
    }

    fn needing(&mut self, demand: Demand, written: &logic::Set, scope: Scope) -> Set {
        let set = self.set(written, scope);
        self.demand(written.span, demand, set)
    }

    fn special_move(&mut self, written: &Spanned<tree::MoveLine>, piece: &mut Piece) {
        let tree::MoveLine { source, clauses } = &written.value;
        let (source, takes) = match source {
            tree::Source::Notation(notation) => {
                let mut lowered = Notation { can_pass: notation.can_pass, ..Notation::default() };
                for item in &notation.items {
                    let patterns = if item.subtracts {
                        &mut lowered.exceptions
                    } else {
                        &mut lowered.patterns
                    };
                    patterns.extend(
                        self.translator.item(item).into_iter().flat_map(Pattern::into_alternatives),
                    );
                }
                let takes = lowered.patterns.iter().any(Pattern::can_capture);
                (Source::Notation(lowered), takes)
            }
            tree::Source::Anywhere => {
                (Source::Anywhere, !clauses.to.as_ref().is_some_and(|to| self.says_empty(to)))
            }
            tree::Source::Through(notation) => {
                if self.board.is_wrapped() {
                    let message = "`through` stops at the edge, and this board's edges are joined";
                    self.fault(
                        Code::MisplacedWord,
                        written.span,
                        message,
                        "write a chain of captures in notation",
                    );
                }
                (Source::Through(self.strides(notation)), true)
            }
            tree::Source::Like { lenders, is_basic } => {
                if self.game.pieces.len() > MAX_TYPES_WITH_MIMICS {
                    let message = format!(
                        "a game with `like` is limited to {MAX_TYPES_WITH_MIMICS} types of piece"
                    );
                    self.fault(Code::LimitExceeded, written.span, message, "remove some");
                }
                let is_passed_on = !is_basic && clauses.is_empty();
                let lenders = self
                    .lenders(lenders, Scope { may_ask_attacks: is_passed_on, ..Scope::OF_PIECE });
                if is_passed_on {
                    return piece.borrows.push(lenders);
                }
                (Source::Like { lenders, is_basic: *is_basic }, true)
            }
        };
        let captures = takes || !clauses.effects.is_empty();
        let scope = Scope {
            has_lender: matches!(source, Source::Like { .. }),
            has_victims: takes,
            gives_check: captures
                && self
                    .game
                    .endings
                    .iter()
                    .any(|ending| matches!(ending.condition, tree::Condition::Checkmate(_))),
            may_ask_attacks: !captures,
            ..Scope::OF_PIECE
        };
        piece.moves.push(Move { captures, ..self.with_clauses(source, clauses, scope) });
    }

    fn says_empty(&self, set: &logic::Set) -> bool {
        match &set.value {
            Term::Word(word) => {
                word.eq_ignore_ascii_case("empty")
                    && !self.vocabulary.knows(word)
                    && self.definition(word, usize::MAX).is_none()
            }
            Term::All(parts) => parts.iter().any(|part| self.says_empty(part)),
            Term::Any(parts) => parts.iter().all(|part| self.says_empty(part)),
            _ => false,
        }
    }

    fn lenders(&mut self, written: &tree::Lenders, scope: Scope) -> Lenders {
        let needs = &mut self.script.needs;
        match *written {
            tree::Lenders::Pieces(ref set) => {
                Lenders::Pieces(self.needing(Demand::Lender, set, scope))
            }
            tree::Lenders::LastMoved(None) => {
                needs.latest = true;
                Lenders::Latest
            }
            tree::Lenders::LastMoved(Some(is_own)) => {
                needs.latest_of_each = true;
                Lenders::LatestOf { is_own }
            }
        }
    }

    fn with_clauses(&mut self, source: Source, written: &tree::Clauses, scope: Scope) -> Move {
        let mut rule = Move::new(source);
        let is_placed = rule.is_placement();
        let reach = if is_placed {
            Scope { has_self: false, last_move: MoveScope::Latest, ..scope }
        } else {
            Scope { has_lender: false, ..scope }
        };
        let scope = Scope {
            last_move: MoveScope::Landed,
            has_victims: scope.has_victims && !is_placed,
            ..scope
        };
        let (mut removes, mut converts) = (Vec::new(), Vec::new());
        for Spanned { value, span } in &written.effects {
            match value {
                logic::Effect::Remove(set) => removes.push(self.removable(set, scope)),
                logic::Effect::Convert(set) if is_placed => {
                    converts.push(self.convertible(set, Scope { may_ask_attacks: false, ..scope }));
                }
                _ => {
                    let help = "do it in `every_move`, or in a phase of `turn`";
                    self.fault(
                        Code::MisplacedWord,
                        *span,
                        "a move can only `remove`, and a placement also `convert`",
                        help,
                    );
                }
            }
        }
        let united = |sets: Vec<Set>| (!sets.is_empty()).then(|| Set::any(sets));
        rule.effects.extend(united(removes).map(Effect::Remove));
        rule.effects.extend(united(converts).map(Effect::Convert));
        if let Some(set) = &written.to {
            let to = if is_placed {
                self.needing(Demand::EmptyCell, set, reach)
            } else {
                self.set(set, reach)
            };
            // A line with `to cell` still has a clause, and so is not plain notation.
            rule.to = if to == Set::EVERYWHERE { Set::Not(Set::NOTHING.into()) } else { to };
        }
        rule.never_mates = written.never_mates.is_some();
        if let Some(span) = written.never_mates.filter(|_| !is_placed) {
            self.fault(
                Code::MisplacedWord,
                span,
                "only a placement can be forbidden to mate",
                "remove these words",
            );
        }
        if let Some(before) = &written.before {
            rule.before = self.condition(before, Scope { last_move: MoveScope::Intended, ..scope });
        }
        if let Some(after) = &written.after {
            rule.after = self.condition(after, scope);
        }
        rule
    }

    pub(super) fn removable(&mut self, written: &logic::Set, scope: Scope) -> Set {
        let set = self.standing(written, scope);
        self.demand(written.span, Demand::AnyPiece, set)
    }

    /// Leaves out the types that the player who would get them cannot own.
    pub(super) fn convertible(&mut self, written: &logic::Set, scope: Scope) -> Set {
        let (players, cells) =
            (super::turn_order(self.game), self.board.cells().collect::<CellMask>());
        let mut by_owners: BTreeMap<Vec<bool>, Vec<u8>> = BTreeMap::new();
        for (number, piece) in (0..).zip(&self.game.pieces) {
            let owners = players.iter().map(|player| piece.can_belong_to(&player.name));
            by_owners.entry(owners.collect()).or_default().push(number);
        }
        let ownable = by_owners.into_iter().map(|(owners, types)| {
            let region =
                owners.iter().map(|&may_own| if may_own { cells } else { CellMask::default() });
            let region = owners.contains(&false).then(|| Set::Region(region.collect()));
            Set::all([Set::Types(World::Board, types)].into_iter().chain(region))
        });
        let set = Set::all([Set::any(ownable), self.standing(written, scope)]);
        self.demand(written.span, Demand::EnemyPiece, set)
    }

    /// For each player, the cells of a set that never changes.
    pub(super) fn fixed_cells(&mut self, written: &logic::Set) -> Vec<CellMask> {
        let set = self.set(written, Scope::OF_PIECE);
        let regions = (0..self.facings.len()).map(|player| self.region_of(&set, player));
        regions.collect::<Option<_>>().unwrap_or_else(|| {
            self.fault(
                Code::MisplacedWord,
                written.span,
                "only cells can be named here, and not pieces",
                "write a region, such as `ranks 7..8`",
            );
            vec![CellMask::default(); self.facings.len()]
        })
    }

    /// The members of `set` as one player reads it, if no position bears on them.
    fn region_of(&self, set: &Set, player: usize) -> Option<CellMask> {
        let (board, all) = (&self.board, self.board.cells().collect::<CellMask>());
        let fold = |parts: &[Set], start: CellMask, join: fn(u32, u32) -> u32| {
            parts.iter().try_fold(start, |cells, part| {
                Some(cells.with(self.region_of(part, player)?, join))
            })
        };
        match set {
            Set::Region(cells) => Some(cells[player]),
            Set::Not(set) => Some(all.with(self.region_of(set, player)?, |all, some| all & !some)),
            Set::All(parts) => fold(parts, all, |a, b| a & b),
            Set::Any(parts) => fold(parts, CellMask::default(), |a, b| a | b),
            Set::Linked(links, from) => Some(
                self.region_of(from, player)?
                    .cells()
                    .flat_map(|cell| links.of(board, cell).cells())
                    .collect(),
            ),
            _ => None,
        }
    }
}
