//! Names for the ends of chains, which last through a whole search. A cut that has succeeded can
//! then be known again in another position, whichever form that is packed in.

use super::chain::Chain;
use super::lanes::MOST_SLOTS;

/// One string at one joint. In a large field several share a name, which only blurs the order of cuts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EndName(pub u8);

/// The names of a chain's ends. They are no part of what the chain is, so any two are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EndNames(pub [EndName; 2]);

impl EndName {
    /// The name of the ground, and of what is tied to nothing.
    pub const NONE: Self = Self(0);
}

impl PartialEq for EndNames {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for EndNames {}

impl std::hash::Hash for EndNames {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

/// Names every end that is at a joint.
pub(super) fn name_ends(chains: &mut [Chain]) {
    let mut last = 0;
    let mut name = |end: u32| {
        if end == super::GROUND {
            return EndName::NONE;
        }
        last = last % u8::MAX + 1;
        EndName(last)
    };
    for chain in chains {
        chain.names = EndNames([name(chain.a), name(chain.b)]);
    }
}

/// The name of each slot. No cut moves a slot, so this serves for a position and all that follow it.
#[derive(Clone)]
pub(super) struct SlotNames([EndName; MOST_SLOTS as usize]);

impl Default for SlotNames {
    fn default() -> Self {
        Self([EndName::NONE; MOST_SLOTS as usize])
    }
}

impl SlotNames {
    /// What is no slot has no name.
    #[inline(always)]
    pub fn get(&self, slot: u8) -> EndName {
        self.0
            .get(usize::from(slot))
            .copied()
            .unwrap_or(EndName::NONE)
    }

    #[inline(always)]
    pub fn set(&mut self, slot: u8, name: EndName) {
        if let Some(place) = self.0.get_mut(usize::from(slot)) {
            *place = name;
        }
    }
}
