"""The navigation check, and getting lost. It decides the steps that the march then takes."""

from collections.abc import Callable
from typing import Literal

from hexcrawl.errors import HexcrawlError
from hexcrawl.expedition.core.events import Found, Navigation, Reason
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.phases.pace import plan_steps, refuse_if_blocked
from hexcrawl.expedition.day.phases.straying import path_kept, stray
from hexcrawl.expedition.day.rolls import has_navigator, make_test, passes, x_in_n
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.travel.places import terrain_of
from hexcrawl.expedition.travel.routing import plan_route
from hexcrawl.expedition.travel.steps import DAY, Step, steps_along
from hexcrawl.world.coords import Coord, label


def navigate(turn: Turn, today: Today) -> None:
    state, party = turn.state, turn.party
    if today.plan.end_at is not None:
        find_bearings(turn, "told")
        today.steps = _ruled_steps(turn, today, today.plan.end_at)
        return
    if not today.travellers:
        return
    planned = plan_steps(state, today, party.believed)
    if not planned and today.bound_for != (today.plan.heading, today.plan.goal):
        refuse_if_blocked(state, today, party.believed)
    if "navigation" in today.plan.skip:
        # Nobody looks about in a dungeon, but a march without a check goes where it is meant to.
        outcome = "success" if planned or today.toward else "stay"
    elif planned or party.lost:
        held = None if today.bearing == "lost" and not party.lost else today.bearing
        outcome = today.bearing = held or _find_the_way(turn, today, planned)
    else:
        return
    if outcome == "success":
        today.steps = planned
        lost = party.lost
        if lost or party.strayed is not None:
            find_bearings(turn, "check")
        if lost:
            today.steps = plan_steps(state, today, party.hex)
    elif planned and outcome == "lost":
        stray(turn, today, planned)
    elif planned:
        today.halt, today.toward = "navigation", None


def _guide(turn: Turn, today: Today) -> tuple[Member, bool]:
    """Who finds the way, and whether the party has a navigator."""
    rules, lead, muster = turn.state.rules, today.plan.lead, turn.state.muster
    able = list(filter(turn.can_work, today.travellers))
    navigators = [member for member in able if member.navigator]
    if not (lead and turn.can_work(lead)):
        number = rules.tests["navigation"].number if "navigation" in rules.tests else None
        lead = max(navigators or able or today.travellers, key=lambda member: member.bonus(rules, number))
    # One who is laid low may be up again tomorrow.
    if muster and able == today.travellers:
        muster.guide = lead, bool(navigators)
    return lead, bool(navigators)


def _find_the_way(turn: Turn, today: Today, planned: list[Step]) -> Literal["success", "stay", "lost"]:
    state, lost = turn.state, turn.party.lost is not None
    rules = state.rules.navigation
    charted = not lost
    for step in planned:
        charted = charted and state.charted(step.to).knowledge != "unknown"
    who, navigator = (state.muster and state.muster.guide) or _guide(turn, today)
    event = Navigation(who.name, None, None, True, navigator and not rules.lost_with_navigator, lost)
    if state.rules.lost and (path := path_kept(state, planned)):
        event.along = path
    elif not (charted and navigator and rules.navigator_knows_charted):
        PROCEDURES[rules.procedure](turn, today, who, planned, charted, event)
    if state.rules.lost or not turn.terse:
        turn.emit(event)
    if event.success:
        return "success"
    today.misstep = bool(planned)
    if (straying := state.rules.lost) and not lost:
        if straying.outcome == "mishap":
            return "success"
        if straying.outcome == "time":
            turn.party.delay += straying.delay
            event.delay = straying.delay
            return "stay"
    return "lost" if lost or (not event.navigator and (rules.lost_when_charted or not charted)) else "stay"


def _rows(turn: Turn, planned: list[Step]) -> list[str]:
    """The terrains that can make today's way hard: of the steps planned, or for a lost party of where it is."""
    if turn.party.lost:
        return [terrain_of(turn.state, turn.party.hex)]
    return [step.row or terrain_of(turn.state, step.to) for step in planned]


def _hardest(turn: Turn, planned: list[Step]) -> str:
    if len(planned) == 1 and not turn.party.lost and (row := planned[0].row):
        return row
    return max(_rows(turn, planned), key=lambda row: (turn.state.rules.terrain[row].modifier, row))


def _survival_check(
    turn: Turn, today: Today, who: Member, planned: list[Step], charted: bool, event: Navigation
) -> None:
    rules = turn.state.rules
    if turn.party.lost:
        base, way = rules.navigation.lost_dc, "lost"
    elif charted:
        base, way = rules.navigation.charted_dc, "charted"
    else:
        base, way = rules.navigation.uncharted_dc, "uncharted"
    row = _hardest(turn, planned)
    ground, sky = rules.terrain[row].modifier, rules.weather.kinds[today.weather].navigation
    dc, pace = base + ground + sky, rules.pace[today.plan.pace].navigation
    by_dc = rules.tests["navigation"].procedure == "d20"
    if turn.terse and by_dc:
        event.success = passes(turn, "navigation", "navigation", who, dc - pace)
        return
    conditions, modifiers = (Reason(ground, row), Reason(sky, today.weather)), [Reason(pace, "pace")]
    if by_dc:
        event.dc, event.reasons = dc, (Reason(base, way), *conditions)
    else:
        # With no DC, an uncharted way is the usual one, and whatever would raise the DC is a penalty.
        harder = (Reason(base - rules.navigation.uncharted_dc, way), *conditions)
        modifiers += [Reason(-reason.amount, reason.why) for reason in harder]
    event.check = check = make_test(turn, "navigation", "navigation", who, event.dc, modifier=modifiers)
    event.total, event.success = check.total, check.success


def _x_in_n(turn: Turn, today: Today, who: Member, planned: list[Step], charted: bool, event: Navigation) -> None:
    rules = turn.state.rules
    # Nobody loses a road.
    if rows := _rows(turn, [step for step in planned if not step.signposted]):
        event.reasons = (
            Reason(*max([(rules.terrain[row].lost, row) for row in rows])),
            Reason(rules.weather.kinds[today.weather].lost, today.weather),
            Reason(rules.pace[today.plan.pace].lost, "pace"),
            Reason(rules.navigation.navigator * has_navigator(turn), "navigator"),
        )
    faces = sum(reason.amount for reason in event.reasons)
    astray, event.throw = x_in_n(turn, "navigation", faces, rules.navigation.die)
    event.success = not astray


PROCEDURES: dict[str, Callable[[Turn, Today, Member, list[Step], bool, Navigation], None]] = {
    "check": _survival_check,
    "x-in-n": _x_in_n,
}
"""Each makes the day's roll, for a route that is charted or not, and writes it into the event."""


def find_bearings(turn: Turn, how: str) -> None:
    """End a party's being lost, and put the players' map right. Nobody notices `chance`, so that leaves it wrong."""
    party = turn.party
    if party.misled_since is not None:
        turn.emit(Found(label(party.hex), label(party.believed), how))
        astray = turn.state.strides_astray() if how == "chance" else []
        wrong = [each.true for each in astray if each.true] != [each.believed for each in astray if each.believed]
        party.strayed, party.lost = party.misled_since if wrong else None, None


def _ruled_steps(turn: Turn, today: Today, end: Coord) -> list[Step]:
    """The way to where the GM says that the march ends, however far; a leap where there is no way."""
    state, at = turn.state, turn.party.hex
    if at == end:
        return []
    try:
        route = [end] if state.map.layout.distance(at, end) == 1 else plan_route(state, at, end, today.means)
    except HexcrawlError:
        route = []
    by = "foot" if today.means == "canoe" else today.means
    return list(steps_along(state, at, route, today.means)) or [Step(end, None, state.map[end].terrain, False, by, DAY)]
