"""Playing on a snapshot again and again, each time from the same dawn, with dice that owe nothing to its seed."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from msgspec.structs import replace

from hexcrawl.dice.deck import Deck
from hexcrawl.dice.source import Dice
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import E, Hooks, Turn
from hexcrawl.planning.snapshot import Snapshot
from hexcrawl.records import K, Kind, MemorySource, Records, Shelf, V

HooksFor = Callable[[State], Hooks]
"""It must be a module-level function, so that it can be sent to another process."""

_DECK = set(Deck.__struct_fields__)
_PRIME = 2**61 - 1


def _key(*words: str) -> int:
    return int.from_bytes(blake2b("\0".join(words).encode(), digest_size=16).digest()) % (_PRIME - 1) + 1


@lru_cache(maxsize=5_000)
def _multipliers(occasion: str) -> dict[str, int]:
    """Of each name that has been rolled on this occasion."""
    return {}


class TrialStream:
    """A face depends on the trial, the occasion, the roll's name and an index, and on nothing else.

    So two ways of making one trip meet the same weather and the same rolls, however else they differ.
    Each name on each occasion is a Lehmer generator with its own multiplier, seeded by the trial. Every trial
    uses the same multipliers, so this is far cheaper than a hash a die.
    """

    def __init__(self, trial: str) -> None:
        self._seed = _key(trial)
        self.occasion = ""
        self._known = _multipliers("")
        self._latest: dict[int, int] = {}

    def begin(self, occasion: str) -> None:
        self.occasion, self._known = occasion, _multipliers(occasion)

    def face(self, name: str, sides: int, numbered: Sequence[int] | None = None, physical: bool = True) -> int:
        """It takes all that `Dice.roll` does, so that it can stand in for that."""
        try:
            multiplier = self._known[name]
        except KeyError:
            multiplier = self._known[name] = _key(self.occasion, name)
        value = self._latest[multiplier] = self._latest.get(multiplier, self._seed) * multiplier % _PRIME
        return numbered[value % sides] if numbered else value % sides + 1


class _UnwatchedDice(Dice):
    """The same faces, with no record of them."""

    def __init__(self, stream: TrialStream) -> None:
        super().__init__(stream)
        self.roll = stream.face  # type: ignore[method-assign]

    def unseen(self) -> Dice:
        return self


class _UnwatchedTurn(Turn):
    """The same play, without the lists of dice and of changes to the stores that only a reader wants."""

    def emit(self, event: E) -> E:
        event.day = self.party.day
        self.events.append(event)
        return event

    def gain(self, item: str, amount: int, why: str) -> None:
        if amount:
            stores = self.party.stores
            if left := stores.pop(item, 0) + amount:
                stores[item] = left
            if muster := self.state.muster:
                muster.carried += self.state.rules.loose_weights[item] * amount


class _Reshuffled(Records):
    """Records in which each module's face-down cards lie in a new order for every trial.

    The real order is as much the campaign's future as its dice are.
    """

    def __init__(self, saved: MemorySource) -> None:
        self._dealt = MemorySource(saved)
        self._with_decks = {
            shelf: records
            for shelf, records in saved.items()
            if shelf[0].startswith("module:") and any('"cards":' in data for data in records.values())
        }
        super().__init__(self._dealt)

    def shelf(self, kind: Kind[K, V], scope: str = "") -> Shelf[K, V]:
        if (shelf := self._shelves.get((kind.name, scope))) is None:
            shelf = super().shelf(kind, scope)
            # A whole shelf answers fastest. But every mutable record that is loaded is read again for each trial.
            if not kind.mutable:
                shelf.load()
        return shelf

    def reshuffle(self, dice: Dice) -> None:
        for shelf, records in self._with_decks.items():

            def shuffle(fields: dict[str, Any], name: str = shelf[0]) -> dict[str, Any]:
                if "cards" in fields and fields.keys() <= _DECK:
                    fields["cards"] = dice.shuffled(name, sorted(fields["cards"]))
                return fields

            self._dealt[shelf] = {
                key: json.dumps(json.loads(data, object_hook=shuffle)) for key, data in records.items()
            }
            self._shelves.pop(shelf, None)


class Sandbox:
    def __init__(self, snapshot: Snapshot, hooks_for: HooksFor | None = None) -> None:
        self.snapshot = snapshot
        self._hooks_for = hooks_for
        self._records = _Reshuffled(snapshot.records)
        self._state = State(self._records, snapshot.party)
        self._hooks = self.new_hooks()
        # A module may read anything that happens.
        self._watched = bool(self._state.world.modules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sandbox, (self.snapshot, self._hooks_for)

    def new_hooks(self) -> Hooks:
        return self._hooks_for(self._state) if self._hooks_for else Hooks()

    def dawn(self) -> State:
        """The state as it was copied. Any that was given out before is spoiled."""
        self._state = self._state.rolled_back()
        return self._state

    def amended(self, change: Callable[[Turn], object]) -> "Sandbox":
        """Another sandbox, whose dawn is this one's after a change."""
        turn = Turn(State(Records(self.snapshot.records), self.snapshot.party), Dice(TrialStream("")), Hooks())
        change(turn)
        records = MemorySource({shelf: dict(kept) for shelf, kept in self.snapshot.records.items()})
        for record in turn.state.records.checkpoint():
            shelf = records.setdefault((record.kind, record.scope), {})
            if record.after is None:
                del shelf[record.key]
            else:
                shelf[record.key] = record.after
        return Sandbox(replace(self.snapshot, records=records), self._hooks_for)

    def begin(self, trial: str) -> Turn:
        """A turn at that dawn, with the dice of one trial."""
        dice = (Dice if self._watched else _UnwatchedDice)(TrialStream(trial))
        self._records.reshuffle(dice)
        turn = (Turn if self._watched else _UnwatchedTurn)(self.dawn(), dice, self._hooks)
        turn.rehearsed = True
        for reshuffle in self._hooks.reshuffle.calls:
            reshuffle(turn)
        return turn
