"""One trip, played to its end on the real engine."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl.errors import HexcrawlError
from hexcrawl.expedition.core.member import Member, Muster, Sums
from hexcrawl.expedition.core.orders import Orders
from hexcrawl.expedition.core.turn import Agenda, Turn
from hexcrawl.expedition.day.loop import BLOCKING, play_day, short_agenda
from hexcrawl.expedition.day.phases.pace import way_ahead
from hexcrawl.expedition.day.plan import Plan, make_plan
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.economy.settlement import fees_due, wages_due
from hexcrawl.expedition.party.loads import load, room_left
from hexcrawl.expedition.rovers.whereabouts import is_hunted
from hexcrawl.expedition.rulings.overruling import DAY_RULINGS
from hexcrawl.expedition.rulings.ruled_day import play_ruled_day
from hexcrawl.expedition.travel.steps import means_of
from hexcrawl.names import counted
from hexcrawl.planning.sandbox import Sandbox
from hexcrawl.planning.scout import Scout
from hexcrawl.planning.stakes import Stakes
from hexcrawl.planning.ways import Course, Way
from hexcrawl.rules.schema import Ruleset
from hexcrawl.world.coords import Coord

DEFAULT_LIMIT = 60
MAX_LIMIT = 1_000
_NO_ORDERS = Orders()


class Trip(Struct, frozen=True, kw_only=True):
    stops: tuple[Coord, ...]
    """With none, the party camps until the limit."""
    round_trip: bool = False
    """The last stop is where it began."""
    orders: Orders
    """All that are in force, as standing orders."""
    limit: int
    way: Way | None = None
    """None leaves the way to the party, as `travel` does."""
    hired: Member | None = None


def checked_limit(days: int | None, most: int = MAX_LIMIT) -> int:
    if days is not None and not 1 <= days <= most:
        raise HexcrawlError("bad-amount", f"A planned trip lasts from 1 to {most:,} days, not {days:,}.")
    return days or DEFAULT_LIMIT


def tireless(rules: Ruleset, days: int) -> list[str]:
    """A note for a trip that may be long enough to want a rest day."""
    if not rules.rest_days or days <= rules.rest_days.after:
        return []
    return [f"No rest day is counted, though one is due after {counted(rules.rest_days.after, 'day')} on the march."]


class Rehearsal:
    """Plays one trip as often as it is asked. `ending` and `homeward` tell of the run under way."""

    def __init__(self, sandbox: Sandbox, trip: Trip, means: str | None = None) -> None:
        self.sandbox, self.trip = sandbox, trip
        self.ending = ""
        """`arrived`, `out_of_time`, `stuck` or `perished`."""
        self.homeward = False
        state = sandbox.dawn()
        self.due_at_dawn = fees_due(state), wages_due(state)
        self.stakes = Stakes(state)
        self._means = means or means_of(state, trip.orders.by)
        rulings = state.records.shelf(DAY_RULINGS, state.scope).items()
        self._ruled_days = {day for day, _ in rulings if day >= state.party.day}
        # A module may read or change anything, and a hunter reads the track.
        self._terse = not (state.world.modules or is_hunted(state))
        self._sums: Sums | None = None
        self._legs: dict[int, tuple[Plan, Agenda | None]] = {}
        self._courses: dict[Coord | None, Course] = {}
        if trip.way:
            scout = Scout(sandbox.snapshot, self._means)
            for at, to in pairwise([state.party.hex, *trip.stops]):
                self._courses[to] = Course(scout, trip.way, to)
                self._courses[to].checked(at)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rehearsal, (self.sandbox, self.trip, self._means)

    def begin(self, trial: str) -> Turn:
        turn = self.sandbox.begin(trial)
        turn.party.orders = self.trip.orders
        if self._ruled_days:
            # A forced encounter hangs itself on the hooks, where it must not stay for the next run.
            turn.hooks = self.sandbox.new_hooks()
        if hired := self.trip.hired:
            enlist(turn, hired)
        if self._terse:
            # Every trial sets out with the same members, so until one dies they all have the same sums.
            self._sums = make_terse(turn, self._sums)
        return turn

    def means_of_steps(self) -> set[str]:
        """How the steps are taken, if the party never strays."""
        state = self.sandbox.dawn()
        means = set()
        for at, to in pairwise([state.party.hex, *self.trip.stops]):
            plan = Plan(goal=to, course=self._courses[to].onward if self._courses else None)
            means |= {step.by for step in way_ahead(state, plan, at, self._means)}
        return means

    def days(self, turn: Turn) -> Iterator[Today]:
        """Play each day. A party that cannot even set out is refused, as `travel` would refuse it."""
        state, party, trip = turn.state, turn.party, self.trip
        first, last = party.day, party.day + trip.limit
        for leg, goal in enumerate(trip.stops or [None], 1):
            self.homeward = trip.round_trip and leg == len(trip.stops)
            plan, turn.agenda = self._legs.get(leg) or self._plan_leg(turn, leg, goal)
            # Only the true hex counts. A lost party that thinks it has arrived camps until it finds its bearings.
            while party.hex != goal:
                if party.day >= last:
                    self.ending = "out_of_time"
                    return
                try:
                    today = (play_ruled_day if party.day in self._ruled_days else play_day)(turn, plan)
                except HexcrawlError as refusal:
                    if party.day == first or refusal.code not in BLOCKING:
                        raise
                    self.ending = "stuck"
                    return
                fallen = today.fallen or state.active() != today.active
                if fallen and not state.travellers():
                    yield today
                    self.ending = "perished"
                    return
                if fallen or today.means == "canoe":
                    _pour_out_water(turn, today)
                yield today
        self.ending = "arrived"

    def _plan_leg(self, turn: Turn, leg: int, goal: Coord | None) -> tuple[Plan, Agenda | None]:
        plan, way = make_plan(turn.state, _NO_ORDERS, goal=goal), self.trip.way
        if course := self._courses.get(goal):
            plan = replace(plan, course=course.onward, afloat=bool(way and way.follow))
        agenda = short_agenda(turn.state, plan) if turn.terse and not self._ruled_days else None
        # Each trial has its own copies of the members.
        if turn.terse and not (plan.foragers or plan.castings or plan.lead):
            self._legs[leg] = plan, agenda
        return plan, agenda


def make_terse(turn: Turn, sums: Sums | None) -> Sums:
    state = turn.state
    turn.terse, state.muster = True, Muster(state.rules, state.members, turn.party.stores, sums)
    return state.muster.sums


def enlist(turn: Turn, recruit: Member) -> None:
    member = deepcopy(recruit)
    turn.state.roster.put(member.id, member)
    turn.state.members.append(member)
    turn.party.members.append(member.id)


def _pour_out_water(turn: Turn, today: Today) -> None:
    """What any party does before a portage, or after losing a bearer, rather than stand still for ever."""
    state = turn.state
    if room_left(state) >= 0:
        return
    try:
        ahead = next(way_ahead(state, today.plan, turn.party.believed, means_of(state, today.plan.by)), None)
    except HexcrawlError:
        return
    if ahead is None or ahead.by == "ship":
        return
    for item in ("dirty-water", "water"):
        spare, kind = load(state, afloat=ahead.by == "canoe").spare, state.rules.item(item)
        if spare < 0 and kind.weight:
            turn.spend(item, -kind.fitting(spare, state.party.stores.get(item, 0)), "left behind")
