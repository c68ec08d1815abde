//! The text of the bundled games.
//!
//! The compiler needs it for `extends`, and a published crate holds only what is in its own folder.
//! So this folder is a crate, which spares the repository both copies and symbolic links.

#![no_std]

/// The file stem and the text of each bundled game, in alphabetical order.
pub const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
