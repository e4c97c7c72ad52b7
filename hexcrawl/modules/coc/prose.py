"""What is told on the trail. The lines are in prose.txt, and in a setting's own."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hexcrawl.module_api import Mention, Topic
from hexcrawl.modules.coc.sanity import SHOCK

Json = dict[str, Any]

LINES = Path(__file__).with_name("prose.txt")
TOPICS = {
    "coc.fit": Topic("for temporary insanity", "who"),
    "coc.madness": Topic("when indefinite insanity begins", "who", routine=True),
    "coc.broken": Topic("for permanent insanity", "who"),
    "coc.down": Topic("when a wound lays someone low", "who", "state=unconscious,dying"),
    "coc.wound": Topic("after a week with a major wound", "who", "state=better,same", colour=True),
    "coc.mended": Topic("when it is major no longer", "who"),
}


def sanity(event: Json) -> Iterator[Mention]:
    who, loss = event["who"], event["loss"]
    if not event["san"]:
        yield Mention("coc.broken", who)
        return
    if event["temporary"]:
        yield Mention("coc.fit", who)
    elif loss:
        yield Mention("shaken", who, {"how": "badly" if 2 * loss >= SHOCK else "slightly"})
    elif not event["insanity"]:
        yield Mention("steady", who)
    if event["indefinite"]:
        yield Mention("coc.madness", who)


def wound(event: Json) -> Iterator[Mention]:
    if event["damage"] and event["condition"] != "dead":
        yield Mention("hurt", event["who"], {"how": "badly" if event["major_wound"] else "lightly"})
    if event["damage"]:
        yield from condition(event)


def condition(event: Json) -> Iterator[Mention]:
    if event["condition"] == "dead":
        yield Mention("death", event["who"])
    elif event["condition"] in ("unconscious", "dying"):
        yield Mention("coc.down", event["who"], {"state": event["condition"]})


def healing(event: Json) -> Iterator[Mention]:
    yield Mention("healing", event["who"])


def recovery(event: Json) -> Iterator[Mention]:
    if event["mended"]:
        yield Mention("coc.mended", event["who"])
    else:
        yield Mention("coc.wound", event["who"], {"state": "better" if event["gain"] else "same"})
