"""The entry point, and the module on the trail: an expedition is a mission, and the hub is its refuge."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from hexcrawl.module_api import Board, Check, Defeat, Encounter, Member, Module, State, Test, Today, Turn, find, meet
from hexcrawl.modules.heranca.checks import count_hits, player_throws, pool
from hexcrawl.modules.heranca.events import Overtaken, Quiet
from hexcrawl.modules.heranca.glance import brief
from hexcrawl.modules.heranca.health import change_marker, face_horror
from hexcrawl.modules.heranca.horde import leave_horde_behind
from hexcrawl.modules.heranca.missions import end, overtake
from hexcrawl.modules.heranca.noise import count_down, make_noise
from hexcrawl.modules.heranca.play import Play
from hexcrawl.modules.heranca.prose import LINES, TOLD, TOPICS
from hexcrawl.modules.heranca.records import GROUP, SETTINGS, SHEETS, Survivor
from hexcrawl.modules.heranca.summary import SHEET_KEYS, sheet_of, status_of
from hexcrawl.modules.heranca.wording import WORDINGS

_ROLLS = dict.fromkeys(("noise", "horde", "sight", "madness"), 6)


class Heranca(Module):
    name = "heranca"
    summary = "Noise, hordes and the refuge, for A Herança de Cthulhu."
    commands = "hexcrawl.modules.heranca.commands"
    settings = SETTINGS
    events = tuple(replace(wording, told=TOLD.get(wording.event)) for wording in WORDINGS)
    topics = TOPICS
    prose = LINES
    rolls = _ROLLS
    public_sheet = (*SHEET_KEYS, "unfit")

    def sheet(self, state: State, member: Member) -> dict[str, Any] | None:
        survivor = SHEETS.get(state, member)
        return sheet_of(survivor) if survivor else None

    def unfit(self, state: State, member: Member) -> str | None:
        survivor = SHEETS.get(state, member)
        return "down" if survivor and not survivor.health else None

    def status(self, state: State) -> dict[str, Any]:
        return status_of(state)

    def status_for_players(self, status: dict[str, Any]) -> dict[str, Any]:
        return status

    def status_lines(self, status: dict[str, Any], sheets: Mapping[str, dict[str, Any]]) -> Iterable[str]:
        return brief(status)

    def board(self, state: State, *, players: bool) -> Board | None:
        from hexcrawl.modules.heranca.board.picture import picture_of

        group = GROUP.read(state)
        return None if players and not (group.board or group.on_boards) else picture_of(state)

    def dawn(self, turn: Turn, today: Today) -> None:
        _new_day(Play(turn))

    def after_phase(self, turn: Turn, today: Today, phase: str) -> None:
        if phase == "encounters":
            _evening(Play(turn), today)
        elif phase == "meal":
            _meal(Play(turn), [member.name for member in today.travellers if member.id in today.hungry])
        elif phase == "arrival":
            _check_call(Play(turn))

    def return_day(self, turn: Turn, hungry: list[str]) -> None:
        _new_day(play := Play(turn))
        _quiet_day(play)
        _meal(play, hungry)

    def check(self, turn: Turn, test: Test) -> Check | None:
        """Pace, exhaustion and rulings shift the DC. Advantage is a die more, and disadvantage a die less."""
        sheet = SHEETS.get(turn.state, test.who)
        if not (sheet and sheet.checks):
            return None
        play = Play(turn)
        wits = test.purpose in ("navigation", "forage")
        dc = test.dc - sum(modifier.amount for modifier in test.modifiers)
        against = 4 if dc <= 10 else 5 if dc <= 15 else 6
        count = pool(play, sheet, "intellect" if wits else "strength", extra=test.advantage)
        faces = player_throws(play.dice, test.roll, count)
        rolled = ", ".join(map(str, faces)) or "with no dice"
        account = f"{'Intellect' if wits else 'Strength'} {rolled} against {against}"
        best = max(faces, default=0)
        return Check(best, count_hits(faces, against) > 0, best, advantage=test.advantage, system=account)

    def encounter(self, turn: Turn, encounter: Encounter) -> None:
        """A row with a sanity loss is a horror. It is worth 1 madness, or more if the box knows its creature."""
        play = Play(turn)
        if encounter.sanity and (watchers := _travelling(play)):
            monsters = play.box.monsters
            names = (find(each, monsters, plural=True) for each in encounter.creatures)
            known = [monsters[name].madness for name in names if name]
            for sheet in watchers:
                face_horror(play, sheet, max([1, *known]))

    def fight(self, turn: Turn, defeat: Defeat) -> None:
        make_noise(Play(turn), 1, "the fight", lambda: meet(turn))

    def homecoming(self, turn: Turn) -> None:
        play = Play(turn)
        if play.alarm.noise or play.group.mission:
            end(play)

    def reshuffle(self, turn: Turn) -> None:
        if mission := GROUP.read(turn.state).mission:
            unseen = [place for place in mission.places if not place.seen]
            events = turn.dice.shuffled("events", sorted(place.event for place in unseen))
            for place, event in zip(unseen, events, strict=True):
                place.event = event


def _new_day(play: Play) -> None:
    leave_horde_behind(play)
    _check_call(play)
    count_down(play)


def _check_call(play: Play) -> None:
    """The Call ends at the hub, or takes the party on the evening of its sixth day."""
    if play.alarm.call is not None and play.state.party.hex == play.state.world.hub and not play.group.mission:
        end(play)
    elif play.alarm.call == 0:
        caught = play.state.travellers()
        play.emit(Overtaken([member.name for member in caught]))
        overtake(play)
        for member in caught:
            member.status = "away"


def _evening(play: Play, today: Today) -> None:
    """After the day's own encounters, so that a wanderer leaves their dice alone."""

    def wanderer() -> None:
        if "encounters" not in today.plan.skip:
            meet(play.turn, today)

    make_noise(play, today.fire, "the fire", wanderer)
    make_noise(play, today.loud_rituals, "a ritual", wanderer)
    if not (today.fire or today.loud_rituals):
        _quiet_day(play)


def _quiet_day(play: Play) -> None:
    if play.alarm.noise and play.alarm.call is None:
        play.alarm.noise -= 1
        play.emit(Quiet(play.alarm.noise))


def _meal(play: Play, hungry: list[str]) -> None:
    """A day's food is a unit of food, so it also takes a marker off."""
    for sheet in _travelling(play):
        change_marker(play, sheet, "hunger", 1 if sheet.name in hungry else -1)


def _travelling(play: Play) -> list[Survivor]:
    return [sheet for sheet, member in play.travellers.items() if member.status == "active" and sheet.fate is None]
