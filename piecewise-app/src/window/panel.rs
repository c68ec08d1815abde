//! The panel beside the board: how the match stands, who plays, what there is to say, the moves and the buttons.

use super::pen::{Pen, TextStyle, fill};
use crate::command::{BUTTONS, Command};
use crate::control::Control;
use crate::controller::{Aside, Controller};
use crate::notice::Notice;
use crate::picture::geometry::Rect;
use crate::picture::{Easel, art, portrait, theme};
use crate::prose;
use crate::session::Session;
use piecewise_runtime::engine::Engine;

pub(super) const WIDTH: i32 = 310;
const ROW: i32 = 32;
const GAP: i32 = 8;
const MOVE_LINE: i32 = 24;

/// Returns how far the list of moves is scrolled.
pub(super) fn draw(
    pen: &mut Pen,
    whole: Rect,
    session: &Session,
    controller: &Controller,
) -> isize {
    fill(whole, theme::PANEL);
    let mut rest = whole.inset(16, 12);
    let mut heading = rest.cut_top(ROW);
    if session.has_games() {
        pen.button(
            heading.cut_right(74).inset(0, 2),
            "Games",
            theme::BUTTON,
            Control::Command(Command::Games),
        );
    }
    let title = prose::title(controller.game());
    TextStyle::HEADING.fitted(&title, heading.width - 6).write(heading, &title);
    rest.cut_top(GAP);
    // In a small window, a choice needs the room more.
    let is_cramped = whole.height < 640 && controller.must_choose();
    if !is_cramped {
        buttons(
            pen,
            rest.cut_bottom(3 * (whole.height / 20).min(ROW + 2)).inset(-2, 0),
            controller,
        );
    }
    prompt(pen, rest.cut_bottom(ROW + 2).inset(0, 4), session);
    status(pen, &mut rest, controller);
    players(pen, &mut rest, controller);
    if !is_cramped {
        level(pen, rest.cut_top((whole.height / 24).min(ROW - 2)).inset(0, 2), controller);
    }
    rest.cut_top(GAP);
    offers(pen, &mut rest, controller, session.focus.offer);
    notice(&mut rest, session.shown_notice());
    if controller.diagram().is_some() {
        legend(pen, &mut rest);
    }
    let has_moves = controller.move_list.len() > 0
        && controller.diagram().is_none()
        && !controller.is_editing();
    let kept = if has_moves && !controller.must_choose() {
        (3 * MOVE_LINE + 12).min(rest.height / 3)
    } else {
        0
    };
    notes(pen, &mut rest, kept, &session.aside(session.focus.offer));
    let mut scroll = session.focus.scroll;
    if has_moves && rest.height >= MOVE_LINE + 12 {
        moves(pen, rest, controller, &mut scroll);
    }
    scroll
}

fn buttons(pen: &mut Pen, area: Rect, controller: &Controller) {
    let analysis = if controller.is_analysing() { "Play" } else { "Analyse" };
    let others = [
        ("Resign", Command::Resign),
        ("Draw", Command::OfferDraw),
        (analysis, Command::Analyse),
        ("More", Command::Menu),
    ];
    for (index, (label, command)) in
        BUTTONS.map(|action| (action.label, action.command)).into_iter().chain(others).enumerate()
    {
        pen.button(
            area.tile(index, 4, 3).inset(2, 2),
            label,
            theme::BUTTON,
            Control::Command(command),
        );
    }
}

/// The line that is being typed.
pub(super) fn prompt(pen: &mut Pen, place: Rect, session: &Session) {
    pen.rounded(place, 6, theme::BLACK);
    let (inside, mut line) = (place.inset(8, 0), session.shown_line());
    if line.is_empty() {
        let advice = session.advice();
        return TextStyle::NOTE
            .coloured(theme::FAINT)
            .fitted(&advice, inside.width)
            .write(inside, &advice);
    }
    line.drain(..line.ceil_char_boundary(line.len().saturating_sub(300)));
    while TextStyle::BODY.width(&line) > inside.width && !line.is_empty() {
        line.remove(0);
    }
    TextStyle::BODY.write(inside, &line);
    fill(
        Rect {
            left: inside.left + TextStyle::BODY.width(&line) + 1,
            width: 2,
            ..inside.inset(0, 4)
        },
        theme::TEXT,
    );
}

pub(super) fn swatch(pen: &mut Pen, place: Rect, controller: &Controller, player: u8) {
    pen.shape(Rect::about(place.centre(), 18, 18), &portrait::swatch(controller.game(), player));
}

fn status(pen: &mut Pen, rest: &mut Rect, controller: &Controller) {
    let is_over =
        controller.is_over() && controller.diagram().is_none() && !controller.is_editing();
    let detail = TextStyle::NOTE.coloured(if is_over { theme::TEXT } else { theme::FAINT });
    let mut lines = detail.wrap(&controller.detail(), rest.width - 24);
    lines.retain(|line| !line.is_empty());
    let card = rest.cut_top(42 + detail.line_height() * (lines.len() as i32).clamp(1, 4));
    rest.cut_top(GAP);
    pen.rounded(card, 8, if is_over { theme::ACCENT } else { theme::BACKGROUND });
    let mut inside = card.inset(12, 6);
    let mut headline = inside.cut_top(if lines.is_empty() { inside.height } else { 28 });
    if !controller.is_over() && controller.diagram().is_none() && !controller.is_editing() {
        swatch(pen, headline.cut_left(18), controller, controller.state().turn());
        headline.cut_left(8);
    }
    let text = controller.headline();
    TextStyle { size: 16, ..TextStyle::STRONG }
        .fitted(&text, headline.width)
        .write(headline, &text);
    detail.paragraph(&mut inside, &lines);
}

fn players(pen: &mut Pen, rest: &mut Rect, controller: &Controller) {
    let (game, players) = (controller.game(), &controller.players);
    let lines = 2 + i32::from(controller.has_tallies()) + i32::from(controller.has_captures());
    let height = (rest.height / (game.players.len() as i32 * lines + 2)).clamp(18, ROW - 2);
    for (player, info) in (0..).zip(game.players.iter()) {
        let (mut row, is_computer) =
            (rest.cut_top(height).inset(0, 2), players.is_computer(player));
        let swap = Command::Assign { players: (player + 1).to_string(), is_computer: !is_computer };
        pen.button(
            row.cut_right(86),
            if is_computer { "Computer" } else { "Human" },
            theme::BUTTON,
            Control::Command(swap),
        );
        let style = if !controller.is_over() && controller.state().turn() == player {
            TextStyle::STRONG
        } else {
            TextStyle::BODY
        };
        if let Some(time) = controller.time_left(player) {
            let face = row.cut_right(72).inset(4, 0);
            pen.rounded(face, 6, theme::BACKGROUND);
            style.centre(face, &time);
        }
        swatch(pen, row.cut_left(18), controller, player);
        style.write(row.inset(6, 0), info.name());
        if controller.has_tallies() {
            for line in TextStyle::NOTE.wrap(&controller.tally(player), rest.width - 24) {
                TextStyle::NOTE.write(rest.cut_top(18).cut_right(rest.width - 24), &line);
            }
        }
        if controller.has_captures() {
            lost(pen, rest.cut_top(height.min(24)).cut_right(rest.width - 24), controller, player);
        }
    }
}

fn level(pen: &mut Pen, mut row: Rect, Controller { players, .. }: &Controller) {
    let mut scale = row.cut_right(150);
    let level = |step: i8| {
        Control::Command(Command::Level(players.level.saturating_add_signed(step).clamp(1, 10)))
    };
    pen.button(scale.cut_left(36), "−", theme::BUTTON, level(-1));
    pen.button(scale.cut_right(36), "+", theme::BUTTON, level(1));
    TextStyle::BODY.centre(scale, &format!("{} of 10", players.level));
    TextStyle::BODY.coloured(theme::FAINT).write(row, "Level");
}

fn lost(pen: &mut Pen, mut row: Rect, controller: &Controller, player: u8) {
    let pieces = controller.lost(player);
    TextStyle::SMALL.write(
        row.cut_left(if pieces.is_empty() { row.width } else { 32 }),
        if pieces.is_empty() { "lost nothing" } else { "lost" },
    );
    let width = (row.width / pieces.len().max(1) as i32).min(row.height + 18);
    for (of, count) in pieces {
        let mut slot = row.cut_left(width).inset(1, 1);
        pen.rounded(slot, 4, theme::WOOD[1]);
        let (number, count) = (slot.cut_right(slot.width * 2 / 5), count.to_string());
        let side = slot.width.min(slot.height);
        pen.piece(Rect::about(slot.centre(), side, side), controller.game(), of);
        TextStyle::SMALL.coloured(theme::BLACK).fitted(&count, number.width).write(number, &count);
    }
}

/// Takes rows of buttons off the foot of `rest`.
fn grid(
    pen: &mut Pen,
    rest: &mut Rect,
    buttons: Vec<(String, Control)>,
    colour: [u8; 3],
    pointed: Option<usize>,
) {
    let widest =
        buttons.iter().map(|(label, _)| TextStyle::BODY.width(label) + 12).max().unwrap_or(1);
    let columns = ((rest.width / widest).unsigned_abs() as usize).min(buttons.len()).max(1);
    let rows = buttons.len().div_ceil(columns);
    let area = rest.cut_bottom(rows as i32 * ROW).inset(-3, 0);
    for (index, (label, control)) in buttons.into_iter().enumerate() {
        let place = area.tile(index, columns, rows).inset(3, 3);
        pen.focus(place, pointed == Some(index));
        pen.button(place, &label, colour, control);
    }
}

/// Buttons for what cannot be done by clicking on the board.
fn offers(pen: &mut Pen, rest: &mut Rect, controller: &Controller, pointed: usize) {
    let offers = controller.offers().into_iter().filter(|_| !controller.is_asking());
    let offers = offers.enumerate().map(|(index, offer)| (offer.label, Control::Offer(index)));
    let go = controller
        .is_paused()
        .then(|| ("Let the computer play on".into(), Control::Command(Command::Go)));
    grid(
        pen,
        rest,
        offers.chain(go).collect(),
        theme::ACCENT,
        controller.must_choose().then_some(pointed),
    );
}

pub(super) fn notice(rest: &mut Rect, notice: Option<&Notice>) {
    let Some(notice) = notice else { return };
    let style = TextStyle::NOTE.coloured(if matches!(notice, Notice::Error(_)) {
        theme::ERROR
    } else {
        theme::NEWS
    });
    let lines = style.wrap(&notice.sentence(), rest.width);
    style.paragraph(&mut rest.cut_top(lines.len() as i32 * style.line_height()), &lines);
    rest.cut_top(6);
}

/// Takes what it needs off the top of `rest`, and leaves at least `kept`.
fn notes(pen: &mut Pen, rest: &mut Rect, kept: i32, aside: &Aside) {
    let mut foot = rest.cut_bottom(kept);
    let buttons = aside
        .buttons
        .iter()
        .map(|(label, command)| (label.clone(), Control::Command(command.clone())));
    let style = TextStyle::NOTE.coloured(if aside.is_idle { theme::FAINT } else { theme::TEXT });
    let paragraphs: Vec<Vec<String>> =
        aside.paragraphs.iter().map(|text| style.wrap(text, rest.width)).collect();
    let needed: i32 =
        paragraphs.iter().map(|lines| lines.len() as i32 * style.line_height() + 4).sum();
    let mut own = rest.cut_top(needed + aside.buttons.len() as i32 * ROW);
    grid(pen, &mut own, buttons.collect(), theme::BUTTON, None);
    if needed > own.height && own.height >= ROW {
        grid(
            pen,
            &mut own,
            vec![("Read it all (F4)".into(), Control::Command(Command::Notes))],
            theme::BUTTON,
            None,
        );
    }
    for lines in paragraphs {
        style.paragraph(&mut own, &lines);
        own.cut_top(4);
    }
    (foot.top, foot.height) = (rest.top, foot.height + rest.height);
    *rest = foot;
}

fn legend(pen: &mut Pen, rest: &mut Rect) {
    for (shape, meaning) in art::KEY {
        let mut row = rest.cut_top(30).inset(0, 2);
        let square = row.cut_left(row.height);
        pen.rounded(square, 4, theme::WOOD[0]);
        pen.shape(square, shape);
        TextStyle::NOTE.write(row.inset(10, 0), meaning);
    }
    TextStyle::SMALL.write(rest.cut_top(26), "Ctrl-P shows the next, and Esc goes back.");
}

fn moves(pen: &mut Pen, card: Rect, controller: &Controller, scroll: &mut isize) {
    pen.rounded(card, 8, theme::BACKGROUND);
    let mut list = card.inset(6, 6);
    for row in controller.move_list.rows(
        controller.ply(),
        (list.height / MOVE_LINE).unsigned_abs() as usize,
        scroll,
    ) {
        let mut line = list.cut_top(MOVE_LINE);
        TextStyle::SMALL.centre(
            line.cut_left(38),
            &row.number.map(|number| number.to_string()).unwrap_or_default(),
        );
        for (column, ply) in row.moves() {
            let (place, is_latest) =
                (line.tile(column, 2, 1).inset(1, 1), ply + 1 == controller.ply());
            pen.key(
                place,
                if is_latest { theme::BUTTON } else { theme::BACKGROUND },
                Control::Command(Command::Seek(ply + 1)),
            );
            let ink = if ply < controller.ply() {
                theme::TEXT
            } else {
                theme::blend(theme::FAINT, theme::BACKGROUND, 30)
            };
            let text = [controller.move_text(ply), &controller.move_signs(ply)].concat();
            let style = if is_latest { TextStyle::STRONG } else { TextStyle::BODY };
            style.coloured(ink).fitted(&text, place.width - 12).write(place.inset(6, 0), &text);
        }
    }
}
