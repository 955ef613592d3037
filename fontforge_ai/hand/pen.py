"""The writer's pen: how wide it is, and the ink network tuned to mark strokes as it does."""

import copy
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from ..characters.code import content_codes
from ..characters.skeletons import drawable
from ..glyphs.canvas import SIDE, pen_radius
from ..model.file import Model
from ..model.ink import Guides, Ink, ink_surprise
from ..strokes.batch import Strokes, lengths
from ..strokes.fields import draw_field
from .specimens import Specimens

FINEST = 0.9  # radius in canvas pixels; a finer line breaks up when traced
FAINTEST = 1.6  # a finer pen than this fades at 14 px
TEACHERS = 32  # the best-fitted samples, which the network is tuned on
TUNING_STEPS, TUNING_BATCH, TUNING_RATE = 40, 4, 1e-3
MARKED_TOGETHER = 12  # more would outgrow the processor's cache
TYPICAL_LENGTH = 3.6  # of all a glyph's strokes, in canvas sides
USUAL_THINNING = -0.12
PAPER_BETWEEN = 1.0  # pixels
FULLEST = 0.4  # the share of a glyph's box that its ink may fill before counters close
JOIN_WIDTH, WIDEST_JOIN = 0.8, 2.0  # of the pen's radius; and in pixels, for a brush lifts as it travels


@dataclass(frozen=True)
class Pen:
    network: Ink
    style: Tensor
    radius: float  # in canvas pixels, for a glyph of typical length
    thinning: float  # the radius goes with this power of the glyph's length
    gain: float = 1  # how much wider a pen the network has to be asked for, to draw one of the radius

    @property
    def clearance(self) -> float:
        """How far apart the middles of two strokes must be for paper to show between them, in canvas sides."""
        return (2 * min(self.radius, 3.5) + PAPER_BETWEEN) / SIDE

    def radii(self, strokes: Strokes) -> Tensor:
        """Each glyph's pen radius in pixels."""
        length, (_, box) = glyph_lengths(strokes), strokes.boxes(strokes.owner)
        room = (box[strokes.order == 0] + 0.1).prod(1).clamp(min=0.3) * FULLEST * SIDE / (2 * length)
        return (self.radius * (length / TYPICAL_LENGTH).clamp(min=0.5) ** self.thinning).clamp(max=room).clamp(FINEST)

    def radius_for(self, char: str) -> float:
        return float(self.radii(Strokes.standard(char))) if char in drawable() else self.radius

    def mark(self, strokes: Strokes, joins: Tensor, joined: Tensor) -> Tensor:
        """Depth inside the ink in pixels, (glyphs, SIDE, SIDE). `joined` holds the glyph of each of the `joins`."""
        depth = self.mark_strokes(strokes)
        if len(joins):
            glyphs, owner = joined.unique(return_inverse=True)
            radii = (JOIN_WIDTH * self.radii(strokes)[glyphs]).clamp(FINEST, WIDEST_JOIN)
            line = radii[:, None, None] - draw_field(joins, owner, SIDE, WIDEST_JOIN + 3).distance
            depth[glyphs] = torch.maximum(depth[glyphs], line)
        return depth

    def mark_strokes(self, strokes: Strokes) -> Tensor:
        batches = torch.arange(len(strokes), device=strokes.points.device).split(MARKED_TOGETHER)
        return torch.cat([self._mark(strokes.select(glyphs)) for glyphs in batches])

    def rule(self, points: Tensor, owner: Tensor, radius: float) -> Tensor:
        """The same for an even line, which suits signs: the network knows only the strokes of hanzi."""
        radius = max(radius, FINEST)
        return radius - draw_field(points, owner, SIDE, radius + 2).distance

    def _mark(self, strokes: Strokes) -> Tensor:
        guides = Guides.along(strokes.points, strokes.owner, self.gain * self.radii(strokes))
        depth = self.network(guides, self.style.expand(len(strokes), -1))
        return torch.maximum(depth, 0.8 * FINEST - guides.distance)


def glyph_lengths(strokes: Strokes) -> Tensor:
    return strokes.total(lengths(strokes.points))


def learn_pen(model: Model, specimens: Specimens, weight: float, generator: torch.Generator) -> Pen:
    teachers = specimens.select(specimens.fit.glyph_error.argsort()[: min(TEACHERS, 1 + len(specimens.chars) * 2 // 3)])
    ink = torch.from_numpy(teachers.canvases).to(model.device) / 255
    codes = torch.from_numpy(content_codes(teachers.chars)).to(model.device)
    style = model.ink_style(ink[None], codes[None]).mean[0].mean(0)
    strokes = teachers.fit.strokes.to(model.device)
    guides = Guides.along(strokes.points, strokes.owner, teachers.pens.clamp(min=0.6).to(model.device))
    network = _tuned(model.ink, guides, style, ink, generator)
    pen = Pen(network, style, *_width_law(specimens))
    # A soft scan measures wider than its edge lies, and the tuned network has learned by how much.
    drawn = [pen_radius(255 * (depth + 0.5).clip(0, 1)) for depth in pen.mark_strokes(strokes).cpu().numpy()]
    gain = float((pen.radii(strokes).cpu() / torch.tensor(drawn)).median())
    traced = pen.radius / gain
    true = max(traced**2 - specimens.blur**2, (0.75 * traced) ** 2) ** 0.5
    return replace(pen, radius=max(true, FAINTEST) * weight, gain=gain)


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
