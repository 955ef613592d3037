"""Tracing with Potrace, an optional extra because it is GPL and has to be compiled."""

from functools import reduce
from operator import add
from types import ModuleType
from typing import Any

import cv2
import numpy as np
from fontTools.cu2qu import curve_to_quadratic

from ..errors import InputError
from ..glyphs.canvas import SIDE
from .outline import Outline, from_canvas
from .trace import SMALLEST_AREA

ZOOM = 3  # Potrace takes black and white, so the edge's place between pixels survives only if enlarged
TOLERANCE = 0.5  # pixels of the enlarged picture


def library() -> ModuleType:
    try:
        import potrace
    except ImportError:
        raise InputError(
            "--tracer potrace needs pypotrace. Install Potrace's and AGG's headers (on Debian, apt install "
            "libpotrace-dev libagg-dev pkg-config), then install fontforge-ai again with its extra: "
            "pip install '.[potrace]'."
        ) from None
    return potrace


def trace(fields: np.ndarray, detail: float = 1) -> list[Outline]:
    """As `trace.trace`."""
    outlines = []
    for field in fields:
        solid = cv2.resize(field, (ZOOM * SIDE, ZOOM * SIDE), interpolation=cv2.INTER_CUBIC) > 0
        path = library().Bitmap(solid).trace(turdsize=round(SMALLEST_AREA * ZOOM**2), opttolerance=0.4 / detail)
        outlines.append(reduce(add, map(_contour, path), Outline.blank()))
    return outlines


def _contour(curve: Any) -> Outline:
    points, on_curve = [np.array(curve.start_point)], [True]
    for segment in curve:
        start, end = points[-1], np.array(segment.end_point)
        if segment.is_corner:
            points += [(start + segment.c) / 2, segment.c, (end + segment.c) / 2, end]
            on_curve += [False, True, False, True]
        else:
            controls = curve_to_quadratic([tuple(start), segment.c1, segment.c2, tuple(end)], TOLERANCE)[1:-1]
            points += [*controls, end]
            on_curve += [False] * len(controls) + [True]
    places = np.array(points)[:-1] / (ZOOM * SIDE) - 0.5  # it ends where it began
    return Outline(from_canvas(places), np.array(on_curve[:-1]), np.array([len(places)]))
