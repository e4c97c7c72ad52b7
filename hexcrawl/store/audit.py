"""Whether a campaign's history is whole, and leads to its records."""

import zlib
from collections.abc import Iterator

import msgspec

from hexcrawl.store.database import Database
from hexcrawl.store.log import STANDING, Log, Place, Step


def faults(database: Database) -> Iterator[str]:
    """Each as a clause. Every step that stands is played again, from nothing, on the records alone."""
    yield from database.damage()
    log = Log(database)
    operations = {number: party for number, (party, _) in log.operations().items()}
    replayed: dict[Place, str | None] = {}
    last = (0, 0)
    for step in log.every_step():
        if (step.operation, step.place) not in ((last[0] + 1, 0), (last[0], last[1] + 1)):
            yield f"history has a gap before operation {step.operation}"
        if step.operation != last[0] and operations.pop(step.operation, None) != step.party:
            yield f"operation {step.operation} has lost its command"
        last = (step.operation, step.place)
        yield from _replay(step, replayed)
    for operation in operations:
        yield f"operation {operation} has lost its steps"
    for kind, scope, key, data in database.records():
        if replayed.pop((kind, scope, key), None) != data:
            yield f"{_named((kind, scope, key))} is not what history makes it"
    for place, left in replayed.items():
        if left is not None:
            yield f"{_named(place)} is missing"


def _replay(step: Step, replayed: dict[Place, str | None]) -> Iterator[str]:
    try:
        _, changes = step.events, step.changes
    except (msgspec.DecodeError, zlib.error):
        yield f"operation {step.operation} cannot be read"
        return
    for change in changes if step.state in STANDING else ():
        place = (change.kind, change.scope, change.key)
        if replayed.get(place) != change.before:
            yield f"operation {step.operation} does not follow from those before it, in {_named(place)}"
        replayed[place] = change.after


def _named(place: Place) -> str:
    return "the record " + "/".join(filter(None, place))
