//! Lays out a match: the board, a panel beside it, and a message below.

use unicode_width::UnicodeWidthStr;

use super::board::BoardPainter;
use super::canvas::{Area, Canvas, Style};
use super::layout::{Layout, PANEL_WIDTH};
use super::pieces::Pieces;
use super::{hands, panel};
use crate::control::Control;
use crate::controller::Controller;
use crate::notice::Notice;
use crate::prose;
use crate::session::Session;
use crate::view::Spot;
use piecewise_runtime::Game;

/// The match keeps to `area` if it can, and may spread over `all`.
pub(super) fn draw(
    canvas: &mut Canvas,
    [area, all]: [Area; 2],
    session: &mut Session,
    corner: &mut Spot,
) {
    let Some(controller) = session.controller() else { return };
    let (game, scene, hands, focus) =
        (controller.game(), controller.scene(), controller.hands(), &session.focus);
    let (pieces, aside) =
        (Pieces::new(game, canvas.has_colour, scene.view.is_flipped), session.aside(focus.offer));
    let bodies = [area.without(if area.height >= 14 { 2 } else { 1 }), all.without(1)];
    let mut layout = Layout::new(game, scene.view, &pieces, bodies, hands.len(), true);
    let summary =
        if layout.has_panel { String::new() } else { panel::summary(controller, &pieces) };
    if !summary.is_empty() {
        let rest = Area {
            left: 0,
            width: all.width,
            ..canvas.paragraph(bodies[1].after(1), &summary, Style::PLAIN)
        };
        layout = Layout::new(game, scene.view, &pieces, [rest; 2], hands.len(), false);
    }
    let Layout { sketch, body, room, has_panel, size } = layout;
    let is_diagram = controller.diagram().is_some();
    let painter =
        BoardPainter { scene: &scene, pieces: &pieces, sketch, cursor: focus.cursor, is_diagram };
    let board = room.below(hands.len().saturating_sub(1)).without(hands.len().min(1));
    painter.draw(canvas, board, corner);
    let width = size.0.max(if hands.is_empty() { 0 } else { hands::WIDTH }).min(room.width);
    for (index, hand) in hands.iter().enumerate() {
        let below = if index + 1 == hands.len() { size.1.min(board.height) } else { 0 };
        hands::draw(
            canvas,
            room.first(width).line(index + below),
            hand,
            controller,
            &pieces,
            focus.hand,
        );
    }
    let mut scroll = focus.scroll;
    if has_panel {
        panel::draw(
            canvas,
            body.after(width + 2).first(PANEL_WIDTH + 24),
            controller,
            &pieces,
            &aside,
            &mut scroll,
        );
    }
    let lack = [size.0.saturating_sub(board.width), size.1.saturating_sub(board.height)];
    let scrolling = (lack != [0, 0]).then(|| {
        let Area { width, height, .. } = canvas.area();
        format!(
            "Arrow keys scroll the board, which needs {}x{}.",
            width + lack[0],
            height + lack[1]
        )
    });
    let foot = all.below((body.top + body.height).saturating_sub(all.top)).after(1);
    // A short refusal leaves the choices in view.
    let notice = session.shown_notice().map(Notice::sentence);
    let fits =
        |text: &String| controller.must_choose() && foot.height > 1 && text.width() <= foot.width;
    if let Some(text) = notice.as_ref().filter(|text| fits(text)) {
        offers(canvas, foot.without(1), controller, &pieces, focus.offer, None);
        canvas.write(foot.line(foot.height - 1), text, Style::BOLD);
    } else if controller.offers().is_empty() || notice.is_some() {
        let has_notes =
            !has_panel && !aside.is_idle && aside.paragraphs.len() + aside.buttons.len() > 0;
        message(canvas, foot, controller, session.shown_notice(), scrolling, has_notes);
    } else {
        offers(canvas, foot, controller, &pieces, focus.offer, scrolling);
    }
    session.focus.scroll = scroll;
}

/// The buttons, and advice in the room that they leave.
fn offers(
    canvas: &mut Canvas,
    area: Area,
    controller: &Controller,
    pieces: &Pieces,
    pointed: usize,
    scrolling: Option<String>,
) {
    let (mut rows, mut used) = (Vec::<Vec<(usize, String)>>::new(), usize::MAX);
    for (index, offer) in controller.offers().iter().enumerate() {
        let glyph = offer.piece.map(|of| pieces.glyph(of) + " ").unwrap_or_default();
        let label = format!(" {glyph}{} ", offer.label);
        if used.saturating_add(label.width()) > area.width {
            rows.push(Vec::new());
            used = 0;
        }
        used += label.width() + 1;
        rows.last_mut().into_iter().for_each(|row| row.push((index, label.clone())));
    }
    // The offer that Enter would take is always in view.
    let current = rows.iter().position(|row| row.iter().any(|&(index, _)| index == pointed));
    let first = (current.unwrap_or(0) + 1).saturating_sub(area.height);
    let mut rest = area;
    for (line, row) in rows.iter().skip(first).take(area.height).enumerate() {
        rest = row.iter().fold(area.line(line), |rest, (index, label)| {
            let style = if *index == pointed { Style::REVERSED } else { Style::BOLD };
            canvas.button(rest, label, style, Control::Offer(*index)).after(1)
        });
    }
    let advice = match (controller.must_choose(), controller.held()) {
        (true, _) if controller.state().is_sealed() => {
            "Type your choice unseen, or use the arrow keys.".into()
        }
        (true, _) => "Use the arrow keys and Enter.".into(),
        (false, Some(_)) => "Click it, or press Enter on the piece.".into(),
        (false, None) => scrolling.unwrap_or_else(|| "Make a move, or type pass.".into()),
    };
    let advice: Vec<String> = controller.phase().into_iter().chain([advice]).collect();
    if rows.len() < area.height {
        canvas.write(area.line(rows.len()), &advice.join(" "), Style::DIM);
    } else if advice.join(" ").width() <= rest.width {
        canvas.write(rest, &advice.join(" "), Style::DIM);
    }
}

/// `has_notes` if there are some that no panel shows.
fn message(
    canvas: &mut Canvas,
    area: Area,
    controller: &Controller,
    notice: Option<&Notice>,
    scrolling: Option<String>,
    has_notes: bool,
) {
    let (text, style) = match notice {
        Some(notice @ Notice::Error(_)) => (notice.sentence(), Style::ERROR),
        Some(notice) => (notice.sentence(), Style::PLAIN),
        None if controller.diagram().is_some() => {
            (format!("{} Key: {}.", controller.detail(), prose::DIAGRAM_KEY), Style::PLAIN)
        }
        None if controller.is_paused() => {
            (format!("{} Press Enter to let it play on.", controller.detail()), Style::PLAIN)
        }
        None if controller.detail().is_empty() => (scrolling.unwrap_or_default(), Style::DIM),
        None => (controller.detail(), Style::PLAIN),
    };
    let text = if has_notes { format!("{text} F4 shows more.").trim().into() } else { text };
    // A long message covers the foot of the board.
    let lines = prose::wrap(&text, area.width, str::width);
    let extra = lines.len().saturating_sub(area.height).min(area.top.saturating_sub(1));
    let area = Area { top: area.top - extra, height: area.height + extra, ..area };
    canvas.fill(Area { left: 0, width: area.width + 1, ..area }, Style::PLAIN);
    for (index, line) in lines.iter().enumerate() {
        canvas.write(area.line(index), line, style);
    }
}
