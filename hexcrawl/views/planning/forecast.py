"""The odds of a trip: chances as bars, spreads as small histograms, and other choices side by side."""

from collections.abc import Iterator
from math import ceil, gcd

from rich.cells import cell_len
from rich.text import Text

from hexcrawl.names import counted
from hexcrawl.planning.figures import Spread
from hexcrawl.planning.figures import margin as margin_of_error
from hexcrawl.planning.forecast import Fights, Forecast, Odds, TurnBack
from hexcrawl.views.document import Column, Fitted, Gap, Next, Row, Rows, Screen, Stack, Table, View, figures, tight
from hexcrawl.views.measures import in_force, money
from hexcrawl.views.phrases import MEANS, joined, present, sentence, spaced
from hexcrawl.views.planning.wording import figure, journey, margin, percent, remarks
from hexcrawl.views.text import GOOD, NOTICE, QUIET, dotted, eighths

_BAR = 25
_BESIDE_THE_BAR = 37
_NARROW = 72
"""Below this width there is no room for histograms."""
_LONGEST_NAME = 20
_MARGINS = "Each ± is a margin of error, at 95%."
_COLUMNS = 18
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_GAPS = {
    "arrived": "arriving",
    "ever_lost": "lost",
    "ran_short": "running short",
    "any_death": "a death",
    "days": "days",
    "encounters": "encounters",
    "xp": "XP",
    "gold": "{coin} in fees",
    "wages": "{coin} in wages",
}
_SHARES = ("arrived", "ever_lost", "ran_short", "any_death")


def forecast_view(odds: Forecast, onward: list[str]) -> View:
    """`onward` holds the commands to suggest."""
    runs = f"{counted(odds.runs, 'run')} of at most {counted(odds.limit, 'day')}"
    way = f"the {odds.way} way" if odds.way else ""
    heading = Rows(
        Row("forecast", journey(odds.start, odds.via, odds.to, odds.names, round_trip=odds.round_trip)),
        Row("forecast", dotted([f"{odds.pace} pace, {MEANS[odds.by]}", way, runs])),
    )
    advice = (
        Row("stores", _shortage(odds) if odds.stores_too_small else ""),
        Row("fights", _fights(odds.fights) if odds.fights else ""),
        Row("turn-back", _turn_back(odds.turn_back) if odds.turn_back else ""),
    )

    def layouts(screen: Screen) -> Iterator[View]:
        parts: list[View] = [heading, _chances(odds, screen.width), _spreads(odds, screen.width)]
        if odds.compare:
            parts += [*_side_by_side(odds, screen.width), Rows(*map(_differences, odds.compare))]
        closing = Rows(*advice, *remarks([*odds.notes, _MARGINS]), Next(onward))
        yield Stack(*(each for part in parts for each in (part, Gap())), closing)
        notes = [f"Fights are not simulated. {_MARGINS}", *odds.notes[1:]]
        yield tight(Stack(*parts, Rows(*advice, *remarks(notes), Next(onward))))

    return Fitted(layouts)


def _shortage(odds: Forecast) -> Text:
    needs = {"water": odds.ran_dry, "food": odds.went_hungry, **odds.went_without}
    lacking = joined(need for need, share in needs.items() if share >= odds.ran_short / 3)
    return Text(f"Too small: the party runs out of {lacking}.", NOTICE)


def _fights(fights: Fights) -> str:
    gains = present(
        f"{figure(round(fights.xp.mean))} XP each" if fights.xp.max else None,
        f"{money(round(fights.bounties.mean))} in bounties" if fights.bounties.max else None,
    )
    return f"Winning {'the others' if fights.beyond else 'them all'} would add about {joined(gains)}." if gains else ""


def _chances(odds: Forecast, width: int) -> Table:
    longest, lines = max(0, min(_BAR, width - _BESIDE_THE_BAR)), []
    for title, share, error, style in _risks(odds):
        drawn = Text(eighths(ceil(share * longest * 8)), style)
        lines.append((title, Text(percent(share), "bold"), Text(margin(100 * error), QUIET), drawn))
    return Table([Column(min_width=22), *figures(""), Column(wraps=False), Column(wraps=False)], lines, "close")


def _risks(odds: Forecast) -> Iterator[tuple[str, float, float, str]]:
    def some(style: str, **titles: str) -> Iterator[tuple[str, float, float, str]]:
        """An indented title is a detail, shown only if it happened."""
        for name, title in titles.items():
            if (share := getattr(odds, name)) or not title.startswith(" "):
                yield title, share, odds.margins[name], style

    yield from some(GOOD, arrived="Gets there and back" if odds.round_trip else "Arrives")
    yield from some("red", out_of_time="  still out at the limit", stuck="  cannot go on", perished="  nobody is left")
    for clock in odds.clocks:
        yield f"Beats {clock.name} ({counted(clock.days_left, 'day')})", clock.beaten, clock.margin, GOOD
    yield from some("yellow", ever_lost="Gets lost", false_arrival="  thinks it has arrived")
    rules = in_force()
    yield from some("yellow", ran_dry="Runs dry") if "water" in rules.supplies else ()
    yield from some("yellow", went_hungry="Goes hungry") if "food" in rules.supplies else ()
    for supply, share in odds.went_without.items():
        yield f"Runs out of {spaced(supply)}", share, odds.margins[f"without {supply}"], "yellow"
    if any(ill.lasts for ill in rules.afflictions.values()):
        yield from some("red", any_disease="Catches a disease")
    yield from some("red", any_death="A death")
    if odds.traveller_death != odds.any_death:
        yield "  of a traveller", odds.traveller_death, odds.margins["traveller_death"], "red"
    if odds.fights and odds.fights.beyond is not None:
        yield "Meets a foe beyond it", odds.fights.beyond, odds.fights.margin, "red"
    for kind, share in odds.module_events.items():
        error = margin_of_error(round(share * odds.runs), odds.runs)
        cause = "someone unfit" if kind == "module.unfit" else spaced(kind).replace(".", ": ")
        yield f"Stopped by {cause}", share, error, "yellow"


def _in_coins() -> bool:
    """Whether a sum is written coin by coin, as `£2 6d` is, and never as a decimal."""
    return len(in_force().money.parts) > 1


def _spreads(odds: Forecast, width: int) -> Table:
    coin = "" if _in_coins() else f", {in_force().money.coin}"
    spreads = {
        "Days": odds.days,
        "  to arrive": odds.days_to_arrive if odds.arrived <= 0.99 else None,
        "Encounters": odds.encounters,
        "XP each": odds.xp if in_force().has_xp else None,
        f"Party's fees{coin}": odds.gold if in_force().factions or odds.gold.max else None,
        f"Wages{coin}": odds.wages if odds.wages.max else None,
    }
    lines: list[list[str | Text]] = []
    for title, spread in spreads.items():
        if spread:
            coined = _in_coins() and (spread is odds.gold or spread is odds.wages)
            shown = money if coined else figure
            marks = shown(spread.p10), Text(shown(spread.p50), "bold"), shown(spread.p90), shown(spread.mean)
            shape = Text.assemble((histogram(spread), "cyan"), (f" {shown(spread.max)}", QUIET))
            error = f"± {money(spread.margin)}" if coined else margin(spread.margin)
            spread_out = Text(error, QUIET), Text(shown(spread.min), QUIET), shape
            lines.append([title, *marks, *(spread_out if spread.min < spread.max else ("", "", ""))])
    least, shapes = (figures("")[0], "All runs") if width >= _NARROW else (None, None)
    return Table(["", *figures("10%", "Median", "90%", "Mean"), Column(wraps=False), least, shapes], lines)


def histogram(spread: Spread) -> str:
    """A column for each value from the least to the most, or for each equal range of them."""
    runs = {round(100 * (value - spread.min)): count for value, count in spread.histogram}
    step = gcd(*runs) or 1
    size = step * (max(runs) // step // _COLUMNS + 1)
    heights = [0] * (max(runs) // size + 1)
    for value, count in runs.items():
        heights[value // size] += count
    return "".join(_HEIGHTS[ceil(8 * height / max(heights))] for height in heights)


def _side_by_side(odds: Forecast, width: int) -> Iterator[Table]:
    """The columns that do not fit go in another table, so that every row keeps its name."""
    met = ["Encounters"] if odds.encounters else []
    xp = ["XP"] if in_force().has_xp else []
    lines = [["Same dice", "Arrives", "Lost", "Short", "Death", "Days", *met, *xp, f"Net {in_force().money.coin}"]]
    for choice in (odds, *odds.compare):
        means = [spread.mean for spread in (choice.days, choice.encounters, choice.xp if xp else None) if spread]
        shares = [percent(getattr(choice, share)) for share in _SHARES]
        net = (money if _in_coins() else figure)(choice.gold.mean - choice.wages.mean)
        lines.append([choice.name, *shares, *map(figure, means), net])
    names, *widths = (max(map(cell_len, column)) for column in zip(*lines, strict=True))
    pages: list[list[int]] = [[]]
    for column in range(1, len(widths) + 1):
        if pages[-1] and min(names, _LONGEST_NAME) + sum(widths[n - 1] + 2 for n in (*pages[-1], column)) > width:
            pages.append([])
        pages[-1].append(column)
    for page in pages:
        (corner, *headings), *choices = ([line[column] for column in (0, *page)] for line in lines)
        yield Table([corner, *figures(*headings)], choices)


def _differences(choice: Odds) -> Row:
    clear = []
    for name, gap in choice.gaps.items():
        if abs(gap.mean) > gap.margin and name in ("gold", "wages") and _in_coins():
            error = f" ± {money(gap.margin)}" if gap.margin else ""
            clear.append(f"{'−+'[gap.mean > 0]}{money(abs(gap.mean))}{error}{_GAPS[name].format(coin='')}")
        elif abs(gap.mean) > gap.margin:
            scale, unit = (100, "%") if name in _SHARES else (1, "")
            error = f" {margin(scale * gap.margin)}" if gap.margin else ""
            size = abs(scale * gap.mean)
            shown = figure(round(size) if scale * gap.margin >= 10 else size)
            clear.append(f"{'−+'[gap.mean > 0]}{shown}{unit}{error} {_GAPS[name].format(coin=in_force().money.coin)}")
    return Row("difference", dotted(clear) or "no clear difference", sentence(choice.name))


def _turn_back(turn: TurnBack) -> Text:
    if turn.verdict == "any-time":
        return Text(f"At any time: the rations would last to a haven in {percent(turn.confidence)} of runs.")
    if turn.verdict == "too-late":
        return Text("Too late: the rations would not last to a haven.", "bold red")
    if not turn.after_days:
        return Text("Now: after another day the rations may not last to a haven.", "bold yellow")
    when = Text(f"By the evening of day {turn.day}", "bold")
    return Text.assemble(when, f", {counted(turn.after_days, 'day')} out, for the rations to last.")
