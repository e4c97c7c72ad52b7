"""What prose can be about, the blanks that its lines may have, and the conditions that may choose them."""

from collections import ChainMap
from typing import NamedTuple


class Topic(NamedTuple):
    told: str
    blanks: str = ""
    conditions: str = ""
    """Beyond those that every topic has. Each may list its values, as in `how=lightly,badly`."""
    colour: bool = False
    """Left out when it has no line that is fresh. Any other topic is news, and is always told."""
    rests: int = 15
    """Days before a line of colour is fresh again. With fewer, thirty days could have it three times."""
    routine: bool = False
    """A mention of it leaves out anyone of whom the same was mentioned lately."""

    @property
    def choices(self) -> dict[str, tuple[str, ...]]:
        parts = (each.partition("=") for each in self.conditions.split())
        return {name: tuple(filter(None, values.split(","))) for name, _, values in parts}


CONDITIONS: dict[str, tuple[str, ...]] = {
    "terrain": (),
    "from": (),
    "weather": (),
    "yesterday": (),
    "season": (),
    "pace": (),
    "watch": (),
    "by": ("foot", "canoe", "ship", "fly", "camp"),
    "light": ("day", "dark"),
    "at": ("haven", "wild"),
    "party": ("well", "weary", "sick", "hungry", "thirsty", "mourning", "fed", "several", "setting-out", "long-out"),
    "fire": ("yes", "no"),
    "who": ("one", "several"),
}
"""Each with its values, or with none if those are the ruleset's."""
SAME, DIFFERENT, OTHER = "same", "different", "other"
ANYWHERE = ("hireling", "animal", "weary", "sick")
"""Blanks for any line, each the name of such a member. With none in the party, the line is passed over."""

TOPICS = {
    "season": Topic("on the first day of a season", "season"),
    "sky": Topic("at dawn", "weather", colour=True),
    "mood": Topic("at dawn, on some days: how the party is", colour=True, rests=40),
    "way": Topic("for a march, with a line of country", "direction country"),
    "country": Topic("as part of way", "terrain", colour=True),
    "onward": Topic("for a march, when no line of country is fresh", "direction"),
    "ground": Topic("after a march: something seen on it", colour=True),
    "halt": Topic("for a march that enters no hex", "", "why"),
    "stay": Topic("for a day that is spent in camp", colour=True),
    "stay-in": Topic("for a day that is spent in a haven", "place"),
    "arrive": Topic("on reaching a haven", "place"),
    "push": Topic("for a forced march"),
    "parting": Topic("where a path can be followed no farther", "path ways", "why"),
    "found": Topic("on learning that the party was lost", "path", "how"),
    "sight": Topic("when other country comes into view", "terrains", colour=True),
    "landmark": Topic("when landmarks come into view", "who"),
    "site": Topic("on finding a named site", "name"),
    "nameless-site": Topic("on finding any other"),
    "forestalled": Topic("at a site that a rival reached first"),
    "tracks": Topic("for a rover's tracks that have no words of their own", "", "of"),
    "tracks-lead": Topic("after that: their age and direction", "count direction", "age"),
    "search": Topic("for a search", "", "result"),
    "forage": Topic("for the first foraging, a change of luck, or time given to it", "who anyone", "result"),
    "hunt": Topic("for a hunt", "", "result"),
    "lead": Topic("around an encounter's own words", "cue", colour=True),
    "cue": Topic("for an encounter that has none"),
    "dusk": Topic("on making camp in the wild", colour=True),
    "lodging": Topic("for a night in a haven", colour=True),
    "spell": Topic("for a spell that has not been cast lately", "who spell", "what"),
    "rain": Topic("when rain is caught, and has not been lately"),
    "boil": Topic("when water is boiled, and has not been lately"),
    "unboiled": Topic("when it is drunk as it is, and has not been lately", "who"),
    "want": Topic("when someone begins to go without", "who anyone doing supply", "what"),
    "still-want": Topic("while they go without", "who anyone supply", "what", colour=True),
    "relief": Topic("when nobody does any more", "supply", "what", colour=True),
    "dwindle": Topic("when a supply die shrinks", "supply", "what", colour=True),
    "run-out": Topic("when it is used up", "supply", "what"),
    "ill": Topic("when an affliction or a strain takes hold", "who doing title", "what"),
    "mend": Topic("when it passes", "who doing title", "what"),
    "cure": Topic("when it is cured", "who title", "what"),
    "worn": Topic("for those whom a forced march wears down", "who"),
    "steady": Topic("for those who bear a horror well", "who", colour=True, routine=True),
    "shaken": Topic("for those who do not", "who", "how=slightly,badly", colour=True),
    "hurt": Topic("for a wound", "who", "how=lightly,badly"),
    "healing": Topic("when wounds begin to heal", "who", colour=True, routine=True),
    "unhealed": Topic("when an affliction keeps them from it", "who title", routine=True),
    "wasting": Topic("when an affliction takes hit points for good", "who", colour=True),
    "unfit": Topic("when someone cannot march", "who why", routine=True),
    "death": Topic("for a death", "who"),
    "stores": Topic("when things are gained or lost", "things", "why"),
    "reveal": Topic("when the GM names what the party has met", "creatures"),
    "defeat": Topic("for a fight won", "count creature creatures"),
    "hazard": Topic("when a hazard is rolled", "who", "result"),
    "return": Topic("for the fast way home", "place count"),
    "award": Topic("for an award", "who rewards"),
    "member": Topic("when someone joins or leaves", "who", "change"),
    "purchase": Topic("for what is bought", "things money"),
    "gift": Topic("for what is had for nothing", "things"),
    "sale": Topic("for what is sold", "things money"),
    "spending": Topic("for money spent", "money reason"),
    "loot": Topic("when loot changes hands", "who things other money", "change"),
    "cache": Topic("when a cache is filled or emptied", "things", "change"),
    "payment": Topic("when a debt is paid", "who debtor gear money", "how"),
    "clock": Topic("when a public clock changes", "name count", "change"),
    "news": Topic("on reading other parties' maps", "who things"),
    "rumour": Topic("for a rumour heard", "text"),
    "job": Topic("when a job is offered, taken or ended", "patron title money deadline rival count", "change"),
    "standing": Topic("when a patron thinks better or worse of the party", "patron", "change"),
    "undo": Topic("for days undone or redone", "days", "change"),
    "recap": Topic("by `prep`, for a day that is worth recalling", "count news"),
    "resume": Topic("at the end of that", "count place", "in"),
    "roll": Topic("for a roll in the open", "expression total"),
}
MODULE_TOPICS: dict[str, Topic] = {}
"""Those of the modules that are loaded. Each name is the module's, a dot and a word."""
ALL_TOPICS = ChainMap(MODULE_TOPICS, TOPICS)
VALUES = {
    ("halt", "why"): "stalled navigation under-way delayed impassable astray parting overloaded",
    ("parting", "why"): "fork end barred away gone no-current",
    ("found", "how"): "haven path site landmark strayed check",
    ("tracks", "of"): "rival caravan beast",
    ("tracks-lead", "age"): "today yesterday older",
    ("search", "result"): "found nothing",
    ("forage", "result"): "food water both nothing",
    ("hunt", "result"): "food game nothing",
    ("hazard", "result"): "caught clear",
    ("stores", "why"): "added dropped left-behind lost spoiled",
    ("member", "change"): "added removed",
    ("loot", "change"): "found given taken-up sold dropped delivered lost cached uncached",
    ("cache", "change"): "left taken",
    ("payment", "how"): "coin gear for-another gear-for-another",
    ("clock", "change"): "running out removed",
    ("resume", "in"): "place country",
    ("job", "change"): "offered changed removed taken progress done failed late claimed",
    ("standing", "change"): "up down",
    ("undo", "change"): "undo redo",
}
"""Of a topic's own conditions. Those of `what` are the ruleset's supplies, spells and afflictions."""


def values_of(topic: str, condition: str) -> tuple[str, ...]:
    listed = ALL_TOPICS[topic].choices.get(condition) or CONDITIONS.get(condition)
    return listed or tuple(VALUES.get((topic, condition), "").split())
