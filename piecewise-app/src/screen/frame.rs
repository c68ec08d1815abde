//! Draws a whole frame: a title, the match, selector or page, a prompt and the buttons.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Style};
use super::{Focus, match_view};
use crate::command::{BUTTONS, Command};
use crate::prose;
use crate::session::{Control, Page, Session};
use piecewise_runtime::notation::printable;

pub(super) fn draw(canvas: &mut Canvas, session: &mut Session, focus: &mut Focus) {
    let whole = canvas.area();
    let has_buttons = whole.height >= 10;
    let foot = 1 + usize::from(has_buttons);
    let body = Area { height: whole.height.saturating_sub(foot), ..whole };
    let body = body.below(if whole.height >= 23 { 2 } else { 1 });
    let answers = session.answers();
    let (title, headline) = if let Some(page) = &mut session.page {
        let below = read(canvas, body.after(1), page);
        answers.into_iter().fold(below.line(1), |rest, (label, key, control)| {
            canvas.button(rest, &format!(" {label} ({key}) "), Style::REVERSED, control).after(2)
        });
        (page.title.clone(), String::new())
    } else if let Some(controller) = session.controller() {
        match_view::draw(canvas, body, controller, focus);
        (prose::title(controller.game()), controller.headline())
    } else {
        selector(canvas, body, session, focus.game);
        ("Piecewise".into(), "Choose a game".into())
    };
    canvas.fill(whole.line(0), Style::REVERSED);
    // In a narrow window the headline matters more than the name.
    let has_room = headline.is_empty() || title.width() + headline.width() + 5 <= whole.width;
    let bar = if has_room { format!("{title}    {headline}") } else { headline };
    canvas.write(whole.line(0).after(1), &bar, Style::REVERSED);
    if whole.height > foot {
        prompt(canvas, whole.line(whole.height - foot), session, &focus.typed);
    }
    if has_buttons {
        buttons(canvas, whole.line(whole.height - 1), session);
    }
}

/// Returns the room that is left below the page.
fn read(canvas: &mut Canvas, area: Area, page: &mut Page) -> Area {
    let lines: Vec<String> =
        page.lines.iter().flat_map(|line| prose::wrap(line, area.width, str::width)).collect();
    page.scroll = page.scroll.min(lines.len().saturating_sub(area.height));
    for (index, line) in lines.iter().skip(page.scroll).take(area.height).enumerate() {
        canvas.write(
            area.line(index),
            line,
            if line.starts_with("error") { Style::ERROR } else { Style::PLAIN },
        );
    }
    canvas.offer(area, Control::Dismiss);
    area.below(lines.len())
}

fn selector(canvas: &mut Canvas, area: Area, session: &Session, chosen: usize) {
    let games =
        session.games().iter().map(|game| (prose::in_words(&game.name), game.summary.as_str()));
    let mut entries: Vec<_> =
        games.enumerate().map(|(index, texts)| (texts, Control::Game(index))).collect();
    entries.push((("Open a .game file".into(), ""), Control::Command(Command::Open(None))));
    let width = entries.iter().map(|((title, _), _)| title.width()).max().unwrap_or(0);
    let first = (chosen + 1).saturating_sub(area.height.max(1));
    for (index, ((title, summary), control)) in entries.into_iter().enumerate().skip(first) {
        let line = area.line(index - first);
        let style = if index == chosen { Style::REVERSED } else { Style::BOLD };
        let rest = canvas.write(line.after(1), &format!(" {title:width$} "), style);
        let lines = prose::wrap(summary, rest.width.saturating_sub(5), str::width);
        let more = if lines.len() > 1 { "..." } else { "" };
        canvas.write(rest.after(1), &format!("{}{more}", lines[0]), Style::PLAIN);
        canvas.offer(line, control);
    }
}

fn prompt(canvas: &mut Canvas, line: Area, session: &Session, typed: &str) {
    let rest = canvas.write(line, " > ", Style::BOLD);
    let mut shown = printable(typed);
    while shown.width() >= rest.width.max(1) {
        shown.remove(0);
    }
    let end = canvas.write(rest, &shown, Style::PLAIN);
    canvas.caret = Some((end.left, end.top));
    let advice = match (&session.page, session.controller()) {
        _ if session.is_asking() => "press y or n",
        (Some(_), _) => "arrow keys scroll; Esc goes back",
        (None, Some(_)) => "type a move, click, or use the arrow keys and Enter",
        (None, None) => "use the arrow keys and Enter, or type a name or a path",
    };
    if typed.is_empty() {
        canvas.write(end, advice, Style::DIM);
    }
}

fn buttons(canvas: &mut Canvas, line: Area, session: &Session) {
    let mut buttons: Vec<(String, &str, Command)> =
        vec![("F1".into(), "Help", Command::Help), ("^Q".into(), "Quit", Command::Quit)];
    if session.controller().is_some() {
        buttons.extend(BUTTONS.map(|(label, key, command)| {
            (format!("^{}", key.to_ascii_uppercase()), label, command)
        }));
        buttons.extend(session.has_games().then(|| ("^G".into(), "Games", Command::Games)));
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
    if session.can_resume() {
        canvas.button(rest, "Esc Back to the game", Style::PLAIN, Control::Dismiss);
    }
}
