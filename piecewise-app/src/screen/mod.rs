//! Play on the terminal's full screen.

mod board;
mod canvas;
mod events;
mod frame;
mod guard;
mod hands;
mod input;
mod layout;
mod lists;
mod match_view;
mod page;
mod panel;
mod pieces;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use crossterm::terminal;

use crate::console::fail;
use crate::session::Session;
use canvas::Canvas;
use events::Events;
use guard::Guard;

/// How often the computer and the watched files are looked at.
const TICK: Duration = Duration::from_millis(40);
/// How long to wait for more keys before drawing.
const LULL: Duration = Duration::from_millis(2);
/// The status with which shells report that the terminal has closed.
const HUNG_UP: u8 = 129;

struct Screen {
    session: Session,
    /// How far the board has been scrolled, in columns and lines.
    corner: (i32, i32),
    /// What the terminal shows.
    canvas: Canvas,
    /// The exit status, once the person has asked to leave.
    ending: Option<u8>,
    /// Whether the latest request to leave was Ctrl-C.
    is_interrupted: bool,
}

pub(super) fn run(session: Session, has_colour: bool) -> ExitCode {
    let mut screen = Screen {
        session,
        corner: (0, 0),
        canvas: Canvas::default(),
        ending: None,
        is_interrupted: false,
    };
    let status = match screen.run(has_colour) {
        Ok(status) => status,
        Err(error) => {
            return fail(format_args!("cannot use the full screen: {error}; try --plain"));
        }
    };
    if let Some(controller) = screen.session.controller().filter(|controller| controller.is_over())
    {
        // The game is over whether or not this can be printed.
        let _ = writeln!(io::stdout(), "{}\n{}", controller.detail(), controller.headline());
    }
    status.into()
}

impl Screen {
    fn run(&mut self, has_colour: bool) -> io::Result<u8> {
        let guard = Guard::take()?;
        let events = Events::start()?;
        let mut is_stale = true;
        loop {
            self.serve()?;
            if let Some(status) = self.ending.or_else(|| guard.ending()) {
                return Ok(status);
            }
            // No signal tells of it if the program was started to ignore that.
            if !io::stdin().is_terminal() {
                return Ok(HUNG_UP);
            }
            if guard.pause_if_asked(|| self.session.hold_clock())? {
                (self.canvas, is_stale) = (Canvas::default(), true);
            }
            is_stale |= self.session.poll();
            // Keys that came together are all taken before anything is drawn.
            match events.next(if is_stale { LULL } else { TICK })? {
                Some(event) => is_stale |= self.take(event),
                None if is_stale => {
                    self.draw(has_colour)?;
                    is_stale = false;
                }
                None => {}
            }
        }
    }

    fn draw(&mut self, has_colour: bool) -> io::Result<()> {
        // A terminal that does not know its size says 0.
        let size = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or((80, 24));
        self.session.keep_focus_in_bounds();
        let mut canvas = Canvas::new(width.min(500).into(), height.min(200).into(), has_colour);
        frame::draw(&mut canvas, &mut self.session, &mut self.corner);
        Guard::write(&canvas.changes(&self.canvas)?)?;
        self.canvas = canvas;
        Ok(())
    }
}
