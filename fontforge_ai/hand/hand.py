"""A hand: learned once from the specimens, it then writes any character."""

from dataclasses import dataclass

import numpy as np
import torch

from ..model.habits import trust
from ..model.reader import Reader
from ..strokes.batch import Strokes
from .checking import corrected
from .joins import Joins, learn_joins
from .options import Options
from .pen import Pen, learn_pen
from .script import Draft, Script, learn_script, refitted
from .specimens import Specimens

MOST_REFERENCES = 200  # solving for the habits takes the cube of their number


@dataclass(frozen=True)
class Writing:
    strokes: Strokes
    fields: np.ndarray  # (glyphs, SIDE, SIDE) depth inside the ink, in pixels
    redrawn: str  # the characters that failed the check at first


@dataclass(frozen=True)
class Hand:
    script: Script
    joins: Joins
    pen: Pen
    reader: Reader
    options: Options

    def draft(self, chars: str) -> Draft:
        return self.script.draft(chars, self.options.neatness, self.options.seed, self.pen.clearance)

    def write(self, chars: str) -> Writing:
        strokes, redrawn = corrected(chars, self.draft(chars), self.reader)
        return Writing(strokes, self.ink(strokes), redrawn)

    def ink(self, strokes: Strokes) -> np.ndarray:
        return self.pen.mark(strokes, *self.joins.between(strokes, self.options.neatness)).cpu().numpy()


def learn_hand(reader: Reader, specimens: Specimens, options: Options) -> Hand:
    model, references = reader.model, refitted(reader.model.layout, specimens.select(_most_telling(specimens)))
    pen = learn_pen(model, references, options.weight, torch.Generator().manual_seed(options.seed))
    return Hand(learn_script(model.layout, references), learn_joins(references, model.device), pen, reader, options)


def _most_telling(specimens: Specimens) -> torch.Tensor:
    """Well-fitted samples that between them show the most components."""
    strokes, count = specimens.fit.strokes, len(specimens.chars)
    if count <= MOST_REFERENCES:
        return torch.arange(count)
    _, kind, uses = strokes.identity[:, 1].unique(return_inverse=True, return_counts=True)
    worth, quality = uses.sqrt(), trust(specimens.fit.glyph_error) / strokes.counts
    chosen = []
    for _ in range(MOST_REFERENCES):
        chosen.append(best := int((strokes.total(worth[kind]) * quality).argmax()))
        worth[kind[strokes.owner == best]] /= 2
        quality[best] = -1
    return torch.tensor(chosen)
