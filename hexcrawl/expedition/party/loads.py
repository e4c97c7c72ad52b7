"""What the party carries, and who carries it."""

from collections.abc import Iterable

from msgspec import Struct

from hexcrawl.errors import HexcrawlError, Remark, Run
from hexcrawl.expedition.core.member import Member, weight_of
from hexcrawl.expedition.core.state import State
from hexcrawl.rules.schema import Item, Ruleset


class Load(Struct, frozen=True, gc=False):
    carried: int
    capacity: int

    @property
    def spare(self) -> int:
        return self.capacity - self.carried


class Pack(Struct):
    name: str
    gear: int
    capacity: int
    carried: int
    items: dict[str, int] = {}
    loot: dict[str, int] = {}


class Packs(Struct):
    bearers: list[Pack]
    unpacked: dict[str, int]


def load(state: State, *, afloat: bool = False) -> Load:
    rules, stores = state.rules, state.party.stores
    if muster := state.muster:
        active, carried, capacity = muster.active, muster.carried, muster.sums.capacity
    else:
        active = state.active()
        carried, capacity = weight_of(rules, active, stores), sum([who.capacity(rules) for who in active])
    if rules.units.coins or (rules.strain and rules.strain.slots):
        carried += sum([_burden(rules, member) for member in active])
    if rules.bundled:
        carried += sum([kind.weight_of(stores.get(item, 0)) for item, kind in rules.bundled.items()])
    if afloat and (canoes := stores.get("canoe")):
        carried -= rules.items["canoe"].weight_of(canoes)
        capacity += canoes * rules.packing.canoe_capacity
    return Load(carried, capacity)


def room_left(state: State, afloat: bool = False) -> int:
    if (muster := state.muster) and not (afloat or state.rules.odd_loads):
        return muster.sums.capacity - muster.carried
    return load(state, afloat=afloat).spare


def counts_of(bearers: Iterable[Member]) -> dict[str, int]:
    """Of their loot, by name."""
    counts: dict[str, int] = {}
    for bearer in bearers:
        for loot in bearer.loot:
            counts[loot.name] = counts.get(loot.name, 0) + loot.count
    return counts


def _burden(rules: Ruleset, member: Member) -> int:
    """What fills a member's room besides gear and stores."""
    return _purse(rules, member) + (member.exhaustion * rules.strain.slots if rules.strain else 0)


def _purse(rules: Ruleset, member: Member) -> int:
    """Its weight, with that of treasure on its way home. Odd coins go for nothing."""
    coins = rules.units.coins
    return (member.copper + member.pending.copper) // (coins * rules.money.rate) if coins else 0


def misfit(state: State) -> str | None:
    """Where each has their own pack: what does not fit, though the party as a whole may have room."""
    if not state.rules.packing.own_packs:
        return None
    packs, units = share_out(state), state.rules.units
    if over := next((pack for pack in packs.bearers if pack.carried > pack.capacity), None):
        return f"{over.name} carries {over.carried:,} of {units.weighed(over.capacity)}"
    return f"Nobody has room for the {' or the '.join(packs.unpacked)}" if packs.unpacked else None


def overloaded(state: State, *, afloat: bool = False) -> HexcrawlError:
    burden, units = load(state, afloat=afloat), state.rules.units
    if burden.spare >= 0:
        advice = Remark(" Drop something, lighten their gear, or camp with ", Run("day"), ".")
        return HexcrawlError("overloaded", f"{misfit(state)}, so the party cannot set out.", advice=advice)
    return HexcrawlError(
        "overloaded",
        f"The party is {units.weighed(-burden.spare)} over capacity"
        f" ({burden.carried:,} of {units.weighed(burden.capacity)}) and cannot set out.",
        advice=Remark(" Lighten it with ", Run("stores drop ITEM N"), ", add a bearer, or camp with ", Run("day"), "."),
    )


def share_out(state: State) -> Packs:
    """Heaviest items first: animals take all that they can, then travellers in proportion to their spare room."""
    rules = state.rules
    bearers = state.active()
    packs = [
        Pack(
            member.name,
            member.gear,
            member.capacity(rules),
            member.own_load + _burden(rules, member),
            {},
            counts_of([member]),
        )
        for member in bearers
    ]
    animals = [[pack] for pack, member in zip(packs, bearers, strict=True) if member.animal]
    travellers = [pack for pack, member in zip(packs, bearers, strict=True) if not member.animal]
    unpacked = {}
    for item, count in sorted(state.party.stores.items(), key=lambda entry: (-rules.items[entry[0]].weight, entry[0])):
        for group in (*animals, travellers):
            count -= _deal(group, item, count, rules.items[item])
        if count:
            unpacked[item] = count
    return Packs(packs, unpacked)


def _deal(packs: list[Pack], item: str, count: int, kind: Item) -> int:
    """In whole bundles, of which the last may be short."""
    weight, bundles, left = kind.weight, -(-count // kind.bundle), count
    room = [max(0, pack.capacity - pack.carried) // weight if weight else bundles for pack in packs]
    dealt = min(bundles, sum(room))
    if not dealt:
        return 0
    shares = [dealt * fits // sum(room) for fits in room]
    for _ in range(dealt - sum(shares)):
        roomiest = max(range(len(packs)), key=lambda place: room[place] - shares[place])
        shares[roomiest] += 1
    for pack, share in zip(packs, shares, strict=True):
        if share:
            pack.items[item] = min(left, share * kind.bundle)
            left -= pack.items[item]
            pack.carried += share * weight
    return count - left
