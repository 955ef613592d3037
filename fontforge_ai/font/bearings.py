"""Space a proportional glyph by eye: the more white its side already holds, the less it is given."""

import numpy as np

from .outline import CENTRE, Outline

STRAIGHT_SIDE, LEAST = 62, 22  # font units, for a side like H's and for the most open
DEEPEST = 110  # white farther in than this is not seen as space between letters
DISCOUNT = 0.55
BAND, ZONE = 100, (0, 500)


def spaced(outline: Outline, lean: float) -> Outline:
    """Measured upright, so that leaning letters nest as italics do."""
    x, y = outline.points.T
    x = x - lean * (y - CENTRE[1])
    band = (y - ZONE[0]) // BAND
    rows = [x[band == number] for number in range(ZONE[1] // BAND) if (band == number).any()]
    if len(rows) < 3:  # a stop, a dash or a quote
        rows = [x]
    whites = np.mean([np.minimum((row.min() - x.min(), x.max() - row.max()), DEEPEST) for row in rows], 0)
    left, right = np.maximum(STRAIGHT_SIDE - DISCOUNT * whites, LEAST)
    return outline.shifted((left - x.min(), 0), round(left + np.ptp(x) + right))
