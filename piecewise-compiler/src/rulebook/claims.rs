//! Conditions as clauses, numbers as noun phrases, and effects as orders.

use std::cmp::Ordering;

use piecewise_runtime::engine::Role;
use piecewise_runtime::notation::in_words;

use super::english::{each, either, plural, singular, term, with_article};
use super::notation::displacement;
use super::sets::{Form, Nominal, bare};
use super::words::{Party, Speaker, Voice};
use crate::syntax::logic::{Claim, Effect, Number, Set, Term, Whose};
use crate::syntax::tree::Name;

impl Speaker<'_> {
    pub fn claim(&self, claim: &Claim) -> String {
        self.clause(claim, true, false)
    }

    fn whose(&self, whose: Whose) -> Party {
        self.party(whose.is_none_or(|is_own| is_own.value))
    }

    /// Says that `claim` holds, or that it does not. An inner one marks where it begins.
    fn clause(&self, claim: &Claim, holds: bool, is_inner: bool) -> String {
        let not = if holds { "" } else { " not" };
        match claim {
            Claim::All(parts) | Claim::Any(parts) if parts.len() == 1 => {
                self.clause(&parts[0], holds, is_inner)
            }
            Claim::All(parts) | Claim::Any(parts) => {
                let needs_all = matches!(claim, Claim::All(_)) == holds;
                let clauses: Vec<String> =
                    parts.iter().map(|part| self.clause(part, holds, true)).collect();
                let text = clauses.join(if needs_all { ", and " } else { ", or " });
                if is_inner { format!("({text})") } else { text }
            }
            Claim::Not(inner) => self.clause(inner, !holds, is_inner),
            Claim::Exists(set) => self.exists(set, holds),
            Claim::Is(subject, class) => match (self.one_subject(subject), self.predicate(class)) {
                (Some(subject), class) => format!("{subject} is{not} {class}"),
                (None, class) => {
                    let all = self.noun(subject, Form::Every);
                    format!("{}{all} is {class}", if holds { "" } else { "not " })
                }
            },
            Claim::Compare(left, order, right) => self.comparison(left, (*order, holds), right),
            Claim::Army(whose, army) => {
                format!("{} army is{not} {}", self.whose(*whose).possessive, in_words(&army.value))
            }
            Claim::Stuck(whose) => {
                let Party { name, has, .. } = self.whose(whose.value);
                format!("{name} {has} {} legal move", if holds { "no" } else { "a" })
            }
            Claim::InCheck(whose) => {
                let Party { name, is, .. } = self.whose(whose.value);
                format!("{name} {is}{not} in check")
            }
            Claim::CanMove(pieces, cells) => {
                let pieces = self.noun(pieces, if holds { Form::A } else { Form::No });
                format!("{pieces} could move to {}", self.noun(cells, Form::A))
            }
            Claim::Previously(earlier) => {
                format!(
                    "before the move it was{not} so that {}",
                    self.clause(&earlier.value, true, true)
                )
            }
            Claim::During(phase) => format!("this is{not} the phase {}", in_words(&phase.value)),
            Claim::Defined(name) => {
                format!(
                    "{} {}",
                    term(&name.value),
                    if holds { "applies" } else { "does not apply" }
                )
            }
        }
    }

    pub fn exists(&self, set: &Set, holds: bool) -> String {
        let form = if holds { Form::A } else { Form::No };
        match &bare(set).value {
            Term::Any(parts) if !self.is_one_phrase(parts) => {
                let clauses = parts.iter().map(|part| self.exists(part, holds));
                return if holds { either(clauses) } else { each(clauses) };
            }
            _ => {}
        }
        let nominal = self.nominal(set);
        if let Some(proper) = nominal.proper {
            let not = if holds { "" } else { " not" };
            return match &nominal.predicates()[..] {
                [] => format!("{proper} is{not} on the board"),
                [only] => format!("{proper} is{not} {only}"),
                several => format!("{proper} is{not} at once {}", each(several)),
            };
        }
        if nominal.is_victim {
            format!("the move captures {}", Nominal { is_victim: false, ..nominal }.phrase(form))
        } else if nominal.is_own && self.voice != Voice::Piece {
            let Party { name, has, .. } = self.party(true);
            format!("{name} {has} {}", Nominal { is_own: false, ..nominal }.phrase(form))
        } else if nominal.rest().is_empty()
            || nominal.is_nothing
            || !holds && !nominal.denials.is_empty()
        {
            format!("there is {}", nominal.phrase(form))
        } else {
            format!("{} is {}", nominal.head(form), nominal.rest().join(", and is "))
        }
    }

    /// The name of a set that never has more than one member.
    fn one_subject(&self, set: &Set) -> Option<String> {
        let nominal = self.nominal(set);
        if nominal.proper.is_some() {
            return Some(nominal.phrase(Form::A));
        }
        let is_bare = nominal.adjectives.is_empty() && nominal.rest().is_empty();
        match &nominal.types[..] {
            [] if nominal.is_victim && is_bare => Some("the captured piece".into()),
            [name] if nominal.is_own && is_bare && self.glossary.is_unique(name) => {
                Some(format!("{} {name}", self.party(true).possessive))
            }
            _ => None,
        }
    }

    fn role(&self, name: &Name) -> Option<Role> {
        let mut registers = self.glossary.rules.script.registers.iter();
        registers.find(|register| register.name == name.value).map(|register| register.facts.role)
    }

    fn comparison(&self, left: &Number, relation: (Ordering, bool), right: &Number) -> String {
        let words = match relation {
            (Ordering::Equal, true) => "exactly",
            (Ordering::Equal, false) => "other than",
            (Ordering::Less, true) => "less than",
            (Ordering::Less, false) => "at least",
            (Ordering::Greater, true) => "more than",
            (Ordering::Greater, false) => "at most",
        };
        if let (Number::Named(whose, name), Number::Constant(number)) = (left, right)
            && let Some(role @ (Role::Counter | Role::Hand(_))) = self.role(name)
        {
            let Party { name: owner, has, .. } = self.whose(*whose);
            let amount = match (words, number.value) {
                ("exactly", 0) => "no".into(),
                ("more than", 0) => "any".into(),
                (_, number) => format!("{words} {number}"),
            };
            return match role {
                Role::Counter if number.value == 1 => {
                    format!("{owner} {has} {amount} {}", singular(&in_words(&name.value)))
                }
                Role::Counter => format!("{owner} {has} {amount} {}", in_words(&name.value)),
                _ => format!("{owner} {has} {amount} {} in hand", plural(&in_words(&name.value))),
            };
        }
        format!("{} is {words} {}", self.number(left), self.number(right))
    }

    pub fn number(&self, number: &Number) -> String {
        match number {
            Number::Constant(number) => number.value.to_string(),
            Number::Count(set) if self.nominal(set).proper.is_some() => {
                format!("(1 if {}, and otherwise 0)", self.exists(set, true))
            }
            Number::Count(set) => format!("the number of {}", self.noun(set, Form::Plural)),
            Number::Worth(set) => {
                format!(
                    "the worth of {}",
                    self.one_subject(set).unwrap_or_else(|| self.noun(set, Form::Every))
                )
            }
            Number::Groups(set) => {
                self.explain_groups();
                format!("the number of groups of {}", self.noun(set, Form::Plural))
            }
            Number::Named(whose, name) => self.named(*whose, name),
            Number::Sum(terms) => {
                let signed = terms.iter().enumerate().map(|(index, (is_subtracted, term))| {
                    let sign = if *is_subtracted {
                        " minus "
                    } else if index > 0 {
                        " plus "
                    } else {
                        ""
                    };
                    format!("{sign}{}", self.number(term))
                });
                signed.collect()
            }
        }
    }

    fn named(&self, whose: Whose, name: &Name) -> String {
        let (owner, words) = (self.whose(whose).possessive, in_words(&name.value));
        match self.role(name) {
            Some(Role::Counter | Role::Army) => format!("{owner} {words}"),
            Some(Role::Hand(_)) => format!("the number of {} in {owner} hand", plural(&words)),
            Some(Role::Chosen) if whose.is_some() => format!("{owner} {}", term(&name.value)),
            Some(Role::Chosen) => term(&name.value),
            Some(Role::Passes) => "the number of passes in a row".into(),
            None => "the length of the move in cells".into(),
        }
    }

    /// Some effects in turn, and the condition for them.
    pub fn orders(&self, effects: &[Effect], condition: Option<&Claim>) -> String {
        let orders: Vec<String> = effects.iter().map(|effect| self.order(effect)).collect();
        let orders = orders.join(", then ");
        condition
            .map_or(orders.clone(), |condition| format!("if {}: {orders}", self.claim(condition)))
    }

    pub fn order(&self, effect: &Effect) -> String {
        let all = |set: &Set| self.noun(set, Form::Every);
        match effect {
            Effect::Remove(set) if self.are_pieces(set) || self.nominal(set).proper.is_some() => {
                format!("remove {}", all(set))
            }
            Effect::Remove(set) => format!("empty {}", all(set)),
            Effect::Convert(set) => format!("turn {} into a friendly piece", all(set)),
            Effect::Add { amount, whose, counter, is_negative } => {
                let (verb, link) = if *is_negative { ("subtract", "from") } else { ("add", "to") };
                format!("{verb} {} {link} {}", self.number(amount), self.named(*whose, counter))
            }
            Effect::Assign { whose, counter, value } => {
                format!("set {} to {}", self.named(*whose, counter), self.number(value))
            }
            Effect::Remember { cells, name } if self.nominal(cells).is_nothing => {
                format!("clear the mark {}", term(&name.value))
            }
            Effect::Remember { cells, name } => {
                format!("move the mark {} to {}", term(&name.value), all(cells))
            }
            Effect::Change(set, piece) => {
                format!("change {} into {}", all(set), with_article(&in_words(&piece.value)))
            }
            Effect::Shift(set, way) => {
                format!("move {} {}, where that cell is empty", all(set), displacement(&way.value))
            }
            Effect::Rotate { cells, is_clockwise } => {
                let way = if *is_clockwise { "clockwise" } else { "anticlockwise" };
                format!("give the {} a quarter turn {way}", self.noun(cells, Form::Plural))
            }
        }
    }
}
