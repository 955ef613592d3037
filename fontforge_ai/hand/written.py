"""The writer's own glyphs, brought to the font's size and weight."""

import cv2
import numpy as np

from ..glyphs.canvas import SIDE, pen_radius, to_canvas

ZOOM = 4  # the ink is enlarged to this many canvas pixels, which is finer than any scan that is kept
TOLERATED_WEIGHT = 0.12  # a glyph keeps this much of its natural difference from the hand's pen


def written_field(ink: np.ndarray, scale: float, radius: float) -> np.ndarray:
    """Depth inside the ink, (2 · SIDE, 2 · SIDE), with its edges moved toward a pen of `radius` canvas pixels."""
    canvas = to_canvas(ink, scale, ZOOM * SIDE)
    source_pixel = scale * SIDE * ZOOM
    solid = (cv2.GaussianBlur(canvas, (0, 0), max(0.3 * source_pixel, 0.4 * ZOOM)) > 120).view(np.uint8)
    inside, outside = (cv2.distanceTransform(side, cv2.DIST_L2, 5) for side in (solid, 1 - solid))
    depth = cv2.GaussianBlur(np.where(solid, inside - 0.5, 0.5 - outside), (0, 0), 0.35 * ZOOM) / ZOOM
    own = pen_radius(cv2.GaussianBlur(255 * solid, (0, 0), 1)) / ZOOM
    shift = np.clip(own, radius * (1 - TOLERATED_WEIGHT), radius * (1 + TOLERATED_WEIGHT)) - own
    if shift < 0:
        # Thinning by a fixed amount would erase the finest strokes, so none loses more than half its width.
        ridge = cv2.dilate(depth, np.ones((2 * round(own * ZOOM) + 1,) * 2, np.uint8))
        shift = np.maximum(shift, -0.5 * cv2.blur(ridge, (ZOOM + 1, ZOOM + 1)).clip(min=0))
    return cv2.resize((depth + shift).astype(np.float32), (2 * SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA)
