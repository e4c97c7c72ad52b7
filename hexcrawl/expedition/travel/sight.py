"""What a party sees of the hexes around it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexcrawl.expedition.core.events import Event
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.travel.knowledge import Sketch
from hexcrawl.rules.sight import Sight
from hexcrawl.world.coords import Coord, label


class Sighted(Event, tag="sight"):
    """The hexes that are new to the players' map."""

    hexes: tuple[str, ...]
    terrains: tuple[str, ...]
    landmarks: tuple[str, ...]
    """The names of those that are landmarks, where the players may know them."""


def look_around(turn: Turn, sight: Sight, viewpoints: Sequence[Coord], weather: str) -> None:
    """`viewpoints` are where the players believe that they have been.

    A lost party's map gains just what an honest day's would, and loses it again when it is put right.
    """
    state, party = turn.state, turn.party
    # Unless they are misled, the players' map is the party's chart.
    sketch = None if party.misled_since is None else Sketch(state)
    in_view: dict[Coord, None] = {}
    for at in dict.fromkeys(viewpoints):
        ground = sketch[at].terrain if sketch else None if state.knowledge(at) == "unknown" else state.map[at].terrain
        in_view |= _in_view(state, sight, at, ground, weather)
    uncharted = [at for at in in_view if state.charted(at).knowledge == "unknown"]
    new = [at for at in in_view if not sketch.has(at)] if sketch else uncharted
    for at in uncharted if party.lost is None else ():
        state.chart.put(at, replace(state.charted(at), knowledge="known", sighted=True))
    if new and (astray := state.strides_astray()):
        state.amend_stride(replace(astray[-1], sighted=(*astray[-1].sighted, *sorted(new))))
    if new and not turn.terse:
        turn.emit(_sighted(Sketch(state), sorted(new)))


def _sighted(sketch: Sketch, new: list[Coord]) -> Sighted:
    drawn = [sketch[at] for at in new]
    terrains = tuple(sorted({hex_.terrain for hex_ in drawn if hex_.terrain}))
    names = tuple(hex_.name for hex_ in drawn if hex_.landmark and hex_.name)
    return Sighted(tuple(map(label, new)), terrains, names)


def _in_view(state: State, sight: Sight, at: Coord, standing_in: str | None, weather: str) -> dict[Coord, None]:
    key = "sight", at, standing_in, weather
    return state.map.remember(key, lambda: dict.fromkeys(_scan(state, sight, at, standing_in, weather)))


def _scan(state: State, sight: Sight, at: Coord, standing_in: str | None, weather: str) -> Iterator[Coord]:
    near = sight.terrain.get(standing_in or "", sight.hexes)
    farthest = max(near, sight.landmarks, *sight.afar.values())
    farthest = min(farthest, sight.weather.get(weather, farthest))
    for column in range(at[0] - farthest, at[0] + farthest + 1):
        for row in range(at[1] - farthest, at[1] + farthest + 1):
            if (hex_ := state.map.get(to := (column, row))) and hex_.terrain:
                reach = max(near, sight.afar.get(hex_.terrain, 0), sight.landmarks if hex_.landmark else 0)
                if state.map.layout.distance(at, to) <= min(reach, farthest):
                    yield to
