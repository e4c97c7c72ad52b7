"""What a trip asks of the stores, day by day, as seen by playing it with more than enough of everything."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl.expedition.core.events import Event, Forage
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.phases.camp import rain_caught
from hexcrawl.expedition.day.phases.supplies import SupplyRoll, can_graze, own_stocks, runs_down
from hexcrawl.expedition.day.today import Today
from hexcrawl.planning.scout import BOUNDLESS
from hexcrawl.planning.trip import Rehearsal
from hexcrawl.rules.schema import Ruleset, Supply

_PLENTY = 10**7


class Day(NamedTuple):
    used: tuple[int, ...]
    """Of each of the provisions."""
    fresh_food: int
    """Held after the meal."""
    rain: int
    """Gallons for each catcher."""
    water: int
    """Gallons conjured or found, less those drunk from the packs."""
    at_source: bool
    """Empty packs do no harm today."""
    refill: bool
    """The packs could be filled with water that the party will drink."""
    meal: bool
    """The animals eat from the packs."""
    spare_meals: int
    dry_camp: bool
    helpings: tuple[int, ...]
    """How often an animal would need its share of each of the `animal_supplies`."""


Demand = tuple[Day, ...]
"""One run."""


def provisions(rules: Ruleset) -> tuple[str, ...]:
    """Rations, feed, and the item of each other supply."""
    return tuple(dict.fromkeys(["ration", "feed", *(supply.item or name for name, supply in rules.plain_supplies)]))


def animal_supplies(rules: Ruleset) -> list[tuple[str, Supply]]:
    """What a new animal would use, besides food and water."""
    return [(name, supply) for name, supply in rules.plain_supplies if supply.each in ("animal", "member")]


def lengthened(demands: Counter[Demand], percent: int) -> Counter[Demand]:
    """As if each run took that much longer."""
    longer: Counter[Demand] = Counter()
    for demand, runs in demands.items():
        longer[demand + demand[: -(-len(demand) * percent // 100)]] += runs
    return longer


def give_plenty(turn: Turn) -> None:
    plenty = dict.fromkeys((*provisions(turn.state.rules), "water"), _PLENTY) | {"rain-catcher": 1}
    turn.party.stores.update({item: count for item, count in plenty.items() if item in turn.state.rules.items})
    turn.state.travellers()[0].carries = BOUNDLESS


class Demands:
    """Plays runs on a sandbox that has been given plenty."""

    def __init__(self, rehearsal: Rehearsal, seed: int) -> None:
        self._rehearsal, self._seed = rehearsal, seed
        # Most days are alike, so one copy of each is kept.
        self._days: dict[Day, Day] = {}
        rules = rehearsal.sandbox.dawn().rules
        self._provisions, self._for_animals = provisions(rules), animal_supplies(rules)
        self._rolled = {supply.item or name for name, supply in rules.plain_supplies if supply.procedure == "die"}

    def __call__(self, batch: range) -> Counter[Demand]:
        return Counter(self._play(f"outfit/{self._seed}/{run}") for run in batch)

    def _play(self, trial: str) -> Demand:
        turn = self._rehearsal.begin(trial)
        # Filling packs without a limit would hide what is drunk.
        turn.party.orders = replace(turn.party.orders, fill=False)
        days, before, dice = [], dict(turn.party.stores), _SupplyDice(turn)
        for today in self._rehearsal.days(turn):
            day = self._observe(turn, today, before, dice)
            days.append(self._days.setdefault(day, day))
            before = dict(turn.party.stores)
        return tuple(days)

    def _observe(self, turn: Turn, today: Today, before: dict[str, int], dice: "_SupplyDice") -> Day:
        def change(item: str) -> int:
            return turn.has(item) - before.get(item, 0)

        events, rules = turn.take_events(), turn.state.rules
        rain = 0 if today.here.haven else rain_caught(turn, today)
        water = change("water") + change("dirty-water") - rain
        usable = today.purified or today.plan.dirty_water != "skip"
        if not usable:
            water -= sum(event.water for event in events if type(event) is Forage)
        haven, source = today.here.haven is not None, today.open_water and usable
        meal = not haven and "meal" not in today.plan.skip
        conjured = today.conjured_meals
        spare = conjured and max(0, conjured - sum(1 for one in today.active if one.need(rules, "food")))
        fed = meal and rules.served("food") and not can_graze(turn.state, rules.supplies["food"])
        more = dice.correction(events) if self._rolled else {}
        used = tuple([max(0, more.get(item, 0) - change(item)) for item in self._provisions])
        helpings = tuple([_helpings(turn, today, supply) if meal else 0 for _, supply in self._for_animals])
        dry = meal and not today.open_water
        return Day(used, turn.has("fresh-food"), rain, water, source, haven or source, fed, spare, dry, helpings)


def _helpings(turn: Turn, today: Today, supply: Supply) -> int:
    rules = turn.state.rules
    if can_graze(turn.state, supply):
        return 0
    if supply.per == "day" or not rules.day:
        return 1
    watches = zip(today.spent, rules.day.watches, strict=True)
    return sum(supply.used_in(activity, dark=watch.dark) for activity, watch in watches)


class _SupplyDice:
    """Plenty always rolls the largest die, and a real stock ends on the smallest.

    The order of its dice makes no odds to how long a stock lasts. So each use is rolled again here, from the
    smallest die up, and the number of dice that are begun is the stock that this run needs.
    """

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._begun: Counter[tuple[str, str | None]] = Counter()
        self._open: set[tuple[str, str | None]] = set()
        self._deepest: Counter[str] = Counter()

    def correction(self, events: list[Event]) -> dict[str, int]:
        """How many more of each item were needed than the day took."""
        more: Counter[str] = Counter()
        for roll in (event for event in events if isinstance(event, SupplyRoll)):
            supply = self._turn.state.rules.supplies[roll.supply]
            item = supply.item or roll.supply
            more[item] -= roll.used
            if (stock := (item, roll.who)) not in self._open:
                self._open.add(stock)
                self._begun[stock] += 1
                if self._begun[stock] > self._deepest[item]:
                    # Members' own dice are dealt out evenly, so all need as much as the unluckiest.
                    self._deepest[item] += 1
                    more[item] += len(own_stocks(self._turn.state, roll.supply)) if roll.who else 1
            if self._turn.dice.roll("outfit", supply.die(self._begun[stock])) <= runs_down(supply):
                self._open.remove(stock)
        return more
