//! Running a plan's steps.

use super::input::Input;
use super::kernels::Way;
use super::matrix::Matrix;
use super::plan::{Plan, Purpose, Slot, Step};
use super::vector::Path;
use super::weights::Network;

/// A plan, and the memory to run it in.
#[derive(Clone, Debug)]
pub struct Pass {
    plan: Plan,
    path: Path,
    slots: Vec<Matrix>,
}

impl Pass {
    /// A pass for networks of this one's size.
    pub fn new(network: &Network, purpose: Purpose, path: Path) -> Self {
        let plan = Plan::new(network.dimensions(), purpose);
        Self {
            slots: vec![Matrix::default(); plan.slots],
            plan,
            path,
        }
    }

    /// The steps that are run.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the last run left in a slot.
    pub fn slot(&self, slot: Slot) -> &Matrix {
        &self.slots[slot.0]
    }

    /// Runs every step.
    pub fn run(&mut self, network: &Network, input: &Input) {
        let Self { plan, path, slots } = self;
        for &step in &plan.steps {
            match step {
                Step::Start {
                    slot,
                    level,
                    columns,
                } => {
                    slots[slot.0].reshape(input.count(level), columns);
                    slots[slot.0].clear();
                }
                Step::Copy { to, from } => {
                    let [to, from] = both(slots, to, from);
                    to.copy_from(from);
                }
                Step::Product { to, from, weights } => {
                    let [to, from] = both(slots, to, from);
                    path.add_product(to, from, &network.weights[weights.0]);
                }
                Step::Along {
                    to,
                    from,
                    links,
                    way,
                } => {
                    let [to, from] = both(slots, to, from);
                    path.add_along(to, from, input.links(links), way);
                }
                Step::LookUp { to, weights, links } => {
                    let table = &network.weights[weights.0];
                    path.add_along(&mut slots[to.0], table, input.links(links), Way::Forward);
                }
                Step::Rectify { slot } => path.rectify(&mut slots[slot.0]),
            }
        }
    }
}

/// The two slots of one step.
pub fn both<M>(slots: &mut [M], first: Slot, second: Slot) -> [&mut M; 2] {
    slots
        .get_disjoint_mut([first.0, second.0])
        .expect("no step reads the slot that it writes")
}
