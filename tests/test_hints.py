"""A refusal or a warning names a command, a flag or a near name only in a typed hint. This reads the source for it."""

import ast
import re
from pathlib import Path

import pytest

import hexcrawl
from hexcrawl.calls.catalogue import catalogue
from hexcrawl.calls.leaf import Leaf
from hexcrawl.errors import HexcrawlError, Near, Remark, Run

PACKAGE = Path(hexcrawl.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))

IN_PROSE = re.compile(r"`hexcrawl |(?<![\w-])--[a-z]")
FOREIGN = re.compile("pipx install .*")
SAYS = re.compile(r"(.*\.)?(HexcrawlError|Remark|wrong_call|invalid|warn|(warnings|assumed|left_out)\.(append|extend))")


def calls(tree, *names):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names]


def sayings(tree):
    """Each expression that becomes part of a refusal or a warning."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and SAYS.fullmatch(ast.unparse(node.func)):
            yield from (*node.args, *(keyword.value for keyword in node.keywords))
        elif isinstance(node, ast.AugAssign) and ast.unparse(node.target).endswith("warnings"):
            yield node.value


def prose(node, assigned):
    """The literal text of an expression, through the names that it uses, less what is in a hint."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.Name):
        for value in assigned.pop(node.id, ()):
            yield from prose(value, assigned)
    elif not isinstance(node, ast.Call | ast.Compare):
        for child in ast.iter_child_nodes(node):
            yield from prose(child, assigned)


def untyped(tree):
    assigned = {}
    for node in ast.walk(tree):
        for target in node.targets if isinstance(node, ast.Assign) else ():
            assigned.setdefault(ast.unparse(target), []).append(node.value)
    texts = [text for said in sayings(tree) for text in prose(said, assigned)]
    return [text.lineno for text in texts if IN_PROSE.search(FOREIGN.sub("", text.value))]


def flattened(tree):
    """Where near names, which may be secret, become plain text: at once, or in a refusal made of another."""

    def as_text(scope):
        yield from (node.value for node in ast.walk(scope) if isinstance(node, ast.FormattedValue))
        yield from (call.args[0] for call in calls(scope, "str") if call.args)

    hints = calls(tree, "suggest", "Near")
    named = {
        ast.unparse(node.targets[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and any(each in hints for each in ast.walk(node.value))
    }
    lines = [node.lineno for node in as_text(tree) if node in hints or ast.unparse(node) in named]
    for handler in ast.walk(tree):
        if isinstance(handler, ast.ExceptHandler) and handler.name and "HexcrawlError" in ast.unparse(handler.type):
            for said in sayings(handler):
                texts = [node for node in as_text(said) if ast.unparse(node) in (handler.name, f"{handler.name}.said")]
                texts += [node for node in ast.walk(said) if ast.unparse(node) == f"{handler.name}.message"]
                lines += [node.lineno for node in texts]
    return lines


def unknown(tree):
    """Where a `Run` names no command, or a flag that its command lacks. What is filled in at run time is let pass."""
    lines = []
    for call in calls(tree, "Run"):
        parts = call.args[0].values if isinstance(call.args[0], ast.JoinedStr) else call.args
        words = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts).split()
        node, rest = catalogue("hexcrawl.cli.commands"), list(words)
        while rest and not isinstance(node, Leaf) and (child := node.get(rest[0])):
            node, rest = child, rest[1:]
        if isinstance(node, Leaf):
            sound = {word for word in rest if re.fullmatch("--[a-z-]+", word)} <= {*node.flags, "--help"}
        else:
            sound = bool(rest) and ("{}" in rest[0] or rest[0] == "--help")
        lines += [] if sound else [call.lineno]
    return lines


def test_the_package_has_none():
    trees = ((path, ast.parse(path.read_text("utf-8"))) for path in SOURCES)
    kinds = untyped, flattened, unknown
    found = [f"{path}:{line}: {faults.__name__}" for path, tree in trees for faults in kinds for line in faults(tree)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("faults", "source"),
    [
        (untyped, 'HexcrawlError("code", f"{name} is gone. See `hexcrawl undo`.")'),
        (untyped, 'said = "Add --force."; Remark(said)'),
        (untyped, 'turn.warnings += ["Add --force."]'),
        (flattened, 'HexcrawlError("code", f"No such place.{suggest(name, places)}")'),
        (flattened, 'hint = Near(names); said = f"No such place.{hint}"'),
        (flattened, 'try: go()\nexcept HexcrawlError as error: raise HexcrawlError("code", f"Row 1: {error}")'),
        (flattened, 'try: go()\nexcept HexcrawlError as error: raise HexcrawlError("code", error.message)'),
        (unknown, 'Run("member hire NAME")'),
        (unknown, 'Run(f"rest {days} --band {name}")'),
    ],
)
def test_the_search_finds_a_fault(faults, source):
    assert faults(ast.parse(source))


def test_a_cause_leaves_out_the_advice_and_the_near_names():
    error = HexcrawlError("code", "No way to St. Ives.", Near(("Tomb",)), advice=Remark(" Try ", Run("day"), "."))
    assert error.message == "No way to St. Ives. Did you mean Tomb? Try `hexcrawl day`."
    assert error.cause == "No way to St. Ives."
