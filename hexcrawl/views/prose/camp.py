"""Telling the night: the camp, what is wanting, and who falls ill. What is routine is left to the GM's part."""

from collections.abc import Callable, Sequence

from hexcrawl.views.document import Json
from hexcrawl.views.phrases import does
from hexcrawl.views.prose.story import Mention, Story
from hexcrawl.views.prose.trail import Teller


def _is_new(story: Story, habit: str) -> bool:
    """With no memory to go by, everything may be routine."""
    return story.is_news(habit) and not story.voice.shuffles


def _doing(names: Sequence[str], words: str | None) -> str:
    """The rules' own words, made to agree."""
    return does([""] * min(len(names), 2), words).removeprefix(" and ").lstrip() if words else ""


def _camp(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    camp = events[0]
    story.know(light="dark", fire="yes" if camp["fire"] else "no", at="haven" if camp.get("haven") else "wild")
    if camp.get("haven"):
        story.add("" if story.awake else story.line("lodging"))
        return
    if lights := camp["fire"] and _is_new(story, "boil"):
        # The fire is not spoken of before it is lit.
        story.know(fire=None)
    if not (story.awake or (story.dead and story.dead >= set(story.company.travellers))):
        story.add(story.line("dusk"))
    if camp["rain"] and _is_new(story, "rain"):
        story.add(story.line("rain"))
    if lights:
        story.add(story.line("boil"))


def _spells(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    for spell in dict.fromkeys(event["spell"] for event in events):
        if _is_new(story, f"spell {spell}"):
            who = list(dict.fromkeys(event["who"] for event in events if event["spell"] == spell))
            story.add(story.line("spell", {"what": spell}, who=who, spell=story.voice.word(spell)))


def _wants(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    wants: dict[str, tuple[Sequence[str], str | None]] = {}
    for event in events:
        if event["kind"] == "lack":
            wants[event["supply"]] = event["who"], event["aloud"]
            continue
        short = {"food": event["hungry"], "water": event["thirsty"], **event["without"]}
        wants |= {supply: (names, event["aloud"].get(supply)) for supply, names in short.items()}
        if event["drank_dirty"] and story.is_news("unboiled", within=5):
            story.add(story.line("unboiled", who=event["drank_dirty"]))
    dragging = False
    for supply, (names, words) in wants.items():
        when, called = {"what": supply}, story.voice.word(supply)
        if story.newly(f"want {supply}", names):
            words = words or (None if supply in ("food", "water") else f"go without {called}")
            story.add(story.line("want", when, who=names, supply=called, doing=_doing(names, words)))
        elif names and not dragging and story.voice.day - story.recall.habits.get("still-want", -2) > 1:
            dragging = story.is_news("still-want", within=1)
            story.add(story.line("still-want", when, who=names, supply=called))
        elif not names and set(story.recall.troubles.get(f"want {supply}", ())) & set(story.company.travellers):
            story.add(story.line("relief", when, supply=called))


def _supply_dice(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    for supply, event in {event["supply"]: event for event in events if event["used"] or not event["now"]}.items():
        topic = "dwindle" if event["now"] else "run-out"
        story.add(story.line(topic, {"what": supply}, supply=story.voice.word(supply)))


def _health(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    """Those who fall ill, by a failed save or with none, and then those who recover."""
    outcomes: dict[tuple[bool, str, str | None, str | None], list[str]] = {}
    for event in events:
        recovery = event.get("recovery", False)
        if event.get("success", False) == recovery and (event["kind"] != "exhaustion" or event["aloud"]):
            what = event.get("against") or event.get("affliction") or event["cause"]
            outcomes.setdefault((recovery, what, event.get("title"), event["aloud"]), []).append(event["who"])
    for (recovery, what, title, words), names in sorted(outcomes.items(), key=lambda item: item[0][0]):
        names = list(dict.fromkeys(names))
        if not recovery:
            # What passes and comes back night after night is told when it begins.
            names = [name for name in story.newly(what, names) if title or story.is_news(f"{what} {name}", 4)]
        if names:
            called = story.voice.word(what, title)
            topic = "mend" if recovery else "ill"
            story.add(story.line(topic, {"what": what}, who=names, title=called, doing=_doing(names, words)))


def _cures(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    cured: dict[tuple[bool, str], list[Json]] = {}
    for event in events:
        cured.setdefault((event["by"] == "time", event["disease"]), []).append(event)
    for (passed, what), alike in cured.items():
        names, title = [event["who"] for event in alike], story.voice.word(what, alike[0]["title"] or None)
        doing = _doing(names, alike[0]["aloud"])
        topic, needed = ("mend", story.is_news(f"mend {what}", within=3)) if passed else ("cure", True)
        story.add(story.line(topic, {"what": what}, who=names, needed=needed, title=title, doing=doing))


def _worn(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    if names := [event["who"] for event in events if not event["success"]]:
        story.add(story.line("worn", who=list(dict.fromkeys(names)), needed=story.is_news("worn", within=2)))


def _deaths(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    story.dead.update(names := [event["who"] for event in events])
    if not set(names) <= set(story.company.kinds.get("animal", ())):
        story.is_news("death")
    story.add(story.line("death", who=names))


TELLERS: dict[str, Teller] = {
    "camp": _camp,
    "spell": _spells,
    "meal": _wants,
    "lack": _wants,
    "supply-roll": _supply_dice,
    "save": _health,
    "cure": _cures,
    "endurance": _worn,
    "death": _deaths,
}


def _hit_points(event: Json) -> list[Mention]:
    topic = {"rested": "healing", "lowered": "wasting"}.get(event["change"])
    return [Mention(topic, event["who"])] if topic and event["amount"] else []


def _unrested(event: Json) -> list[Mention]:
    topic, blank = ("unfit", "why") if event["why"] == "dying" else ("unhealed", "title")
    return [Mention(topic, event["who"], blanks={blank: event["why"]})]


MENTIONS: dict[str, Callable[[Json], Sequence[Mention]]] = {"hit-points": _hit_points, "unrested": _unrested}
"""On the trail, these take the place of a kind's own sentence. A module adds those of its events."""
