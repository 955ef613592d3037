"""How wide the writer's pen is."""

from dataclasses import dataclass, replace
from typing import Self

from torch import Tensor

from ..characters.skeletons import drawable
from ..glyphs.canvas import SIDE
from ..strokes.batch import Strokes, lengths
from ..strokes.fields import draw_field
from .specimens import Specimens

FINEST = 0.9  # radius in canvas pixels; a finer line breaks up when traced
TYPICAL_LENGTH = 3.6  # of all a glyph's strokes, in canvas sides
USUAL_THINNING = -0.12
PAPER_BETWEEN = 1.0  # pixels
FULLEST = 0.4  # the share of a glyph's box that its ink may fill before counters close


@dataclass(frozen=True)
class Nib:
    radius: float  # in canvas pixels, for a glyph of typical length
    thinning: float  # the radius goes with this power of the glyph's length

    @classmethod
    def measured(cls, specimens: Specimens) -> Self:
        """People write dense characters with finer lines. A few samples cannot show how much, so assume the usual."""
        density, width = _density(_length(specimens.fit.strokes)).log(), specimens.pens.log()
        x, y = density - density.mean(), width - width.mean()
        thinning = float(((x * y).sum() + USUAL_THINNING) / ((x * x).sum() + 1))
        thinning = min(0, max(-0.35, thinning))
        return cls(float((width - thinning * density).median().exp()), thinning)

    def unblurred(self, blur: float) -> Self:
        """Without what a scan that gives a line of no width the radius `blur` has added."""
        return replace(self, radius=max(self.radius**2 - blur**2, (0.75 * self.radius) ** 2) ** 0.5)

    @property
    def clearance(self) -> float:
        """How far apart the middles of two strokes must be for paper to show between them, in canvas sides."""
        return (2 * min(self.radius, 3.5) + PAPER_BETWEEN) / SIDE

    def radii(self, strokes: Strokes) -> Tensor:
        """Each glyph's pen radius in pixels."""
        length, (_, box) = _length(strokes), strokes.boxes(strokes.owner)
        room = (box[strokes.order == 0] + 0.1).prod(1).clamp(min=0.3) * FULLEST * SIDE / (2 * length)
        return (self.radius * _density(length) ** self.thinning).clamp(max=room).clamp(FINEST)

    def radius_for(self, char: str) -> float:
        return float(self.radii(Strokes.standard(char))) if char in drawable() else self.radius


def ruled(points: Tensor, owner: Tensor, radii: Tensor) -> Tensor:
    """Depth in pixels, (glyphs, SIDE, SIDE), inside an even line with each glyph's radius."""
    return radii.clamp(min=FINEST)[:, None, None] - draw_field(points, owner, SIDE, float(radii.max()) + 3).distance


def _length(strokes: Strokes) -> Tensor:
    return strokes.total(lengths(strokes.points))


def _density(length: Tensor) -> Tensor:
    return (length / TYPICAL_LENGTH).clamp(min=0.5)
