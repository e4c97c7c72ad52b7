"""State as small records that load on demand and know when they have changed.

A step of history is the records that it changed, so no command's cost grows with the map or the campaign's age.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from operator import itemgetter
from typing import Any, Generic, Protocol, TypeVar

import msgspec

K = TypeVar("K")
V = TypeVar("V")

_encode = msgspec.json.Encoder(order="deterministic").encode


class Change(msgspec.Struct, array_like=True, frozen=True):
    """One record's JSON before and after a step; None where it did not exist."""

    kind: str
    scope: str
    key: str
    before: str | None
    after: str | None


class Source(Protocol):
    """Where saved records come from."""

    def one(self, kind: str, scope: str, key: str) -> str | None: ...

    def all(self, kind: str, scope: str) -> Iterable[tuple[str, str]]: ...


class MemorySource(dict[tuple[str, str], dict[str, str]]):
    """Records by kind and scope, then by key, with no file behind them."""

    def one(self, kind: str, scope: str, key: str) -> str | None:
        return self.get((kind, scope), {}).get(key)

    def all(self, kind: str, scope: str) -> Iterable[tuple[str, str]]:
        return self.get((kind, scope), {}).items()


class Kind(Generic[K, V]):
    """A kind of record: its stored name, its type, and how its keys are written.

    Values of a `mutable` kind may be changed in place, and every loaded one is compared at each step.
    Other kinds are for the many: their values are frozen and change only through `put`.
    Where the same text is often read again, those that are written `alike` share one value.
    """

    def __init__(
        self,
        name: str,
        value: type[V],
        read_key: Callable[[str], K],
        write_key: Callable[[K], str] = str,
        *,
        mutable: bool = False,
        alike: bool = False,
    ) -> None:
        self.name = name
        self._value = value
        self.read_key = read_key
        self.write_key = write_key
        self.mutable = mutable
        self._alike = alike

    @cached_property
    def decode(self) -> Callable[[str], V]:
        """Built on first use, since most commands meet few kinds."""
        decode = msgspec.json.Decoder(self._value).decode
        return lru_cache(maxsize=1024)(decode) if self._alike else decode


class Shelf(Generic[K, V]):
    """The records of one kind in one scope: the world's (""), or a party's."""

    def __init__(self, kind: Kind[K, V], scope: str, source: Source) -> None:
        self._kind = kind
        self._scope = scope
        self._source = source
        self._values: dict[K, V | None] = {}
        self._saved: dict[K, str | None] = {}
        self._put: dict[K, None] = {}
        self._whole = False
        self._version = 0
        self._versions: dict[K, int] = {}
        self.get: Callable[[K], V | None] = self._fetch
        """Once the shelf is whole, this is the dictionary's own."""

    @property
    def version(self) -> int:
        """Grows with every record put or rolled back. Most shelves are never asked, and keep no count."""
        self._version = self._version or 1
        return self._version

    def _fetch(self, key: K) -> V | None:
        value = self._values.get(key)
        if value is not None or self._whole or key in self._values:
            return value
        return self._restore(key, self._source.one(self._kind.name, self._scope, self._kind.write_key(key)))

    def put(self, key: K, value: V | None) -> None:
        """Set a record, or delete it with None."""
        self.get(key)
        self._values[key] = value
        self._put[key] = None
        if self._version:
            self._touch(key)

    def changed_since(self, version: int) -> list[K]:
        """The keys put or rolled back since `version`, for a cache that follows this shelf."""
        return list(takewhile(lambda key: self._versions[key] > version, reversed(self._versions)))

    def _touch(self, key: K) -> None:
        self._versions.pop(key, None)
        self._version = self._versions[key] = self._version + 1

    def load(self) -> None:
        """Read the whole shelf in one query, before work that would ask for most of it."""
        if not self._whole:
            for written, data in self._source.all(self._kind.name, self._scope):
                if (key := self._kind.read_key(written)) not in self._values:
                    self._restore(key, data)
            self._whole, self.get = True, self._values.get

    def items(self) -> list[tuple[K, V]]:
        """Every record, in the order of the keys, so that no result depends on what was read first."""
        self.load()
        found: list[Any] = [item for item in self._values.items() if item[1] is not None]
        return sorted(found, key=itemgetter(0))

    def values(self) -> list[V]:
        return [value for _, value in self.items()]

    def has_any(self) -> bool:
        if not self._whole:
            self.load()
        return bool(self._values and self.values())

    def _restore(self, key: K, data: str | None) -> V | None:
        self._saved[key] = data
        value = self._values[key] = None if data is None else self._kind.decode(data)
        return value

    def _suspects(self) -> list[K]:
        suspects = list(self._values if self._kind.mutable else self._put)
        self._put.clear()
        return suspects

    def checkpoint(self) -> Iterator[Change]:
        for key in self._suspects():
            value, before = self._values[key], self._saved.get(key)
            after = None if value is None else _encode(value).decode()
            if after != before:
                self._saved[key] = after
                yield Change(self._kind.name, self._scope, self._kind.write_key(key), before, after)

    def rollback(self) -> None:
        for key in self._suspects() if self._put or self._kind.mutable else ():
            if (data := self._saved.get(key)) is None and self._whole:
                del self._values[key]
            else:
                self._restore(key, data)
            if self._version:
                self._touch(key)


class Records:
    """Every shelf of one campaign."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._shelves: dict[tuple[str, str], Shelf[Any, Any]] = {}

    def shelf(self, kind: Kind[K, V], scope: str = "") -> Shelf[K, V]:
        shelf = self._shelves.get((kind.name, scope))
        if shelf is None:
            shelf = self._shelves[kind.name, scope] = Shelf(kind, scope, self._source)
        return shelf

    def checkpoint(self) -> list[Change]:
        """What has changed since the last checkpoint."""
        return [change for shelf in self._shelves.values() for change in shelf.checkpoint()]

    def rollback(self) -> None:
        """Go back to the last checkpoint. Mutable records are replaced, so fetch them again."""
        for shelf in self._shelves.values():
            shelf.rollback()
