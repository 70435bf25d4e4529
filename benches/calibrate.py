#!/usr/bin/env python3
"""Holds `estimate` to its word: of the positions that it gives 70%, are 70% won?

`solve` plays fresh games and writes their solved positions. `judge` estimates those, and prints how
many were won in each tenth of the scale. Estimates that came out exact are left out of the table.
"""

import argparse
import csv
import random
import sys
from dataclasses import dataclass
from pathlib import Path

from boards import Board, Program

POINTS = {"loss": 0.0, "tie": 0.5, "win": 1.0}
COLUMNS = ["side", "chains", "field", "lead", "result"]


@dataclass
class Position:
    drawn: set[int]
    lead: int


def play_down(board: Board, chains: int, program: Program, rng: random.Random) -> Position:
    """Random safe moves, and in half the games the engine's own for the last stretch."""
    names = program.names(board)
    engine_from = chains + (rng.randrange(8, 30) if rng.random() < 0.5 else 0)
    drawn: set[int] = set()
    lead = 0
    while board.chains(drawn) > chains or board.takeable(drawn):
        if board.chains(drawn) <= engine_from:
            query = f"estimate {board.notation(drawn)} leading {lead} within 4000 positions"
            line = names.index(program.ask(query)["moves"][0]["string"])
        else:
            lines = sorted(board.lines - drawn)
            rng.shuffle(lines)
            line = next((line for line in lines if not board.takeable(drawn | {line})), lines[0])
        taken = board.complete(drawn | {line}) - board.complete(drawn)
        lead = lead + taken if taken else -lead
        drawn.add(line)
    return Position(drawn, lead)


def solve(arguments: argparse.Namespace) -> None:
    board, rng = Board(arguments.side), random.Random(arguments.seed)
    rows = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    unsolved = 0
    with Program("--timeout", str(arguments.seconds), "--memory", "1G") as program:
        for _ in range(arguments.games):
            position = play_down(board, rng.randint(*arguments.chains), program, rng)
            field = board.notation(position.drawn)
            result = program.ask(f"winner {field} leading {position.lead}").get("result")
            if result is None:
                unsolved += 1
            else:
                rows.writerow(
                    [board.side, board.chains(position.drawn), field, position.lead, result]
                )
                sys.stdout.flush()
    print(f"{unsolved} of {arguments.games} were not solved in time", file=sys.stderr)


def judge(arguments: argparse.Namespace) -> None:
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    exact = 0
    with Program() as program:
        for path in arguments.files:
            for case in csv.DictReader(path.read_text().splitlines(), COLUMNS, delimiter="\t"):
                query = f"estimate {case['field']} leading {case['lead']} within {arguments.within}"
                estimate, points = program.ask(query), POINTS[case["result"]]
                if estimate["exact"]:
                    assert estimate["win"] == points, case
                    exact += 1
                else:
                    tenths[min(int(10 * estimate["win"]), 9)].append((estimate["win"], points))

    print("| Estimate | Positions | Mean estimate | Won |\n| --- | --- | --- | --- |")
    for tenth, pairs in enumerate(tenths):
        said, won = (sum(pair[part] for pair in pairs) / max(len(pairs), 1) for part in (0, 1))
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {len(pairs)} | {said:.0%} | {won:.0%} |")
    print(f"{exact} more were exact")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    solving = commands.add_parser("solve")
    solving.add_argument("--side", type=int, default=5)
    solving.add_argument("--chains", type=int, nargs=2, default=[28, 33], help="least and most")
    solving.add_argument("--games", type=int, default=500)
    solving.add_argument("--seconds", type=float, default=10, help="for each position")
    solving.add_argument("--seed", type=int, default=0)
    solving.set_defaults(run=solve)

    judging = commands.add_parser("judge")
    judging.add_argument("files", nargs="+", type=Path)
    judging.add_argument("--within", default="0.02 seconds")
    judging.set_defaults(run=judge)

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
