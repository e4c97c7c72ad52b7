import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.terminal import Terminal

MAP = """
0101 coast hub "Port Royal"
0102 jungle
0103 jungle
0104 jungle site-minor "Hidden Shrine"
0201 coast fort known "Fort O'Hare"
0202 jungle
0203 jungle
0204 jungle
"""
PARTY = """
member add Ana --survival 4 --gold 100
member add "Bo Lee" --str 16 --gold 100
buy ration 12
buy water 14
buy salve 20
"""


@pytest.fixture
def outfitted(hexcrawl):
    """Two travellers at the hub on day 1. The last operation is the sixth."""
    hexcrawl.prepare(PARTY, on=MAP)
    return hexcrawl


@pytest.fixture
def typing(monkeypatch):
    """Give the next command this standard input."""

    def feed(text):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))

    return feed


@pytest.fixture
def environment(hexcrawl, tmp_path):
    """For a real process: `hexcrawl` is on its path, and its home is the test's folder."""
    kept = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "NO_COLOR")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return kept | {"PATH": path, "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "TERM": "xterm"}


@pytest.fixture
def process(environment):
    def run(*words, given=b"", **variables):
        command = [sys.executable, "-m", "hexcrawl", *words]
        return subprocess.run(command, input=given, env=environment | variables, capture_output=True, timeout=120)

    return run


@pytest.fixture
def terminal(environment):
    """Start a program on a pseudo-terminal."""
    opened = []

    def start(line):
        opened.append(Terminal(line, environment))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
