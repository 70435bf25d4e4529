"""The way between graphs and strings."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ._native import Position
from .errors import BadInput

if TYPE_CHECKING:
    import networkx

GROUND = "ground"


class CoinNames:
    """Gives each vertex a name of its own. As in a file, vertex 3 is the coin `v3`."""

    def __init__(self, ground: Hashable) -> None:
        self._names: dict[Hashable, str | None] = {ground: None}
        self._taken = {GROUND}

    def __call__(self, vertex: Hashable) -> str | None:
        if vertex not in self._names:
            name = f"v{vertex}" if isinstance(vertex, Integral) else str(vertex)
            name = "".join(letter for letter in name if letter.isprintable()).replace(", ", ",")
            while not name or name in self._taken:
                name += "_"
            self._taken.add(name)
            self._names[vertex] = name
        return self._names[vertex]


def from_edges(edges: Iterable[Sequence[Any]], ground: Hashable) -> Position:
    name = CoinNames(ground)
    strings: list[tuple[str | None, str | None, str | None]] = []
    for edge in edges:
        if isinstance(edge, str) or len(edge) not in (2, 3):
            raise BadInput(f"expected two vertices, and perhaps a label, but this is {edge!r}")
        strings.append((name(edge[0]), name(edge[1]), None))
    return Position.from_strings(strings)


def from_networkx(graph: networkx.Graph[Any], ground: Hashable | None) -> Position:
    if graph.is_directed():
        hint = "`networkx.MultiGraph(graph)` or `graph.to_undirected()` says what its arcs are"
        raise BadInput("a string has no direction, and this graph is directed", hint)
    if ground is not None and ground not in graph:
        raise BadInput(f"the graph has no vertex {ground!r} to be the ground")

    name = CoinNames(graph.graph.get(GROUND, GROUND) if ground is None else ground)
    edges: Iterable[tuple[Hashable, Hashable, object]] = graph.edges(data="string")
    return Position.from_strings(
        [(name(a), name(b), own if isinstance(own, str) else None) for a, b, own in edges]
    )


def to_networkx(position: Position, ground: Hashable) -> networkx.MultiGraph[Any]:
    import networkx

    coins = position.coins()
    if not position.is_graph():
        raise BadInput("a graph cannot hold an unknown or a Nim heap")
    if ground in coins:
        raise BadInput(
            f"a coin is named {ground!r}", "give the ground another name, with `ground=`"
        )

    graph: networkx.MultiGraph[Any] = networkx.MultiGraph(ground=ground)
    graph.add_nodes_from(coins)
    for string, *ends in position.strings():
        a, b = (ground if end is None else coins[end] for end in ends)
        graph.add_edge(a, b, string=string)
    return graph
