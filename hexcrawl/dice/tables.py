"""Random tables."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexcrawl.dice.rolling import total_of
from hexcrawl.dice.source import Dice
from hexcrawl.errors import HexcrawlError

MARKUP = re.compile(r"\[\[(?:table:(?P<table>[^\[\]]+)|(?P<dice>[^\[\]]+))\]\]")
"""`[[2d4]]` in a row's text is rolled, and `[[table:Name]]` is a roll on another table."""

ROLLED_COUNT = re.compile(r"\(([^()]+)\)(?=d[\d%])")
"""The `(1d4)` of `[[(1d4)d6]]`, which is rolled first."""

MAX_NESTED_ROLLS = 100

RowKind = Literal["creature", "people", "hazard", "sign", "site"]
Mood = Literal["attacks", "hostile", "unsure", "indifferent", "friendly"]

FITS = (("moving", "camp"), ("afloat", "ashore"), ("day", "night"))


class Hazard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    save: str | None = None
    """The ability or skill that is rolled. With none, nobody escapes it."""
    dc: Annotated[int, Meta(ge=1, le=100)] | None = None
    damage: str | None = None
    half: bool = False
    """Those who save still take half."""
    who: Literal["all", "one", "best"] = "all"
    """It befalls every traveller, or `one` by lot; or the `best` at it rolls for all."""
    strain: Annotated[int, Meta(ge=0, le=100)] = 0
    effect: str | None = None
    """What else befalls those who fail, in a few words."""
    lose: dict[str, str] = {}
    """Dice of each item, from the stores, once, if anyone fails."""


class Row(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    low: int
    high: int
    text: str
    """For the GM."""
    aloud: str | None = None
    """What the players notice first. It is the only part of a row that they are shown."""
    creatures: tuple[str, ...] = ()
    """Each is counted by the inline roll in the same position, or is alone if there is none."""
    site: str | None = None
    cr: str | None = None
    sanity: str | None = None
    kind: RowKind | None = None
    attitude: Mood | None = None
    """In place of a roll."""
    hiding: bool | None = None
    """Unless it says, creatures hide if they are skilled at it."""
    lair: bool = False
    hazard: Hazard | None = None
    when: tuple[str, ...] = ()
    """Where it fits: one of the words that it gives of each pair in `FITS`, and one of the seasons that it gives."""
    once: bool = False
    often: bool = False
    """It needs no rest, as "nothing happens" does not."""
    id: str | None = None
    after: str | None = None
    """It comes once, some days after the row with this `id`, in any table."""


class Table(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    dice: str
    rows: tuple[Row, ...]

    @cached_property
    def _found(self) -> dict[int, Row]:
        return {}

    @cached_property
    def threads(self) -> list[Row]:
        """The rows that follow from others."""
        return [row for row in self.rows if row.after]

    def row(self, total: int) -> Row:
        if found := self._found.get(total):
            return found
        for row in self.rows:
            if row.low <= total <= row.high:
                return self._found.setdefault(total, row)
        return Row(total, total, f"The table {self.name} has no row for {total}: the GM decides.", often=True)


class Drawn(Struct, frozen=True, gc=False):
    total: int
    row: Row
    text: str
    creatures: dict[str, int]
    passed: int | None = None
    """The total that fell first, if its row could not come."""


def references(row: Row) -> list[str]:
    """The tables that it leads to."""
    return [found["table"] for found in MARKUP.finditer(row.text) if found["table"]]


Choose = Callable[[Table, int, str, bool], int]
"""Gives the total that stands, from the table, the total that fell, the roll's name and whether the GM supplied it."""


def draw(
    table: Table, dice: Dice, find: Callable[[str], Table | None], subject: str = "", choose: Choose | None = None
) -> Drawn:
    """Roll `table` on the table and `number` for the dice in its text. `find` gives the tables it refers to."""
    return _draw(table, dice, find, f":{subject}" if subject else "", count(), choose)


def _draw(
    table: Table,
    dice: Dice,
    find: Callable[[str], Table | None],
    suffix: str,
    rolls: Iterator[int],
    choose: Choose | None,
) -> Drawn:
    if next(rolls) > MAX_NESTED_ROLLS:
        raise HexcrawlError("bad-table", f"The table {table.name} leads to other tables without end.")
    supplied, name = dice.supplied, "table" + suffix
    total = fell = total_of(table.dice, dice, name)
    if choose:
        total = choose(table, fell, name, dice.supplied > supplied)
    row = table.row(total)
    text, numbers = row.text, []
    if "[[" in text:
        text, *marked = _pieces(text)
        for place in range(0, len(marked), 3):
            leads_to, expression, after = marked[place : place + 3]
            if expression:
                numbers.append(_number(expression, dice, "number" + suffix))
                text += f"{numbers[-1]}{after}"
            elif other := find(leads_to):
                text += _draw(other, dice, find, suffix, rolls, choose).text + after
            else:
                text += f"(roll on {leads_to}){after}"
    creatures = {}
    for creature in row.creatures:
        creatures[creature] = numbers.pop(0) if numbers else 1
    return Drawn(total, row, text, creatures, None if total == fell else fell)


_pieces = lru_cache(maxsize=4096)(MARKUP.split)


def _number(expression: str, dice: Dice, name: str) -> int:
    if "(" in expression:
        expression = ROLLED_COUNT.sub(lambda inner: str(_number(inner[1], dice, name)), expression)
    return total_of(expression, dice, name)
