//! How wrong a guide is about the tries of one choice, and how its outputs should change.

use nimstring_engine::guide::Prospect;
use nimstring_engine::network::forecast::logistic;
use nimstring_engine::network::{Matrix, rows_of_moves};

use super::sample::Sample;
use crate::learning::Losses;

/// The weight of a squared error in the work, where that of the success's entropy is 1.
const WORK_WEIGHT: f32 = 0.15;
/// It is the first try that the guide chooses.
const LATER_WEIGHT: f32 = 0.5;

const SUCCESS: usize = 0;
const WORK_TO_SUCCEED: usize = 1;
const WORK_TO_FAIL: usize = 2;

/// Counts in a sample whose rows start at `first`, and writes their slopes.
pub fn of_tries(
    outputs: &Matrix,
    first: usize,
    sample: &Sample,
    slopes: &mut Matrix,
    losses: &mut Losses,
) {
    let rows: Vec<_> = rows_of_moves(&sample.choice).collect();
    for (number, attempt) in sample.tries.iter().enumerate() {
        let row = first + rows[usize::from(attempt.place)];
        let is_first = number == 0;
        let weight = if is_first { 1.0 } else { LATER_WEIGHT };
        // A later try adds a second output to the first.
        let columns = |column: usize| {
            [column, column + Prospect::OUTPUTS]
                .into_iter()
                .take(if is_first { 1 } else { 2 })
        };
        let output = |column| {
            columns(column)
                .map(|column| outputs.get(row, column))
                .sum::<f32>()
        };
        let mut add_slope = |column, slope: f32| {
            columns(column).for_each(|column| *slopes.get_mut(row, column) += weight * slope);
        };

        let chance = logistic(output(SUCCESS));
        let entropy = -(if attempt.succeeded {
            chance
        } else {
            1.0 - chance
        })
        .max(1e-6)
        .ln();
        add_slope(SUCCESS, chance - f32::from(attempt.succeeded));

        let work = if attempt.succeeded {
            WORK_TO_SUCCEED
        } else {
            WORK_TO_FAIL
        };
        let error = output(work) * Prospect::WORK_UNIT - (attempt.work as f32).ln_1p();
        add_slope(work, 2.0 * WORK_WEIGHT * error * Prospect::WORK_UNIT);

        losses.total += f64::from(weight * (entropy + WORK_WEIGHT * error * error));
        if is_first {
            let [success_error, work_error] = &mut losses.errors;
            success_error.add(entropy);
            work_error.add(error * error);
        }
    }
}
