"""The frame that every glyph is brought to, whether it came from a font or from a scan."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..characters.skeletons import TYPICAL_SIDE, drawable, skeletons

SIDE = 128  # pixels
LARGEST = 0.94  # of the canvas, for a glyph's long side
PEN_ALLOWANCE = 0.04  # what ink adds to the long side of the strokes' box
SIZE_RANGE = (0.72, 1.3)  # how far one glyph's size may stray from what its hand and its skeleton suggest


def ink_box(ink: np.ndarray) -> tuple[slice, slice]:
    """The rows and columns that hold ink (0 to 255); empty for a blank picture."""
    left, top, width, height = cv2.boundingRect((ink > 64).view(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def crop(ink: np.ndarray) -> np.ndarray:
    return ink[ink_box(ink)]


def sheared(ink: np.ndarray, lean: float, rise: float) -> np.ndarray:
    """Cropped ink with this lean to the right, and this climb, taken out."""
    shear = np.array([(1, lean), (rise, 1)])
    size = np.ceil(np.abs(shear) @ ink.shape[::-1]) + 2
    affine = np.column_stack([shear, ((size - shear @ ink.shape[::-1]) / 2).round()])
    moved = crop(cv2.warpAffine(ink, affine, size.astype(int).tolist()))
    return moved if moved.size else ink


def standard_sides(chars: str) -> np.ndarray:
    """The long side of each character's skeleton."""
    return np.array(
        [np.ptp(skeletons(c).points, axis=(0, 1)).max() if c in drawable() else TYPICAL_SIDE for c in chars]
    )


def canvas_scales(chars: str, inks: Sequence[np.ndarray]) -> np.ndarray:
    """Canvas sides per source pixel for one hand's cropped glyphs.

    The hand shares one scale, so that 口 stays small beside 國. It is set against each character's own
    skeleton, which makes it right for a single sample too. Only outliers get a scale of their own.
    """
    sides = np.array([max(ink.shape) for ink in inks])
    alone = standard_sides(chars) / sides
    shared = np.clip(np.median(alone), alone * SIZE_RANGE[0], alone * SIZE_RANGE[1])
    return np.minimum(shared, LARGEST / sides)


def to_canvas(ink: np.ndarray, scale: float, side: int = SIDE) -> np.ndarray:
    """Centre cropped ink on a uint8 canvas."""
    height, width = (max(1, round(length * scale * side)) for length in ink.shape)
    method = cv2.INTER_AREA if scale * side < 1 else cv2.INTER_CUBIC
    canvas = np.zeros((side, side), np.uint8)
    top, left = (side - height) // 2, (side - width) // 2
    canvas[top : top + height, left : left + width] = cv2.resize(ink, (width, height), interpolation=method)
    return canvas


def inked(depths: np.ndarray) -> np.ndarray:
    """uint8 canvases from depths inside the ink's edge, in pixels."""
    return (255 * (depths + 0.5).clip(0, 1)).astype(np.uint8)


def pen_radius(ink: np.ndarray) -> float:
    """Half the mean stroke width in pixels: a ribbon's area over its perimeter."""
    level = np.pad(ink, 2).astype(np.float32)
    slope = cv2.magnitude(cv2.Sobel(level, cv2.CV_32F, 1, 0), cv2.Sobel(level, cv2.CV_32F, 0, 1)) / 8
    return float(level.sum() / max(slope.sum(), 1))
