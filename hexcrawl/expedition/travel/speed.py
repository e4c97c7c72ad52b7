"""How fast a party goes over land: by its slowest member, its mounts and its load."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.party.loads import load
from hexcrawl.expedition.travel.steps import Step
from hexcrawl.rules.schema import Mount, Speeds

_LED = Mount()


class PartySpeed(Struct, frozen=True):
    speed: float
    led: float
    """Where nobody can ride."""
    usual: int
    slowest: str | None
    """None when nobody holds the rest back."""
    riders: int
    load: int
    """The percentage of their speed that the load leaves them."""


def speed_of(member: Member, rules: Speeds) -> int:
    return member.speed or rules.animals.get(member.animal or "", _LED).speed or rules.usual


def party_speed(state: State) -> PartySpeed | None:
    """None under rules without speeds."""
    rules, active = state.rules.speed, state.active()
    if rules is None or not active:
        return None
    burden = load(state)
    left = min([band.speed for band in rules.loads if 100 * burden.carried > band.over * burden.capacity], default=100)
    known = state.muster.sums.speeds if state.muster else {}
    if left not in known:
        known[left] = _laden(rules, active, left)
    speed: PartySpeed = known[left]
    return speed


def _laden(rules: Speeds, active: list[Member], left: int) -> PartySpeed:
    """The slowest travellers have the first claim on a saddle."""
    speeds = {member.name: speed_of(member, rules) for member in active}
    saddles = sum(rules.animals.get(member.animal, _LED).riders for member in active if member.animal)
    riders = sorted((member.name for member in active if not member.animal), key=speeds.__getitem__)[:saddles]
    afoot = {name: speed for name, speed in speeds.items() if name not in riders}
    slowest = min(afoot, key=afoot.__getitem__)
    return PartySpeed(
        speed=afoot[slowest] * left / 100,
        led=(min(speeds.values()) if rules.no_riding else afoot[slowest]) * left / 100,
        usual=rules.usual,
        slowest=slowest if afoot[slowest] < max(afoot.values()) else None,
        riders=len(riders),
        load=left,
    )


def at_speed(state: State, steps: Iterable[Step]) -> Iterator[Step]:
    """The same steps, with those on foot taking as long as they would take this party."""
    rules = state.rules.speed
    if rules is None or (party := party_speed(state)) is None or party.speed == party.led == party.usual:
        return iter(steps)

    def timed(step: Step) -> Step:
        if step.by != "foot":
            return step
        hex_ = state.map[step.to]
        road = step.direction is not None and hex_.road >> (step.direction + 3) % 6 & 1
        speed = party.led if hex_.terrain in rules.no_riding and not road else party.speed
        return replace(step, time=max(1, int(step.time * party.usual / speed)))

    return map(timed, steps)
