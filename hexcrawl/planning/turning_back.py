"""The point of no return: how long the rations would still last for a fast return to a haven."""

from math import ceil, inf

from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.travel.homeward import marching_days
from hexcrawl.expedition.travel.speed import at_speed
from hexcrawl.expedition.travel.steps import DAY, step_between
from hexcrawl.world.coords import Coord
from hexcrawl.world.routes import distances_to


class WayBack:
    """The time to the nearest haven from each hex that the party had visited when the trip began."""

    def __init__(self, state: State, means: str) -> None:
        def cost(at: Coord, to: Coord) -> int | None:
            step = step_between(state, at, to, means) if state.knowledge(at) == "visited" else None
            return next(at_speed(state, [step])).time if step else None

        self.means = means
        self.mouths = sum(1 for member in state.travellers() if member.need(state.rules, "food"))
        self.times: dict[Coord, float] = {}
        for haven in [at for at, hex_ in state.map.items() if hex_.haven]:
            for at, time in distances_to(state.map, haven, cost).items():
                self.times[at] = min(time, self.times.get(at, inf))
        self.exits: dict[Coord, list[tuple[Coord, int]]] = {}


class Retreat:
    """Follows one run, until the first evening on which turning back would mean hunger or someone has died."""

    def __init__(self, way_back: WayBack, state: State) -> None:
        self._way_back, self._state = way_back, state
        self._times = dict(way_back.times)
        self._travellers = len(state.travellers())
        self._mouths = way_back.mouths
        self._first = state.party.day
        self.open = state.party.hex in way_back.times and self._rations_last()
        self.safe_days = 0 if self.open else -1
        """The days played at the last safe evening; -1 if it was too late from the start."""

    def follow(self, today: Today) -> None:
        party, times = self._state.party, self._times
        for step in today.steps:
            least = times.get(step.to, inf)
            for to, time in self._way_back.exits.get(step.to) or self._exits(step.to):
                if to in times and time + times[to] < least:
                    least = time + times[to]
            times[step.to] = least
        self.open = self._rations_last() and len(self._state.travellers()) == self._travellers
        # A lost party cannot turn back until it has found its bearings.
        if self.open and not party.lost:
            self.safe_days = party.day - self._first

    def _exits(self, at: Coord) -> list[tuple[Coord, int]]:
        state, way_back = self._state, self._way_back
        steps = (step_between(state, at, to, way_back.means) for to in state.map.layout.neighbours(at))
        way_back.exits[at] = [(step.to, step.time) for step in at_speed(state, filter(None, steps))]
        return way_back.exits[at]

    def _rations_last(self) -> bool:
        if not self._mouths:
            return True
        party = self._state.party
        time = self._times.get(party.hex, inf)
        if self._state.rules.rest_days and 0 < time < inf:
            time = (marching_days(self._state, ceil(time / DAY))[-1] + 1) * DAY
        return party.stores.get("ration", 0) // self._mouths * DAY >= time
