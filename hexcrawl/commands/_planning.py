"""What route, outfit and forecast share: options, the trip, and the commands to suggest."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace
from typer import Argument, Option

from hexcrawl.calls import Bundle, Call
from hexcrawl.calls.catalogue import words_for
from hexcrawl.errors import Flag, HexcrawlError
from hexcrawl.expedition.core.orders import FLOWS, ONWARD, Orders
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.day.phases.pace import way_ahead
from hexcrawl.expedition.day.plan import make_plan, spell_out
from hexcrawl.expedition.encounters.records import ENCOUNTERS, LINKS, TALLIES
from hexcrawl.expedition.travel.places import find_place, find_way, place_name
from hexcrawl.expedition.travel.steps import means_of
from hexcrawl.names import fold
from hexcrawl.planning.canoes import canoes_lacking
from hexcrawl.planning.sandbox import Sandbox
from hexcrawl.planning.snapshot import Snapshot, players_rows, snapshot_of
from hexcrawl.planning.trip import Trip, checked_limit
from hexcrawl.planning.ways import Way
from hexcrawl.planning.workers import checked_workers
from hexcrawl.script import join
from hexcrawl.world.coords import Coord, compass_point, label

MAX_WAYPOINTS = 20
RUNS = "{task.completed:,} of {task.total:,} runs"

Goal = Annotated[str, Argument(help="A hex or a place.")]
Via = Annotated[list[str] | None, Option(metavar="HEX", help="A waypoint. Repeatable.", show_default=False)]
RoundTrip = Annotated[bool, Option(help="There and back again.")]
Seed = Annotated[int, Option(metavar="N", help="Another number gives other dice.")]
Workers = Annotated[int | None, Option(metavar="N", help="Processes to use; else one for each core.")]


def _way(
    safest: Annotated[bool, Option(help="The way with the least danger.")] = False,
    charted: Annotated[bool, Option(help="Keep to known and visited hexes.")] = False,
) -> Way:
    return Way(safest, charted)


GivenWay = Annotated[Way, Bundle(_way)]


def cores(call: Call, workers: int | None) -> int:
    """A server keeps the others for the table."""
    return 1 if call.face.remote else checked_workers(workers)


def position(state: State) -> Coord:
    return state.party.believed if state.players else state.party.hex


def places(state: State, wheres: Sequence[str]) -> list[Coord]:
    if len(wheres) > MAX_WAYPOINTS + 1:
        raise HexcrawlError("too-many", f"A route takes at most {MAX_WAYPOINTS} waypoints.")
    return [find_place(state, where) for where in wheres]


def snapshot(call: Call, state: State, by: str | None) -> Snapshot:
    """A copy to plan on, so that the work holds no lock and saves nothing."""
    # No trial reads an old encounter, and there may be thousands.
    unread = ENCOUNTERS.name, LINKS.name, TALLIES.name
    rows = players_rows(state) if state.players else call.session.database.records(but=unread)
    return snapshot_of(rows, state.party.name, state.rules, players=state.players, sailing=by == "ship")


def trip_to(state: State, wheres: Sequence[str], orders: Orders, round_trip: bool, days: int | None, way: Way) -> Trip:
    stops, start = places(state, wheres), position(state)
    if set(stops) == {start}:
        here = wheres[-1] if state.players else place_name(state, start)
        raise HexcrawlError(
            "already-there", f"The party is already at {here}. For a loop, add ", Flag("--via", "HEX"), "."
        )
    in_force = spell_out(state, orders).over(state.party.orders)
    way = replace(way, follow=(stops and in_force.follow) or None)
    # Orders that the march could not follow are refused here, as `travel` would refuse them.
    make_plan(state, replace(orders, follow=""), heading=0)
    return Trip(
        stops=(*stops, start) if round_trip else tuple(stops),
        round_trip=round_trip,
        orders=replace(in_force, follow=None),
        limit=checked_limit(days),
        way=None if way == Way() else way,
    )


def path_ahead(call: Call, state: State, where: str, orders: Orders, via: Sequence[str] | None) -> tuple[str, Orders]:
    """For a way along a path, such as `upriver`: the hex where `travel` would stop, and the order to follow it."""
    heading, _ = find_way(state, where) if fold(where) in (*FLOWS, ONWARD) or compass_point(where) else (None, None)
    if heading is None or not (heading in FLOWS or spell_out(state, orders).over(state.party.orders).follow):
        return where, orders
    if via:
        raise HexcrawlError("bad-order", "With ", Flag("--via"), f", name a hex or a place, not {where}.")
    # The players' plan must end where their map does.
    seen = Sandbox(snapshot(call, state, orders.by)).dawn() if state.players else state
    plan = make_plan(seen, replace(orders, by=None) if canoes_lacking(seen) else orders, heading)
    if not plan.follow:
        return where, orders
    steps = list(way_ahead(seen, plan, seen.party.believed, means_of(seen, plan.by)))
    return label(steps[-1].to), replace(orders, follow=plan.follow.path)


def suggested(call: Call, path: str, **values: object) -> str:
    """A command to type next, for the same party and the same eyes."""
    return join(words_for(path, players=call.players or None, party=call.party, **values))


def setting_out(call: Call, to: str, via: list[str], way: Way, **orders: object) -> str:
    """`travel` picks its own way, so for another the GM asks `route` how far to go."""
    if way.safest or way.charted:
        return suggested(call, "route", where=to, via=via, safest=way.safest, charted=way.charted)
    return suggested(call, "travel", where=(*via, to)[0], **orders)
