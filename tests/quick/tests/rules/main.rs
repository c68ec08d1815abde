//! What the manual says a `.game` file means, and what is reported where it cannot mean that.

mod added_rules;
mod budget;
mod cookbook;
mod draws;
mod endings;
mod errors;
mod idle_lines;
mod inheritance;
mod language;
mod looks;
mod meanings;
mod messages;
mod released;
mod tables;
mod trace;
mod warnings;

use piecewise_compiler::Compilation;
use piecewise_quick_tests::{assert_round_trips, cases, interpret};
use piecewise_runtime::{Game, MoveNumbers};

/// The code of each diagnostic, with the text that it points at.
fn reported(text: &str) -> Vec<String> {
    let compilation = Compilation::of_text("test.game", text);
    let summary = |fault: &piecewise_compiler::Diagnostic| {
        let place = fault.span.and_then(|span| text.get(span.start..span.end));
        format!("{}: {}", fault.code, place.unwrap_or(&fault.message))
    };
    compilation.diagnostics().iter().map(summary).collect()
}

#[test]
fn each_case_plays_as_it_expects() {
    for (_, text) in cases::all() {
        assert!(!cases::run(&interpret(&text), &text).is_empty());
    }
}

#[test]
fn the_cases_moves_and_positions_read_back_and_have_distinct_numbers() {
    for (stem, text) in cases::all() {
        let start = interpret(&text);
        let states = cases::run(&start, &text).into_iter().flat_map(|game| game.states().to_vec());
        for (seed, state) in (0..).zip(states.take(12)) {
            if start.description().board().rows() < 8 {
                assert_round_trips(&state, seed, 20, &stem);
            }
            let Some(numbers) = MoveNumbers::new(state.description()) else { continue };
            for chosen in state.legal_moves() {
                assert_eq!(
                    numbers.find(&state, numbers.number(&state, &chosen)),
                    Some(chosen),
                    "{stem}"
                );
            }
        }
    }
}

#[test]
fn the_cases_draw_no_warning() {
    for (stem, text) in cases::all() {
        assert_eq!(reported(&text), [""; 0], "{stem}");
    }
}
