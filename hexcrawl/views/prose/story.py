"""A telling in the making: what it remembers, what is true as it speaks, and the beats so far."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from hexcrawl.expedition.core.state import State
from hexcrawl.names import fold

if TYPE_CHECKING:
    from hexcrawl.views.prose.voice import Voice

LATELY = 12
"""Days for which something that was done stays routine."""


class Beat(Struct, frozen=True):
    """Words to read aloud at one go."""

    day: int
    aloud: str
    watch: str | None = None
    """In a day of watches, the one that it belongs to."""
    pause: str | None = None
    """`encounter` or `site`, if there is one to play before reading on."""
    cue: str = ""
    """The words at its end that bring on the encounter."""


class Mention(Struct, frozen=True):
    """Something for the prose to tell. Those of one beat that differ only in `who` are one sentence."""

    topic: str
    who: str | None = None
    when: Mapping[str, str] = {}
    """The topic's own conditions."""
    blanks: Mapping[str, str] = {}


class Recall(Struct, omit_defaults=True):
    """What a party's players were last told, so that a change is news."""

    day: int = 0
    weather: str = ""
    season: str = ""
    terrain: str = ""
    """As it was told: `river`, for any hex that was entered along one."""
    beneath: str = ""
    by: str = ""
    way: str = ""
    """The direction of today's last march."""
    haven: bool = False
    days_out: int = 0
    lean: int = 0
    """How many times running the foragers have found nothing."""
    in_want: bool = False
    """Whether that was told, so that their next find is news."""
    troubles: dict[str, list[str]] = {}
    """Who had each want or affliction on the last day that ended."""
    habits: dict[str, int] = {}
    """The last day of each thing that is routine."""


class Company(Struct, frozen=True):
    """The names of a party's active members, by what the players can see of them; and whether they have a roof."""

    travellers: Sequence[str] = ()
    kinds: Mapping[str, Sequence[str]] = {}
    in_haven: bool = False

    @classmethod
    def of(cls, state: State) -> "Company":
        active = state.active()
        people = [member for member in active if not member.animal]
        kinds = {
            "hireling": [member.name for member in people if member.wage is not None],
            "animal": [member.name for member in active if member.animal],
            "weary": [member.name for member in people if member.exhaustion],
            "sick": [member.name for member in people if member.diseases],
        }
        return cls([member.name for member in people], kinds, bool(state.map[state.party.hex].haven))


class Story:
    def __init__(self, voice: "Voice", recall: Recall, company: Company) -> None:
        self.voice, self.recall, self.company = voice, recall, company
        self.facts: dict[str, Collection[str]] = {}
        self.beats: list[Beat] = []
        self.watch: str | None = None
        self.awake = False
        """The watch that is for sleep is spent on something else."""
        self.dead: set[str] = set()
        self.unfit: set[str] = set()
        self.troubles: dict[str, list[str]] = {}
        self._sentences: list[str] = []

    def know(self, **facts: str | None) -> None:
        self.facts |= {name: (fold(value),) if value else () for name, value in facts.items()}

    def line(
        self,
        topic: str,
        when: Mapping[str, str] | None = None,
        given: Mapping[str, str] | None = None,
        /,
        *,
        who: Sequence[str] = (),
        count: int | None = None,
        needed: bool | None = None,
        **blanks: str,
    ) -> str:
        for kind, names in self.company.kinds.items():
            if living := [name for name in names if name not in self.dead and name not in self.unfit]:
                blanks[kind] = living[self.voice.day % len(living)]
        everyone = len(who) > 2 and set(who) == set(self.company.travellers) and topic != "death"
        blanks["who"] = (everyone and self.voice.word("all-of-you", "")) or self.voice.joined(who)
        blanks["anyone"] = (everyone and self.voice.word("any-of-you", "")) or blanks["who"]
        blanks["count"] = "" if count is None else f"{count:,}"
        facts = self.facts | {name: (fold(value),) for name, value in (when or {}).items()}
        facts["who"] = ("several" if len(who) > 1 else "one",) if who else ()
        several = len(who) > 1 if count is None else count != 1
        said = self.voice.say(topic, facts, {**blanks, **(given or {})}, several=several, needed=needed)
        # A name keeps its own spelling at the head of a sentence.
        keeps = who and not everyone and said[1:].startswith(who[0][1:]) and said[:1] == who[0][:1].upper()
        return who[0][0] + said[1:] if keeps else said

    def add(self, said: str | None) -> None:
        if said:
            self._sentences.append(said)

    def is_news(self, habit: str, within: int = LATELY) -> bool:
        """Notes that it has happened today."""
        last, self.recall.habits[habit] = self.recall.habits.get(habit), self.voice.day
        return last is None or self.voice.day - last > within

    def newly(self, trouble: str, names: Sequence[str]) -> list[str]:
        """Those of them who did not have it yesterday."""
        had = {*self.recall.troubles.get(trouble, ()), *self.troubles.get(trouble, ())}
        self.troubles[trouble] = list(dict.fromkeys([*self.troubles.get(trouble, ()), *names]))
        return [name for name in names if name not in had]

    def end_beat(self, pause: str | None = None, cue: str = "") -> None:
        self.add(cue)
        if self._sentences:
            self.beats.append(Beat(self.voice.day, " ".join(self._sentences), self.watch, pause, cue))
        self._sentences = []
