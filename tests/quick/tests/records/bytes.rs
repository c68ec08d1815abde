//! Encodings, big files, and input that fails or is no text.

use std::io::{self, Read};

use piecewise_records::Record;
use piecewise_runtime::Game;

use crate::{SPANISH, SPANISH_MOVES, chess, finals, only, resaved};

/// A game whose moves cost next to nothing.
const PACE: &str = r#"game Pace {
    board { size: 1x3  labels: algebraic }
    players { player Only }
    piece Walker { moves: "1+" }
    setup { position: "W2" }
}"#;

#[test]
fn every_encoding_gives_the_same_game() {
    let text = "[White \"Réti\"]\n\n1. e4 e5 ; é\n2. Nf3\u{a0}Nc6 3. Bb5 ½-½";
    let marked = format!("\u{feff}{text}");
    let inputs: [Vec<u8>; 7] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|character| character as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("{}\u{1a}", text.replace("Bb5", "B\u{200b}b5")).into(),
        marked.into(),
    ];
    for input in inputs {
        let record = only(&chess(), input);
        assert_eq!((record.tag("white"), record.tag("Result")), (Some("Réti"), Some("1/2-1/2")));
        assert_eq!(
            (record.as_match().state().position().as_str(), record.warnings()),
            (SPANISH, &[][..])
        );
    }
}

#[test]
fn windows_1252_keeps_its_letters() {
    let record = only(&chess(), include_bytes!("data/windows_1252.pgn"));
    assert!(record.to_pgn().contains("[White \"Šachy Žatec\"]"));
    for (bytes, name) in
        [(&b"\x8cuvre \x9f"[..], "Œuvre Ÿ"), (b"\xd8", "Ø"), (b"\x805 \xa3 \xb1", "€5 £ ±")]
    {
        assert_eq!(
            only(&chess(), [b"[White \"", bytes, b"\"] *"].concat()).tag("White"),
            Some(name)
        );
    }
}

#[test]
fn an_accent_far_into_a_file_is_read_and_lines_are_still_counted() {
    let filler = format!("{{{}}} 1. e4 *\r\n\r\n", "word ".repeat(1_000)).repeat(40);
    let last = "[White \"Réti\"]\r\n1. e4 -- *";
    let text = format!("\u{feff}{filler}{last}");
    for input in [
        filler.bytes().chain(last.chars().map(|character| character as u8)).collect::<Vec<u8>>(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let record = Record::read(&chess(), &input[..]).nth(40).unwrap().unwrap();
        assert_eq!(record.tag("White"), Some("Réti"));
        assert!(record.warnings()[0].starts_with("line 82:"), "{:?}", record.warnings());
    }
}

#[test]
fn no_character_is_cut_in_two_however_long_its_line() {
    let comment = "é€ ".repeat(250_000);
    let line = format!("1. e4 ; {}\ne5 *", "1-0 ".repeat(3_000));
    assert_eq!(only(&chess(), line).as_match().moves().len(), 2);
    let moves = resaved(&format!("1. e4 {{{comment}}} e5"));
    assert!(moves == format!("1. e4 {{{}}} 1... e5 *", comment.trim_end()));
}

#[test]
fn reading_streams_with_line_ends_or_without() {
    struct Endless(&'static [u8], usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = (&self.0[self.1 % self.0.len()..]).read(buffer)?;
            self.1 += length;
            assert!(self.1 < 3 << 20, "it has read too far ahead");
            Ok(length)
        }
    }
    for game in ["1. e4 e5 *\n", "[Event \"x\"] 1. e4 e5 * "] {
        assert_eq!(
            Record::read(&chess(), Endless(game.as_bytes(), 0)).take(3).flatten().count(),
            3
        );
    }
    let zeros: Vec<_> = Record::read(&chess(), Endless(&[0; 4096], 0)).collect();
    assert!(matches!(&zeros[..], [Err(error)] if error.to_string().contains("not a text file")));
}

#[test]
fn a_file_that_is_no_text_is_named_as_such() {
    let unmarked: Vec<u8> = SPANISH_MOVES.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [&b"\x89PNG\0\0\n1. e4 *"[..], &unmarked] {
        let found = finals(&chess(), input);
        assert!(
            matches!(&found[..], [only] if only.starts_with("line 1: this is not a text file"))
        );
    }
    let padded = format!("{SPANISH_MOVES} *\n\n\0\0\0\n\n{SPANISH_MOVES} *\0\0");
    assert_eq!(finals(&chess(), padded), [SPANISH; 2]);
}

#[test]
fn a_game_that_a_failed_read_cuts_short_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let begun = format!("1. e4 e5\n{}", "\n ".repeat(50_000));
    for (text, last) in [("", "line 1: the disk is gone"), (&begun, "the disk is gone")] {
        let found: Vec<_> = Record::read(&chess(), text.as_bytes().chain(Broken)).collect();
        assert!(
            matches!(&found[..], [Err(error)] if error.to_string().ends_with(last)),
            "{found:?}"
        );
    }
}

#[test]
fn deep_variations_are_read_and_written() {
    let depth = 5_000;
    let game = piecewise_quick_tests::interpret(PACE);
    let nested = "(a1b1 b1a1 (b1a1 a1b1 ".repeat(depth / 2) + &")".repeat(depth);
    let record = only(&game, format!("1. a1b1 {nested}"));
    let text = record.to_pgn();
    assert_eq!((text.matches('(').count(), record.warnings()), (depth, &[][..]));
    assert!(text.lines().all(|line| line.len() < 80));

    let empty =
        format!("1. e4 {}{} e5 2. Nf3 Nc6 3. Bb5", "(".repeat(100_000), ")".repeat(100_000));
    assert_eq!(finals(&chess(), empty), [SPANISH]);
}

#[test]
fn a_game_that_ends_past_the_limit_on_chains_costs_only_itself() {
    let lattice = piecewise_quick_tests::interpret(include_str!("../text/lattice.game"));
    let position = format!("1K14/{}16 b", "2m1m1m1m1m1m1m1/16/".repeat(7));
    let found = finals(&lattice, format!("[FEN \"{position}\"]\n13 14 14 15 *\n\n[Event \"x\"] *"));
    assert!(found[0].starts_with("line 2: the moves lead to too many moves"), "{found:?}");
    assert_eq!(found[1], lattice.position());
}

#[test]
fn a_game_can_have_100_000_moves() {
    let pace = piecewise_quick_tests::interpret(PACE);
    let moves = "a1b1 b1a1\n".repeat(50_000);
    let found = finals(&pace, format!("{moves}a1b1"));
    assert_eq!(found, ["line 50001: a game can have at most 100,000 moves"]);
}

#[test]
fn limits_are_named() {
    let tags = |count: usize| {
        (0..count).map(|tag| format!("[T{tag} \"x\"]\n")).collect::<Vec<_>>().concat()
    };
    assert_eq!(only(&chess(), tags(1_000)).tag("T999"), Some("x"));
    assert_eq!(finals(&chess(), tags(1_001)), ["line 1001: a game can have at most 1,000 tags"]);
    assert_eq!(resaved(&format!("1. e4 {}", "+".repeat(4096))), "1. e4 *");
    let remarks = only(&chess(), format!("{}1. e4", "{c}\n".repeat(10_001)));
    assert_eq!(remarks.warnings(), ["line 10001: passed over `{c}`"]);
    let long = format!("1. e4 {}", "+".repeat(4097));
    assert_eq!(finals(&chess(), long), ["line 1: this word is longer than 4 KiB"]);
    let noisy = only(&chess(), format!("1. e4 {}", "[x y] ".repeat(500)));
    assert_eq!(
        noisy.warnings()[99..],
        ["line 1: passed over `[x y]`", "there are more warnings than these"]
    );
}
