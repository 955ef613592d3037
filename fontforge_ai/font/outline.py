"""Traced glyphs in font units."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

EM = 1000
ASCENT, DESCENT = 880, -120
CENTRE = (EM / 2, (ASCENT + DESCENT) / 2)
CANVAS_UNITS = 1060  # the largest glyph (0.94 of the canvas) fills one em


@dataclass(frozen=True, eq=False)
class Outline:
    """Closed quadratic splines, end to end, as TrueType has them: a point is implied between two off the curve.

    Each contour starts on the curve, and no two points in a row are on it.
    """

    points: np.ndarray  # (points, 2) float32, y up
    on_curve: np.ndarray  # (points,)
    ends: np.ndarray  # (contours,) one past each contour's last point
    advance: int = EM

    @classmethod
    def blank(cls, advance: int = EM) -> Self:
        return cls(np.zeros((0, 2), np.float32), np.zeros(0, bool), np.zeros(0, int), advance)

    @classmethod
    def polygon(cls, corners: ArrayLike) -> Self:
        at = np.asarray(corners, np.float32)
        points = np.stack([at, (at + np.roll(at, -1, 0)) / 2], 1).reshape(-1, 2)
        return cls(points, np.arange(len(points)) % 2 == 0, np.array([len(points)]))

    @cached_property
    def box(self) -> np.ndarray:
        """(2, 2) the lowest and the highest corner of the points."""
        if not len(self.points):
            return np.zeros((2, 2))
        x, y = self.points.T
        return np.array([(x.min(), y.min()), (x.max(), y.max())], float)

    @property
    def centre(self) -> np.ndarray:
        return self.box.mean(0)

    @property
    def size(self) -> np.ndarray:
        return self.box[1] - self.box[0]

    def contours(self) -> list[Self]:
        parts = zip(*(np.split(column, self.ends)[:-1] for column in (self.points, self.on_curve)), strict=True)
        return [replace(self, points=points, on_curve=on, ends=np.array([len(on)])) for points, on in parts]

    def shifted(self, by: ArrayLike, advance: int | None = None) -> Self:
        points = self.points + np.asarray(by, np.float32)
        return replace(self, points=points, advance=self.advance if advance is None else advance)

    def centred_on(self, place: ArrayLike, advance: int | None = None) -> Self:
        return self.shifted(place - self.centre, advance)

    def mapped(self, matrix: ArrayLike, about: ArrayLike = CENTRE) -> Self:
        """A mirroring `matrix` would turn the contours the wrong way round."""
        pivot = np.asarray(about, np.float32)
        return replace(self, points=(self.points - pivot) @ np.asarray(matrix, np.float32).T + pivot)

    def scaled(self, factor: ArrayLike, about: ArrayLike = CENTRE) -> Self:
        return self.mapped(np.eye(2) * np.asarray(factor), about)

    def __add__(self, other: "Outline") -> Self:
        return replace(
            self,
            points=np.concatenate([self.points, other.points]),
            on_curve=np.concatenate([self.on_curve, other.on_curve]),
            ends=np.concatenate([self.ends, other.ends + len(self.points)]),
        )


def from_canvas(points: np.ndarray) -> np.ndarray:
    """Places in canvas sides from its centre, with y down, to font units."""
    return (points * (CANVAS_UNITS, -CANVAS_UNITS) + CENTRE).astype(np.float32)
