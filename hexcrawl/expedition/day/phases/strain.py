"""Levels of exhaustion, or whatever the rules call it: taking them, sleeping them off, and dying of them."""

from collections.abc import Container

from hexcrawl.expedition.core.events import Death, Exhaustion
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.rules.schema import Ruleset


def exhaust(turn: Turn, who: Member, cause: str, levels: int = 1, aloud: str | None = None) -> None:
    if levels and (strain := turn.state.rules.strain):
        who.tire(cause, levels)
        if turn.state.muster:
            turn.state.muster.hale = False
        if not turn.terse:
            turn.emit(Exhaustion(who.name, cause, levels, who.exhaustion, strain.name, aloud))
        die_if_spent(turn, who)


def is_deadly(rules: Ruleset, levels: int) -> bool:
    return bool(rules.strain and rules.strain.limit and levels >= rules.strain.limit)


def die_if_spent(turn: Turn, who: Member) -> None:
    rules = turn.state.rules
    if rules.strain and who.status != "dead" and is_deadly(rules, who.exhaustion):
        turn.state.bury(who)
        turn.emit(Death(who.name, rules.strain.name))


def sleep(turn: Turn, who: Member, abiding: Container[str] = ()) -> None:
    """A night's rest takes off levels whose cause is gone: neither a disease nor one of the `abiding`."""
    if not (strain := turn.state.rules.strain):
        return
    left = strain.rest
    for cause in causes_of(turn.state.rules, who):
        if left and cause not in abiding and cause not in who.diseases:
            levels = min(left, who.exhaustion_by_cause[cause])
            left -= levels
            who.tire(cause, -levels)
            if not turn.terse:
                turn.emit(Exhaustion(who.name, cause, -levels, who.exhaustion, strain.name))


def causes_of(rules: Ruleset, who: Member) -> list[str]:
    """In the order in which their levels go: the rules' own hazards first, and diseases last."""
    if len(who.exhaustion_by_cause) < 2:
        return list(who.exhaustion_by_cause)
    places = {name: place for place, (name, _) in enumerate(rules.hazards)}
    return sorted(who.exhaustion_by_cause, key=lambda it: (it in who.diseases, places.get(it, len(places)), it))
