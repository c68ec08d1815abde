//! Draws the pieces that players hold, on trays above and below the board.

use super::panel::swatch;
use super::pen::{Pen, TextStyle};
use crate::control::Control;
use crate::controller::{Controller, Hand};
use crate::picture::geometry::Rect;
use crate::picture::grid::Grid;
use crate::picture::{Easel, theme};
use piecewise_runtime::engine::Occupant;

const GAP: i32 = 4;
const NAME_WIDTH: i32 = 96;
/// A tray is no narrower than this, however small the board is.
const LEAST_WIDTH: i32 = 440;

/// The height of a tray with its gap.
fn height(room: Rect, count: usize) -> i32 {
    (room.height / (9 + count as i32)).min(58)
}

pub(super) fn room_for_board(mut room: Rect, count: usize) -> Rect {
    let height = height(room, count);
    room.cut_bottom(height * count.min(1) as i32);
    room.cut_top(height * count.saturating_sub(1) as i32);
    room
}

pub(super) fn draw(
    pen: &mut Pen,
    room: Rect,
    grid: &Grid,
    hands: &[Hand],
    controller: &Controller,
    pointed: Option<Occupant>,
) {
    let (board, height) = (grid.whole(), height(room, hands.len()));
    let width = if controller.is_editing() {
        room.width
    } else {
        board.width.max(LEAST_WIDTH).min(room.width)
    };
    for (above, hand) in (0..).zip(hands.iter().rev()) {
        let top = match above {
            0 => board.top + board.height + GAP,
            _ => board.top - above * height,
        };
        let place = Rect { left: board.centre().0 - width / 2, top, width, height: height - GAP };
        tray(pen, place, hand, controller, pointed);
    }
}

fn tray(
    pen: &mut Pen,
    place: Rect,
    hand: &Hand,
    controller: &Controller,
    pointed: Option<Occupant>,
) {
    let game = controller.game();
    pen.rounded(place, 8, theme::RIM);
    let mut rest = place.inset(8, 3);
    swatch(pen, rest.cut_left(18), controller, hand.player);
    let name = rest.cut_left(NAME_WIDTH).inset(6, 0);
    TextStyle::BODY.coloured(theme::WOOD[0]).write(name, game.player_name(hand.player));
    if hand.pieces.is_empty() {
        let faint = theme::blend(theme::RIM, theme::WOOD[0], 55);
        TextStyle::SMALL.coloured(faint).write(rest, "Nothing in hand");
    }
    let width = (rest.width / hand.pieces.len().max(1) as i32).min(rest.height + 24);
    for &(of, count) in &hand.pieces {
        let mut slot = rest.cut_left(width).inset(2, 0);
        let is_taken = controller.dropping() == Some(of);
        let colour = theme::blend(theme::WOOD[1], theme::SELECTED, if is_taken { 90 } else { 0 });
        pen.focus(slot, is_taken || pointed == Some(of));
        pen.key(slot, colour, Control::Hand(of));
        let number = slot.cut_right(if count == 0 { 0 } else { slot.width * 3 / 10 + 1 });
        let side = slot.width.min(slot.height);
        pen.piece(Rect::about(slot.centre(), side, side), game, of);
        let count = if count == 0 { String::new() } else { count.to_string() };
        TextStyle::STRONG.coloured(theme::BLACK).fitted(&count, number.width).write(number, &count);
    }
}
