//! What the window shows, and how it answers the mouse and the keys.

use fltk::app::{self, MouseButton};
use fltk::enums::{Event, Key};

use super::geometry::{Point, Rect};
use super::match_view::Slide;
use super::pen::{Pen, fill};
use super::sprites::Sprites;
use super::{match_view, page, panel, selector, theme};
use crate::command::Command;
use crate::prose;
use crate::session::{Control, Page, Session};
use piecewise_runtime::notation::printable;

const MOUSE: &str = "\
Click a piece and then where it goes, or drag it. Make a chain of jumps a jump
at a time, or click where it ends. A right click shows how a piece moves. Click
a move in the list to go back to it.

  Left, Right    undo, redo           Esc      put the piece down
  Home, End      first, last move     Space    make the computer move now
  1 to 9         take one of a chooser's options";

pub(super) struct Gui {
    pub session: Session,
    /// A command that needs the window itself or a dialog.
    pub request: Option<Command>,
    pub is_stale: bool,
    sprites: Sprites,
    controls: Vec<(Rect, Control)>,
    pointer: Option<Point>,
    /// Where the left button went down, until the pointer has left there.
    anchor: Option<Point>,
    slide: Option<Slide>,
    /// How far the selector or the list of moves has been scrolled.
    scroll: isize,
    /// Whether `controls` are those of an earlier state.
    pub needs_layout: bool,
}

impl Gui {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            request: None,
            is_stale: true,
            sprites: Sprites::default(),
            controls: Vec::new(),
            pointer: None,
            anchor: None,
            slide: None,
            scroll: 0,
            needs_layout: false,
        }
    }

    pub fn title(&self) -> String {
        let page = self.session.page.as_ref().map(|page| page.title.clone());
        let parts = match self.session.controller() {
            Some(controller) => [
                Some(prose::title(controller.game())),
                page.or_else(|| Some(controller.headline())),
            ],
            None => [Some("Piecewise".into()), page],
        };
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" - "))
    }

    /// Lets time pass, and tells whether a piece is sliding.
    pub fn tick(&mut self) -> bool {
        self.is_stale |= self.session.poll() || self.slide.is_some();
        self.slide.take_if(|slide| slide.is_over());
        if let Some(controller) = self.session.controller_mut()
            && let Some(route) = controller.motion.take()
        {
            self.slide = Slide::new(route, controller.game().board.gravity);
        }
        self.slide.is_some()
    }

    pub fn draw(&mut self, whole: Rect) {
        self.sprites.begin_frame(self.session.edition);
        let pointer = self.pointer.filter(|_| self.session.page.is_none());
        let mut pen = Pen { sprites: &mut self.sprites, controls: Vec::new(), pointer };
        fill(whole, theme::BACKGROUND);
        if let Some(controller) = self.session.controller() {
            let mut room = whole;
            panel::draw(
                &mut pen,
                room.cut_right(panel::WIDTH),
                controller,
                self.session.has_games(),
                &mut self.scroll,
            );
            let dragged = self.session.gripped().filter(|_| self.anchor.is_none());
            match_view::draw(
                &mut pen,
                room.inset(16, 16),
                controller,
                self.slide.as_ref(),
                dragged,
            );
        } else {
            selector::draw(&mut pen, whole, &self.session, &mut self.scroll);
        }
        let answers = self.session.answers();
        if let Some(page) = &mut self.session.page {
            (pen.pointer, pen.controls) = (self.pointer, Vec::new());
            if answers.is_empty() {
                page::draw(&mut pen, whole, page);
            } else {
                page::draw_question(&mut pen, whole, page, answers);
            }
        }
        self.controls = pen.controls;
    }

    pub fn activate(&mut self, control: Control) {
        (self.scroll, self.slide, self.is_stale, self.needs_layout) = (0, None, true, true);
        match self.session.activate(control) {
            Some(Command::Help) => {
                self.session.page =
                    Some(Page::new("Help", &[MOUSE, prose::SHORTCUTS].join("\n\n")));
            }
            request => self.request = request,
        }
    }

    /// Tells whether the event was used.
    pub fn take(&mut self, event: Event) -> bool {
        let point = app::event_coords();
        let under = self
            .controls
            .iter()
            .rfind(|(place, _)| place.contains(point))
            .map(|(_, control)| control.clone());
        match (event, under) {
            (Event::Enter | Event::Move | Event::Drag, under) => {
                self.anchor.take_if(|&mut anchor| !Rect::about(anchor, 8, 8).contains(point));
                let before = self.pointer.replace(point);
                let was_under = self
                    .controls
                    .iter()
                    .rfind(|(place, _)| before.is_some_and(|before| place.contains(before)));
                self.is_stale |=
                    event == Event::Drag || was_under.map(|(_, control)| control) != under.as_ref();
                return true;
            }
            (Event::Leave, _) => self.pointer = None,
            (Event::Push, Some(Control::Cell(cell)))
                if app::event_mouse_button() == MouseButton::Right =>
            {
                self.session.explain(cell);
            }
            (Event::Push, _) if app::event_mouse_button() != MouseButton::Left => {}
            (Event::Push, Some(Control::Cell(cell))) => {
                (self.pointer, self.anchor, self.scroll, self.slide) =
                    (Some(point), Some(point), 0, None);
                self.session.press(cell);
            }
            (Event::Push, Some(control)) => self.activate(control),
            (Event::Released, under) => self.session.release(under.as_ref()),
            (Event::MouseWheel, _) => self.scroll(app::event_dy_value().signum() as isize),
            (Event::KeyDown | Event::Shortcut, _) => self.key(app::event_key()),
            (Event::Focus | Event::Unfocus | Event::Push, _) => {}
            _ => return false,
        }
        (self.is_stale, self.needs_layout) = (true, true);
        true
    }

    fn scroll(&mut self, steps: isize) {
        match &mut self.session.page {
            Some(page) => page.scroll = page.scroll.saturating_add_signed(3 * steps),
            None => self.scroll += steps,
        }
    }

    fn key(&mut self, key: Key) {
        let character = u8::try_from(key.bits()).ok().map(char::from);
        let command = match (key, character) {
            (Key::Escape | Key::Enter, _) => return self.activate(Control::Dismiss),
            (Key::Up | Key::PageUp, _) => return self.scroll(-1),
            (Key::Down | Key::PageDown, _) => return self.scroll(1),
            (_, Some(letter)) if app::is_event_command() => Command::of_shortcut(letter),
            (_, Some('y')) if self.session.is_asking() => return self.activate(Control::Proceed),
            (_, Some('n')) if self.session.is_asking() => return self.activate(Control::Dismiss),
            _ if self.session.is_asking() => None,
            (_, Some(digit @ '1'..='9')) if self.session.controller().is_some() => {
                return self.activate(Control::Offer(digit as usize - '1' as usize));
            }
            (_, Some(' ')) => Some(Command::Go),
            (Key::Left, _) => Some(Command::Undo),
            (Key::Right, _) => Some(Command::Redo),
            (Key::Home, _) => Some(Command::Seek(0)),
            (Key::End, _) => Some(Command::Seek(usize::MAX)),
            (Key::F1, _) => Some(Command::Help),
            _ => None,
        };
        command.into_iter().for_each(|command| self.activate(Control::Command(command)));
    }
}
