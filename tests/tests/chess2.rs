//! Chess 2: its published counts, its armies, and each step of a duel.

#![allow(deprecated, reason = "the test games are warned of what they inherit")]

use std::collections::HashSet;

use piecewise::games::Chess2;
use piecewise::{Computer, Game, Record, perft, piecewise};
use piecewise_app::{AnyGame, Command, Controller};
use piecewise_tests::{
    after, at, both, bundled, interpret, labels, mover, outcome, played, targets,
};

piecewise!(include "../games/chess2_as_counted.game");
piecewise!(include "../games/duel_checkers.game");

/// A queen that can take a pawn.
const QUEEN_AND_PAWN: &str = "1k6/8/8/3p4/4Q3/8/8/4K3 w - - 0 1";

macro_rules! chess2 {
    (|$start:ident| $body:expr) => {
        both!(Chess2::new(), bundled("chess2"), |$start| $body)
    };
}

/// The board, and then the stones.
fn standing(state: &impl Game) -> String {
    let position = state.position();
    let stones = position.split(' ').find_map(|field| field.strip_prefix("stones=")).unwrap();
    format!("{} {stones}", position.split(' ').next().unwrap())
}

/// The table names each piece by the one that it replaces, and each army by a letter.
fn in_our_letters(position: &str, armies: &str) -> String {
    let army = |side: usize| match armies.as_bytes()[side] {
        b'c' => ("Classic", "PNBRQK"),
        b'n' => ("Nemesis", "SNBRMK"),
        b'e' => ("Empowered", "PHIOLK"),
        b'r' => ("Reaper", "PNBGAK"),
        b'k' => ("TwoKings", "PNBRWW"),
        _ => ("Animals", "PZTEJK"),
    };
    let letter = |slot: char| {
        let Some(index) = "PNBRQK".find(slot.to_ascii_uppercase()) else { return slot };
        let own = char::from(army(slot.is_lowercase().into()).1.as_bytes()[index]);
        if slot.is_lowercase() { own.to_ascii_lowercase() } else { own }
    };
    let (rows, rest) = position.split_once(' ').unwrap();
    format!(
        "{} {rest} armies={},{}",
        rows.chars().map(letter).collect::<String>(),
        army(0).0,
        army(1).0
    )
}

fn check_counts(start: &impl Game, most_nodes: u64) -> usize {
    let mut checked = 0;
    for line in include_str!("../data/chess2.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let state = at(start, &in_our_letters(fields[0], fields[1]));
        let counts = (1..).zip(fields[2].split('/').map(|count| count.parse::<u64>().unwrap()));
        for (depth, nodes) in counts.filter(|&(_, nodes)| nodes <= most_nodes) {
            assert_eq!(perft(&state, depth), nodes, "{line} at depth {depth}");
            checked += 1;
        }
    }
    checked
}

#[test]
fn all_the_published_counts_hold() {
    assert_eq!(check_counts(&Chess2AsCounted::new(), u64::MAX), 36);
}

#[test]
fn the_smaller_counts_hold_in_the_interpreter() {
    assert_eq!(
        check_counts(&interpret(include_str!("../games/chess2_as_counted.game")), 10_000),
        26
    );
}

#[test]
fn armies_appear_only_when_both_are_chosen() {
    chess2!(|start| {
        assert!(start.is_sealed() && start.legal_moves().len() == 6);
        assert_eq!(standing(&after(&start, &["Reaper"])), standing(&start));
        assert_eq!(
            standing(&after(&start, &["Reaper", "Two Kings"])),
            "rnbwwbnr/pppppppp/8/8/8/8/PPPPPPPP/GNBAKBNG 3,3"
        );
    });
}

#[test]
fn immunities_hold() {
    chess2!(|start| {
        assert_eq!(targets(&at(&start, "k7/8/8/8/3m4/8/8/2KR4 w"), "d1"), "d2 d3 e1 f1 g1 h1");
        assert_eq!(labels(&at(&start, "k7/8/8/8/8/8/6m1/7K w")), ["h1g2"]);
        assert!(targets(&at(&start, "k7/8/8/8/r2G4/8/8/7K b"), "a4").ends_with("a7 b4 c4"));
        // The reaper may go anywhere but to the back rank, the king, the ghost and its own king.
        assert_eq!(
            targets(&at(&start, "8/pg6/k7/8/8/8/8/A6K w"), "a1").split(' ').count(),
            64 - 8 - 4
        );
        let elephant = at(&start, "7k/8/8/8/R2e1R2/8/8/K7 w");
        assert!(
            targets(&elephant, "f4").contains("d4") && !targets(&elephant, "a4").contains("d4")
        );
    });
}

#[test]
fn an_elephant_rampages() {
    chess2!(|start| {
        let rank =
            |pieces: &str| at(&start, &format!("k7/8/8/8/{pieces}/8/8/7K w - - 0 1 stones=0,0"));
        assert_eq!(standing(&after(&rank("Ep1Z4"), &["a4d4"])), "k7/8/8/8/3E4/8/8/7K 1,0");
        assert!(targets(&rank("Epg5"), "a4").ends_with("a7 b4"));
        assert!(targets(&at(&start, "k7/8/8/8/Ep1K4/8/8/8 w"), "a4").ends_with("a7"));
    });
}

#[test]
fn warrior_kings_whirl_and_take_a_king_turn() {
    chess2!(|start| {
        let whirled = after(&at(&start, "k7/8/8/2pg4/3W4/4P3/8/W7 w"), &["d4d4"]);
        assert_eq!(
            (standing(&whirled).as_str(), whirled.phase()),
            ("k7/8/8/3g4/3W4/8/8/W7 4,3", Some("KingTurn"))
        );
        assert_eq!(standing(&after(&whirled, &["pass"])), standing(&whirled));
        assert_eq!(mover(&after(&whirled, &["a1a2"])), 1);
        assert!(!targets(&at(&start, "k7/8/8/8/8/8/8/WW6 w"), "a1").contains("a1"));
        // Either king may be mated.
        assert_eq!(outcome(&at(&start, "k7/8/8/8/4W3/8/7r/W5r1 w")), "Black wins");
    });
}

#[test]
fn the_midline_wins_and_stalemate_loses() {
    chess2!(|start| {
        assert_eq!(outcome(&after(&at(&start, "k7/8/8/8/4K3/8/8/8 w"), &["Ke5"])), "White wins");
        let one_across = after(&at(&start, "k7/8/8/8/4W2W/8/8/8 w"), &["e4e5"]);
        assert_eq!(
            [outcome(&one_across), outcome(&after(&one_across, &["h4h5"]))],
            ["open", "White wins"]
        );
        assert_eq!(outcome(&at(&start, "k7/2Q5/8/8/8/8/8/7K b")), "White wins");
    });
}

#[test]
fn a_duel_goes_by_the_rule_book() {
    chess2!(|start| {
        let taken = after(&at(&start, QUEEN_AND_PAWN), &["Qxd5"]);
        assert_eq!(
            (mover(&taken), labels(&taken)),
            (1, vec!["Challenge".into(), "Decline".into()])
        );
        assert_eq!(labels(&after(&taken, &["Challenge"])), ["defence 0", "defence 1", "defence 2"]);
        // Challenging a queen costs a stone, both bids are spent, and the pawn earns one afterwards.
        for (answers, queen, stones) in [
            (&["Decline"][..], "3Q4", "4,3"),
            (&["Challenge", "2", "1"], "8", "3,0"),
            (&["Challenge", "1", "1"], "3Q4", "3,1"),
            (&["Challenge", "0", "0", "Gain"], "3Q4", "5,2"),
            (&["Challenge", "0", "0", "Destroy"], "3Q4", "4,1"),
        ] {
            let end = after(&taken, answers);
            assert_eq!(
                (standing(&end), end.phase()),
                (format!("1k6/8/8/{queen}/8/8/8/4K3 {stones}"), Some("Main"))
            );
        }
    });
}

#[test]
fn a_duel_needs_stones_and_no_king() {
    chess2!(|start| {
        let taken = |stones: &str| {
            after(&at(&start, &format!("{QUEEN_AND_PAWN} stones={stones}")), &["Qxd5"])
        };
        assert_eq!([taken("3,0").phase(), taken("0,1").phase()], [Some("Main"); 2]);
        assert!(standing(&taken("6,0")).ends_with("6,0"));
        let challenged = after(&taken("0,2"), &["Challenge"]);
        assert_eq!(labels(&challenged), ["defence 1"]);
        assert_eq!(standing(&after(&challenged, &["1", "0"])), "1k6/8/8/8/8/8/8/4K3 1,0");
        assert_eq!(after(&at(&start, "1k6/8/8/8/8/8/4n3/4K3 w"), &["Kxe2"]).phase(), Some("Main"));
    });
}

#[test]
fn a_lost_duel_earns_a_stone_for_a_pawn_and_ends_a_rampage() {
    chess2!(|start| {
        let pawn =
            after(&at(&start, "1k6/8/8/3q4/4P3/8/8/4K3 w"), &["exd5", "Challenge", "1", "0"]);
        assert_eq!(standing(&pawn), "1k6/8/8/8/8/8/8/4K3 3,3");
        let rampage = after(&at(&start, "k7/8/8/8/Enn5/8/8/7K w"), &["a4d4"]);
        assert_eq!(standing(&after(&rampage, &["Challenge", "2", "0"])), "k7/8/8/8/2n5/8/8/7K 3,0");
        assert_eq!(
            standing(&after(&rampage, &["Decline", "Challenge", "2", "0"])),
            "k7/8/8/8/8/8/8/7K 3,0"
        );
    });
}

#[test]
fn duels_work_in_checkers() {
    both!(DuelCheckers::new(), interpret(include_str!("../games/duel_checkers.game")), |start| {
        let jumped = after(&at(&start, "1m6/8/8/4m3/8/2m5/1M6/6M1 w"), &["b2d4f6"]);
        assert_eq!(standing(&after(&jumped, &["0", "1"])), "1m6/8/8/4m3/8/8/8/6M1 3,1");
        assert_eq!(standing(&after(&jumped, &["1", "1", "0", "0"])), "1m6/8/5M2/8/8/8/8/6M1 1,1");
    });
}

#[test]
fn the_computer_varies_its_bids_and_cannot_see_the_other() {
    let start = at(&Chess2::new(), "rk6/8/8/3n4/4B3/8/8/4K2R w");
    let mut bids = HashSet::new();
    for seed in 0..30 {
        let computer = Computer::with_nodes(2_000).seed(seed);
        let replies = ["0", "1", "2"]
            .map(|secret| computer.choose(&played(&start, &format!("Bxd5 Challenge {secret}"))));
        assert!(replies.iter().all(|reply| *reply == replies[0]));
        bids.insert(replies[0]);
    }
    assert!(bids.len() > 1);
}

#[test]
fn a_sealed_choice_is_hidden_until_both_are_made_and_survives_saving() {
    let mut controller = Controller::new(AnyGame::new(Chess2::new()));
    controller.enter("Animals").unwrap();
    assert_eq!(
        (controller.move_text(0), controller.holdings(0).as_str()),
        ("(sealed)", "stones 3")
    );
    assert!(controller.obey(&Command::Position).is_none());
    controller.enter("Nemesis").unwrap();
    assert_eq!(
        (controller.move_text(0), controller.holdings(0).as_str()),
        ("Animals", "Animals, stones 3")
    );

    let game = played(&at(&Chess2::new(), QUEEN_AND_PAWN), "Qxd5 Challenge 2");
    let text = Record::new(game.clone()).to_pgn();
    assert!(text.contains("1. Qxd5 Challenge \"defence 2\" *"), "{text}");
    assert_eq!(
        Record::read(&Chess2::new(), text.as_bytes()).next().unwrap().unwrap().as_match().state(),
        game.state()
    );
}
