//! Resolves numbers and conditions.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use piecewise_runtime::engine::Role;
use piecewise_runtime::notation::quoted;

use super::resolver::{MoveScope, Resolver, Scope};
use crate::budget::spend;
use crate::diagnostic::Code;
use crate::rules::{ANY_STEP, Condition, Number, Slot};
use crate::span::Span;
use crate::syntax::logic::{self, Link, Meaning, Term, Whose};
use crate::syntax::tree::{Name, Spanned};

impl Resolver<'_> {
    pub(super) fn condition(&mut self, written: &logic::Claim, scope: Scope) -> Condition {
        // Not every condition has a word that counts, and definitions can double it again and again.
        spend(60);
        self.depth += 1;
        let condition = self.claim(written, scope);
        self.depth -= 1;
        condition
    }

    fn claim(&mut self, written: &logic::Claim, scope: Scope) -> Condition {
        let mut each =
            |parts: &[logic::Claim]| parts.iter().map(|part| self.condition(part, scope)).collect();
        match written {
            logic::Claim::All(parts) | logic::Claim::Any(parts) if parts.len() == 1 => {
                self.condition(&parts[0], scope)
            }
            logic::Claim::All(parts) => Condition::All(each(parts)),
            logic::Claim::Any(parts) => Condition::Any(each(parts)),
            logic::Claim::Not(condition) => self.condition(condition, scope).negated(),
            logic::Claim::Exists(set) => Condition::Exists(self.set(set, scope)),
            logic::Claim::Is(subject, class) => {
                let outside = Spanned { value: Term::Not(class.clone().into()), span: class.span };
                let strays = Spanned {
                    value: Term::All(vec![subject.clone(), outside]),
                    span: Span::default(),
                };
                Condition::All(vec![
                    Condition::Exists(self.set(subject, scope)),
                    Condition::Exists(self.set(&strays, scope)).negated(),
                ])
            }
            logic::Claim::Compare(left, order, right) => {
                let span = left.span().to(right.span());
                let condition =
                    Condition::Compare(self.number(left, scope), *order, self.number(right, scope));
                self.notes.comparisons.push(self.note(span, condition.clone()));
                condition
            }
            logic::Claim::Army(whose, name) => self.has_army(*whose, name),
            logic::Claim::Stuck(whose) => {
                if !scope.may_ask_stuck {
                    let message = "who is stuck depends on this line, so it cannot ask";
                    self.fault(
                        Code::MisplacedWord,
                        whose.span,
                        message,
                        "use `stuck` in a phase or an ending",
                    );
                }
                self.script.needs.stuck = true;
                Condition::Stuck { seat: self.seat(whose.value), step: ANY_STEP }
            }
            logic::Claim::InCheck(whose) => {
                if !scope.may_ask_check {
                    let message = "who is in check depends on this line, so it cannot ask";
                    self.fault(
                        Code::MisplacedWord,
                        whose.span,
                        message,
                        "use `in_check` in `every_move`, a phase or an ending",
                    );
                }
                Condition::InCheck { seat: self.seat(whose.value) }
            }
            logic::Claim::CanMove(pieces, cells) => {
                if !scope.may_ask_stuck {
                    let message = "which moves are legal depends on this line, so it cannot ask";
                    self.fault(
                        Code::MisplacedWord,
                        pieces.span,
                        message,
                        "use `can_move_to` in a phase or an ending",
                    );
                }
                (self.script.needs.stuck, self.script.needs.destinations) = (true, true);
                Condition::CanMove {
                    pieces: self.set(pieces, scope),
                    cells: self.set(cells, scope),
                }
            }
            logic::Claim::Previously(Spanned { value, span }) => {
                if !scope.has_previous {
                    self.fault(
                        Code::MisplacedWord,
                        *span,
                        "no earlier position is at hand here",
                        "use `previously` once, in `every_move`",
                    );
                }
                let scope = Scope { has_previous: false, last_move: MoveScope::None, ..scope };
                Condition::Previously(self.condition(value, scope).into())
            }
            logic::Claim::During(name) => self.during(name, scope),
            logic::Claim::Defined(name) => self.defined(name, scope),
        }
    }

    fn during(&mut self, name: &Name, scope: Scope) -> Condition {
        spend(5 * self.phases.len());
        let phases = self.phases.clone();
        let Some((_, steps)) = phases.iter().find(|(own, _)| *own == name.value) else {
            self.unknown(
                name,
                "phase",
                &phases.iter().map(|(own, _)| own.as_str()).collect::<Vec<_>>(),
            );
            return Condition::TRUE;
        };
        if scope.is_in_a_phase {
            self.script.needs.during |= !scope.may_ask_stuck;
            self.depends_on_turn(name.span, scope);
            return Condition::During { start: steps.start, end: steps.end };
        }
        let help = "let the phase add to a counter, and ask about that";
        self.warn(
            Code::NeverFires,
            name.span,
            "endings are tested when no phase awaits a move",
            help,
        );
        Condition::TRUE.negated()
    }

    fn defined(&mut self, name: &Name, scope: Scope) -> Condition {
        self.notes.words.insert(name.value.clone());
        match self.definition(&name.value, scope.definitions) {
            _ if !self.has_room(name.span) => {}
            Some((definitions, Meaning::Claim(condition))) => {
                return self.condition(condition, Scope { definitions, ..scope });
            }
            _ => {
                let message =
                    format!("{} is not a condition that has been defined", quoted(&name.value));
                self.fault(
                    Code::UnknownWord,
                    name.span,
                    message,
                    "before a set, write `any` or `no`",
                );
            }
        }
        Condition::TRUE
    }

    fn has_army(&mut self, whose: Whose, name: &Name) -> Condition {
        let armies: Vec<&str> =
            self.game.armies.iter().map(|army| army.name.value.as_str()).collect();
        let Some(army) = armies.iter().position(|&army| army == name.value) else {
            self.unknown(name, "army", &armies);
            return Condition::TRUE;
        };
        // The armies are the first register.
        let slot = Slot { register: 0, seat: Some(self.seat(whose)) };
        Condition::Compare(Number::Slot(slot), Ordering::Equal, Number::Constant(army as i32))
    }

    fn seat(&mut self, whose: Whose) -> u8 {
        whose.filter(|is_own| !is_own.value).map_or(0, |enemy| self.opponent(enemy.span))
    }

    pub(super) fn opponent(&mut self, span: Span) -> u8 {
        let players = self.facings.len();
        if players != 2 {
            let message = format!(
                "`enemy` means one player here, which needs a game for 2, and this has {players}"
            );
            self.fault(Code::AmbiguousOpponentTarget, span, message, "speak only of `own`");
        }
        1
    }

    pub(super) fn number(&mut self, written: &logic::Number, scope: Scope) -> Number {
        match written {
            logic::Number::Constant(number) => {
                Number::Constant(number.value.clamp(-1_000_000, 1_000_000))
            }
            logic::Number::Count(set) => Number::Count(vec![(1, self.set(set, scope))]),
            logic::Number::Worth(set) => {
                self.notes.asks_worth = true;
                let classes = self.worths();
                if classes.is_empty() {
                    self.fault(
                        Code::MisplacedWord,
                        set.span,
                        "no piece has a worth",
                        "give some a line such as `worth: 3`",
                    );
                }
                let class = |(worth, types): (i32, Vec<u8>)| {
                    let parts =
                        vec![Spanned { value: Term::Types(types), span: set.span }, set.clone()];
                    (
                        worth,
                        self.set(
                            &Spanned { value: Term::All(parts), span: Span::default() },
                            scope,
                        ),
                    )
                };
                Number::Count(classes.into_iter().map(class).collect())
            }
            logic::Number::Groups(set) => {
                Number::Groups(self.links(Link::Neighbour, set.span), self.set(set, scope))
            }
            logic::Number::Sum(terms) => {
                spend(20 * terms.len());
                let term = |(is_subtracted, term): &(bool, _)| {
                    (if *is_subtracted { -1 } else { 1 }, self.number(term, scope))
                };
                Number::Sum(terms.iter().map(term).collect())
            }
            logic::Number::Named(None, name) if self.is_built_in(name, "distance") => {
                self.measures_a_move("distance", name.span, scope);
                Number::Distance
            }
            logic::Number::Named(whose, name) => {
                if self.is_built_in(name, "passes") {
                    let (name, span) =
                        (Spanned { value: "passes".into(), span: name.span }, name.span);
                    self.declare(
                        &name,
                        Role::Passes,
                        false,
                        Spanned { value: [0, u8::MAX.into()], span },
                        None,
                    );
                }
                let slot = self.slot(*whose, name);
                slot.iter().for_each(|slot| self.read(slot.register, name, scope));
                slot.map_or(Number::Constant(0), Number::Slot)
            }
        }
    }

    /// Whether `name` is this word, and the game has no number of that name.
    fn is_built_in(&self, name: &Name, word: &str) -> bool {
        name.value == word && self.script.registers.iter().all(|register| register.name != word)
    }

    fn read(&mut self, register: u8, name: &Name, scope: Scope) {
        self.reads.push(register);
        if self.script.register(register).role != Role::Chosen {
            return;
        }
        if self.chosen.contains(&register) {
            self.depends_on_turn(name.span, scope);
        } else {
            let message = format!(
                "{} has not been chosen in this turn, and lasts no longer than one",
                quoted(&name.value)
            );
            self.warn(
                Code::NeverFires,
                name.span,
                message,
                "to keep a number, add it to a counter",
            );
        }
    }

    fn depends_on_turn(&mut self, span: Span, scope: Scope) {
        if scope.gives_check {
            let message = "check is judged with the phase and the numbers of the turn before, so this can take a royal that was not in check";
            self.warn(
                Code::PartlyIgnored,
                span,
                message,
                "add `no royal victim` to the condition, and `allow` this",
            );
        }
    }

    /// The types of each worth. One that has none takes that of the first piece that it replaces.
    fn worths(&self) -> BTreeMap<i32, Vec<u8>> {
        let written = |piece: u8| {
            self.game.pieces[usize::from(piece)]
                .abilities
                .worth
                .map(|worth| worth.value.clamp(0, 255))
        };
        let mut classes: BTreeMap<i32, Vec<u8>> = BTreeMap::new();
        for piece in 0..self.game.pieces.len() as u8 {
            let mut replacements = self.script.armies.iter().flat_map(|army| &army.replacements);
            let inherited =
                replacements.find(|&&(_, new)| new == piece).and_then(|&(old, _)| written(old));
            written(piece)
                .or(inherited)
                .into_iter()
                .for_each(|worth| classes.entry(worth).or_default().push(piece));
        }
        classes
    }

    pub(super) fn slot(&mut self, whose: Whose, name: &Name) -> Option<Slot> {
        let registers = self.script.registers.clone();
        let numbers =
            || (0..).zip(&registers).filter(|(_, register)| register.facts.role != Role::Army);
        let Some((register, found)) = numbers().find(|(_, register)| register.name == name.value)
        else {
            self.unknown(
                name,
                "counter",
                &numbers().map(|(_, register)| &*register.name).collect::<Vec<_>>(),
            );
            return None;
        };
        let is_shared =
            matches!(found.facts.role, Role::Chosen | Role::Passes) && found.facts.count == 1;
        if let Some(whose) = whose.filter(|_| is_shared && self.facings.len() > 1) {
            let message = format!(
                "{} {}",
                if found.facts.role == Role::Passes {
                    "all the players share"
                } else {
                    "only one player chooses"
                },
                quoted(&name.value)
            );
            self.fault(Code::MisplacedWord, whose.span, message, "remove this word");
        }
        Some(Slot { register, seat: (!is_shared).then(|| self.seat(whose)) })
    }
}
