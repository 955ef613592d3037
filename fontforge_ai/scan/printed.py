"""Tell print from handwriting. Type is square to the page, or follows the standard form, as no hand does."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..characters.skeletons import drawable, skeletons, stroke_counts
from ..glyphs.canvas import to_canvas

SIDE = 64
# Of `_regularity`. Neat hands average up to −3.7; Kai type is at −3.1, Song at −2.9 and Hei at −2.7.
BORDERLINE = -3.3
CONTRAST = 0.7  # between print and the handwriting beside it, at least
SWITCH_IN_LINE, SWITCH_BETWEEN_LINES = 1.3, 0.4
FEWEST_WRITTEN = 3
SURELY_SQUARE, FEWEST_SURE = 0.3, 8  # for a page with no handwriting to compare


def printed(chars: str, inks: Sequence[np.ndarray], lines: Sequence[int]) -> np.ndarray:
    """Which of a page's characters, given in reading order with their line numbers, are print."""
    square = np.array([_squareness(ink) for ink in inks])
    regular = np.array(list(map(_regularity, chars, inks, square)))
    found = _runs(regular - BORDERLINE, np.where(np.diff(lines), SWITCH_BETWEEN_LINES, SWITCH_IN_LINE))
    if (~found).sum() < FEWEST_WRITTEN:
        return np.full(len(inks), len(inks) >= FEWEST_SURE and np.median(square) > SURELY_SQUARE)
    return found & (found.any() and regular[found].mean() - regular[~found].mean() > CONTRAST)


def _runs(evidence: np.ndarray, switches: np.ndarray) -> np.ndarray:
    """Viterbi over two states. One character says little, but print comes in runs."""
    leads = [evidence[0]]
    for gain, switch in zip(evidence[1:], switches, strict=True):
        leads.append(np.clip(leads[-1], -switch, switch) + gain)
    states = [leads[-1] > 0]
    for lead, switch in zip(leads[-2::-1], switches[::-1], strict=True):
        states.append(lead > (-switch if states[-1] else switch))
    return np.array(states[::-1])


def _regularity(char: str, ink: np.ndarray, squareness: float) -> float:
    if char not in drawable() or stroke_counts(char)[0] < 4:  # anyone's 十 is square
        return BORDERLINE - 0.1
    return float(np.log(squareness + 1e-3) - 1.3 * np.log(max(100 * _departure(char, ink), 1)))


def _squareness(ink: np.ndarray) -> float:
    """The share of the ink's edge that runs along two axes at right angles."""
    smooth = cv2.GaussianBlur(to_canvas(ink, 0.9 / max(ink.shape), SIDE).astype(np.float32), (0, 0), 1)
    slope = cv2.Scharr(smooth, cv2.CV_32F, 1, 0) + 1j * cv2.Scharr(smooth, cv2.CV_32F, 0, 1)
    degrees = (np.angle(slope, deg=True) + 45.5) % 90 - 45
    shares = np.histogram(degrees, 12, (-6, 6), weights=np.abs(slope) ** 2)[0] / ((np.abs(slope) ** 2).sum() + 1)
    return float(np.convolve(shares, np.ones(4), "valid").max())


def _departure(char: str, ink: np.ndarray) -> float:
    """The mean distance, in box sides, from the skeleton to the ink when their boxes are laid on each other."""
    points = skeletons(char).points.reshape(-1, 2)
    places = ((points - points.min(0)) / np.ptp(points, axis=0) * 0.94 + 0.03) * SIDE
    paper = (cv2.resize(ink, (SIDE, SIDE), interpolation=cv2.INTER_AREA) < 100).view(np.uint8)
    depth = cv2.distanceTransform(paper, cv2.DIST_L2, 3) - cv2.distanceTransform(1 - paper, cv2.DIST_L2, 3)
    return float(
        (depth[tuple(places.astype(int).T[::-1])] - np.quantile(depth[depth <= max(0, depth.min())], 0.2)).mean() / SIDE
    )
