//! The native part of the Python package: a position, and a workbench that runs statements on one.
//!
//! Answers cross as the command line's JSON, and `python/nimstring` makes typed objects of them.

mod bench;
mod calling;
mod outputs;
mod position;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::bench::{Bench, verify};
    #[pymodule_export]
    use crate::outputs::{Complaint, Refusal, Said};
    #[pymodule_export]
    use crate::position::Position;
}
