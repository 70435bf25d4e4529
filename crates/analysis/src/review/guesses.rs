//! Making the engine's guesses agree with each other, and with what is proved later in the game.
//!
//! Each position was guessed at by itself. But the move that was played is worth what the next position
//! is, and that is better known. So, from the end backwards, a position is worth the better of that and
//! the engine's best other move.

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
