"""Exceptions, with the messages that the prompt gives."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._native import Complaint, Refusal


class Error(Exception):
    """Anything that nimstring refuses or cannot finish.

    `message` and `help` are the prompt's words, and `diagnostic` is all that it would show.
    """

    def __init__(
        self, message: str, help: str | None = None, diagnostic: str | None = None
    ) -> None:
        super().__init__(message, help, diagnostic)
        self.message = message
        self.help = help
        self.diagnostic = diagnostic or f"{message}\n"

    def __str__(self) -> str:
        return self.message if self.help is None else f"{self.message}\nhelp: {self.help}"


class BadInput(Error, ValueError):
    """Notation, a file or an argument that is wrong, or is past a limit."""


class Failed(Error):
    """An assertion, a demanded verdict or a certificate that does not hold."""


class Stopped(Error):
    """A search that met a limit. `known` has what it had proved, under the JSON's keys."""

    known: dict[str, Any] = {}


class Timeout(Stopped, TimeoutError):
    """A search whose time ran out. Its work is kept, so the same call goes on from there."""


class InputWarning(UserWarning):
    """Input that was read one way, and might have been meant another."""


def error_of(complaint: Complaint) -> Error:
    kinds = {"failed": Failed, "timeout": Timeout, "stopped": Stopped}
    kind: type[Error] = kinds.get(complaint.kind, BadInput)
    return kind(complaint.message, complaint.help, complaint.diagnostic)


def warn_of(message: str, help: str | None) -> None:
    """Warns at the line of the caller's own code."""
    level, frame = 1, sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    warnings.warn(str(Error(message, help)), InputWarning, stacklevel=level)


@contextmanager
def refusals() -> Iterator[None]:
    """Turns what the native part raises into the exceptions above."""
    try:
        yield
    except Refusal as refusal:
        raise error_of(refusal.args[0]) from None
