"""A whole campaign as JSON Lines: its records in a fixed order, then its history, which only grows at the end.

Stored JSON is embedded byte for byte, since undo compares records as text.
"""

import zlib
from collections.abc import Iterator
from typing import Annotated, Literal, TextIO

import msgspec
from msgspec import Meta, Raw, Struct

from hexcrawl.errors import HexcrawlError
from hexcrawl.records import Change
from hexcrawl.store import tables
from hexcrawl.store.database import Database
from hexcrawl.store.log import Log, Step, StepState
from hexcrawl.store.opening import Row

LONGEST_LINE = 100_000_000

_Number = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
_NOTHING = Raw(b"null")


class _Line(Struct, tag_field="is", forbid_unknown_fields=True):
    pass


class _Start(Struct, kw_only=True):
    format: Literal["hexcrawl campaign"]
    revision: str


class _Record(_Line, tag="record"):
    at: tuple[str, str, str]
    data: Raw


class _Operation(_Line, tag="operation"):
    id: _Number
    party: str
    command: list[str]


class _Step(_Line, tag="step"):
    state: StepState
    day: _Number
    days: _Number


class _Event(_Line, tag="event"):
    event: Raw


class _Change(_Line, tag="change"):
    at: tuple[str, str, str]
    before: Raw
    after: Raw


class _End(_Line, tag="end"):
    lines: int


_Entry = _Record | _Operation | _Step | _Event | _Change | _End
_decode = msgspec.json.Decoder(_Entry).decode
_encode = msgspec.json.Encoder().encode


def lines_of(database: Database) -> Iterator[bytes]:
    yield _encode(_Start(format="hexcrawl campaign", revision=tables.REVISION)) + b"\n"
    count = 2
    for entry in _entries_of(database):
        yield _encode(entry) + b"\n"
        count += 1
    yield _encode(_End(count)) + b"\n"


def _entries_of(database: Database) -> Iterator[_Entry]:
    # Sorted here, since a server sorts by its own language.
    for kind, scope, key, data in sorted(database.records(), key=_in_order):
        yield _Record((kind, scope, key), Raw(data))
    log = Log(database)
    operations = log.operations()
    for step in log.every_step():
        if row := operations.pop(step.operation, None):
            party, command = row
            yield _Operation(step.operation, party, msgspec.json.decode(command, type=list[str]))
        yield _Step(step.state, step.day, step.days)
        yield from map(_Event, msgspec.json.decode(zlib.decompress(step.packed_events), type=list[Raw]))
        for change in step.changes:
            before, after = (_NOTHING if data is None else Raw(data) for data in (change.before, change.after))
            yield _Change((change.kind, change.scope, change.key), before, after)


def _in_order(record: tuple[str, ...]) -> tuple[str, str, int, str]:
    """Day 10 follows day 9."""
    kind, scope, key, _ = record
    return kind, scope, len(key) if key.isdigit() else 0, key


def revision_in(first_line: str | bytes) -> str | None:
    """None unless this is how an export begins."""
    try:
        return msgspec.json.decode(first_line, type=_Start).revision
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def rows_in(file: TextIO, name: str) -> Iterator[Row]:
    """The rows of an export whose first line has been read."""
    operation: _Operation | None = None
    step: _Step | None = None
    seen: set[tuple[str, str, str]] = set()
    place, events, changes = 0, list[Raw](), list[Change]()
    for number, entry in _entries_in(file, name):
        if step and operation and not isinstance(entry, _Event | _Change):
            made = Step.of(step.day, step.days, events, changes, step.state)
            yield "steps", made.row(operation.id, place, operation.party)
            step, place, events, changes = None, place + 1, [], []
        match entry:
            case _Record((kind, scope, key), data) if data != _NOTHING and entry.at not in seen:
                seen.add(entry.at)
                yield "records", {"kind": kind, "scope": scope, "key": key, "data": _text(data)}
            case _Operation() if entry.id > (operation.id if operation else 0):
                operation, place = entry, 0
                yield "operations", {"id": entry.id, "party": entry.party, "command": _encode(entry.command).decode()}
            case _Step() if operation:
                step = entry
            case _Event(event) if step:
                events.append(event)
            case _Change(at, before, after) if step:
                changes.append(Change(*at, _text(before), _text(after)))
            case _End():
                pass
            case _:
                raise _damaged(name, f"line {number:,} is out of place")


def _entries_in(file: TextIO, name: str) -> Iterator[tuple[int, _Entry]]:
    count, end = 1, None
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 2):
        if line.isspace():
            continue
        try:
            entry = _decode(line.encode())
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            merge = line.startswith(("<<<<<<<", "=======", ">>>>>>>"))
            cause = "is left from a merge, and campaigns cannot be merged" if merge else "is broken"
            raise _damaged(name, f"line {number:,} {cause}") from None
        count, end = count + 1, entry.lines if isinstance(entry, _End) else None
        yield number, entry
    if end is None:
        raise _damaged(name, "it is cut short")
    if end != count:
        raise _damaged(name, f"it has {count:,} lines, and was written with {end:,}")


def _text(data: Raw) -> str | None:
    return None if data == _NOTHING else bytes(data).decode()


def _damaged(name: str, cause: str) -> HexcrawlError:
    return HexcrawlError("damaged", f"{name} cannot be restored: {cause}. Use another copy of it.")
