//! A network's weights, and the file that holds them.
//!
//! The file is [`MAGIC`], then the width and the layers in a byte each, then every weight as a
//! little-endian `f32`, in the order of the plan.

use super::matrix::Matrix;
use super::plan::{Dimensions, Plan, Purpose};

/// Its number is the version of the format, and of the features and the plan too.
const MAGIC: &[u8] = b"nimstring weights 2\n";

/// A network.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    dimensions: Dimensions,
    /// The matrices, in the order of the plan.
    pub weights: Vec<Matrix>,
}

impl Network {
    /// A network whose weights are all 0.
    pub fn zeros(dimensions: Dimensions) -> Self {
        let shapes = Plan::new(dimensions, Purpose::Judging).weights;
        let weights = shapes
            .iter()
            .map(|shape| Matrix::new(shape.rows, shape.columns))
            .collect();
        Self {
            dimensions,
            weights,
        }
    }

    /// How large it is.
    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    /// Every weight, in the order of the plan.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        self.weights.iter().flat_map(Matrix::numbers)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([self.dimensions.width as u8, self.dimensions.layers as u8]);
        bytes.extend(self.numbers().flat_map(f32::to_le_bytes));
        bytes
    }

    /// `None` unless these are the whole contents of a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let ([width, layers], numbers) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let dimensions = Dimensions {
            width: usize::from(*width),
            layers: usize::from(*layers),
        };
        if !Matrix::can_have(dimensions.width) {
            return None;
        }
        let shapes = Plan::new(dimensions, Purpose::Judging).weights;
        let count: usize = shapes.iter().map(|shape| shape.rows * shape.columns).sum();
        if numbers.len() != count * size_of::<f32>() {
            return None;
        }

        let mut network = Self::zeros(dimensions);
        let weights = network.weights.iter_mut().flat_map(Matrix::numbers_mut);
        for (weight, bytes) in weights.zip(numbers.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        let is_finite = network.numbers().all(f32::is_finite);
        is_finite.then_some(network)
    }
}
