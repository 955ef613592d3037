"""Ideographic descriptions as trees, and where their components occur among the known skeletons."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

Tree = str | tuple  # a component, or an operator and its operands

AXES = {"⿰": 0, "⿲": 0, "⿱": 1, "⿳": 1}  # of the operators that set parts side by side
SURROUNDS = "⿴⿵⿶⿷⿸⿹⿺"
OPERANDS = dict.fromkeys("⿰⿱⿻⿼⿽㇯" + SURROUNDS, 2) | dict.fromkeys("⿲⿳", 3) | dict.fromkeys("⿾⿿", 1)


def parse(description: str) -> Tree:
    def tree(symbols: Iterator[str]) -> Tree:
        symbol = next(symbols)
        return (symbol, *(tree(symbols) for _ in range(OPERANDS[symbol]))) if symbol in OPERANDS else symbol

    return tree(iter(re.findall(r"\{\d+\}|.", description)))


@dataclass(frozen=True, eq=False)
class Division:
    """A known shape, divided among the operands of its description."""

    operator: str
    operands: tuple[Tree, ...]
    strokes: tuple[np.ndarray, ...]  # each operand's, as indices into all known strokes
    whole: bool  # a character, and not a part of one


class Stock:
    """The known skeletons, taken apart."""

    def __init__(
        self,
        shapes: Mapping[str, np.ndarray],
        descriptions: Mapping[str, str],
        totals: Mapping[str, int],
        enclosed: Mapping[str, Sequence[int]],
    ) -> None:
        """`totals` are stroke counts. `enclosed` gives, for a character with a surround, the strokes inside it."""
        self.points = np.concatenate(list(shapes.values()))
        firsts = np.cumsum([0, *map(len, shapes.values())])
        self.alone = {char: np.arange(*span) for char, span in zip(shapes, pairwise(firsts), strict=True)}
        self.totals = {**totals, **{char: len(points) for char, points in shapes.items()}}
        self._descriptions, self._enclosed = descriptions, enclosed
        self.divisions: dict[str, list[Division]] = defaultdict(list)  # by operator
        self.uses: dict[Tree, list[tuple[Division, int]]] = defaultdict(list)
        for char, strokes in self.alone.items():
            self._divide(char, strokes, whole=True)

    def expanded(self, tree: Tree) -> Tree:
        return parse(self._descriptions.get(tree, tree)) if isinstance(tree, str) else tree

    def count(self, tree: Tree) -> int | None:
        if isinstance(tree, str):
            return self.totals.get(tree)
        counts = [self.count(operand) for operand in tree[1:]]
        return None if None in counts else sum(filter(None, counts))

    def _divide(self, name: Tree, strokes: np.ndarray, whole: bool) -> None:
        if isinstance(tree := self.expanded(name), str):
            return
        operator, *operands = tree
        counts = [self.count(operand) for operand in operands]
        rest = len(strokes) - sum(filter(None, counts))
        if (counts.count(None), np.sign(rest)) not in ((0, 0), (1, 1)):
            return
        sizes = [count or rest for count in counts]
        if operator in AXES:
            parts = np.split(strokes, np.cumsum(sizes[:-1]))
            if not self._side_by_side(parts, AXES[operator]):
                return
        elif operator in SURROUNDS and whole and len(inside := self._enclosed.get(str(name), ())) == sizes[1]:
            parts = [np.delete(strokes, inside), strokes[list(inside)]]
        else:
            return
        self.divisions[operator].append(division := Division(operator, tuple(operands), tuple(parts), whole))
        for place, (operand, part) in enumerate(zip(operands, parts, strict=True)):
            self.uses[operand].append((division, place))
            if operand not in self.alone:
                self._divide(operand, part, whole=False)

    def _side_by_side(self, parts: list[np.ndarray], axis: int) -> bool:
        """False where the strokes are not written in the description's order, as in 樂."""
        middles = [self.points[part][..., axis].mean(1) for part in parts]
        return all(first.max() < second.min() + 0.04 for first, second in pairwise(middles))
