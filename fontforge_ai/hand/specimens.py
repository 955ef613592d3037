"""Samples on the canvas with their strokes fitted: what a hand is learned from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import torch
from torch import Tensor

from ..glyphs.canvas import pen_radius
from ..strokes.batch import Strokes, chars_at
from ..strokes.fit import Fit, fit_strokes


@dataclass(frozen=True)
class Specimens:
    chars: str
    canvases: np.ndarray  # (glyphs, SIDE, SIDE) uint8
    fit: Fit
    blur: float = 0  # the radius, in canvas pixels, that the scan gives to a line of no width

    @classmethod
    def fitted(cls, chars: str, canvases: np.ndarray, blur: float = 0) -> Self:
        return cls(chars, canvases, fit_strokes(canvases, Strokes.standard(chars)), blur)

    def refitted(self, start: Strokes) -> Self:
        """With a fit from `start` for each glyph that it fits more closely."""
        fits = self.fit, fit_strokes(self.canvases, start)
        both = Fit(
            Strokes.joined([fit.strokes for fit in fits]),
            torch.cat([fit.stroke_error for fit in fits]),
            torch.cat([fit.glyph_error for fit in fits]),
        )
        closer = torch.arange(len(start)) + len(start) * (fits[1].glyph_error < fits[0].glyph_error)
        return replace(self, fit=both.select(closer))

    @cached_property
    def pens(self) -> Tensor:
        return torch.tensor([pen_radius(canvas) for canvas in self.canvases])

    def ink(self, device: torch.device) -> Tensor:
        """The canvases, from 0 to 1."""
        return torch.from_numpy(self.canvases).to(device) / 255

    def select(self, glyphs: Tensor) -> Self:
        return type(self)(
            chars_at(self.chars, glyphs), self.canvases[glyphs.numpy()], self.fit.select(glyphs), self.blur
        )
