//! A costly file opens or is refused, with the cause, on a small stack.

use piecewise_compiler::Compilation;
use piecewise_quick_tests::{Scrutiny, assert_same_game};

use crate::tables::*;

fn list(count: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(between)
}

/// The message of each error. A game that opens must also print, and have the reference's moves.
fn refusals(text: String) -> Vec<String> {
    let compile = move || {
        let compilation = Compilation::of_text("", &text);
        assert_ne!(compilation.program(), "");
        if let Some((ours, theirs)) = compilation.load().zip(compilation.interpret()) {
            let turns = |_: &_, ply, _| if ply < 2 { Scrutiny::Glance } else { Scrutiny::Last };
            assert_same_game(&ours, &theirs, 0, turns);
        }
        let errors = compilation.diagnostics().iter().filter(|fault| fault.is_error());
        let message = |fault: &piecewise_compiler::Diagnostic| {
            assert_eq!(fault.code.to_string(), "limit_exceeded", "{}", fault.message);
            assert!(fault.help.is_some());
            fault.message.clone()
        };
        errors.map(message).collect()
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(compile).unwrap().join().unwrap()
}

fn assert_opens(text: String) {
    assert_eq!(refusals(text), [""; 0]);
}

fn assert_refused(text: String, message: &str) {
    assert_eq!(refusals(text), [message]);
}

fn large(text: &str) -> String {
    let players = "players { player A { forward: up } player B { forward: down } }";
    format!("game G {{ board {{ size: 26x26 }} {players} {text} }}")
}

/// A game that asks for the last of `count` definitions, each made from the name of the one before.
fn layered(ask: &str, first: &str, count: usize, next: impl Fn(&str) -> String) -> String {
    let layers = list(count, " ", |n| format!("w{}: {}", n + 1, next(&format!("w{n}"))));
    let ending = format!("win_condition {{ when: {ask} w{count} -> win }}");
    small(&format!("piece S {{ place: empty }} define {{ w0: {first} {layers} }} {ending}"))
}

fn cell(n: usize) -> String {
    format!("{}{}", char::from(b'a' + (n % 4) as u8), n / 4 % 3 + 1)
}

#[test]
fn long_lists_open() {
    let when = |condition: String| stones("empty", &format!("when: {condition} -> win"));
    assert_opens(when(format!("any {}", list(3_000, ", ", |n| format!("S {}", cell(n))))));
    assert_opens(when(list(3_000, " and ", |n| format!("count S < {n}"))));
    assert_opens(when(list(3_000, " or ", |n| format!("count S = {n}"))));
    assert_opens(large("piece S { place: empty within 25 of S }"));
    let cells = list(60, ", ", |n| format!("S {}", cell(n)));
    assert_opens(layered("any", "S", 12, |inner| format!("own ({inner}, {cells})")));
}

#[test]
fn many_types_with_requirements_open() {
    let piece = |n| {
        let (moves, rule) = (n % 7 + 2, "require: no enemy piece attacking self");
        format!("piece T{n} {{ moves: \"n+; ~1/{moves}\" {rule} }}")
    };
    let setup = "setup { place: T0 owned_by A on rows 26..26 playable_cells }";
    assert_opens(large(&format!("{} {setup}", list(250, " ", piece))));
}

#[test]
fn work() {
    let doubled = layered("", &list(1_000, " or ", |_| "own stuck".into()), 12, |inner| {
        format!("{inner} or {inner}")
    });
    assert_refused(doubled, "compiling the game is past the limit of 150000000 units of work");
}

#[test]
fn operations() {
    // No plane of the types tells these apart, so each use of the tag is a large expression.
    let tag = |n: usize| ["evens", "odds"][n.count_ones() as usize % 2];
    let pieces = list(128, " ", |n| format!("piece T{n} {{ place: a1 tags: {} }}", tag(n)));
    let set = list(4_000, ", ", |n| format!("odds {}", cell(n)));
    let text = small(&format!("{pieces} win_condition {{ when: any {set} -> win }}"));
    assert_refused(text, "the game's program is past the limit of 1500000 operations");
}

#[test]
fn tables() {
    let leaps = |n| format!("at \"~1/{}; ~2/{}; ~3/{}\"", n % 15 + 4, n / 15 % 15 + 4, n / 225 + 4);
    let piece = format!("piece M {{ moves: anywhere to {} }}", list(2_300, ", ", leaps));
    let setup = "setup { place: M owned_by A on rows 26..26 playable_cells }";
    assert_refused(
        large(&format!("{piece} {setup}")),
        "the game's tables are past the limit of 128 MiB",
    );
}

#[test]
fn depth_of_sets() {
    let nested = |count| layered("any", "S", count, |inner| format!("a1, own {inner}"));
    assert_opens(nested(80));
    assert_refused(nested(90), "written out, this is nested past the limit of 256");
}

#[test]
fn depth_of_blocks() {
    let others = list(70, " and ", |_| "own stuck".into());
    let nested = |count| layered("", "any S", count, |inner| format!("{others} and {inner}"));
    assert_opens(nested(55));
    assert_refused(nested(70), "a condition nests past the limit of 128 blocks");
}

#[test]
fn depth_of_expressions() {
    let lines = list(40_000, " ", |_| "also: anywhere".into());
    assert_refused(knight(&lines), "a set or a number nests past the limit of 512 operations");
}

#[test]
fn ways_to_castle() {
    let rows = |last: u8| {
        let setup = format!("setup {{ place: M owned_by A on rows 1..{last} playable_cells }}");
        large(&format!("piece M {{ moves: \"1*\" castle: 1 with M }} {setup}"))
    };
    // Each row has 26 * 25.
    assert_opens(rows(6));
    assert_refused(rows(7), "the setup is past the limit of 4096 ways to castle");
}

#[test]
fn copied_text() {
    let heirs = |count| {
        let heirs = list(count, " ", |n| format!("piece H{n} is S {{ }}"));
        small(&format!("///{}\npiece S {{ place: empty }} {heirs}", "x".repeat(100_000)))
    };
    assert_opens(heirs(20));
    assert_refused(heirs(21), "the text that `is` copies is past the limit of 2 MiB");
}

#[test]
fn work_of_the_first_moves() {
    let piece = "piece S { moves: anywhere if count S > 3  immune_to: S not within 2
        require: no enemy piece attacking self }";
    let setup = "setup { place: S owned_by A on rows 1..8  place: S owned_by B on rows 19..26 }";
    assert_refused(
        large(&format!("{piece} {setup}")),
        "listing the first moves is past the limit of 4000000 rounds of loops",
    );
}
