"""Keeping a campaign safe: checking it, copying it, and bringing a copy back."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from msgspec import Struct

from hexcrawl.campaign.session import Session
from hexcrawl.errors import Flag, HexcrawlError, Run
from hexcrawl.expedition.core.state import State, standing_parties
from hexcrawl.expedition.parties.agreement import disagreements
from hexcrawl.location import is_address
from hexcrawl.records import Records
from hexcrawl.store.database import refuse_if_newer
from hexcrawl.store.opening import Row, connect, creating, fill, refuse_to_overwrite, rows_of

_FAULTS_SHOWN = 5


class Extent(Struct, frozen=True):
    """How much of a campaign was checked or copied."""

    operations: int
    day: int
    """The latest date of any party."""


def check(session: Session) -> Extent:
    with session.transaction(write=False):
        if found := _faults(session):
            raise HexcrawlError("damaged", f"{session.database.name} is damaged: {found}. Go back to a backup.")
        return _extent(session)


def backup(session: Session, to: str | Path) -> Extent:
    refuse_to_overwrite(to)
    with creating(to) as copy:
        # Read in full first, so that a fault is blamed on the right one and writers wait least.
        with session.transaction(write=False):
            rows, extent = list(rows_of(session.database)), _extent(session)
        fill(copy, rows)
    return extent


def export(session: Session, path: str | Path) -> Extent:
    from hexcrawl.formats.files.saving import save
    from hexcrawl.store.archive import lines_of, revision_in

    if is_address(path):
        raise HexcrawlError("bad-address", "An export is a file. To copy to a server, use ", Run("backup"), ".")
    if (start := _first_line(Path(path)) if os.path.lexists(path) else b"") and not revision_in(start):
        raise HexcrawlError("file-exists", f"{path} already exists, and is not an export. Choose another name.")
    with session.transaction(write=False):
        text, extent = b"".join(lines_of(session.database)), _extent(session)
    save(Path(path), text)
    return extent


def restore(source: str | Path, to: str | Path, *, force: bool = False) -> Extent:
    from hexcrawl.store.tables import upgrade

    refuse_to_overwrite(to)
    with _reading(source) as (name, revision, rows), creating(to, revision) as database:
        fill(database, rows)
        upgrade(database.for_sqlalchemy())
        restored = Session(database)
        with restored.transaction(write=False):
            if not force and (found := _faults(restored)):
                raise HexcrawlError(
                    "damaged", f"{name} is damaged: {found}. ", Flag("--force"), " restores it all the same."
                )
            return _extent(restored)


def _faults(session: Session) -> str:
    from hexcrawl.store.audit import faults

    found = list(islice(faults(session.database), _FAULTS_SHOWN + 1))
    if not found:
        records = Records(session.database)
        state = State(records, standing_parties(records)[0].name)
        if state.others:
            state.weather.load()
            parties = state.parties.values()
            days = range(min(party.formed for party in parties), max(party.day for party in parties))
            found = list(disagreements(state, days))
    return "; ".join(found[:_FAULTS_SHOWN]) + ("; and more" if len(found) > _FAULTS_SHOWN else "")


def _extent(session: Session) -> Extent:
    return Extent(session.log.head(), max(party.day for party in standing_parties(Records(session.database))))


@contextmanager
def _reading(source: str | Path) -> Iterator[tuple[str, str, Iterator[Row]]]:
    """The name, revision and rows of an export or a backup, which is left as it is."""
    from hexcrawl.store.archive import revision_in, rows_in

    start = b"" if is_address(source) else _first_line(Path(source))
    if revision := revision_in(start):
        refuse_if_newer(str(source), revision)
        with Path(source).open(encoding="utf-8-sig", errors="surrogateescape") as file:
            file.readline()
            yield str(source), revision, rows_in(file, str(source))
    elif is_address(source) or start.startswith(b"SQLite format 3\0"):
        with closing(connect(source)) as backup, backup.transaction(write=False):
            name, revision, rows = backup.name, backup.revision(), list(rows_of(backup))
        yield name, revision, iter(rows)
    else:
        raise HexcrawlError("not-a-campaign", f"{source} is neither a backup nor an export, in UTF-8, of a campaign.")


def _first_line(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.readline(1000).removeprefix("\ufeff".encode())
    except OSError as error:
        raise HexcrawlError("unreadable-file", f"Cannot read {path}: {error.strerror}.") from None
