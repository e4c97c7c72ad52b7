"""A small campaign with some history, and ways to look at what is stored."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path

from hexcrawl.store import tables
from hexcrawl.store.opening import connect, rows_of

MAP = '0101 coast hub "Port"\n' + "".join(
    f"{column:02}{row:02} jungle\n" for column in range(1, 7) for row in range(1, 9) if (column, row) != (1, 1)
)
PLAY = """
member add Ζωή --gold 200 --navigator --survival 9 --str 20
member add 'Bo "the Ox"' --gold 200 --str 20
buy ration 30
buy salve 60
travel S --days 3 --no-stop
defeat ghoul 2
day SE
undo
"""
_NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{new}", "{old}"


def upgrade():
    op.create_table("later", sa.Column("data", sa.Text))
    op.execute("INSERT INTO later SELECT data FROM records")
    with op.batch_alter_table("operations") as operations:
        operations.add_column(sa.Column("remark", sa.Text))
    {last}
"""


def begin(hexcrawl):
    hexcrawl.prepare(PLAY, on=MAP)


def released_campaign():
    """The file that the first release wrote."""
    return gzip.decompress((Path(__file__).parents[1] / "releases" / "0.1.0" / "campaign.hexcrawl.gz").read_bytes())


def stored(location):
    """The version and every row, read without migrating."""
    with closing(connect(location)) as database, database.transaction(write=False):
        return database.revision(), sorted((table, *row.values()) for table, row in rows_of(database))


def become_next_version(monkeypatch, folder, last=""):
    """From here on, hexcrawl has one more migration, which ends with the statement `last`."""
    old, new = tables.REVISION, f"{int(tables.REVISION) + 1:04}"
    copy = shutil.copytree(tables.bundled("migrations"), folder / "migrations")
    (copy / "versions" / f"{new}.py").write_text(_NEXT_MIGRATION.format(old=old, new=new, last=last))
    monkeypatch.setattr(tables, "bundled", lambda name: copy)
    monkeypatch.setattr(tables, "REVISION", new)
    return new
