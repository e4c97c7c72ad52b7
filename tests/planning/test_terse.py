"""A forecast's trials leave out what only a reader wants. They must end as the whole play would."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from hexcrawl import Orders
from hexcrawl.campaign.session import Session
from hexcrawl.dice.source import Dice
from hexcrawl.expedition.core.events import Encounter, Save
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Hooks, Turn
from hexcrawl.expedition.economy.settlement import fees_due, wages_due
from hexcrawl.expedition.party.loads import load, room_left
from hexcrawl.planning import trip
from hexcrawl.planning.runs import catches
from hexcrawl.planning.sandbox import Sandbox, TrialStream
from hexcrawl.planning.snapshot import snapshot_of
from hexcrawl.records import Records

EXAMPLES = Path(__file__).parents[2] / "examples"
JUNGLE = "buy ration 12\nbuy water 6\nbuy salve 9\nbuy rain-catcher 1\nbuy mule\nbuy feed 3"
GROUNDS = ("plains", "forest", "swamp", "lake")
LAND = "".join(
    f"{column:02}{row:02} {'hub ' if column == row == 1 else ''}{GROUNDS[column * row % 4]}\n"
    for column in range(1, 9)
    for row in range(1, 9)
)


@pytest.mark.parametrize(
    ("rules", "kit", "orders"),
    [
        ("chult", JUNGLE, "--forage Bo"),
        ("chult", JUNGLE, "--fill --dirty-water drink"),
        ("osr", JUNGLE, ""),
        ("borderland", "buy ration 8\nbuy mule\nbuy feed 9\nbuy torch 5", "--forage Bo"),
        (EXAMPLES / "quarter-days.toml", "buy ration 2\nbuy waterskin 2", ""),
    ],
)
def test_a_terse_trial_ends_as_a_whole_one_does(hexcrawl, monkeypatch, rules, kit, orders):
    hexcrawl.start(LAND, "--rules", rules)
    hexcrawl.script(f"member add Ana --cash 500\nmember add Bo\n{kit}")
    line = f"forecast 0807 --round-trip --runs 25 --days 25 --workers 1 {orders}"
    terse = hexcrawl.json(line)
    monkeypatch.setattr(trip, "make_terse", lambda turn, sums: None)
    assert terse == hexcrawl.json(line)
    assert terse["ran_short"] > 0


def rehearsal(orders: Orders) -> trip.Rehearsal:
    """Out, home and farther out."""
    with closing(Session.open("campaign.hexcrawl")) as session, session.reading() as state:
        snapshot = snapshot_of(session.database.records(), "main", state.rules, players=False, sailing=False)
    return trip.Rehearsal(Sandbox(snapshot), trip.Trip(stops=((4, 3), (1, 1), (6, 6)), orders=orders, limit=30))


def diary(rehearsal: trip.Rehearsal, turn: Turn) -> Iterator[dict[str, object]]:
    """All that tells on a later day, or on a forecast."""
    state = turn.state
    for today in rehearsal.days(turn):
        events = turn.take_events()
        yield {
            "day": (turn.party.day, today.weather, turn.party.hex, turn.party.believed, turn.party.delay),
            "stores": (dict(turn.party.stores), load(state), room_left(state)),
            "members": repr([(who.status, who.exhaustion_by_cause, who.diseases) for who in state.members]),
            "hit points": [who.health and who.health.hp for who in state.members],
            "without": [(who.days_unfed, dict(who.days_without)) for who in state.members],
            "chart": state.chart.items(),
            "met": [(met.table, met.roll, met.creatures, met.skipped) for met in events if isinstance(met, Encounter)],
            "caught": [(save.who, save.against) for save in events if isinstance(save, Save) and catches(save)],
            "due": (fees_due(state), wages_due(state)),
        }


FRAIL = """\
member add Cy --hp 6 --navigator --survival 5 --exhaustion 5 --armor heavy
member add Di --navigator --survival 1 --wage 1
loot add idol --weight 30 --to Cy
"""
STOCKED = "buy mule\nbuy ration 60\nbuy water 30\nbuy salve 70\nbuy rain-catcher 3\nbuy feed 25"
FOUGHT = """\
member set Bo --hp 20
encounter force "2 wolves" --day 1
day S --skip navigation
fight start
fight hit Bo 15
fight end"""
LAKES = "map set 0102 0103 0203 0303 --terrain lake\nmember set Bo --survival 4"
TABLES = "table import road.md --for road\ntable import night.md --for night\ntable import wet.md --for wet"
HOUSES = {
    "mishaps": """
        [lost]
        outcome = "mishap"
        never_along = ["road"]
        mishaps = [{ strain = 3, who = "one" }, { affliction = "shivers", who = "one" }, { delay = 1 }]
    """,
    "quick": """
        remove = ["factions.Syndra Silvane"]
        march.foot = 2
        items.ration = { bundle = 3, weight = 4 }
        factions.Wardens = { pays_at = "fort", per_hex = 3 }
    """,
    "seeing": "sight = { hexes = 3, weather = { mist = 0, light-rain = 0, heavy-rain = 0 } }",
    "fevers": """
        tests.sinking = { number = "con-save", save = true, dc = 4 }
        afflictions.sinking = { terrain = ["swamp", "plains"], course = "passing", strain = 6 }
        afflictions.ague = { terrain = ["swamp", "plains"], after_rest = true, days = 1 }
    """,
    "mending": 'fight.rest = "1d3"',
    "laden": """
        extends = "osr"
        speed = { usual = 120, loads = [{ over = 70, speed = 50 }] }
    """,
    "night": """
        calendar = { name = "gregorian", date = "1 September 1925" }
        seasons = { dry = { starts = "1 March" }, wet = { starts = "5 September" } }
        tests.navigation.dark = -6
        supplies.salve = { per = "watch", dark = true }
        [day]
        watches = [
            { name = "dawn", usual = "rest" },
            { name = "day", usual = "travel" },
            { name = "night", usual = "travel", dark = true },
        ]
        navigation = "watch"
        encounters = "watch"
    """,
}


@pytest.mark.parametrize(
    ("rules", "party", "orders"),
    [
        ("chult", f"{STOCKED}\nmember set Bo --hp 9 --hp-now 2\nrover add Rival --at 0302 --to 0101 --round", Orders()),
        ("chult", f"{FRAIL}{JUNGLE}", Orders(pace="fast", dirty_water="drink")),
        ("chult", f"{FRAIL}{JUNGLE}", Orders(forage=("Bo=water",), lead="Ana", fill=True)),
        ("seeing", f"{LAKES}\nbuy canoe\nbuy ration 40\nbuy salve 60", Orders(fill=True)),
        ("mishaps", f"{FRAIL}{STOCKED}", Orders()),
        ("quick", STOCKED, Orders(pace="fast")),
        ("laden", STOCKED, Orders()),
        ("fevers", STOCKED, Orders()),
        ("mending", f"{STOCKED}\n{FOUGHT}", Orders()),
        ("night", f"{STOCKED}\n{TABLES}", Orders(pace="fast")),
        ("osr", JUNGLE, Orders()),
        ("borderland", "buy mule\nbuy ration 30\nbuy feed 9\nbuy torch 25", Orders(push=True)),
        (EXAMPLES / "quarter-days.toml", "buy ration 3\nbuy waterskin 2", Orders()),
    ],
)
def test_a_trial_goes_day_by_day_as_real_play_does_on_the_same_dice(hexcrawl, rules, party, orders):
    if rules in HOUSES:
        (rules := Path(f"{rules}.toml")).write_text(HOUSES[rules.stem], encoding="utf-8")
    for table in ("road", "night", "wet"):
        Path(f"{table}.md").write_text("| d2 | Encounter |\n|---|---|\n| 1 | A sign |\n| 2 | Another |\n")
    hexcrawl.start(LAND + "0101-0201-0302-0402 road\n", "--rules", rules)
    hexcrawl.script(f"member add Ana --cash 500\nmember add Bo\n{party}")
    trials = rehearsal(orders)
    # One rehearsal plays them all, so that each trial meets whatever the earlier ones have kept.
    for trial in map(str, range(12)):
        terse, snapshot = trials.begin(trial), trials.sandbox.snapshot
        real = Turn(State(Records(snapshot.records)), Dice(TrialStream(trial)), Hooks())
        real.party.orders = orders
        played = diary(trip.Rehearsal(Sandbox(snapshot), trials.trip), real)
        assert terse.terse
        for tried, lived in zip(diary(trials, terse), played, strict=True):
            assert tried == lived
