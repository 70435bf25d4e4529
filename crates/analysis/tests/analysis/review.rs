//! Reviews within a budget of positions.

use fastrand::Rng;
use nimstring_analysis::review::{Detail, Review, review};
use nimstring_analysis::scores::GameResult;
use nimstring_engine::Engine;
use nimstring_engine::budget::Budget;
use nimstring_game::play::{Game, Player};
use nimstring_solver::{Solver, Stop, StringId};

use nimstring_brute_force::games::{board, play, play_at_random, play_safely};

fn review_within(nodes: u64, game: &Game, detail: Detail) -> Review {
    review(
        &mut Solver::default(),
        &mut Engine::default(),
        "game".into(),
        game,
        Budget::Nodes(nodes),
        detail,
    )
}

#[test]
fn a_larger_budget_reaches_further_back_and_agrees_with_a_smaller() {
    let mut rng = Rng::with_seed(1);
    let mut game = board(5, 5);
    play_safely(&mut game, 24, &mut rng);
    play_at_random(&mut game, 36, &mut rng);

    let [small, again, large] =
        [5000, 5000, 400_000].map(|nodes| review_within(nodes, &game, Detail::Positions));
    assert_eq!(small.stop, Some(Stop::Nodes));
    assert_eq!(small.solved_from, again.solved_from);
    assert!(large.solved_from.unwrap() < small.solved_from.unwrap());

    let reached = small.solved_from.unwrap() - 1;
    let scores = |review: &Review| {
        review
            .moves
            .iter()
            .map(|made| made.score)
            .collect::<Vec<_>>()
    };
    assert_eq!(scores(&small)[reached..], scores(&large)[reached..]);
    assert_eq!(scores(&small)[..reached], vec![None; reached]);
}

#[test]
fn it_names_the_move_that_lost_the_game() {
    // The second player draws the fourth side of a lone box, whatever happens.
    let mut game = board(1, 1);
    play(&mut game, "a1b1 a2b2 a1a2 b1b2");
    let found = review_within(u64::MAX, &game, Detail::Positions);
    assert_eq!((found.loser, found.lost_game), (Some(Player::First), None));

    // Two boxes are a tie with best play, and here the first player gives both away.
    let mut game = board(1, 2);
    play(&mut game, "a1b1 a2b2 b1c1 b2c2 a1a2 b1b2 c1c2");
    let found = review_within(u64::MAX, &game, Detail::EveryCut);
    assert_eq!(found.boxes.0, [0, 2]);
    for (made, before) in found.moves.iter().zip(&found.positions) {
        assert_eq!(before.scores.iter().copied().max().unwrap(), made.score);
    }
    let lost_at = &found.moves[found.lost_game.unwrap() - 1];
    assert_eq!(
        (lost_at.player, lost_at.margin, lost_at.cost),
        (Player::First, Some(0), Some(2))
    );
}

/// A game of random safe moves, and then of any moves.
fn sloppy_game(rng: &mut Rng) -> Game {
    let mut game = board(3, 4);
    play_safely(&mut game, 10, rng);
    play_at_random(&mut game, 21, rng);
    game
}

#[test]
fn every_move_that_changes_the_result_is_marked_with_all_the_better_ones() {
    let mut rng = Rng::with_seed(2);
    let mut judge = Solver::default();
    let mut blunders = 0;
    for _ in 0..3 {
        let mut game = board(3, 3);
        play_safely(&mut game, 8, &mut rng);
        play_at_random(&mut game, 16, &mut rng);
        let found = review_within(u64::MAX, &game, Detail::Positions);

        for (made, before) in found.moves.iter().zip(&found.positions) {
            let named = before.game.field();
            let scores = judge.scores(&named.field).unwrap();
            let result = |cut: StringId| (before.game.lead() + scores[cut.0]).signum();
            let best = named.field.strings().map(result).max().unwrap();
            let played = named.find_string(&made.string.to_string()).unwrap();
            assert_eq!(made.blunder, result(played) < best);

            let mut better: Vec<_> = made
                .better
                .iter()
                .map(|name| named.find_string(&name.to_string()).unwrap())
                .collect();
            better.sort_unstable();
            let sound = named
                .field
                .strings()
                .filter(|&cut| made.blunder && result(cut) == best);
            assert_eq!(better, sound.collect::<Vec<_>>());
            assert_eq!(
                made.refutation.len(),
                if made.blunder { made.undrawn - 1 } else { 0 }
            );
            blunders += usize::from(made.blunder);
        }
        let marked = found.moves.iter().filter(|made| made.blunder).count();
        assert_eq!(
            found
                .accuracy
                .0
                .iter()
                .map(|player| player.blunders)
                .sum::<usize>(),
            marked
        );
        assert!(
            found
                .lost_control
                .is_none_or(|number| found.moves[number - 1].blunder)
        );
    }
    assert!(blunders > 5, "{blunders}");
}

#[test]
fn at_any_budget_each_move_is_either_scored_or_estimated() {
    let mut rng = Rng::with_seed(3);
    let game = sloppy_game(&mut rng);
    let whole = review_within(u64::MAX, &game, Detail::Positions);
    for nodes in [1, 300, 3000, 30_000, 300_000] {
        for (made, truth) in review_within(nodes, &game, Detail::Positions)
            .moves
            .iter()
            .zip(&whole.moves)
        {
            assert_eq!(made.score.is_none(), made.estimate.is_some());
            assert!(made.cost.is_none() || made.best.is_some());
            assert!(made.result.is_none() || made.result == truth.result);
            assert!(made.score.is_none() || made.score == truth.score);
            assert!(!made.blunder || truth.blunder);
            assert!(
                made.better
                    .iter()
                    .all(|better| truth.better.contains(better))
            );
        }
    }
}

#[test]
fn control_is_not_blamed_on_a_blunder_that_was_made_good() {
    let mut rng = Rng::with_seed(4);
    let (mut blamed, mut forgiven) = (0, 0);
    for _ in 0..30 {
        let mut game = board(3, 3);
        play_safely(&mut game, 10, &mut rng);
        play_at_random(&mut game, 14, &mut rng);
        let found = review_within(u64::MAX, &game, Detail::Positions);

        for made in found.moves.iter().filter(|made| made.loses_control) {
            let mut later = found.positions[made.number..].iter();
            let is_made_good =
                later.any(|position| position.result_for(made.player) >= made.result);
            assert_eq!(found.lost_control == Some(made.number), !is_made_good);
            forgiven += usize::from(is_made_good);
            blamed += usize::from(!is_made_good);
        }
    }
    assert!(blamed > 0 && forgiven > 0, "{blamed} {forgiven}");
}

#[test]
fn estimates_agree_along_a_game_and_with_what_is_proved_later() {
    let mut rng = Rng::with_seed(5);
    let mut game = board(9, 9);
    play_safely(&mut game, 70, &mut rng);
    play_at_random(&mut game, 110, &mut rng);
    let found = review_within(60_000, &game, Detail::Positions);

    let estimated = Vec::from_iter(found.moves.iter().filter(|made| made.result.is_none()));
    assert!(estimated.len() > 40);
    for made in estimated {
        let [before, after] =
            [made.estimate, made.chances_after].map(|chances| chances.unwrap().points());
        let is_suggested = made
            .suggested
            .as_ref()
            .is_some_and(|name| name.to_string() == made.string.to_string());
        assert!(after <= before + 0.002, "move {} gains", made.number);
        assert!(
            !is_suggested || before - after < 0.002,
            "move {} loses",
            made.number
        );
    }
}

#[test]
fn a_player_who_went_on_to_a_proved_tie_was_not_lost() {
    let mut rng = Rng::with_seed(6);
    let mut open_before_a_tie = 0;
    for _ in 0..60 {
        let mut game = board(4, 4);
        play_safely(&mut game, 14, &mut rng);
        let strings = game.strings_left();
        play_at_random(&mut game, strings, &mut rng);

        for made in review_within(3000, &game, Detail::Positions).moves {
            if made.result.is_none() && made.result_after == Some(GameResult::Tie) {
                let chances = made.estimate.unwrap();
                assert!(chances.loss == 0.0 && chances.win > 0.0, "{chances:?}");
                open_before_a_tie += 1;
            }
        }
    }
    assert!(open_before_a_tie > 0);
}
