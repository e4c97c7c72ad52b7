"""Rolling an expression, with a record of every face."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl.dice.expression import FATE, MAX_EXPLOSIONS, OPERATORS, Node, Number, Pool
from hexcrawl.dice.notation import parse
from hexcrawl.dice.source import Dice


class Face(Struct, frozen=True, omit_defaults=True, gc=False):
    face: int
    rerolled: bool = False
    exploded: bool = False
    counts_as: int | None = None
    """Set where `min` or `max` changed it."""
    dropped: bool = False
    success: bool = False


class Throw(Struct, frozen=True, gc=False):
    """One term of dice, such as `4d6kh3`, with its faces in the order in which they fell."""

    dice: str
    end: int
    """Where `dice` ends in the expression, so that the faces can be shown in place without parsing it."""
    faces: tuple[Face, ...]
    total: int


class Rolled(Struct, frozen=True, gc=False):
    expression: str
    total: int
    throws: tuple[Throw, ...] = ()


def roll(expression: str, dice: Dice, name: str) -> Rolled:
    """Roll an expression from left to right. Every die in it is rolled under `name`."""
    throws: list[Throw] = []
    total = _total(parse(expression).root, dice, name, throws)
    return Rolled(expression, total, tuple(throws))


def total_of(expression: str, dice: Dice, name: str) -> int:
    """The same dice as `roll`, for a caller that wants no account of them."""
    count, sides = _plain_dice(expression)
    if count == 1:
        return dice.roll(name, sides)
    if not count:
        return _total(parse(expression).root, dice, name, [])
    total = 0
    for _ in range(count):
        total += dice.roll(name, sides)
    return total


@lru_cache(maxsize=1024)
def _plain_dice(expression: str) -> tuple[int, int]:
    """The count and the sides of one such as `2d6`, and none of any other."""
    root = parse(expression).root
    if isinstance(root, Pool) and root.plain and root.faces is not FATE:
        return root.count, len(root.faces)
    return 0, 0


def bounds(expression: str) -> tuple[int, int]:
    """The lowest and the highest total. With exploding dice they may be wider than what can be rolled."""
    parsed = parse(expression)
    return parsed.lowest, parsed.highest


def _total(node: Node, dice: Dice, name: str, throws: list[Throw]) -> int:
    if isinstance(node, Number):
        return node.value
    if not isinstance(node, Pool):
        left = _total(node.left, dice, name, throws)
        return OPERATORS[node.operator](left, _total(node.right, dice, name, throws))
    if node.plain and node.faces is not FATE:
        sides, total, faces = len(node.faces), 0, []
        for _ in range(node.count):
            face = dice.roll(name, sides)
            total += face
            faces.append(Face(face))
    else:
        faces = _judged(node, _thrown(node, dice, name))
        total = sum(node.worth(die.face) for die in faces if not (die.rerolled or die.dropped))
    throws.append(Throw(node.text, node.end, tuple(faces), total))
    return total


def _thrown(pool: Pool, dice: Dice, name: str) -> list[Face]:
    """Throw as at a table: the whole handful, then those to reroll, then those that explosions add."""
    numbered = FATE if pool.faces is FATE else None
    faces = []
    handful = pool.count
    for explosions in range(MAX_EXPLOSIONS + 1):
        added, may_reroll = 0, True
        while handful:
            again = 0
            for _ in range(handful):
                face = dice.roll(name, len(pool.faces), numbered=numbered)
                rerolled = may_reroll and pool.rerolls(face)
                exploded = not rerolled and face in pool.explode and explosions < MAX_EXPLOSIONS
                faces.append(Face(face, rerolled, exploded))
                again += rerolled
                added += exploded
            handful, may_reroll = again, not pool.reroll_once
        if not (handful := added):
            break
    return faces


def _judged(pool: Pool, faces: list[Face]) -> list[Face]:
    """Mark what `min`, `max`, keeping and `cs` make of the faces that stand."""
    standing = sorted((die.face, index) for index, die in enumerate(faces) if not die.rerolled)
    kept = pool.kept(len(standing))
    for place, (face, index) in enumerate(standing):
        value = pool.clamped(face)
        faces[index] = replace(
            faces[index],
            counts_as=None if value == face else value,
            dropped=place not in kept,
            success=place in kept and pool.success is not None and value in pool.success,
        )
    return faces
