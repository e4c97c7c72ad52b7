"""What a ruleset holds. A campaign stores its ruleset whole, so a key added later needs a default.

Tables come back from storage in alphabetical order, so no rule may depend on their order.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial

from hexcrawl.rules.calendar import Calendar
from hexcrawl.rules.fights import Fighting
from hexcrawl.rules.money import Money
from hexcrawl.rules.seasons import Season, season_of
from hexcrawl.rules.sections.day import (
    Activity,
    Day,
    Effect,
    Encounters,
    EventDie,
    Hunting,
    Push,
    RestDays,
    Task,
    Trigger,
    Watch,
)
from hexcrawl.rules.sections.goods import UNLISTED, Animal, Foraging, Item, Packing, Spell, Supply
from hexcrawl.rules.sections.kinds import (
    Count,
    Key,
    Modifier,
    Name,
    Percent,
    Points,
    Positive,
    Price,
    Section,
    Sides,
    Speed,
    Weight,
    Word,
)
from hexcrawl.rules.sections.people import Affliction, Characters, Number, Strain, Trial
from hexcrawl.rules.sections.rewards import Advancement, Creature, Faction, FastReturn, Rewards
from hexcrawl.rules.sections.way import (
    USUAL_PACE,
    Burden,
    March,
    Mount,
    Navigation,
    Pace,
    Speeds,
    Straying,
    Terrain,
    Weather,
    WeatherKind,
    Zone,
)
from hexcrawl.rules.sight import Sight
from hexcrawl.rules.town import Town
from hexcrawl.rules.units import Units

__all__ = [
    "UNLISTED",
    "USUAL_PACE",
    "Activity",
    "Advancement",
    "Affliction",
    "Animal",
    "Burden",
    "Characters",
    "Count",
    "Creature",
    "Day",
    "Effect",
    "Encounters",
    "EventDie",
    "Faction",
    "FastReturn",
    "Foraging",
    "Hunting",
    "Item",
    "Key",
    "March",
    "Modifier",
    "Mount",
    "Name",
    "Navigation",
    "Number",
    "Pace",
    "Packing",
    "Percent",
    "Points",
    "Positive",
    "Price",
    "Push",
    "RestDays",
    "Rewards",
    "Ruleset",
    "Section",
    "Sides",
    "Speed",
    "Speeds",
    "Spell",
    "Strain",
    "Straying",
    "Supply",
    "Task",
    "Terrain",
    "Trial",
    "Trigger",
    "Watch",
    "Weather",
    "WeatherKind",
    "Weight",
    "Word",
    "Zone",
]  # fmt: skip


class Ruleset(Section, frozen=True, dict=True):
    name: Name
    terrain: dict[Word, Terrain]
    zones: dict[Word, Zone]
    packing: Packing
    items: dict[Word, Item]
    animals: dict[Word, Animal]
    weather: Weather
    pace: dict[Word, Pace]
    march: March
    navigation: Navigation
    foraging: Foraging
    spells: dict[Word, Spell]
    encounters: Encounters
    fast_return: FastReturn
    rewards: Rewards
    factions: dict[Name, Faction]
    units: Units = Units()
    money: Money = Money()
    advancement: Advancement = Advancement()
    resale: Percent = 50
    """The share of its price that a market pays for an item or an animal."""
    outpost: Word = "fort"
    """What a haven other than the hub is called."""
    characters: Characters = Characters()
    tests: dict[Word, Trial] = {}
    supplies: dict[Word, Supply] = {}
    sizes: dict[Word, Count] = {}
    """What an animal of each size needs, in travellers' shares."""
    afflictions: dict[Word, Affliction] = {}
    strain: Strain | None = None
    creatures: dict[Word, Creature] = {}
    words: dict[Name, Word] = {}
    """The GM's own words for terrain in map files."""
    day: Day | None = None
    push: Push | None = None
    rest_days: RestDays | None = None
    event_die: EventDie | None = None
    hunting: Hunting | None = None
    calendar: Calendar | None = None
    seasons: dict[Word, Season] = {}
    sight: Sight | None = None
    speed: Speeds | None = None
    lost: Straying | None = None
    fight: Fighting = Fighting()
    town: Town | None = None
    modules: tuple[Word, ...] = ()
    """Those that are turned on with these rules."""
    extends: str = "chult"
    """The bundled ruleset that this one is, or rests on."""
    marks: tuple[tuple[Key, str], ...] = ()
    """Whose each value is: the last entry that leads to its key decides, and `*` stands for any name."""

    @property
    def has_xp(self) -> bool:
        return self.advancement.procedure == "xp"

    @property
    def has_ratings(self) -> bool:
        return self.has_xp and bool(self.rewards.cr_xp)

    @cached_property
    def plain_supplies(self) -> list[tuple[str, Supply]]:
        """All but the food and water that have procedures of their own."""
        return [(name, each) for name, each in self.supplies.items() if each.procedure not in ("food", "water")]

    @cached_property
    def hazards(self) -> list[tuple[str, Affliction]]:
        """The afflictions as a night takes them: diseases, then what a test resists, then the rest."""
        return sorted(self.afflictions.items(), key=lambda entry: (not entry[1].lasts, entry[0] not in self.tests))

    @cached_property
    def hazards_of_place(self) -> bool:
        """Whether a party that lacks nothing can still fall ill."""
        return any(each.terrain or each.weather for each in self.afflictions.values())

    @cached_property
    def shares(self) -> dict[str, dict[str | None, int]]:
        """Of each supply: what a traveller needs, under None, and what each kind of animal does."""
        sizes = {kind: self.sizes[animal.size] for kind, animal in self.animals.items()} | {UNLISTED: 1}
        return {
            name: {None: supply.amount if supply.each in ("traveller", "member") else 0}
            | {kind: supply.amount * size if supply.each in ("animal", "member") else 0 for kind, size in sizes.items()}
            for name, supply in self.supplies.items()
        }

    @cached_property
    def loose_weights(self) -> dict[str, int]:
        """Of one of each item, or 0 if it goes in bundles."""
        return {name: 0 if name in self.bundled else item.weight for name, item in self.items.items()}

    @cached_property
    def odd_loads(self) -> bool:
        """Whether a load on land is more than gear, loot and loose stores."""
        return bool(self.bundled or self.units.coins or (self.strain and self.strain.slots))

    @cached_property
    def bundled(self) -> dict[str, Item]:
        return {name: item for name, item in self.items.items() if item.bundle > 1}

    @cached_property
    def drawn_water(self) -> str | None:
        """The item that water from the wilds is, if a supply uses it. Only the meal tells dirty from clean."""
        if self.served("water"):
            return "dirty-water"
        stocks = {name: each.item or name for name, each in self.plain_supplies}
        return stocks.get("water") or ("water" if "water" in stocks.values() else None)

    @cached_property
    def found_food(self) -> str | None:
        """The item that food from the wilds is."""
        if (food := self.supplies.get("food")) and not self.served("food"):
            return food.item or "food"
        return next((item for item in ("fresh-food", "ration") if item in self.items), None)

    @cached_property
    def reads_belief(self) -> bool:
        """Whether anything that happens goes by the terrain that a lost party's players were told of."""
        pooled = "forage" in self.tests and self.tests["forage"].procedure != "d20"
        by_ground = any(each.foraging for each in self.terrain.values())
        grazing = any(each.grazing for each in self.supplies.values())
        return bool(pooled or by_ground or grazing or self.hunting or self.sight)

    @cached_property
    def weather_faces(self) -> list[str]:
        """The kind on each face of the usual table."""
        faces: list[str] = []
        for name, kind in sorted(self.weather.kinds.items(), key=lambda entry: entry[1].up_to):
            faces += [name] * (kind.up_to - len(faces))
        return faces

    @cached_property
    def season_on(self) -> Callable[[int], str | None]:
        """The name of a day's season."""
        return lru_cache(maxsize=1024)(partial(season_of, self.seasons, self.calendar))

    def item(self, name: str) -> Item:
        """One that the rules lack is not sold, and weighs nothing."""
        return self.items.get(name) or Item()

    def haven(self, kind: str) -> str:
        """The rules' word for a map's `hub` or `fort`."""
        return self.outpost.replace("-", " ") if kind == "fort" else kind

    def served(self, name: str) -> bool:
        """Whether `food` or `water` goes by the procedure of that name."""
        return name in self.supplies and self.supplies[name].procedure == name
