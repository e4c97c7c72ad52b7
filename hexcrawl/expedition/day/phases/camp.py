"""Making camp: rain, spells, and whether a fire is lit."""

from hexcrawl.expedition.core.events import Camp, Spell
from hexcrawl.expedition.core.member import needs_of
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.today import Today
from hexcrawl.world.hexes import Hex


def has_open_water(state: State, hex_: Hex) -> bool:
    ground = state.rules.terrain.get(hex_.terrain or "")
    # A river's mouth does not make the sea fit to drink.
    return ground is not None and (ground.open_water or (bool(hex_.river) and ground.walkable))


def rain_caught(turn: Turn, today: Today) -> int:
    rules = turn.state.rules
    rain = rules.weather.kinds[today.weather].rain
    return rain and turn.party.stores.get("rain-catcher", 0) * min(rain, rules.packing.catcher_holds)


def make_camp(turn: Turn, today: Today) -> None:
    if today.here.haven:
        turn.emit(Camp(0, False, haven=True))
        return
    today.open_water = has_open_water(turn.state, today.here)
    if rain := rain_caught(turn, today):
        turn.gain("water", rain, "rain")
        today.gathered_water += rain
    if today.plan.castings:
        _cast_spells(turn, today)
    if today.purified:
        _make_safe(turn, "purified")
    elif (
        (today.open_water or "dirty-water" in turn.party.stores)
        and today.plan.dirty_water == "boil"
        and turn.state.rules.served("water")
        and "meal" not in today.plan.skip
        and turn.has("water") < _drunk_by_travellers(turn.state, today)
    ):
        today.fire = True
        _make_safe(turn, "boiled")
    if not turn.terse:
        turn.emit(Camp(rain, today.fire))


def _drunk_by_travellers(state: State, today: Today) -> int:
    return state.muster.sums.water if state.muster else sum(needs_of(state.rules, "water", today.travellers))


def _cast_spells(turn: Turn, today: Today) -> None:
    for casting in today.plan.castings:
        if not turn.can_work(casting.who):
            continue
        spell = turn.state.rules.spells[casting.spell]
        turn.emit(Spell(casting.who.name, casting.spell, casting.ritual))
        turn.gain("water", spell.water, "created")
        today.gathered_water += spell.water
        today.conjured_meals += spell.feeds
        today.purified |= spell.purifies
        if casting.ritual:
            today.loud_rituals += spell.loud
        else:
            today.slots += (f"{casting.who.name}={casting.spell}",)


def _make_safe(turn: Turn, how: str) -> None:
    turn.gain("water", turn.spend("dirty-water", turn.has("dirty-water"), how), how)
