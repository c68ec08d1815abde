//! Reads the words of one entry from left to right, and says what was expected where they go wrong.

use piecewise_runtime::notation::{list, quoted};

use super::grammar::Rule;
use super::outline::{COMMENTS, Entry, QUOTES, Token};
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::span::Span;

pub type Read<T> = Result<T, Box<Diagnostic>>;

pub struct Phrase<'a> {
    path: String,
    /// The names that the game declares. Where one of them is also a keyword, the name wins.
    declared: &'a [String],
    key: &'a Token,
    /// The token before `rest`.
    last: &'a Token,
    rest: &'a [Token],
    /// A correct entry of this kind, shown when no better help is known.
    example: &'static str,
}

impl<'a> Phrase<'a> {
    pub fn new(entry: &'a Entry, path: String) -> Self {
        Self {
            path,
            declared: &[],
            key: &entry.key,
            last: &entry.key,
            rest: &entry.value,
            example: "",
        }
    }

    /// The same, for an entry that may hold these names among its keywords.
    pub fn knowing(self, declared: &'a [String]) -> Self {
        Self { declared, ..self }
    }

    /// The tokens that are left.
    pub fn rest(&self) -> &'a [Token] {
        self.rest
    }

    /// Whether the token so far ahead is one of these keywords or marks, and not a declared name.
    pub fn sees(&self, ahead: usize, words: &[&str]) -> bool {
        self.rest.get(ahead).is_some_and(|token| {
            words.iter().any(|word| token.text.eq_ignore_ascii_case(word))
                && !self.declared.contains(&token.text)
        })
    }

    /// Takes the next token if [`sees`](Self::sees) it.
    pub fn takes(&mut self, word: &str) -> bool {
        self.sees(0, &[word]) && self.accept(&[word])
    }

    /// Reads something, and notes all the words that it took.
    pub fn spanning<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<Spanned<T>> {
        let first = self.rest.first().unwrap_or(self.last).span;
        Ok(Spanned { value: read(self)?, span: first.to(self.last.span) })
    }

    /// Reads `5..8` or `5`.
    pub fn range(&mut self) -> Read<Spanned<[i32; 2]>> {
        self.spanning(|phrase| {
            let first = phrase.number("a number")?.value;
            Ok([
                first,
                if phrase.accept(&["..", "..="]) {
                    phrase.number("a number")?.value
                } else {
                    first
                },
            ])
        })
    }

    /// Sets the example that errors offer.
    pub fn like(&mut self, example: &'static str) -> &mut Self {
        self.example = example;
        self
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Takes the next tokens if they are these keywords, in order.
    pub fn accept_all(&mut self, words: &[&str]) -> bool {
        let is_next = self.rest.len() >= words.len()
            && self
                .rest
                .iter()
                .zip(words)
                .all(|(token, word)| token.text.eq_ignore_ascii_case(word));
        is_next && words.iter().all(|word| self.accept(&[word]))
    }

    /// The inside of a quoted string, exactly as it stands in the file.
    pub fn string(&mut self, meaning: &str) -> Read<Spanned<String>> {
        if self.text()?.is_none() {
            return Err(self.expected(&format!("{meaning} in quotes")));
        }
        let (text, span) = (&self.last.text, self.last.span);
        let (start, end) = (text.ceil_char_boundary(1), text.floor_char_boundary(text.len() - 1));
        Ok(Spanned {
            value: text[start..end].into(),
            // A descriptor's string is longer or shorter than the word that it stands at.
            span: Span {
                start: (span.start + start).min(span.end),
                end: (span.start + end).min(span.end),
            },
        })
    }

    pub fn key(&self) -> Span {
        self.key.span
    }

    /// From the key to the last word read.
    pub fn span(&self) -> Span {
        self.key.span.to(self.last.span)
    }

    pub fn spanned<T>(&self, value: T) -> Spanned<T> {
        Spanned { value, span: self.last.span }
    }

    /// Takes the next token if it is one of these keywords or marks.
    pub fn accept(&mut self, spellings: &[&str]) -> bool {
        let is_spelling =
            |token: &Token| spellings.iter().any(|word| token.text.eq_ignore_ascii_case(word));
        self.take_if(is_spelling).is_some()
    }

    pub fn keyword(&mut self, word: &'static str) -> Read<()> {
        self.choice(&[(word, ())])
    }

    pub fn choice<T: Copy>(&mut self, options: &[(&'static str, T)]) -> Read<T> {
        if let Some(&(_, value)) = options.iter().find(|(word, _)| self.accept(&[word])) {
            return Ok(value);
        }
        let words = options.iter().map(|&(word, _)| word);
        let mut fault = self.expected(&list(words.clone().map(quoted), "or"));
        if let Some(word) = self.rest.first().and_then(|token| closest(&token.text, words)) {
            fault.help = Some(format!("did you mean `{word}`?"));
        }
        Err(fault)
    }

    pub fn arrow(&mut self) -> Read<()> {
        if self.accept(&["->", "→"]) { Ok(()) } else { Err(self.expected("`->`")) }
    }

    pub fn name(&mut self, meaning: &str) -> Read<Name> {
        let token = self.take_if(|token| token.rule == Rule::word);
        token.map(Token::name).ok_or_else(|| self.expected(meaning))
    }

    /// A word of one letter, in lower case.
    pub fn letter(&mut self, meaning: &str) -> Read<char> {
        let token = self.take_if(|token| token.rule == Rule::word && token.text.len() == 1);
        let letter = token.and_then(|token| token.text.chars().next());
        letter.map(|letter| letter.to_ascii_lowercase()).ok_or_else(|| self.expected(meaning))
    }

    /// One name or more, with nothing between, up to any `on`.
    pub fn words(&mut self, meaning: &str) -> Read<Vec<Name>> {
        let mut words = vec![self.name(meaning)?];
        while self.rest.first().is_some_and(|next| next.rule == Rule::word)
            && !self.sees(0, &["on"])
        {
            words.push(self.name(meaning)?);
        }
        Ok(words)
    }

    /// One name or more, with commas between.
    pub fn names(&mut self, meaning: &str) -> Read<Vec<Name>> {
        let mut names = vec![self.name(meaning)?];
        while self.accept(&[","]) {
            names.push(self.name(meaning)?);
        }
        Ok(names)
    }

    pub fn number(&mut self, meaning: &str) -> Read<Spanned<i32>> {
        let token = self.take_if(|token| token.rule == Rule::number);
        let token = token.ok_or_else(|| self.expected(meaning))?;
        self.integer(&token.text, token.span)
    }

    /// Reads `8x8`, `8 x 8`, `8X8` or `8×8`.
    pub fn size(&mut self) -> Read<[Spanned<i32>; 2]> {
        let rows = self.number("the number of rows")?;
        if self.accept(&["x", "×"]) {
            return Ok([rows, self.number("the number of columns")?]);
        }
        let is_columns = |token: &Token| {
            let digits = token.text.strip_prefix(['x', 'X']);
            digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let token = self.take_if(is_columns);
        let token = token.ok_or_else(|| self.expected("`x` and the number of columns"))?;
        let span = Span { start: token.span.start + 1, ..token.span };
        Ok([rows, self.integer(&token.text[1..], span)?])
    }

    /// The contents of a quoted string, if one is next.
    pub fn text(&mut self) -> Read<Option<Spanned<String>>> {
        let Some(token) = self.take_if(|token| token.rule == Rule::text) else { return Ok(None) };
        let mut characters = token.text.chars().skip(1);
        let mut value = String::new();
        while let Some(character) = characters.next() {
            value.push(match character {
                _ if QUOTES.contains(&character) => return Ok(Some(self.spanned(value))),
                '\\' => (characters.next().filter(|escaped| matches!(escaped, '\\' | '"')))
                    .ok_or_else(|| self.fault(token.span, "only `\\` and `\"` can follow `\\`"))?,
                _ => character,
            });
        }
        Err(self.fault(token.span, "this string is never closed"))
    }

    /// Fails if words are left. `keys` are those that could begin another entry.
    pub fn end(&mut self, keys: &[&str]) -> Read<()> {
        let Some(token) = self.rest.first() else { return Ok(()) };
        let (found, key) = (quoted(&token.text), quoted(&self.key.text));
        if keys.contains(&token.text.to_lowercase().as_str()) {
            self.example = "";
            return Err(self.fault(token.span, &format!("expected `:` after {found}")));
        }
        let mut fault =
            self.fault(token.span, &format!("expected the end of {key}, found {found}"));
        if matches!(token.text.as_str(), ";" | ",") && self.rest.len() == 1 {
            fault.help = Some(format!("remove the {found}; entries need nothing between them"));
        } else if token.text == "#" {
            fault.help = Some(COMMENTS.into());
        }
        Err(fault)
    }

    fn take_if(&mut self, fits: impl Fn(&Token) -> bool) -> Option<&'a Token> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| fits(first))?;
        (self.last, self.rest) = (first, rest);
        Some(first)
    }

    fn integer(&self, text: &str, span: Span) -> Read<Spanned<i32>> {
        let value = text.replace('−', "-").parse().map_err(|_| {
            let message = format!("{} is too large; numbers stop at {}", quoted(text), i32::MAX);
            Diagnostic::new(Code::LimitExceeded, &self.path, span, message)
        })?;
        Ok(Spanned { value, span })
    }

    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        match self.rest.first() {
            Some(token) => {
                self.fault(token.span, &format!("expected {what}, found {}", quoted(&token.text)))
            }
            None => self.fault(
                self.last.span,
                &format!("expected {what} after {}", quoted(&self.last.text)),
            ),
        }
    }

    pub fn fault(&self, span: Span, message: &str) -> Box<Diagnostic> {
        let mut fault = Diagnostic::new(Code::Syntax, &self.path, span, message);
        let key = self.key.text.to_lowercase();
        fault.help =
            (!self.example.is_empty()).then(|| format!("write it like `{key}: {}`", self.example));
        fault.into()
    }
}
