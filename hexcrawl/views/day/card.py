"""The day card, with a few lines to read aloud and then the GM's part; and the outcome of any other operation."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from rich.text import Text

from hexcrawl.expedition.core import events as e
from hexcrawl.expedition.core import secrecy
from hexcrawl.expedition.day.watches import watches_of
from hexcrawl.expedition.economy.events import Return
from hexcrawl.views.day.account import gm_rows
from hexcrawl.views.day.accounts.checks import sum_of
from hexcrawl.views.day.accounts.encounters import next_commands
from hexcrawl.views.day.accounts.health import save_cause
from hexcrawl.views.day.aloud import doings, figures, narrate, read_aloud
from hexcrawl.views.document import Aloud, Divider, Fitted, Heading, Json, Next, Row, Rows, Screen, Stack, View
from hexcrawl.views.measures import in_force
from hexcrawl.views.party.statement import statement
from hexcrawl.views.party.status import (
    clock_line,
    date_of,
    job_line,
    party_tag,
    position,
    speed_line,
    supplies,
    surroundings,
)
from hexcrawl.views.phrases import joined, present, spaced
from hexcrawl.views.prose.story import Beat
from hexcrawl.views.text import BAD, DOT, GOOD, NOTICE, QUIET, dotted

_FIRST = (
    "weather",
    "pace",
    "navigation",
    "position",
    "search",
    "site",
    "key",
    "tracks",
    "cache",
    "foraging",
    "encounters",
    "fight",
)
_LAST = ("health", "stores", "supplies", "clocks", "jobs", "note", "next")


def day_card(
    events: Sequence[e.Event],
    status: Json,
    *,
    players: bool,
    onward: str | None = None,
    ending: Text | None = None,
    beats: Sequence[Beat] | None = None,
) -> View:
    """`status` is the one after the day, as the same viewer sees it. `onward` is the command that would carry on."""
    written = [event.to_json() for event in events]
    public = secrecy.public_events(written)
    date = next((f", {event['date']}" for event in public if event["kind"] == "date"), "")
    title = Heading(f"Day {public[0]['day']}{date}{DOT}{doings(public)}{party_tag(status)}")
    top = title, *read_aloud(public, beats, players=players)
    foot = statement(public if players else written, members=status["members"]), ending
    standing = _standing(public if players else written, status, players=players)
    if players:
        return Stack(*top, Rows(Row("position", position(status)), *figures(public), *standing), *foot)
    summary = [_position(events, status), _fight(events), *standing, _next(events, status, onward)]

    if any(event["kind"] == "watch" and event["name"] for event in written):
        # A day of watches is told in the order that it happened.
        return Stack(*top, Divider("GM only", quiet=True), Rows(*gm_rows(events), *summary), *foot)

    def layouts(_: Screen) -> Iterator[View]:
        yield Stack(*top, Divider("GM only", quiet=True), Rows(*sorted(gm_rows(events) + summary, key=_place)), *foot)
        rolled = next((event.roll for event in events if isinstance(event, e.Weather)), None)
        divider = Divider("GM only" if rolled is None else f"GM only{DOT}weather rolled {rolled}", quiet=True)
        yield Stack(*top, divider, Rows(*sorted(_condensed(events) + summary, key=_place)), *foot)

    return Fitted(layouts)


def _place(row: Row) -> int:
    """A module's row goes with the core's of the same kind."""
    kind = row.id.rpartition(".")[2]
    return _FIRST.index(kind) if kind in _FIRST else 100 + _LAST.index(kind) if kind in _LAST else 50


def _standing(shown: Sequence[Json], status: Json, *, players: bool) -> list[Row]:
    """Supplies and running clocks; and on entering a hex, what waits there.

    A day of watches has its speed on the first card, and its jobs on the last.
    """
    running = [clock_line(clock, players=players, brief=True) for clock in status["clocks"] if clock["days_left"]]
    lines = [Row("supplies", supplies(status)), Row("clocks", dotted(running))]
    if not status["watch"]:
        lines.append(Row("jobs", dotted(map(job_line, status["jobs"]))))
    dawn = any(event["kind"] == "weather" for event in shown)
    if dawn and (party := status.get("speed")) and {party["speed"], party["led"]} != {party["usual"]}:
        lines.append(Row("speed", speed_line(status)))
    if any(event["kind"] in ("move", "belief") for event in shown):
        told = {None, *(event["hex"] for event in shown if event["kind"] == "key")}
        notes = [note for note in status["notes"] if note["hex"] not in told]
        lines += surroundings({**status, "notes": notes}, players=players)
    return lines


def _position(events: Sequence[e.Event], status: Json) -> Row:
    where = position(status)
    passed = [event.to for event in events if isinstance(event, e.Move)][:-1]
    if passed:
        where.append(f", by {' '.join(passed)}")
    if xp := sum(event.xp for event in events if isinstance(event, e.Discovery)):
        where.append(f"{DOT}new: {xp} XP", QUIET)
    return Row("position", where)


def _fight(events: Sequence[e.Event]) -> Row:
    met = next((event for event in events if isinstance(event, e.Encounter) and event.interrupts), None)
    if met is None:
        return Row("fight", "")
    spent = joined(f"{name} ({spaced(spell)})" for name, _, spell in (slot.rpartition("=") for slot in met.slots))
    notes = ["may use Stealth" if met.stealth else "", f"Perception {met.perception:+}" if met.perception else ""]
    return Row("fight", Text(DOT.join(present(*notes, spent and f"slots spent: {spent}")), NOTICE))


def _to_do(events: Sequence[e.Event], status: Json) -> list[str]:
    return next_commands(events, status["encounters"]["oldest"])


def _next_row(commands: Sequence[str], status: Json) -> Row:
    return Next([*commands, "undo"], party=status["party"] if party_tag(status) else None, style=QUIET)


def _can_march(status: Json) -> bool:
    """Whether a watch for travel is left in the day."""
    left = dropwhile(lambda watch: watch.name != status["watch"], watches_of(in_force()))
    return not status["watch"] or any(watch.usual == "travel" for watch in left)


def _next(events: Sequence[e.Event], status: Json, onward: str | None) -> Row:
    commands = _to_do(events, status)
    if not any(member["status"] == "active" and not member["animal"] for member in status["members"]):
        return _next_row(["member add NAME"], status)
    if status["haven"]:
        commands += [f"pay {shlex.quote(member['name'])}" for member in status["members"] if member["owes"]][:1]
        commands += ["buy ITEM N"]
    commands += [onward or ("day WHERE" if _can_march(status) else "watch")]
    commands += ["locate"] if status["lost"] else ["return"] if len(commands) < 2 and not status["watch"] else []
    return _next_row(commands, status)


def outcome(events: Sequence[e.Event], status: Json | None, *, players: bool) -> View:
    written = [event.to_json() for event in events]
    public = secrecy.public_events(written)
    lines = [] if players else gm_rows(events)
    if status and any(isinstance(event, e.Undone | e.Redone | Return) for event in events):
        lines.append(Row("now", Text.assemble(f"{date_of(status)}, ", position(status))))
    if status and any(isinstance(event, e.Stores | e.Purchase) for event in events):
        lines.append(Row("supplies", supplies(status)))
    if status and not players and (commands := _to_do(events, status)):
        lines.append(_next_row(commands, status))
    paid = statement(public if players else written, members=status["members"] if status else ())
    said = narrate(public if players else [event for event in public if event.get("aloud")])
    return Stack(Aloud(said) if said and not players else said, Rows(*lines), paid) or Stack("Done.")


def _condensed(events: Sequence[e.Event]) -> list[Row]:
    """The GM's part of a crowded day, in fewer lines: every roll is still there."""
    apart = (e.Weather, e.Save, e.Exhaustion, e.EncounterCheck, e.Encounter)
    rest = gm_rows(event for event in events if not isinstance(event, apart))
    runs = [list(run) for _, run in groupby(rest, lambda row: row.label)]
    merged = [Row(run[0].id, dotted(row.text for row in run), run[0].label) for run in runs]
    met = gm_rows(event for event in events if isinstance(event, e.EncounterCheck | e.Encounter))
    return [*met, *_saves(events), _exhaustion(events), *merged]


def _saves(events: Sequence[e.Event]) -> list[Row]:
    """A line for each cause."""
    by_cause: dict[str, list[Text]] = {}
    for save in events:
        if isinstance(save, e.Save):
            outcome = ("recovers" if save.recovery else "", GOOD) if save.success else ("fails", BAD)
            made = Text.assemble(f"{save.who} {sum_of(save, save.check) if save.check else save.total} ", outcome)
            made.rstrip()
            risk = f" ({save.title})" if save.title and not save.recovery else ""
            dc = "" if save.dc is None else f", DC {save.dc}"
            by_cause.setdefault(f"{save_cause(save)}{risk}{dc}: ", []).append(made)
    return [Row("health", Text(cause) + dotted(saves)) for cause, saves in by_cause.items()]


def _exhaustion(events: Sequence[e.Event]) -> Row:
    changes = [event for event in events if isinstance(event, e.Exhaustion)]
    levels = {event.who: event.level for event in changes}
    worse = {event.who for event in changes if event.change > 0}
    each = [Text(f"{who} {level}", BAD if who in worse else GOOD) for who, level in levels.items()]
    return Row("health", Text(f"{changes[0].strain} now: ") + dotted(each) if each else "")
