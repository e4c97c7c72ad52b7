"""Versions of the schema, and things that are no campaign."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from hexcrawl import Campaign, HexcrawlError
from hexcrawl.location import bundled, is_address
from hexcrawl.store import tables
from hexcrawl.store.file import sqlite_uri
from hexcrawl.store.opening import connect, creating
from tests.store.sample import become_next_version, begin, stored

FILE = Path("campaign.hexcrawl")


def test_the_revision_constant_is_the_newest_migration():
    assert ScriptDirectory(str(bundled("migrations"))).get_heads() == [tables.REVISION]


def schema(database):
    found = inspect(database.for_sqlalchemy())
    return {
        table: (
            [(it["name"], repr(it["type"].as_generic()), it["nullable"]) for it in found.get_columns(table)],
            found.get_pk_constraint(table)["constrained_columns"],
            [(it["constrained_columns"], it["referred_table"]) for it in found.get_foreign_keys(table)],
            [(it["name"], it["column_names"], bool(it["unique"])) for it in found.get_indexes(table)],
        )
        for table in found.get_table_names()
    }


def test_the_migrations_make_exactly_the_schema_of_a_new_file(location):
    with creating(FILE) as new, creating(location, tables.REVISION) as migrated:
        assert schema(new) == schema(migrated)
        assert (set(schema(new)), new.revision()) == (tables.NAMES, migrated.revision())
        if not is_address(location):
            query = "SELECT name FROM sqlite_master WHERE sql LIKE '%WITHOUT ROWID%'"
            assert new.execute(query) == migrated.execute(query) == [("records",)]


def test_an_older_campaign_is_backed_up_and_migrated_once(hexcrawl, location, monkeypatch, tmp_path):
    begin(hexcrawl)
    status, before = hexcrawl("status"), stored(location)
    new = become_next_version(monkeypatch, tmp_path)
    first, second = hexcrawl.attempt("status"), hexcrawl.attempt("status")
    assert (first.out, second.out, second.err) == (status, status, "")
    assert "was upgraded" in first.err
    assert stored(location)[0] == new
    hexcrawl("check")
    if Path(location).exists():
        assert stored(f"{location}.{before[0]}.bak") == before
    else:
        with closing(connect(location)) as database:
            kept = database.scalar(f"SELECT count(*) FROM steps_{before[0]}_bak")
        assert kept == sum(row[0] == "steps" for row in before[1])


def test_a_migration_that_fails_changes_nothing(hexcrawl, location, monkeypatch, tmp_path):
    begin(hexcrawl)
    before = stored(location)
    become_next_version(monkeypatch, tmp_path, last='op.execute("SELECT * FROM nowhere")')
    hexcrawl.refused("status")
    assert stored(location) == before


def test_a_newer_campaign_is_refused_untouched(hexcrawl, location, monkeypatch, tmp_path):
    begin(hexcrawl)
    with monkeypatch.context() as later:
        become_next_version(later, tmp_path)
        hexcrawl("export newer.jsonl")
        before = stored(location)
    assert hexcrawl.refused("day S")["code"] == "newer-campaign"
    assert hexcrawl.refused("restore newer.jsonl -c other.hexcrawl")["code"] == "newer-campaign"
    monkeypatch.setattr(tables, "REVISION", before[0])
    assert stored(location) == before


def test_a_closed_campaign_says_so_even_if_it_has_changed_since(hexcrawl, location):
    begin(hexcrawl)
    with Campaign.open(location) as campaign:
        campaign.status()
    hexcrawl("award --xp 1")
    with pytest.raises(HexcrawlError, match="has been closed"):
        campaign.status()


def test_new_never_overwrites(hexcrawl, location):
    assert hexcrawl.refused("status")["code"] == "no-campaign"
    begin(hexcrawl)
    before = stored(location)
    assert hexcrawl.refused("new")["code"] == "exists"
    assert stored(location) == before


@pytest.mark.parametrize("content", [b"", b"Session notes\n" * 500, b"PK\x03\x04" + bytes(5000)])
def test_a_foreign_file_is_refused_untouched(hexcrawl, content):
    FILE.write_bytes(content)
    assert hexcrawl.refused("day")["code"] == "not-a-campaign"
    assert FILE.read_bytes() == content


def test_another_programs_database_is_refused_untouched(hexcrawl):
    with closing(sqlite3.connect(FILE)) as other:
        other.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0000')")
    content = FILE.read_bytes()
    assert hexcrawl.refused("day")["code"] == "not-a-campaign"
    assert FILE.read_bytes() == content


@pytest.mark.parametrize("keep", [100, 4096, 10_000, -8192, -4096, -512, -1])
def test_a_file_cut_short_is_called_damaged(hexcrawl, keep):
    begin(hexcrawl)
    FILE.write_bytes(content := FILE.read_bytes()[:keep])
    for line in ("status", "day", "check"):
        assert "damaged or cut short" in hexcrawl.refused(line)["message"]
    assert FILE.read_bytes() == content


def test_a_campaign_is_not_made_beside_anothers_journal(hexcrawl):
    Path(f"{FILE}-journal").write_bytes(b"left by a crash")
    assert "campaign.hexcrawl-journal belongs to" in hexcrawl.refused("new")["message"]


@pytest.mark.parametrize("name", ["a b#c?d%20.hexcrawl", "Ζωή.hexcrawl"])
def test_any_file_name_works(hexcrawl, name):
    hexcrawl("new --blank 3x3 -c", name)
    assert hexcrawl.json("status -c", name)["day"] == 1
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.skipif(os.name == "nt", reason="there these are real places, and not names of files in the test's folder")
@pytest.mark.parametrize(
    "name", [r"\\nas\games\c.hexcrawl", r"\\?\UNC\nas\games\c.hexcrawl", r"\\?\C:\c.hexcrawl", r"C:\Ζωή 100%\#1"]
)
def test_a_windows_path_reaches_the_system_letter_for_letter(hexcrawl, name):
    hexcrawl("new --blank 3x3")
    FILE.rename(name)
    with closing(sqlite3.connect(sqlite_uri(PureWindowsPath(name)), uri=True)) as database:
        assert database.execute("SELECT id FROM operations").fetchall() == [(1,)]
