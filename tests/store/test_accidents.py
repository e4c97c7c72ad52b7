"""Kills, full disks, read-only files and crowds. Each child is a fork, so that a kill lands in the command itself."""

import io
import os
import random
import shlex
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from hexcrawl import Campaign
from hexcrawl.cli.main import run
from hexcrawl.store.opening import connect, creating, fill, rows_of
from tests.store.sample import MAP, become_next_version, begin, released_campaign, stored

resource = pytest.importorskip("resource", reason="needs fork")

FILE, JOURNAL = Path("campaign.hexcrawl"), Path("campaign.hexcrawl-journal")
COMMANDS = {
    "day": "day S",
    "travel": "travel --days 30 --no-stop --skip meal --skip saves",
    "import": "map import wider.txt",
    "undo": "undo --to 1",
    "migration": "status",
    "released": "status",
    "watch": "watch S",
    "fight": "fight end",
    "rovers": "rest 10 --no-stop",
}
BEFOREHAND = {
    "watch": "new --setting borderland --seed 1\nmember add Ana\nwatch S",
    "fight": "fight start zombie 4\nfight hit z1-3 15",
    "rovers": "rover add Rival --at 0606 --to 0101\nrover add Tiger --at 0505 --after main",
}


class Child:
    def __init__(self, *lines, first=lambda: None):
        self._errors, writing = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            code = 99
            try:
                sys.stdout, sys.stderr = io.StringIO(), os.fdopen(writing, "w")
                first()
                code = max(run(shlex.split(line)) for line in lines)
                sys.stderr.flush()
            finally:
                os._exit(code)
        os.close(writing)

    @property
    def running(self):
        return os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None

    def wait(self):
        """Its exit code, and what it wrote to stderr."""
        with os.fdopen(self._errors) as errors:
            said = errors.read()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]), said


@pytest.fixture(params=COMMANDS)
def trial(request, hexcrawl, monkeypatch, tmp_path):
    """A command, and a function that asserts the campaign whole, resets it, and says whether the command was saved."""
    if request.param != "watch":
        begin(hexcrawl)
    hexcrawl.script(BEFOREHAND.get(request.param, ""))
    if request.param == "released":
        FILE.write_bytes(released_campaign())
    Path("wider.txt").write_text(MAP + "".join(f"{x:02}{y:02} swamp\n" for x in range(7, 27) for y in range(1, 21)))
    before, content = stored(FILE), FILE.read_bytes()
    if request.param == "migration":
        become_next_version(monkeypatch, tmp_path)
    hexcrawl(line := COMMANDS[request.param])
    after = stored(FILE)
    assert after != before

    checked = set()

    def verdict():
        now = stored(FILE)
        assert now in (before, after)
        # Most kills leave the very same files behind.
        if (left := (FILE.read_bytes(), *sorted(Path().iterdir()))) not in checked:
            checked.add(left)
            hexcrawl("check")
        for backup in Path().glob("*.bak"):
            assert stored(backup) == before
            backup.unlink()
        JOURNAL.unlink(missing_ok=True)
        FILE.write_bytes(content)
        return now == after

    verdict()
    return line, verdict


def test_killed_at_forty_moments_it_is_wholly_before_or_after(trial):
    line, verdict = trial
    began = time.monotonic()
    assert Child(line).wait()[0] == 0
    whole = time.monotonic() - began
    assert verdict()
    chance, kills, mid_write = random.Random(line), 0, 0
    while kills < 40:
        child = Child(line)
        if kills % 2:
            time.sleep(chance.uniform(0, whole))
        else:
            # Writing is the last small part of a command, so half the kills wait for it.
            while not JOURNAL.exists() and child.running:
                time.sleep(0.0001)
            time.sleep(chance.uniform(0, whole) * chance.choice([0, 0.03, 0.1, 0.3]))
        os.kill(child.pid, signal.SIGKILL)
        kills += child.wait()[0] == -signal.SIGKILL
        mid_write += JOURNAL.exists()
        verdict()
    assert mid_write


def test_out_of_room_at_any_point_it_says_so_and_is_wholly_before(trial):
    line, verdict = trial
    size, saved = FILE.stat().st_size, []
    for room in (0, 600, 5000, 20_000, size // 2, size - 4096, size, size + 4096, size + 30_000, size * 10):
        code, said = Child(line, first=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))).wait()  # noqa: B023
        saved.append(verdict())
        assert saved[-1] == (code == 0)
        assert code == 0 or "disk is full" in said or "Cannot back up" in said
    assert (saved[0], saved[-1]) == (False, True)


@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o777, 0o444), (0o555, 0o666)])
def test_a_read_only_campaign_can_be_read_and_says_why_it_cannot_be_played(hexcrawl, folder_mode, file_mode):
    begin(hexcrawl)
    # Whoever the child becomes may not be able to read the code, so it is all imported here.
    hexcrawl.script("status\ncheck\nday S\nundo")
    hexcrawl.attempt("undo 99")

    def lose_privileges():
        if os.geteuid() == 0:
            os.setuid(65534)

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(FILE, folder))
        copy.chmod(file_mode)
        Path(folder).chmod(folder_mode)
        assert Child(f"status -c {copy}", f"check -c {copy}", first=lose_privileges).wait() == (0, "")
        code, said = Child(f"day S -c {copy}", first=lose_privileges).wait()
        assert (code, "read-only" in said) == (1, True)
        assert stored(copy) == stored(FILE)


def test_eight_writers_lose_nothing_while_backups_are_made(hexcrawl, location):
    begin(hexcrawl)
    before = hexcrawl.json("status")

    def keep_the_campaign_open():
        with Campaign.open(location) as campaign:
            for _ in range(10):
                campaign.add_stores("herbs")
                campaign.award(xp=1)

    writers = [Child(*["stores add herbs 1", "award --xp 1"] * 10) for _ in range(4)]
    writers += [Child("status", first=keep_the_campaign_open) for _ in range(4)]
    copier = Child(*(f"backup copy{number}" for number in range(5)))
    assert [child.wait() for child in (*writers, copier)] == [(0, "")] * 9
    after = hexcrawl.json("status")
    assert (after["stores"]["herbs"], after["members"][0]["xp"] - before["members"][0]["xp"]) == (80, 80)
    assert hexcrawl.json("check")["operations"] == 9 + 160
    for number in range(5):
        hexcrawl(f"check -c copy{number}")


def test_four_people_at_one_fight_lose_no_blow_and_pay_it_once(hexcrawl, location):
    begin(hexcrawl)
    hexcrawl.script("rover add Tiger --at 0505 --after main\nfight start zombie 4")
    strikers = [Child(*(f"fight hit z{number} 1" for number in (1, 2, 3, 4) * 3)) for _ in range(4)]
    assert [child.wait() for child in strikers] == [(0, "")] * 4
    foes = [each for each in hexcrawl.json("fight status")["order"] if each["name"].startswith("zombie")]
    assert [each["hp"] for each in foes] == [15 - 12] * 4
    hexcrawl("fight hit zombies 3")
    before = hexcrawl.json("status")["members"][0]["pending_xp"]
    assert sorted(child.wait()[0] for child in [Child("fight end") for _ in range(4)]) == [0, 1, 1, 1]
    assert hexcrawl.json("status")["members"][0]["pending_xp"] - before == 4 * 50 // 2
    hexcrawl("check")


def test_four_people_who_play_a_watch_each_play_a_different_one(hexcrawl, location):
    hexcrawl.script(BEFOREHAND["watch"] + "\nbackup alone" + "\nwatch -c alone" * 4)
    assert [child.wait()[0] for child in [Child("watch") for _ in range(4)]] == [0] * 4
    assert hexcrawl.json("status") == hexcrawl.json("status -c alone")
    hexcrawl("check")


def test_a_released_campaign_that_several_open_at_once_is_migrated_once(hexcrawl, location):
    Path("released").write_bytes(released_campaign())
    revision = stored("released")[0]
    with closing(connect("released")) as old, old.transaction(write=False), creating(location, revision) as new:
        fill(new, rows_of(old))
    answers = [child.wait() for child in [Child("status") for _ in range(4)]]
    assert [code for code, _ in answers] == [0] * 4
    assert sum("was upgraded" in said for _, said in answers) == 1
    hexcrawl("check -c released")
    assert stored(location) == stored("released")
    hexcrawl.script("day N\nundo\ncheck")


def test_campaigns_made_and_migrated_by_several_threads_at_once_are_each_whole(tmp_path):
    paths = [tmp_path / f"{number}.hexcrawl" for number in range(6)]
    for path in paths[::2]:
        path.write_bytes(released_campaign())

    def make_or_migrate(path):
        if not path.exists():
            Campaign.new(path, blank="2x2")
        with Campaign.open(path) as campaign:
            campaign.command("check")
            return len(campaign.parties())

    with ThreadPoolExecutor(len(paths)) as threads:
        assert list(threads.map(make_or_migrate, paths)) == [2, 1] * 3
