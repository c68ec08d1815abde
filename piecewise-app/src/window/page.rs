//! What stands in front of everything else: a text, a question, a menu or a dialog.

use super::pen::{Pen, TextStyle};
use super::typesetting::Column;
use crate::control::Control;
use crate::page::{Page, Row};
use crate::picture::geometry::Rect;
use crate::picture::{Easel, theme};

const FRAME: i32 = 20;
const HEADING: i32 = 46;
const BUTTON: i32 = 36;
const ROW: i32 = 38;
/// How far one step of scrolling goes.
const STEP: i32 = 48;

pub(super) fn draw(pen: &mut Pen, whole: Rect, page: &mut Page) {
    let is_text = page.answers.is_empty() && page.rows.is_empty();
    let width = (whole.width - 48).min(if is_text { 880 } else { 520 });
    let column = Column::new(&page.document, width - 2 * FRAME);
    let foot = if page.answers.is_empty() { 0 } else { BUTTON + FRAME / 2 };
    let height = HEADING + column.height() + ROW * page.rows.len() as i32 + foot + 2 * FRAME;
    let card = Rect::about(whole.centre(), width, height.min(whole.height - 32));
    pen.vector(whole, (1, 1), r#"<rect x="-9" y="-9" width="19" height="19" fill-opacity=".55"/>"#);
    pen.rounded(card, 10, theme::PANEL);
    let mut inside = card.inset(FRAME, FRAME);
    let mut heading = inside.cut_top(HEADING).cut_top(32);
    if page.answers.is_empty() {
        pen.button(heading.cut_right(100), "Close (Esc)", theme::ACCENT, Control::Dismiss);
    }
    TextStyle { size: 16, ..TextStyle::STRONG }.write(heading, &page.document.title);
    let answers = inside.cut_bottom(foot).cut_bottom(BUTTON).inset(-4, 0);
    for (index, (label, key, control)) in page.answers.iter().enumerate() {
        // Enter takes the answer that is lit.
        let colour = if *control == page.usual_answer() { theme::ACCENT } else { theme::BUTTON };
        pen.button(
            answers.tile(index, page.answers.len(), 1).inset(4, 0),
            &format!("{label} ({key})"),
            colour,
            control.clone(),
        );
    }
    rows(pen, inside.cut_bottom(ROW * page.rows.len() as i32), page);
    let hidden = (column.height() - inside.height).max(0);
    page.scroll = page.scroll.min(((hidden + STEP - 1) / STEP).unsigned_abs() as usize);
    let from = (page.scroll as i32 * STEP).min(hidden);
    column.draw(pen, inside, from);
    if hidden > 0 && is_text {
        scrollbar(
            pen,
            Rect { left: card.left + card.width - 15, width: 10, ..inside },
            [from, inside.height, column.height()],
        );
    }
}

/// For a view of `shown` units from `first` on, of `all`. A click beside its thumb moves that way.
pub(super) fn scrollbar(pen: &mut Pen, mut track: Rect, [first, shown, all]: [i32; 3]) {
    let scaled = |units: i32, height: i32| {
        (i64::from(height) * i64::from(units) / i64::from(all.max(1))) as i32
    };
    let length = scaled(shown, track.height).max(24).min(track.height);
    pen.rounded(track, 5, theme::BUTTON);
    let above = track.cut_top(scaled(first, track.height).min(track.height - length));
    pen.rounded(track.cut_top(length), 5, theme::FAINT);
    pen.controls
        .extend([(above.inset(-5, 0), Control::Page(-1)), (track.inset(-5, 0), Control::Page(1))]);
}

fn rows(pen: &mut Pen, area: Rect, page: &Page) {
    for (index, row) in page.rows.iter().enumerate() {
        let mut line = area.tile(index, 1, page.rows.len()).inset(0, 3);
        match row {
            Row::Action(label, key, command) => {
                pen.focus(line, index == page.row);
                pen.key(line, theme::BUTTON, Control::Command(command.clone()));
                TextStyle::SMALL.write(line.cut_right(60), key);
                TextStyle::BODY.write(line.inset(12, 0), label);
            }
            Row::Setting(label, value) => {
                let mut field = line.cut_right(250);
                TextStyle::BODY.write(line, label);
                pen.focus(field, index == page.row);
                pen.key(field, theme::BACKGROUND, Control::Adjust(index, 1));
                pen.button(field.cut_left(40), "<", theme::BUTTON, Control::Adjust(index, -1));
                pen.button(field.cut_right(40), ">", theme::BUTTON, Control::Adjust(index, 1));
                TextStyle::STRONG.centre(field, value);
            }
        }
    }
}
