//! A document as Markdown, with its boards as blocks of text.

use super::{Block, Document, colon, piece_heading, text};
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::printable;

impl Document {
    pub fn to_markdown(&self) -> String {
        let (mut page, mut follows_item) = (format!("# {}\n", escaped(&self.title)), false);
        for block in &self.blocks {
            let is_item = matches!(block, Block::Item(..));
            page.extend((!is_item || !follows_item).then_some('\n'));
            follows_item = is_item;
            let element = match block {
                Block::Heading(text) => format!("## {}", escaped(text)),
                Block::Piece(of) => {
                    let name = self.game.as_ref().map(|game| piece_heading(game.describe(), *of));
                    format!("### {}", escaped(&name.unwrap_or_default()))
                }
                Block::Paragraph(text) => escaped(text),
                Block::Item(depth, name, text) => {
                    let stressed = if name.is_empty() {
                        String::new()
                    } else {
                        format!("**{}**", escaped(name))
                    };
                    format!(
                        "{}- {stressed}{}{}",
                        "  ".repeat((*depth).into()),
                        colon(name, text),
                        escaped(text)
                    )
                }
                Block::Verbatim(text) => fenced(text),
                Block::Position(scene) => fenced(&self.board(scene, false, 80).join("\n")),
                Block::Diagram(scene) => fenced(&self.board(scene, true, 80).join("\n")),
                Block::DiagramKey => escaped(&text::key()),
            };
            page.extend([&element, "\n"]);
        }
        page
    }
}

/// An author's text can begin no link, tag, list or emphasis.
fn escaped(text: &str) -> String {
    let (text, mut written) = (printable(text), String::new());
    let marker = text.find(|next: char| !next.is_ascii_digit());
    for (index, character) in text.char_indices() {
        let is_marker = Some(index) == marker && "-+.)=".contains(character);
        written.extend((is_marker || "\\`*_[]<>#&|~$".contains(character)).then_some('\\'));
        written.push(character);
    }
    written
}

/// The fence is longer than any run of backticks inside.
fn fenced(text: &str) -> String {
    let longest = text.split(|next| next != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}text\n{text}\n{fence}")
}
