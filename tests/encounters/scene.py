"""A party of four, and a table of one row for each case."""

from pathlib import Path

MAP = "0101 coast hub\n0102 {0}\n0103 {0}\n0201 {0}\n0202 {0}\n0203 {0}"
PARTY = ("Ana", "Bo", "Cy", "Di")


def set_out(hexcrawl, rules="chult", terrain="forest", members=PARTY, house="", traits=""):
    if house:
        Path("house.toml").write_text(f'extends = "{rules}"\n{house}', encoding="utf-8")
    ground = MAP.format(terrain).replace("coast", "plains") if rules == "borderland" else MAP.format(terrain)
    joining = "".join(f"member add {name} {traits}\n" for name in members)
    hexcrawl.prepare(f"{joining}locate 0102", on=ground, rules="house.toml" if house else rules)


def met(hexcrawl, text, rolls=""):
    """The report of a forced encounter. `rolls` is as in `distance=1,2 reaction=3,3`."""
    supplied = [word for each in rolls.split() for word in ("--roll", each)]
    [event] = hexcrawl.events("encounter", f"encounter force {text}", *supplied)
    return hexcrawl.json(f"encounter show {event['id']}")


def states(hexcrawl):
    return [each["state"] for each in hexcrawl.json("encounter list --all")["encounters"]]


def met_on_the_march(hexcrawl, text, pace, rolls):
    """The opening of an encounter on a day's march, which is then taken back."""
    hexcrawl(f"encounter force {text} --day 1")
    supplied = [word for each in f"encounter=1 {rolls}".split() for word in ("--roll", each)]
    [event] = hexcrawl.events("encounter", f"day S --pace {pace} --dry-run", *supplied)
    hexcrawl("undo")
    return event["opening"]
