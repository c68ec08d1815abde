//! Check, castling, en passant and their notations, on positions worked out from the rules.

#![allow(deprecated, reason = "some of these games are odd on purpose")]

use piecewise::games::{Antichess, BerolinaChess, Chess, InternationalDraughts};
use piecewise::{Game, Notation, perft};
use piecewise_tests::{
    after, at, both, bundled, castling, interpret, labels, outcome, published_count, refusal,
    refusals,
};

fn san<G: Game>(state: &G) -> Vec<String> {
    let mut moves: Vec<String> = state
        .legal_moves()
        .iter()
        .map(|chosen| state.format_move_in(Notation::San, chosen))
        .collect();
    moves.sort();
    moves
}

fn moves_from<G: Game>(state: &G, origin: &str) -> Vec<String> {
    labels(state).into_iter().filter(|label| label.starts_with(origin)).collect()
}

#[test]
fn mate_outranks_the_fifty_move_draw() {
    both!(Chess::new(), bundled("chess"), |start| {
        let state = at(&start, "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113");
        assert_eq!(outcome(&after(&state, &["Rh3"])), "White wins");
        assert_eq!(outcome(&after(&state, &["Rg1"])), "draw");
    });
}

#[test]
fn en_passant_is_written_only_when_it_is_legal() {
    both!(Chess::new(), bundled("chess"), |start| {
        assert_eq!(
            after(&start, &["e4"]).position(),
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
        );
        assert_eq!(
            at(&start, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"),
            after(&start, &["e4"])
        );
        let open = after(&start, &["e4", "a6", "e5", "d5"]);
        assert_eq!(
            open.position(),
            "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3"
        );
        assert_eq!(
            after(&open, &["exd6 e.p."]).position(),
            "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 3"
        );
        let pinned =
            after(&at(&start, "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1"), &["h5"]);
        assert!(pinned.position().ends_with(" w - - 0 2"));
    });
    both!(BerolinaChess::new(), bundled("berolina_chess"), |start| {
        let state = after(&at(&start, "4k3/4p3/8/3P4/8/8/8/4K3 b - -"), &["e7c5"]);
        assert_eq!(state.position(), "4k3/8/8/2pP4/8/8/8/4K3 w - d6c5 0 2");
        assert_eq!(after(&state, &["d5d6"]).position(), "4k3/8/3P4/8/8/8/8/4K3 b - - 0 2");
        assert_eq!(at(&start, "4k3/8/8/2pP4/8/8/8/4K3 w - d6 0 2"), state);
    });
}

#[test]
fn a_list_of_moves_cannot_overflow() {
    both!(
        game Queens extends "chess.game" { setup { position: "knQQQQQQ/pn5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQQ w - - 0 1" } },
        |start| assert_eq!(start.legal_moves().len(), 264)
    );
}

#[test]
fn an_impossible_position_says_why() {
    for (position, reason) in [
        (
            "r2k3r/p1ppqpb1/bn2pQp1/3PN3/1p2P3/2N4p/PPPBBPPP/R3K1R1 b Qkq - 0 1",
            "the castling right `k` needs Black's King on e8",
        ),
        ("4k3/8/8/8/8/8/8/4K3 w K", "the castling right `K` needs White's Rook on h1"),
        (
            "4k3/8/8/8/8/8/8/4K3 w X",
            "`X` is not a set of castling rights; this game has K, Q, k and q",
        ),
        ("4k3/8/8/8/8/8/8/8 w", "White has no King"),
        ("4k2k/8/8/8/8/8/8/4K3 w", "Black has 2 royal pieces, but starts with 1"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check, but it is White's turn"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "White's Pawn on a8 would have promoted"),
        ("p3k3/8/8/8/8/8/8/4K3 w", "Black's Pawn cannot have gone back to a8"),
        (
            "4k3/8/8/4P3/8/8/8/4K3 w - d6",
            "en passant on d6 is impossible: no one piece can just have crossed it",
        ),
        (
            "4k3/3n4/8/3pP3/8/8/8/4K3 w - d6",
            "en passant on d6 is impossible: no one piece can just have crossed it",
        ),
        (
            "4k3/8/8/8/3pP3/8/8/4K3 w - d5",
            "en passant on d5 is impossible: no one piece can just have crossed it",
        ),
        ("4k3/8/8/8/8/8/8/4K3 w - z9", "z9 is off the board, which runs from a1 to h8"),
    ] {
        both!(Chess::new(), bundled("chess"), |start| assert_eq!(
            start.with_position(position).unwrap_err().to_string(),
            reason
        ));
    }
}

#[test]
fn san_is_as_short_as_it_can_be() {
    let state: Chess = "8/8/6K1/4k3/4N3/p4r2/N3N3/8 w - - 3 82".parse().unwrap();
    assert_eq!(refusal(&state, "Nec3"), "`Nec3` is ambiguous; it could be N4c3 or Ne2c3");
    assert_eq!(
        san(&state).into_iter().filter(|text| text.ends_with("c3")).collect::<Vec<_>>(),
        ["N4c3", "Nac3", "Ne2c3"]
    );

    let state: Chess = "1r2k3/P7/8/8/8/8/8/K7 w".parse().unwrap();
    assert_eq!(
        san(&state),
        ["Ka2", "a8=B", "a8=N", "a8=Q", "a8=R", "axb8=B", "axb8=N", "axb8=Q+", "axb8=R+"]
    );
    assert_eq!(moves_from(&state, "a7a8"), ["a7a8b", "a7a8n", "a7a8q", "a7a8r"]);
    assert_eq!(
        refusal(&state, "a7a8"),
        "`a7a8` is ambiguous; it could be a7a8b, a7a8n, a7a8q or a7a8r"
    );
    for text in
        ["axb8=Q+", "axb8Q", "ab8q", "a7b8q", "A7-B8=Q", "a7xb8 Queen", "1 0 0 1 Q", "axb8=Q!?"]
    {
        assert_eq!(state.format_move(&state.parse_move(text).unwrap()), "a7b8q", "{text}");
    }
}

#[test]
fn a_lower_case_b_is_a_pawn_before_it_is_a_bishop() {
    let state: Chess = "4k3/8/8/8/8/2n5/1P1B4/4K3 w".parse().unwrap();
    let label = |text| state.format_move(&state.parse_move(text).unwrap());
    assert_eq!(["bxc3", "Bxc3", "be3", "kf1"].map(label), ["b2c3", "d2c3", "d2e3", "e1f1"]);
}

#[test]
fn castling_is_read_in_every_spelling_and_can_mate() {
    both!(Chess::new(), bundled("chess"), |start| {
        let state = after(&at(&start, "R7/8/8/8/3N4/1BB5/pr6/kb2K2R w K - 0 1"), &["Bxa2", "Bxa2"]);
        assert!(san(&state).contains(&"O-O#".into()));
        for text in ["0-0#", "O-O", "o-o", "e1g1", "e1h1", "Kg1"] {
            assert_eq!(outcome(&after(&state, &[text])), "White wins", "{text}");
        }
    });
}

#[test]
fn a_refused_chess_move_says_why() {
    let state: Chess = "4k3/8/8/b7/8/5r2/3N4/RN2K2R w KQ".parse().unwrap();
    for (text, reason) in [
        ("O-O", "you cannot castle out of, through or into check"),
        ("O-O-O", "you cannot castle past the piece on b1"),
        ("d2f3", "the Knight on d2 cannot go to f3; you would be in check"),
        ("Kf2", "the King on e1 cannot go to f2; you would be in check"),
        ("Ne5", "no Knight of White's can go to e5"),
        ("e4", "no Pawn of White's can go to e4"),
        ("e8=Q", "no Pawn of White's can go to e8"),
        ("h1h2q", "that move does not give a Queen"),
        ("pass", "White cannot pass"),
    ] {
        assert_eq!(refusal(&state, text), reason);
    }
    assert_eq!(
        refusal(&after(&state, &["Rh2", "Ke7", "Rh1", "Ke8"]), "O-O"),
        "you have lost the right to castle on that side"
    );
}

#[test]
fn a_partner_that_shields_the_king_cannot_castle() {
    both!(
        game Shield extends "chess.game" { setup { position: "4k3/8/8/8/8/8/8/rR2K1R1" } },
        |start| {
            assert_eq!(start.position(), "4k3/8/8/8/8/8/8/rR2K1R1 w KQ - 0 1");
            assert_eq!(san(&start).into_iter().filter(|text| text.starts_with('O')).collect::<Vec<_>>(), ["O-O"]);
            assert_eq!(after(&start, &["O-O"]).position(), "4k3/8/8/8/8/8/8/rR3RK1 b - - 1 1");
        }
    );
}

/// The quick tests ask the same of the interpreter.
#[test]
fn generated_code_gives_the_true_reasons_and_castles_with_several_pieces() {
    piecewise::piecewise!(include "../quick/tests/text/two_kings.game");
    piecewise::piecewise!(include "../quick/tests/text/two_partners.game");
    refusals::in_chess(&Chess::new());
    castling::with_two_kings(&TwoKings::new());
    castling::with_two_partners(&TwoPartners::new());
}

#[test]
fn dead_material_is_what_the_laws_of_chess_say() {
    for (pieces, is_dead) in [
        ("8", true),
        ("N7", true),
        ("b7", true),
        ("B1b1B3", true),
        ("Bb6", false),
        ("N1N5", false),
        ("N1n5", false),
        ("B1n5", false),
        ("P7", false),
        ("R7", false),
    ] {
        both!(Chess::new(), bundled("chess"), |start| {
            let state = at(&start, &format!("7k/8/8/8/{pieces}/8/8/6K1 w"));
            assert_eq!(outcome(&state), if is_dead { "draw" } else { "open" }, "{pieces}");
            assert!(!state.legal_moves().is_empty());
        });
    }
    assert_eq!(outcome(&at(&Chess::new(), "7k/5Q2/8/8/8/8/8/K7 b")), "draw");
    assert_eq!(outcome(&at(&Antichess::new(), "8/8/8/8/p7/P7/8/8 w")), "White wins");
}

#[test]
fn hoppers_riders_locusts_and_strikes_all_give_check() {
    both!(
        game Zoo extends "chess.game" {
            piece Cannon is Pao
            piece Rider is Nightrider { symbol: S }
            use Triton, Leo
        },
        |start| {
            // Stepping onto the file would give the cannon its screen.
            assert_eq!(moves_from(&at(&start, "k3c3/8/8/8/3R4/8/8/4K3 w"), "d4e"), [""; 0]);
            // A second screen, or the loss of the first, answers the cannon.
            let state = at(&start, "k3c3/8/8/8/4N3/7R/3r1r2/4K3 w");
            assert!(state.in_check());
            assert_eq!((moves_from(&state, "h3"), moves_from(&state, "e4").len()), (vec!["h3e3".to_owned()], 8));
            // The nightrider is blocked only where it lands.
            assert_eq!(moves_from(&at(&start, "k7/8/8/2s5/8/7R/8/4K3 w"), "h3"), ["h3d3"]);
            // The triton needs an empty cell behind the king.
            assert!(at(&start, "k3t3/8/8/8/8/8/4K3/8 w").in_check());
            assert!(!at(&start, "k3t3/8/8/8/8/8/8/4K3 w").in_check());
            // The leo steps and then strikes, so it reaches two cells.
            assert!(at(&start, "k7/8/8/8/8/4l3/8/4K3 w").in_check());
            assert!(!at(&start, "k7/8/8/8/4l3/8/8/4K3 w").in_check());
        }
    );
}

#[test]
fn only_the_last_royal_must_keep_out_of_check() {
    both!(
        game Princes extends "chess.game" { setup { position: "k3r3/8/8/8/8/8/8/K3K3" } },
        |start| {
            assert!(!start.in_check());
            let state = after(&start, &["a1a2", "e8e1"]);
            assert_eq!(moves_from(&state, "a2"), ["a2a3", "a2b2", "a2b3"]);
        }
    );
}

#[test]
fn a_piece_that_has_moved_back_home_is_recorded() {
    both!(
        game Homing {
            board { size: 5x1  labels: algebraic }
            players { player Solo }
            piece Hare { moves: "1|; i3|" }
            setup { position: "1/1/1/1/H" }
        },
        |start| {
            let back = after(&start, &["a1a2", "a2a1"]);
            assert_eq!((labels(&start).len(), labels(&back).len()), (2, 1));
            assert_eq!(back.position(), "1/1/1/1/H w - - 0 1 moved=a1");
            assert_eq!(at(&start, &back.position()), back);
        }
    );
}

#[test]
fn a_rider_is_never_silently_dropped() {
    both!(
        game Camelrider {
            board { size: 8x8  labels: algebraic }
            players { player Solo }
            piece Rider { moves: "n(~1/3)" }
            setup { position: "8/8/8/8/8/8/8/R7" }
        },
        |start| assert_eq!(labels(&start), ["a1b4", "a1c7", "a1d2", "a1g3"])
    );
}

#[test]
fn an_unbounded_chain_costs_its_outcomes() {
    both!(
        game Tour {
            board { size: 26x26 }
            players { player Solo }
            piece Tourist { moves: "~1/2,†n(~1/2)" }
            setup { position: "T25/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26/26" }
        },
        |start| {
            assert_eq!(perft(&start, 1), 675);
            assert_eq!(start.format_move(&start.parse_move("a26-z1").unwrap()), "0 0 25 25");
        }
    );
}

#[test]
fn international_draughts_has_its_awkward_captures() {
    both!(InternationalDraughts::new(), bundled("international_draughts"), |start| {
        let state = at(&start, "W:WK4:B13,32,37,20");
        assert_eq!(
            refusal(&state, "4x15"),
            "`4x15` is ambiguous; it could be 4x27x38x15 or 4x31x42x15"
        );
        let state = at(&start, "W:WK2:B7,8,17,18");
        assert_eq!(state.parse_move("2x11x22x13x2"), state.parse_move("2x13x22x11x2"));
        assert_eq!(after(&state, &["2x2"]), at(&start, "B:WK2:B"));
        assert_eq!(after(&at(&start, "W:W13:B7,8,36"), &["13x2x11"]), at(&start, "B:W11:B36"));
    });
}

#[test]
fn names_make_no_difference_to_the_generated_moves() {
    let code = |text: &str| piecewise_compiler::Compilation::of_text("", text).program();
    let renamed = include_str!("../games/quarrel.game");
    assert_eq!(code(renamed), code(piecewise_tests::bundled_text("chess")));
    assert!(code(renamed).contains("for sniper in"));
    assert_eq!(perft(&interpret(renamed), 3), published_count("chess", "start", 3));
}

#[test]
fn a_chain_that_promotes_on_the_way_gives_check() {
    both!(
        game Crowning {
            board { size: 5x5  labels: algebraic }
            players { player W { forward: up }  player B { forward: down } }
            use King
            piece Pawn { moves: "c[P]1X>"  promote: back_rank -> Dame }
            piece Dame { moves: "^2X,†n(^2X)" }
            rules { promotion: continues }
            setup { position: "2p2/1P2k/5/5/K4 b" }
            win_condition { checkmate: opponent -> win }
        },
        // On d4 the king would be jumped by the dame that b4xc5 makes.
        |start| assert_eq!(moves_from(&start, "e4"), ["e4d3", "e4d5", "e4e3", "e4e5"])
    );
}

#[test]
fn a_second_royal_is_refused_even_if_the_setup_is_in_check() {
    let start = interpret(
        "game G extends \"chess.game\" { board { size: 4x4 } setup { position: \"R2k/4/4/K3\" } }",
    );
    assert_eq!(
        start.with_position("1r1k/4/4/K2K w").unwrap_err().to_string(),
        "White has 2 royal pieces, but starts with 1"
    );
    assert_eq!(outcome(&at(&start, "3R/4/4/K3 b")), "White wins");
}

#[test]
fn strikes_and_passes_are_typed_as_a_person_would() {
    let start = interpret(
        "game G extends \"chess.game\" { piece Queen { moves: \"@n*; on*\" } piece King is King { also: \"0/0\" } }",
    );
    let state = at(&start, "4k3/6p1/8/8/6Q1/8/8/4K3");
    assert_eq!(refusal(&state, "Qxg7"), "to take the piece on g7, the move is g4g4");
    assert!(labels(&state).contains(&"pass".into()));
    assert_eq!(after(&state, &["pass"]).position(), "4k3/6p1/8/8/6Q1/8/8/4K3 b - - 1 1");
}
