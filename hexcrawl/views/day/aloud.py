"""The top of a day's card: its heading, and its beats to read aloud. `views/prose` chooses the words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rich.text import Text

from hexcrawl.views.document import Aloud, Json, Row, View, module_id
from hexcrawl.views.phrases import MEANS, present, season_named, sentence, spaced
from hexcrawl.views.prose.story import Beat
from hexcrawl.views.prose.telling import MENTIONS, SAYINGS, beats_of, narrate
from hexcrawl.views.text import QUIET
from hexcrawl.world.coords import COMPASS

__all__ = ["FIGURES", "MENTIONS", "SAYINGS", "doings", "figures", "narrate", "parting", "read_aloud"]

FIGURES: dict[str, tuple[str, Callable[[Json], str | None]]] = {}
"""For a kind whose prose leaves out its numbers: the label and the words of its row on the players' card."""


def figures(public: Sequence[Json]) -> Iterator[Row]:
    said: dict[str, list[str | None]] = {}
    for event in public:
        if event["kind"] in FIGURES:
            label, say = FIGURES[event["kind"]]
            said.setdefault(label, []).append(say(event))
    return (Row(module_id(label), " ".join(filter(None, each)), label) for label, each in said.items())


def read_aloud(public: Sequence[Json], beats: Sequence[Beat] | None, *, players: bool) -> Iterator[View]:
    """A paragraph for each beat of the day of these events. The GM is told where to stop and play."""
    notes = [event for event in public if event["kind"] == "note"]
    if beats is None:
        beats = beats_of([event for event in public if event["kind"] != "note"])
    beats = [*(beat for beat in beats if beat.day == public[0]["day"]), *beats_of(notes)]
    left = len(beats)
    for watch, run in groupby(beats, lambda beat: beat.watch):
        for place, beat in enumerate(run):
            yield Aloud(f"{sentence(spaced(watch))}: {beat.aloud}" if watch and not place else beat.aloud)
            if (left := left - 1) and beat.pause and not players:
                yield Text(f"  (play the {beat.pause}, then read on)", QUIET)


def doings(events: Sequence[Json]) -> str:
    """`heavy rain · normal pace, on foot`, from the players' events of one day."""
    by_kind = {event["kind"]: event for event in events}
    if "watch" in by_kind:
        return _watches_spent(events, by_kind)
    if "weather" not in by_kind:
        return "the way home" if "return" in by_kind else "waiting"
    move, halt = by_kind.get("move"), by_kind.get("halt")
    if halt and halt["why"] == "camp":
        doing = f"in {halt['place'] or 'camp'}"
    else:
        doing = f"{by_kind['pace']['pace']} pace" + (f", {MEANS[move['by']]}" if move else "")
    return " · ".join(present(*_skies(by_kind), doing))


def _skies(by_kind: dict[str, Json]) -> list[str]:
    """The season and the weather."""
    return [season_named(by_kind.get("date", {}).get("season")), spaced(by_kind.get("weather", {}).get("weather", ""))]


def _watches_spent(events: Sequence[Json], by_kind: dict[str, Json]) -> str:
    watches = [event for event in events if event["kind"] == "watch"]
    paces = [event["pace"] for event in events if event["kind"] == "pace"]
    doing = {"travel": f"{paces[0]} pace"} if paces else {}
    spent = dict.fromkeys(
        "forced march" if it["forced"] else str(doing.get(it["activity"], it["activity"])) for it in watches
    )
    if len(spent) > 1:
        # Every day ends in camp, so that is news only when it is all.
        spent.pop("camp", None)
    which = f"{spaced(watches[0]['name'])}: " if len(watches) == 1 and watches[0]["name"] else ""
    return " · ".join(present(*_skies(by_kind), which + ", ".join(spent)))


def parting(event: Json) -> str:
    """Why the party can follow its path no farther."""
    path, ways = event["path"], " or ".join(COMPASS[way] for way in event["ways"])
    return {
        "fork": f"the {path} forks here, {ways}",
        "end": f"the {path} ends here",
        "barred": f"the {path} cannot be followed any farther",
        "away": f"the {path} turns away here, {ways}",
        "gone": f"there is no {path} here to follow",
        "no-current": f"there is no telling which way the {path} flows here",
    }[event["why"]]
