//! A game file as data, so that it can be written as what differs from another.

use std::fmt::Write;

/// Keys with their values. A key may repeat.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Entries(pub Vec<(&'static str, String)>);

/// The key of an entry that is a comment.
const COMMENT: &str = "//";

impl Entries {
    pub fn add(&mut self, key: &'static str, value: impl Into<String>) {
        self.0.push((key, value.into()));
    }

    /// Adds a line under a comment, which it shares with the lines before it that have the same one.
    pub fn add_explained(&mut self, comment: &str, key: &'static str, value: impl Into<String>) {
        if self.of(COMMENT).last() != Some(&comment) {
            self.add(COMMENT, comment);
        }
        self.add(key, value);
    }

    pub fn of(&self, key: &str) -> Vec<&str> {
        self.0.iter().filter(|entry| entry.0 == key).map(|entry| &*entry.1).collect()
    }

    /// What must be said, where `base` is inherited.
    fn beyond(&self, base: &Self) -> Self {
        // `moves` replaces every inherited move.
        let is_move = |key| ["moves", "also"].contains(&key);
        let differs = |key: &'static str| self.of(key) != base.of(key);
        let is_needed = |key| differs(key) || is_move(key) && (differs("moves") || differs("also"));
        let mut entries = Self(self.0.iter().filter(|it| is_needed(it.0)).cloned().collect());
        for &(key, _) in &base.0 {
            if self.of(key).is_empty() && entries.of(key).is_empty() && key != "also" {
                entries.add(key, "none");
            }
        }
        entries
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Piece {
    pub name: String,
    /// The piece of the library that has its moves, which are then left out.
    pub model: Option<&'static str>,
    pub entries: Entries,
}

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub doc: String,
    pub board: Entries,
    pub counters: Entries,
    pub pieces: Vec<Piece>,
    pub define: Entries,
    pub every_move: Entries,
    pub opening: Entries,
    /// The turn's one phase, if it needs any.
    pub phase: Entries,
    pub rules: Entries,
    pub notation: Entries,
    pub setup: Entries,
    pub endings: Entries,
}

/// A block goes on one line if it is no longer than this.
const WIDTH: usize = 96;

/// The library gives these the symbols that chess has.
const USUAL: [(&str, &str); 4] = [("Knight", "N"), ("Bishop", "B"), ("Rook", "R"), ("Queen", "Q")];

impl Draft {
    /// Defines the cell where a move ends, and gives its name. `mover` itself is the piece before it promoted.
    pub fn landing(&mut self) -> &'static str {
        const NAME: &str = "landing";
        if self.define.of(NAME).is_empty() {
            self.define.add(NAME, "(file of mover) (rank of mover)");
        }
        NAME
    }

    /// The file, which extends the bundled game that `base` names and describes.
    pub fn text(&self, base: Option<(&str, &Self)>) -> String {
        let (nothing, mut body) = (Self::default(), String::new());
        let is_derived = base.is_some();
        let (extends, base) = base.map_or((String::new(), &nothing), |(stem, base)| {
            (format!(" extends \"{stem}.game\""), base)
        });
        block(&mut body, "board", &self.board.beyond(&base.board));
        if !is_derived {
            body += "    players {\n        player White { forward: up }\n        player Black { forward: down }\n    }\n";
        }
        block(&mut body, "counters", &self.counters);
        self.write_pieces(&mut body, base);
        block(&mut body, "define", &self.define);
        block(&mut body, "every_move", &self.every_move);
        block(&mut body, "opening", &self.opening);
        if !self.phase.0.is_empty() {
            _ = writeln!(body, "    turn {{ phase Move {{ {} }} }}", lines(&self.phase).join("  "));
        }
        block(&mut body, "rules", &self.rules.beyond(&base.rules));
        block(&mut body, "notation", &self.notation);
        block(&mut body, "setup", &self.setup.beyond(&base.setup));
        block(&mut body, "win_condition", &self.endings_beyond(base));
        format!("/// {}\ngame {}{extends} {{\n{body}}}\n", self.doc, self.name)
    }

    fn write_pieces(&self, body: &mut String, base: &Self) {
        let inherited = |piece: &Piece| base.pieces.iter().find(|it| it.name == piece.name);
        let is_usual = |piece: &&Piece| {
            let fits = |&(name, symbol): &(&str, &str)| {
                piece.name == name
                    && piece.model == Some(name)
                    && piece.entries.of("symbol") == [symbol]
                    && piece.entries.0.len() == 2
            };
            USUAL.iter().any(fits) && inherited(piece).is_none()
        };
        let (usual, others): (Vec<&Piece>, Vec<_>) = self.pieces.iter().partition(is_usual);
        if !usual.is_empty() {
            _ = writeln!(
                body,
                "    use {}",
                usual.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", ")
            );
        }
        for gone in
            base.pieces.iter().filter(|old| self.pieces.iter().all(|it| it.name != old.name))
        {
            _ = writeln!(body, "    piece {} none", gone.name);
        }
        for piece @ Piece { name, model, entries } in others {
            let mut entries = entries.clone();
            let model = match inherited(piece) {
                Some(old) => {
                    entries = entries.beyond(&old.entries);
                    Some(name.as_str())
                }
                // Unless the base has a piece of that name, which would be found first.
                None if let Some(model) = model.filter(|model| {
                    base.pieces
                        .iter()
                        .chain(&self.pieces)
                        .all(|it| it.name != *model || it.name == *name)
                }) =>
                {
                    entries.0.retain(|entry| entry.0 != "moves");
                    Some(model)
                }
                None => None,
            };
            let model = model.map(|model| format!(" is {model}")).unwrap_or_default();
            block(body, &format!("piece {name}{model}"), &entries);
        }
    }

    /// Inherited endings are tested first, so one that must come later is deleted and written again.
    fn endings_beyond(&self, base: &Self) -> Entries {
        let mut endings = Entries::default();
        let changed = self.endings.beyond(&base.endings);
        let fate = |value: &str| {
            value.split("-> ").nth(1).and_then(|rest| rest.split(' ').next().map(str::to_owned))
        };
        for (index, (key, value)) in self.endings.0.iter().enumerate() {
            let is_outranked = fate(value).as_deref() != Some("draw")
                && self.endings.0[..index].iter().any(|(other, earlier)| {
                    (base.endings.of(other).is_empty() || endings.of(other).contains(&"none"))
                        && fate(earlier) != fate(value)
                });
            let is_moved = is_outranked && !base.endings.of(key).is_empty();
            if is_moved {
                endings.add(key, "none");
            }
            if is_moved || !changed.of(key).is_empty() {
                endings.add(key, value);
            }
        }
        endings.0.extend(changed.0.into_iter().filter(|entry| entry.1 == "none"));
        endings
    }
}

fn lines(entries: &Entries) -> Vec<String> {
    let line = |(key, value): &(&str, String)| {
        format!("{key}{} {value}", if *key == COMMENT { "" } else { ":" })
    };
    entries.0.iter().map(line).collect()
}

fn block(body: &mut String, heading: &str, entries: &Entries) {
    let lines = lines(entries);
    let short = format!("    {heading} {{ {} }}\n", lines.join("  "));
    let can_join = heading != "win_condition" && entries.of(COMMENT).is_empty();
    match lines.len() {
        0 => {}
        count if count == 1 || count < 4 && short.len() <= WIDTH && can_join => *body += &short,
        _ => _ = writeln!(body, "    {heading} {{\n        {}\n    }}", lines.join("\n        ")),
    }
}
