//! Turns the terminal's events into the session's keys and clicks.

use std::io;
use std::mem;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::queue;

use super::Screen;
use super::canvas::Canvas;
use super::guard::Guard;
use crate::command::Command;
use crate::control::Control;
use crate::interrupts::INTERRUPTED;
use crate::session::{Key, Request};

impl Screen {
    /// Tells whether the screen must be drawn again.
    pub(super) fn take(&mut self, event: Event) -> bool {
        self.session.keep_focus_in_bounds();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => return self.mouse(mouse),
            Event::Paste(text) => self.session.key(Key::Paste(text)),
            Event::Resize(..) => self.canvas = Canvas::default(),
            _ => return false,
        }
        true
    }

    /// Does what the session has asked for.
    pub(super) fn serve(&mut self) -> io::Result<()> {
        for request in mem::take(&mut self.session.requests) {
            match request {
                Request::Quit => {
                    self.ending = Some(if self.is_interrupted { INTERRUPTED } else { 0 });
                }
                Request::File(Command::Save(_)) => {
                    let name = self.session.controller().map(|controller| controller.file_name());
                    self.session.focus.typed =
                        format!("save {}", name.unwrap_or_default().display());
                }
                Request::File(_) => self.session.focus.typed = "open ".into(),
                Request::Copy(text) => {
                    let mut bytes = Vec::new();
                    queue!(bytes, CopyToClipboard::to_clipboard_from(text))?;
                    Guard::write(&bytes)?;
                }
            }
        }
        self.is_interrupted &= self.session.is_asking();
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let (session, control) =
            (&mut self.session, self.canvas.control_at(mouse.column.into(), mouse.row.into()));
        match (mouse.kind, control) {
            (MouseEventKind::Down(MouseButton::Left), Some(control)) => session.press(control),
            (MouseEventKind::Up(MouseButton::Left), control) => session.release(control.as_ref()),
            (MouseEventKind::Down(MouseButton::Right), Some(control)) => session.explain(&control),
            (MouseEventKind::ScrollUp, Some(Control::Cell(_))) => session.steer(-1, 0),
            (MouseEventKind::ScrollDown, Some(Control::Cell(_))) => session.steer(1, 0),
            (MouseEventKind::ScrollUp, _) => session.activate(Control::Scroll(-1)),
            (MouseEventKind::ScrollDown, _) => session.activate(Control::Scroll(1)),
            (MouseEventKind::Moved, control) => return session.hover(control.as_ref()),
            _ => return false,
        }
        true
    }

    fn key(&mut self, key: KeyEvent) {
        // AltGr arrives as both on Windows.
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        let key = match (key.code, is_control) {
            (KeyCode::Char('c'), true) => {
                self.is_interrupted = true;
                Key::Control('q')
            }
            (KeyCode::Char('d'), true) if self.session.focus.typed.is_empty() => Key::Control('q'),
            (KeyCode::Char('l'), true) => return self.canvas = Canvas::default(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Key::Backspace,
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
            (KeyCode::Char(letter), true) => Key::Control(letter),
            (KeyCode::Char(character), false) => Key::Char(character),
            (KeyCode::F(number), _) => Key::Function(number),
            (KeyCode::Esc, _) => Key::Escape,
            (KeyCode::Up, _) => Key::Arrow(-1, 0),
            (KeyCode::Down, _) => Key::Arrow(1, 0),
            (KeyCode::Left, _) => Key::Arrow(0, -1),
            (KeyCode::Right, _) => Key::Arrow(0, 1),
            (KeyCode::PageUp, _) => Key::Page(-1),
            (KeyCode::PageDown, _) => Key::Page(1),
            (KeyCode::Tab, _) => Key::Tab(1),
            (KeyCode::BackTab, _) => Key::Tab(-1),
            (KeyCode::Home, _) => Key::Home,
            (KeyCode::End, _) => Key::End,
            _ => return,
        };
        self.session.key(key);
    }
}
