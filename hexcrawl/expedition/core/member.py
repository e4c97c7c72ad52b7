"""A traveller or an animal, and what each can carry and needs."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct, field

from hexcrawl.dice.tables import Table
from hexcrawl.rules.schema import UNLISTED, Ruleset
from hexcrawl.rules.sections.people import modifier

MemberStatus = Literal["active", "away", "dead"]


class Pending(Struct, omit_defaults=True):
    """What a member has earned since the last settlement."""

    hexes: int = 0
    sites: int = 0
    combat: tuple[int, int] = (0, 1)
    """A fraction, since shares are rounded down only once, at the settlement."""
    awards: int = 0
    copper: int = 0
    days_out: int = 0
    wages: int = 0
    treasure: int = 0
    """The worth of loot, which earns XP as coins do."""

    def add_combat(self, xp: Fraction) -> None:
        self.combat = (Fraction(*self.combat) + xp).as_integer_ratio()

    def xp(self) -> dict[str, int]:
        earned = {"hexes": self.hexes, "sites": self.sites, "combat": self.combat[0] // self.combat[1]}
        return {**earned, "awards": self.awards} if self.awards else earned


class Loot(Struct, frozen=True, omit_defaults=True):
    """One or more of a thing of value. Its worth and its weight are each one's."""

    name: str
    copper: int = 0
    weight: int = 0
    count: int = 1
    home: bool = False
    """It has been brought to the hub, where it was valued and earned whatever XP it could."""


class Bout(Struct, omit_defaults=True):
    """What more there is to know of an affliction that a member has."""

    note: str | None = None
    days_left: int | None = None
    lowered: int = 0
    """What it has taken off the hit point maximum."""
    lowers_daily: str | None = None
    no_healing: bool = False


class Health(Struct, omit_defaults=True):
    """The hit points of a member or a foe."""

    full: int
    hp: int
    temporary: int = 0
    drained: int = 0
    """Off the maximum until a night's rest."""
    dying: bool = False
    saves: int = 0
    failures: int = 0
    owed: int = 0
    """What last night's rest may still restore, since these wounds were played out after it."""
    spent: int = 0
    """The last day whose night can restore no more: it gave no rest, or its dice were rolled."""

    def steady(self) -> None:
        self.dying, self.saves, self.failures = False, 0, 0

    def state(self, most: int) -> str:
        """`unhurt` is anything above half."""
        return "down" if not self.hp else "bloodied" if 2 * self.hp <= most else "unhurt"


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    status: MemberStatus = "active"
    animal: str | None = None
    carries: int | None = None
    """For a bearer that the ruleset does not list."""
    wage: int | None = None
    numbers: dict[str, int] = {}
    """Those that were given. The ruleset has the rest."""
    armor: str = "none"
    heavy_clothing: bool = False
    navigator: bool = False
    ranger: bool = False
    gear: int = 0
    exempt: tuple[str, ...] = ()
    copper: int = 0
    owes: int = 0
    xp: int = 0
    class_: str | None = None
    pending: Pending = field(default_factory=Pending)
    exhaustion_by_cause: dict[str, int] = {}
    diseases: list[str] = []
    days_unfed: int = 0
    speed: int = 0
    """0 for the ruleset's usual one."""
    load_multiple: float = 1
    """For a powerful build, or a size other than a human's."""
    bouts: dict[str, Bout] = {}
    days_without: dict[str, int] = {}
    """In a row, for each supply but food."""
    from_sheet: dict[str, int] = {}
    """The numbers that a module's sheet supplies, as they were at the end of the last step."""
    health: Health | None = None
    """None where the player keeps count."""
    ac: int | None = None
    initiative: int = 0
    loot: tuple[Loot, ...] = ()

    @property
    def own_load(self) -> int:
        return self.gear + sum([each.weight * each.count for each in self.loot]) if self.loot else self.gear

    @property
    def max_hp(self) -> int:
        if self.health is None:
            return 0
        return max(0, self.health.full - self.health.drained - sum(bout.lowered for bout in self.bouts.values()))

    holds: dict[str, int] = {}
    """Their own part of the stores, of each supply that is a die for each member."""

    @property
    def kind(self) -> str:
        return "animal" if self.animal else "character" if self.wage is None else "hireling"

    @property
    def exhaustion(self) -> int:
        return sum(self.exhaustion_by_cause.values())

    def number(self, rules: Ruleset, name: str) -> int:
        if name in self.from_sheet:
            return self.from_sheet[name]
        if name in self.numbers:
            return self.numbers[name]
        number = rules.characters.numbers[name]
        if self.animal and number.animal is not None:
            return number.animal
        return self.bonus(rules, number.follows) if number.follows else number.default

    def bonus(self, rules: Ruleset, name: str | None) -> int:
        """What a number adds to a roll."""
        if name is None:
            return 0
        value = self.number(rules, name)
        return modifier(value) if rules.characters.numbers[name].score else value

    def capacity(self, rules: Ruleset) -> int:
        usual = self.carries
        if usual is None and self.animal:
            usual = rules.animals[self.animal].carries
        elif usual is None:
            usual, by = rules.characters.carries, rules.characters.load
            usual += self.number(rules, by) * rules.packing.lb_per_strength if by else 0
        if usual < 0 or self.load_multiple != 1:
            return max(0, int(round(usual * self.load_multiple, 6)))  # 150 * 0.82 falls just short of 123.
        return usual

    def need(self, rules: Ruleset, name: str) -> int:
        """Their own share of a supply, each time that it is used."""
        return needs_of(rules, name, [self])[0] if name in rules.supplies else 0

    def hold(self, supply: str, count: int) -> None:
        self.holds.pop(supply, None)
        if count:
            self.holds[supply] = count

    def tire(self, cause: str, levels: int = 1) -> None:
        """Add levels of exhaustion, or remove them with a negative number."""
        if left := self.exhaustion_by_cause.pop(cause, 0) + levels:
            self.exhaustion_by_cause[cause] = left

    def heal(self, disease: str) -> None:
        """End a disease. Its exhaustion becomes the ordinary kind, which a rest removes."""
        self.diseases.remove(disease)
        self.bouts.pop(disease, None)
        self.tire("other", self.exhaustion_by_cause.pop(disease, 0))


def needs_of(rules: Ruleset, supply: str, members: Iterable[Member]) -> list[int]:
    shares = rules.shares[supply]
    return [
        0 if supply in member.exempt else shares[member.animal if member.animal in shares else UNLISTED]
        for member in members
    ]


class Sums:
    """What phases have worked out for one set of members on one trip, for every trial to use again."""

    def __init__(self, rules: Ruleset, active: Sequence[Member]) -> None:
        self.capacity = sum([who.capacity(rules) for who in active])
        self.water = sum([who.need(rules, "water") for who in active if not who.animal])
        """What the travellers drink."""
        self.marches: dict[Hashable, list[Any]] = {}
        self.edges: dict[Hashable, tuple[int, bool]] = {}
        self.tables: dict[Hashable, Table | None] = {}
        self.speeds: dict[int, Any] = {}
        self.meals: dict[bool, list[Any]] = {}


class Muster:
    """The active members of a trial and their sums, which real play works out afresh each time."""

    def __init__(
        self, rules: Ruleset, members: Iterable[Member], stores: Mapping[str, int], sums: Sums | None = None
    ) -> None:
        self.active = [who for who in members if who.status == "active"]
        self.travellers = [who for who in self.active if not who.animal]
        self.hirelings = [who for who in self.travellers if who.wage]
        self.carried = weight_of(rules, self.active, stores)
        """Whoever changes the stores keeps it up."""
        self.hale = all(map(is_hale, self.active))
        """Whoever harms a member clears it, and the night's rest looks again."""
        self.guide: tuple[Member, bool] | None = None
        """For navigation to keep its choice in."""
        self.sums = sums or Sums(rules, self.active)


def weight_of(rules: Ruleset, members: Iterable[Member], stores: Mapping[str, int]) -> int:
    """Their gear and loot, and those of the stores that do not go in bundles."""
    weights = rules.loose_weights
    return sum([who.own_load for who in members]) + sum([weights[item] * count for item, count in stores.items()])


def is_hale(who: Member) -> bool:
    """Whether a night on which they lack nothing leaves them as they are."""
    if who.exhaustion_by_cause or who.diseases or who.bouts or who.days_unfed or who.days_without:
        return False
    return not (health := who.health) or health == Health(health.full, health.full, spent=health.spent)
