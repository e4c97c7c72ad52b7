"""What is told on the trail. Cards, counts and hexes are left to the rows of the day's card."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from hexcrawl.module_api import Event, Mention, Topic
from hexcrawl.modules.reign import events as e

Json = dict[str, Any]

LINES = Path(__file__).with_name("prose.txt")
TOPICS = {
    "reign.site": Topic("at a cult site or a gate", "region hex", "gate=none,open,sealed", routine=True),
    "reign.cultists": Topic("where there are cultists", "", "change=seen,come,go", colour=True),
    "reign.shoggoth": Topic("where there is a shoggoth", "", "change=here,gone", colour=True),
    "reign.ritual": Topic("for a ritual where the party is", colour=True),
    "reign.stirs": Topic("when evil stirs", colour=True),
    "reign.awakens": Topic("when an Old One wakes", "name"),
    "reign.insane": Topic("when the last sanity is lost", "who"),
    "reign.end": Topic("when the game ends", "", "outcome=won,lost"),
}


def _sighted(event: Json) -> Iterator[Mention]:
    if event["region"]:
        # With its hex, another site of the same region is still news.
        blanks = {"region": event["region"], "hex": event["seen_at"]}
        yield Mention("reign.site", when={"gate": event["gate"] or "none"}, blanks=blanks)
    if event["cultists"]:
        yield Mention("reign.cultists", when={"change": "seen"})
    if event["shoggoths"]:
        yield Mention("reign.shoggoth", when={"change": "here"})


def _sanity(event: Json) -> Iterator[Mention]:
    if event["change"] < 0 and not event["sanity"]:
        yield Mention("reign.insane", event["who"])
    elif event["change"] < 0:
        yield Mention("shaken", event["who"], {"how": "badly" if event["change"] < -1 else "slightly"})
    elif event["sanity"] and not event["change"]:
        yield Mention("steady", event["who"])


TOLD: dict[type[Event], Callable[[Json], Iterable[Mention]]] = {
    **dict.fromkeys((e.TurnBegan, e.Drew, e.Recovered, e.Discarded, e.Passed), lambda event: ()),
    e.Sighted: _sighted,
    e.Sanity: _sanity,
    e.Cultists: lambda event: [Mention("reign.cultists", when={"change": "come" if event["change"] > 0 else "go"})],
    e.Shoggoth: lambda event: [
        Mention("reign.shoggoth", when={"change": "here" if event["change"] in ("rises", "moves") else "gone"})
    ],
    e.Ritual: lambda event: [Mention("reign.ritual")],
    e.Stirred: lambda event: [Mention("reign.stirs")],
    e.Awakened: lambda event: [Mention("reign.awakens", blanks={"name": event["name"]})],
    e.Ended: lambda event: [Mention("reign.end", when={"outcome": event["outcome"]})],
}
