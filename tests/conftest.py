import gc
import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import settings

from hexcrawl.views.measures import shown_rules
from tests.command_line import CommandLine

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    # As the program does. Thousands of collected tests would otherwise be searched for garbage again and again.
    gc.set_threshold(200_000, 20, 100)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_xdist_auto_num_workers():
    # One more than the cores, since tests also wait for the disk, a server or a browser.
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    # These fork hundreds of times, which is quickest while the process is small.
    items.sort(key=lambda item: item.path.name != "test_accidents.py")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_campaign_shown():
    shown_rules.set(None)


@pytest.fixture
def samples():
    """Other people's real files, which are not part of the project."""
    folder = os.environ.get("HEXCRAWL_SAMPLES")
    if not folder:
        pytest.skip("set HEXCRAWL_SAMPLES to the folder of sample files")
    return Path(folder)


@pytest.fixture
def hexcrawl(tmp_path, monkeypatch, capsys):
    """The command line, run in this process from an empty folder."""
    monkeypatch.chdir(tmp_path)
    for name in ("HEXCRAWL_CAMPAIGN", "HEXCRAWL_PARTY", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    return CommandLine(capsys)


@pytest.fixture
def new_database():
    """Makes an empty database on the tests' PostgreSQL server, and gives its address."""
    server = os.environ.get("HEXCRAWL_TEST_POSTGRES")
    if not server:
        (pytest.fail if os.environ.get("HEXCRAWL_NO_SKIPS") else pytest.skip)(
            "set HEXCRAWL_TEST_POSTGRES to the address of a server where tests may create databases"
        )
    import psycopg

    names = []
    with psycopg.connect(server, autocommit=True) as connection:

        def make():
            names.append(f"test_{secrets.token_hex(6)}")
            connection.execute(f"CREATE DATABASE {names[-1]}")
            return urlsplit(server)._replace(path=f"/{names[-1]}").geturl()

        yield make
        for name in names:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["file", "server"])
def location(request, hexcrawl, tmp_path, monkeypatch):
    """Where `hexcrawl` keeps its campaign: once in a file, and once on a server."""
    where = request.getfixturevalue("new_database")() if request.param == "server" else str(tmp_path / "kept.hexcrawl")
    monkeypatch.setenv("HEXCRAWL_CAMPAIGN", where)
    return where
