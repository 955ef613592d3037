"""Tell ink from paper, under any light and in any colour of pen."""

import cv2
import numpy as np

FAINTEST = 28  # of 255: a pen that takes less of the paper's light than this is not there
INK_THRESHOLD = 128


def absorption(page: np.ndarray, stroke_limit: float) -> np.ndarray:
    """The share of the paper's light that each pixel of each channel takes away, uint8.

    The paper is what remains when every mark narrower than `stroke_limit` pixels is closed over.
    """
    shrink = min(1, 12 / stroke_limit)
    small = cv2.blur(resized(page, shrink), (3, 3))
    size = 2 * round(stroke_limit * shrink / 2) + 1
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)))
    # Shrinking smears dense writing into its paper, and grain lifts the closing: the first matters more.
    paper = cv2.resize(cv2.blur(paper, (3, 3)), page.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    return 255 - cv2.divide(page, np.maximum(paper, 1), scale=255)


def pen_darkness(absorbed: np.ndarray, writing: np.ndarray) -> np.ndarray:
    """One channel in which the pen used inside the mask `writing` is near 255, and other colours are faint."""
    pixels = absorbed[::2, ::2][writing[::2, ::2]]
    if not len(pixels):
        return np.zeros(absorbed.shape[:2], np.uint8)
    pixels = pixels[:: len(pixels) // 200_000 + 1]
    strength = pixels.mean(1).astype(np.uint8)
    marks = strength > cv2.threshold(strength, 0, 255, cv2.THRESH_OTSU)[0]
    if not marks.any():
        return np.zeros(absorbed.shape[:2], np.uint8)
    paper = np.median(pixels[~marks], axis=0)
    pen = np.median(pixels[strength >= np.percentile(strength[marks], 65)], axis=0) - paper
    if pen.max() < FAINTEST:
        return np.zeros(absorbed.shape[:2], np.uint8)
    # A mark is this pen's only if it is dark in every channel that the pen is: red rules vanish under black ink.
    levels = [
        cv2.LUT(
            absorbed[..., channel],
            ((np.arange(256) - paper[channel]) * 235 / pen[channel]).clip(0, 255).astype(np.uint8),
        )
        for channel in np.flatnonzero(pen >= 0.6 * pen.max())
    ]
    return np.minimum.reduce(levels)


def evened(darkness: np.ndarray, char_size: float) -> np.ndarray:
    """Ink from 0 to 255, with each stroke's edge at half of its own darkness, so that light strokes stay whole."""
    smooth = cv2.GaussianBlur(darkness, (0, 0), char_size / 110) if char_size > 45 else darkness
    size = 2 * round(char_size / 30) + 1
    peak = cv2.blur(cv2.dilate(smooth, np.ones((size, size), np.uint8)), (size, size))
    level = cv2.divide(smooth, np.maximum(peak, 140), scale=255)
    return cv2.LUT(level, ((np.arange(256) - INK_THRESHOLD) * 1.35 + INK_THRESHOLD).clip(0, 255).astype(np.uint8))


def resized(picture: np.ndarray, scale: float) -> np.ndarray:
    size = [max(1, round(n * scale)) for n in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
