//! The built-in guide, on positions that are large enough for it.

use fastrand::Rng;
use nimstring_engine::guide::ShippedGuide;
use nimstring_solver::{Settings, Shortcut, Shortcuts, Solver, Value};

use crate::support::{field, random_board};

/// The values of some seeded 5x5 middle games, and the positions that they took.
fn solve(shortcuts: Shortcuts) -> (Vec<Value>, u64) {
    let mut settings = Settings::default();
    (settings.threads, settings.shortcuts) = (1, shortcuts);
    let mut solver = Solver::new(settings);
    ShippedGuide::lead(&mut solver);

    let mut rng = Rng::with_seed(1);
    let values = (0..12)
        .map(|_| {
            solver
                .value(&field(&random_board(&mut rng, 5, 5, 44)))
                .unwrap()
        })
        .collect();
    (values, solver.watch().nodes())
}

#[test]
fn the_guide_saves_positions_and_changes_no_value() {
    let (values, guided) = solve(Shortcuts::default());
    let (plain_values, plain) = solve(Shortcuts::default().without(Shortcut::Guide));
    assert_eq!(values, plain_values);
    assert!(guided < plain, "{guided} with the guide, {plain} without");
}
