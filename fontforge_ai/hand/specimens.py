"""Samples on the canvas with their strokes fitted: what a hand is learned from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from ..glyphs.canvas import canvas_scales, pen_radius, to_canvas
from ..glyphs.sample import Sample
from ..strokes.batch import Strokes
from ..strokes.fit import Fit, fit_strokes


@dataclass(frozen=True)
class Specimens:
    chars: str
    canvases: np.ndarray  # (glyphs, SIDE, SIDE) uint8
    fit: Fit

    @classmethod
    def fitted(cls, chars: str, canvases: np.ndarray) -> Self:
        return cls(chars, canvases, fit_strokes(canvases, Strokes.standard(chars)))

    @property
    def pens(self) -> Tensor:
        return torch.tensor([pen_radius(canvas) for canvas in self.canvases])

    def select(self, glyphs: Tensor) -> Self:
        chars = "".join(self.chars[glyph] for glyph in glyphs.tolist())
        return type(self)(chars, self.canvases[glyphs.numpy()], self.fit.select(glyphs))


def sample_scales(samples: Sequence[Sample]) -> dict[Sample, float]:
    """Canvas sides per source pixel, page by page."""
    pages: dict[str, list[Sample]] = {}
    for sample in samples:
        pages.setdefault(sample.page, []).append(sample)
    return {
        sample: float(scale)
        for page in pages.values()
        for sample, scale in zip(page, canvas_scales("".join(s.char for s in page), [s.ink for s in page]), strict=True)
    }


def on_canvas(scales: dict[Sample, float]) -> np.ndarray:
    return np.stack([to_canvas(sample.ink, scale) for sample, scale in scales.items()])
