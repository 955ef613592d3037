"""Draw strokes as fields: for each pixel, how far the nearest stroke is and what that stroke is doing there."""

import math
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

from .batch import lengths, perpendicular, places_within, unit

PIECE = 3.0  # pixels; curves are drawn as straight pieces no longer than this
FEATURES = 12
_INDEX_BITS = 16
_DISTANCE_STEPS = 256  # per pixel


@dataclass(frozen=True)
class Pieces:
    """Short straight pieces of the strokes' curves, in pixels."""

    start: Tensor  # (pieces, 2)
    step: Tensor  # (pieces, 2)
    stroke: Tensor  # (pieces,)
    place: Tensor  # (pieces,) within its stroke
    glyph: Tensor  # (pieces,)


@dataclass(frozen=True)
class Field:
    pieces: Pieces
    distance: Tensor  # (glyphs, side, side) in pixels, at most the reach
    nearest: Tensor  # (glyphs, side, side) index of the piece; meaningless beyond the reach


def draw_field(points: Tensor, owner: Tensor, side: int, reach: float) -> Field:
    """Each piece marks only the window within `reach` pixels of it, a twentieth of the work of all pairs."""
    pieces = _cut_pieces((points + 0.5) * side, owner)
    counts = torch.bincount(pieces.glyph)
    span = min(side, math.ceil(2 * reach + PIECE))
    corner = (pieces.start + pieces.step / 2 - span / 2).round().clamp(0, side - span)
    window = corner[:, :, None] + torch.arange(span, device=points.device)
    dx, dy = (window + 0.5 - pieces.start[:, :, None]).unbind(1)
    length = pieces.step.norm(dim=1)[:, None, None]
    ux, uy = unit(pieces.step + 1e-6)[:, :, None].unbind(1)
    beyond = ((dx * ux - length[:, 0] / 2)[:, None] + (dy * uy)[:, :, None]).abs_().sub_(length / 2).clamp_(min=0)
    across = (dx * uy)[:, None] - (dy * ux)[:, :, None]
    distance = across.square_().addcmul_(beyond, beyond).sqrt_()
    # With the piece's number in the low bits, one minimum finds both the distance and the piece.
    key = distance.mul_(_DISTANCE_STEPS).int().mul_(1 << _INDEX_BITS).add_(places_within(counts).int()[:, None, None])
    columns, rows = window.long().unbind(1)
    pixels = ((pieces.glyph[:, None] * side + rows) * side)[:, :, None] + columns[:, None]
    best = key.new_full((len(counts) * side * side,), int(reach * _DISTANCE_STEPS) << _INDEX_BITS)
    best = best.scatter_reduce_(0, pixels.flatten(), key.flatten(), "amin").view(-1, side, side)
    nearest = (best & (1 << _INDEX_BITS) - 1) + (counts.cumsum(0) - counts).int()[:, None, None]
    return Field(pieces, (best >> _INDEX_BITS) / _DISTANCE_STEPS, nearest)


def even_line(points: Tensor, owner: Tensor, pens: Tensor, side: int) -> Tensor:
    """Ink from 0 to 1, (glyphs, side, side), of a round pen whose radii in pixels are `pens` (glyphs,)."""
    distance = draw_field(points, owner, side, float(pens.max()) + 1).distance
    return (pens[:, None, None] + 0.5 - distance).clamp(0, 1)


def stroke_features(field: Field, pens: Tensor, reach: Tensor) -> Tensor:
    """(glyphs, FEATURES, side / 2, side / 2), fading to zero at each glyph's `reach`."""
    pieces, side = field.pieces, field.distance.shape[1]
    counts = torch.bincount(pieces.stroke)
    spacing = pieces.step.norm(dim=1)
    behind, ahead = (pieces.place + 0.5) * spacing, (counts[pieces.stroke] - pieces.place - 0.5) * spacing
    heading = unit(pieces.step)
    turn = (perpendicular(heading) * heading.roll(-1, 0)).sum(1) * (ahead > spacing)
    chord = unit(heading.new_zeros(len(counts), 2).index_add(0, pieces.stroke, pieces.step))[pieces.stroke]
    size = behind + ahead + 1
    table = torch.stack(
        [*(pieces.start + pieces.step / 2).T, behind, ahead, *heading.T, *chord.T, turn, (size / 30).log(), size]
    )
    local = table.index_select(1, field.nearest[:, ::2, ::2].flatten()).view(len(table), -1, side // 2, side // 2)
    x, y, behind, ahead, hx, hy, cx, cy, turn, log_size, size = local
    centres = torch.arange(0, side, 2, device=pens.device) + 0.5
    dx, dy, pen = centres - x, centres[:, None] - y, pens[:, None, None]
    along, across = dx * hx + dy * hy, dy * hx - dx * hy
    behind, ahead, distance = behind + along, ahead - along, field.distance[:, ::2, ::2]
    ends = [torch.sigmoid((pen - to_end) / (pen + 1)) * 2 for to_end in (behind, ahead)]
    features = [torch.ones_like(x), distance / pen / 2, across / pen / 2, *ends, 2 * behind / size - 1]
    fade = (1 - (distance / reach[:, None, None]) ** 2).clamp(min=0)
    return torch.stack([*features, hx, hy, cx, cy, 2 * turn, log_size], 1) * fade[:, None]


def _cut_pieces(points: Tensor, owner: Tensor) -> Pieces:
    curves = _rounding(points.shape[1]).to(points) @ points
    counts = (lengths(curves) / PIECE).ceil().long().clamp(min=1)
    stroke, place = torch.repeat_interleave(counts), places_within(counts)
    along = torch.nn.functional.pad((curves.diff(dim=1).norm(dim=2) + 1e-4).cumsum(1), (1, 0))[stroke]
    wanted = torch.stack([place, place + 1], 1) / counts[stroke, None] * along[:, -1:]
    after = torch.searchsorted(along, wanted).clamp(1, curves.shape[1] - 1)
    low, high = along.gather(1, after - 1), along.gather(1, after)
    share = ((wanted - low) / (high - low))[..., None]
    start, end = torch.lerp(curves[stroke[:, None], after - 1], curves[stroke[:, None], after], share).unbind(1)
    return Pieces(start, end - start, stroke, place, owner[stroke])


@cache
def _rounding(points: int) -> Tensor:
    """Two rounds of Chaikin's corner cutting as one matrix, which keeps a stroke's ends."""
    curve = torch.eye(points)
    for _ in range(2):
        cuts = torch.stack([curve[:-1].lerp(curve[1:], share) for share in (0.25, 0.75)], 1).flatten(0, 1)
        curve = torch.cat([curve[:1], cuts[1:-1], curve[-1:]])
    return curve
