//! Games as applications: one controller behind a line mode, a full screen and a window. Depend on
//! the `piecewise` crate, which re-exports `run`.

mod any_game;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod catalog;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod command;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod console;
#[cfg(feature = "terminal")]
mod control;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod controller;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod depiction;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod diagram;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod document;
#[cfg(feature = "terminal")]
mod interrupts;
#[cfg(feature = "terminal")]
mod job;
#[cfg(feature = "terminal")]
mod launch;
#[cfg(feature = "terminal")]
mod lines;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod notice;
#[cfg(feature = "terminal")]
mod options;
#[cfg(feature = "terminal")]
mod page;
#[cfg(feature = "terminal")]
mod picker;
#[cfg(feature = "terminal")]
#[doc(hidden)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "some of it is only for the window"))]
mod picture;
#[cfg(feature = "terminal")]
mod prose;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod records;
#[cfg(feature = "terminal")]
mod saving;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod scene;
#[cfg(feature = "terminal")]
mod screen;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod session;
#[cfg(feature = "terminal")]
mod start;
#[cfg(feature = "terminal")]
mod store;
#[cfg(feature = "terminal")]
mod symbols;
#[cfg(feature = "terminal")]
mod text_board;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod time_control;
#[cfg(feature = "terminal")]
#[doc(hidden)]
mod view;
#[cfg(feature = "gui")]
mod window;

pub use any_game::AnyGame;
#[cfg(feature = "terminal")]
pub use {
    catalog::{Catalog, Compiled, Listed, Opened, Provenance, Watch},
    command::{Command, Edit},
    console::{allows_colour, complain, fail, finish, read_line, show_usage, warn},
    controller::Controller,
    launch::{open, play, run, select},
    notice::Notice,
    options::{DisplayOptions, PlayOptions, WeightsOption},
    picture::svg::Gallery,
    records::is_record,
    saving::save,
    scene::{Mark, Scene},
    start::StartOptions,
    time_control::TimeControl,
};
