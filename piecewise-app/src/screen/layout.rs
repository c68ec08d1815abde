//! Finds the largest drawing of a board that fits.

use super::canvas::Area;
use super::pieces::Pieces;
use crate::view::sketch::Sketch;
use crate::view::{Lattice, Spot, Surface, View};
use piecewise_runtime::Description;
use piecewise_runtime::engine::Labels;

pub(super) const PANEL_WIDTH: usize = 30;

pub(super) struct Layout<'a> {
    pub sketch: Sketch<'a>,
    /// The columns and lines that the whole board takes, with its labels.
    pub size: (usize, usize),
    /// All but the message.
    pub body: Area,
    /// The part of that for the board and the hands.
    pub room: Area,
    pub has_panel: bool,
}

impl<'a> Layout<'a> {
    /// `bodies` are the usual room, and the most that can be had.
    pub fn new(
        game: &'a Description,
        view: View,
        pieces: &Pieces,
        bodies: [Area; 2],
        hands: usize,
        wants_panel: bool,
    ) -> Self {
        let sketches = sizes(&view, pieces.width() as i32).into_iter().map(|(lattice, cell)| {
            let sketch = Sketch::new(game, view.on(lattice), cell, pieces.is_pictorial);
            let [(left, top), (right, bottom)] = sketch.bounds(&sketch.strokes());
            // A board with numbered squares has no line of labels, but may need one to scroll.
            let foot = i32::from(view.board.labels == Labels::Draughts);
            let lengths = [right - left, bottom - top + foot].map(|it| it.unsigned_abs() as usize);
            (sketch, (lengths[0], lengths[1]))
        });
        let sketches: Vec<_> = sketches.collect();
        let layout = |(sketch, size), body: Area, has_panel: bool| {
            let panel = if has_panel { PANEL_WIDTH + 2 } else { 0 };
            Self {
                sketch,
                size,
                body,
                room: body.first(body.width.saturating_sub(panel)),
                has_panel,
            }
        };
        // Larger squares alone are not worth a line of the message, but lines and hexagons are.
        let needs_height =
            hands > 0 || view.board.is_hexagonal || view.surface == Surface::Intersections;
        let least = sketches[sketches.len() - 1].clone();
        let has_panel = wants_panel && least.1.0 + PANEL_WIDTH + 2 <= bodies[0].width;
        let mut layouts = sketches.iter().flat_map(|sketch| {
            let bodies = &bodies[..=usize::from(needs_height || sketch.1 == least.1)];
            bodies.iter().map(move |&body| layout(sketch.clone(), body, has_panel))
        });
        layouts
            .find(|it| it.size.0 <= it.room.width && it.size.1 + hands <= it.room.height)
            .unwrap_or_else(|| layout(least.clone(), bodies[1], has_panel))
    }
}

/// The ways to draw a board whose widest piece takes so many columns, from the largest.
fn sizes(view: &View, piece: i32) -> Vec<(Lattice, Spot)> {
    // The cursor's brackets need a column on each side.
    let (least, is_on_points) = (piece + 2, view.surface == Surface::Intersections);
    let even = least + least % 2;
    let mut sizes = match view.lattice {
        Lattice::Squares if is_on_points => [(6, 3), (even, 2), (least, 1)],
        Lattice::Squares => [(7, 3), (5, 2), (least, 1)],
        Lattice::HexRows => [(6, 3), (4, 2), (even, 1)],
        Lattice::HexFiles => [(6, 2), (5, 2), (least, 2)],
    }
    .map(|size| (view.lattice, size))
    .to_vec();
    // Upright files take two lines a cell. Where there are too few, the board is tilted.
    if view.lattice == Lattice::HexFiles {
        sizes.push((Lattice::HexRows, (even, 1)));
    }
    sizes.retain(|(_, (width, _))| *width >= least);
    // With no colours to part them, neighbours can share a column.
    let has_short_labels = view.board.labels == Labels::Algebraic;
    if piece == 1 && has_short_labels && (is_on_points || view.surface == Surface::Ruled) {
        sizes.push((sizes[sizes.len() - 1].0, (2, 1)));
    }
    sizes
}
