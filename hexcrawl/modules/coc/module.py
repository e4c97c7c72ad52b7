"""The entry point, and the module on an expedition: dawn, horrors, the day's checks and the hub."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from hexcrawl.module_api import (
    Check,
    Encounter,
    EncounterRecord,
    HexcrawlError,
    Member,
    Module,
    Remark,
    State,
    Test,
    Today,
    Turn,
)
from hexcrawl.modules.coc import sanity
from hexcrawl.modules.coc.attempts import RECENT, prepare, tick
from hexcrawl.modules.coc.combat import CocCombat
from hexcrawl.modules.coc.contests import extra_dice
from hexcrawl.modules.coc.events import Note
from hexcrawl.modules.coc.percentile import throw
from hexcrawl.modules.coc.prose import LINES, TOPICS
from hexcrawl.modules.coc.sheet import CAST, PUBLIC_KEYS, SETTINGS, condition_of, playable, summary
from hexcrawl.modules.coc.wording import WORDINGS, vitals
from hexcrawl.modules.coc.wounds import convalesce, heal

_ROLLS = {**sanity.ROLLS, **sanity.DEVELOPMENT_ROLLS, "tens": None, "recovery": 100, "heal": None}
_SKILLS = {"navigation": "Navigate", "forage": "Survival"}


class Coc(Module):
    name = "coc"
    summary = "Percentile checks, sanity and wounds, for Call of Cthulhu."
    commands = "hexcrawl.modules.coc.commands"
    settings = SETTINGS
    events = WORDINGS
    topics = TOPICS
    prose = LINES
    rolls = _ROLLS
    combat = CocCombat(CAST)
    sheet_actions: ClassVar = {
        "Check": ("check", "who", {"skill": "Skill", "difficulty": "Difficulty", "roll": "Die, if rolled"}),
        "Sanity": ("san", "name", {"loss": "Loss, as in 0/1d4", "roll": "Die, if rolled"}),
        "Spend Luck": ("luck", "name", {}),
        "Push": ("push", "name", {"approach": "What they try", "stakes": "What is at stake"}),
        "Damage": ("damage", "name", {"amount": "Amount"}),
        "Heal": ("heal", "name", {"amount": "Amount"}),
        "Arm": ("weapon", "name", {"weapon": "Weapon", "damage": "Damage", "skill": "Skill", "firearm": "A firearm"}),
        "Write": ("sheet", "name", {"values": "Figures, as in pow=60 dodge=45"}),
    }
    public_sheet = (*PUBLIC_KEYS, "unfit")

    def sheet(self, state: State, member: Member) -> dict[str, Any] | None:
        who = CAST.of(state, member)
        return summary(who) if who else None

    def numbers(self, state: State, member: Member) -> Mapping[str, int]:
        who = CAST.of(state, member)
        return who.sheet.values() if who else {}

    def unfit(self, state: State, member: Member) -> str | None:
        if (who := CAST.of(state, member)) is None:
            return None
        if (condition := condition_of(who)) != "conscious":
            return "barely stabilised" if condition == "stabilised" else condition
        return None if who.sheet.san else "permanently insane"

    def status_lines(self, status: dict[str, Any], sheets: Mapping[str, dict[str, Any]]) -> Iterable[str]:
        for name, sheet in sheets.items():
            # The day's prose gives no numbers, so this is where the players' page has the loss.
            lost = f" · {sheet['lost_today']} SAN lost today" if sheet["lost_today"] else ""
            yield f"{name}: {vitals(sheet)}{lost}"

    def dawn(self, turn: Turn, today: Today) -> None:
        _new_day(turn, sheltered=bool(today.here.haven))

    def return_day(self, turn: Turn, hungry: list[str]) -> None:
        _new_day(turn, sheltered=False)

    def check(self, turn: Turn, test: Test) -> Check | None:
        who = CAST.of(turn.state, test.who)
        if who is None or not who.sheet.trail:
            return None
        dc = test.dc - sum(modifier.amount for modifier in test.modifiers)
        difficulty = "regular" if dc <= 15 else "hard" if dc <= 20 else "extreme"
        skill = _SKILLS.get(test.purpose, "CON")
        task = prepare(turn.state, who, skill, difficulty=difficulty, bonus=test.advantage).task
        face, _ = throw(turn.dice, task.bonus, test.roll, who.name)
        success = task.passes(task.level(face))
        if success:
            tick(who, skill, task)
        shifted = f" at DC {dc}" if dc != test.dc else ""
        account = f"rolled {face:02} against {skill} {task.needed}, {difficulty}{shifted}{extra_dice(task.bonus)}"
        return Check(face, success, face, test.modifiers, test.advantage, account)

    def encounter(self, turn: Turn, encounter: Encounter) -> None:
        # What has no creatures, or is only forecast, has no later moment at which it is seen.
        if encounter.id and any(encounter.creatures.values()) and SETTINGS.read(turn.state).san_on_sight:
            encounter.on_sight = True
        else:
            _horror(turn, encounter)

    def sighting(self, turn: Turn, encounter: EncounterRecord) -> None:
        if encounter.on_sight:
            _horror(turn, encounter)

    def settlement(self, turn: Turn) -> None:
        for who in playable(turn.state):
            sanity.develop(turn, who)


def _horror(turn: Turn, encounter: Encounter | EncounterRecord) -> None:
    witnesses = [who for who in playable(turn.state) if condition_of(who) == "conscious"] if encounter.sanity else []
    if not (encounter.sanity and witnesses):
        return
    try:
        stake = sanity.read_stake(encounter.sanity)
    except HexcrawlError as error:
        # A slip in a table is no reason to lose the day.
        turn.warnings.append(Remark(f"No SAN was rolled for {encounter.table} {encounter.roll}. ", error.said))
        return
    sanity.roll_sanity(turn, witnesses, stake)


def _new_day(turn: Turn, *, sheltered: bool) -> None:
    RECENT.put(turn.state, None)
    for who in CAST.everyone(turn.state):
        sheet, condition = who.sheet, condition_of(who)
        sheet.dawn_san, sheet.lost_today, sheet.dived = None, 0, False
        if who.member is None or condition == "dead":
            continue
        if condition in ("dying", "stabilised"):
            turn.emit(
                Note(f"{who.name} is still {condition}: `coc round`, `coc first-aid`, `coc medicine`.", secret=True)
            )
        elif sheet.body.major_wound:
            convalesce(turn, who, sheltered=sheltered)
        elif sheet.body.hurt:
            heal(turn, who, "1", "rest")
