//! Loops that a user would write, each on the documented API and on cozy-chess.
//!
//! Both sides are in this program, and so are built with no flags.

use std::hint::black_box;
use std::ops::ControlFlow;

use cozy_chess::{Board, GameStatus};
use piecewise::Game;
use piecewise::games::{Chess, chess};
use piecewise_runtime::engine::Rng;

use crate::speed::KIWIPETE;
use crate::timing::{Run, compare};

const WORTHS: [i32; 5] = [1, 3, 3, 5, 9];
const MATE: i32 = 1000;

pub fn report() {
    println!("\n| Loop | Piecewise, M/s | cozy-chess, M/s | Ratio |\n|---|--:|--:|--:|");
    for (name, fen, depth) in [("start", &*Chess::new().position(), 5), ("Kiwipete", KIWIPETE, 4)] {
        let (ours, theirs): (Chess, Board) =
            (fen.parse().expect("a FEN"), fen.parse().expect("a FEN"));
        let (ours, theirs) = (black_box(&ours), black_box(&theirs));
        let row = |work: &str, ours: &dyn Fn() -> u64, theirs: &dyn Fn() -> u64| {
            let [ours, theirs, ratio] =
                compare(|| Run::repeated(|| Run::of(ours)), || Run::repeated(|| Run::of(theirs)));
            println!("| {work}, {name} | {:.1} | {:.1} | {ratio:.2}x |", ours / 1e6, theirs / 1e6);
        };
        assert_eq!(walk::<false>(ours, depth), their_walk::<false>(theirs, depth));
        row("tree walk", &|| walk::<false>(ours, depth), &|| their_walk::<false>(theirs, depth));
        row("tree walk with keys", &|| walk::<true>(ours, depth), &|| {
            their_walk::<true>(theirs, depth)
        });
        row("random games", &|| random_games(ours), &|| their_random_games(theirs));
        let visited = |search: &dyn Fn(&mut u64) -> i32| {
            let mut nodes = 0;
            black_box(search(&mut nodes));
            nodes
        };
        assert_eq!(
            search(ours, 4, -MATE, MATE, &mut 0),
            their_search(theirs, 4, -MATE, MATE, &mut 0)
        );
        row(
            "alpha-beta",
            &|| visited(&|nodes| search(ours, depth + 1, -MATE, MATE, nodes)),
            &|| visited(&|nodes| their_search(theirs, depth + 1, -MATE, MATE, nodes)),
        );
    }
}

/// Makes every move, the last ones too.
fn walk<const HAS_KEYS: bool>(state: &Chess, depth: u32) -> u64 {
    if HAS_KEYS {
        black_box(state.quick_key());
    }
    if depth == 0 {
        black_box(state);
        return 1;
    }
    let mut leaves = 0;
    for chosen in state.legal_moves() {
        leaves += walk::<HAS_KEYS>(&state.play_unchecked(&chosen), depth - 1);
    }
    leaves
}

fn their_walk<const HAS_KEYS: bool>(board: &Board, depth: u32) -> u64 {
    if HAS_KEYS {
        black_box(board.hash());
    }
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut leaves = 0;
    board.generate_moves(|moves| {
        for chosen in moves {
            leaves += their_walk::<HAS_KEYS>(&their_play(board, chosen), depth - 1);
        }
        false
    });
    leaves
}

fn their_play(board: &Board, chosen: cozy_chess::Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(chosen);
    next
}

fn random_games(start: &Chess) -> u64 {
    let (mut rng, mut plies) = (Rng::new(1), 0);
    for _ in 0..500 {
        let mut state = *start;
        while state.outcome().is_none() {
            let moves = state.legal_moves();
            state = state.play_unchecked(&moves[rng.below(moves.len() as u32) as usize]);
            plies += 1;
        }
    }
    plies
}

fn their_random_games(start: &Board) -> u64 {
    let (mut rng, mut plies, mut moves) = (Rng::new(1), 0, Vec::with_capacity(256));
    for _ in 0..500 {
        let mut board = start.clone();
        while board.status() == GameStatus::Ongoing {
            moves.clear();
            board.generate_moves(|more| {
                moves.extend(more);
                false
            });
            board.play_unchecked(moves[rng.below(moves.len() as u32) as usize]);
            plies += 1;
        }
    }
    plies
}

/// Captures first, and then the other moves. A player with no move has lost.
fn search(state: &Chess, depth: u32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    use chess::Piece::{Bishop, Knight, Pawn, Queen, Rook};
    *nodes += 1;
    let own = state.cells_of_player(state.to_move());
    if depth == 0 {
        let lead = |piece| {
            let all = state.cells_of_piece(piece);
            (all & own).len() as i32 - (all - own).len() as i32
        };
        return [Pawn, Knight, Bishop, Rook, Queen]
            .into_iter()
            .zip(WORTHS)
            .map(|(piece, worth)| worth * lead(piece))
            .sum();
    }
    let mut next = |chosen| {
        alpha = alpha.max(-search(&state.play_unchecked(&chosen), depth - 1, -beta, -alpha, nodes));
        if alpha >= beta { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if state.visit_captures(|mut moves| moves.try_for_each(&mut next)).is_continue() {
        _ = state.visit_moves(|moves| {
            moves.filter(|it| state.victims(it).is_empty()).try_for_each(&mut next)
        });
    }
    alpha
}

fn their_search(board: &Board, depth: u32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let (own, enemy) = (board.colors(board.side_to_move()), board.colors(!board.side_to_move()));
    if depth == 0 {
        let lead = |piece| {
            (board.pieces(piece) & own).len() as i32 - (board.pieces(piece) & enemy).len() as i32
        };
        return cozy_chess::Piece::ALL
            .into_iter()
            .zip(WORTHS)
            .map(|(piece, worth)| worth * lead(piece))
            .sum();
    }
    _ = [enemy, !enemy].into_iter().any(|wanted| {
        board.generate_moves(|mut moves| {
            moves.to &= wanted;
            moves.into_iter().any(|chosen| {
                alpha = alpha.max(-their_search(
                    &their_play(board, chosen),
                    depth - 1,
                    -beta,
                    -alpha,
                    nodes,
                ));
                alpha >= beta
            })
        })
    });
    alpha
}
