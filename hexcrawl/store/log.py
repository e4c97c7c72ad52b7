"""The log of operations. Nothing is ever erased from it: undo only marks steps, and applies their changes backwards."""

import shlex
import zlib
from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, Literal

import msgspec
from msgspec import Struct

from hexcrawl.errors import Flag, HexcrawlError, Remark, Run
from hexcrawl.records import Change
from hexcrawl.store.database import Database

StepState = Literal["done", "undone", "dropped", "fixed"]
"""`undone` can be redone, and `dropped` no longer can. Undo passes over what is `fixed`: `new`, `undo` and `redo`."""

STANDING = ("done", "fixed")

Place = tuple[str, str, str]
"""A record's kind, scope and key."""

_PAGE = 100
_BULKY = 50_000
_ACTED = "acted"
_COLUMNS = ("day", "days", "events", "changes", "state", "operation", "place", "party")
"""Of `steps`, in the order of `Step`."""
_STEPS = f"SELECT {', '.join(_COLUMNS)} FROM steps"
_ADD_OPERATION = "INSERT INTO operations (id, party, command) VALUES (:id, :party, :command)"
_MARK = "UPDATE steps SET state = :to WHERE operation = :o AND place = :p"
_DROP_UNDONE = "UPDATE steps SET state = 'dropped' WHERE party = :party AND state = 'undone'"


class Step(Struct):
    """One day of an operation, or all of one that plays no day by itself."""

    day: int
    days: int
    packed_events: bytes = msgspec.field(name="events")
    packed_changes: bytes = msgspec.field(name="changes")
    state: StepState = "done"
    operation: int = 0
    place: int = 0
    party: str = ""

    @classmethod
    def of(
        cls,
        day: int,
        days: int,
        events: Sequence[object],
        changes: Sequence[Change],
        state: StepState = "done",
    ) -> "Step":
        return cls(day, days, _pack(events), _pack(changes), state)

    def row(self, operation: int, place: int, party: str) -> dict[str, Any]:
        own: dict[str, Any] = msgspec.to_builtins(self, builtin_types=[bytes])
        return own | {"operation": operation, "place": place, "party": party}

    @property
    def events(self) -> list[dict[str, Any]]:
        return msgspec.json.decode(zlib.decompress(self.packed_events), type=list[dict[str, Any]])

    @property
    def changes(self) -> list[Change]:
        return msgspec.json.decode(zlib.decompress(self.packed_changes), type=list[Change])


class Logged(Struct):
    id: int
    party: str
    command: list[str]
    steps: list[Step]


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._execute = database.execute

    def head(self) -> int:
        return self._database.scalar("SELECT max(id) FROM operations") or 0

    def append(self, party: str, command: Sequence[str], made: Sequence[Step]) -> int:
        operation = self.head() + 1
        if any(step.state == "done" for step in made):
            self._execute(_DROP_UNDONE, party=party)
        self._execute(_ADD_OPERATION, id=operation, party=party, command=msgspec.json.encode(command).decode())
        self._database.insert("steps", _COLUMNS, [step.row(operation, place, party) for place, step in enumerate(made)])
        return operation

    def operations(self) -> dict[int, tuple[str, str]]:
        """Each one's party, and its command as it is stored."""
        rows = self._execute("SELECT id, party, command FROM operations")
        return {number: (party, command) for number, party, command in rows}

    def said(self, operation: int) -> str:
        """Its command, as it would be typed."""
        command = self._database.scalar("SELECT command FROM operations WHERE id = :id", id=operation)
        return shlex.join(msgspec.json.decode(command, type=list[str]))

    def read(self, since: int = 0, last: int | None = None, party: str | None = None) -> list[Logged]:
        """The operations after `since`, oldest first; only the `last` few of them if that is given."""
        whose, limit = "" if party is None else "AND party = :party", "" if last is None else "LIMIT :last"
        query = f"SELECT id, party, command FROM operations WHERE id > :since {whose} ORDER BY id DESC {limit}"
        found = reversed(self._execute(query, since=since, party=party, last=last))
        logged = {number: Logged(number, who, msgspec.json.decode(command), []) for number, who, command in found}
        if logged:
            rows = self._execute(f"{_STEPS} WHERE operation >= :first ORDER BY operation, place", first=min(logged))
            for step in starmap(Step, rows):
                if step.operation in logged:
                    logged[step.operation].steps.append(step)
        return list(logged.values())

    def walk(self, party: str | None, state: Literal["done", "undone"]) -> Iterator[Step]:
        """A party's steps, or everyone's, in the order that undo (`done`) or redo (`undone`) meets them."""
        if party is None and state == "undone":
            return self._last_undone_first()
        whose = "" if party is None else "party = :party AND "
        return self._paged(f"{whose}state = :state", backwards=state == "done", party=party, state=state)

    def _last_undone_first(self) -> Iterator[Step]:
        """For one party that is the oldest first. Parties undo in any order, which only the undos' events tell."""
        waiting = {row[0] for row in self._execute("SELECT DISTINCT operation FROM steps WHERE state = 'undone'")}
        for step in self._paged("state = 'fixed'", backwards=True):
            if not waiting:
                return
            for event in reversed(step.events):
                if event["kind"] == "undo" and event["operation"] in waiting:
                    waiting.remove(event["operation"])
                    yield from self._paged("operation = :id AND state = 'undone'", id=event["operation"])

    def checksums(self) -> list[tuple[bytes, ...]]:
        """One for each step: the four bytes with which zlib ends. A copy that went another way has others."""
        ends = ", ".join(f"substr({packed}, length({packed}) - 3)" for packed in ("events", "changes"))
        return list(map(tuple, self._execute(f"SELECT {ends} FROM steps ORDER BY operation, place")))

    def touched_from(self, first: int) -> set[Place]:
        """Every record that this operation or a later one may have changed, by undoing or redoing too."""
        made = list(self._paged("operation >= :first", first=first))
        events = (event for step in made if step.state == "fixed" for event in step.events)
        for turned in {event["operation"] for event in events if event["kind"] in ("undo", "redo")}:
            made += self._paged("operation = :id", id=turned) if turned < first else ()
        return {(change.kind, change.scope, change.key) for step in made for change in step.changes}

    def every_step(self) -> Iterator[Step]:
        return self._paged()

    def turn_over(self, chosen: Sequence[Step], *, undo: bool) -> None:
        """Undo or redo steps, in the order given, unless another party has built on their records."""
        how = "undone" if undo else "redone"
        later = self._touched_since(chosen)
        held: dict[Place, str | None] = {}
        changes = []
        for step in chosen:
            for change in step.changes:
                place = (change.kind, change.scope, change.key)
                before, after = (change.after, change.before) if undo else (change.before, change.after)
                # Whatever a party does rests on its having been formed.
                places = [place, (_ACTED, "", change.key)] if change.kind == "party" and after is None else [place]
                for other in filter(None, map(later.get, places)):
                    if other.operation > step.operation:
                        raise self._conflict(step, how, other, change)
                if (held[place] if place in held else self._database.one(*place)) != before:
                    raise HexcrawlError(
                        "conflict",
                        f"{self._named(step)} cannot be {how}: another party's undo or redo has changed"
                        f" {_record(change)} since.",
                    )
                held[place] = after
                changes.append(Change(*place, before, after))
            if not undo:
                # It stands now, and the next to be redone may be older.
                later |= {place: step for place in _touched(step) if later.get(place, step).operation <= step.operation}
        self._database.apply(changes)
        self._database.execute_each(
            _MARK,
            [{"o": step.operation, "p": step.place, "to": "undone" if undo else "done"} for step in chosen],
        )

    def _touched_since(self, chosen: Sequence[Step]) -> dict[Place, Step]:
        """For each record, the last step that changed it and would still stand."""
        own, touched = {(step.operation, step.place) for step in chosen}, {}
        for step in self._paged("operation > :first AND state = 'done'", first=min(own)[0]):
            if (step.operation, step.place) not in own:
                touched.update(dict.fromkeys(_touched(step), step))
        return touched

    def _conflict(self, step: Step, how: str, other: Step, change: Change) -> HexcrawlError:
        together = Remark(" Or take every party back together: add ", Flag("--all-parties"), ".")
        return HexcrawlError(
            "conflict",
            f"{self._named(step)} cannot be {how}: {other.party} has since changed {_record(change)}, in operation"
            f" {other.operation} ({self.said(other.operation)}). Take that back first, with ",
            Run(f"undo --party {shlex.quote(other.party)}"),
            ".",
            together if how == "undone" else "",
        )

    def _named(self, step: Step) -> str:
        return f"Operation {step.operation} ({self.said(step.operation)})"

    def _paged(self, where: str = "1 = 1", *, backwards: bool = False, **values: object) -> Iterator[Step]:
        """A page at a time, since a server would send every row before the first could be read."""
        way, beyond = ("DESC", "<") if backwards else ("ASC", ">")
        order, onward = f"ORDER BY operation {way}, place {way} LIMIT {_PAGE}", ""
        while page := list(starmap(Step, self._execute(f"{_STEPS} WHERE {where} {onward} {order}", **values))):
            yield from page
            if len(page) < _PAGE:
                return
            onward = f"AND (operation, place) {beyond} (:o, :p)"
            values |= {"o": page[-1].operation, "p": page[-1].place}


def _touched(step: Step) -> list[Place]:
    return [(_ACTED, "", step.party), *((change.kind, change.scope, change.key) for change in step.changes)]


def _record(change: Change) -> str:
    """A record, as a GM would call it."""
    value = msgspec.json.decode(change.after or change.before or "null")
    if change.kind in ("member", "party"):
        return f"the {change.kind} {value['name']}"
    return f"the same {change.kind} record"


def _pack(value: object) -> bytes:
    data = msgspec.json.encode(value)
    # A map or a set of tables is stored once, and is not worth waiting for.
    return zlib.compress(data, zlib.Z_BEST_SPEED if len(data) > _BULKY else zlib.Z_DEFAULT_COMPRESSION)
