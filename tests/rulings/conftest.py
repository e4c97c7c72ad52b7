import pytest

MAP = "\n".join(
    ['0101 coast hub "Port"']
    + [f"01{row:02} coast known" for row in range(2, 13)]
    + [f"{column:02}{row:02} jungle" for column in (2, 3, 4) for row in range(1, 13)]
)


@pytest.fixture
def port(hexcrawl):
    """Ana and Bo in the hub. With her to guide them, the coast to the south takes a hex a day and no roll."""
    hexcrawl.prepare(
        """
        member add Ana --navigator --str 20 --gold 100
        member add Bo --str 20 --gold 100
        orders --skip encounters --skip meal --skip saves
    """,
        on=MAP,
    )
    return hexcrawl


@pytest.fixture
def trail(port):
    """One day out, in 0102."""
    port("day S")
    return port


@pytest.fixture
def watchful(trail):
    """Encounters are checked for again."""
    trail("orders --clear --skip meal --skip saves")
    return trail


@pytest.fixture
def lost(port):
    """They believe that they are in 0304, and are in 0306."""
    port.script("""
        member set Ana --no-navigator
        locate 0305
        day N --roll navigation=1 --roll drift=4
    """)
    return port
