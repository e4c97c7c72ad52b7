"""The evening meal: supplies go out in whole shares, and what cannot be carried stays behind."""

from collections.abc import Sequence

from msgspec import Struct

from hexcrawl.expedition.core.events import Meal
from hexcrawl.expedition.core.member import Member, needs_of
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.phases.pace import way_ahead
from hexcrawl.expedition.day.phases.supplies import graze, hand_out, queue_of, use_supplies
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.party.loads import room_left
from hexcrawl.rules.schema import Ruleset


class _Portion(Struct, frozen=True):
    """What some of the members take of a supply at a usual meal."""

    item: str
    need: int
    weight: int
    supply: str
    eaters: tuple[int, ...]
    """Their places among the active members."""


_NEVER_ENOUGH = 10**30


def eat(turn: Turn, today: Today) -> None:
    rules, stale = turn.state.rules, today.stale_food
    if rules.supplies and not today.here.haven and "meal" not in today.plan.skip and not _serve_usual(turn, today):
        queue = queue_of(today.active)
        if rules.served("food"):
            held = stale and turn.has("fresh-food")
            today.hungry |= serve_food(turn, graze(turn, "food", queue), today.conjured_meals, stale)
            stale -= held and held - turn.has("fresh-food")
        if rules.served("water"):
            _serve_water(turn, today, queue)
        use_supplies(turn, today, "day", queue)
        if not turn.terse:
            _report(turn, today)
    if stale > 0 and rules.served("food"):
        turn.spend("fresh-food", stale, "spoiled")
    if today.plan.fill or today.gathered_water or today.gathered_food:
        _repack(turn, today)
    if not turn.terse:
        turn.report_stores()


def _serve_usual(turn: Turn, today: Today) -> bool:
    """A trial's meal from plain stores, at which the members queue only for what runs low."""
    muster, stores = turn.state.muster, turn.party.stores
    if not muster or today.conjured_meals or today.purified or "fresh-food" in stores or "dirty-water" in stores:
        return False
    if (meal := muster.sums.meals.get(today.open_water)) is None:
        meal = muster.sums.meals[today.open_water] = _portions(turn.state.rules, muster.active, today.open_water)
    for portion in meal:
        if (left := stores.get(portion.item, 0) - portion.need) > 0:
            stores[portion.item] = left
            muster.carried -= portion.weight
        else:
            _serve(turn, today, portion.supply, queue_of(map(muster.active.__getitem__, portion.eaters)))
    return True


def _portions(rules: Ruleset, members: Sequence[Member], open_water: bool) -> list[_Portion]:
    """In the order in which they are served."""
    everyone = tuple(range(len(members)))
    travellers, animals = (tuple(at for at in everyone if bool(members[at].animal) == kind) for kind in (False, True))
    portions = []

    def add(name: str, item: str, eaters: tuple[int, ...], need: int | None) -> None:
        need = _NEVER_ENOUGH if need is None else need
        if need:
            portions.append(_Portion(item, need, need * rules.loose_weights.get(item, 0), name, eaters))

    def needs(name: str, eaters: tuple[int, ...]) -> int:
        return sum(needs_of(rules, name, [members[place] for place in eaters]))

    if rules.served("food"):
        food = rules.supplies["food"]
        add("food", "ration", travellers, needs("food", travellers) // max(1, food.amount))
        add("food", "feed", animals, None if food.grazing and animals else needs("food", animals))
    if rules.served("water"):
        add("water", "water", everyone, needs("water", travellers if open_water else everyone))
    for name, supply in rules.plain_supplies:
        if supply.per == "day":
            counted = supply.procedure == "count" and supply.each != "party" and not (supply.grazing or supply.own)
            add(name, supply.item or name, everyone, needs(name, everyone) if counted else None)
    return portions


def _serve(turn: Turn, today: Today, name: str, queue: list[Member]) -> None:
    supply = turn.state.rules.supplies[name]
    if supply.procedure == "food":
        today.hungry |= serve_food(turn, graze(turn, name, queue))
    elif supply.procedure == "water":
        _serve_water(turn, today, queue)
    elif short := hand_out(turn, name, supply, graze(turn, name, queue)):
        today.go_without(name, short)


def _report(turn: Turn, today: Today) -> None:
    if today.hungry or today.thirsty or today.drank_dirty:
        meal = Meal(_names(today, today.hungry), _names(today, today.thirsty), _names(today, today.drank_dirty))
    else:
        meal = Meal((), (), ())
    for name, supply in turn.state.rules.plain_supplies:
        if name not in ("food", "water") and supply.per == "day":
            meal.without[name] = _names(today, today.short[name]) if name in today.short else ()
        if supply.aloud and today.without(name):
            meal.aloud[name] = supply.aloud
    turn.emit(meal)


def _names(today: Today, ids: set[int]) -> tuple[str, ...]:
    return tuple([one.name for one in today.active if one.id in ids]) if ids else ()


def serve_food(turn: Turn, queue: Sequence[Member], conjured: int = 0, stale: int = 0) -> set[int]:
    """Returns those who went hungry."""
    stores = turn.party.stores
    held = fresh, rations, feed = stores.get("fresh-food", 0), stores.get("ration", 0), stores.get("feed", 0)
    hungry = set()
    for member, need in zip(queue, needs_of(turn.state.rules, "food", queue), strict=True):
        if not need:
            continue
        if conjured:
            conjured -= 1
        elif member.animal and fresh + feed >= need:
            spoiling = max(0, stale - (held[0] - fresh))
            of_feed = min(feed, max(0, need - min(spoiling, fresh)))
            fresh, feed = fresh - (need - of_feed), feed - of_feed
        elif fresh >= need:
            fresh -= need
        elif rations and not member.animal:
            # A ration is one traveller's day, whatever that weighs in fresh food.
            rations -= 1
        else:
            hungry.add(member.id)
    turn.gain("fresh-food", fresh - held[0], "eaten")
    turn.gain("ration", rations - held[1], "eaten")
    turn.gain("feed", feed - held[2], "eaten")
    return hungry


def _serve_water(turn: Turn, today: Today, queue: list[Member]) -> None:
    stores = turn.party.stores
    held = clean, dirty = stores.get("water", 0), stores.get("dirty-water", 0)
    risk_it = today.plan.dirty_water == "drink"
    for member, need in zip(queue, needs_of(turn.state.rules, "water", queue), strict=True):
        if today.open_water and (member.animal or today.purified):
            continue
        if member.animal:
            if dirty >= need:
                dirty -= need
            elif clean + dirty >= need:
                clean, dirty = clean + dirty - need, 0
            else:
                today.thirsty.add(member.id)
        elif clean >= need:
            clean -= need
        elif today.open_water and today.fire:
            clean = 0
        elif risk_it and (today.open_water or clean + dirty >= need):
            clean, dirty = 0, dirty if today.open_water else dirty - (need - clean)
            today.drank_dirty.add(member.id)
        else:
            today.thirsty.add(member.id)
    turn.gain("water", clean - held[0], "drunk")
    turn.gain("dirty-water", dirty - held[1], "drunk")


def _repack(turn: Turn, today: Today) -> None:
    filling = today.plan.fill and (today.open_water or today.here.haven is not None)
    if not (filling or today.gathered_water or today.gathered_food):
        return
    state = turn.state
    ahead = None
    if today.means in ("canoe", "ship"):
        ahead = next(way_ahead(state, today.plan, turn.party.believed, today.means), None)
    spare = room_left(state, ahead is not None and ahead.by == "canoe")
    items, stores = state.rules.items, turn.party.stores
    if spare > 0 and filling:
        clean = today.here.haven or today.fire or today.purified
        water = "water" if clean and state.rules.served("water") else state.rules.drawn_water or "water"
        turn.gain(water, _topping_up(state, water, items[water].fitting(spare, stores.get(water, 0))), "filled")
    elif spare < 0 and not (ahead and ahead.by == "ship"):
        gathered = today.gathered_water
        food = state.rules.found_food
        for item in dict.fromkeys((state.rules.drawn_water, "water", food)):
            if spare < 0 and item and (kind := state.rules.item(item)).weight:
                most = today.gathered_food if item == food else gathered
                held = stores.get(item, 0)
                left = turn.spend(item, min(most, -kind.fitting(spare, held)), "left behind")
                spare += kind.weight_of(held) - kind.weight_of(held - left)
                gathered -= left


def _topping_up(state: State, item: str, room: int) -> int:
    """Water that is a die is full at its largest."""
    for name, supply in state.rules.plain_supplies:
        if (supply.item or name) == item and supply.procedure == "die":
            holders = sum(1 for who in state.active() if who.need(state.rules, name)) if supply.own else 1
            return min(room, max(0, holders * len(supply.sizes) - state.party.stores.get(item, 0)))
    return room
