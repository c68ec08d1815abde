//! The symbols of a notation, in their Unicode spellings.

use piecewise_runtime::notation::quoted;

use super::Fault;
use crate::span::Span;
use crate::syntax::tree::{Name, Spanned};

const MAX_NUMBER: u8 = 99;
const MARKS: &str = "+X*><=|n~%^@coipw☺☻■□♦†!,;()/-";
const OTHER_SPELLINGS: [(char, char); 12] = [
    ('?', '†'),
    ('$', '♦'),
    ('f', '☺'),
    ('e', '☻'),
    ('d', '■'),
    ('l', '□'),
    ('&', 'n'),
    ('◆', '♦'),
    ('×', 'X'),
    ('–', '-'),
    ('−', '-'),
    ('∗', '*'),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    Mark(char),
    Number(u8),
    /// The pieces named in brackets. `♦` stands for every royal.
    Names(Vec<Name>),
    Far,
    Aslant,
    Away,
    /// `(right)`, or else `(left)`.
    Side(bool),
    /// `(narrow)`, or else `(wide)`.
    Narrow(bool),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub symbol: Symbol,
    pub span: Span,
}

impl Token {
    pub fn is(&self, mark: char) -> bool {
        self.symbol == Symbol::Mark(mark)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.symbol, Symbol::Number(_))
    }

    pub fn positive(&self) -> Result<u8, Fault> {
        match self.symbol {
            Symbol::Number(number @ 1..) => Ok(number),
            _ => Err(Fault::new(self.span, "a number here must be at least 1")
                .help("a straight leap is written like `~2+`, and a pass `0/0` on its own")),
        }
    }
}

pub fn range(least: &Token, most: &Token) -> Result<(u8, u8), Fault> {
    match (least.positive()?, most.positive()?) {
        (first, last) if first > last => {
            Err(Fault::new(least.span.to(most.span), "this range is reversed")
                .help(format!("write `{last}-{first}`")))
        }
        range => Ok(range),
    }
}

type Character = Spanned<char>;

pub fn read(text: &str, offset: usize) -> Result<Vec<Token>, Fault> {
    // Keyboards add a selector to `♦` and `☺`, to choose between a letter and a picture.
    let is_ignored =
        |character: char| character.is_whitespace() || matches!(character, '\u{fe0e}' | '\u{fe0f}');
    let characters: Vec<Character> = (text.char_indices().filter(|&(_, value)| !is_ignored(value)))
        .map(|(index, value)| Spanned {
            value,
            span: Span { start: offset + index, end: offset + index + value.len_utf8() },
        })
        .collect();
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = characters.as_slice();
    while !rest.is_empty() {
        let follows_condition =
            tokens.last().is_some_and(|last| "coipw".chars().any(|mark| last.is(mark)));
        let (symbol, length) = symbol(rest, follows_condition)?;
        tokens.push(Token { symbol, span: rest[0].span.to(rest[length - 1].span) });
        rest = &rest[length..];
    }
    Ok(tokens)
}

fn spell(characters: &[Character]) -> Name {
    let span = characters[0].span.to(characters[characters.len() - 1].span);
    Spanned { value: characters.iter().map(|character| character.value).collect(), span }
}

/// The symbol at the front of `rest`, and how many characters it has.
fn symbol(rest: &[Character], follows_condition: bool) -> Result<(Symbol, usize), Fault> {
    let run = |from: usize, belongs: fn(&char) -> bool| {
        rest[from..].iter().take_while(|next| belongs(&next.value)).count()
    };
    let Spanned { value: first, span } = rest[0];
    if first.is_ascii_digit() {
        let digits = spell(&rest[..run(0, char::is_ascii_digit)]);
        let number =
            digits.value.parse().ok().filter(|&number| number <= MAX_NUMBER).ok_or_else(|| {
                let message =
                    format!("{} is past the limit of {MAX_NUMBER}", quoted(&digits.value));
                Fault { is_limit: true, ..Fault::new(digits.span, message) }
            })?;
        return Ok((Symbol::Number(number), digits.value.len()));
    }
    if first == '[' {
        let close = rest.iter().position(|next| next.value == ']');
        let close = close.ok_or_else(|| Fault::new(span, "this `[` is never closed"))?;
        let names = rest[1..close].split(|next| next.value == ',').map(|name| match name {
            [] => {
                Err(Fault::new(span.to(rest[close].span), "expected a piece's name, symbol or tag"))
            }
            [only] if only.value == '$' => Ok(Spanned { value: "♦".into(), span: only.span }),
            _ => Ok(spell(name)),
        });
        return Ok((Symbol::Names(names.collect::<Result<_, _>>()?), close + 1));
    }
    let letters = if first == '(' { run(1, char::is_ascii_alphabetic) } else { 0 };
    if letters > 0 {
        let word = spell(&rest[1..=letters]);
        let is_closed = rest.get(letters + 1).is_some_and(|next| next.value == ')');
        let is_capitals = word.value.bytes().all(|letter| letter.is_ascii_uppercase());
        match word.value.as_str() {
            "aslant" if is_closed => return Ok((Symbol::Aslant, letters + 2)),
            "far" if is_closed => return Ok((Symbol::Far, letters + 2)),
            "away" if is_closed => return Ok((Symbol::Away, letters + 2)),
            side @ ("left" | "right") if is_closed => {
                return Ok((Symbol::Side(side == "right"), letters + 2));
            }
            shape @ ("narrow" | "wide") if is_closed => {
                return Ok((Symbol::Narrow(shape == "narrow"), letters + 2));
            }
            "X" => {}
            _ if is_closed && is_capitals && follows_condition => {
                return Ok((Symbol::Names(vec![word]), letters + 2));
            }
            _ if letters > 2 && word.value.chars().any(|letter| mark(letter).is_none()) => {
                let fault = Fault::new(
                    word.span,
                    format!("{} is prose, not notation", quoted(&word.value)),
                );
                return Err(fault.help(
                    "the only words are `(far)`, `(away)`, `(aslant)`, `(left)`, `(right)`, `(narrow)` and `(wide)`; name a piece as `[Name]`",
                ));
            }
            _ => {}
        }
    }
    mark(first).map(|mark| (Symbol::Mark(mark), 1)).ok_or_else(|| unknown(first, span))
}

fn mark(character: char) -> Option<char> {
    let usual =
        OTHER_SPELLINGS.iter().find(|(other, _)| *other == character).map(|&(_, usual)| usual);
    usual.or(MARKS.contains(character).then_some(character))
}

fn unknown(character: char, span: Span) -> Fault {
    let fault = Fault::new(
        span,
        format!("{} means nothing in move notation", quoted(&character.to_string())),
    );
    let other_case = [character.to_ascii_lowercase(), character.to_ascii_uppercase()];
    match (character, other_case.into_iter().find(|&other| MARKS.contains(other))) {
        ('#', _) => fault.help("write the number itself"),
        (_, Some(other)) => fault.help(format!("case matters; did you mean `{other}`?")),
        _ => fault,
    }
}
