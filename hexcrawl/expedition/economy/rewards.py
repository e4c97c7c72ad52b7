"""Earning XP, fees and trophies on the trail. `settlement` pays them."""

from fractions import Fraction

from msgspec.structs import replace

from hexcrawl.errors import Flag, HexcrawlError, Remark, Run
from hexcrawl.expedition.core.events import Discovery, Site
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import FINDERS, Find, State, Trophy
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.expedition.economy.advancement import level, require_xp
from hexcrawl.expedition.economy.events import Award, Defeat
from hexcrawl.expedition.leads.progress import count_slain
from hexcrawl.expedition.rovers.events import Forestalled
from hexcrawl.expedition.rovers.whereabouts import first_at
from hexcrawl.money import split
from hexcrawl.names import checked_name, find, fold, suggest
from hexcrawl.rules.money import Amount
from hexcrawl.rules.ratings import challenge_rating
from hexcrawl.rules.schema import Creature, Ruleset
from hexcrawl.script import quote
from hexcrawl.world.coords import Coord, label
from hexcrawl.world.hexmap import write_key


def discover_hex(turn: Turn, at: Coord, row: str, *, unknown: bool) -> None:
    state = turn.state
    zone = state.map[at].zone
    what, xp = (f"{zone} zone", state.rules.zones[zone].xp) if zone else (row, state.rules.terrain[row].xp)
    xp = xp if state.rules.has_xp else 0
    found = turn.emit(Discovery(label(at), what, xp, unknown))
    turn.party.mapped += unknown
    if not turn.terse:
        for character in state.characters():
            character.pending.hexes += xp
        state.finds.put(write_key(at), Find(turn.party.day, found.hex, what, xp, False, unknown))
    elif unknown:
        state.unfiled.append(at)


def discover_site(turn: Turn, at: Coord, *, keyed: bool = True) -> None:
    """Find the site in a hex, if it has one that this party has not found."""
    state = turn.state
    hex_ = state.map[at]
    if hex_.site is None or ((charted := state.charted(at)).site and not charted.hearsay):
        return
    state.chart.put(at, replace(charted, site=hex_.site, hearsay=False, reported=charted.hearsay))
    xp = state.rules.rewards.sites[hex_.site] if state.rules.has_xp else 0
    if (rival := first_at(state, at, turn.party.day - 1)) is None:
        _claim_site(turn, at, hex_.site)
    for character in state.characters():
        character.pending.sites += xp
    state.finds.put(f"{write_key(at)} site", Find(turn.party.day, label(at), f"{hex_.site} site", xp, True, False))
    name = hex_.name if keyed and hex_.shows_name(found=True) else None
    turn.emit(Site(label(at), hex_.site, name, hex_.note if keyed else None, xp))
    if rival:
        turn.emit(Forestalled(rival[0], label(at), rival[1]))


def _claim_site(turn: Turn, at: Coord, kind: str) -> None:
    """Patrons pay only the first party to find it. The news is carried to them as a trophy is."""
    rules = turn.state.rules
    fees = {name: fee for name, faction in sorted(rules.factions.items()) if (fee := faction.sites.get(kind))}
    if fees and (finders := turn.state.records.shelf(FINDERS)).get(at) is None:
        finders.put(at, turn.party.name)
        turn.party.trophies += [
            Trophy(f"{kind} site", 1, name, rules.money.count(fee), True) for name, fee in fees.items()
        ]


def table_ratings(state: State) -> dict[str, set[str]]:
    """The challenge ratings that the campaign's tables give each creature, under the first spelling of its name."""
    ratings: dict[str, set[str]] = {}
    spellings: dict[str, str] = {}
    for table in state.tables.values():
        for row in table.rows:
            # In a mixed band, the rating is of whichever creature the rules do not list.
            rated = [name for name in row.creatures if len(row.creatures) == 1 or name not in state.rules.creatures]
            if row.cr and len(rated) > 1:
                from hexcrawl.expedition.bestiary.lookup import find_creature

                rated = [name for name in rated if not find_creature(state, name)]
            if row.cr and len(rated) == 1:
                name = spellings.setdefault(fold(rated[0]).removesuffix("s"), rated[0])
                ratings.setdefault(name, set()).add(row.cr)
    return ratings


def _only_rating(creature: str, ratings: set[str]) -> str:
    if len(ratings) > 1:
        given = " and ".join(sorted(ratings, key=Fraction))
        raise HexcrawlError(
            "ambiguous-cr", f"Your tables give {creature} CR {given}. Say which with ", Flag("--cr"), "."
        )
    return next(iter(ratings))


def _in_the_bestiary(state: State, name: str, *, settled: bool) -> tuple[str, Creature] | None:
    """Its name, and what it is worth. The SRD does not overrule what the GM, the tables or the rules have `settled`."""
    from hexcrawl.expedition.bestiary import books, editing, lookup

    if (block := lookup.find_creature(state, name)) is None:
        return None
    own = editing.is_own(state, block.name)
    if settled and not own and block.source in (books.SRD, books.JUNGLE):
        return None
    called = block.name if own else books.key(block.name)
    worth = Creature(cr=block.cr, xp=editing.as_a_pattern(state, block).xp, undead=block.undead)
    return find(called, state.rules.creatures) or called, worth


def _all_names(state: State) -> list[str]:
    from hexcrawl.expedition.bestiary.lookup import creature_keys

    return sorted({*state.rules.creatures, *creature_keys(state)})


def defeat(
    turn: Turn,
    creature: str,
    count: int,
    cr: str | None,
    undead: bool | None,
    bounty: Amount | None,
    each: int | None = None,
    seen_as: str | None = None,
) -> None:
    """`each` is the XP for one, in place of what the rules give. `seen_as` is the players' word for a nameless foe."""
    state, rules, money = turn.state, turn.state.rules, turn.state.rules.money
    if each:
        require_xp(rules)
    listed, tabled = find(creature, rules.creatures, plural=True), table_ratings(state)
    given, own = cr, find(listed or creature, tabled, plural=not listed)
    entry = rules.creatures[listed] if listed else None
    if block := _in_the_bestiary(state, creature, settled=bool(listed or own or cr or each is not None)):
        listed, entry = block
        own = own or find(listed, tabled)
    if own:
        # Only a rating that gives the XP is worth asking about.
        moot = len(tabled[own]) > 1 and not (rules.has_ratings and each is None)
        cr = cr or (None if moot else _only_rating(own, tabled[own]))
    if entry:
        each = entry.xp if each is None and given in (None, entry.cr if block else None) else each
        cr = cr or entry.cr
        undead = entry.undead if undead is None else undead
    if block and rules.has_xp and each is None and not (cr and rules.rewards.cr_xp):
        fix = Run(f"creature set {quote(listed or creature)} --xp N")
        raise HexcrawlError("unknown-creature", f"{listed} has no XP. Add ", Flag("--xp", "N"), ", or see ", fix, ".")
    if rules.has_xp and each is None and not rules.rewards.cr_xp:
        hint = "" if listed else suggest(creature, _all_names(state))
        raise HexcrawlError(
            "unknown-creature",
            f"The rules give no XP for '{creature[:80]}'.",
            hint,
            " Give it with ",
            Flag("--xp", "N"),
            ".",
        )
    if rules.has_xp and each is None and cr is None:
        raise HexcrawlError(
            "unknown-creature",
            f"There is no creature called '{creature[:80]}'.",
            suggest(creature, [*_all_names(state), *tabled]),
            " For one of your own, add ",
            Flag("--cr"),
            ", and ",
            Flag("--undead"),
            " if it is.",
        )
    creature, cr = listed or own or checked_name(creature), cr and challenge_rating(rules, cr)
    xp = count * (0 if not rules.has_xp else rules.rewards.cr_xp[cr or ""] if each is None else each)
    characters = state.characters()
    for character in characters:
        character.pending.add_combat(Fraction(xp, len(characters)))
    trophies = _trophies(rules, creature, count, cr if undead else None, bounty)
    usual = _trophies(rules, creature, count, cr if undead else None, None)
    if bounty is not None and usual and money.count(bounty) < usual[0].copper_each:
        least = f"{money.said(usual[0].copper_each)} for {f'CR {cr}' if rules.has_ratings else 'one'}"
        turn.warnings.append(
            f"{usual[0].faction} pays at least {least}. The agreed {money.said(money.count(bounty))} is recorded."
        )
    turn.party.trophies += [replace(trophy, seen_as=seen_as) for trophy in trophies]
    worth = sum(trophy.count * trophy.copper_each for trophy in trophies)
    fight = turn.emit(Defeat(creature, count, cr, xp, money.amount(worth), trophies[0].faction if trophies else None))
    if not turn.rehearsed:
        count_slain(turn, creature, count)
    for react in turn.hooks.fight.calls:
        react(turn, fight)


def _trophies(rules: Ruleset, creature: str, count: int, undead_cr: str | None, bounty: Amount | None) -> list[Trophy]:
    money = rules.money
    buyers = {name: faction for name, faction in sorted(rules.factions.items()) if faction.trophies}
    if bounty is not None:
        if not buyers:
            raise HexcrawlError(
                "no-faction",
                "No faction pays for trophies here. Use ",
                Run("award --cash"),
                ".",
            )
        return [Trophy(creature, count, next(iter(buyers)), money.count(bounty))] if bounty else []
    trophies = []
    for name, faction in buyers.items() if undead_cr else ():
        reached = [cr for cr in faction.trophies if Fraction(cr) <= Fraction(undead_cr or 0)]
        if reached and (price := money.count(faction.trophies[max(reached, key=Fraction)])):
            trophies.append(Trophy(creature, count, name, price))
    return trophies


def award(turn: Turn, xp: int, coins: int, to: list[Member], *, pending: bool) -> None:
    """XP goes to each in full and money is split, as on the trail."""
    if not (to or turn.state.active()):
        raise HexcrawlError("no-characters", "There is nobody to reward. Add someone: ", Run("member add NAME"), ".")
    if not to:
        raise HexcrawlError(
            "no-characters", "There is no active player character to reward. Name one with ", Flag("--to"), "."
        )
    if coins and not pending and turn.state.rules.has_xp and turn.state.rules.advancement.xp_per_coin:
        turn.warnings.append(
            Remark("This earns no XP. Treasure that must be brought home is given with ", Flag("--pending"), ".")
        )
    shares, money = split(coins, len(to)), turn.state.rules.money
    before = {member.name: level(turn.state.rules, member) for member in to}
    for member, share in zip(to, shares, strict=True):
        if pending:
            member.pending.awards += xp
            member.pending.copper += share
        else:
            member.xp += xp
            member.copper += share
    turn.emit(
        Award(
            xp,
            money.amount(coins),
            {member.name: money.amount(share) for member, share in zip(to, shares, strict=True)},
            pending,
            {member.name: now for member in to if (now := level(turn.state.rules, member)) > before[member.name]},
        )
    )


def bounty_for(rules: Ruleset, cr: str | None) -> int:
    """What patrons pay for one undead of this rating, in the smallest coin."""
    return sum(trophy.copper_each for trophy in _trophies(rules, "", 1, cr, None))
