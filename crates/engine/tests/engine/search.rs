//! The search on positions that it cannot solve.

use std::cmp::Ordering;

use fastrand::Rng;
use nimstring_engine::{Aim, Budget, Chances, Engine, Margins, RatedMove};
use nimstring_solver::{Settings, Solver};

use nimstring_brute_force::{Strings, field, random_board};

#[test]
fn more_search_is_right_more_often() {
    let mut rng = Rng::with_seed(1);
    let (mut engine, judge) = (Engine::default(), &mut Solver::default());
    let mut errors = [0.0; 2];
    for _ in 0..60 {
        let field = field(&random_board(&mut rng, 5, 5, 37));
        let wins = f32::from(judge.reaches(&field, 1).unwrap());
        for (error, visits) in errors.iter_mut().zip([1, 200]) {
            let estimate = engine.glance(&mut Solver::default(), &field, 0, visits);
            *error += (estimate.rating.chances.points() - wins).powi(2) / 60.0;
        }
    }
    // To say a half every time has an error of a quarter.
    assert!(errors[1] < 0.1 && errors[1] < 0.7 * errors[0], "{errors:?}");
}

#[test]
fn a_budget_of_positions_is_kept_and_gives_the_same_answer_each_time() {
    let field = field(&random_board(&mut Rng::with_seed(2), 6, 6, 70));
    let [(first, spent), (again, _)] = [(); 2].map(|()| {
        let solver = &mut Solver::default();
        let estimate =
            Engine::default().estimate(solver, &field, 0, Budget::Nodes(100_000), Aim::EveryMargin);
        (estimate, solver.watch().nodes())
    });
    assert_eq!(first, again);
    assert!((100_000..110_000).contains(&spent), "{spent}");
    let points = |made: &RatedMove| made.rating.chances.points();
    // A move that is lowered to another's points still gives each possible result half a percent.
    assert!(
        first
            .moves
            .is_sorted_by(|a, b| points(a) + 0.01 > points(b))
    );
}

#[test]
fn a_proved_tie_does_not_hide_the_chances_of_the_other_moves() {
    let mut rng = Rng::with_seed(6);
    let mut hopes = 0;
    for _ in 0..600 {
        let field = field(&random_board(&mut rng, 4, 4, 26));
        let (solver, budget) = (&mut Solver::default(), Budget::Nodes(1000));
        let estimate = Engine::default().estimate(solver, &field, 0, budget, Aim::EveryResult);

        let mut ratings = estimate.moves.iter().map(|made| made.rating);
        let is_tie_first = ratings.next().unwrap().result() == Some(Ordering::Equal);
        if let Some(open) = ratings.find(|rating| is_tie_first && rating.result().is_none()) {
            let position = estimate.rating.chances;
            assert_eq!(position.loss, 0.0);
            assert!((position.win - open.chances.win).abs() < 0.02);
            hopes += usize::from(open.chances.points() > 0.51);
        }
    }
    assert!(hopes > 0);
}

#[test]
fn a_result_that_is_ruled_out_leaves_its_chance_to_the_tie() {
    let [loss, tie, win] = [0.3, 0.1, 0.6];
    let percents = |low, high| {
        let found = Chances { loss, tie, win }.within(Margins { low, high });
        [found.loss, found.tie, found.win].map(|chance| (100.0 * chance).round())
    };
    assert_eq!(percents(0, 4), [0.0, 40.0, 60.0]);
    assert_eq!(percents(-4, 0), [30.0, 70.0, 0.0]);
    assert_eq!(percents(1, 5), [0.0, 0.0, 100.0]);
}

#[test]
fn to_lose_half_a_point_is_a_whole_fall() {
    let [loss, tie, win] = [-1, 0, 1].map(|margin| Chances::sure(margin.cmp(&0)));
    for (before, after) in [(win, tie), (tie, loss), (win, loss)] {
        assert_eq!(before.fall_to(after), 1.0);
        assert!(after.fall_to(before) <= 0.0);
    }
}

#[test]
fn a_search_goes_on_when_its_tree_is_full() {
    let mut settings = Settings::default();
    settings.memory = 1 << 20;
    let field = field(&random_board(&mut Rng::with_seed(3), 5, 5, 54));
    let estimate = Engine::default().estimate(
        &mut Solver::new(settings),
        &field,
        0,
        Budget::Nodes(1_000_000),
        Aim::Move,
    );
    // The least tree, of 4 MB, holds about 2,000 nodes of this size.
    assert!(estimate.moves.iter().map(|rated| rated.visits).sum::<u32>() > 6000);
    assert!(estimate.unrated.is_empty());
}

#[test]
fn mirror_images_are_one_move() {
    let empty = field(&random_board(&mut Rng::with_seed(4), 5, 5, 60));
    let estimate = Engine::default().estimate(
        &mut Solver::default(),
        &empty,
        0,
        Budget::Nodes(20_000),
        Aim::Move,
    );
    // The 60 lines are of 9 kinds.
    assert_eq!(estimate.moves.len(), 9);
}

#[test]
fn any_field_gets_a_sound_looking_answer() {
    let complete: Strings = (1..40).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let bundle: Strings = vec![(1, 2); 500];
    let chain: Strings = (0..30_000)
        .map(|coin| (coin, coin + 1))
        .chain([(30_000, 0)])
        .collect();
    let huge_board = random_board(&mut Rng::with_seed(5), 50, 50, 5100);
    let bare: Strings = vec![(0, 0); 3];
    for strings in [complete, bundle, chain, huge_board, bare] {
        let field = field(&strings);
        let mut engine = Engine::default();
        let estimate = engine.estimate(
            &mut Solver::default(),
            &field,
            0,
            Budget::Nodes(20_000),
            Aim::EveryMargin,
        );
        assert!((0.0..=1.0).contains(&estimate.rating.chances.points()));
        assert!(estimate.rating.margin.abs() <= field.coins().len() as f32);
        assert!(
            !engine
                .likely_line(&field, 0, estimate.best().unwrap())
                .is_empty()
        );
    }
}

#[test]
fn a_likely_line_takes_and_declines_string_by_string() {
    // An opened chain of four, beside long chains that are worth keeping control for.
    let mut strings: Strings = vec![(1, 2), (2, 3), (3, 4), (4, 0)];
    for first in [5, 15] {
        strings.extend(
            (first..first + 9)
                .map(|coin| (coin, coin + 1))
                .chain([(0, first), (first + 9, 0)]),
        );
    }
    let (field, mut engine) = (field(&strings), Engine::default());
    let estimate = engine.estimate(
        &mut Solver::default(),
        &field,
        0,
        Budget::Nodes(10_000),
        Aim::Move,
    );
    let line = engine.likely_line(&field, 0, estimate.best().unwrap());
    let numbers: Vec<_> = line.iter().map(|string| string.0).collect();
    assert_eq!(numbers[..4], [0, 0, 1, 0]);
}
