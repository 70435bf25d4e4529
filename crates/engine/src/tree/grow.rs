//! New nodes.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;
use nimstring_solver::{Field, StringId};

use super::Tree;
use super::descend::PROOF_STEP;
use super::node::{Edge, Kind, Node, NodeId};
use super::scout::{Scout, Sight};
use super::spot::Spot;
use crate::outlook::{Margins, Outlook};

impl Tree {
    /// The node of a spot, which is made if the tree lacks it.
    pub fn enter(&mut self, spot: &Spot, scout: &mut Scout) -> NodeId {
        match self.find(spot) {
            Some(node) => node,
            None => self.add(spot, &scout.look_at(spot, self.tuning.solved_chains)),
        }
    }

    /// A root whose moves are these strings of a field, each with its prior.
    pub(crate) fn enter_strings(
        &mut self,
        field: &Field,
        lead: i32,
        priors: &[(StringId, f32)],
        outlook: Outlook,
    ) -> NodeId {
        let edge = |&(string, prior): &(StringId, f32)| {
            Edge::new(string.0, prior, field.captures(string).next().is_none())
        };
        let kind = Kind::Strings {
            field: Arc::new(field.clone()),
            lead,
        };
        let margins = Margins::any(lead, field.coins_in_play() as i32);
        self.push(kind, priors.iter().map(edge).collect(), outlook, margins)
    }

    /// One sight of what is left serves both for taking and for declining.
    pub(super) fn add(&mut self, spot: &Spot, sight: &Sight) -> NodeId {
        let key = spot.key();
        if let Some(&node) = self.index.get(&key) {
            return node;
        }
        let node = match spot.declined() {
            None => self.push_quiet(spot.taken(), sight),
            Some(declined) => {
                let children = [self.add(&spot.taken(), sight), self.add(&declined, sight)];
                self.push_handout(spot, children)
            }
        };
        self.index.insert(key, node);
        node
    }

    fn push_quiet(&mut self, spot: Spot, sight: &Sight) -> NodeId {
        let lead = spot.lead();
        let (edges, outlook, margins) = match sight {
            Sight::Score(score) => (
                Vec::new(),
                Outlook::sure(lead + score),
                Margins::exactly(lead + score),
            ),
            Sight::Opinion(opinion) => (
                distinct_moves(&spot, &opinion.priors),
                Outlook::of(&opinion.forecast, lead),
                Margins::any(lead, spot.rest.coins()),
            ),
        };
        self.push(Kind::Quiet(spot), edges, outlook, margins)
    }

    fn push_handout(&mut self, spot: &Spot, [taken, declined]: [NodeId; 2]) -> NodeId {
        let edge = |child, passes_turn| Edge {
            child: Some(child),
            visits: 1,
            ..Edge::new(0, 0.5, passes_turn)
        };
        let edges = vec![edge(taken, false), edge(declined, true)];
        let margins = spot.margins(Margins::any(0, spot.rest.coins()));
        let node = self.push(
            Kind::Handout(spot.clone()),
            edges,
            self[taken].outlook,
            margins,
        );
        self.refresh(node);
        node
    }

    fn push(
        &mut self,
        kind: Kind,
        mut edges: Vec<Edge>,
        outlook: Outlook,
        margins: Margins,
    ) -> NodeId {
        if self.tuning.trust != 1.0 {
            edges
                .iter_mut()
                .for_each(|edge| edge.prior = edge.prior.powf(self.tuning.trust));
            let total: f32 = edges.iter().map(|edge| edge.prior).sum();
            edges.iter_mut().for_each(|edge| edge.prior /= total);
        }
        let node = Node {
            kind,
            edges,
            at_sight: outlook,
            outlook,
            worth: outlook.worth(self.tuning.greed),
            margins,
            visits: 1,
            next_proof: PROOF_STEP,
        };
        self.bytes += node.bytes();
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }
}

/// A move for each chain, but only one for chains that are equal.
fn distinct_moves(spot: &Spot, priors: &[f32]) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::with_capacity(priors.len());
    let mut places = HashMap::with_capacity_and_hasher(priors.len(), FixedState::default());
    for (cut, (chain, &prior)) in spot.rest.chains().iter().zip(priors).enumerate() {
        let place = *places.entry(chain.in_order()).or_insert(edges.len());
        match edges.get_mut(place) {
            Some(equal) => equal.prior += prior,
            None => edges.push(Edge::new(cut, prior, true)),
        }
    }
    edges
}
