//! Bitboards, and the instructions of each CPU that work on them.
//!
//! Both back ends and the public sets of cells are built on these, so they know nothing of games.

mod cells;
mod cpu;
mod floods;
mod wide;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod x86;

pub use cells::{Cells, FEW_WORDS, number_at};
pub(crate) use cpu::with_cpu;
pub use cpu::{Cpu, Portable, fast_cpu, modest_cpu};
pub use floods::{Fan, flood};
pub use wide::Wide;
