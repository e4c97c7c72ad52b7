"""The cheapest way between two hexes, for any idea of cost."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from math import inf

from hexcrawl.world.coords import Coord, Layout
from hexcrawl.world.hexmap import HexMap

Cost = Callable[[Coord, Coord], int | None]
"""The cost of a step between neighbours: above 0, or None where it cannot be taken."""


def distances_to(hexmap: HexMap, goal: Coord, cost: Cost) -> Mapping[Coord, float]:
    """The least cost of reaching `goal` from each hex that can."""
    return _spread(hexmap, goal, cost, inf, inward=True)


def distances_from(hexmap: HexMap, start: Coord, cost: Cost, bound: int) -> Mapping[Coord, float]:
    """The least cost of reaching each hex that costs at most `bound`."""
    return _spread(hexmap, start, cost, bound, inward=False)


def distances_within(
    hexmap: HexMap, start: Coord, goal: Coord, cost: Cost, least: int, bound: int
) -> Mapping[Coord, float]:
    """`distances_to`, for the hexes on any way from `start` that costs at most `bound`. No step costs under `least`."""
    distance = hexmap.layout.distance
    return _spread(hexmap, goal, cost, bound, inward=True, beyond=lambda at: least * distance(start, at))


def _spread(
    hexmap: HexMap,
    origin: Coord,
    cost: Cost,
    bound: float,
    *,
    inward: bool,
    beyond: Callable[[Coord], int] | None = None,
) -> dict[Coord, float]:
    """Dijkstra's search, on the grid itself: building a graph of the map took longer than searching it.

    It goes no further from a hex whose cost, with the least that lies `beyond` it, is over the `bound`.
    """
    hexmap.load()
    on_map, neighbours = hexmap.hexes.get, hexmap.layout.neighbours
    found: dict[Coord, float] = {}
    offered, edge = {origin: 0}, [(0, origin)]
    while edge:
        length, near = heappop(edge)
        if length > offered[near] or length + (beyond(near) if beyond else 0) > bound:
            continue
        found[near] = length
        for far in neighbours(near):
            best = offered.get(far, inf)
            if best > length and on_map(far):
                step = cost(far, near) if inward else cost(near, far)
                if step is not None and length + step < best:
                    offered[far] = length + step
                    heappush(edge, (length + step, far))
    return found


def descend(layout: Layout, start: Coord, goal: Coord, distances: Mapping[Coord, float], cost: Cost) -> list[Coord]:
    """The hexes after `start` on a cheapest route. Ties go to the straighter line, then clockwise from north."""
    route = []
    at = start
    while at != goal:
        cheapest = [
            there
            for there in layout.neighbours(at)
            if there in distances and cost(at, there) == distances[at] - distances[there]
        ]
        at = min(cheapest, key=lambda there: _as_the_crow_flies(layout, there, goal))
        route.append(at)
    return route


def cheapest_route(hexmap: HexMap, start: Coord, goal: Coord, cost: Cost) -> list[Coord] | None:
    distances = distances_to(hexmap, goal, cost)
    return descend(hexmap.layout, start, goal, distances, cost) if start in distances else None


def _as_the_crow_flies(layout: Layout, a: Coord, b: Coord) -> int:
    """The squared distance between centres, scaled to whole numbers so that ties are exact."""
    (line_a, along_a), (line_b, along_b) = layout.doubled(a), layout.doubled(b)
    return 3 * (line_a - line_b) ** 2 + (along_a - along_b) ** 2
