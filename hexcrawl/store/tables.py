"""The campaign's tables, and bringing them up to date."""

from threading import Lock
from typing import TYPE_CHECKING

from hexcrawl.location import bundled

if TYPE_CHECKING:
    from sqlalchemy import Connection

REVISION = "0002"
"""The newest migration. Comparing it with a file's own spares every command the import of Alembic."""

_UPGRADING = Lock()
"""Alembic keeps the connection that it is working on in a global."""

SQLITE_SCHEMA = f"""
CREATE TABLE records (
    kind VARCHAR NOT NULL,
    scope VARCHAR NOT NULL,
    "key" VARCHAR NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (kind, scope, "key")
) WITHOUT ROWID;

CREATE TABLE operations (id INTEGER NOT NULL, party VARCHAR NOT NULL, command TEXT NOT NULL, PRIMARY KEY (id));

-- Events and changes are JSON, deflated: that keeps a day of history near a kilobyte.
CREATE TABLE steps (
    operation INTEGER NOT NULL,
    place INTEGER NOT NULL,
    party VARCHAR NOT NULL,
    state VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    days INTEGER NOT NULL,
    events BLOB NOT NULL,
    changes BLOB NOT NULL,
    PRIMARY KEY (operation, place),
    FOREIGN KEY(operation) REFERENCES operations (id)
);
CREATE INDEX steps_by_state ON steps (party, state, operation, place);

CREATE TABLE alembic_version (
    version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO alembic_version VALUES ('{REVISION}')
"""
"""What the migrations come to, so that a new file need not run them. A test holds the two alike."""

NAMES = {"alembic_version", "records", "operations", "steps"}
"""What every version of a campaign has."""


def upgrade(connection: "Connection", revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    with _UPGRADING:
        command.upgrade(config, revision)
