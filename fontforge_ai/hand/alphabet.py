"""Every outline of a font: the writer's own glyphs, the generated ones, and the signs."""

from collections.abc import Iterator

import numpy as np

from ..characters.signs import signs
from ..characters.skeletons import stroke_counts
from ..font.outline import Outline, place
from ..font.trace import trace
from ..glyphs.sample import Sample
from ..parallel import parallel_map
from .hand import Hand
from .lettering import letter
from .screening import Screened
from .written import written_field

BATCH = 96  # characters laid out together
WRITTEN_DETAIL = 1.4


def written_outlines(hand: Hand, screened: Screened) -> dict[str, Outline]:
    def outline(sample: Sample) -> Outline:
        field = written_field(sample.ink, screened.scales[sample], hand.pen.radius_for(sample.char))
        return place(trace(field[None], WRITTEN_DETAIL)[0])

    return dict(zip(screened.best, parallel_map(outline, screened.best.values()), strict=True))


def sign_outlines(hand: Hand) -> dict[str, Outline]:
    return {char: outline for batch in _batches("".join(signs())) for char, outline in letter(hand, batch).items()}


def generated_outlines(hand: Hand, chars: str) -> Iterator[dict[str, Outline]]:
    def outlines(batch: str) -> dict[str, Outline]:
        return dict(zip(batch, map(place, trace(hand.write(batch))), strict=True))

    # Like stroke counts go together, so that attention is not spent on padding.
    ordered = "".join(chars[index] for index in np.argsort(stroke_counts(chars), kind="stable"))
    return parallel_map(outlines, _batches(ordered))


def _batches(chars: str) -> Iterator[str]:
    return (chars[start : start + BATCH] for start in range(0, len(chars), BATCH))
