"""What a file and a server have in common: transactions, records, and being brought up to date."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from hexcrawl.errors import HexcrawlError
from hexcrawl.location import changed
from hexcrawl.records import Change
from hexcrawl.store import tables

if TYPE_CHECKING:
    from sqlalchemy import Connection

LOCK_WAIT = 120
"""Seconds that a command waits for its turn behind other writers."""

Values = Mapping[str, object]

_RECORD = "kind = :kind AND scope = :scope AND key = :key"
_INSERT = "INSERT INTO records (kind, scope, key, data) VALUES (:kind, :scope, :key, :data)"
_UPDATE = f"UPDATE records SET data = :data WHERE {_RECORD}"
_DELETE = f"DELETE FROM records WHERE {_RECORD}"


class Database(ABC):
    """Everyday statements are SQL that both databases read alike, since importing SQLAlchemy doubles a command."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.notices: list[str] = []
        self.openings = 1
        """Grows whenever what was read before may be of another copy of the campaign."""
        self._depth, self._closed = 0, False
        with self._faults():
            self._connect()

    @abstractmethod
    def execute(self, sql: str, /, **values: object) -> Sequence[Any]:
        """Its rows, if it has any. A value goes where the statement has a colon and its name."""

    @abstractmethod
    def execute_each(self, sql: str, each: Sequence[Values], /) -> None: ...

    @abstractmethod
    def columns(self, table: str) -> list[str]: ...

    @abstractmethod
    def for_sqlalchemy(self) -> "Connection":
        """Within the same transaction, for migrations."""

    def close(self) -> None:
        self._closed = True
        self._disconnect()

    def scalar(self, sql: str, /, **values: object) -> Any:
        return next((row[0] for row in self.execute(sql, **values)), None)

    @contextmanager
    def transaction(self, *, write: bool, keep: bool = True) -> Iterator[None]:
        """All or nothing, and nothing unless `keep`. A writer waits its turn before it reads. These nest."""
        if self._closed:
            raise HexcrawlError("closed", f"{self.name} has been closed. Open it again.")
        mark = f"level{self._depth}" if self._depth else None
        with self._faults():
            try:
                self._depth += 1
                self.execute(f"SAVEPOINT {mark}" if mark else self._begin(write))
                yield
                if mark and keep:
                    self.execute(f"RELEASE {mark}")
                elif keep:
                    self._commit(write)
                else:
                    self._roll_back(mark)
            except BaseException:
                self._roll_back(mark)
                raise
            finally:
                self._depth -= 1

    def _commit(self, write: bool) -> None:
        refused = False
        try:
            self._end(keep=True)
        except Exception:
            # A server that goes silent now may have saved it all the same.
            refused = not self._is_lost()
            raise
        finally:
            if write and not refused:
                changed.add(self.name)

    def _roll_back(self, mark: str | None) -> None:
        if not mark:
            self._end(keep=False)
        elif not self._is_lost() and self._in_transaction():
            self.execute(f"ROLLBACK TO {mark}")
            self.execute(f"RELEASE {mark}")

    def insert(self, table: str, columns: Sequence[str], rows: Sequence[Values]) -> None:
        self.execute_each(f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})", rows)

    def one(self, kind: str, scope: str, key: str) -> str | None:
        data: str | None = self.scalar(f"SELECT data FROM records WHERE {_RECORD}", kind=kind, scope=scope, key=key)
        return data

    def all(self, kind: str, scope: str) -> Iterable[tuple[str, str]]:
        shelf = self.execute("SELECT key, data FROM records WHERE kind = :k AND scope = :s", k=kind, s=scope)
        return [(key, data) for key, data in shelf]

    def records(self, but: Sequence[str] = ()) -> list[tuple[str, str, str, str]]:
        """Each one's kind, scope, key and data, `but` for some kinds."""
        kinds = {f"k{place}": kind for place, kind in enumerate(but)}
        where = f"WHERE kind NOT IN (:{', :'.join(kinds)})" if kinds else ""
        return list(map(tuple, self.execute(f"SELECT kind, scope, key, data FROM records {where}", **kinds)))

    def apply(self, changes: Iterable[Change]) -> None:
        """Write the net effect of changes that follow one another."""
        net: dict[tuple[str, str, str], tuple[str | None, str | None]] = {}
        for change in changes:
            place = (change.kind, change.scope, change.key)
            net[place] = (net[place][0] if place in net else change.before, change.after)
        batches: dict[str, list[Values]] = defaultdict(list)
        for (kind, scope, key), (before, after) in net.items():
            if before != after:
                statement = _INSERT if before is None else _DELETE if after is None else _UPDATE
                batches[statement].append({"kind": kind, "scope": scope, "key": key, "data": after})
        for batch in batches.items():
            self.execute_each(*batch)

    def revision(self) -> str:
        """The version of its schema, if it is a campaign that this hexcrawl can read."""
        ours = self._tables_present() == tables.NAMES
        revision = self.scalar("SELECT version_num FROM alembic_version") if ours else None
        if not isinstance(revision, str):
            raise self._not_a_campaign()
        refuse_if_newer(self.name, revision)
        return revision

    def make_tables(self, revision: str) -> None:
        tables.upgrade(self.for_sqlalchemy(), revision)

    def make_current(self) -> None:
        with self.transaction(write=False):
            if self.revision() == tables.REVISION:
                return
        with self.transaction(write=True):
            # Another process may have migrated it while this one waited for the lock.
            if (old := self.revision()) == tables.REVISION:
                return
            kept = self._back_up(old)
            tables.upgrade(self.for_sqlalchemy())
        # It is the same campaign still, and a command that is now refused has done nothing to it.
        changed.discard(self.name)
        self.notices.append(f"{self.name} was upgraded. The campaign as it was is kept as {kept}.")

    def damage(self) -> list[str]:
        """What the database's own check of its storage finds."""
        return []

    def _is_lost(self) -> bool:
        return False

    def _tables_present(self) -> set[str]:
        return tables.NAMES.intersection(self._table_names())

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if (fault := self._explain(error)) is None:
                raise
            raise HexcrawlError(fault[0], f"{self.name} ", fault[1]) from None

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _disconnect(self) -> None: ...

    @abstractmethod
    def _table_names(self) -> Iterable[str]: ...

    @abstractmethod
    def _end(self, *, keep: bool) -> None:
        """Commit or roll back."""

    @abstractmethod
    def _begin(self, write: bool) -> str:
        """The SQL that starts a transaction. The drivers' own start too late to lock anything."""

    @abstractmethod
    def _in_transaction(self) -> bool: ...

    @abstractmethod
    def _explain(self, error: Exception) -> tuple[str, str] | None:
        """For the database's own errors, a code and the rest of a sentence that starts with the campaign's name."""

    @abstractmethod
    def _not_a_campaign(self) -> HexcrawlError: ...

    @abstractmethod
    def _back_up(self, revision: str) -> str:
        """Keep a copy before a migration, and name it."""


def refuse_if_newer(name: str, revision: str) -> None:
    if not (revision.isdigit() and len(revision) == len(tables.REVISION) and revision <= tables.REVISION):
        raise HexcrawlError(
            "newer-campaign", f"{name} was made by a newer hexcrawl, and is untouched. Upgrade hexcrawl to open it."
        )
