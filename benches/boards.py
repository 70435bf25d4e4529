"""Square boards, and the program as another process. Lines are numbered as `strings` lists them."""

import json
import os
import subprocess
from pathlib import Path
from types import TracebackType
from typing import Any

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/nimstring"


class Board:
    def __init__(self, side: int) -> None:
        across = side * (side + 1)
        self.side = side
        self.lines = set(range(2 * across))
        self.boxes = [
            {
                row * side + col,
                (row + 1) * side + col,
                across + row * (side + 1) + col,
                across + row * (side + 1) + col + 1,
            }
            for row in range(side)
            for col in range(side)
        ]

    def notation(self, drawn: set[int]) -> str:
        bits = "".join("01"[line in drawn] for line in sorted(self.lines))
        return f'board({self.side}, {self.side}, "{bits}")'

    def complete(self, drawn: set[int]) -> int:
        return sum(box <= drawn for box in self.boxes)

    def takeable(self, drawn: set[int]) -> list[int]:
        return [line for box in self.boxes if len(box - drawn) == 1 for line in box - drawn]

    def given_away(self, drawn: set[int]) -> int:
        """The boxes that the next player can take in a row."""
        after = set(drawn)
        while lines := self.takeable(after):
            after.add(lines[0])
        return self.complete(after) - self.complete(drawn)

    def chains(self, drawn: set[int]) -> int:
        """How many chains are left, not counting free loops: a measure of the work ahead."""
        sides = [len(box - drawn) for box in self.boxes]
        return len(self.lines - drawn) - sides.count(2)


class Program:
    """`nimstring --json` on one thread, with no store."""

    def __init__(self, *flags: str) -> None:
        self.process = subprocess.Popen(
            [str(PROGRAM), "--json", "--threads", "1", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "NIMSTRING_STORE": "off"},
        )

    def __enter__(self) -> "Program":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.process.kill()
        self.process.wait()

    def ask(self, query: str, after: str = "") -> Any:
        """The answer to a query. Whatever the statements before it print is skipped."""
        assert self.process.stdout
        print(f"{after}; print 0; {query}", file=self.process.stdin, flush=True)
        while json.loads(self.process.stdout.readline())["query"] != "print":
            pass
        return json.loads(self.process.stdout.readline())

    def names(self, board: Board) -> list[str]:
        names: list[str] = self.ask(f"strings({board.notation(set())})")["result"]
        return names
