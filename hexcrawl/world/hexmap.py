"""The world's map."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from hexcrawl.errors import HexcrawlError, Run
from hexcrawl.records import Kind, Records
from hexcrawl.world.coords import Coord, Layout, label
from hexcrawl.world.hexes import Hex

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")

MAX_REMEMBERED = 20_000


def read_key(key: str) -> Coord:
    column, _, row = key.partition(",")
    return int(column), int(row)


def write_key(at: Coord) -> str:
    return f"{at[0]},{at[1]}"


HEXES = Kind("hex", Hex, read_key, write_key, alike=True)


class HexMap:
    def __init__(self, records: Records, layout: Layout) -> None:
        self.layout = layout
        self.hexes = records.shelf(HEXES)
        self.get = self.hexes.get
        self.items = self.hexes.items
        self.load = self.hexes.load
        self._remembered: dict[Hashable, Any] = {}
        self.reshaped = False

    def __getitem__(self, at: Coord) -> Hex:
        hex_ = self.hexes.get(at)
        if hex_ is None:
            raise HexcrawlError(
                "off-map", f"Hex {label(at)} is not on the map. ", Run("map info"), " gives its bounds."
            )
        return hex_

    def put(self, at: Coord, hex_: Hex) -> None:
        old = self.get(at)
        self.hexes.put(at, hex_)
        if old is None or _ground(old) != _ground(hex_):
            self.reshape()

    def reshape(self) -> None:
        """The ground has changed, or the rules for crossing it, so no route worked out before still holds."""
        self.reshaped = True
        self.forget()

    def neighbours(self, at: Coord) -> dict[str, Coord]:
        around = zip(self.layout.directions, self.layout.neighbours(at), strict=True)
        return {point: there for point, there in around if self.get(there)}

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, kept until the rules, the terrain, a path or a landmark changes."""
        try:
            known: T = self._remembered[key]
        except KeyError:
            if len(self._remembered) > MAX_REMEMBERED:
                self.forget()
            known = self._remembered[key] = work()
        return known

    def forget(self) -> None:
        self._remembered.clear()

    def graph(self) -> "nx.Graph[Coord]":
        """Hexes as nodes, joined to their neighbours. Importing networkx is slow, so few things ask for this."""
        return self.remember("graph", self._build_graph)

    def _build_graph(self) -> "nx.Graph[Coord]":
        import networkx as nx

        graph: nx.Graph[Coord] = nx.Graph()
        places = dict(self.items())
        graph.add_nodes_from(places)
        graph.add_edges_from((at, to) for at in places for to in self.layout.neighbours(at)[:3] if to in places)
        return graph


def _ground(hex_: Hex) -> tuple[str | None, int, int, int, bool]:
    return hex_.terrain, hex_.river, hex_.road, hex_.trail, hex_.landmark
