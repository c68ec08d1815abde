//! Draws the selector, and the list of a file's saved games.

use unicode_width::UnicodeWidthStr;

use super::board::BoardPainter;
use super::canvas::{Area, Canvas, Style};
use super::layout::Layout;
use super::pieces::Pieces;
use crate::any_game::AnyGame;
use crate::control::Control;
use crate::scene::Scene;
use crate::session::{GameCard, RecordList, Session};
use piecewise_runtime::engine::Engine;

const NAMES_WIDTH: usize = 29;

/// The first row to show, so that `pointed` is near the middle.
fn first_row(pointed: usize, count: usize, area: Area) -> usize {
    pointed.saturating_sub(area.height / 2).min(count.saturating_sub(area.height))
}

/// Returns the headline.
pub(super) fn selector(canvas: &mut Canvas, area: Area, session: &Session) -> String {
    let entries = session.entries();
    let chosen = session.focus.entry.min(entries.len() - 1);
    let mut rows: Vec<(usize, bool)> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        rows.extend(
            (index == 0 || entries[index - 1].group != entry.group).then_some((index, true)),
        );
        rows.push((index, false));
    }
    let first = first_row(
        rows.iter().position(|&row| row == (chosen, false)).unwrap_or(0),
        rows.len(),
        area,
    );
    for (line, &(index, is_heading)) in rows.iter().skip(first).take(area.height).enumerate() {
        let (line, entry) = (area.line(line).first(NAMES_WIDTH).after(1), &entries[index]);
        if is_heading {
            canvas.write(line, entry.group, Style::DIM);
        } else {
            let (sign, style) =
                if index == chosen { ('>', Style::REVERSED) } else { (' ', Style::BOLD) };
            canvas.write(line, &format!("{sign} {} ", entry.title), style);
            canvas.offer(line, entry.control.clone());
        }
    }
    let (GameCard { summary, game, control, .. }, beside) =
        (&entries[chosen], area.after(NAMES_WIDTH + 2));
    let rest = canvas.paragraph(beside.first(70), summary, Style::PLAIN);
    if let Some(position) = game.and_then(|index| session.preview(index)) {
        picture(canvas, rest.below(1), position);
    }
    canvas.offer(beside, control.clone());
    match session.focus.typed.as_str() {
        "" => format!(
            "Choose a game ({} of {})",
            (chosen + 1).min(entries.len() - 1),
            entries.len() - 1
        ),
        _ => format!("Choose a game ({} found)", entries.len() - 1),
    }
}

fn picture(canvas: &mut Canvas, area: Area, position: &AnyGame) {
    let (game, scene) = (position.describe(), Scene::of(position));
    let pieces = Pieces::new(game, canvas.has_colour, false);
    let Layout { sketch, .. } = Layout::new(game, scene.view, &pieces, [area; 2], 0, false);
    BoardPainter { scene: &scene, pieces: &pieces, sketch, cursor: None, is_diagram: false }.draw(
        canvas,
        area,
        &mut (0, 0),
    );
}

pub(super) fn records(canvas: &mut Canvas, area: Area, list: &RecordList, pointed: usize) {
    let (first, digits) =
        (first_row(pointed, list.found.len(), area), list.summaries.len().to_string().len());
    let widths =
        [(area.width.saturating_sub(digits + 26) * 3 / 5).clamp(12, 60), 7, 10, area.width];
    for (place, &index) in list.found.iter().enumerate().skip(first).take(area.height) {
        let line = area.line(place - first);
        let (sign, style) =
            if place == pointed { ('>', Style::REVERSED) } else { (' ', Style::PLAIN) };
        canvas.fill(line, style);
        let number = format!("{sign}{:>digits$}", index + 1);
        let mut rest = line.after(number.width() + 2);
        canvas.write(line, &number, style);
        for (text, width) in list.summaries[index].columns().into_iter().zip(widths) {
            canvas.write(rest.first(width), text, style);
            rest = rest.after(width + 2);
        }
        canvas.offer(line, Control::Record(index));
    }
}
