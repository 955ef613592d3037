"""The writer's pen: the ink network, tuned to mark strokes as it does."""

import copy
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from ..glyphs.canvas import inked, pen_radius
from ..model.ink import Guides, Ink, ink_surprise
from ..model.networks import StrokeModel
from ..strokes.batch import Strokes
from .nib import FINEST, Nib, ruled
from .options import Options
from .specimens import Specimens
from .tuning import tune

TEACHERS = 32  # the best-fitted samples, which the network is tuned on
TUNING_BATCH, TUNING_RATE = 4, 1e-3
MARKED_TOGETHER = 12  # more would outgrow the processor's cache
JOIN_WIDTH, WIDEST_JOIN = 0.8, 2.0  # of the pen's radius; and in pixels, for a brush lifts as it travels


@dataclass(frozen=True)
class Pen:
    network: Ink
    style: Tensor
    nib: Nib
    gain: float = 1  # how much wider a pen the network has to be asked for, to draw one of the nib's radius

    def mark(self, strokes: Strokes, joins: Tensor, joined: Tensor) -> Tensor:
        """Depth inside the ink in pixels, (glyphs, SIDE, SIDE). `joined` holds the glyph of each of the `joins`."""
        depth = self.mark_strokes(strokes)
        if len(joins):
            glyphs, owner = joined.unique(return_inverse=True)
            radii = (JOIN_WIDTH * self.nib.radii(strokes)[glyphs]).clamp(max=WIDEST_JOIN)
            depth[glyphs] = torch.maximum(depth[glyphs], ruled(joins, owner, radii))
        return depth

    def mark_strokes(self, strokes: Strokes) -> Tensor:
        batches = torch.arange(len(strokes), device=strokes.points.device).split(MARKED_TOGETHER)
        return torch.cat([self._mark(strokes.select(glyphs)) for glyphs in batches])

    def _mark(self, strokes: Strokes) -> Tensor:
        guides = Guides.along(strokes.points, strokes.owner, self.gain * self.nib.radii(strokes))
        depth = self.network(guides, self.style.expand(len(strokes), -1))
        return torch.maximum(depth, 0.8 * FINEST - guides.distance)


def ink_styles(model: StrokeModel, specimens: Specimens) -> Tensor:
    return model.ink_style(specimens.ink(model.device), specimens.chars).mean


def learn_pen(model: StrokeModel, specimens: Specimens, options: Options) -> Pen:
    teachers = specimens.select(specimens.fit.glyph_error.argsort()[: min(TEACHERS, 1 + len(specimens.chars) * 2 // 3)])
    ink, strokes = teachers.ink(model.device), teachers.fit.strokes.to(model.device)
    guides = Guides.along(strokes.points, strokes.owner, teachers.pens.clamp(min=0.6).to(model.device))
    pen = Pen(copy.deepcopy(model.ink), ink_styles(model, teachers).mean(0), Nib.measured(specimens))

    def surprise(glyphs: Tensor) -> Tensor:
        batch = guides.select(glyphs)
        return ink_surprise(pen.network(batch, pen.style.expand(len(glyphs), -1)), ink[glyphs], batch)

    tune(list(pen.network.parameters()), surprise, len(ink), TUNING_BATCH, TUNING_RATE, options.seed)
    # A soft scan measures wider than its edge lies, and the tuned network has learned by how much.
    drawn = [pen_radius(canvas) for canvas in inked(pen.mark_strokes(strokes).cpu().numpy())]
    gain = float((pen.nib.radii(strokes).cpu() / torch.tensor(drawn)).median())
    traced = replace(pen.nib, radius=pen.nib.radius / gain)
    return replace(pen, nib=traced.for_font(specimens.blur, options.weight), gain=gain)
