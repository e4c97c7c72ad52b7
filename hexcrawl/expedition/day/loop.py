"""One day, watch by watch and phase by phase, and when a run of days stops."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from hexcrawl.errors import HexcrawlError, Run
from hexcrawl.expedition.core.events import Event, Key
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Agenda, Phase, Turn
from hexcrawl.expedition.day.phases.camp import make_camp
from hexcrawl.expedition.day.phases.encounters import check_encounters
from hexcrawl.expedition.day.phases.foraging import forage, stop_to_forage
from hexcrawl.expedition.day.phases.health import rest, roll_saves
from hexcrawl.expedition.day.phases.hunting import hunt
from hexcrawl.expedition.day.phases.march import march
from hexcrawl.expedition.day.phases.meal import eat
from hexcrawl.expedition.day.phases.mishaps import march_with_mishaps
from hexcrawl.expedition.day.phases.navigation import navigate
from hexcrawl.expedition.day.phases.pace import roll_pace
from hexcrawl.expedition.day.phases.searching import search_hex
from hexcrawl.expedition.day.phases.supplies import use_supplies
from hexcrawl.expedition.day.phases.toil import pay_for_push, pay_for_the_day
from hexcrawl.expedition.day.phases.triggers import check_at_dusk, check_now
from hexcrawl.expedition.day.phases.weather import roll_weather
from hexcrawl.expedition.day.plan import Plan
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.day.watches import begin_watch, end_watches, is_marching, pause, resume, watches_of
from hexcrawl.expedition.economy.settlement import count_day_out, enter_haven, file_statement
from hexcrawl.expedition.economy.town import stay_in_town
from hexcrawl.expedition.fight.health import rest_late
from hexcrawl.expedition.rovers.crossing import cross_paths
from hexcrawl.expedition.rovers.records import ROVERS
from hexcrawl.expedition.travel.following import Parting
from hexcrawl.expedition.travel.steps import DAY, means_of
from hexcrawl.rules.schema import USUAL_PACE, Day

DEFAULT_DAYS = 365
MAX_DAYS = 10_000
BLOCKING = ("blocked", "overloaded", "no-route", "blank-hex")
"""Refusals that end a journey under way, rather than cancel the days already played."""

_URGENCY = ("clock", "encounter", "site", "health", "supplies")


def _arrive(turn: Turn, today: Today) -> None:
    """Be paid in every haven entered today, and in the one where the party sleeps."""
    state = turn.state
    away = bool(today.steps) or today.start != state.world.hub
    if away:
        count_day_out(state)
    if len(today.steps) < 2 and not today.here.haven:
        return
    for at in dict.fromkeys([*(step.to for step in today.steps), turn.party.hex]):
        if state.map[at].haven:
            since = len(turn.events)
            enter_haven(turn, at, homecoming=away)
            file_statement(turn, at, since)
    if (town := state.rules.town) and not (today.steps or turn.rehearsed) and today.start == turn.party.hex:
        stay_in_town(turn, town, quietly="encounters" in today.plan.skip)


def _sleep(turn: Turn, today: Today) -> None:
    rest(turn, today)
    if turn.state.rules.rest_days or turn.state.rules.day:
        pay_for_the_day(turn, today)


PHASES: dict[str, Phase] = {
    "weather": roll_weather,
    "pace": roll_pace,
    "navigation": navigate,
    "march": march_with_mishaps,
    "foraging": forage,
    "camp": make_camp,
    "encounters": check_at_dusk,
    "meal": eat,
    "saves": roll_saves,
    "rest": _sleep,
    "arrival": _arrive,
}
ACTIVITIES: dict[str, Callable[[Turn, Today, Sequence[Member], Sequence[Member]], None]] = {
    "search": search_hex,
    "forage": stop_to_forage,
    "hunt": hunt,
}
"""Each is given those who have it as their own task, and the others, if it is the party's."""
_ONE_STEP = Day()
_MARCH: tuple[str, ...] = ("pace", "navigation", "march")
"""These are played for each watch of travel, and the others once a day."""
_DUSK = tuple(name for name in PHASES if name not in ("weather", *_MARCH))


def require_travellers(state: State) -> None:
    if not state.travellers():
        raise HexcrawlError(
            "no-travellers", "The party has no active traveller. Add one: ", Run("member add NAME"), "."
        )


def dawn(turn: Turn, plan: Plan) -> Today:
    state, at = turn.state, turn.party.hex
    if plan.pace != USUAL_PACE and plan.goal == turn.party.believed and plan.end_at is None:
        # A party that thinks it is there already camps.
        plan = replace(plan, pace=USUAL_PACE)
    means, stale = means_of(state, plan.by), turn.party.stores.get("fresh-food", 0)
    return Today(plan, means, at, state.map[at], state.active(), state.travellers(), stale)


def play_day(
    turn: Turn, plan: Plan, play: Callable[[Turn, Plan], Today] | None = None, until: Callable[[], bool] | None = None
) -> Today:
    """Play all that is left of the party's day. After a refusal the state is part-way, and must be rolled back.

    A chosen activity takes the place of the day's travel, and leaves its other watches as they usually are.
    The day is left paused after a watch for which `until` holds.
    """
    if not (turn.state.rules.day and (watches := watches_of(turn.state.rules))):
        return (play or play_watch)(turn, plan)
    while True:
        usual = (plan.activity or plan.tasks) and watches[turn.party.watch].usual != "travel"
        today = (play or play_watch)(turn, replace(plan, activity=None, tasks=()) if usual else plan)
        if not turn.party.watch or (until and until()):
            return today


def play_watch(turn: Turn, plan: Plan) -> Today:
    """Play the next watch, or a day of one step. The first watch has the weather, and the last has the day's end."""
    party, day, agenda = turn.party, turn.state.rules.day, turn.agenda or _WHOLE_DAY
    today = dawn(turn, plan)
    if party.watch:
        turn.begin_day_rolls()
        today = resume(turn, today)
    else:
        if not today.travellers:
            require_travellers(turn.state)
        for phase in agenda.morning:
            phase(turn, today)
    for phase in agenda.watch:
        phase(turn, today)
    if day and party.watch + 1 < len(day.watches):
        if day.encounters == "watch":
            check_now(turn, today)
        turn.report_stores()
        pause(turn, today)
        return today
    for phase in agenda.dusk:
        phase(turn, today)
    turn.report_stores()
    if party.watch:
        end_watches(turn.state)
    party.day += 1
    return today


def _between_hooks(name: str, turn: Turn, today: Today) -> None:
    for react in turn.hooks.before.calls:
        react(turn, today, name)
        today.count_heads()
    PHASES[name](turn, today)
    for react in turn.hooks.after.calls:
        react(turn, today, name)
        today.count_heads()


def _open_day(turn: Turn, today: Today) -> None:
    # Only a module could roll before the weather, which begins the day's rolls again.
    turn.begin_day_rolls()
    _between_hooks("weather", turn, today)
    _rest_late(turn, today)


def _rest_late(turn: Turn, today: Today) -> None:
    rest_late(turn, today.active)


def _spend_watch(phases: Mapping[str, Phase], turn: Turn, today: Today) -> None:
    day = turn.state.rules.day or _ONE_STEP
    if day.navigation != "day":
        today.bearing = None
    if day.encounters != "day":
        today.foragers = 0
    if (activity := begin_watch(turn, today)) == "travel":
        _travel(turn, today, day, phases)
    if today.plan.tasks or activity in ACTIVITIES:
        _work(turn, today, activity)


def _miss_the_fallen(turn: Turn, today: Today) -> None:
    plan = today.plan
    tasked = [plan.lead, *(who for who, _ in (*plan.foragers, *plan.tasks)), *(each.who for each in plan.castings)]
    for who in today.travellers:
        wanted = who.navigator or plan.activity in ACTIVITIES or who in tasked or (who.health and not who.health.hp)
        if wanted and (why := turn.laid_low(who)):
            turn.warnings.append(f"{who.name} is {why}, and cannot navigate, forage, cast or do any other task.")


def _meet_rovers(turn: Turn, today: Today) -> None:
    if turn.state.records.shelf(ROVERS).has_any():
        cross_paths(turn, today, dusk=turn.party.watch + 1 >= len(watches_of(turn.state.rules)))


def _use_by_the_watch(turn: Turn, today: Today) -> None:
    if today.watch:
        use_supplies(turn, today, "watch")


_HOOKED: dict[str, Phase] = {name: partial(_between_hooks, name) for name in PHASES}
_WHOLE_DAY = Agenda(
    morning=[_open_day],
    watch=[_miss_the_fallen, partial(_spend_watch, _HOOKED), _meet_rovers, _use_by_the_watch],
    dusk=[_HOOKED[name] for name in _DUSK],
)


def short_agenda(state: State, plan: Plan) -> Agenda:
    """For a terse turn with no hooks: the whole day, less what these rules and this plan can never bring into play."""
    rules, phases = state.rules, dict(PHASES)
    counts_time = rules.day or rules.rest_days or plan.push or plan.activity or plan.tasks
    if not (counts_time or rules.lost or rules.event_die):
        phases |= {"march": march, "encounters": check_encounters, "rest": rest}
        if not (rules.pace[plan.pace].die or rules.pace[USUAL_PACE].die or state.party.delay):
            del phases["pace"]
    if not plan.foragers:
        del phases["foraging"]
    if "encounters" in plan.skip:
        del phases["encounters"]
    march_alone = [phases[name] for name in _MARCH if name in phases]
    watch: list[Phase] = [partial(_spend_watch, phases)] if counts_time else march_alone
    watch += [_meet_rovers] if state.records.shelf(ROVERS).has_any() else []
    watch += [_use_by_the_watch] if rules.day else []
    # Only wounds that were played out after a night leave it owing anything.
    owed = any(who.health and who.health.owed for who in state.members)
    morning = [roll_weather, _rest_late] if owed else [roll_weather]
    return Agenda(morning, watch, [phases[name] for name in _DUSK if name in phases])


def _work(turn: Turn, today: Today, activity: str) -> None:
    own = {who.id: task for who, task in today.plan.tasks}
    able = list(filter(turn.can_work, today.travellers))
    for name, work in ACTIVITIES.items():
        named = [who for who in able if own.get(who.id) == name]
        others = [who for who in able if who.id not in own and name == activity]
        if named or others:
            work(turn, today, named, others)


def _travel(turn: Turn, today: Today, day: Day, phases: Mapping[str, Phase]) -> None:
    """One march, in legs of a hex if the rules check in each. A leg's phases see only its own steps."""
    walked, believed, names = today.steps, today.believed_steps, _MARCH
    while True:
        today.steps, today.believed_steps, today.time_over, since = [], None, 0, len(turn.events)
        for name in names:
            phases[name](turn, today)
        moved = today.steps or today.believed_steps
        walked = walked + today.steps
        if today.believed_steps is not None:
            believed = (believed or []) + today.believed_steps
        today.bound_for = today.plan.heading, today.plan.goal
        if moved and day.encounters == "hex":
            check_now(turn, today)
        if not (moved and today.time_over and today.travellers and is_marching(turn, today.plan)):
            break
        if any(isinstance(event, Parting) for event in turn.events[since:]):
            break
        today.time_left, names = today.time_over, _MARCH[1:]
        if day.navigation == "hex":
            today.bearing = None
    today.steps, today.believed_steps, today.time_left = walked, believed, None
    if today.forced and (today.watch or not _took_it_easy(turn, today)):
        pay_for_push(turn, today)


def _took_it_easy(turn: Turn, today: Today) -> bool:
    """A day that is lost to a delay, or that reaches its goal in the usual time, was not forced after all."""
    return today.delayed or (not is_marching(turn, today.plan) and sum(step.time for step in today.steps) <= DAY)


def cannot_wait(events: Sequence[Event], *, keys: bool) -> bool:
    """Whether the GM is needed before the next watch."""
    forks = (isinstance(event, Parting) and event.why == "fork" for event in events)
    return any(event.interrupts or (keys and isinstance(event, Key)) for event in events) or any(forks)


def reason_to_stop(
    state: State, plan: Plan, events: Sequence[Event], *, no_stop: bool = False, keys: bool = False
) -> str | None:
    """Why the GM is needed after a day with these events, if at all. With `keys`, any keyed hex needs them."""
    if plan.goal == state.party.believed:
        return "arrived"
    if not state.travellers():
        return "health"
    reasons = [] if no_stop else [reason for event in events if (reason := event.interrupts)]
    if keys and any(isinstance(event, Key) for event in events):
        reasons.append("key")
    reasons += ["fork" if event.why == "fork" else "end" for event in events if isinstance(event, Parting)]
    return next((reason for reason in (*_URGENCY, *reasons) if reason in reasons), None)
