"""How the pen marks the strokes: S's picture half, and a U-Net that sets the pen's radius at every place.

The picture is `radius − distance to the nearest stroke`, with the radius kept within a factor of the pen's own.
So no stroke can vanish and no speck can appear, and the edge is far finer than the network's half-size grid.
"""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..characters.code import Coding
from ..glyphs.canvas import SIDE
from ..strokes.fields import FEATURES, draw_field, stroke_features
from .style import Posterior, zeroed

SWELL = 1.0  # the radius stays within e to this power of the pen's, either way
EDGE_LOGITS = 3.0  # Bernoulli logits per pixel of depth inside the edge


@dataclass(frozen=True)
class Guides:
    """What the ink network follows."""

    distance: Tensor  # (glyphs, SIDE, SIDE) pixels
    features: Tensor  # (glyphs, FEATURES, SIDE / 2, SIDE / 2)
    pens: Tensor  # (glyphs,) radii in pixels
    reach: Tensor  # (glyphs,) pixels from a stroke beyond which there is no ink

    @classmethod
    def along(cls, points: Tensor, owner: Tensor, pens: Tensor) -> Self:
        reach = 2 * pens + 2
        field = draw_field(points, owner, SIDE, float(reach.max()))
        features = stroke_features(field, pens, reach).contiguous(memory_format=torch.channels_last)
        return cls(field.distance, features, pens, reach)

    def select(self, glyphs: Tensor) -> Self:
        return type(self)(self.distance[glyphs], self.features[glyphs], self.pens[glyphs], self.reach[glyphs])


class InkStyle(nn.Module):
    """q(s | x, c) for the pen."""

    def __init__(self, width: int, style: int, coding: Coding) -> None:
        super().__init__()
        self.coding = coding
        self.picture = nn.Sequential(
            nn.Conv2d(1, width, 6, 2, 2),
            nn.GELU(),
            nn.Conv2d(width, 2 * width, 3, 2, 1),
            nn.GELU(),
            nn.Conv2d(2 * width, 4 * width, 3, 2, 1),
            nn.GELU(),
        )
        self.head = nn.Sequential(nn.Linear(4 * width + coding.bits, 128), nn.GELU(), nn.Linear(128, 2 * style))
        self.norm = nn.LayerNorm(4 * width)

    def forward(self, ink: Tensor, chars: str) -> Posterior:
        """`ink` is canvases (samples, SIDE, SIDE) from 0 to 1."""
        pictures = ink[:, None].contiguous(memory_format=torch.channels_last)
        near_ink = F.avg_pool2d(pictures, 8)
        texture = (self.picture(2 * pictures - 1) * near_ink).sum((2, 3)) / (near_ink.sum((2, 3)) + 1e-6)
        codes = torch.from_numpy(self.coding.of(chars)).to(ink)
        mean, log_variance = self.head(torch.cat([self.norm(texture), codes], 1)).chunk(2, 1)
        return Posterior(mean.float(), log_variance.float() - 4)


class Ink(nn.Module):
    def __init__(self, width: int, style: int) -> None:
        super().__init__()
        self.condition = nn.Sequential(nn.Linear(style + 1, 64), nn.GELU())
        self.fine_in = _Modulated(FEATURES, width, kernel=1)
        self.middle_in = nn.ModuleList([_Modulated(width, 2 * width, stride=2), _Modulated(2 * width, 2 * width)])
        self.coarse = nn.ModuleList([_Modulated(2 * width, 3 * width, stride=2), _Modulated(3 * width, 2 * width)])
        self.middle_out = _Modulated(2 * width, width)
        self.fine_out = _Modulated(width, width)
        self.swell = zeroed(nn.Conv2d(width, 1, 3, padding=1))

    def forward(self, guides: Guides, style: Tensor, pen: float | None = None) -> Tensor:
        """Depth inside the ink's edge in pixels, (glyphs, SIDE, SIDE), for styles (glyphs, size).

        It is faster if one style, (1, size), and the `pen` radius that the network is told of serve all the glyphs.
        """
        told = guides.pens if pen is None else guides.pens.new_tensor([pen])
        swelling = self._swelling(guides.features, self.condition(torch.cat([style, told.log()[:, None] - 1], 1)))
        radius = torch.minimum(guides.pens[:, None, None, None] * swelling, guides.reach[:, None, None, None] - 1)
        return F.interpolate(radius.transpose(0, 1), scale_factor=2, mode="bilinear")[0] - guides.distance

    def _swelling(self, features: Tensor, condition: Tensor) -> Tensor:
        """The pen's radius at every second pixel, as a multiple of its mean."""
        fine = middle = self.fine_in(features, condition)
        for layer in self.middle_in:
            middle = layer(middle, condition)
        coarse = middle
        for layer in self.coarse:
            coarse = layer(coarse, condition)
        middle = self.middle_out(F.interpolate(coarse, scale_factor=2).add_(middle), condition)
        fine = self.fine_out(F.interpolate(middle, scale_factor=2).add_(fine), condition)
        return (SWELL * self.swell(fine).float().tanh()).exp().contiguous()


def ink_surprise(depth: Tensor, ink: Tensor, guides: Guides) -> Tensor:
    """Bernoulli −log p(x), per pixel near a stroke; ink that the fit missed is beyond the network's reach."""
    near = guides.distance < guides.reach[:, None, None] - 0.01
    return F.binary_cross_entropy_with_logits(EDGE_LOGITS * depth, ink, near.float(), reduction="sum") / near.sum()


class _Modulated(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
        nn.init.kaiming_normal_(self.convolution.weight, nonlinearity="relu")
        self.modulation = nn.Linear(64, 2 * outputs)

    def forward(self, maps: Tensor, condition: Tensor) -> Tensor:
        gain, bias = self.modulation(condition)[:, :, None, None].chunk(2, 1)
        if len(condition) > 1:
            return F.silu(self.convolution(maps) * (1 + gain) + bias)
        # One modulation for all goes into the weights, which spares two passes over the maps.
        layer = self.convolution
        weight = layer.weight * (1 + gain[0, ..., None])
        return F.silu(F.conv2d(maps, weight, bias.flatten(), layer.stride, layer.padding), inplace=True)
