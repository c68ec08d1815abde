//! Each ability in a position whose moves were worked out from its rules, in both back ends.

#![allow(deprecated, reason = "these games have pieces that are not in their setups")]

use piecewise::games::{
    Amazons, AntiKingChess, Brandubh, Connect6, DifferentArmies, FourPlayerChess, KingOfTheHill,
    OmegaAdvanced, OmegaChess, Reversi, Shatranj,
};
use piecewise::{Game, piecewise};
use piecewise_compiler::{Code, Compilation};
use piecewise_tests::{after, at, both, bundled, interpret, labels, mover, outcome, targets};

piecewise!(include "../games/borrowers.game");
piecewise!(include "../games/guards.game");

const KNIGHT_ON_D4: &str = "b3 b5 c2 c6 e2 e6 f3 f5";

macro_rules! borrowers {
    (|$start:ident| $body:expr) => {
        both!(Borrowers::new(), interpret(include_str!("../games/borrowers.game")), |$start| $body)
    };
}

fn board(state: &impl Game) -> String {
    state.position().split(' ').next().unwrap().into()
}

#[test]
fn a_fool_copies_the_latest_move() {
    borrowers!(|start| {
        assert_eq!(targets(&at(&start, "7k/8/1n6/8/3F4/8/8/7K w"), "d4"), "");
        let black = at(&start, "7k/p7/1n6/8/3F4/8/6f1/K7 b");
        assert_eq!(targets(&after(&black, &["b6a8"]), "d4"), KNIGHT_ON_D4);
        // It goes its own way forward, has moved before, and passes on what it borrowed.
        assert_eq!(targets(&after(&black, &["a7a5"]), "d4"), "d5");
        assert_eq!(targets(&after(&black, &["b6a8", "d4b5"]), "g2"), "e1 e3 f4 h4");
        // A knight's move would let the enemy fool take the king.
        assert_eq!(labels(&at(&start, "7k/8/8/8/8/6f1/8/N6K w")), ["h1g1"]);
    });
}

#[test]
fn a_friend_borrows_from_its_defenders() {
    borrowers!(|start| {
        let chain = at(&start, "7k/8/4D3/8/3D4/8/2N5/7K w");
        assert_eq!(targets(&chain, "d4"), "b3 b5 c6 e2 f3 f5");
        assert_eq!(targets(&chain, "e6"), "c5 c7 d8 f4 f8 g5 g7");
        assert_eq!(targets(&at(&start, "7k/8/4D3/8/3D4/8/8/7K w"), "d4"), "");
    });
}

#[test]
fn an_orphan_borrows_from_its_attackers() {
    borrowers!(|start| {
        assert_eq!(targets(&at(&start, "7k/8/2n5/8/3O4/8/8/7K w"), "d4"), KNIGHT_ON_D4);
        // On a1 or e3 the rook would lend the orphan an attack on the king.
        assert_eq!(
            targets(&at(&start, "7k/8/8/8/8/R7/8/4o2K w"), "a3"),
            "a2 a4 a5 a6 a7 a8 b3 c3 d3 f3 g3 h3"
        );
    });
}

#[test]
fn a_boogeyman_jumps_to_where_it_is_not_attacked() {
    borrowers!(|start| {
        let cells = targets(&at(&start, "7k/8/8/8/8/8/r7/Y6K w"), "a1");
        // Of 60 empty cells the rook attacks 13 and the king 3; and the rook can be taken.
        assert_eq!(cells.split(' ').count(), 45);
        assert!(cells.starts_with("a2 b1 b3") && !cells.contains("g7"), "{cells}");
    });
}

#[test]
fn a_minotaur_takes_a_piece_by_its_own_move() {
    borrowers!(|start| {
        let state = at(&start, "7k/8/4n3/8/3M2r1/8/1n6/7K w");
        assert_eq!(targets(&state, "d4"), "c3 c4 c5 d3 d5 e3 e4 e5 e6 g4");
    });
}

#[test]
fn descriptors_confine_and_empower() {
    borrowers!(|start| {
        assert_eq!(
            targets(&at(&start, "7k/8/8/8/E7/8/8/7K w"), "a4"),
            "a1 a2 a3 a5 a6 a7 a8 d1 e8 h4"
        );
        // The wazir on c4 does not get what the one on d4 has borrowed.
        let state = at(&start, "7k/8/8/8/2WWZ3/8/8/7K w");
        assert_eq!(
            (targets(&state, "d4"), targets(&state, "c4")),
            ("c3 c5 d3 d5 e3 e5".into(), "b4 c3 c5".into())
        );
    });
}

#[test]
fn a_bodyguard_stops_slides_and_a_knight_has_the_elephants_immunity() {
    both!(Guards::new(), interpret(include_str!("../games/guards.game")), |start| {
        assert_eq!(targets(&at(&start, "k7/8/8/4g3/8/8/8/2KR4 w"), "d1"), "d2 d3 d4 e1 f1 g1 h1");
        assert_eq!(
            targets(&at(&start, "k7/8/8/4g3/3R4/8/8/2K5 w"), "d4"),
            "a4 b4 c4 d1 d2 d3 d5 e4"
        );
        assert!(targets(&at(&start, "k7/8/8/4g3/8/5N2/8/2K5 w"), "f3").contains("e5"));
        let state = at(&start, "7k/8/8/8/R2n1R2/8/8/K7 w");
        assert!(targets(&state, "f4").contains("d4") && !targets(&state, "a4").contains("d4"));
    });
}

#[test]
fn an_anti_king_must_stay_attacked() {
    both!(AntiKingChess::new(), bundled("anti_king_chess"), |start| {
        assert_eq!(targets(&at(&start, "k7/8/8/8/r2A4/8/8/7K w"), "d4"), "c4 e4");
        assert!(!targets(&at(&start, "k7/8/8/8/r2A4/8/8/7K b"), "a4").contains("d4"));
        // The enemy king's attack does not count.
        assert_eq!(outcome(&at(&start, "8/p7/8/6k1/7A/8/8/K7 w")), "Black wins");
    });
}

#[test]
fn a_triple_step_can_be_taken_on_either_cell() {
    both!(OmegaChess::new(), bundled("omega_chess"), |start| {
        let state = at(&start, "12/6k5/9P2/12/12/12/3p8/1p10/12/2P9/6K5/12 w");
        let stepped = after(&state, &["c3c6"]);
        assert_eq!(
            (targets(&stepped, "b5"), targets(&stepped, "d6")),
            ("b4 c4".into(), "c5 d5".into())
        );
        assert_eq!(board(&after(&stepped, &["b5c4"])).matches('P').count(), 1);
        assert_eq!(labels(&state).iter().filter(|label| label.starts_with("j10j11")).count(), 6);
    });
}

#[test]
fn guarding_lets_the_fool_enter_on_either_cell_and_copy_the_enemy() {
    both!(OmegaAdvanced::new(), bundled("omega_advanced"), |start| {
        let guarded =
            after(&at(&start, "12/3n2k5/12/12/12/12/12/12/12/9K2/2R2Q6/12 w"), &["f2d2 with c2"]);
        assert_eq!(
            (guarded.phase(), labels(&guarded)),
            (Some("Entrance"), vec!["c2".into(), "f2".into(), "pass".into()])
        );
        let entered = after(&guarded, &["f2", "d11b10", "pass"]);
        assert_eq!(targets(&entered, "f2"), "d3 e4 g4 h3");
        assert!(entered.position().contains("Fool=0,1"), "{}", entered.position());
    });
}

#[test]
fn different_armies_castle_and_promote_in_their_own_ways() {
    both!(DifferentArmies::new(), bundled("different_armies"), |start| {
        assert_eq!(
            board(&after(&start, &["NuttyKnights", "RemarkableRookies"])),
            "souckuos/pppppppp/8/8/8/8/PPPPPPPP/GIHLKHIG"
        );
        let state = at(
            &start,
            "8/P3k3/8/8/8/8/8/D3K2D w KQ - 0 1 armies=ColorboundClobberers,FabulousFides",
        );
        assert!(
            board(&after(&state, &["O-O-O"])).ends_with("/1KD4D")
                && board(&after(&state, &["O-O"])).ends_with("/D4DK1")
        );
        let promotions: String =
            labels(&state).iter().filter_map(|label| label.strip_prefix("a7a8")).collect();
        assert_eq!(promotions, "abdfnqrw");
    });
}

#[test]
fn endings_can_ask_about_the_position() {
    both!(KingOfTheHill::new(), bundled("king_of_the_hill"), |start| {
        assert_eq!(outcome(&after(&at(&start, "k7/8/8/8/8/4K3/8/8 w"), &["Ke4"])), "White wins");
    });
    both!(Shatranj::new(), bundled("shatranj"), |start| {
        let bared = after(&at(&start, "8/8/8/3k4/3r4/8/8/K2R4 w"), &["Rxd4"]);
        assert_eq!(
            [&[][..], &["Kxd4"], &["Ke5"]].map(|reply| outcome(&after(&bared, reply))),
            ["open", "draw", "White wins"]
        );
    });
    both!(game Five { board { size: 1x7 } players { player X } piece S { place: any_empty_cell }
        win_condition { align: exactly 3 same_row -> win  board_full: no_winner -> draw } }, |start| {
        assert_eq!(outcome(&after(&start, &["a1", "b1", "d1", "c1"])), "open");
        assert_eq!(outcome(&after(&start, &["a1", "b1", "e1", "c1"])), "X wins");
    });
}

#[test]
fn reversi_turns_discs_passes_and_counts() {
    both!(Reversi::new(), bundled("reversi"), |start| {
        assert_eq!(board(&after(&start, &["d6"])), "8/8/3D4/3DD3/3Dd3/8/8/8");
        let stuck = at(&start, "8/8/8/8/8/8/8/Dd6 b");
        assert_eq!(labels(&stuck), ["pass"]);
        assert_eq!(outcome(&after(&stuck, &["pass", "c1"])), "Black wins");
        assert_eq!(outcome(&at(&start, "d7/8/8/8/8/8/8/D7 w")), "draw");
    });
}

#[test]
fn a_turn_can_hold_two_moves() {
    both!(Amazons::new(), bundled("amazons"), |start| {
        let walked = after(&at(&start, "q9/10/10/10/10/10/10/XX8/1X8/QX8 w"), &["a1a2"]);
        assert_eq!(labels(&walked), ["a1"]);
        assert_eq!(outcome(&after(&walked, &["a1", "a10b10", "a10"])), "Black wins");
    });
    both!(Connect6::new(), bundled("connect6"), |start| {
        let moves = ["a1", "a2", "b2", "b1", "c1", "c2", "d2", "d1", "e1", "e2", "f2"];
        let movers: Vec<usize> =
            (0..5).map(|count| mover(&after(&start, &moves[..count]))).collect();
        assert_eq!(
            (movers, outcome(&after(&start, &moves))),
            (vec![0, 1, 1, 0, 0], "White wins".into())
        );
    });
}

#[test]
fn tafl_captures_between_two_enemies() {
    both!(Brandubh::new(), bundled("brandubh"), |start| {
        let state = at(&start, "7/5k1/7/2W4/7/7/1w1wW2 w");
        assert_eq!(board(&after(&state, &["c4c1"])), "7/5k1/7/7/7/7/2W1W2");
        assert_eq!(
            outcome(&after(&at(&start, "7/7/W6/2WkW2/3W3/7/1w5 w"), &["a5d5"])),
            "Attackers wins"
        );
        assert_eq!(outcome(&after(&at(&start, "7/7/7/2Wk3/7/7/1w2W2 w"), &["e1e4"])), "open");
    });
}

#[test]
fn a_mated_player_is_out_and_the_last_king_wins() {
    both!(FourPlayerChess::new(), bundled("four_player_chess"), |start| {
        let position =
            |third: &str| format!("{third}/14/14/k13/5Q8/1K12/14/14/14/14/14/14/14/14 w");
        let mated = after(&at(&start, &position("7(King:Yellow)6")), &["f10b10"]);
        assert_eq!((mover(&mated), outcome(&mated)), (2, "open".to_owned()));
        assert!(!board(&mated).contains('k'));
        assert_eq!(outcome(&after(&at(&start, &position("14")), &["f10b10"])), "Red wins");
    });
}

#[test]
fn a_pawn_that_is_converted_on_its_new_far_row_can_be_saved() {
    both!(
        game Priests extends "chess.game" {
            turn {
                phase Main { play: own piece }
                phase Preach { do: convert enemy Pawn at "1*" of mover }
            }
            setup { position: "3pk3/8/8/8/8/8/8/3RK3" }
        },
        |start| {
            let state = after(&start, &["d1d7"]);
            assert_eq!(board(&state), "3Pk3/3R4/8/8/8/8/8/4K3");
            assert_eq!(at(&start, &state.position()), state);
        }
    );
}

#[test]
fn misuse_is_named() {
    let turn =
        |phase: &str| format!("turn {{ phase Main {{ play: piece }} phase Then {{ {phase} }} }}");
    let knight = |lines: &str| format!("piece Knight is Knight {{ {lines} }}");
    for (text, code, words) in [
        (knight("immune_to: Bishp"), Code::UnknownWord, "`Bishp`"),
        (knight("immune_to: victim"), Code::MisplacedWord, "no move to speak of"),
        (
            knight("also: \"1*\" if no enemy piece attacking self"),
            Code::MisplacedWord,
            "cannot ask",
        ),
        (knight("also: \"1*\" if own stuck"), Code::MisplacedWord, "cannot ask"),
        (knight("also: \"1*\" then convert piece"), Code::MisplacedWord, "only `remove`"),
        (knight("also: \"1*\" if victim is lender"), Code::MisplacedWord, "borrowed"),
        (knight("also: \"1*\" if own Pawn"), Code::Syntax, "expected a condition"),
        (knight("also: \"1*\" if any victim to edge"), Code::Syntax, "out of order"),
        (knight("keeps_to: at \"c%n+\""), Code::InvalidNotation, "plain displacements"),
        (knight("keeps_to: ranks 3..9"), Code::InvalidRange, "9 is out of range"),
        (knight("in_hand: 1"), Code::MisplacedWord, "never placed"),
        (knight(&format!("keeps_to: {}edge", "(".repeat(99))), Code::LimitExceeded, "nested"),
        ("define { loop: loop }".into(), Code::UnknownWord, "`loop`"),
        ("define { Pawn: edge }".into(), Code::DuplicateName, "taken"),
        ("counters { stones: 9 of 0..6 }".into(), Code::InvalidRange, "9"),
        ("army A { }".into(), Code::InvalidPhase, "no phase chooses"),
        (
            "turn { phase Idle { option A { } } }".into(),
            Code::InvalidPhase,
            "no phase of the turn moves",
        ),
        ("win_condition { when: any self -> win }".into(), Code::MisplacedWord, "`self`"),
        (turn("choose: army"), Code::InvalidPhase, "no armies"),
        (turn("play: piece  option A { }"), Code::InvalidPhase, "one decision"),
        (turn("by: enemy  play: piece"), Code::InvalidPhase, "`by`"),
        (turn("each: own piece"), Code::InvalidPhase, "victims"),
        (turn("by: all  option A { }"), Code::InvalidPhase, "one player"),
        (turn("do: add 1 to own gold"), Code::UnknownWord, "`gold`"),
        (turn("if: during Nothing"), Code::UnknownWord, "`Nothing`"),
        (turn(&"phase P { ".repeat(40)), Code::LimitExceeded, "nested"),
    ] {
        let compilation =
            Compilation::of_text("", &format!("game G extends \"chess.game\" {{ {text} }}"));
        let found = compilation.diagnostics();
        assert!(
            found.iter().any(|fault| fault.code == code && fault.message.contains(words)),
            "{text}: {found:#?}"
        );
    }
}

#[test]
fn definitions_cannot_blow_up() {
    let doubling: Vec<String> =
        (1..100).map(|level| format!("w{level}: w{0}, w{0}", level - 1)).collect();
    let text =
        format!("game G extends \"chess.game\" {{ define {{ w0: edge {} }} }}", doubling.join(" "));
    assert_eq!(Compilation::of_text("", &text).diagnostics()[0].code, Code::LimitExceeded);
}
