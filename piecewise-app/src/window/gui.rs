//! What the window shows, and how FLTK's events become the session's keys and clicks.

use fltk::app::{self, MouseButton};
use fltk::enums::{self, Event};

use super::animation::Animation;
use super::pen::{Pen, fill};
use super::sprites::Sprites;
use super::{lists, match_view, page, panel};
use crate::command::Command;
use crate::control::Control;
use crate::picture::geometry::{Point, Rect};
use crate::picture::theme;
use crate::prose;
use crate::session::{Key, Session};
use piecewise_runtime::notation::printable;

/// In hundredths.
const ZOOMS: [u16; 10] = [50, 67, 80, 100, 125, 150, 175, 200, 250, 300];

pub(super) struct Gui {
    pub session: Session,
    pub is_stale: bool,
    /// Whether `controls` are those of an earlier state.
    pub needs_layout: bool,
    /// The clipboard may answer at once, so it is asked only once this is no longer borrowed.
    pub wants_paste: bool,
    sprites: Sprites,
    controls: Vec<(Rect, Control)>,
    pointer: Option<Point>,
    /// Where the left button went down, until the pointer has left there.
    anchor: Option<Point>,
    animation: Option<Animation>,
    /// The top row of the selector or of the list.
    first_row: usize,
}

impl Gui {
    pub fn new(session: Session) -> Self {
        let (sprites, controls, pointer, anchor, animation) = Default::default();
        Self {
            session,
            is_stale: true,
            needs_layout: false,
            wants_paste: false,
            sprites,
            controls,
            pointer,
            anchor,
            animation,
            first_row: 0,
        }
    }

    pub fn title(&self) -> String {
        let page = self.session.page.as_ref().map(|page| page.document.title.clone());
        let parts = match (self.session.controller(), self.session.records()) {
            (Some(controller), _) => [
                Some(prose::title(controller.game())),
                page.or_else(|| Some(controller.headline())),
            ],
            (_, Some(list)) => [Some(list.title()), page.or_else(|| Some(list.count()))],
            _ => [Some("Piecewise".into()), page],
        };
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" - "))
    }

    /// Lets time pass, and tells whether anything is moving.
    pub fn tick(&mut self) -> bool {
        let edition = self.session.edition;
        self.is_stale |= self.session.poll() || self.animation.is_some();
        self.animation.take_if(|animation| animation.is_over() || edition != self.session.edition);
        if let Some(controller) = self.session.controller_mut()
            && let Some(motion) = controller.motion.take()
        {
            self.animation = Some(Animation::new(motion, controller.game().board.gravity));
        }
        self.animation.is_some()
    }

    pub fn draw(&mut self, whole: Rect) {
        let session = &mut self.session;
        session.keep_focus_in_bounds();
        self.sprites.begin_frame(session.edition);
        let pointer = self.pointer.filter(|_| session.page.is_none());
        let mut pen =
            Pen { sprites: &mut self.sprites, controls: Vec::new(), pointer, is_flipped: false };
        fill(whole, theme::BACKGROUND);
        if let Some(controller) = session.controller() {
            let (mut room, dragged) = (whole, session.dragged().filter(|_| self.anchor.is_none()));
            pen.is_flipped = controller.is_flipped;
            let scroll = panel::draw(&mut pen, room.cut_right(panel::WIDTH), session, controller);
            match_view::draw(
                &mut pen,
                room.inset(16, 16),
                controller,
                &session.focus,
                self.animation.as_ref(),
                dragged.as_ref(),
            );
            session.focus.scroll = scroll;
        } else {
            lists::draw(&mut pen, whole, session, &mut self.first_row);
        }
        if let Some(page) = &mut session.page {
            (pen.pointer, pen.controls, pen.is_flipped) = (self.pointer, Vec::new(), false);
            page::draw(&mut pen, whole, page);
        }
        self.controls = pen.controls;
    }

    pub fn activate(&mut self, command: Command) {
        (self.animation, self.is_stale, self.needs_layout) = (None, true, true);
        self.session.activate(Control::Command(command));
    }

    /// Tells whether the event was used.
    pub fn take(&mut self, event: Event) -> bool {
        let (point, button) = (app::event_coords(), app::event_button());
        let at = |point: Point| {
            self.controls
                .iter()
                .rfind(|(place, _)| place.contains(point))
                .map(|(_, control)| control.clone())
        };
        match (event, at(point)) {
            (Event::Enter | Event::Move | Event::Drag, under) => {
                self.is_stale |= self.session.hover(under.as_ref())
                    || event == Event::Drag
                    || self.pointer.and_then(at) != under;
                self.anchor.take_if(|&mut anchor| !Rect::about(anchor, 8, 8).contains(point));
                self.pointer = Some(point);
                return true;
            }
            (Event::Leave, _) => self.pointer = None,
            (Event::Push, Some(control)) if button == MouseButton::Right as i32 => {
                self.session.explain(&control);
            }
            (Event::Push, Some(control)) if button == MouseButton::Left as i32 => {
                (self.pointer, self.anchor, self.animation) = (Some(point), Some(point), None);
                self.session.press(control);
            }
            (Event::Released, under) => self.session.release(under.as_ref()),
            (Event::MouseWheel, _) => {
                self.session.activate(Control::Scroll(app::event_dy_value().signum() as isize));
            }
            (Event::KeyDown | Event::Shortcut, _) => self.key(app::event_key()),
            (Event::Paste, _) => self.session.key(Key::Paste(app::event_text())),
            (Event::Focus | Event::Unfocus | Event::Push, _) => {}
            _ => return false,
        }
        (self.is_stale, self.needs_layout) = (true, true);
        true
    }

    fn key(&mut self, key: enums::Key) {
        const KEYS: [(enums::Key, Key); 16] = [
            (enums::Key::Enter, Key::Enter),
            (enums::Key::KPEnter, Key::Enter),
            (enums::Key::Escape, Key::Escape),
            (enums::Key::BackSpace, Key::Backspace),
            (enums::Key::Up, Key::Arrow(-1, 0)),
            (enums::Key::Down, Key::Arrow(1, 0)),
            (enums::Key::Left, Key::Arrow(0, -1)),
            (enums::Key::Right, Key::Arrow(0, 1)),
            (enums::Key::PageUp, Key::Page(-1)),
            (enums::Key::PageDown, Key::Page(1)),
            (enums::Key::Home, Key::Home),
            (enums::Key::End, Key::End),
            (enums::Key::F1, Key::Function(1)),
            (enums::Key::F2, Key::Function(2)),
            (enums::Key::F3, Key::Function(3)),
            (enums::Key::F4, Key::Function(4)),
        ];
        self.animation = None;
        // AltGr arrives as both on Windows.
        let is_control = app::is_event_command() && !app::is_event_alt();
        let letter = u8::try_from(key.bits()).ok().map(char::from).filter(|_| is_control);
        let (now, session) = (self.session.settings.zoom, &mut self.session);
        let zoom = match letter {
            Some('c') => return session.activate(Control::Command(Command::Copy)),
            Some('v') => return self.wants_paste = true,
            Some('+' | '=') => ZOOMS.into_iter().find(|&zoom| zoom > now),
            Some('-') => ZOOMS.into_iter().rfind(|&zoom| zoom < now),
            Some('0') => Some(100),
            Some(letter) => return session.key(Key::Control(letter)),
            None if key == enums::Key::Tab => {
                return session.key(Key::Tab(if app::is_event_shift() { -1 } else { 1 }));
            }
            None if let Some((_, key)) = KEYS.into_iter().find(|&(known, _)| known == key) => {
                return session.key(key);
            }
            None => {
                let text = app::event_text();
                return text
                    .chars()
                    .filter(|it| !it.is_control())
                    .for_each(|it| session.key(Key::Char(it)));
            }
        };
        session.remember(|settings| settings.zoom = zoom.unwrap_or(now));
    }
}
