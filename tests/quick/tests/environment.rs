//! Actions, observations, symmetries, episodes and batches, along seeded games of every kind.

use std::collections::{HashMap, HashSet};
use std::fs;

use piecewise_compiler::{BUNDLED, Compilation, Loaded};
use piecewise_environment::{
    Action, ActionState, Actions, Batch, Episode, Observations, Steps, Symmetry, Viewpoint,
};
use piecewise_quick_tests::{after, at, bundled_text, cases, load, played};
use piecewise_runtime::engine::{Engine, Isometry, Rng, Snapshot};
use piecewise_runtime::{Cell, Game, Match, within_limits};

fn bundled(stem: &str) -> Loaded {
    load(bundled_text(stem))
}

/// Every written game with 60 moves to play, and machine-made ones with 25.
fn games() -> impl Iterator<Item = (String, Loaded, usize)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../games")).unwrap();
    let files = files.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let written = BUNDLED
        .iter()
        .map(|it| it.1.into())
        .chain(cases::all().into_iter().map(|it| it.1))
        .chain(files);
    let seeds =
        piecewise_maker::seeds(&std::env::var("MADE_GAMES").unwrap_or("0..150".into())).unwrap();
    let texts =
        written.map(|text| (text, 60)).chain(seeds.map(|seed| (piecewise_maker::game(seed), 25)));
    texts.filter_map(|(text, plies)| {
        Some((text.clone(), Compilation::of_text("test.game", &text).load()?, plies))
    })
}

/// The states that every way through the actions of one move leads to.
fn successors(actions: &Actions, now: &ActionState<Loaded>, found: &mut HashSet<Loaded>) {
    let legal: Vec<usize> = now.legal_actions().collect();
    assert!(!legal.is_empty() && legal.iter().collect::<HashSet<_>>().len() == legal.len());
    for number in legal {
        let next = now.step(actions, number).unwrap();
        if next.begun().is_empty() {
            found.insert(next.state().clone());
        } else {
            successors(actions, &next, found);
        }
    }
}

fn observed<G: Game>(observations: &Observations, now: &ActionState<G>, player: usize) -> Vec<f32> {
    let mut buffer = vec![f32::NAN; observations.size()];
    observations.write(now, player, &mut buffer);
    buffer
}

fn mask<G: Game>(actions: &Actions, now: &ActionState<G>) -> Vec<bool> {
    let mut mask = vec![true; actions.count()];
    now.write_mask(&mut mask);
    mask
}

/// `state` with everything on the board turned or reflected.
fn image(state: &Loaded, isometry: Isometry) -> Loaded {
    let (board, now) = (&state.describe().board, state.snapshot());
    let cell = |cell| isometry.cell(board, cell);
    let all = |cells: &mut Vec<Cell>| {
        cells.iter_mut().for_each(|it| *it = cell(*it));
        cells.sort_unstable();
    };
    let mut image = Snapshot { cells: vec![None; board.area()], ..now.clone() };
    now.pieces(board).for_each(|(from, of)| image.cells[board.index(cell(from))] = Some(of));
    image
        .marks
        .iter_mut()
        .chain([&mut image.unmoved])
        .for_each(|it| *it = isometry.cells(board, *it));
    for trail in &mut image.trails {
        trail.crosser = cell(trail.crosser);
        all(&mut trail.crossed);
    }
    all(&mut image.last_move.origins);
    image.last_move.mover.iter_mut().for_each(|mover| mover.cell = cell(mover.cell));
    image.last_move.victims.iter_mut().for_each(|victim| victim.0 = cell(victim.0));
    state.restore(&image)
}

fn check_game(start: &Loaded, viewpoint: Viewpoint, plies: usize) -> usize {
    let (game, mut rng) = (start.description(), Rng::new(plies as u64 + viewpoint as u64));
    let (actions, observations) =
        (Actions::new(game, viewpoint), Observations::new(game, viewpoint));
    let symmetries = Symmetry::all(game, &actions);
    let (mut episode, mut twin) =
        (Episode::new(&actions, start.clone()), Match::new(start.clone()));
    let (mut seen, mut long_moves) = (HashMap::new(), 0);
    for ply in 0..plies {
        let (state, moves) = (twin.state().clone(), twin.legal_moves());
        assert_eq!((episode.now().state(), episode.now().outcome()), (&state, twin.outcome()));
        if twin.outcome().is_some() || moves.len() > 2_000 {
            break;
        }
        let (now, player) = (ActionState::new(&actions, state.clone()), state.to_move());
        let planes = observed(&observations, &now, player);
        assert!(planes.iter().all(|value| (0.0..=1.0).contains(value)));
        if ply % 5 == 0 || state.legal_captures().len() > 1 && moves.len() < 30 {
            let mut found = HashSet::new();
            successors(&actions, &now, &mut found);
            assert_eq!(
                found,
                state.legal_moves().iter().map(|it| state.play_unchecked(it)).collect(),
                "{state:?}"
            );
            // States that look alike are alike.
            for next in found
                .into_iter()
                .filter(|next| !next.is_sealed() && next.outcome().is_none())
                .take(20)
            {
                let key = next.position_key();
                let planes = observed(&observations, &ActionState::new(&actions, next), player);
                let bits: Vec<u32> = planes.iter().map(|value| value.to_bits()).collect();
                assert_eq!(*seen.entry(bits).or_insert(key), key, "after {state:?}");
            }
        }
        if viewpoint == Viewpoint::Fixed && game.board.rows().min(game.board.columns()) > 1 {
            let isometries =
                (0..8).filter(|it| game.repertoire.symmetries >> it & 1 == 1).map(Isometry);
            for (isometry, symmetry) in isometries.zip(&symmetries) {
                let (mirrored, legal) =
                    (ActionState::new(&actions, image(&state, isometry)), mask(&actions, &now));
                let expected: Vec<bool> =
                    symmetry.actions().iter().map(|&from| legal[from]).collect();
                assert!(mask(&actions, &mirrored) == expected, "{isometry:?} of {state:?}");
                let expected = planes
                    .chunks(game.board.area())
                    .flat_map(|plane| symmetry.cells().iter().map(|&from| plane[from]));
                assert!(observed(&observations, &mirrored, player).into_iter().eq(expected));
            }
        }

        // Captures come first, since they have the most to go wrong.
        let most_victims = |_| &moves[rng.below(moves.len() as u32) as usize];
        let chosen = (0..4).map(most_victims).max_by_key(|it| state.victims(it).len()).unwrap();
        let numbers = actions.numbers(&state, chosen);
        assert_eq!(
            actions.find(&state, numbers[0]).as_ref(),
            (numbers.len() == 1).then_some(chosen)
        );
        long_moves += usize::from(numbers.len() > 1);
        for number in numbers {
            assert_eq!(
                actions.number(actions.action(number, player).unwrap(), player),
                Some(number)
            );
            episode.step(&actions, number).unwrap();
        }
        twin.play(chosen.clone()).unwrap();
        // A symmetry keeps endings too.
        for isometry in (1..8).filter(|it| game.repertoire.symmetries >> it & 1 == 1).map(Isometry)
        {
            assert_eq!(image(twin.state(), isometry).outcome(), twin.state().outcome());
        }
    }
    long_moves
}

#[test]
fn actions_make_just_the_legal_moves_in_every_game() {
    let (mut long_moves, mut failures) = (0, Vec::new());
    for (text, start, plies) in games() {
        for viewpoint in [Viewpoint::Fixed, Viewpoint::Mover] {
            let check = std::panic::AssertUnwindSafe(|| {
                within_limits(|| check_game(&start, viewpoint, plies))
            });
            match std::panic::catch_unwind(check) {
                Ok(count) => long_moves += count.unwrap_or(0),
                Err(_) => failures.push(text.clone()),
            }
        }
    }
    failures.dedup();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(long_moves > 30, "{long_moves}");
}

#[test]
fn only_moves_that_the_rules_allow_are_numbered() {
    // Chess has 1,456 queen's moves, 336 knight's, 44 ways onto a last rank with 4 promotions, and 4 castlings.
    // In English draughts 49 pairs of cells touch and 36 lie a jump apart, each both ways.
    for (stem, fixed, from_mover) in [
        ("tictactoe", 9, 9),
        ("connectfour", 7, 7),
        ("othello", 65, 65),
        ("go", 362, 362),
        ("breakthrough", 2 * 7 * 22, 7 * 22),
        ("english_draughts", 170, 170),
        ("chess", 1456 + 336 + 176 + 4, 1456 + 336 + 88 + 2),
    ] {
        let count = |viewpoint| Actions::new(bundled(stem).description(), viewpoint).count();
        assert_eq!(
            [count(Viewpoint::Fixed), count(Viewpoint::Mover)],
            [fixed, from_mover],
            "{stem}"
        );
    }
}

#[test]
fn symmetries_are_those_of_the_rules() {
    for (stem, count) in [
        ("tictactoe", 8),
        ("go", 8),
        ("othello", 8),
        ("nine_mens_morris", 8),
        ("ultimate_tictactoe", 8),
        ("amazons", 8),
        ("connectfour", 2),
        ("breakthrough", 2),
        ("hex", 2),
        ("xiangqi", 2),
        ("shogi", 2),
        ("antichess", 2),
        ("chess", 1),
        ("english_draughts", 1),
    ] {
        let start = bundled(stem);
        let actions = Actions::new(start.description(), Viewpoint::Mover);
        assert_eq!(Symmetry::all(start.description(), &actions).len(), count, "{stem}");
    }
}

#[test]
fn a_chain_is_taken_a_jump_at_a_time() {
    let state = at(&bundled("english_draughts"), "B:W14,22,23:B9");
    let actions = Actions::new(state.description(), Viewpoint::Fixed);
    let names = |now: &ActionState<Loaded>| {
        let each = now
            .legal_actions()
            .map(|it| actions.action(it, 0_u8).unwrap().name(state.description()));
        each.collect::<Vec<_>>()
    };
    let now = ActionState::new(&actions, state.clone());
    assert_eq!(names(&now), ["9 to 18"]);
    let midway = now.step(&actions, now.legal_actions().next().unwrap()).unwrap();
    assert_eq!(
        (names(&midway), midway.state()),
        (vec!["18 to 25".into(), "18 to 27".into()], &state)
    );
    let end = midway.step(&actions, midway.legal_actions().last().unwrap()).unwrap();
    assert_eq!(end.state(), &after(&state, &["9x18x27"]));
}

#[test]
fn from_the_mover_both_sides_see_the_same_game() {
    for (stem, first, second) in
        [("chess", "e2e4", "e7e5"), ("shogi", "c3c4", "g7g6"), ("hex", "a2", "b1")]
    {
        let start = bundled(stem);
        let (next, actions) =
            (after(&start, &[first]), Actions::new(start.description(), Viewpoint::Mover));
        let numbers =
            |state: &Loaded, text| actions.numbers(state, &state.parse_move(text).unwrap());
        assert_eq!(numbers(&start, first), numbers(&next, second), "{stem}");
    }
    let actions = Actions::new(bundled("connectfour").description(), Viewpoint::Mover);
    assert_eq!(actions.action(3, 1_u8), Some(Action::Drop { piece: 0, column: 3 }));
}

#[test]
fn a_sealed_choice_shows_only_to_its_player() {
    let mut secrets = 0;
    for (_, start, _) in games().filter(|it| !it.1.description().repertoire.secrets.is_empty()) {
        let actions = Actions::new(start.description(), Viewpoint::Fixed);
        let observations = Observations::new(start.description(), Viewpoint::Fixed);
        let (mut now, mut rng) = (ActionState::new(&actions, start.clone()), Rng::new(3));
        for _ in 0..150 {
            let next: Vec<_> =
                now.legal_actions().take(30).filter_map(|it| now.step(&actions, it).ok()).collect();
            let is_secret = |it: &ActionState<Loaded>| {
                it.state().step() == now.state().step() + 1 && it.state().is_sealed()
            };
            if now.state().is_sealed() && next.len() > 1 && next.iter().all(is_secret) {
                for player in 0..start.description().players().len() {
                    let [first, second] =
                        [0, 1].map(|index| observed(&observations, &next[index], player));
                    assert_eq!(first != second, player == now.state().to_move(), "{now:?}");
                }
                secrets += 1;
            }
            let Some(chosen) = next.get(rng.below(next.len() as u32) as usize) else { break };
            now = chosen.clone();
        }
    }
    assert!(secrets > 10, "{secrets}");
}

fn episode_of(game: &Match<Loaded>, actions: &Actions) -> Episode<Loaded> {
    let mut episode = Episode::new(actions, game.states()[0].clone());
    for (state, chosen) in game.states().iter().zip(game.moves()) {
        actions
            .numbers(state, chosen)
            .into_iter()
            .for_each(|it| episode.step(actions, it).unwrap());
    }
    episode
}

#[test]
fn an_episode_heeds_repetition_and_superko() {
    let chess = bundled("chess");
    let actions = Actions::new(chess.description(), Viewpoint::Fixed);
    let drawn = episode_of(&played(&chess, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"), &actions);
    assert_eq!(
        (drawn.now().outcome(), drawn.now().count_actions()),
        (Some(piecewise_runtime::Outcome::Draw), 0)
    );

    let go = load(r#"game Small extends "go.game" { board { size: 2x2 } looks { dots: a1 } }"#);
    let (actions, mut forbidden) = (Actions::new(go.description(), Viewpoint::Fixed), 0);
    for (seed, plies) in (0..200).zip((4..24).cycle()) {
        let game = piecewise_quick_tests::random_match(&go, seed, plies);
        assert_eq!(episode_of(&game, &actions).now().count_actions(), game.legal_moves().len());
        forbidden += game.state().count_moves() - game.legal_moves().len();
    }
    assert!(forbidden > 0);
}

#[test]
fn rewards_go_to_whole_teams() {
    let start = load(&cases::all().into_iter().find(|it| it.0.contains("partners")).unwrap().1);
    let (actions, mut wins) = (Actions::new(start.description(), Viewpoint::Fixed), 0);
    for seed in 0..20 {
        let game = piecewise_quick_tests::random_match(&start, seed, 300);
        let rewards =
            [0_u8, 1, 2, 3].map(|player| episode_of(&game, &actions).now().reward(player));
        if let Some(piecewise_runtime::Outcome::Win(winner)) = game.outcome() {
            let expected =
                [0, 1, 2, 3].map(|player| if player % 2 == winner % 2 { 1.0_f32 } else { -1.0 });
            assert_eq!(rewards.map(f32::to_bits), expected.map(f32::to_bits));
            wins += 1;
        }
    }
    assert!(wins > 0);
}

#[test]
fn a_batch_is_its_episodes_on_any_number_of_threads() {
    const SIZE: usize = 7;
    for (stem, threads) in
        [("tictactoe", 1), ("tictactoe", 3), ("english_draughts", 2), ("chess", 99)]
    {
        let start = bundled(stem);
        let mut batch =
            Batch::new(&start, SIZE, Viewpoint::Mover).unwrap().threads(threads).at_most(50);
        let (actions, observations) = (batch.actions().clone(), batch.observations().clone());
        let first = Episode::new(&actions, start).at_most(50);
        let (mut alone, mut ended) = (vec![first.clone(); SIZE], 0);
        let (mut planes, mut masks) =
            (vec![0.0; SIZE * observations.size()], vec![false; SIZE * actions.count()]);
        let (mut players, mut rewards, mut terminated, mut truncated) =
            ([0; SIZE], [0.0; 2 * SIZE], [false; SIZE], [false; SIZE]);
        for round in 0..120 {
            let mut numbers: Vec<usize> = batch.random_actions().collect();
            let is_spoilt = round % 10 == 9;
            numbers[SIZE - 1] += if is_spoilt { actions.count() } else { 0 };
            let buffers = Steps {
                observations: &mut planes,
                masks: &mut masks,
                players: &mut players,
                rewards: &mut rewards,
                terminated: &mut terminated,
                truncated: &mut truncated,
            };
            assert_eq!(batch.step(&numbers, buffers).is_err(), is_spoilt);
            for (game, episode) in alone.iter_mut().enumerate().filter(|_| !is_spoilt) {
                episode.step(&actions, numbers[game]).unwrap();
                assert_eq!(
                    (terminated[game], truncated[game]),
                    (episode.now().outcome().is_some(), episode.is_truncated())
                );
                assert_eq!(rewards[2 * game + 1].to_bits(), episode.now().reward(1_u8).to_bits());
                if terminated[game] || truncated[game] {
                    (*episode, ended) = (first.clone(), ended + 1);
                }
                let (now, player) = (episode.now(), episode.now().state().to_move());
                assert_eq!(usize::from(players[game]), player);
                assert!(masks.chunks(actions.count()).nth(game).unwrap() == mask(&actions, now));
                assert!(
                    planes.chunks(observations.size()).nth(game).unwrap()
                        == observed(&observations, now, player)
                );
            }
        }
        assert!(ended >= 2 * SIZE);
    }
}
