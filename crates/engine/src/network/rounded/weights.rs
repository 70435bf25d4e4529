//! A network's weights, rounded and laid out in the order that the kernels read them.

use super::lanes::{COLUMNS_OF_SUMS, PairWeights, RoundedBlock};
use super::scale::{Scale, WEIGHT_BITS, round};
use crate::network::matrix::{BLOCK, Block, Matrix};

/// Rows that are added as they are.
pub fn table(matrix: &Matrix, scale: Scale) -> Vec<RoundedBlock> {
    let rounded =
        |block: &Block| RoundedBlock::from_array(block.0.map(|number| round(number, scale.bits())));
    matrix.blocks().iter().map(rounded).collect()
}

/// A matrix to multiply by.
#[derive(Clone, Debug, Default)]
pub struct Factor {
    /// For each block of the product, the weights of each pair of numbers in a row.
    pub columns: Vec<Vec<PairWeights>>,
}

impl Factor {
    pub fn of(matrix: &Matrix) -> Self {
        let pair_weights = |first_row: usize, first_column: usize| {
            PairWeights(COLUMNS_OF_SUMS.map(|columns| {
                RoundedBlock::from_array(std::array::from_fn(|lane| {
                    round(
                        matrix.get(first_row + lane % 2, first_column + columns[lane / 2]),
                        WEIGHT_BITS,
                    )
                }))
            }))
        };
        let column = |first_column| {
            (0..matrix.rows())
                .step_by(2)
                .map(|row| pair_weights(row, first_column))
                .collect()
        };
        Self {
            columns: (0..matrix.columns()).step_by(BLOCK).map(column).collect(),
        }
    }
}
