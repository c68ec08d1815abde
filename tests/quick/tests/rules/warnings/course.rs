//! Phases and endings.

use piecewise_compiler::Compilation;

use crate::reported;
use crate::tables::*;

#[test]
fn phases_that_fall_short() {
    let course = |phases: &str| variant("checkers", &format!("turn {{ {phases} }}"));
    assert_reports(&[
        (
            knight("also: \"1+\" if during M } turn { phase M { play: own piece }"),
            "partly_ignored: M",
        ),
        (knight("also: \"o1+\" if during M } turn { phase M { play: own piece }"), ""),
        (
            knight(
                "also: \"1+\" if n = 1 } turn { phase N { choose: n from 0..1 } phase M { play: own piece }",
            ),
            "partly_ignored: n",
        ),
        (turn("} piece Man is Man { also: \"1X\" if during Main"), ""),
        (turn("do: add n to own coins phase Pick { choose: n from 0..1 }"), "never_fires: n"),
        (
            turn(
                "} opening { phase Pick { choose: n from 0..1 } } win_condition { when: n = 1 -> win",
            ),
            "never_fires: n",
        ),
        (turn("} opening { phase Pick { choose: n from 0..1 } do: add n to own coins"), ""),
        (
            turn(
                "} opening { phase Pick { choose: n from 0..1 } phase Go { play: Man } } piece Man is Man { also: \"o2X>\" if n = 1",
            ),
            "",
        ),
        (turn("phase Idle { if: any victim }"), "never_fires: Idle"),
        (turn("phase Ask { option Yes { phase Idle { } } option No { } }"), "never_fires: Idle"),
        (
            course("phase First { if: any victim do: remove King } phase Main { play: own piece }"),
            "never_fires: victim",
        ),
        (course("phase Main { play: own piece pass: if no mover }"), "never_fires: mover"),
        (
            variant(
                "checkers",
                "opening { phase Extra { play: Man } } turn { do: remove mover phase Main { play: piece } }",
            ),
            "never_fires: mover",
        ),
        (variant("tictactoe", "piece Mark { place: not origin }"), "never_fires: origin"),
        (variant("connect6", "piece Stone { place: not within 1 of mover }"), ""),
        (course("phase Main { play: Man }"), ""),
        (
            course("phase Main { play: Man } } piece King is King { owner: White, Black"),
            "never_moves: King",
        ),
        (
            course(
                "phase Kings { if: any own King play: King } phase Men { if: no own King play: Man }",
            ),
            "partly_ignored: Man",
        ),
        (
            course(
                "phase Pick { option K { phase Kings { play: King } } option M { phase Men { play: Man } } }",
            ),
            "partly_ignored: Man",
        ),
        (
            course(
                "phase Kings { if: any own Man play: Man } phase Men { if: any victim play: King }",
            ),
            "",
        ),
        (
            course(
                "phase Pick { choose: n from 0..1 phase One { play: Man } do: remove King if n = 1 } phase Two { play: King }",
            ),
            "",
        ),
        (
            course(
                "phase Pick { choose: n from 0..1 require: n > count King phase One { play: Man } } phase Two { play: King }",
            ),
            "partly_ignored: King",
        ),
        (turn("} win_condition { when: during Main and any King -> win"), "never_fires: Main"),
        (
            variant(
                "checkers",
                "piece Rock { } setup { position: \"1m6/8/8/8/8/8/8/M1R5\" } turn { phase A { play: Man, King } phase B { play: Rock } }",
            ),
            "never_moves: Rock",
        ),
    ]);
}

#[test]
fn endings_that_never_happen() {
    assert_reports(&[
        (
            stones("empty in_hand: 2", "align: 3 same_row -> win"),
            "never_fires: align: 3 same_row -> win",
        ),
        (stones("empty in_hand: 3", "align: 3 same_row -> win"), ""),
        (
            stones("empty in_hand: 7", "board_full: no_winner -> win"),
            "never_fires: board_full: no_winner -> win",
        ),
        (stones("empty in_hand: 8", "board_full: no_winner -> win"), ""),
        (
            stones(
                "empty in_hand: 1 } turn { phase M { play: S } do: add 1 to own S",
                "board_full: no_winner -> win",
            ),
            "",
        ),
        (
            ending("no_moves_left: opponent -> win stalemate: opponent -> draw"),
            "never_fires: stalemate: opponent -> draw",
        ),
        (ending("stalemate: opponent -> lose no_moves_left: opponent -> win"), ""),
        (
            ending("checkmate: opponent -> draw no_moves_left: opponent -> win"),
            "never_fires: checkmate: opponent -> draw",
        ),
        (
            ending("repetition: 5 -> lose repetition: 3 -> draw"),
            "never_fires: repetition: 5 -> lose",
        ),
        (
            ending("repetition: 3 -> draw repetition: 3 -> lose"),
            "never_fires: repetition: 3 -> draw",
        ),
        (
            ending("no_progress: 50 -> lose no_progress: 40 -> draw"),
            "never_fires: no_progress: 50 -> lose",
        ),
        (ending("no_progress: 50 -> draw no_progress: 5 if no Pawn -> draw"), ""),
        (
            ending("when: no Pawn -> draw when: no Pawn -> win"),
            "never_fires: when: no Pawn -> draw",
        ),
        (ending("when: no Pawn -> draw when: no Rook -> win"), ""),
    ]);
}

#[test]
fn endings_that_the_board_or_the_pieces_rule_out() {
    let lines = |endings: &str| stones("empty", endings);
    let moving = |endings: &str| movers("piece M { moves: \"1*\" }", endings);
    assert_reports(&[
        (
            lines("align: 3 same_row -> lose align: 4 same_row -> win"),
            "never_fires: align: 4 same_row -> win",
        ),
        (lines("align: 4 same_row -> win align: 3 same_row -> lose"), ""),
        (lines("align: 3 same_col -> lose align: 4 same_row -> win"), ""),
        (lines("align: exactly 3 same_row -> lose align: 3 same_row -> win"), ""),
        (lines("align: exactly 2 same_row -> lose align: exactly 3 same_row -> win"), ""),
        (
            lines("align: exactly 3 diagonal -> lose align: exactly 3 diagonal -> win"),
            "never_fires: align: exactly 3 diagonal -> win",
        ),
        (
            lines("board_full: no_winner -> draw no_moves_left: next_player -> win"),
            "never_fires: board_full: no_winner -> draw; never_fires: no_moves_left: opponent -> draw",
        ),
        (
            lines("board_full: no_winner -> win board_full: no_winner -> lose"),
            "never_fires: board_full: no_winner -> lose",
        ),
        (lines("repetition: 3 -> draw"), "never_fires: repetition: 3 -> draw"),
        (lines("no_progress: 3 -> draw"), "never_fires: no_progress: 3 -> draw"),
        (variant("reversi", "win_condition { no_progress: 3 -> draw }"), ""),
        (
            moving("no_moves_left: opponent -> win no_pieces_left: opponent -> lose"),
            "never_fires: no_pieces_left: opponent -> lose",
        ),
        (moving("no_moves_left: opponent -> win no_pieces_left: opponent -> win"), ""),
        (
            moving("stalemate: opponent -> win no_moves_left: opponent -> lose"),
            "never_fires: no_moves_left: opponent -> lose",
        ),
        (
            moving("no_moves_left: opponent -> win align: 2 diagonal -> win"),
            "never_fires: align: 2 diagonal -> win",
        ),
        (
            moving("no_moves_left: opponent -> win board_full: no_winner -> win"),
            "never_fires: board_full: no_winner -> win",
        ),
        (
            moving("checkmate: opponent -> win stalemate: opponent -> draw"),
            "never_fires: checkmate: opponent -> win",
        ),
        (
            movers(
                "piece M { moves: \"o1*\" }",
                "no_pieces_left: opponent -> win no_moves_left: opponent -> win",
            ),
            "never_fires: no_pieces_left: opponent -> win",
        ),
        (
            variant("checkers", "win_condition { align: 2 same_row -> win }"),
            "never_fires: align: 2 same_row -> win",
        ),
    ]);
}

#[test]
fn an_inherited_dead_material_that_cannot_be_proved_says_why() {
    for (text, reason) in [
        ("win_condition { when: no enemy Queen -> win }", "another way to win"),
        ("win_condition { repetition: 3 -> lose }", "another way to win"),
        ("win_condition { checkmate: none }", "no checkmate"),
        ("piece King is Knighted King", "not a plain king"),
        ("piece King is King { keeps_to: ranks 1..2 }", "not a plain king"),
        ("piece King is King { immune_to: piece on dark }", "not a plain king"),
        ("piece King is King { also: \"!1>\" }", "not a plain king"),
        ("piece King is King { moves: \"o1*; ♦\" }", "not a plain king"),
        ("piece King is King { moves: \"1+; ♦\" }", "not a plain king"),
        ("piece King is King { moves: \"1+; p1X; ♦\" }", "not a plain king"),
        ("piece King is King { promote: back_rank -> Queen }", "not a plain king"),
        ("setup { position: \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/8\" }", "no royal"),
        ("piece Rock { in_hand: 1 place: empty }", "placed"),
        ("rules { capture: mandatory }", "compulsory"),
        (
            "turn { phase A { play: piece } do: remove Pawn within 1 of mover }",
            "removes or converts",
        ),
        ("turn { phase A { play: piece } phase B { play: piece } }", "one move"),
        ("turn { phase A { play: piece not King } }", "one move"),
        ("turn { phase A { if: any own Pawn play: piece } }", "one move"),
    ] {
        let compilation = Compilation::of_text("", &chess(text));
        let [warning] = compilation.diagnostics() else {
            panic!("{text}: {:?}", reported(&chess(text)))
        };
        assert!(
            warning.message.contains("`dead_material`") && warning.message.contains(reason),
            "{text}: {warning:?}"
        );
    }
}

#[test]
fn games_that_end_at_once_or_never() {
    let passing = |pass: &str| {
        variant("tictactoe", &format!("turn {{ phase Move {{ play: Mark pass: {pass} }} }}"))
    };
    assert_reports(&[
        (
            variant(
                "breakthrough",
                "piece Pawn is Pawn { also: \"1+\" to enemy piece  also: \"1X\" if any victim }",
            ),
            "",
        ),
        (
            variant("tictactoe", "piece Mark { place: any_empty_cell in_hand: 4 }"),
            "can_get_stuck: G",
        ),
        (
            variant(
                "checkers",
                "turn { phase M { play: piece pass: always } } win_condition { no_moves_left: none }",
            ),
            "",
        ),
        (ending("when: any own Rook on corner -> win"), "over_at_start: G"),
        (chess("setup { position: \"k7/pqr5/8/8/8/8/1q6/K1r5\" }"), "over_at_start: G"),
        (variant("tictactoe", "setup { position: \"mmm/3/3\" }"), "over_at_start: G"),
        (variant("tictactoe", "setup { position: \"MMM/3/3\" }"), ""),
        (
            variant(
                "tictactoe",
                "piece Mark { place: empty then remove Mark within 1 } win_condition { no_pieces_left: opponent -> win }",
            ),
            "over_at_start: G",
        ),
        (passing("always"), "can_run_forever: G"),
        (
            passing("always } } rules { pass: when_stuck } opening { phase First { play: Mark"),
            "can_run_forever: G",
        ),
        (
            variant(
                "amazons",
                "turn { phase A { play: Amazon pass: always } phase B { play: Arrow } }",
            ),
            "",
        ),
        (passing("if count Mark > 4"), ""),
        (
            variant(
                "reversi",
                "rules { pass: none } turn { phase Move { play: Disc pass: if own stuck } }",
            ),
            "can_run_forever: G",
        ),
        (variant("reversi", "turn { phase Move { play: Disc } }"), ""),
        (variant("brandubh", "win_condition { repetition: none }"), "can_run_forever: G"),
        (variant("breakthrough", "piece Pawn { moves: anywhere }"), "can_run_forever: G"),
        (variant("breakthrough", "piece Pawn is Pawn { also: \"0/0\" }"), "can_run_forever: G"),
        (variant("breakthrough", "piece Pawn is Pawn { also: \"c1<; io1<\" }"), ""),
        (variant("breakthrough", "win_condition { no_moves_left: none }"), "can_get_stuck: G"),
        (variant("tictactoe", "win_condition { board_full: none }"), "can_get_stuck: G"),
    ]);
}
