//! Sets, comparisons and names.

use crate::tables::*;

#[test]
fn sets_that_are_always_empty() {
    assert_reports(&[
        (knight("keeps_to: d4 e4, c3"), "never_fires: d4 e4"),
        (knight("keeps_to: (edge, corner) corner"), ""),
        (knight("keeps_to: edge not (edge, corner)"), "never_fires: edge not (edge, corner)"),
        (knight("immune_to: Rook not unmoved"), ""),
        (knight("also: \"1+\" if any empty victim"), ""),
        (knight("keeps_to: dark light"), "never_fires: dark light"),
        (knight("keeps_to: not cell"), "never_fires: not cell"),
        (knight("keeps_to: not (dark, light)"), "never_fires: not (dark, light)"),
        (knight("keeps_to: not (dark unmoved)"), ""),
        (knight("immune_to: Pawn Rook"), "never_fires: Pawn Rook"),
        (knight("immune_to: own enemy"), "never_fires: own enemy"),
        (knight("immune_to: empty unmoved"), "never_fires: empty unmoved"),
        (knight("immune_to: Pawn, Rook"), ""),
        (knight("also: \"1+\" if any enemy mover"), "never_fires: enemy mover"),
        (knight("also: \"1+\" if any own mover"), ""),
        (knight("also: \"1+\" if any Pawn Rook victim"), "never_fires: Pawn Rook victim"),
        (knight("also: \"1+\" if any (Pawn, Rook) victim"), ""),
        (knight("also: \"1+\" if King is royal"), ""),
        (knight("also: \"1+\" if any enemy Rook not victim"), ""),
        (
            variant("capablanca_chess", "piece Rook is Rook { keeps_to: rank 9 }"),
            "never_fires: rank 9",
        ),
        (variant("capablanca_chess", "piece Rook is Rook { keeps_to: file 9 }"), ""),
        (variant("checkers", "piece King is King { keeps_to: light }"), "never_fires: light"),
        (variant("brandubh", "piece Warrior is Warrior { immune_to: enemy King }"), ""),
        (ending("when: any own Rook on d4 e4 -> win"), "never_fires: own Rook on d4 e4"),
        (
            chess("define { hill: d4 d5 } piece Rook is Rook { keeps_to: not hill }"),
            "never_fires: d4 d5",
        ),
        (stones("empty", "when: any P -> win"), "never_fires: P"),
    ]);
}

#[test]
fn sets_that_lack_what_their_rule_needs() {
    let alone = "game G { board { size: 2x2 } players { player A } piece S { place: empty then remove enemy S }
        win_condition { board_full: no_winner -> win } }";
    assert_reports(&[
(knight("also: \"o1+\" if any victim"), "never_fires: victim"),
(stones("empty provided count victim < 2 then remove S within 1", ""), "never_fires: victim"),
(knight("also: \"1+\" if any victim then remove self"), ""),
(turn("do: add 1 to own coins if any victim attacking own King"), "partly_ignored: attacking"),
(turn("do: add 1 to own coins if any mover attacking enemy King"), ""),
(stones("empty keeps_to: within 1", ""), "partly_ignored: within 1"),
        (knight("immune_to: empty"), "never_fires: empty"),
        (knight("immune_to: own piece"), "never_fires: own piece"),
        (mover("moves: \"o1+\" immune_to: piece"), "never_fires: piece"),
        (mover("moves: \"1+; cf1X\" immune_to: own piece"), ""),
        (mover("moves: through \"3+\" immune_to: own piece"), ""),
        (mover("moves: \"o1+\" then remove piece within 1 immune_to: own piece"), ""),
        (stones("empty then convert S within 1 immune_to: enemy S on edge", ""), ""),
        (knight("zone: within 1 stops Knight"), "never_fires: Knight"),
        (knight("zone: within 1 stops Bishop"), ""),
        (knight("also: \"1+\" then remove empty"), "never_fires: empty"),
        (knight("also: \"1+\" then remove victim"), "never_fires: victim"),
        (knight("also: like empty"), "never_fires: empty"),
        (knight("require: no empty attacking self"), "never_fires: attacking"),
        (stones("empty then convert own S", ""), "never_fires: own S"),
        (stones("own S", "board_full: no_winner -> draw"), "over_at_start: G; never_fires: own S"),
        (stones("empty", "board_full: no_winner -> most enemy S"), "never_fires: enemy S"),
        (stones("empty", "board_full: no_winner -> most S on edge"), ""),
        (
            small("piece X { owner: A place: empty then convert O within 1 } piece O { owner: B place: empty then convert X within 1 }
                win_condition { board_full: no_winner -> draw }"),
            "never_fires: O within 1; never_fires: X within 1",
        ),
        (alone.into(), "never_fires: enemy S"),
    ]);
}

#[test]
fn comparisons_with_one_answer() {
    let asks = |claim: &str| turn(&format!("do: subtract 1 from enemy coins if {claim}"));
    assert_reports(&[
        (asks("own coins > 4"), "never_fires: own coins > 4"),
        (asks("own coins > 3"), ""),
        (asks("own coins >= 0"), "never_fires: own coins >= 0"),
        (asks("own coins >= 1"), ""),
        (asks("own coins = 5"), "never_fires: own coins = 5"),
        (asks("own coins = 4"), ""),
        (asks("0 = own coins"), ""),
        (asks("-1 = own coins"), "never_fires: -1 = own coins"),
        (asks("own coins < 5"), "never_fires: own coins < 5"),
        (asks("own coins < enemy coins"), ""),
        (asks("count piece > 32"), "never_fires: piece > 32"),
        (asks("count piece > 31"), ""),
        (knight("worth: 3 also: \"1+\" if worth piece > 191"), ""),
        (knight("worth: 3 also: \"1+\" if worth piece > 192"), "never_fires: piece > 192"),
        (
            chess(
                "counters { gold: 2 of 0..9 } piece Rook is Rook { also: \"1X\" if own gold > 2 }",
            ),
            "never_fires: own gold > 2",
        ),
        (
            chess(
                "counters { gold: 2 of 0..9 } piece Rook is Rook { also: \"1X\" if own gold > count Pawn }",
            ),
            "",
        ),
    ]);
}

#[test]
fn names_that_no_rule_uses() {
    assert_reports(&[
        (chess("define { hill: d4 }"), "unused_name: hill"),
        (chess("define { hill: d4  top: hill }"), "unused_name: hill; unused_name: top"),
        (chess("define { rich: any Queen } piece Rook is Rook { also: \"1X\" if rich }"), ""),
        (chess("counters { gold: 0 of 0..9 }"), "unused_name: gold"),
        (turn(""), ""),
        (turn("phase Bid { choose: bid from 0..2 }"), "unused_name: bid"),
        (
            turn(
                "phase Bid { option Go { phase Say { choose: bid from 0..2 do: add bid to own coins } } }",
            ),
            "",
        ),
        (knight("tags: horse"), "unused_name: horse"),
        (knight("tags: horse also: \"c[horse]1+\""), ""),
        (knight("tags: horse immune_to: horse"), ""),
        (
            chess(
                "piece Knight is Knight { tags: horse } piece Pawn is Pawn { promote: back_rank -> own piece not horse not royal }",
            ),
            "",
        ),
        (knight("tags: K"), ""),
        (knight("worth: 3"), "unused_name: 3"),
        (mover("moves: \"1*; ♦\""), "unused_name: ♦"),
        (mover("moves: \"o1*; c[♦]1+; ♦\""), ""),
        (
            movers(
                "piece M { moves: \"1*; ♦\" }",
                "when: no enemy royal -> win no_moves_left: opponent -> win",
            ),
            "",
        ),
    ]);
}
