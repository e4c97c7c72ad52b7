"""`play`: read a line, run it, and go on whatever happens."""

import sys
from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module

from hexcrawl.calls import Call, command
from hexcrawl.calls.catalogue import Folder, unexpected
from hexcrawl.calls.short_forms import FIGHT, in_full
from hexcrawl.cli.desk import Desk
from hexcrawl.cli.dispatch import execute, refuse, root
from hexcrawl.errors import USAGE, HexcrawlError, Remark, Run
from hexcrawl.script import lines_of, split

_LEAVING = ("quit", "exit", "q")
_CLEARING = ("clear", "cls")


@command("Getting started", asks=True)
def play(call: Call) -> None:
    """A shell for the table: the same commands, answered at once.

    Tab completes commands, names, places and items. The options given here hold for every line.
    """
    with Desk(call.named_path, call.party, call.json, call.players, call.ask) as desk:
        _Shell(desk).run()


class _Shell:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._call = Call(desk, [], desk.path, desk.party, players=desk.players)

    def run(self) -> None:
        if self._call.has_campaign:
            self._warm_up()
        read = self._reader()
        while True:
            try:
                if not self._answer(read()):
                    return
            except EOFError:
                return
            except KeyboardInterrupt:
                continue

    def _warm_up(self) -> None:
        """Refuse a file that is no campaign at once, and spare the first day and the first fight their imports."""
        try:
            self._call.session.status()
            with self._call.reading() as state:
                import_module("hexcrawl.expedition.bestiary.lookup").other_names(state)
        except HexcrawlError as error:
            # `new` and `module disable` can mend these from inside.
            if error.code not in ("no-campaign", "module-missing", "module-failed"):
                raise
        root().get("day")
        for verb in ("start", "next"):
            root().leaf(f"{FIGHT} {verb}")
        import_module("hexcrawl.expedition.bestiary.editing")
        import_module("hexcrawl.views.render.console")

    def _reader(self) -> Callable[[], str]:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return _next_line
        from hexcrawl.cli.prompt import Prompt

        print("Tab completes, `help` lists the commands, and `quit` leaves.")
        return Prompt(self._desk, self._call).read

    def _meant(self, words: list[str]) -> list[str]:
        """`fight` with no verb shows the fight that is on, or else starts one."""
        group = root().get(FIGHT) if words[0].lower() == FIGHT else None
        if not isinstance(group, Folder):
            return in_full(words)
        if len(words) == 1:
            return [FIGHT, "status" if self._call.status()["fight"] else "start"]
        verbless = not (
            words[1].startswith("-") or get_close_matches(words[1].lower(), group.list_commands(), cutoff=0.8)
        )
        return [FIGHT, "start", *words[1:]] if verbless else words

    def _answer(self, typed: str) -> bool:
        """Whether to go on."""
        json = self._desk.json or "--json" in typed.split()
        try:
            for words in _commands(typed):
                verb = words[0].lower()
                if verb in _LEAVING:
                    return False
                if verb == "play":
                    raise HexcrawlError(USAGE, "You are already in `play`.")
                if verb in _CLEARING:
                    _clear_screen()
                    continue
                execute(["help", *in_full(words[1:])] if verb in ("?", "help") else self._meant(words), self._desk)
                sys.stdout.flush()
        except HexcrawlError as error:
            refuse(error, json=json)
        except KeyboardInterrupt:
            # SQLAlchemy gives up a server's connection that was interrupted.
            self._desk.close()
            print(file=sys.stderr)
            said = Remark("A command is saved whole or not at all; ", Run("history --last 1"), " says which.")
            self._desk.warn(said, "Interrupted")
        except BrokenPipeError:
            raise
        except Exception as error:
            self._desk.close()
            refuse(unexpected(error), json=json)
        return True


def _commands(typed: str) -> list[list[str]]:
    """A terminal hands over all the lines of a paste at once."""
    if len(typed.strip().splitlines()) > 1:
        return [line.words for line in lines_of(typed)]
    return [words] if (words := split(typed)) else []


def _clear_screen() -> None:
    from hexcrawl.views.render.console import console

    console().clear()


def _next_line() -> str:
    if line := sys.stdin.readline():
        return line.removeprefix("\ufeff")
    raise EOFError
