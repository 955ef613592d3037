"""C, content recognition: an embedding of the picture, matched against an embedding of each skeleton.

Unlike a 10,000-way classifier it is small, and it knows every character that has a skeleton.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..strokes.batch import Strokes

VIEW = 64  # pixels
GRID = 12
DIRECTIONS = 4
SHARPNESS = 24.0  # turns cosines into logits


class Recogniser(nn.Module):
    def __init__(self, width: int, embedding: int) -> None:
        super().__init__()
        self.picture = nn.Sequential(
            _block(1, width, 2, kernel=5),
            _block(width, 2 * width, 2),
            _block(2 * width, 2 * width, 1),
            _block(2 * width, 4 * width, 2),
            _block(4 * width, 4 * width, 1),
            _block(4 * width, 6 * width, 2),
            nn.Flatten(),
            nn.Linear(6 * width * (VIEW // 16) ** 2, embedding),
        )
        self.skeleton = nn.Sequential(
            nn.Linear(GRID * GRID * DIRECTIONS, 3 * embedding), nn.GELU(), nn.Linear(3 * embedding, embedding)
        )

    def embed_pictures(self, ink: Tensor) -> Tensor:
        """Square pictures (glyphs, side, side) with ink from 0 to 1, at any size and place, to unit vectors."""
        view = _framed(F.adaptive_avg_pool2d(ink[:, None], VIEW)).contiguous(memory_format=torch.channels_last)
        return F.normalize(self.picture(view).float())

    def embed_skeletons(self, maps: Tensor) -> Tensor:
        return F.normalize(self.skeleton(maps).float())

    def forward(self, ink: Tensor, maps: Tensor) -> Tensor:
        """Logits (glyphs, candidates) for the candidates whose `direction_maps` are given."""
        return SHARPNESS * self.embed_pictures(ink) @ self.embed_skeletons(maps).T


def direction_maps(strokes: Strokes) -> Tensor:
    """How much of each glyph's stroke length runs in each direction near each grid point, (glyphs, features)."""
    steps, middles = strokes.points.diff(dim=1), (strokes.points[:, 1:] + strokes.points[:, :-1]) / 2
    _, size = strokes.boxes(strokes.owner)
    middles = middles / (size * size.amax(1, keepdim=True)).sqrt().clamp(min=0.4)[:, None]
    grid = torch.linspace(-0.5, 0.5, GRID, device=steps.device)
    across, down = torch.exp(-(((middles[..., None] - grid) * GRID) ** 2)).unbind(2)
    angle = torch.atan2(steps[..., 1:], steps[..., :1]) - torch.arange(DIRECTIONS).to(steps) * math.pi / DIRECTIONS
    runs = torch.cos(angle) ** 6 * steps.norm(dim=2, keepdim=True)
    maps = strokes.total(down.mT @ (across[..., None] * runs[:, :, None]).flatten(2)).flatten(1)
    return F.layer_norm(maps.sqrt(), maps.shape[1:])


def _framed(ink: Tensor) -> Tensor:
    """Centre the ink on its centroid, and even out its size and half of its proportions."""
    places = (torch.arange(VIEW, device=ink.device) + 0.5) * 2 / VIEW - 1
    profiles = torch.cat([ink.sum(2), ink.sum(3)], 1) + 1e-6
    profiles = profiles / profiles.sum(2, keepdim=True)
    centre = (profiles * places).sum(2)
    spread = (profiles * (places - centre[..., None]) ** 2).sum(2).sqrt()
    scale = 2.35 * (spread * spread.amax(1, keepdim=True)).sqrt()
    view = torch.cat([torch.diag_embed(scale), centre[..., None]], 2)
    with torch.autocast(ink.device.type, enabled=False):
        return F.grid_sample(ink, F.affine_grid(view, list(ink.shape), align_corners=False), align_corners=False)


def _block(inputs: int, outputs: int, stride: int, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))
