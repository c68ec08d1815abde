//! Tests that run Cargo themselves. They are one program, so that their builds go side by side.

mod compile_errors;
mod embedding;
