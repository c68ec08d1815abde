//! The properties that speak of a whole game, which a transcript keeps as tags.

use super::syntax::{Item, Property, escaped, unescaped};
use super::{COLOURS, is_hex, kind_name, komi, lead};
use crate::score::{Points, Score};
use crate::tags::{ROSTER, Tags};
use crate::transcript::Transcript;
use crate::{Fault, Warnings, variant};
use piecewise_runtime::notation::quoted;
use piecewise_runtime::{Description, Game};

/// The version of what is written, and the private property that holds it.
const VERSION: u32 = 1;
const VERSION_NAME: &str = "PWV";
/// A private property for the tags that SGF has no name for, each as `name:value`.
const TAGS: &str = "PWT";
const RENAMED: [(&str, &str); 6] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
];
/// Those that are tags of the same name.
const KEPT: [&str; 18] = [
    "KM", "HA", "RU", "GN", "BR", "WR", "BT", "WT", "TM", "OT", "ON", "GC", "AN", "SO", "US", "CP",
    "AP", "ST",
];
/// The tag for a result as SGF words it, which says more than who won.
const WORDING: &str = "Termination";

/// What the first node says, for a list. `GM` is always among them.
pub(crate) fn tags(items: &[Item]) -> Tags {
    let mut tags = Tags::default();
    tags.set("GM", "1");
    let Some(Item::Node(root)) = items.get(1) else { return tags };
    for property in root {
        let renamed =
            RENAMED.iter().chain(&[("RE", "Result")]).find(|(short, _)| *short == property.name);
        match (&*property.name, renamed) {
            (_, Some((_, tag))) => tags.set(tag, &property.text()),
            (TAGS, _) => own_tags(property).for_each(|(tag, value)| tags.set(&tag, &value)),
            (name, _) if KEPT.contains(&name) || ["GM", "SZ"].contains(&name) => {
                tags.set(name, &property.text());
            }
            _ => {}
        }
    }
    tags
}

fn own_tags(property: &Property) -> impl Iterator<Item = (String, String)> {
    let pairs = property.values.iter().filter_map(|value| value.split_once(':'));
    pairs.map(|(tag, value)| (unescaped(tag), unescaped(value)))
}

/// Whether a game with such [`tags`] is of this kind, and on this board.
pub(crate) fn is_of(game: &Description, tags: &Tags) -> bool {
    let property = |(name, value): &(String, String)| Property {
        name: name.clone(),
        values: vec![escaped(value)],
        line: 1,
        is_repaired: false,
    };
    check_board(game, &tags.0.iter().map(property).collect::<Vec<_>>(), 1).is_ok()
}

/// Refuses a record of another game or another board.
pub(super) fn check_board(game: &Description, root: &[Property], line: usize) -> Result<(), Fault> {
    let given = |name: &str, usual: &str| match root.iter().find(|it| it.name == name) {
        Some(property) => (property.text().trim().to_owned(), property.line),
        None => (usual.into(), line),
    };
    let ((kind, line), name) = (given("GM", "1"), game.name());
    if kind.parse().ok() != game.forms.sgf || !super::has_sgf(game) {
        let is_default = root.iter().all(|property| property.name != "GM");
        let note = if is_default { ", as one with no `GM` is" } else { "" };
        let reason = format!("this is SGF of {}{note}, not of {name}", kind_name(&kind));
        return Err(Fault::new(line, reason));
    }
    let (size, line) = given("SZ", if is_hex(game) { "11" } else { "19" });
    let (columns, rows) = size.split_once(':').unwrap_or((&size, &size));
    let [Ok(rows), Ok(columns)] = [rows, columns].map(|side| side.trim().parse::<u32>()) else {
        return Err(Fault::new(line, format!("{} is not the size of a board", quoted(&size))));
    };
    let own = [game.board.rows, game.board.columns];
    if [rows, columns] == own.map(u32::from) {
        return Ok(());
    }
    let reason = format!(
        "this record's board is {rows}x{columns}, and that of {name} is {}x{}; open it with a game \
         that says `board {{ size: {rows}x{columns} }}`",
        own[0], own[1]
    );
    Err(Fault::new(line, reason))
}

/// Takes a property that speaks of the whole game. False for any other, and for a second of its name.
pub(super) fn read<G: Game>(
    game: &G,
    property: &Property,
    tags: &mut Tags,
    warnings: &mut Warnings,
) -> bool {
    let (name, text, line) = (&*property.name, property.text(), property.line);
    let renamed = RENAMED.iter().find(|(short, _)| *short == name).map(|&(_, tag)| tag);
    match (name, renamed.or(KEPT.contains(&name).then_some(name))) {
        ("GM" | "FF" | "SZ" | "CA", _) => {}
        (VERSION_NAME, _) if text.parse().is_ok_and(|version: u32| version <= VERSION) => {}
        (VERSION_NAME, _) => warnings.add(line, variant::LATER_RELEASE),
        (TAGS, _) => {
            own_tags(property).for_each(|(tag, value)| tags.set(&tag, &value));
            if variant::has_same_rules(game.describe(), tags) == Some(false) {
                let saved = quoted(tags.get("Variant").unwrap_or(game.describe().name()));
                warnings.add(line, format_args!("this was saved by other rules, those of {saved}"));
            }
            tags.remove("Variant");
        }
        ("RE", _) if tags.get(WORDING).is_none() => {
            score(&text).iter().for_each(|score| tags.set("Result", score.spelled(Points::One)));
            tags.set(WORDING, &text);
        }
        (_, Some(tag)) if tags.get(tag).is_none() => {
            if let Some(own) = komi(game).filter(|&own| name == "KM" && points(&text) != Some(own))
            {
                let (given, game) = (quoted(&text), game.describe().name());
                let what =
                    format!("the komi is {given}, but any score that {game} shows counts {own}");
                warnings.add(line, what);
            }
            let is_day = name == "DT" && is_date(&text, '-');
            tags.set(tag, &if is_day { text.replace('-', ".") } else { text });
        }
        _ => return false,
    }
    true
}

fn points(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|points: &f64| points.is_finite())
}

fn is_date(text: &str, gap: char) -> bool {
    let is_number = |part: &str| part.chars().all(|digit| digit.is_ascii_digit() || digit == '?');
    text.split(gap).map(str::len).eq([4, 2, 2]) && text.split(gap).all(is_number)
}

/// Who won, by a result such as `B+3.5`, `W+R` or `0`.
fn score(text: &str) -> Option<Score> {
    match text.split('+').next()?.trim().to_ascii_lowercase().as_str() {
        "b" | "black" => Some(Score::FirstWins),
        "w" | "white" => Some(Score::SecondWins),
        "0" | "draw" | "jigo" => Some(Score::Draw),
        _ => None,
    }
}

/// The recorded result, or else the one that the rules give with the record's komi.
fn result<G: Game>(transcript: &Transcript<G>, tags: &mut Tags) -> Option<String> {
    let spelled = |score, margin: &str| match score {
        Score::FirstWins => Some(format!("{}+{margin}", COLOURS[0])),
        Score::SecondWins => Some(format!("{}+{margin}", COLOURS[1])),
        Score::Draw => Some("0".into()),
        Score::BothLose | Score::Unfinished => None,
    };
    let recorded = transcript.result().map(|(_, score)| score);
    if tags.get(WORDING).is_some_and(|text| score(text) == recorded.flatten()) {
        if recorded != Some(None) {
            tags.remove("Result");
        }
        return tags.remove(WORDING);
    }
    let game = transcript.replay(usize::MAX);
    let (state, by_rules) = (game.state(), Score::of(&game));
    let extra = || Some(komi(state)? - tags.get("KM").and_then(points)?);
    let lead = lead(state).filter(|_| by_rules != Score::Unfinished);
    let by_count = lead.map(|lead| match lead + extra().unwrap_or(0.0) {
        0.0 => (Score::Draw, String::new()),
        lead if lead > 0.0 => (Score::FirstWins, lead.to_string()),
        lead => (Score::SecondWins, (-lead).to_string()),
    });
    // The rules may end a game in other ways than by its score.
    let is_counted = lead.is_some_and(|lead| (lead > 0.0) == (by_rules == Score::FirstWins));
    let (counted, margin) = by_count.filter(|_| is_counted).unwrap_or((by_rules, String::new()));
    let score = recorded.unwrap_or(Some(counted))?;
    let text = spelled(score, if score == counted { &margin } else { "" })?;
    tags.remove("Result");
    Some(text)
}

/// The properties of the first node, but for its stones and notes.
pub(super) fn write<G: Game>(transcript: &Transcript<G>) -> Vec<String> {
    let (start, mut tags) = (&transcript.start.state, transcript.tags.clone());
    let (game, result) = (start.describe(), result(transcript, &mut tags));
    let size = match [game.board.columns, game.board.rows] {
        [columns, rows] if columns == rows => rows.to_string(),
        [columns, rows] => format!("{columns}:{rows}"),
    };
    let kind = game.forms.sgf.unwrap_or_default();
    let mut properties =
        vec![format!("FF[4]GM[{kind}]SZ[{size}]CA[UTF-8]{VERSION_NAME}[{VERSION}]")];
    if let Some(komi) = komi(start).filter(|_| tags.get("KM").is_none()) {
        tags.set("KM", &komi.to_string());
    }
    tags.0.retain(|(name, value)| !ROSTER.contains(&(name, value)));
    for (name, tag) in KEPT.map(|name| (name, name)).into_iter().chain(RENAMED) {
        let Some(mut text) = tags.remove(tag) else { continue };
        if name == "DT" && is_date(&text, '.') {
            text = text.trim_end_matches(['.', '?']).replace('.', "-");
        }
        properties.push(format!("{name}[{}]", escaped(&text)));
    }
    properties.extend(result.map(|result| format!("RE[{}]", escaped(&result))));
    for tag in ["FEN", "SetUp", "Variant", "Rules", variant::VERSION_TAG] {
        tags.remove(tag);
    }
    tags.set("Variant", game.name());
    tags.set("Rules", &variant::spelled_fingerprint(game));
    let tag = |(name, value): &(String, String)| {
        format!("[{}:{}]", escaped(&name.replace(':', "_")), escaped(value))
    };
    properties.push(TAGS.to_owned() + &tags.0.iter().map(tag).collect::<String>());
    properties
}
