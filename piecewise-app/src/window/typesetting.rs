//! Lays a document out in a column, and draws the part of it that is in view.

use super::pen::{Pen, TextStyle, clipped};
use crate::document::{Block, Document, colon, piece_heading};
use crate::picture::board::BoardPainter;
use crate::picture::geometry::Rect;
use crate::picture::grid::Grid;
use crate::picture::{Easel, art, theme};
use crate::scene::Scene;
use piecewise_runtime::Description;
use piecewise_runtime::engine::{Engine, Occupant};

const GAP: i32 = 10;
const INDENT: i32 = 18;

enum Element<'a> {
    Text(TextStyle, String),
    Piece(Occupant),
    Board(&'a Scene),
    Sign(&'static str),
}

pub(super) struct Column<'a> {
    game: Option<&'a Description>,
    elements: Vec<(Rect, Element<'a>)>,
    /// The room below the text so far.
    rest: Rect,
    /// Where a diagram beside the text ends.
    clear: i32,
    width: i32,
}

impl<'a> Column<'a> {
    pub fn new(document: &'a Document, width: i32) -> Self {
        let rest = Rect { left: 0, top: 0, width, height: i32::MAX / 2 };
        let mut column = Self {
            game: document.game.as_ref().map(Engine::describe),
            elements: Vec::new(),
            rest,
            clear: 0,
            width,
        };
        document.blocks.iter().for_each(|block| column.set(block));
        column
    }

    pub fn height(&self) -> i32 {
        self.rest.top.max(self.clear)
    }

    fn line(&mut self, style: TextStyle, text: String) {
        self.elements.push((self.rest.cut_top(style.line_height()), Element::Text(style, text)));
    }

    fn set(&mut self, block: &'a Block) {
        if matches!(block, Block::Heading(_) | Block::Piece(_)) {
            self.rest = Rect { top: self.height() + GAP, width: self.width, ..self.rest };
        }
        match block {
            Block::Heading(text) => self.line(TextStyle::HEADING, text.clone()),
            Block::Paragraph(text) => {
                TextStyle::BODY
                    .wrap(text, self.rest.width)
                    .into_iter()
                    .for_each(|line| self.line(TextStyle::BODY, line));
            }
            Block::Verbatim(text) => {
                // Such text is laid out for 80 columns.
                let style = TextStyle::CODE.fitted(&"m".repeat(80), self.width);
                let lines: Vec<String> =
                    text.lines().flat_map(|line| style.wrap(line, self.width)).collect();
                for line in lines {
                    self.line(
                        style.coloured(if line.starts_with("error") {
                            theme::ERROR
                        } else {
                            theme::TEXT
                        }),
                        line,
                    );
                }
            }
            Block::Item(depth, name, text) => return self.item(*depth, name, text),
            &Block::Piece(of) => {
                let heading = self.game.map(|game| piece_heading(game, of)).unwrap_or_default();
                self.captioned(
                    44,
                    Element::Piece(of),
                    TextStyle { size: 16, ..TextStyle::STRONG },
                    heading,
                );
            }
            Block::Position(scene) => {
                self.elements.push((self.rest.cut_top(self.width.min(400)), Element::Board(scene)));
            }
            Block::Diagram(scene) => {
                let side = (self.width * 2 / 5).min(240);
                let place =
                    Rect { top: self.rest.top - 50, height: side, ..self.rest.cut_right(side) };
                self.rest.cut_right(GAP);
                self.clear = place.top + side;
                return self.elements.push((place, Element::Board(scene)));
            }
            Block::DiagramKey => {
                self.line(TextStyle::BODY, "Each diagram shows a piece alone on the board.".into());
                for (shape, meaning) in art::KEY {
                    self.rest.cut_top(4);
                    self.captioned(26, Element::Sign(shape), TextStyle::BODY, meaning.into());
                }
            }
        }
        self.rest.cut_top(GAP);
    }

    fn captioned(&mut self, side: i32, picture: Element<'a>, style: TextStyle, text: String) {
        let mut row = self.rest.cut_top(side);
        self.elements.push((row.cut_left(side), picture));
        self.elements.push((row.inset(GAP, 0), Element::Text(style, text)));
    }

    fn item(&mut self, depth: u8, name: &str, text: &str) {
        let indent = (INDENT * i32::from(depth)).min(self.width / 3);
        // The name is wider for being bold.
        let room = self.rest.width
            - indent
            - INDENT
            - (TextStyle::STRONG.width(name) - TextStyle::BODY.width(name));
        for (index, line) in TextStyle::BODY
            .wrap(&[name, colon(name, text), text].concat(), room)
            .into_iter()
            .enumerate()
        {
            let mut row = self.rest.cut_top(TextStyle::BODY.line_height());
            row.cut_left(indent);
            let bullet = row.cut_left(INDENT);
            let stressed = if index == 0 && line.starts_with(name) { name } else { "" };
            self.elements
                .extend((index == 0).then(|| (bullet, Element::Text(TextStyle::BODY, "•".into()))));
            self.elements.push((
                row.cut_left(TextStyle::STRONG.width(stressed)),
                Element::Text(TextStyle::STRONG, stressed.into()),
            ));
            self.elements
                .push((row, Element::Text(TextStyle::BODY, line[stressed.len()..].into())));
        }
        self.rest.cut_top(5);
    }

    /// Shows it in `port`, from so many pixels down.
    pub fn draw(&self, pen: &mut Pen, port: Rect, from: i32) {
        let is_in_view = |(place, _): &&(Rect, Element)| {
            place.top + place.height > from && place.top < from + port.height
        };
        clipped(port, || {
            for (place, element) in self.elements.iter().filter(is_in_view) {
                let place = Rect {
                    left: port.left + place.left,
                    top: port.top + place.top - from,
                    ..*place
                };
                match (element, self.game) {
                    (Element::Text(style, text), _) => style.write(place, text),
                    (Element::Sign(shape), _) => {
                        pen.rounded(place, 4, theme::WOOD[0]);
                        pen.shape(place, shape);
                    }
                    (&Element::Piece(of), Some(game)) => {
                        pen.rounded(place, 6, theme::WOOD[0]);
                        pen.piece(place, game, of);
                    }
                    (Element::Board(scene), Some(game)) => {
                        let painter =
                            BoardPainter { game, scene, grid: Grid::new(scene.view, place, 16) };
                        painter.draw(pen, &[]);
                        painter.labels(pen, 10);
                    }
                    (_, None) => {}
                }
            }
        });
    }
}
