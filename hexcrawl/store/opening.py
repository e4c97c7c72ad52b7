"""Opening, creating and copying a campaign, wherever it is kept."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexcrawl.errors import HexcrawlError
from hexcrawl.location import is_address
from hexcrawl.store.database import Database
from hexcrawl.store.file import File

if TYPE_CHECKING:
    from hexcrawl.store.server import Server

_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
Row = tuple[str, dict[str, Any]]
"""A table's name, and the values of its columns."""

_BATCH = 1000
_KEYS = {"records": "kind, scope, key", "operations": "id", "steps": "operation, place"}
"""Of each table, parents first."""


def connect(location: str | Path) -> Database:
    """The database as it is, whatever its version."""
    return _kind(location)(str(location))


def open_current(location: str | Path) -> Database:
    database = connect(location)
    try:
        database.make_current()
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def creating(location: str | Path, revision: str = "head") -> Iterator[Database]:
    """A campaign with empty tables, to fill in one transaction."""
    with _kind(location).creating(str(location)) as database:
        database.make_tables(revision)
        yield database


def refuse_to_overwrite(location: str | Path) -> None:
    _kind(location).refuse_to_overwrite(str(location))


def _kind(location: str | Path) -> "type[File | Server]":
    if not is_address(location):
        return File
    if (scheme := str(location).split(":")[0].lower()) not in _SCHEMES:
        raise HexcrawlError("bad-address", f"A campaign is a file or a postgresql:// address, not {scheme}://.")
    try:
        from hexcrawl.store.server import Server
    except ImportError:
        raise HexcrawlError(
            "no-driver",
            "A campaign on PostgreSQL needs the `postgres` extra."
            " In hexcrawl's folder: pipx install --force '.[postgres]'",
        ) from None
    return Server


def rows_of(database: Database) -> Iterator[Row]:
    """The database is asked for its columns, so that any version will do."""
    for table, key in _KEYS.items():
        columns = database.columns(table)
        for row in database.execute(f"SELECT * FROM {table} ORDER BY {key}"):
            yield table, dict(zip(columns, row, strict=True))


def fill(database: Database, rows: Iterable[Row]) -> None:
    columns = {table: database.columns(table) for table in _KEYS}
    waiting: dict[str, list[dict[str, Any]]] = {table: [] for table in _KEYS}

    def flush() -> None:
        for table, batch in waiting.items():
            if batch and (odd := batch[0].keys() ^ set(columns[table])):
                raise HexcrawlError("damaged", f"The campaign to copy is damaged, in the column {table}.{min(odd)}.")
            database.insert(table, columns[table], batch)
            batch.clear()

    for name, row in rows:
        waiting[name].append(row)
        if len(waiting[name]) >= _BATCH:
            flush()
    flush()
