"""The seasons of a ruleset, and which of them a day falls in."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from hexcrawl.rules.calendar import Calendar, Name, reckoning

_Word = Annotated[Name, Meta(title="word")]


class Season(Struct, frozen=True, forbid_unknown_fields=True):
    starts: Name
    """A date with no year. It lasts until another starts."""
    weather: dict[_Word, Annotated[int, Meta(ge=0, le=1000)]] = {}
    """Its own table: each kind with its highest face."""
    foraging: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    """Added to a forager's test, or to the faces that succeed."""
    dark: tuple[_Word, ...] | None = None
    """The watches that are dark, in place of those that usually are."""
    finds: Name | None = None
    """The dice of a forager's yield, in place of the usual ones."""


def season_of(seasons: dict[str, Season], calendar: Calendar | None, day: int) -> str | None:
    if not (seasons and calendar):
        return None
    date = reckoning(calendar).date(day)
    today = reckoning(calendar).calendar.months.index(date.month), date.day
    starts = sorted((_start(calendar, season.starts), name) for name, season in seasons.items())
    # The year's last season runs on into the next.
    return next((name for start, name in reversed(starts) if start <= today), starts[-1][1])


@cache
def _start(calendar: Calendar, date: str) -> tuple[int, int]:
    return reckoning(calendar).yearly(date)
