"""Taking the day's steps: the track, what the party charts, and what it thinks it has done."""

from msgspec.structs import replace

from hexcrawl.expedition.core.events import Belief, Halt, Move
from hexcrawl.expedition.core.state import Stride
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.phases.navigation import find_bearings
from hexcrawl.expedition.day.phases.pace import keep_progress
from hexcrawl.expedition.day.phases.straying import landmark_in
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.economy.rewards import discover_hex, discover_site
from hexcrawl.expedition.travel.following import after_march, last_followed
from hexcrawl.expedition.travel.knowledge import Sketch, Untold, terrain_believed
from hexcrawl.expedition.travel.places import terrain_of
from hexcrawl.expedition.travel.sight import look_around
from hexcrawl.expedition.travel.speed import at_speed
from hexcrawl.expedition.travel.steps import Step, take_step
from hexcrawl.rules.schema import Ruleset
from hexcrawl.world.coords import Coord, label
from hexcrawl.world.hexes import Hex


def march(turn: Turn, today: Today) -> None:
    party, follow = turn.party, today.plan.follow
    stays = not (today.steps or today.toward or party.lost or follow)
    if stays and turn.terse and not (today.here.haven or turn.state.rules.sight):
        return
    followed = last_followed(turn.state, follow) if follow else None
    for step in today.steps:
        _enter(turn, today, step)
    here = today.here
    if here.haven:
        find_bearings(turn, "haven")
    elif party.lost and today.steps and (landmark := landmark_in(turn.state, party.hex)):
        _place_by(turn, today, landmark)
    if party.lost and today.believed_steps:
        sketch = None if turn.terse and not turn.state.rules.reads_belief else Sketch(turn.state)
        for step in today.believed_steps:
            if sketch:
                _believe(turn, today, step, sketch[step.to])
            else:
                turn.state.stride(Stride(party.day, believed=step.to, saw=party.hex))
            party.lost.believed = step.to
    elif today.time_left is not None and today.halt != "navigation":
        pass  # Going hex by hex, it has only run out of time or of road.
    elif not turn.terse and (party.lost or not today.steps or today.believed_steps is not None):
        turn.emit(Halt(today.halt, terrain_believed(turn.state), sign_of(turn.state.rules, here)))
    if party.lost and party.lost.believed == party.hex:
        find_bearings(turn, "chance")
    if today.toward:
        keep_progress(turn, *today.toward)
    if follow:
        thought = today.steps if today.believed_steps is None else today.believed_steps
        if parting := after_march(turn.state, follow, thought, followed, today.means):
            turn.emit(parting)
    if (sight := turn.state.rules.sight) and not today.dark:
        # A haven puts the map right, and with it the way that led there.
        passed = today.steps if today.believed_steps is None or party.misled_since is None else today.believed_steps
        look_around(turn, sight, [*(step.to for step in passed), party.believed], today.weather)
    # After the believed steps, so that the players hear of things in the same order on any day.
    for step in today.steps:
        # A party that has a hidden site on its map, from another's report, knows where to look.
        if (hex_ := turn.state.map[step.to]).site and (not hex_.hidden or turn.state.charted(step.to).site):
            come_upon_site(turn, step.to)


def _place_by(turn: Turn, today: Today, landmark: str) -> None:
    """A lost party comes upon something that it knows. If that is just where it expected, it never learns otherwise."""
    if not (today.believed_steps and today.believed_steps[-1].to == turn.party.hex):
        find_bearings(turn, landmark)
        today.halt, today.toward, today.time_over = "astray", None, 0


def come_upon_site(turn: Turn, at: Coord, *, keyed: bool = True) -> bool:
    """Find a hex's site, if it has a new one. False if the players miss it, since their map has no room for it."""
    party, since = turn.party, len(turn.events)
    discover_site(turn, at, keyed=keyed)
    missed = len(turn.events) > since and party.misled_since is not None and at not in Sketch(turn.state).places
    if missed:
        for what in [event.kind for event in turn.events[since:] if event.kind in ("site", "forestalled")]:
            turn.emit(Untold(what, label(party.believed)))
    return not missed


def _enter(turn: Turn, today: Today, step: Step) -> None:
    state, party = turn.state, turn.party
    today.here = state.map[step.to]
    terrain = today.here.terrain or terrain_of(state, step.to)
    before = state.charted(step.to)
    today.at_dawn.setdefault(step.to, before)
    party.hex = step.to
    astray = party.lost is not None
    if turn.terse and party.misled_since is None:
        # A rule reads the track only where the players have it wrong.
        party.steps += 1
    else:
        state.stride(Stride(party.day, step.to, before=before) if astray else Stride(party.day, step.to, step.to))
        turn.emit(
            Move(
                label(step.to),
                _point(turn, step),
                terrain,
                step.by,
                step.river,
                sign_of(state.rules, today.here),
                astray,
            )
        )
    if before.knowledge != "visited":
        state.chart.put(step.to, replace(before, knowledge="visited", rewarded=True))
        if not before.rewarded and not today.here.haven:
            discover_hex(turn, step.to, step.row or terrain, unknown=before.knowledge == "unknown" or before.sighted)


def _believe(turn: Turn, today: Today, step: Step, drawn: Hex) -> None:
    new = None if drawn.terrain else _passes_for(turn, today, step)
    turn.state.stride(Stride(turn.party.day, believed=step.to, saw=turn.party.hex, terrain=new))
    turn.emit(Belief(label(step.to), _point(turn, step), drawn.terrain or new, step.by, step.river))


def _passes_for(turn: Turn, today: Today, step: Step) -> str | None:
    """The terrain that the party really sees, unless the step that it believes in could not be taken through that."""
    state, seen, there = turn.state, today.here.terrain, turn.state.map[step.to]
    like = take_step(state, turn.party.believed, step.direction or 0, today.means, seen)
    like = like and next(at_speed(state, [like]))
    fits = like and (like.by, like.time) == (step.by, step.time) and (seen != "river" or there.river)
    if today.plan.follow and there.terrain == "river" and not there.river:
        return there.terrain
    return seen if fits else there.terrain or seen


def _point(turn: Turn, step: Step) -> str | None:
    return None if step.direction is None else turn.state.map.layout.directions[step.direction]


def sign_of(rules: Ruleset, hex_: Hex) -> str | None:
    """The name that anyone standing here would know. A plain hex's name may be the GM's own label."""
    return hex_.name or f"the {rules.haven(hex_.haven)}" if hex_.haven else None
