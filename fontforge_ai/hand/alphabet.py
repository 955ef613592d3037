"""Every outline of a font: the writer's own glyphs, the generated ones, and the signs."""

from collections.abc import Iterator

import numpy as np

from ..characters.signs import signs
from ..characters.skeletons import stroke_counts
from ..font.outline import ASCENT, CANVAS_UNITS, CENTRE, DESCENT, EM, Outline, place
from ..font.trace import trace
from ..glyphs.sample import Frame, Sample
from ..parallel import parallel_map
from .hand import Hand
from .lettering import SIDE_BEARING, letter
from .screening import Screened
from .written import is_coarse, reinked, written_field

BATCH = 96  # characters laid out together
WRITTEN_DETAIL = 1.4


def written_outlines(hand: Hand, screened: Screened) -> dict[str, Outline]:
    def outline(sample: Sample) -> Outline:
        field = written_field(sample, screened.frames[sample], hand.nib.radius_for(sample.char))
        return _in_frame(trace(field[None], WRITTEN_DETAIL)[0], sample, screened.frames[sample])

    def afresh(chars: str) -> dict[str, Outline]:
        writing = reinked(hand, screened, samples := [screened.best[char] for char in chars])
        traced = zip(samples, trace(writing.fields, WRITTEN_DETAIL), strict=True)
        return {s.char: _in_frame(contours, s, screened.frames[s]) for s, contours in traced}

    coarse = "".join(char for char, sample in screened.best.items() if is_coarse(screened, sample))
    sharp = {char: sample for char, sample in screened.best.items() if char not in coarse}
    outlines = dict(zip(sharp, parallel_map(outline, sharp.values()), strict=True))
    return outlines | {char: made for batch in parallel_map(afresh, _batches(coarse)) for char, made in batch.items()}


def sign_outlines(hand: Hand) -> dict[str, Outline]:
    return {char: outline for batch in _batches("".join(signs())) for char, outline in letter(hand, batch).items()}


def generated_outlines(hand: Hand, chars: str) -> Iterator[tuple[dict[str, Outline], str]]:
    """Batches of outlines, each with its characters that were drawn again."""

    def outlines(batch: str) -> tuple[dict[str, Outline], str]:
        writing = hand.write(batch)
        return dict(zip(batch, map(place, trace(writing.fields)), strict=True)), writing.redrawn

    # Like stroke counts go together, so that attention is not spent on padding.
    ordered = "".join(chars[index] for index in np.argsort(stroke_counts(chars), kind="stable"))
    return parallel_map(outlines, _batches(ordered))


def _in_frame(contours: list[np.ndarray], sample: Sample, frame: Frame) -> Outline:
    height, width = np.array(sample.ink.shape) * CANVAS_UNITS * frame.size / max(sample.ink.shape)
    x, y = CANVAS_UNITS * frame.x, -CANVAS_UNITS * frame.y
    if sample.char.isascii():
        advance = round(width + 2 * SIDE_BEARING)
        return place(contours, (advance / 2, np.clip(y, 2 * DESCENT + height / 2, ASCENT - height / 2)), advance)
    room = (EM - np.array([width, height])).clip(0) / 2
    return place(contours, tuple(CENTRE + np.clip((x, y), -room, room)))


def _batches(chars: str) -> Iterator[str]:
    return (chars[start : start + BATCH] for start in range(0, len(chars), BATCH))
