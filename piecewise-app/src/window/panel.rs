//! The panel beside the board: how the match stands, who plays, the moves and the buttons.

use super::art;
use super::geometry::Rect;
use super::pen::{Pen, Type, fill};
use super::theme;
use crate::command::{BUTTONS, Command};
use crate::controller::{Controller, Notice};
use crate::prose;
use crate::session::Control;
use piecewise_runtime::engine::Engine;

pub(super) const WIDTH: i32 = 310;
const ROW: i32 = 32;
const GAP: i32 = 10;

pub(super) fn draw(
    pen: &mut Pen,
    whole: Rect,
    controller: &Controller,
    has_selector: bool,
    scroll: &mut isize,
) {
    fill(whole, theme::PANEL);
    let mut rest = whole.inset(16, 14);
    let mut heading = rest.cut_top(ROW);
    if has_selector {
        pen.button(
            heading.cut_right(74).inset(0, 2),
            "Games",
            theme::BUTTON,
            Control::Command(Command::Games),
        );
    }
    let title = prose::title(controller.game());
    Type::HEADING.fitted(&title, heading.width - 6).write(heading, &title);
    rest.cut_top(GAP);
    let buttons = rest.cut_bottom(3 * (ROW + 6)).inset(-3, 0);
    let commands = BUTTONS
        .map(|(label, _, command)| (label, command))
        .into_iter()
        .chain([("Help", Command::Help)]);
    for (index, (label, command)) in commands.enumerate() {
        pen.button(
            buttons.tile(index, 3, 3).inset(3, 3),
            label,
            theme::BUTTON,
            Control::Command(command),
        );
    }
    status(pen, rest.cut_top(84), controller);
    rest.cut_top(GAP);
    players(pen, &mut rest, controller);
    rest.cut_top(GAP);
    rest.cut_bottom(GAP - 3);
    offers(pen, &mut rest, controller);
    notice(&mut rest, controller);
    if controller.diagram().is_some() {
        legend(pen, rest);
    } else {
        moves(pen, rest, controller, scroll);
    }
}

fn swatch(pen: &mut Pen, place: Rect, controller: &Controller, player: u8) {
    pen.circle(Rect::about(place.centre(), 18, 18), theme::FAINT);
    pen.circle(
        Rect::about(place.centre(), 16, 16),
        controller.game().players[usize::from(player)].colour,
    );
}

fn status(pen: &mut Pen, card: Rect, controller: &Controller) {
    let is_over = controller.verdict().is_some() && controller.diagram().is_none();
    pen.rounded(card, 8, if is_over { theme::ACCENT } else { theme::BACKGROUND });
    let mut inside = card.inset(12, 8);
    let detail =
        Type { size: 13, colour: if is_over { theme::TEXT } else { theme::FAINT }, ..Type::BODY };
    let mut lines = detail.wrap(&controller.detail(), inside.width);
    lines.retain(|line| !line.is_empty());
    inside.cut_top((2 - lines.len() as i32).max(0) * detail.line_height() / 2);
    let mut headline = inside.cut_top(30);
    if controller.verdict().is_none() && controller.diagram().is_none() {
        swatch(pen, headline.cut_left(18), controller, controller.state().turn());
        headline.cut_left(8);
    }
    let text = controller.headline();
    Type { size: 16, ..Type::STRONG }.fitted(&text, headline.width).write(headline, &text);
    detail.paragraph(&mut inside, &lines);
}

fn players(pen: &mut Pen, rest: &mut Rect, controller: &Controller) {
    let (game, players) = (controller.game(), &controller.players);
    let height = (rest.height / (game.players.len() as i32 + 3)).clamp(18, ROW);
    for (player, info) in (0..).zip(game.players.iter()) {
        let mut row = rest.cut_top(height).inset(0, 2);
        for (label, width, is_computer) in [("Computer", 86, true), ("Human", 68, false)] {
            let colour = if players.is_computer(player) == is_computer {
                theme::ACCENT
            } else {
                theme::BUTTON
            };
            let command = Command::Assign { players: (player + 1).to_string(), is_computer };
            pen.button(row.cut_right(width), label, colour, Control::Command(command));
            row.cut_right(4);
        }
        swatch(pen, row.cut_left(18), controller, player);
        Type::BODY.write(row.inset(6, 0), info.name());
        if controller.has_holdings() {
            Type { size: 13, ..Type::SMALL }
                .write(rest.cut_top(height * 2 / 3).inset(24, 0), &controller.holdings(player));
        }
    }
    let mut row = rest.cut_top(height).inset(0, 2);
    let mut scale = row.cut_right(158);
    let level = |step: i8| {
        Control::Command(Command::Level(players.level.saturating_add_signed(step).clamp(1, 10)))
    };
    pen.button(scale.cut_left(40), "−", theme::BUTTON, level(-1));
    pen.button(scale.cut_right(40), "+", theme::BUTTON, level(1));
    Type::BODY.centre(scale, &format!("{} of 10", players.level));
    Type::BODY.coloured(theme::FAINT).write(row, "Level");
}

/// Buttons for what cannot be done by clicking on the board.
fn offers(pen: &mut Pen, rest: &mut Rect, controller: &Controller) {
    let offers = controller.offers().into_iter().filter(|_| !controller.is_asking());
    let offers = offers.enumerate().map(|(index, offer)| (offer.label, Control::Offer(index)));
    let go = controller
        .is_paused()
        .then(|| ("Let the computer play on".into(), Control::Command(Command::Go)));
    let buttons: Vec<(String, Control)> = offers.chain(go).collect();
    let widest = buttons.iter().map(|(label, _)| Type::BODY.width(label) + 16).max().unwrap_or(1);
    let columns = ((rest.width / widest).unsigned_abs() as usize).min(buttons.len()).max(1);
    let rows = buttons.len().div_ceil(columns);
    let area = rest.cut_bottom(rows as i32 * (ROW + 6)).inset(-3, 0);
    for (index, (label, control)) in buttons.into_iter().enumerate() {
        pen.button(area.tile(index, columns, rows).inset(3, 3), &label, theme::ACCENT, control);
    }
}

fn notice(rest: &mut Rect, controller: &Controller) {
    let Some(notice) = &controller.notice else { return };
    let colour = if matches!(notice, Notice::Error(_)) { theme::ERROR } else { theme::NEWS };
    let style = Type { size: 13, colour, ..Type::BODY };
    let lines = style.wrap(&notice.sentence(), rest.width);
    style.paragraph(&mut rest.cut_bottom(lines.len() as i32 * style.line_height()), &lines);
    rest.cut_bottom(6);
}

fn legend(pen: &mut Pen, mut rest: Rect) {
    let signs = [
        (art::DOT, "moves here"),
        (art::RING, "captures here"),
        (art::DIAMOND, "lands here by way of a piece"),
    ];
    for (shape, meaning) in signs {
        let mut row = rest.cut_top(40).inset(0, 3);
        let square = row.cut_left(row.height);
        pen.rounded(square, 4, theme::WOOD[0]);
        pen.shape(square, shape);
        Type::BODY.write(row.inset(10, 0), meaning);
    }
    let advice =
        Type::SMALL.wrap("Piece shows the next one. Click the board to go back.", rest.width);
    rest.cut_top(6);
    Type::SMALL.paragraph(&mut rest, &advice);
}

fn moves(pen: &mut Pen, card: Rect, controller: &Controller, scroll: &mut isize) {
    const LINE: i32 = 24;
    pen.rounded(card, 8, theme::BACKGROUND);
    let mut list = card.inset(6, 6);
    for row in controller.move_list.rows(
        controller.ply(),
        (list.height / LINE).unsigned_abs() as usize,
        scroll,
    ) {
        let mut line = list.cut_top(LINE);
        Type::SMALL.centre(
            line.cut_left(38),
            &row.number.map(|number| number.to_string()).unwrap_or_default(),
        );
        for (column, ply) in
            row.columns.into_iter().enumerate().filter_map(|(column, ply)| Some((column, ply?)))
        {
            let place = line.tile(column, 2, 1).inset(1, 1);
            let colour =
                if ply + 1 == controller.ply() { theme::BUTTON } else { theme::BACKGROUND };
            pen.key(place, colour, Control::Command(Command::Seek(ply + 1)));
            let ink = if ply < controller.ply() {
                theme::TEXT
            } else {
                theme::blend(theme::FAINT, theme::BACKGROUND, 30)
            };
            Type::BODY.coloured(ink).write(place.inset(6, 0), controller.move_text(ply));
        }
    }
}
