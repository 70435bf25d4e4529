//! The network's arithmetic and its file.

use std::sync::Arc;

use fastrand::Rng;
use nimstring_engine::network::{Dimensions, Matrix, Network, Path};
use nimstring_engine::tree::{Expander, Position};
use nimstring_engine::{Belief, Judge, Opinion, shipped_network};
use nimstring_solver::{Solver, Watch};

use nimstring_brute_force::{Strings, field, random, random_board};

/// The regions that the judges here have valued, in short chains.
const REACH: usize = 12;

fn opinion(strings: &Strings, judge: &mut Judge) -> Opinion {
    Expander::new(judge, &mut Solver::default(), Watch::default())
        .opinion(&Position::of(&field(strings), 0))
}

/// Boards of many sizes at many stages, and some other graphs.
fn varied_fields() -> Vec<Strings> {
    let mut rng = Rng::with_seed(1);
    let one = |round: usize| {
        let (side, undrawn) = (3 + round % 7, rng.usize(20..200));
        if round.is_multiple_of(3) {
            random(&mut rng, 60)
        } else {
            random_board(&mut rng, side, side, undrawn)
        }
    };
    (0..60).map(one).collect()
}

/// How much two judges differ by, in the chance of each margin and in each move's prior.
fn differences(mut judges: [Judge; 2]) -> Vec<f32> {
    let mut differences = Vec::new();
    for strings in varied_fields() {
        let [one, other] = judges.each_mut().map(|judge| {
            let opinion = opinion(&strings, judge);
            [
                &Belief::of(&opinion.forecast, 0).chances[..],
                &opinion.priors,
            ]
            .concat()
        });
        differences.extend(
            one.iter()
                .zip(other)
                .map(|(one, other)| (one - other).abs()),
        );
    }
    differences
}

/// A small network of random weights.
fn untrained(width: usize) -> Arc<Network> {
    let mut rng = Rng::with_seed(4);
    let mut network = Network::zeros(Dimensions { width, layers: 2 });
    network
        .numbers_mut()
        .for_each(|number| *number = 0.2 * (rng.f32() - 0.5));
    network.into()
}

fn win(opinion: &Opinion) -> f32 {
    Belief::of(&opinion.forecast, 0).points()
}

/// A processor that lacks a faster path takes the next one in its place.
#[test]
fn the_portable_path_agrees_with_the_faster_ones() {
    let other_widths = [16, 32, 64].map(untrained);
    for network in other_widths.into_iter().chain([shipped_network()]) {
        for faster in [Path::Fastest, Path::Avx2] {
            let paths = [faster, Path::Portable];
            let rounded = paths.map(|path| Judge::new(&network, REACH, path));
            assert!(differences(rounded).iter().all(|&by| by == 0.0));

            let unrounded = paths.map(|path| Judge::unrounded(network.clone(), REACH, path));
            assert!(differences(unrounded).iter().all(|&by| by < 1e-3));
        }
    }
}

#[test]
fn rounding_the_network_changes_little() {
    let differences = differences([
        Judge::new(&shipped_network(), REACH, Path::Fastest),
        Judge::unrounded(shipped_network(), REACH, Path::Fastest),
    ]);
    let mean = differences.iter().sum::<f32>() / differences.len() as f32;
    assert!(0.0 < mean && mean < 0.003, "{mean}");

    // Where all chains are alike and the network is unsure, their rounding errors add up.
    let large = differences.iter().filter(|&&by| by > 0.05).count();
    assert!(100 * large < differences.len(), "{large}");
}

#[test]
fn products_of_every_shape_are_the_textbooks() {
    let mut rng = Rng::with_seed(2);
    let mut filled = |rows, columns| {
        let mut matrix = Matrix::new(rows, columns);
        // Small whole numbers add up exactly, in any order.
        matrix
            .numbers_mut()
            .for_each(|number| *number = rng.i8(-4..=4).into());
        matrix
    };
    for path in [Path::Fastest, Path::Avx2, Path::Portable] {
        for (rows, inner, columns) in (0..14).flat_map(|rows| {
            [
                (rows, 16, 64),
                (rows, 48, 32),
                (rows, 32, 48),
                (rows, 64, 16),
            ]
        }) {
            let (left, right, start) = (
                filled(rows, inner),
                filled(inner, columns),
                filled(rows, columns),
            );
            let mut sum = start.clone();
            path.add_product(&mut sum, &left, &right);
            let mut transposed = Matrix::new(inner, columns);
            path.add_transposed_product(&mut transposed, &left, &start);

            for column in 0..columns {
                for row in 0..rows {
                    let product: f32 = (0..inner)
                        .map(|k| left.get(row, k) * right.get(k, column))
                        .sum();
                    assert_eq!(sum.get(row, column), start.get(row, column) + product);
                }
                for row in 0..inner {
                    let product: f32 = (0..rows)
                        .map(|k| left.get(k, row) * start.get(k, column))
                        .sum();
                    assert_eq!(transposed.get(row, column), product);
                }
            }
        }
    }
}

#[test]
fn an_opinion_does_not_depend_on_how_a_field_is_numbered() {
    let mut rng = Rng::with_seed(3);
    let judge = &mut Judge::new(&shipped_network(), REACH, Path::Fastest);
    for _ in 0..30 {
        let strings = random_board(&mut rng, 5, 5, 44);
        let mut numbers: Vec<_> = (0..=25).collect();
        rng.shuffle(&mut numbers[1..]);
        let mut renumbered: Strings = strings
            .iter()
            .map(|&(a, b)| (numbers[b], numbers[a]))
            .collect();
        rng.shuffle(&mut renumbered);

        let [one, other] = [strings, renumbered].map(|strings| win(&opinion(&strings, judge)));
        assert!((one - other).abs() < 1e-3, "{one} {other}");
    }
}

#[test]
fn the_weights_are_small_and_only_a_whole_file_is_read() {
    let bytes = shipped_network().to_bytes();
    assert!(bytes.len() < 2 << 20);
    assert_eq!(
        Network::from_bytes(&bytes).as_ref(),
        Some(&*shipped_network())
    );

    assert_eq!(Network::from_bytes(&bytes[..bytes.len() - 1]), None);
    let header = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 3;
    for place in 0..header {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1;
        assert_eq!(Network::from_bytes(&damaged), None);
    }
}
