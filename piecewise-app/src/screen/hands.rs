//! Draws the pieces that a player holds, on a line beside the board.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Style};
use super::pieces::{Pieces, nearest};
use crate::control::Control;
use crate::controller::{Controller, Hand};
use piecewise_runtime::engine::Occupant;

/// The columns that are kept for a hand, however small the board is.
pub(super) const WIDTH: usize = 40;

/// `pointed` is the piece that the keyboard has reached.
pub(super) fn draw(
    canvas: &mut Canvas,
    line: Area,
    hand: &Hand,
    controller: &Controller,
    pieces: &Pieces,
    pointed: Option<Occupant>,
) {
    let game = controller.game();
    let labels: Vec<String> =
        hand.pieces.iter().map(|&(of, count)| pieces.several(of, count.into())).collect();
    // A full hand crowds out its owner's name.
    let name = format!(
        "{} {}",
        game.player_name(hand.player),
        if controller.is_editing() { "" } else { "holds " }
    );
    let needed = labels.iter().map(|label| label.width() + 2).sum::<usize>() + name.width();
    let is_crowded = needed - name.width() + 3 > line.width;
    let mut rest = line.after(if is_crowded { 0 } else { 3 });
    if needed <= rest.width {
        rest = canvas.write(rest, &name, Style::DIM);
    }
    if labels.is_empty() {
        canvas.write(rest, "nothing", Style::DIM);
    }
    for (&(of, _), label) in hand.pieces.iter().zip(labels) {
        let [open, close] = match (pointed == Some(of), is_crowded) {
            (true, _) => ["[", "]"],
            (false, false) => [" "; 2],
            (false, true) => [""; 2],
        };
        let (ink, is_taken) =
            (Some(nearest(game.look(of).colour)), controller.dropping() == Some(of));
        let style = match (is_taken, canvas.has_colour) {
            (true, false) => Style::REVERSED,
            (true, true) => Style { ink, paper: Some(65), ..Style::BOLD },
            (false, _) => Style { ink, paper: Some(137), ..Style::BOLD },
        };
        rest = canvas.button(rest, &format!("{open}{label}{close}"), style, Control::Hand(of));
    }
}
