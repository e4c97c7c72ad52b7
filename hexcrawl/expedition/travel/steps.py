"""One step between neighbours: whether it can be taken, by what means, and in how long."""

from collections.abc import Iterator

from msgspec import Struct

from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.party.loads import misfit, room_left
from hexcrawl.rules.schema import March, Terrain
from hexcrawl.world.coords import Coord

DAY = 720_720
"""Time is counted in whole parts of a day. Every speed up to 16 divides this one."""


class Step(Struct, frozen=True, gc=False):
    to: Coord
    direction: int | None
    row: str | None
    """The terrain whose numbers apply: `river` along a river. None in a hex that has no terrain yet."""
    river: bool
    by: str
    time: int
    signposted: bool = False
    """Along a road or a trail."""


def means_of(state: State, by: str | None) -> str:
    """`foot`, `ship`, `fly`, or `canoe` for a party that paddles where it can and walks elsewhere."""
    if by in ("foot", "ship", "fly"):
        return by
    canoes = state.party.stores.get("canoe", 0)
    if canoes:
        active = state.active()
        if len(active) <= canoes * state.rules.packing.canoe_seats and not any(one.animal for one in active):
            return "canoe"
    return "foot"


def take_step(state: State, at: Coord, direction: int, means: str, terrain: str | None = None) -> Step | None:
    """The step in this direction, or None where it is impassable or leaves the map. `terrain` replaces the hex's."""
    to = state.map.layout.neighbour(at, direction)
    hex_ = state.map.get(to)
    if hex_ is None:
        return None
    rules, terrain = state.rules, terrain or hex_.terrain
    march = rules.march
    if means == "fly":
        return Step(to, direction, terrain, False, means, int(DAY / march.fly))
    if means == "ship":
        sails = terrain is None or terrain in march.ship_terrains
        return Step(to, direction, terrain, False, means, int(DAY / march.ship)) if sails else None
    if terrain and not rules.terrain[terrain].walkable:
        return None
    edge = 1 << (direction + 3) % 6
    river = bool(hex_.river & edge) and "river" in rules.terrain
    row = "river" if river else terrain
    if means == "canoe" and row and (speed := rules.terrain[row].canoe):
        return Step(to, direction, row, river, means, int(DAY / speed))
    road, trail = hex_.road & edge, hex_.trail & edge
    time = _WALKS[march.procedure](march, rules.terrain[row] if row else None, road, trail)
    return Step(to, direction, row, river, "foot", time, bool(road or trail))


def _even_walk(march: March, ground: Terrain | None, road: int, trail: int) -> int:
    return int(DAY / march.foot)


def _walk_by_cost(march: March, ground: Terrain | None, road: int, trail: int) -> int:
    if ground is None:
        return DAY
    cost = min(ground.cost, (road and march.road) or ground.cost, (trail and march.trail) or ground.cost)
    return cost * (DAY // march.points)


_WALKS = {"steps": _even_walk, "points": _walk_by_cost}
"""The time of a step on foot under each procedure of the march. With no terrain, that of a hex nobody knows."""


def step_between(state: State, at: Coord, to: Coord, means: str) -> Step | None:
    direction = state.map.layout.direction(at, to)
    return None if direction is None else take_step(state, at, direction, means)


def steps_along(state: State, at: Coord, route: list[Coord], means: str) -> Iterator[Step]:
    taken: dict[tuple[Coord, Coord, str], Step] = state.map.remember("steps", dict)
    for to in route:
        if (step := taken.get((at, to, means))) is None:
            if (step := step_between(state, at, to, means)) is None:
                return
            taken[at, to, means] = step
        yield step
        at = to


def can_carry(state: State, by: str) -> bool:
    if by == "ship":
        return True
    afloat = by == "canoe"
    return room_left(state, afloat) >= 0 and not (state.rules.packing.own_packs and not afloat and misfit(state))


def plain_time(march: March, means: str) -> int:
    """The time of a step into a hex that nobody knows."""
    speed = {"ship": march.ship, "fly": march.fly}.get(means)
    return int(DAY / speed) if speed else _WALKS[march.procedure](march, None, 0, 0)
