"""`%%nimstring`, which runs a cell of notation in Jupyter or IPython."""

from __future__ import annotations

import sys
from typing import Any

from .answers import Answer
from .calls import Listener, bench
from .errors import BadInput, Error, refusals
from .field import Field
from .session import define


class CellError(Exception):
    """An error in a cell, shown as at the prompt and without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def show(answer: Answer) -> None:
    from IPython.display import publish_display_data

    if answer.svg is None:
        print(answer.text, end="")
    else:
        publish_display_data({"image/svg+xml": answer.svg, "text/plain": str(answer)})  # type: ignore[no-untyped-call]


def load_ipython_extension(shell: Any) -> None:
    """Registers the magic. Names after `%%nimstring` bring in fields from Python."""

    def run_cell(line: str, cell: str) -> None:
        try:
            for name in line.replace(",", " ").split():
                field = shell.user_ns.get(name)
                if not isinstance(field, Field):
                    raise BadInput(f"`{name}` is not a Python variable that holds a field")
                define(**{name: field})
            with refusals():
                bench().run(("cell", cell), True, None, Listener(show))
        except Error as error:
            raise CellError(error.diagnostic) from None

    shell.register_magic_function(run_cell, "cell", "nimstring")


def load_in_ipython() -> None:
    """Registers the magic if this is IPython, without importing that."""
    ipython = sys.modules.get("IPython")
    if ipython and (shell := ipython.get_ipython()):
        load_ipython_extension(shell)
