//! Making the engine's guesses agree with each other, and with what is proved later in the game.
//!
//! Each position was guessed at by itself. But the move that was played is worth what the next position
//! is, and that is better known. So, from the end backwards, a position is worth a choice between that
//! and the engine's best other move.

use nimstring_engine::Margins;

use super::assessment::Assessment;
use crate::scores::GameResult;
use crate::trying::is_free_capture;

pub(super) fn reconcile(positions: &mut [Assessment]) {
    for place in (1..positions.len()).rev() {
        let (earlier, later) = positions.split_at_mut(place);
        let (position, next) = (&mut earlier[place - 1], &later[0]);
        let mover = position.game.mover();
        let (None, Some(played), Some(as_played)) = (
            position.result,
            position.played(next),
            next.chances_of(mover),
        ) else {
            continue;
        };
        let result_as_played = next.result_for(mover);
        let is_tie = result_as_played == Some(GameResult::Tie);
        let cannot_win = position.guess.is_some_and(|guess| guess.proved.high <= 0);
        if result_as_played == Some(GameResult::Win) || (is_tie && cannot_win) {
            position.result = result_as_played;
            position.sound.push(played);
            continue;
        }

        let is_forced = is_free_capture(&position.game.field().field, played);
        let Some(guess) = &mut position.guess else {
            continue;
        };
        if is_tie {
            guess.proved = guess.proved.or(Margins::exactly(0));
        }
        let rival = guess.rival.filter(|_| !is_forced);
        let best = rival.map_or(as_played, |(_, chances)| as_played.or(chances));
        guess.chances = best.within(guess.proved);

        let is_lost = result_as_played == Some(GameResult::Loss);
        let better = rival.filter(|(_, chances)| is_lost || chances.points() > as_played.points());
        guess.suggested = match better {
            Some((cut, _)) => Some(cut),
            None => (is_forced || !is_lost).then_some(played),
        };
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use nimstring_brute_force::games::{board, play_at_random};
    use nimstring_brute_force::{BruteForce, strings};
    use nimstring_engine::Chances;
    use nimstring_game::play::Game;

    use super::super::assessment::Guess;
    use super::*;

    /// The mover's final margin with best play.
    fn true_margin(game: &Game) -> i32 {
        let mut rules = BruteForce::new(&strings(&game.field().field));
        game.lead() + rules.score(rules.all())
    }

    /// A position of which some true part is known, as a search that was cut short leaves it.
    fn partly_known(game: Game, rng: &mut Rng) -> Assessment {
        let margin = true_margin(&game);
        let proved = Margins {
            low: margin - 2 * rng.i32(0..=2),
            high: margin + 2 * rng.i32(0..=2),
        };
        let mut position = Assessment::new(game);
        position.result = proved.result().map(GameResult::from);

        let [loss, tie, win] = [rng.f32(), rng.f32(), rng.f32()];
        position.guess = position.result.is_none().then(|| Guess {
            chances: Chances { loss, tie, win }.within(proved),
            suggested: None,
            rival: None,
            proved,
        });
        position
    }

    #[test]
    fn what_is_proved_from_later_positions_is_true() {
        let mut rng = Rng::with_seed(1);
        let mut ties_proved = 0;
        for _ in 0..100 {
            let mut game = board(2, 2);
            play_at_random(&mut game, 12, &mut rng);
            let games = game.positions().into_iter();
            let mut positions = Vec::from_iter(games.map(|game| partly_known(game, &mut rng)));

            reconcile(&mut positions);

            for position in positions {
                let truth = GameResult::of_margin(true_margin(&position.game));
                assert!(position.result.is_none_or(|result| result == truth));

                let Chances { loss, tie, win } = position.evaluation().unwrap().chances();
                assert!([loss, tie, win][truth as usize] > 0.0);

                let was_open = position.guess.is_some();
                ties_proved += usize::from(was_open && position.result == Some(GameResult::Tie));
            }
        }
        assert!(ties_proved > 0);
    }
}
