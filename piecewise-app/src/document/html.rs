//! A document as one HTML page that needs no other file.

use std::fmt::Write;

use super::{Block, Document, colon, piece_heading};
use crate::picture::art;
use crate::picture::svg::Gallery;
pub use crate::picture::svg::escaped;
use piecewise_runtime::engine::Engine;

const STYLE: &str = "\
body { font: 17px/1.5 system-ui, sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em; color: #222; background: #fdfbf7 }
h2 { border-bottom: 1px solid #d8cdb8; margin-top: 1.6em }
h2, h3 { clear: both }
h3 { padding-top: .8em; margin-bottom: .3em }
h3 svg, .key svg { vertical-align: middle; margin-right: .4em }
svg { max-width: 100%; height: auto }
.diagram { float: right; margin: 0 0 1em 1.5em }
.key span { margin-right: 1.2em; white-space: nowrap }
li { margin: .3em 0 }
table { border-collapse: collapse }
td, th { padding: .2em .8em; text-align: right }
td:first-child, th:first-child { text-align: left }
figure { display: inline-block; margin: .5em; text-align: center }
@media (max-width: 36em) { .diagram { float: none; margin: 0 } }";

/// A whole page about `body`, which is HTML already.
pub fn page(title: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}\n</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}

impl Document {
    pub fn to_html(&self) -> String {
        let mut gallery = self.game.as_ref().map(|game| Gallery::new(game.describe()));
        // How many lists are open.
        let (mut body, mut open) = (String::new(), 0);
        for block in self.blocks.iter().map(Some).chain([None]) {
            let wanted =
                if let Some(Block::Item(depth, ..)) = block { usize::from(*depth) + 1 } else { 0 };
            body += &"</ul>\n".repeat(usize::saturating_sub(open, wanted));
            body += &"<ul>\n".repeat(wanted.saturating_sub(open));
            open = wanted;
            let element = match (block, &mut gallery) {
                (Some(Block::Heading(text)), _) => format!("<h2>{}</h2>", escaped(text)),
                (Some(Block::Paragraph(text)), _) => format!("<p>{}</p>", escaped(text)),
                (Some(Block::Item(_, name, text)), _) if name.is_empty() => {
                    format!("<li>{}", escaped(text))
                }
                (Some(Block::Item(_, name, text)), _) => {
                    format!("<li><b>{}</b>{}{}", escaped(name), colon(name, text), escaped(text))
                }
                (Some(Block::Verbatim(text)), _) => format!(
                    "<pre>{}</pre>",
                    text.lines().map(escaped).collect::<Vec<_>>().join("\n")
                ),
                (Some(&Block::Piece(of)), Some(gallery)) => {
                    format!(
                        "<h3>{}{}</h3>",
                        gallery.piece(of, 48),
                        escaped(&piece_heading(gallery.game, of))
                    )
                }
                (Some(Block::Position(scene)), Some(gallery)) => {
                    format!("<p>{}</p>", gallery.board(scene, 460, "The start"))
                }
                (Some(Block::Diagram(scene)), Some(gallery)) => {
                    format!(
                        "<div class=\"diagram\">{}</div>",
                        gallery.board(scene, 260, "Where it moves")
                    )
                }
                (Some(Block::DiagramKey), Some(gallery)) => {
                    let signs = art::KEY.map(|(shape, meaning)| {
                        format!("<span>{}{meaning}</span>", gallery.sign(shape))
                    });
                    format!(
                        "<p class=\"key\">Each diagram shows a piece alone on the board.<br>{}</p>",
                        signs.join(" ")
                    )
                }
                _ => continue,
            };
            let _ = writeln!(body, "{element}");
        }
        page(&self.title, &(body + &gallery.map(Gallery::definitions).unwrap_or_default()))
    }
}
