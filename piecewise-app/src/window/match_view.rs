//! The board of a match, with whatever moves over it and the chooser.

use std::time::{Duration, Instant};

use super::board::{BoardPainter, Grid};
use super::geometry::{Point, Rect};
use super::pen::{Pen, Type};
use super::theme;
use crate::controller::Controller;
use crate::session::Control;
use piecewise_runtime::Cell;
use piecewise_runtime::engine::{Engine, Occupant};

const RIM: i32 = 24;

/// A piece on its way along a route.
pub(super) struct Slide {
    route: Vec<Cell>,
    started: Instant,
}

impl Slide {
    const LEG: Duration = Duration::from_millis(170);

    /// `None` where there is nothing to watch. A piece that is dropped falls from the top.
    pub fn new(mut route: Vec<Cell>, has_gravity: bool) -> Option<Self> {
        if let (&[cell], true) = (&route[..], has_gravity) {
            route.insert(0, Cell::new(0, cell.column));
        }
        route.dedup();
        (route.len() > 1).then(|| Self { route, started: Instant::now() })
    }

    fn leg(&self) -> Option<(&[Cell], i32)> {
        let thousandths = self.started.elapsed().as_micros() / Self::LEG.as_millis();
        Some((
            self.route.windows(2).nth(usize::try_from(thousandths / 1000).ok()?)?,
            (thousandths % 1000) as i32,
        ))
    }

    pub fn is_over(&self) -> bool {
        self.leg().is_none()
    }

    /// The cell that the piece is bound for, and where it is now.
    fn position(&self, grid: &Grid) -> Option<(Cell, Point)> {
        let (leg, time) = self.leg()?;
        let eased = time * time / 1000 * (3000 - 2 * time) / 1000;
        let (from, to) = (grid.place(leg[0]).centre(), grid.place(leg[1]).centre());
        let between = |from: i32, to: i32| from + (to - from) * eased / 1000;
        Some((*self.route.last()?, (between(from.0, to.0), between(from.1, to.1))))
    }
}

/// `dragged` is the cell whose piece follows the pointer.
pub(super) fn draw(
    pen: &mut Pen,
    room: Rect,
    controller: &Controller,
    slide: Option<&Slide>,
    dragged: Option<Cell>,
) {
    let (game, scene) = (controller.game(), controller.scene());
    let grid = Grid::new(scene.view, room, RIM);
    let painter = BoardPainter { game, scene: &scene, grid };
    painter.draw(pen, dragged.zip(pen.pointer).or_else(|| slide?.position(&grid)));
    let hovered = painter.equip(pen);
    let is_free = !controller.is_computers_turn()
        && !controller.is_asking()
        && controller.diagram().is_none();
    if let Some(cell) = hovered.filter(|_| is_free && controller.held().is_none())
        && let [chosen, ..] = &controller.placements(cell)[..]
    {
        let preview = grid.place(chosen.destination).inset(grid.side / 4, grid.side / 4);
        pen.piece(
            preview,
            game,
            Occupant { player: controller.state().turn(), piece: chosen.piece },
        );
    }
    if controller.is_asking() {
        chooser(pen, room, grid.area.centre(), controller);
    }
}

fn chooser(pen: &mut Pen, room: Rect, centre: Point, controller: &Controller) {
    const PADDING: i32 = 10;
    const HEADING: i32 = 30;
    let offers = controller.offers();
    let widest = offers.iter().map(|offer| Type::BODY.width(&offer.label)).max().unwrap_or(0);
    let space = room.inset(PADDING, PADDING + HEADING / 2);
    let width = (widest + 28).max(104).min(space.width).max(1);
    let columns = offers.len().min((space.width / width).unsigned_abs() as usize).max(1);
    let rows = offers.len().div_ceil(columns).max(1);
    let height = (if offers.iter().any(|offer| offer.piece.is_some()) { 124 } else { 48 })
        .min(space.height / rows as i32);
    let card = Rect::about(
        centre,
        width * columns as i32 + 2 * PADDING,
        height * rows as i32 + 2 * PADDING + HEADING,
    );
    pen.rounded(card.inset(-2, -2), 12, theme::ACCENT);
    pen.rounded(card, 10, theme::PANEL);
    pen.controls.push((card, Control::Dismiss));
    let mut inside = card.inset(PADDING, PADDING);
    Type::STRONG.centre(inside.cut_top(HEADING).inset(0, 3), "Choose");
    for (index, offer) in offers.iter().enumerate() {
        let mut tile = inside.tile(index, columns, rows).inset(4, 3);
        pen.key(tile, theme::BUTTON, Control::Offer(index));
        if let Some(of) = offer.piece.filter(|_| tile.height > 60) {
            let picture = tile.cut_top(tile.height - 28);
            let side = picture.width.min(picture.height) - 12;
            let square = Rect::about((picture.centre().0, picture.centre().1 + 3), side, side);
            pen.rounded(square, 5, theme::WOOD[0]);
            pen.piece(square, controller.game(), of);
        }
        Type::BODY.centre(tile, &offer.label);
    }
}
