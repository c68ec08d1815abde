//! A text with pictures, such as a game's rules. The screen and the window show one as a page, and
//! the command writes it as plain text, Markdown or HTML.

pub mod html;
mod markdown;
mod text;

pub use text::Emphasis;

use crate::any_game::AnyGame;
use crate::diagram::{Diagram, specimen};
use crate::prose;
use crate::scene::Scene;
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::notation::in_words;
use piecewise_runtime::rulebook::{Passage, Section};
use piecewise_runtime::{Description, within_limits};

#[derive(Default)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
    /// The game whose boards and pieces it shows.
    pub game: Option<AnyGame>,
}

pub enum Block {
    Heading(String),
    /// A lesser heading, which names a piece.
    Piece(Occupant),
    Paragraph(String),
    /// An item of a list: how deep it is, a name to stress, and the rest.
    Item(u8, String, String),
    /// Lines whose spaces matter.
    Verbatim(String),
    Position(Box<Scene>),
    Diagram(Box<Scene>),
    /// What the marks of diagrams mean, which each format draws its own way.
    DiagramKey,
}

/// The rules of the game that begins at `start`.
pub fn rules(start: &AnyGame) -> Document {
    let (game, mut blocks) = (start.describe(), Vec::new());
    let diagram = |of| {
        within_limits(|| Diagram::new(start, of)).ok().flatten().filter(|it| !it.marks.is_empty())
    };
    for passages in game.rulebook.chunk_by(|one, next| one.section == next.section) {
        let section = passages[0].section;
        blocks.extend(heading(section).map(|text| Block::Heading(text.into())));
        if let Section::Piece(piece) = section
            && let Some(of) = specimen(start, piece)
        {
            blocks.push(Block::Piece(of));
            if let Some(diagram) = diagram(of) {
                blocks.push(Block::Diagram(diagram.shown_on(Scene::of(start)).into()));
            }
        }
        let item = |Passage { depth, name, text, .. }: &Passage| {
            Block::Item(*depth, name.to_string(), text.to_string())
        };
        blocks.extend(passages.iter().map(item));
        if section == Section::Board {
            blocks.extend([
                Block::Paragraph("The game starts so:".into()),
                Block::Position(Scene::of(start).into()),
            ]);
        }
    }
    if blocks.iter().any(|block| matches!(block, Block::Diagram(_))) {
        let first = blocks.iter().position(|block| matches!(block, Block::Piece(_))).unwrap_or(0);
        blocks.insert(first, Block::DiagramKey);
    }
    Document {
        title: format!("The rules of {}", prose::title(game)),
        blocks,
        game: Some(start.clone()),
    }
}

fn heading(section: Section) -> Option<&'static str> {
    Some(match section {
        Section::Aim => "The aim",
        Section::Board => "The board",
        Section::Players => "The players",
        Section::Opening => "Before the first turn",
        Section::Turn => "The turn",
        Section::Piece(0) => "The pieces",
        Section::Piece(_) => return None,
        Section::Armies => "The armies",
        Section::Counters => "Counters and marks",
        Section::Endings => "How the game ends",
        Section::Terms => "Terms",
    })
}

/// As in `Knight (N)`.
pub(crate) fn piece_heading(game: &Description, of: Occupant) -> String {
    let info = &game.pieces[usize::from(of.piece)];
    format!("{} ({})", in_words(info.name()), info.symbol())
}

/// What parts an item's name from the rest.
pub(crate) fn colon(name: &str, text: &str) -> &'static str {
    if name.is_empty() || text.is_empty() { "" } else { ": " }
}
