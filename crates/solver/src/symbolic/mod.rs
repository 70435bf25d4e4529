//! Fields with arbitrary subgames: what holds for every G, and the small Gs to try when that is unclear.
//!
//! A [`Prover`] turns an [`OpenField`] into a [`Term`], a sum of values that it cannot reduce further.
//! [`Cases`] then walks through every way those values can compare. `docs/prover.md` argues soundness.
//!
//! ```
//! use nimstring_solver::symbolic::{OpenField, Port, Prover, Term};
//! use nimstring_solver::{Field, Solver};
//!
//! // Two coins in a row, hanging from any coin of any G.
//! let mut field = Field::default();
//! let (coin, end) = (field.add_coin(), field.add_coin());
//! field.tie_chain(coin, 1, end);
//! let open = OpenField { field, copies: vec![0], ports: vec![Port { coin, copy: 0, name: 0, least: 1 }] };
//! assert_eq!(Prover::default().term(&mut Solver::default(), &open)?, Term::Loony);
//! # Ok::<(), nimstring_solver::Stop>(())
//! ```

mod cases;
mod enumerate;
mod induction;
mod piece;
mod prover;

pub use cases::{Assumed, Cases};
pub use enumerate::{all_fields, random_field, with_ports};
pub use prover::{Atom, Prover, Reply, Step, Term};

use crate::{CoinId, Field};

/// A field tied to copies of unknown fields.
#[derive(Clone, Debug, Default)]
pub struct OpenField {
    /// The strings outside the unknowns, with a coin for each port.
    pub field: Field,
    /// Which unknown each copy is of. The caller numbers the unknowns.
    pub copies: Vec<usize>,
    /// The coins that belong to a copy.
    pub ports: Vec<Port>,
}

/// A coin of an unknown field. Ports of different names are different coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The coin in the open field.
    pub coin: CoinId,
    /// An index into the open field's copies.
    pub copy: usize,
    /// Which port of the unknown this is. The caller numbers the names.
    pub name: usize,
    /// The port has at least this many strings inside the unknown. At least 1.
    pub least: usize,
}
