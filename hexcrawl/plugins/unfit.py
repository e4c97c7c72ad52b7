"""Telling the table of a member who marches though a module's rules have laid them low."""

from collections.abc import Callable

from rich.text import Text

from hexcrawl.expedition.core.events import Event
from hexcrawl.expedition.core.member import Member
from hexcrawl.expedition.core.state import State
from hexcrawl.expedition.core.turn import Hooks, Turn
from hexcrawl.expedition.day.today import Today
from hexcrawl.plugins.module import Module, openly
from hexcrawl.views.prose.story import Mention
from hexcrawl.views.text import BAD


class Unfit(Event, tag="module.unfit"):
    who: str
    why: str
    hidden: bool = False

    @property
    def interrupts(self) -> str | None:
        """A halt for no reason that the players can see would tell them that there is one."""
        return None if self.hidden else "health"


def _said(event: Unfit) -> Text:
    return Text(f"{event.who} is {event.why}, and cannot march unaided.", BAD)


WORDING = openly(Unfit, "Health", _said, told=lambda seen: [Mention("unfit", seen["who"], blanks={"why": seen["why"]})])


def watch(module: Module, unfit: Callable[[State, Member], str | None], hooks: Hooks) -> None:
    def fallen(state: State) -> list[Unfit]:
        hidden = "unfit" not in module.public_sheet
        return [Unfit(member.name, why, hidden) for member in state.active() if (why := unfit(state, member))]

    def after(turn: Turn, today: Today, phase: str) -> None:
        if phase == "march" and today.steps:
            for event in fallen(turn.state):
                turn.emit(event)

    def on_return(turn: Turn, hungry: list[str]) -> None:
        """A fast return has no card for each day."""
        turn.warnings += [_said(event).plain for event in fallen(turn.state)]

    hooks.unfit.add(unfit, module.name, module.priority)
    hooks.after.add(after, module.name, module.priority)
    hooks.return_day.add(on_return, module.name, module.priority)
