"""A batch of glyphs as strokes, packed end to end so that no stroke count costs padding or meets a limit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import torch
from torch import Tensor

from ..characters.skeletons import skeletons

RANKS = 64  # more than any component has strokes


@dataclass(frozen=True)
class Strokes:
    """Coordinates are in canvas sides from the centre, x right and y down."""

    points: Tensor  # (strokes, POINTS, 2)
    counts: Tensor  # (glyphs,) strokes in each
    part: Tensor  # (strokes, 2) the outer and innermost component that holds it, numbered within its glyph
    identity: Tensor  # (strokes, 2) equal where two strokes are the same stroke of the same component

    @classmethod
    def standard(cls, chars: str) -> Self:
        shapes = skeletons(chars)
        columns = shapes.points, shapes.counts, shapes.part, shapes.component * RANKS + shapes.rank
        return cls(*map(torch.from_numpy, columns))

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        columns = zip(*((b.points, b.counts, b.part, b.identity) for b in batches), strict=True)
        return cls(*map(torch.cat, columns))

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def owner(self) -> Tensor:
        """(strokes,) each stroke's glyph."""
        return torch.repeat_interleave(self.counts)

    @cached_property
    def order(self) -> Tensor:
        """(strokes,) each stroke's place in its glyph."""
        return places_within(self.counts)

    @cached_property
    def groups(self) -> Tensor:
        """(strokes, 2) `part`, numbered over the whole batch."""
        return self.part + (self.counts.cumsum(0) - self.counts)[self.owner, None]

    def moved(self, points: Tensor) -> Self:
        return replace(self, points=points)

    def to(self, device: torch.device) -> Self:
        return type(self)(*(column.to(device) for column in (self.points, self.counts, self.part, self.identity)))

    def strokes_of(self, glyphs: Tensor) -> Tensor:
        """The indices of these glyphs' strokes."""
        counts = self.counts[glyphs]
        return (self.counts.cumsum(0) - self.counts)[glyphs].repeat_interleave(counts) + places_within(counts)

    def select(self, glyphs: Tensor) -> Self:
        chosen = self.strokes_of(glyphs)
        return type(self)(self.points[chosen], self.counts[glyphs], self.part[chosen], self.identity[chosen])

    def alike(self, most_strokes: int) -> Iterator[tuple[Tensor, Tensor]]:
        """Batches of one stroke count: the glyphs' indices, and their strokes' as (glyphs, count)."""
        for count in self.counts.unique().tolist():
            for glyphs in torch.where(self.counts == count)[0].split(max(1, most_strokes // count)):
                yield glyphs, self.strokes_of(glyphs).view(-1, count)

    def padded(self, values: Tensor, fill: float = 0) -> Tensor:
        """Per-stroke values as (glyphs, most strokes, ...)."""
        table = values.new_full((len(self), int(self.counts.max()), *values.shape[1:]), fill)
        return table.index_put((self.owner, self.order), values)

    def total(self, values: Tensor) -> Tensor:
        """Per-stroke values summed over each glyph."""
        return values.new_zeros((len(self), *values.shape[1:])).index_add(0, self.owner, values)

    def boxes(self, group: Tensor) -> tuple[Tensor, Tensor]:
        """The centre and size, each (strokes, 2), of the box around each stroke's group."""
        index, empty = group[:, None].expand(-1, 2), torch.zeros_like(self.points[:, 0])
        low = empty.scatter_reduce(0, index, self.points.amin(1), "amin", include_self=False)[group]
        high = empty.scatter_reduce(0, index, self.points.amax(1), "amax", include_self=False)[group]
        return (low + high) / 2, high - low

    def travels(self, places: int) -> Tensor:
        """The pen's straight way from the stroke before to each, (strokes, places, 2); void for a glyph's first."""
        share = torch.linspace(0, 1, places, device=self.points.device)[:, None]
        return self.points[:, -1:].roll(1, 0).lerp(self.points[:, :1], share)

    def centred(self, largest: float = torch.inf) -> Self:
        """Each glyph centred on its box, and shrunk if its long side exceeds `largest`."""
        centre, size = self.boxes(self.owner)
        shrink = (largest / size.amax(1)).clamp(max=1)
        return self.moved((self.points - centre[:, None]) * shrink[:, None, None])


def chars_at(chars: str, glyphs: Tensor) -> str:
    return "".join(chars[glyph] for glyph in glyphs.tolist())


def places_within(counts: Tensor) -> Tensor:
    """0, 1, … count − 1 for each count, joined."""
    firsts = (counts.cumsum(0) - counts).repeat_interleave(counts)
    return torch.arange(len(firsts), device=counts.device) - firsts


def norms(vectors: Tensor) -> Tensor:
    """Of (..., 2). Torch's own norm is slow along so short an axis."""
    return torch.hypot(vectors[..., 0], vectors[..., 1])


def lengths(points: Tensor) -> Tensor:
    """Arc lengths of polylines (..., points, 2)."""
    return norms(points.diff(dim=-2)).sum(-1)


def steadied(points: Tensor, amount: Tensor | float = 0.5) -> Tensor:
    """Each inner point of polylines (strokes, POINTS, 2) moved this share of the way to between its neighbours."""
    inner = points[:, 1:-1].lerp((points[:, :-2] + points[:, 2:]) / 2, amount)
    return torch.cat([points[:, :1], inner, points[:, -1:]], 1)


def project(points: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
    """Where along each segment each place is nearest, and the squared distance; both (glyphs, segments, places).

    `points` is (glyphs, strokes, POINTS, 2) and `places` (glyphs, places, 2).
    """
    origin, step = points[:, :, :-1].flatten(1, 2), points.diff(dim=2).flatten(1, 2)
    square, far = (step**2).sum(2, keepdim=True) + 1e-9, (places**2).sum(2, keepdim=True)
    # Padded so that each table is one product.
    padded = torch.cat([places, torch.ones_like(far), far], 2).mT
    dot = torch.cat([step, -(step * origin).sum(2, keepdim=True)], 2) @ padded[:, :3]
    apart = torch.cat([-2 * origin, (origin**2).sum(2, keepdim=True), torch.ones_like(square)], 2) @ padded
    along = (dot / square).clamp_(0, 1)
    return along, apart.addcmul_(along, dot.mul_(-2).addcmul_(along, square)).clamp_(min=0)


def unit(vectors: Tensor) -> Tensor:
    return vectors / (norms(vectors)[..., None] + 1e-9)


def perpendicular(vectors: Tensor) -> Tensor:
    return torch.stack([-vectors[..., 1], vectors[..., 0]], -1)
