//! Sets, numbers, conditions and effects: their trees, and how they are read.

use std::cmp::Ordering;

use super::grammar::Rule;
use super::notation::Notation;
use super::phrase::{Phrase, Read};
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic};
use crate::span::Span;

const MAX_DEPTH: usize = 32;
/// These end a run of words.
const ENDS: [&str; 18] = [
    "and",
    "or",
    "is",
    "if",
    "provided",
    "then",
    "to",
    "from",
    "stops",
    "up_to",
    "of",
    "else",
    "unless",
    "into",
    "by",
    "clockwise",
    "anticlockwise",
    "can_move_to",
];
/// A definition, a counter or a tag that is spelled as one of these takes its place.
pub const YIELDING: [&str; 16] = [
    "else",
    "unless",
    "into",
    "by",
    "clockwise",
    "anticlockwise",
    "can_move_to",
    "beside",
    "joined_to",
    "cut_off_from",
    "aligned",
    "in_check",
    "previously",
    "groups",
    "earliest",
    "inside",
];
/// No set holds any of these, so brackets that do hold a condition.
const OF_CLAIMS: [&str; 18] = [
    "in_check",
    "can_move_to",
    "previously",
    "any",
    "no",
    "is",
    "and",
    "or",
    "army",
    "stuck",
    "during",
    "=",
    "<",
    ">",
    "<=",
    ">=",
    "≤",
    "≥",
];
/// Each mark with the order that it asks about, and whether it denies it.
const COMPARISONS: [(&str, (Ordering, bool)); 7] = [
    ("=", (Ordering::Equal, false)),
    ("<", (Ordering::Less, false)),
    (">", (Ordering::Greater, false)),
    ("<=", (Ordering::Greater, true)),
    (">=", (Ordering::Less, true)),
    ("≤", (Ordering::Greater, true)),
    ("≥", (Ordering::Less, true)),
];

pub type Set = Spanned<Term>;

#[derive(Clone, Debug)]
pub enum Term {
    Word(String),
    /// What `at` and `within` start from unless they say.
    Implied,
    /// No author writes this.
    Types(Vec<u8>),
    Not(Box<Set>),
    All(Vec<Set>),
    Any(Vec<Set>),
    Ranks([i32; 2]),
    Files([i32; 2]),
    At(Spanned<Notation>, Box<Set>),
    Within(Spanned<i32>, Box<Set>),
    Along {
        notation: Spanned<Notation>,
        inner: Box<Set>,
        closers: Box<Set>,
    },
    Attacking {
        among: Box<Set>,
        targets: Box<Set>,
    },
    Linked(Link, Box<Set>),
    /// With `is_cut_off`, the members that are not joined.
    Joined {
        inner: Box<Set>,
        goals: Box<Set>,
        is_cut_off: bool,
    },
    Aligned {
        of: Box<Set>,
        length: Spanned<i32>,
        is_inside_block: bool,
    },
    /// Where the setup puts these pieces.
    Home(Box<Set>),
    /// Every cell if `own` is this player, and otherwise none.
    For(Name),
    Otherwise(Box<Set>, Box<Set>),
}

/// What leads from a cell to some others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Neighbour,
    File,
    Rank,
    Block,
    /// The block that lies on the board as the cell does in its own block.
    BlockLike,
}

/// `own` or `enemy` before a name.
pub type Whose = Option<Spanned<bool>>;

#[derive(Clone, Debug)]
pub enum Number {
    Constant(Spanned<i32>),
    Count(Set),
    Worth(Set),
    Groups(Set),
    Named(Whose, Name),
    /// Each term, and whether it is subtracted.
    Sum(Vec<(bool, Number)>),
}

impl Number {
    pub fn span(&self) -> Span {
        match self {
            Self::Constant(number) => number.span,
            Self::Count(set) | Self::Worth(set) | Self::Groups(set) => set.span,
            Self::Sum(terms) => {
                terms.iter().map(|(_, term)| term.span()).reduce(Span::to).unwrap_or_default()
            }
            Self::Named(whose, name) => whose.map_or(name.span, |whose| whose.span.to(name.span)),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Claim {
    All(Vec<Claim>),
    Any(Vec<Claim>),
    Not(Box<Claim>),
    Exists(Set),
    /// There is one of the first, and all of them are among the second.
    Is(Set, Set),
    Compare(Number, Ordering, Number),
    Army(Whose, Name),
    Stuck(Spanned<Whose>),
    InCheck(Spanned<Whose>),
    CanMove(Set, Set),
    Previously(Spanned<Box<Claim>>),
    During(Name),
    Defined(Name),
}

#[derive(Clone, Debug)]
pub enum Effect {
    Remove(Set),
    Convert(Set),
    Add { amount: Number, whose: Whose, counter: Name, is_negative: bool },
    Assign { whose: Whose, counter: Name, value: Number },
    Remember { cells: Set, name: Name },
    Change(Set, Name),
    Shift(Set, Spanned<Notation>),
    Rotate { cells: Set, is_clockwise: bool },
}

/// What a name in `define` stands for.
#[derive(Clone, Debug)]
pub enum Meaning {
    Set(Set),
    Claim(Claim),
}

pub fn meaning(phrase: &mut Phrase) -> Read<Meaning> {
    let is_claim = (0..phrase.rest().len()).any(|ahead| phrase.sees(ahead, &OF_CLAIMS));
    if is_claim { claim(phrase).map(Meaning::Claim) } else { set(phrase).map(Meaning::Set) }
}

pub fn set(phrase: &mut Phrase) -> Read<Set> {
    union(phrase, 0)
}

pub fn claim(phrase: &mut Phrase) -> Read<Claim> {
    alternatives(phrase, 0)
}

/// A set that ends at the first comma.
pub fn one_run(phrase: &mut Phrase) -> Read<Set> {
    run(phrase, 0)
}

pub fn amount(phrase: &mut Phrase) -> Read<Number> {
    number(phrase, 0)
}

pub fn notation(phrase: &mut Phrase) -> Read<Spanned<Notation>> {
    let text = phrase.string("move notation")?;
    let parsed = Notation::parse(&text.value, text.span.start);
    let value = parsed.map_err(|mut faults| faults.remove(0).into_diagnostic(phrase.path()))?;
    Ok(Spanned { value, span: text.span })
}

fn deeper(phrase: &Phrase, depth: usize) -> Read<usize> {
    let message = format!("this is nested past the limit of {MAX_DEPTH}");
    let span = phrase.spanned(()).span;
    if depth < MAX_DEPTH {
        Ok(depth + 1)
    } else {
        Err(Diagnostic::new(Code::LimitExceeded, phrase.path(), span, message).into())
    }
}

/// One item or more, with `link` between.
fn joined<T>(
    phrase: &mut Phrase,
    link: &str,
    read: impl Fn(&mut Phrase) -> Read<T>,
) -> Read<Vec<T>> {
    let mut items = vec![read(phrase)?];
    while phrase.takes(link) {
        items.push(read(phrase)?);
    }
    Ok(items)
}

fn union(phrase: &mut Phrase, depth: usize) -> Read<Set> {
    let first = phrase
        .spanning(|phrase| joined(phrase, ",", |phrase| run(phrase, depth)).map(Term::Any))?;
    if !phrase.takes("else") {
        return Ok(first);
    }
    let second = union(phrase, deeper(phrase, depth)?)?;
    Ok(Spanned {
        span: first.span.to(second.span),
        value: Term::Otherwise(first.into(), second.into()),
    })
}

fn has_word(phrase: &Phrase) -> bool {
    phrase.rest().first().is_some_and(|next| next.rule == Rule::word || next.text == "(")
        && !phrase.sees(0, &ENDS)
}

/// Words that each narrow those before.
fn run(phrase: &mut Phrase, depth: usize) -> Read<Set> {
    let depth = deeper(phrase, depth)?;
    phrase.spanning(|phrase| {
        let mut words: Vec<Set> = Vec::new();
        while words.is_empty() || has_word(phrase) {
            let word = phrase.spanning(|phrase| word(phrase, &mut words, depth))?;
            words.push(word);
        }
        Ok(Term::All(words))
    })
}

/// `along`, `attacking`, `aligned`, `joined_to` and `cut_off_from` take the `earlier` words as their subject.
fn word(phrase: &mut Phrase, earlier: &mut Vec<Set>, depth: usize) -> Read<Term> {
    let origin = |phrase: &mut Phrase| -> Read<Box<Set>> {
        Ok(if phrase.takes("of") { run(phrase, depth)? } else { phrase.spanned(Term::Implied) }
            .into())
    };
    let mut subject =
        |phrase: &Phrase| Box::new(phrase.spanned(Term::All(std::mem::take(earlier))));
    // It reads better in `is on edge`, and means nothing.
    phrase.takes("on");
    Ok(if phrase.takes("(") {
        let inside = union(phrase, depth)?;
        phrase.keyword(")")?;
        inside.value
    } else if phrase.takes("not") {
        let depth = deeper(phrase, depth)?;
        Term::Not(phrase.spanning(|phrase| word(phrase, &mut Vec::new(), depth))?.into())
    } else if let Some(link) = link(phrase) {
        Term::Linked(link, run(phrase, depth)?.into())
    } else if phrase.accept_all(&["home", "of"]) {
        Term::Home(run(phrase, depth)?.into())
    } else if phrase.sees(0, &["joined_to", "cut_off_from"]) {
        let is_cut_off = !phrase.takes("joined_to") && phrase.takes("cut_off_from");
        Term::Joined { inner: subject(phrase), goals: run(phrase, depth)?.into(), is_cut_off }
    } else if phrase.takes("for") {
        Term::For(phrase.name("a player's name")?)
    } else if phrase.takes("aligned") {
        let (of, length) = (subject(phrase), phrase.number("the length of the line")?);
        Term::Aligned { of, length, is_inside_block: phrase.accept_all(&["inside", "a", "block"]) }
    } else if phrase.takes("ranks") || phrase.takes("rank") {
        Term::Ranks(phrase.range()?.value)
    } else if phrase.takes("files") || phrase.takes("file") {
        Term::Files(phrase.range()?.value)
    } else if phrase.takes("at") {
        Term::At(notation(phrase)?, origin(phrase)?)
    } else if phrase.takes("within") {
        Term::Within(phrase.number("a distance")?, origin(phrase)?)
    } else if phrase.takes("along") {
        let (inner, notation) = (subject(phrase), notation(phrase)?);
        phrase.keyword("up_to")?;
        Term::Along { notation, inner, closers: run(phrase, depth)?.into() }
    } else if phrase.takes("attacking") {
        Term::Attacking { among: subject(phrase), targets: run(phrase, depth)?.into() }
    } else if has_word(phrase) {
        Term::Word(phrase.name("a word")?.value)
    } else {
        return Err(phrase.expected("a word for pieces or cells"));
    })
}

fn link(phrase: &mut Phrase) -> Option<Link> {
    if phrase.takes("beside") {
        return Some(Link::Neighbour);
    }
    let links = [
        (["file", "of"], Link::File),
        (["rank", "of"], Link::Rank),
        (["block", "of"], Link::Block),
        (["block", "like"], Link::BlockLike),
    ];
    links.into_iter().find(|(words, _)| phrase.accept_all(words)).map(|(_, link)| link)
}

pub(super) fn whose(phrase: &mut Phrase) -> Whose {
    let is_own = phrase.takes("own");
    (is_own || phrase.takes("enemy")).then(|| phrase.spanned(is_own))
}

fn number(phrase: &mut Phrase, depth: usize) -> Read<Number> {
    let mut terms = vec![(false, term(phrase, depth)?)];
    loop {
        // In `a -1`, the sign has gone into the number.
        let is_signed = phrase
            .rest()
            .first()
            .is_some_and(|next| next.rule == Rule::number && next.text.starts_with(['-', '−']));
        let is_subtracted = phrase.accept(&["-", "−"]);
        if !is_signed && !is_subtracted && !phrase.accept(&["+"]) {
            return Ok(if terms.len() == 1 { terms.remove(0).1 } else { Number::Sum(terms) });
        }
        terms.push((is_subtracted, term(phrase, depth)?));
    }
}

fn term(phrase: &mut Phrase, depth: usize) -> Read<Number> {
    if phrase.takes("groups") {
        phrase.keyword("of")?;
        union(phrase, depth).map(Number::Groups)
    } else if phrase.takes("count") {
        union(phrase, depth).map(Number::Count)
    } else if phrase.takes("worth") {
        union(phrase, depth).map(Number::Worth)
    } else if phrase.rest().first().is_some_and(|next| next.rule == Rule::word) {
        Ok(Number::Named(whose(phrase), phrase.name("a counter's name")?))
    } else {
        phrase.number("a number").map(Number::Constant)
    }
}

fn alternatives(phrase: &mut Phrase, depth: usize) -> Read<Claim> {
    let all =
        |phrase: &mut Phrase| joined(phrase, "and", |phrase| fact(phrase, depth)).map(Claim::All);
    joined(phrase, "or", all).map(Claim::Any)
}

fn fact(phrase: &mut Phrase, depth: usize) -> Read<Claim> {
    let depth = deeper(phrase, depth)?;
    let owner = usize::from(phrase.sees(0, &["own", "enemy"]));
    let is_number = phrase.sees(0, &["count", "worth", "groups"])
        || phrase.sees(owner + 1, &["+", "-", "−"])
        || phrase.sees(owner + 1, &COMPARISONS.map(|(mark, _)| mark));
    if phrase.takes("not") {
        Ok(Claim::Not(fact(phrase, depth)?.into()))
    } else if phrase.takes("any") {
        union(phrase, depth).map(Claim::Exists)
    } else if phrase.takes("no") {
        Ok(Claim::Not(Claim::Exists(union(phrase, depth)?).into()))
    } else if phrase.sees(0, &["previously"]) {
        let earlier = phrase.spanning(|phrase| {
            phrase.takes("previously");
            fact(phrase, depth).map(Box::new)
        });
        earlier.map(Claim::Previously)
    } else if phrase.sees(owner, &["in_check"]) {
        let whose = whose(phrase);
        phrase.takes("in_check");
        Ok(Claim::InCheck(phrase.spanned(whose)))
    } else if phrase.takes("during") {
        phrase.name("a phase's name").map(Claim::During)
    } else if phrase.sees(owner, &["army"]) {
        let whose = whose(phrase);
        phrase.takes("army");
        Ok(Claim::Army(whose, phrase.name("an army's name")?))
    } else if phrase.sees(owner, &["stuck"]) {
        let whose = whose(phrase);
        phrase.takes("stuck");
        Ok(Claim::Stuck(phrase.spanned(whose)))
    } else if brackets_a_claim(phrase) && phrase.takes("(") {
        let inside = alternatives(phrase, depth)?;
        phrase.keyword(")").map(|()| inside)
    } else if is_number {
        let left = number(phrase, depth)?;
        let (order, is_denied) = phrase.choice(&COMPARISONS)?;
        let claim = Claim::Compare(left, order, number(phrase, depth)?);
        Ok(if is_denied { Claim::Not(claim.into()) } else { claim })
    } else if phrase.rest().len() == 1
        || phrase.sees(1, &["and", "or", ")", "then", "provided", "unless", "->", "→"])
    {
        phrase.name("a condition").map(Claim::Defined)
    } else {
        let subject = union(phrase, depth)?;
        if phrase.takes("can_move_to") {
            return Ok(Claim::CanMove(subject, union(phrase, depth)?));
        } else if !phrase.takes("is") {
            let fault = phrase.fault(subject.span, "expected a condition, found a set");
            return Err(fault
                .help("write `any` or `no` before it, or `is` and another set after it")
                .into());
        }
        Ok(Claim::Is(subject, union(phrase, depth)?))
    }
}

fn brackets_a_claim(phrase: &Phrase) -> bool {
    let mut depth = 0;
    let mut inside = (0..phrase.rest().len()).take_while(|&ahead| {
        depth += i32::from(phrase.sees(ahead, &["("])) - i32::from(phrase.sees(ahead, &[")"]));
        depth > 0
    });
    inside.any(|ahead| phrase.sees(ahead, &OF_CLAIMS))
}
