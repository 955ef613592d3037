"""Compose the skeleton of a character that has none, from its description and the skeletons of its parts.

The known character that is most like it lends the layout. Each part is taken from a character that has it in the
same position, so that 土 on the left ends in a rising stroke. Parts that then touch are moved apart.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.spatial import KDTree

from .descriptions import AXES, SURROUNDS, Division, Stock, Tree

CLEARANCE = 0.05  # canvas sides between the middles of two parts' strokes
THINNEST = 0.06  # a part with less extent than this, such as 一, is placed but not stretched
LAYOUTS = 4  # averaged


@dataclass(frozen=True)
class Shape:
    """Known strokes, each scaled and moved."""

    source: np.ndarray  # (strokes,)
    scale: np.ndarray  # (strokes, 2)
    shift: np.ndarray  # (strokes, 2)
    part: np.ndarray  # (strokes,) the operand that each belongs to

    @classmethod
    def of(cls, source: np.ndarray) -> Self:
        return cls(source, np.ones((len(source), 2)), np.zeros((len(source), 2)), np.zeros(len(source), int))


class Composer:
    def __init__(self, stock: Stock) -> None:
        self.stock = stock
        self._layouts = {op: [d for d in divisions if d.whole] for op, divisions in stock.divisions.items()}
        self._traits = {
            operator: np.array([[self._character(Shape.of(part)) for part in d.strokes] for d in divisions])
            for operator, divisions in self._layouts.items()
        }
        self._names = {op: np.array([[*map(hash, d.operands)] for d in ds]) for op, ds in self._layouts.items()}
        self._boxes: dict[bytes, np.ndarray] = {}

    def points(self, shape: Shape) -> np.ndarray:
        return self.stock.points[shape.source] * shape.scale[:, None] + shape.shift[:, None]

    def compose(self, char: str) -> Shape | None:
        """Centred on its box. None if a part cannot be found."""
        shape = self._composed(self.stock.expanded(char)) or self._as_used(char)
        return shape and replace(shape, shift=shape.shift - self._box(shape).mean(0))

    def _as_used(self, char: str) -> Shape | None:
        """A character that cannot be composed may yet be a part of others."""
        if not (uses := self.stock.uses.get(char)):
            return None
        largest = max((d.strokes[place] for d, place in uses), key=lambda part: np.ptp(self._known_box(part), 0).min())
        return self._fitted(Shape.of(largest), np.array([[-0.33, -0.35], [0.33, 0.35]]))

    def _composed(self, tree: Tree) -> Shape | None:
        if isinstance(tree, str) or not self._layouts.get(tree[0]):
            return None
        operator, *operands = tree
        natural = [self._natural(operand, operator, place) for place, operand in enumerate(operands)]
        if None in natural:
            return None
        shapes = [shape for shape in natural if shape]
        same = self._names[operator] == [*map(hash, operands)]
        costs = (((self._traits[operator] - [*map(self._character, shapes)]) ** 2).sum(2) + 0.15) * ~same
        order = (costs.sum(1) + 9 * ~same[:, 0] * (operator in SURROUNDS)).argsort(kind="stable")[:LAYOUTS]
        layouts = [self._layouts[operator][number] for number in order]
        if operator in SURROUNDS:
            return self._surrounded(layouts[0], shapes[1]) if same[order[0], 0] else None
        weights = np.exp(-8 * (costs[order].sum(1) - costs[order[0]].sum()))
        boxes = np.average([[*map(self._known_box, layout.strokes)] for layout in layouts], 0, weights)
        placed = [self._placed(operands[i], shapes[i], operator, i, boxes[i]) for i in range(len(shapes))]
        return _joined(self._parted(placed, AXES[operator]))

    def _natural(self, operand: Tree, operator: str, place: int) -> Shape | None:
        """The operand as it is in this position, or else alone, or composed, or as it is anywhere."""
        uses = self.stock.uses.get(operand, [])
        if like := self._in_position(operand, operator, place):
            return Shape.of(like[0])
        if isinstance(operand, str) and operand in self.stock.alone:
            return Shape.of(self.stock.alone[operand])
        anywhere = Shape.of(uses[0][0].strokes[uses[0][1]]) if uses else None
        return anywhere or self._composed(self.stock.expanded(operand))

    def _in_position(self, operand: Tree, operator: str, place: int) -> list[np.ndarray]:
        def position(operator: str, place: int) -> tuple[object, bool, bool]:
            return AXES.get(operator, operator), place == 0, place == 1 + (operator in "⿲⿳")

        uses = self.stock.uses.get(operand, [])
        return [d.strokes[i] for d, i in uses if d.whole and position(d.operator, i) == position(operator, place)]

    def _placed(self, operand: Tree, shape: Shape, operator: str, place: int, box: np.ndarray) -> Shape:
        """Along the operator's axis the layout decides. Across it, a part keeps its habit: 口 on the left is short."""
        along, across = AXES[operator], 1 - AXES[operator]
        if like := self._in_position(operand, operator, place):
            misses = [np.abs(self._known_box(part) - box)[:, along].sum() for part in like]
            shape = Shape.of(like[int(np.argmin(misses))])
            box[:, across] += 0.7 * (self._box(shape) - box)[:, across]
        return self._fitted(shape, box)

    def _parted(self, shapes: list[Shape], axis: int) -> list[Shape]:
        for first, second in pairwise(range(len(shapes))):
            for _ in range(12):
                if self._gap(shapes[first], shapes[second]) > CLEARANCE:
                    break
                for index, edge, sign in (first, 1, -1), (second, 0, 1):
                    box = self._box(shapes[index])
                    box[edge, axis] += sign * 0.025 * np.ptp(box[:, axis])
                    shapes[index] = self._fitted(shapes[index], box)
        return shapes

    def _surrounded(self, layout: Division, inner: Shape) -> Shape:
        outer, box = Shape.of(layout.strokes[0]), self._known_box(layout.strokes[1])
        nudges = 0.015 * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
        for _ in range(8):
            if self._gap(outer, inner := self._fitted(inner, box)) > CLEARANCE:
                break
            smaller = box.mean(0) + 0.96 * (box - box.mean(0))
            box = max((smaller + nudge for nudge in nudges), key=lambda b: self._gap(outer, self._fitted(inner, b)))
        joined, before = _joined([outer, inner]), int((layout.strokes[0] < layout.strokes[1][0]).sum())
        order = np.r_[:before, len(outer.source) : len(joined.source), before : len(outer.source)]
        return Shape(*(column[order] for column in vars(joined).values()))

    def _fitted(self, shape: Shape, box: np.ndarray) -> Shape:
        own = self._box(shape)
        scale = np.where(np.ptp(own, 0) < THINNEST, 1, np.ptp(box, 0) / np.ptp(own, 0).clip(THINNEST))
        return replace(shape, scale=shape.scale * scale, shift=(shape.shift - own.mean(0)) * scale + box.mean(0))

    def _gap(self, first: Shape, second: Shape) -> float:
        a, b = (np.linspace(p[:, :-1], p[:, 1:], 3).reshape(-1, 2) for p in map(self.points, (first, second)))
        return float(KDTree(a).query(b)[0].min())

    def _character(self, shape: Shape) -> np.ndarray:
        """How much room a part needs: its strokes, and how many lines cross it each way."""
        crossings = np.abs(np.diff(self.points(shape), axis=1)).sum((0, 1)) / (np.ptp(self._box(shape), 0) + 0.05)
        return np.log(np.r_[len(shape.source), crossings] + 0.5)

    def _box(self, shape: Shape) -> np.ndarray:
        points = self.points(shape)
        return np.stack([points.min((0, 1)), points.max((0, 1))])

    def _known_box(self, strokes: np.ndarray) -> np.ndarray:
        if (key := strokes.tobytes()) not in self._boxes:
            self._boxes[key] = self._box(Shape.of(strokes))
        return self._boxes[key]


def _joined(shapes: list[Shape]) -> Shape:
    columns = zip(*((s.source, s.scale, s.shift, np.full(len(s.source), i)) for i, s in enumerate(shapes)), strict=True)
    return Shape(*map(np.concatenate, columns))
