//! The panel beside the board: the players, what there is to say, and the moves.

use std::cmp::Ordering;

use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Style};
use super::pieces::{Pieces, has_unicode, nearest};
use crate::command::Command;
use crate::control::Control;
use crate::controller::{Aside, Controller};
use crate::prose;
use piecewise_runtime::engine::Engine;

/// The lines that the moves keep, unless a choice needs them.
const LEAST_MOVES: usize = 3;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Area,
    controller: &Controller,
    pieces: &Pieces,
    aside: &Aside,
    scroll: &mut isize,
) {
    let rest = (0..controller.game().player_count())
        .fold(area, |rest, player| self::player(canvas, rest, controller, pieces, player));
    let (level, line) = (controller.players.level, rest.line(0));
    let stepped =
        |step: i8| Control::Command(Command::Level(level.saturating_add_signed(step).clamp(1, 10)));
    canvas.write(line.after(2), "Computer's level", Style::DIM);
    let after = canvas.button(line.after(19), "[-]", Style::PLAIN, stepped(-1));
    let after = canvas.write(after, &format!("{level:^4}"), Style::PLAIN);
    canvas.button(after, "[+]", Style::PLAIN, stepped(1));

    let rest = rest.below(2);
    let is_all_there_is = controller.must_choose()
        || controller.move_list.len() == 0
        || controller.diagram().is_some()
        || controller.is_editing();
    let used = notes(
        canvas,
        rest.without(if is_all_there_is { 0 } else { LEAST_MOVES + 1 }).after(2),
        aside,
    );
    if !controller.is_editing() {
        moves(canvas, rest.below(used + usize::from(used > 0)), controller, scroll);
    }
}

/// Returns the room below.
fn player(
    canvas: &mut Canvas,
    area: Area,
    controller: &Controller,
    pieces: &Pieces,
    player: u8,
) -> Area {
    let (info, line) = (&controller.game().players[usize::from(player)], area.line(0));
    let is_to_move = !controller.is_over() && controller.state().turn() == player;
    let rest = canvas.write(line, if is_to_move { "> " } else { "  " }, Style::BOLD);
    let swatch = Style { ink: Some(nearest(info.colour)), paper: Some(137), ..Style::BOLD };
    let disc = if has_unicode() { " ● " } else { " # " };
    let rest = if canvas.has_colour { canvas.write(rest, disc, swatch).after(1) } else { rest };
    let (time, style) = (
        controller.time_left(player).unwrap_or_default(),
        if is_to_move { Style::BOLD } else { Style::PLAIN },
    );
    canvas.write(rest.first(12 - time.len().min(7)), info.name(), style);
    canvas.write(line.after(18 - time.len()), &time, style);
    let is_computer = controller.players.is_computer(player);
    let swap = Command::Assign { players: (player + 1).to_string(), is_computer: !is_computer };
    canvas.button(
        line.after(19),
        if is_computer { "[computer]" } else { "[human]" },
        Style::PLAIN,
        Control::Command(swap),
    );
    let mut rest = area.below(1);
    if controller.has_tallies() {
        rest = rest.below(
            rest.height
                - canvas.paragraph(rest.after(2), &controller.tally(player), Style::PLAIN).height,
        );
    }
    if controller.has_captures() {
        let mut line = canvas.write(rest.line(0).after(2), "lost ", Style::DIM);
        for (of, count) in controller.lost(player) {
            let style = Style { ink: Some(nearest(controller.game().look(of).colour)), ..swatch };
            line = canvas.write(line, &format!("{} ", pieces.several(of, count)), style);
        }
        if controller.lost(player).is_empty() {
            canvas.write(line, "nothing", Style::DIM);
        }
        rest = rest.below(1);
    }
    rest
}

/// Returns how many lines it has used.
fn notes(canvas: &mut Canvas, area: Area, aside: &Aside) -> usize {
    let mut lines: Vec<String> = aside
        .paragraphs
        .iter()
        .flat_map(|text| prose::wrap(text, area.width, str::width))
        .collect();
    let room = area.height.saturating_sub(aside.buttons.len());
    let is_cut = lines.len() > room;
    lines.truncate(room.saturating_sub(is_cut.into()));
    for (index, line) in lines.iter().enumerate() {
        canvas.write(area.line(index), line, if aside.is_idle { Style::DIM } else { Style::PLAIN });
    }
    let more = (is_cut && room > 0).then(|| ("F4 shows the rest".into(), Command::Notes));
    let buttons: Vec<(String, Command)> =
        more.into_iter().chain(aside.buttons.iter().cloned()).collect();
    for (index, (label, command)) in buttons.iter().enumerate() {
        canvas.button(
            area.line(lines.len() + index),
            &format!("[{label}]"),
            Style::BOLD,
            Control::Command(command.clone()),
        );
    }
    lines.len() + buttons.len()
}

fn moves(canvas: &mut Canvas, area: Area, controller: &Controller, scroll: &mut isize) {
    let column_width = area.width.saturating_sub(6) / 2;
    for (index, row) in
        controller.move_list.rows(controller.ply(), area.height, scroll).iter().enumerate()
    {
        let line = area.line(index);
        canvas.write(
            line,
            &row.number.map(|number| format!("{number:>4}.")).unwrap_or_default(),
            Style::DIM,
        );
        for (column, ply) in row.moves() {
            let style = match (ply + 1).cmp(&controller.ply()) {
                Ordering::Less => Style::PLAIN,
                Ordering::Equal => Style::REVERSED,
                Ordering::Greater => Style::DIM,
            };
            let place = line.after(6 + column * column_width).first(column_width.saturating_sub(1));
            let text = [controller.move_text(ply), &controller.move_signs(ply)].concat();
            canvas.button(place, &text, style, Control::Command(Command::Seek(ply + 1)));
        }
    }
}

/// What the panel says of the players, on one line for a screen that has no room for it.
pub(super) fn summary(controller: &Controller, pieces: &Pieces) -> String {
    let of_player = |player: u8| {
        let taken: Vec<String> = controller
            .lost(player)
            .into_iter()
            .map(|(of, count)| pieces.several(of, count))
            .collect();
        let taken = (!taken.is_empty()).then(|| format!("lost {}", taken.join(" ")));
        let tally = Some(controller.tally(player)).filter(|tally| !tally.is_empty());
        let parts: Vec<String> =
            [controller.time_left(player), tally, taken].into_iter().flatten().collect();
        (!parts.is_empty())
            .then(|| format!("{}: {}.", controller.game().player_name(player), parts.join(", ")))
    };
    (0..controller.game().player_count()).filter_map(of_player).collect::<Vec<_>>().join(" ")
}
