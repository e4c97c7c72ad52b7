"""A ruleset value by value: what differs between two, and whose each value is."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from hexcrawl.rules.schema import Key, Ruleset

HOUSE, SRD, CHANGED = "house", "srd", "changed"


class Difference(NamedTuple):
    key: Key
    old: Any
    new: Any
    """None for what is not there."""


def values_of(rules: Ruleset) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(rules))
    del values["marks"]
    return values


def leaves(value: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict):
        for name, entry in value.items():
            yield from leaves(entry, (*key, name))
    else:
        yield key, value


def differences(old: Ruleset, new: Ruleset) -> list[Difference]:
    """An entry that only one of them has, such as a terrain, is one difference."""
    found = _differences(values_of(old), values_of(new), ())
    return [difference for difference in found if difference.key not in (("name",), ("extends",))]


def _differences(old: Any, new: Any, key: Key) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _differences(old.get(name), new.get(name), (*key, name))
    elif old != new:
        yield Difference(key, old, new)


def leads_to(pattern: Key, key: Key) -> bool:
    return len(pattern) <= len(key) and all(part in ("*", name) for part, name in zip(pattern, key, strict=False))


def mark_of(rules: Ruleset, key: Key) -> str:
    """`house` for our defaults, `srd`, `changed` for the GM's own, and empty for the game's."""
    heads = (), ("*",), key[:1]
    return next((mark for path, mark in reversed(rules.marks) if path[:1] in heads and leads_to(path, key)), "")
