//! Writes a record in the export form of PGN or PDN.

use super::{Format, Record, variant, words};
use crate::notation::{setup, write_pdn_fen};
use crate::{Game, Notation, Outcome};

const LINE_WIDTH: usize = 79;
/// The tags that PGN asks for, in order, with their values when nothing is known.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

pub(super) fn write<G: Game>(record: &Record<G>, format: Format) -> String {
    let result = result(record);
    let mut lines: Vec<String> = Vec::new();
    for (name, value) in tags(record, format, result) {
        let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        lines.push(format!("[{name} {}]", quotation(&value)));
    }
    lines.extend([String::new(), String::new()]);
    for word in moves(record, format).into_iter().chain([result.into()]) {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = word,
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(word),
        }
    }
    lines.join("\n") + "\n\n"
}

/// `1-0` is a win for the first player. A game that the rules have not ended keeps its tag.
fn result<G: Game>(record: &Record<G>) -> &'static str {
    let is_for_two = record.game.state().describe().players.len() == 2;
    match record.game.verdict().map(|verdict| verdict.outcome) {
        Some(Outcome::Win(0)) if is_for_two => "1-0",
        Some(Outcome::Win(_)) if is_for_two => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        Some(_) => "*",
        None => record.tag("Result").and_then(words::result).unwrap_or("*"),
    }
}

fn tags<'a, G: Game>(
    record: &'a Record<G>,
    format: Format,
    result: &str,
) -> Vec<(&'a str, String)> {
    let start = &record.game.states()[0];
    let game = start.describe();
    let mut tags: Vec<(&str, String)> = ROSTER
        .iter()
        .map(|&(name, unknown)| (name, record.tag(name).unwrap_or(unknown).into()))
        .collect();
    tags.push(("Result", result.into()));
    tags.extend(variant::tags(game, format));
    if start.snapshot() != start.restore(&setup(game)).snapshot() {
        let short = write_pdn_fen(game, &start.snapshot()).filter(|_| format == Format::Pdn);
        tags.extend([("SetUp", "1".into()), ("FEN", short.unwrap_or_else(|| start.position()))]);
    }
    for (name, value) in &record.tags {
        let mut taken = tags.iter().map(|&(name, _)| name).chain(variant::DERIVED);
        if !name.is_empty() && !taken.any(|other| other.eq_ignore_ascii_case(name)) {
            tags.push((name, value.clone()));
        }
    }
    tags
}

/// Each move, after its number where it has one.
fn moves<G: Game>(record: &Record<G>, format: Format) -> Vec<String> {
    let game = record.game.state().describe();
    let notation = if format == Format::Pdn { Notation::Draughts } else { variant::notation(game) };
    let opener = record.game.opener();
    let mut previous = None;
    let plies =
        record.game.states().iter().zip(record.game.moves()).zip(record.game.move_numbers());
    let write = |((state, chosen), number): ((&G, &G::Move), u32)| {
        let text = state.format_move_in(notation, chosen);
        let is_plain = |character: char| character.is_alphanumeric() || "-=+#@".contains(character);
        let reads_back = text.chars().all(is_plain)
            && words::result(&text).is_none()
            && matches!(words::classify(game, &text), words::Word::Move(_));
        let text = if reads_back { text } else { quotation(&text) };
        match previous.replace(number) {
            Some(previous) if previous == number => text,
            _ if state.owner() == opener => format!("{number}. {text}"),
            _ => format!("{number}... {text}"),
        }
    };
    plies.map(write).collect()
}

/// A string that stays on its line and ends where it should, whatever `text` holds.
fn quotation(text: &str) -> String {
    let mut written = String::from('"');
    for character in text.chars() {
        written.extend(matches!(character, '"' | '\\').then_some('\\'));
        written.push(if character.is_control() { ' ' } else { character });
    }
    written + "\""
}
