//! A board laid out in characters, for the full screen and the line mode.

use std::collections::BTreeMap;

use super::{Lattice, Spot, Surface, View};
use piecewise_runtime::engine::Labels;
use piecewise_runtime::{Cell, Description};

/// The columns that the labels of ranks take.
const MARGIN: i32 = 3;

/// Where lines meet, by the sum of 1 for left, 2 for right, 4 for up and 8 for down.
const JUNCTIONS: [char; 16] =
    ['·', '╴', '╶', '─', '╵', '┘', '└', '┴', '╷', '┐', '┌', '┬', '│', '┤', '├', '┼'];

/// Places are in characters from the top left of the cells, so labels may lie before 0.
#[derive(Clone)]
pub struct Sketch<'a> {
    pub game: &'a Description,
    pub view: View,
    /// The columns and lines of a cell. Along the axis on which hexagons stagger, it is even.
    pub cell: Spot,
    has_unicode: bool,
    /// The half cells before which a line is drawn, across and down.
    seams: [Vec<i32>; 2],
}

/// Text that is part of the board, and not of the position.
pub struct Stroke {
    pub spot: Spot,
    pub text: String,
    pub kind: StrokeKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StrokeKind {
    Line,
    Water,
    Rank,
    File,
    /// Says that an edge is joined to the opposite one.
    Join,
    Border(u8),
}

impl<'a> Sketch<'a> {
    pub fn new(game: &'a Description, view: View, cell: Spot, has_unicode: bool) -> Self {
        let mut seams = view.seams();
        seams[1].extend(view.river(&game.scenery).into_iter().chain(view.frontiers(&game.scenery)));
        seams[1].sort_unstable();
        seams[1].dedup();
        let seams = if view.surface == Surface::Intersections { Default::default() } else { seams };
        Self { game, view, cell, has_unicode, seams }
    }

    fn scale(&self, (x, y): Spot) -> Spot {
        let [across, down] = &self.seams;
        let before = |seams: &[i32], place| seams.iter().filter(|&&it| it <= place).count() as i32;
        (x * self.cell.0 / 2 + before(across, x), y * self.cell.1 / 2 + before(down, y))
    }

    pub fn origin(&self, cell: Cell) -> Spot {
        self.scale(self.view.spot(cell))
    }

    /// Where a piece of one character goes.
    pub fn middle(&self, cell: Cell) -> Spot {
        let (x, y) = self.origin(cell);
        (x + (self.cell.0 - 1) / 2, y + (self.cell.1 - 1) / 2)
    }

    /// The columns and lines of all the cells. Nothing hangs below the last row of intersections.
    pub fn size(&self) -> Spot {
        let (width, height) = self.scale(self.view.extent);
        (
            width,
            height - if self.view.surface == Surface::Intersections { self.cell.1 / 2 } else { 0 },
        )
    }

    /// The top left and the bottom right of the cells and `strokes` together.
    pub fn bounds(&self, strokes: &[Stroke]) -> [Spot; 2] {
        let widen = |[(left, top), (right, bottom)]: [Spot; 2], stroke: &Stroke| {
            let ((x, y), width) = (stroke.spot, stroke.text.chars().count() as i32);
            [(left.min(x), top.min(y)), (right.max(x + width), bottom.max(y + 1))]
        };
        strokes.iter().fold([(-MARGIN, 0), self.size()], widen)
    }

    /// Later ones lie on top, and pieces on them all.
    pub fn strokes(&self) -> Vec<Stroke> {
        let mut strokes = self.partitions();
        strokes.extend(self.lines());
        strokes.extend(self.rim());
        if self.view.board.labels != Labels::Draughts {
            strokes.extend(self.labels());
        }
        strokes
    }

    fn stroke(&self, spot: Spot, [fine, plain]: [char; 2], kind: StrokeKind) -> Stroke {
        Stroke { spot, text: if self.has_unicode { fine } else { plain }.into(), kind }
    }

    /// The lines between blocks, and the river.
    fn partitions(&self) -> Vec<Stroke> {
        let ([across, down], (width, height)) = (&self.seams, self.size());
        let columns: Vec<i32> = across.iter().map(|&x| self.scale((x, 0)).0 - 1).collect();
        let mut strokes = Vec::new();
        for &x in &columns {
            strokes.extend((0..height).map(|y| self.stroke((x, y), ['┃', '|'], StrokeKind::Line)));
        }
        for y in down.iter().map(|&y| self.scale((0, y)).1 - 1) {
            let sign = |x| if columns.contains(&x) { ['╋', '+'] } else { ['━', '-'] };
            strokes.extend((0..width).map(|x| self.stroke((x, y), sign(x), StrokeKind::Line)));
        }
        let is_on_points = self.view.surface == Surface::Intersections;
        if let Some(river) = self.view.river(&self.game.scenery)
            && (!is_on_points || self.cell.1 > 1)
        {
            let (y, bank) =
                (self.scale((0, river)).1 - 1, i32::from(is_on_points) * self.cell.0 / 2);
            strokes.extend(
                (bank..width - bank).map(|x| self.stroke((x, y), ['~'; 2], StrokeKind::Water)),
            );
        }
        strokes
    }

    fn lines(&self) -> Vec<Stroke> {
        let (scenery, board) = (&self.game.scenery, &self.view.board);
        let (mut arms, mut strokes) = (BTreeMap::<Spot, usize>::new(), Vec::new());
        for ends in self.view.lines(scenery) {
            let mut ends = ends.map(|cell| self.middle(cell));
            ends.sort_unstable();
            let [(x, y), (end_x, end_y)] = ends;
            if y == end_y {
                for x in x..end_x {
                    *arms.entry((x, y)).or_default() |= 2;
                    *arms.entry((x + 1, y)).or_default() |= 1;
                }
            } else if x == end_x {
                for y in y..end_y {
                    *arms.entry((x, y)).or_default() |= 8;
                    *arms.entry((x, y + 1)).or_default() |= 4;
                }
            } else {
                let (drop, sign) = (end_y - y, if end_y > y { ['╲', '\\'] } else { ['╱', '/'] });
                let spot = |part| (x + (end_x - x) * part / drop.abs(), y + part * drop.signum());
                strokes.extend(
                    (1..drop.abs()).map(|part| self.stroke(spot(part), sign, StrokeKind::Line)),
                );
            }
        }
        let points: Vec<Spot> = (board.cells().map(|cell| self.middle(cell)))
            .filter(|_| self.view.surface == Surface::Intersections)
            .collect();
        points.iter().for_each(|&point| _ = arms.entry(point).or_default());
        let is_listed = !scenery.paths.is_empty();
        strokes.extend(arms.into_iter().map(|(spot, arms)| {
            let sign = match arms {
                // On listed lines, not every crossing is a cell.
                _ if is_listed && points.contains(&spot) => ['○', '.'],
                _ if points.contains(&spot) => [JUNCTIONS[arms], '.'],
                1..=3 => [JUNCTIONS[arms], '-'],
                4 | 8 | 12 => [JUNCTIONS[arms], '|'],
                _ => [JUNCTIONS[arms], '+'],
            };
            self.stroke(spot, sign, StrokeKind::Line)
        }));
        let dot = if self.view.surface == Surface::Intersections { '╋' } else { '◦' };
        let dots = scenery.dots.cells().filter(|_| self.has_unicode);
        strokes.extend(dots.map(|cell| self.stroke(self.middle(cell), [dot; 2], StrokeKind::Line)));
        strokes
    }

    /// The characters that touch `cell` on the side to which `step` leads.
    fn beside(&self, cell: Cell, step: [i8; 2]) -> Vec<Spot> {
        let ((x, y), (across, down)) = (self.origin(cell), self.view.heading(step));
        let (width, height) = (self.cell.0, self.cell.1.min(self.size().1 - y));
        let span = |start: i32, length: i32, halves: i32| match halves {
            ..=-2 => start - 1..start,
            -1 => start..start + length / 2,
            0 => start..start + length,
            1 => start + length / 2..start + length,
            2.. => start + length..start + length + 1,
        };
        let lines = span(y, height, down);
        span(x, width, across).flat_map(|x| lines.clone().map(move |y| (x, y))).collect()
    }

    /// The players' borders, and the signs of joined edges.
    fn rim(&self) -> Vec<Stroke> {
        let (view, mut strokes) = (&self.view, Vec::new());
        for (cell, step, player) in view.borders(self.game) {
            let block = match view.heading(step) {
                (_, 2) => '▀',
                (_, -2) => '▄',
                _ => '█',
            };
            let name = self.game.player_name(player);
            let initial = name.chars().next().filter(char::is_ascii).unwrap_or('#');
            let sign = [block, initial.to_ascii_lowercase()];
            let spots = self.beside(cell, step).into_iter();
            strokes.extend(spots.map(|spot| self.stroke(spot, sign, StrokeKind::Border(player))));
        }
        let [down, across] = view.board.wraps;
        for (step, sign) in [(down, [1, 0], ['↕', ':']), (across, [0, 1], ['↔', ':'])]
            .into_iter()
            .filter_map(|(is_joined, step, sign)| is_joined.then_some((step, sign)))
        {
            for step in [step, step.map(|part: i8| -part)] {
                let is_last =
                    |&cell: &Cell| view.board.flat().offset(cell, step[0], step[1]).is_none();
                let spots = view.cells().filter(is_last).filter_map(|cell| {
                    let spots = self.beside(cell, step);
                    spots.get(spots.len().saturating_sub(1) / 2).copied()
                });
                strokes.extend(spots.map(|spot| self.stroke(spot, sign, StrokeKind::Join)));
            }
        }
        strokes
    }

    fn labels(&self) -> Vec<Stroke> {
        let (view, (width, height)) = (&self.view, self.cell);
        let has_borders = !self.game.scenery.borders.is_empty();
        let [below, aside] = view.board.wraps.map(|is_joined| i32::from(is_joined || has_borders));
        let stroke = |label: super::Label| {
            let ((x, y), (middle, level)) = (self.origin(label.cell), self.middle(label.cell));
            let (length, (across, down)) = (label.text.len() as i32, label.heading);
            let x = match across {
                -2 => x - length - 1 - aside * i32::from(view.lattice != Lattice::Squares),
                2 => x + width + 1 + aside,
                0 => x + (width - length).max(0) / 2,
                _ => middle + across * width / 2 - i32::from(across < 0) * (length - 1),
            };
            let y = match down {
                -2 => y - 1 - below,
                2 => (y + height).min(self.size().1) + below,
                _ => level + down * height / 2,
            };
            let kind = if label.is_rank { StrokeKind::Rank } else { StrokeKind::File };
            Stroke { spot: (x, y), text: label.text, kind }
        };
        view.labels().into_iter().map(stroke).collect()
    }
}
