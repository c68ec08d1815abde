//! Sets, numbers, conditions and effects: their trees, and how they are read.

use std::cmp::Ordering;

use super::grammar::Rule;
use super::notation::Notation;
use super::phrase::{Phrase, Read};
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

const MAX_DEPTH: usize = 32;
/// These end a run of words.
const ENDS: [&str; 11] =
    ["and", "or", "is", "if", "provided", "then", "to", "from", "stops", "up_to", "of"];
/// No set holds any of these, so brackets that do hold a condition.
const OF_CLAIMS: [&str; 15] = [
    "any", "no", "is", "and", "or", "army", "stuck", "during", "=", "<", ">", "<=", ">=", "≤", "≥",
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
}

/// `own` or `enemy` before a name.
pub type Whose = Option<Spanned<bool>>;

#[derive(Clone, Debug)]
pub enum Number {
    Constant(Spanned<i32>),
    Count(Set),
    Worth(Set),
    Named(Whose, Name),
}

impl Number {
    pub fn span(&self) -> Span {
        match self {
            Self::Constant(number) => number.span,
            Self::Count(set) | Self::Worth(set) => set.span,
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
    During(Name),
    Defined(Name),
}

#[derive(Clone, Debug)]
pub enum Effect {
    Remove(Set),
    Convert(Set),
    Add { amount: Number, whose: Whose, counter: Name, is_negative: bool },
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

pub fn notation(phrase: &mut Phrase) -> Read<Spanned<Notation>> {
    let text = phrase.string("move notation")?;
    let parsed = Notation::parse(&text.value, text.span.start);
    let value = parsed.map_err(|mut faults| faults.remove(0).into_diagnostic(phrase.path()))?;
    Ok(Spanned { value, span: text.span })
}

pub fn effect(phrase: &mut Phrase) -> Read<Effect> {
    type Rest = fn(&mut Phrase) -> Read<Effect>;
    fn change(phrase: &mut Phrase, link: &'static str) -> Read<Effect> {
        let amount = number(phrase, 0)?;
        phrase.keyword(link)?;
        let (whose, counter) = (whose(phrase), phrase.name("a counter's name")?);
        Ok(Effect::Add { amount, whose, counter, is_negative: link == "from" })
    }
    let verbs: [(&str, Rest); 4] = [
        ("remove", |phrase| set(phrase).map(Effect::Remove)),
        ("convert", |phrase| set(phrase).map(Effect::Convert)),
        ("add", |phrase| change(phrase, "to")),
        ("subtract", |phrase| change(phrase, "from")),
    ];
    phrase.choice(&verbs)?(phrase)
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
    phrase.spanning(|phrase| joined(phrase, ",", |phrase| run(phrase, depth)).map(Term::Any))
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

/// `along` and `attacking` take the `earlier` words as their subject.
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

fn whose(phrase: &mut Phrase) -> Whose {
    let is_own = phrase.takes("own");
    (is_own || phrase.takes("enemy")).then(|| phrase.spanned(is_own))
}

fn number(phrase: &mut Phrase, depth: usize) -> Read<Number> {
    if phrase.takes("count") {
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
    let is_number = phrase.sees(0, &["count", "worth"])
        || phrase.sees(owner + 1, &COMPARISONS.map(|(mark, _)| mark));
    if phrase.takes("not") {
        Ok(Claim::Not(fact(phrase, depth)?.into()))
    } else if phrase.takes("any") {
        union(phrase, depth).map(Claim::Exists)
    } else if phrase.takes("no") {
        Ok(Claim::Not(Claim::Exists(union(phrase, depth)?).into()))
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
        || phrase.sees(1, &["and", "or", ")", "then", "provided", "->", "→"])
    {
        phrase.name("a condition").map(Claim::Defined)
    } else {
        let subject = union(phrase, depth)?;
        if !phrase.takes("is") {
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
