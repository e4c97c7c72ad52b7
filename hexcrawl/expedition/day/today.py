"""What the phases of one day tell each other."""

from typing import Literal

from msgspec import Struct

from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import Charted
from hexcrawl.expedition.day.plan import Plan
from hexcrawl.expedition.travel.steps import DAY, Step
from hexcrawl.rules.schema import USUAL_PACE, Ruleset
from hexcrawl.world.coords import Coord
from hexcrawl.world.hexes import Hex


class Today(Struct, gc=False):
    plan: Plan
    means: str
    start: Coord
    here: Hex
    """The hex where the party truly is: after the march, where the day ends."""
    active: list[Member]
    travellers: list[Member]
    stale_food: int
    """Fresh food held at dawn, which spoils after today's meal."""
    weather: str = ""
    watch: str | None = None
    """The watch being played. None in a day of one step."""
    dark: bool = False
    spent: tuple[str, ...] = ()
    """What each watch so far has been spent on, this one included."""
    forced: bool = False
    pace: str = USUAL_PACE
    """That of the latest march, which tells on the rest of the day."""
    time: int = DAY
    """What this march has, of a usual day's."""
    time_left: int | None = None
    """On a march that goes hex by hex, what it has after the hexes already entered."""
    time_over: int = 0
    """And what it will have after the step that is planned."""
    bound_for: tuple[int | None, Coord | None] | None = None
    """The heading and the goal of the march so far."""
    bearing: Literal["success", "stay", "lost"] | None = None
    """The outcome of the last navigation check, for as long as it holds."""
    earlier: int = 0
    """How many of the `steps` were taken before this watch."""
    fallen: bool = False
    """Someone has died, and is no longer among the `active`."""
    delayed: bool = False
    """This march is lost to something that befell the party."""
    stalled: bool = False
    extra_steps: int = 0
    toward: tuple[Step, int] | None = None
    """A step that is begun but not finished today, and the time put into it so far."""
    steps: list[Step] = []
    """The steps that the party really takes."""
    believed_steps: list[Step] | None = None
    """The steps that it thinks it takes, when those differ."""
    misstep: bool = False
    """The navigation roll has just failed, and its veer or its mishap is still to be rolled."""
    halt: str = "camp"
    """Why it took no step, or no more."""
    at_dawn: dict[Coord, Charted] = {}
    """The party's record at dawn of each hex that it has entered since."""
    foragers: int = 0
    stopped_to_forage: bool = False
    gathered_water: int = 0
    gathered_food: int = 0
    conjured_meals: int = 0
    loud_rituals: int = 0
    slots: tuple[str, ...] = ()
    fire: bool = False
    purified: bool = False
    open_water: bool = False
    # Members' ids.
    rested: set[int] = set()
    """Kept only where the rules mind a day without sleep."""
    hungry: set[int] = set()
    thirsty: set[int] = set()
    drank_dirty: set[int] = set()
    short: dict[str, set[int]] = {}
    """Of each supply but food and water that ran out."""
    mended: tuple[tuple[int, str], ...] = ()
    """Who got over what tonight, and so cannot catch it again until tomorrow."""

    def without(self, supply: str) -> set[int] | None:
        return self.hungry if supply == "food" else self.thirsty if supply == "water" else self.short.get(supply)

    def go_without(self, supply: str, ids: set[int]) -> None:
        lacking = self.without(supply)
        (self.short.setdefault(supply, set()) if lacking is None else lacking).update(ids)

    def sleepless(self, rules: Ruleset, who: Member) -> bool:
        """Whether they had no watch of rest or camp, and the rules mind that."""
        return bool(rules.day and rules.day.sleepless) and who.id not in self.rested

    def count_heads(self) -> None:
        """After what may have killed someone in the middle of a day."""
        if any(member.status != "active" for member in self.active):
            self.fallen = True
            self.active = [member for member in self.active if member.status == "active"]
            self.travellers = [member for member in self.active if not member.animal]
