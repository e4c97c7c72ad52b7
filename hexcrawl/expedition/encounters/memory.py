"""Which rows of a table can come: those that fit, have rested, are not spent, and whose thread is due."""

from functools import lru_cache
from zlib import crc32

from msgspec.structs import replace

from hexcrawl.dice.rolling import total_of
from hexcrawl.dice.tables import FITS, Drawn, Row, Table, draw
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.seasons import season_on
from hexcrawl.names import fold
from hexcrawl.records import Kind
from hexcrawl.rules.schema import Ruleset

USUAL_MEMORY = 10
MONTH = 30
"""No row comes a third time within these days, while others remain."""
RIPENING = 3
"""The days between a row and one that follows from it."""
KEPT = 100
_TRIES = 12

# Each party keeps its own, so that one's undo leaves the others' alone.
LATELY = Kind("table-lately", tuple[tuple[int, ...], tuple[int, ...]], str)
"""For each table, the `low` of its latest rows, and their days."""
MET = Kind("row-met", int, str)
"""The day of each row that has an id or comes only once."""


def with_memory(rules: Ruleset, memory: int | None) -> Ruleset:
    """Unless the rules have their own."""
    if rules.encounters.memory is not None:
        return rules
    return replace(rules, encounters=replace(rules.encounters, memory=memory))


@lru_cache(maxsize=4096)
def fits(when: tuple[str, ...], situation: tuple[str | None, ...]) -> bool:
    """`situation` has a word of each pair in `FITS` and then the season. Anything fits a None."""
    seasons = set(when).difference(*FITS)
    return all(
        now is None or now in when or not any(word in choices for word in when)
        for now, choices in zip(situation, (*FITS, seasons), strict=True)
    )


def mark_of(table: Table, row: Row) -> str | None:
    """What it is remembered by for good. It does not hang on the row's faces, which a new import may move."""
    if row.id:
        return fold(row.id)
    return f"{fold(table.name)} {crc32(row.text.encode()):x}" if row.once or row.after else None


def _rests(row: Row) -> bool:
    """A row that only leads to another table leaves the resting to that one."""
    return not (row.often or (row.aloud is None and "[[table:" in row.text))


def day_met(state: State, mark: str | None) -> int | None:
    """The first on which any party met it."""
    if mark is None:
        return None
    first = state.records.shelf(MET, state.scope).get(mark)
    for scope in state.others:
        if (day := state.records.shelf(MET, scope).get(mark)) and not (first and first <= day):
            first = day
    return first


class Drawing:
    """One roll on a table and on those that it leads to. It is forgotten unless it is kept."""

    def __init__(self, turn: Turn, situation: tuple[str | None, ...] = (None, None, None), memory: int = 0) -> None:
        self._dice, self._state = turn.dice, turn.state
        self._situation = (*situation, season_on(turn.state, turn.party.day))
        self._memory = memory or turn.state.rules.encounters.memory or 0
        self._lately = turn.state.records.shelf(LATELY, turn.state.scope)
        self._chosen: list[tuple[Table, Row]] = []

    def draw(self, table: Table, subject: str) -> Drawn:
        return draw(table, self._dice, self._state.table, subject, self._choose)

    def keep(self) -> None:
        state, day = self._state, self._state.party.day
        for table, row in self._chosen:
            if (mark := mark_of(table, row)) and not (met := state.records.shelf(MET, state.scope)).get(mark):
                met.put(mark, day)
            if self._memory and table.name and _rests(row):
                lows, days = self._lately.get(name := fold(table.name)) or ((), ())
                if days and (days[0] <= day - MONTH or len(days) >= KEPT):
                    old = sum(then <= day - MONTH for then in days[: -self._memory]) if days[0] <= day - MONTH else 0
                    first = max(old, len(lows) + 1 - KEPT)
                    lows, days = lows[first:], days[first:]
                self._lately.put(name, ((*lows, row.low), (*days, day)))

    def _choose(self, table: Table, total: int, name: str, by_hand: bool) -> int:
        lows, days = self._lately.get(fold(table.name)) or ((), ()) if self._memory else ((), ())
        row = table.row(total)
        if not (by_hand or self._is_fresh(table, row, lows, days)):
            total = self._instead(table, total, f"{name} again", lows, days)
            row = table.row(total)
        self._chosen.append((table, row))
        return total

    def _instead(self, table: Table, fell: int, name: str, lows: tuple[int, ...], days: tuple[int, ...]) -> int:
        """A thread that is due; else a new roll, which keeps the odds; else one of those that have rested longest."""
        for row in table.threads:
            if self._can_come(table, row):
                return row.low
        unseen = self._dice.unseen()
        for _ in range(_TRIES):
            if self._is_fresh(table, table.row(total := total_of(table.dice, unseen, name)), lows, days):
                return total
        latest = {low: place for place, low in enumerate(lows)}
        rows = [row for row in table.rows if self._can_come(table, row)]
        if fresh := [row for row in rows if self._is_fresh(table, row, lows, days)]:
            return fresh[unseen.roll(name, len(fresh)) - 1].low
        # Not always the very longest, or a short table would go round in one order for ever.
        rows = sorted(rows, key=lambda row: latest[row.low])[: min(3, (len(rows) + 1) // 2)]
        return rows[unseen.roll(name, len(rows)) - 1].low if rows else fell

    def _is_fresh(self, table: Table, row: Row, lows: tuple[int, ...], days: tuple[int, ...]) -> bool:
        if row.low in lows:
            if row.low in lows[-self._memory :]:
                return False
            since = self._state.party.day - MONTH
            if (
                lows.count(row.low) > 1
                and sum(low == row.low and day > since for low, day in zip(lows, days, strict=True)) > 1
            ):
                return False
        return self._can_come(table, row)

    def _can_come(self, table: Table, row: Row) -> bool:
        if row.after:
            begun = day_met(self._state, fold(row.after))
            if begun is None or begun + RIPENING > self._state.party.day:
                return False
        if row.when and not fits(row.when, self._situation):
            return False
        return not ((row.once or row.after) and day_met(self._state, mark_of(table, row)))
