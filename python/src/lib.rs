//! The native half of the Python package. Games run on the bytecode machine.
//!
//! What needs no speed is in Python, beside this: the exceptions, plain data, and the adapters.

mod arrays;
mod batch;
mod counting;
mod episode;
mod errors;
mod game;
mod game_methods;
mod matches;
mod move_texts;
mod pickles;
mod records;
mod signals;
mod spare;
mod state;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        episode::Episode,
        game::{Game, bundled_games, compile_contents, compile_file, compile_text},
        matches::Match,
        records::{Record, Records},
        state::State,
    };
}
