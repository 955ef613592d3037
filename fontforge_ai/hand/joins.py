"""The pen's travel between strokes, which a running hand leaves on the paper."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ..glyphs.canvas import SIDE
from ..strokes.batch import Strokes, unit
from ..strokes.fields import draw_field
from .specimens import Specimens

PLACES = 8  # along each travel
LONGEST = 0.42  # canvas sides; a longer join would read as a stroke
FEWEST_STROKES = 5  # in a simpler character, one more line makes another: 义 joined up is 又
BATCH = 16  # a wide field takes 3 MB a glyph to draw
LIKELY = 0.27
CAUTION = 0.3  # as if this much of a like travel had been seen without ink


@dataclass(frozen=True)
class Joins:
    kinds: Tensor  # (travels, features) those of the samples' travels that could be seen clear of the strokes
    inked: Tensor  # (travels,) 0 or 1

    def between(self, strokes: Strokes, neatness: float) -> tuple[Tensor, Tensor]:
        """The points, (joins, PLACES, 2), and the glyphs of the travels that this writer would ink."""
        travels = strokes.travels(PLACES)
        likeness = torch.exp(-(torch.cdist(_kinds(strokes, travels), self.kinds) ** 2) / 2)
        odds = likeness @ self.inked / (likeness.sum(1) + CAUTION)
        chosen = _possible(strokes, travels) & (odds > LIKELY + (1 - LIKELY) * neatness)
        return travels[chosen], strokes.owner[chosen]


def learn_joins(specimens: Specimens, device: torch.device) -> Joins:
    batches = (_travels_seen(specimens.select(glyphs)) for glyphs in torch.arange(len(specimens.chars)).split(BATCH))
    return Joins(*(torch.cat(column).to(device) for column in zip(*batches, strict=True)))


def _travels_seen(specimens: Specimens) -> tuple[Tensor, Tensor]:
    strokes = specimens.fit.strokes
    travels = strokes.travels(PLACES)
    rows = strokes.owner[:, None], *((travels + 0.5) * SIDE).long().clamp(0, SIDE - 1).flip(2).unbind(2)
    ink = F.max_pool2d(torch.from_numpy(specimens.canvases.astype(np.float32)), 3, 1, 1)[rows] > 127
    away = draw_field(strokes.points, strokes.owner, SIDE, 12).distance[rows]
    clear = away > specimens.pens[strokes.owner, None] + 1.8
    seen = _possible(strokes, travels) & clear.any(1)
    inked = (ink & clear).sum(1) > 0.7 * clear.sum(1)
    return _kinds(strokes, travels)[seen], inked[seen].float()


def _possible(strokes: Strokes, travels: Tensor) -> Tensor:
    size = (travels[:, -1] - travels[:, 0]).norm(dim=1)
    return (strokes.order > 0) & (strokes.counts[strokes.owner] >= FEWEST_STROKES) & (size < LONGEST)


def _kinds(strokes: Strokes, travels: Tensor) -> Tensor:
    way, heading = travels[:, -1] - travels[:, 0], unit(strokes.points[:, -1] - strokes.points[:, 0])
    return torch.cat([unit(way) / 0.6, way.norm(dim=1, keepdim=True) / 0.1, heading.roll(1, 0) / 0.8, heading / 0.8], 1)
