//! Where the binary point stands in each kind of whole number.

/// The bits after the point of a weight that is multiplied by, which can reach 16.
pub const WEIGHT_BITS: i32 = 11;
/// The same for a factor between -1 and 1.
pub const FRACTION_BITS: i32 = 15;

/// The nearest number with so many bits after the point that can be held.
pub fn round(number: f32, bits: i32) -> i16 {
    (number * (1 << bits) as f32).round() as i16
}

/// The precision of the numbers in one run. They grow with the position, so a larger one gets less.
/// A number that outgrows its scale all the same stops at the limit.
#[derive(Clone, Copy, Debug)]
pub enum Scale {
    Fine,
    Medium,
    Coarse,
}

impl Scale {
    pub const ALL: [Self; 3] = [Self::Fine, Self::Medium, Self::Coarse];

    pub fn for_chains(chains: usize) -> Self {
        match chains {
            ..=64 => Self::Fine,
            65..=128 => Self::Medium,
            _ => Self::Coarse,
        }
    }

    /// The bits after the point. Numbers can reach 64, 256 or 512.
    pub fn bits(self) -> i32 {
        match self {
            Self::Fine => 9,
            Self::Medium => 7,
            Self::Coarse => 6,
        }
    }
}
