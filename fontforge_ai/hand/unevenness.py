"""No one writes a character twice at the very same size and angle."""

import numpy as np

from ..font.outline import Outline

TURN, STRETCH, RISE = 0.045, 0.05, 14  # radians, a share, font units
WAVER, WAVELENGTH, WAVES = 11, 900, 4  # the first two in font units


def jostled(outline: Outline, char: str, seed: int) -> Outline:
    """Each change is at least half its limit, so that an alternate always differs visibly."""
    throws = np.random.default_rng([seed, ord(char)]).uniform(-0.5, 0.5, 4)
    turn, wider, taller, rise = (throws + np.copysign(0.5, throws)) * (TURN, STRETCH, STRETCH, RISE)
    return outline.mapped([(1 + wider, -turn), (turn, 1 + taller)], outline.centre).shifted((0, rise))


def wavered(points: np.ndarray, char: str, seed: int, amount: float) -> np.ndarray:
    """Lines in font units under one smooth warp, so that those which met still meet."""
    rng = np.random.default_rng([seed, ord(char)])
    waves = np.cos(2 * np.pi * (points @ rng.normal(size=(2, WAVES)) / WAVELENGTH + rng.random(WAVES)))
    return points + amount * WAVER * waves @ rng.uniform(-1, 1, (WAVES, 2))
