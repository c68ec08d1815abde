//! Boards, teams, hands, memory, effects and scores.

use crate::tables::*;

fn go(text: &str) -> String {
    variant("go_9x9", text)
}

fn board(parent: &str, keys: &str) -> String {
    variant(parent, &format!("board {{ {keys} }}"))
}

#[test]
fn boards_that_cannot_be() {
    assert_reports(&[
        (board("checkers", "cells: hexagons"), "invalid_board_shape: cells: hexagons"),
        (board("tictactoe", "cells: triangles"), "syntax: triangles"),
        (board("connectfour", "wrap: top_to_bottom"), "invalid_board_shape: wrap: top_to_bottom"),
        (board("connectfour", "wrap: left_to_right"), ""),
        (board("hex", "neighbours: all_round"), "invalid_board_shape: neighbours: all_round"),
        (board("tictactoe", "neighbours: all_round"), "never_fires: neighbours: all_round"),
        (board("go_9x9", "neighbours: all_round"), ""),
        (board("go_9x9", "line: a1 a2 z9"), "invalid_board_shape: z9"),
        (board("go_9x9", "line: a1 a2 A1"), "invalid_board_shape: A1"),
        (board("go_9x9", "blocks: 3x4"), "invalid_board_shape: 4"),
        (
            board("gomoku", "size: 26x26 coordinates: skip i"),
            "invalid_board_shape: coordinates: skip i",
        ),
    ]);
}

#[test]
fn teams_that_cannot_be() {
    let teams = |lines: &str| variant("four_player_teams", &format!("players {{ {lines} }}"));
    assert_reports(&[
        (teams("team: Red, Yellow team: Blue"), "invalid_team: `Green` is in no team"),
        (teams("team: Red, Yelow team: Blue, Green"), "invalid_team: Yelow"),
        (teams("team: Red, Blue team: Yellow, Green"), "invalid_team: team: Red, Blue"),
        (teams("team: Yellow, Red team: Green, Blue"), ""),
        (ending("when: no ally piece -> lose"), "misplaced_word: ally"),
    ]);
}

#[test]
fn hands_that_cannot_be() {
    assert_reports(&[
        (knight("demote: Pawn"), "misplaced_word: Pawn"),
        (
            variant("crazyhouse", "piece NewRook is NewRook { demote: King }"),
            "misplaced_word: King",
        ),
        (
            variant("crazyhouse", "piece NewRook is NewRook { demote: Pwn }"),
            "unknown_promotion_target: Pwn",
        ),
        (
            variant("amazons", "rules { captured: to_hand allow: never_moves }"),
            "never_fires: captured: to_hand",
        ),
        (
            ending("} piece Bomb { place: empty then remove enemy Pawn within 1 unless checkmate"),
            "misplaced_word: unless checkmate",
        ),
        (knight("also: \"1+\" unless checkmate"), "misplaced_word: unless checkmate"),
        (
            variant("duck_chess", "piece Duck is Duck { moves: \"1*\" }"),
            "misplaced_word: a piece that is nobody's cannot capture",
        ),
    ]);
}

#[test]
fn memory_and_effects() {
    let after = |line: &str| variant("pentago", &format!("every_move {{ {line} }}"));
    assert_reports(&[
        (go("looks { dim: outside koh }"), "unknown_word: koh"),
        (go("players { player White { bonus: 6.25 } }"), "syntax: 25"),
        (go("memory { spare: nothing }"), "unused_name: spare"),
        (go("memory { Stone: nothing }"), "duplicate_name: Stone"),
        (after("do: store mover into last"), "unknown_word: last"),
        (after("do: change mover into Pebble"), "unknown_word: Pebble"),
        (after("do: shift mover by \"1*\""), "invalid_notation: 1*"),
        (after("do: rotate (a1, a2) clockwise"), "misplaced_word: (a1, a2)"),
        (after("do: rotate (a1, a2, b1, b2) clockwise"), ""),
        (after("require: previously previously any piece"), "misplaced_word: previously any piece"),
        (after("require: not enemy stuck"), "misplaced_word: stuck"),
        (go("every_move { do: add 1 to passes }"), "misplaced_word: passes"),
    ]);
}

#[test]
fn words_that_need_something_of_the_board() {
    let wins = |parent: &str, claim: &str| {
        variant(parent, &format!("win_condition {{ when: {claim} -> win }}"))
    };
    assert_reports(&[
        (wins("gomoku", "count block of own piece > 9"), "misplaced_word: block of own piece"),
        (wins("pentago", "count block like own piece > 9"), "misplaced_word: block like own piece"),
        (wins("tictactoe", "any own piece aligned 4"), "alignment_does_not_fit: 4"),
        (
            variant(
                "cylinder_chess",
                "piece Rook is Rook { also: \"~n+\" if distance = 2 and no King on path }",
            ),
            "misplaced_word: distance; misplaced_word: on path",
        ),
        (
            variant("nine_mens_morris", "win_condition { align: 3 same_row -> win }"),
            "misplaced_word: 3",
        ),
    ]);
}

#[test]
fn scores_and_rules_with_nothing_to_apply_to() {
    let rule = |parent: &str, line: &str| variant(parent, &format!("rules {{ {line} }}"));
    assert_reports(&[
        (ending("when: no Rook -> highest score"), "misplaced_word: score"),
        (chess("players { player Black { bonus: 1 } }"), "misplaced_word: 1"),
        (rule("chess", "prefer: count Queen victim"), "never_fires: prefer: count Queen victim"),
        (rule("antichess", "prefer: count Queen victim"), ""),
        (rule("antichess", "chains: never_reverse"), "misplaced_word: chains: never_reverse"),
        (rule("checkers", "check: if any King"), "never_fires: check: if any King"),
        (rule("checkers", "endings: after_turn"), "never_fires: endings: after_turn"),
        (rule("tictactoe", "repetition: forbidden"), "never_fires: repetition: forbidden"),
        (
            variant("checkers", "win_condition { perpetual_check: 3 -> lose }"),
            "never_fires: perpetual_check: 3 -> lose",
        ),
    ]);
}
