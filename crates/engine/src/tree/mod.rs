//! The search: PUCT over whole chains, in a graph that shares transpositions and keeps proofs.
//!
//! A visit has three steps, so that threads can share a tree: [`Tree::descend`] picks an errand,
//! a [`Scout`] runs it, and [`Tree::finish`] enters what was found.

mod back_up;
mod descend;
mod grow;
mod node;
mod prune;
mod scout;
mod spot;
mod tuning;

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use foldhash::fast::FixedState;

pub use node::{Edge, Node, NodeId};
pub(crate) use node::{after_string, lead_after};
pub use scout::Scout;
pub use spot::Spot;
use spot::SpotKey;
pub use tuning::Tuning;

use crate::outlook::{Margins, Outlook};

/// The spots that a search has met.
#[derive(Clone, Debug)]
pub struct Tree {
    tuning: Tuning,
    nodes: Vec<Node>,
    index: HashMap<SpotKey, NodeId, FixedState>,
    bytes: usize,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}

impl Tree {
    /// An empty tree.
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            nodes: Vec::new(),
            index: HashMap::default(),
            bytes: 0,
        }
    }

    /// How it is searched.
    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The node of a spot, if the search has met it.
    pub fn find(&self, spot: &Spot) -> Option<NodeId> {
        self.index.get(&spot.key()).copied()
    }

    /// Makes one whole visit, by this move if one is given.
    pub fn visit(&mut self, root: NodeId, first: Option<usize>, scout: &mut Scout) {
        let errand = self.descend(root, first);
        self.finish(errand.run(scout));
    }

    /// The outlook after a move, as its maker sees it.
    pub fn outlook_of(&self, edge: &Edge) -> Option<Outlook> {
        let outlook = self[edge.child?].outlook;
        Some(if edge.passes_turn {
            outlook.flipped()
        } else {
            outlook
        })
    }

    /// What a move is worth to its maker.
    pub fn worth_of(&self, edge: &Edge) -> Option<f32> {
        let worth = self[edge.child?].worth;
        Some(if edge.passes_turn { 1.0 - worth } else { worth })
    }

    /// What is proved of a move, as its maker sees it.
    pub fn margins_of(&self, edge: &Edge) -> Option<Margins> {
        let margins = self[edge.child?].margins;
        Some(if edge.passes_turn {
            margins.flipped()
        } else {
            margins
        })
    }

    /// Whether there is no more to learn of a node with these margins.
    fn is_settled(&self, margins: Margins) -> bool {
        margins.exact().is_some() || (self.tuning.stops_at_result && margins.result().is_some())
    }

    /// Whether a move is known to lose, in a search that cares little by how much.
    fn is_refuted(&self, edge: &Edge) -> bool {
        self.tuning.stops_at_result
            && self
                .margins_of(edge)
                .is_some_and(|margins| margins.high < 0)
    }
}
