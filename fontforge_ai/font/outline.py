"""Traced glyphs in font units."""

from dataclasses import dataclass

import numpy as np

EM = 1000
ASCENT, DESCENT = 880, -120
CENTRE = (EM / 2, (ASCENT + DESCENT) / 2)
CANVAS_UNITS = 1060  # a typical hanzi (0.74 of the canvas, and its pen) fills 0.8 em; the largest (0.94), one em


@dataclass(frozen=True)
class Outline:
    """Closed quadratic B-splines. TrueType implies their on-curve points, midway between the control points."""

    contours: tuple[np.ndarray, ...]  # each (points, 2) int16, y up
    advance: int = EM


def place(contours: list[np.ndarray], centre: tuple[float, float] = CENTRE, advance: int = EM) -> Outline:
    """Put traced contours into the em, with the canvas's middle at `centre`."""
    scale = np.array([CANVAS_UNITS, -CANVAS_UNITS])
    return Outline(tuple(np.rint(contour * scale + centre).astype(np.int16) for contour in contours), advance)
