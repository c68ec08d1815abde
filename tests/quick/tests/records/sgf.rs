//! The Smart Game Format. Positions are worked out from its specification.

use piecewise_quick_tests::{at, load, played, random_match};
use piecewise_records::Record;
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Match};

use crate::{chess, finals, loaded, movetext, only, warned_lines};

fn go(size: u8) -> impl Game {
    load(&format!("game Small extends \"go.game\" {{ board {{ size: {size}x{size} }} }}"))
}

fn hex() -> impl Game {
    load("game Small extends \"hex.game\" { board { size: 3x3 } }")
}

/// What follows the last of the root's own properties, with no line ends.
fn body<G: Game>(record: &Record<G>) -> String {
    let text = record.to_sgf().unwrap();
    text.split_once("[Rules:").unwrap().1[17..].replace('\n', "")
}

#[test]
fn go_counts_from_the_top_left() {
    let start = go(3);
    for (text, last) in [
        ("(;SZ[3];B[ba];W[ac])", "1S1/3/s2 w"),
        ("\u{feff}(\r\n; GaMe [1]\r\nSiZe[3:3] ; Black [ba]\r\n)\r\n", "1S1/3/3 b"),
        ("(;SZ[3];B[];W[aa];B[tt])", "s2/3/3 b passes=1"),
        ("(;SZ[3]AB[aa:bb]AW[cc]AE[ab]PL[W])", "SS1/1S1/2s b"),
        ("(;SZ[3]HA[2]AB[aa][cc];W[bb])", "S2/1s1/2S w"),
        ("(;SZ[3]HA[2];AB[aa][cc])", "S2/3/2S b"),
        ("(;SZ[3]AB[aa];W[bb])", "S2/1s1/3 w"),
        ("(;SZ[3];B[aa];W[ba];B[cc];W[ab])", "1s1/s2/2S w"),
        ("(;SZ[3];B[aa](;W[bb];B[cc])(;W[cc]))", "S2/1s1/2S b"),
        ("(;SZ[3];B[aa];AE[aa]AW[bb];B[cc])", "3/1s1/2S b"),
    ] {
        let record = only(&start, text);
        assert_eq!(
            (record.as_match().state().position().as_str(), record.warnings()),
            (last, &[][..]),
            "{text}"
        );
        assert_eq!(finals(&start, record.to_sgf().unwrap()), [last]);
        assert_eq!(finals(&start, record.to_pgn()), [last]);
    }
    assert_eq!(finals(&go(20), "(;SZ[20];B[tt])")[0].rsplit('/').next(), Some("19S b"));
}

#[test]
fn hex_has_the_names_of_its_cells() {
    let won = only(&hex(), "(;GM[11]SZ[3];B[c1];W[a1];B[B2];W[ab];B[a3])");
    assert_eq!(body(&won), ";B[c1];W[a1];B[b2];W[a2];B[a3])");
    assert!(won.to_sgf().unwrap().contains("RE[B+]"));
    for (moves, last) in [
        (";B[b1];W[swap-pieces];B[c3]", "2S/s2/3 b"),
        (";B[b1];W[swap-sides];W[c3]", "2s/3/1S1 w"),
        (";B[b1];W[resign]", "3/3/1S1 b"),
    ] {
        let record = only(&hex(), format!("(;GM[11]SZ[3]{moves})"));
        assert_eq!(
            (record.as_match().state().position(), body(&record)),
            (last.into(), format!("{moves})"))
        );
    }
}

#[test]
fn all_that_a_file_holds_is_saved_again() {
    let moves = "C[one\n\ntwo \\] \\\\ (;B[aa\\])];B[aa]BL[12.5]TE[1]LB[bb:a\\:b][cc:2];N[Aside]\
                 (;W[bb]C[main];B[cc])(;C[first];W[cc](;B[bb])(;B[ab]))(;W[]))";
    let root = "(;GM[1]SZ[3]PB[Zoë]PW[a\\]b]BR[3d]DT[2016-03-09]RE[W+R]KM[7.5]PWT[Round2:x]";
    let record = only(&go(3), format!("{root}{moves}"));
    let tags =
        ["Black", "White", "BR", "Date", "Result", "Round2"].map(|name| record.tag(name).unwrap());
    assert_eq!(tags, ["Zoë", "a]b", "3d", "2016.03.09", "0-1", "x"]);
    assert_eq!(body(&record), moves.replace('\n', ""));
    let saved = record.to_sgf().unwrap();
    assert!(["C[one\n\ntwo", "RE[W+R]", "DT[2016-03-09]"].iter().all(|part| saved.contains(part)));
    assert_eq!(only(&go(3), &saved).to_sgf().unwrap(), saved);
    assert!(movetext(&record.to_pgn()).starts_with("{one two ] \\ (;B[aa])} 1. a3 {BL[12.5]} $1"));
}

#[test]
fn users_text_stays_text() {
    let (start, text) = (go(3), "a]b\\ ;B[aa]) (:\\");
    let mut record = only(&start, format!("1. b2 {{{text}}} *"));
    for name in ["Event", "Annotator", "SZ"] {
        record.set_tag(name, text);
    }
    let opened = only(&start, record.to_sgf().unwrap());
    assert_eq!(["Event", "Annotator", "SZ"].map(|name| opened.tag(name)), [Some(text); 3]);
    assert_eq!(movetext(&opened.to_pgn()), movetext(&record.to_pgn()));
}

#[test]
fn the_result_is_counted_with_the_records_komi() {
    for (komi, result, warned) in [("", "B+1.5", 0), ("KM[9]", "0", 1), ("KM[10,5]", "W+1.5", 1)] {
        let record = only(&go(3), format!("(;SZ[3]{komi};B[bb];W[];B[])"));
        assert!(record.to_sgf().unwrap().contains(&format!("RE[{result}]")), "{komi}");
        assert_eq!(record.warnings().len(), warned);
    }
    assert_eq!(
        only(&go(3), "(;SZ[3]KM[6.5])").warnings(),
        ["line 1: the komi is `6.5`, but any score that Small shows counts 7.5"]
    );
}

#[test]
fn what_other_rules_allow_opens_with_a_warning() {
    for (text, last) in [
        ("(;SZ[3];B[aa]\n;B[cc];W[bb])", "S2/1s1/2S w"),
        ("(;SZ[3];B[];W[];B[]\n;W[bb])", "3/1s1/3 w"),
        ("(;SZ[3];B[aa](;W[bb])\n(;W[aa];B[cc]))", "S2/1s1/3 w"),
        ("(;SZ[3]\nC[Ann [3d]: hi];B[aa])", "S2/3/3 b"),
        ("(;SZ[3]\nPWV[2];B[aa])", "S2/3/3 b"),
    ] {
        let record = only(&go(3), text);
        assert_eq!(
            (record.as_match().state().position(), warned_lines(&record)),
            (last.into(), vec![2]),
            "{text}"
        );
        assert_eq!(finals(&go(3), record.to_sgf().unwrap()), [last]);
    }
    // The last move takes three stones and brings back the board of the first, as superko forbids.
    let repeating = "(;SZ[2];B[aa];W[bb];B[ab];W[ba];B[aa];W[ab];B[aa])";
    assert_eq!(only(&go(2), repeating).as_match().moves().len(), 7);
}

#[test]
fn a_bad_game_is_refused_and_costs_only_itself() {
    for (text, reason) in [
        (
            "(;GM[1];B[aa])",
            "this record's board is 19x19, and that of Small is 3x3; open it with a game that says `board { size: 19x19 }`",
        ),
        ("(;GM[11]SZ[3])", "this is SGF of Hex, not of Small"),
        ("(;SZ[three])", "`three` is not the size of a board"),
        ("(;SZ[3];B[aa];W[aa])", "White's move 2, `W[aa]`: a3 is already taken"),
        ("(;SZ[3];B[ad])", "Black's move 1, `B[ad]`: it is not a point of this board"),
        ("(;SZ[3]AB[aa:zz])", "`AB[aa:zz]`: `aa:zz` is not a point of this board"),
        (
            "(;SZ[3]HA[2];W[aa])",
            "White's move 1, `W[aa]`: `HA` gives a handicap, but no `AB` says where its stones are",
        ),
        ("(;SZ[3];B[aa]", "this `(` has no closing `)`"),
        ("(;SZ[3];B[aa]);W[bb])", "this `)` ends the game, but more of it follows"),
        ("(;SZ[3];B aa)", "expected a property such as `B[dd]`, found `B aa)`"),
    ] {
        let games = finals(&go(3), format!("{text}\n(;GM[1]SZ[3];B[bb])"));
        assert_eq!(games, [format!("line 1: {reason}"), "3/1S1/3 b".into()]);
    }
    assert_eq!(finals(&go(3), "(;SZ[3]C[cut"), ["line 1: this `C[` has no closing `]`"]);
    assert_eq!(finals(&chess(), "(;GM[1]SZ[8])"), ["line 1: this is SGF of Go, not of Chess"]);
    assert_eq!(Record::new(Match::new(chess())).to_sgf(), None);
}

#[test]
fn the_encoding_is_the_one_that_is_declared() {
    let chinese = b"(;CA[gb2312]SZ[3]PB[\xbf\xc2\xbd\xe0])";
    assert_eq!(only(&go(3), chinese).tag("Black"), Some("柯洁"));
    assert_eq!(only(&go(3), "(;CA[gb2312]SZ[3]PB[柯洁])").tag("Black"), Some("柯洁"));
}

#[test]
fn matches_come_back() {
    for (seed, stem) in (0..).zip(["go_9x9", "go_9x9", "hex"]) {
        let start = loaded(stem);
        let game = random_match(&start, seed, 70);
        assert_eq!(
            only(&start, Record::new(game.clone()).to_sgf().unwrap()).as_match().moves(),
            game.moves()
        );
    }
    let start = loaded("go_9x9");
    let ko = played(&at(&start, "moves a2 b2 b1 c1 e5 a1"), "e6");
    assert_eq!(
        only(&start, Record::new(ko.clone()).to_sgf().unwrap()).as_match().states(),
        ko.states()
    );
}

#[test]
fn no_depth_and_no_edit_does_harm() {
    let start = go(3);
    let deep = format!("(;SZ[3]{};B[aa]{})", "(".repeat(50_000), ")".repeat(50_000));
    assert_eq!(finals(&start, deep), ["S2/3/3 b"]);
    let text = "(;GM[1]SZ[3]HA[2]AB[aa:ab]C[é\\]];W[bb](;B[]TE[1];AE[bb]PL[B];B[cc])(;C[x];B[ca]))";
    let mut rng = Rng::new(1);
    for _ in 0..1_000 {
        let mut characters: Vec<char> = text.chars().collect();
        for _ in 0..=rng.below(3) {
            let [from, to] = [(); 2].map(|()| rng.below(characters.len() as u32) as usize);
            characters[to] = if from % 4 == 0 { '\n' } else { characters[from] };
        }
        let edited: String = characters.into_iter().collect();
        for record in Record::read(&start, edited.as_bytes()).flatten() {
            let saved = record.to_sgf().unwrap();
            assert_eq!(
                finals(&start, &saved),
                [record.as_match().state().position()],
                "{edited}\n{saved}"
            );
        }
    }
}
