//! Notation, the other keys of a piece, and the settings that they obey.

use crate::tables::*;

#[test]
fn notation_that_changes_nothing() {
    assert_reports(&[
        (mover("moves: \"1+; (1X;9X)\""), "never_moves: 9X"),
        (mover("moves: \"1+; %1X\""), "never_moves: %1X"),
        (mover("moves: \"1+; c[P]1X\""), "never_moves: c[P]1X"),
        (mover("moves: \"1+; p[P]1X\""), "never_moves: p[P]1X"),
        (variant("checkers", "piece King is King { also: \"1+\" }"), "never_moves: 1+"),
        (
            variant("connectfour", "piece Disc { place: empty moves: \"c~6|\" }"),
            "never_moves: c~6|",
        ),
        (mover("moves: \"1+†4X\""), "never_moves: 4X"),
        (mover("moves: \"1+; 4(1X)\""), "never_moves: 4(1X)"),
        (mover("moves: \"1+; 1X(away)\""), "never_moves: 1X(away)"),
        (mover("moves: \"1+; ~1|,~2=\""), ""),
        (mover("moves: \"n+; !1X\""), "never_moves: !1X"),
        (mover("moves: \"n+; !3+\""), ""),
        (mover("moves: \"n+; !1+,1+\""), ""),
        (mover("moves: \"1+,1X; !~1/2\""), ""),
        (mover("moves: \"n+\" to edge also: \"!2+\""), "partly_ignored: !2+"),
        (mover("moves: \"n+; !2+\" also: \"nX\" to edge"), ""),
        (mover("moves: \"n+; !2+\" to edge also: \"1X\""), ""),
        (mover("moves: \"n+; !2+\" to edge also: \"~2+\""), "partly_ignored: !2+"),
        (mover("moves: anywhere also: \"!1*\""), "partly_ignored: !1*"),
        (mover("moves: \"1+\" also: through \"2-3+\""), "partly_ignored: 2-3+"),
        (mover("moves: \"1+\" also: through \"2+; 3+; nX\""), ""),
        (mover("moves: \"1+\" also: through \"4+\""), "never_moves: 4+"),
        (mover("moves: \"1+\" to at \"on*\""), "partly_ignored: on*"),
        (mover("moves: \"1+\" to not at \"~4X\""), "never_moves: ~4X"),
        (mover("moves: \"o[K]1+\""), "never_fires: K"),
        (mover("moves: \"o[M]1+\""), ""),
        (mover("moves: \"1+; cw1X\""), "never_moves: cw1X"),
        (mover("moves: \"1-2+; cw1X\""), ""),
        (mover("moves: \"1+; ~2+; cw1X\""), ""),
        (mover("moves: \"1+,1+; cw1X\""), ""),
        (chess("piece Queen is Queen { also: \"i~1/2\" }"), ""),
        (stones("empty moves: \"1+; io2+\"", "repetition: 3 -> draw"), "never_moves: io2+"),
        (chess("piece Rook is Slider Rook"), "never_fires: Slider"),
        (chess("piece Rook is Rider Reaper"), "never_fires: Rider"),
        (chess("piece Rook is Leaper Rook"), ""),
    ]);
}

#[test]
fn keys_of_a_piece_that_never_apply() {
    let pawn = |keys: &str| chess(&format!("piece Pawn is Pawn {{ {keys} }}"));
    let king = |keys: &str| chess(&format!("piece King is King {{ {keys} }}"));
    let army = |replace: &str| {
        chess(&format!(
            "use Camel army A {{ replace: {replace} }} army B {{ replace: Pawn -> Camel }} opening {{ phase M {{ by: all choose: army }} }}"
        ))
    };
    assert_reports(&[
        (chess("piece Knight { also: \"1+\" }"), "never_moves: Knight"),
        (
            chess("piece Queen is Aanca piece Rook is Rook { zone: within 1 stops enemy piece }"),
            "partly_ignored: enemy piece",
        ),
        (chess("piece Queen is Aanca piece Rook is Rook { zone: within 1 stops Bishop }"), ""),
        (
            chess(
                "piece Queen { moves: \"~1|,~2=\" } piece Rook is Rook { zone: within 1 stops piece }",
            ),
            "",
        ),
        (chess("piece Knight { color: red }"), "never_moves: Knight"),
        (chess("piece Knight { moves: \"0/0\" }"), ""),
        (variant("tictactoe", "piece Mark { place: any_empty_cell }"), ""),
        (
            chess(
                "piece Rock { keeps_to: edge } setup { position: \"k7/pqrbn3/8/8/(Rock:White)7/8/8/K7\" }",
            ),
            "never_fires: edge",
        ),
        (pawn("promote: back_rank -> Queen of any army"), "never_fires: promote"),
        (
            pawn("promote: back_rank -> own piece not Q not R not B not N not royal"),
            "never_fires: promote",
        ),
        (pawn("moves: \"1<=\""), ""),
        (pawn("moves: like own Rook promote: back_rank -> Queen"), ""),
        (
            variant(
                "checkers",
                "piece Man { place: empty moves: \"1X<\" promote: back_rank -> King }",
            ),
            "",
        ),
        (variant("checkers", "piece King { moves: \"1X<\" promote: back_rank -> Man }"), ""),
        (pawn("moves: \"1<=\" promote: back_rank -> Queen"), "never_fires: promote"),
        (pawn("moves: \"1<=\" promote: rank 1 -> Queen"), ""),
        (
            variant("four_player_chess", "piece Pawn is Pawn { promote: d1 d2 -> Queen }"),
            "never_fires: promote; never_fires: d1 d2",
        ),
        (king("castle: 2 with Rook castle: 5 with Rook"), "never_fires: castle: 5 with Rook"),
        (king("castle: 2 with Rook, Pawn"), "never_fires: Pawn"),
        (king("castle: 2 right with Rook castle: 3 left with Rook"), ""),
        (army("Rook -> Rook"), "never_fires: Rook"),
        (army("Camel -> Rook"), "never_fires: Camel"),
        (army("Knight -> Camel"), ""),
    ]);
}

#[test]
fn settings_that_nothing_obeys() {
    let checkers = |text: &str| variant("checkers", text);
    let alone = "game G { board { size: 2x2 } players { player A } piece S { place: empty }
        rules { pass: when_stuck } win_condition { board_full: no_winner -> win } }";
    assert_reports(&[
        (chess("rules { victims: block }"), "never_fires: victims: block"),
        (checkers("rules { victims: block }"), ""),
        (
            checkers("piece King { moves: \"o1X\" also: \"^2X,†n(^2X)\" to edge }"),
            "partly_ignored: also: \"^2X,†n(^2X)\" to edge",
        ),
        (checkers("piece King { moves: \"^2X,†n(^2X)\" also: \"o1X\" to edge }"), ""),
        (variant("english_draughts", "piece King { moves: \"o1X; ^2X,†n(^2X)\" to edge }"), ""),
        (chess("rules { promotion: ends_move }"), "never_fires: promotion: ends_move"),
        (chess("rules { promotion: continues }"), "never_fires: promotion: continues"),
        (
            chess(
                "piece Queen is Checker { promote: none } rules { promotion: continues victims: block }",
            ),
            "",
        ),
        (checkers("rules { promotion: ends_move }"), ""),
        (
            checkers("piece King { moves: \"o1X; ^2X\" } rules { promotion: continues }"),
            "never_fires: promotion: continues",
        ),
        (
            variant("amazons", "rules { promotion: ends_move capture: longest }"),
            "never_fires: promotion: ends_move; never_fires: capture: longest",
        ),
        (variant("amazons", "rules { pass: when_stuck }"), ""),
        (variant("breakthrough", "board { gravity: down }"), "never_fires: gravity: down"),
        (alone.into(), "never_fires: pass: when_stuck"),
    ]);
}

#[test]
fn directions_that_nobody_gave() {
    assert_reports(&[
        (
            variant(
                "tictactoe",
                "players { player X { forward: up } } piece Mark { place: rank 1 }",
            ),
            "assumed_direction: rank 1",
        ),
        (
            variant(
                "tictactoe",
                "players { player X { forward: up } } piece Extra { owner: X place: rank 1 }",
            ),
            "",
        ),
        (stones("empty", "when: any own S on back_rank -> win"), "assumed_direction: on back_rank"),
        (stones("rank 1", ""), "assumed_direction: rank 1"),
        (stones("ranks 2..3", ""), ""),
        (stones("empty provided no S at \"1>\"", ""), "assumed_direction: 1>"),
        (stones("empty provided no S at \"1|\"", ""), ""),
        (knight("keeps_to: ranks 1..4"), ""),
    ]);
}
