//! Lays out a match: the board, a panel beside it, and a message below.

use unicode_width::UnicodeWidthStr;

use super::Focus;
use super::board::BoardPainter;
use super::canvas::{Area, Canvas, Style};
use super::pieces::{Pieces, has_unicode, nearest};
use crate::command::Command;
use crate::controller::{Controller, Notice};
use crate::prose;
use crate::session::Control;
use piecewise_runtime::engine::Engine;

const PANEL_WIDTH: usize = 30;

pub(super) fn draw(canvas: &mut Canvas, area: Area, controller: &Controller, focus: &mut Focus) {
    let (scene, pieces) = (controller.scene(), Pieces::new(controller.game(), canvas.has_colour));
    let is_diagram = controller.diagram().is_some();
    let painter = BoardPainter { scene: &scene, pieces: &pieces, cursor: focus.cursor, is_diagram };
    let message_lines = if area.height >= 14 { 2 } else { 1 };
    let body = Area { height: area.height.saturating_sub(message_lines), ..area };
    let beside_panel = body.first(body.width.saturating_sub(PANEL_WIDTH + 2));
    let has_panel = painter.width(beside_panel) <= beside_panel.width;
    let room = if has_panel { beside_panel } else { body };
    painter.draw(canvas, room, &mut focus.corner);
    if has_panel {
        panel(
            canvas,
            body.after(painter.width(room) + 2).first(PANEL_WIDTH + 12),
            controller,
            focus,
        );
    }
    message(canvas, area.below(body.height).after(1), controller, &pieces, focus);
}

fn panel(canvas: &mut Canvas, area: Area, controller: &Controller, focus: &mut Focus) {
    let (game, players) = (controller.game(), &controller.players);
    let (command, lines) = (Control::Command, 1 + usize::from(controller.has_holdings()));
    for (player, info) in (0..).zip(game.players.iter()) {
        let line = area.line(usize::from(player) * lines);
        if lines > 1 {
            canvas.write(
                area.line(usize::from(player) * lines + 1).after(2),
                &controller.holdings(player),
                Style::DIM,
            );
        }
        let is_to_move = controller.verdict().is_none() && controller.state().turn() == player;
        let rest = canvas.write(line, if is_to_move { "> " } else { "  " }, Style::BOLD);
        let swatch = Style { ink: Some(nearest(info.colour)), paper: Some(137), ..Style::BOLD };
        let disc = if has_unicode() { " ● " } else { " # " };
        let rest = if canvas.has_colour { canvas.write(rest, disc, swatch).after(1) } else { rest };
        canvas.write(
            rest.first(12),
            info.name(),
            if is_to_move { Style::BOLD } else { Style::PLAIN },
        );
        let is_computer = players.is_computer(player);
        let swap = Command::Assign { players: (player + 1).to_string(), is_computer: !is_computer };
        canvas.button(
            line.after(19),
            if is_computer { "[computer]" } else { "[human]" },
            Style::PLAIN,
            command(swap),
        );
    }
    let line = area.line(game.players.len() * lines);
    let level =
        |step: i8| command(Command::Level(players.level.saturating_add_signed(step).clamp(1, 10)));
    canvas.write(line.after(2), "Computer's level", Style::DIM);
    let rest = canvas.button(line.after(19), "[-]", Style::PLAIN, level(-1));
    let rest = canvas.write(rest, &format!("{:^4}", players.level), Style::PLAIN);
    canvas.button(rest, "[+]", Style::PLAIN, level(1));

    let list = area.below(game.players.len() * lines + 2);
    let column_width = list.width.saturating_sub(6) / 2;
    for (index, row) in controller
        .move_list
        .rows(controller.ply(), list.height, &mut focus.scroll)
        .iter()
        .enumerate()
    {
        let line = list.line(index);
        canvas.write(
            line,
            &row.number.map(|number| format!("{number:>4}.")).unwrap_or_default(),
            Style::DIM,
        );
        for (column, ply) in
            row.columns.into_iter().enumerate().filter_map(|(column, ply)| Some((column, ply?)))
        {
            let style = match (ply + 1).cmp(&controller.ply()) {
                std::cmp::Ordering::Less => Style::PLAIN,
                std::cmp::Ordering::Equal => Style::REVERSED,
                std::cmp::Ordering::Greater => Style::DIM,
            };
            let place = line.after(6 + column * column_width).first(column_width.saturating_sub(1));
            canvas.button(place, controller.move_text(ply), style, command(Command::Seek(ply + 1)));
        }
    }
}

fn message(
    canvas: &mut Canvas,
    area: Area,
    controller: &Controller,
    pieces: &Pieces,
    focus: &Focus,
) {
    let offers = controller.offers();
    if !offers.is_empty() && controller.notice.is_none() {
        // The offer that Enter would take is always in view.
        let label = |index: usize| {
            let glyph = offers[index].piece.map(|of| pieces.glyph(of) + " ").unwrap_or_default();
            format!(" {glyph}{} ", offers[index].label)
        };
        let overflows = |first: &usize| {
            (*first..=focus.offer).map(|index| label(index).width() + 1).sum::<usize>() > area.width
        };
        let mut rest = area.line(0);
        for index in (0..offers.len()).skip_while(|first| *first < focus.offer && overflows(first))
        {
            let style = if index == focus.offer { Style::REVERSED } else { Style::BOLD };
            rest = canvas.button(rest, &label(index), style, Control::Offer(index)).after(1);
        }
        let advice = match (controller.must_choose(), controller.held()) {
            (true, _) => "Use the arrow keys and Enter.",
            (false, Some(_)) => "Click it, or press Enter on the piece.",
            (false, None) => "Make a move, or type pass.",
        };
        let advice = &[controller.phase(), Some(advice.into())]
            .into_iter()
            .flatten()
            .collect::<Vec<String>>()
            .join(" ");
        canvas.write(area.line(1), advice, Style::DIM);
        return;
    }
    let (text, style) = match &controller.notice {
        Some(notice @ Notice::Error(_)) => (notice.sentence(), Style::ERROR),
        Some(notice) => (notice.sentence(), Style::PLAIN),
        None if controller.diagram().is_some() => {
            (format!("{} Key: {}.", controller.detail(), prose::DIAGRAM_KEY), Style::PLAIN)
        }
        None if controller.is_paused() => {
            (format!("{} Press Enter to let it play on.", controller.detail()), Style::PLAIN)
        }
        None => (controller.detail(), Style::PLAIN),
    };
    // A long message covers the foot of the board.
    let lines = prose::wrap(&text, area.width, str::width);
    let extra = lines.len().saturating_sub(area.height).min(area.top.saturating_sub(1));
    let area = Area { top: area.top - extra, height: area.height + extra, ..area };
    canvas.fill(Area { left: 0, width: area.width + 1, ..area }, Style::PLAIN);
    for (index, line) in lines.iter().enumerate() {
        canvas.write(area.line(index), line, style);
    }
}
