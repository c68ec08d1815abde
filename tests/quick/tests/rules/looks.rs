//! How pieces and boards are drawn.

use std::fs;
use std::path::PathBuf;

use piecewise_compiler::{Code, Compilation};
use piecewise_quick_tests::{bundled, interpret};
use piecewise_runtime::facts::{BoardStyle, Figure, Occupant};
use piecewise_runtime::{Cell, Game};

fn figures(start: &impl Game, player: u8) -> Vec<Figure> {
    let game = start.description();
    (0..game.pieces().len() as u8)
        .map(|piece| game.look(Occupant { player, piece }).figure)
        .collect()
}

#[test]
fn figures_follow_from_the_rules() {
    use Figure::{Bishop, Cross, Crowned, Disc, King, Knight, Letter, Nought, Pawn, Queen, Rook};
    assert_eq!(
        figures(&bundled("capablanca_chess"), 1),
        [Pawn, Knight, Bishop, Rook, Queen, King, Letter, Letter]
    );
    assert_eq!(figures(&bundled("international_draughts"), 0), [Disc, Crowned]);
    assert_eq!([0, 1].map(|player| figures(&bundled("tictactoe"), player)[0]), [Cross, Nought]);
}

#[test]
fn a_piece_looks_like_a_chessman_only_if_it_moves_just_like_one() {
    use Figure::{Disc, King, Letter, Rook};
    let figure = |moves: &str, others: &str| {
        let text = format!(
            "game G {{ board {{ size: 5x5 }} players {{ player X player O }} piece T {{ moves: \"{moves}\" }} {others} }}"
        );
        [0, 1].map(|player| figures(&interpret(&text), player)[0])
    };
    assert_eq!(
        [figure("n+", ""), figure("1*", ""), figure("1+", "")],
        [[Rook; 2], [King; 2], [Disc; 2]]
    );
    for moves in ["on+", "cn+", "2-4+", "%n+", "pn+", "n+; !2+", "n+; ^2X"] {
        assert_eq!(figure(moves, "piece U { moves: \"1X\" }"), [Letter; 2], "{moves}");
    }
}

#[test]
fn an_author_chooses_figures_and_colours() {
    let start = interpret(
        r##"game G { board { size: 3x3 } players { player A { color: "#102030" } player B }
            piece S { place: any_empty_cell  image: rook, cross }
            piece T { place: any_empty_cell  color: "#f00" }
            win_condition { board_full: no_winner -> draw } }"##,
    );
    let look = |player, piece| start.description().look(Occupant { player, piece });
    assert_eq!((look(0, 0).figure, look(1, 0).figure), (Figure::Rook, Figure::Cross));
    assert_eq!((look(0, 0).colour, look(1, 1).colour), ([0x10, 0x20, 0x30], [0xff, 0, 0]));
}

#[test]
fn an_image_is_read_from_beside_its_file() {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("looks");
    fs::create_dir_all(&folder).unwrap();
    let compile = |picture: &str| {
        fs::write(folder.join("star.svg"), picture).unwrap();
        let rules = r#"game G extends "chess.game" { piece Queen is Queen { image: "star.svg" } }"#;
        fs::write(folder.join("g.game"), rules).unwrap();
        Compilation::of_file(&folder.join("g.game"))
    };
    let good = compile(r#"<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>"#);
    assert!(figures(&good.interpret().unwrap(), 0).contains(&Figure::Picture(0)));
    assert!(good.paths().any(|path| path.ends_with("star.svg")));
    assert_eq!(compile("GIF89a").diagnostics()[0].code, Code::InvalidImage);
}

#[test]
fn chessmen_are_known_among_hexagons_and_with_hands() {
    let chess = figures(&bundled("chess"), 0);
    assert_eq!(figures(&bundled("glinski_chess"), 0), chess);
    assert_eq!(figures(&bundled("crazyhouse"), 0)[..6], chess);
}

#[test]
fn the_looks_block_describes_the_board() {
    let start = bundled("xiangqi");
    let scenery = &start.description().scenery;
    assert_eq!((scenery.style, scenery.river), (Some(BoardStyle::Intersections), Some(4)));
    assert_eq!(scenery.lines[0], [Cell::new(9, 3), Cell::new(7, 5)]);
    assert_eq!(scenery.tints[0].1.cells().count(), 18);
    let generals = [0, 1].map(|player| scenery.glyph(Occupant { player, piece: 0 }));
    assert_eq!(generals, [Some('帥'), Some('將')]);
    assert_eq!(figures(&start, 0), [Figure::PaleDisc; 7]);
    assert_eq!(bundled("nine_mens_morris").description().scenery.paths.len(), 32);
}

#[test]
fn a_variant_does_without_the_inherited_looks_that_do_not_fit() {
    let text = r#"game G extends "go.game" { board { size: 5x5 } }"#;
    assert!(Compilation::of_text("g.game", text).diagnostics().is_empty());
    assert_eq!(interpret(text).description().scenery.dots.cells().count(), 0);
    assert_eq!(bundled("minishogi").description().scenery.glyphs.len(), 20);
}

#[test]
fn looks_leave_the_fingerprint_alone() {
    let fingerprint = |looks: &str| {
        let start = interpret(&format!(r#"game G extends "chess.game" {{ {looks} }}"#));
        start.description().facts.fingerprint
    };
    assert_eq!(fingerprint(""), fingerprint("looks { style: plain  tint: red on d4 }"));
}

#[test]
fn each_mistake_in_looks_is_reported_once() {
    for (entry, code, message) in [
        ("style: intersection", Code::Syntax, "found `intersection`"),
        ("line: a1", Code::InvalidRange, "a line needs two cells"),
        ("line: a1 z9", Code::UnknownWord, "there is no cell named `z9`"),
        ("dots: own Pawn", Code::MisplacedWord, "only cells can be named here"),
        ("tint: red d4", Code::Syntax, "expected `on`"),
        ("river: after rank 8", Code::InvalidRange, "8 is out of range"),
        ("glyphs: Kong \"K\"", Code::UnknownWord, "there is no piece named `Kong`"),
        ("glyphs: King", Code::Syntax, "a character in quotes"),
        ("glyphs: King \"王将\"", Code::Syntax, "is not one visible character"),
        ("glyphs: King \"a\" \"b\" \"c\"", Code::InvalidImage, "has 2 owners, but 3 glyphs"),
    ] {
        let text = format!(r#"game G extends "chess.game" {{ looks {{ {entry} }} }}"#);
        let compilation = Compilation::of_text("g.game", &text);
        let [fault] = compilation.diagnostics() else {
            panic!("{entry}: {:?}", compilation.diagnostics())
        };
        assert!(fault.code == code && fault.message.contains(message), "{entry}: {fault:?}");
    }
}
