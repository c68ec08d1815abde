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
#[doc(hidden)]
mod controller;
#[cfg(feature = "terminal")]
mod interrupts;
#[cfg(feature = "terminal")]
mod launch;
#[cfg(feature = "terminal")]
mod lines;
#[cfg(feature = "terminal")]
mod options;
#[cfg(feature = "terminal")]
mod prose;
#[cfg(feature = "terminal")]
mod saving;
#[cfg(feature = "terminal")]
mod screen;
#[cfg(feature = "terminal")]
mod session;
#[cfg(feature = "terminal")]
mod symbols;
#[cfg(feature = "gui")]
mod window;

pub use any_game::AnyGame;
#[cfg(feature = "terminal")]
pub use {
    catalog::{Catalog, Compiled, Listed, Watch},
    command::Command,
    console::{allows_colour, complain, fail, finish, read_line, show_usage, starting_at, warn},
    controller::{Controller, Mark, Notice},
    launch::{play, run, select},
    options::{DisplayOptions, PlayOptions},
};
