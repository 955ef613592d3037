"""A hand of the stroke generator."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ..characters.skeletons import drawable
from ..model.habits import trust
from ..model.networks import StrokeModel
from ..model.reader import Reader
from ..strokes.batch import Strokes
from .checking import corrected
from .hand import Hand, Writing
from .joins import Joins, learn_joins
from .nib import ruled
from .options import Options
from .pen import Pen, learn_pen
from .script import Draft, Script, learn_script, refitted
from .specimens import Specimens

MOST_REFERENCES = 200  # solving for the habits takes the cube of their number
JOIN_WIDTH, WIDEST_JOIN = 0.8, 2.0  # of the pen's radius; and in pixels, for a brush lifts as it travels


@dataclass(frozen=True)
class StrokeWriting(Writing):
    strokes: Strokes


@dataclass(frozen=True)
class StrokeHand(Hand):
    script: Script
    joins: Joins
    pen: Pen

    def knows(self, char: str) -> bool:
        return char in drawable()

    def attempt(self, chars: str) -> np.ndarray:
        return self._ink(self._draft(chars).free)

    def write(self, chars: str, take: int = 0) -> StrokeWriting:
        return self._checked(chars, self._draft(chars, take))

    def mark(self, points: Tensor, owner: Tensor, radii: Tensor) -> np.ndarray:
        return self.pen.mark(*(part.to(self.reader.model.device) for part in (points, owner, radii))).cpu().numpy()

    def rewrite(self, chars: str, written: Strokes) -> StrokeWriting:
        plain = self._draft(chars).plain
        return self._checked(chars, Draft.spaced(plain, written.to(plain.points.device), self.nib.clearance))

    def _draft(self, chars: str, take: int = 0) -> Draft:
        return self.script.draft(chars, self.options.neatness, self.options.seed + (take << 32), self.nib.clearance)

    def _checked(self, chars: str, draft: Draft) -> StrokeWriting:
        strokes, redrawn = corrected(chars, draft, self.reader)
        return StrokeWriting(self._ink(strokes), redrawn, strokes)

    def _ink(self, strokes: Strokes) -> np.ndarray:
        radii = self.nib.radii(strokes)
        depth = self.pen.mark(strokes.points, strokes.owner, radii)
        travels, joined = self.joins.between(strokes, self.options.neatness)
        if len(travels):
            glyphs, owner = joined.unique(return_inverse=True)
            lines = ruled(travels, owner, (JOIN_WIDTH * radii[glyphs]).clamp(max=WIDEST_JOIN))
            depth[glyphs] = torch.maximum(depth[glyphs], lines)
        return depth.cpu().numpy()


def learn_stroke_hand(model: StrokeModel, reader: Reader, specimens: Specimens, options: Options) -> StrokeHand:
    references = refitted(model.layout, specimens.select(_most_telling(specimens)))
    script, (pen, nib) = learn_script(model.layout, references), learn_pen(model, references, options.seed)
    return StrokeHand(reader, options, nib, script.manner.slant, script, learn_joins(references, model.device), pen)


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
