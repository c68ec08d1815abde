//! Draws where a piece goes, by trying it on a board.

use piecewise_runtime::engine::{Engine, Occupant, Snapshot};
use piecewise_runtime::{Cell, Game, MoveDetails};

use crate::Loaded;

const CENTRE: Cell = Cell::new(4, 4);
const HURDLES: [Cell; 5] =
    [Cell::new(2, 4), Cell::new(4, 5), Cell::new(2, 2), Cell::new(5, 3), Cell::new(6, 4)];
const FRIEND: Occupant = Occupant { player: 0, piece: 1 };
const ENEMY: Occupant = Occupant { player: 1, piece: 1 };

/// A game with one piece in the middle. `names` are the pieces that its notation mentions.
pub fn game(declaration: &str, names: &[String]) -> String {
    let is_word = |name: &&String| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|next| next.is_alphanumeric() || next == '_')
    };
    let tags: Vec<&str> = names.iter().filter(is_word).map(String::as_str).chain(["P"]).collect();
    format!(
        "game Sheet {{ board {{ size: 9x9 }} players {{ player Own {{ forward: up }} player Enemy {{ forward: down }} }}
         piece Shown_ {declaration} piece Plain_ {{ }} piece Named_ {{ tags: {} }}
         setup {{ position: \"9/9/9/9/4(Shown_:Own)4/9/9/9/9\" }} }}",
        tags.join(", ")
    )
}

/// An empty board, and beside it one with other pieces if the piece needs them.
pub fn draw(start: &Loaded, needs_company: bool) -> Vec<String> {
    let mut lines = board(start, &[]);
    let mut key =
        "@ the piece, facing up   o moves there   x takes a piece there   * both".to_owned();
    if needs_company {
        for (line, beside) in lines.iter_mut().zip(board(start, &HURDLES)) {
            *line = format!("{line}      {beside}");
        }
        key.push_str("   # a friend");
    }
    lines.extend([String::new(), key]);
    lines
}

fn board(start: &Loaded, friends: &[Cell]) -> Vec<String> {
    let board = &start.description().board;
    let with = |base: &Snapshot, cell: Cell, occupant: Occupant| {
        let mut snapshot = base.clone();
        snapshot.cells[board.index(cell)] = Some(occupant);
        snapshot
    };
    let moves = |snapshot: &Snapshot| -> Vec<MoveDetails> {
        let state = start.restore(snapshot);
        state.legal_moves().iter().map(|chosen| state.move_details(chosen)).collect()
    };
    let base = friends.iter().fold(start.snapshot(), |base, &cell| with(&base, cell, FRIEND));
    let quiet = moves(&base);
    let mark = |cell: Cell| {
        if cell == CENTRE {
            return "@";
        } else if friends.contains(&cell) {
            return "#";
        }
        let goes =
            quiet.iter().any(|chosen| chosen.destination == cell && chosen.removed.is_empty());
        let takes =
            moves(&with(&base, cell, ENEMY)).iter().any(|chosen| chosen.removed.contains(&cell));
        [[".", "x"], ["o", "*"]][usize::from(goes)][usize::from(takes)]
    };
    let row = |row: u8| {
        (0..board.columns).map(|column| mark(Cell { row, column })).collect::<Vec<_>>().join(" ")
    };
    (0..board.rows).map(|index| format!("  {}", row(index))).collect()
}
