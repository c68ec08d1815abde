//! A document as lines of text, for a terminal or a pipe.

use unicode_width::UnicodeWidthStr;

use super::{Block, Document, colon, piece_heading};
use crate::prose::{DIAGRAM_KEY, wrap};
use crate::scene::Scene;
use crate::text_board::TextBoard;
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    None,
    Heading,
    Error,
}

impl Document {
    /// With its title, for a page of 80 columns.
    pub fn to_text(&self) -> String {
        let title = printable(&self.title);
        let lines = self.lines(80).into_iter().map(|(line, _)| line + "\n");
        format!("{title}\n{}\n\n{}", "=".repeat(title.width()), lines.collect::<String>())
    }

    pub(crate) fn lines(&self, width: usize) -> Vec<(String, Emphasis)> {
        let (mut lines, mut follows_item) = (Vec::new(), false);
        for block in &self.blocks {
            let is_item = matches!(block, Block::Item(..));
            if !(lines.is_empty() || is_item && follows_item) {
                lines.push((String::new(), Emphasis::None));
            }
            follows_item = is_item;
            let emphasis = |line: &str| match block {
                Block::Heading(_) | Block::Piece(_) => Emphasis::Heading,
                Block::Verbatim(_) if line.starts_with("error") => Emphasis::Error,
                _ => Emphasis::None,
            };
            lines.extend(self.lines_of(block, width).into_iter().map(|line| {
                let emphasis = emphasis(&line);
                (line, emphasis)
            }));
        }
        lines
    }

    fn lines_of(&self, block: &Block, width: usize) -> Vec<String> {
        let flowed = |text: &str, width: usize| wrap(text, width.max(1), str::width);
        match block {
            Block::Heading(text) => vec![text.clone(), "-".repeat(text.width())],
            Block::Piece(of) => self
                .game
                .iter()
                .map(|game| printable(&piece_heading(game.describe(), *of)))
                .collect(),
            Block::Paragraph(text) => flowed(text, width),
            Block::Item(depth, name, text) => {
                let indent = (2 * usize::from(*depth)).min(width / 2);
                let lines = flowed(
                    &[name, colon(name, text), text].concat(),
                    width.saturating_sub(indent + 2),
                );
                let bullet = |(index, line)| {
                    format!("{:indent$}{} {line}", "", if index == 0 { '-' } else { ' ' })
                };
                lines.into_iter().enumerate().map(bullet).collect()
            }
            Block::Verbatim(text) => text.lines().flat_map(|line| flowed(line, width)).collect(),
            Block::Position(scene) | Block::Diagram(scene) => {
                let lines =
                    self.board(scene, matches!(block, Block::Diagram(_)), width.saturating_sub(4));
                lines.into_iter().map(|line| format!("    {line}").trim_end().into()).collect()
            }
            Block::DiagramKey => flowed(&key(), width),
        }
    }

    /// A position has the symbols of its pieces below it.
    pub(super) fn board(&self, scene: &Scene, is_diagram: bool, width: usize) -> Vec<String> {
        let Some(game) = &self.game else { return Vec::new() };
        let painter = TextBoard::new(game.describe(), false);
        let mut lines = painter.board(scene, is_diagram);
        if !is_diagram {
            lines.push(String::new());
            lines.extend(
                painter.legend().iter().flat_map(|line| wrap(line, width.max(1), str::width)),
            );
        }
        lines
    }
}

pub(super) fn key() -> String {
    format!("Each diagram shows a piece alone on the board: {DIAGRAM_KEY}.")
}
