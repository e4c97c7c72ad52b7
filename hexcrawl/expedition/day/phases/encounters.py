"""Encounter checks, overflow, and the roll on the table."""

from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl.dice.tables import Drawn, Table
from hexcrawl.expedition.core.events import Encounter, EncounterCheck, Reason
from hexcrawl.expedition.core.state import CHART, State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.phases.lookout import spots
from hexcrawl.expedition.day.phases.march import come_upon_site
from hexcrawl.expedition.day.seasons import season_on
from hexcrawl.expedition.day.tables import table_for
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.encounters.memory import Drawing
from hexcrawl.expedition.encounters.opening import begin, record
from hexcrawl.expedition.travel.knowledge import Untold, terrain_believed
from hexcrawl.expedition.travel.places import terrain_of
from hexcrawl.names import fold
from hexcrawl.world.coords import label
from hexcrawl.world.hexes import Hex, Knowledge


def watches_in(state: State, hex_: Hex) -> tuple[str, ...]:
    return state.rules.zones[hex_.zone].watches if hex_.zone else state.rules.encounters.watches


def check_encounters(turn: Turn, today: Today, *, whole_day: bool = True) -> None:
    """All of a day's checks, or else one for the watch or the hex."""
    if today.here.haven or "encounters" in today.plan.skip:
        return
    rules = turn.state.rules.encounters
    base, low = PROCEDURES[rules.procedure](turn, today)
    die = rules.sides
    noisy = today.foragers or today.loud_rituals or today.fire or turn.hooks.encounter_chance.calls
    for watch in watches_in(turn.state, today.here) if whole_day else [today.watch or "day"]:
        reasons = additions(turn, today, watch, alone=not whole_day) if noisy else ()
        # Additions are percentages on any die, and come to the nearest whole face.
        faces = base + (sum([reason.amount for reason in reasons]) * die + 50) // 100 if reasons else base
        _check(turn, today, watch, die, base, faces, low, reasons, False)
        if faces > die and rules.overflow:
            excess = Reason(round(100 * (faces - die) / die), "overflow")
            _check(turn, today, watch, die, base, base + faces - die, low, (excess,), True)


def _check(
    turn: Turn,
    today: Today,
    watch: str,
    die: int,
    base: int,
    faces: int,
    low: bool,
    reasons: tuple[Reason, ...],
    second: bool,
) -> None:
    face = turn.dice.roll(f"encounter:{watch}", die) if faces < die else None
    hit = face is None or (face <= faces if low else face > die - faces)
    if not turn.terse:
        added, chance = _percent(faces - base, die), _percent(min(faces, die) if second else faces, die)
        hits = ((1, faces) if low else (die - faces + 1, die)) if face and faces > 0 else None
        turn.emit(EncounterCheck(watch, _percent(base, die), added, chance, face, hit, reasons, second, die, hits))
    if hit:
        meet(turn, today, watch)


def _percent(faces: int, die: int) -> float:
    return round(100 * faces / die, 2) if 100 % die else 100 // die * faces


def knowledge_at_dawn(turn: Turn, today: Today) -> Knowledge:
    at = turn.party.hex
    return (today.at_dawn.get(at) or turn.state.charted(at)).knowledge


def additions(turn: Turn, today: Today, watch: str, *, alone: bool = False) -> tuple[Reason, ...]:
    rules, watches = turn.state.rules.encounters, [watch] if alone else watches_in(turn.state, today.here)
    reasons = []
    if today.foragers and watch == (rules.forage_watch if rules.forage_watch in watches else watches[0]):
        reasons.append(Reason(today.foragers * rules.forager, "foragers" if today.foragers > 1 else "forager"))
    if watch == (rules.camp_watch if rules.camp_watch in watches else watches[-1]):
        if today.loud_rituals and today.here.zone:
            reasons.append(Reason(today.loud_rituals * rules.ritual, "rituals" if today.loud_rituals > 1 else "ritual"))
        if today.fire:
            reasons.append(Reason(rules.fire, "fire"))
    for add in turn.hooks.encounter_chance.calls:
        reasons.extend(add(turn, today, watch))
    return tuple(reasons)


def _by_knowledge(turn: Turn, today: Today) -> tuple[int, bool]:
    rules = turn.state.rules
    if today.here.zone and (chance := rules.zones[today.here.zone].chance) is not None:
        return chance, False
    return rules.encounters.unknown if knowledge_at_dawn(turn, today) == "unknown" else rules.encounters.charted, False


def _high_roll(turn: Turn, today: Today) -> tuple[int, bool]:
    rules = turn.state.rules.encounters
    return rules.die - rules.hits_from + 1, False


def _by_terrain(turn: Turn, today: Today) -> tuple[int, bool]:
    return turn.state.rules.terrain[terrain_of(turn.state, turn.party.hex)].encounter, True


PROCEDURES: dict[str, Callable[[Turn, Today], tuple[int, bool]]] = {
    "percent": _by_knowledge,
    "high-roll": _high_roll,
    "x-in-n": _by_terrain,
}
"""Each gives how many of the die's faces hit before additions, and whether those are the low ones."""


def meet(turn: Turn, today: Today, watch: str, table: Table | None = None) -> None:
    """One encounter, from the table for the true hex unless another is given."""
    state, at = turn.state, turn.party.hex
    terrain = today.here.terrain or terrain_of(state, at)
    given, night = table, today.dark if today.watch else watch == state.rules.encounters.camp_watch
    table = table or _table_here(state, today, night)
    drawing = Drawing(turn, _situation(today, night))
    drawn = drawing.draw(table, watch) if table else None
    if table and drawn:
        row = drawn.row
        skipped = row.site is not None and not _room_for_site(turn, today, row.site)
        encounter = Encounter(watch, drawn.text, row.site, skipped, row.aloud, table.name, drawn.total, drawn.creatures)
        encounter.cr, encounter.sanity, encounter.passed = row.cr, row.sanity, drawn.passed
    else:
        encounter = Encounter(watch, f"There is no table for {terrain}: the GM decides.", None, False)
    if not turn.terse:
        pace = state.rules.pace[today.plan.pace]
        encounter.slots, encounter.perception = today.slots, pace.perception
        encounter.stealth = pace.stealth and not today.loud_rituals
    if not (encounter.skipped or turn.rehearsed):
        begin(turn, encounter, drawn.row if drawn else None, terrain)
    turn.emit(encounter)
    if encounter.skipped:
        return
    drawing.keep()
    if today.plan.tasks and encounter.what not in ("sign", "site") and spots(turn, today):
        _forewarn(encounter)
    told = _place_site(turn, today, drawn) if drawn and encounter.site else True
    if told and not (turn.terse or given) and encounter.aloud and turn.party.misled_since is not None:
        # A table's words are of its own ground, which must be the ground that the players were told of.
        believed = turn.party.believed
        ground = replace(state.map[believed], terrain=terrain_believed(state), zone=today.here.zone)
        told = table is table_for(state, believed, ground, today.believed_steps or (), night=night)
    if not told:
        turn.emit(Untold("encounter", label(turn.party.believed)))
    for react in turn.hooks.encounter.calls:
        react(turn, encounter)
    if encounter.id:
        record(turn, encounter, encounter.id)


def _table_here(state: State, today: Today, night: bool) -> Table | None:
    """A trial changes neither the tables nor the ground, so it looks each place up once."""
    at, tables = state.party.hex, state.muster.sums.tables if state.muster else {}
    key = at, today.steps[-1] if today.steps else None, night, season_on(state, state.party.day)
    if (table := tables.get(key)) is None:
        table = tables[key] = table_for(state, at, state.map[at], today.steps, night=night)
    return table


def _situation(today: Today, night: bool) -> tuple[str, str, str]:
    """As the players believe it, or a row would tell them that they are lost. A day of one step ends in camp."""
    steps = today.steps if today.believed_steps is None else today.believed_steps
    last = today.toward[0] if today.toward else steps[-1] if steps else None
    moving = today.spent[-1:] == ("travel",) if today.watch else last is not None and not night
    afloat = today.means == "ship" or (moving and last is not None and last.by == "canoe")
    return "moving" if moving else "camp", "afloat" if afloat else "ashore", "night" if night else "day"


def _forewarn(encounter: Encounter) -> None:
    if (opening := encounter.opening) and opening.surprised.party:
        encounter.opening = replace(opening, surprised=replace(opening.surprised, party=False), ambush=None)


def _room_for_site(turn: Turn, today: Today, tier: str) -> bool:
    state, at = turn.state, turn.party.hex
    knowledge = knowledge_at_dawn(turn, today)
    if today.here.site or knowledge == "visited":
        return False
    if knowledge == "known" and tier in state.rules.encounters.unknown_only_sites:
        return False
    others = (
        state.records.shelf(CHART, fold(party.name)) for party in state.parties.values() if party is not turn.party
    )
    return not any((charted := chart.get(at)) and charted.knowledge == "visited" for chart in others)


def _place_site(turn: Turn, today: Today, drawn: Drawn) -> bool:
    note = f"{today.here.note}\n{drawn.text}" if today.here.note else drawn.text
    today.here = replace(today.here, site=drawn.row.site, note=note)
    if today.here.name:
        # The name is not this site's, so finding the site neither shows nor hides it.
        today.here = replace(today.here, name_seen="known" if today.here.name_seen in (None, "known") else "never")
    turn.state.map.put(turn.party.hex, today.here)
    return come_upon_site(turn, turn.party.hex, keyed=False)
