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
from ..glyphs.sample import Frame, Sample, by_page
from ..strokes.batch import Strokes, lengths
from .framing import framed, frames_of
from .specimens import Specimens

SCAN_BLUR = 0.72  # in a scan's own pixels
UNLEARNABLE = "a hand cannot be learned from letters or very rare characters alone"
MISFIT = 5.0  # the fit error in multiples of the hand's median, and C's doubt beyond the hand's median, together
TOLERATED_MISFIT = 1.3 / SIDE  # however neat the rest of the hand is
SCRIBBLE = 1.27  # the length of its line, against the skeleton's and then the rest of the hand
BLOT = 1.8  # the thickest place of a glyph, against the same in the rest of the hand


@dataclass(frozen=True)
class Screened:
    samples: list[Sample]  # all that were given, in order, those dropped with their reasons
    specimens: Specimens  # of the used samples that have a skeleton
    fitted: dict[Sample, int]  # their places in `specimens`
    ranked: dict[str, list[Sample]]  # each character's used samples, the best first
    frames: dict[Sample, Frame]
    resolutions: dict[str, float]  # of each page, in its pixels to a canvas side

    @property
    def best(self) -> dict[str, Sample]:
        """The sample that becomes each character's glyph."""
        return {char: samples[0] for char, samples in self.ranked.items()}


def screen(samples: Sequence[Sample]) -> Screened:
    frames = frames_of([sample for sample in samples if sample.used])
    known = [sample for sample in frames if sample.char in drawable()]
    if not known:
        raise InputError(_nothing_usable(samples))
    canvases = np.stack([framed(sample, frames[sample], SIDE) for sample in known])
    resolutions = {p[0].page: float(np.median([max(s.ink.shape) / frames[s].size for s in p])) for p in by_page(frames)}
    pixel = SIDE / float(np.median([resolutions[sample.page] for sample in known]))
    specimens = Specimens.fitted("".join(sample.char for sample in known), canvases, SCAN_BLUR * pixel)
    objections = dict(zip(known, _objections(specimens, np.array([max(0, s.doubt) for s in known])), strict=True))
    objections = {sample: objection for sample, objection in objections.items() if not sample.confirmed}
    kept = [index for index, sample in enumerate(known) if not objections.get(sample)]
    errors = dict(zip(known, specimens.fit.glyph_error.tolist(), strict=True))
    used = [sample for sample in frames if not objections.get(sample)]
    ranked: dict[str, list[Sample]] = {}
    for sample in sorted(used, key=lambda sample: sample.doubt / 2 + 4 * SIDE * errors.get(sample, 0)):
        ranked.setdefault(sample.char, []).append(sample)
    return Screened(
        samples=[sample.drop(reason) if (reason := objections.get(sample)) else sample for sample in samples],
        specimens=specimens.select(torch.tensor(kept)),
        fitted={known[index]: place for place, index in enumerate(kept)},
        ranked=ranked,
        frames=frames,
        resolutions=resolutions,
    )


def _objections(specimens: Specimens, doubts: np.ndarray) -> list[str | None]:
    """Each test is against the hand's own median, so that an untidy hand is not taken for a faulty one."""
    errors = specimens.fit.glyph_error.numpy()
    depths = np.array([cv2.distanceTransform(canvas // 128, cv2.DIST_L2, 5).max() for canvas in specimens.canvases])
    misfit = (errors / np.median(errors) + doubts - np.median(doubts) > MISFIT) & (errors > TOLERATED_MISFIT)
    blotted = depths > BLOT * np.median(depths) + 0.5
    strokes, standard = specimens.fit.strokes, Strokes.standard(specimens.chars)
    stretch = (strokes.boxes(strokes.owner)[1] + 0.05) / (standard.boxes(standard.owner)[1] + 0.05)
    expected = standard.total(lengths(standard.points * stretch[:, None])) + 0.3
    drawn = (specimens.canvases.sum((1, 2)) / 255 / SIDE / (2 * specimens.pens.numpy()) + 0.3) / expected.numpy()
    blotted |= drawn > SCRIBBLE * max(np.median(drawn), 1)  # a running hand abridges all but the simplest
    return [
        "smudged or scribbled over" if blot else f"its strokes are not those of {char}" if off else None
        for char, off, blot in zip(specimens.chars, misfit, blotted, strict=True)
    ]


def _nothing_usable(samples: Sequence[Sample]) -> str:
    if not samples:
        return "There are no samples yet. Give at least one Chinese character."
    reasons = Counter(sample.dropped or UNLEARNABLE for sample in samples)
    first = next(s for s in samples if (s.dropped or UNLEARNABLE) == reasons.most_common(1)[0][0])
    return (
        f"No character could be used (in {first.source}, {first.char}: {reasons.most_common(1)[0][0]}). "
        "Give a sharper picture or more characters, and say what they are with --text."
    )
