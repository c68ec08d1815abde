//! Syntax tree to [`Rules`]. The tree has passed the checks.

mod endings;
mod pieces;

use piecewise_runtime::Board;
use piecewise_runtime::engine::{CaptureRule, MAX_PLAYERS, Occupant, Playable, Snapshot};

pub use endings::condition;
pub use pieces::fits_diagonally;

use crate::rules::{MAX_PIECES, Player, PromotionRule, Rules, VictimRule};
use crate::source::Span;
use crate::syntax::tree::{self, Game, Name, Place, Spanned};

pub fn lower(game: &Game) -> Rules {
    let board = board(game);
    let players: Vec<&tree::Player> = match &game.turn_order {
        Some(order) => order.value.iter().filter_map(|name| game.player(name)).collect(),
        None => game.players.iter().collect(),
    };
    let has_captures = game.pieces.iter().any(|piece| !piece.captures.is_empty());
    let usual_capture = if has_captures { CaptureRule::Mandatory } else { CaptureRule::Optional };
    let lower_player = |player: &&tree::Player| Player {
        name: player.name.value.clone(),
        doc: player.doc.clone(),
        forward: player.forward,
    };
    Rules {
        name: game.name.as_ref().map(|name| name.value.clone()).unwrap_or_default(),
        doc: game.doc.clone(),
        board,
        players: players.iter().map(lower_player).collect(),
        pieces: pieces::lower(game, &board, &players),
        start: start(game, &board, &players),
        capture: game.rules.capture.map_or(usual_capture, |rule| rule.value),
        promotion: game.rules.promotion.map_or(PromotionRule::Continues, |rule| rule.value),
        victims: game.rules.victims.map_or(VictimRule::Vanish, |rule| rule.value),
        endings: endings::lower(&game.endings),
    }
}

fn board(game: &Game) -> Board {
    let [rows, columns] =
        game.board.size.map_or([1, 1], |size| size.map(|side| side.value.unsigned_abs() as u8));
    let is_dropped =
        |piece: &tree::Piece| piece.place.is_some_and(|place| place.value == Place::Column);
    Board {
        rows,
        columns,
        playable: game.board.playable.map_or(Playable::All, |playable| playable.value),
        labels: game.board.labels,
        gravity: game.board.gravity.is_some() || game.pieces.iter().any(is_dropped),
    }
}

fn start(game: &Game, board: &Board, players: &[&tree::Player]) -> Snapshot {
    let mut start = Snapshot::empty(board);
    for line in &game.setup {
        let occupant = Occupant {
            player: number(players.iter().map(|player| &player.name), &line.owner),
            piece: piece_number(game, &line.piece),
        };
        let [first, last] = line.rows.value;
        for cell in board.cells().filter(|cell| (first..=last).contains(&(i32::from(cell.row) + 1)))
        {
            start.cells[board.index(cell)] = Some(occupant);
        }
    }
    start
}

fn piece_number(game: &Game, name: &Name) -> u8 {
    number(game.pieces.iter().map(|piece| &piece.name), name)
}

fn number<'a>(mut declared: impl Iterator<Item = &'a Name>, name: &Name) -> u8 {
    declared
        .position(|declared| declared.value == name.value)
        .expect("the checks resolve every name") as u8
}

/// A game of one cell that has the names of a game with errors.
pub fn stand_in(game: Option<&Game>, default_name: &str) -> Rules {
    let named = |value: &str| Spanned { value: value.to_owned(), span: Span::default() };
    let distinct = |declared: Vec<&Name>, limit: usize| {
        let mut names: Vec<Name> = Vec::new();
        for name in declared.into_iter().take(limit) {
            if names.iter().all(|earlier| earlier.value != name.value) {
                names.push(name.clone());
            }
        }
        if names.is_empty() { vec![named("Unnamed")] } else { names }
    };
    let players = game.iter().flat_map(|game| &game.players).map(|player| &player.name);
    let pieces = game.iter().flat_map(|game| &game.pieces).map(|piece| &piece.name);
    let player = |name| tree::Player { name, doc: String::new(), forward: None, is_damaged: false };
    lower(&Game {
        name: Some(game.and_then(|game| game.name.clone()).unwrap_or_else(|| named(default_name))),
        players: distinct(players.collect(), MAX_PLAYERS).into_iter().map(player).collect(),
        pieces: distinct(pieces.collect(), MAX_PIECES)
            .into_iter()
            .map(tree::Piece::named)
            .collect(),
        ..Game::default()
    })
}
