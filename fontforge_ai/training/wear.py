"""What real writing and real scans do to a glyph, imitated on clean ones. Pictures are (glyphs, side, side), 0 to 1."""

import math
import random

import torch
from torch import Tensor
from torch.nn import functional as F

from ..strokes.batch import Strokes


def worn(ink: Tensor) -> Tensor:
    """Low resolution, uneven pressure and grain."""
    count, side = len(ink), ink.shape[1]
    coarse = F.interpolate(ink[:, None], round(side * random.uniform(0.45, 0.9)), mode="bilinear", antialias=True)
    blurred = F.interpolate(coarse, side, mode="bilinear")[:, 0]
    blur, fade, grain = torch.rand(3, count, 1, 1, device=ink.device) ** 2
    pressure = F.interpolate(torch.rand(count, 1, 8, 8, device=ink.device), side, mode="bilinear")[:, 0]
    return (ink.lerp(blurred, blur) * (1 - 0.5 * fade * pressure) * (1 + 0.15 * grain * torch.randn_like(ink))).clamp(
        0, 1
    )


def warped(ink: Tensor) -> Tensor:
    count, side, device = len(ink), ink.shape[1], ink.device
    slant = 1.08 * torch.eye(2, 3, device=device) + 0.08 * torch.randn(count, 2, 3, device=device) * (
        torch.arange(3, device=device) < 2
    )
    flow = F.interpolate(0.045 * torch.randn(count, 2, 5, 5, device=device), side, mode="bilinear")
    grid = F.affine_grid(slant, [count, 1, side, side], align_corners=False) + flow.permute(0, 2, 3, 1)
    return F.grid_sample(ink[:, None], grid, align_corners=False)[:, 0]


def reweighted(ink: Tensor, pixels: float) -> Tensor:
    """Every edge moved outward by `pixels`, or inward if that is negative."""
    if pixels < 0:
        return 1 - reweighted(1 - ink, -pixels)
    for step in range(math.ceil(pixels)):
        # Crosses and squares in turn grow an octagon, which is round enough.
        across = _spread(ink, 2)
        grown = _spread(across, 1) if step % 2 else torch.maximum(across, _spread(ink, 1))
        ink = ink.lerp(grown, min(1, pixels - step))
    return ink


def _spread(ink: Tensor, axis: int) -> Tensor:
    return ink.maximum(ink.roll(1, axis)).maximum(ink.roll(-1, axis))


def joined_up(strokes: Strokes) -> tuple[Tensor, Tensor]:
    """Points and owners of the strokes, with some of the pen's travel between them inked, as in a running hand."""
    points = strokes.points
    travels = strokes.travels(points.shape[1])
    haste = (2 * torch.rand(len(strokes), device=points.device) - 1)[strokes.owner]
    odds = haste * torch.exp(-(((travels[:, -1] - travels[:, 0]).norm(dim=1) / 0.35) ** 2)) * (strokes.order > 0)
    joined = torch.rand_like(odds) < odds
    owner, order = torch.cat([strokes.owner, strokes.owner[joined]]).sort(stable=True)
    return torch.cat([points, travels[joined]])[order], owner
