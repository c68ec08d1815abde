//! Resolves the `looks` block, and adds what the rules say of the picture.

use std::mem;

use piecewise_runtime::facts::{CellMask, Labels, Occupant, Scenery, Twist};
use piecewise_runtime::notation::{cell_label, quoted};
use piecewise_runtime::{Board, Cell};

use super::resolver::Resolver;
use crate::diagnostic::Code;
use crate::syntax::logic::{self, Effect};
use crate::syntax::scenery::Feature;
use crate::syntax::tree::{Item, Name, Phase, Spanned};

impl Resolver<'_> {
    pub(super) fn scenery(&mut self) -> Scenery {
        let (game, looks) = (self.game, &self.game.looks);
        let mut scenery = Scenery {
            style: looks.style,
            colour: looks.colour,
            paths: self.lines.iter().flat_map(|line| pairs(line)).collect(),
            ..Scenery::default()
        };
        for (feature, is_inherited) in &looks.features {
            self.path = format!("looks.{}", feature.key());
            if *is_inherited {
                // A variant may have another board or other pieces, and then does without.
                let added = |resolver: &mut Self| resolver.add(feature, scenery.clone());
                scenery = self.quietly(added).unwrap_or(scenery);
            } else {
                scenery = self.add(feature, scenery);
            }
        }
        let courses = game.opening.iter().chain(&game.turn);
        courses.for_each(|course| self.find_twists(course, scenery.twists.to_mut()));
        scenery.regions = self.landmarks().into();
        scenery
    }

    /// What `read` gives, unless it meets a fault. Nothing is reported either way.
    pub(super) fn quietly<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (faults, notes) = (mem::take(&mut self.faults), mem::take(&mut self.notes));
        let (needs, watched) = (self.script.needs, self.script.watched.clone());
        let value = read(self);
        (self.script.needs, self.script.watched) = (needs, watched);
        let words = mem::replace(&mut self.notes, notes).words;
        self.notes.words.extend(words);
        mem::replace(&mut self.faults, faults).is_empty().then_some(value)
    }

    fn add(&mut self, feature: &Feature, mut scenery: Scenery) -> Scenery {
        match feature {
            Feature::Line(line) => scenery.lines.to_mut().extend(pairs(&self.drawn_line(line))),
            Feature::Dots(cells) => scenery.dots = self.anyones_cells(cells),
            Feature::River(rank) => scenery.river = self.river(*rank),
            Feature::Tint(colour, cells) => {
                scenery.tints.to_mut().push((*colour, self.anyones_cells(cells)));
            }
            Feature::Dim(name) => scenery.lit = self.known_mark(name),
            Feature::Border(cells) => scenery.borders = self.fixed_cells(cells).into(),
            Feature::Glyphs(piece, glyphs) => {
                scenery.glyphs.to_mut().extend(self.glyphs(piece, glyphs).unwrap_or_default());
            }
        }
        scenery
    }

    /// The cells that `set` holds for any player.
    fn anyones_cells(&mut self, set: &logic::Set) -> CellMask {
        self.fixed_cells(set).into_iter().flat_map(CellMask::cells).collect()
    }

    fn drawn_line(&mut self, line: &Spanned<Vec<Name>>) -> Vec<Cell> {
        if line.value.len() < 2 {
            let help = "give both its ends, with no comma between, as in `line: d1 f3`";
            self.fault(Code::InvalidRange, line.span, "a line needs two cells", help);
        }
        let cell = |name: &Name| {
            let cell = super::cell_named(&self.board, &name.value);
            if cell.is_none() {
                let message = format!("there is no cell named {}", quoted(&name.value));
                let named = Board { labels: Labels::Algebraic, ..self.board };
                let example = named.cells().next().map(|cell| cell_label(&named, cell));
                let help = format!(
                    "give the file and rank of a cell of the board, such as `{}`",
                    example.unwrap_or_default()
                );
                self.fault(Code::UnknownWord, name.span, message, help);
            }
            cell
        };
        line.value.iter().filter_map(cell).collect()
    }

    /// The row that lies just above the river.
    fn river(&mut self, rank: Spanned<i32>) -> Option<u8> {
        let board = self.board;
        if board.is_hexagonal || board.rows < 2 {
            let message = "a river needs two straight ranks to run between";
            self.fault(Code::MisplacedWord, rank.span, message, "use `tint` to mark its cells");
            return None;
        }
        let rank = self.bounded(rank, 1, board.rows - 1);
        Some(if board.coordinates.from_top { rank - 1 } else { board.rows - 1 - rank })
    }

    fn glyphs(
        &mut self,
        name: &Name,
        glyphs: &Spanned<Vec<char>>,
    ) -> Option<Vec<(Occupant, char)>> {
        let (game, piece) = (self.game, self.known_piece(name)?);
        let players = (0..).zip(super::turn_order(game));
        let owners =
            players.filter(|(_, it)| game.pieces[usize::from(piece)].can_belong_to(&it.name));
        let owners: Vec<Occupant> = owners.map(|(player, _)| Occupant { player, piece }).collect();
        if ![1, owners.len()].contains(&glyphs.value.len()) {
            let (given, wanted) = (glyphs.value.len(), owners.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message =
                format!("{} has {wanted} owner{plural}, but {given} glyphs", quoted(&name.value));
            let help = "give one for all its owners, or one for each in turn order";
            self.fault(Code::InvalidImage, glyphs.span, message, help);
        }
        Some(owners.into_iter().zip(glyphs.value.iter().copied().cycle()).collect())
    }

    fn find_twists(&mut self, phase: &Phase, twists: &mut Vec<Twist>) {
        for item in &phase.items {
            if let Item::Phase(inner) | Item::Option(inner) = &item.value {
                self.find_twists(inner, twists);
            }
            if let Item::Option(option) = &item.value {
                twists.extend(self.twist(option));
            }
        }
    }

    fn twist(&mut self, option: &Phase) -> Option<Twist> {
        let [Spanned { value: Item::Do(effects, None), .. }] = &option.items[..] else {
            return None;
        };
        let [Effect::Rotate { cells, is_clockwise }] = &effects[..] else { return None };
        let answer = self.script.answers.iter().position(|label| *label == option.name.value)?;
        let regions = self.quietly(|resolver| resolver.fixed_cells(cells))?;
        let square = regions.first().filter(|first| regions.iter().all(|other| other == *first))?;
        let corners = [square.cells().next()?, square.cells().last()?];
        Some(Twist { answer: answer as u8, corners, is_clockwise: *is_clockwise })
    }
}

fn pairs(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}
