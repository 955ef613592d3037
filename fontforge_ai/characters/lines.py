"""Any character as plain lines in the em, for labels that must not depend on a font."""

import numpy as np

from .signs import MIDDLE, signs
from .skeletons import drawable, skeletons

HANZI_SIZE = 1.15  # ems to a canvas side


def plain_lines(char: str) -> np.ndarray:
    """(strokes, points, 2) in ems from the em's centre, with y down; no strokes if the character has none."""
    if char in drawable():
        return skeletons(char).points * HANZI_SIZE
    if char not in signs():
        return np.zeros((0, 2, 2))
    sign = signs()[char]
    x = sign.points[..., 0]
    return (sign.points - (0.5 if sign.full_width else (x.min() + x.max()) / 2, MIDDLE[1])) * (1, -1)
