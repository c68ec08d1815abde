//! Plays a generated game and the interpreter side by side.

use std::fmt::Debug;
use std::ops::ControlFlow;

use piecewise::{Cell, Game, MoveDetails, MoveSet, Notation, Outcome, perft};
use piecewise_compiler::Interpreted;
use piecewise_runtime::engine::Rng;
use piecewise_runtime::native::Native;

const LONGEST_GAME: usize = 400;

/// What the games of one comparison went through, so that a test can tell that it was not idle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// Moves played.
    pub plies: usize,
    /// Moves played that removed several pieces.
    pub chains: usize,
    /// Games that reached an outcome.
    pub finished: usize,
}

/// Asserts that the two agree on everything that can be observed along seeded random games.
///
/// A game is cut short once `most_moves` have been compared, since some pieces have thousands.
pub fn assert_agreement<G: Game + Native + PartialEq + Debug>(
    start: &G,
    oracle: &Interpreted,
    games: u64,
    most_moves: usize,
) -> Coverage {
    assert_eq!(start.description(), oracle.description());
    let mut coverage = Coverage::default();
    for seed in 0..games {
        let mut rng = Rng::new(seed);
        let (mut ours, mut theirs) = (*start, oracle.clone());
        let mut compared = 0;
        for ply in 0..LONGEST_GAME {
            let position = assert_same_position(&ours, &theirs);
            let (our_moves, their_moves) = (detailed(&ours), detailed(&theirs));
            assert_eq!(details(&our_moves), details(&their_moves), "moves from {position}");
            assert_eq!(perft(&ours, 1), our_moves.len() as u64, "count from {position}");
            if ply % 3 == 0 {
                assert_same_for_a_search(&ours, &theirs, &mut Rng::new(ply as u64));
            }
            if ply % 64 == 7 && our_moves.len() < 30 {
                assert_eq!(perft(&ours, 2), perft(&theirs, 2), "perft from {position}");
            }
            if G::HAS_CENSUS && ply % 4 == 1 && our_moves.len() < 80 {
                let replies = our_moves
                    .iter()
                    .map(|(_, chosen)| ours.play_unchecked(chosen).legal_moves().len());
                assert_eq!(
                    perft(&ours, 2),
                    replies.sum::<usize>() as u64,
                    "replies from {position}"
                );
            }
            if ours.outcome().is_some() {
                coverage.finished += 1;
                break;
            }
            compared += our_moves.len();
            if compared > most_moves {
                break;
            }
            let index = rng.below(our_moves.len() as u32) as usize;
            let ((chosen, our_move), (_, their_move)) = (&our_moves[index], &their_moves[index]);
            assert_eq!(ours.routes(our_move), theirs.routes(their_move), "routes from {position}");
            let label = ours.format_move(our_move);
            assert_eq!(ours.parse_move(&label).as_ref(), Ok(our_move), "{label} from {position}");
            if ply % 4 == 0 {
                for notation in
                    [Notation::Numeric, Notation::Coordinates, Notation::San, Notation::Draughts]
                {
                    let text = ours.format_move_in(notation, our_move);
                    assert_eq!(
                        ours.parse_move(&text).as_ref(),
                        Ok(our_move),
                        "{text} from {position}"
                    );
                }
            }
            ours = ours.play(our_move.clone()).expect("a listed move is legal");
            theirs = theirs.play_unchecked(their_move);
            coverage.plies += 1;
            coverage.chains += usize::from(chosen.removed().len() > 1);
        }
    }
    coverage
}

fn assert_same_position<G: Game + PartialEq + Debug>(ours: &G, theirs: &Interpreted) -> String {
    let position = ours.position();
    assert_eq!(position, theirs.position());
    assert_eq!(ours.with_position(&position).as_ref(), Ok(ours), "{position} does not round-trip");
    assert_eq!(ours.to_move().into(), theirs.to_move());
    assert_eq!(ours.in_check(), theirs.in_check(), "check in {position}");
    let outcome = ours.outcome().map(|outcome| match outcome {
        Outcome::Win(player) => Outcome::Win(player.into()),
        Outcome::Loss(player) => Outcome::Loss(player.into()),
        _ => Outcome::Draw,
    });
    assert_eq!(outcome, theirs.outcome(), "outcome of {position}");
    position
}

/// What a search asks for agrees with the list of moves, and with the interpreter.
fn assert_same_for_a_search<G: Game>(ours: &G, theirs: &Interpreted, rng: &mut Rng) {
    let (position, moves) = (ours.position(), ours.legal_moves());
    let mut captures = moves.to_vec();
    captures.retain(|chosen| !ours.victims(chosen).is_empty());
    let (mut visited, mut visited_captures) = (Vec::new(), Vec::new());
    let keep = |kept: &mut Vec<G::Move>, set: MoveSet<G>| {
        let (before, length) = (kept.len(), set.len());
        kept.extend(set);
        assert_eq!(kept.len() - before, length, "the size of a set in {position}");
        ControlFlow::<()>::Continue(())
    };
    _ = ours.visit_moves(|set| keep(&mut visited, set));
    _ = ours.visit_captures(|set| keep(&mut visited_captures, set));
    assert_eq!((&visited[..], ours.count_moves()), (&moves[..], moves.len()), "sets of {position}");
    assert_eq!(visited_captures, *ours.legal_captures(), "sets of captures in {position}");
    for list in [&mut captures, &mut visited_captures] {
        list.sort_by_cached_key(|chosen| ours.move_details(chosen));
    }
    assert_eq!(visited_captures, captures, "captures in {position}");
    assert_eq!(theirs.legal_captures().len(), captures.len(), "captures in {position}");
    let passed = ours.pass().map(|state| state.position());
    assert_eq!(passed, theirs.pass().map(|state| state.position()), "passing in {position}");

    let cells: Vec<Cell> = ours.description().board.cells().collect();
    let cell = cells[rng.below(cells.len() as u32) as usize];
    let attackers: Vec<Cell> = ours.attackers(cell).into_iter().collect();
    assert_eq!(
        attackers,
        Vec::from_iter(theirs.attackers(cell)),
        "attackers of {cell:?} in {position}"
    );
    if let Some((player, piece)) = ours.piece_at(cell) {
        assert!(ours.cells_of_player(player).into_iter().eq(theirs.cells_of_player(player.into())));
        assert!(ours.cells_of_piece(piece).into_iter().eq(theirs.cells_of_piece(piece.into())));
    }
}

fn detailed<G: Game>(state: &G) -> Vec<(MoveDetails, G::Move)> {
    let moves = state.legal_moves().into_iter();
    let mut moves: Vec<_> = moves.map(|chosen| (state.move_details(&chosen), chosen)).collect();
    moves.sort_by(|a, b| a.0.cmp(&b.0));
    moves
}

fn details<M>(moves: &[(MoveDetails, M)]) -> Vec<&MoveDetails> {
    moves.iter().map(|(details, _)| details).collect()
}
