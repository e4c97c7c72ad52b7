"""Foraging, in the hex where the day ends."""

from collections.abc import Callable, Sequence

from hexcrawl.dice.rolling import roll
from hexcrawl.expedition.core.events import Forage, Reason
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.rolls import make_test, x_in_n
from hexcrawl.expedition.day.seasons import season_on, season_rules
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.travel.places import terrain_of, terrain_told


def forage(turn: Turn, today: Today) -> None:
    """On the way, by those who have the order, unless time has been given to it."""
    if today.plan.foragers and turn.state.rules.pace[today.plan.pace].forage and not today.stopped_to_forage:
        _gather(turn, today, today.plan.foragers)


def stop_to_forage(turn: Turn, today: Today, named: Sequence[Member], others: Sequence[Member]) -> None:
    """Of the others, only those with the order go, if anyone has it."""
    ordered = [(who, seeking) for who, seeking in today.plan.foragers if who in named or who in others]
    unordered = [*named, *(() if today.plan.foragers else others)]
    today.stopped_to_forage = True
    _gather(turn, today, ordered + [(who, "food") for who in unordered if all(who is not it for it, _ in ordered)])


def bring_in_food(turn: Turn, today: Today, food: int) -> None:
    if item := turn.state.rules.found_food:
        turn.gain(item, food, "foraged")
        today.gathered_food += food


def _gather(turn: Turn, today: Today, foragers: Sequence[tuple[Member, str]]) -> None:
    for who, seeking in () if today.here.haven else foragers:
        if turn.can_work(who):
            found = turn.emit(_search(turn, who, seeking))
            bring_in_food(turn, today, found.food)
            turn.gain(turn.state.rules.drawn_water or "water", found.water, "foraged")
            today.foragers += 1
            today.gathered_water += found.water


def _search(turn: Turn, who: Member, seeking: str) -> Forage:
    rules = turn.state.rules
    wanted, gallon = rules.drawn_water, rules.units.gallon if rules.served("water") else 1
    if who.ranger:
        return Forage(who.name, None, True, _yield(turn, who), gallon * _yield(turn, who) if wanted else 0)
    found = PROCEDURES[turn.state.rules.foraging.procedure](turn, who)
    if found.success and (seeking == "food" or not wanted):
        found.food = _yield(turn, who)
    elif found.success:
        found.water = gallon * _yield(turn, who)
    return found


def _survival_check(turn: Turn, who: Member) -> Forage:
    rules = turn.state.rules
    by_dc = rules.tests["forage"].procedure == "d20"
    terrain = terrain_of(turn.state, turn.party.hex) if by_dc else terrain_told(turn.state)
    ground = rules.terrain[terrain].modifier if rules.foraging.by_terrain else 0
    season = season_on(turn.state, turn.party.day)
    modifiers = [Reason(rules.seasons[season].foraging, season)] if season else []
    dc = rules.foraging.dc + ground if by_dc else None
    modifiers.append(_plenty(turn, 0 if by_dc else -ground))
    check = make_test(turn, "forage", f"forage:{who.name}", who, dc, modifier=modifiers)
    return Forage(who.name, dc, check.success, 0, 0, check.total, check)


def _plenty(turn: Turn, more: int = 0) -> Reason:
    grounds = turn.state.rules.terrain
    if not (more or any(ground.foraging for ground in grounds.values())):
        return Reason(0, "terrain")
    terrain = terrain_told(turn.state)
    return Reason(grounds[terrain].foraging + more, terrain)


def _x_in_n(turn: Turn, who: Member) -> Forage:
    rules, name = turn.state.rules.foraging, f"forage:{who.name}"
    turn.dice.call_for(name, who.name, "forage roll")
    faces = rules.faces + season_rules(turn.state, turn.party.day).foraging + _plenty(turn).amount
    success, throw = x_in_n(turn, name, faces, rules.die)
    return Forage(who.name, None, success, 0, 0, throw=throw)


PROCEDURES: dict[str, Callable[[Turn, Member], Forage]] = {"check": _survival_check, "x-in-n": _x_in_n}


def _yield(turn: Turn, who: Member) -> int:
    name = f"yield:{who.name}"
    turn.dice.call_for(name, who.name, "forage yield")
    finds = season_rules(turn.state, turn.party.day).finds or turn.state.rules.foraging.finds
    return max(0, roll(finds, turn.dice, name).total + who.bonus(turn.state.rules, turn.state.rules.foraging.adds))
