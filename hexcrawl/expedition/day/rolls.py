"""The rolls of a day: checks and saves, and the names that --roll and --adjust take."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from hexcrawl.dice.rolling import roll
from hexcrawl.dice.supplied import NamedRoll
from hexcrawl.expedition.core.events import Check, Reason, Throw
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Hooks, Test, Turn
from hexcrawl.expedition.day.methods import scaled, without_dc
from hexcrawl.expedition.day.phases.supplies import supply_rolls
from hexcrawl.expedition.day.seasons import is_dark
from hexcrawl.rules.schema import Foraging, Navigation, Ruleset, Trial


def make_test(
    turn: Turn,
    test: str,
    roll_name: str,
    who: Member,
    difficulty: int | None = None,
    *,
    modifier: int | Iterable[Reason] = 0,
    disadvantage: bool = False,
    trial: Trial | None = None,
) -> Check:
    """Make one of the ruleset's `tests`, at its own DC unless given another. Exhaustion and armour are allowed for.

    A test of another kind has no DC, and takes each point by which `difficulty` is above its own as a penalty.
    """
    rules = turn.state.rules
    trial = trial or rules.tests[test]
    dc = (trial.dc or 0) if difficulty is None else difficulty
    bonus = who.bonus(rules, trial.number)
    reasons = ((Reason(modifier, "modifier"),) if modifier else ()) if isinstance(modifier, int) else modifier
    modifiers = tuple([reason for reason in reasons if reason.amount]) if reasons else ()
    modifiers += _handicaps(turn.state, trial, who)
    disadvantage = disadvantage or _hampered(rules, trial, test, who)
    return _resolve(turn, trial, Test(roll_name, test, who, dc, bonus, modifiers, -disadvantage))


def passes(turn: Turn, test: str, roll_name: str, who: Member, dc: int) -> bool:
    """How `make_test` comes out on a d20 in a terse turn, where nobody adjusts the roll or reads its terms."""
    state = turn.state
    known = state.muster.sums.edges if state.muster and not who.diseases else {}
    key = test, who.id, who.exhaustion if who.exhaustion_by_cause else 0, state.rules.day is not None and is_dark(state)
    edge, hampered = known.get(key) or known.setdefault(key, _edge(state, test, who))
    face = turn.dice.roll(roll_name, 20)
    if hampered:
        face = min(face, turn.dice.roll(roll_name, 20))
    return face + edge >= dc


def _edge(state: State, test: str, who: Member) -> tuple[int, bool]:
    """All that they add to the roll, and whether they make it at a disadvantage."""
    rules, trial = state.rules, state.rules.tests[test]
    handicaps = sum([each.amount for each in _handicaps(state, trial, who)])
    return who.bonus(rules, trial.number) + handicaps, _hampered(rules, trial, test, who)


def _handicaps(state: State, trial: Trial, who: Member) -> tuple[Reason, ...]:
    dark = (Reason(trial.dark, "darkness"),) if trial.dark and is_dark(state) else ()
    if who.exhaustion_by_cause and (strain := state.rules.strain):
        return *dark, Reason(-who.exhaustion * strain.penalty, strain.name)
    return dark


def _hampered(rules: Ruleset, trial: Trial, test: str, who: Member) -> bool:
    if who.armor in trial.bad_armor or (who.heavy_clothing and trial.bad_clothing):
        return True
    return bool(who.diseases) and _hindered(rules, who, test)


def best_at(rules: Ruleset, test: str, members: Sequence[Member]) -> Member:
    number = rules.tests[test].number
    return max(members, key=lambda member: member.number(rules, number) if number else 0)


def _hindered(rules: Ruleset, who: Member, test: str) -> bool:
    return any(test in rules.afflictions[name].hinders for name in who.diseases if name in rules.afflictions)


def _resolve(turn: Turn, trial: Trial, test: Test) -> Check:
    dice = turn.dice
    if trial.procedure != "d20":
        test.modifiers = scaled(trial, (Reason((trial.dc or 0) - test.dc, "hardship"), *test.modifiers))
    if adjustments := dice.adjustments(test.roll):
        _adjust(turn, test, adjustments)
    asked = dice.asking and not test.who.animal
    if asked:
        _call_for(turn, trial, test)
    if trial.procedure != "d20":
        return without_dc(dice, trial, test, asked=asked)
    # A module takes whatever is not one of these two checks for a save.
    for resolve in turn.hooks.check.calls if trial.save or test.purpose in ("navigation", "forage") else ():
        if (made := resolve(turn, test)) is not None:
            return replace(made, dc=test.dc)
    if asked and test.advantage:
        dice.call_for(test.roll, count=2)
    kept = dice.roll(test.roll, 20)
    if test.advantage:
        kept = (max if test.advantage > 0 else min)(kept, dice.roll(test.roll, 20))
    total = kept + test.bonus
    for modifier in test.modifiers:
        total += modifier.amount
    modifiers = () if turn.terse else (Reason(test.bonus, "bonus"), *test.modifiers)
    return Check(total, total >= test.dc, kept, modifiers, test.advantage, dc=test.dc)


def has_navigator(turn: Turn) -> bool:
    return any(member.navigator and turn.can_work(member) for member in turn.state.travellers())


def _call_for(turn: Turn, trial: Trial, test: Test) -> None:
    state = turn.state
    what = f"save against {test.purpose}" if trial.save else f"{test.purpose} check"
    if test.purpose == "navigation":
        guided = not state.rules.navigation.lost_with_navigator and has_navigator(turn)
        secret = turn.dice.apart or turn.party.lost is not None or not guided
    else:
        # A save against what the land breeds would tell a lost party its true terrain.
        ill = state.rules.afflictions.get(test.purpose)
        secret = bool(ill and ill.terrain) and test.purpose not in test.who.diseases
    turn.dice.call_for(test.roll, test.who.name, what, advantage=test.advantage, secret=secret)


def x_in_n(turn: Turn, name: str, faces: int, die: int) -> tuple[bool, Throw]:
    """Whether a die shows one of its lowest `faces`."""
    faces = min(max(faces, 0), die)
    face = turn.dice.roll(name, die) if 0 < faces < die else None
    return (face or die) <= faces, Throw(faces, die, face)


def _adjust(turn: Turn, test: Test, adjustments: list[str]) -> None:
    # Any advantage and any disadvantage cancel, however many there are of each.
    test.advantage = ("adv" in adjustments) - ("dis" in adjustments or test.advantage < 0)
    for adjustment in adjustments:
        if adjustment not in ("adv", "dis"):
            amount = roll(adjustment, turn.dice, f"bonus:{test.roll}").total
            test.modifiers += (Reason(amount, adjustment.lstrip("+-") if "d" in adjustment else "ruling"),)


def adjusted(turn: Turn, name: str, throw: Callable[[], int], advantage: int = 0) -> int:
    """The total of a roll that is no member's test, with the GM's adjustments."""
    changes = turn.dice.adjustments(name)
    advantage = ("adv" in changes or advantage > 0) - ("dis" in changes or advantage < 0)
    total = (max if advantage > 0 else min)(throw(), throw()) if advantage else throw()
    return total + sum(roll(each, turn.dice, f"bonus:{name}").total for each in changes if each not in ("adv", "dis"))


def opening_rolls(rules: Ruleset) -> dict[str, NamedRoll]:
    """Those with which an encounter begins."""
    steps, sides = rules.encounters, ("party", "creatures")
    rolls = {name: NamedRoll(None, ()) for name in ("distance", "doing") if getattr(steps, name)}
    if steps.attitude:
        rolls["reaction"] = NamedRoll(None, (), True)
    if steps.surprise and steps.surprise.procedure == "stealth":
        rolls["stealth"] = NamedRoll(20, sides, True)
    elif steps.surprise:
        rolls["surprise"] = NamedRoll(steps.surprise.die, sides)
        rolls |= {"notice": NamedRoll(None, (), True)} if steps.surprise.test else {}
    return rolls


def _straying_rolls(rules: Ruleset) -> dict[str, NamedRoll]:
    dice = {"veer": len(rules.lost.veers), "mishap": len(rules.lost.mishaps)} if rules.lost else {}
    victim = rules.lost and any(mishap.who == "one" for mishap in rules.lost.mishaps)
    rolls = {name: NamedRoll(sides, ()) for name, sides in dice.items() if sides > 1}
    return rolls | ({"victim": NamedRoll(None, ())} if victim else {})


def rolls_of_a_day(state: State, hooks: Hooks) -> dict[str, NamedRoll]:
    rules = state.rules
    members = [member.name for member in state.members]
    watches = [*rules.encounters.watches, *(watch for zone in rules.zones.values() for watch in zone.watches)]
    watches += [*(watch.name for watch in rules.day.watches), "day"] if rules.day else []

    def check(test: str, subjects: Sequence[str]) -> NamedRoll:
        trial = rules.tests[test]
        return NamedRoll(None if hooks.check.calls and trial.procedure == "d20" else trial.sides, subjects, True)

    def check_or_throw(test: str, section: Navigation | Foraging, subjects: Sequence[str]) -> NamedRoll:
        return check(test, subjects) if section.procedure == "check" else NamedRoll(section.die, subjects)

    return {
        **({"hunt": NamedRoll(rules.hunting.die, members), "game": NamedRoll(None, members)} if rules.hunting else {}),
        **{name: check(name, members) for name in rules.tests},
        "weather": NamedRoll(rules.weather.die, ()),
        "pace": NamedRoll(max(pace.die or 0 for pace in rules.pace.values()) or None, ()),
        "navigation": check_or_throw("navigation", rules.navigation, ()),
        "drift": NamedRoll(rules.navigation.drift_die, ()),
        **_straying_rolls(rules),
        "forage": check_or_throw("forage", rules.foraging, members),
        "yield": NamedRoll(None, members),
        "encounter": NamedRoll(rules.encounters.sides, watches),
        **dict.fromkeys(("table", "number"), NamedRoll(None, [*watches, "town"] if rules.town else watches)),
        **({"town": NamedRoll(100, ())} if rules.town else {}),
        **opening_rolls(rules),
        "bonus": NamedRoll(),
        **{name: NamedRoll(None, members) for name in ("rest", "lowered") if any(who.health for who in state.members)},
        **({"supply": NamedRoll(None, supplies)} if (supplies := supply_rolls(rules)) else {}),
        **({"event": NamedRoll(len(rules.event_die.faces), ())} if rules.event_die else {}),
        **({"victim": NamedRoll(None, ())} if rules.event_die or rules.push or rules.day else {}),
        **{name: NamedRoll(sides) for name, sides in hooks.rolls.items()},
    }
