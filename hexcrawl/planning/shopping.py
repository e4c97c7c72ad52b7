"""The search for the cheapest kit that covers enough of the runs.

There are too many kits to play each, so this keeps accounts against the demands that were recorded.
The kit that it picks is then played on the engine, which has the last word.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, inf
from operator import add, le
from typing import NamedTuple

from msgspec import Struct

from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.day.phases.supplies import runs_down
from hexcrawl.expedition.party.loads import load
from hexcrawl.expedition.party.recruiting import MAX_MEMBERS
from hexcrawl.planning.demand import Day, Demand, animal_supplies, provisions
from hexcrawl.planning.scout import BOUNDLESS
from hexcrawl.rules.schema import Item, Ruleset, Supply

MAX_ANIMALS = 12
_WATERS = ("water", "dirty-water")
_FEED = 1
"""Its place among the provisions."""

_Entry = tuple[int, int, bool, bool, int]
"""A day's rain, the change in the water, whether a lack is harmless, whether the packs are filled, and the pounds
by which the food is lighter than at the start. A plain tuple, since the search reads millions."""


class Basket(Struct, frozen=True):
    copper: int
    goods: dict[str, int]
    """Animals first. A negative number of gallons is poured out."""


_Used = tuple[tuple[int, ...], tuple[float, ...]]
"""Of each of the provisions so far, and the fractions that are still owed."""


class _Account(NamedTuple):
    """One demand, for the party with some more animals."""

    runs: int
    provisions: tuple[int, ...]
    thirst: int
    """The gallons that see it through with no rain."""
    days: list[_Entry]


def worthwhile_animals(rules: Ruleset) -> list[str]:
    """Those that no team of a cheaper kind beats in price, upkeep and load all at once."""
    kept: list[str] = []
    for kind, animal in sorted(rules.animals.items(), key=lambda entry: (entry[1].price, -entry[1].carries, entry[0])):
        size, teams = rules.sizes, (rules.animals[other] for other in kept)
        beaten = any(
            (team := ceil(animal.carries / other.carries)) * other.price <= animal.price
            and team * size[other.size] <= size[animal.size]
            for other in teams
        )
        if animal.carries and not beaten:
            kept.append(kind)
    return kept


class Shop:
    def __init__(
        self,
        state: State,
        demands: Counter[Demand],
        animals: Sequence[str],
        by: str,
        fill: bool,
        free: int = 0,
        spent: int = 0,
    ) -> None:
        """`by` decides the limit on the load, of which `free` is to be left unused. Every basket costs `spent` more."""
        self._spent = spent
        self._rules = rules = state.rules
        self._demands, self._fill = sorted(demands.items()), fill
        self._provisions = provisions(rules)
        packed = (*self._provisions, "rain-catcher", *_WATERS)
        self._have = {item: state.party.stores.get(item, 0) for item in packed}
        self._prices = {
            item: None if (price := rules.item(item).price) is None else rules.money.count(price) for item in packed
        }
        spare = BOUNDLESS if by == "ship" else load(state, afloat=by == "canoe").spare
        self.room = spare - free + self._weight(self._have)
        """The pounds left for provisions, catchers and water, before any animal is bought."""
        self._fresh = state.party.stores.get("fresh-food", 0)
        most = min(MAX_ANIMALS, MAX_MEMBERS - len(state.members))
        self._teams = [("", 0), *((kind, count) for count in range(1, most + 1) for kind in animals)]
        self._least_rain = min((day.rain for demand in demands for day in demand if day.rain), default=0)
        self._entries: dict[_Entry, _Entry] = {}
        self._accounts: dict[tuple[str, int], list[_Account]] = {}

    def cheapest(self, runs: int, budget: float = inf) -> Basket | None:
        """The cheapest basket within `budget` copper that sees at least `runs` of the runs through."""
        best = None
        for kind, count in self._teams:
            price = self._spent + (count and count * self._rules.money.count(self._rules.animals[kind].price))
            if price > budget:
                continue
            if (kind, count) not in self._accounts:
                self._accounts[kind, count] = self._accounts_with(kind, count)
            room = self.room + (count and count * self._rules.animals[kind].carries)
            for stock, covered in self._larders(self._accounts[kind, count], runs):
                if price + self._cost(stock) > budget:
                    break
                left = room - self._weight(stock)
                if water := self._waterworks(covered, runs, left, budget - price - self._cost(stock)):
                    stock |= water
                    goods = {kind: count} | {item: held - self._have[item] for item, held in stock.items()}
                    best = Basket(price + int(self._cost(stock)), {name: n for name, n in goods.items() if n})
                    budget = best.copper - 1
        return best

    def _weight(self, stock: Mapping[str, int]) -> int:
        return sum(self._rules.item(item).weight_of(held) for item, held in stock.items())

    def _cost(self, stock: Mapping[str, int]) -> float:
        lacking = ((self._prices[item], held - self._have[item]) for item, held in stock.items())
        return sum(inf if price is None else price * more for price, more in lacking if more > 0)

    def _accounts_with(self, kind: str, count: int) -> list[_Account]:
        beast = Member(0, "", animal=kind)
        food, water = (beast.need(self._rules, name) if count else 0 for name in ("food", "water"))
        items, fresh = [self._rules.item(item) for item in self._provisions], self._rules.item("fresh-food")
        shares = [
            (self._provisions.index(supply.item or name), count * beast.need(self._rules, name) * _wear(supply))
            for name, supply in animal_supplies(self._rules)
        ]

        # Most runs come to most days having used the same.
        @lru_cache(maxsize=20_000)
        def after(day: Day, before: _Used) -> tuple[_Entry, _Used]:
            used, owed = list(map(add, before[0], day.used)), list(before[1])
            used[_FEED] += food * day.meal * max(0, count - day.spare_meals)
            for (place, share), helpings in zip(shares, day.helpings, strict=True):
                owed[place] += share * helpings
                used[place] += (whole := ceil(owed[place]))
                owed[place] -= whole
            # Only a whole bundle is sure to make room.
            lighter = sum([gone // item.bundle * item.weight for gone, item in zip(used, items, strict=True)])
            lighter += fresh.weight_of(self._fresh) - fresh.weight_of(day.fresh_food)
            change = day.water - count * water * day.dry_camp
            entry = day.rain, change, day.at_source, day.refill and self._fill, lighter
            return self._entries.setdefault(entry, entry), (tuple(used), tuple(owed))

        accounts = []
        for demand, runs in self._demands:
            days, so_far = [], ((0,) * len(items), (0.0,) * len(items))
            for day in demand:
                entry, so_far = after(day, so_far)
                days.append(entry)
            thirst = -min(accumulate([entry[1] for entry in days], initial=0))
            accounts.append(_Account(runs, so_far[0], thirst, days))
        return accounts

    def _larders(self, accounts: list[_Account], runs: int) -> Iterator[tuple[dict[str, int], list[_Account]]]:
        """Ever dearer stocks of provisions that feed at least `runs`, each with the accounts that it feeds."""
        stock, fed, last = {item: self._have[item] for item in self._provisions}, 0, None
        for account in sorted(
            accounts, key=lambda each: self._cost(dict(zip(self._provisions, each.provisions, strict=True)))
        ):
            stock = {
                item: max(stock[item], need) for item, need in zip(self._provisions, account.provisions, strict=True)
            }
            fed += account.runs
            if fed >= runs and stock != last and self._cost(stock) < inf:
                last = stock
                covered = [each for each in accounts if all(map(le, each.provisions, stock.values()))]
                yield dict(stock), sorted(covered, key=lambda each: -each.thirst)

    def _waterworks(self, accounts: list[_Account], runs: int, room: int, budget: float) -> dict[str, int] | None:
        """The cheapest catchers and water that fit in `room` pounds."""
        gallon, catcher, held = (
            self._rules.item("water"),
            self._rules.item("rain-catcher"),
            self._have["rain-catcher"],
        )
        spare_runs, thirst = sum(each.runs for each in accounts) - runs, accounts[0].thirst
        in_hand = sum(self._have[item] for item in _WATERS)
        wanted = max(thirst, in_hand) if self._prices["water"] is not None else in_hand

        def lasts(catchers: int, gallons: int, pounds: int) -> bool:
            return pounds >= 0 and _lasts(accounts, catchers, gallons, pounds, gallon, spare_runs)

        # Past this many, the lightest rain gives all that could be drunk or carried.
        useful = (
            min(thirst, gallon.fitting(room, 0) + _deepest_draught(accounts)) // self._least_rain + 1
            if self._least_rain
            else 0
        )
        price = self._prices["rain-catcher"]
        most = held if price is None else max(held, int(min(useful, held + budget / price if price else useful)))
        if not lasts(most, min(wanted, gallon.fitting(room, 0)), room - catcher.weight_of(held)):
            return None
        best = None
        for catchers in _ladder(held, most):
            pounds = room - catcher.weight_of(catchers)
            gallons = min(wanted, gallon.fitting(pounds, 0))
            if self._cost({"rain-catcher": catchers}) > budget or pounds < 0:
                break
            if lasts(catchers, gallons, pounds):
                enough = min(gallons, in_hand) if self._prices["water"] else gallons
                while enough < gallons:
                    middle = (enough + gallons) // 2
                    enough, gallons = (enough, middle) if lasts(catchers, middle, pounds) else (middle + 1, gallons)
                dirty = min(self._have["dirty-water"], max(0, gallons - self._have["water"]))
                works = {"rain-catcher": catchers, "water": gallons - dirty, "dirty-water": dirty}
                if (cost := self._cost(works)) <= budget:
                    best, budget = works, cost - 1
        return best


def _wear(supply: Supply) -> float:
    """How much of the stock one use takes: for a supply die, on average and at the worst."""
    return min(1, runs_down(supply) / supply.die(1)) if supply.procedure == "die" else 1


def _deepest_draught(accounts: list[_Account]) -> int:
    return -min((day[1] for day in accounts[0].days), default=0)


def _ladder(least: int, most: int) -> Iterator[int]:
    """Every small number, then longer strides."""
    while least < most:
        yield least
        least += 1 + least // 20
    yield most


def _lasts(accounts: list[_Account], catchers: int, gallons: int, room: int, gallon: Item, spare_runs: int) -> bool:
    """Whether the water runs out in no more than `spare_runs`. It may weigh `room`, and more as the food goes."""
    weight, bundle = max(1, gallon.weight), gallon.bundle
    for runs, _, _, days in accounts:
        water = gallons
        for rain, change, harmless, filled, lighter in days:
            water += rain * catchers + change
            if water < 0:
                if not harmless:
                    spare_runs -= runs
                    break
                water = 0
            most = (room + lighter) // weight * bundle
            if filled or water > most:
                water = max(0, most)
        if spare_runs < 0:
            return False
    return True
