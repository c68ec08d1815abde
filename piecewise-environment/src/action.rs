//! What one action stands for.

use alloc::format;
use alloc::string::{String, ToString};

use piecewise_runtime::engine::Isometry;
use piecewise_runtime::notation::{cell_label, column_label};
use piecewise_runtime::{Board, Cell, Description};

/// One decision of an agent. A piece is an index into [`Description::pieces`].
///
/// The last four come up only when several moves share a route, and then tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant tells of its fields")]
pub enum Action {
    /// Puts a piece on a cell.
    Place { piece: u8, cell: Cell },
    /// Lets one fall down a column.
    Drop { piece: u8, column: u8 },
    /// Moves a piece, or makes one jump of a chain. Where it has a choice of promotions, `promotion`
    /// counts from the first that is written. A piece may be `entering` on the cell that it leaves.
    Move { from: Cell, to: Cell, promotion: Option<u8>, entering: Option<u8> },
    /// Castles with the piece that goes from one cell of `partner` to the other.
    Castle { from: Cell, to: Cell, partner: (Cell, Cell), entering: Option<(Cell, u8)> },
    /// Takes a piece without moving.
    Strike { from: Cell, victim: Cell },
    /// Picks a cell, in a phase that asks for one.
    Pick(Cell),
    /// Passes, or makes another choice that involves no cell.
    Answer(u8),
    /// The move takes the piece on this cell.
    Take(Cell),
    /// The piece ends the move as this type.
    Become(u8),
    /// A piece enters on this cell.
    Enter(Cell, u8),
    /// The move goes no further, and does no more.
    Stop,
}

impl Action {
    pub(crate) const fn step(from: Cell, to: Cell) -> Self {
        Self::Move { from, to, promotion: None, entering: None }
    }

    /// The same on a board that is turned or reflected.
    pub(crate) fn turned(self, board: &Board, isometry: Isometry) -> Self {
        let image = |cell| isometry.cell(board, cell);
        match self {
            Self::Place { piece, cell } => Self::Place { piece, cell: image(cell) },
            Self::Drop { piece, column } => {
                Self::Drop { piece, column: image(Cell::new(0, column)).column }
            }
            Self::Move { from, to, promotion, entering } => {
                Self::Move { from: image(from), to: image(to), promotion, entering }
            }
            Self::Castle { from, to, partner, entering } => Self::Castle {
                from: image(from),
                to: image(to),
                partner: (image(partner.0), image(partner.1)),
                entering: entering.map(|(cell, piece)| (image(cell), piece)),
            },
            Self::Strike { from, victim } => {
                Self::Strike { from: image(from), victim: image(victim) }
            }
            Self::Pick(cell) => Self::Pick(image(cell)),
            Self::Take(cell) => Self::Take(image(cell)),
            Self::Enter(cell, piece) => Self::Enter(image(cell), piece),
            Self::Answer(_) | Self::Become(_) | Self::Stop => self,
        }
    }

    /// A few words for people to read, such as `e7 to e8 as Queen`.
    pub fn name(self, game: &Description) -> String {
        let (label, piece_name) = (|cell| cell_label(&game.board, cell), |it| game.piece_name(it));
        let enters = |cell, piece| format!("{} enters on {}", piece_name(piece), label(cell));
        let clause = |entering: Option<(Cell, u8)>| {
            entering.map(|(cell, piece)| format!(", {}", enters(cell, piece))).unwrap_or_default()
        };
        match self {
            Self::Place { piece, cell } => format!("{} on {}", piece_name(piece), label(cell)),
            Self::Drop { piece, column } => {
                format!("{} in column {}", piece_name(piece), column_label(&game.board, column))
            }
            Self::Move { from, to, promotion, entering } => {
                let promotion =
                    promotion.map(|rank| promotion_name(game, rank)).unwrap_or_default();
                format!(
                    "{} to {}{promotion}{}",
                    label(from),
                    label(to),
                    clause(entering.map(|piece| (from, piece)))
                )
            }
            Self::Castle { from, to, partner, entering } => {
                format!(
                    "{} to {} with {}{}",
                    label(from),
                    label(to),
                    label(partner.0),
                    clause(entering)
                )
            }
            Self::Strike { from, victim } => format!("{} strikes {}", label(from), label(victim)),
            Self::Pick(cell) => format!("pick {}", label(cell)),
            Self::Answer(answer) => game.script.answers[usize::from(answer)].name.to_string(),
            Self::Take(cell) => format!("take {}", label(cell)),
            Self::Become(piece) => format!("become {}", piece_name(piece)),
            Self::Enter(cell, piece) => enters(cell, piece),
            Self::Stop => "stop".into(),
        }
    }
}

/// The type, if all that can promote have the same one at this rank among their choices.
fn promotion_name(game: &Description, rank: u8) -> String {
    let choices = game.repertoire.promotions.chunk_by(|first, second| first[0] == second[0]);
    let mut types = choices.filter_map(|choices| Some(choices.get(usize::from(rank))?[1]));
    match types.next().filter(|&first| types.all(|other| other == first)) {
        Some(piece) => format!(" as {}", game.piece_name(piece)),
        None => format!(" with promotion {}", rank + 1),
    }
}
