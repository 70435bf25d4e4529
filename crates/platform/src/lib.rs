//! What nimstring needs of the machine in order to compute: a clock, threads, memory, stack and
//! vector instructions.
//!
//! The solver and the workbench reach these only through this crate, so they run unchanged on a
//! machine that has no clock or no threads, such as a browser.
//!
//! This Rust interface is not promised, except for [`Clock`], which `nimstring-solver` exports.

mod address_space;
#[cfg(target_arch = "x86_64")]
mod avx;
mod clock;
pub mod memory;
pub mod stack;
pub mod threads;

#[cfg(target_arch = "x86_64")]
pub use avx::{Avx2, Avx512};
pub use clock::{Clock, SystemClock};
