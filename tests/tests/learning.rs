//! Keys, move numbers, planes and serde, and that actions and observations are alike in every back end.

use std::collections::{HashMap, HashSet};

use piecewise::games::{
    Checkers, Chess, Chess2, ConnectFour, TicTacToe, chess, chess2, connect_four,
};
use piecewise::{Actions, Episode, Game, MoveNumbers, Observations, Planes, Viewpoint};
use piecewise_tests::{after, at, bundled, bundled_text, every_game, load, random_match};

#[test]
fn a_key_follows_the_position_and_not_the_way_there() {
    let start = Chess::new();
    assert_eq!(after(&start, &["Nf3", "Nf6", "Ng1", "Ng8"]).position_key(), start.position_key());
    assert_eq!(
        after(&start, &["e4", "e6", "d4"]).position_key(),
        after(&bundled("chess"), &["d4", "e6", "e4"]).position_key()
    );
    assert_ne!(
        at(&start, "r3k3/8/8/8/8/8/8/4K3 w q").position_key(),
        at(&start, "r3k3/8/8/8/8/8/8/4K3 w -").position_key()
    );
}

#[test]
fn keys_never_change() {
    // Worked out apart from the library, from the definition of the hash.
    assert_eq!(after(&TicTacToe::new(), &["b2"]).position_key(), 0xd936_92cf_f2cd_e4e8);
}

#[test]
fn the_5478_positions_of_tic_tac_toe_have_5478_keys() {
    let (mut keys, mut waiting) = (HashSet::new(), vec![TicTacToe::new()]);
    while let Some(state) = waiting.pop() {
        if keys.insert(state.position_key()) {
            waiting.extend(state.legal_moves().iter().map(|chosen| state.play_unchecked(chosen)));
        }
    }
    assert_eq!(keys.len(), 5478);
}

#[test]
fn legal_moves_have_distinct_numbers_that_lead_back_to_them() {
    let mut unnumbered = Vec::new();
    for start in every_game() {
        let Some(numbers) = MoveNumbers::new(start.description()) else {
            unnumbered.push(start.description().name().to_owned());
            continue;
        };
        let mut meanings = HashMap::new();
        for state in random_match(&start, 0, 100).states() {
            let moves = state.legal_moves();
            let found: HashSet<usize> =
                moves.iter().map(|chosen| numbers.number(state, chosen)).collect();
            assert!(
                found.len() == moves.len() && found.iter().all(|&number| number < numbers.count()),
                "{}",
                state.position()
            );
            if let Some(chosen) = moves.first() {
                let (number, ends) =
                    (numbers.number(state, chosen), (chosen.origin(), chosen.destination()));
                assert_eq!(
                    (numbers.find(state, number).as_ref(), *meanings.entry(number).or_insert(ends)),
                    (Some(chosen), ends)
                );
            }
        }
    }
    let chained = [
        "BrazilianDraughts",
        "Checkers",
        "EnglishDraughts",
        "InternationalDraughts",
        "ItalianDraughts",
        "RussianDraughts",
        "TurkishDraughts",
        "DuelCheckers",
        "LightRanks",
        "Oddments",
        "Scouts",
        "Shelf",
        "ShortKings",
        "Widest",
    ];
    assert_eq!(unnumbered, chained);
    assert_eq!(MoveNumbers::new(Checkers::new().description()), None);
}

#[test]
fn the_mask_and_the_planes_show_the_position() {
    let state = after(&TicTacToe::new(), &["0 1"]);
    let mask = MoveNumbers::new(state.description()).unwrap().mask(&state);
    assert_eq!(mask, [true, false, true, true, true, true, true, true, true]);
    let planes = Planes::of(&state);
    assert_eq!(Planes::names(&state), ["X Mark", "O Mark", "X to move", "O to move", "playable"]);
    let sums: Vec<f32> = planes.values().chunks(9).map(|plane| plane.iter().sum()).collect();
    assert_eq!(
        (sums, planes.values().iter().position(|&value| value > 0.0)),
        (vec![1.0, 0.0, 0.0, 9.0, 9.0], Some(1))
    );
    for start in every_game() {
        assert_eq!(Planes::names(random_match(&start, 1, 25).state()), Planes::names(&start));
    }
}

#[test]
fn states_and_moves_come_back_through_serde() {
    for seed in 0..6 {
        let game = random_match(&Chess2::new(), seed, 150);
        let text = serde_json::to_string(&(game.states(), game.moves())).unwrap();
        let (states, moves): (Vec<Chess2>, Vec<chess2::Move>) =
            serde_json::from_str(&text).unwrap();
        assert_eq!((&states[..], &moves[..]), (game.states(), game.moves()));
    }
    let castling = at(&Chess::new(), "4k3/8/8/8/8/8/8/4K2R w K").parse_move("O-O").unwrap();
    assert_eq!(serde_json::to_string(&castling).unwrap(), r#""King from=e1 to=g1 with=h1""#);
    assert_eq!(
        serde_json::from_str::<chess::Move>(r#""King from=e1 to=g1 with=h1""#).unwrap(),
        castling
    );
}

#[test]
fn serde_refuses_what_the_game_cannot_have() {
    assert!(
        serde_json::from_str::<Chess>(r#""8/8/8/8/8/8/8/4K3 w""#)
            .unwrap_err()
            .to_string()
            .contains("Black has no King")
    );
    assert!(serde_json::from_str::<ConnectFour>("7").is_err());
    for text in [
        "",
        "Dragon from=e2 to=e4",
        "Pawn from=e2 to=e9",
        "King from=e1 to=g1 with=a1",
        "choose pass",
        "Pawn to=e4 from=e2",
    ] {
        assert!(serde_json::from_value::<chess::Move>(text.into()).is_err(), "{text}");
    }
    assert!(serde_json::from_value::<connect_four::Move>("Disc from=a1 to=a2".into()).is_err());
    let illegal: chess::Move = serde_json::from_value("Queen to=e4".into()).unwrap();
    assert!(Chess::new().play(illegal).is_err());
}

/// The legal actions and the observation at each step of one game.
fn as_an_agent_sees<G: Game>(start: G, steps: usize) -> Vec<(Vec<usize>, Vec<u32>)> {
    let actions = Actions::new(start.description(), Viewpoint::Mover);
    let observations = Observations::new(start.description(), Viewpoint::Mover);
    let (mut episode, mut seen) = (Episode::new(&actions, start), Vec::new());
    while seen.len() < steps && episode.now().count_actions() > 0 {
        let (now, mut planes) = (episode.now(), vec![0.0; observations.size()]);
        let mut legal: Vec<usize> = now.legal_actions().collect();
        legal.sort_unstable();
        observations.write(now, now.state().to_move(), &mut planes);
        let number = legal[seen.len() * 7919 % legal.len()];
        assert!(
            !now.begun().is_empty()
                || actions.find(now.state(), number).is_some()
                    == now.step(&actions, number).unwrap().begun().is_empty()
        );
        episode.step(&actions, number).unwrap();
        seen.push((legal, planes.into_iter().map(f32::to_bits).collect()));
    }
    seen
}

#[test]
fn an_agent_sees_the_same_in_every_back_end() {
    fn compare(compiled: impl Game, stem: &str) {
        let seen = as_an_agent_sees(compiled, 80);
        assert!(seen == as_an_agent_sees(load(bundled_text(stem)), 80), "{stem}");
        assert!(seen == as_an_agent_sees(bundled(stem), 80), "{stem}");
    }
    compare(Chess::new(), "chess");
    compare(Chess2::new(), "chess2");
    compare(ConnectFour::new(), "connectfour");
    compare(piecewise::games::RussianDraughts::new(), "russian_draughts");
    compare(piecewise::games::Seirawan::new(), "seirawan");
}
