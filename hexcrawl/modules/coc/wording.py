"""How each event reads: a row for the Keeper, and a sentence for the players. And a sheet at a glance."""

from collections.abc import Callable, Iterable
from shlex import quote
from typing import Any, TypeVar

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from hexcrawl.module_api import BAD, GOOD, NOTICE, QUIET, Mention, Wording, grid, joined
from hexcrawl.modules.coc import events as e
from hexcrawl.modules.coc import prose
from hexcrawl.modules.coc.contests import extra_dice
from hexcrawl.modules.coc.percentile import thresholds
from hexcrawl.modules.coc.sheet import CHARACTERISTICS
from hexcrawl.modules.coc.wounds import TREATMENTS

E = TypeVar("E", bound=e.Happening)
Json = dict[str, Any]

_LEVELS = {"critical": "CRITICAL", "fumble": "FUMBLE", "failure": "failure"}
_CONDITIONS = {
    "unconscious": "falls unconscious",
    "dying": "is dying",
    "stabilised": "is stabilised, and needs Medicine",
    "dead": "is dead",
}


def _verdict(level: str, success: bool, difficulty: str) -> str:
    if success or level in ("failure", "fumble"):
        return _LEVELS.get(level, f"{level} success")
    return f"failure ({level}, not {difficulty})"


def _price(cost: int, level: str | None) -> str:
    return f"{cost} Luck would {f'make it {level}' if level else 'pass'}"


def _check(event: e.Checked) -> Text:
    subject = " ".join(filter(None, (event.who and f"{event.who},", event.skill, thresholds(event.value))))
    harder = f", {event.difficulty}" if event.difficulty != "regular" else ""
    offered = f" (of {', '.join(f'{total:02}' for total in event.totals)})" if event.bonus else ""
    line = Text.assemble(
        f"{subject}{harder}{extra_dice(event.bonus)}: ", (f"{event.roll:02}", "bold"), (offered, QUIET)
    )
    line.append(", ").append(_verdict(event.level, event.success, event.difficulty), GOOD if event.success else BAD)
    if event.luck_cost and not event.secret:
        held = "" if event.luck is None else f" (has {event.luck})"
        on = f", with --on {quote(event.luck_on)}" if event.luck_on else ""
        line.append(f"\n{_price(event.luck_cost, event.luck_buys)}{held}{on}", QUIET)
    if event.pushed and not event.success:
        line.append("\nThe push failed: the stakes come due.", NOTICE)
    return line.append(" · tick" if event.tick else "", QUIET)


def _check_aloud(event: Json) -> str:
    if event["who"] and any(event["skill"] == skill for skill, _ in TREATMENTS.values()):
        return f"{event['who']} tries {event['skill']}{'' if event['success'] else ', in vain'}."
    roller = f"{event['who']} rolls" if event["who"] else "The dice show"
    skill = f" for {event['skill']}" if event["skill"] else ""
    price = f" {_price(event['luck_cost'], event.get('luck_buys'))}." if event["luck_cost"] else ""
    verdict = _verdict(event["level"], event["success"], event["difficulty"]).lower()
    return f"{roller} {event['roll']:02}{skill}: {verdict}.{price}"


def _luck(event: e.LuckSpent) -> Text:
    spared = f"\nThe harm to {event.taken_back} is taken back." if event.taken_back else ""
    spends = f"{event.who} spends {event.spent}: {event.skill or 'the roll'} becomes {event.roll:02}, "
    return Text.assemble(spends, (f"{event.level} success", GOOD), (f" · {event.luck} left", QUIET), spared)


def _opposed(event: Json) -> str:
    if not event["winner"]:
        return "Stalemate."
    return _sentence(f"{event['winner']} wins{', on the higher skill' if event.get('by') == 'skill' else ''}")


def _sanity(event: e.SanityRoll) -> Text:
    verdict = ("holds", GOOD) if event.success else ("FUMBLE" if event.level == "fumble" else "fails", BAD)
    line = Text.assemble(f"{event.who or 'Rolled'} {event.roll:02} against {event.against} ({event.stake}): ", verdict)
    if not event.loss:
        return line.append(", no loss")
    line.append(f", loses {event.loss} → SAN {event.san}", "bold")
    if not event.san:
        return line.append("\nPERMANENTLY INSANE: can no longer be played", BAD)
    line.append(f" · {event.reaction or 'reacts'}", "" if event.reaction else QUIET)
    if event.lost_today < event.limit <= 2 * event.lost_today:
        line.append(f"\n  {event.limit - event.lost_today} more today brings indefinite insanity", QUIET)
    if event.int_roll is not None:
        outcome = ("understands: TEMPORARY INSANITY", BAD) if event.temporary else ("shuts it out", GOOD)
        line.append(f"\n  INT {event.int_roll:02} against {event.int_value}, ").append(*outcome)
    return line.append("\n  a fifth of SAN in one day: INDEFINITE INSANITY" if event.indefinite else "", BAD)


def _sanity_aloud(event: Json) -> str:
    who, together = event["who"] or "the witness", event.get("losses")
    losses = {who: event["loss"]} if together is None else together
    shaken = [f"{name} loses {loss} SAN" for name, loss in losses.items() if loss][:1]
    shaken += [f"{name} {loss}" for name, loss in losses.items() if loss][1:]
    steady = [name for name, loss in losses.items() if not loss]
    held = f"{joined(steady)} keep their nerve" if len(steady) > 1 else f"{steady[0]}'s nerve holds" if steady else ""
    said = ", but ".join(filter(None, (joined(shaken), held)))
    said = f"Faced with {event['cause']}, {said}" if said and event.get("cause") else said
    madness = "indefinitely" if event["indefinite"] else "temporarily" if event["temporary"] else ""
    madness = madness if event["san"] else "permanently"
    return " ".join(_sentence(each) for each in (said, madness and f"{who} is {madness} insane") if each)


def _sanity_lost(event: Json) -> str | None:
    insane = f" ({event['insanity']} insanity)" if event["insanity"] else ""
    return f"{event['who']} loses {event['loss']} SAN, leaving {event['san']}{insane}." if event["loss"] else None


def _attack(event: Json) -> str:
    attacker, target = event["attacker"], event["target"] or "the target"
    weapon = f" with the {event['weapon']}" if event["weapon"] else ""
    if event["outcome"] == "countered":
        return _sentence(f"{target} fights back and hits {attacker}{weapon}")
    if goal := event.get("goal"):
        how = "fails" if event["outcome"] == "miss" else "works"
        return _sentence(f"{attacker}'s manoeuvre against {target} {how}: {goal}")
    if event["outcome"] == "miss":
        return _sentence(f"{attacker} misses {target}")
    return _sentence(f"{attacker} hits {target}{weapon}{', for maximum damage' if event['extreme'] else ''}")


def _attack_and_rider(event: e.Attack) -> Text:
    return Text.assemble(_attack(event.to_json()), (f"\n{event.rider}" if event.rider else "", NOTICE))


def _horror(event: e.Horror) -> Text:
    return Text(f"The {event.creature} costs {event.stake} SAN: `coc san all {event.stake.replace(' ', '')}`.", NOTICE)


def _wound(event: e.Wound) -> Text:
    rolled = str(event.rolled) if event.expression == str(event.rolled) else f"{event.expression} = {event.rolled}"
    sums = f"{rolled}, less {event.armour} armour" if event.armour else rolled
    sums += ", but no attack does it more" if event.limited else ""
    working = ("" if sums == str(event.damage) else f" ({sums})", QUIET)
    if event.who is None:
        return Text.assemble((f"{event.damage} damage", "bold"), working)
    line = Text.assemble((f"{event.who} takes {event.damage}", "bold"), working, f" → HP {event.hp}/{event.max_hp}")
    line.append(" · MAJOR WOUND" if event.major_wound and event.condition != "dead" else "", BAD)
    return line.append("" if event.condition == "conscious" else f" · {event.condition}".upper(), BAD)


def _wound_aloud(event: Json) -> str:
    if event["who"] is None:
        return f"That is {event['rolled']} damage."
    fate = f", and {_CONDITIONS[event['condition']]}" if event["condition"] in _CONDITIONS else ""
    return f"{event['who']} takes {event['damage']} damage{', a major wound' if event['major_wound'] else ''}{fate}."


def _changed(event: Json) -> str:
    if event["before"] != event["condition"]:
        return _sentence(f"{event['who']} {_CONDITIONS[event['condition']]}")
    return _sentence(f"{event['who']} {'stays conscious' if event['condition'] == 'conscious' else 'clings to life'}")


def _healed(event: Json) -> str:
    fate = " and is stabilised, but needs Medicine" if event["condition"] == "stabilised" else ""
    return f"{event['who']} regains {event['gain']} HP by {event['by']} ({event['hp']}/{event['max_hp']}){fate}."


def _recovery(event: e.Recovery) -> Text:
    rolled = f"{event.who}, a week with a major wound. CON {event.con}{extra_dice(event.bonus)}: {event.roll:02}, "
    verdict = _verdict(event.level, bool(event.gain), "regular"), GOOD if event.gain else BAD
    fate = "heals 1 HP a day from now on" if event.mended else "rolls again in a week"
    gain = f"regains {event.gain} → " if event.gain else ""
    return Text.assemble(rolled, verdict, f"\n{gain}HP {event.hp}/{event.max_hp}, and {fate}")


def _recovery_aloud(event: Json) -> str:
    state = "has closed" if event["mended"] else "is a little better" if event["gain"] else "is no better"
    return f"{event['who']}'s wound {state}."


def _recovered(event: Json) -> str:
    return f"{event['who']} regains {event['gain'] or 'no'} HP in a week ({event['hp']}/{event['max_hp']})."


def _developed(event: e.Developed) -> Text:
    outcome = (f"+{event.gain} → {event.value}", GOOD) if event.gain else ("no gain", QUIET)
    return Text.assemble(f"{event.who}, {event.skill} {event.before}: rolled {event.roll:02}, ", outcome)


def vitals(sheet: Json) -> str:
    parts = [f"SAN {sheet['san']}", f"HP {sheet['hp']}/{sheet['max_hp']}", f"Luck {sheet['luck']}"]
    parts += [sheet["insanity"] and f"{sheet['insanity']} insanity", "major wound" if sheet["major_wound"] else ""]
    parts += ["" if sheet["condition"] == "conscious" else sheet["condition"], sheet["bout"]]
    return " · ".join(filter(None, parts))


def _written(event: e.Written) -> Text:
    if event.sheet is None:
        return Text(f"{event.who}'s sheet is gone.")
    new = " (new, outside the party)" if event.secret else " (new)"
    changes = " · ".join(f"{key} {value}" for key, value in event.changes.items())
    return Text.assemble((event.who, "bold"), f"{new if event.new else ''}: {changes}\n", (vitals(event.sheet), QUIET))


def _place(event: e.Place) -> Text:
    dex = f"DEX {event.dex}{' with a readied firearm' if event.readied else ''}"
    return Text.assemble(f"{event.place}. ", (event.who, "bold"), (f" {dex}", QUIET), (f" {event.note or ''}", NOTICE))


def lead_line(lead: Json) -> str:
    knows = f": {lead['knows']}" if lead["knows"] else ""
    points = f" → {lead['points_to']}" if lead["points_to"] else ""
    return f"{lead['who']}{knows}{points} ({'certain' if lead['certain'] else 'uncertain'})"


def _note(event: Json) -> str:
    return _sentence((event.get("told") or event["text"]).removesuffix("."))


def _sentence(text: str) -> str:
    return f"{text[0].upper() + text[1:] if text.startswith(('the ', 'foe ')) else text}."


def _row(
    event: type[E],
    label: str,
    gm: Callable[[E], str | Text] | None,
    public: str,
    aloud: Callable[[Json], str | None],
    told: Callable[[Json], Iterable[Mention]] | None = None,
    figures: Callable[[Json], str | None] | None = None,
) -> Wording[E]:
    """Without a row of its own, the Keeper reads the players' sentence."""
    say: Callable[[E], str | Text | None] = gm or (lambda happening: aloud(happening.to_json()))
    return Wording(event, label, say, public.split(), aloud, lambda fields: not fields["secret"], told, figures)


WORDINGS: list[Wording[Any]] = [
    _row(
        e.Checked,
        "Check",
        _check,
        "who skill difficulty roll level success luck_cost luck_buys pushed dice",
        _check_aloud,
        lambda event: (),
    ),
    _row(
        e.LuckSpent,
        "Luck",
        _luck,
        "who skill spent luck roll level",
        lambda event: f"Luck is with {event['who']}.",
    ),
    _row(
        e.Pushed,
        "Push",
        lambda event: f"Approach: {event.approach}\nStakes: {event.stakes}",
        "who approach stakes",
        lambda event: f"The roll is pushed: {event['approach']}. At stake: {event['stakes']}.",
    ),
    _row(e.Opposed, "Result", None, "first second outcome winner", _opposed),
    _row(
        e.SanityRoll,
        "Sanity",
        _sanity,
        "who roll success loss san reaction temporary indefinite insanity cause losses",
        _sanity_aloud,
        prose.sanity,
        _sanity_lost,
    ),
    Wording(e.Horror, "Sanity", _horror),
    _row(
        e.SanityGained,
        "Sanity",
        None,
        "who gain san max_san",
        lambda event: f"{event['who']} regains {event['gain']} SAN ({event['san']} of at most {event['max_san']}).",
    ),
    _row(
        e.Bout,
        "Madness",
        None,
        "who bout",
        lambda event: f"{event['who']}: {event['bout']}." if event["bout"] else f"{event['who']}'s bout is over.",
    ),
    _row(e.Place, "Order", _place, "place who", lambda event: f"{event['place']}. {event['who']}."),
    _row(e.Attack, "Result", _attack_and_rider, "attacker target weapon defence outcome extreme goal", _attack),
    _row(e.Wound, "Damage", _wound, "who rolled hp max_hp major_wound condition damage", _wound_aloud, prose.wound),
    _row(e.Changed, "Result", None, "who before condition", _changed, prose.condition),
    _row(e.Healed, "Health", None, "who by gain hp max_hp condition", _healed, prose.healing),
    _row(
        e.Recovery,
        "Health",
        _recovery,
        "who roll level gain hp max_hp mended",
        _recovery_aloud,
        prose.recovery,
        _recovered,
    ),
    _row(
        e.Developed,
        "Develop",
        _developed,
        "who skill before roll gain value",
        lambda event: f"{event['who']}'s {event['skill']} rises to {event['value']}." if event["gain"] else None,
    ),
    _row(e.Written, "Sheet", _written, "who", lambda event: f"{event['who']}'s sheet has changed."),
    _row(e.Note, "Note", lambda event: event.text, "text told", _note),
    _row(
        e.LeadNoted,
        "Lead",
        lambda event: f"#{event.number} {event.change}: {lead_line(event.to_json())}",
        "number change who knows points_to certain",
        lambda event: f"Lead {event['change']}: {lead_line(event)}.",
    ),
]


def sheet_page(name: str, sheet: dict[str, Any]) -> RenderableType:
    bonus = sheet["damage_bonus"]
    ticks = sheet.get("ticks", ())
    rows: list[tuple[str, str | Text]] = [
        ("Mind", f"SAN at most {sheet['max_san']} · Cthulhu Mythos {sheet['mythos']} · MP {sheet['mp']}"),
        ("Body", f"damage bonus {bonus} · Build {sheet['build']} · MOV {sheet['mov']} · armour {sheet['armour']}"),
        *(("Weapons", weapon_line(*weapon)) for weapon in sheet["weapons"].items()),
    ]
    rows += [("Today", f"{sheet['lost_today']} SAN lost")] if sheet["lost_today"] else []
    rows += [("Ticks", Text(", ".join(ticks), NOTICE))] if ticks else []
    rows += [("Trail", "makes the day's checks with this sheet")] if sheet["trail"] else []
    parts: list[RenderableType] = [Text.assemble((name, "bold"), f" · {vitals(sheet)}")]
    parts.append(_Columns({key: sheet[key.lower()] for key in CHARACTERISTICS}, 4))
    if sheet["skills"]:
        parts += [Text(), _Columns(dict(sorted(sheet["skills"].items())), 2)]
    return Group(*parts, Text(), grid(rows))


def weapon_line(name: str, weapon: dict[str, Any]) -> str:
    bonus = {"full": " + damage bonus", "half": " + half damage bonus", "none": ""}[weapon["bonus"]]
    ammo = "" if weapon["ammo"] is None else f"ammo {weapon['ammo']}"
    reach = f"{weapon['range']:,} yards" if weapon.get("range") else ""
    notes = (weapon["skill"], "impales" if weapon["impales"] else "", reach, ammo)
    return " · ".join([f"{name} {weapon['damage']}{bonus}", *filter(None, notes)])


class _Columns:
    """So many figures `across`, or fewer where there is no room for them."""

    def __init__(self, values: dict[str, int], across: int) -> None:
        self._cells = [cell for name, value in values.items() for cell in (name, f"{thresholds(value)} ")]
        self._across = across

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        cells, across = self._cells, self._across
        widest = sum(max(map(len, cells[side::2]), default=0) + 1 for side in (0, 1))
        across = max(1, min(across, options.max_width // widest))
        table = Table.grid(padding=(0, 1))
        for _column in range(across):
            table.add_column(style="cyan", overflow="fold")
            table.add_column(justify="right", no_wrap=True)
        for start in range(0, len(cells), 2 * across):
            table.add_row(*map(Text, cells[start : start + 2 * across]))
        yield table
