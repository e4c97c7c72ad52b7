"""Choosing a line that fits and has not been heard lately, and filling in its blanks."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Protocol

from hexcrawl.formats.prose.reading import BLANK, PLAIN, Block, Prose, bundled_text, usual_prose, whole_prose
from hexcrawl.formats.prose.topics import ALL_TOPICS, OTHER
from hexcrawl.names import fold
from hexcrawl.views.measures import in_force, shown_prose
from hexcrawl.views.phrases import sentence, spaced

FORGOTTEN_AFTER = 60

Facts = Mapping[str, Collection[str]]


class Heard(Protocol):
    """The day on which each line was last said."""

    def get(self, key: str, /) -> int | None: ...

    def put(self, key: str, day: int, /) -> None: ...


class Forgetful(dict[str, int]):
    """A memory that lasts for one telling."""

    put = dict.__setitem__


class Voice:
    def __init__(self, heard: Heard, seed: int = 0) -> None:
        self.prose = whole_prose(shown_prose.get() or usual_prose(in_force()))
        self.heard, self.seed, self.day = heard, seed, 0
        self.shuffles = False
        """Whether news too is worded by the date, for want of a memory."""

    @property
    def remembers(self) -> bool:
        return not isinstance(self.heard, Forgetful)

    def word(self, key: str, default: str | None = None, count: int = 1, name: str = "") -> str:
        word = self.prose.words.get(fold(key))
        if word is None:
            return spaced(key) if default is None else default
        return _filled(word, {"count": f"{count:,}", "name": name}, several=count != 1)

    def joined(self, words: Iterable[str], by: str = "and") -> str:
        *most, last = [*words] or [""]
        return f"{', '.join(most)} {self.word(by)} {last}" if most else last

    def say(
        self,
        topic: str,
        facts: Facts,
        blanks: Mapping[str, str],
        *,
        several: bool = False,
        needed: bool | None = None,
    ) -> str:
        colour = ALL_TOPICS[topic].colour
        needed = not colour if needed is None else needed
        fitting = _fitting(self.prose, topic, facts, blanks)
        if needed and not fitting:
            fitting = _fitting(whole_prose(bundled_text(PLAIN)), topic, facts, blanks)
        about, rests = "".join(facts.get("what", ())), ALL_TOPICS[topic].rests
        # The rules' own words are heard first, and then the lines in the order that they were written.
        own, choices = next((line for line, _ in fitting if "{doing}" in line), None), []
        for place, (line, conditions) in enumerate(fitting):
            key = _key(line if colour else f"{line}{about}")
            last = self.heard.get(key)
            age = FORGOTTEN_AFTER if last is None else min(self.day - last, FORGOTTEN_AFTER)
            if needed or age >= rests:
                if colour or self.shuffles:
                    # A line that was written for just such a day is likelier, but not certain.
                    liking = conditions * 25 + _digest(f"{self.seed}/{self.day}/{key}", 1)[0]
                else:
                    liking = 1 if line == own else -place
                choices.append((age, liking, key, line))
        if not choices:
            return ""
        *_, key, line = max(choices)
        self.heard.put(key, self.day)
        said = _filled(line, blanks, several=several)
        return said if topic == "country" else sentence(said)


@lru_cache(maxsize=4096)
def _key(line: str) -> str:
    return _digest(line, 5).hex()


def _digest(text: str, size: int) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=size).digest()


def _filled(line: str, blanks: Mapping[str, str], *, several: bool) -> str:
    def fill(blank: re.Match[str]) -> str:
        return blank[1].split("|")[several] if "|" in blank[1] else blanks[fold(blank[1])]

    return BLANK.sub(fill, line)


def _fitting(prose: Prose, topic: str, facts: Facts, blanks: Mapping[str, str]) -> list[tuple[str, int]]:
    """The lines whose conditions hold and whose blanks can be filled, each with its number of conditions."""
    blocks = prose.topics.get(topic, [])
    return [
        (line, len(block.conditions))
        for block in blocks
        if _holds(block, blocks, facts)
        for line in block.lines
        if "{" not in line or all("|" in blank or blanks.get(fold(blank)) for blank in BLANK.findall(line))
    ]


def _holds(block: Block, blocks: Sequence[Block], facts: Facts) -> bool:
    for name, values, wanted in block.conditions:
        actual = facts.get(name, ())
        met = not values.isdisjoint(actual) or (OTHER in values and bool(actual) and _is_other(name, blocks, facts))
        if met != wanted:
            return False
    return True


def _is_other(name: str, blocks: Sequence[Block], facts: Facts) -> bool:
    """Whether no heading of the topic that names this terrain, weather or the like would do."""
    return not any(
        any(it.name == name and it.wanted and not it.values.isdisjoint(facts[name]) for it in block.conditions)
        and _holds(block, blocks, facts)
        for block in blocks
        if not any(OTHER in it.values for it in block.conditions)
    )
