"""From the players' events to beats. No other events come here, so the words cannot hold a secret."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from hexcrawl.expedition.day.watches import watches_of
from hexcrawl.formats.prose.topics import ALL_TOPICS, DIFFERENT, SAME
from hexcrawl.names import fold
from hexcrawl.rules.sections.day import SLEEPING
from hexcrawl.views.document import Json
from hexcrawl.views.measures import in_force
from hexcrawl.views.phrases import is_named_for, present
from hexcrawl.views.prose import camp, news, trail
from hexcrawl.views.prose.story import LATELY, Beat, Company, Mention, Recall, Story
from hexcrawl.views.prose.voice import Forgetful, Voice

SAYINGS: dict[str, Callable[[Json], str | None]] = {}
"""For the kinds of event that word themselves, such as a module's."""
MENTIONS = camp.MENTIONS
ON_THE_TRAIL = "on_the_trail"
"""A key for an event that is told by its mentions, though no day is played with it."""
TELLERS = trail.TELLERS | camp.TELLERS | news.TELLERS
"""Each is given all the events of its kind in one beat, so that like things are one sentence."""

_LONG_OUT = 14
_MOOD_EVERY = 3
_NO_TROUBLE = ("steady", "healing")
_KIN = {"affliction": "save", "exhaustion": "save", "lack": "meal"}


def narrate(events: Iterable[Json]) -> str:
    """One paragraph, for events whose words were not kept."""
    return paragraph(beats_of(list(events)))


def paragraph(beats: Iterable[Beat]) -> str:
    return " ".join(beat.aloud for beat in beats)


def plays_a_day(events: Iterable[Json]) -> bool:
    return any(event["kind"] in ("weather", "watch") for event in events)


def beats_of(events: Sequence[Json]) -> list[Beat]:
    """Told with no memory: what is done outside a day, and the days that release 0.1.0 played."""
    if not events:
        return []
    voice = Voice(Forgetful())
    voice.shuffles = plays_a_day(events)
    return tell(events, voice, Recall(), Company())


def tell(events: Sequence[Json], voice: Voice, recall: Recall, company: Company) -> list[Beat]:
    """A watch is told from its own events and `recall`, so a day reads the same whether or not it was paused."""
    story = Story(voice, recall, company)
    beasts = [event["item"] for event in events if event["kind"] in ("purchase", "sale")]
    events = [e for e in events if not (e["kind"] == "member" and any(is_named_for(e["who"], b) for b in beasts))]
    # Two jobs for one patron are one rise in esteem.
    rises = {(e["patron"], e["change"] > 0): e for e in events if e["kind"] == "standing"}
    events = [e for e in events if e["kind"] != "standing" or rises[e["patron"], e["change"] > 0] is e]
    for watch in _watches(_without_hazards_saves(_with_mentions(events))):
        _tell_watch(story, watch)
    return story.beats


def _with_mentions(events: Sequence[Json]) -> list[Json]:
    told, in_a_day = [], plays_a_day(events)
    for event in events:
        if event["kind"] in MENTIONS and (in_a_day or ON_THE_TRAIL in event):
            told += [{"kind": "mention", "day": event.get("day", 0), "of": it} for it in MENTIONS[event["kind"]](event)]
        else:
            told.append(event)
    return told


def _gist(mention: Mention) -> str:
    return " ".join([mention.topic, *mention.when.values(), *mention.blanks.values()])


def _mention(story: Story, alike: Sequence[Mention], run: Sequence[Json]) -> None:
    first, names = alike[0], [name for name in dict.fromkeys(it.who for it in alike) if name not in story.dead]
    if first.topic == "steady":
        # Nobody is calm and shaken in one breath.
        troubled = {it["of"].who for it in run if it["kind"] == "mention" and it["of"].topic not in _NO_TROUBLE}
        names = [name for name in names if name not in troubled]
    if ALL_TOPICS[first.topic].routine:
        # With no memory to go by, it may all have been said before.
        names = [name for name in names if story.is_news(f"{_gist(first)} {name or ''}") and story.voice.remembers]
    if names:
        blanks = {blank: story.voice.word(value, value) for blank, value in first.blanks.items()}
        story.add(story.line(first.topic, first.when, blanks, who=list(filter(None, names))))


def _without_hazards_saves(events: Sequence[Json]) -> list[Json]:
    """The hazard itself says whom it caught, who may be more than those who rolled."""
    kept: list[Json] = []
    for event in events:
        while event["kind"] == "hazard" and kept and kept[-1]["kind"] == "save":
            kept.pop()
        kept.append(event)
    return kept


def _watches(events: Sequence[Json]) -> Iterator[list[Json]]:
    """The dawn goes with the first."""
    watch: list[Json] = []
    for event in events:
        kinds = {"date": ("weather",), "weather": ("weather",), "watch": ("watch",)}.get(event["kind"], ())
        if kinds and any(each["kind"] in kinds for each in watch):
            yield watch
            watch = []
        watch.append(event)
    yield watch


def _tell_watch(story: Story, events: list[Json]) -> None:
    last = {event["kind"]: event for event in events}
    story.voice.day = events[0].get("day", 0) if events else 0
    story.watch = last.get("watch", {}).get("name")
    story.awake = bool(story.watch) and _is_vigil(last["watch"])
    story.unfit = {event["of"].who for event in events if event["kind"] == "mention" and event["of"].topic == "unfit"}
    if plays_a_day(events):
        _set_the_scene(story, events, last)
    for run in _runs(_in_story_order(events, story.watch)):
        _tell_run(story, run)
    story.end_beat()
    if "camp" in last:
        recall = story.recall
        recall.troubles, recall.haven = story.troubles, last["camp"].get("haven", False)
        recall.days_out = 0 if recall.haven else recall.days_out + 1
        recall.habits = {habit: day for habit, day in recall.habits.items() if story.voice.day - day <= LATELY}


def _is_vigil(watch: Json) -> bool:
    usual = (each.usual for each in watches_of(in_force()) if each.name == watch["name"])
    return watch["activity"] not in SLEEPING and next(usual, None) in SLEEPING


def _set_the_scene(story: Story, events: Sequence[Json], last: dict[str, Json]) -> None:
    recall, day, dawn = story.recall, story.voice.day, "weather" in last
    if dawn:
        if recall.day != day - 1:
            # It came home the fast way, or has yet to be told anything.
            recall.weather = recall.terrain = recall.beneath = ""
            recall.troubles, recall.days_out = {}, 0
        before, recall.weather = recall.weather, last["weather"]["weather"]
        story.facts["yesterday"] = (fold(before), SAME if before == recall.weather else DIFFERENT) if before else ()
        recall.day, recall.by, recall.way, recall.haven = day, "camp", "", story.company.in_haven
    else:
        story.facts["yesterday"] = ()
    season = last["date"].get("season") or "" if "date" in last else recall.season
    turned, recall.season = bool(season and recall.season) and season != recall.season, season
    story.know(weather=recall.weather, season=season, watch=story.watch, pace=last.get("pace", {}).get("pace"))
    story.know(light="dark" if last.get("watch", {}).get("dark") else "day", fire="no", by=recall.by)
    story.know(terrain=recall.terrain, at="haven" if recall.haven else "wild")
    story.facts |= {"party": _state_of(story, last.get("meal")), "from": ()}
    if dawn:
        _dawn(story, events, last, turned=turned)


def _dawn(story: Story, events: Sequence[Json], last: dict[str, Json], *, turned: bool) -> None:
    recall = story.recall
    if step := last.get("move"):
        story.know(by=step["by"])
    if step and trail.terrain_of(step) != recall.terrain:
        story.know(terrain=None)
    if turned:
        story.add(story.line("season", season=story.voice.word(recall.season)))
    weather = story.voice.word(recall.weather)
    story.add(story.line("sky", weather=weather))
    due = story.voice.day - recall.habits.get("mood", -LATELY) >= _MOOD_EVERY
    if due and story.company.travellers and (mood := story.line("mood")):
        story.is_news("mood")
        story.add(mood)
    story.know(terrain=recall.terrain, by=recall.by)


def _state_of(story: Story, meal: Json | None) -> list[str]:
    recall, kinds = story.recall, story.company.kinds
    troubles = {
        "weary": kinds.get("weary"),
        "sick": kinds.get("sick"),
        "hungry": recall.troubles.get("want food"),
        "thirsty": recall.troubles.get("want water"),
        "mourning": story.voice.day - recall.habits.get("death", -LATELY) <= _MOOD_EVERY,
    }
    states = {
        "well": not any(troubles.values()),
        "fed": meal and not (meal["hungry"] or meal["thirsty"]),
        "several": len(story.company.travellers) > 1,
        "setting-out": recall.haven,
        "long-out": recall.days_out >= _LONG_OUT,
    }
    return [state for state, holds in (troubles | states).items() if holds]


def _in_story_order(events: Sequence[Json], watch: str | None) -> list[Json]:
    """The rules check for the day's encounters in camp. A story has them before it, each with what came of it."""
    dusk = next((place for place, event in enumerate(events) if event["kind"] == "camp"), None)
    if dusk is None:
        return list(events)
    night = (in_force().encounters.camp_watch, watch, "night")
    chosen = any(
        "forage" in (event["activity"], *event.get("tasks", {}).values())
        for event in events
        if event["kind"] == "watch"
    )
    stages = {"spell": 3, "camp": 3, "meal": 5} | ({} if chosen else {"forage": 2})
    stage, staged = 0, []
    for place, event in enumerate(events):
        if place > dusk and event["kind"] == "encounter":
            stage = 4 if event["watch"] in night else 1
        elif place > dusk and event["kind"] in ("save", "cure") and stage == 1:
            stage = 5
        stage = stages.get(event["kind"], stage)
        # Where the path gives out, the march is over.
        staged.append((2 if event["kind"] == "parting" else stage, event))
    return [event for _, event in sorted(staged, key=lambda pair: pair[0])]


def _runs(events: Sequence[Json]) -> Iterator[list[Json]]:
    """Up to each thing that the GM stops to play. An encounter that is the finding of a site goes with it."""
    run: list[Json] = []
    for place, event in enumerate(events, 1):
        run.append(event)
        if event["kind"] in ("encounter", "site") and not (place < len(events) and _is_its_site(event, events[place])):
            yield run
            run = []
    yield run


def _is_its_site(event: Json, following: Json) -> bool:
    return bool(event["kind"] == "encounter" and following["kind"] == "site")


def _tell_run(story: Story, run: list[Json]) -> None:
    groups: dict[object, list[Json]] = {}
    # What is told in its place, but with its like: the foes of one fight, and the loot of one sale.
    open_at: dict[str, int] = {}
    for place, event in enumerate(run):
        kind = _KIN.get(event["kind"], event["kind"])
        # Camp is made before anything is cast in it.
        if kind == "spell":
            groups.setdefault("camp", [])
        if kind == "defeat" or (kind == "loot" and event["change"] == "sold"):
            open_at = {kind: (place := open_at.get(kind, place))}
        elif kind != "job":
            open_at = {}
        like = kind if kind in TELLERS and kind not in news.IN_PLACE else place
        groups.setdefault((kind, _gist(event["of"])) if kind == "mention" else like, []).append(event)
    # Nobody is told of after their death.
    if "death" in groups and "save" in groups:
        groups["death"] = groups.pop("death")
    for events in filter(None, groups.values()):
        kind = _KIN.get(events[0]["kind"], events[0]["kind"])
        if kind in TELLERS:
            TELLERS[kind](story, events, run)
        elif kind == "mention":
            _mention(story, [event["of"] for event in events], run)
        elif kind in SAYINGS:
            story.add(SAYINGS[kind](events[0]))
        elif kind != "encounter" and isinstance(said := events[0].get("aloud"), str):
            story.add(said)
    met, site = (next((event for event in run if event["kind"] == kind), None) for kind in ("encounter", "site"))
    found = story.line("site" if site["name"] else "nameless-site", name=site["name"] or "") if site else ""
    if met:
        cue = _cue(story, met) if met["aloud"] or not site else ""
        story.end_beat("encounter", " ".join(present(cue, found)))
    elif found:
        story.add(found)
        story.end_beat("site")


def _cue(story: Story, met: Json) -> str:
    cue: str = met["aloud"] or story.line("cue")
    # Only a word that is known to be no name can lose its capital.
    if cue.partition(" ")[0].lower() in story.voice.word("small-words", "").split():
        return story.line("lead", {"watch": met["watch"]}, cue=cue[0].lower() + cue[1:]) or cue
    return cue
