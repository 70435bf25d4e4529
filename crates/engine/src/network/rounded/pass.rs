//! Running a plan's operations in whole numbers.

use std::sync::Arc;

use super::kernels::{RoundedLinks, add_product};
use super::lanes::{Lanes, PortableSums, RoundedBlock, Sums, Work};
use super::scale::Scale;
use super::weights::{Factor, table};
use crate::network::kernels::for_span;
use crate::network::matrix::{BLOCK, Block, MOST_COLUMNS};
use crate::network::{
    Input, Level, Links, Network, Operation, Path, Plan, Purpose, Role, Slot, Way, both,
};

/// A rounded network, and the memory to run it in. A clone shares the weights.
#[derive(Clone, Debug)]
pub struct RoundedPass {
    plan: Arc<Plan>,
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "there is one path")
    )]
    path: Path,
    /// The blocks in a chain's vector.
    span: usize,
    /// Each matrix of weights is a table in every scale, or else a factor. The other is empty.
    tables: Arc<[[Vec<RoundedBlock>; Scale::ALL.len()]]>,
    factors: Arc<[Factor]>,
    /// The scale of the last run.
    scale: Scale,
    links: [RoundedLinks; Links::COUNT],
    slots: Vec<Vec<RoundedBlock>>,
}

impl RoundedPass {
    pub fn new(network: &Network, path: Path) -> Self {
        let plan = Plan::new(network.dimensions(), Purpose::Judging);
        let rounded = network
            .weights
            .iter()
            .zip(&plan.weights)
            .map(|(matrix, shape)| match shape.role {
                Role::Features | Role::Bias => (
                    Scale::ALL.map(|scale| table(matrix, scale)),
                    Factor::default(),
                ),
                Role::Hidden | Role::Message | Role::Output => {
                    (Default::default(), Factor::of(matrix))
                }
            });
        let (tables, factors): (Vec<_>, Vec<_>) = rounded.unzip();
        Self {
            span: network.dimensions().width / BLOCK,
            tables: tables.into(),
            factors: factors.into(),
            scale: Scale::Fine,
            links: Default::default(),
            slots: vec![Vec::new(); plan.slots],
            plan: plan.into(),
            path,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the last run left in a row of a slot that is one block wide.
    #[inline]
    pub fn output(&self, slot: Slot, row: usize) -> Block {
        let unit = (1 << self.scale.bits()) as f32;
        Block(
            self.slots[slot.0][row]
                .to_array()
                .map(|number| f32::from(number) / unit),
        )
    }

    /// Runs every operation.
    pub fn run(&mut self, input: &Input) {
        self.scale = Scale::for_chains(input.count(Level::Chains));
        for (rounded, links) in self.links.iter_mut().zip(input.all_links()) {
            rounded.copy_from(links);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(processor) = self.path.avx512() {
            return super::avx::run_in_avx512(processor, Run { pass: self, input });
        } else if let Some(processor) = self.path.avx2() {
            return super::avx::run_in_avx2(processor, Run { pass: self, input });
        }
        Run { pass: self, input }.run::<PortableSums>();
    }
}

/// One run, before the lanes for it are chosen.
struct Run<'a> {
    pass: &'a mut RoundedPass,
    input: &'a Input,
}

impl Work for Run<'_> {
    #[inline(always)]
    fn run<S: Sums>(self) {
        for_span!(self.pass.span, SPAN => self.run_operations::<S, SPAN>());
    }
}

impl Run<'_> {
    #[inline(always)]
    fn run_operations<S: Sums, const SPAN: usize>(self) {
        let RoundedPass {
            plan,
            tables,
            factors,
            scale,
            links: lists,
            slots,
            ..
        } = self.pass;
        for &operation in &plan.operations {
            match operation {
                Operation::Start {
                    slot,
                    level,
                    columns,
                } => {
                    slots[slot.0].clear();
                    slots[slot.0].resize(
                        self.input.count(level) * columns / BLOCK,
                        RoundedBlock::default(),
                    );
                }
                Operation::Copy { to, from } => {
                    let [to, from] = both(slots, to, from);
                    to.clone_from(from);
                }
                Operation::Product { to, from, weights } => {
                    let [to, from] = both(slots, to, from);
                    add_product::<S, SPAN>(to, from.as_chunks().0, &factors[weights.0]);
                }
                Operation::Along {
                    to,
                    from,
                    links,
                    way,
                } => {
                    let [to, from] = both(slots, to, from);
                    lists[links as usize].follow::<S::Lanes, SPAN>(
                        to.as_chunks_mut().0,
                        from.as_chunks().0,
                        way,
                    );
                }
                Operation::LookUp { to, weights, links } => {
                    let (to, table, links) = (
                        &mut slots[to.0],
                        &tables[weights.0][*scale as usize],
                        &lists[links as usize],
                    );
                    if plan.weights[weights.0].columns == BLOCK {
                        links.follow::<S::Lanes, 1>(
                            to.as_chunks_mut().0,
                            table.as_chunks().0,
                            Way::Forward,
                        );
                    } else {
                        links.follow::<S::Lanes, SPAN>(
                            to.as_chunks_mut().0,
                            table.as_chunks().0,
                            Way::Forward,
                        );
                    }
                }
                Operation::Rectify { slot } => {
                    for block in &mut slots[slot.0] {
                        *block = S::Lanes::load(block).rectified().store();
                    }
                }
            }
        }
    }
}
