"""What every rule is handed: the state, the dice, the hooks, and a place for its events."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from hexcrawl.dice.source import Dice
from hexcrawl.expedition.core.events import Check, Encounter, Event, Flow, Reason, Stores
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.economy.events import Defeat

if TYPE_CHECKING:
    from hexcrawl.expedition.day.today import Today
    from hexcrawl.expedition.encounters.records import EncounterRecord

E = TypeVar("E", bound=Event)
F = TypeVar("F")


class Test(Struct):
    """A check about to be made, as a module that makes it in its own way sees it."""

    roll: str
    """The roll's name, such as `forage:Ana`."""
    purpose: str
    """The test's name in the rules, such as `navigation`, `forage` or `thirst`."""
    who: Member
    dc: int
    bonus: int
    """The member's own d20 bonus."""
    modifiers: tuple[Reason, ...]
    """Pace, exhaustion and the GM's adjustments."""
    advantage: int


class Hook(Generic[F]):
    """A place where modules join in. They run by priority (lowest first), then by their owner's name."""

    def __init__(self) -> None:
        self._entries: list[tuple[int, str, F]] = []
        self.calls: list[F] = []

    def add(self, call: F, owner: str, priority: int = 0) -> None:
        self._entries.append((priority, owner, call))
        self._entries.sort(key=lambda entry: entry[:2])
        self.calls = [entry[2] for entry in self._entries]


class Hooks:
    def __init__(self) -> None:
        self.before: Hook[Callable[[Turn, Today, str], None]] = Hook()
        """Before each phase of a day, with the phase's name."""
        self.after: Hook[Callable[[Turn, Today, str], None]] = Hook()
        self.check: Hook[Callable[[Turn, Test], Check | None]] = Hook()
        """Make a check in another way. The first that gives a result decides."""
        self.encounter_chance: Hook[Callable[[Turn, Today, str], Iterable[Reason]]] = Hook()
        """Additions to the chance in one watch."""
        self.encounter: Hook[Callable[[Turn, Encounter], None]] = Hook()
        self.sighting: Hook[Callable[[Turn, EncounterRecord], None]] = Hook()
        """When the party first sees the creatures of an encounter."""
        self.fight: Hook[Callable[[Turn, Defeat], None]] = Hook()
        self.return_day: Hook[Callable[[Turn, list[str]], None]] = Hook()
        """Each day of a fast return, with the names of those who went hungry."""
        self.homecoming: Hook[Callable[[Turn], None]] = Hook()
        """On entering the hub, before the settlement."""
        self.settlement: Hook[Callable[[Turn], None]] = Hook()
        """After the settlement."""
        self.reshuffle: Hook[Callable[[Turn], None]] = Hook()
        """Before each run of a forecast."""
        self.unfit: Hook[Callable[[State, Member], str | None]] = Hook()
        """What has laid a member low, if anything has."""
        self.combats: dict[str, Any] = {}
        """Each module's `Combat`, which is not imported here since it needs a `Turn`."""
        self.rolls: dict[str, int | None] = {}
        """More named rolls of a day, each with its die if that never varies."""


Phase = Callable[["Turn", "Today"], None]


class Agenda(Struct, frozen=True):
    """What a day plays: at its start, in each watch, and at its end."""

    morning: Sequence[Phase]
    watch: Sequence[Phase]
    dusk: Sequence[Phase]


class Scene:
    """Dice and events alone: enough for a rule that needs no campaign."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.events: list[Event] = []
        self.warnings: list[str] = []

    def emit(self, event: E) -> E:
        """Record an event, with the dice that fell since the last one."""
        event.dice = self.dice.take()
        self.events.append(event)
        return event


class Turn(Scene):
    def __init__(self, state: State, dice: Dice, hooks: Hooks) -> None:
        super().__init__(dice)
        self.state = state
        self.party = state.party
        self.hooks = hooks
        self.terse = False
        """Only the outcome is wanted, so a rule may leave out an event or a record that no other rule reads."""
        self.rehearsed = False
        """It is a trial of a plan, which keeps no record of its encounters."""
        self.agenda: Agenda | None = None
        """A trial's, in place of the whole day's."""
        self.paused: Today | None = None
        """A trial's day between two watches, which real play must store."""
        self._flows: dict[tuple[str, str], int] = {}

    def emit(self, event: E) -> E:
        event.day = self.party.day
        event.dice = self.dice.take()
        self.events.append(event)
        return event

    def begin_day_rolls(self) -> None:
        """Each watch has dice of its own, so they fall alike whether or not the day is paused."""
        occasion = f"{self.state.scope}/{self.party.day}"
        self.dice.stream.begin(f"{occasion}/{self.party.watch}" if self.party.watch else occasion)

    def can_work(self, who: Member) -> bool:
        """One who is laid low still eats and is carried along, but has no part in the day's tasks."""
        return who.status == "active" and not self.laid_low(who)

    def laid_low(self, who: Member) -> str | None:
        if who.health and not who.health.hp:
            return "at 0 hit points"
        for unfit in self.hooks.unfit.calls:
            if why := unfit(self.state, who):
                return why
        return None

    def has(self, item: str) -> int:
        return self.party.stores.get(item, 0)

    def gain(self, item: str, amount: int, why: str) -> None:
        """The one way in which the stores change. `report_stores` makes the event."""
        if amount:
            stores, flows, cause = self.party.stores, self._flows, (item, why)
            if left := stores.pop(item, 0) + amount:
                stores[item] = left
            flows[cause] = flows[cause] + amount if cause in flows else amount

    def spend(self, item: str, wanted: int, why: str) -> int:
        """Take as much of `wanted` as there is, and say how much that was."""
        amount = min(wanted, self.party.stores.get(item, 0))
        self.gain(item, -amount, why)
        return amount

    def report_stores(self) -> None:
        if self._flows:
            self.emit(Stores(tuple([Flow(item, amount, why) for (item, why), amount in self._flows.items()])))
            self._flows.clear()

    def take_events(self) -> list[Event]:
        self.report_stores()
        events, self.events = self.events, []
        return events
