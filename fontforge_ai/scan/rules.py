"""Remove ruled lines and grids without cutting the strokes that cross them."""

import cv2
import numpy as np

from .ink import INK_THRESHOLD

SHORTEST_RULE = 2.4  # character sizes; no stroke is straight for so long
MOST_TILT = 0.07  # what perspective leaves after the page is levelled, as a slope
SEARCH_SIZE = 56  # pixels to a character while looking for rules
FAINTEST_RULE = 30


def without_rules(darkness: np.ndarray, char_size: float) -> np.ndarray:
    across = _long_lines(darkness, char_size)
    down = cv2.transpose(_long_lines(cv2.transpose(darkness), char_size))
    if (across > INK_THRESHOLD).any():
        down = np.maximum(down, _cell_walls(darkness, across, char_size))
    if (down > INK_THRESHOLD).any():
        across = np.maximum(across, cv2.transpose(_cell_walls(cv2.transpose(darkness), cv2.transpose(down), char_size)))
    rules = np.maximum(across, down)
    darker = darkness.astype(np.int16) > rules + np.int16(45)
    crossing = _crossings(darkness, across) & (down == 0) | _crossings(darkness.T, down.T).T & (across == 0)
    return darkness * ((rules == 0) | darker | crossing)


def _long_lines(darkness: np.ndarray, char_size: float) -> np.ndarray:
    """The darkness of long, nearly horizontal lines, and 0 elsewhere."""
    height, width = darkness.shape
    squeeze = min(1, SEARCH_SIZE / char_size / 2)  # only along the lines, which keeps their edges exact
    length = round(SHORTEST_RULE * char_size * squeeze) | 1
    slack = 1 + round(char_size / 120)  # rules bend a little with the paper
    narrow = cv2.resize(darkness, (max(1, round(width * squeeze)), height), interpolation=cv2.INTER_AREA)
    narrow = cv2.dilate(narrow, np.ones((2 * slack + 1, 1), np.uint8))
    found = np.zeros_like(narrow)
    tilts = round(MOST_TILT * SHORTEST_RULE * char_size / (2 * slack))
    for tilt in np.linspace(-MOST_TILT, MOST_TILT, 2 * tilts + 1):
        rise = round(abs(tilt) * length / squeeze / 2)
        ends = (0, 0), (length - 1, 2 * rise)
        line = cv2.line(np.zeros((2 * rise + 1, length), np.uint8), *ends, 1)[:: 1 if tilt > 0 else -1].copy()
        eroded = cv2.erode(narrow, line, borderValue=0)
        np.maximum(found, cv2.dilate(eroded, line[::-1, ::-1].copy()), out=found)
    found[found < FAINTEST_RULE] = 0
    return cv2.resize(found, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)


def _cell_walls(darkness: np.ndarray, rules: np.ndarray, char_size: float) -> np.ndarray:
    """Short upright lines that run from one dark rule to the next, as on 作文纸."""
    ruled = rules > INK_THRESHOLD
    inked = cv2.dilate(darkness, np.ones((1, 3), np.uint8)) > INK_THRESHOLD
    flat_ruled, flat_inked = ruled.T.ravel(), inked.T.ravel()
    edges = np.flatnonzero(np.diff(flat_ruled, prepend=False, append=False))
    starts, ends = edges[1:-1:2], edges[2::2]
    gaps = np.add.reduceat(~flat_inked, edges[:-1], dtype=np.int32)[1::2]
    solid = (gaps == 0) & (ends - starts > 0.6 * char_size) & (ends - starts < SHORTEST_RULE * char_size)
    walls = np.zeros(ruled.size, np.uint8)
    for start, end in zip(starts[solid], ends[solid], strict=True):
        walls[start:end] = 255
    widened = cv2.dilate(cv2.transpose(walls.reshape(ruled.T.shape)), np.ones((3, 3), np.uint8))
    # A long stroke may happen to span two rules, but not in every other cell.
    cells = np.count_nonzero(np.diff(ruled, axis=0)) / 2 / char_size
    return widened * (cv2.connectedComponents(widened)[0] > max(8, 0.15 * cells))


def _crossings(darkness: np.ndarray, rules: np.ndarray) -> np.ndarray:
    """Ink that runs on above or below a horizontal rule, which is a stroke even where it is no darker."""
    ruled = rules > 0
    thickness = ruled.sum() / max(1, np.count_nonzero(np.diff(ruled, axis=0)) / 2)
    ink = np.ascontiguousarray(darkness > INK_THRESHOLD).view(np.uint8)
    span = round(thickness) + 1 | 1
    slanted = np.eye(span, dtype=np.uint8)
    shapes = np.ones((span, 1), np.uint8), slanted, slanted[::-1].copy()
    return np.logical_or.reduce([cv2.morphologyEx(ink, cv2.MORPH_OPEN, shape) for shape in shapes])
