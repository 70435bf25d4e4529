#!/usr/bin/env python3
"""Holds the engine's estimates to the solver, on one thread.

`judge` prints how often `estimate` names the result, how often its first move keeps a win or a
tie, and how many positions were won in each tenth of its scale. `solve` plays fresh games, and
writes more positions to judge. `suspects` reviews fresh games, and solves the moves that the review
only suspects.
`opening` prints the chances on some empty boards, and on 5x5 after three random moves.
"""

import argparse
import csv
import random
import sys
import time
from collections import Counter
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from common import (
    BENCHES,
    Board,
    Row,
    Session,
    add_program_option,
    new_parser,
    positive,
    read_position,
    read_table,
)
from games import POINTS, Position, play, points_after, points_in_play, result, top_line

COLUMNS = ["rows", "cols", "dbn", "lead", "result", "winning"]
LINES_IN_A_BAND = 4


class Judged(NamedTuple):
    position: Position
    chance: float  # A tie counts half, here and in `points`.
    tie: float
    points: float
    exact: bool
    move_is_sound: bool | None  # None where the position is lost, or its first move is not known.

    def likeliest(self) -> tuple[float, float]:
        """The chance and the points of the result that the estimate names."""
        win = self.chance - self.tie / 2
        chances = {"win": win, "tie": self.tie, "loss": 1 - win - self.tie}
        return max((chance, POINTS[name]) for name, chance in chances.items())

    def tie_in_words(self) -> str:
        return "unlikely" if self.tie < 0.1 else "open" if self.tie < 0.9 else "likely"


def solver(arguments: argparse.Namespace) -> Session:
    return Session(arguments.program, "--timeout", str(arguments.seconds), "--memory", "4G")


def judge_one(session: Session, checker: Session | None, case: Row, within: str) -> Judged:
    board, drawn = read_position(case)
    position, points = Position(board, frozenset(drawn), int(case["lead"])), POINTS[case["result"]]
    query = f"estimate {position} within {within}"
    estimate = session.ask(query)
    line = top_line(session.names(board), estimate)

    move_is_sound = None
    if case["winning"]:
        move_is_sound = str(line) in case["winning"].split()
    elif checker and points != POINTS["loss"]:
        after = points_after(checker, position, line)
        move_is_sound = None if after is None else after == points

    if estimate["exact"] and (estimate["win"] != points or move_is_sound is False):
        sys.exit(f"`{query}` is exact, and disagrees with the list.")
    chance, tie = estimate["win"], estimate["tie"]
    return Judged(position, chance, tie, points, estimate["exact"], move_is_sound)


def share(outcomes: list[bool]) -> str:
    return f"{fmean(outcomes):.0%} of {len(outcomes)}" if outcomes else "not measured"


def band(one: Judged) -> tuple[int, int, int]:
    board = one.position.board
    return board.rows, board.cols, (one.position.lines_left() - 1) // LINES_IN_A_BAND


def accuracy_row(label: str, judged: list[Judged]) -> str:
    """It is as sure as it should be if it names the result as often as it expects to."""
    sure = fmean(one.likeliest()[0] for one in judged)
    results = share([one.likeliest()[1] == one.points for one in judged])
    moves = share([one.move_is_sound for one in judged if one.move_is_sound is not None])
    brier = fmean((one.chance - one.points) ** 2 for one in judged)
    return f"| {label} | {sure:.0%} | {results} | {moves} | {brier:.3f} |"


def print_accuracy(judged: list[Judged]) -> None:
    print("| Board and lines left | Sure | Names the result | First move keeps it | Brier score |")
    print("| --- | --- | --- | --- | --- |")
    for (rows, cols, number), group in groupby(sorted(judged, key=band), band):
        lines = f"{number * LINES_IN_A_BAND + 1} to {(number + 1) * LINES_IN_A_BAND}"
        print(accuracy_row(f"{rows}x{cols}, {lines}", list(group)))
    print(accuracy_row("All", judged))


def print_calibration(judged: list[Judged]) -> None:
    """Of the positions that it gives 70%, are 70% won? Exact answers would flatter it."""
    inexact = [one for one in judged if not one.exact]

    print("| Estimate | Positions | Mean estimate | Won |")
    print("| --- | --- | --- | --- |")
    for tenth in range(10):
        group = [one for one in inexact if min(int(10 * one.chance), 9) == tenth]
        said = f"{fmean(one.chance for one in group):.0%}" if group else ""
        won = f"{fmean(one.points for one in group):.0%}" if group else ""
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {len(group)} | {said} | {won} |")
    print(f"{len(judged) - len(inexact)} more were exact")


def print_ties(judged: list[Judged]) -> None:
    """The same question, of the chance of a tie."""
    can_tie = [one for one in judged if one.tie and not one.exact]
    for name, group in groupby(sorted(can_tie, key=Judged.tie_in_words), Judged.tie_in_words):
        ones = list(group)
        said, tied = fmean(one.tie for one in ones), [one.points == POINTS["tie"] for one in ones]
        print(f"A tie was {name}, at {said:.0%} on average, and was the result in {share(tied)}")


def judge(arguments: argparse.Namespace) -> None:
    cases = [case for path in arguments.files for case in read_table(path, *COLUMNS)]
    if not cases:
        sys.exit("There are no positions to judge.")

    began = time.perf_counter()
    # The moves are solved in another process, so that no estimate finds that work in its table.
    with Session(arguments.program) as session, solver(arguments) as other:
        checker = other if arguments.solve_moves else None
        judged = [judge_one(session, checker, case, arguments.within) for case in cases]

    print_accuracy(judged)
    print(f"Time: {1000 * (time.perf_counter() - began) / len(cases):.0f} ms each\n")
    print_calibration(judged)
    print_ties(judged)


def sample(session: Session, board: Board, lines: int, rng: random.Random) -> Position | None:
    """A game's first position of at most so many lines in which no box can be taken.

    In half the games, the last stretch before it is the engine's own play.
    """
    engine_from = lines + (rng.randrange(4, 16) if rng.random() < 0.5 else 0)
    for position, _ in play(session, board, engine_from, 4000, rng):
        if position.lines_left() <= lines and not board.takeable(set(position.drawn)):
            return position
    return None


def solve(arguments: argparse.Namespace) -> None:
    board, rng = Board(*arguments.board), random.Random(arguments.seed)
    table = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    table.writerow(COLUMNS)
    met: set[Position | None] = set()

    with solver(arguments) as session:
        for game in range(1, arguments.games + 1):
            position = sample(session, board, rng.randint(*sorted(arguments.lines)), rng)
            if position in met:
                continue
            met.add(position)

            found = position and result(session, position)
            if position and found:
                bits = board.bits(set(position.drawn))
                table.writerow([board.rows, board.cols, bits, position.lead, found, ""])
                sys.stdout.flush()
            else:
                print(f"Game {game} has no solved position, and is left out", file=sys.stderr)


def suspects(arguments: argparse.Namespace) -> None:
    board, rng = Board(*arguments.board), random.Random(arguments.seed)
    changed: dict[str, list[bool]] = {"perhaps": [], "probably": []}
    unsolved: Counter[str] = Counter()

    with Session(arguments.program) as session, solver(arguments) as checker:
        names = session.names(board)
        for _ in range(arguments.games):
            game = list(play(session, board, rng.randint(36, 52), 200, rng))
            cuts = ", ".join(f'"{names[line]}"' for _, line in game)
            review = session.ask(
                f"review cut({board.notation(set())}, {cuts}) within {arguments.within}"
            )

            for (position, line), made in reversed(list(zip(game, review["moves"], strict=True))):
                if "suspicion" not in made:
                    continue
                is_in_reach = position.lines_left() <= arguments.most_lines
                after = points_after(checker, position, line) if is_in_reach else None
                before = None if after is None else result(checker, position)
                if before is None:
                    unsolved[made["suspicion"]] += 1
                else:
                    changed[made["suspicion"]].append(after != POINTS[before])

    for suspicion, outcomes in changed.items():
        print(f'"{suspicion} a mistake" changed the result: {share(outcomes)}')
        print(f"  {unsolved[suspicion]} more were not solved")


def opening(arguments: argparse.Namespace) -> None:
    rng, five = random.Random(arguments.seed), Board(5, 5)
    with Session(arguments.program) as session:
        for rows, cols in (3, 5), (4, 4), (4, 5), (5, 5):
            empty = session.ask(f"estimate board({rows}, {cols}) within {arguments.within}")
            print(f"Empty {rows}x{cols}: {empty['win']:.0%}, with a tie {empty['tie']:.0%}")

        samples = [rng.sample(sorted(five.lines), 3) for _ in range(arguments.games)]
        starts = [Position(five, frozenset(drawn), 0) for drawn in samples]
        queries = [f"estimate {start} within {arguments.within}" for start in starts]
        first = fmean(1 - session.ask(query)["win"] for query in queries)
        print(f"The first player after three random moves on 5x5: {first:.1%}", flush=True)

        if arguments.play_on:
            won = [points_in_play(session, start, arguments.within) == 0 for start in starts]
            print(f"When the engine plays both sides from there, First wins {share(won)}")


def main() -> None:
    parser = new_parser(__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    judging = commands.add_parser("judge", help="estimate solved positions, and count")
    judging.set_defaults(run=judge)
    judging.add_argument(
        "files",
        nargs="*",
        type=Path,
        default=[BENCHES / "accuracy.tsv"],
        help="lists like accuracy.tsv, the default",
    )
    judging.add_argument(
        "--solve-moves",
        action="store_true",
        help="solve the first move of each position that is not lost, unless its moves are listed",
    )

    solving = commands.add_parser("solve", help="write fresh solved positions to standard output")
    solving.set_defaults(run=solve)
    solving.add_argument(
        "--lines",
        type=positive,
        nargs=2,
        default=[34, 40],
        metavar=("LEAST", "MOST"),
        help="how many are left in a position (default: 34 40)",
    )

    suspecting = commands.add_parser("suspects", help="solve the moves that reviews suspect")
    suspecting.set_defaults(run=suspects)
    suspecting.add_argument(
        "--most-lines", type=positive, default=45, help="to try to solve (default: 45)"
    )

    starting = commands.add_parser("opening", help="estimate the first moves")
    starting.set_defaults(run=opening)
    starting.add_argument(
        "--play-on", action="store_true", help="also play each random opening to its end"
    )

    for command in commands.choices.values():
        add_program_option(command)
    for command in judging, solving, suspecting:
        command.add_argument(
            "--seconds", type=float, default=60, help="to solve each (default: 60)"
        )
    for command, budget in (
        (judging, "0.02 seconds"),
        (suspecting, "1 seconds"),
        (starting, "0.1 seconds"),
    ):
        command.add_argument(
            "--within",
            default=budget,
            metavar="BUDGET",
            help=f'such as "5000 positions" (default: "{budget}")',
        )
    for command in solving, suspecting:
        command.add_argument(
            "--board",
            type=positive,
            nargs=2,
            default=[5, 5],
            metavar=("ROWS", "COLS"),
            help="in boxes (default: 5 5)",
        )
    for command in solving, suspecting, starting:
        command.add_argument("--games", type=positive, default=200, help="(default: 200)")
        command.add_argument("--seed", type=int, default=0)

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
