"""From fields to TrueType contours: the zero contour, fitted with a closed quadratic B-spline.

Every contour of a batch is handled at once, joined end to end in one array.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import contourpy
import numpy as np

from ..characters.skeletons import runs
from ..glyphs.canvas import SIDE
from .outline import Outline, from_canvas

# In canvas pixels, whatever the field's own resolution.
LONGEST_SPAN = 13.0
SMALLEST_AREA = 1.5  # below this, a contour is a speck or a pinhole
TURN_PER_SPAN = 0.95  # radians
FEWEST_SPANS = 5
SAMPLES_PER_SPAN = 3
FILTER_SPANS = 5


@dataclass(frozen=True)
class _Loops:
    """Closed polygons, end to end."""

    points: np.ndarray
    counts: np.ndarray

    @cached_property
    def firsts(self) -> np.ndarray:
        return self.counts.cumsum() - self.counts

    @cached_property
    def following(self) -> np.ndarray:
        index = np.arange(1, len(self.points) + 1)
        index[self.firsts + self.counts - 1] = self.firsts
        return index

    @cached_property
    def preceding(self) -> np.ndarray:
        index = np.arange(-1, len(self.points) - 1)
        index[self.firsts] = self.firsts + self.counts - 1
        return index


def trace(fields: np.ndarray, detail: float = 1) -> list[Outline]:
    """The outlines, with the canvas's middle at the em's. Contours run clockwise around ink.

    `fields` is (glyphs, side, side), positive in ink. `detail` multiplies the number of points.
    """
    loops, owners = _zero_contours(fields)
    if not len(owners):
        return [Outline.blank()] * len(fields)
    controls = _fit_splines(loops, detail)
    # A contour of off-curve points alone is legal, but not every font tool reads one.
    starts = (controls.points[controls.firsts] + controls.points[controls.preceding[controls.firsts]]) / 2
    points = from_canvas(np.insert(controls.points, controls.firsts, starts, 0) / SIDE - 0.5)
    on_curve = np.insert(np.zeros(len(controls.points), bool), controls.firsts, True)
    edges = np.r_[0, (controls.counts + 1).cumsum()]
    return [
        Outline(points[edges[a] : edges[b]], on_curve[edges[a] : edges[b]], edges[a + 1 : b + 1] - edges[a])
        for a, b in pairwise(np.searchsorted(owners, np.arange(len(fields) + 1)).tolist())
    ]


def _zero_contours(fields: np.ndarray) -> tuple[_Loops, np.ndarray]:
    side = fields.shape[1]
    column = np.pad(fields, ((0, 0), (1, 1), (1, 1)), constant_values=-1).reshape(-1, side + 2)
    # The threaded algorithm, even with one thread, because it alone lets go of the GIL.
    generator = contourpy.contour_generator(z=column, name="threaded", thread_count=1, line_type="ChunkCombinedOffset")
    (points,), (offsets,) = generator.lines(0)  # type: ignore[misc]
    if points is None or offsets is None:
        return _Loops(np.zeros((0, 2)), np.zeros(0, int)), np.zeros(0, int)
    offsets = offsets.astype(np.int64)
    owner, row = np.divmod(points[:, 1], side + 2)
    points = (np.stack([points[:, 0], row], 1) - 0.5) * SIDE / side
    swept = np.r_[0, (points[:-1, 0] * points[1:, 1] - points[1:, 0] * points[:-1, 1]).cumsum()]
    kept = np.abs(swept[offsets[1:] - 1] - swept[offsets[:-1]]) / 2 >= SMALLEST_AREA
    kept = np.flatnonzero(kept)[owner[offsets[:-1][kept]].argsort(kind="stable")]
    firsts, counts = offsets[kept], np.diff(offsets)[kept] - 1  # contourpy repeats each first point
    return _Loops(points[runs(firsts, counts)], counts), owner[firsts].astype(int)


def _fit_splines(loops: _Loops, detail: float) -> _Loops:
    """Sample each loop evenly in effort; the least-squares spline through such samples is then a fixed filter."""
    effort = _effort(loops) * detail
    totals = np.add.reduceat(effort, loops.firsts)
    spans = np.maximum(FEWEST_SPANS, np.ceil(totals)).astype(int)
    reached = np.r_[0, effort.cumsum()]
    samples = spans * SAMPLES_PER_SPAN
    wanted = np.repeat(reached[loops.firsts], samples) + (runs(0 * samples, samples) + 0.5) * np.repeat(
        totals / samples, samples
    )
    edge = np.searchsorted(reached, wanted) - 1
    share = ((wanted - reached[edge]) / effort[edge])[:, None]
    places = loops.points[edge] * (1 - share) + loops.points[loops.following[edge]] * share
    taps = _filter()
    around = runs(0 * spans, spans)[:, None] * SAMPLES_PER_SPAN + np.arange(len(taps)) - len(taps) // 2
    around = around % np.repeat(samples, spans)[:, None] + np.repeat(samples.cumsum() - samples, spans)[:, None]
    # Not `@`, which would wake BLAS's own threads and leave them spinning on the cores that we are using.
    return _Loops(np.stack([np.einsum("ct,t", axis[around], taps) for axis in places.T.copy()], 1), spans)


def _effort(loops: _Loops) -> np.ndarray:
    """How many spans each edge deserves, for its length and for how much the contour turns around it."""
    points = loops.points[:, 0] + 1j * loops.points[:, 1]
    length = np.abs(points[loops.following] - points) + 1e-6
    steady = _smooth(points, loops, 2)
    steps = steady[loops.following] - steady
    turn = np.abs(np.angle(steps[loops.following] * steps[loops.preceding].conj())) / 2
    # The spline's speed cannot jump, so a corner's extra points have to thin out gradually on both sides.
    near, near_length = _smooth(turn, loops, 2), _smooth(length, loops, 2)
    far, far_length = _smooth(near, loops, 14), _smooth(near_length, loops, 14)
    return length * (1 / LONGEST_SPAN + (0.6 * near / near_length + 0.4 * far / far_length) / TURN_PER_SPAN)


def _smooth(values: np.ndarray, loops: _Loops, passes: int) -> np.ndarray:
    for _ in range(passes):
        values = (values[loops.preceding] + values + values[loops.following]) / 3
    return values


@cache
def _filter() -> np.ndarray:
    """One row of the least-squares solution on a long loop, cut short where it has died away."""
    spans = 8 * FILTER_SPANS
    offset = np.arange(spans * SAMPLES_PER_SPAN)[:, None] / SAMPLES_PER_SPAN - np.arange(spans)
    away = np.abs((offset + spans / 2) % spans - spans / 2)
    basis = np.where(away < 0.5, 0.75 - away**2, np.maximum(0, 1.5 - away) ** 2 / 2)
    middle, half = spans // 2 * SAMPLES_PER_SPAN, FILTER_SPANS * SAMPLES_PER_SPAN
    taps = np.linalg.pinv(basis)[spans // 2, middle - half : middle + half + 1]
    return taps / taps.sum()
