//! A variant's settings, with all that it inherits, and the line from which each comes.

use std::collections::{BTreeMap, BTreeSet};

use piecewise_runtime::notation::{list, quoted};

use crate::cells::{self, Cells, MOST_FILES, SIDES};
use crate::ini::{Entry, Section};
use crate::options::{ALIASES, Keys, NOT_RULES, OLDER, REFUSED, TRANSLATED, ValueKind};
use crate::types::Type;
use crate::{Refusal, guess};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Number(i32),
    Text(String),
    Cells(Cells),
    Pieces(Vec<Type>),
}

/// Where an option was set.
#[derive(Clone)]
enum Origin {
    /// By this key, on this line of the file.
    Line(String, usize),
    /// By this built-in variant.
    BuiltIn(String),
}

pub struct Variant {
    pub name: String,
    pub parent: Option<String>,
    /// That of its heading, and that of the heading which names a built-in parent.
    lines: [Option<usize>; 2],
    /// The types that it has, in lower case.
    pub letters: BTreeMap<Type, char>,
    /// Of custom pieces, and of a king that has moves of its own.
    pub betza: BTreeMap<Type, String>,
    /// `promotedPieceType`
    pub promoted: BTreeMap<Type, Type>,
    /// `promotionLimit`
    pub limits: BTreeMap<Type, i32>,
    /// By their keys, with `White` or `Black` where each side has one.
    values: BTreeMap<String, Value>,
    origins: BTreeMap<String, Origin>,
}

/// Each key of an option with the keys that it sets.
fn keys_of(name: &str, keys: Keys) -> Vec<(String, Vec<String>)> {
    let each = SIDES.map(|side| format!("{name}{side}"));
    let own = each.iter().map(|key| (key.clone(), vec![key.clone()]));
    match keys {
        Keys::Shared => vec![(name.into(), vec![name.into()])],
        Keys::Each => own.collect(),
        Keys::Either => [(name.into(), each.to_vec())].into_iter().chain(own).collect(),
    }
}

pub fn mobility_key(kind: Type, side: usize) -> String {
    let key = kind.key();
    format!("mobilityRegion{}{}{}", SIDES[side], key[..1].to_uppercase(), &key[1..])
}

impl Variant {
    /// With no pieces, and each option as if left out.
    pub fn new() -> Self {
        let mut new = Self {
            name: String::new(),
            parent: None,
            lines: [None; 2],
            letters: BTreeMap::new(),
            betza: BTreeMap::new(),
            promoted: BTreeMap::new(),
            limits: BTreeMap::new(),
            values: BTreeMap::new(),
            origins: BTreeMap::new(),
        };
        for &(name, kind, keys, defaults) in TRANSLATED.iter().chain(REFUSED) {
            let stored = keys_of(name, if keys == Keys::Shared { keys } else { Keys::Each });
            for ((key, _), text) in stored.into_iter().zip(defaults.split(',').cycle()) {
                let value = Type::with_key(text)
                    .map_or_else(|| new.read(kind, text), |it| Ok(Value::Pieces(vec![it])));
                new.values.insert(key, value.expect("a default is valid"));
            }
        }
        new
    }

    /// The variant of `section`, if this is its parent.
    pub fn with(mut self, section: &Section) -> Result<Self, Refusal> {
        let line = Some(section.line).filter(|_| !section.is_built_in);
        (self.name, self.parent, self.lines) =
            (section.name.clone(), section.parent.clone(), [line, self.lines[1].or(line)]);
        let mut known = BTreeSet::<String>::from(NOT_RULES.map(Into::into));
        // Options take effect in a fixed order, and of two lines with one key the later counts.
        let mut take =
            |this: &mut Self,
             key: &str,
             sets: &[String],
             apply: &dyn Fn(&mut Self, &str) -> Result<(), String>| {
                known.insert(key.into());
                let found = section.entries.iter().rfind(|entry| {
                    entry.key == key && entry.value.as_ref().is_some_and(|it| !it.is_empty())
                });
                let Some(Entry { value: Some(text), line, .. }) = found else { return Ok(()) };
                let origin = if section.is_built_in {
                    Origin::BuiltIn(section.name.clone())
                } else {
                    Origin::Line(key.into(), *line)
                };
                this.origins.extend(sets.iter().map(|key| (key.clone(), origin.clone())));
                apply(this, text).map_err(|why| Refusal {
                    line: Some(*line),
                    message: format!("`{key}`: {why}"),
                })
            };
        for kind in Type::all() {
            take(&mut self, &kind.key(), &[kind.key()], &|this, text| this.set_piece(kind, text))?;
            for keys in [0, 1].map(|side| [mobility_key(kind, side)]) {
                take(&mut self, &keys[0], &keys, &|this, text| {
                    this.set(ValueKind::Cells, &keys, text)
                })?;
            }
        }
        for &(name, kind, keys, _) in TRANSLATED.iter().chain(REFUSED) {
            for (older, _) in OLDER.iter().filter(|older| older.1 == name) {
                let sets: Vec<String> = keys_of(name, keys).into_iter().map(|it| it.0).collect();
                take(&mut self, older, &sets, &|this, text| this.set_older(older, &sets, text))?;
            }
            for (key, sets) in keys_of(name, keys) {
                let aliases =
                    ALIASES.iter().filter(|alias| alias.1.contains(&&*key)).map(|it| it.0);
                for key in aliases.chain([&*key]) {
                    take(&mut self, key, &sets, &|this, text| this.set(kind, &sets, text))?;
                }
            }
        }
        for key in ["promotedPieceType", "promotionLimit"] {
            take(&mut self, key, &[key.into()], &|this, text| {
                this.set_pairs(key == "promotionLimit", text)
            })?;
        }
        // That program reads no such key from a file.
        known.retain(|key| key != "freeDrops" || section.is_built_in);
        let Some(stray) =
            section.entries.iter().find(|it| it.value.is_none() || !known.contains(&it.key))
        else {
            return Ok(self);
        };
        let (key, white) = (quoted(&stray.key), format!("{}White", stray.key));
        let message = match stray.value {
            None => format!("{key} has no `=` and value"),
            Some(_) if known.contains(&white) => {
                format!("{key} is set for each side, as `{white}` and `{}Black`", stray.key)
            }
            Some(_) => {
                let known = known.iter().map(String::as_str);
                format!("{key} is not an option that can be imported{}", guess(&stray.key, known))
            }
        };
        Err(Refusal { line: Some(stray.line), message })
    }

    fn set(&mut self, kind: ValueKind, keys: &[String], text: &str) -> Result<(), String> {
        let value = self.read(kind, text)?;
        self.values.extend(keys.iter().map(|key| (key.clone(), value.clone())));
        Ok(())
    }

    /// Sets `keys` to what one of the [`OLDER`] keys stands for.
    fn set_older(&mut self, older: &str, keys: &[String], text: &str) -> Result<(), String> {
        if older == "dropOnTop" {
            let is_on = self.read(ValueKind::Flag, text)? == Value::Text("true".into());
            return if is_on { self.set(ValueKind::Text, keys, "top") } else { Ok(()) };
        }
        let (top, rank) = (self.number("maxRank"), text.parse().unwrap_or(0));
        let ranks = match older {
            _ if !(1..=top).contains(&rank) => {
                return Err(format!("expected a rank from 1 to {top}, but found {}", quoted(text)));
            }
            "promotionRank" => rank..=top,
            "doubleStepRank" => 2..=rank,
            _ => rank..=2,
        };
        for (side, key) in keys.chunks(1).enumerate() {
            let seen = ranks.clone().map(|rank| if side == 0 { rank } else { top + 1 - rank });
            let words: Vec<String> = seen.map(|rank| format!("*{rank}")).collect();
            self.set(ValueKind::Cells, key, &words.join(" "))?;
        }
        Ok(())
    }

    fn read(&self, kind: ValueKind, text: &str) -> Result<Value, String> {
        let (number, lower) = (text.parse().ok(), text.to_lowercase());
        let value = match kind {
            ValueKind::Flag => return self.read(ValueKind::Word(&["true", "false"]), text),
            ValueKind::Number(most) => number
                .filter(|it| (0..=most).contains(it))
                .map(Value::Number)
                .ok_or(format!("a number up to {most}")),
            ValueKind::File => {
                let file = (0..MOST_FILES).find(|&it| {
                    lower == cells::file_name(it).to_string() || number == Some(i32::from(it) + 1)
                });
                file.map(|it| Value::Number(it.into()))
                    .ok_or(format!("a file from `a` to `l`, or from 1 to {MOST_FILES}"))
            }
            ValueKind::Word(words) if words.contains(&&*lower) => Ok(Value::Text(lower)),
            ValueKind::Word(words) => Err(list(words.iter().map(|word| quoted(word)), "or")),
            ValueKind::Cells => Ok(Value::Cells(cells::read(text)?)),
            ValueKind::Pieces | ValueKind::Piece => {
                let letters = text.chars().filter(|it| !" ,-".contains(*it));
                let types = letters
                    .map(|it| if it == '*' { Ok(Type::ANY) } else { self.lettered(it) })
                    .collect::<Result<Vec<_>, _>>()?;
                (kind == ValueKind::Pieces || types.len() < 2)
                    .then_some(Value::Pieces(types))
                    .ok_or("one piece".into())
            }
            ValueKind::Text => Ok(Value::Text(text.into())),
        };
        value.map_err(|expected| format!("expected {expected}, but found {}", quoted(text)))
    }

    pub fn lettered(&self, letter: char) -> Result<Type, String> {
        let found = self.letters.iter().find(|(_, own)| own.eq_ignore_ascii_case(&letter));
        found
            .map(|(&kind, _)| kind)
            .ok_or_else(|| format!("no piece has the letter {}", quoted(&letter.to_string())))
    }

    fn set_piece(&mut self, kind: Type, text: &str) -> Result<(), String> {
        let (letter, betza) = text
            .split_once(':')
            .map_or((text, None), |(letter, betza)| (letter.trim(), Some(betza.trim())));
        let letter =
            letter.parse::<char>().ok().filter(|it| it.is_ascii_alphabetic() || *it == '-');
        let Some(letter) = letter else {
            return Err(format!("expected one letter or `-`, but found {}", quoted(text)));
        };
        if betza.is_some() && !kind.is_custom() && kind != Type::KING {
            return Err(format!(
                "its moves are fixed; write {}",
                quoted(&format!("customPiece1 = {text}"))
            ));
        }
        // A piece that loses its letter leaves the game.
        if let Some(gone) = if letter == '-' { Some(kind) } else { self.lettered(letter).ok() } {
            self.letters.remove(&gone);
            self.change_types("promotionPieceTypes", |types| types.retain(|&it| it != gone));
        }
        self.betza.remove(&kind);
        if letter != '-' {
            if kind.is_custom() && betza.is_none() {
                return Err(format!("expected its moves too, as in `{letter}:RN`"));
            } else if kind.is_custom() && betza.is_some_and(|it| it.contains('e')) {
                self.change_types("enPassantTypes", |types| types.push(kind));
            }
            self.letters.insert(kind, letter.to_ascii_lowercase());
            self.betza.extend(betza.map(|betza| (kind, betza.into())));
        }
        Ok(())
    }

    fn change_types(&mut self, name: &str, change: impl Fn(&mut Vec<Type>)) {
        for side in SIDES {
            if let Some(Value::Pieces(types)) = self.values.get_mut(&format!("{name}{side}")) {
                change(types);
            }
        }
    }

    /// Reads `p:g s:-`, or `q:1 r:2`. What was inherited for other pieces stays.
    fn set_pairs(&mut self, are_limits: bool, text: &str) -> Result<(), String> {
        for pair in text
            .replace(" :", ":")
            .replace(": ", ":")
            .split([' ', ','])
            .filter(|it| !it.is_empty() && *it != "-")
        {
            let malformed = || {
                format!(
                    "expected pairs such as `{}`, but found {}",
                    if are_limits { "q:1" } else { "p:g" },
                    quoted(pair)
                )
            };
            let (letter, value) = pair.split_once(':').ok_or_else(malformed)?;
            let kind = self.lettered(letter.parse().map_err(|_| malformed())?)?;
            match value {
                _ if are_limits => {
                    _ = self
                        .limits
                        .insert(kind, value.parse::<u8>().map_err(|_| malformed())?.into());
                }
                "-" => _ = self.promoted.remove(&kind),
                _ => {
                    _ = self
                        .promoted
                        .insert(kind, self.lettered(value.parse().map_err(|_| malformed())?)?);
                }
            }
        }
        Ok(())
    }

    pub fn text(&self, key: &str) -> &str {
        if let Value::Text(text) = &self.values[key] { text } else { unreachable!("{key} is text") }
    }

    pub fn flag(&self, key: &str) -> bool {
        self.text(key) == "true"
    }

    pub fn number(&self, key: &str) -> i32 {
        if let Value::Number(number) = self.values[key] {
            number
        } else {
            unreachable!("{key} is a number")
        }
    }

    pub fn cells(&self, key: &str) -> &Cells {
        if let Value::Cells(cells) = &self.values[key] {
            cells
        } else {
            unreachable!("{key} is cells")
        }
    }

    pub fn types(&self, key: &str) -> &[Type] {
        if let Value::Pieces(types) = &self.values[key] {
            types
        } else {
            unreachable!("{key} is pieces")
        }
    }

    /// The cells to which a piece is confined, if it is.
    pub fn mobility(&self, kind: Type, side: usize) -> Option<&Cells> {
        let key = mobility_key(kind, side);
        self.values.contains_key(&key).then(|| self.cells(&key)).filter(|cells| !cells.is_empty())
    }

    /// Fails if it uses an option that can never be said.
    pub fn check_options(&self) -> Result<(), Refusal> {
        let defaults = Self::new().values;
        let mut keys =
            REFUSED.iter().flat_map(|option| keys_of(option.0, option.2)).flat_map(|it| it.1);
        keys.find(|key| self.values[key] != defaults[key])
            .map_or(Ok(()), |key| Err(self.refuse(&key, "a game file has no way to say this")))
    }

    /// Blames an option, and the line that sets or inherits it.
    pub fn refuse(&self, key: &str, why: &str) -> Refusal {
        match self.origins.get(key) {
            Some(Origin::Line(key, line)) => {
                Refusal { line: Some(*line), message: format!("`{key}`: {why}") }
            }
            Some(Origin::BuiltIn(name)) => {
                let off = match self.values.get(key) {
                    Some(Value::Text(text)) if text == "true" => Some("false"),
                    _ => TRANSLATED.iter().chain(REFUSED).find(|it| it.0 == key).map(|it| it.3),
                };
                let off = off.filter(|off| ["false", "none", "-"].contains(off));
                let hint = off.map(|off| format!("; `{key} = {off}` turns it off"));
                Refusal {
                    line: self.lines[1],
                    message: format!(
                        "`{key}`, from the built-in `{name}`: {why}{}",
                        hint.unwrap_or_default()
                    ),
                }
            }
            None => self.refuse_whole(&format!("`{key}`, as it is when left out: {why}")),
        }
    }

    pub fn refuse_whole(&self, why: &str) -> Refusal {
        Refusal { line: self.lines[0], message: why.into() }
    }
}
