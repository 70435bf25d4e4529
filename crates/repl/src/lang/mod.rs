//! The evaluator: from expressions to objects.

mod braces;
mod builtins;
mod calls;
pub mod catalogue;
mod eval;
mod loops;
mod names;
mod object;
mod operators;
mod world;

pub use builtins::BUILTINS;
pub use eval::{Evaluator, Names};
pub use object::{Function, Object, Outcome};
pub use world::{Proof, World};
