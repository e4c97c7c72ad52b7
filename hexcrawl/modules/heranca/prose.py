"""What is told on the trail. Dice, markers and the count of noise are left to the rows of the day's card."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from hexcrawl.module_api import Event, Mention, Topic
from hexcrawl.modules.heranca import events as e

Json = dict[str, Any]

LINES = Path(__file__).with_name("prose.txt")
TOPICS = {
    "heranca.noise": Topic("when noise begins to rise, or to fall", "", "change=up,down", colour=True, routine=True),
    "heranca.call": Topic("for each day of the Call", "", "stage=begins,grows,last"),
    "heranca.fate": Topic("for what becomes of a survivor", "who", "fate=fled,turned,starved,lost,revived"),
    "heranca.horde": Topic("for a horde at the hub", "", "change=comes,held"),
    "heranca.end": Topic("when the campaign ends", "", "outcome=escaped,lost"),
}


def _marked(event: Json) -> Iterator[Mention]:
    """The day's own prose tells of hunger."""
    if event["marker"] == "madness" and event["change"] > 0:
        yield Mention("shaken", event["who"], {"how": "badly" if event["change"] > 1 else "slightly"})


def _called(event: Json) -> Iterator[Mention]:
    yield Mention(
        "heranca.call", when={"stage": "begins" if event["begins"] else "grows" if event["rounds"] else "last"}
    )


def _refuge(event: Json) -> Iterator[Mention]:
    if event["change"] == "held":
        yield Mention("heranca.horde", when={"change": "held"})


TOLD: dict[type[Event], Callable[[Json], Iterable[Mention]]] = {
    **dict.fromkeys((e.Tested, e.GearChanged, e.Supplied, e.MissionEnded, e.Prowled, e.Moved), lambda event: ()),
    e.Marked: _marked,
    e.Fared: lambda event: [Mention("heranca.fate", event["who"], {"fate": event["fate"]})],
    e.Overtaken: lambda event: [Mention("heranca.fate", who, {"fate": "lost"}) for who in event["lost"]],
    e.Noise: lambda event: [Mention("heranca.noise", when={"change": "up"})],
    e.Quiet: lambda event: [Mention("heranca.noise", when={"change": "down"})],
    e.Called: _called,
    e.Horde: lambda event: [Mention("heranca.horde", when={"change": "comes"})],
    e.RefugeChanged: _refuge,
    e.Ended: lambda event: [
        Mention("heranca.end", when={"outcome": "escaped" if event["outcome"] == "escaped" else "lost"})
    ],
}
