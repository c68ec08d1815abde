//! One leg of a notation: a run of symbols in any order.

use super::Fault;
use super::tokens::{self, Symbol, Token};
use crate::span::Span;
use crate::syntax::tree::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// From the first to the second number of cells in a line.
    Straight(u8, u8),
    Pair(u8, u8),
}

/// The qualifiers after a symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub friend: bool,
    pub enemy: bool,
    pub unmoved: bool,
    pub names: Vec<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is one symbol of the notation")]
pub struct Leg {
    pub span: Span,
    pub orthogonal: bool,
    pub diagonal: bool,
    pub advances: bool,
    pub retreats: bool,
    pub sideways: bool,
    pub distance: Option<Distance>,
    /// `n`
    pub repeats: bool,
    /// `~`
    pub leaps: bool,
    /// How many `%`.
    pub hops: u8,
    pub hopped: Filter,
    /// `^`
    pub locust: Option<Filter>,
    /// `@`
    pub strike: Option<Filter>,
    /// `c`
    pub capture: Option<Filter>,
    /// `o`
    pub quiet: Option<Filter>,
    /// `p`
    pub beside: Option<Filter>,
    /// `w`
    pub crossed: Option<Filter>,
    /// `>[K]`
    pub towards: Option<Filter>,
    /// `i`
    pub is_first_move: bool,
    /// Whether it must end on a dark cell, or on a light one.
    pub is_dark: Option<bool>,
    pub is_far: bool,
    pub is_away: bool,
    /// Whether it leaves out the directions along the file.
    pub is_aslant: bool,
    /// Whether it goes only to its owner's right, or only to their left.
    pub is_rightward: Option<bool>,
    /// Whether it goes only further along the file than across it, or only less far.
    pub is_narrow: Option<bool>,
    /// From the Locust descriptor: it takes by jumping the piece that it would have landed on.
    pub jumps_victim: bool,
}

impl Leg {
    pub fn is_rider(&self) -> bool {
        self.repeats && self.distance.is_some()
    }

    pub fn must_capture(&self) -> bool {
        self.capture.is_some() || self.strike.is_some() || self.locust.is_some()
    }

    /// Whether it treats forwards and backwards differently.
    pub fn needs_facing(&self) -> bool {
        self.advances != self.retreats && self.towards.is_none() || self.is_rightward.is_some()
    }

    pub fn filters(&self) -> impl Iterator<Item = &Filter> {
        let optional = [
            &self.locust,
            &self.strike,
            &self.capture,
            &self.quiet,
            &self.beside,
            &self.crossed,
            &self.towards,
        ];
        optional.into_iter().flatten().chain([&self.hopped])
    }

    /// Whether it has nothing but `~`, a distance and a direction, and is no rider.
    pub(super) fn is_bare_leap(&self) -> bool {
        let filters =
            [&self.locust, &self.strike, &self.capture, &self.quiet, &self.beside, &self.crossed];
        let has_condition = self.is_first_move || self.is_away || self.is_dark.is_some();
        self.leaps
            && self.hops == 0
            && !self.is_rider()
            && !has_condition
            && filters.iter().all(|filter| filter.is_none())
    }

    /// The filter that qualifiers after `mark` belong to.
    fn filter(&mut self, mark: char) -> Option<&mut Option<Filter>> {
        Some(match mark {
            '^' => &mut self.locust,
            '@' => &mut self.strike,
            'c' => &mut self.capture,
            'o' => &mut self.quiet,
            'p' => &mut self.beside,
            'w' => &mut self.crossed,
            _ => return None,
        })
    }
}

pub fn parse(tokens: &[&Token], span: Span) -> Result<Leg, Fault> {
    let mut leg = Leg { span, ..Leg::default() };
    if let [arrow, names @ ..] = tokens
        && arrow.is('>')
        && !names.is_empty()
        && names.iter().all(|token| matches!(token.symbol, Symbol::Names(_)))
    {
        let mut goal = Filter::default();
        names.iter().for_each(|token| qualify(&mut goal, token));
        let (distance, quiet) = (Some(Distance::Straight(1, 1)), Some(Filter::default()));
        return Ok(Leg {
            orthogonal: true,
            diagonal: true,
            distance,
            quiet,
            towards: Some(goal),
            ..leg
        });
    }
    // The nearest symbol that qualifiers can describe.
    let mut subject = None;
    let mut index = 0;
    while let Some(&token) = tokens.get(index) {
        let follows_subject = index > 0 && "cop".chars().any(|mark| tokens[index - 1].is(mark));
        match token.symbol {
            Symbol::Number(_) => index += distance(&mut leg, &tokens[index..])? - 1,
            Symbol::Far => leg.is_far = true,
            Symbol::Aslant => leg.is_aslant = true,
            Symbol::Away => leg.is_away = true,
            Symbol::Side(side) if leg.is_rightward != Some(!side) => leg.is_rightward = Some(side),
            Symbol::Narrow(shape) if leg.is_narrow != Some(!shape) => leg.is_narrow = Some(shape),
            Symbol::Side(_) | Symbol::Narrow(_) => {
                return Err(Fault::new(token.span, "this leg already has the opposite")
                    .help("with neither, it goes both ways"));
            }
            Symbol::Mark('i') if !follows_subject => leg.is_first_move = true,
            Symbol::Names(_) | Symbol::Mark('☺' | '☻' | 'i') => {
                let filter = match subject {
                    Some('%') => Some(&mut leg.hopped),
                    _ => subject.and_then(|mark| leg.filter(mark)?.as_mut()),
                };
                let help = "put it after the `c`, `o`, `p`, `w`, `%`, `^` or `@` that it is about";
                qualify(
                    filter.ok_or_else(|| {
                        Fault::new(token.span, "this describes nothing").help(help)
                    })?,
                    token,
                );
            }
            Symbol::Mark(mark) => {
                add_mark(&mut leg, mark, token.span)?;
                subject = Some(mark).filter(|&mark| "%^@copw".contains(mark)).or(subject);
            }
        }
        index += 1;
    }
    conflict(&leg, tokens).map_or(Ok(leg), Err)
}

fn qualify(filter: &mut Filter, token: &Token) {
    filter.friend |= token.is('☺');
    filter.enemy |= token.is('☻');
    filter.unmoved |= token.is('i');
    if let Symbol::Names(names) = &token.symbol {
        filter.names.extend(names.iter().cloned());
    }
}

/// Reads `k`, `a-b` or `a/b`, and returns how many tokens that was.
fn distance(leg: &mut Leg, tokens: &[&Token]) -> Result<usize, Fault> {
    if leg.distance.is_some() {
        let fault = Fault::new(tokens[0].span, "a leg has only one distance");
        return Err(fault.help("put `;` between alternatives, or `,` between steps"));
    }
    let (distance, length) = match tokens {
        [a, slash, b, ..] if slash.is('/') && b.is_number() => {
            (Distance::Pair(a.positive()?, b.positive()?), 3)
        }
        [a, dash, b, ..] if dash.is('-') && b.is_number() => {
            let (least, most) = tokens::range(a, b)?;
            (Distance::Straight(least, most), 3)
        }
        _ => (Distance::Straight(tokens[0].positive()?, tokens[0].positive()?), 1),
    };
    leg.distance = Some(distance);
    Ok(length)
}

fn add_mark(leg: &mut Leg, mark: char, span: Span) -> Result<(), Fault> {
    if let Some(filter) = leg.filter(mark) {
        let is_repeated = filter.replace(Filter::default()).is_some();
        let fault = || {
            Fault::new(span, format!("this leg already has `{mark}`"))
                .help("put `;` between alternatives")
        };
        return if is_repeated { Err(fault()) } else { Ok(()) };
    }
    leg.orthogonal |= matches!(mark, '+' | '*');
    leg.diagonal |= matches!(mark, 'X' | '*');
    leg.advances |= matches!(mark, '>' | '|');
    leg.retreats |= matches!(mark, '<' | '|');
    leg.sideways |= mark == '=';
    leg.repeats |= mark == 'n';
    leg.leaps |= mark == '~';
    leg.hops = leg.hops.saturating_add((mark == '%').into());
    match mark {
        '■' | '□' if leg.is_dark == Some(mark == '□') => {
            Err(Fault::new(span, "a cell is not both dark and light"))
        }
        '■' | '□' => {
            leg.is_dark = Some(mark == '■');
            Ok(())
        }
        '/' | '-' => Err(Fault::new(span, format!("`{mark}` needs a number on each side"))),
        '♦' => Err(Fault::new(span, "`♦` stands on its own")
            .help("put `;` before it, or write `[♦]` for a royal piece")),
        '!' => Err(Fault::new(span, "`!` can only begin an alternative, outside any group")),
        _ => Ok(()),
    }
}

/// The first pair of symbols that cannot go together, or the lack of a direction.
fn conflict(leg: &Leg, tokens: &[&Token]) -> Option<Fault> {
    let at = |symbols: &[Symbol], message: &str, help: &str| {
        let token = tokens.iter().rfind(|token| symbols.contains(&token.symbol));
        Some(Fault::new(token.map_or(leg.span, |token| token.span), message).help(help))
    };
    let marks = |marks: &str| marks.chars().map(Symbol::Mark).collect::<Vec<_>>();
    let is_pair = matches!(leg.distance, Some(Distance::Pair(..)));
    if !(is_pair || leg.orthogonal || leg.diagonal || leg.advances || leg.retreats || leg.sideways)
    {
        at(&[], "this leg has no direction", "add `+`, `X`, `*`, `>`, `<`, `=` or `|`")
    } else if is_pair && leg.diagonal {
        at(
            &marks("X*"),
            "a pair cannot be diagonal",
            "a pair already goes all eight ways; narrow it with `>` or `<`",
        )
    } else if leg.hops > 0 && leg.locust.is_some() {
        at(
            &marks("%^"),
            "a leg cannot have both `%` and `^`",
            "`%` leaves the piece that it hops, and `^` takes it",
        )
    } else if leg.crossed.is_some()
        && leg.locust.is_some()
        && (leg.capture.is_some() || leg.strike.is_some())
    {
        at(
            &marks("w^"),
            "this leg has two victims",
            "`cw` takes the piece that crossed, and `^` one that is passed",
        )
    } else if leg.quiet == Some(Filter::default()) && leg.must_capture() {
        at(
            &marks("oc^@"),
            "this leg must capture, and `o` forbids it",
            "a leg with neither `o` nor `c` may do both",
        )
    } else if leg.is_far && (leg.distance.is_some() || leg.hops == 0 && leg.locust.is_none()) {
        at(
            &[Symbol::Far],
            "`(far)` needs `%` or `^`, and no number",
            "a cannon's capture is `c%n+(far)`",
        )
    } else {
        None
    }
}
