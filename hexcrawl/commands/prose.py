"""Show, check and change the words that are read aloud."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument

from hexcrawl.calls import Call, FileOr, Group, command
from hexcrawl.calls.call import Verbatim
from hexcrawl.campaign.telling import PROSE
from hexcrawl.expedition.core.events import Ruling
from hexcrawl.expedition.core.turn import Turn
from hexcrawl.formats.prose.reading import BUNDLED, MODULE_TEXTS, bundled_text, read_prose, usual_prose, whole_prose
from hexcrawl.formats.prose.topics import ALL_TOPICS, values_of
from hexcrawl.names import counted, find, match
from hexcrawl.plugins.registry import load_installed
from hexcrawl.rules.loading import load_rules
from hexcrawl.rules.schema import Ruleset
from hexcrawl.views.document import Row, Rows

GROUP = Group("The world")
Source = Annotated[str, Argument(help=f"A prose file, or one of ours: {', '.join(BUNDLED)}."), FileOr(tuple(BUNDLED))]


def _read(source: str, rules: Ruleset) -> tuple[str, list[str]]:
    load_installed()
    return (f"extends {name}", []) if (name := find(source, BUNDLED)) else read_prose(Path(source), rules)


def _lines_in(text: str) -> int:
    return sum(len(block.lines) for blocks in whole_prose(text).topics.values() for block in blocks)


@command(players=False)
def show(
    call: Call,
    name: Annotated[
        str | None, Argument(help=f"A module, or one of ours: {', '.join(BUNDLED)}. Else the campaign's.")
    ] = None,
) -> None:
    """Print a prose file, to read or to start your own from."""
    if name:
        load_installed()
        name = match(name, [*BUNDLED, *MODULE_TEXTS], "bundled prose", public=True)
        text = bundled_text(name) if name in BUNDLED else MODULE_TEXTS[name]
    else:
        with call.reading() as state:
            text = state.records.shelf(PROSE).get("") or usual_prose(state.rules)
        if "\n" not in text.strip() and (base := whole_prose(text).extends) in BUNDLED:
            text = bundled_text(base)
    call.show({"text": text}, lambda: Verbatim(text))


@command(players=False)
def topics(call: Call) -> None:
    """List what prose can be about, with each topic's blanks and conditions."""
    load_installed()
    listed = [
        {
            "topic": name,
            "told": topic.told,
            "colour": topic.colour,
            "blanks": topic.blanks.split(),
            "conditions": {each: values_of(name, each) for each in topic.choices},
        }
        for name, topic in ALL_TOPICS.items()
    ]

    def said(name: str) -> str:
        topic = ALL_TOPICS[name]
        conditions = [f"{each}={', '.join(values_of(name, each)) or 'NAME'}" for each in topic.choices]
        blanks = [f"{{{blank}}}" for blank in topic.blanks.split()]
        return " ".join([topic.told + (" (colour)." if topic.colour else "."), *blanks, *conditions])

    call.show({"topics": listed}, lambda: Rows(*(Row(name, said(name), name) for name in ALL_TOPICS)))


@command(players=False)
def check(call: Call, file: Source) -> None:
    """Find the mistakes in a prose file. Nothing is saved."""
    with call.reading() if call.has_campaign else nullcontext() as state:
        text, warnings = _read(file, state.rules if state else load_rules())
    lines = _lines_in(text)
    said = f"{file} is sound: {counted(lines, 'line')}, with those that it builds on."
    call.show({"lines": lines, "warnings": warnings}, lambda: said)
    call.warn(*warnings)


@command(changes=True, players=False)
def set_(call: Call, file: Source) -> None:
    """Tell the days to come in other words. Days already played keep theirs."""

    def act(turn: Turn) -> None:
        text, warnings = _read(file, turn.state.rules)
        turn.state.records.shelf(PROSE).put("", text)
        turn.warnings += warnings
        turn.emit(Ruling.of("prose", file=Path(file).name))

    call.report(call.operate(act))
