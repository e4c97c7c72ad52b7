"""A small campaign for the tests of modules."""

from pathlib import Path

MAP = """
0101 coast hub "Port"
0102 jungle
0103 jungle
0104 jungle
"""
QUIET = "--roll weather=10 --roll encounter=1"
HAUNTED = "--roll weather=10 --roll encounter=100"


def set_out(hexcrawl, *modules):
    """Ana and Bo, who cannot get lost, with supplies for some days."""
    hexcrawl.prepare(
        """
        member add Ana --gear 0
        member add Bo --gear 0
        stores add ration 14
        stores add water 14
        stores add salve 14
        orders --skip navigation
    """,
        on=MAP,
    )
    for module in modules:
        hexcrawl("module enable", module)


def haunt(hexcrawl, sanity):
    """Make every encounter in the jungle cost this much SAN."""
    Path("horrors.csv").write_text(f"d6,Encounter,Sanity\n1-6,A faceless ferryman,{sanity}\n", encoding="utf-8")
    hexcrawl("table import horrors.csv --for jungle")


def only(hexcrawl, kind, line, *keys):
    """Some keys of the one event of this kind that a command gives."""
    (event,) = hexcrawl.events(kind, line)
    return event[keys[0]] if len(keys) == 1 else tuple(event[key] for key in keys)


def sheet(hexcrawl, module, name, *keys):
    found = hexcrawl.json(f"{module} sheet", name)
    return found[keys[0]] if len(keys) == 1 else tuple(found[key] for key in keys)
