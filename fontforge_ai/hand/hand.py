"""A hand: learned once from the specimens, it then writes any character."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ..characters.code import content_codes
from ..glyphs.canvas import LARGEST
from ..model.file import Model
from ..model.layout import Content, Manner
from ..strokes.batch import Strokes
from .pen import Pen, learn_pen
from .specimens import Specimens


@dataclass(frozen=True)
class Hand:
    model: Model
    style: Tensor
    manner: Manner
    pen: Pen

    def strokes(self, chars: str) -> Strokes:
        return self.model.layout(read_content(self.model, chars), self.style, self.manner).centred(LARGEST - 0.04)

    def write(self, chars: str) -> np.ndarray:
        """Depth inside the ink in pixels, (glyphs, SIDE, SIDE)."""
        return self.pen.mark(self.strokes(chars)).cpu().numpy()

    @property
    def lean(self) -> float:
        return -float(self.manner.slant[1, 0])


def read_content(model: Model, chars: str) -> Content:
    codes = torch.from_numpy(content_codes(chars)).to(model.device)
    return model.layout.read(Strokes.standard(chars).to(model.device), codes)


def learn_hand(model: Model, specimens: Specimens, seed: int = 0) -> Hand:
    fit, glyphs = specimens.fit, torch.arange(len(specimens.chars))
    written, errors = fit.strokes.points.to(model.device), fit.stroke_errors_of(glyphs).to(model.device)
    posterior, manner = model.layout.infer(read_content(model, specimens.chars), written, errors)
    pen = learn_pen(model, specimens, torch.Generator().manual_seed(seed))
    return Hand(model, posterior.mean.mean(0), manner, pen)
