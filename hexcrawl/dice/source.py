"""Where every die comes from.

A `Stream` makes faces. `Dice` hands them out by name, lets physical dice go first, and remembers what fell.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import Protocol, TypeVar

from msgspec import Struct

from hexcrawl.errors import Flag, HexcrawlError, Remark
from hexcrawl.names import fold

T = TypeVar("T")

NEXT = ""
"""The name under which faces are supplied for whatever is rolled next."""


class Die(Struct, frozen=True, gc=False):
    name: str
    sides: int
    face: int


class Stream(Protocol):
    def begin(self, occasion: str) -> None:
        """Start the rolls of one occasion, such as a party's day."""

    def face(self, name: str, sides: int) -> int: ...


class HashedStream:
    """A face is a hash of the seed, the occasion, the roll's name and an index, so no roll disturbs another."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.occasion = ""
        self._counts: dict[tuple[str, str], int] = {}

    def begin(self, occasion: str) -> None:
        self.occasion = occasion

    def drew_on(self, occasion: str) -> bool:
        return any(drawn == occasion for drawn, _ in self._counts)

    def face(self, name: str, sides: int) -> int:
        name = fold(name)
        index = self._counts[self.occasion, name] = self._counts.get((self.occasion, name), -1) + 1
        digest = blake2b(f"{self._seed}\0{self.occasion}\0{name}\0{index}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % sides + 1


class FreshStream:
    """Dice that belong to no campaign."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed).random

    def begin(self, occasion: str) -> None:
        pass

    def face(self, name: str, sides: int) -> int:
        return int(self._random() * sides) + 1


class Dice:
    """The dice of one operation.

    A name may have a subject, as in `forage:Ana` or `encounter:midday`. Supplied faces are looked up under
    the whole name, then under the part before the colon, then under `NEXT`.
    """

    asking = False
    """Whether anyone is listening to `call_for`."""
    apart = False
    """Whether players are asked on devices of their own, where a question that fails to come is noticed."""
    supplied = 0
    """How many faces so far were physical dice."""

    def __init__(
        self,
        stream: Stream,
        faces: Mapping[str, Sequence[int]] | None = None,
        adjustments: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.stream = stream
        self._fallen: list[Die] = []
        self._faces: dict[str, deque[int]] = {}
        for name, given in (faces or {}).items():
            self._faces.setdefault(fold(name), deque()).extend(given)
        self._adjustments: dict[str, list[str]] = {}
        for name, changes in (adjustments or {}).items():
            self._adjustments.setdefault(fold(name), []).extend(changes)
        self._checks: dict[str, int] = {}

    def call_for(
        self, name: str, who: str = "", what: str = "", *, count: int = 1, advantage: int = 0, secret: bool = False
    ) -> None:
        """Say that a player rolls the dice of this name, `count` at once, until the next event. --ask prompts for them.

        A `secret` roll is one whose result the players must not learn. A second call adds to what the first said.
        """

    def roll(self, name: str, sides: int, *, numbered: Sequence[int] | None = None, physical: bool = True) -> int:
        """One die. `numbered` gives its faces when they are not 1 to `sides`, as on a tens die or a Fate die.

        A roll that is not `physical` is one that nobody makes at the table, so it never takes a supplied face.
        """
        face = self._supplied(name, numbered or range(1, sides + 1)) if self._faces and physical else None
        # Drawn even when supplied, so that a physical die leaves the later dice of that name as they were.
        drawn = self.stream.face(name, sides)
        if face is None:
            face = numbered[drawn - 1] if numbered else drawn
        else:
            self.supplied += 1
        if physical:
            self._fallen.append(Die(name, sides, face))
        return face

    def unseen(self) -> "Dice":
        """The same stream, for rolls that take no supplied faces and show in no event."""
        return Dice(self.stream)

    def shuffled(self, name: str, things: Iterable[T]) -> list[T]:
        """A secret order: it takes no supplied faces and shows in no event."""
        order = list(things)
        for last in range(len(order) - 1, 0, -1):
            other = self.roll(name, last + 1, physical=False) - 1
            order[last], order[other] = order[other], order[last]
        return order

    def adjustments(self, name: str) -> list[str]:
        """The GM's `+2`, `+1d4`, `adv` and `dis` for this check. Like a face, each is used once.

        Those given under `navigation#3` wait for the third check of that name.
        """
        if not (self._adjustments or self.asking):
            return []
        folded = fold(name)
        nth = self._checks[folded] = self._checks.get(folded, 0) + 1
        return [change for key in (*_keys(name), f"{folded}#{nth}") for change in self._adjustments.pop(key, ())]

    def take(self) -> tuple[Die, ...]:
        """The dice that fell since the last call."""
        if not self._fallen:
            return ()
        fallen = tuple(self._fallen)
        self._fallen.clear()
        return fallen

    def unused(self) -> list[str]:
        """A warning for everything supplied that was not needed."""
        return [Remark(flag, " was not needed.") for flag in as_flags(self._faces, self._adjustments)]

    def _supplied(self, name: str, possible: Sequence[int]) -> int | None:
        left = self._queue(name)
        return checked_face(name, left.popleft(), possible) if left else None

    def _queue(self, name: str) -> deque[int] | None:
        return next((left for key in _keys(name) if (left := self._faces.get(key))), None)


def as_flags(faces: Mapping[str, Sequence[int]], adjustments: Mapping[str, Sequence[str]]) -> list[Flag]:
    rolls = {name: ",".join(map(str, given)) for name, given in faces.items() if given}
    flags = [Flag("--roll", given if name == NEXT else f"{name}={given}") for name, given in rolls.items()]
    return flags + [Flag("--adjust", f"{name}={change}") for name, given in adjustments.items() for change in given]


def checked_face(name: str, face: int, possible: Sequence[int]) -> int:
    if face not in possible:
        shown = f"{possible[0]} to {possible[-1]}" if possible[0] == 1 else ", ".join(map(str, possible))
        raise HexcrawlError("impossible-face", f"The die for {name} cannot show {face}: its faces are {shown}.")
    return face


def _keys(name: str) -> tuple[str, str, str]:
    folded = fold(name)
    return folded, folded.partition(":")[0], NEXT
