"""The pace roll, and the steps that fit in a day."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from hexcrawl.errors import HexcrawlError
from hexcrawl.expedition.core.events import Event, Pace
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.plan import Plan
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.party.loads import overloaded
from hexcrawl.expedition.travel.following import steps_following
from hexcrawl.expedition.travel.places import terrain_of
from hexcrawl.expedition.travel.routing import ignores_chart, route_steps
from hexcrawl.expedition.travel.speed import at_speed
from hexcrawl.expedition.travel.steps import DAY, Step, can_carry, plain_time, steps_along, take_step
from hexcrawl.records import Kind
from hexcrawl.rules.schema import Ruleset
from hexcrawl.world.coords import COMPASS, Coord, label


class Progress(Struct, frozen=True):
    """Time put into a step that the party has not finished."""

    track: int
    """The length of the party's track then, for the progress is void once it has moved by any means."""
    to: Coord
    time: int


class Headway(Event, tag="headway"):
    """Movement points put toward a hex that the party has not reached yet."""

    to: str
    points: int
    cost: int
    percent: int | None = None
    """Of the step, where whole points do not tell it."""


PROGRESS = Kind("progress", Progress, str)


def roll_pace(turn: Turn, today: Today) -> None:
    plan = today.plan
    pace = turn.state.rules.pace[plan.pace]
    face = None
    if turn.party.delay:
        turn.party.delay -= 1
        today.stalled = today.delayed = True
    elif pace.die and plan.end_at is None and (plan.heading is not None or plan.goal is not None):
        face = turn.dice.roll("pace", pace.die)
        today.stalled = face <= pace.stall_up_to
        if not today.stalled:
            today.extra_steps = (face >= (pace.extra_step_from or face + 1)) - (face <= pace.fewer_steps_up_to)
    if not turn.terse:
        turn.emit(Pace(plan.pace, face, today.stalled, today.extra_steps))


def way_ahead(state: State, plan: Plan, at: Coord, means: str) -> Iterator[Step]:
    """The steps of the heading or the route, up to the goal or to one that is impassable."""
    if plan.follow:
        return steps_following(state, plan.follow, at, means)
    if plan.goal is not None and at != plan.goal:
        if plan.course:
            return steps_along(state, at, plan.course(at), means)
        return iter(route_steps(state, at, plan.goal, means))
    return iter(()) if plan.heading is None else _straight_on(state, at, plan.heading, means)


def _straight_on(state: State, at: Coord, heading: int, means: str) -> Iterator[Step]:
    while step := take_step(state, at, heading, means):
        yield step
        at = step.to


def _whole_steps(state: State, today: Today, ahead: Iterator[Step]) -> list[Step]:
    """As many steps as fit, and always one; what is left of the day is lost."""
    steps: list[Step] = []
    spent, extra = 0, today.extra_steps
    for step in ahead:
        if spent and spent + step.time > DAY:
            if extra <= 0:
                break
            extra -= 1
        spent += step.time
        steps.append(step)
        if spent >= DAY and extra <= 0:
            break
    return steps


def _spend_points(state: State, today: Today, ahead: Iterator[Step]) -> list[Step]:
    """What is left of the day's points goes toward the next step. There is always one point."""
    point = DAY // state.rules.march.points
    crumb = point if _is_whole(state, today) else DAY // 1000
    left = _time_for(state, today, point) if today.time_left is None else today.time_left
    begun = state.records.shelf(PROGRESS, state.scope).get("")
    steps: list[Step] = []
    for step in ahead:
        if not steps and begun and (begun.track, begun.to) == (state.party.steps, step.to):
            left += min(begun.time, step.time)
        if step.row is None:
            terrain_of(state, step.to)
        if step.time > left:
            today.toward = step, left
            break
        left -= step.time
        steps.append(step)
        if left < (min(crumb, step.time) if state.rules.speed else crumb):
            break
        if by_hex(state.rules):
            today.time_over = left
            break
    return steps


def _time_for(state: State, today: Today, point: int) -> int:
    rules = state.rules
    if rules.march.procedure == "points":
        more = point * (rules.pace[today.plan.pace].points + rules.weather.kinds[today.weather].points)
    else:
        more = today.extra_steps * plain_time(rules.march, today.means)
    return max(point, DAY + more) * today.time // DAY


def by_hex(rules: Ruleset) -> bool:
    """Whether a march pauses for checks in each hex."""
    return rules.day is not None and "hex" in (rules.day.navigation, rules.day.encounters)


def _is_whole(state: State, today: Today) -> bool:
    """Whether a usual day's march is taken in one piece. Any other keeps the time that does not finish a step."""
    return today.time == DAY and not by_hex(state.rules)


PROCEDURES: dict[str, Callable[[State, Today, Iterator[Step]], list[Step]]] = {
    "steps": _whole_steps,
    "points": _spend_points,
}


def plan_steps(state: State, today: Today, at: Coord) -> list[Step]:
    """The steps planned for today from `at`. Where there is none, `today.halt` says why."""
    plan = today.plan
    today.toward = None
    if plan.heading is None and plan.goal in (None, at):
        today.halt = "camp"
        return []
    steps = _steps_that_fit(state, today, at)
    today.halt = "under-way" if today.toward else "parting" if plan.follow else "impassable"
    by = None
    for step in [*steps, today.toward[0]] if today.toward else steps:
        if step.by != by and not can_carry(state, by := step.by):
            today.halt, today.toward = "overloaded", None
            steps = steps[: steps.index(step)] if step in steps else steps
            break
    if (today.stalled or today.extra_steps < 0) and (steps or today.toward) and _held_up(state, today, steps):
        steps = [] if today.stalled else steps[:-1]
        today.halt, today.toward = "delayed" if today.delayed else "stalled", None
    return steps


def _steps_that_fit(state: State, today: Today, at: Coord) -> list[Step]:
    plan, muster = today.plan, state.muster
    key = at, plan.goal, today.means, today.extra_steps, today.time
    if muster and (kept := muster.sums.marches.get(key)):
        return kept
    fit = PROCEDURES[state.rules.march.procedure] if _is_whole(state, today) else _spend_points
    steps = fit(state, today, at_speed(state, way_ahead(state, plan, at, today.means)))
    if muster and fit is _whole_steps and (plan.course or ignores_chart(state, today.means)):
        muster.sums.marches[key] = steps
    return steps


def _held_up(state: State, today: Today, steps: list[Step]) -> bool:
    """After a poor pace roll."""
    by_steps = (_is_whole(state, today) or state.rules.march.procedure == "points") and today.time_left is None
    return today.stalled or (by_steps and not _time_to_spare(today.plan, steps))


def _time_to_spare(plan: Plan, steps: list[Step]) -> bool:
    """Whether the party would reach its goal even with a step fewer in the day."""
    return bool(steps) and steps[-1].to == plan.goal and sum(step.time for step in steps) + steps[-1].time <= DAY


def keep_progress(turn: Turn, step: Step, time: int) -> None:
    """After the march: remember the step that was begun."""
    state = turn.state
    state.records.shelf(PROGRESS, state.scope).put("", Progress(state.party.steps, step.to, time))
    point = DAY // state.rules.march.points
    # A watch or a forced march need not come to whole points.
    part = 100 * time // step.time if state.rules.day or state.rules.push else None
    turn.emit(Headway(label(step.to), time // point, -(-step.time // point), part))


def refuse_if_blocked(state: State, today: Today, at: Coord) -> None:
    """For a day with no step planned: a march that cannot begin wastes no day."""
    if today.halt == "overloaded":
        step = next(way_ahead(state, today.plan, at, today.means))
        raise overloaded(state, afloat=step.by == "canoe")
    if today.halt == "impassable" and today.plan.heading is not None:
        layout = state.map.layout
        to = layout.neighbour(at, today.plan.heading)
        way, hex_ = COMPASS[layout.directions[today.plan.heading]], state.map.get(to)
        means = "by ship" if today.means == "ship" else "on foot or by canoe"
        cause = f"{label(to)} is {hex_.terrain}, which cannot be crossed {means}" if hex_ else "the map ends there"
        raise HexcrawlError("blocked", f"The party cannot go {way} from {label(at)}: {cause}. Choose another way.")
