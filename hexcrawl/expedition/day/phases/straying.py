"""Where a lost party really goes, and the ground that keeps it from being lost."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from hexcrawl.expedition.core.events import Drift
from hexcrawl.expedition.core.state import Lost, State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.travel.speed import at_speed
from hexcrawl.expedition.travel.steps import Step, can_carry, take_step
from hexcrawl.world.coords import Coord, label
from hexcrawl.world.paths import Paths


def stray(turn: Turn, today: Today, planned: list[Step]) -> None:
    state, party = turn.state, turn.party
    party.lost = party.lost or Lost(party.hex, party.steps)
    veers = state.rules.lost.veers if state.rules.lost else ()
    today.steps = _veer(turn, today, planned, party.lost, veers) if veers else _drift(turn, today, planned)
    today.halt = "navigation"
    # Nobody mistakes the wilds for a town.
    today.believed_steps = list(takewhile(lambda believed: not state.map[believed.to].haven, planned))


def _drift(turn: Turn, today: Today, planned: list[Step]) -> list[Step]:
    state, party = turn.state, turn.party
    face = turn.dice.roll("drift", state.rules.navigation.drift_die)
    step = _blunder(state, today, party.hex, face - 1, planned[0]) if face <= 6 else None
    direction = state.map.layout.directions[face - 1] if face <= 6 else None
    turn.emit(Drift(face, label(step.to if step else party.hex), direction, bool(direction and not step)))
    return [step] if step else []


def _veer(turn: Turn, today: Today, planned: list[Step], lost: Lost, veers: tuple[int, ...]) -> list[Step]:
    """The planned steps, each turned aside, for as long as those would have taken. A veer lasts, and can only grow."""
    state, at = turn.state, turn.party.hex
    face = turn.dice.roll("veer", len(veers)) if today.misstep and len(veers) > 1 else None
    rolled = veers[(face or 1) - 1] if today.misstep else lost.veer
    if abs(rolled) > abs(lost.veer) and (rolled * lost.veer >= 0 or rolled == 3):
        lost.veer = rolled
    ways = [((meant.direction or 0) + lost.veer) % 6 for meant in planned]
    steps: list[Step] = []
    left = sum(meant.time for meant in planned)
    for way, meant in zip(ways, planned, strict=True):
        step = _blunder(state, today, at, way, meant)
        if step is None or (steps and step.time > left):
            break
        steps.append(step)
        at, left = step.to, left - step.time
        if state.map[at].haven or landmark_in(state, at):
            break
    turn.emit(Drift(face, label(at), state.map.layout.directions[ways[0]], not steps, lost.veer))
    return steps


def _blunder(state: State, today: Today, at: Coord, way: int, meant: Step) -> Step | None:
    """The step that is taken in place of the one meant, if it can be."""
    step = take_step(state, at, way, today.means)
    if step and step.by != meant.by:
        afloat = meant.by == "canoe" and (today.plan.follow or today.plan.afloat or state.rules.march.stay_afloat)
        if afloat or not can_carry(state, step.by):
            return None
    return step and next(at_speed(state, [step]))


def path_kept(state: State, planned: list[Step]) -> str | None:
    """The kind of path that the march begins on, if all of it is along those that nobody loses."""
    safe = state.rules.lost.never_along if state.rules.lost else ()
    if not safe or state.party.lost:
        return None
    along = [state.map.remember(("along", step), partial(_along, state, safe, step)) for step in planned]
    return along[0] if along and all(along) else None


def _along(state: State, kinds: Sequence[str], step: Step) -> str | None:
    paths, back = Paths(state.map, state.rules.terrain), ((step.direction or 0) + 3) % 6
    return next((path for path in kinds if back in paths.exits(path, step.to)), None)


def landmark_in(state: State, at: Coord) -> str | None:
    """What would tell a lost party where it is, on coming into this hex. A site must be on its map already."""
    signs = state.rules.lost.found_at if state.rules.lost else ()
    paths = Paths(state.map, state.rules.terrain)
    places = {"site": bool(state.charted(at).site), "landmark": state.map[at].landmark}
    return next((sign for sign in signs if (places[sign] if sign in places else paths.exits(sign, at))), None)
