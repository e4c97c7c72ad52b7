"""Being paid: trophies at a faction's place, and everything else at the hub."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import UNSET

from hexcrawl.expedition.core.member import Member, Pending
from hexcrawl.expedition.core.state import FEES, STATEMENTS, State, Statement, Trophy
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.economy.advancement import level, xp_due
from hexcrawl.expedition.economy.events import Bounty, Claim, Earned, Hardship, Settlement, Share, Wage
from hexcrawl.expedition.economy.loot import bring_home, is_unvalued
from hexcrawl.expedition.leads.progress import hand_in
from hexcrawl.expedition.leads.rumours import follow_up
from hexcrawl.expedition.parties.hub_map import visit_hub
from hexcrawl.expedition.party.caches import unburden_the_dead
from hexcrawl.expedition.travel.places import place_name
from hexcrawl.money import share_cost, split
from hexcrawl.rules.money import Money
from hexcrawl.world.coords import Coord
from hexcrawl.world.hexmap import read_key


def count_day_out(state: State) -> None:
    # Of a trial's days out, only those that are paid for tell on anything.
    for member in state.muster.hirelings if state.muster else state.travellers():
        member.pending.days_out += 1
        if member.wage:
            member.pending.wages += member.wage


def is_due(state: State) -> bool:
    """Whether the hub has anything to settle."""
    party, nothing = state.party, Pending()
    return bool(party.mapped or party.back_pay or is_unvalued(state)) or any(
        member.pending != nothing for member in state.members if member.status != "dead"
    )


def claims_on(state: State, faction: str) -> list[Claim]:
    """What a faction would pay the party now."""
    claims, money = [], state.rules.money
    if (fee := state.rules.factions[faction].per_hex) and (hexes := len(_unpaid_hexes(state))):
        claims.append(Claim("hex mapped", hexes, money.amount(hexes * money.count(fee))))
    trophies: defaultdict[tuple[str, int], int] = defaultdict(int)
    for trophy in state.party.trophies:
        if trophy.faction == faction:
            trophies[trophy.creature, trophy.copper_each] += trophy.count
    return claims + [Claim(creature, count, money.amount(count * each)) for (creature, each), count in trophies.items()]


def worth(money: Money, claims: Iterable[Claim | Bounty | Wage]) -> int:
    """In the smallest coin."""
    return sum(round(claim.gold * money.rate) for claim in claims)


def fees_due(state: State) -> int:
    return worth(state.rules.money, (claim for faction in state.rules.factions for claim in claims_on(state, faction)))


def wages_due(state: State) -> int:
    return sum(member.pending.wages for member in state.members) + sum(state.party.back_pay.values())


def earned(state: State) -> tuple[Earned, ...]:
    finds = Counter((find.site, find.xp, find.what) for find in state.finds.values())
    return tuple(Earned(what, count, xp * count) for (_, xp, what), count in sorted(finds.items()))


def enter_haven(turn: Turn, at: Coord, *, homecoming: bool, at_dawn: bool = False) -> None:
    """Collect what is paid here. A party that has not been away is settled only if something is due."""
    state = turn.state
    haven = state.map[at].haven
    unburden_the_dead(turn)
    settling = haven == "hub" and (homecoming or is_due(state))
    if haven == "hub" and homecoming:
        for react in turn.hooks.homecoming.calls:
            react(turn)
    if haven == "hub":
        visit_hub(turn, turn.party.day + (not at_dawn), reporting=settling or at_dawn)
    rewards = _pay_bounties(turn, haven)
    # Before a patron takes any of it away.
    loot = bring_home(state, sharers_of(state)) if settling else 0
    if not turn.rehearsed:
        rewards += pay_for_jobs(turn, at)
        if homecoming or at_dawn:
            follow_up(turn)
    if settling:
        _settle(turn, rewards, loot)
        for react in turn.hooks.settlement.calls:
            react(turn)


def file_statement(turn: Turn, at: Coord, since: int) -> None:
    """Keep in the ledger whatever was paid in the events from `since` on."""
    paid = [event.to_json() for event in turn.events[since:] if isinstance(event, Bounty | Settlement | Hardship)]
    if paid:
        state, party = turn.state, turn.party
        party.statements += 1
        statement = Statement(party.day, place_name(state, at), paid)
        state.records.shelf(STATEMENTS, state.scope).put(party.statements, statement)


def _unpaid_hexes(state: State) -> list[Coord]:
    if not state.party.mapped:
        return []
    fees = state.records.shelf(FEES)
    mapped = [read_key(key) for key, find in state.finds.items() if find.unknown]
    return [at for at in mapped + state.unfiled if fees.get(at) is None]


def sharers_of(state: State) -> list[Member]:
    """The living player characters, less any who were away for the whole expedition."""
    living = [member for member in state.members if member.kind == "character" and member.status != "dead"]
    return [member for member in living if member.status == "active" or member.pending.days_out] or living


def pay_claims(turn: Turn, patron: str, claims: Sequence[Claim], veil: dict[str, str] | None = None) -> Counter[int]:
    """Put a line on the statement, and share out its coins. Gives what each member received, by id."""
    money = turn.state.rules.money
    if not (sharers := sharers_of(turn.state)):
        return Counter()
    coins = worth(money, claims)
    shares = list(zip(sharers, split(coins, len(sharers)), strict=True))
    for member, share in shares:
        member.copper += share
    paid = {member.name: money.amount(share) for member, share in shares}
    turn.emit(Bounty(patron, money.amount(coins), tuple(claims), paid, veil=veil or UNSET))
    return Counter({member.id: share for member, share in shares})


def pay_for_jobs(turn: Turn, at: Coord) -> Counter[int]:
    received: Counter[int] = Counter()
    for patron, claim in hand_in(turn, at_hub=at == turn.state.world.hub, paying=bool(sharers_of(turn.state))):
        received += pay_claims(turn, patron, [claim])
    return received


def _pay_bounties(turn: Turn, haven: str | None) -> Counter[int]:
    state, party = turn.state, turn.party
    received: Counter[int] = Counter()
    sharers = sharers_of(state)
    here = [name for name, faction in sorted(state.rules.factions.items()) if faction.pays_at == haven and sharers]
    for faction in here:
        if not (claims := claims_on(state, faction)):
            continue
        received += pay_claims(turn, faction, claims, _veil(party.trophies))
        party.trophies = [trophy for trophy in party.trophies if trophy.faction != faction]
    if any(state.rules.factions[faction].per_hex for faction in here):
        for at in _unpaid_hexes(state):
            state.records.shelf(FEES).put(at, party.name)
    return received


def _veil(trophies: Sequence[Trophy]) -> dict[str, str]:
    """A known creature stands for itself, lest a nameless `zombie` cover half of `zombie raptor`."""
    known = {trophy.creature: trophy.creature for trophy in trophies if not trophy.seen_as}
    nameless = {trophy.creature: trophy.seen_as for trophy in trophies if trophy.seen_as}
    return nameless | known if nameless.keys() - known else {}


def _settle(turn: Turn, rewards: Counter[int], loot: int) -> None:
    state, party, money = turn.state, turn.party, turn.state.rules.money
    paid = [member for member in state.members if member.status != "dead" and not member.animal]
    sharers = sharers_of(state)
    awarded = 0
    awards = {member.name: money.amount(member.pending.copper) for member in paid if member.pending.copper}
    for member in paid:
        member.copper += member.pending.copper
        rewards[member.id] += member.pending.copper
        awarded += member.pending.copper
    wages, wage_shares = _pay_wages(state, sharers)
    shares = []
    for member in paid:
        xp, before = xp_due(state.rules, member), level(state.rules, member)
        member.xp += sum(xp.values())
        if member.kind == "character" or any(xp.values()):
            now = level(state.rules, member)
            gold, wage = money.amount(rewards[member.id]), money.amount(wage_shares.get(member.id, 0))
            owes, purse = money.amount(member.owes), money.amount(member.copper)
            shares.append(Share(member.name, gold, xp, member.xp, now, now - before, wage, owes, purse))
    # The XP of the dead lapses, but their coins wait for an heir.
    for member in state.members:
        member.pending = Pending(copper=member.pending.copper if member.status == "dead" else 0)
    elsewhere = [name for name, faction in state.rules.factions.items() if faction.pays_at != "hub"]
    unpaid = {name: money.amount(due) for name in elsewhere if (due := worth(money, claims_on(state, name)))}
    turn.emit(
        Settlement(tuple(shares), earned(state), wages, money.amount(awarded), awards, money.amount(loot), unpaid)
    )
    for key, _ in state.finds.items():
        state.finds.put(key, None)
    state.unfiled.clear()
    party.mapped = 0
    party.set_out = party.steps - 1


def _pay_wages(state: State, payers: list[Member]) -> tuple[tuple[Wage, ...], dict[int, int]]:
    """Hirelings are paid in full."""
    if not payers:
        return (), {}
    money = state.rules.money
    wages = [Wage(name, None, money.amount(coins)) for name, coins in sorted(state.party.back_pay.items())]
    bill = sum(state.party.back_pay.values())
    state.party.back_pay = {}
    for member in state.members:
        if due := member.pending.wages:
            wages.append(Wage(member.name, member.pending.days_out, money.amount(due)))
            bill += due
            member.copper += due
            member.pending.wages = 0
    return tuple(wages), charge(payers, bill)


def charge(payers: Sequence[Member], bill: int) -> dict[int, int]:
    """What the purses cannot cover is owed, in even shares. Gives each one's part, by id."""
    paid = share_cost(bill, [payer.copper for payer in payers])
    short = split(bill - sum(paid), len(payers))
    for payer, coins, owed in zip(payers, paid, short, strict=True):
        payer.copper -= coins
        payer.owes += owed
    return {payer.id: coins + owed for payer, coins, owed in zip(payers, paid, short, strict=True)}
