"""The notation itself, and the names that it defines."""

from __future__ import annotations

import operator

from .answers import Answer
from .calls import Listener, bench, replace_bench, seconds
from .errors import refusals
from .field import Field


def run(text: str, *, timeout: float | None = None) -> list[Answer]:
    """Runs statements as the prompt would, and returns what they said.

    What they define stays, for later calls and for `Field` and `Rule`. As at the prompt, a text
    with an error changes nothing.
    """
    listener = Listener()
    with refusals():
        bench().run(("text", text), False, seconds(timeout), listener)
    return listener.answers


def define(**fields: Field) -> None:
    """Gives fields names in the notation."""
    for name, field in fields.items():
        if not isinstance(field, Field):
            raise TypeError(
                f'`{name}` is no Field; `run("let {name} = ...")` defines anything else'
            )
        with refusals():
            bench().define(name, field._position, Listener())


def configure(*, threads: int | None = None, memory: int | None = None) -> None:
    """Starts afresh, with no names and an empty table. `memory` is the table's most bytes.

    By default a search has all cores, and up to half of the machine's memory.
    """
    if threads is not None and not 1 <= operator.index(threads) <= 1024:
        raise ValueError(f"there can be from 1 to 1024 threads, not {threads}")
    if memory is not None and operator.index(memory) < 1024:
        raise ValueError(f"a table needs at least 1024 bytes, not {memory}")
    replace_bench(threads, memory)


def table_bytes() -> int:
    """How large the table of solved positions has grown."""
    with refusals():
        return bench().table_bytes(Listener())
