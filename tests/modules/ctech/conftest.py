import pytest

from tests.modules.camp import set_out


@pytest.fixture
def guide(hexcrawl):
    set_out(hexcrawl, "ctech")
    hexcrawl.prepare("""
        ctech sheet Ana agility=7 perception=8 tenacity=7 reflex=7 actions=3 vitality=40 strength-bonus=1
        ctech sheet Ana fighting=5 dodge=2 marksman=3 survival=3 hacking=2+intellect
        ctech sheet Bo dodge=3 vitality=12
        ctech sheet Cultist fighting=3 dodge=2 vitality=60 armour=1
    """)
    return hexcrawl
