"""Fresh games for the benchmarks, and their exact results."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from common import Board, Session

POINTS = {"loss": 0.0, "tie": 0.5, "win": 1.0}


class Position(NamedTuple):
    board: Board
    drawn: frozenset[int]
    lead: int  # The mover's.

    def __str__(self) -> str:
        return f"{self.board.notation(set(self.drawn))} leading {self.lead}"

    def lines_left(self) -> int:
        return len(self.board.lines - self.drawn)

    def after(self, line: int) -> "Position":
        taken = self.board.taken_by(line, set(self.drawn))
        return Position(self.board, self.drawn | {line}, self.lead + taken if taken else -self.lead)

    def points_by(self, line: int, next_points: float) -> float:
        """The mover's points by this line, given those of whoever moves next."""
        keeps_turn = self.board.taken_by(line, set(self.drawn))
        return next_points if keeps_turn else 1 - next_points


def result(session: Session, position: Position) -> str | None:
    """The mover's, unless the session's time runs out."""
    found: str | None = session.ask(f"winner {position}").get("result")
    return found


def points_after(session: Session, position: Position, line: int) -> float | None:
    """What a move gets its player with best play, unless the session's time runs out."""
    found = result(session, position.after(line))
    return None if found is None else position.points_by(line, POINTS[found])


def top_line(names: list[str], estimate: Any) -> int:
    """The line that an estimate ranks first."""
    return names.index(estimate["moves"][0]["string"])


def points_in_play(session: Session, position: Position, within: str) -> float:
    """What the mover gets when the engine plays both sides, until it proves the result."""
    estimate = session.ask(f"estimate {position} within {within}")
    if estimate["exact"]:
        return POINTS[estimate["result"]]
    line = top_line(session.names(position.board), estimate)
    return position.points_by(line, points_in_play(session, position.after(line), within))


def play(
    session: Session, board: Board, engine_from: int, positions: int, rng: random.Random
) -> Iterator[tuple[Position, int]]:
    """Each position of a game, and the line that is drawn there.

    The moves are random safe ones. Once so many lines are left they are the engine's, with a budget
    of so many positions.
    """
    names, position = session.names(board), Position(board, frozenset(), 0)
    while position.lines_left():
        drawn = set(position.drawn)
        lines = sorted(board.lines - drawn)
        rng.shuffle(lines)
        line = next((line for line in lines if not board.takeable(drawn | {line})), None)
        if line is None or position.lines_left() <= engine_from:
            estimate = session.ask(f"estimate {position} within {positions} positions")
            line = top_line(names, estimate)
        yield position, line
        position = position.after(line)
