//! Says a notation in English.

use piecewise_runtime::notation::{list, printable};

use super::english::{counted, either, with_article};
use crate::syntax::notation::{
    Body, Count, Distance, Filter, Leg, Notation, Step, begins_with_turn,
};

/// A sentence for each alternative.
pub fn describe(notation: &Notation) -> Vec<String> {
    let sentences = notation.items.iter().map(|item| {
        let steps = steps(&item.steps);
        if item.subtracts {
            format!("It has no move that ends as if it {steps}.")
        } else {
            format!("It {steps}.")
        }
    });
    sentences.chain(notation.can_pass.then(|| "It may pass.".into())).collect()
}

/// Where notation that is nothing but displacements leads, as in `1 cell along a rank or file`.
pub(super) fn displacement(notation: &Notation) -> String {
    let one = |leg: &Leg| {
        let (span, direction) = (distance(leg), direction(leg));
        let repeats = if leg.is_rider() { " again and again" } else { "" };
        format!("{span} {direction}").trim_end().to_owned() + repeats
    };
    either(notation.legs().into_iter().map(one))
}

fn steps(steps: &[Step]) -> String {
    let said = steps.iter().enumerate().map(|(index, step)| {
        let body = match &step.body {
            Body::Leg(leg) => self::leg(leg, begins_with_turn(&steps[index..])),
            Body::Group { count, alternatives } => {
                let options: Vec<String> =
                    alternatives.iter().map(|steps| self::steps(steps)).collect();
                options.join(", or ") + &repetition(*count, step.is_optional)
            }
        };
        let link = match (index > 0, step.is_optional) {
            (false, false) => "",
            (false, true) => "optionally ",
            (true, false) => "; then ",
            (true, true) => "; then, if it likes, ",
        };
        link.to_owned() + &body
    });
    said.collect()
}

fn repetition(count: Count, is_afresh: bool) -> String {
    let times = match count {
        Count::Number(1) | Count::Between(1, 1) => return String::new(),
        Count::Any => "any number of times".into(),
        Count::Number(most) if is_afresh => format!("up to {most} times"),
        Count::Number(times) => format!("{times} times"),
        Count::Between(least, most) => format!("{least} to {most} times"),
    };
    format!(
        ", {times}, {}",
        if is_afresh { "choosing its way afresh" } else { "always the same way" }
    )
}

fn leg(leg: &Leg, turns: bool) -> String {
    let is_jump = leg.leaps || leg.hops > 0 || leg.locust.is_some() && leg.distance.is_some();
    let verb = match leg.distance {
        _ if leg.strike.is_some() => "strikes",
        None if leg.hops > 0 || leg.locust.is_some() => "slides",
        _ if is_jump => "leaps",
        Some(Distance::Straight(1, 1)) if !leg.repeats => "steps",
        _ => "slides",
    };
    let mut words = vec![verb.to_owned(), distance(leg), direction(leg), passing(leg)];
    words.retain(|word| !word.is_empty());
    let mut clauses = vec![words.join(" ")];
    clauses.extend(leg.is_rider().then(|| "again and again while it lands on empty cells".into()));
    clauses.extend((!turns).then(|| landing(leg)).flatten());
    clauses.extend(conditions(leg));
    clauses.join(", ")
}

fn distance(leg: &Leg) -> String {
    let cells = |count: u8| counted(count.into(), "cell");
    match leg.distance {
        None if leg.hops > 0 || leg.locust.is_some() => String::new(),
        None => "any distance".into(),
        Some(Distance::Straight(least, most)) if least == most => cells(least),
        Some(Distance::Straight(least, most)) => format!("{least} to {}", cells(most)),
        Some(Distance::Pair(first, second)) => {
            format!("{} one way and {second} across", cells(first))
        }
    }
}

fn direction(leg: &Leg) -> String {
    let selectors =
        [(leg.advances, "forwards"), (leg.retreats, "backwards"), (leg.sideways, "sideways")];
    let selected =
        list(selectors.iter().filter(|(is_chosen, _)| *is_chosen).map(|(_, word)| word), "or");
    match (leg.orthogonal, leg.diagonal, selected.as_str()) {
        _ if matches!(leg.distance, Some(Distance::Pair(..))) => selected,
        (true, true, "") => "in any direction".into(),
        (true, true, _) => format!("{selected}, straight or diagonally"),
        (_, true, _) => format!("diagonally {selected}").trim_end().into(),
        (_, _, "") => "along a rank or file".into(),
        (_, _, "sideways") => selected,
        _ => format!("straight {selected}"),
    }
}

fn passing(leg: &Leg) -> String {
    let hurdle = pieces(&leg.hopped, "piece");
    let lands = if leg.is_far { "any distance beyond" } else { "just behind" };
    match (leg.hops, &leg.locust, leg.distance) {
        (0, None, _) => String::new(),
        (0, Some(victim), None) => {
            format!("to the first {}, takes it and lands {lands}", pieces(victim, "enemy"))
        }
        (0, Some(victim), Some(_)) => {
            format!("to an empty cell, taking one {} that it passes", pieces(victim, "enemy"))
        }
        (1, _, None) => format!("to the first {hurdle} and lands {lands} it"),
        (count, _, None) => {
            format!("over one {hurdle} after another and lands {lands} number {count}")
        }
        (1, _, Some(_)) => format!("over at least one {hurdle}"),
        (count, _, Some(_)) => {
            format!("over at least {count} pieces, each {}", with_article(&hurdle))
        }
    }
}

fn landing(leg: &Leg) -> Option<String> {
    let victim = leg
        .strike
        .as_ref()
        .or(leg.capture.as_ref())
        .map(|filter| with_article(&pieces(filter, "enemy")));
    Some(match (victim, &leg.crossed, &leg.quiet) {
        _ if leg.locust.is_some() => {
            return leg.strike.as_ref().map(|_| "but stays where it is".into());
        }
        (Some(_), Some(crosser), _) => format!(
            "onto an empty cell that {} has just crossed, taking that piece",
            with_article(&pieces(crosser, "enemy"))
        ),
        (Some(victim), None, _) if leg.strike.is_some() => {
            format!("taking {victim} and staying where it is")
        }
        (None, _, Some(spared)) if *spared == Filter::default() => "without capturing".into(),
        (Some(victim), None, _) if leg.jumps_victim => {
            format!("only to take {victim} by jumping it")
        }
        (Some(victim), None, _) => format!("only to take {victim}"),
        (None, _, Some(spared)) => {
            format!("to move or to take anything but {}", with_article(&pieces(spared, "enemy")))
        }
        (None, _, None) if leg.jumps_victim => {
            "to move, or to take an enemy there by jumping it".into()
        }
        (None, _, None) => "to move or to capture".into(),
    })
}

fn conditions(leg: &Leg) -> impl Iterator<Item = String> {
    let one = |filter: &Filter, usual: &str| with_article(&pieces(filter, usual));
    let crossed = leg.crossed.as_ref().filter(|_| !leg.must_capture());
    let conditions = [
        leg.is_aslant.then(|| "never along its file".into()),
        leg.is_rightward
            .map(|right| format!("only to its {}", if right { "right" } else { "left" })),
        leg.is_narrow.map(|narrow| {
            format!(
                "going {} along its file than across it",
                if narrow { "further" } else { "less far" }
            )
        }),
        leg.is_away.then(|| "heading away".into()),
        leg.towards.as_ref().map(|goal| format!("towards {}", one(goal, "enemy"))),
        leg.is_dark
            .map(|is_dark| format!("ending on a {} cell", if is_dark { "dark" } else { "light" })),
        leg.beside.as_ref().map(|neighbour| format!("ending beside {}", one(neighbour, "piece"))),
        crossed.map(|crosser| {
            format!("ending on a cell that {} has just crossed", one(crosser, "enemy"))
        }),
        leg.is_first_move.then(|| "on its first move only".into()),
    ];
    conditions.into_iter().flatten()
}

/// The library's own tags are single signs.
pub(super) fn tag_in_words(tag: &str) -> &str {
    match tag {
        "♦" => "royal",
        "P" => "pawn",
        "K" => "king",
        tag => tag,
    }
}

/// `usual` is the noun when the filter names no side.
fn pieces(filter: &Filter, usual: &str) -> String {
    let noun = match (filter.friend, filter.enemy) {
        (false, false) => usual,
        (true, false) => "friend",
        (false, true) => "enemy",
        (true, true) => "piece of either side",
    };
    let names = filter.names.iter().map(|name| tag_in_words(&name.value));
    let (names, unmoved) =
        (printable(&either(names)), if filter.unmoved { "unmoved " } else { "" });
    match (names.as_str(), noun) {
        ("", _) => format!("{unmoved}{noun}"),
        (_, "enemy") => format!("{unmoved}enemy {names}"),
        (_, "friend") => format!("{unmoved}friendly {names}"),
        _ => format!("{unmoved}{names}"),
    }
}
