#!/usr/bin/env python3
"""Plays 5x5 games against simple opponents, or the program's own levels, on either side in turn.

`mcts` needs `pip install open_spiel`.
"""

import argparse
import random
from collections.abc import Callable

from boards import Board, Program

BOARD = Board(5)
LEVELS = ["beginner", "casual", "club", "expert", "full"]
Opponent = Callable[[list[int], random.Random, float], int]


def at_random(history: list[int], rng: random.Random, _: float) -> int:
    return rng.choice(sorted(BOARD.lines - set(history)))


def greedy(history: list[int], rng: random.Random, _: float) -> int:
    drawn = set(history)
    return min(
        BOARD.takeable(drawn) or sorted(BOARD.lines - drawn),
        key=lambda line: (BOARD.given_away(drawn | {line}), rng.random()),
    )


def mcts(history: list[int], rng: random.Random, seconds: float) -> int:
    import pyspiel

    game = pyspiel.load_game("dots_and_boxes", {"num_rows": BOARD.side, "num_cols": BOARD.side})
    state = game.new_initial_state()
    for line in history:
        state.apply_action(line)
    rollouts = pyspiel.RandomRolloutEvaluator(1, rng.randrange(1 << 30))
    seed = rng.randrange(1 << 30)
    bot = pyspiel.MCTSBot(
        game, rollouts, 2.0, 1 << 30, 1000, True, seed, False, max_wall_clock_time=seconds
    )
    return int(bot.step(state))


SIMPLE: dict[str, Opponent] = {"random": at_random, "greedy": greedy, "mcts": mcts}


class Match:
    """The program in one game, in which it replies by itself to the moves that it is told."""

    def __init__(self, program: Program, side: int, level: str, seconds: float) -> None:
        self.program = program
        self.names = program.names(BOARD)
        user = ["second", "first"][side]
        start = f"play {BOARD.notation(set())} as {user} against {level}"
        self.shown = program.ask("show", after=f"{start} within {seconds:.3f} seconds")

    def history(self) -> list[int]:
        return [self.names.index(name) for name in self.shown["history"]]

    def tell(self, line: int) -> None:
        self.shown = self.program.ask("show", after=f"cut {self.names[line]}")

    def move(self, history: list[int], _rng: random.Random, _seconds: float) -> int:
        while len(self.history()) <= len(history):
            self.tell(history[len(self.history())])
        return self.history()[len(history)]


def program_wins(level: str, name: str, seed: int, seconds: float) -> bool:
    side, rng = seed % 2, random.Random(seed)
    with Program() as program, Program() as other:
        match = Match(program, side, level, seconds)
        opponent = SIMPLE.get(name) or Match(other, 1 - side, name, seconds).move
        while "0" in match.shown["lines"]:
            match.tell(opponent(match.history(), rng, seconds))
    boxes: int = match.shown["owners"].count("12"[side])
    return 2 * boxes > len(BOARD.boxes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="+", choices=[*SIMPLE, *LEVELS])
    parser.add_argument("--level", choices=LEVELS, default="full", help="the program's own")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=2, help="for each move, on both sides")
    arguments = parser.parse_args()
    for name in arguments.opponents:
        wins = [
            program_wins(arguments.level, name, seed, arguments.seconds)
            for seed in range(arguments.games)
        ]
        first, second = (f"{sum(side)} of {len(side)}" for side in (wins[::2], wins[1::2]))
        print(f"{name}: won {first} first, {second} second")


if __name__ == "__main__":
    main()
