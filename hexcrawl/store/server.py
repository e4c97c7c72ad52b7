"""A campaign in a PostgreSQL database. Importing this needs the `postgres` extra."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from sqlalchemy import Connection, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from hexcrawl.errors import Flag, HexcrawlError, Remark, Run
from hexcrawl.location import without_password
from hexcrawl.store import tables
from hexcrawl.store.database import LOCK_WAIT, Database, Values

_TURN = int.from_bytes(b"hexcrawl")
"""The advisory lock that a writer holds until it commits."""

_WRITE = (
    # Each statement then sees all that the last writer committed.
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    f" SET LOCAL lock_timeout = '{LOCK_WAIT}s';"
    # A laptop that is shut in the middle of a command must not keep the other GMs out.
    f" SET LOCAL idle_in_transaction_session_timeout = '{LOCK_WAIT - 20}s';"
    f" SELECT pg_advisory_xact_lock({_TURN})"
)
_FAULTS = {
    "55P03": ("busy", "is locked by another program. Close that, and try again."),
    "53100": ("disk-full", "could not be saved: the server's disk is full. Nothing was changed."),
    "25006": ("read-only", "is read-only. Nothing was changed."),
}


class Server(Database):
    def __init__(self, address: str) -> None:
        settings: dict[str, Any] = {"connect_timeout": 10, **_settings(address), "client_encoding": "utf8"}
        self._engine = create_engine(
            "postgresql+psycopg://",
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
            creator=lambda: psycopg.connect(autocommit=True, **settings),
        )
        super().__init__(without_password(address))

    def _connect(self) -> None:
        self._connection = self._engine.connect()

    def execute(self, sql: str, /, **values: object) -> Sequence[Any]:
        result = self._connection.execute(text(sql), values)
        return result.all() if result.returns_rows else ()

    def execute_each(self, sql: str, each: Sequence[Values], /) -> None:
        if each:
            self._connection.execute(text(sql), each)

    def columns(self, table: str) -> list[str]:
        return list(self._connection.execute(text(f"SELECT * FROM {table} LIMIT 0")).keys())

    def for_sqlalchemy(self) -> Connection:
        return self._connection

    def _disconnect(self) -> None:
        self._connection.close()

    @classmethod
    @contextmanager
    def creating(cls, location: str) -> Iterator["Server"]:
        """A database with no campaign in it, in a transaction."""
        with closing(cls(location)) as database, database.transaction(write=True):
            database._refuse_if_taken()
            yield database

    @classmethod
    def refuse_to_overwrite(cls, location: str) -> None:
        with closing(cls(location)) as database, database.transaction(write=False):
            database._refuse_if_taken()

    def _refuse_if_taken(self) -> None:
        if present := self._tables_present():
            what = "a campaign" if present == tables.NAMES else f"a table called {min(present)}"
            raise HexcrawlError("exists", f"{self.name} already holds {what}, and is untouched. Use an empty database.")

    def _begin(self, write: bool) -> str:
        return _WRITE if write else "BEGIN ISOLATION LEVEL REPEATABLE READ"

    def _end(self, *, keep: bool) -> None:
        (self._connection.commit if keep else self._connection.rollback)()

    def _is_lost(self) -> bool:
        return self._connection.invalidated

    def _table_names(self) -> Iterable[str]:
        return inspect(self._connection).get_table_names()

    def _in_transaction(self) -> bool:
        driver = self._connection.connection.driver_connection
        status = driver and driver.info.transaction_status
        return status in (TransactionStatus.INTRANS, TransactionStatus.INERROR)

    def _explain(self, error: Exception) -> tuple[str, str] | None:
        if not isinstance(error, DBAPIError):
            return None
        if error.connection_invalidated:
            return "no-server", Remark(
                "lost its connection. ", Run("history"), " shows whether the last command was saved."
            )
        said = str(error.orig).strip().splitlines()[0].removeprefix("connection failed: ").rstrip(".")
        if not (state := getattr(error.orig, "sqlstate", None)) and isinstance(error.orig, psycopg.OperationalError):
            return "no-server", f"cannot be reached: {' '.join(said.split())}."
        return _FAULTS.get(state or "", ("server-error", f"could not be used: {said}. Nothing was changed."))

    def _not_a_campaign(self) -> HexcrawlError:
        if self._tables_present():
            return HexcrawlError(
                "not-a-campaign", f"{self.name} is not a hexcrawl campaign. Name another with ", Flag("-c"), "."
            )
        return HexcrawlError(
            "no-campaign", f"There is no campaign at {self.name}. Put one there with ", Run("new"), " or `restore`."
        )

    def _back_up(self, revision: str) -> str:
        for table in sorted(tables.NAMES):
            self.execute(f"CREATE TABLE {table}_{revision}_bak AS TABLE {table}")
        return f"the tables whose names end in _{revision}_bak"


def _settings(address: str) -> dict[str, Any]:
    """The driver's own complaints quote the address, and it takes part of an unescaped password for the host."""
    rest = address.split("://", 1)[1]
    try:
        if not re.search(r"[@/].*@", rest):
            return dict(conninfo_to_dict(f"postgresql://{rest}"))
    except (psycopg.Error, UnicodeError):
        pass
    raise HexcrawlError(
        "bad-address",
        "The campaign's address must be like postgresql://USER@HOST:PORT/DATABASE. In a password, write @ as %40,"
        " / as %2F, a space as %20 and % as %25; or put it in PGPASSWORD.",
    )
