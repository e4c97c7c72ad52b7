"""The season of a day."""

from hexcrawl.expedition.core.state import State
from hexcrawl.rules.seasons import Season

_ANY_TIME = Season("any time")


def season_on(state: State, day: int) -> str | None:
    """Its name, or None under rules that have no seasons."""
    return state.rules.season_on(day) if state.rules.seasons else None


def is_dark(state: State) -> bool:
    """In the watch that the party is playing."""
    if not (state.rules.day and state.rules.day.watches):
        return False
    watch, dark = state.rules.day.watches[state.party.watch], season_rules(state, state.party.day).dark
    return watch.dark if dark is None else watch.name in dark


def season_rules(state: State, day: int) -> Season:
    """What the season changes, which is nothing if there is none."""
    return state.rules.seasons[name] if state.rules.seasons and (name := season_on(state, day)) else _ANY_TIME
