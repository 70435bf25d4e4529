//! Graphs, whose vertices are coins and whose edges are strings.

pub(super) mod edge_list;
pub(super) mod edge_tuples;
mod edges;
pub(super) mod graph6;
pub(super) mod multig;
