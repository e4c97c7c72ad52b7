"""The players cannot tell a lost day from an honest one."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from hexcrawl import Campaign
from hexcrawl.errors import HexcrawlError
from hexcrawl.expedition.core.orders import Orders
from hexcrawl.formats.tables.placing import encounter_tables
from hexcrawl.views.maps.atlas import Atlas
from hexcrawl.views.maps.export import exported
from hexcrawl.web.campaign import Served
from hexcrawl.world.coords import label, parse
from hexcrawl.world.hexes import PATH_KINDS
from tests.players_page import players_page
from tests.web.table import jungle

HOOKS = {name: {row.aloud for row in table.rows} for name, table in encounter_tables().items()}
WELL = "member add Ana --str 20 --gear 0"
LOST = "--roll navigation=1 --roll drift="
GOOD = "--roll navigation=20"


def check_map(before, after, entered):
    """What holds of any honest day's map."""
    for at, was in before.hexes.items():
        now = after.hexes[at]
        if at not in entered or was.knowledge == "visited":
            assert now == was, label(at)
        elif was.knowledge == "known":
            assert now == replace(was, knowledge="visited", site=was.site or now.site, name=was.name or now.name)
    for at in entered:
        hex_ = after.hexes[at]
        assert hex_.knowledge == "visited"
        for way, there in enumerate(after.layout.neighbours(at)):
            if (other := after.hexes.get(there)) and other.knowledge != "unknown":
                for kind in PATH_KINDS:
                    assert getattr(hex_, kind) >> way & 1 == getattr(other, kind) >> (way + 3) % 6 & 1, label(at)
    assert max(Counter(hex_.name for hex_ in after.hexes.values() if hex_.name).values()) == 1
    assert after.track == before.track + entered


def check_telling(before, after, told, ground):
    """What holds of any honest day's words."""
    at, river = before.party, False
    for move in (event for event in told["events"] if event["kind"] == "move"):
        way, at = after.layout.direction(at, parse(move["to"])), parse(move["to"])
        terrain, river = after.hexes[at].terrain, bool(after.hexes[at].river >> (way + 3) % 6 & 1)
        assert (move["terrain"], move["river"]) == (terrain, river)
        assert move["by"] == "foot" or ground["river" if river else terrain].canoe
    here = after.hexes[at]
    assert (told["status"]["hex"], told["status"]["terrain"]) == (label(at), here.terrain)
    fitting = ["river"] if river else [here.terrain, "red", "yellow", f"{here.terrain}+red", f"{here.terrain}+yellow"]
    for event in told["events"]:
        assert event["kind"] not in ("navigation", "drift", "belief", "untold")
        assert event["kind"] != "halt" or event["terrain"] == here.terrain
        assert event["kind"] != "encounter" or any(event["aloud"] in HOOKS.get(name, ()) for name in fitting)
    drawn = [hex_.site for at, hex_ in after.hexes.items() if hex_.site and not before.hexes[at].site]
    assert sorted(drawn) == sorted(event["site"] for event in told["events"] if event["kind"] == "site")


def check_other_views(campaign, picture):
    here = picture.hexes[picture.party]
    facts = campaign.hex_info(label(picture.party), players=True)
    assert (facts["terrain"], facts["site"], facts["name"]) == (here.terrain, here.site, here.name)
    places = {label(at) for at, hex_ in picture.hexes.items() if hex_.site or hex_.haven}
    assert {place["hex"] for place in campaign.map_info(players=True)["places"]} == places
    page = players_page()
    assert (page["scene"], page["place"]) == (Atlas(picture).scene(picture), here.name if here.haven else here.terrain)
    text = exported(picture, ".txt").decode()
    assert all(text.count(f'"{hex_.name}"') == 1 for hex_ in picture.hexes.values() if hex_.name)
    with pytest.raises(HexcrawlError) as refusal:
        campaign.command(f"travel {label(picture.party)} --players")
    assert refusal.value.code == "already-there"


@pytest.mark.parametrize(
    ("made", "rules", "afloat"),
    [
        ("", "chult", False),
        ("", "chult", True),
        ("", "toa", True),
        ("", "osr", False),
        ("--seed 1", "chult", True),
        ("--seed 2 --layout pointy-odd", "chult", False),
    ],
)
def test_every_day_is_drawn_and_told_as_an_honest_one_might_be(hexcrawl, made, rules, afloat):
    if made:
        hexcrawl("map generate isle.txt --size 18x18", *made.split())
    hexcrawl(f"new --seed 11 --rules {rules} {'--map isle.txt' if made else ''}")
    hexcrawl.script(f"{WELL}\norders --skip meal,saves" + ("\nstores add canoe 1" if afloat else ""))
    chance, met, good = random.Random(made + rules), Counter(), 6 if rules == "osr" else 20
    with Served.open("campaign.hexcrawl") as campaign:
        world, ground = campaign.picture(), campaign.rules().terrain
        faces = range(1, campaign.rules().navigation.drift_die + 1)
        land = [at for at, hex_ in world.hexes.items() if ground[hex_.terrain].walkable and not hex_.haven]
        by_sites = [at for at in land if any(world.hexes[to].site for to in world.layout.neighbours(at) if to in land)]
        for run in range(16):
            start = chance.choice([at for at in land if world.hexes[at].river] if run % 2 else by_sites)
            campaign.locate(label(start))
            before = campaign.picture(players=True)
            for day in range(7):
                ways = range(6)
                along = [way for way in ways if before.hexes[before.party].river >> way & 1]
                heading = world.layout.directions[chance.choice(along if along and chance.random() < 0.7 else ways)]
                drift = faces[run // 2 % len(faces)] if day == 0 else chance.choice(faces)
                rolls = {"navigation": [good if chance.random() < 0.1 else 1], "drift": [drift]}
                try:
                    result = campaign.using(rolls=rolls).day(
                        heading if chance.random() < 0.9 else None, Orders(pace=chance.choice(["normal", "fast"]))
                    )
                except HexcrawlError as refusal:
                    assert refusal.code == "blocked"
                    continue
                told, after = result.to_json(players=True), campaign.picture(players=True)
                entered = [parse(event["to"]) for event in told["events"] if event["kind"] == "move"]
                if not any(event["kind"] == "found" for event in told["events"]) and not result.status.haven:
                    check_map(before, after, entered)
                    check_telling(before, after, told, ground)
                if result.status.lost:
                    met.update(lost=1, far=len(entered) > 1, again=any(before.hexes[at].terrain for at in entered))
                met.update(lucky=any(event.kind == "found" and event.how == "chance" for event in result.events))
                before = after
            if run % 4 == 0:
                check_other_views(campaign, before)
    assert all(met[case] for case in ("lost", "far", "again", "lucky")), met


LOOKS = (
    *("status", "map show", "map info", "map info 0505", "map info 0603", "journal", "cache list", "note list"),
    *("party list", "timeline", "ledger", "roster", "pack", "route hub", "forecast 0506 --runs 2"),
    *("travel 0505", "return --to 0505", "cache take salve", "site add minor --dry-run", "undo --dry-run"),
    *("map export out.svg", "map export out.txt", "journal out.html --force", "journal out.csv --force"),
)


@pytest.mark.parametrize("drifts", [(3, 4, 7), (3, 5, 4)], ids=["still lost", "a lucky end"])
def test_where_all_land_is_alike_the_players_get_the_very_bytes_of_honest_days(hexcrawl, drifts):
    hexcrawl.start(jungle())
    hexcrawl.script(f"{WELL}\nstores add ration 9\norders --skip encounters,saves --forage Ana")
    hexcrawl("note add Tracks --hex 0505 --public")
    dawn = Path("campaign.hexcrawl").read_bytes()

    def answers(rolls):
        Path("campaign.hexcrawl").write_bytes(dawn)
        days = [f"day S {each}" for each in rolls]
        got = [(hexcrawl(day, "--players", "--json", "--dry-run"), hexcrawl(day, "--players")) for day in days]
        hexcrawl("cache leave ration 1")
        got += [(line, hexcrawl.attempt(line, "--players", *form)) for line in LOOKS for form in ([], ["--json"])]
        return [*got, players_page(), *(path.read_bytes() for path in sorted(Path().glob("out.*")))]

    honest, truth = answers([GOOD] * 3), hexcrawl.json("map show")["track"]
    assert answers([f"{LOST}{face}" for face in drifts]) == honest
    assert hexcrawl.json("map show")["track"] != truth


@pytest.fixture
def on_the_river(hexcrawl):
    """On the bundled map, in 1409, where the river forks."""
    hexcrawl.prepare(f"new --seed 11\n{WELL}\norders --skip encounters,meal,saves\nday S {GOOD}\nday S {GOOD}")


def their_map(party=None):
    with Campaign.open("campaign.hexcrawl") as campaign:
        return campaign.using(party=party).picture(players=True)


@pytest.fixture
def lucky(hexcrawl):
    """It believes that it went by 0203 to 0104, and went by 0103, which is a swamp."""
    plain = "\n".join(f"0{column}0{row} jungle" for column in (1, 2, 3) for row in range(2, 7))
    hexcrawl.start("0101 coast hub\n" + plain.replace("0103 jungle", "0103 swamp"))
    hexcrawl.script(f"{WELL}\nmember add Bo\norders --skip encounters,meal,saves\nstores add ration 9")
    hexcrawl.script(f"day S {GOOD}\nday SE {LOST}4\ncache leave ration 1\nday S {LOST}7\nday SW {LOST}4")
    status = hexcrawl.json("status")
    assert (status["hex"], status["lost"]) == ("0104", False)


def is_wrong(party=None):
    hexes = their_map(party).hexes
    drawn = hexes[2, 2].terrain, hexes[1, 3].terrain
    assert drawn in (("swamp", None), (None, "swamp"))
    return drawn == ("swamp", None)


@pytest.mark.parametrize("line", ["status", "day", f"day S {LOST}3", f"day N {LOST}1", "map reveal 0306"])
def test_after_a_lucky_end_the_false_hexes_stay(hexcrawl, lucky, line):
    hexcrawl(line)
    assert is_wrong()
    assert hexcrawl.json("cache list --players")["caches"][0]["hex"] == "0202"
    assert "found" not in json.dumps(hexcrawl.json("journal --players"))


@pytest.mark.parametrize("line", [f"day S {GOOD}", "day S --skip navigation", "day --end-at 0105", "return", "locate"])
def test_a_good_check_a_haven_or_a_ruling_then_moves_them_and_the_journal_says_why(hexcrawl, lucky, line):
    hexcrawl(line)
    assert not is_wrong()
    assert hexcrawl.json("cache list --players")["caches"][0]["hex"] == "0103"
    last = hexcrawl.json("journal --players")["days"][-1]
    assert "your map" in last["aloud"] + last["afterwards"]
    assert "their map is put right" in " ".join(hexcrawl("journal").split())


def test_a_party_that_is_moved_after_a_lucky_end_is_not_told_that_it_thought_itself_there(hexcrawl, lucky):
    assert (
        hexcrawl("locate 0306 --players").strip() == "You had strayed without knowing it, and you put your map right."
    )


def test_a_party_that_splits_off_after_a_lucky_end_has_the_same_false_map(hexcrawl, lucky):
    hexcrawl("party split owls Bo")
    assert is_wrong("owls")


def test_a_drift_that_follows_the_plan_leaves_nothing_to_put_right(hexcrawl, on_the_river):
    hexcrawl(f"day S {LOST}4")
    assert hexcrawl.events("found", f"day S {GOOD}") == []


def test_revealing_a_false_hex_does_not_redraw_it(hexcrawl, lucky):
    hexcrawl("map reveal 0202")
    assert is_wrong()
    hexcrawl("map reveal 0103")
    assert their_map().hexes[1, 3].terrain == "swamp"


def test_a_party_that_believes_it_paddled_is_not_told_of_an_encounter_on_land(hexcrawl):
    hexcrawl.script(f"new --seed 11 --rules toa\n{WELL}\nstores add canoe 1\nlocate 1213")
    day = f"day S {LOST}5 --roll encounter=20,1,1 --dry-run"
    assert [move["by"] for move in hexcrawl.events("move", day, "--players")] == ["canoe", "canoe"]
    assert hexcrawl.events("encounter", day, "--players") == []
    assert [met["table"] for met in hexcrawl.events("encounter", day)] == ["jungle"]
    assert "the encounter is not read aloud" in hexcrawl(day)
    assert hexcrawl.json(day.replace("day", "travel"), "--players")["stopped"] == "gm"


def test_a_site_that_the_gm_adds_is_told_only_if_their_map_has_room_for_it(hexcrawl, on_the_river):
    hexcrawl.script(f"locate 1411\nday SE {LOST}5\nday NW {LOST}4")
    assert hexcrawl.events("site", "site add minor --dry-run")
    assert not hexcrawl.events("site", "site add minor --players")


@pytest.mark.parametrize("burden", ["status", "stores add ration 999", "locate 1420"])
def test_a_lost_party_is_refused_as_it_would_be_if_it_were_where_it_believes(hexcrawl, on_the_river, burden):
    def answers(rolls):
        hexcrawl.script(f"{burden}\nday S {rolls}" if "locate" in burden else f"day S {rolls}\n{burden}")
        here = hexcrawl.json("status --players")["hex"]
        lines = [f"travel {here}", "return --to 1510", "return --to fort"] + ["return"] * (burden != "status")
        return [hexcrawl.refused(line, "--players") for line in lines]

    dawn = Path("campaign.hexcrawl").read_bytes()
    honest = answers(GOOD)
    Path("campaign.hexcrawl").write_bytes(dawn)
    assert answers(f"{LOST}2") == honest
    assert hexcrawl.json("status")["lost"]
    assert "Bell" not in str(honest)


@pytest.mark.parametrize(
    "line",
    [
        *("day {}", "day --end-at {}", "day S --terrain {}=jungle", "travel {}", "return --to {}", "locate {}"),
        *("note add x --hex {}", "note remove --hex {}", "site add minor {}"),
        *("map reveal {}", "map set {} --note x", "map path road 1409 {}", "map info {}", "map show {}"),
        *("forecast {}", "forecast 1411 --compare via={}", "outfit {}", "route 1411 --via {}"),
        *("route 1411 --from {}", "forecast 1411 --via {}", "outfit 1411 --via {}"),
    ],
)
def test_an_unfound_sites_name_is_refused_like_any_other_word(hexcrawl, on_the_river, line):
    name = '"The Honey Stair"'
    assert hexcrawl.refused(line.format(name), "--players") == hexcrawl.refused(f"route {name} --players")
    assert hexcrawl.refused(f"route {name} --players")["code"] == "unknown-place"
