"""Latin letters, digits and punctuation, in the hand's pen and lean."""

import numpy as np
import torch

from ..characters.signs import Sign, signs
from ..font.outline import CANVAS_UNITS, CENTRE, EM, Outline, place
from ..font.trace import trace
from ..glyphs.canvas import SIDE
from .hand import Hand
from .nib import ruled

SIDE_BEARING = 42  # font units
MOST_LEAN = 0.2
WIDEST_PEN = 3.6  # canvas pixels; beyond it e and 。 fill in


def letter(hand: Hand, chars: str) -> dict[str, Outline]:
    radius = min(hand.nib.radius, WIDEST_PEN)
    placed = [_placed(signs()[char], hand.lean, radius * CANVAS_UNITS / SIDE) for char in chars]
    centres = [(points.min((0, 1)) + points.max((0, 1))) / 2 for points, _ in placed]
    on_canvas = [
        (points - centre) / CANVAS_UNITS * (1, -1) for (points, _), centre in zip(placed, centres, strict=True)
    ]
    owner = torch.repeat_interleave(torch.tensor([len(points) for points in on_canvas]))
    fields = ruled(torch.from_numpy(np.concatenate(on_canvas)).float(), owner, torch.full((len(chars),), radius))
    return {
        char: place(contours, tuple(centre), advance)
        for char, contours, centre, (_, advance) in zip(chars, trace(fields.numpy()), centres, placed, strict=True)
    }


def _placed(sign: Sign, lean: float, radius: float) -> tuple[np.ndarray, int]:
    """The sign's points in font units, and its advance."""
    x, y = (sign.points * EM).transpose(2, 0, 1)
    advance = EM
    if not sign.full_width:
        # Spaced upright, so that leaning letters nest as italics do.
        advance = round(np.ptp(x) + 2 * (radius + SIDE_BEARING))
        x = x - x.min() + radius + SIDE_BEARING
    return np.stack([x + np.clip(lean, -MOST_LEAN, MOST_LEAN) * (y - CENTRE[1]), y], 2), advance
