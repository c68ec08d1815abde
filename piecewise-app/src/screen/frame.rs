//! Draws a whole frame: a title, the view or the page in front of it, a prompt and the buttons.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Style};
use super::{lists, match_view, page};
use crate::command::{BUTTONS, Command};
use crate::control::Control;
use crate::notice::Notice;
use crate::prose;
use crate::session::Session;
use crate::view::Spot;

/// `corner` is how far the board has been scrolled.
pub(super) fn draw(canvas: &mut Canvas, session: &mut Session, corner: &mut Spot) {
    let whole = canvas.area();
    let has_buttons = whole.height >= 10;
    let foot = 1 + usize::from(has_buttons);
    let all = whole.without(foot).below(1);
    let body = all.below(usize::from(whole.height >= 23));
    let (title, headline) = if let Some(page) = &mut session.page {
        let place = page::draw(canvas, body.after(1), page);
        (page.document.title.clone(), place)
    } else if let Some(controller) = session.controller() {
        let heading = (prose::title(controller.game()), controller.headline());
        match_view::draw(canvas, [body, all], session, corner);
        heading
    } else {
        let list = notice(canvas, body, session.shown_notice());
        if let Some(records) = session.records() {
            lists::records(canvas, list, records, session.focus.entry);
            (records.title(), records.count())
        } else {
            ("Piecewise".into(), lists::selector(canvas, list, session))
        }
    };
    canvas.fill(whole.line(0), Style::REVERSED);
    // In a narrow window the headline matters more than the name.
    let has_room = headline.is_empty() || title.width() + headline.width() + 5 <= whole.width;
    let bar = if has_room { format!("{title}   {headline}") } else { headline };
    canvas.write(whole.line(0).after(1), &bar, Style::REVERSED);
    if whole.height > foot {
        prompt(canvas, whole.line(whole.height - foot), session);
    }
    if has_buttons {
        buttons(canvas, whole.line(whole.height - 1), session);
    }
}

/// Writes any notice at the foot of `area`, and returns the room above it.
fn notice(canvas: &mut Canvas, area: Area, notice: Option<&Notice>) -> Area {
    let Some(notice) = notice else { return area };
    let text = notice.sentence();
    let rest = area.without(prose::wrap(&text, area.width.saturating_sub(1), str::width).len());
    canvas.paragraph(
        area.below(rest.height).after(1),
        &text,
        if matches!(notice, Notice::Error(_)) { Style::ERROR } else { Style::PLAIN },
    );
    rest
}

fn prompt(canvas: &mut Canvas, line: Area, session: &Session) {
    let rest = canvas.write(line, " > ", Style::BOLD);
    let mut shown = session.shown_line();
    while shown.width() >= rest.width.max(1) {
        shown.remove(0);
    }
    let end = canvas.write(rest, &shown, Style::PLAIN);
    canvas.caret = Some((end.left, end.top));
    if shown.is_empty() {
        canvas.write(end, &session.advice(), Style::DIM);
    }
}

fn buttons(canvas: &mut Canvas, line: Area, session: &Session) {
    let mut buttons: Vec<(String, &str, Command)> =
        vec![("F1".into(), "Help", Command::Help), ("^Q".into(), "Quit", Command::Quit)];
    if session.controller().is_some() {
        let key =
            |letter: Option<char>| letter.map(|letter| format!("^{}", letter.to_ascii_uppercase()));
        buttons.extend(
            BUTTONS.map(|action| {
                (key(action.letter).unwrap_or_default(), action.label, action.command)
            }),
        );
        buttons.push(("F3".into(), "More", Command::Menu));
        buttons.extend(session.has_games().then(|| ("^G".into(), "Games", Command::Games)));
    } else if session.records().is_none() {
        buttons.push(("F2".into(), "Rules", Command::Rules));
    }
    // Where they do not all fit, the keys are left to the help.
    let has_keys = buttons.iter().map(|(key, label, _)| key.len() + label.len() + 3).sum::<usize>()
        <= line.width;
    let mut rest = line.after(1);
    for (key, label, command) in buttons {
        if has_keys {
            rest = canvas.button(
                rest,
                &format!("{key} "),
                Style::DIM,
                Control::Command(command.clone()),
            );
        }
        if label.len() <= rest.width {
            rest = canvas.button(rest, label, Style::BOLD, Control::Command(command)).after(2);
        }
    }
    if session.can_go_back() {
        canvas.button(rest, "Esc Back to the game", Style::PLAIN, Control::Dismiss);
    }
}
