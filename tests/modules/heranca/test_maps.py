"""Maps in plain text, and the bundled ones."""

import random
import tomllib
from pathlib import Path

import pytest

from hexcrawl.modules.heranca.board.reading import BadMap, checked_map, read_map
from hexcrawl.modules.heranca.box import INNER_CITY
from hexcrawl.modules.heranca.play import bundled_box
from tests.modules.heranca.tiny import mission_on, spaced, squares

GOOD = """\
+-+-+-+-+
|S . a E|
+-+D+-+-+
|? ? ? 1|
|       |
|? ? = .|
+-+-+-+-+
a: undead, asleep
"""


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        (GOOD, "", "line 1: a map begins with its top wall"),
        ("|S . a E|", "|S . a E", "line 2: it must run from wall to wall"),
        ("|S . a E|", "|S\t. a E|", "line 2: it has a tab"),
        ("|S . a E|", "|S X a E|", "line 2: 'X' at B1 is no square"),
        ("|S . a E|", "|S.. a E|", "line 2: '.' stands on the edge before B1"),
        ("|S . a E|", "|. . a E|", "line 1: the map has no start"),
        ("|S . a E|", "|S . a|E|", "line 2: no way leads from the start to the end at D1"),
        ("|S . a E|", "|S H a E|", "line 2: the tall furniture at B1 blocks a door"),
        ("|S . a E|", "|S 1 a E|", "line 4: spawn point 1 is at B1 already"),
        ("+-+D+-+-+", "+-+L+-+-+", "line 4: no way leads from the start to the event at A2 without a locked door"),
        ("+-+D+-+-+", "+-D-+-+-+", "line 3: 'D' stands on a corner"),
        ("|       |\n", "", "line 6: lines of squares and lines of edges take turns"),
        ("|? ? = .|", "|? . = .|", "line 1: The Depot has 5 events, so its map needs as many ?, not 4"),
        ("a: undead, asleep", "", "line 2: 'a' at C1 needs a line"),
        ("undead, asleep", "undead, hungry", "line 8: a monster can be 'asleep'"),
        ("undead, asleep", "undeed, asleep", "line 8: there is no monster 'undeed'"),
        ("undead, asleep", "undead", "line 1: each undead asleep in The Depot needs a letter"),
        ("asleep\n", "asleep\ngoal: winch", "line 9: the goal 'winch' is neither"),
        ("asleep\n", "asleep\nb: ghoul", "line 9: 'b' is not on the map"),
        (GOOD, "+" + "-+" * 27 + "\n|\n+-+", "line 1: a map has at most 26 columns"),
    ],
    ids=lambda text: text[:16],
)
def test_a_bad_map_is_refused_with_its_line_and_reason(table, old, new, says):
    Path("mine.txt").write_text(GOOD.replace(old, new) or "\n")
    assert f"mine.txt, {says}" in table.refused("map load 'the depot' mine.txt")


def test_a_damaged_map_is_read_or_refused_by_its_line():
    chance, read = random.Random(1), []
    for _ in range(2000):
        text = list(GOOD)
        for _ in range(chance.randint(1, 3)):
            text[chance.randrange(len(text))] = chance.choice([*GOOD, "", "", "\t", "²", "é", "0", "99", "\n\n"])
        try:
            read.append(read_map("".join(text)))
        except BadMap as fault:
            assert str(fault).startswith("line ")
    assert read


@pytest.mark.parametrize(
    "text",
    [
        "My depot\n\n" + GOOD + "\n\n",
        "".join(f"    {line}  \r\n" for line in GOOD.splitlines()),
        GOOD.replace("|", "│").replace("-", "─").replace(" ", "\u00a0").replace("a:", "A:"),
        GOOD.replace("|       |", ""),
    ],
    ids=["titled", "indented", "typeset", "an empty line of edges"],
)
def test_a_map_as_people_save_it_is_the_same_map(text):
    clean, saved = read_map(GOOD), read_map(text)
    assert (saved.terrain, saved.barriers, saved.places) == (clean.terrain, clean.barriers, clean.places)
    assert saved.lurkers[0][:3] == ("undead", (2, 0), True)


def test_a_loaded_map_is_played_and_shown(table):
    Path("mine.txt").write_text(GOOD, encoding="utf-16")
    table("map load 'the depot' mine.txt", "mission start --with porter")
    assert squares(table) == {"Porter": "A1", "undead 1": "C1"}
    assert table.hexcrawl("heranca map show 'the depot'") == GOOD
    assert "laid out already" in table.refused("map load 'the depot' mine.txt")


def test_a_bad_map_in_a_set_is_refused_with_its_key(table):
    with pytest.raises(AssertionError, match=r"missions.The Depot.map, line 2: .* has no lever to unlock it"):
        mission_on(table, ["S .LE"])


def test_a_monster_stays_away_once_its_mission_is_won(table):
    mission_on(table, spaced("SaE"), key="a: undead, unless The Causeway")
    assert "undead 1" in squares(table)
    table("mission end --force")
    Path("last.txt").write_text("+-------+\n|S a b E|\n+-------+\na: undead, unless The Depot\nb: madman")
    table("map load 'the causeway' last.txt", "mission start")
    assert list(table.monsters) == ["madman 1"]


def test_the_bundled_set_is_a_whole_campaign():
    box = bundled_box()
    for name, plan in box.missions.items():
        checked_map(box, name, name)
        assert sorted(read_map(plan.map).spawns) == plan.spawns, name
    assert len(box.missions) >= 10 and all(len(box.roads_from(name)) > 1 for name in box.missions)
    met = {box.events[event].effect.survivor for plan in box.missions.values() for event in plan.events}
    assert len(box.survivors) == 10 and met >= set(list(box.survivors)[4:])
    abilities = [box.abilities[name] for survivor in box.survivors.values() for name in survivor.abilities]
    assert {knack for ability in abilities for knack in ability.allows} == {"peek", "explore", "revive"}
    assert all(any(attack.curse for attack in box.monsters[name].attacks) for name in ("cultist", "priest"))


def test_a_table_written_for_the_inner_city_alone_still_loads(table):
    text = INNER_CITY.read_text("utf-8")
    monsters = text[text.index("[monsters.undead]") : text.index("[events]")]
    assert "cultist" not in tomllib.loads(monsters)["monsters"]
    table.load(monsters)
    assert len(table.hexcrawl.json("heranca mission list")["missions"]) == 5
    table("mission start 'the causeway' --alone --board")
    assert "brute 1" in table.monsters


def test_the_manual_s_map_loads(table):
    manual = (Path(__file__).parents[3] / "docs/heranca.md").read_text("utf-8")
    Path("mine.txt").write_text(manual.split("```text\n")[1].split("```")[0])
    table("map load 'the depot' mine.txt", "mission start --board")
    assert table.status["board"]["to_do"] == ["work 1 lever", "slay every cultist"]
