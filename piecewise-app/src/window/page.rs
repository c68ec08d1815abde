//! What stands in front of everything else: a page of text, or a question.

use super::geometry::Rect;
use super::pen::{Pen, Type};
use super::theme;
use crate::session::{Control, Page};

const FRAME: i32 = 20;
const HEADING: i32 = 46;
const TITLE: Type = Type { size: 16, ..Type::STRONG };

pub(super) fn draw(pen: &mut Pen, whole: Rect, page: &mut Page) {
    let width = (whole.width - 48).min(880);
    let lines: Vec<String> =
        page.lines.iter().flat_map(|line| Type::CODE.wrap(line, width - 2 * FRAME)).collect();
    let height = (lines.len() as i32 * Type::CODE.line_height() + HEADING + 2 * FRAME)
        .min(whole.height - 48);
    let card = card(pen, whole, width, height);
    let mut inside = card.inset(FRAME, FRAME);
    let mut heading = inside.cut_top(HEADING).cut_top(32);
    pen.button(heading.cut_right(80), "Close", theme::ACCENT, Control::Dismiss);
    TITLE.write(heading, &page.title);
    let room = (inside.height / Type::CODE.line_height()).unsigned_abs() as usize;
    page.scroll = page.scroll.min(lines.len().saturating_sub(room));
    for line in lines.iter().skip(page.scroll).take(room) {
        let style =
            if line.starts_with("error") { Type::CODE.coloured(theme::ERROR) } else { Type::CODE };
        style.write(inside.cut_top(style.line_height()), line);
    }
    if page.scroll + room < lines.len() {
        Type::SMALL.centre(
            Rect { top: card.top + card.height - FRAME, height: FRAME, ..card },
            "scroll for more",
        );
    }
}

pub(super) fn draw_question(
    pen: &mut Pen,
    whole: Rect,
    page: &Page,
    answers: Vec<(&str, &str, Control)>,
) {
    const BUTTONS: i32 = 36;
    let width = 520;
    let lines = Type::BODY.wrap(&page.lines.join(" "), width - 2 * FRAME);
    let height = HEADING + lines.len() as i32 * Type::BODY.line_height() + BUTTONS + 3 * FRAME;
    let mut inside = card(pen, whole, width, height).inset(FRAME, FRAME);
    TITLE.write(inside.cut_top(HEADING).cut_top(32), &page.title);
    let (row, count) = (inside.cut_bottom(BUTTONS).inset(-4, 0), answers.len());
    Type::BODY.paragraph(&mut inside, &lines);
    for (index, (label, key, control)) in answers.into_iter().enumerate() {
        // Enter takes the answer that is lit, which loses nothing.
        let colour = if control == Control::Dismiss { theme::ACCENT } else { theme::BUTTON };
        pen.button(
            row.tile(index, count, 1).inset(4, 0),
            &format!("{label} ({key})"),
            colour,
            control,
        );
    }
}

/// Dims the window, and puts a blank card in its middle.
fn card(pen: &mut Pen, whole: Rect, width: i32, height: i32) -> Rect {
    let card = Rect::about(whole.centre(), width, height);
    let shade = r#"<rect x="-9" y="-9" width="19" height="19" fill-opacity=".55"/>"#;
    pen.sprites.shape(whole, (1, 1), shade);
    pen.rounded(card, 10, theme::PANEL);
    card
}
