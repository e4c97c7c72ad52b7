"""What must hold of any month's telling, in each bundled setting."""

import os
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

from hexcrawl.campaign.session import Session
from tests.prose.months import begin, wander

SEEDS = range(1, 1 + int(os.environ.get("HEXCRAWL_PROSE_SEEDS", "10")))
DAYS = 40

WET = {"rain", "light-rain", "heavy-rain", "downpour", "storm", "thunderstorm"}
FINE = {"clear", "fair", "frost"}
# Words, and what must be true of a day that has them. None of this is read from the prose's own conditions.
CLAIMS = {
    r"raining(?<!not raining)|drizzle is|rain (is|falls|comes|sets)|it pours|downpour is": lambda d: weather(d) in WET,
    r"\bthunder|lightning|\bgale\b": lambda d: weather(d) in ("storm", "thunderstorm"),
    r"cloudless|stars? (come|for)|sunlight|shaft of sun|\bglare\b|sun (comes|finds|is (up|out|back))|moon rises": (
        lambda d: weather(d) in FINE
    ),
    r"\b(mist|fog)\b": lambda d: weather(d) in ("mist", "fog"),
    r"\b(gnats|adder|swifts|larks|slugs|cuckoo|haymaking)\b": lambda d: weather(d) not in ("frost", "snow", "blizzard"),
    r"fireflies|butterfl|dragonflies|no wind,|windless": lambda d: weather(d) not in ("storm", "thunderstorm"),
    r"snowing|snow (is falling|comes|settles)|blizzard": lambda d: weather(d) in ("snow", "blizzard"),
    r"\bpaddles?\b|you bail|gunwale|the boat\b": lambda d: any(move["by"] == "canoe" for move in d.of("move")),
    r"you (walk|march|tramp|trudge|hack|wade)\b": lambda d: any(move["by"] == "foot" for move in d.of("move")),
    r"you (go|head|bear|keep on|push on) (north|south)": lambda d: d.of("move"),
    r"stay in camp|keep to camp|stay put|spend the day in": lambda d: not d.of("move"),
    r"you (make |pitch )?camp\b|the hammocks|bed down": lambda d: not d.of("camp")[0]["haven"],
    r"you have a roof|door that shuts|under slates|tin roof": lambda d: d.of("camp")[0]["haven"],
    r"supper is|dinner is|you dine|everyone eats|nobody goes hungry": lambda d: not hungry(d),
    r"(?<!nobody )(go|goes) hungry|empty stomach|no food for": lambda d: hungry(d),
}


def weather(day):
    return day.of("weather")[0]["weather"]


def hungry(day):
    return any(meal["hungry"] for meal in day.of("meal"))


def sentences(day):
    return [it for it in re.split(r"(?<=[.?!]) ", day.prose) if it and "§" not in it]


def faults(day, setting):
    text = day.prose
    for claim, holds in CLAIMS.items():
        if (found := re.search(claim, text, re.IGNORECASE)) and not holds(day):
            yield f"'{found[0]}' is not true"
    # In the jungle a fire is a choice, which draws encounters.
    if setting == "jungle" and re.search(r"\bfire\b", text) and not day.of("camp")[0]["fire"]:
        yield "there is no fire"
    if re.search(r"\d|[{}|]|\bgal(lon)?s?\b|\bhex|\b(SAN|HP)\b|  | [,.]", text):
        yield "it is not fit to be read aloud"
    if len(said := sentences(day)) != len(set(said)):
        yield "it repeats itself"
    if not day.beats:
        yield "it says nothing"
    stops = [beat for beat in day.beats if beat.pause == "encounter"]
    if len(stops) != len(day.of("encounter")):
        yield "an encounter has no beat of its own"
    told = ""
    for beat in day.beats:
        told += beat.aloud.removesuffix(beat.cue)
        if beat.pause == "encounter":
            met = day.of("encounter")[stops.index(beat)]
            if met["aloud"] and met["aloud"][1:] not in beat.cue:
                yield "the encounters are out of order"
            camped = re.search(
                r"you (make |pitch )?camp\b(?! site)|for the night|at dusk|after dark", told, re.IGNORECASE
            )
            if camped and met["watch"] not in ("evening", "night"):
                yield "an encounter of the day comes after dusk"


def repeats(days):
    heard = defaultdict(list)
    for number, day in enumerate(days):
        for sentence in [*sentences(day), *filter(None, (met["aloud"] for met in day.of("encounter")))]:
            heard[sentence].append(number)
    return [
        (sentence, on)
        for sentence, on in heard.items()
        if any(third - first < 30 for first, third in zip(on, on[2:], strict=False))
    ]


@pytest.mark.parametrize("afloat", [False, True], ids=["on foot", "on the river"])
@pytest.mark.parametrize("setting", ["jungle", "borderland", "1920s"])
def test_no_sentence_comes_three_times_in_thirty_days_and_no_day_contradicts_itself(hexcrawl, setting, afloat):
    session, found, paddled, kinds = begin(hexcrawl, setting, afloat=afloat), [], 0, set()
    for seed in SEEDS:
        days = wander(session, setting, seed, DAYS)
        assert len(days) == DAYS
        for day in days:
            found += [(seed, fault, day.prose) for fault in faults(day, setting)]
            kinds |= {event["kind"] for event in day.events}
            paddled += any(move["by"] == "canoe" for move in day.of("move"))
        found += [(seed, *each) for each in repeats(days)]
    session.close()
    assert found == []
    assert not afloat or paddled > len(SEEDS) * DAYS / 2
    assert setting != "1920s" or kinds >= {"coc.san", "coc.heal", "coc.recovery", "module.unfit"}


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("module enable reign\nreign start --on-map", "reign.draw"),
        ("module enable heranca\nheranca sheet Ana sanity=8\nheranca sheet Bo sanity=3", "heranca.noise"),
        ("member set Ana --hp 90 --hp-now 1\nrules set slow.toml", "hit-points"),
    ],
    ids=["reign", "heranca", "hit points"],
)
def test_nor_does_one_with_other_games_in_play(hexcrawl, script, kind):
    begin(hexcrawl, "jungle").close()
    Path("slow.toml").write_text('[fight]\nrest = "1"')
    hexcrawl.script(script)
    session, found, met = Session.open("campaign.hexcrawl"), [], 0
    for seed in SEEDS[::4]:
        days = wander(session, "jungle", seed, 30)
        found += [(seed, fault, day.prose) for day in days for fault in faults(day, "jungle")]
        found += [(seed, *each) for each in repeats(days)]
        met += sum(bool(day.of(kind)) for day in days)
    session.close()
    assert found == [] and met > 2


def test_a_row_that_speaks_of_what_lies_ahead_waits_for_a_march():
    root = Path(__file__).parents[2]
    files = [*root.glob("maps/tables/*.toml"), *root.glob("settings/*/tables/*.toml")]
    rows = [row for file in files for row in tomllib.loads(file.read_text("utf-8"))["rows"]]
    ahead = [row for row in rows if re.search(r"\bahead\b", row.get("aloud", ""))]
    assert ahead and [row["aloud"] for row in ahead if "moving" not in row.get("when", ())] == []


def test_a_party_that_strays_into_a_haven_is_told_that_it_has_come_there(hexcrawl):
    hexcrawl.script("new --setting 1920s --seed 11 --at 0817\nmember add Ada")
    Path("own.txt").write_text(
        "extends 1920s\nreplace arrive found halt\n[arrive]\nHere is {place}.\n[found]\nLost.\n[halt]\nNo way."
    )
    hexcrawl("prose set own.txt")
    day = hexcrawl.json("day N --roll navigation=99 --roll drift=2")
    told = " ".join(beat["aloud"] for beat in day["beats"])
    assert day["status"]["hex"] == "0917"
    assert "Here is Anselu. Lost." in told and "No way" not in told
