//! Play in a window. Each frame is drawn afresh from the session.

mod animation;
mod fonts;
mod gui;
mod hands;
mod lettering;
mod lists;
mod match_view;
mod page;
mod panel;
mod pen;
mod sprites;
mod system;
mod typesetting;

use std::cell::RefCell;
use std::mem;
use std::process::ExitCode;
use std::rc::Rc;

use fltk::app::{self, App};
use fltk::enums::Event;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt, WindowExt};
use fltk::widget::Widget;
use fltk::window::DoubleWindow;

use crate::command::Command;
use crate::console::fail;
use crate::interrupts::Interrupts;
use crate::picture::geometry::Rect;
use crate::session::{Request, Session};
use gui::Gui;
use system::Zoom;

/// Seconds between frames while anything moves, and between looks at the computer otherwise.
const FRAME: f64 = 0.012;
const TICK: f64 = 0.04;

pub(super) fn run(mut session: Session) -> ExitCode {
    if !system::has_display() {
        return fail(
            "there is no display to open a window on; leave out --gui to play in the terminal",
        );
    }
    let interrupts = match Interrupts::watch() {
        Ok(interrupts) => interrupts,
        Err(error) => return fail(error),
    };
    App::default();
    app::keyboard_screen_scaling(false);
    session.is_in_window = true;
    let mut zoom = Zoom::new();
    zoom.set(session.settings.zoom);
    let gui = Rc::new(RefCell::new(Gui::new(session)));
    let (mut window, canvas) = open(&gui);
    let (mut title, mut size) = (String::new(), [window.w(), window.h()]);
    while window.shown() {
        let is_moving = gui.borrow_mut().tick();
        if mem::take(&mut gui.borrow_mut().is_stale) {
            window.redraw();
            app::flush();
            if mem::replace(&mut title, gui.borrow().title()) != title {
                window.set_label(&title);
            }
        }
        // A signal may cut the wait short, which does no harm.
        let _ = app::wait_for(if is_moving { FRAME } else { TICK });
        interrupts.hold_back(gui.borrow().session.question(&Command::Quit).is_some());
        if interrupts.take() {
            gui.borrow_mut().activate(Command::Quit);
        }
        if mem::take(&mut gui.borrow_mut().wants_paste) {
            app::paste_text(&canvas);
        }
        let percent = gui.borrow().session.settings.zoom;
        zoom.set(percent);
        let requests = mem::take(&mut gui.borrow_mut().session.requests);
        for request in requests {
            match request {
                Request::Quit => window.hide(),
                Request::File(command) => ask_for_file(&gui, &command),
                Request::Copy(text) => app::copy(&text),
            }
        }
        if mem::replace(&mut size, [window.w(), window.h()]) != size {
            gui.borrow_mut().session.window_size = Some(size);
        }
    }
    ExitCode::SUCCESS
}

fn open(gui: &Rc<RefCell<Gui>>) -> (DoubleWindow, Widget) {
    let (_, _, screen_width, screen_height) = app::screen_work_area(0);
    let [width, height] = gui.borrow().session.settings.window.unwrap_or([1030, 720]);
    let (width, height) = (width.min(screen_width).max(640), height.min(screen_height).max(480));
    let mut window = DoubleWindow::default().with_size(width, height);
    let mut canvas = Widget::new(0, 0, width, height, None);
    window.end();
    window.resizable(&canvas);
    window.size_range(640, 480, 0, 0);
    window.set_xclass("piecewise");

    let painter = Rc::clone(gui);
    canvas.draw(move |canvas| {
        painter.borrow_mut().draw(Rect { left: 0, top: 0, width: canvas.w(), height: canvas.h() });
    });
    let listener = Rc::clone(gui);
    canvas.handle(move |canvas, event| {
        // Clicks that come faster than frames must each meet what the one before has brought up.
        if event == Event::Push && mem::take(&mut listener.borrow_mut().needs_layout) {
            canvas.redraw();
            app::flush();
        }
        listener.borrow_mut().take(event)
    });
    // This is what the window's close button calls.
    let closer = Rc::clone(gui);
    window.set_callback(move |_| closer.borrow_mut().activate(Command::Quit));
    window.show();
    (window, canvas)
}

/// The `Gui` is not borrowed while the dialog is open, since it is still drawn.
fn ask_for_file(gui: &RefCell<Gui>, command: &Command) {
    gui.borrow_mut().session.hold_clock();
    let (suggestion, has_games) = {
        let session = &gui.borrow().session;
        (session.controller().map(|controller| controller.file_name()), session.has_games())
    };
    let open =
        |title, pattern| system::file_to_open(title, pattern).map(|path| Command::Open(Some(path)));
    let answer = match (command, suggestion) {
        (Command::Save(_), Some(name)) => {
            system::file_to_save(&name).map(|path| Command::Save(Some(path)))
        }
        _ if has_games => open("Open rules or a saved game", "*.{game,pgn,pdn,sgf,txt}"),
        _ => open("Open a saved game", "*.{pgn,pdn,sgf,txt}"),
    };
    if let Some(command) = answer {
        gui.borrow_mut().activate(command);
    }
}
