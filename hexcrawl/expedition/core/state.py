"""A campaign's state. Each piece belongs to the world, to a party or to a member."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from hexcrawl.dice.tables import Table
from hexcrawl.errors import Flag, HexcrawlError, Run
from hexcrawl.expedition.core.member import Member, Muster
from hexcrawl.expedition.core.orders import Orders
from hexcrawl.names import find, fold, in_full, match
from hexcrawl.records import Kind, Records, Shelf
from hexcrawl.rules.schema import Ruleset
from hexcrawl.script import quote
from hexcrawl.world.coords import LAYOUTS, Coord
from hexcrawl.world.hexes import Knowledge
from hexcrawl.world.hexmap import HexMap, read_key, write_key

T = TypeVar("T")

FIRST_PARTY = "main"


class World(Struct, omit_defaults=True):
    seed: int
    layout: str
    hub: Coord
    credit: str | None = None
    modules: list[str] = []
    tables: dict[str, str] = {}
    """The encounter table for each set of conditions, such as `jungle` or `jungle+red+night`."""


class Lost(Struct, omit_defaults=True):
    believed: Coord
    since: int
    """The length of the party's track when it lost its way."""
    veer: int = 0


class Trophy(Struct, frozen=True, omit_defaults=True):
    creature: str
    count: int
    faction: str
    copper_each: int
    site: bool = False
    """Whether it is only the news of a site."""
    seen_as: str | None = None
    """What the players call it, if they were never told what it is."""


class Party(Struct, omit_defaults=True):
    name: str
    day: int
    hex: Coord
    members: list[int] = []
    stores: dict[str, int] = {}
    orders: Orders = field(default_factory=Orders)
    lost: Lost | None = None
    strayed: int | None = None
    """The `since` of being lost that ended by luck, for as long as the players have not been told."""
    steps: int = 0
    """The length of its track."""
    set_out: int = 0
    """Where on the track it last left the hub."""
    rolls: int = 0
    """Counts the operations that rolled dice outside a day."""
    watch: int = 0
    """How many watches of its day it has played."""
    dusk_orders: Orders | None = None
    """Those given in those watches that wait for the day's end. None at dawn, so that the record leaves it out."""
    marched: int = 0
    """Days in a row, where the rules have rest days."""
    delay: int = 0
    """Marches that it has still to lose."""
    statements: int = 0
    mapped: int = 0
    """Hexes whose mapping fee it hopes to claim."""
    trophies: list[Trophy] = []
    back_pay: dict[str, int] = {}
    """Wages earned by hirelings who have since left."""
    formed: int = 1
    """Its first day."""
    last_at_hub: int = 0
    reports: int = 0
    heard: dict[str, int] = {}
    """How many of each other party's reports it has read."""
    disbanded: bool = False
    """Its record stays, since the weather that it lived and the hexes that it reported are the world's."""
    joined: str | None = None
    """The party that took it in."""

    @property
    def believed(self) -> Coord:
        return self.lost.believed if self.lost else self.hex

    @property
    def misled_since(self) -> int | None:
        """Where on the track the players' map began to go wrong, if it is wrong."""
        return self.lost.since if self.lost and self.strayed is None else self.strayed


class Charted(Struct, frozen=True, omit_defaults=True):
    """A party's record of one hex."""

    knowledge: Knowledge
    rewarded: bool = False
    site: str | None = None
    """The tier of the site that it has found there, or heard of."""
    hearsay: bool = False
    """The site is only on the hub's map, so finding it is still to come."""
    reported: bool = False
    sighted: bool = False
    """Known only from afar, so that mapping it is still to be paid for."""


class Stride(Struct, frozen=True, omit_defaults=True):
    """One place on a party's track. While it is lost, the players and the GM see different ones."""

    day: int
    true: Coord | None = None
    believed: Coord | None = None
    saw: Coord | None = None
    """The true hex that the players took for `believed`."""
    before: Charted | None = None
    """The party's record of `true` before it blundered in, which is all that the players know of it."""
    terrain: str | None = None
    """What the players drew in `believed`, if it was new to them."""
    sighted: tuple[Coord, ...] = ()
    """The hexes that the players drew from afar, while their map was wrong."""


class Find(Struct, frozen=True):
    """A line of the next statement: a new hex or a site."""

    day: int
    hex: str
    what: str
    xp: int
    site: bool
    unknown: bool


class Statement(Struct, frozen=True):
    day: int
    place: str
    events: list[dict[str, Any]]


WORLD = Kind("world", World, str, mutable=True)
RULES = Kind("rules", Ruleset, str, alike=True)
TABLES = Kind("table", Table, str, alike=True)
FEES = Kind("fee", str, read_key, write_key)
"""The party that was paid for mapping each hex."""
FINDERS = Kind("finder", str, read_key, write_key)
"""The party that patrons owe, or paid, for finding each site."""
PARTIES = Kind("party", Party, str, mutable=True)
MEMBERS = Kind("member", Member, int, mutable=True)
RETIRED = Kind("retired", str, int)
"""The ids of members who were removed, which are never given out again."""
# These are kept for each party.
CHART = Kind("chart", Charted, read_key, write_key, alike=True)
TRACK = Kind("track", Stride, int)
FINDS = Kind("find", Find, str)
STATEMENTS = Kind("statement", Statement, int)

WEATHER = Kind("weather", str, int)
"""In the world's scope, what the GM has fixed. In a party's, what it has lived."""


class WeatherHistory:
    """Each party keeps its own copy of the dates that it has lived, so one's undo cannot rewrite another's past."""

    def __init__(self, records: Records, scope: str, other_scopes: Iterable[str]) -> None:
        self.fixed = records.shelf(WEATHER)
        self._own = records.shelf(WEATHER, scope)
        self._copies = [self._own, *(records.shelf(WEATHER, other) for other in other_scopes)]
        self._all = [*self._copies, self.fixed]

    def lived(self, day: int) -> str | None:
        """The weather of a date that any party has played."""
        for copy in self._copies:
            if weather := copy.get(day):
                return weather
        return None

    def get(self, day: int) -> str | None:
        for shelf in self._all:
            if weather := shelf.get(day):
                return weather
        return None

    def put(self, day: int, weather: str | None) -> None:
        """Record what this party has lived."""
        self._own.put(day, weather)

    def load(self) -> None:
        for shelf in self._all:
            shelf.load()


class State:
    """The campaign as one party's operation sees it. Make a new one after the records roll back."""

    def __init__(self, records: Records, party: str | None = None, hexmap: HexMap | None = None) -> None:
        self.records = records
        self.world = _present(records.shelf(WORLD).get(""))
        self.rules = _present(records.shelf(RULES).get(""))
        self.map = hexmap or HexMap(records, LAYOUTS[self.world.layout])
        self.parties = records.shelf(PARTIES)
        self.party = self.party_named(party)
        self.scope = fold(self.party.name)
        self.others = {scope: other for scope, other in self.parties.items() if scope != self.scope}
        """Every other party by its scope, the disbanded too."""
        self.roster = records.shelf(MEMBERS)
        self.roster.load()
        self.members = [_present(self.roster.get(member)) for member in self.party.members]
        self.weather = WeatherHistory(records, self.scope, self.others)
        self.chart = records.shelf(CHART, self.scope)
        self.track = records.shelf(TRACK, self.scope)
        self.finds = records.shelf(FINDS, self.scope)
        self.unfiled: list[Coord] = []
        """The hexes that a trial has mapped since it was last settled, in place of their finds."""
        self.muster: Muster | None = None
        """Set only in a trial, where nothing but a death changes who the members are."""
        self.players = False
        """Whether the players are watching, so that a place is only what their map says."""

    def rolled_back(self) -> "State":
        """Drop every change since the last checkpoint."""
        self.records.rollback()
        if self.map.reshaped:
            self.map.forget()
            self.map.reshaped = False
        return State(self.records, self.scope, self.map)

    def standing_parties(self) -> list[Party]:
        return standing_parties(self.records)

    def party_named(self, name: str | None) -> Party:
        """With no name, the first party or the only one."""
        self.parties.load()
        if name and (exact := self.parties.get(name)) and not exact.disbanded:
            return exact
        by_name = {party.name: party for party in self.standing_parties()}
        if name:
            return by_name[match(name, by_name, "party")]
        if FIRST_PARTY not in by_name and len(by_name) > 1:
            raise HexcrawlError("which-party", "Say which party, with ", Flag("--party"), f": {', '.join(by_name)}.")
        return next(iter(by_name.values()))

    def of(self, party: Party) -> "State":
        """The same campaign as another party sees it."""
        return State(self.records, party.name, self.map)

    @property
    def tables(self) -> Shelf[str, Table]:
        return self.records.shelf(TABLES)

    def table(self, name: str) -> Table | None:
        return self.tables.get(fold(name))

    def active(self) -> list[Member]:
        if self.muster:
            return self.muster.active
        return [member for member in self.members if member.status == "active"]

    def travellers(self) -> list[Member]:
        if self.muster:
            return self.muster.travellers
        return [member for member in self.members if member.status == "active" and not member.animal]

    def bury(self, who: Member) -> None:
        """The one way in which a rule kills."""
        who.status = "dead"
        self.muster_again()

    def muster_again(self) -> None:
        """After a change to who the members are, or to what they carry."""
        if self.muster:
            self.muster = Muster(self.rules, self.members, self.party.stores)
            # The rest of the night's hazards may be still to come.
            self.muster.hale = False

    def characters(self) -> list[Member]:
        """The active player characters."""
        return [member for member in self.travellers() if member.wage is None]

    def member(self, name: str) -> Member:
        by_name = {member.name: member for member in self.members}
        # Someone's whole name, in any party, is not another's first name.
        if not (self.others and find(name, [member.name for member in self.roster.values()])):
            name = in_full(name, by_name)
        if self.others and not find(name, by_name):
            for party in self.standing_parties():
                if found := find(name, [_present(self.roster.get(member)).name for member in party.members]):
                    raise HexcrawlError(
                        "other-party", f"{found} is with {party.name}. Add ", Flag("--party", quote(party.name)), "."
                    )
        return by_name[match(name, by_name, "member", public=True)]

    def charted(self, at: Coord) -> Charted:
        return self.chart.get(at) or _UNTOUCHED[self.map[at].knowledge]

    def knowledge(self, at: Coord) -> Knowledge:
        return self.charted(at).knowledge

    def learn(self, at: Coord, knowledge: Knowledge) -> None:
        self.chart.put(at, replace(self.charted(at), knowledge=knowledge))

    def stride(self, stride: Stride) -> None:
        self.track.put(self.party.steps, stride)
        self.party.steps += 1

    def amend_stride(self, stride: Stride) -> None:
        """Replace the last. A new one would count as a move, and give up a step that was begun."""
        self.track.put(self.party.steps - 1, stride)

    def strides(self, since: int) -> list[Stride]:
        if self.party.steps - since > 50:
            self.track.load()
        return [stride for place in range(since, self.party.steps) if (stride := self.track.get(place))]

    def strides_astray(self) -> list[Stride]:
        """Those that the players have wrong."""
        return [] if (since := self.party.misled_since) is None else self.strides(since)


def require_dawn(party: Party, doing: str) -> None:
    if party.watch:
        whose = "This day" if party.name == FIRST_PARTY else f"The day of {party.name}"
        said = f"{whose} is part played, and {doing} must wait for dawn. Finish it with ", Run("day"), "."
        raise HexcrawlError("mid-day", *said)


def standing_parties(records: Records) -> list[Party]:
    """The first party first, then by name."""
    standing = [party for party in records.shelf(PARTIES).values() if not party.disbanded]
    return sorted(_present(standing or None), key=lambda party: party.name != FIRST_PARTY)


_UNTOUCHED = {knowledge: Charted(knowledge) for knowledge in ("unknown", "known", "visited")}


def _present(record: T | None) -> T:
    if record is None:
        raise HexcrawlError("damaged", "The campaign is damaged: a record is missing. Go back to a backup.")
    return record
