//! The built-in guide, on positions that are large enough for it.

use fastrand::Rng;
use nimstring_engine::guide::ShippedGuide;
use nimstring_solver::{Field, Settings, Shortcut, Shortcuts, Solver};

use crate::support::{field, random_board};

/// The answers for some seeded 5x5 middle games, and the positions that they took.
fn solve<T>(
    shortcuts: Shortcuts,
    undrawn: usize,
    ask: fn(&mut Solver, &Field) -> T,
) -> (Vec<T>, u64) {
    let mut settings = Settings::default();
    (settings.threads, settings.shortcuts) = (1, shortcuts);
    let mut solver = Solver::new(settings);
    ShippedGuide::lead(&mut solver);

    let mut rng = Rng::with_seed(1);
    let answers = (0..12)
        .map(|_| ask(&mut solver, &field(&random_board(&mut rng, 5, 5, undrawn))))
        .collect();
    (answers, solver.watch().nodes())
}

fn assert_the_guide_saves_positions<T: PartialEq + std::fmt::Debug>(
    undrawn: usize,
    ask: fn(&mut Solver, &Field) -> T,
) {
    let all = Shortcuts::default();
    let (answers, guided) = solve(all, undrawn, ask);
    let (plain_answers, plain) = solve(all.without(Shortcut::Guide), undrawn, ask);
    assert_eq!(answers, plain_answers);
    assert!(guided < plain, "{guided} with the guide, {plain} without");
}

#[test]
fn the_guide_saves_positions_and_changes_no_value() {
    assert_the_guide_saves_positions(44, |solver, field| solver.value(field).unwrap());
}

#[test]
fn the_guide_saves_positions_and_changes_no_score() {
    assert_the_guide_saves_positions(41, |solver, field| solver.score(field).unwrap());
}
