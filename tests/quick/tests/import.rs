//! Variants of Fairy-Stockfish, and Betza's notation. The counts and results in `tests/data/import` are that program's.

use std::collections::HashMap;

use piecewise_compiler::{Compilation, Loaded, Style, betza, piece_sheet};
use piecewise_import::{File, Refusal};
use piecewise_quick_tests::{at, load};
use piecewise_runtime::{Game, Outcome, perft};
use proptest::prelude::*;

const VARIANTS: &str = include_str!("../../data/import/variants.ini");

fn import(text: &str, name: &str) -> Result<String, Refusal> {
    File::parse(text)?.import(name)
}

#[test]
fn counts_and_results_agree() {
    let (file, mut games) = (File::parse(VARIANTS).unwrap(), HashMap::<&str, Loaded>::new());
    for line in include_str!("../../data/import/counts.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let start =
            games.entry(fields[0]).or_insert_with(|| load(&file.import(fields[0]).unwrap()));
        let state = if fields[2] == "start" { start.clone() } else { at(start, fields[2]) };
        assert_eq!(perft(&state, fields[1].parse().unwrap()).to_string(), fields[3], "{line}");
        let result = state.outcome().map(|outcome| match outcome {
            Outcome::Win(player) if player == state.to_move() => "1",
            Outcome::Win(_) => "-1",
            _ => "0",
        });
        assert!(fields.get(4).is_none_or(|&expected| result == Some(expected)), "{line}");
    }
    assert!(file.names().all(|name| games.contains_key(name)) && games.len() > 80);
}

#[test]
fn a_variant_says_only_what_differs() {
    let text =
        import("[rich:chess]\narchbishop = a\npromotionPieceTypes = a\nnFoldRule = 2", "rich")
            .unwrap();
    let expected = r#"/// The variant rich of Fairy-Stockfish, which starts from its chess.
game Rich extends "chess.game" {
    piece Pawn is Pawn { promote: back_rank -> Archbishop }
    piece Archbishop is Princess { symbol: A }
    rules { variant: "rich" }
    win_condition {
        repetition: 2 -> draw
        dead_material: none
    }
}
"#;
    assert_eq!(text, expected);
}

#[test]
fn a_file_is_read_as_people_type_it() {
    let clean = "[base:gardner]\nmustCapture = true\n[mine:base]\nflagRegionWhite = a5 b5\n";
    let typed = "\u{feff}My variants\r\n\r\n [ mine : base ] ; comes first\r\n\tflagRegionWhite=A5,\u{a0} b5 # two\r\n[base:gardner]\rmustCapture =True";
    assert_eq!(import(typed, "mine"), Ok(import(clean, "mine").unwrap()));
}

#[test]
fn older_spellings_mean_what_the_later_ones_do() {
    for (parent, older, later) in [
        (
            "chess",
            "promotionRank = 7",
            "promotionRegionWhite = *7 *8\npromotionRegionBlack = *1 *2",
        ),
        (
            "chess",
            "doubleStepRank = 3",
            "doubleStepRegionWhite = *2 *3\ndoubleStepRegionBlack = *6 *7",
        ),
        (
            "chess",
            "doubleStepRankMin = 1",
            "doubleStepRegionWhite = *1 *2\ndoubleStepRegionBlack = *7 *8",
        ),
        (
            "crazyhouse",
            "startFen = 4k3/8/8/8/8/8/8/4K3/Qn w",
            "startFen = 4k3/8/8/8/8/8/8/4K3[Qn] w",
        ),
    ] {
        let [older, later] =
            [older, later].map(|text| import(&format!("[a:{parent}]\n{text}"), "a"));
        assert_eq!(older, Ok(later.unwrap()));
    }
}

#[test]
fn a_piece_is_spared_by_a_blast_as_what_it_has_become() {
    let start = load(&import("[a:nocheckatomic]\nblastImmuneTypes = q", "a").unwrap());
    assert_eq!(perft(&at(&start, "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1"), 3), 1855);
}

#[test]
fn a_position_may_name_a_first_move_that_nothing_can_take() {
    let text = "[a:chess]\ncustomPiece1 = p:fmWfcFifmnD\nenPassantTypes = -";
    let start = load(&import(text, "a").unwrap());
    let fen = |field| format!("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq {field} 0 1");
    assert_eq!(at(&start, &fen("d3d4")), at(&start, &fen("-")));
    assert!(start.with_position(&fen("d3")).is_err());
}

#[test]
fn a_refusal_names_the_option_and_its_line() {
    for (text, line, words) in [
        ("[a:chess]\n\nwallingRule = duck", Some(3), "`wallingRule`"),
        ("[b:chess]\ngating = true\n[a:b]", Some(2), "`gating`"),
        ("\n[a:xiangqi]", Some(2), "`chasingRule`, from the built-in `xiangqi`"),
        ("[a:chess]\nmustCaptur = true", Some(2), "did you mean `mustCapture`?"),
        ("[a:chess]\nfreeDrops = true", Some(2), "`freeDrops` is not an option"),
        ("[a:chess]\nmustCapture = yes", Some(2), "`true` or `false`"),
        ("[a:chess]\nmustCapture", Some(2), "no `=`"),
        ("[a:chess]\npromotionPieceTypes = qz", Some(2), "no piece has the letter `z`"),
        ("[a:chess]\ncustomPiece1 = n:NX", Some(2), "`X` means nothing"),
        ("[a:chess]\nflagRegion = z9", Some(2), "`z9` is not a square"),
        ("[a:chess]\nmaxRank = 0\nstartFen = 8 w", Some(3), "`maxRank` is 0"),
        ("[a:chess]\npromotionRegion = *7", Some(2), "as `promotionRegionWhite` and"),
        ("[a:chess]\npromotionRank = 9", Some(2), "a rank from 1 to 8"),
        ("[a:chess]\nknight = n:NN", Some(2), "write `customPiece1 = n:NN`"),
        ("[a:chess]\ncustomPiece1 = r:fRbpR", Some(2), "along one line"),
        ("[a:chess]\ncustomPiece1 = r:R2pR", Some(2), "along one line"),
        ("[a:chess]\npromotionPieceTypes = qk", Some(2), "only one `king`"),
        ("[a:chess]\ncapturesToHand = true", Some(2), "need `pieceDrops = true`"),
        ("[a:chess]\nconnectN = 9", Some(2), "no line of the board"),
        ("[a:chess]\ncastlingRank = 0", Some(2), "no such rank"),
        ("[a:chess]\ncastlingKingsideFile = j", Some(2), "off the board"),
        ("[a:chess]\ncastlingKingPiece = q", Some(2), "leave the `king` attacked"),
        ("[a:chess]\ncastlingRookPieces = *", Some(2), "not `*`"),
        ("[a:chess]\nmobilityRegionWhiteKing = d1 e1 f1", Some(2), "castling would end outside"),
        ("[a:chess]\nmobilityRegionBlackPawn = *7 *6 *5 *4", Some(2), "en passant"),
        ("[a:chess]\nstartFen = 4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", Some(2), "en passant on `d6`"),
        ("[a:chess]\nstartFen = 4k3/8/8/8/8/8/8/4K3 x - - 0 1", Some(2), "`w` or `b`"),
        ("[a:chess]\nstartFen = 8/8/8/8/8/8/8/8 w", Some(2), "no pieces"),
        ("[a:atomic]\nblastImmuneTypes = k", Some(2), "guards a royal piece"),
        ("[a:nocheckatomic]\nflipEnclosedPieces = ataxx", Some(2), "or blasts"),
        ("[a:chess]\nking = k:gQ\ncheckCounting = true", Some(3), "misjudges checks"),
        ("[a:chess]\ncustomPiece1 = n:QlQ2", Some(2), "only the later"),
        ("[a:chess]\njanggiCannon = r\nchecking = false", Some(3), "misjudges checks"),
        ("[a:atomic]\npromotionLimit = q:1", Some(2), "`blastOnCapture`"),
        ("[a:minishogi]", Some(1), "`nFoldValueAbsolute = false` turns it off"),
        ("[a:b]\n[b:c]\n[c:a]", Some(3), "circle: `a` from `b` from `c` from `a`"),
        ("[a:a]", Some(1), "circle"),
        ("[a:chss]", Some(1), "did you mean `chess`?"),
        ("[a:chess]\n[a:gardner]", Some(2), "already defined, on line 1"),
        ("[a:chess", Some(1), "not a heading"),
        ("maxRank = 5\n[a]", Some(1), "before any heading"),
        ("[b:chess]", None, "no variant `a`"),
        ("", None, "no heading"),
    ] {
        let refusal = import(text, "a").unwrap_err();
        assert!(refusal.line == line && refusal.message.contains(words), "{text}: {refusal:?}");
    }
    assert!(import("[a:xiangqi]\nchasingRule = none", "a").is_ok());
}

#[test]
fn betza_becomes_parlett() {
    for (text, expected) in [
        ("RN", "n+; ~1/2"),
        ("K", "1*"),
        ("fmWfceFifmnD", "o1>; c1X>; cw[P]1X>; io2>"),
        ("mRcpR", "on+; c%n+(far)"),
        ("gQ", "%n*"),
        ("nN", "o1+,1X(away)"),
        ("ffN", "~1/2>(narrow)"),
        ("fhNN", "n~1/2>"),
        ("fsW", "1>="),
        ("lbB4", "1-4X<(left)"),
    ] {
        assert_eq!(betza::to_parlett(&betza::parse(text).unwrap()), expected);
    }
    assert_eq!(
        piece_sheet("mQcN", Style::Plain).unwrap()[0],
        "mQcN, in Betza's notation, is on*; c~1/2"
    );
    assert!(piece_sheet("mQcY", Style::Plain).unwrap_err().contains("`Y` means nothing"));
    for wrong in ["Wf", "Y", "pN", "nR", "hW", ""] {
        let text = format!(
            "game A extends \"chess.game\" {{ piece Knight {{ symbol: N moves: betza \"{wrong}\" }} }}"
        );
        let compilation = Compilation::of_text("", &text);
        assert_eq!(compilation.diagnostics()[0].code.to_string(), "invalid_notation", "{wrong}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_edit_of_a_file_causes_a_panic(at in 0..VARIANTS.len(), cut in 0..4_usize, put in "[-0-9a-z*:+~/ \\[\\]=é\n]{0,3}") {
        let text = format!("{}{put}{}", &VARIANTS[..at], &VARIANTS[VARIANTS.len().min(at + cut)..]);
        let heading = text[..at].rsplit('\n').find_map(|line| line.strip_prefix('[')?.split([':', ']']).next());
        match import(&text, heading.unwrap_or("stable")) {
            Ok(game) => prop_assert!(!Compilation::of_text("", &game).has_errors()),
            Err(refusal) => prop_assert!(!refusal.message.is_empty()),
        }
    }
}
