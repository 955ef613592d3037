"""Share a page's ink out among its lines."""

from dataclasses import dataclass

import cv2
import numpy as np

from .ink import INK_THRESHOLD
from .ocr import Line

CORE = 0.27  # of a line's height, either side of its middle
REACH = 0.8  # no ink farther from the middle than this is the line's


@dataclass(frozen=True)
class LineInk:
    """One line's ink as a list of pixels."""

    places: np.ndarray  # (pixels, 2) column and row on the page
    along: np.ndarray  # (pixels,) from the line's centre
    piece: np.ndarray  # (pixels,) connected pieces, numbered from 0

    def piece_totals(self, values: np.ndarray) -> np.ndarray:
        """For each pixel, the sum of `values` over its piece."""
        return np.bincount(self.piece, values)[self.piece]


def share_ink(ink: np.ndarray, lines: list[Line]) -> list[LineInk]:
    """A piece of ink goes whole to the line that holds most of it, unless it joins the cores of two."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((ink >= INK_THRESHOLD).view(np.uint8))
    speck = (np.median([line.height for line in lines]) / 34) ** 2
    rows, columns = np.nonzero((stats[:, cv2.CC_STAT_AREA] > speck)[labels] & (labels > 0))
    places, piece = np.stack([columns, rows], 1), labels[rows, columns]
    away, nearest = np.full(len(piece), np.inf, np.float32), np.zeros(len(piece), np.int64)
    for number, line in enumerate(lines):
        distance = _distance(places, line)
        nearest[distance < away] = number
        away = np.minimum(away, distance)

    def tally(chosen: np.ndarray) -> np.ndarray:
        return np.bincount((piece * len(lines) + nearest)[chosen], minlength=count * len(lines)).reshape(count, -1)

    inside = tally(away < 0.5)
    shared = (tally(away < CORE) > 7 * speck).sum(1) > 1
    owner = np.where(shared[piece], nearest, inside.argmax(1)[piece])
    # A dot may float just outside the line's box; a large piece there is something else.
    close = (tally(away < 0.6).sum(1) > 0.8 * stats[:, cv2.CC_STAT_AREA]) & (inside.sum(1) == 0)
    owner = np.where(close[piece], nearest, owner)
    owner[(inside.sum(1) < 0.25 * stats[:, cv2.CC_STAT_AREA])[piece] & ~close[piece]] = -1
    shares = []
    for number, line in enumerate(lines):
        mine = np.flatnonzero(owner == number)
        mine = mine[_distance(places[mine], line) < REACH]
        along = (places[mine] - line.centre) @ line.direction
        shares.append(LineInk(places[mine], along, np.unique(piece[mine], return_inverse=True)[1]))
    return shares


def _distance(places: np.ndarray, line: Line) -> np.ndarray:
    """From the line's middle, in line heights."""
    along, across = np.abs((places - line.centre) @ line.axes).T
    return np.maximum(across, along - (line.length - line.height / 2) / 2) / line.height
