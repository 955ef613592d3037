"""Find struck-out characters. Both readers see through a slash, so it has to be looked for."""

import cv2
import numpy as np
from skimage.morphology import skeletonize

from ..characters.skeletons import drawable, skeletons
from ..glyphs.canvas import to_canvas

SIDE, SIZE = 80, 52  # pixels: the canvas, with room to turn, and the character on it
ANGLES = np.r_[-60:61:4]  # degrees from level; an upright line is a stroke far more often than a strike
SPANS = 0.93  # of the character's own extent that way: a strike goes right across
SHORTEST = 0.88  # of its size
OFF_CENTRE = 0.2  # of its size
REST = 0.94  # the rest of the ink spans no more of that than this
FALLING = 26  # degrees; strokes that fall to the right more steeply are curved, and seldom run into one line
# A skeleton's stroke explains a line if it is this near in degrees, and spans this much of the skeleton.
LIKE_OTHER, LIKE_FALLING = (32, 0.6), (14, 0.85)


def struck_out(char: str, ink: np.ndarray) -> bool:
    """Whether more straight lines run right through the middle of the cropped ink than the character has."""
    if char not in drawable():
        return False
    # Every line is given one width, or a thick pen's ink would hold straight runs everywhere.
    middles = skeletonize(to_canvas(ink, SIZE / SIDE / max(ink.shape), SIDE) > 110).view(np.uint8)
    solid = cv2.dilate(255 * middles, np.ones((3, 3), np.uint8))
    return any(count > _strokes_along(char, angle) for angle in ANGLES if (count := _lines_across(solid, angle)))


def _lines_across(canvas: np.ndarray, angle: float) -> int:
    turn = cv2.getRotationMatrix2D((SIDE / 2 - 0.5, SIDE / 2 - 0.5), float(angle), 1)
    turned = (cv2.warpAffine(canvas, turn, (SIDE, SIDE)) > 40).view(np.uint8)
    length = round(max(SPANS * cv2.boundingRect(turned)[2], SHORTEST * SIZE))
    rows = cv2.erode(turned, np.ones((1, length), np.uint8), borderValue=0).any(1)
    rows &= np.abs(np.arange(SIDE) - SIDE / 2) < OFF_CENTRE * SIZE
    rest = turned * (np.convolve(rows, np.ones(7), "same") == 0)[:, None]
    if cv2.boundingRect(rest)[2] > REST * cv2.boundingRect(turned)[2]:
        return 0
    return int(np.count_nonzero(np.diff(rows, prepend=False) & rows))


def _strokes_along(char: str, angle: float) -> int:
    points = skeletons(char).points @ np.array([1, 1j]) * np.exp(-1j * np.radians(angle))
    chords = points[:, :, None] - points[:, None]
    degrees, share = LIKE_FALLING if angle > FALLING else LIKE_OTHER
    along = (np.abs(np.angle(chords, deg=True)) < degrees) * chords.real
    return int((along.max((1, 2)) > share * np.ptp(points.real)).sum())
