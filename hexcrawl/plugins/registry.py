"""Finding modules, and calling them so that one that fails is named. None is imported until it is needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from operator import index
from typing import TYPE_CHECKING, Any

from msgspec import json

from hexcrawl.errors import HexcrawlError, Run
from hexcrawl.expedition.core import secrecy
from hexcrawl.expedition.core.events import Event
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Hooks, Turn
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.fight.record import fight_on
from hexcrawl.expedition.party.status import Status
from hexcrawl.names import fold
from hexcrawl.plugins.discovery import installed
from hexcrawl.world.hexes import Mark

if TYPE_CHECKING:
    from hexcrawl.expedition.fight.combat import Combat
    from hexcrawl.plugins.module import Module, Told
    from hexcrawl.views.boards.parts import Board
    from hexcrawl.views.prose.story import Mention

_PLAIN_HOOKS = (
    "check",
    "encounter_chance",
    "encounter",
    "sighting",
    "fight",
    "return_day",
    "homecoming",
    "settlement",
    "reshuffle",
)


@contextmanager
def blaming(name: str, doing: str, expected: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    try:
        yield
    except HexcrawlError:
        raise
    except expected:
        raise
    except Exception as error:
        raise _failure(name, doing, error) from error


def _failure(name: str, doing: str, error: Exception) -> HexcrawlError:
    return HexcrawlError(
        "module-failed",
        f"The {name} module failed in {doing} ({type(error).__name__}: {error}). Nothing was changed.",
        " Mend it, or go on without it: ",
        Run(f"module disable {name}"),
        ".",
    )


def _guarded(name: str, doing: str, call: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        try:
            answer = call(*arguments, **keywords)
            return list(answer) if isinstance(answer, Iterator) else answer
        except HexcrawlError:
            raise
        except Exception as error:
            raise _failure(name, doing, error) from error

    return guarded


class _GuardedCombat:
    def __init__(self, name: str, combat: "Combat") -> None:
        self._name, self._combat = name, combat
        self.rolls, self.fixed_order, self.defences = combat.rolls, combat.fixed_order, combat.defences

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return _guarded(self._name, "its rules for a fight", getattr(self._combat, method))


@cache
def load(name: str) -> "Module":
    """Import a module, and teach the views and the players' filter its events."""
    from hexcrawl.formats.prose.reading import learn_prose
    from hexcrawl.plugins import unfit
    from hexcrawl.plugins.module import Module
    from hexcrawl.views.day import aloud
    from hexcrawl.views.day.accounts.wording import word
    from hexcrawl.views.document import module_id

    if name not in installed():
        raise HexcrawlError(
            "module-missing",
            f"This campaign uses the {name} module, which is not installed. Install it, or go on without it: ",
            Run(f"module disable {name}"),
            " keeps its data.",
        )
    with blaming(name, "loading"):
        module = installed()[name].load()()
        if not isinstance(module, Module) or module.name != name:
            raise TypeError(f"its entry point must be a subclass of Module whose name is '{name}'")
        learn_prose(name, module.topics, module.prose)
        for wording in (*module.events, unfit.WORDING):
            kind = str(wording.event.__struct_config__.tag)
            if not (kind.startswith(f"{name}.") or wording is unfit.WORDING):
                raise TypeError(f"the event kind '{kind}' must start with '{name}.'")
            say = _guarded(name, "its wording", wording.gm)
            word(wording.event, module_id(wording.label), say, wording.label)
            if wording.public:
                secrecy.allow_event(kind, wording.public, wording.only_if)
            if wording.aloud:
                aloud.SAYINGS[kind] = _guarded(name, "its wording", wording.aloud)
            if wording.told:
                aloud.MENTIONS[kind] = _guarded(name, "its wording", partial(_mentions, wording.told))
                if figures := wording.figures or wording.aloud:
                    aloud.FIGURES[kind] = wording.label, _guarded(name, "its wording", figures)
        secrecy.allow_status(
            name, sheet=module.public_sheet, status=_guarded(name, "its status", module.status_for_players)
        )
    return module


def _mentions(told: "Told", public: dict[str, Any]) -> Iterator["Mention"]:
    """A slip is found here, where it can be laid at the module's door."""
    from hexcrawl.formats.prose.topics import ALL_TOPICS

    for mention in told(public):
        if mention.topic not in ALL_TOPICS:
            raise ValueError(f"there is no topic '{mention.topic}'")
        if not all(isinstance(it, str) for it in (mention.who or "", *mention.when.values(), *mention.blanks.values())):
            raise TypeError(f"a mention of {mention.topic} must hold only text")
        yield mention


def load_installed() -> None:
    """So that a prose file may have any module's topics."""
    load_authors(f"{name}." for name in installed())


def load_enabled(state: State) -> list["Module"]:
    return [load(name) for name in state.world.modules]


def load_authors(kinds: Iterable[str]) -> None:
    """Load the modules that wrote these kinds of event, even those that are off by now."""
    for name in sorted({kind.partition(".")[0] for kind in kinds if "." in kind}):
        # One that is missing or broken loses its lines, and must not take the whole story with it.
        with suppress(HexcrawlError):
            load(name)


def hooks_for(state: State) -> Hooks:
    hooks = Hooks()
    for module in load_enabled(state):
        _join(module, hooks)
    return hooks


def _join(module: "Module", hooks: Hooks) -> None:
    from hexcrawl.plugins import unfit
    from hexcrawl.plugins.module import Module

    own = {
        hook: _guarded(module.name, f"its {hook} hook", getattr(module, hook))
        for hook in (*_PLAIN_HOOKS, "dawn", "camp", "after_phase", "unfit")
        if getattr(type(module), hook) is not getattr(Module, hook)
    }

    def at(wanted: str, react: Callable[[Turn, Today], None]) -> Callable[[Turn, Today, str], None]:
        return lambda turn, today, phase: react(turn, today) if phase == wanted else None

    for hook, call in own.items():
        if hook == "dawn":
            hooks.before.add(at("weather", call), module.name, module.priority)
        elif hook in ("camp", "after_phase"):
            hooks.after.add(at("camp", call) if hook == "camp" else call, module.name, module.priority)
        elif hook == "unfit":
            unfit.watch(module, call, hooks)
        else:
            getattr(hooks, hook).add(call, module.name, module.priority)
    if module.combat:
        hooks.combats[module.name] = _GuardedCombat(module.name, module.combat)
    for roll, sides in module.rolls.items():
        hooks.rolls[roll] = sides if hooks.rolls.get(roll, sides) == sides else None


def read_sheets(state: State, *, strict: bool = True) -> None:
    """Copy to each member what the ruleset takes from their sheets, so that no rule need know of modules."""
    wanted = {name: fold(number.sheet) for name, number in state.rules.characters.numbers.items() if number.sheet}
    try:
        for member in state.roster.values():
            offered: dict[str, int] = {}
            for module in load_enabled(state) if wanted else ():
                with blaming(module.name, "its numbers"):
                    offered |= {fold(name): index(value) for name, value in module.numbers(state, member).items()}
            member.from_sheet = {name: offered[key] for name, key in wanted.items() if key in offered}
    except HexcrawlError:
        if strict:
            raise


def describe(state: State, status: Status, *, strict: bool = True, unsaved: Sequence[Event] = ()) -> Status:
    """Add each enabled module's part to a status. Unless `strict`, one that is broken is passed over.

    The `unsaved` events are put into words once now, while a fault in that can still refuse their operation.
    """
    for name in state.world.modules:
        try:
            module = load(name)
            with blaming(name, "its status"):
                status.modules[name] = module.status(state)
                for member, shown in zip(state.members, status.members, strict=True):
                    if (sheet := module.sheet(state, member)) is not None:
                        shown.sheets[name] = sheet
                    if member.status == "active" and (why := module.unfit(state, member)):
                        shown.sheets[name] = {**(sheet or {}), "unfit": why}
            if unsaved:
                _rehearse(module, status, unsaved)
        except HexcrawlError:
            if strict:
                raise
    if fight := fight_on(state):
        from hexcrawl.expedition.fight.field import Field

        try:
            status.fight = Field(state, fight, hooks_for(state).combats if fight.module else {}).status()
        except HexcrawlError:
            if strict:
                raise
    return status


def _rehearse(module: "Module", status: Status, events: Sequence[Event]) -> None:
    wordings = {wording.event: wording for wording in module.events}
    sheets = {member.name: member.sheets[module.name] for member in status.members if module.name in member.sheets}
    with blaming(module.name, "its wording"):
        list(module.status_lines(*json.decode(json.encode([status.modules[module.name], sheets]))))
        for event in events:
            if wording := wordings.get(type(event)):
                wording.gm(event)
                for public in secrecy.public_events([event.to_json()]):
                    for say in filter(None, (wording.aloud, wording.figures)):
                        say(public)
                    if wording.told:
                        list(_mentions(wording.told, public))


def status_lines(status: dict[str, Any]) -> list[tuple[str, str]]:
    """Each module's name with each of its lines, for a status as JSON, the GM's or the players'."""
    lines = []
    for name in sorted({*status["modules"], *(name for member in status["members"] for name in member["sheets"])}):
        sheets = {member["name"]: member["sheets"][name] for member in status["members"] if name in member["sheets"]}
        with blaming(name, "its status"):
            lines += [(name, line) for line in load(name).status_lines(status["modules"].get(name, {}), sheets)]
    return lines


def marks_on(state: State, *, players: bool) -> list[Mark]:
    marks: list[Mark] = []
    for module in load_enabled(state):
        with blaming(module.name, "its marks"):
            marks += module.marks(state, players=players)
    return marks


def board_of(name: str, state: State, *, players: bool) -> "Board | None":
    with blaming(name, "its board"):
        board = load(name).board(state, players=players)
        return board.for_players() if board and players else board
