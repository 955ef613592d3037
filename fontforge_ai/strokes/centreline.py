"""The middle of a glyph's ink, as points that strokes can be fitted to."""

import cv2
import numpy as np
from skimage.morphology import skeletonize

CENTRELINE_POINTS = 256


def centreline(canvas: np.ndarray) -> np.ndarray:
    """(CENTRELINE_POINTS, 4) evenly spaced along the thinned ink: x, y, and the direction as a doubled angle.

    Doubling makes opposite directions equal; the vector shortens at junctions, where there is no one direction.
    """
    thin = skeletonize(canvas > min(110, canvas.max() // 2))
    rows, columns = np.nonzero(thin)
    line = cv2.GaussianBlur(thin.astype(np.float32), (0, 0), 1.0)
    dx, dy = cv2.Sobel(line, cv2.CV_32F, 1, 0), cv2.Sobel(line, cv2.CV_32F, 0, 1)
    tensor = cv2.GaussianBlur(cv2.merge([dy * dy - dx * dx, -2 * dx * dy, dx * dx + dy * dy]), (0, 0), 1.5)
    direction = tensor[rows, columns, :2] / (tensor[rows, columns, 2:] + 1e-9)
    angle = np.arctan2(direction[:, 1], direction[:, 0]) / 2
    normal = np.stack([-np.sin(angle), np.cos(angle)], 1)
    # Thinning is only good to half a pixel: step across the stroke, toward the middle of the grey ink.
    ink = cv2.GaussianBlur(canvas.astype(np.float32), (0, 0), 1.5)
    slope = np.stack([cv2.Sobel(ink, cv2.CV_32F, *axis)[rows, columns] / 8 for axis in ((1, 0), (0, 1))], 1)
    step = np.clip(3.5 * (slope * normal).sum(1) / (ink[rows, columns] + 1), -0.6, 0.6)
    places = (np.stack([columns, rows], 1) + 0.5 + step[:, None] * normal) / len(canvas) - 0.5
    span = (1 / np.abs(normal).max(1)).cumsum()  # a diagonal pixel stands for more length
    chosen = np.searchsorted(span, (np.arange(CENTRELINE_POINTS) * 0.6180339887 + 0.5) % 1 * span[-1])
    return np.hstack([places, direction])[chosen].astype(np.float32)
