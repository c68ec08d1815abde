//! Draws a page: its text, any rows to choose among, and its answers.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Style};
use crate::control::Control;
use crate::document::Emphasis;
use crate::page::{Page, Row};

/// Longer lines are hard to read.
const WIDEST: usize = 100;

/// Returns how far through the text the view is, if it does not all fit.
pub(super) fn draw(canvas: &mut Canvas, area: Area, page: &mut Page) -> String {
    let lines = page.document.lines(area.width.saturating_sub(1).min(WIDEST));
    let answers = if page.answers.is_empty() { 0 } else { 2 };
    let gap = usize::from(!page.rows.is_empty() && !lines.is_empty());
    let text = area.without(page.rows.len() + gap + answers);
    page.scroll = page.scroll.min(lines.len().saturating_sub(text.height));
    for (index, (line, emphasis)) in lines.iter().skip(page.scroll).take(text.height).enumerate() {
        let style = match emphasis {
            Emphasis::None => Style::PLAIN,
            Emphasis::Heading => Style::BOLD,
            Emphasis::Error => Style::ERROR,
        };
        canvas.write(text.line(index), line, style);
    }
    if page.rows.is_empty() {
        canvas.offer(area, Control::Dismiss);
    }
    let rest = area.below(lines.len().min(text.height) + gap);
    let shown = rows(canvas, rest.without(answers), page);
    page.answers.iter().fold(rest.line(shown + 1), |rest, (label, key, control)| {
        canvas
            .button(rest, &format!(" {label} ({key}) "), Style::REVERSED, control.clone())
            .after(2)
    });
    let (last, all) = (page.scroll + text.height, lines.len());
    if text.height < all && page.rows.is_empty() {
        format!("lines {} to {last} of {all}", page.scroll + 1)
    } else {
        String::new()
    }
}

/// Returns how many it has drawn.
fn rows(canvas: &mut Canvas, area: Area, page: &Page) -> usize {
    let widths =
        page.rows.iter().map(|(Row::Action(label, ..) | Row::Setting(label, _))| label.width());
    let (width, first) = (
        widths.max().unwrap_or(0).min(area.width * 2 / 3) + 4,
        (page.row + 1).saturating_sub(area.height),
    );
    for (index, row) in page.rows.iter().enumerate().skip(first).take(area.height) {
        let (line, is_pointed) = (area.line(index - first), index == page.row);
        let (Row::Action(label, ..) | Row::Setting(label, _)) = row;
        let style = if is_pointed { Style::REVERSED } else { Style::PLAIN };
        canvas.write(
            line.first(width - 1),
            &format!("{} {label} ", if is_pointed { '>' } else { ' ' }),
            style,
        );
        match row {
            Row::Action(_, key, command) => {
                canvas.write(line.after(width), key, Style::DIM);
                canvas.offer(line, Control::Command(command.clone()));
            }
            Row::Setting(_, value) => {
                canvas.offer(line, Control::Adjust(index, 1));
                let rest = canvas.button(
                    line.after(width),
                    "[<]",
                    Style::PLAIN,
                    Control::Adjust(index, -1),
                );
                let rest = canvas.write(rest, &format!(" {value:^14} "), Style::BOLD);
                canvas.write(rest, "[>]", Style::PLAIN);
            }
        }
    }
    page.rows.len().min(area.height)
}
