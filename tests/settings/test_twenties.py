"""The 1920s setting: whole, and with no word of another game."""

import re
import tomllib

import pytest

from hexcrawl.names import fold
from hexcrawl.rules.bundle import SETTINGS
from tests.modules.camp import only, sheet

FOLDER = SETTINGS["1920s"]
FOREIGN = re.compile(
    r"\b(xp|levels?|gp|gold|copper|dc|cr|srd|spells?|rituals?|exhaustion|salve|herbs|shivers|leeches|undead|rangers?"
    r"|wisdom|perception|chult|syndra|flaming|nyanzaru|dinosaurs?|zombies?|goblins?)\b",
    re.IGNORECASE,
)
OUTFIT = """
    member add Ada --cash 500
    coc sheet Ada str=45 con=60 pow=90 navigate=45 "spot hidden=60" survival=30
    member add Teo --wage 2 --number navigate=70 --number survival=50
    member add Ansel --wage 1 --str 75
    buy ration 50
    buy quinine 12
    buy medical-kit 2
"""
FORTNIGHT = [
    *("member list", "pack", "buy canoe 1", "day upriver", "day upriver --players", "travel 1115 --no-stop"),
    *("status", "search", "day 1013", "defeat crocodile 2", "award --cash 20 --pending", "stores drop canoe 1"),
    *("day SW --forage Teo", "day SW", "day NW --players", "search", "day --forage Ada", "day", "day", "status"),
    *("status --players", "member list", "roster", "ledger", "locate 1013", "route 0810", "return", "ledger"),
    *("journal", "journal --players"),
]


def commands_in(text):
    return re.findall("`(.*?)`", text)


def tables():
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in (FOLDER / "tables").glob("*.toml")]


@pytest.mark.parametrize("seed", range(4))
def test_a_fortnight_has_no_word_of_another_game(hexcrawl, seed):
    said = [hexcrawl(f"new --setting 1920s --seed {seed}"), hexcrawl("status")]
    said += [hexcrawl(line) for line in (*OUTFIT.strip().splitlines(), *FORTNIGHT)]
    said += [hexcrawl.refused(line)["message"] for line in ("buy canoe 99", "award", "sell hat")]
    assert hexcrawl.json("status")["day"] > 14
    assert [line for line in "\n".join(said).splitlines() if FOREIGN.search(line)] == []


def test_nor_has_anything_that_a_fortnight_might_miss():
    for path in (FOLDER / "map.txt", *(FOLDER / "tables").glob("*.toml")):
        assert not FOREIGN.findall(path.read_text(encoding="utf-8")), path.name


def test_every_terrain_has_a_table_whose_creatures_are_known(hexcrawl):
    assert hexcrawl.attempt("new --setting 1920s").err == ""
    rules = hexcrawl.json("rules show")["rules"]
    encounters = {table["name"]: table["rows"] for table in tables() if "for" not in table}
    rows = [row for rows in encounters.values() for row in rows]
    assert set(encounters) >= {*rules["terrain"], "night"}
    assert all(row["aloud"] for row in rows)
    assert {creature for row in rows for creature in row.get("creatures", ())} == {
        fold(creature["name"]) for creature in hexcrawl.json("creature list")["creatures"]
    } - {"bystander"}


def test_the_institute_pays_for_a_discovery_and_the_bearer_is_paid(hexcrawl):
    hexcrawl("new --setting 1920s --seed 1")
    for line in (*OUTFIT.strip().splitlines(), "buy canoe 1", "day upriver --skip encounters"):
        hexcrawl(line)
    events = {event["kind"]: event for event in hexcrawl.json("return")["events"]}
    # The lower river is charted already, so only the Gauge House counts. It is a day there and a day back.
    assert (events["bounty"]["faction"], events["bounty"]["gold"]) == ("Wexcombe Institute", 25)
    assert {wage["name"]: wage["gold"] for wage in events["settlement"]["wages"]} == {"Teo": 4, "Ansel": 2}


@pytest.mark.parametrize(("roll", "sick"), [(60, False), (61, True)])
def test_a_night_without_quinine_is_a_roll_against_the_sheets_con(hexcrawl, roll, sick):
    hexcrawl("new --setting 1920s --seed 1")
    for line in ("member add Ada --cash 10", "coc sheet Ada con=60", "buy ration 5"):
        hexcrawl(line)
    hexcrawl(f"day upriver --skip encounters --roll fever={roll}")
    assert ("river fever" in hexcrawl("status")) == sick


@pytest.fixture
def port(hexcrawl):
    hexcrawl.prepare("new --setting 1920s --seed 25\nmember add Ada --cash 300\ncoc sheet Ada dex=60 fighting=60")
    return hexcrawl


def test_a_new_campaign_leads_to_its_opening_scene(hexcrawl):
    assert "map info 0922" in hexcrawl("new --setting 1920s")
    assert "Thorne" in hexcrawl("map info 0922")


@pytest.mark.parametrize(("creature", "damage"), [("reacher", 1), ("ants", 0), ("puma", 3)])
def test_a_blow_does_no_more_than_the_block_allows_but_salt_or_fire_does(port, creature, damage):
    port(f"fight start {creature}")
    blow = "fight attack ada foes --roll check=40 --roll against=99 --roll damage=3"
    assert only(port, "coc.damage", blow, "damage") == damage
    assert only(port, "coc.damage", "fight hit foes 5", "damage") == 5


@pytest.mark.parametrize("creature", ["reacher", "crocodile", "viper", "water-snake"])
def test_a_hit_tells_the_keeper_what_else_it_does_with_a_command_that_works(port, creature):
    port.script(f"coc sheet Ada hp=40\nfight start {creature}")
    attack = "fight attack foes ada --roll against=90 --roll check="
    assert only(port, "coc.attack", f"{attack}90", "rider") == ""
    assert "`" not in port(f"{attack}20 --players --dry-run")
    assert ("takes" in port(f"{attack}20 --dry-run")) == (creature != "reacher")
    (line,) = commands_in(only(port, "coc.attack", f"{attack}20", "rider"))
    assert port.events("coc.check", line.replace("NAME", "Ada"))


def test_a_horror_that_joins_a_fight_shows_its_san_roll_once(port):
    assert "SAN" not in port("fight start reacher --players --dry-run")
    assert port("fight start reacher 2").count("coc san all 1/1d6") == 1
    assert port.events("coc.horror", "fight add jaguar") == []


def test_but_not_if_its_encounter_has_called_for_it(port):
    assert port.events("coc.san", "encounter force '2 reachers'")
    assert port.events("coc.horror", "fight start") == []
    assert only(port, "coc.horror", "fight add twice-born", "stake") == "0/1d3"


def test_each_of_the_crew_is_hired_by_the_commands_in_their_row(port):
    (crew,) = (table["rows"] for table in tables() if table["name"] == "crew")
    for row in crew:
        for line in commands_in(row["text"]):
            port(line)
    # One row is a pair.
    assert sum(member["kind"] == "hireling" for member in port.json("status")["members"]) == len(crew) + 1
    # Nessa's sheet was written for her swimming.
    assert sheet(port, "coc", "Nessa", "skills") == {"Pilot (Boat)": 60, "Swim": 70}


def test_a_hireling_fights_on_ordinary_figures_and_his_own_numbers(port):
    port.script("member add Ansel --wage 1 --str 75 --con 70 --number dodge=40\nfight start puma\nfight add Ansel")
    assert sheet(port, "coc", "Ansel", "hp", "damage_bonus") == ((70 + 50) // 10, "1d4")
    checks = port.events("coc.check", "fight attack p1 ansel --roll check=40 --roll against=41 --roll damage=3")
    assert (checks[1]["value"], sheet(port, "coc", "Ansel", "hp")) == (40, 9)


def test_every_hazard_rolls_a_number_that_a_hireling_can_have(port):
    numbers = port.json("rules show")["rules"]["characters"]["numbers"].values()
    saves = {row.get("hazard", {}).get("save") for table in tables() for row in table["rows"]}
    assert saves - {None} <= {number["sheet"] for number in numbers}


@pytest.mark.parametrize("gun", ["revolver", "rifle", "shotgun"])
def test_a_gun_from_the_shop_needs_only_its_name(port, gun):
    port.script(f"buy {gun}\ncoc sheet Ada firearms=40\ncoc weapon Ada {gun}")
    assert only(port, "coc.check", "coc shoot Ada --range 20", "value", "difficulty") == (40, "regular")
