"""A hand of the stroke generator."""

from dataclasses import dataclass

import numpy as np
import torch

from ..characters.skeletons import drawable
from ..model.habits import trust
from ..model.networks import StrokeModel
from ..model.reader import Reader
from ..strokes.batch import Strokes
from .checking import corrected
from .hand import Hand, Writing
from .joins import Joins, learn_joins
from .options import Options
from .pen import Pen, learn_pen
from .script import Draft, Script, learn_script, refitted
from .specimens import Specimens

MOST_REFERENCES = 200  # solving for the habits takes the cube of their number


@dataclass(frozen=True)
class StrokeWriting(Writing):
    strokes: Strokes


@dataclass(frozen=True)
class StrokeHand(Hand):
    script: Script
    joins: Joins
    pen: Pen
    options: Options

    def knows(self, char: str) -> bool:
        return char in drawable()

    def attempt(self, chars: str) -> np.ndarray:
        return self._ink(self._draft(chars).free)

    def write(self, chars: str) -> StrokeWriting:
        return self._checked(chars, self._draft(chars))

    def rewrite(self, chars: str, written: Strokes) -> StrokeWriting:
        plain = self._draft(chars).plain
        return self._checked(chars, Draft.spaced(plain, written.to(plain.points.device), self.nib.clearance))

    def _draft(self, chars: str) -> Draft:
        return self.script.draft(chars, self.options.neatness, self.options.seed, self.nib.clearance)

    def _checked(self, chars: str, draft: Draft) -> StrokeWriting:
        strokes, redrawn = corrected(chars, draft, self.reader)
        return StrokeWriting(self._ink(strokes), redrawn, strokes)

    def _ink(self, strokes: Strokes) -> np.ndarray:
        return self.pen.mark(strokes, *self.joins.between(strokes, self.options.neatness)).cpu().numpy()


def learn_stroke_hand(model: StrokeModel, reader: Reader, specimens: Specimens, options: Options) -> StrokeHand:
    references = refitted(model.layout, specimens.select(_most_telling(specimens)))
    script, pen = learn_script(model.layout, references), learn_pen(model, references, options)
    return StrokeHand(reader, pen.nib, script.lean, script, learn_joins(references, model.device), pen, options)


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
