"""A day's watches: what each is spent on, and keeping the day between one and the next."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypedDict, get_args

import msgspec
from msgspec.structs import fields, replace

from hexcrawl.errors import Flag, HexcrawlError, Run
from hexcrawl.expedition.core.events import Event
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import Charted, State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.plan import Plan, traveller
from hexcrawl.expedition.day.seasons import is_dark
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.travel.places import place_name
from hexcrawl.expedition.travel.steps import DAY
from hexcrawl.names import match
from hexcrawl.records import Kind
from hexcrawl.rules.schema import Activity, Day, Ruleset, Task, Watch
from hexcrawl.rules.sections.day import SLEEPING
from hexcrawl.world.coords import Coord

PAUSED: Kind[str, dict[str, Any]] = Kind("paused-day", dict, str)
"""A party's `Today`, between two watches."""
_FOUND_AGAIN = ("plan", "means", "here", "active", "travellers")


class WatchBegun(Event, tag="watch"):
    name: str | None
    """None in a day of one step, which has this event only if it is spent in an unusual way."""
    number: int
    activity: str
    dark: bool = False
    forced: bool = False
    tasks: dict[str, str] = msgspec.field(default_factory=dict)
    """Of each traveller who does something else."""


def watches_of(rules: Ruleset) -> tuple[Watch, ...]:
    return rules.day.watches if rules.day else ()


def next_watch(state: State) -> str | None:
    """None at dawn."""
    return watches_of(state.rules)[state.party.watch].name if state.party.watch else None


def activities(rules: Ruleset) -> list[str]:
    return [activity for activity in get_args(Activity) if activity != "hunt" or rules.hunting]


def tasks(rules: Ruleset) -> list[str]:
    return [task for task in get_args(Task) if task != "hunt" or rules.hunting]


def choosing(state: State, plan: Plan, entries: Sequence[str] | None) -> Plan:
    """Each entry is `ACTIVITY`, for the party, or `NAME=ACTIVITY`, for one traveller."""
    own: dict[str, tuple[Member, str]] = {}
    for entry in entries or ():
        name, named, what = entry.rpartition("=")
        if named:
            who = traveller(state, name)
            if who.status != "active":
                raise HexcrawlError("bad-order", f"{who.name} is {who.status}, and can take no orders.")
            if who.name in own:
                raise HexcrawlError("bad-order", f"{who.name} can do one thing at a time. Keep one.")
            own[who.name] = who, match(what, tasks(state.rules), "activity", public=True)
        elif plan.activity:
            said = "The party does one thing at a time. Give someone else theirs with ", Flag("--do", "NAME=ACTIVITY")
            raise HexcrawlError("bad-order", *said, ".")
        else:
            plan = replace(plan, activity=match(what, activities(state.rules), "activity", public=True))
    bound = plan.heading is not None or plan.goal is not None or plan.end_at is not None
    if plan.activity and bound != (plan.activity == "travel"):
        advice = "stays where it is. Leave out WHERE." if bound else "needs somewhere to go. Give a WHERE."
        raise HexcrawlError("bad-order", "With ", Flag("--do", plan.activity), f", the party {advice}")
    chosen = [plan.activity, *(task for _, task in own.values())]
    if not bound and state.map[state.party.hex].haven and {"forage", "hunt"} & set(chosen):
        barren = f"There is nothing to forage or hunt in {place_name(state, state.party.hex)}. Go out, or use "
        raise HexcrawlError("bad-order", barren, Run("buy ITEM N"), ".")
    leads = [who for who, task in own.values() if task == "lead"]
    if len(leads) > 1:
        raise HexcrawlError("bad-order", "Only one traveller can lead.")
    return replace(plan, tasks=tuple(own.values()), lead=leads[0] if leads else plan.lead)


def is_marching(turn: Turn, plan: Plan) -> bool:
    party = turn.party
    return plan.heading is not None or plan.goal not in (None, party.believed) or plan.end_at not in (None, party.hex)


def begin_watch(turn: Turn, today: Today) -> str:
    """Settle what the watch is for. A watch for travel with nowhere to go is counted as rest."""
    rules, plan, place = turn.state.rules, today.plan, turn.party.watch
    marching = is_marching(turn, plan) and bool(today.travellers)
    if watches := watches_of(rules):
        today.watch, today.dark = watches[place].name, is_dark(turn.state)
        today.time = DAY // sum(watch.usual == "travel" for watch in watches)
        activity = _chosen(turn, today, watches, marching=marching) if today.travellers else "rest"
    else:
        activity = plan.activity or "travel"
        today.forced = marching and plan.push
        if today.forced and rules.push:
            today.time = DAY * (100 + (rules.push.farther or 50)) // 100
    today.spent += ("rest" if activity == "travel" and not marching else activity,)
    if today.spent[-1] == "travel":
        today.pace = plan.pace
    elif watches and plan.pace != today.pace:
        today.plan = replace(plan, pace=today.pace)
    if watches or today.forced or activity != "travel" or plan.tasks:
        _share_out_tasks(rules.day or Day(), today)
        if not turn.terse:
            own = {who.name: task for who, task in plan.tasks}
            turn.emit(WatchBegun(today.watch, place + 1, today.spent[-1], today.dark, today.forced, own))
    return activity


def _share_out_tasks(day: Day, today: Today) -> None:
    for who, task in today.plan.tasks if today.spent[-1] == "travel" else ():
        if task not in day.on_the_march:
            could = f" Only {' and '.join(day.on_the_march)} can be." if day.on_the_march else ""
            raise HexcrawlError("bad-order", f"{who.name}={task} cannot be done on the march.{could}")
    if day.sleepless:
        own = {who.id: task for who, task in today.plan.tasks}
        today.rested.update(who.id for who in today.active if own.get(who.id, today.spent[-1]) in SLEEPING)


def _chosen(turn: Turn, today: Today, watches: tuple[Watch, ...], *, marching: bool) -> str:
    plan, push, place = today.plan, turn.state.rules.push, turn.party.watch
    usual = [watch.usual for watch in watches]
    activity = plan.activity or usual[place]
    pressing_on = marching and plan.push and not plan.activity and "travel" in usual[:place]
    if not marching or (activity != "travel" and not pressing_on):
        return activity
    past = today.spent.count("travel") - usual.count("travel")
    today.forced = bool(push and plan.push and 0 <= past < (push.watches or 1))
    if past < 0 or today.forced:
        return "travel"
    if plan.activity:
        could = push and past < (push.watches or 1)
        advice = (" For a forced march, add ", Flag("--push"), ".") if could else ()
        raise HexcrawlError("bad-order", "The party has marched all that it can today.", *advice)
    return "rest" if activity == "travel" else activity


@cache
def _kept() -> Any:
    """The type of a paused day's record. Working it out takes longer than a watch does."""
    types = {field.name: field.type for field in fields(Today) if field.name not in _FOUND_AGAIN}
    return TypedDict("Kept", types | {"at_dawn": list[tuple[Coord, Charted]]}, total=False)  # type: ignore[operator]


def pause(turn: Turn, today: Today) -> None:
    if turn.rehearsed:
        turn.paused = today
    else:
        kept = {name: getattr(today, name) for name in _kept().__annotations__}
        written = msgspec.to_builtins(kept | {"at_dawn": list(today.at_dawn.items())}, order="deterministic")
        turn.state.records.shelf(PAUSED, turn.state.scope).put("", written)
    turn.party.watch += 1
    turn.party.dusk_orders = today.plan.dusk_orders


def resume(turn: Turn, now: Today) -> Today:
    """The party, its place and its plan are as they stand `now`, since the GM may have changed any of them."""
    if today := turn.paused:
        for name in _FOUND_AGAIN:
            setattr(today, name, getattr(now, name))
    else:
        written = turn.state.records.shelf(PAUSED, turn.state.scope).get("")
        kept = msgspec.convert(written or {}, _kept(), str_keys=True)
        today = replace(now, **kept | {"at_dawn": dict(kept.get("at_dawn", ()))})
    today.earlier, today.extra_steps = len(today.steps), 0
    today.forced = today.stalled = today.delayed = False
    return today


def end_watches(state: State) -> None:
    state.records.shelf(PAUSED, state.scope).put("", None)
    state.party.watch, state.party.dusk_orders = 0, None
