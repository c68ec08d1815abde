//! Corners of the language that no bundled game and no published vector reaches, worked out by hand.

use piecewise_quick_tests::{
    after, at, interpret, labels, match_outcome, outcome, played, targets,
};
use piecewise_runtime::Game;

use crate::tables::*;

/// A game whose setup is `position`, with a piece `T` as `declared` and a piece `X` that steps.
fn game(declared: &str, position: &str, rest: &str) -> String {
    let first_row = position.split('/').next().unwrap().chars();
    let (rows, columns) = (
        position.split('/').count(),
        first_row.map(|mark| mark.to_digit(10).unwrap_or(1)).sum::<u32>(),
    );
    format!(
        "game G {{ board {{ size: {rows}x{columns} labels: algebraic }}
        players {{ player A {{ forward: up }} player B {{ forward: down }} }}
        piece T {declared} piece X {{ moves: \"o1-2+\" }} setup {{ position: \"{position}\" }} {rest} }}"
    )
}

#[test]
fn turns_repeats_and_riders() {
    for (moves, position, origin, wanted) in [
        ("~1|,~2=", "5/2X2/2T2/5/5", "c3", "a2 a4 e2 e4"),
        ("1|,~2=", "5/2X2/2T2/5/5", "c3", "a2 e2"),
        // A turn cannot be made off the board.
        ("~2|,~1|", "5/5/5/2T2/5", "c2", "c3 c5"),
        ("~2=,~1=", "1T3", "b1", "c1 e1"),
        ("~2|,~1X", "5/5/5/2T2/5", "c2", "b3 b5 d3 d5"),
        ("~1|,n~1=", "5/5/2T2/5/5", "c3", "a2 a4 b2 b4 d2 d4 e2 e4"),
        ("~1|,~%2=", "5/1X3/2T2/5/5", "c3", "a4"),
        ("~1>,~1=,1*(away)", "5/5/2T2/5/5", "c3", "a3 a4 a5 e3 e4 e5"),
        ("2(n=)", "T6", "a1", "c1 e1 g1"),
        ("2(1-2=)", "T6", "a1", "c1 e1"),
        ("2-3(1=)", "T6", "a1", "c1 d1"),
        ("1-2(n=)", "T6", "a1", "b1 c1 d1 e1 f1 g1"),
        ("1-2(1-2=)", "T6", "a1", "b1 c1 e1"),
        ("n(2-3=)", "T6", "a1", "c1 d1 e1 g1"),
        // The colour is asked of the last landing only.
        ("n^3=l", "Tx2x2", "a1", "g1"),
        // It goes towards an enemy so named, and not a friend.
        (">[X]", "X2/1T1/2x", "b2", "b1 c2"),
    ] {
        let start = interpret(&game(&format!("{{ moves: \"{moves}\" }}"), position, ""));
        assert_eq!(targets(&start, origin), wanted, "{moves}");
    }
    let chequered = game("{ moves: \"~1|,~1=\" }", "3/T2/3", "")
        .replace("labels", "playable_cells: dark labels");
    assert_eq!(targets(&interpret(&chequered), "a2"), "b1 b3");
}

#[test]
fn a_locust_lands_one_step_past_its_victim() {
    for (base, position, wanted) in [
        ("1=", "Tx4", "c1"),
        ("1=", "T1x3", "b1"),
        ("2=", "T1x3", "d1"),
        ("2=", "Tx4", ""),
        ("1-3=", "T2x2", "b1 c1 e1"),
    ] {
        let start = interpret(&game(
            "is Locust Base",
            position,
            &format!("piece Base {{ moves: \"{base}\" }}"),
        ));
        assert_eq!(targets(&start, "a1"), wanted, "{base} in {position}");
    }
}

#[test]
fn a_crossed_cell_is_an_enemys() {
    let crossed = |moves: &str| {
        after(
            &interpret(
                &game(&format!("{{ moves: \"{moves}\" }}"), "1x/2/T1", "")
                    .replace("T1\"", "T1 b\""),
            ),
            &["b3b1"],
        )
    };
    assert_eq!(targets(&crossed("ow1*"), "a1"), "b2");
    assert_eq!(after(&crossed("cw1*"), &["a1b2"]).position(), "2/1T/2 b - - 0 1");
    assert_eq!(targets(&crossed("ow[T]1*; 1>"), "a1"), "a2");
}

#[test]
fn each_line_keeps_its_own_length_and_result() {
    let start = interpret(&stones(
        "empty",
        "align: 3 same_row -> win align: 2 same_col -> lose align: exactly 2 diagonal -> lose",
    ));
    for (position, wanted) in [
        ("SS2/4/4/4 b", "open"),
        ("SSS1/4/4/4 b", "A wins"),
        ("S3/S3/4/4 b", "B wins"),
        ("S3/1S2/4/4 b", "B wins"),
        ("S3/1S2/2S1/4 b", "open"),
    ] {
        assert_eq!(outcome(&at(&start, position)), wanted, "{position}");
    }
}

#[test]
fn a_loss_by_repetition_outranks_a_draw_by_it() {
    let start = interpret(&ending("repetition: 2 -> draw repetition: 2 -> lose"));
    assert_eq!(match_outcome(&played(&start, "Nf3 Nf6 Ng1 Ng8")), "White wins");
}

#[test]
fn an_army_decides_what_a_pawn_becomes_and_what_a_piece_is_worth() {
    let start = interpret(&chess(
        "use Camel, Zebra, Prince
        piece Rook is Rook { worth: 5 }  piece Knight is Knight { worth: 3 }
        piece Pawn is Pawn { promote: back_rank -> Rook, Knight, Queen, Zebra }
        army Usual { }
        army Odd { replace: Rook -> Camel, Knight -> Rook, Queen -> Prince }
        opening { phase Muster { by: all choose: army } }
        win_condition { dead_material: none  when: worth own Camel = 5 and no Pawn -> win }",
    ));
    let promotions = |army: &str| {
        let state = at(&start, &format!("4k3/P7/8/8/8/8/8/4K3 w - - 0 1 armies={army},Usual"));
        labels(&state).iter().filter_map(|label| label.strip_prefix("a7a8")).collect::<String>()
    };
    // No army replaces the zebra, and nothing promotes to a royal that only stands in.
    assert_eq!([promotions("Usual"), promotions("Odd")], ["jnqr", "jlr"]);
    assert_eq!(
        outcome(&at(&start, "4k3/8/8/8/8/8/8/L3K3 b - - 0 1 armies=Odd,Usual")),
        "White wins"
    );
}

#[test]
fn material_is_dead_only_as_far_as_it_is_proved() {
    for (text, position, wanted) in [
        ("piece Knight { moves: \"^~3+\" }", "k7/8/8/8/8/8/8/6NK w", "open"),
        ("piece Knight is Knight { also: \"n*\" if any Pawn }", "k7/8/8/8/8/8/8/6NK w", "open"),
        (
            "piece Knight is Knight { also: \"n*\" if count piece > 64 }",
            "k7/8/8/8/8/8/8/6NK w",
            "draw",
        ),
        ("piece Knight is Knight { also: \"n*\" to dark light }", "k7/8/8/8/8/8/8/6NK w", "draw"),
        (
            "piece Knight is Knight { also: \"n*\" if no empty piece }",
            "k7/8/8/8/8/8/8/6NK w",
            "open",
        ),
        (
            "piece Knight is Knight { also: \"n*\" if any Pawn and any empty piece }",
            "k7/8/8/8/8/8/8/6NK w",
            "draw",
        ),
        (
            "piece Knight is Knight { also: \"n*\" if any Pawn or any empty piece }",
            "k7/8/8/8/8/8/8/6NK w",
            "open",
        ),
        ("piece King is King { moves: \"1-2*; ♦\" }", "k7/8/8/8/8/8/8/7K w", "open"),
        ("win_condition { when: count piece > 64 -> win }", "k7/8/8/8/8/8/8/7K w", "draw"),
        ("board { size: 2x8 } setup { position: \"k5b1/1N5K\" }", "k7/5N1K w", "open"),
    ] {
        assert_eq!(outcome(&at(&interpret(&chess(text)), position)), wanted, "{text}");
    }
}

#[test]
fn ranks_and_files_count_from_a_players_own_edge_and_left() {
    for (facing, wanted) in [("up", "b1"), ("down", "c3"), ("right", "a2"), ("left", "d2")] {
        let text = format!(
            "game G {{ board {{ size: 3x4 labels: algebraic }} players {{ player A {{ forward: {facing} }} }} piece S {{ place: rank 1 file 2 }} }}"
        );
        assert_eq!(labels(&interpret(&text)), [wanted], "{facing}");
    }
}

#[test]
fn a_word_beside_a_defined_victim_asks_what_was_taken() {
    let rules = |claim: &str| {
        let start = interpret(&game(
            &format!("{{ moves: \"1=\" if {claim} }}"),
            "xTt",
            "define { prey: victim }",
        ));
        targets(&start, "b1")
    };
    assert_eq!(rules("any X prey"), "a1");
    assert_eq!(rules("any enemy (X empty, prey on c1)"), "c1");
    assert_eq!(rules("no own X, T prey"), "a1");
    assert_eq!(rules("any enemy (own X, T prey)"), "c1");
}

#[test]
fn a_piece_that_takes_friends_spares_its_royal() {
    let start = interpret(&game("{ moves: \"cf1=\" }", "XTK", "piece K { moves: \"1=; ♦\" }"));
    assert_eq!(targets(&start, "b1"), "a1");
}

#[test]
fn having_moved_makes_a_new_position_if_a_rule_asks_either_way() {
    for (keys, wanted) in [
        ("immune_to: Knight not unmoved", "open"),
        ("immune_to: unmoved (Knight, Rook)", "open"),
        ("immune_to: Bishop not unmoved", "draw"),
        ("also: \"~1/2\" if own King is unmoved", "draw"),
    ] {
        let start = interpret(&chess(&format!("piece Queen is Queen {{ {keys} }}")));
        assert_eq!(match_outcome(&played(&start, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2))), wanted, "{keys}");
    }
}

#[test]
fn a_letter_is_upper_case_and_a_longer_symbol_stays() {
    let symbol = |written: &str| {
        let start = interpret(&stones(&format!("empty symbol: {written}"), ""));
        start.description().pieces()[0].symbol().to_owned()
    };
    assert_eq!([symbol("k"), symbol("\"kn\"")], ["K", "kn"]);
}

#[test]
fn a_setup_can_leave_out_some_castlings() {
    let start = interpret(&chess("setup { position: \"r3k2r/pqbn4/8/8/8/8/8/R3K2R w Kq\" }"));
    assert_eq!(start.position(), "r3k2r/pqbn4/8/8/8/8/8/R3K2R w Kq - 0 1");
    assert_eq!(targets(&start, "e1"), "d1 d2 e2 f1 f2 g1");
}

#[test]
fn one_sealed_choice_of_an_army_is_shown_at_once() {
    let armies = "army Plain { } army Swap { replace: T -> X } opening { phase M { by: enemy sealed choose: army } }";
    let start = interpret(&game("{ moves: \"1+\" }", "t1/1T", armies));
    assert!(after(&start, &["Swap"]).position().starts_with("x1/1T w"));
}

#[test]
fn fen_has_castling_letters_for_a_royal_or_else_for_any_piece() {
    let rights = |pieces: &str, position: &str| {
        let start = interpret(&game("{ moves: \"1+\" castle: 2 with X }", position, pieces));
        start.position().split(' ').nth(2).unwrap().to_owned()
    };
    let king = "piece K { moves: \"1+; ♦\" castle: 2 with X }";
    assert_eq!(rights("", "x2t3/3T2X"), "Kq");
    assert_eq!(rights(king, "x2t3/7/X2K3/3T2X"), "Qq");
}
