"""Stores and loot left in a hex. Any party that stands there, on that date or later, can take them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl.errors import HexcrawlError, Near, Run
from hexcrawl.expedition.core.member import Loot, Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.economy import loot
from hexcrawl.expedition.party.stores import checked_count, item_named, take_stores, warn_if_overloaded
from hexcrawl.expedition.rulings.events import CacheChange
from hexcrawl.names import find
from hexcrawl.records import Kind
from hexcrawl.world.coords import Coord, label, parse
from hexcrawl.world.hexes import Mark
from hexcrawl.world.hexmap import read_key, write_key


class Lot(Struct, frozen=True, omit_defaults=True):
    """What one party left at one time."""

    item: str
    count: int
    remembered: int
    """What its owners think is left, since they do not know what others have taken."""
    day: int
    party: str
    believed: Coord
    lost_since: int | None
    """Its owners' `Lost.since` then. Until their map is put right, they place it in `believed`."""
    loot: Loot | None = None
    """One of them, if `item` is the name of loot."""


class Cache(Struct, frozen=True, omit_defaults=True):
    hex: str
    items: dict[str, int]
    loot: dict[str, int] = {}


CACHES = Kind("cache", tuple[Lot, ...], read_key, write_key)


def cache_here(state: State, *, of_loot: bool = False) -> dict[str, int]:
    lots = (lot for lot in _lots_here(state) if lot.day <= state.party.day and bool(lot.loot) == of_loot)
    return _total((lot.item, lot.count) for lot in lots)


def all_caches(state: State, *, players: bool) -> list[Cache]:
    """The players know of their own, as they left them and where they think they did."""
    since = state.party.misled_since
    found: dict[Coord, tuple[list[tuple[str, int]], ...]] = defaultdict(lambda: ([], []))
    for at, lots in state.records.shelf(CACHES).items():
        for lot in lots:
            if not players:
                found[at][bool(lot.loot)].append((lot.item, lot.count))
            elif lot.party == state.scope:
                misplaced = since is not None and lot.lost_since is not None and lot.lost_since >= since
                found[lot.believed if misplaced else at][bool(lot.loot)].append((lot.item, lot.remembered))
    caches = (Cache(label(at), *map(_total, found[at])) for at in sorted(found))
    return [cache for cache in caches if cache.items or cache.loot]


def cache_marks(state: State, *, players: bool) -> list[Mark]:
    return [
        Mark(at, "C", "cache: " + ", ".join(f"{name} × {n:,}" for name, n in (cache.items | cache.loot).items()))
        for cache in all_caches(state, players=players)
        if (at := parse(cache.hex))
    ]


def leave(turn: Turn, name: str, count: int | None) -> None:
    """By default, all that the party has of it."""
    state, party = turn.state, turn.party
    if not find(name, state.rules.items, plural=True) and loot.is_meant(state, name):
        leave_loot(turn, loot.piece_named(state, name, count))
        return
    item = item_named(state, name)
    if item == "fresh-food":
        raise HexcrawlError("spoils", "Fresh food would spoil in a cache. Eat it, or use ", Run("stores drop"), ".")
    if count is None and not (count := turn.has(item)):
        raise HexcrawlError("not-enough", f"The stores hold no {item}.")
    take_stores(turn, item, count, "cached")
    _add_lot(state, item, count)
    turn.emit(CacheChange(label(party.hex), "left", {item: count}, cache_here(state)))


def leave_loot(turn: Turn, piece: loot.Borne) -> None:
    loot.part_with(*piece)
    _add_lot(turn.state, piece.loot.name, piece.loot.count, replace(piece.loot, count=1))
    loot.record(turn, "cached", piece)


def unburden(turn: Turn, member: Member) -> None:
    """The loot of one who has died or left goes to the others. With no traveller left, it lies where it fell."""
    if turn.state.travellers():
        loot.pass_on(turn, member)
    for each in member.loot:
        leave_loot(turn, loot.Borne(member, each))


def unburden_the_dead(turn: Turn) -> None:
    for member in turn.state.members:
        if member.loot and member.status == "dead":
            unburden(turn, member)
            turn.state.muster_again()
        # With no player character to take them, the coins wait with the stores.
        coins = member.pending.copper or member.pending.treasure
        if coins and member.status == "dead" and (heirs := turn.state.characters()):
            loot.pass_on_coins(turn, member, heirs)


def _add_lot(state: State, item: str, count: int, piece: Loot | None = None) -> None:
    party = state.party
    since = party.lost.since if party.lost else None
    lot = Lot(item, count, count, party.day, state.scope, party.believed, since, piece)
    state.records.shelf(CACHES).put(party.hex, (*_lots_here(state), lot))


def take(turn: Turn, name: str | None, count: int | None) -> None:
    """By default, everything."""
    state = turn.state
    if treasure := _loot_wanted(state, name, count):
        for lot in _take_lots(state, treasure, of_loot=True):
            loot.pick_up(turn, replace(lot.loot or Loot(lot.item), count=lot.count), "uncached")
    if not treasure or (name is None and cache_here(state)):
        _take_lots(state, wanted := _wanted(state, name, count), of_loot=False)
        for item, taken in wanted.items():
            turn.gain(item_named(state, item), taken, "uncached")
        turn.emit(CacheChange(label(turn.party.hex), "taken", wanted, cache_here(state)))
    warn_if_overloaded(turn)


def _take_lots(state: State, wanted: dict[str, int], *, of_loot: bool) -> list[Lot]:
    """Gives what was taken of each. A party takes its own lots first."""
    left, kept, took = dict(wanted), [], []
    for lot in sorted(_lots_here(state), key=lambda lot: lot.party != state.scope):
        there = lot.day <= state.party.day and bool(lot.loot) == of_loot
        if taken := min(lot.count, left.get(lot.item, 0)) if there else 0:
            left[lot.item] -= taken
            took.append(replace(lot, count=taken))
        rest = lot.count - taken
        if remembered := rest if lot.party == state.scope else lot.remembered:
            kept.append(replace(lot, count=rest, remembered=remembered))
    state.records.shelf(CACHES).put(state.party.hex, tuple(kept) or None)
    return took


def _loot_wanted(state: State, name: str | None, count: int | None) -> dict[str, int]:
    held = cache_here(state, of_loot=True)
    if name is None:
        return held
    if (item := find(name, state.rules.items, plural=True)) and item in cache_here(state):
        return {}
    if len(meant := loot.called(name, list(held))) > 1:
        raise HexcrawlError("ambiguous-loot", "Say which.", Near(tuple(meant), False))
    return {each: loot.some_of(Loot(each, count=held[each]), count).count for each in meant}


def _wanted(state: State, name: str | None, count: int | None) -> dict[str, int]:
    held, party = cache_here(state), state.party
    if not (held or cache_here(state, of_loot=True)):
        later = [lot.day for lot in _lots_here(state) if lot.count]
        why = f" until day {min(later)}" if later else ", where the party really is" if party.lost else ""
        raise HexcrawlError("no-cache", f"There is no cache in {label(party.hex)}{why}. See ", Run("cache list"), ".")
    if name is None:
        return held
    item = item_named(state, name)
    there = held.get(item, 0)
    if not there or (count is not None and checked_count(count) > there):
        raise HexcrawlError(
            "not-enough",
            f"The cache holds {there:,} × {item}, not {count:,}." if there else f"The cache has no {item}.",
        )
    return {item: count or there}


def _lots_here(state: State) -> tuple[Lot, ...]:
    return state.records.shelf(CACHES).get(state.party.hex) or ()


def _total(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for item, count in counts:
        total[item] += count
    return dict(sorted((+total).items()))
