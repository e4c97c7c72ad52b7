"""What befell the party in each run, as counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from hexcrawl.expedition.core import events as e
from hexcrawl.expedition.economy.events import Bounty, Settlement
from hexcrawl.expedition.economy.settlement import fees_due, wages_due, worth
from hexcrawl.planning.trip import Rehearsal
from hexcrawl.planning.turning_back import Retreat, WayBack
from hexcrawl.rules.schema import Ruleset

Tally = Counter[tuple[int, str, int]]
"""How many runs gave each value, by the choice's number, the measure's name and that value."""

NEVER = 10**9
"""The safe days of a run that could have turned back at any time."""
PAIRED = ("arrived", "ever_lost", "ran_short", "any_death", "days", "encounters", "xp", "gold", "wages")
"""The measures whose difference from the first choice is counted run by run, as `<name> gap`."""


class Runs:
    """Plays every choice of a forecast on the same dice."""

    def __init__(self, choices: Sequence[tuple[Rehearsal, WayBack]], seed: int) -> None:
        self._choices, self._seed = choices, seed

    def __call__(self, batch: range) -> Tally:
        counted = []
        for run in batch:
            results = [play(*choice, f"forecast/{self._seed}/{run}") for choice in self._choices]
            for number, result in enumerate(results):
                counted += [(number, name, value) for name, value in result.items()]
                if number:
                    counted += [(number, f"{name} gap", result[name] - results[0][name]) for name in PAIRED]
        return Counter(counted)


def play(rehearsal: Rehearsal, way_back: WayBack, trial: str) -> dict[str, int]:
    turn = rehearsal.begin(trial)
    state, party = turn.state, turn.party
    first, setting_out, lost = party.day, state.active(), party.lost is not None
    fees, wages = rehearsal.due_at_dawn
    retreat = Retreat(way_back, state)
    dry = hungry = fooled = False
    short: set[str] = set()
    seen: defaultdict[type[e.Event], list[Any]] = defaultdict(list)
    for today in rehearsal.days(turn):
        if today.thirsty:
            dry = True
        if today.hungry:
            hungry = True
        if today.short:
            short.update(name for name, ids in today.short.items() if ids)
        if party.lost:
            lost, fooled = True, fooled or party.lost.believed == today.plan.goal
        if retreat.open and not rehearsal.homeward:
            retreat.follow(today)
    for event in turn.take_events():
        seen[type(event)].append(event)
    days, dead = party.day - first, [member for member in setting_out if member.status == "dead"]
    arrived = rehearsal.ending == "arrived"
    result = {
        "arrived": int(arrived),
        rehearsal.ending: 1,
        "ever_lost": int(lost or bool(seen[e.Drift]) or _paid_for_straying(state.rules, seen[e.Navigation])),
        "false_arrival": int(fooled),
        "ran_dry": int(dry),
        "went_hungry": int(hungry),
        **{f"without {name}": 1 for name in short},
        "ran_short": int(dry or hungry or bool(short)),
        "any_disease": int(any(map(catches, seen[e.Save])) or bool(seen[e.Afflicted])),
        "any_death": int(bool(dead)),
        "traveller_death": int(any(not member.animal for member in dead)),
        "days": days,
        "encounters": sum(1 for event in seen[e.Encounter] if not event.skipped),
        "xp": sum(event.xp for event in seen[e.Discovery] + seen[e.Site]),
        "gold": worth(state.rules.money, seen[Bounty]) + fees_due(state) - fees,
        "wages": sum(worth(state.rules.money, event.wages) for event in seen[Settlement]) + wages_due(state) - wages,
        **rehearsal.stakes.of(state, seen[e.Encounter]),
        "safe_days": NEVER if retreat.open else retreat.safe_days,
    }
    if arrived:
        result["days_to_arrive"] = days
    for events in seen.values():
        # Only a module's kinds have a dot in them.
        if events and "." in events[0].kind and any(event.interrupts for event in events):
            result[f"event {events[0].kind}"] = 1
    return result


def _paid_for_straying(rules: Ruleset, checks: list[e.Navigation]) -> bool:
    """Some rules take a lost way out in time or in a mishap, and never move the party astray."""
    return bool(rules.lost and rules.lost.outcome in ("time", "mishap")) and not all(each.success for each in checks)


def catches(save: e.Save) -> bool:
    return bool(save.title) and not (save.success or save.recovery)
