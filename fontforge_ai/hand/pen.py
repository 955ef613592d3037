"""The writer's pen: how wide it is, and the ink network tuned to mark strokes as it does."""

import copy
from dataclasses import dataclass

import torch
from torch import Tensor

from ..characters.code import content_codes
from ..characters.skeletons import drawable
from ..glyphs.canvas import SIDE
from ..model.file import Model
from ..model.ink import Guides, Ink, ink_surprise
from ..strokes.batch import Strokes, lengths
from ..strokes.fields import draw_field
from .specimens import Specimens

FINEST = 1.1  # radius in canvas pixels; a finer line breaks up when traced, and fades at text size
TEACHERS = 32  # the best-fitted samples, which the network is tuned on
TUNING_STEPS, TUNING_BATCH, TUNING_RATE = 40, 4, 1e-3
MARKED_TOGETHER = 12  # more would outgrow the processor's cache
TYPICAL_LENGTH = 3.6  # of all a glyph's strokes, in canvas sides
USUAL_THINNING = -0.12


@dataclass(frozen=True)
class Pen:
    network: Ink
    style: Tensor
    radius: float  # in canvas pixels, for a glyph of typical length
    thinning: float  # the radius goes with this power of the glyph's length

    def radii(self, glyph_lengths: Tensor) -> Tensor:
        return (self.radius * (glyph_lengths / TYPICAL_LENGTH).clamp(min=0.5) ** self.thinning).clamp(min=FINEST)

    def radius_for(self, char: str) -> float:
        return float(self.radii(glyph_lengths(Strokes.standard(char)))) if char in drawable() else self.radius

    def mark(self, strokes: Strokes) -> Tensor:
        """Depth inside the ink in pixels, (glyphs, SIDE, SIDE)."""
        batches = torch.arange(len(strokes), device=strokes.points.device).split(MARKED_TOGETHER)
        return torch.cat([self._mark(strokes.select(glyphs)) for glyphs in batches])

    def rule(self, points: Tensor, owner: Tensor, radius: float) -> Tensor:
        """The same for an even line, which suits signs: the network knows only the strokes of hanzi."""
        radius = max(radius, FINEST)
        return radius - draw_field(points, owner, SIDE, radius + 2).distance

    def _mark(self, strokes: Strokes) -> Tensor:
        guides = Guides.along(strokes.points, strokes.owner, self.radii(glyph_lengths(strokes)))
        depth = self.network(guides, self.style.expand(len(strokes), -1))
        return torch.maximum(depth, 0.8 * FINEST - guides.distance)


def glyph_lengths(strokes: Strokes) -> Tensor:
    return strokes.total(lengths(strokes.points))


def learn_pen(model: Model, specimens: Specimens, generator: torch.Generator) -> Pen:
    teachers = specimens.select(specimens.fit.glyph_error.argsort()[: min(TEACHERS, 1 + len(specimens.chars) * 2 // 3)])
    ink = torch.from_numpy(teachers.canvases).to(model.device) / 255
    codes = torch.from_numpy(content_codes(teachers.chars)).to(model.device)
    style = model.ink_style(ink[None], codes[None]).mean[0].mean(0)
    strokes = teachers.fit.strokes.to(model.device)
    guides = Guides.along(strokes.points, strokes.owner, teachers.pens.clamp(min=0.6).to(model.device))
    network = _tuned(model.ink, guides, style, ink, generator)
    return Pen(network, style, *_width_law(specimens))


def _width_law(specimens: Specimens) -> tuple[float, float]:
    """People write dense characters with finer lines; a few samples cannot show how much, so assume the usual."""
    density, width = (glyph_lengths(specimens.fit.strokes) / TYPICAL_LENGTH).clamp(min=0.5).log(), specimens.pens.log()
    x, y = density - density.mean(), width - width.mean()
    thinning = float(((x * y).sum() + USUAL_THINNING) / ((x * x).sum() + 1))
    thinning = min(0, max(-0.35, thinning))
    return float((width - thinning * density).median().exp()), thinning


def _tuned(network: Ink, guides: Guides, style: Tensor, ink: Tensor, generator: torch.Generator) -> Ink:
    network = copy.deepcopy(network).requires_grad_()
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    steps = min(TUNING_STEPS, 4 * len(ink))
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = TUNING_RATE * min(step / 4 + 0.25, 1 - step / steps)
        glyphs = torch.randperm(len(ink), generator=generator)[:TUNING_BATCH].to(ink.device)
        batch = guides.select(glyphs)
        optimiser.zero_grad()
        with torch.enable_grad():
            ink_surprise(network(batch, style.expand(len(glyphs), -1)), ink[glyphs], batch).backward()
        optimiser.step()
    return network.requires_grad_(False)
