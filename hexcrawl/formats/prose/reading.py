"""A prose file: headings such as `[dusk terrain=river]`, each with its lines below it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hexcrawl.errors import HexcrawlError, Part
from hexcrawl.formats.prose.topics import (
    ALL_TOPICS,
    ANYWHERE,
    CONDITIONS,
    DIFFERENT,
    MODULE_TOPICS,
    OTHER,
    SAME,
    Topic,
    values_of,
)
from hexcrawl.names import fold, suggest
from hexcrawl.rules.bundle import JUNGLE_RULES, PLAIN_RULES, SETTINGS
from hexcrawl.rules.schema import Ruleset

PROSE_FILE = "prose.txt"
MAX_BYTES = 500_000
MAX_LINE = 500
PLAIN, JUNGLE, NOTHING = PLAIN_RULES, "jungle", "nothing"
BUNDLED = {name: Path(__file__).with_name(f"{name}.txt") for name in (JUNGLE, PLAIN)} | {
    name: folder / PROSE_FILE for name, folder in SETTINGS.items()
}
MODULE_TEXTS: dict[str, str] = {}
"""The lines of each loaded module, by its name. They count as part of the plain prose."""
BLANK = re.compile(r"\{([^{}]*)\}")

_WORDS = "words"
_DIRECTIVE = re.compile(r"(extends|replace)\b\s*[=:]?(.*)", re.IGNORECASE)
_SPACED = re.compile(r"\s*([=,])\s*")


class Condition(NamedTuple):
    name: str
    values: frozenset[str]
    wanted: bool


class Block(NamedTuple):
    conditions: tuple[Condition, ...]
    lines: list[str]
    at: int


class Prose(NamedTuple):
    extends: str
    replaces: list[str]
    topics: dict[str, list[Block]]
    words: dict[str, str]


def usual_prose(rules: Ruleset) -> str:
    """The text that stands for the prose of a campaign that has been given none."""
    name = JUNGLE if rules.extends in JUNGLE_RULES else rules.extends if rules.extends in BUNDLED else PLAIN
    return f"extends {name}"


@lru_cache(maxsize=16)
def whole_prose(text: str) -> Prose:
    """With all that it builds on. The text has been checked, when it was brought in."""
    own = _parse(text, PROSE_FILE, checking=False)
    if own.extends == NOTHING:
        for lines in MODULE_TEXTS.values() if text == bundled_text(PLAIN) else ():
            own.topics.update(_parse(lines, PROSE_FILE, checking=False).topics)
        return own
    base = whole_prose(bundled_text(own.extends))
    topics = {name: blocks for name, blocks in base.topics.items() if name not in own.replaces}
    topics |= {name: blocks + topics.get(name, []) for name, blocks in own.topics.items()}
    return own._replace(topics=topics, words=base.words | own.words)


@lru_cache
def bundled_text(name: str) -> str:
    return BUNDLED[name].read_text("utf-8")


def learn_prose(module: str, topics: Mapping[str, Topic], path: Path | None) -> None:
    """A module has lines only for topics of its own, so that loading it changes no other campaign's words."""
    if strays := [name for name in topics if name != fold(name) or not name.startswith(f"{module}.")]:
        raise ValueError(f"the topic '{strays[0]}' must be in lower case, and start with '{module}.'")
    MODULE_TOPICS.update(topics)
    if path:
        prose = _parse(text := path.read_text("utf-8"), str(path), checking=True)
        if prose.extends != NOTHING or prose.words or prose.topics.keys() - topics.keys():
            raise ValueError(f"{path} must extend {NOTHING}, and have only the module's own topics")
        MODULE_TEXTS[module] = text
        whole_prose.cache_clear()


def read_prose(path: Path, rules: Ruleset) -> tuple[str, list[str]]:
    """A file's text, once it is found sound, and what the GM should know of it."""
    from hexcrawl.formats.files.text import read_text, without_controls

    remarks: list[str] = []
    text = "\n".join(map(without_controls, re.split(r"\r\n?|\n", read_text(path, MAX_BYTES, remarks))))
    prose = _parse(text, str(path), checking=True)
    remarks += [f"{path}, {remark}" for remark in _strangers(prose, rules)]
    told = whole_prose(text).topics
    modules = {*rules.modules, *(name.partition(".")[0] for name in prose.topics)}
    wanted = (name for name in ALL_TOPICS if "." not in name or name.partition(".")[0] in modules)
    if missing := [name for name in wanted if not (ALL_TOPICS[name].colour or name in told)]:
        remarks.append(f"{path} has no lines for {', '.join(missing)}. Those will be told in plain English.")
    return text, remarks


def _parse(text: str, source: str, *, checking: bool) -> Prose:
    prose, topic, at = Prose("", [], {}, {}), "", 0
    try:
        for at, raw in enumerate(text.split("\n"), 1):
            if not (line := raw.strip()) or line[0] == "#":
                continue
            if line[0] == "[":
                topic, conditions = _heading(line, checking=checking)
                if topic != _WORDS:
                    prose.topics.setdefault(topic, []).append(Block(conditions, [], at))
            elif not topic:
                prose = _directed(prose, line, checking=checking)
            else:
                if checking:
                    _check_line(topic, line)
                if topic == _WORDS:
                    key, _, word = line.partition("=")
                    prose.words[fold(key)] = word.strip()
                else:
                    prose.topics[topic][-1].lines.append(line)
        for topic, blocks in prose.topics.items():  # noqa: B007 (it names the place of the fault)
            for block in blocks:
                if not block.lines:
                    at = block.at
                    raise _bad("There is no line below this heading.")
    except HexcrawlError as error:
        where = f"{source}, line {at}" + (
            f", [{topic}]" if topic and text.split("\n")[at - 1].strip()[0] != "[" else ""
        )
        raise _bad(f"{where}: ", error.said) from None
    if not prose.extends:
        bases = f"{', '.join(BUNDLED)} or {NOTHING}"
        raise _bad(f"{source} must say what it builds on. Put `extends` at the top, with {bases}.")
    return prose


def _bad(*said: Part) -> HexcrawlError:
    return HexcrawlError("bad-prose", *said)


def _one_of(word: str, choices: tuple[str, ...], what: str) -> str:
    if (folded := fold(word)) not in choices:
        raise _bad(f"There is no {what} '{word[:60]}'.", suggest(word[:60], choices, public=True))
    return folded


def _topic(word: str, *others: str, checking: bool) -> str:
    """Prose that was sound may since have lost its module."""
    return _one_of(word, (*ALL_TOPICS, *others), "topic") if checking else fold(word)


def _directed(prose: Prose, line: str, *, checking: bool) -> Prose:
    if not (found := _DIRECTIVE.fullmatch(line)):
        raise _bad("A line needs a heading above it, such as [dusk]. Begin a remark with #.")
    rest = found[2].strip(" \t\"'“”")
    if found[1].lower() == "extends":
        if prose.extends:
            raise _bad("A file extends only one other.")
        return prose._replace(extends=_one_of(rest, (*BUNDLED, NOTHING), "bundled prose"))
    prose.replaces.extend(_topic(word, checking=checking) for word in rest.replace(",", " ").split())
    return prose


def _heading(line: str, *, checking: bool) -> tuple[str, tuple[Condition, ...]]:
    inside, closed, after = line[1:].partition("]")
    if not (closed and inside.strip()) or after.strip()[:1] not in ("", "#") or len(line) > MAX_LINE:
        raise _bad("A heading stands on a line of its own, as in [dusk terrain=river].")
    name, *given = _SPACED.sub(r"\1", inside).replace("!=", "=!").split()
    topic = _topic(name, _WORDS, checking=checking)
    known = (*CONDITIONS, *ALL_TOPICS[topic].choices) if checking and topic != _WORDS else ()
    conditions = []
    for each in given:
        key, _, listed = each.partition("=")
        if not listed.strip("!,"):
            raise _bad(f"'{each}' is no condition. Write them as in weather=heavy-rain,storm or by=!foot.")
        if "!" in listed[1:]:
            raise _bad(f"In {each}, write ! once, after the =. It means none of them.")
        key = _one_of(key, known, f"condition of {topic} called") if checking else fold(key)
        values, closed_list = listed.lstrip("!").strip(",").split(","), values_of(topic, key) if checking else ()
        folded = (_one_of(value, closed_list, key) if closed_list else fold(value) for value in values)
        conditions.append(Condition(key, frozenset(folded), wanted=listed[0] != "!"))
    return topic, tuple(conditions)


def _check_line(topic: str, line: str) -> None:
    if len(line) > MAX_LINE:
        raise _bad(f"The line is over {MAX_LINE} characters long. Write one sentence to a line.")
    if topic == _WORDS and not all(part.strip() for part in line.partition("=")):
        raise _bad("Write each word as in north = norte.")
    if re.match(r"extends\W+\w+\W*$", line):
        raise _bad("`extends` goes at the top, above every heading.")
    if re.search("[{}]", BLANK.sub("", line)):
        raise _bad("A { or a } has no partner.")
    blanks = ("count", "name") if topic == _WORDS else (*ALL_TOPICS[topic].blanks.split(), *ANYWHERE)
    for blank in BLANK.findall(line):
        if blank.count("|") > 1:
            raise _bad(f"{{{blank}}} must have two forms: for one, and for several.")
        if "|" not in blank:
            _one_of(blank, blanks, "blank")
    for needed in {"way": ("country",), "lead": ("cue",)}.get(topic, ()):
        if needed not in map(fold, BLANK.findall(line)):
            raise _bad(f"Each line needs {{{needed}}}.")


def _strangers(prose: Prose, rules: Ruleset) -> Iterator[str]:
    """Conditions that these rules can never meet, which are often slips."""
    terrains, weathers = [*rules.terrain, "river", OTHER], [*rules.weather.kinds, OTHER]
    zoned = [watch for zone in rules.zones.values() for watch in zone.watches]
    known = {
        "terrain": terrains,
        "from": [*terrains, SAME, DIFFERENT],
        "weather": weathers,
        "yesterday": [*weathers, SAME, DIFFERENT],
        "season": [*rules.seasons, OTHER],
        "pace": [*rules.pace],
        "watch": [*rules.encounters.watches, *zoned, *(it.name for it in (rules.day.watches if rules.day else ()))],
        "what": [*rules.supplies, *rules.spells, *rules.afflictions, OTHER],
    }
    for block in sorted((block for blocks in prose.topics.values() for block in blocks), key=lambda it: it.at):
        for name, values, _ in block.conditions:
            for value in sorted(values - set(map(fold, known[name]))) if name in known else ():
                near = suggest(value, known[name], public=True)
                yield f"line {block.at}: these rules have no {name}={value}.{near if near.close else ''}"
