"""What each release stored and printed, held against this version."""

import gzip
import json
import shutil
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path

import pytest

from hexcrawl.campaign.session import Session
from tests.releases.record import HERE, answer, listed, promised, surface
from tests.store.sample import stored

WORDING = ("/aloud", "/afterwards", "/heading", "/summary")
"""Sentences may be reworded. All other values must stay."""


@pytest.fixture(params=sorted(path.name for path in HERE.glob("[0-9]*")))
def release(request, hexcrawl):
    """Its answers, with its files unpacked in the current folder as `released.*`."""
    for packed in (HERE / request.param).glob("*.gz"):
        Path(packed.stem.replace("campaign", "released")).write_bytes(gzip.decompress(packed.read_bytes()))
    return {**json.loads(Path("answers.json").read_text()), "version": request.param}


def use_released_tables(monkeypatch):
    """Have `new` deal the tables of 0.1.0, with no memory. A recorded result hangs on its row, and today's are more."""
    packed = HERE.parent / "house_rules" / "played" / "chult.hexcrawl.gz"
    Path("tables.hexcrawl").write_bytes(gzip.decompress(packed.read_bytes()))
    session = Session.open("tables.hexcrawl")
    with session.reading() as state:
        tables = {place: state.table(name) for place, name in state.world.tables.items()}
    session.close()
    monkeypatch.setattr("hexcrawl.commands.new.encounter_tables", lambda: tables)
    monkeypatch.setattr("hexcrawl.commands.new.USUAL_MEMORY", 0)


def leaves(document, path=""):
    if isinstance(document, dict | list):
        for key, value in document.items() if isinstance(document, dict) else enumerate(document):
            yield from leaves(value, f"{path}/{key}")
    else:
        yield path, None if path.endswith(WORDING) else document


def keys(document, path=""):
    """The path of every key. Lists count as one, except that each kind of event has its own keys."""
    if isinstance(document, list):
        for item in document:
            yield from keys(item, f"{path}[{item.get('kind', '') if isinstance(item, dict) else ''}]")
    elif isinstance(document, dict):
        for key, value in document.items():
            yield f"{path}/{key}"
            yield from keys(value, f"{path}/{key}")


def declared(made):
    """The attributes that only an instance or a subclass has."""
    inits = [vars(base).get("__init__") for base in made.__mro__]
    assigned = {name for init in inits if hasattr(init, "__code__") for name in init.__code__.co_names}
    return assigned | set(made.__annotations__)


@pytest.mark.parametrize("form", ["file", "export"])
def test_its_campaign_opens_whole_and_plays_on(hexcrawl, release, location, form):
    if form == "file" and "://" not in location:
        shutil.copy("released.hexcrawl", location)
    else:
        hexcrawl("restore", "released.hexcrawl" if form == "file" else "released.jsonl")
    reading = list(takewhile(lambda played: played[0] != "redo", release["afterwards"]))
    for line, then in reading:
        assert set(leaves(then)) - set(leaves(answer(line))) == set(), line
    if form == "export":
        # It is the very campaign that the file holds, which plays on below.
        hexcrawl.script("export restored.jsonl\nexport opened.jsonl -c released.hexcrawl")
        assert Path("restored.jsonl").read_bytes() == Path("opened.jsonl").read_bytes()
        return
    for line, then in release["afterwards"][len(reading) :]:
        assert set(keys(then)) - set(keys(answer(line))) == set(), line
    hexcrawl("check")


def test_the_first_operation_leaves_the_other_records_alone(hexcrawl, release):
    shutil.copy("released.hexcrawl", "campaign.hexcrawl")
    hexcrawl("check")
    before = set(stored("campaign.hexcrawl")[1])
    hexcrawl("note add Eels --party owls")
    assert {row[1] for row in before ^ set(stored("campaign.hexcrawl")[1]) if row[0] == "records"} == {"day-note"}


def test_its_history_can_still_be_undone(hexcrawl, release):
    shutil.copy("released.hexcrawl", "campaign.hexcrawl")
    formed = next(then["operation"] for line, then in release["making"] if line.startswith("party new"))
    hexcrawl(f"undo --to {formed} --party owls")
    status = hexcrawl.json("undo --to 1")["status"]
    assert (status["day"], status["members"], status["modules"]) == (1, [], {})
    hexcrawl("check")


def test_its_script_still_runs_and_gives_the_same_keys(hexcrawl, release, monkeypatch):
    if release["version"] == "0.1.0":
        use_released_tables(monkeypatch)
    shutil.copytree(HERE / "inputs", ".", dirs_exist_ok=True)
    for line, then in release["making"]:
        assert set(keys(then)) - set(keys(answer(line))) == set(), line


def test_no_command_flag_or_public_name_has_gone(release):
    assert set(release["surface"]) - surface() == set()


def test_the_list_of_public_names_is_whole_and_true(hexcrawl):
    names = listed()
    for package in {package for package, _ in names}:
        assert {name for home, name in names if home is package} == set(package.__all__)
    for (package, name), attributes in names.items():
        thing = getattr(package, name)
        for attribute in attributes:
            assert hasattr(thing, attribute) or attribute in declared(thing), (name, attribute)


def test_this_version_has_its_fixture():
    assert (HERE / version("hexcrawl") / "answers.json.gz").is_file()


def test_a_new_release_would_freeze_only_what_is_listed():
    frozen = promised()
    assert {"hexcrawl day --pace", "hexcrawl.Campaign.day(where)", "hexcrawl.module_api.Turn.gain(item)"} <= frozen
    assert not {"hexcrawl.module_api.Today.berries", "hexcrawl.module_api.Call.session"} & frozen
