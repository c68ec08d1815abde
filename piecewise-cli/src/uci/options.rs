//! The options that a UCI program can set.

use std::ops::RangeInclusive;

use piecewise_runtime::notation::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Hash,
    Threads,
    MultiPv,
    MoveOverhead,
}

/// In the order of [`Number`], each with its default and its range.
const NUMBERS: [(Number, &str, u64, RangeInclusive<u64>); 4] = [
    (Number::Hash, "Hash", 16, 1..=32_768),
    (Number::Threads, "Threads", 1, 1..=512),
    (Number::MultiPv, "MultiPV", 1, 1..=500),
    (Number::MoveOverhead, "Move Overhead", 30, 0..=5_000),
];

pub enum Setting {
    Number(Number, u64),
    Variant(String),
    Chess960(bool),
    ClearHash,
    /// One that only tells the engine what to expect.
    Advice,
}

pub fn defaults() -> [u64; NUMBERS.len()] {
    NUMBERS.map(|(_, _, default, _)| default)
}

/// The lines that answer `uci`.
pub fn listing(variant: &str, variants: &[String]) -> Vec<String> {
    let numbers = NUMBERS.map(|(_, name, default, range)| {
        format!("{name} type spin default {default} min {} max {}", range.start(), range.end())
    });
    let others = [
        "Clear Hash type button".into(),
        "Ponder type check default false".into(),
        "UCI_Chess960 type check default false".into(),
        format!("UCI_Variant type combo default {variant} var {}", variants.join(" var ")),
    ];
    numbers.into_iter().chain(others).map(|option| format!("option name {option}")).collect()
}

/// Reads the words after `setoption`.
pub fn parse(words: &[&str]) -> Result<Setting, String> {
    let ["name", rest @ ..] = words else { return Err("`setoption` needs `name` after it".into()) };
    let mut parts = rest.splitn(2, |&word| word == "value").map(|words| words.join(" "));
    let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let refusal = |wanted: &str| format!("{name} is {wanted}, not {}", quoted(&value));
    let truth = || value.to_lowercase().parse().map_err(|_| refusal("true or false"));
    if let Some((number, _, _, range)) =
        NUMBERS.into_iter().find(|it| it.1.eq_ignore_ascii_case(&name))
    {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        let value = value.parse().ok().filter(|value| range.contains(value));
        return value.map(|value| Setting::Number(number, value)).ok_or_else(|| refusal(&wanted));
    }
    match name.to_lowercase().as_str() {
        "uci_variant" => Ok(Setting::Variant(value)),
        "uci_chess960" => truth().map(Setting::Chess960),
        "clear hash" => Ok(Setting::ClearHash),
        "ponder" | "uci_analysemode" => truth().map(|_| Setting::Advice),
        _ => Err(format!("there is no option {}", quoted(&name))),
    }
}
