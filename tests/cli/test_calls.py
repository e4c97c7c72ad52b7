"""What every command has in common: help, wrong calls, exit codes and a quick start."""

import subprocess
import sys

import pytest

from hexcrawl.cli.dispatch import root


def test_every_command_has_help_that_fits_the_screen(hexcrawl):
    for path in (" ".join(command.path) for command in root().walk()):
        usage, _, summary, *rest = hexcrawl(f"{path} --help").splitlines()
        assert usage.startswith(f"Usage: hexcrawl {path}") and summary, path
        assert all(len(line) <= 80 for line in (summary, *rest)), path


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("trvel", "Did you mean travel?"),
        ("day --pase slow", "Did you mean --pace?"),
        ("day --pace", "--pace needs a value"),
        ("buy", "ITEM is missing"),
        ("buy ration many", "not a whole number"),
        ("award --gold nan", "not a number"),
        ("day Port Royal", "Put quotes around"),
        ("day --roll navigation=high", "NAME=FACES"),
        ("day --adjust navigation", "NAME=CHANGE"),
    ],
)
def test_a_wrong_call_exits_2_and_says_why(outfitted, line, said):
    code, out, err = outfitted.attempt(line)
    assert (code, out) == (2, "") and said in err


def test_options_may_come_before_the_command(outfitted):
    assert outfitted("-c campaign.hexcrawl --json member LIST") == outfitted("member list --json")


def test_a_closed_pipe_is_no_traceback(environment):
    done = subprocess.run("hexcrawl schema | head -c 1", shell=True, env=environment, capture_output=True)
    assert (done.stdout, done.stderr) == (b"{", b"")


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("roll 1d20", {"hexcrawl.expedition.core.state"}),
        ("new --seed 1", {"starlette", "PIL"}),
        ("day S", {"hexcrawl.planning.forecast", "starlette", "PIL"}),
    ],
)
def test_a_command_imports_only_what_it_needs(hexcrawl, environment, line, unwanted):
    if line == "day S":
        hexcrawl.script("new --seed 1\nmember add Ana")
    code = f"import sys; from hexcrawl.cli.main import run; assert not run({line.split()}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert not {"alembic", "sqlalchemy", "networkx", "prompt_toolkit", "pydantic", *unwanted} & set(
        loaded.stdout.split()
    )


@pytest.mark.parametrize("line", ["undo 1 --days 1", "award", "member set Ana", "map set 0101", "clock add Flood"])
def test_options_that_clash_or_say_nothing_are_a_wrong_call(hexcrawl, line):
    hexcrawl.script("new --blank 3x3\nmember add Ana")
    assert hexcrawl.attempt(line).code == 2


def test_options_about_a_campaign_are_not_ignored_without_one(hexcrawl):
    assert hexcrawl.refused("roll d6 --expect-day 3")["code"] == "no-campaign"
    assert "always main" in hexcrawl.attempt("new --blank 3x3 --party red").err


def test_the_first_help_is_short_and_still_names_every_command(hexcrawl):
    brief, whole = hexcrawl("--help"), hexcrawl("--help --all")
    assert len(brief.splitlines()) <= 40
    for name, command in root().children().items():
        assert name in brief.split()
        assert " ".join(command.description[0].split()[:4]) in " ".join(whole.split())
