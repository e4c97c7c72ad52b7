"""Typing commands in a test. A line is split as a shell would split it; further words are passed as they are."""

import json
import os
import shlex
from pathlib import Path
from typing import NamedTuple

from hexcrawl.cli.main import run

_PREPARED = {}


class Answer(NamedTuple):
    code: int
    out: str
    err: str


def _files():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


class CommandLine:
    def __init__(self, capsys):
        self._capsys = capsys

    def attempt(self, line, *words):
        self._capsys.readouterr()
        code = run([*shlex.split(line), *map(str, words)])
        return Answer(code, *self._capsys.readouterr())

    def __call__(self, line, *words):
        """What a command that must succeed prints."""
        answer = self.attempt(line, *words)
        assert answer.code == 0, f"{line}: {answer.err}"
        return answer.out

    def json(self, line, *words):
        return json.loads(self(line, *words, "--json"))

    def events(self, kind, line, *words):
        return [event for event in self.json(line, *words)["events"] if event["kind"] == kind]

    def refused(self, line, *words):
        """The `code` and `message` of a command that must fail."""
        answer = self.attempt(line, *words, "--json")
        assert answer.code in (1, 2), f"{line} was not refused: {answer.out}"
        return json.loads(answer.out)["error"]

    def script(self, lines):
        for line in lines.strip().splitlines():
            self(line)

    def prepare(self, lines, on=None, rules=None):
        """A script that sets up many tests, after `start` if it is `on` a map. The first plays it, and the rest copy.

        It must hang on nothing but the files in the folder: not on a monkeypatch.
        """
        key = lines, on, rules, *sorted(_files().items())
        if key in _PREPARED and "HEXCRAWL_CAMPAIGN" not in os.environ:
            for path, content in _PREPARED[key].items():
                path.write_bytes(content)
            return
        if on:
            self.start(on, *(("--rules", rules) if rules else ()))
        self.script(lines)
        if "HEXCRAWL_CAMPAIGN" not in os.environ:
            _PREPARED[key] = _files()

    def start(self, map_text, *words):
        """A new campaign on a map given as Text Mapper text."""
        Path("map.txt").write_text(map_text, encoding="utf-8")
        self("new --map map.txt --seed 1", *words)
