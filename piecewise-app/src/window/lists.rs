//! The selector, with a picture of each game, and the list of a file's saved games.

use super::page::scrollbar;
use super::panel::{notice, prompt};
use super::pen::{Pen, TextStyle, clipped};
use crate::command::Command;
use crate::control::Control;
use crate::picture::board::BoardPainter;
use crate::picture::geometry::Rect;
use crate::picture::grid::Grid;
use crate::picture::theme;
use crate::scene::Scene;
use crate::session::{GameCard, RecordList, Session};
use piecewise_runtime::engine::Engine;

const CARD_WIDTH: i32 = 320;
const CARD_HEIGHT: i32 = 132;
/// For a row that has no pictures.
const LOW_HEIGHT: i32 = 70;
const GROUP_HEIGHT: i32 = 36;
const LINE: i32 = 28;

/// `first` is the top row in view, and follows the keyboard.
pub(super) fn draw(pen: &mut Pen, whole: Rect, session: &mut Session, first: &mut usize) {
    let mut rest = whole.inset(18, 12);
    let mut heading = rest.cut_top(54).inset(6, 9);
    let other = match (session.can_go_back(), session.records()) {
        (true, _) => Some(("Back to the game", Control::Dismiss)),
        (false, Some(_)) => Some(("Games", Control::Command(Command::Games))),
        (false, None) => None,
    };
    pen.button(
        heading.cut_right(110),
        "Open a file",
        theme::ACCENT,
        Control::Command(Command::Open(None)),
    );
    if let Some((label, control)) = other {
        pen.button(heading.cut_right(160).inset(8, 0), label, theme::BUTTON, control);
    }
    let title = session.records().map_or("Piecewise".into(), RecordList::title);
    let style = TextStyle { size: 24, ..TextStyle::STRONG }.fitted(&title, heading.width / 2);
    style.write(heading.cut_left((style.width(&title) + 20).min(heading.width / 2)), &title);
    prompt(pen, heading.inset(8, 2), session);
    notice(&mut rest, session.shown_notice());
    let track = Rect { left: rest.left + rest.width + 2, width: 10, ..rest };
    let extent = if let Some(list) = session.records() {
        TextStyle::BODY.coloured(theme::FAINT).write(rest.cut_top(LINE).inset(6, 0), &list.count());
        records(pen, rest, list, session.focus.entry, first)
    } else {
        session.focus.columns = (rest.width / CARD_WIDTH).max(1).unsigned_abs() as usize;
        selector(pen, rest, session, first)
    };
    if extent[1] < extent[2] {
        scrollbar(pen, track, extent);
    }
}

/// Returns the first row in view, how many are, and how many there are.
fn selector(pen: &mut Pen, area: Rect, session: &Session, first: &mut usize) -> [i32; 3] {
    let entries = session.entries();
    let rows = session.rows_of(&entries);
    let has_heading =
        |row: &[usize]| row[0] == 0 || entries[row[0] - 1].group != entries[row[0]].group;
    let card_height = |row: &[usize]| {
        if row.iter().any(|&index| entries[index].game.is_some()) {
            CARD_HEIGHT
        } else {
            LOW_HEIGHT
        }
    };
    let height =
        |row: &Vec<usize>| card_height(row) + if has_heading(row) { GROUP_HEIGHT } else { 0 };
    let pointed = rows.iter().position(|row| row.contains(&session.focus.entry)).unwrap_or(0);
    let fits = |&top: &usize| rows[top..=pointed].iter().map(height).sum::<i32>() <= area.height;
    *first = ((*first).min(pointed)..pointed).find(fits).unwrap_or(pointed);
    let mut rest = Rect { height: area.height + CARD_HEIGHT + GROUP_HEIGHT, ..area };
    let controls = pen.controls.len();
    clipped(area, || {
        for row in &rows[*first..] {
            if rest.top >= area.top + area.height {
                break;
            } else if has_heading(row) {
                TextStyle::HEADING
                    .write(rest.cut_top(GROUP_HEIGHT).inset(6, 0), entries[row[0]].group);
            }
            let strip = rest.cut_top(card_height(row));
            for (column, &index) in row.iter().enumerate() {
                let place = strip.tile(column, session.focus.columns, 1).inset(6, 5);
                pen.focus(place, index == session.focus.entry);
                card(pen, place, &entries[index], session);
            }
        }
    });
    pen.controls[controls..]
        .iter_mut()
        .for_each(|(place, _)| place.height = place.height.min(area.top + area.height - place.top));
    [rows[..*first].iter().map(height).sum(), area.height, rows.iter().map(height).sum()]
}

fn card(pen: &mut Pen, place: Rect, entry: &GameCard, session: &Session) {
    pen.key(place, theme::PANEL, entry.control.clone());
    let mut rest = place.inset(8, 8);
    if let Some(index) = entry.game {
        let room = rest.cut_left(rest.height);
        rest.cut_left(10);
        if let Some(position) = session.preview(index) {
            let scene = Scene::of(position);
            BoardPainter {
                game: position.describe(),
                scene: &scene,
                grid: Grid::new(scene.view, room, 2),
            }
            .draw(pen, &[]);
        }
    }
    TextStyle::STRONG.fitted(&entry.title, rest.width).write(rest.cut_top(22), &entry.title);
    let mut lines = TextStyle::SMALL.wrap(&entry.summary, rest.width);
    // The last line that fits takes the rest, and is cut short.
    let last = ((rest.height / TextStyle::SMALL.line_height()).max(1).unsigned_abs() as usize)
        .min(lines.len())
        - 1;
    lines[last] = lines[last..].join(" ");
    TextStyle::SMALL.paragraph(&mut rest, &lines);
}

fn records(
    pen: &mut Pen,
    mut rest: Rect,
    list: &RecordList,
    pointed: usize,
    first: &mut usize,
) -> [i32; 3] {
    let room = (rest.height / LINE).max(1).unsigned_abs() as usize;
    *first = (*first).clamp((pointed + 1).saturating_sub(room), pointed);
    for (place, &index) in list.found.iter().enumerate().skip(*first).take(room) {
        let mut line = rest.cut_top(LINE).inset(6, 2);
        pen.focus(line, place == pointed);
        pen.key(line, theme::PANEL, Control::Record(index));
        TextStyle::SMALL.centre(line.cut_left(66), &(index + 1).to_string());
        let widths = [(line.width - 180) * 3 / 5, 76, 104, line.width];
        for (text, width) in list.summaries[index].columns().into_iter().zip(widths) {
            TextStyle::BODY.write(line.cut_left(width).inset(4, 0), text);
        }
    }
    [*first, room, list.found.len()].map(|rows| rows as i32)
}
