"""The writer's pen: the ink network, tuned to mark strokes as it does."""

import copy
import math
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from ..glyphs.canvas import SIDE, inked, pen_radius
from ..model.ink import Guides, Ink, ink_surprise
from ..model.networks import StrokeModel
from ..strokes.batch import Strokes
from .nib import FINEST, Nib
from .specimens import Specimens
from .tuning import tune

TEACHERS = 32  # the best-fitted samples, which the network is tuned on
TUNING_BATCH, TUNING_RATE = 4, 1e-3
PEN_STEP = 0.15  # glyphs whose pens agree to this, as a log, share the network's modulation
MARKED_TOGETHER = 28  # more would outgrow the processor's cache


@dataclass(frozen=True)
class Pen:
    network: Ink
    style: Tensor
    gain: float = 1  # how much wider a pen the network has to be asked for, to draw one of a given radius

    def mark(self, points: Tensor, owner: Tensor, radii: Tensor) -> Tensor:
        """Depth inside the ink in pixels, (glyphs, SIDE, SIDE), along strokes whose glyphs are `owner`."""
        pens, depth = self.gain * radii, radii.new_empty(len(radii), SIDE, SIDE)
        levels = (pens.log() / PEN_STEP).round()
        for level in levels.unique().tolist():
            for glyphs in torch.where(levels == level)[0].split(MARKED_TOGETHER):
                chosen = torch.isin(owner, glyphs)
                guides = Guides.along(points[chosen], torch.searchsorted(glyphs, owner[chosen]), pens[glyphs])
                marked = self.network(guides, self.style[None], math.exp(level * PEN_STEP))
                depth[glyphs] = marked.clamp_(min=0.8 * FINEST - guides.distance)
        return depth

    def mark_strokes(self, strokes: Strokes, nib: Nib) -> Tensor:
        return self.mark(strokes.points, strokes.owner, nib.radii(strokes))


def ink_styles(model: StrokeModel, specimens: Specimens) -> Tensor:
    return model.ink_style(specimens.ink(model.device), specimens.chars).mean


def learn_pen(model: StrokeModel, specimens: Specimens, seed: int) -> tuple[Pen, Nib]:
    teachers = specimens.select(specimens.fit.glyph_error.argsort()[: min(TEACHERS, 1 + len(specimens.chars) * 2 // 3)])
    ink, strokes = teachers.ink(model.device), teachers.fit.strokes.to(model.device)
    guides = Guides.along(strokes.points, strokes.owner, teachers.pens.clamp(min=0.6).to(model.device))
    pen = Pen(copy.deepcopy(model.ink), ink_styles(model, teachers).mean(0))

    def surprise(glyphs: Tensor) -> Tensor:
        batch = guides.select(glyphs)
        return ink_surprise(pen.network(batch, pen.style.expand(len(glyphs), -1)), ink[glyphs], batch)

    tune(list(pen.network.parameters()), surprise, len(ink), TUNING_BATCH, TUNING_RATE, seed)
    # A soft scan measures wider than its edge lies, and the tuned network has learned by how much.
    nib = Nib.measured(specimens)
    drawn = [pen_radius(canvas) for canvas in inked(pen.mark_strokes(strokes, nib).cpu().numpy())]
    gain = float((nib.radii(strokes).cpu() / torch.tensor(drawn)).median())
    return replace(pen, gain=gain), replace(nib, radius=nib.radius / gain).unblurred(specimens.blur)
