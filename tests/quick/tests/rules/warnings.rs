//! A line that cannot do what it says is reported, at that line, and a line that can is not.

use piecewise_compiler::{Compilation, Style};

use crate::reported;

fn variant(parent: &str, text: &str) -> String {
    format!("game G extends \"{parent}.game\" {{ {text} }}")
}

fn chess(text: &str) -> String {
    variant("chess", text)
}

fn knight(keys: &str) -> String {
    chess(&format!("piece Knight is Knight {{ {keys} }}"))
}

/// Chess with no `dead_material`, which most rules about winning would rule out.
fn ending(lines: &str) -> String {
    chess(&format!("win_condition {{ dead_material: none {lines} }}"))
}

/// Checkers with a counter that grows, and something after its move.
fn turn(rest: &str) -> String {
    let main = "phase Main { play: own piece } do: add 1 to own coins";
    variant("checkers", &format!("counters {{ coins: 0 of 0..4 }} turn {{ {main} {rest} }}"))
}

/// A game on 4x4 for two who have no direction.
fn small(text: &str) -> String {
    format!("game G {{ board {{ size: 4x4 }} players {{ player A player B }} {text} }}")
}

/// The same, with stones that are placed, and endings for them.
fn stones(keys: &str, endings: &str) -> String {
    small(&format!(
        "piece S {{ place: {keys} }} win_condition {{ {endings} no_moves_left: opponent -> draw }}"
    ))
}

/// The same, with one moving piece each.
fn movers(pieces: &str, endings: &str) -> String {
    let setup = "setup { position: \"m3/4/4/M3\" }";
    small(&format!("{pieces} {setup} win_condition {{ {endings} repetition: 3 -> draw }}"))
}

fn mover(keys: &str) -> String {
    movers(&format!("piece M {{ {keys} }}"), "no_moves_left: opponent -> win")
}

/// Each game draws that one warning, or with `""` none.
fn assert_warnings(table: &[(String, &str)]) {
    let wrong = table.iter().filter(|(text, wanted)| reported(text).join("; ") != *wanted);
    let wrong: Vec<String> = wrong
        .map(|(text, wanted)| format!("{text}\n  wanted {wanted}\n  found {:?}", reported(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn sets_that_are_always_empty() {
    assert_warnings(&[
        (knight("keeps_to: d4 e4, c3"), "never_fires: d4 e4"),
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
    assert_warnings(&[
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
    assert_warnings(&[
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
    assert_warnings(&[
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

#[test]
fn notation_that_changes_nothing() {
    assert_warnings(&[
        (mover("moves: \"1+; (1X;9X)\""), "never_moves: 9X"),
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
    assert_warnings(&[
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
    assert_warnings(&[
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
    assert_warnings(&[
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

#[test]
fn phases_that_fall_short() {
    let course = |phases: &str| variant("checkers", &format!("turn {{ {phases} }}"));
    assert_warnings(&[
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
    let lines = |endings: &str| stones("empty", endings);
    let moving = |endings: &str| movers("piece M { moves: \"1*\" }", endings);
    assert_warnings(&[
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
    assert_warnings(&[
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

#[test]
fn an_author_can_allow_a_warning() {
    let hounds = |rules: &str| {
        variant(
            "brandubh",
            &format!("win_condition {{ repetition: none }} define {{ x: d4 }} rules {{ {rules} }}"),
        )
    };
    assert_warnings(&[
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
