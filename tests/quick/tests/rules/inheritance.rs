//! `use`, `is`, descriptors, `extends` and `none`; and the faults of notation.

use std::fs;
use std::path::Path;

use piecewise_compiler::{Code, Compilation, Style};
use piecewise_quick_tests::{at, bundled, interpret, labels};
use piecewise_runtime::Game;
use proptest::prelude::*;

/// A game in which the piece `T` stands among friends and enemies.
fn arena(declaration: &str) -> String {
    format!(
        "game G {{ board {{ size: 7x7 labels: algebraic }} players {{ player A {{ forward: up }} player B {{ forward: down }} }}
piece T {declaration} piece Z {{ symbol: Z }} setup {{ position: \"7/1z1z3/2z4/3(T:A)Z1z/1z5/3z1z1/7\" }} }}"
    )
}

fn first_error(text: &str) -> (Code, String) {
    let compilation = Compilation::of_text("", text);
    let fault = compilation.diagnostics().iter().find(|fault| fault.is_error()).expect(text);
    (fault.code, fault.message.clone())
}

#[test]
fn descriptors_mean_their_notation() {
    for (described, notation) in [
        ("Knighted Ordained Wazir", "1+; nX; ~1/2"),
        ("Crowned Fortified Alfil", "~2X; 1*; n+"),
        ("Locust Queen", "on*; ^n*"),
        ("Locust Ferz", "o1X; ^2X"),
        ("Zodiac Knight", "o~1/2†@1*"),
        ("Slider Knight", "1/2"),
        ("Leaper Rook", "~n+"),
        ("Rider Knight", "n(~1/2)"),
        ("Rider Queen", "n*"),
        ("Hopper Queen", "%n*"),
        ("Hopper Dabbaba", "%2+"),
        ("Rider Knighted Wazir", "n+; n~1/2"),
        ("Knighted Rider Wazir", "n+; ~1/2"),
        ("Rook { also: \"1X; !2+\" }", "1*; 3-9+"),
        ("Knighted Rook { moves: \"1X\" }", "1X; ~1/2"),
    ] {
        let expected = labels(&interpret(&arena(&format!("{{ moves: \"{notation}\" }}"))));
        assert!(!expected.is_empty());
        assert_eq!(labels(&interpret(&arena(&format!("is {described}")))), expected, "{described}");
    }
}

#[test]
fn spellings_of_a_notation_mean_the_same() {
    for spellings in [
        &["cX1>", "c1X>", "cX>1", " c X > 1 "][..],
        &["o1+†@1*; ♦", "o1+?@1*;$", "o1+,†@1*; ♦\u{fe0f}"],
        &["c☺☻n*■", "cfe*d", "c☻☺&*■"],
        &["n~(1/2)", "~1/2&", "n(~1/2)", "(~2/1)n", "~((1/2))n"],
        &["c[Z]n*", "c(Z)n*", "c[Z,P]n*", "c[P][Z]n*"],
        &["~1/2", "|~1,=~2;=~1,|~2"],
    ] {
        let moves = |text: &str| labels(&interpret(&arena(&format!("{{ moves: \"{text}\" }}"))));
        assert!(!moves(spellings[0]).is_empty());
        assert!(spellings.iter().all(|text| moves(text) == moves(spellings[0])), "{spellings:?}");
    }
}

#[test]
fn a_fault_in_notation_points_at_its_character() {
    for (before, rest, message) in [
        ("1+; n", "x", "`x` means nothing in move notation"),
        ("1+;", ";1X", "expected a move here"),
        ("1+†", "", "expected a move here"),
        ("n+; ", "c2", "this leg has no direction"),
        ("~1/2", "X", "a pair cannot be diagonal"),
        ("1+", "2X", "a leg has only one distance"),
        ("%n+", "^", "a leg cannot have both `%` and `^`"),
        ("o1+", "c", "this leg must capture, and `o` forbids it"),
        ("%2+", "(far)", "`(far)` needs `%` or `^`, and no number"),
        ("1+", "☺", "this describes nothing"),
        ("~2/", "0", "a number here must be at least 1"),
        ("", "3-1+", "this range is reversed"),
        ("n", "(1+", "this `(` is never closed"),
        ("c(1+", ",1X)", "these brackets must hold a single leg"),
        ("1*", "♦", "`♦` stands on its own"),
        ("1*; (", "Hostage)", "`Hostage` is prose, not notation"),
        ("c[", "Zed]1+", "no piece has the name, written symbol or tag `Zed`"),
        ("", "100+", "`100` is past the limit of 99"),
        ("1+; ", "n(n*,n*,n*)", "written out, this is past the limit of 512 legs"),
        (
            &"(".repeat(32),
            &format!("(1+{}", ")".repeat(33)),
            "groups are nested past the limit of 32",
        ),
    ] {
        let compilation =
            Compilation::of_text("", &arena(&format!("{{ moves: \"{before}{rest}\" }}")));
        let [fault] = compilation.diagnostics() else { panic!("{:?}", compilation.diagnostics()) };
        let column = "piece T { moves: \"".len() + before.chars().count() + 1;
        assert_eq!((fault.message.as_str(), compilation.location(fault).column), (message, column));
    }
}

#[test]
fn symbols_come_from_the_file_then_the_library_then_the_name() {
    let start = interpret(
        "game G { board { size: 3x3 } players { player A { forward: up } }
         use Knight, Nightrider, Camel, Checker  piece Lord is Rook { symbol: L }  piece Guard is Lord }",
    );
    let pieces = start
        .description()
        .pieces()
        .iter()
        .map(|piece| format!("{} {}", piece.name(), piece.symbol()));
    let expected =
        ["Knight N", "Nightrider A", "Camel C", "Checker B", "Lord L", "Guard G", "CheckerKing D"];
    assert_eq!(pieces.collect::<Vec<_>>(), expected);
}

#[test]
fn library_pawns_promote_within_their_army() {
    let start = interpret(
        "game G { board { size: 3x3 labels: algebraic } players { player A { forward: up } player B { forward: down } }
         use Pawn, BerolinaPawn, King, Rook  piece Camel is Camel { owner: A }  piece Zebra is Zebra { owner: B } }",
    );
    assert_eq!(labels(&at(&start, "3/P2/3 w")), ["a2a3l", "a2a3r"]);
    assert_eq!(labels(&at(&start, "3/p2/3 b")), ["a2a1j", "a2a1r"]);
}

fn folder(name: &str, files: &[(&str, &str)]) -> Compilation {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    Compilation::of_file(&folder.join(files[0].0))
}

#[test]
fn a_parent_is_found_beside_the_file_and_then_among_the_bundled_games() {
    let compilation = folder(
        "lineage",
        &[
            ("child.game", "game Child extends \"chess.game\" { piece Rook is Crowned Rook }"),
            (
                "chess.game",
                "game Mine extends \"chess.game\" { setup { position: \"k7/8/8/8/8/8/8/1R5K\" } }",
            ),
        ],
    );
    assert_eq!(compilation.paths().count(), 2);
    // The rook slides and steps diagonally; the king steps and castles.
    assert_eq!(compilation.interpret().unwrap().legal_moves().len(), 13 + 2 + 3 + 1);
}

#[test]
fn none_deletes_a_key_a_piece_or_a_player() {
    let start = interpret(
        "game G extends \"tictactoe.game\" {
            players { player O none  player Q  player R  turn_order: none }
            piece Mark: none  piece Stone { place: any_empty_cell }
            win_condition { align: none } }",
    );
    assert_eq!(
        start.description().players().iter().map(|player| player.name()).collect::<Vec<_>>(),
        ["X", "Q", "R"]
    );
    assert_eq!(piecewise_runtime::perft(&start, 9), (1..=9).product());
    assert_eq!(
        interpret(
            r#"/// Orthodox chess.
               game Chess extends "chess.game" {
                   rules { standard: pgn  variant: "Standard", "Classical", "Illegal" }
               }"#
        ),
        bundled("chess")
    );
}

#[test]
fn faults_of_inheritance_name_their_file() {
    let cycle = folder(
        "cycle",
        &[("a.game", "game A extends \"b.game\" { }"), ("b.game", "game B extends \"a.game\" { }")],
    );
    let [fault] = cycle.diagnostics() else { panic!("{:?}", cycle.diagnostics()) };
    assert!(
        fault.code == Code::CyclicInheritance
            && cycle.render(fault, Style::Plain).contains("b.game:1:16")
    );

    for (text, code, message) in [
        (
            "game G extends \"ches.game\" { }",
            Code::UnreadableFile,
            "cannot extend `ches.game`: there is no such file",
        ),
        (
            "game G extends chess { }",
            Code::Syntax,
            "expected a file's name in quotes after `extends`",
        ),
        (&arena("is Knigt"), Code::UnknownBasePiece, "there is no piece named `Knigt`"),
        (
            &arena("is Nighted Rook"),
            Code::UnknownBasePiece,
            "there is no descriptor named `Nighted`",
        ),
        (&arena("is Rook Knight"), Code::Syntax, "`Rook` names a piece, so nothing can follow it"),
        (&arena("is U piece U is T"), Code::CyclicInheritance, "`T` is defined in terms of itself"),
        (
            "game G extends \"chess.game\" { piece Rok none }",
            Code::UnknownBasePiece,
            "there is no such piece to delete",
        ),
    ] {
        assert_eq!(first_error(text), (code, message.into()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_notation_is_played_or_explained(text in r"([n123~%^@coipw+X*><=|☺■†,;()!/-]|1/2|\(far\)|\(away\)|\[Z\]|n\(|[+X*]\)){1,9}") {
        let compilation = Compilation::of_text("", &arena(&format!("{{ moves: \"{text}\" }}")));
        prop_assert!(!compilation.emit(&"::piecewise".parse().unwrap()).is_empty());
        let moves = compilation.interpret().map(|start| start.legal_moves().len());
        prop_assert_eq!(moves.is_none(), compilation.diagnostics().iter().any(|fault| fault.is_error()));
        prop_assert!(moves.is_none() || piecewise_compiler::piece_sheet(&text, Style::Plain).is_ok() || text.contains('!'));
    }
}

#[test]
fn a_replaced_piece_keeps_its_letter_and_a_named_one_gets_the_librarys() {
    for piece in [
        "piece Knight { moves: \"~1/3\" }",
        "piece Bishop is Camel",
        "piece Pawn { moves: \"o1>; cw[P]X1>; io2>\" }",
    ] {
        let text = format!("game G extends \"chess.game\" {{ {piece} }}");
        assert_eq!(Compilation::of_text("", &text).diagnostics(), []);
        assert_eq!(interpret(&text).position(), bundled("chess").position());
    }
    let start = interpret(
        "game G { board { size: 1x3 } players { player A }
         piece Knight { moves: \"2+\" } piece King { moves: \"1+\" } setup { position: \"NK1\" } }",
    );
    assert_eq!(labels(&start), ["0 1 0 2"]);
}

#[test]
fn a_variant_is_warned_of_what_it_breaks() {
    for (body, message) in [
        (
            "piece King is King { moves: \"1*; ~1/2\" }",
            "no piece is royal, so there is no checkmate",
        ),
        ("piece Knight { moves: \"!1+\" }", "this piece has no move"),
        ("piece Knight is Knight { also: \"1X=\" }", "this move can never be made"),
        (
            "win_condition { stalemate: opponent -> draw  stalemate: opponent -> win  dead_material: none }",
            "this ending can never happen: another with the same condition comes first",
        ),
    ] {
        let compilation =
            Compilation::of_text("", &format!("game G extends \"chess.game\" {{ {body} }}"));
        let messages: Vec<&str> =
            compilation.diagnostics().iter().map(|fault| fault.message.as_str()).collect();
        assert_eq!((messages, compilation.has_errors()), (vec![message], false));
    }
    let orphan =
        Compilation::of_text("mine.game", "game G extends \"chess.game\" { piece Queen none }");
    assert!(
        orphan.diagnostics()[0].help.as_ref().unwrap().starts_with("mine.game inherits this entry")
    );
}
