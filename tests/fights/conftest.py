import pytest

from tests.fights.table import MAP, PARTY


@pytest.fixture
def table(hexcrawl):
    """Four characters of level 1 in the jungle, whose hit points are kept."""
    hexcrawl.prepare(PARTY, on=MAP)
    return hexcrawl
