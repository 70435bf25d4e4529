"""The values of Nimstring."""

from __future__ import annotations

import enum
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import total_ordering
from numbers import Integral
from typing import Final, TypeAlias


class Loony(enum.Enum):
    """The value of a field that the mover wins, whatever else is on the table."""

    LOONY = "☽"

    def __add__(self, other: object) -> Loony:
        is_value = isinstance(other, Nimber | Loony) or other == 0
        return self if is_value else NotImplemented

    __radd__ = __add__

    def __repr__(self) -> str:
        return str(self.value)

    __str__ = __repr__


LOONY: Final = Loony.LOONY


@total_ordering
@dataclass(frozen=True, repr=False, eq=False)
class Nimber:
    """A Nim heap. Nimbers add by XOR, compare as their sizes do, and are less than loony.

    >>> Nimber(3) + Nimber(1)
    *2
    """

    size: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", operator.index(self.size))
        if self.size < 0:
            raise ValueError(f"a nimber is 0 or more, not {self.size}")

    def __add__(self, other: Nimber) -> Nimber:
        if not isinstance(other, Nimber):
            return NotImplemented
        return Nimber(self.size ^ other.size)

    def __radd__(self, other: int) -> Nimber:
        """`sum` starts from the integer 0."""
        return self if other == 0 else NotImplemented

    __xor__ = __add__

    def __eq__(self, other: object) -> bool:
        return self.size == int(other) if isinstance(other, Nimber | Integral) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.size)

    def __lt__(self, other: Nimber | Loony | int) -> bool:
        if isinstance(other, Nimber | Integral):
            return self.size < int(other)
        return True if other is LOONY else NotImplemented

    def __int__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return self.size != 0

    def __repr__(self) -> str:
        return f"*{self.size}"


@dataclass(frozen=True, repr=False, eq=False)
class Formula:
    """A value in terms of unknowns, such as `G + *1`. `text` is None if they do not settle it."""

    text: str | None

    def __eq__(self, other: object) -> bool:
        """Two values that are not determined need not be the same, so neither equals anything."""
        return isinstance(other, Formula) and self.text is not None and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text or "not determined"


Value: TypeAlias = Nimber | Loony


def mex(labels: Iterable[Value]) -> Nimber:
    """The least nimber that is not among these."""
    given = set(labels)
    return next(Nimber(size) for size in range(len(given) + 1) if Nimber(size) not in given)


def value_from_json(written: int | str | None) -> Value | Formula:
    if isinstance(written, int):
        return Nimber(written)
    return LOONY if written == "loony" else Formula(written)
