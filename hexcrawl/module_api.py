"""Everything that a module imports. docs/writing-a-module.md explains it."""

from rich.console import RenderableType

from hexcrawl.calls import Bundle, Group, command, pairs
from hexcrawl.calls.boards import play_on_board, show_board
from hexcrawl.calls.chances import Chances, WantsOdds, play_or_count, state_of
from hexcrawl.calls.reference import show_reference
from hexcrawl.dice.deck import Deck
from hexcrawl.dice.odds import odds
from hexcrawl.dice.rolling import bounds, roll
from hexcrawl.dice.source import Dice
from hexcrawl.dice.tables import draw
from hexcrawl.errors import Flag, HexcrawlError, Near, Remark, Run
from hexcrawl.expedition.bestiary.creature import Creature
from hexcrawl.expedition.core.events import Check, Encounter, Event, Reason
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Scene, Test, Turn
from hexcrawl.expedition.day.phases import encounters
from hexcrawl.expedition.day.plan import Plan
from hexcrawl.expedition.day.today import Today
from hexcrawl.expedition.economy.events import Defeat
from hexcrawl.expedition.encounters.records import EncounterRecord, encounter_numbered
from hexcrawl.expedition.fight import tracking as tracker
from hexcrawl.expedition.fight.combat import Strike, Vitals
from hexcrawl.expedition.fight.record import Fighter
from hexcrawl.expedition.party.recruiting import Traits, add_member
from hexcrawl.expedition.rulings.mapping import locate
from hexcrawl.expedition.travel.places import find_place
from hexcrawl.formats.files.text import read_text
from hexcrawl.formats.prose.topics import Topic
from hexcrawl.names import checked_name, checked_note, counted, find, fold, match
from hexcrawl.plugins.cast import Cast, Figure
from hexcrawl.plugins.combat import CastCombat as Combat
from hexcrawl.plugins.data import copy_data, read_data, save_page
from hexcrawl.plugins.fields import is_number, read_choice, read_dice, read_number, read_skill_name, read_switch
from hexcrawl.plugins.module import Module, Wording, openly
from hexcrawl.plugins.slots import MemberSlot, PartySlot, WorldSlot
from hexcrawl.released.call import Call
from hexcrawl.views.boards.parts import Board, Chip, Move, Panel, Piece, Space, Tone, Track, Wall
from hexcrawl.views.phrases import joined, sentence
from hexcrawl.views.prose.story import Mention
from hexcrawl.views.render.terminal import grid
from hexcrawl.views.text import BAD, GOOD, NOTICE, QUIET
from hexcrawl.world.coords import Coord, label
from hexcrawl.world.coords import parse as parse_hex
from hexcrawl.world.hexes import Mark

__all__ = [
    "BAD",
    "GOOD",
    "NOTICE",
    "QUIET",
    "Board",
    "Bundle",
    "Call",
    "Cast",
    "Chances",
    "Check",
    "Chip",
    "Combat",
    "Coord",
    "Creature",
    "Deck",
    "Defeat",
    "Dice",
    "Encounter",
    "EncounterRecord",
    "Event",
    "Fighter",
    "Figure",
    "Flag",
    "Group",
    "HexcrawlError",
    "Mark",
    "Member",
    "MemberSlot",
    "Mention",
    "Module",
    "Move",
    "Near",
    "Panel",
    "PartySlot",
    "Piece",
    "Reason",
    "Remark",
    "Run",
    "Scene",
    "Space",
    "State",
    "Strike",
    "Test",
    "Today",
    "Tone",
    "Topic",
    "Track",
    "Traits",
    "Turn",
    "Vitals",
    "Wall",
    "WantsOdds",
    "Wording",
    "WorldSlot",
    "add_member",
    "bounds",
    "checked_name",
    "checked_note",
    "command",
    "copy_data",
    "counted",
    "draw",
    "draw_board",
    "encounter_numbered",
    "find",
    "find_place",
    "fold",
    "grid",
    "is_number",
    "joined",
    "label",
    "locate",
    "match",
    "meet",
    "odds",
    "openly",
    "pairs",
    "parse_hex",
    "play_on_board",
    "play_or_count",
    "read_choice",
    "read_data",
    "read_dice",
    "read_number",
    "read_skill_name",
    "read_switch",
    "read_text",
    "roll",
    "save_page",
    "sentence",
    "show_board",
    "show_reference",
    "state_of",
    "tracker",
]


def meet(turn: Turn, today: Today | None = None) -> None:
    """One encounter on the spot. Inside a day, pass its `Today`."""
    state, at = turn.state, turn.party.hex
    today = today or Today(Plan(), "foot", at, state.map[at], state.active(), state.travellers(), 0)
    encounters.meet(turn, today, encounters.watches_in(state, today.here)[-1])


def draw_board(board: Board, *, panels: bool = True) -> RenderableType:
    """The board for a terminal, with its key, and then its panels and the moves on its bar."""
    from hexcrawl.views.boards.terminal import board_view

    return board_view(board, panels=panels)
