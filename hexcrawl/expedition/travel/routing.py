"""The party's own route to a destination: the quickest by what it knows."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from hexcrawl.errors import Flag, HexcrawlError, Remark
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.travel.steps import Step, plain_time, steps_along, take_step
from hexcrawl.world.coords import Coord, label
from hexcrawl.world.routes import descend, distances_to, distances_within

MAX_GOALS = 16
MAX_ROUTES = 5_000
PORTAGE = 4
"""To a party that stays afloat, a walk counts as this many times as long as it is."""


def plan_route(state: State, start: Coord, goal: Coord, means: str) -> list[Coord]:
    """The hexes after `start`. A step into an unknown hex counts as a plain one."""
    return [step.to for step in route_steps(state, start, goal, means)]


def route_steps(state: State, start: Coord, goal: Coord, means: str) -> Sequence[Step]:
    return _router(state, means).route(state, start, goal)


def ignores_chart(state: State, means: str) -> bool:
    """Whether every step takes as long as any other, so that nothing that the party learns can change a route."""
    return not _router(state, means).bits


def _router(state: State, means: str) -> "_Router":
    return state.map.remember(("router", state.scope, means), lambda: _Router(state, means))


class _Router:
    """One party's routes by one means, for as long as the ground stays as it is."""

    def __init__(self, state: State, means: str) -> None:
        self._map, self._means = state.map, means
        self._afloat = means == "canoe" and bool(state.rules.march.stay_afloat)
        walk = PORTAGE if self._afloat else 1
        self._plain = walk * plain_time(state.rules.march, means)
        self._times = _step_times(state, means, walk)
        kinds = {into: {time for time in into if time} for into in set(self._times.values())}
        self._least = min([self._plain, *(min(times) for times in kinds.values())])
        # Only knowledge of a hex that is quicker or slower than usual can change a route. Each has a bit.
        usual = {self._plain}
        unusual = [at for at, into in self._times.items() if kinds[into] != usual]
        self.bits = {at: bit for bit, at in enumerate(unusual)}
        self._charted = 0
        self._versions: tuple[int, int] | None = None
        self._blind: dict[Coord, Mapping[Coord, float]] = {}
        self._routes: dict[tuple[Coord, Coord, int], list[Step]] = {}

    def route(self, state: State, start: Coord, goal: Coord) -> list[Step]:
        if self.bits:
            self._follow_chart(state)
        key = start, goal, self._charted
        if (route := self._routes.get(key)) is None:
            if len(self._routes) >= MAX_ROUTES:
                self._routes.clear()
            route = self._routes[key] = list(steps_along(state, start, self._search(start, goal), self._means))
        return route

    def _follow_chart(self, state: State) -> None:
        chart, hexes = state.chart, self._map.hexes
        if self._versions is None:
            chart.load()
            changed = list(self.bits)
        else:
            changed = chart.changed_since(self._versions[0]) + hexes.changed_since(self._versions[1])
        self._versions = chart.version, hexes.version
        for at in changed:
            if (bit := self.bits.get(at)) is not None:
                self._charted = self._charted & ~(1 << bit) | (state.knowledge(at) != "unknown") << bit

    def _search(self, start: Coord, goal: Coord) -> list[Coord]:
        layout, distances = self._map.layout, self._blind_distances(goal)
        if start not in distances:
            raise no_route(self._means, goal)
        route = descend(layout, start, goal, distances, self._blind_cost)
        if not self._charted:
            return route
        # The chart changes daily, so search only where a way could beat the one that ignores it.
        bound = sum(self._cost(at, to) or 0 for at, to in pairwise([start, *route]))
        distances = distances_within(self._map, start, goal, self._cost, self._least, bound)
        return descend(layout, start, goal, distances, self._cost)

    def _blind_distances(self, goal: Coord) -> Mapping[Coord, float]:
        """As if every hex were unknown. They are kept for the last few goals."""
        kept = self._blind.pop(goal, None)
        self._blind[goal] = kept or distances_to(self._map, goal, self._blind_cost)
        if len(self._blind) > MAX_GOALS:
            del self._blind[next(iter(self._blind))]
        return self._blind[goal]

    def _blind_cost(self, at: Coord, to: Coord) -> int | None:
        return self._plain if to in self._times else None

    def _cost(self, at: Coord, to: Coord) -> int | None:
        if (bit := self.bits.get(to)) is not None and (self._charted >> bit & 1 or self._river_seen(at, to)):
            return self._times[to][self._map.layout.direction(at, to) or 0]
        return self._plain if to in self._times else None

    def _river_seen(self, at: Coord, to: Coord) -> bool:
        """A party that stays afloat counts on a river for as far as its chart shows it running out of a hex."""
        if not self._afloat or (bit := self.bits.get(at)) is None or not self._charted >> bit & 1:
            return False
        return bool(self._map[at].river >> (self._map.layout.direction(at, to) or 0) & 1)


def _step_times(state: State, means: str, walk: int) -> dict[Coord, tuple[int | None, ...]]:
    """For each hex that can be entered, the time of entering it when heading in each direction."""
    layout = state.map.layout
    by_ground: dict[tuple[object, ...], tuple[int | None, ...]] = {}
    times = {}
    for at, hex_ in state.map.items():
        ground = (hex_.terrain, hex_.river, hex_.road, hex_.trail)
        if ground not in by_ground:
            steps = (take_step(state, layout.neighbour(at, (way + 3) % 6), way, means) for way in range(6))
            by_ground[ground] = tuple(
                step.time * (walk if step.by == "foot" else 1) if step else None for step in steps
            )
        if any(by_ground[ground]):
            times[at] = by_ground[ground]
    return times


def no_route(means: str, goal: Coord) -> HexcrawlError:
    way = {"ship": "by ship", "fly": "by air"}.get(means, "over land")
    advice = Remark(" Choose another hex, or ", Flag("--by"), ".")
    return HexcrawlError("no-route", f"There is no way {way} to {label(goal)}.", advice=advice)
