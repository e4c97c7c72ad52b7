"""A member whom a module's rules have laid low."""

import re

import pytest

from tests.modules.camp import QUIET, set_out
from tests.modules.test_api import plug  # noqa: F401 (a fixture)

LOW = [
    ("coc", "coc sheet Bo hp=13\ncoc damage Bo 7 --roll con=99", "unconscious"),
    ("coc", "coc sheet Bo hp=13\ncoc damage Bo 7 --roll con=1\ncoc damage Bo 6", "dying"),
    ("coc", "coc sheet Bo san=0", "permanently insane"),
    ("ctech", "ctech sheet Bo vitality=5\nctech damage Bo 5", "down"),
    ("heranca", "heranca sheet Bo health=8\nheranca sheet Bo health=0", "down"),
]


def health(hexcrawl, name, flags=""):
    return re.search(rf"^ *{name} .*gp +(.*?) *$", hexcrawl(f"status {flags}"), re.MULTILINE)[1]


@pytest.mark.parametrize(("module", "harm", "why"), LOW)
def test_it_shows_in_the_status_and_on_the_way(hexcrawl, module, harm, why):
    set_out(hexcrawl, module)
    hexcrawl.script(harm)
    said = f"Bo is {why}, and cannot march"
    for flags in ("", "--players"):
        assert (health(hexcrawl, "Ana", flags), health(hexcrawl, "Bo", flags)) == ("well", why)
        assert said in " ".join(hexcrawl(f"day S {QUIET} --dry-run {flags}").split())
    assert not hexcrawl.events("module.unfit", f"day {QUIET}")
    journey = hexcrawl.json(f"travel 0104 {QUIET}")
    assert (journey["stopped"], journey["status"]["hex"]) == ("health", "0102")
    assert hexcrawl.attempt("return").err.count(said) == 1


def test_a_wrecked_mech_bears_nothing_unremarked(hexcrawl):
    set_out(hexcrawl, "ctech")
    hexcrawl.script("ctech mech Atlas integrity=5 --join\nctech damage Atlas 5")
    (event,) = hexcrawl.events("module.unfit", f"day S {QUIET}")
    assert (event["who"], event["why"]) == ("Atlas", "wrecked")


def test_one_whom_the_nights_rest_wakes_can_march(hexcrawl):
    set_out(hexcrawl, "coc")
    hexcrawl.script("coc sheet Bo hp=9\ncoc damage Bo 4\ncoc damage Bo 4\ncoc damage Bo 1")
    assert health(hexcrawl, "Bo") == "unconscious"
    assert not hexcrawl.events("module.unfit", f"day S {QUIET}")
    assert health(hexcrawl, "Bo") == "well"


@pytest.mark.parametrize(
    ("module", "harm"), [*(each[:2] for each in LOW), ("coc", "member set Bo --hp 9\nfight hit Bo 9")]
)
def test_they_neither_lead_nor_forage_nor_cast(hexcrawl, module, harm):
    set_out(hexcrawl, module)
    hexcrawl.script("member set Bo --navigator --survival 9\norders --clear")
    line = f"day S {QUIET} --forage Ana --forage Bo --cast Bo=goodberry --lead Bo --roll navigation=20 --dry-run"

    def workers():
        events = hexcrawl.json(line)["events"]
        return {(it["kind"], it["who"]) for it in events if it["kind"] in ("navigation", "forage", "spell")}

    assert workers() == {("navigation", "Bo"), ("forage", "Ana"), ("forage", "Bo"), ("spell", "Bo")}
    hexcrawl.script(harm)
    assert workers() == {("navigation", "Ana"), ("forage", "Ana")}
    assert not hexcrawl.events("navigation", line)[0]["navigator"]
    assert re.search(r"Bo is [\w ]+, and cannot navigate, forage", hexcrawl.attempt(line).err)


def test_they_neither_hunt_nor_search(hexcrawl):
    hexcrawl.script(
        "new --setting borderland --seed 1\nmodule enable coc\nmember add Ana\nmember add Bo\nday N --skip encounters"
    )

    def done():
        lines = (f"watch --do Bo={task} --skip encounters --dry-run" for task in ("hunt", "search"))
        return [
            it["kind"] for line in lines for it in hexcrawl.json(line)["events"] if it["kind"] in ("hunt", "search")
        ]

    assert done() == ["hunt", "search"]
    hexcrawl("coc sheet Bo san=0")
    assert done() == []


@pytest.mark.parametrize(("lost", "eaten"), [(["Bo"], 1), (["Ana", "Bo"], 0)])
def test_those_whom_a_module_takes_at_dawn_have_no_supper(hexcrawl, plug, lost, eaten):  # noqa: F811
    def dawn(self, turn, today):
        for name in lost:
            turn.state.bury(turn.state.member(name))

    plug(dawn=dawn)
    set_out(hexcrawl, "probe")
    hexcrawl.script("locate 0102\norders --clear")
    assert (
        hexcrawl.json(f"day S {QUIET} --roll navigation=20" if eaten else f"day S {QUIET}")["status"]["stores"][
            "ration"
        ]
        == 14 - eaten
    )
