"""SA-VAE's S and G as published: convolutions given the content code, and deconvolutions to Bernoulli logits.

The paper gives no sizes. These are DCGAN's shapes at 64 pixels.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..characters.code import Coding
from ..glyphs.canvas import SIDE
from .style import Posterior

PIXELS = 64
SMALLEST_MAP = 4


class PixelStyle(nn.Module):
    """q(s | x, c)"""

    def __init__(self, width: int, style: int, coding: Coding) -> None:
        super().__init__()
        self.coding = coding
        channels = width, 2 * width, 4 * width, 8 * width
        # The first halving folds pixels into channels, since a convolution of a single channel is slow.
        halvings = [nn.Conv2d(inputs, outputs, 4, 2, 1, bias=False) for inputs, outputs in pairwise(channels)]
        layers = [nn.Conv2d(4, width, 3, padding=1, bias=False), *halvings]
        self.layers = nn.ModuleList(_Joined(layer, coding.bits) for layer in layers)
        self.head = nn.Sequential(
            nn.Linear(channels[-1] * SMALLEST_MAP**2 + coding.bits, 16 * width),
            nn.ReLU(),
            nn.Linear(16 * width, 2 * style),
        )

    def forward(self, ink: Tensor, chars: str) -> Posterior:
        """`ink` is canvases (samples, SIDE, SIDE) from 0 to 1."""
        maps = F.pixel_unshuffle(_reduced(ink)[:, None], 2).contiguous(memory_format=torch.channels_last)
        codes = torch.from_numpy(self.coding.of(chars)).to(ink)
        for layer in self.layers:
            maps = layer(maps, codes)
        mean, log_variance = self.head(torch.cat([maps.flatten(1), codes], 1)).float().chunk(2, 1)
        return Posterior(mean, log_variance - 4)


class PixelGenerator(nn.Module):
    """p(x | s, c). It knows a character by its code alone, so it has to memorise each."""

    def __init__(self, width: int, style: int, coding: Coding) -> None:
        super().__init__()
        self.coding = coding
        given, hidden, channels = style + coding.bits, 32 * width, (8 * width, 6 * width, 3 * width, width)
        self.recall = nn.Sequential(
            *_dense(given, hidden), *_dense(hidden, hidden), *_dense(hidden, channels[0] * SMALLEST_MAP**2)
        )
        self.layers = nn.ModuleList(
            _Joined(nn.ConvTranspose2d(inputs, outputs, 4, 2, 1, bias=False), given)
            for inputs, outputs in pairwise(channels)
        )
        # A deconvolution too, in the form that is fast for a single output channel.
        self.logits = nn.Sequential(nn.Conv2d(width, 4, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, chars: str, style: Tensor) -> Tensor:
        """Logits of ink, (glyphs, PIXELS, PIXELS), for styles (glyphs, size)."""
        given = torch.cat([style, torch.from_numpy(self.coding.of(chars)).to(style)], 1)
        maps = self.recall(given).unflatten(1, (SMALLEST_MAP, SMALLEST_MAP, -1)).permute(0, 3, 1, 2)
        for layer in self.layers:
            maps = layer(maps, given)
        return self.logits(maps)[:, 0].float()


def pixel_surprise(logits: Tensor, ink: Tensor) -> Tensor:
    """Bernoulli −log p(x) in nats a glyph, for canvases (glyphs, SIDE, SIDE)."""
    return F.binary_cross_entropy_with_logits(logits, _reduced(ink), reduction="sum") / len(ink)


def enlarged(logits: Tensor) -> Tensor:
    """On the canvas, shifted so that the zero contour holds as much ink as G expects.

    Cut at a probability of a half, a fine stroke whose place is uncertain would vanish.
    """
    large = F.interpolate(logits[:, None], SIDE, mode="bicubic").flatten(1)
    expected = large.sigmoid().sum(1, keepdim=True).long().clamp(max=SIDE**2 - 1)
    return (large - large.sort(descending=True).values.gather(1, expected)).unflatten(1, (SIDE, SIDE))


def _reduced(ink: Tensor) -> Tensor:
    return F.avg_pool2d(ink, SIDE // PIXELS)


def _dense(inputs: int, outputs: int) -> list[nn.Module]:
    return [nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU(inplace=True)]


class _Joined(nn.Module):
    """A layer with a vector joined to its feature maps.

    The paper tiles the vector over the maps. Away from their borders that is one bias a channel, which is far cheaper.
    """

    def __init__(self, layer: nn.Conv2d | nn.ConvTranspose2d, joined: int) -> None:
        super().__init__()
        self.layer, self.norm = layer, nn.BatchNorm2d(layer.out_channels)
        self.join = nn.Linear(joined, layer.out_channels, bias=False)

    def forward(self, maps: Tensor, vector: Tensor) -> Tensor:
        return self.norm(self.layer(maps) + self.join(vector)[:, :, None, None]).relu_()
