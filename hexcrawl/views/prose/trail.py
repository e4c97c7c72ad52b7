"""Telling the march, and what is seen and done on it."""

from cmath import phase, rect
from collections.abc import Callable, Sequence
from math import tau

from hexcrawl.expedition.core.orders import FOLLOWS
from hexcrawl.formats.prose.topics import DIFFERENT, SAME
from hexcrawl.names import fold
from hexcrawl.views.document import Json
from hexcrawl.views.measures import in_force
from hexcrawl.views.prose.story import Story
from hexcrawl.world.coords import COMPASS

Teller = Callable[[Story, Sequence[Json], Sequence[Json]], None]
"""It is given the events of its kind, and all those of the beat."""

_LEAN = 3
_POINTS = list(COMPASS)


def terrain_of(step: Json) -> str:
    return "river" if step["river"] else step["terrain"] or ""


def _named(story: Story, terrain: str) -> str:
    return story.voice.word(terrain, "") or story.voice.word(
        "other-terrain", name=story.voice.word(terrain), default=terrain
    )


def _direction(story: Story, moves: Sequence[Json]) -> str:
    """Of the march as a whole."""
    ways = [_POINTS.index(move["direction"]) for move in moves if move["direction"]]
    # Later steps weigh a little more, which settles a tie.
    total = sum(rect(1 + place / 100, way * tau / 8) for place, way in enumerate(ways))
    word = COMPASS[_POINTS[round(phase(total) / tau * 8) % 8]] if ways else "onward"
    return story.voice.word(word, word)


def _march(story: Story, moves: Sequence[Json], run: Sequence[Json]) -> None:
    recall, last = story.recall, moves[-1]
    terrain, direction = terrain_of(last), _direction(story, moves)
    changed = terrain != recall.terrain
    anew = changed or (direction, last["by"]) != (recall.way, recall.by)
    story.facts["from"] = (fold(recall.terrain), DIFFERENT if changed else SAME) if recall.terrain else ()
    story.know(terrain=terrain, by=last["by"], at="wild")
    recall.terrain, recall.beneath, recall.by, recall.way = terrain, last["terrain"] or "", last["by"], direction
    recall.haven = bool(last["place"])
    ground = "" if last["place"] else _ground(story, run)
    if anew or not (ground or last["place"]):
        country = _country(story, terrain, changed=changed) if terrain else ""
        story.add(story.line("way" if country else "onward", direction=direction, country=country))
    story.add(ground)
    if last["place"]:
        story.know(at="haven")
        story.add(story.line("arrive", place=last["place"]))


def _ground(story: Story, run: Sequence[Json]) -> str:
    """A march that leads to something to play needs no other sight."""
    return "" if run[-1]["kind"] in ("encounter", "site") else story.line("ground")


def _country(story: Story, terrain: str, *, changed: bool) -> str:
    if (ground := in_force().terrain.get(terrain)) and ground.aloud:
        fresh = len(ground.aloud) > 2 or changed or story.voice.day % 3 == 0
        return ground.aloud[story.voice.day % len(ground.aloud)] if fresh else ""
    return story.line("country", needed=changed, terrain=_named(story, terrain))


def _halt(story: Story, halts: Sequence[Json], run: Sequence[Json]) -> None:
    recall, halt = story.recall, halts[-1]
    if (terrain := halt["terrain"] or "") != recall.beneath:
        recall.terrain = recall.beneath = terrain
    recall.haven = bool(halt["place"])
    story.know(terrain=recall.terrain, at="haven" if recall.haven else "wild")
    if recall.haven and any(event["kind"] == "found" and event["how"] == "haven" for event in run):
        return
    if (why := halt["why"]) != "camp":
        again, ground = recall.habits.get(f"halt {why}") == story.voice.day, ""
        if why in ("stalled", "under-way", "navigation") and not recall.haven:
            # It has been on the move, though by what means is not known.
            recall.by = "" if recall.by == "camp" else recall.by
            story.know(by=recall.by)
            ground = _ground(story, run)
        if not (again and ground):
            story.add(story.line("halt", {"why": why}, needed=story.is_news(f"halt {why}", within=1)))
        story.add(ground)
    elif recall.by == "camp" and not any(event["kind"] == "search" for event in run):
        _stay(story, halt["place"])


def _stay(story: Story, place: str | None) -> None:
    """Once in a day, and only if the party has not marched in it."""
    if story.is_news("stay", within=0):
        story.add(
            story.line("stay-in", place=place) if place else story.line("stay", needed=story.is_news("camped", 1))
        )


def _watch(story: Story, watches: Sequence[Json], run: Sequence[Json]) -> None:
    if watches[0]["forced"]:
        story.add(story.line("push", needed=story.is_news("push", within=1)))
    elif watches[0]["activity"] == "rest" and not any(event["kind"] in ("halt", "camp") for event in run):
        story.add("" if story.recall.haven else story.line("stay"))


def _parting(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    why, voice = events[-1]["why"], story.voice
    ways = voice.joined((voice.word(COMPASS[way], COMPASS[way]) for way in events[-1]["ways"]), "or")
    needed = bool(ways) or story.is_news(f"parting {why}", within=3)
    story.add(
        story.line("parting", {"why": why}, needed=needed, path=voice.word(f"the-{events[-1]['path']}"), ways=ways)
    )


def _found(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    event = events[-1]
    how = "path" if event["how"] in FOLLOWS else event["how"]
    if how not in ("path", "haven", "site", "landmark"):
        how = "strayed" if event["hex"] == event["believed"] else "check"
    if how == "haven" and (halts := [it for it in run if it["kind"] == "halt" and it["place"]]):
        # It has strayed there, so no march tells of its coming.
        story.add(story.line("arrive", place=halts[-1]["place"]))
    story.add(story.line("found", {"how": how}, path=story.voice.word(f"the-{event['how']}")))


def _sight(story: Story, sights: Sequence[Json], run: Sequence[Json]) -> None:
    terrains, landmarks = (
        list(dict.fromkeys(it for sight in sights for it in sight[key])) for key in ("terrains", "landmarks")
    )
    here = (story.recall.terrain, story.recall.beneath)
    if new := [it for it in terrains if story.is_news(f"sight {it}", within=4) and it not in here]:
        story.add(story.line("sight", terrains=story.voice.joined(_named(story, it) for it in new)))
    if landmarks:
        story.add(story.line("landmark", who=landmarks))


def _search(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    story.add(story.line("search", {"result": "found" if run[-1]["kind"] == "site" else "nothing"}))


def _forage(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    recall, finders = story.recall, [event["who"] for event in events if event["food"] or event["water"]]
    food, water = (any(event[find] for event in events) for find in ("food", "water"))
    result = "both" if food and water else "food" if food else "water" if water else "nothing"
    chosen = any(
        "forage" in (event["activity"], *event.get("tasks", {}).values()) for event in run if event["kind"] == "watch"
    )
    news = story.is_news("forage") and not story.voice.shuffles
    if finders:
        news, recall.lean, recall.in_want = news or recall.in_want, 0, False
    else:
        recall.lean += 1
        news = news or (recall.lean == _LEAN and not recall.in_want and story.is_news("lean"))
        recall.in_want |= news
    if news or chosen:
        who = finders or [event["who"] for event in events]
        story.add(story.line("forage", {"result": result}, who=who, needed=news))


def _hunt(story: Story, events: Sequence[Json], run: Sequence[Json]) -> None:
    result = "food" if events[0]["food"] else "game" if events[0]["success"] else "nothing"
    story.add(story.line("hunt", {"result": result}, needed=story.is_news(f"hunt {result}", within=3)))


TELLERS: dict[str, Teller] = {
    "move": _march,
    "halt": _halt,
    "watch": _watch,
    "parting": _parting,
    "found": _found,
    "sight": _sight,
    "search": _search,
    "forage": _forage,
    "hunt": _hunt,
}
