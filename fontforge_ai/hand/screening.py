"""Fit the samples, drop those that would spoil the hand, and choose the one that stands for each character."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch

from ..characters.skeletons import drawable
from ..errors import InputError
from ..glyphs.canvas import SIDE
from ..glyphs.sample import Sample
from .specimens import Specimens, on_canvas, sample_scales

MISFIT = 3.0  # times the hand's median fit error
TOLERATED_MISFIT = 2.0 / SIDE  # however neat the rest of the hand is
BLOT = 2.1  # the thickest place of a glyph, against the same in the rest of the hand


@dataclass(frozen=True)
class Screened:
    samples: list[Sample]  # all that were given, in order, those dropped with their reasons
    specimens: Specimens  # of the used samples that have a skeleton
    fitted: dict[Sample, int]  # their places in `specimens`
    best: dict[str, Sample]  # the sample that becomes each character's glyph
    scales: dict[Sample, float]


def screen(samples: Sequence[Sample]) -> Screened:
    scales = sample_scales([sample for sample in samples if sample.used])
    known = [sample for sample in scales if sample.char in drawable()]
    if not known:
        raise InputError(_nothing_usable(samples))
    specimens = Specimens.fitted("".join(s.char for s in known), on_canvas({s: scales[s] for s in known}))
    objections = dict(zip(known, _objections(specimens), strict=True))
    kept = [index for index, sample in enumerate(known) if not objections[sample]]
    errors = dict(zip(known, specimens.fit.glyph_error.tolist(), strict=True))
    used = [sample for sample in scales if not objections.get(sample)]
    worst_first = sorted(used, key=lambda sample: -sample.doubt - 4 * SIDE * errors.get(sample, 0))
    return Screened(
        samples=[sample.drop(reason) if (reason := objections.get(sample)) else sample for sample in samples],
        specimens=specimens.select(torch.tensor(kept)),
        fitted={known[index]: place for place, index in enumerate(kept)},
        best={sample.char: sample for sample in worst_first},
        scales=scales,
    )


def _objections(specimens: Specimens) -> list[str | None]:
    """Each test is against the hand's own median, so that an untidy hand is not taken for a faulty one."""
    errors = specimens.fit.glyph_error.numpy()
    depths = np.array([cv2.distanceTransform(canvas // 128, cv2.DIST_L2, 5).max() for canvas in specimens.canvases])
    misfit = errors > max(MISFIT * np.median(errors), TOLERATED_MISFIT)
    blotted = depths > BLOT * np.median(depths) + 0.5
    return [
        "smudged or blotted" if blot else f"its strokes are not those of {char}" if off else None
        for char, off, blot in zip(specimens.chars, misfit, blotted, strict=True)
    ]


def _nothing_usable(samples: Sequence[Sample]) -> str:
    reasons = Counter(sample.dropped or "too rare to learn from" for sample in samples)
    first = next(s for s in samples if (s.dropped or "too rare to learn from") == reasons.most_common(1)[0][0])
    return (
        f"No character could be used (in {first.source}, {first.char}: {reasons.most_common(1)[0][0]}). "
        "Give a sharper picture or more characters, and say what they are with --text."
    )
