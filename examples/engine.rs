//! A small but complete chess engine: alpha-beta with a transposition table, null moves and a search
//! of captures. `cargo run --release --example engine -- [DEPTH [FEN]]` prints its best moves.

use std::collections::HashMap;
use std::error::Error;
use std::ops::ControlFlow;

use piecewise::{Game, Outcome, piecewise};

piecewise!(include "../games/chess.game");
use chess::{Move, Piece};

const MATE: i32 = 100_000;
const PIECES: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

fn worth(piece: Piece) -> i32 {
    match piece {
        Piece::Pawn => 100,
        Piece::Knight | Piece::Bishop => 300,
        Piece::Rook => 500,
        Piece::Queen => 900,
        Piece::King => 0,
    }
}

/// The lead in material of the player to move, and a point for each of their moves.
fn evaluate(state: &Chess) -> i32 {
    let own = state.cells_of_player(state.to_move());
    let lead = |piece| {
        let all = state.cells_of_piece(piece);
        worth(piece) * ((all & own).len() as i32 - (all - own).len() as i32)
    };
    PIECES.into_iter().map(lead).sum::<i32>() + state.count_moves() as i32
}

/// What a move takes, less the mover if an enemy covers the cell.
fn gain(state: &Chess, chosen: &Move) -> i32 {
    let victims = state.victims(chosen).into_iter().filter_map(|cell| state.piece_at(cell));
    let own = state.cells_of_player(state.to_move());
    let is_covered =
        state.destination(chosen).is_some_and(|to| !(state.attackers(to) - own).is_empty());
    let risk = state.moved_piece(chosen).filter(|_| is_covered).map_or(0, worth);
    victims.map(|(_, piece)| worth(piece)).sum::<i32>() - risk
}

/// Plays out the captures that do not lose material, so that no position is judged half way.
fn quiesce(state: &Chess, mut alpha: i32, beta: i32) -> i32 {
    alpha = alpha.max(evaluate(state));
    if alpha < beta {
        _ = state.visit_captures(|captures| {
            for chosen in captures.filter(|chosen| gain(state, chosen) >= 0) {
                alpha = alpha.max(-quiesce(&state.play_unchecked(&chosen), -beta, -alpha));
                if alpha >= beta {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
    }
    alpha
}

#[derive(Default)]
struct Engine {
    /// The best move that was found in each position, by its quick key.
    best: HashMap<u64, Move>,
}

impl Engine {
    fn search(&mut self, state: &Chess, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        match state.outcome() {
            // The sooner a mate comes, the more it counts.
            Some(Outcome::Win(_)) => return -MATE - depth,
            Some(_) => return 0,
            None if depth <= 0 => return quiesce(state, alpha, beta),
            None => {}
        }
        // If doing nothing is good enough, some move will be too.
        if let Some(passed) = state.pass().filter(|_| depth >= 3 && beta < MATE)
            && -self.search(&passed, depth - 3, -beta, 1 - beta) >= beta
        {
            return beta;
        }
        // Two positions can share a key, so a remembered move is checked.
        let known =
            self.best.get(&state.quick_key()).copied().filter(|chosen| state.is_legal(chosen));
        let mut moves = state.legal_moves();
        moves.sort_by_cached_key(|chosen| (Some(*chosen) != known, -gain(state, chosen)));
        for chosen in moves {
            let score = -self.search(&state.play_unchecked(&chosen), depth - 1, -beta, -alpha);
            if score > alpha {
                alpha = score;
                self.best.insert(state.quick_key(), chosen);
            }
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let deepest = arguments.next().map_or(Ok(6), |depth| depth.parse())?;
    let state = arguments.next().map_or(Ok(Chess::new()), |fen| fen.parse())?;
    let mut engine = Engine::default();
    for depth in 1..=deepest {
        let score = engine.search(&state, depth, -2 * MATE, 2 * MATE);
        let best = engine.best.get(&state.quick_key()).ok_or("the game is over")?;
        println!("depth {depth}: {} scores {score}", state.format_move(best));
    }
    Ok(())
}
