import secrets
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace
from typer import Option

from hexcrawl.calls import Call, FileOr, command
from hexcrawl.campaign.result import Result
from hexcrawl.campaign.telling import PROSE
from hexcrawl.commands import _image
from hexcrawl.commands._files import Columns, LayoutName, Words, read_draft, report_import
from hexcrawl.commands.module import turn_on_for
from hexcrawl.errors import Flag, HexcrawlError, Remark, Run
from hexcrawl.expedition.core.events import Ruling
from hexcrawl.expedition.encounters.memory import USUAL_MEMORY, with_memory
from hexcrawl.expedition.party.status import status_of
from hexcrawl.expedition.rulings.founding import found
from hexcrawl.formats.house_rules import read_rules
from hexcrawl.formats.leads import lay_leads
from hexcrawl.formats.maps.picture import is_picture
from hexcrawl.formats.maps.reading import map_path
from hexcrawl.formats.maps.report import contents
from hexcrawl.formats.settings import (
    JUNGLE_TOWN,
    NAMES,
    find_setting,
    lay_creatures,
    lay_tables,
    lay_town,
    name_the_places,
)
from hexcrawl.formats.tables.placing import encounter_tables
from hexcrawl.names import fold
from hexcrawl.plugins.registry import load_installed
from hexcrawl.records import MemorySource, Records
from hexcrawl.rules.bundle import JUNGLE_RULES
from hexcrawl.script import with_options
from hexcrawl.store.log import Log, Step
from hexcrawl.store.opening import creating, refuse_to_overwrite
from hexcrawl.views.document import Next, Row
from hexcrawl.views.party.status import position
from hexcrawl.world.coords import label, layout_named
from hexcrawl.world.hexes import blank_map


@command("Getting started", changes=True, local=True)
def new(
    call: Call,
    setting: Annotated[
        str | None,
        Option(metavar="NAME|FOLDER", help=f"Rules, map, tables and prose: {', '.join(NAMES)}, or your own."),
        FileOr(NAMES),
    ] = None,
    map: Annotated[
        str | None, Option(metavar="FILE|NAME", help="Your own map, or a picture of it; else the setting's.")
    ] = None,
    blank: Annotated[
        str | None, Option(metavar="72x85", help="Hexes with no terrain, for a map kept on paper.")
    ] = None,
    rules: Annotated[
        str | None, Option(metavar="FILE|NAME", help="A ruleset or house rules; else the setting's.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same dice.")] = None,
    hub: Annotated[str | None, Option(metavar="HEX", help="Where expeditions start and are paid.")] = None,
    at: Annotated[str | None, Option(metavar="HEX", help="Where the party is now; else the hub.")] = None,
    day: Annotated[int, Option(metavar="N", help="The day about to be played.")] = 1,
    layout: LayoutName = None,
    word: Words = None,
    column: Columns = None,
    first: _image.First = None,
    wide: _image.Wide = None,
    align: _image.Align = None,
    preview: _image.Preview = None,
) -> None:
    """Start a campaign. It never overwrites one."""
    refuse_to_overwrite(call.path)
    if map is not None and blank is not None:
        raise HexcrawlError("bad-map", "Give either ", Flag("--map"), " or ", Flag("--blank"), ", not both.")
    chosen = find_setting(setting)
    ruleset = chosen.rules(rules) if chosen else read_rules(rules)
    if not chosen and rules is None:
        # `chult` itself must play as it did on its release.
        ruleset = replace(ruleset, march=replace(ruleset.march, stay_afloat=True), town=JUNGLE_TOWN)
    ruleset = with_memory(ruleset, USUAL_MEMORY)
    pictured = None
    if map is not None and is_picture(Path(map)):
        from hexcrawl.commands._pictured import Pictured

        if word or column:
            raise HexcrawlError("bad-map", Flag("--word" if word else "--column"), " is not for a picture.")
        _image.check_options(align, first, wide, preview)
        pictured = Pictured(_image.read(Path(map)), map, layout, first, wide, align)
        draft = pictured.draft
    elif first or wide or align or preview:
        flag = "--first" if first else "--wide" if wide else "--align" if align else "--preview"
        raise HexcrawlError("bad-map", Flag(flag), " is for a picture, given as ", Flag("--map", "PICTURE"), ".")
    elif blank is None:
        draft = read_draft(chosen.map() if chosen and map is None else map, ruleset, layout, word, column)
    else:
        draft = blank_map(blank, layout_named(layout) if layout else None)
    words = call.words
    if seed is None:
        seed = secrets.randbelow(10**12)
        words = with_options(words, ["--seed", str(seed)])
    records = Records(MemorySource())
    in_the_jungle = not chosen and ruleset.extends in JUNGLE_RULES
    state = found(records, draft, ruleset, encounter_tables() if in_the_jungle else {}, seed, day, hub, at)
    if chosen:
        draft.left_out += lay_tables(state, chosen, own_map=map is None and blank is None, own_rules=rules is None)
        if chosen.ours and (map or blank):
            draft.assumed += name_the_places(
                state, read_draft(chosen.map(), chosen.rules(None), None, None, None).hexes
            )
        draft.left_out += lay_creatures(state, chosen)
        if not chosen.ours:
            load_installed()
        prose, remarks = chosen.prose(ruleset)
        records.shelf(PROSE).put("", prose)
        draft.left_out += remarks
    elif not in_the_jungle:
        draft.left_out.append(Remark("There are no encounter tables yet. Add some: ", Run("table import FILE"), "."))
    lay_town(state)
    if map is None and blank is None:
        folder = chosen.folder if chosen else map_path(None).parent
        usual = chosen.rules(None) if chosen and rules else read_rules(None) if rules else ruleset
        draft.left_out += lay_leads(state, folder, own_rules=ruleset.extends == usual.extends)
    turn_on_for(state, ruleset)
    seen, steps = pictured.lay(state, preview) if pictured else ([], [])
    facts = {"hexes": len(draft.hexes), "hub": label(state.world.hub), "seed": seed, "rules": ruleset.name}
    made = Ruling.of(
        "new", **facts, read=contents(draft) + seen if map else [], assumed=draft.assumed, left_out=draft.left_out
    )
    made.day = day
    operation, warnings = None, draft.assumed + draft.left_out
    if not call.dry_run:
        changes = records.checkpoint()
        with creating(call.path) as database:
            database.apply(changes)
            operation = Log(database).append(state.scope, words, [Step.of(day, 0, [made], changes, "fixed")])
    if call.party and fold(call.party) != state.party.name:
        warnings.append(
            Remark(f"The first party is always {state.party.name}. Add others with ", Run("party new"), ".")
        )
    result = Result(operation=operation, events=[made], status=status_of(state), warnings=warnings)
    said = f"{call.name}: {made.text}"
    # A note on the hex where play begins is the opening scene.
    opening = [f"map info {label(state.party.hex)}"] if state.map[state.party.hex].note and not call.players else []
    hints = Next(steps or [*opening, "member add NAME --cash 50", "buy ration 20", "map show"])
    report_import(call, result, lambda status: [Row("campaign", said), Row("position", position(status)), hints])
