"""A setting: a folder with rules, a map and encounter tables, ours or a GM's."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import chain
from os.path import isdir
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hexcrawl.dice.notation import parse
from hexcrawl.dice.tables import FITS, MARKUP, ROLLED_COUNT, Row, Table
from hexcrawl.errors import HexcrawlError, Remark, Run
from hexcrawl.expedition.bestiary.books import FILE, JUNGLE
from hexcrawl.expedition.core.state import State
from hexcrawl.formats.files.report import check_limit
from hexcrawl.formats.house_rules import read_rules, read_toml
from hexcrawl.formats.prose.reading import PROSE_FILE, read_prose
from hexcrawl.formats.tables.draft import MAX_ROWS
from hexcrawl.formats.tables.markup import check_links
from hexcrawl.formats.tables.placing import conditions_of, referred_to
from hexcrawl.location import bundled
from hexcrawl.names import find, fold, match
from hexcrawl.rules.bundle import JUNGLE_RULES, PLAIN_RULES, SETTINGS
from hexcrawl.rules.schema import Ruleset
from hexcrawl.rules.town import OUTPOST, TOWN, Town
from hexcrawl.world import coords
from hexcrawl.world.hexes import Hex

NAMES = (JUNGLE, *SETTINGS)
"""The jungle is the default, whose parts are bundled one by one and not as a folder."""
BILLS = {
    JUNGLE: ("The Amber Peninsula", "5th edition", "Jungle, rain and ruins, where water matters as much as steel."),
    "borderland": ("The Candle March", "Old school", "Farms, fen and deep wood, between a toll town and the peaks."),
    "1920s": ("The Ossuan River", "Percentile horror", "Up a river in 1925, after a doctor who never came down it."),
}
"""Each one's title, its kind of game and a line about it."""
_HEX = re.compile(r"\b\d{4}\b")
JUNGLE_TOWN = Town(living=1, stabling=0.5, wages=50, events=70)


class Setting(NamedTuple):
    folder: Path
    ours: bool

    def rules(self, instead: str | None) -> Ruleset:
        if self.ours:
            return read_rules(instead, self.folder.name)
        # Without it, `rules check` and `rules set` would each read the file over the campaign's rules, or the jungle's.
        if "extends" not in read_toml(path := self._part("rules.toml")):
            raise HexcrawlError(
                "bad-setting", f'{path} must say what it builds on. Put extends = "{PLAIN_RULES}" at the top.'
            )
        own = read_rules(path)
        return read_rules(instead, own.extends) if instead else own

    def map(self) -> str:
        return str(self._part("map.txt"))

    def prose(self, rules: Ruleset) -> tuple[str | None, list[str]]:
        """Its text, if it has any, and what the GM should know of it."""
        if self.ours:
            return f"extends {self.folder.name}", []
        return read_prose(path, rules) if (path := self.folder / PROSE_FILE).is_file() else (None, [])

    def _part(self, name: str) -> Path:
        if not (path := self.folder / name).is_file():
            raise HexcrawlError("bad-setting", f"{self.folder} is no setting: it has no {name}.")
        return path


def find_setting(source: str | Path | None) -> Setting | None:
    """None for the jungle. Our names come first, since a GM may keep a campaign in a folder called `borderland`."""
    if source is None:
        return None
    source = str(source)
    if not (name := find(source, NAMES)):
        if isdir(source):  # noqa: PTH112 (Path's raises on a name that is too long)
            return Setting(Path(source), ours=False)
        said = f"There is no folder {source[:200]}, nor a setting of that name. Ours are {', '.join(NAMES)}."
        raise HexcrawlError("unknown-setting", said)
    return None if name == JUNGLE else Setting(SETTINGS[name], ours=True)


def lay_tables(state: State, setting: Setting, *, own_map: bool, own_rules: bool) -> list[str]:
    """Give a new campaign the setting's tables. Gives what the GM should know of them."""
    remarks, unplaced, rows = [], [], 0
    for path in sorted((setting.folder / "tables").glob("*.toml")):
        try:
            table, serving = _read(path, state.rules, ours=setting.ours)
            check_limit(setting.folder, rows := rows + len(table.rows), MAX_ROWS, "rows")
            if state.table(table.name):
                raise HexcrawlError("bad-table", f"Another table is already called {table.name}.")
            state.tables.put(fold(table.name), table)
            for where in [table.name] if serving is None else serving:
                try:
                    if not own_map and any(coords.parse(part.strip()) for part in where.split("+")):
                        raise HexcrawlError("bad-table", "That hex is on the setting's own map.")
                    place = conditions_of(state, where)
                except HexcrawlError:
                    if serving is None:
                        unplaced.append(table.name)
                    elif own_map and own_rules:
                        raise
                    else:
                        remarks.append(f"The table {table.name} is for {where}, which this campaign does not have.")
                    continue
                if (other := state.world.tables.setdefault(place, table.name)) != table.name:
                    raise HexcrawlError("bad-table", f"Both {other} and {table.name} are for {place}. Choose one.")
        except HexcrawlError as error:
            raise HexcrawlError("bad-table", f"{path}: ", error.said) from None
    tables = state.tables.values()
    led_to = referred_to(tables)
    remarks += [
        f"The table {name} is never rolled by itself. Say where with for = […], or nowhere with for = []."
        for name in unplaced
        if fold(name) not in led_to
    ]
    return remarks + check_links(tables, ())


def name_the_places(state: State, own: Mapping[coords.Coord, Hex]) -> list[str]:
    """Rows point at hexes of the setting's `own` map. On another those are somewhere else, so they get names."""
    moved = {
        coords.label(at): hex_.name
        for at, hex_ in own.items()
        if hex_.name and (hex_.site or hex_.haven) and (state.map.get(at) or Hex()).name != hex_.name
    }
    changed = False
    for key, table in list(state.tables.items()):
        rows = tuple(replace(row, text=_HEX.sub(lambda at: moved.get(at[0], at[0]), row.text)) for row in table.rows)
        if rows != table.rows:
            changed = True
            state.tables.put(key, replace(table, rows=rows))
    said = Remark(
        "The tables, prose and patrons name places and people of the setting's own map. Put them where you like on",
        " yours, or replace a table with ",
        Run("table import FILE"),
        ", the prose with ",
        Run("prose set FILE"),
        ", and the patrons, which are [factions], with ",
        Run("rules set FILE"),
        ".",
    )
    return [said] if changed else []


def lay_town(state: State) -> None:
    """Give rules that have town events the havens' tables of their bundled setting, where the campaign has none."""
    rules = state.rules
    if not (rules.town and rules.town.events and rules.extends in (*JUNGLE_RULES, *SETTINGS)):
        return
    folder = SETTINGS[rules.extends] / "tables" if rules.extends in SETTINGS else bundled("maps") / "havens"
    for name in (TOWN, OUTPOST):
        if not state.table(name):
            table, _ = _read(folder / f"{name}.toml", rules, ours=True)
            rows = [row for row in table.rows if _suits_the_map(state, row)]
            numbered = tuple(replace(row, low=face, high=face) for face, row in enumerate(rows, 1))
            state.tables.put(name, Table(name, f"1d{len(rows)}", numbered))


def _suits_the_map(state: State, row: Row) -> bool:
    """A row that points at a place of the setting's own map is no use on another."""
    places = filter(None, map(coords.parse, _HEX.findall(row.text)))
    return all((hex_ := state.map.get(at)) and hex_.site for at in places)


def lay_creatures(state: State, setting: Setting) -> list[str]:
    """Give a new campaign the setting's stat blocks, unless its rules bring them. Gives what the GM should know."""
    if (setting.ours and state.rules.extends == setting.folder.name) or not (setting.folder / FILE).is_file():
        return []
    from hexcrawl.formats.creatures.placing import place_creatures
    from hexcrawl.formats.creatures.reading import read_creatures

    place_creatures(state, draft := read_creatures([setting.folder / FILE]))
    return draft.left_out.lines()


_read_ours = cache(read_toml)


def _read(path: Path, rules: Ruleset, *, ours: bool) -> tuple[Table, list[str] | None]:
    document = {"name": path.stem} | (_read_ours if ours else read_toml)(path)
    try:
        serving: list[str] | None = msgspec.convert(document.pop("for", None), list[str] | None)
        table = msgspec.convert(document, Table)
    except msgspec.ValidationError as error:
        raise HexcrawlError("bad-table", f"This is not a table: {error}.") from None
    parse(table.dice)
    if not table.rows:
        raise HexcrawlError("bad-table", "It has no rows.")
    last = None
    for row in sorted(table.rows, key=lambda row: row.low):
        if row.high < row.low or (last is not None and row.low != last + 1):
            raise HexcrawlError("bad-table", f"The row {row.low} to {row.high} does not follow on from the one before.")
        if row.site and match(row.site, rules.rewards.sites, "tier of site") != row.site:
            raise HexcrawlError("bad-table", f"Write the site {row.site} as the rules do, in lower case.")
        for markup in MARKUP.finditer(row.text):
            if markup["dice"]:
                parse(ROLLED_COUNT.sub("1", markup["dice"]))
        for word in row.when:
            if match(word, (*chain(*FITS), *rules.seasons), "word for when") != word:
                raise HexcrawlError("bad-table", f"Write {word} in lower case.")
        if hazard := row.hazard:
            for dice in (hazard.damage or "0", *hazard.lose.values()):
                parse(dice)
            for item in hazard.lose:
                if match(item, rules.items, "item") != item:
                    raise HexcrawlError("bad-table", f"Write the item {item} as the rules do, in lower case.")
        last = row.high
    return table, serving
