"""Weeks of travel in each bundled setting, by a party that wanders. They are played in memory, to afford many seeds."""

import random
from itertools import groupby
from typing import NamedTuple

from hexcrawl.campaign.session import LoggedTurn, Session
from hexcrawl.dice.asking import dice_for
from hexcrawl.dice.source import HashedStream
from hexcrawl.errors import HexcrawlError
from hexcrawl.expedition.core import secrecy
from hexcrawl.expedition.core.orders import Orders
from hexcrawl.expedition.day.plan import make_plan
from hexcrawl.expedition.rulings.ruled_day import play_ruled_day
from hexcrawl.expedition.travel.places import find_way
from hexcrawl.modules.coc.sheet import CAST, Body
from hexcrawl.plugins.registry import hooks_for
from hexcrawl.world.coords import parse

PARTIES = {
    "jungle": ["Ana --str 30", "Bo --str 30", "Cy --wage 1 --str 30"],
    "borderland": ["Ana --str 18", "Bo --str 18", "Wat --wage 1 --str 18"],
    "1920s": ["Ada --str 150", "Teo --wage 2 --str 150", "Ansel --wage 1 --str 150"],
}
DAILY = {
    "jungle": {"ration": 3, "water": 6, "salve": 3},
    "borderland": {"ration": 3, "torch": 2},
    "1920s": {"ration": 3, "quinine": 3},
}
RIVERS = {"jungle": "1213", "borderland": "0411", "1920s": "0917"}
HEADWATERS = parse("0907")
POINTS = ["S", "SE", "NE", "N", "NW", "SW"]


class Day(NamedTuple):
    events: list[dict]
    """The players'."""
    beats: list

    def of(self, kind):
        return [event for event in self.events if event["kind"] == kind]

    @property
    def prose(self):
        """Without the words that come from a table's rows."""
        text = " ".join(beat.aloud for beat in self.beats)
        for event in self.of("encounter"):
            for words in (event["aloud"], event["aloud"][0].lower() + event["aloud"][1:]) if event["aloud"] else ():
                text = text.replace(words, "§.")
        return text


def begin(hexcrawl, setting, *, afloat=False):
    hexcrawl(f"new --setting {setting} --seed 1" + (f" --at {RIVERS[setting]}" if afloat else ""))
    for member in PARTIES[setting]:
        hexcrawl(f"member add {member}")
        if setting == "1920s":
            hexcrawl(f"coc sheet {member.split()[0]} siz=60 con=60")
    if afloat:
        hexcrawl("stores add canoe 1")
    return Session.open("campaign.hexcrawl")


def cast_investigators(state, seed, *, afloat):
    """One or three, fragile or sturdy, whole or wounded. On foot, most begin where the horrors are thickest."""
    for place, who in enumerate(CAST.party(state)):
        if place and seed % 4 < 2:
            CAST.remove(state, who)
            continue
        who.sheet.given_san = 90 if (seed + place) % 2 else 25
        if (seed + place) % 3 == 0:
            # Half of 12 hit points is a major wound, and all of them leave one unconscious.
            who.sheet.body = Body(12, "unconscious", True) if place else Body(10, major_wound=True)
        elif seed % 5 == 0:
            who.sheet.body = Body(5)
    if seed % 5 and not afloat:
        state.party.hex = HEADWATERS


def wander(session, setting, seed, days):
    """The seed also settles the pace, the season, whether there is a navigator, and whether supplies are ever short."""
    chance, played = random.Random(seed), []
    with session.transaction(write=False, keep=False):
        state = session.state()
        state.world.seed, state.party.day = seed, chance.choice([1, 1, 60, 140, 220])
        state.members[0].navigator = seed % 2 == 0
        afloat, lean = "canoe" in state.party.stores, seed % 3 == 0
        if setting == "1920s":
            cast_investigators(state, seed, afloat=afloat)
        pace = "slow" if seed % 5 == 0 and "slow" in state.rules.pace else None
        turn = LoggedTurn(state, dice_for(HashedStream(seed), {}, {}, None), hooks_for(state))
        ways, way = ["upriver", "downriver"] if afloat else POINTS, 0
        for day in range(1, days + 1):
            for item, count in DAILY[setting].items():
                turn.party.stores[item] = chance.randrange(count) if lean and chance.random() < 0.4 else count
            for member in turn.state.members:
                member.status = "active"
                if member.exhaustion > 2:
                    member.exhaustion_by_cause = {}
            turn.end_step()
            way += not afloat and chance.random() < 0.2
            tries = [(ways[(way + turns) % len(ways)], None) for turns in range(len(ways))]
            if afloat:
                tries[1:1] = [(point, "river") for point in chance.sample(POINTS, 6)]
            for place, (where, follow) in enumerate([*(tries if afloat or day % 7 else ()), (None, None)]):
                orders = Orders(pace=pace, forage=[turn.state.members[1].name], follow=follow)
                try:
                    play_ruled_day(turn, make_plan(turn.state, orders, *find_way(turn.state, where)))
                except HexcrawlError:
                    turn.abandon_step()
                    continue
                way += 0 if afloat else place
                played.append(secrecy.public_events(event.to_json() for event in turn.end_step()))
                break
    beats = {day: list(run) for day, run in groupby(turn.beats, lambda beat: beat.day)}
    return [Day(events, beats.get(events[0]["day"], [])) for events in played]
