//! The current field, with the moves made on it and whose turn it is.

use std::sync::Arc;
use std::time::Duration;

use nimstring_solver::{Nimber, StringId};

use super::{Board, Figure, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Cut(StringId),
    /// Takes a heap from the first size down to the second.
    Heap(Nimber, Nimber),
}

impl Figure {
    pub fn move_name(&self, played: Move) -> String {
        match played {
            Move::Cut(string) => self.name(string),
            Move::Heap(from, to) => format!("{from} to {to}"),
        }
    }

    pub fn after(&self, played: Move) -> Self {
        match played {
            Move::Cut(string) => self.cut(string),
            Move::Heap(from, to) => {
                let mut after = self.clone();
                after.heaps.iter_mut().filter(|heap| **heap == from).take(1).for_each(|heap| *heap = to);
                after.heaps.retain(|&heap| heap != Nimber::ZERO);
                after
            }
        }
    }

    /// The moves in the heaps, each size of heap once.
    pub fn heap_moves(&self) -> impl Iterator<Item = (Nimber, Nimber)> + use<> {
        let sizes: std::collections::BTreeSet<_> = self.heaps.iter().copied().collect();
        sizes.into_iter().flat_map(|from| (0..from.0).map(move |to| (from, Nimber(to))))
    }
}

#[derive(Clone, Debug)]
pub struct Played {
    pub played: Move,
    pub name: String,
    pub player: Player,
    /// The coins captured, by name where they have one.
    pub captured: Vec<Option<String>>,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub figure: Arc<Figure>,
    pub mover: Player,
    /// What each player has captured.
    pub coins: [usize; 2],
    /// The move that led here.
    pub last: Option<Played>,
}

impl Turn {
    pub fn new(figure: Arc<Figure>) -> Self {
        let board = figure.board.as_ref();
        let (mover, coins) = board.map_or((Player::First, [0; 2]), |board| {
            (board.mover, Player::BOTH.map(|player| board.boxes(player)))
        });
        Self { figure, mover, coins, last: None }
    }

    /// The mover's coins less the opponent's.
    pub fn lead(&self) -> i32 {
        self.coins[self.mover as usize] as i32 - self.coins[self.mover.other() as usize] as i32
    }

    pub fn player_name(&self, player: Player) -> String {
        self.figure.board.as_ref().map_or_else(Board::default_players, |board| board.players.clone())
            [player as usize]
            .clone()
    }

    pub fn after(&self, played: Move) -> Self {
        let freed = if let Move::Cut(string) = played { self.figure.captures(string) } else { Vec::new() };
        let mut coins = self.coins;
        coins[self.mover as usize] += freed.len();
        let captured = freed.iter().map(|&coin| self.figure.coin_name(coin)).collect();
        Self {
            figure: Arc::new(self.figure.after(played)),
            mover: if freed.is_empty() { self.mover.other() } else { self.mover },
            coins,
            last: Some(Played { played, name: self.figure.move_name(played), player: self.mover, captured }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Most coins wins.
    Boxes,
    /// Who cannot complete a turn loses.
    Nimstring,
}

/// The side that the program plays.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    pub side: Player,
    pub rules: Rules,
    pub time: Duration,
    /// It has proved that it wins from here, and must not let that slip for lack of time.
    pub has_won: bool,
}

#[derive(Clone, Debug)]
pub struct Game {
    /// Those past `at` were undone, and can be redone.
    turns: Vec<Turn>,
    at: usize,
    pub opponent: Option<Opponent>,
}

impl Game {
    /// A board brings its history, so that `undo` steps back through a record.
    pub fn new(figure: Arc<Figure>) -> Self {
        let board = figure.board.as_ref().filter(|board| !board.history().is_empty());
        let start = board.map_or_else(|| Arc::clone(&figure), |board| Arc::new(board.start().into()));
        let mut game = Self { turns: vec![Turn::new(start)], at: 0, opponent: None };
        for &(line, _) in board.map_or(&[][..], Board::history) {
            let place = game
                .now()
                .figure
                .board
                .as_ref()
                .and_then(|board| board.undrawn().position(|other| other == line));
            place.into_iter().for_each(|place| game.play(Move::Cut(StringId(place))));
        }
        game
    }

    pub fn now(&self) -> &Turn {
        &self.turns[self.at]
    }

    /// From the start to now.
    pub fn turns(&self) -> &[Turn] {
        &self.turns[..=self.at]
    }

    pub fn play(&mut self, played: Move) {
        let next = self.now().after(played);
        self.at += 1;
        self.turns.truncate(self.at);
        self.turns.push(next);
    }

    pub fn undo(&mut self) -> Option<Played> {
        let undone = self.now().last.clone()?;
        self.at -= 1;
        Some(undone)
    }

    pub fn redo(&mut self) -> Option<Played> {
        let redone = self.turns.get(self.at + 1)?.last.clone();
        self.at += 1;
        redone
    }
}
