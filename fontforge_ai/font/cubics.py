"""Outlines as cubic curves, for OTF and UFO, with neighbours merged where one curve does as well as two."""

import numpy as np

from .outline import Outline

TOLERANCE = 2.0  # font units; a quarter of a canvas pixel
ROUNDS = 3
_PLACES = np.array([0.3, 0.7, 1])  # along each half of a pair


def cubic_contours(outline: Outline) -> list[np.ndarray]:
    """Each contour's curves as whole numbers, (curves, 4, 2), running counter-clockwise as PostScript's do."""
    if not len(outline.ends):
        return []
    curves, contour = _exact(outline)
    for parity in range(ROUNDS):
        curves, contour = _merged(curves, contour, parity % 2)
    whole = np.rint(np.stack([curves.real, curves.imag], 2)).astype(int)
    return [part[::-1, ::-1] for part in np.split(whole, np.flatnonzero(np.diff(contour)) + 1)]


def _exact(outline: Outline) -> tuple[np.ndarray, np.ndarray]:
    points, on = outline.points @ (1, 1j), outline.on_curve
    after = np.arange(1, len(points) + 1)
    after[outline.ends - 1] = np.r_[0, outline.ends[:-1]]
    off = np.flatnonzero(~on)
    start, end = (np.where(on[i], points[i], (points[i] + points[off]) / 2) for i in (off - 1, after[off]))
    curves = np.stack([start, (start + 2 * points[off]) / 3, (end + 2 * points[off]) / 3, end], 1)
    return curves, np.searchsorted(outline.ends, off, "right")


def _merged(curves: np.ndarray, contour: np.ndarray, parity: int) -> tuple[np.ndarray, np.ndarray]:
    """Keep a pair's ends and their directions, and fit the two handles' lengths by least squares."""
    first = np.arange(parity, len(curves) - 1, 2)
    first = first[(contour[first] == contour[first + 1]) & (np.bincount(contour)[contour[first]] > 4)]
    a, b = curves[first], curves[first + 1]
    spans = np.abs(a[:, 3:] - a[:, :1]) + 1e-6, np.abs(b[:, 3:] - b[:, :1]) + 1e-6
    share = spans[0] / (spans[0] + spans[1])
    weights = _bernstein(np.hstack([share * _PLACES, 1 - (1 - share) * _PLACES[:2]]))
    wanted = np.hstack([a @ _bernstein(_PLACES), b @ _bernstein(1 - _PLACES[:2])])
    wanted -= a[:, :1] * (weights[0] + weights[1]) + b[:, 3:] * (weights[2] + weights[3])
    out, back = a[:, 1] - a[:, 0], b[:, 2] - b[:, 3]
    basis = np.stack([out[:, None] * weights[1], back[:, None] * weights[2]], 2)
    normal = (basis.conj().mT @ basis).real + 1e-6 * np.eye(2)
    handles = np.linalg.solve(normal, (basis.conj().mT @ wanted[..., None]).real)
    good = (np.abs((basis @ handles)[..., 0] - wanted).max(1) < TOLERANCE) & (handles > 0.3).all((1, 2))
    single = np.stack([a[:, 0], a[:, 0] + out * handles[:, 0, 0], b[:, 3] + back * handles[:, 1, 0], b[:, 3]], 1)
    curves[first[good]] = single[good]
    return np.delete(curves, first[good] + 1, 0), np.delete(contour, first[good] + 1)


def _bernstein(t: np.ndarray) -> np.ndarray:
    return np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
