"""The entry point."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from hexcrawl.module_api import Board, Mark, Member, Module, Reason, State, Today, Turn, label
from hexcrawl.modules.reign import sightings, trail
from hexcrawl.modules.reign.game import BOX, GAME, OLD_ONES, SANITY, SETTINGS
from hexcrawl.modules.reign.play import ROLLS
from hexcrawl.modules.reign.prose import LINES, TOLD, TOPICS
from hexcrawl.modules.reign.summary import for_players, summary
from hexcrawl.modules.reign.wording import WORDINGS


class Reign(Module):
    name = "reign"
    summary = "The cult's doom clock, for Pandemic: Reign of Cthulhu."
    commands = "hexcrawl.modules.reign.commands"
    settings = SETTINGS
    events = tuple(replace(wording, told=TOLD.get(wording.event)) for wording in WORDINGS)
    topics = TOPICS
    prose = LINES
    rolls = ROLLS
    public_sheet = ("sanity", "insane")

    def sheet(self, state: State, member: Member) -> dict[str, Any] | None:
        if member.animal or (game := trail.game_on_map(state)) is None:
            return None
        if trail.hunters(state, game) is not state:
            return None
        sanity = next((who.sanity for who in game.investigators if who.member == member.id), SANITY)
        return {"sanity": sanity, "insane": not sanity}

    def status(self, state: State) -> dict[str, Any]:
        return summary(state)

    def status_for_players(self, status: dict[str, Any]) -> dict[str, Any]:
        return for_players(status)

    def status_lines(self, status: dict[str, Any], sheets: Mapping[str, dict[str, Any]]) -> Iterable[str]:
        from hexcrawl.modules.reign.pages import headline

        if "sealed" in status:
            yield headline(status)
        if shaken := [
            f"{name} {sheet['sanity'] or 'insane'}" for name, sheet in sheets.items() if sheet["sanity"] < SANITY
        ]:
            yield f"sanity: {', '.join(shaken)}"

    def marks(self, state: State, *, players: bool) -> Iterable[Mark]:
        if (game := trail.game_on_map(state)) is None:
            return ()
        return sightings.marks(sightings.as_seen(state, game) if players else sightings.the_truth(game))

    def board(self, state: State, *, players: bool) -> Board | None:
        from hexcrawl.modules.reign.tabletop import tabletop

        return tabletop(state, players=players)

    def after_phase(self, turn: Turn, today: Today, phase: str) -> None:
        if phase == "march":
            trail.pass_through(turn, [label(step.to) for step in today.steps])
        elif phase == "rest":
            trail.nightfall(turn, label(turn.party.hex))

    def return_day(self, turn: Turn, hungry: list[str]) -> None:
        trail.day_of_return(turn)

    def encounter_chance(self, turn: Turn, today: Today, watch: str) -> Iterable[Reason]:
        game = trail.game_on_map(turn.state)
        if game and game.outcome != "won" and (count := game.cultists.get(label(turn.party.hex))):
            yield Reason(count * trail.CHANCE_PER_CULTIST, "cultists" if count > 1 else "cultist")

    def reshuffle(self, turn: Turn) -> None:
        if (game := GAME.get(turn.state)) and (box := BOX.get(turn.state)):
            awake = game.old_ones[: game.awakened]
            asleep = turn.dice.shuffled("reign old ones", sorted(box.old_ones.keys() - awake))
            game.old_ones = [*awake, *asleep][:OLD_ONES]
