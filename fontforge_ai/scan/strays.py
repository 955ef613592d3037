"""Leave out what lies near a character without being part of it: a comma, a speck, a scrap of its neighbour."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy.spatial import KDTree

from ..characters.skeletons import TYPICAL_SIDE
from ..glyphs.canvas import to_canvas
from ..model.reader import Reader, view_of
from ..strokes.batch import Strokes
from ..strokes.fit import fit_strokes
from .cutting import cut_out

LARGEST_STRAY = 0.3  # of the ink
NEAREST_STRAY = 0.06  # gaps are in sizes of what remains
USUAL_GAP, GAP_WEIGHT = 0.2, 12.0  # a true dot seldom floats farther off; and C's logits that a whole size is worth
MOST_STRAYS = 3
CLOSER_FIT = 0.8


def without_strays(page: np.ndarray, char: str, pixels: np.ndarray, reader: Reader) -> np.ndarray:
    """Of a character's pixels, (pixels, 2), drop outlying pieces if C then finds it more like `char`."""
    for _ in range(MOST_STRAYS if char in reader.numbers else 0):
        if not (trimmed := list(_trimmings(pixels))):
            break
        views = np.stack([view_of(cut_out(page, kept)) for kept, _ in [(pixels, 0), *trimmed]])
        whole, *matches = reader.logits(views)[:, reader.forms(char)].amax(1).tolist()
        gains = np.array(matches) - whole + [GAP_WEIGHT * (gap - USUAL_GAP) for _, gap in trimmed]
        kept = trimmed[gains.argmax()][0]
        if gains.max() <= 0 or not _fits_better(char, cut_out(page, kept), cut_out(page, pixels)):
            break
        pixels = kept
    return pixels


def _fits_better(char: str, trimmed: np.ndarray, whole: np.ndarray) -> bool:
    """C hardly misses one stroke, but the fit does: the stroke has no ink left to lie on."""
    canvases = np.stack([to_canvas(ink, TYPICAL_SIDE / max(whole.shape)) for ink in (trimmed, whole)])
    after, before = fit_strokes(canvases, Strokes.standard(2 * char)).glyph_error.tolist()
    return after < CLOSER_FIT * before


def _trimmings(pixels: np.ndarray) -> Iterator[tuple[np.ndarray, float]]:
    """What remains without the outermost pieces on each side, and the gap to them."""
    columns, rows = (pixels - pixels.min(0)).T
    mask = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    mask[rows, columns] = 1
    piece = cv2.connectedComponents(mask)[1][rows, columns] - 1
    seen = set()
    for outward in columns, rows, -columns, -rows:
        inner = np.full(piece.max() + 1, outward.max())
        np.minimum.at(inner, piece, outward)
        for count in range(1, min(MOST_STRAYS, piece.max()) + 1):
            pieces = inner.argsort()[-count:]
            stray = np.isin(piece, pieces)
            if stray.mean() > LARGEST_STRAY or frozenset(pieces) in seen:
                break
            size = np.ptp(pixels[~stray], axis=0).max() + 1
            if outward[stray].min() - outward[~stray].max() > -0.1 * size:
                seen.add(frozenset(pieces))
                if (gap := KDTree(pixels[~stray][::2]).query(pixels[stray][::2])[0].min() / size) > NEAREST_STRAY:
                    yield pixels[~stray], gap
