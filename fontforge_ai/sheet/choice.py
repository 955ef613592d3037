"""Which characters a sheet asks for."""

import string

import numpy as np

from ..characters.charsets import load_charset
from ..characters.names import FONT_CHARSETS
from ..characters.skeletons import drawable, skeletons

SIGNS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "，。、；：？！“”."
FAMILIAR = "common-3000"
REPEAT_WORTH = 0.3  # of a component or stroke type, each time that it has been asked for again
STROKE_TYPE_WORTH = 0.25  # against a component, which can be reused whole
EFFORT = 4  # strokes' worth of work to start on any character


def covering_characters(count: int, already: str = "") -> str:
    """Familiar characters that, with those `already` asked for, show most of what a font is made of."""
    font = load_charset(FONT_CHARSETS)
    candidates = "".join(char for char in load_charset([FAMILIAR]) if char not in already)
    given = "".join(char for char in already if char in drawable())
    owner, kind = _traits(candidates + given + font)
    asked = len(candidates) + len(given)
    worth = np.bincount(kind[owner >= asked], minlength=kind.max() + 1).astype(float)
    worth[::2] *= STROKE_TYPE_WORTH
    owner, kind = owner[owner < asked], kind[owner < asked]
    np.multiply.at(worth, kind[owner >= len(candidates)], REPEAT_WORTH)
    rarity = np.linspace(1, 2, len(candidates))  # the list has the commonest first
    ease = 1 / (skeletons(candidates).counts + EFFORT) / rarity
    chosen = ""
    for _ in range(min(count, len(candidates))):
        best = int(((np.bincount(owner, worth[kind])[: len(candidates)] + 1e-9) * ease).argmax())
        chosen += candidates[best]
        worth[kind[owner == best]] *= REPEAT_WORTH
        ease[best] = 0
    return chosen


def _traits(chars: str) -> tuple[np.ndarray, np.ndarray]:
    """Distinct pairs of a character's index and a trait: odd for a component, even for a stroke type."""
    shapes = skeletons(chars)
    legs = np.diff(shapes.points[:, [0, 4, 8, -1]], axis=1) @ (1, 1j)
    stroke_types = (np.round(np.angle(legs) / (np.pi / 4)).astype(int) % 8) @ (1, 8, 64)
    traits = np.column_stack([2 * shapes.component + 1, 2 * stroke_types])
    span = traits.max() + 1
    return np.divmod(np.unique(np.repeat(np.arange(len(chars)), shapes.counts)[:, None] * span + traits), span)
