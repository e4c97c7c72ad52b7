import pytest

from tests.modules.camp import set_out


@pytest.fixture
def keeper(hexcrawl):
    set_out(hexcrawl, "coc")
    hexcrawl.prepare("""
        coc sheet Ana con=65 siz=65 str=50 dex=70 pow=45 int=70 luck=60 "spot hidden=70" fighting=60 firearms=50
        coc sheet Bo pow=48 int=40
        coc sheet Ghoul hp=20 str=80 siz=65 dex=65 fighting=40 dodge=40 armour=1
    """)
    return hexcrawl
