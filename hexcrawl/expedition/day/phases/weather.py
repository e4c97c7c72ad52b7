"""The morning's weather, which is the same for every party on that date."""

from hexcrawl.dice.source import Dice
from hexcrawl.expedition.core.events import Weather
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.day.seasons import season_rules
from hexcrawl.expedition.day.today import Today

ERA = 1000
"""Weather with a memory starts afresh this often, so that no date is far from one that needs no yesterday."""

Stretch = dict[int, str]
"""The weather of a date, and of the unplayed dates that led to it."""


def _row(table: dict[str, int], face: int) -> str:
    return min((up_to, name) for name, up_to in table.items() if face <= up_to)[1]


def _from_table(state: State, day: int, face: int) -> str:
    if state.rules.seasons and (table := season_rules(state, day).weather):
        return _row(table, face)
    return state.rules.weather_faces[face - 1]


def _with_memory(state: State, dice: Dice, day: int, face: int) -> Stretch:
    """Dates that no party has played are rolled too, so the history is the same whoever comes first."""
    rules = state.rules.weather
    first = day
    while first % ERA != 1 and state.weather.get(first - 1) not in rules.kinds:
        first -= 1
    yesterday = state.weather.get(first - 1) if first % ERA != 1 else None
    stretch: Stretch = {}
    for date in range(first, day + 1):
        dice.stream.begin(f"/{date}")
        rolled = face if date == day else dice.roll("weather", rules.die, physical=False)
        follows = _row(table, rolled) if yesterday and (table := rules.kinds[yesterday].next) else None
        # Snow does not linger into a season that has none.
        if follows and (not (seasonal := season_rules(state, date).weather) or seasonal.get(follows)):
            stretch[date] = follows
        else:
            stretch[date] = _from_table(state, date, rolled)
        yesterday = stretch[date]
    return stretch


def _weather(state: State, dice: Dice, day: int) -> tuple[str, int | None, Stretch | None]:
    """With its stretch, where later dates will hang on that."""
    rules = state.rules.weather
    if (settled := state.weather.get(day)) and settled in rules.kinds:
        return settled, None, None
    dice.stream.begin(f"/{day}")
    face = dice.roll("weather", rules.die)
    if rules.procedure == "table":
        return _from_table(state, day, face), face, None
    stretch = _with_memory(state, dice, day, face)
    return stretch[day], face, stretch


def weather_on(state: State, dice: Dice, day: int) -> tuple[str, int | None]:
    """The weather and its roll. A date that has been played or fixed keeps its weather, and has no roll."""
    return _weather(state, dice, day)[:2]


def roll_weather(turn: Turn, today: Today) -> None:
    today.weather, face, stretch = _weather(turn.state, turn.dice, turn.party.day)
    if stretch or not turn.terse:
        for date, weather in (stretch or {turn.party.day: today.weather}).items():
            turn.state.weather.put(date, weather)
        turn.emit(Weather(today.weather, face))
    turn.begin_day_rolls()
