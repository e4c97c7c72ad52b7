"""Keeping watch."""

from hexcrawl.expedition.core.events import Check, Event
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.rolls import best_at, make_test
from hexcrawl.expedition.day.today import Today

LOOKOUT = "lookout"
"""The task, and its test if the ruleset has one of this name."""


class Lookout(Event, tag="lookout"):
    who: str
    success: bool
    check: Check | None = None


def spots(turn: Turn, today: Today) -> bool:
    """Whether someone who keeps watch sees an encounter coming. With no test for it, they always do."""
    if not (watchers := [who for who, task in today.plan.tasks if task == LOOKOUT and turn.can_work(who)]):
        return False
    if LOOKOUT not in turn.state.rules.tests:
        return turn.emit(Lookout(watchers[0].name, True)).success
    who = best_at(turn.state.rules, LOOKOUT, watchers)
    check = make_test(turn, LOOKOUT, f"{LOOKOUT}:{who.name}", who)
    return turn.emit(Lookout(who.name, check.success, check)).success
