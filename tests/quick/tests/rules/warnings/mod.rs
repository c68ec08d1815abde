//! A line that cannot do what it says is reported, at that line, and a line that can is not.

mod course;
mod logic;
mod mechanisms;
mod pieces;

use piecewise_compiler::{Compilation, Style};

use crate::reported;
use crate::tables::*;

#[test]
fn an_author_can_allow_a_warning() {
    let hounds = |rules: &str| {
        variant(
            "brandubh",
            &format!("win_condition {{ repetition: none }} define {{ x: d4 }} rules {{ {rules} }}"),
        )
    };
    assert_reports(&[
        (hounds(""), "can_run_forever: G; unused_name: x"),
        (hounds("allow: can_run_forever"), "unused_name: x"),
        (hounds("allow: can_run_forever, unused_name"), ""),
        (hounds("allow: unused_name allow: CAN_RUN_FOREVER"), ""),
        (hounds("allow: can_run_forevr"), "unknown_word: can_run_forevr"),
        (hounds("allow: syntax"), "unknown_word: syntax"),
        (
            chess(
                "piece Rook is Rook { owner: White, Black, White } rules { allow: repeated_owner }",
            ),
            "",
        ),
    ]);
    let compilation = Compilation::of_text("", &hounds(""));
    let rendered = compilation.render(&compilation.diagnostics()[0], Style::Plain);
    assert!(rendered.contains("`allow: can_run_forever` in the `rules` block"), "{rendered}");
}

#[test]
fn an_heir_inherits_only_what_is_allowed_of_the_whole_game() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let parent = "win_condition { repetition: none } define { x: d4 } rules { allow: can_run_forever, unused_name }";
    std::fs::write(folder.join("lenient.game"), variant("brandubh", parent)).unwrap();
    let heir = Compilation::of_text_at(
        "",
        &variant("lenient", "define { y: d4 }"),
        Some(&folder.join("heir.game")),
    );
    let messages: Vec<&str> =
        heir.diagnostics().iter().map(|fault| fault.message.as_str()).collect();
    assert_eq!(messages, ["no rule uses `y`"]);
}

#[test]
fn a_name_that_is_taken_says_by_what() {
    for (text, rival) in [
        ("counters { taken: 0 of 0..9 }", "a field of FEN"),
        ("counters { gold: 0 of 0..9 gold: 0 of 0..1 }", "a counter"),
        ("counters { bid: 0 of 0..9 } opening { phase B { choose: bid from 0..1 } }", "a counter"),
        (
            "opening { phase B { choose: bid from 0..1 } phase C { choose: bid from 0..1 } }",
            "a number that is chosen",
        ),
        (
            "piece Rock { in_hand: 1 place: empty } opening { phase B { choose: Rock from 0..1 } }",
            "in hand",
        ),
        ("define { Pawn: edge }", "a piece's name"),
        ("define { hill: edge hill: d4 }", "an earlier definition"),
    ] {
        let compilation = Compilation::of_text("", &chess(text));
        let message = &compilation.diagnostics()[0].message;
        assert!(message.contains("is taken by") && message.contains(rival), "{text}: {message}");
    }
}

#[test]
fn names_that_differ_in_case_do_not_replace_one_another() {
    let text =
        variant("brandubh", "define { Throne: a1 } piece King is King { keeps_to: not Throne }");
    assert_eq!(reported(&text), [""; 0]);
}

#[test]
fn a_warning_names_the_cause_or_the_cure() {
    let moves = |more: &str| mover(&format!("moves: \"1+; {more}\""));
    for (text, words) in [
        (moves("1X(away)"), "needs a leg before it"),
        (moves("1X="), "keeps to the rank"),
        (moves("~1/2="), "keeps to the rank"),
        (moves("%1+"), "a single step passes no cell"),
        (moves("^1+"), "a single step passes no cell"),
        (moves("c[P]1X"), "no piece fits the qualifier"),
        (moves("4="), "leaves the board"),
        (moves("4X"), "leaves the board"),
        (moves("%4+"), "leaves the board"),
        (moves("4(1X)"), "repeated so often"),
        (mover("moves: anywhere also: \"!1*\""), "from lines with clauses"),
        (mover("moves: \"n+; !2+\" to edge also: \"~2+\""), "from other lines"),
        (knight("immune_to: empty"), "could take this one anyway"),
        (
            turn("do: remove King if own coins > 4"),
            "runs from 0 to 4, and the right side is always 4",
        ),
        (ending("when: any Rook -> win \"rooks rule\""), "rooks rule, so the game is over"),
        (
            variant("tictactoe", "win_condition { board_full: none }"),
            "`board_full: no_winner -> draw`",
        ),
        (
            variant(
                "tictactoe",
                "piece Mark { place: empty moves: \"c1+\" } win_condition { board_full: none }",
            ),
            "`no_moves_left: opponent -> win`",
        ),
        (
            variant("tictactoe", "piece Mark { place: empty in_hand: 4 }"),
            "`no_moves_left: opponent -> win`",
        ),
        (chess("win_condition { stalemate: none }"), "`stalemate: opponent -> draw`"),
    ] {
        let compilation = Compilation::of_text("", &text);
        let [warning] = compilation.diagnostics() else { panic!("{text}: {:?}", reported(&text)) };
        let said = format!("{} {}", warning.message, warning.help.as_deref().unwrap_or_default());
        assert!(said.contains(words), "{text}: {said}");
    }
}
