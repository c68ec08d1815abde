//! Plays one game in two back ends side by side.

use std::fmt::Debug;
use std::ops::{AddAssign, ControlFlow};

use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Cell, Game, MoveDetails, MoveSet, Notation, perft};

const LONGEST_GAME: usize = 400;
const NOTATIONS: [Notation; 4] =
    [Notation::Numeric, Notation::Coordinates, Notation::San, Notation::Draughts];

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

impl AddAssign for Coverage {
    fn add_assign(&mut self, other: Self) {
        self.plies += other.plies;
        self.chains += other.chains;
        self.finished += other.finished;
    }
}

/// How closely a state is compared. Its position, keys, outcome and moves always are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scrutiny {
    /// Also counts, routes, texts and what a search asks, which list the moves many times over.
    Close,
    /// No more than that.
    Glance,
    /// No more than that, and the game ends here.
    Last,
}

/// Asserts that the two agree on everything that can be observed along one seeded random game.
///
/// `scrutiny` sees each state, with its ply and how many moves it has. The `oracle` is taken to be
/// the slower, and is asked less.
pub fn assert_same_game<G: Game + PartialEq + Debug>(
    start: &G,
    oracle: &impl Game,
    seed: u64,
    mut scrutiny: impl FnMut(&G, usize, usize) -> Scrutiny,
) -> Coverage {
    assert_eq!(start.description(), oracle.description());
    let (mut ours, mut theirs) = (start.clone(), oracle.clone());
    let (mut rng, mut coverage) = (Rng::new(seed), Coverage::default());
    for ply in 0..LONGEST_GAME {
        let position = assert_same_position(&ours, &theirs);
        let (our_moves, their_moves) = (detailed(&ours), detailed(&theirs));
        assert_eq!(details(&our_moves), details(&their_moves), "moves from {position}");
        let scrutiny = scrutiny(&ours, ply, our_moves.len());
        let (is_close, mut aside) =
            (scrutiny == Scrutiny::Close, Rng::new(seed << 16 | ply as u64));
        if is_close {
            assert_eq!(perft(&ours, 1), our_moves.len() as u64, "count from {position}");
        }
        if is_close && ply % 3 == 0 {
            assert_same_for_a_search(&ours, &theirs, &mut aside);
        }
        if is_close && counts_replies(ply, our_moves.len()) {
            assert_eq!(perft(&ours, 2), perft(&theirs, 2), "perft from {position}");
        }
        coverage.finished += usize::from(ours.outcome().is_some());
        if scrutiny == Scrutiny::Last || coverage.finished > 0 {
            break;
        }
        let index = rng.below(our_moves.len() as u32) as usize;
        let ((chosen, our_move), (_, their_move)) = (&our_moves[index], &their_moves[index]);
        if is_close {
            assert_eq!(ours.routes(our_move), theirs.routes(their_move), "routes from {position}");
            assert_reads_back(&ours, our_move, &ours.format_move(our_move));
        }
        if is_close && ply % 4 == 0 {
            let texts = NOTATIONS.map(|notation| ours.format_move_in(notation, our_move));
            texts.iter().for_each(|text| assert_reads_back(&ours, our_move, text));
            let one = aside.below(NOTATIONS.len() as u32) as usize;
            let written = theirs.format_move_in(NOTATIONS[one], their_move);
            assert_eq!(texts[one], written, "a move from {position}");
        }
        ours = if is_close { played(&ours, our_move) } else { ours.play_unchecked(our_move) };
        theirs = theirs.play_unchecked(their_move);
        coverage.plies += 1;
        coverage.chains += usize::from(chosen.removed().len() > 1);
    }
    coverage
}

/// Whether a close look at this ply also lists the replies to every move.
pub fn counts_replies(ply: usize, moves: usize) -> bool {
    ply % 64 == 7 && moves < 30
}

fn played<G: Game>(state: &G, chosen: &G::Move) -> G {
    state.play(chosen.clone()).unwrap_or_else(|error| {
        // If the cause is the limit on chains, this meets it again, and `within_limits` can tell.
        let next = state.play_unchecked(chosen);
        _ = (next.in_check(), next.count_moves());
        panic!("a listed move is refused in {}: {error}", state.position())
    })
}

fn assert_reads_back<G: Game>(state: &G, chosen: &G::Move, text: &str) {
    assert_eq!(state.parse_move(text).as_ref(), Ok(chosen), "{text} from {}", state.position());
}

fn assert_same_position<G: Game + PartialEq + Debug>(ours: &G, theirs: &impl Game) -> String {
    let position = ours.position();
    assert_eq!(position, theirs.position());
    assert_eq!(ours.position_key(), theirs.position_key(), "the key of {position}");
    let again = ours.with_position(&position).unwrap_or_else(|error| panic!("{position}: {error}"));
    assert!(again == *ours, "{position} does not round-trip");
    assert_eq!(again.quick_key(), ours.quick_key(), "the quick key of {position}");
    assert_eq!(ours.to_move().into(), theirs.to_move().into(), "the mover in {position}");
    assert_eq!(ours.phase(), theirs.phase(), "the phase of {position}");
    assert_eq!(ours.is_sealed(), theirs.is_sealed(), "secrecy in {position}");
    assert_eq!(ours.in_check(), theirs.in_check(), "check in {position}");
    assert_eq!(ours.verdict(), theirs.verdict(), "the outcome of {position}");
    position
}

/// What a search asks for agrees with the list of moves, and with the oracle.
fn assert_same_for_a_search<G: Game>(ours: &G, theirs: &impl Game, rng: &mut Rng) {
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
    let (our_piece, their_piece) = (ours.piece_at(cell), theirs.piece_at(cell));
    if let (Some(our), Some(their)) = (our_piece, their_piece) {
        assert!(ours.cells_of_player(our.0).into_iter().eq(theirs.cells_of_player(their.0)));
        assert!(ours.cells_of_piece(our.1).into_iter().eq(theirs.cells_of_piece(their.1)));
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
