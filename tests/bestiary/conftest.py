from pathlib import Path

import pytest


@pytest.fixture
def camp(hexcrawl):
    hexcrawl.prepare("member add Ana", on="0101 coast hub\n0102 jungle")
    return hexcrawl


@pytest.fixture
def imported(camp):
    """Imports a file, and gives the report."""

    def imported(name, content=None, *more):
        if content is not None:
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        (report,) = camp.events("ruling", "creature import", name, *more)
        return report["details"]

    return imported


@pytest.fixture
def block(hexcrawl):
    """Some keys of a creature. Each attack is its name, times, bonus, damage and type."""

    def block(name, keys):
        shown = hexcrawl.json("creature show", name)
        shown["attacks"] = [
            tuple(each[key] for key in ("name", "times", "bonus", "damage", "type")) for each in shown["attacks"]
        ]
        return [shown[key] for key in keys.split()]

    return block
