"""A game of heranca, played by typing its commands."""

from pathlib import Path

MAP = '0101 coast hub "Port"\n' + "".join(f"01{row:02} coast known\n" for row in range(2, 13))


def faces(name, *dice):
    return f"--roll {name}={','.join(map(str, dice))}"


class Events(list):
    def all(self, kind, *keys):
        found = [event for event in self if event["kind"] in (kind, f"heranca.{kind}")]
        if len(keys) == 1:
            return [event[keys[0]] for event in found]
        return [tuple(event[key] for key in keys) for event in found] if keys else found

    def one(self, kind, *keys):
        (only,) = self.all(kind, *keys)
        return only


class Table:
    def __init__(self, hexcrawl):
        self.hexcrawl = hexcrawl
        hexcrawl.prepare("module enable heranca", on=MAP)

    def __call__(self, *lines):
        """The events of the last line."""
        for line in lines:
            events = self.core(f"heranca {line}")
        return events

    def core(self, line):
        return Events(self.hexcrawl.json(line)["events"])

    def refused(self, line):
        error = self.hexcrawl.refused(f"heranca {line}")
        assert error["code"] != "module-failed", error
        return error["message"]

    @property
    def status(self):
        return self.hexcrawl.json("heranca status")

    @property
    def refuge(self):
        return self.status["refuge"]

    @property
    def monsters(self):
        return {monster["name"]: monster for monster in self.status["monsters"]}

    def sheet(self, name):
        return self.hexcrawl.json("heranca sheet", name)

    def items(self, name, slot=None):
        return [item["name"] for item in self.sheet(name)["items"] if slot in (None, item["slot"])]

    def unheard(self, noise):
        return self(f"noise {noise} {faces('noise', *[6] * noise)}")

    def load(self, toml):
        Path("own.toml").write_text(toml, encoding="utf-8")
        self("data load own.toml")

    def start(self, *events, tables=""):
        """Start a first mission with only these events, and nothing asleep. One road leads on, with no mark."""
        self.load(
            f"""
            [missions."The Depot"]
            goal = "Get out."
            wanderer = "undead"
            events = {list(events)}
            roads = {{ "The Causeway" = 0 }}
            [missions."The Causeway"]
            goal = "Get further out."
            wanderer = "ghoul"
            spawns = [6]
            {tables}
            """
        )
        self("mission start")
