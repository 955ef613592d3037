"""Each character's strokes in the standard (Kai) form, and the components that they belong to."""

from dataclasses import dataclass
from functools import cache
from itertools import compress

import numpy as np

from .table import column, row_numbers, rows_of

POINTS = 12  # per stroke: enough for the five legs of 乃's first stroke
UNITS = 1024  # the table's integer grid, per canvas side
TYPICAL_SIDE = 0.74  # median long side of a skeleton, in canvas sides


@dataclass(frozen=True)
class Skeletons:
    """The strokes of several characters, end to end. The two columns are the outer and the innermost component."""

    counts: np.ndarray  # (characters,) strokes in each
    points: np.ndarray  # (strokes, POINTS, 2) x right and y down, in canvas sides from the centre of the box
    part: np.ndarray  # (strokes, 2) which of its character's components holds the stroke
    component: np.ndarray  # (strokes, 2) that component's code point
    rank: np.ndarray  # (strokes, 2) the stroke's place in that component's order


@cache
def drawable() -> frozenset[str]:
    """The characters that have a skeleton."""
    return frozenset(row_numbers())


@cache
def readable() -> str:
    """Those that a glyph may be taken for: the listed and the published ones, and not the thousands of rarer."""
    return "".join(sorted(compress(row_numbers(), column("readable").tolist())))


def with_stroke_count(count: int) -> str:
    return "".join(compress(row_numbers(), (column("readable") & (column("stroke_counts") == count)).tolist()))


def stroke_counts(chars: str) -> np.ndarray:
    return column("stroke_counts")[rows_of(chars)].astype(np.int64)


def skeletons(chars: str) -> Skeletons:
    counts = stroke_counts(chars)
    strokes = runs(_first_strokes()[rows_of(chars)], counts)
    scale, shift = column("affine")[strokes].astype(np.float32).transpose(1, 0, 2)[:, :, None] / UNITS
    points = column("steps")[_sources()[strokes]].cumsum(1, dtype=np.float32) / UNITS * scale + shift
    return Skeletons(
        counts, points, *(column(name)[strokes].astype(np.int64) for name in ("part", "component", "rank"))
    )


def runs(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The ranges [start, start + count), joined."""
    return np.arange(counts.sum()) + np.repeat(starts - counts.cumsum() + counts, counts)


@cache
def _sources() -> np.ndarray:
    """The published stroke that each stroke is a copy of. A composed character's come from several others."""
    return column("source_steps").cumsum()


@cache
def _first_strokes() -> np.ndarray:
    counts = column("stroke_counts").astype(np.int64)
    return counts.cumsum() - counts
