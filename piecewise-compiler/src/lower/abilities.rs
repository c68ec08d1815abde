//! Lowers what a piece has beyond its notation.

use std::collections::BTreeMap;

use piecewise_runtime::engine::{CellMask, Role};

use super::Demand;
use super::resolver::{DeedScope, Resolver, Scope};
use crate::diagnostic::Code;
use crate::rules::{Abilities, Claim, Clauses, Gait, Lenders, Pattern, Power, Set, Source, World};
use crate::syntax::logic::{self, Effect, Term};
use crate::syntax::tree::{self, Spanned};

/// What mimics borrow is kept as a bit for each type.
const MAX_TYPES_WITH_MIMICS: usize = 64;

impl Resolver<'_> {
    /// Declares a piece's hand, and returns its register.
    pub(super) fn hand(&mut self, piece: &tree::Piece, number: u8) -> Option<u8> {
        let count = piece.abilities.in_hand?;
        self.path = format!("pieces.{}.in_hand", piece.name.value);
        if piece.place.is_none() {
            self.fault(
                Code::MisplacedWord,
                count.span,
                "this piece is never placed",
                "add a line such as `place: any_empty_cell`",
            );
        }
        let range =
            Spanned { value: [0, self.bounded(count, 1, u8::MAX).into()], span: count.span };
        Some(self.declare(&piece.name, Role::Hand(number), true, range, Some(count)))
    }

    pub(super) fn abilities(
        &mut self,
        piece: &tree::Piece,
        number: u8,
        hand: Option<u8>,
    ) -> Abilities {
        let written = &piece.abilities;
        let path = |field: &str| format!("pieces.{}.{field}", piece.name.value);
        let mut abilities = Abilities { hand, ..Abilities::default() };
        self.path = path("moves");
        written.powers.iter().for_each(|power| self.power(power, &mut abilities));

        self.path = path("place");
        self.follows_a_play = self.script.plays_later(number);
        let may_ask_attacks = true;
        let scope = Scope { may_ask_attacks, ..Scope::OF_PIECE };
        (abilities.placing, abilities.converts) =
            self.clauses(&written.placing, scope, Some(piece));
        self.path = path("immune_to");
        abilities.immune_to =
            written.immune_to.as_ref().map(|set| self.needing(Demand::Taker, set, Scope::OF_PIECE));
        self.path = path("zone");
        abilities.zone = written.zone.as_ref().map(|(cells, pieces)| {
            (
                self.set(cells, Scope::OF_PIECE),
                self.needing(Demand::Slider, pieces, Scope::OF_PIECE),
            )
        });
        self.path = path("require");
        let requirements: Vec<Claim> =
            written.requirements.iter().map(|claim| self.claim(claim, scope)).collect();
        abilities.requirement = (!requirements.is_empty()).then_some(Claim::All(requirements));
        self.path = path("keeps_to");
        let limits: Vec<Set> =
            written.keeps_to.iter().map(|set| self.set(set, Scope::OF_PIECE)).collect();
        abilities.confines = (!limits.is_empty()).then(|| Set::all(limits.clone()));
        for (set, line) in limits.iter().zip(&written.keeps_to).filter(|_| piece.place.is_some()) {
            if set.anchored(&Set::NOTHING).as_ref() == Some(set) {
                abilities.placing.to =
                    Some(Set::all(abilities.placing.to.take().into_iter().chain([set.clone()])));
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
        abilities
    }

    fn needing(&mut self, demand: Demand, written: &logic::Set, scope: Scope) -> Set {
        let set = self.set(written, scope);
        self.demand(written.span, demand, set)
    }

    fn power(&mut self, written: &Spanned<tree::Power>, abilities: &mut Abilities) {
        let tree::Power { source, clauses } = &written.value;
        let (source, takes) = match source {
            tree::Source::Notation(notation) => {
                let mut gait = Gait { can_pass: notation.can_pass, ..Gait::default() };
                for item in &notation.items {
                    let patterns =
                        if item.subtracts { &mut gait.exceptions } else { &mut gait.moves };
                    patterns.extend(
                        self.translator.item(item).into_iter().flat_map(Pattern::into_alternatives),
                    );
                }
                let takes = gait.moves.iter().any(Pattern::can_capture);
                (Source::Patterns(gait), takes)
            }
            tree::Source::Anywhere => {
                (Source::Anywhere, !clauses.to.as_ref().is_some_and(|to| self.says_empty(to)))
            }
            tree::Source::Through(notation) => (Source::Through(self.strides(notation)), true),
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
                    return abilities.borrows.push(lenders);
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
        abilities.powers.push(Power {
            source,
            clauses: self.clauses(clauses, scope, None).0,
            captures,
        });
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

    /// Also gives what is converted, which only the placement of a piece can do.
    fn clauses(
        &mut self,
        written: &tree::Clauses,
        scope: Scope,
        placed: Option<&tree::Piece>,
    ) -> (Clauses, Option<Set>) {
        let reach = if placed.is_some() {
            Scope { has_self: false, last_move: DeedScope::Latest, ..scope }
        } else {
            Scope { has_lender: false, ..scope }
        };
        let scope = Scope {
            last_move: DeedScope::Landed,
            has_victims: scope.has_victims && placed.is_none(),
            ..scope
        };
        let (mut removes, mut converts) = (Vec::new(), Vec::new());
        for Spanned { value, span } in &written.effects {
            match value {
                Effect::Remove(set) => removes.push(self.removable(set, scope)),
                Effect::Convert(set) if placed.is_some() => {
                    converts.push(self.convertible(set, Scope { may_ask_attacks: false, ..scope }));
                }
                _ => {
                    let help = "do it in a phase of `turn`, after `play`";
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
        let clauses = Clauses {
            to: written.to.as_ref().map(|set| match placed {
                Some(_) => self.needing(Demand::EmptyCell, set, reach),
                None => self.set(set, reach),
            }),
            before: written
                .before
                .as_ref()
                .map(|claim| self.claim(claim, Scope { last_move: DeedScope::Intended, ..scope })),
            after: written.after.as_ref().map(|claim| self.claim(claim, scope)),
            removes: united(removes),
        };
        (clauses, united(converts))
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
        let has = |player: usize, cell| {
            set.admits(&|leaf| {
                if let Set::Region(cells) = leaf { Some(cells[player].has(cell)) } else { None }
            })
        };
        if self.board.cells().any(|cell| has(0, cell).is_none()) {
            self.fault(
                Code::MisplacedWord,
                written.span,
                "only cells can be named here, and not pieces",
                "write a region, such as `ranks 7..8`",
            );
        }
        (0..self.facings.len())
            .map(|player| {
                self.board.cells().filter(|&cell| has(player, cell) == Some(true)).collect()
            })
            .collect()
    }
}
