//! The connected parts of a position in [`Lanes`].

use super::colours::{across, any, each_block, in_set, places, rows};
use super::lanes::Lanes;
use super::vector::{Kernel, Vector};

/// The joints connected to the lowest one, block by block.
pub(super) struct FirstPart<'a, const BLOCKS: usize>(pub &'a Lanes<BLOCKS>);

impl<const BLOCKS: usize> Kernel for FirstPart<'_, BLOCKS> {
    type Output = [u16; BLOCKS];

    #[inline(always)]
    fn run<V: Vector>(self) -> [u16; BLOCKS] {
        /// A step is cheaper than looking whether it changed anything.
        const STEPS_PER_LOOK: usize = 4;

        let joints = each_block!(|block| self.0.joints(block));
        let places = each_block!(|block| places::<V, BLOCKS>(rows(&self.0.to[block])));
        let mut found = [0; BLOCKS];
        let first = if joints[0] == 0 { BLOCKS - 1 } else { 0 };
        // Negating flips every bit above the lowest set one, so only that one survives.
        found[first] = joints[first] & joints[first].wrapping_neg();
        // 1 in the lanes reached, since a look-up carries only bytes.
        let mut reached = each_block!(|block| in_set::<V>(found[block]).shr::<15>());
        loop {
            for _ in 0..STEPS_PER_LOOK {
                reached =
                    each_block!(|block| reached[block].or(any(across(reached, places[block]))));
            }
            let before = std::mem::replace(
                &mut found,
                each_block!(|block| reached[block].gt(V::splat(0)).bits()),
            );
            if found == joints || found == before {
                return found;
            }
        }
    }
}
