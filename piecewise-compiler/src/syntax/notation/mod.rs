//! Parlett's move notation: its syntax tree, and the parser for items, sequences and groups.

pub mod betza;
mod descriptor;
mod leg;
mod tokens;

pub use descriptor::Descriptor;
pub use leg::{Distance, Filter, Leg};

use crate::diagnostic::{Code, Diagnostic};
use crate::span::Span;
use tokens::{Symbol, Token};

const MAX_DEPTH: usize = 32;

/// What is wrong with a notation, and where.
#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub is_limit: bool,
}

impl Fault {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, is_limit: false }
    }

    pub fn into_diagnostic(self, path: &str) -> Diagnostic {
        let code = if self.is_limit { Code::LimitExceeded } else { Code::InvalidNotation };
        Diagnostic { help: self.help, ..Diagnostic::new(code, path, self.span, self.message) }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Notation {
    /// Where `♦` stands, if it does.
    pub royal_mark: Option<Span>,
    pub can_pass: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub span: Span,
    /// Whether it begins with `!`.
    pub subtracts: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Whether `†` comes before it.
    pub is_optional: bool,
    pub body: Body,
}

/// Whether the first of `steps` is a leg that merely turns, and so need not land.
pub fn begins_with_turn(steps: &[Step]) -> bool {
    matches!(steps, [Step { body: Body::Leg(leg), .. }, Step { is_optional: false, body: Body::Leg(next) }, ..]
        if leg.is_bare_leap() && next.leaps && next.strike.is_none())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Leg(Box<Leg>),
    Group { count: Count, alternatives: Vec<Vec<Step>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Any,
    Between(u8, u8),
    /// `k`, which is exactly that often, but after `†` up to that often.
    Number(u8),
}

impl Notation {
    /// Parses `text`, which begins at `offset` in the sources. Each item can give one fault.
    pub fn parse(text: &str, offset: usize) -> Result<Self, Vec<Fault>> {
        let tokens = tokens::read(text, offset).map_err(|fault| vec![fault])?;
        check_brackets(&tokens).map_err(|fault| vec![fault])?;
        let mut notation = Self::default();
        let mut faults = Vec::new();
        // The closing quote stands in for a place when a whole item is missing.
        let end = Span { start: offset + text.len(), end: offset + text.len() };
        for (item, next) in split(&tokens, &[';'], end) {
            faults.extend(notation.add(item, next).err());
        }
        if faults.is_empty() { Ok(notation) } else { Err(faults) }
    }

    /// Parses Betza's notation, all of which is said to stand at `span`.
    pub fn of_betza(text: &str, span: Span) -> Result<Self, Fault> {
        let atoms = betza::parse(text).map_err(|message| Fault::new(span, message))?;
        if atoms.is_empty() {
            return Err(Fault::new(span, "expected a move here")
                .help("a move is a capital letter, such as `N`"));
        }
        Ok(Self::placed(&betza::to_parlett(&atoms), span))
    }

    /// Notation that the compiler wrote, for what stands at `span`.
    fn placed(text: &str, span: Span) -> Self {
        let mut notation = Self::parse(text, 0).expect("the compiler writes valid notation");
        for item in &mut notation.items {
            item.span = span;
            descriptor::each_leg(&mut item.steps, &mut |leg| {
                leg.span = span;
                leg.crossed.iter_mut().flat_map(|it| &mut it.names).for_each(|it| it.span = span);
            });
        }
        notation
    }

    fn add(&mut self, tokens: &[Token], next: Span) -> Result<(), Fault> {
        let symbols: Vec<&Symbol> = tokens.iter().take(4).map(|token| &token.symbol).collect();
        match symbols[..] {
            [Symbol::Mark('♦')] => self.royal_mark = Some(tokens[0].span),
            [Symbol::Mark('†'), Symbol::Mark('♦')] => {}
            [Symbol::Number(0), Symbol::Mark('/'), Symbol::Number(0)] => self.can_pass = true,
            _ => {
                let subtracts = tokens.first().is_some_and(|token| token.is('!'));
                let steps = sequence(&tokens[usize::from(subtracts)..], next)?;
                self.items.push(Item {
                    span: tokens[0].span.to(tokens[tokens.len() - 1].span),
                    subtracts,
                    steps,
                });
            }
        }
        Ok(())
    }

    pub fn is_royal(&self) -> bool {
        self.royal_mark.is_some()
    }

    /// The same with other words in its filters.
    pub fn renamed(&self, rename: impl Fn(&mut String)) -> Self {
        let mut copy = self.clone();
        for item in &mut copy.items {
            descriptor::each_leg(&mut item.steps, &mut |leg| {
                let Leg {
                    locust, strike, capture, quiet, beside, crossed, towards, hopped, ..
                } = leg;
                let filters = [locust, strike, capture, quiet, beside, crossed, towards]
                    .into_iter()
                    .flatten()
                    .chain([hopped]);
                filters
                    .flat_map(|filter| &mut filter.names)
                    .for_each(|name| rename(&mut name.value));
            });
        }
        copy
    }

    pub fn extend(&mut self, other: Self) {
        self.royal_mark = self.royal_mark.or(other.royal_mark);
        self.can_pass |= other.can_pass;
        self.items.extend(other.items);
    }

    pub fn legs(&self) -> Vec<&Leg> {
        fn gather<'a>(steps: &'a [Step], legs: &mut Vec<&'a Leg>) {
            for step in steps {
                match &step.body {
                    Body::Leg(leg) => legs.push(leg),
                    Body::Group { alternatives, .. } => {
                        alternatives.iter().for_each(|steps| gather(steps, legs));
                    }
                }
            }
        }
        let mut legs = Vec::new();
        for item in &self.items {
            gather(&item.steps, &mut legs);
        }
        legs
    }
}

fn check_brackets(tokens: &[Token]) -> Result<(), Fault> {
    let mut open = Vec::new();
    for token in tokens {
        if token.is('(') && open.len() == MAX_DEPTH {
            let message = format!("groups are nested past the limit of {MAX_DEPTH}");
            return Err(Fault { is_limit: true, ..Fault::new(token.span, message) });
        } else if token.is('(') {
            open.push(token.span);
        } else if token.is(')') && open.pop().is_none() {
            return Err(Fault::new(token.span, "this `)` closes nothing"));
        }
    }
    open.pop().map_or(Ok(()), |span| Err(Fault::new(span, "this `(` is never closed")))
}

/// The runs between the `separators` that are outside brackets, each with the span that ends it.
fn split<'a>(tokens: &'a [Token], separators: &[char], end: Span) -> Vec<(&'a [Token], Span)> {
    let (mut runs, mut first, mut depth) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth = depth + i32::from(token.is('(')) - i32::from(token.is(')'));
        if depth == 0 && separators.iter().any(|&separator| token.is(separator)) {
            runs.push((&tokens[first..index], token.span));
            first = index + 1;
        }
    }
    runs.push((&tokens[first..], end));
    runs
}

fn sequence(tokens: &[Token], end: Span) -> Result<Vec<Step>, Fault> {
    let mut steps = Vec::new();
    for (link, end) in split(tokens, &[','], end) {
        for (index, (run, next)) in split(link, &['†'], end).into_iter().enumerate() {
            // A link may begin with `†`.
            if index > 0 || !run.is_empty() || link.is_empty() {
                steps.push(Step { is_optional: index > 0, body: body(run, next)? });
            }
        }
    }
    Ok(steps)
}

fn body(run: &[Token], next: Span) -> Result<Body, Fault> {
    if run.is_empty() {
        return Err(Fault::new(next, "expected a move here")
            .help("a move is a distance and a direction, such as `1*`"));
    }
    if let Some(open) = run.iter().position(|token| token.is('(')) {
        let close = open + split(&run[open..], &[')'], next)[0].0.len();
        let (before, after) = (&run[..open], &run[close + 1..]);
        if (before.is_empty() || after.is_empty())
            && let Some(count) = count(if before.is_empty() { after } else { before })?
        {
            let alternatives = split(&run[open + 1..close], &[';'], run[close].span).into_iter();
            let alternatives = alternatives.map(|(tokens, end)| sequence(tokens, end));
            return Ok(Body::Group {
                count,
                alternatives: alternatives.collect::<Result<_, _>>()?,
            });
        }
    }
    let tokens: Vec<&Token> = run.iter().filter(|token| !token.is('(') && !token.is(')')).collect();
    if let Some(separator) =
        tokens.iter().find(|token| token.is(';') || token.is(',') || token.is('†'))
    {
        let fault = Fault::new(separator.span, "these brackets must hold a single leg");
        return Err(fault.help("only a count, such as `n` or `2`, can stand outside a group"));
    }
    Ok(Body::Leg(leg::parse(&tokens, run[0].span.to(run[run.len() - 1].span))?.into()))
}

/// The count that `tokens` are, if they are nothing else.
fn count(tokens: &[Token]) -> Result<Option<Count>, Fault> {
    Ok(match tokens {
        [] => Some(Count::Number(1)),
        [any] if any.is('n') => Some(Count::Any),
        [number] if number.is_number() => Some(Count::Number(number.positive()?)),
        [least, dash, most] if least.is_number() && dash.is('-') && most.is_number() => {
            let (least, most) = tokens::range(least, most)?;
            Some(Count::Between(least, most))
        }
        _ => None,
    })
}
