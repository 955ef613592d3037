"""Each sample's size and place in the em."""

from collections.abc import Sequence

import numpy as np

from ..characters.charsets import is_hanzi
from ..characters.signs import is_proportional, signs
from ..font.outline import CANVAS_UNITS, CENTRE, EM
from ..glyphs.canvas import LARGEST, PEN_ALLOWANCE, canvas_scales, standard_sides, to_canvas
from ..glyphs.sample import Frame, Sample, by_page


def frames_of(samples: Sequence[Sample]) -> dict[Sample, Frame]:
    frames: dict[Sample, Frame] = {}
    for page in by_page(samples):
        frames |= _kept({sample: sample.frame for sample in page if sample.frame})
        frames |= _centred([sample for sample in page if not sample.frame and is_hanzi(sample.char)])
    return {sample: frames.get(sample) or _like_the_standard(sample.char) for sample in samples}


def framed(sample: Sample, frame: Frame, side: int) -> np.ndarray:
    """The sample at its size, in the middle of a canvas."""
    return to_canvas(sample.ink, frame.size / max(sample.ink.shape), side)


def _kept(frames: dict[Sample, Frame]) -> dict[Sample, Frame]:
    """Scaled and shifted all together, so that writing small or low in every cell still fills the em."""
    hanzi = {sample: frame for sample, frame in frames.items() if is_hanzi(sample.char)}
    scale, x, y = 1.0, 0.0, 0.0
    if hanzi:
        sizes, xs, ys = np.array([(frame.size, frame.x, frame.y) for frame in hanzi.values()]).T
        scale, x, y = np.median([standard_sides("".join(s.char for s in hanzi)) / sizes, xs, ys], axis=1).tolist()
    return {
        sample: Frame(
            min(f.size * scale, LARGEST), (f.x - x) * scale, (f.y - y * (not is_proportional(sample.char))) * scale
        )
        for sample, f in frames.items()
    }


def _centred(samples: list[Sample]) -> dict[Sample, Frame]:
    scales = canvas_scales("".join(s.char for s in samples), [s.ink for s in samples]).tolist() if samples else []
    return {sample: Frame(scale * max(sample.ink.shape)) for sample, scale in zip(samples, scales, strict=True)}


def _like_the_standard(char: str) -> Frame:
    points = (signs()[char].points * EM - (CENTRE[0], CENTRE[1] * (not is_proportional(char)))) / CANVAS_UNITS
    low, high = points.min((0, 1)), points.max((0, 1))
    x, y = ((low + high) / 2).tolist()
    return Frame(min(float((high - low).max()) + PEN_ALLOWANCE, LARGEST), x, -y)
