"""A campaign in one SQLite file."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from hexcrawl.errors import Flag, HexcrawlError, Remark, Run
from hexcrawl.location import changed
from hexcrawl.store import tables
from hexcrawl.store.database import LOCK_WAIT, Database, Values

if TYPE_CHECKING:
    from sqlalchemy import Connection

_FAULTS = {
    "NOTADB": ("not-a-campaign", Remark("is not a hexcrawl campaign. Name another file with ", Flag("-c"), ".")),
    "CORRUPT": ("damaged", "is damaged or cut short. Go back to a backup or another copy."),
    "READONLY": ("read-only", "is read-only, or its folder is. Nothing was changed."),
    "CANTOPEN": ("unreadable-file", "cannot be opened or written. Check its permissions, and its folder's."),
    "FULL": ("disk-full", "could not be saved: the disk is full. Nothing was changed."),
    "IOERR": ("disk-error", "could not be read or saved: the disk is full or failing. Nothing was changed."),
    "BUSY": ("busy", "is locked by another program. Close that, and try again."),
    "REPLACED": ("busy", "was replaced by another copy while this ran. Nothing was changed: run it again."),
    "OLDER": ("older-campaign", "was replaced by an older hexcrawl's copy. Open it again, which upgrades it."),
}


class _Stamp(NamedTuple):
    content: tuple[int, int, int]
    touched: int
    """This catches a copy that keeps the old date, but a mere change of permissions moves it too."""


class _Lent:
    """A connection that SQLAlchemy may use, but whose transaction and life are not for it to end."""

    def __init__(self, driver: sqlite3.Connection) -> None:
        self._driver = driver

    def __getattr__(self, name: str) -> Any:
        return (lambda: None) if name in ("commit", "rollback", "close") else getattr(self._driver, name)


def sqlite_uri(path: PurePath) -> str:
    """Escaped whole, since `as_uri` makes a network share's server an authority, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


class File(Database):
    def __init__(self, name: str, draft: Path | None = None) -> None:
        if not os.path.isfile(draft or name):  # noqa: PTH113 (Path's raises on a name that is too long)
            raise _missing(name)
        self.path = Path(draft or name)
        self._absolute = self.path.absolute()
        self._seen = self._stamp()
        self._current = False
        super().__init__(name)

    def _connect(self) -> None:
        address = sqlite_uri(self._absolute)
        driver = sqlite3.connect(address, uri=True, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False)
        self._driver = driver
        # The file is then written only by a commit, so any change to it before that is another program's.
        driver.execute("PRAGMA cache_spill = OFF")

    def execute(self, sql: str, /, **values: object) -> Sequence[Any]:
        return self._driver.execute(sql, values).fetchall()

    def execute_each(self, sql: str, each: Sequence[Values], /) -> None:
        self._driver.executemany(sql, each)

    def columns(self, table: str) -> list[str]:
        return [name for (name,) in self.execute("SELECT name FROM pragma_table_info(:table)", table=table)]

    def for_sqlalchemy(self) -> "Connection":
        from sqlalchemy import NullPool, create_engine

        return create_engine("sqlite://", poolclass=NullPool, creator=lambda: _Lent(self._driver)).connect()

    def _disconnect(self) -> None:
        self._driver.close()

    @classmethod
    @contextmanager
    def creating(cls, location: str) -> Iterator["File"]:
        """An empty database, in a transaction. It takes its name only once it is whole."""
        cls.refuse_to_overwrite(location)
        path = Path(location)
        draft = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(b"")
            try:
                with closing(cls(location, draft)) as database, database.transaction(write=True):
                    yield database
                changed.discard(location)
                cls.refuse_to_overwrite(location)
                draft.rename(path)
                changed.add(location)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise HexcrawlError("unwritable-file", f"Cannot create {path}: {error.strerror}.") from None

    @staticmethod
    def refuse_to_overwrite(location: str) -> None:
        if os.path.lexists(Path(location)):
            raise HexcrawlError("exists", f"{location} already exists, and is untouched. Choose another name.")
        # SQLite would play an interrupted command's journal back into whatever takes this name.
        if os.path.lexists(journal := f"{location}-journal"):
            raise HexcrawlError(
                "exists",
                f"{journal} belongs to a campaign that was called {location}. Move it with that, or delete it.",
            )

    @contextmanager
    def transaction(self, *, write: bool, keep: bool = True) -> Iterator[None]:
        """A synced folder may swap the file for another copy at any time, and heeds no lock."""
        if self._depth or self._closed:
            with super().transaction(write=write, keep=keep):
                yield
            return
        if (found := self._stamp()) is None:
            raise _missing(self.name)
        if stale := found != self._seen:
            # SQLite would trust the pages that it holds, if the other copy has been saved as many times.
            self._disconnect()
            with self._faults():
                self._connect()
            self.openings += 1
        with super().transaction(write=write, keep=keep):
            if stale and self._current and self.revision() != tables.REVISION:
                raise self._fault("OLDER")
            self._seen, locked = found, self._stamp()
            yield
            if write and keep and not (locked and (now := self._stamp()) and now.content == locked.content):
                raise self._fault("REPLACED")
        if write and keep:
            self._seen = self._stamp()

    def _stamp(self) -> _Stamp | None:
        try:
            found = self._absolute.stat()
        except OSError:
            return None
        return _Stamp((found.st_ino, found.st_size, found.st_mtime_ns), found.st_ctime_ns)

    def make_tables(self, revision: str) -> None:
        if revision != "head":
            super().make_tables(revision)
            return
        for statement in tables.SQLITE_SCHEMA.split(";"):
            self.execute(statement)

    def make_current(self) -> None:
        super().make_current()
        self._current = True

    def revision(self) -> str:
        revision = super().revision()
        # SQLite notices missing pages, but reads the missing end of the last one as zeros.
        if self._absolute.stat().st_size % self.scalar("PRAGMA page_size"):
            raise self._fault("CORRUPT")
        return revision

    def damage(self) -> list[str]:
        return [line for (line,) in self.execute("PRAGMA integrity_check(5)") if line != "ok"]

    def _begin(self, write: bool) -> str:
        return "BEGIN IMMEDIATE" if write else "BEGIN"

    def _end(self, *, keep: bool) -> None:
        (self._driver.commit if keep else self._driver.rollback)()

    def _in_transaction(self) -> bool:
        """SQLite gives up the whole transaction by itself when the disk is full."""
        return self._driver.in_transaction

    def _table_names(self) -> Iterable[str]:
        return (name for (name,) in self.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))

    def _explain(self, error: Exception) -> tuple[str, str] | None:
        # SQLAlchemy wraps it, in a migration.
        if not isinstance(cause := getattr(error, "orig", error), sqlite3.Error):
            return None
        name = getattr(cause, "sqlite_errorname", "_")
        fault = "REPLACED" if name == "SQLITE_READONLY_DBMOVED" else name.split("_")[1]
        return _FAULTS.get(fault, ("damaged", f"could not be used: {cause}."))

    def _not_a_campaign(self) -> HexcrawlError:
        return self._fault("NOTADB")

    def _fault(self, fault: str) -> HexcrawlError:
        code, message = _FAULTS[fault]
        return HexcrawlError(code, f"{self.name} ", message)

    def _back_up(self, revision: str) -> str:
        backup, copies = self.path.with_name(f"{self.path.name}.{revision}.bak"), 1
        while backup.exists():
            copies += 1
            backup = self.path.with_name(f"{self.path.name}.{revision}-{copies}.bak")
        draft = backup.with_suffix(".part")
        try:
            draft.unlink(missing_ok=True)
            # Through SQLite, since closing a plain handle on the file would drop this process's locks on it.
            with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
            draft.rename(backup)
        except (OSError, sqlite3.Error) as error:
            draft.unlink(missing_ok=True)
            raise HexcrawlError(
                "unwritable-file", f"Cannot back up {self.name} before upgrading it: {error}."
            ) from None
        return str(backup)


def _missing(location: str) -> HexcrawlError:
    said = f"There is no campaign at {location}."
    return HexcrawlError("no-campaign", said, " Start one with ", Run("new"), ", or name one with ", Flag("-c"), ".")
