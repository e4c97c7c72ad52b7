"""check, backup, export and restore."""

import difflib
from contextlib import closing
from pathlib import Path

import pytest

from hexcrawl.store.opening import connect
from tests.store.sample import become_next_version, begin, stored

EXPORT = Path("campaign.jsonl")


def tamper(location, statement):
    with closing(connect(location)) as database, database.transaction(write=True):
        assert database.for_sqlalchemy().exec_driver_sql(statement).rowcount


@pytest.mark.parametrize("copy", ["export", "backup"])
def test_a_copy_restores_whole_with_its_history(hexcrawl, location, copy):
    begin(hexcrawl)
    assert hexcrawl.json(f"{copy} copy") == {"operations": 9, "day": 4}
    hexcrawl("restore copy -c restored")
    assert stored("restored") == stored(location)
    for line in ("redo", "day S", "undo --days 3", "history"):
        assert hexcrawl.json(line, "-c", "restored") == hexcrawl.json(line)


def test_a_campaign_goes_to_a_server_and_back(hexcrawl, new_database):
    begin(hexcrawl)
    first, second = new_database(), new_database()
    hexcrawl("export one")
    hexcrawl("restore one -c", first)
    hexcrawl("backup", second, "-c", first)
    hexcrawl("export two -c", second)
    hexcrawl("restore", second, "-c", "home")
    assert Path("two").read_bytes() == Path("one").read_bytes()
    assert stored("home") == stored("campaign.hexcrawl")


@pytest.mark.parametrize("copy", ["export", "backup"])
def test_an_older_copy_is_migrated_as_it_is_restored(hexcrawl, location, monkeypatch, tmp_path, copy):
    hexcrawl.start("0101 coast hub", "-c", "old")
    hexcrawl(f"{copy} copy -c old")
    content = Path("copy").read_bytes()
    new = become_next_version(monkeypatch, tmp_path)
    hexcrawl("restore copy")
    assert stored(location)[0] == new
    assert Path("copy").read_bytes() == content


def test_an_export_after_a_fight_differs_only_where_it_must(hexcrawl):
    begin(hexcrawl)
    hexcrawl("redo")
    hexcrawl("export", EXPORT)
    before = EXPORT.read_text("utf-8").splitlines()
    hexcrawl("defeat raptor --cr 1")
    hexcrawl("export", EXPORT)
    changed = difflib.unified_diff(before, EXPORT.read_text("utf-8").splitlines(), n=0)
    removed = [line for line in changed if line.startswith("-{")]
    assert len(removed) == 3, "the two members' pending XP, and the count of lines"


def test_nothing_is_overwritten_but_an_earlier_export(hexcrawl):
    begin(hexcrawl)
    before = stored("campaign.hexcrawl")
    hexcrawl("export", EXPORT)
    Path("notes.md").write_text("mine")
    for line in ("export notes.md", "backup notes.md", "export campaign.hexcrawl", f"restore {EXPORT}"):
        assert "already exists" in hexcrawl.refused(line)["message"]
    assert (Path("notes.md").read_text(), stored("campaign.hexcrawl")) == ("mine", before)


def test_an_export_survives_an_editor_on_windows(hexcrawl):
    begin(hexcrawl)
    hexcrawl("note add", "a line\u2028apart")
    hexcrawl("export", EXPORT)
    EXPORT.write_bytes(b"\xef\xbb\xbf" + EXPORT.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    hexcrawl("restore", EXPORT, "-c", "restored")
    assert stored("restored") == stored("campaign.hexcrawl")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [*lines[:20], lines[20][:15]], "line 21 is broken"),
        (lambda lines: lines[:-3] + lines[-2:], "was written with"),
        (lambda lines: [*lines[:5], b"<<<<<<< HEAD", *lines[5:]], "line 6 is left from a merge"),
        (lambda lines: [lines[0], lines[2], *lines[2:]], "line 3 is out of place"),
        (lambda lines: [line.replace("Ζωή".encode(), b"\xe6\xf9\xde") for line in lines], "is broken"),
        (lambda lines: lines[1:], "neither a backup nor an export"),
        (lambda lines: b"\n".join(lines).replace(b'"day":4,', b'"day":5,', 1).split(b"\n"), "not what history makes"),
    ],
)
def test_a_spoiled_export_is_refused_and_leaves_nothing(hexcrawl, location, spoil, cause):
    hexcrawl.start("0101 coast hub", "-c", "old", "--day", 4)
    hexcrawl("member add Ζωή -c old")
    hexcrawl("export", EXPORT, "-c", "old")
    EXPORT.write_bytes(b"\n".join(spoil(EXPORT.read_bytes().splitlines())))
    assert cause in hexcrawl.refused("restore", EXPORT)["message"]
    assert hexcrawl.refused("status")["code"] == "no-campaign"


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        (
            "UPDATE records SET data = replace(data, '\"gear\":80', '\"gear\":8') WHERE kind = 'member'",
            "member/1 is not",
        ),
        ("DELETE FROM records WHERE kind = 'track' AND key = '0'", "track/main/0 is missing"),
        ("INSERT INTO records VALUES ('fee', '', '1,2', '\"main\"')", "fee/1,2 is not"),
        ("UPDATE steps SET state = 'undone' WHERE operation = 4", "operation 5 does not follow"),
        ("DELETE FROM steps WHERE operation = 6 AND place = 1", "gap before operation 6"),
        ("DELETE FROM steps WHERE operation = 9", "operation 9 has lost its steps"),
        ("UPDATE steps SET events = substr(events, 1, 20) WHERE operation = 8", "operation 8 cannot be read"),
    ],
)
def test_check_finds_what_was_changed_behind_its_back(hexcrawl, location, statement, fault):
    begin(hexcrawl)
    assert hexcrawl.json("check")["operations"] == 9
    tamper(location, statement)
    assert fault in hexcrawl.refused("check")["message"]


def test_check_finds_a_broken_index(hexcrawl):
    begin(hexcrawl)
    file = Path("campaign.hexcrawl")
    with closing(connect(file)) as database:
        query = (
            "SELECT rootpage * page_size, page_size FROM sqlite_master, pragma_page_size WHERE name = 'steps_by_state'"
        )
        end, size = database.for_sqlalchemy().exec_driver_sql(query).one()
    content = file.read_bytes()
    file.write_bytes(content[: end - size] + content[end - size : end].replace(b"done", b"gone") + content[end:])
    assert "steps_by_state" in hexcrawl.refused("check")["message"]


def test_a_faulty_backup_is_restored_only_by_force(hexcrawl):
    begin(hexcrawl)
    hexcrawl("backup copy")
    tamper("copy", "DELETE FROM records WHERE kind = 'track' AND key = '0'")
    assert "--force" in hexcrawl.refused("restore copy -c restored")["message"]
    hexcrawl("restore copy -c restored --force")
    assert stored("restored") == stored("copy")


def test_a_campaign_that_has_lost_a_column_is_neither_sound_nor_copied(hexcrawl):
    begin(hexcrawl)
    with closing(connect("campaign.hexcrawl")) as database, database.transaction(write=True):
        database.execute("ALTER TABLE operations DROP COLUMN command")
    assert hexcrawl.refused("check")["code"] == "damaged"
    for line in ("backup copy", "restore campaign.hexcrawl -c copy"):
        assert "to copy is damaged, in the column operations.command" in hexcrawl.refused(line)["message"]
    assert not Path("copy").exists()
