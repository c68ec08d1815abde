//! The board of a match, with whatever moves over it and the chooser.

use super::animation::Animation;
use super::hands;
use super::pen::{Pen, TextStyle};
use crate::control::Control;
use crate::controller::Controller;
use crate::picture::board::BoardPainter;
use crate::picture::geometry::{Point, Rect};
use crate::picture::grid::Grid;
use crate::picture::{Easel, art, theme};
use crate::session::Focus;
use piecewise_runtime::engine::{Engine, Occupant};

const RIM: i32 = 24;

/// `dragged` is the cell whose piece follows the pointer, or the hand's piece that does.
pub(super) fn draw(
    pen: &mut Pen,
    room: Rect,
    controller: &Controller,
    focus: &Focus,
    animation: Option<&Animation>,
    dragged: Option<&Control>,
) {
    let (game, scene, hands) = (controller.game(), controller.scene(), controller.hands());
    pen.is_flipped = scene.view.is_flipped;
    let grid = Grid::new(scene.view, hands::room_for_board(room, hands.len()), RIM);
    hands::draw(pen, room, &grid, &hands, controller, focus.hand);
    let mut still = animation
        .map(|animation| animation.still(game, &scene.snapshot, &grid))
        .unwrap_or_default();
    if let (Some(&Control::Cell(cell)), Some(pointer)) = (dragged, pen.pointer) {
        still
            .lifted
            .push((cell, Rect::about(pointer, grid.place(cell).width, grid.place(cell).height)));
    }
    let painter = BoardPainter { game, scene: &scene, grid };
    painter.draw(pen, &still.lifted);
    painter.labels(pen, 12);
    still.vanishing.into_iter().for_each(|(of, place)| pen.piece(place, game, of));
    pen.controls.extend(scene.view.cells().map(|cell| (grid.tile(cell), Control::Cell(cell))));
    let cursor = focus.cursor.map(|place| scene.view.turn(place));
    cursor.into_iter().for_each(|cell| pen.shape(grid.place(cell), art::CURSOR));
    let hovered = cursor.or_else(|| grid.cell_at(pen.pointer?));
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
    if let (Some(&Control::Hand(of)), Some(pointer)) = (dragged, pen.pointer) {
        pen.piece(Rect::about(pointer, grid.side, grid.side), game, of);
    }
    twists(pen, &grid, controller, focus.offer);
    if controller.is_asking() {
        chooser(pen, room, grid.area.centre(), controller, focus.offer);
    }
}

/// A round arrow on each square of cells, for each way that it can be turned.
fn twists(pen: &mut Pen, grid: &Grid, controller: &Controller, pointed: usize) {
    let offers = controller.offers().into_iter().filter(|_| controller.diagram().is_none());
    for (index, twist) in offers.enumerate().filter_map(|(index, it)| Some((index, it.twist?))) {
        let [first, last] = twist.corners.map(|cell| grid.place(cell).centre());
        let aside = if twist.is_clockwise { grid.side / 2 } else { -grid.side / 2 };
        let centre = (first.0.midpoint(last.0) + aside, first.1.midpoint(last.1) - grid.side / 2);
        let side = (grid.side * 9 / 20).max(18);
        let place = Rect::about(centre, side, side);
        let glow = if pen.is_over(place) { 25 } else { 0 };
        let ring = if index == pointed { -5 } else { -2 };
        pen.circle(place.inset(ring, ring), theme::WHITE);
        pen.circle(place, theme::blend(theme::ACCENT, theme::WHITE, glow));
        let mirror = if twist.is_clockwise { "1 0 0 1 0 0" } else { "-1 0 0 1 100 0" };
        pen.shape(place, &format!(r#"<g transform="matrix({mirror})">{}</g>"#, art::TWIST));
        pen.controls.push((place, Control::Offer(index)));
    }
}

fn chooser(pen: &mut Pen, room: Rect, centre: Point, controller: &Controller, pointed: usize) {
    const PADDING: i32 = 10;
    const HEADING: i32 = 30;
    let offers = controller.offers();
    let widest = offers.iter().map(|offer| TextStyle::BODY.width(&offer.label)).max().unwrap_or(0);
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
    TextStyle::STRONG.centre(inside.cut_top(HEADING).inset(0, 3), "Choose");
    for (index, offer) in offers.iter().enumerate() {
        let mut tile = inside.tile(index, columns, rows).inset(4, 3);
        pen.focus(tile, index == pointed);
        pen.key(tile, theme::BUTTON, Control::Offer(index));
        if let Some(of) = offer.piece.filter(|_| tile.height > 60) {
            let picture = tile.cut_top(tile.height - 28);
            let side = picture.width.min(picture.height) - 12;
            let square = Rect::about((picture.centre().0, picture.centre().1 + 3), side, side);
            pen.rounded(square, 5, theme::WOOD[0]);
            pen.piece(square, controller.game(), of);
        }
        TextStyle::BODY.centre(tile, &offer.label);
    }
}
