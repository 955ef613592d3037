"""The ink of a picture that holds one character."""

import cv2
import numpy as np

from ..glyphs.canvas import crop
from .ink import INK_THRESHOLD, absorption, evened, pen_darkness, resized

LARGEST_PICTURE = 640  # pixels
SPECK = 0.002  # of all the ink


def single_character(picture: np.ndarray) -> np.ndarray:
    """Cropped ink from an RGB picture, dark on light or light on dark; of size zero if there is none."""
    picture = resized(picture, min(1, LARGEST_PICTURE / max(picture.shape)))
    low, middle, high = np.percentile(picture.mean(2), (0.2, 50, 99.8))
    if (
        high - middle > 2 * (middle - low)
        and np.median(np.r_[picture[[0, -1]].ravel(), picture[:, [0, -1]].ravel()]) < 110
    ):
        picture = 255 - picture
    darkness = pen_darkness(absorption(picture, 0.4 * max(picture.shape)), np.ones(picture.shape[:2], bool))
    if not (darkness > INK_THRESHOLD).any():
        return np.zeros((0, 0), np.uint8)
    ink = evened(darkness, max(crop(darkness // 2).shape))
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink >= INK_THRESHOLD).view(np.uint8))
    areas = stats[:, cv2.CC_STAT_AREA]
    solid = (areas > SPECK * areas[1:].sum())[labels] & (labels > 0)
    return crop(ink * cv2.dilate(solid.view(np.uint8), np.ones((3, 3), np.uint8)))
