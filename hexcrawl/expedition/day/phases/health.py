"""Afflictions: who risks them, the saves, their course and their cure; and the night's rest between them."""

from collections.abc import Collection
from operator import attrgetter

from hexcrawl.errors import HexcrawlError, Run
from hexcrawl.expedition.core.events import Afflicted, Cure, Save
from hexcrawl.expedition.core.member import Bout, Member, is_hale
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.phases.strain import exhaust, sleep
from hexcrawl.expedition.day.rolls import make_test, passes
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.fight.health import lower, pass_night
from hexcrawl.names import find, match
from hexcrawl.rules.schema import Affliction, Ruleset

_UNRULED = Affliction()
"""One that the GM made up does nothing by itself."""
_SICK = attrgetter("diseases")


def roll_saves(turn: Turn, today: Today) -> None:
    muster, beset = turn.state.muster, _beset(turn.state.rules, today)
    if muster:
        if muster.hale and not beset:
            return
        muster.hale = False
    hungry, lacking = today.hungry, today.short or today.thirsty
    for who in today.active:
        if hungry or who.days_unfed:
            who.days_unfed = who.days_unfed + 1 if who.id in hungry else 0
        if lacking or who.days_without:
            who.days_without = _one_more_day(today, who)
        if who.bouts:
            today.mended += tuple((who.id, name) for name in run_course(turn, who))
    if beset or any(map(_SICK, today.travellers)):
        _face_hazards(turn, today, after_rest=False)


def _one_more_day(today: Today, who: Member) -> dict[str, int]:
    """Without each supply that they lack, but food."""
    days = {"water": who.days_without.get("water", 0) + 1} if who.id in today.thirsty else {}
    for name, ids in today.short.items():
        if who.id in ids:
            days[name] = who.days_without.get(name, 0) + 1
    return dict(sorted(days.items())) if len(days) > 1 else days


def rest(turn: Turn, today: Today) -> None:
    state = turn.state
    if state.muster and state.muster.hale:
        return
    rules = state.rules
    for who in today.active:
        if who.exhaustion_by_cause and who.status == "active" and not today.sleepless(rules, who):
            sleep(turn, who, _abiding(rules, today, who))
        if who.health and who.status == "active":
            pass_night(turn, who, rested=not today.sleepless(rules, who))
    if _beset(rules, today) or any(map(_SICK, today.travellers)):
        _face_hazards(turn, today, after_rest=True)
    if state.muster:
        state.muster.hale = all(map(is_hale, state.muster.active))


def _abiding(rules: Ruleset, today: Today, who: Member) -> list[str]:
    """The causes of their exhaustion that they met again today."""
    ills = rules.afflictions
    return [name for name in who.exhaustion_by_cause if name in ills and who.id in _exposed(today, ills[name])]


def _exposed(today: Today, ill: Affliction) -> Collection[int]:
    """Those who met its cause today."""
    ids = today.without(ill.without) if ill.without else None
    if ill.without and not ids:
        return ()
    if ill.dirty_water:
        ids = today.drank_dirty if ids is None else ids & today.drank_dirty
    if (ill.terrain and today.here.terrain not in ill.terrain) or (ill.weather and today.weather not in ill.weather):
        return ()
    if ids is None:
        return () if today.here.haven or not ill.has_cause else [who.id for who in today.travellers]
    return ids


def _beset(rules: Ruleset, today: Today) -> bool:
    """Whether even those in good health may fall ill tonight."""
    return bool(today.hungry or today.thirsty or today.short or today.drank_dirty or rules.hazards_of_place)


def _face_hazards(turn: Turn, today: Today, *, after_rest: bool) -> None:
    rules = turn.state.rules
    for name, ill in rules.hazards:
        if ill.after_rest != after_rest:
            continue
        exposed = _exposed(today, ill)
        if not (exposed or (ill.course == "until-saved" and any(map(_SICK, today.travellers)))):
            continue
        if (tested := name in rules.tests) and "saves" in today.plan.skip:
            continue
        for who in today.travellers if ill.lasts else today.active:
            if who.status != "active" or (today.mended and (who.id, name) in today.mended):
                continue
            if name in who.diseases:
                if ill.course == "until-saved" and _save(turn, today, name, who, recovery=True):
                    who.heal(name)
            elif who.id in exposed and (ill.from_day == 1 or _days_without(who, ill.without) >= ill.from_day):
                if not tested:
                    afflict(turn, who, name)
                elif not _save(turn, today, name, who):
                    _take_hold(turn, who, name, ill, Bout(days_left=ill.days))


def _days_without(who: Member, supply: str | None) -> int:
    return who.days_unfed if supply == "food" else who.days_without.get(supply or "", 0)


def _save(turn: Turn, today: Today, name: str, who: Member, *, recovery: bool = False) -> bool:
    rules = turn.state.rules
    ill = rules.afflictions[name]
    heat = rules.pace[today.plan.pace].thirst if ill.without == "water" else 0
    trial, roll_name = rules.tests[name], f"{name}:{who.name}"
    # A forecast counts only the saves by which a disease is caught.
    if turn.terse and trial.procedure == "d20" and (recovery or not ill.lasts):
        return passes(turn, name, roll_name, who, (trial.dc or 0) + heat)
    check = make_test(turn, name, roll_name, who, (trial.dc or 0) + heat)
    save = Save(who.name, name, check.dc, check.total, check.success, recovery, check)
    if ill.lasts:
        save.title, save.without = title_of(rules, name), ill.without
        save.amid = "dirty-water" if ill.dirty_water else today.here.terrain if ill.terrain else today.weather
    save.unnoticed = bool(ill.terrain) and check.success and not recovery
    if check.success == recovery:
        save.aloud = ill.aloud_after if recovery else ill.aloud
    return turn.emit(save).success


def afflict(turn: Turn, who: Member, name: str, *, note: str | None = None, days: int | None = None) -> None:
    """With no save. It need not be in the rules."""
    rules = turn.state.rules
    ill = rules.afflictions.get(name, _UNRULED)
    if not ill.lasts:
        exhaust(turn, who, name, ill.strain, ill.aloud)
    elif name not in who.diseases:
        turn.emit(Afflicted(who.name, name, title_of(rules, name), ill.aloud, note, days or ill.days))
        _take_hold(turn, who, name, ill, Bout(note, days or ill.days))


def _take_hold(turn: Turn, who: Member, name: str, ill: Affliction, bout: Bout) -> None:
    if turn.state.muster:
        turn.state.muster.hale = False
    if ill.lasts:
        who.diseases.append(name)
    if bout.note or bout.days_left:
        who.bouts[name] = bout
    exhaust(turn, who, name, ill.strain)
    if ill.lowers and who.status != "dead":
        lower(turn, who, ill.lowers, name)


def run_course(turn: Turn, who: Member) -> list[str]:
    """A day goes by for each affliction that ends by itself. Returns those that have."""
    ended = []
    for name in list(who.diseases):
        if (bout := who.bouts.get(name)) and bout.days_left:
            bout.days_left -= 1
            if not bout.days_left:
                _end(turn, who, name, "time")
                ended.append(name)
    return ended


def _end(turn: Turn, who: Member, name: str, by: str) -> None:
    rules = turn.state.rules
    who.heal(name)
    aloud = rules.afflictions.get(name, _UNRULED).aloud_after if by == "time" else None
    turn.emit(Cure(who.name, name, by, title_of(rules, name), aloud))


def cure(turn: Turn, who: Member, disease: str | None, *, remedy: str | None = None) -> None:
    """One disease, or without a remedy every one if none is named."""
    rules = turn.state.rules
    diseases = [disease_named(rules, disease, who.diseases)] if disease else list(who.diseases)
    if not diseases or diseases[0] not in who.diseases:
        raise HexcrawlError("not-sick", f"{who.name} does not have {diseases[0] if diseases else 'a disease'}.")
    if remedy:
        remedy = match(remedy, rules.items, "item", plural=True, public=True)
        curable = [name for name in diseases if remedy_for(rules, name) == remedy]
        if not curable:
            raise HexcrawlError(
                "no-remedy", f"By these rules there is no cure in {remedy} for {' or '.join(diseases)}."
            )
        if len(curable) > 1:
            raise HexcrawlError("ambiguous-disease", f"A remedy cures one disease. Name it: {' or '.join(curable)}.")
        if not turn.spend(remedy, 1, "used"):
            raise HexcrawlError("not-enough", f"The party has no {remedy}. Try a haven: ", Run(f"buy {remedy}"), ".")
        diseases = curable
    for cured in diseases:
        _end(turn, who, cured, remedy or ("magic" if rules.spells else "care"))


def title_of(rules: Ruleset, name: str) -> str:
    return (rules.afflictions[name].title or name.replace("-", " ")) if name in rules.afflictions else name


def remedy_for(rules: Ruleset, name: str) -> str | None:
    return rules.afflictions.get(name, _UNRULED).remedy


def disease_named(rules: Ruleset, name: str, others: Collection[str] = ()) -> str:
    """By its name or its title."""
    lasting = [each for each, ill in rules.afflictions.items() if ill.lasts]
    titles = {title_of(rules, each): each for each in lasting}
    if title := find(name, titles, plural=True):
        return titles[title]
    return match(name, dict.fromkeys([*lasting, *others]), "disease", plural=True)
