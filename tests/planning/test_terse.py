"""A forecast's trials leave out what only a reader wants. They must end as the whole play would."""

from pathlib import Path

import pytest

from hexcrawl.planning import trip

EXAMPLES = Path(__file__).parents[2] / "examples"
JUNGLE = "buy ration 12\nbuy water 6\nbuy salve 9\nbuy rain-catcher 1\nbuy mule\nbuy feed 3"
GROUNDS = ("plains", "forest", "swamp", "lake")
LAND = "".join(
    f"{column:02}{row:02} {'hub ' if column == row == 1 else ''}{GROUNDS[column * row % 4]}\n"
    for column in range(1, 9)
    for row in range(1, 9)
)


@pytest.mark.parametrize(
    ("rules", "kit", "orders"),
    [
        ("chult", JUNGLE, "--forage Bo"),
        ("chult", JUNGLE, "--fill --dirty-water drink"),
        ("osr", JUNGLE, ""),
        ("borderland", "buy ration 8\nbuy mule\nbuy feed 9\nbuy torch 5", "--forage Bo"),
        (EXAMPLES / "quarter-days.toml", "buy ration 2\nbuy waterskin 2", ""),
    ],
)
def test_a_terse_trial_ends_as_a_whole_one_does(hexcrawl, monkeypatch, rules, kit, orders):
    hexcrawl.start(LAND, "--rules", rules)
    hexcrawl.script(f"member add Ana --cash 500\nmember add Bo\n{kit}")
    line = f"forecast 0807 --round-trip --runs 25 --days 25 --workers 1 {orders}"
    terse = hexcrawl.json(line)
    monkeypatch.setattr(trip, "make_terse", lambda turn, sums: None)
    assert terse == hexcrawl.json(line)
    assert terse["ran_short"] > 0
