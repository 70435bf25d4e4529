//! Seeded positions to train on.

pub mod chance;
pub mod openings;
pub mod starts;
