"""What was done between days or watches, as the journal has it: a fight is its outcome and its cost, not its blows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hexcrawl.names import counted
from hexcrawl.views.document import Json
from hexcrawl.views.measures import strain_unit
from hexcrawl.views.phrases import does
from hexcrawl.views.prose.story import Beat
from hexcrawl.views.prose.telling import ON_THE_TRAIL, beats_of

_TRACKER = ("attack", "foe-hit-points", "condition", "fight-turn", "fight-joined", "fight-named", "death-save")
_MODULES_BLOWS = (
    *("check", "test", "luck", "drama", "push", "opposed", "contest", "initiative", "order", "declare", "move"),
    *("attack", "damage", "system-failure", "condition", "heal", "note"),
)
_OF_THE_TRAIL = ("hazard", "encounter-reveal", "return")
_OUTCOMES = {
    "began": "A fight begins.",
    "won": "You fight, and win.",
    "lost": "You fight, and lose.",
    "fled": "You fight, and have to run.",
    "parleyed": "You fight, and then come to terms.",
    "dropped": "",
}


def retold(steps: Iterable[Sequence[Json]]) -> list[Beat]:
    """From the players' events of each operation."""
    events = _fights_in_brief(map(_marked, steps))
    return beats_of(list(_harms_together(filter(_is_story, events))))


def _marked(events: Sequence[Json]) -> Sequence[Json]:
    """What a module makes of the trail is prose. What its own commands do keeps their words."""
    if not any(event["kind"] in _OF_THE_TRAIL for event in events):
        return events
    return [event | {ON_THE_TRAIL: True} if "." in event["kind"] else event for event in events]


def _is_story(event: Json) -> bool:
    if event["kind"] == "hit-points":
        return event["change"] in ("hit", "lowered")
    return event["kind"] not in _TRACKER and not event["kind"].endswith(".sheet")


def _said(event: Json, words: str) -> Json:
    return {"kind": "retold", "day": event["day"], "aloud": words}


def _fights_in_brief(steps: Iterable[Sequence[Json]]) -> Iterator[Json]:
    fight: list[Json] = []
    again = False
    for events in steps:
        changes = [event["change"] for event in events if event["kind"] == "fight"]
        if not (fight or changes):
            yield from events
            continue
        fight += events
        if changes and changes[-1] != "began":
            if changes[-1] != "dropped":
                yield from [_said(fight[0], "Another fight follows.")] if again else []
                again = True
            yield from _in_brief(fight)
            fight = []
    if fight:
        yield from _in_brief(fight)


def _in_brief(events: Sequence[Json]) -> Iterator[Json]:
    """How it ended, whom they beat and what it cost; and then whatever else came of it."""
    end = [event for event in events if event["kind"] == "fight"][-1]
    beaten = [event for event in events if event["kind"] == "defeat"]
    outcome = (
        "" if beaten and end["change"] == "won" else _OUTCOMES.get(end["change"], "You fight, and then break off.")
    )
    yield _said(end, outcome)
    yield from beaten
    yield _said(end, _casualties(events))
    for event in events:
        kind = event["kind"]
        if kind not in ("fight", "defeat", "death", "hit-points") and kind.partition(".")[2] not in _MODULES_BLOWS:
            yield event


def _casualties(events: Sequence[Json]) -> str:
    """Each is named once, for the worst that befell them. Only the party's hit points are in these events."""
    left: dict[str, list[float]] = {}
    for event in events:
        is_wound = event["kind"].endswith(".damage") or (event["kind"] == "hit-points" and event["change"] == "hit")
        if is_wound and event.get("hp") is not None:
            left.setdefault(event["who"], []).append(event["hp"] / (event.get("max_hp") or 1))
        elif spared := left.get(event.get("taken_back") or ""):
            spared.pop()
    dead = [event["who"] for event in events if event["kind"] == "death"]
    lowest = {who: min(shares) for who, shares in left.items() if shares and who not in dead}
    fates = {
        "are killed": dead,
        "are struck down": [who for who, share in lowest.items() if share <= 0],
        "are badly hurt": [who for who, share in lowest.items() if 0 < share <= 0.5],
    }
    clauses = [does(names, fate) for fate, names in fates.items() if names]
    return f"{'; '.join(clauses)}." if clauses else ""


def _harms_together(events: Iterable[Json]) -> Iterator[Json]:
    for harmed, run in groupby(events, lambda event: bool(_harm(event))):
        if not harmed:
            yield from run
            continue
        alike: dict[str, list[Json]] = {}
        for event in run:
            alike.setdefault(_harm(event), []).append(event)
        for harm, each in alike.items():
            names = [event["who"] for event in each]
            # Two like blows to one member are not one.
            yield from [_said(each[0], f"{does(names, harm)}.")] if len(set(names)) == len(names) else each


def _harm(event: Json) -> str:
    if event["kind"] == "hit-points" and event["change"] == "hit" and event["hp"] != 0:
        return f"take {event['amount']} damage"
    if event["kind"] == "exhaustion" and event["cause"] == "hazard":
        return f"suffer {counted(event['change'], strain_unit())} of {event['strain']}"
    return ""
