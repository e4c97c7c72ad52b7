"""What a module is: a subclass of `Module` that overrides what it needs, and the wording of its events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, convert
from rich.text import Text

from hexcrawl.expedition.core.events import Check, Encounter, Event, Reason
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Test, Turn
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.economy.events import Defeat
from hexcrawl.expedition.encounters.records import EncounterRecord
from hexcrawl.expedition.fight.combat import Combat
from hexcrawl.formats.prose.topics import Topic
from hexcrawl.plugins.slots import WorldSlot
from hexcrawl.views.boards.parts import Board
from hexcrawl.views.prose.story import Mention
from hexcrawl.world.hexes import Mark

E = TypeVar("E", bound=Event)
Told = Callable[[dict[str, Any]], Iterable[Mention]]


class Wording(Struct, Generic[E], frozen=True):
    """How one kind of event reads. The players get only its `public` keys, and nothing at all without some."""

    event: type[E]
    label: str
    """The row's heading on the GM's card, at most 10 characters."""
    gm: Callable[[E], str | Text | None]
    public: Sequence[str] = ()
    aloud: Callable[[dict[str, Any]], str | None] | None = None
    """A sentence for the players, from the public keys alone."""
    only_if: Callable[[dict[str, Any]], bool] | None = None
    told: Told | None = None
    """What the prose tells of it on the trail, in place of `aloud`. It too has only the public keys."""
    figures: Callable[[dict[str, Any]], str | None] | None = None
    """With `told`, its row on the players' card of the day, if that is not to be `aloud`."""


def openly(
    event: type[E],
    label: str,
    say: Callable[[E], str | Text | None],
    *,
    secret: tuple[str, ...] = (),
    told: Told | None = None,
) -> Wording[E]:
    """One wording for the GM and the players alike.

    The players' copy lacks the `secret` fields, which need defaults, and then the dice too, which could give them away.
    They get none if its `hidden` field is true.
    """

    def aloud(public: dict[str, Any]) -> str | None:
        said = str(say(convert(public, event)) or "").replace("\n", " ")
        return said and f"{said[0].upper()}{said[1:]}{'' if said[-1] in '.!?' else '.'}"

    withheld = (*secret, "hidden", "dice") if secret else ("hidden",)
    public = [name for name in event.__struct_encode_fields__ if name not in (*withheld, "veil")]
    return Wording(event, label, say, public, aloud, lambda fields: not fields.get("hidden"), told)


class Module:
    name: ClassVar[str]
    """The same as its entry point's name. The kinds of its events start with it."""
    summary: ClassVar[str] = ""
    priority: ClassVar[int] = 0
    """Hooks run lowest first, then by name."""
    commands: ClassVar[str | None] = None
    """The name of a package that holds one file for each command."""
    settings: ClassVar[WorldSlot[Any] | None] = None
    """A struct with a default for every field, which `module set` changes."""
    events: ClassVar[Sequence[Wording[Any]]] = ()
    topics: ClassVar[Mapping[str, Topic]] = {}
    """What its events may mention, beyond the core's topics. Each name starts with the module's."""
    prose: ClassVar[Path | None] = None
    """A prose file with lines for those."""
    rolls: ClassVar[Mapping[str, int | None]] = {}
    """The rolls that its hooks make, for `--roll`, each with its die if that never varies."""
    combat: ClassVar[Combat | None] = None
    """Its order, attacks and wounds, for the fight tracker."""
    sheet_actions: ClassVar[Mapping[str, tuple[str, str, Mapping[str, str]]]] = {}
    """Buttons by a sheet on the GM's page: a command, its parameter for whose sheet it is, and others' captions."""
    public_sheet: ClassVar[Sequence[str]] = ()
    """The keys of `sheet` that the players may see."""
    public_status: ClassVar[Sequence[str]] = ()

    def sheet(self, state: State, member: Member) -> dict[str, Any] | None:
        """A member's `sheets.<name>` in the status."""
        return None

    def numbers(self, state: State, member: Member) -> Mapping[str, int]:
        """What a member's sheet offers to a ruleset's `characters.numbers`. The players see those that it takes."""
        return {}

    def unfit(self, state: State, member: Member) -> str | None:
        """What keeps a member from marching, such as `unconscious`. Players learn it if `public_sheet` has `unfit`."""
        return None

    def status(self, state: State) -> dict[str, Any]:
        """`modules.<name>` in the status."""
        return {}

    def status_for_players(self, status: dict[str, Any]) -> dict[str, Any]:
        """The players' part of `status`. Override it for a key that is only sometimes a secret."""
        return {key: status[key] for key in self.public_status if key in status}

    def status_lines(self, status: dict[str, Any], sheets: Mapping[str, dict[str, Any]]) -> Iterable[str]:
        """Lines to show, from `status` and each member's `sheet`. For players, these hold only the public keys."""
        return ()

    def marks(self, state: State, *, players: bool) -> Iterable[Mark]:
        """What to draw on the map."""
        return ()

    def board(self, state: State, *, players: bool) -> Board | None:
        """The game for the pages. For `players`, put nothing on it that they may not see."""
        return None

    def dawn(self, turn: Turn, today: Today) -> None:
        """Before anything else in a day."""

    def after_phase(self, turn: Turn, today: Today, phase: str) -> None:
        """After each of weather, pace, navigation, march, foraging, camp, encounters, meal, saves, rest, arrival."""

    def camp(self, turn: Turn, today: Today) -> None:
        """When camp is made and any fire is lit, before the encounter checks."""

    def check(self, turn: Turn, test: Test) -> Check | None:
        """Make one of the day's checks in this game's way, or give None to leave it to the d20."""
        return None

    def encounter_chance(self, turn: Turn, today: Today, watch: str) -> Iterable[Reason]:
        """Additions to the chance of an encounter in one watch, in percent."""
        return ()

    def encounter(self, turn: Turn, encounter: Encounter) -> None:
        """After each encounter that was not skipped."""

    def sighting(self, turn: Turn, encounter: EncounterRecord) -> None:
        """When the party first sees an encounter's creatures. One that is avoided is never seen."""

    def fight(self, turn: Turn, defeat: Defeat) -> None:
        """After the GM records a fight."""

    def return_day(self, turn: Turn, hungry: list[str]) -> None:
        """On each day of a fast return, with the names of those who had no ration."""

    def homecoming(self, turn: Turn) -> None:
        """On coming back to the hub, before the settlement."""

    def settlement(self, turn: Turn) -> None:
        """After the settlement."""

    def reshuffle(self, turn: Turn) -> None:
        """Before each run of a forecast: deal afresh whatever lies face down. A `Deck` is shuffled without this."""
