"""How each event reads, and a sheet at a glance."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from hexcrawl.module_api import BAD, GOOD, NOTICE, QUIET, Mention, Reason, Wording, counted, grid, joined, openly
from hexcrawl.modules.ctech import events as e
from hexcrawl.modules.ctech.harm import rescaled
from hexcrawl.modules.ctech.poker import best_hand
from hexcrawl.modules.ctech.sheet import ATTRIBUTES, STRENGTH_SCALE

Json = dict[str, Any]


def _terms(parts: Sequence[Reason]) -> str:
    return "".join(f" {'+-'[part.amount < 0]} {abs(part.amount)} {part.why}".rstrip() for part in parts if part.amount)


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def sum_line(faces: Sequence[int], halved: bool, reading: int, attribute: int, modifiers: Sequence[Reason]) -> Text:
    """`3 [6 6] reads 12 + 7 = 19`, with the dice that count in brackets."""
    hand, rest = best_hand(faces), sorted(faces)
    for face in hand:
        rest.remove(face)
    counting = " ".join(map(str, hand))
    line = Text.assemble(("".join(f"{face} " for face in rest), QUIET), (f"[{counting}]" if rest else counting, "bold"))
    added = (Reason(attribute, ""), *modifiers)
    total = f" = {reading + sum(part.amount for part in added)}" if _terms(added) else ""
    return line.append(f"{' halved' if halved else ''} reads {reading}{_terms(added)}{total}")


def _test(event: e.Tested) -> Text:
    subject = ", ".join(filter(None, (event.who, event.skill)))
    line = Text(subject and f"{subject}: ")
    line += sum_line(event.faces, event.untrained, event.reading, event.attribute, event.modifiers)
    if event.difficulty is not None:
        line.append(f" against {event.difficulty}")
    if event.critical:
        twice = ", twice the effect" if event.critical == "success" else ""
        return line.append(": ").append(f"CRITICAL {event.critical.upper()}{twice}", GOOD if twice else BAD)
    if event.success is None:
        return line
    return line.append(": ").append(*(("success", GOOD) if event.success else ("failure", BAD)))


def _drama(event: e.DramaSpent) -> str:
    points = counted(abs(event.change), "drama point")
    test = "the test" if event.on in (None, event.who) else f"{event.on}'s test"
    does = f"{'for' if event.change >= 0 else 'against'} {test}"
    return f"{event.who} spends {points} {does}, and has {event.left}." if event.who else f"{points} {does}."


def _capital(sentence: str) -> str:
    return f"T{sentence[1:]}" if sentence.startswith("the ") else sentence


def _by(margin: int | None) -> str:
    return f" by {margin}" if margin else ""


def _contest(event: e.Contest) -> str:
    return _capital(f"{event.first if event.success else event.second} wins{_by(event.margin)}.")


def _attack(event: e.Attack) -> str:
    weapon = f" with the {event.weapon}" if event.weapon else ""
    return _capital(f"{event.attacker} {'hits' if event.hit else 'misses'} {event.target}{weapon}{_by(event.margin)}.")


def _damage(event: e.Damage) -> Text:
    amount = f"{event.damage:,} {event.scale.title()}"
    line = Text(f"{event.who or 'The target'} loses {amount}", "bold")
    if event.who:
        line = Text.assemble(line, f" ({event.left:,}/{event.most:,} left)")
        line.append(("" if event.left else " · WRECKED" if event.scale == "integrity" else " · DOWN"), BAD)
    if not event.rolled_on:
        return line
    count = max(0, sum(part.amount for part in event.pool))
    steps = [f"{_dice(count)} ({_terms(event.pool)[3:]}) rolled {event.rolled}" if event.pool else str(event.rolled)]
    dealt = event.rolled * (1 + event.doubled)
    steps[0] += f", doubled to {dealt}" if event.doubled else ""
    if event.rolled_on != event.scale:
        there = rescaled(dealt, event.rolled_on, event.scale)
        steps = [f"{steps[0]} {event.rolled_on.title()}", f"which is {there:,} {event.scale.title()}"]
    steps += [f"less {event.armour} armour"] if event.armour else []
    return Text.assemble(line, (f"\n{', '.join(steps)}" if event.pool or len(steps) > 1 else "", QUIET))


def _failure(event: e.SystemFailure) -> Text:
    if event.text is None:
        return Text(f"A system failure check is due for {event.who}.", NOTICE)
    return Text.assemble((f"{event.who}, system failure {event.roll}: ", NOTICE), event.text)


def _initiative(event: e.Initiative) -> Text:
    sums = "" if event.total is None else f" {event.roll} + {event.reflex} = {event.total}"
    return Text.assemble(f"{event.place}. ", (event.who, "bold"), (sums, QUIET))


def _declared(event: e.Declared) -> str:
    cost = f", each {event.penalty} dice short" if event.penalty else ""
    limbs = f" Those beyond its Actions are for the {joined(event.limbs)} only." if event.limbs else ""
    return f"{event.who} declares {counted(event.actions, 'action')}{cost}.{limbs}"


def turn_order(round_: int, passes: list[list[list[str]]]) -> str:
    lines = (", ".join(" with ".join(together) for together in each) for each in passes)
    return f"Round {round_}: " + "; then ".join(lines)


def _moved(event: e.Moved) -> str:
    height = f", altitude {event.altitude:,} yards" if event.altitude else ""
    moves = f"moves {event.yards:,} yards" if event.yards else "is"
    return f"{event.who} {moves} at {event.speed} mph{height}, with {event.yards_left:,} yards left this turn."


def vitals(sheet: Json) -> str:
    scale = "integrity" if sheet["mech"] else "vitality"
    parts = [f"{scale.title()} {sheet[scale]}/{sheet[f'max_{scale}']}"]
    parts += [] if sheet[scale] else ["wrecked" if sheet["mech"] else "down"]
    if not sheet["mech"]:
        parts.append(f"drama {sheet['drama']}")
    elif sheet["mech"]["pilot"]:
        parts.append(f"pilot {sheet['mech']['pilot']}")
    parts += [f"{sheet['speed']} mph"] if sheet["speed"] else []
    parts += [f"altitude {sheet['altitude']:,} yards"] if sheet["altitude"] else []
    return " · ".join(parts)


def _written(event: e.Written) -> Text:
    if event.sheet is None:
        return Text(f"{event.who}'s sheet is gone.")
    new = " (new, outside the party)" if event.hidden else " (new)"
    changes = " · ".join(f"{key} {value}" for key, value in event.changes.items())
    heading = Text.assemble((event.who, "bold"), new if event.new else "", changes and f": {changes}")
    return Text.assemble(heading, "\n", (vitals(event.sheet), QUIET))


def _hurt(event: dict[str, Any]) -> list[Mention]:
    if not (event["who"] and event["damage"]):
        return []
    return [Mention("hurt", event["who"], {"how": "badly" if 2 * event["left"] <= event["most"] else "lightly"})]


WORDINGS: list[Wording[Any]] = [
    openly(e.Tested, "Test", _test),
    openly(e.DramaSpent, "Drama", _drama),
    openly(e.Contest, "Result", _contest, secret=("margin",)),
    openly(e.Attack, "Result", _attack, secret=("margin",)),
    openly(e.Damage, "Damage", _damage, secret=("rolled", "rolled_on", "pool", "armour", "doubled"), told=_hurt),
    openly(
        e.Healed,
        "Mending",
        lambda event: (
            f"{event.who} regains {event.gain} {event.scale.title()} by {event.by} ({event.left}/{event.most})."
        ),
    ),
    openly(e.SystemFailure, "Systems", _failure, secret=("roll", "text")),
    openly(e.Initiative, "Initiative", _initiative, secret=("roll", "reflex", "total")),
    openly(e.Declared, "Actions", _declared),
    Wording(e.Sequence, "Order", lambda event: turn_order(event.round, event.passes)),
    openly(e.Moved, "Move", _moved),
    Wording(
        e.Written,
        "Sheet",
        _written,
        ("who",),
        lambda event: f"{event['who']}'s sheet has changed.",
        lambda event: not event["hidden"],
    ),
    openly(e.Note, "Note", lambda event: event.text),
]


def sheet_page(name: str, sheet: dict[str, Any]) -> RenderableType:
    fighting = [f"Reflex {sheet['reflex']}", f"Actions {sheet['actions']}", f"armour {sheet['armour']}d10"]
    fighting += [f"strength bonus {sheet['strength_bonus']:+}d10"] if sheet["strength_bonus"] else []
    mech, skills = sheet["mech"], sorted(sheet["skills"].items())
    mending = {"damage control": mech["damage_control"] if mech else "0", "regeneration": sheet["regeneration"]}
    rows = [
        ("Attributes", [f"{key} {sheet[key.lower()]}" for key in ATTRIBUTES]),
        ("Skills", [f"{skill} {each['dice']} + {each['attribute'] or '?'}" for skill, each in skills]),
        ("Combat", fighting),
        *(("Weapons", [weapon_line(*weapon)]) for weapon in sheet["weapons"].items()),
        ("Each round", [f"{by} {amount}" for by, amount in mending.items() if amount != "0"]),
        ("Trail", ["makes the day's checks with this sheet"] if sheet["trail"] else []),
    ]
    if mech:
        strength = f"Strength {sheet['strength'] * STRENGTH_SCALE} against people"
        turns = f"acceleration {mech['turns_to_top']}/{mech['turns_to_stop']}"
        rows.append(("Frame", [sheet["size"], *mech["limbs"], f"carries {mech['carries']:,} lb", strength]))
        rows.append(("Movement", [f"top speed {mech['top_speed']} mph", turns]))
    heading = Text.assemble((name, "bold"), f" · {vitals(sheet)}")
    return Group(heading, grid((label, " · ".join(parts)) for label, parts in rows if parts))


def weapon_line(name: str, weapon: dict[str, Any]) -> str:
    bonus = {True: "with the strength bonus", False: "no strength bonus", None: None}[weapon["strength_bonus"]]
    reach = weapon["range"] and f"{weapon['range']:,} yards"
    notes = (weapon["kind"], weapon["skill"], weapon["scale"], reach, weapon["limb"], bonus)
    return " · ".join([f"{name} +{weapon['dice']}d10", *filter(None, notes)])
