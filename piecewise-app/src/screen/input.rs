//! Answers keys and the mouse.

use std::mem;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::Screen;
use super::canvas::Canvas;
use crate::command::{self, Command};
use crate::controller::Notice;
use crate::interrupts::INTERRUPTED;
use crate::prose;
use crate::session::{Control, Page};
use piecewise_runtime::Cell;
use piecewise_runtime::notation::cell_label;

const KEYS: &str = "\
Click a piece and then where it goes, or drag it. A right click shows how it
moves. Or point with the arrow keys and press Enter or Space; Tab goes to the
next cell that has a move, and Esc puts the piece down.";

const LONGEST_LINE: usize = 4096;

impl Screen {
    /// Tells whether the screen must be drawn again.
    pub(super) fn take(&mut self, event: Event) -> bool {
        self.keep_focus_in_bounds();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => return self.mouse(mouse),
            Event::Paste(text) => self.paste(&text),
            Event::Resize(..) => self.canvas = Canvas::default(),
            _ => return false,
        }
        true
    }

    fn activate(&mut self, control: Control) {
        // The highlight would give away a sealed choice.
        (self.focus.scroll, self.focus.offer) = (0, 0);
        self.is_interrupted &= control == Control::Proceed;
        match self.session.activate(control) {
            Some(Command::Quit) => {
                self.ending = Some(if self.is_interrupted { INTERRUPTED } else { 0 });
            }
            Some(Command::Help) => {
                self.session.page =
                    Some(Page::new("Help", &[KEYS, prose::SHORTCUTS, prose::HELP].join("\n\n")));
            }
            Some(Command::Open(_)) => self.focus.typed = "open ".into(),
            Some(Command::Save(_)) => {
                let name = self.session.controller().map(|controller| controller.file_name());
                self.focus.typed = format!("save {}", name.unwrap_or_default().display());
            }
            _ if self.session.is_asking() => self.focus.typed.clear(),
            _ => {}
        }
    }

    fn interrupt(&mut self) {
        self.activate(Control::Command(Command::Quit));
        (self.ending, self.is_interrupted) = (self.ending.and(Some(INTERRUPTED)), true);
    }

    fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let control = self.canvas.control_at(mouse.column.into(), mouse.row.into());
        match (mouse.kind, control) {
            (MouseEventKind::Down(MouseButton::Left), Some(Control::Cell(cell))) => {
                (self.focus.cursor, self.focus.scroll) = (None, 0);
                self.session.press(cell);
            }
            (MouseEventKind::Down(MouseButton::Left), Some(control)) => self.activate(control),
            (MouseEventKind::Up(MouseButton::Left), control) => {
                self.session.release(control.as_ref());
            }
            (MouseEventKind::Down(MouseButton::Right), Some(Control::Cell(cell))) => {
                self.session.explain(cell);
            }
            (MouseEventKind::ScrollUp, control) => self.scroll(-1, control.as_ref()),
            (MouseEventKind::ScrollDown, control) => self.scroll(1, control.as_ref()),
            _ => return false,
        }
        true
    }

    fn scroll(&mut self, lines: i8, under: Option<&Control>) {
        if self.session.page.is_some()
            || self.session.controller().is_none()
            || matches!(under, Some(Control::Cell(_)))
        {
            self.steer(lines, 0);
        } else {
            self.focus.scroll += isize::from(lines);
        }
    }

    fn paste(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\n' | '\r' if self.focus.typed.is_empty() => {}
                '\n' | '\r' => self.submit(),
                _ => self.write(character),
            }
        }
    }

    fn write(&mut self, character: char) {
        self.focus.typed.extend((self.focus.typed.len() < LONGEST_LINE).then_some(character));
    }

    fn key(&mut self, key: KeyEvent) {
        let is_blank = self.focus.typed.is_empty();
        // AltGr arrives as both on Windows.
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        let follows_answer = mem::take(&mut self.has_answered);
        match (key.code, is_control) {
            (KeyCode::Char(letter @ ('y' | 'Y' | 'n' | 'N')), false)
                if is_blank && self.session.is_asking() =>
            {
                self.activate(if matches!(letter, 'y' | 'Y') {
                    Control::Proceed
                } else {
                    Control::Dismiss
                });
                self.has_answered = true;
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) if follows_answer => {}
            (KeyCode::Char('c'), true) => self.interrupt(),
            (KeyCode::Char('d'), true) if is_blank => {
                self.activate(Control::Command(Command::Quit));
            }
            (KeyCode::Char('l'), true) => self.canvas = Canvas::default(),
            (KeyCode::Char('u'), true) => self.focus.typed.clear(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.focus.typed.pop()),
            (KeyCode::Enter | KeyCode::Char(' '), false) | (KeyCode::Char('j'), true)
                if is_blank =>
            {
                self.press();
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => self.submit(),
            (KeyCode::Char(letter), true) => Command::of_shortcut(letter)
                .into_iter()
                .for_each(|command| self.activate(Control::Command(command))),
            (KeyCode::Char(character), false) => self.write(character),
            (KeyCode::F(1), _) => self.activate(Control::Command(Command::Help)),
            (KeyCode::Esc, _) if is_blank => self.activate(Control::Dismiss),
            (KeyCode::Esc, _) => self.focus.typed.clear(),
            (KeyCode::Up, _) => self.steer(-1, 0),
            (KeyCode::Down, _) => self.steer(1, 0),
            (KeyCode::Left, _) => self.steer(0, -1),
            (KeyCode::Right, _) => self.steer(0, 1),
            (KeyCode::PageUp, _) => self.scroll(-10, None),
            (KeyCode::PageDown, _) => self.scroll(10, None),
            (KeyCode::Tab, _) => self.tab(1),
            (KeyCode::BackTab, _) => self.tab(-1),
            _ => {}
        }
    }

    /// Moves whatever the arrow keys move now.
    fn steer(&mut self, down: i8, right: i8) {
        let (focus, step) = (&mut self.focus, isize::from(down + right));
        if let Some(page) = &mut self.session.page {
            page.scroll = page.scroll.saturating_add_signed(step);
        } else if let Some(controller) = self.session.controller() {
            let board = &controller.game().board;
            if controller.must_choose() {
                focus.offer = cycle(focus.offer, step, controller.offers().len());
            } else if let Some(cursor) = focus.cursor {
                focus.cursor = board.offset(cursor, down, right).or(focus.cursor);
            } else {
                let live = controller.held().or(controller.live_cells().first().copied());
                focus.cursor = Some(live.map_or(focus.corner, |cell| controller.view().turn(cell)));
            }
        } else {
            focus.game = focus.game.saturating_add_signed(step).min(self.session.games().len());
        }
    }

    fn tab(&mut self, step: i8) {
        let controller = self.session.controller().filter(|controller| !controller.must_choose());
        let Some(controller) = controller.filter(|_| self.session.page.is_none()) else {
            return self.steer(step, 0);
        };
        let mut places: Vec<Cell> =
            controller.live_cells().into_iter().map(|cell| controller.view().turn(cell)).collect();
        places.sort();
        let current = places.iter().position(|&place| Some(place) == self.focus.cursor);
        let next = current.map_or(0, |index| cycle(index, step.into(), places.len()));
        self.focus.cursor = places.get(next).copied().or(self.focus.cursor);
    }

    /// Enter, with nothing typed.
    fn press(&mut self) {
        let focus = &self.focus;
        let control = match self.session.controller() {
            _ if self.session.page.is_some() => Control::Dismiss,
            None if focus.game < self.session.games().len() => Control::Game(focus.game),
            None => Control::Command(Command::Open(None)),
            Some(controller) if controller.diagram().is_some() => Control::Dismiss,
            Some(controller) if controller.is_computers_turn() => Control::Command(Command::Go),
            Some(controller) if controller.must_choose() => Control::Offer(focus.offer),
            Some(controller) => match focus.cursor.map(|place| controller.view().turn(place)) {
                Some(cell) => Control::Cell(cell),
                None => return self.steer(0, 0),
            },
        };
        self.activate(control);
    }

    /// Enter, after a line.
    fn submit(&mut self) {
        let line = mem::take(&mut self.focus.typed);
        let line = line.trim();
        if self.session.is_asking() && Command::parse(line) == Some(Ok(Command::Quit)) {
            return self.activate(Control::Command(Command::Quit));
        }
        self.session.page = None;
        let Some(controller) = self.session.controller_mut() else { return self.choose_game(line) };
        let is_named = |label: &str| label.eq_ignore_ascii_case(line);
        let offer = controller.offers().iter().position(|offer| is_named(&offer.label));
        let control = match (offer, controller.command_in(line)) {
            (Some(index), _) => Ok(Some(Control::Offer(index))),
            (None, Some(command)) => command.map(|command| Some(Control::Command(command))),
            (None, None) => controller.enter(line).map(|()| None).or_else(|refusal| {
                // A cell alone picks up its piece, or puts the one in hand there.
                let mut live = controller.live_cells().into_iter();
                let cell = live.find(|&cell| is_named(&cell_label(&controller.game().board, cell)));
                cell.map(|cell| Some(Control::Cell(cell))).ok_or(refusal)
            }),
        };
        match control {
            Ok(control) => control.into_iter().for_each(|control| self.activate(control)),
            Err(fault) => controller.notice = Some(Notice::Error(fault)),
        }
    }

    fn choose_game(&mut self, line: &str) {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
        let names = || self.session.games().iter().map(|game| plain(&game.name));
        let named = names()
            .position(|name| name == plain(line))
            .or_else(|| names().position(|name| name.starts_with(&plain(line))));
        self.activate(match (Command::parse(line), named) {
            (Some(Ok(command @ (Command::Open(_) | Command::Help | Command::Quit))), _) => {
                Control::Command(command)
            }
            (_, Some(index)) => Control::Game(index),
            (_, None) => Control::Command(Command::Open(command::path(line))),
        });
    }
}

fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize).unsigned_abs()
}
