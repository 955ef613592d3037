"""Where each stroke's ends come closest to another stroke of the same glyph."""

import torch
from torch import Tensor

from .batch import Strokes


def nearest_to_ends(strokes: Strokes) -> tuple[Tensor, Tensor]:
    """For both ends of each stroke, the nearest point of another stroke: its flat index and distance, (strokes, 2)."""
    points = strokes.points.shape[1]
    table = strokes.padded(strokes.points, fill=9)
    apart = torch.cdist(table[:, :, [0, -1]].flatten(1, 2), table.flatten(1, 2))
    own = torch.eye(table.shape[1], device=table.device).repeat_interleave(2, 0).repeat_interleave(points, 1)
    distance, index = (found.unflatten(1, (-1, 2))[strokes.owner, strokes.order] for found in (apart + 99 * own).min(2))
    first = torch.arange(len(index), device=index.device) - strokes.order
    return (index + first[:, None] * points).clamp(max=len(index) * points - 1), distance
