"""A writer's irregularity: what no habit explains in the samples, lent to like components and like strokes."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ..strokes.batch import Strokes, lengths, steadied

CHOICES = 4  # a slip comes from one of this many likest samples


@dataclass(frozen=True)
class Lenders:
    """Slips of the samples' components or strokes."""

    kinds: Tensor  # (lenders, features)
    distrust: Tensor  # (lenders,) added to their squared distance
    slips: Tensor  # (lenders, ...)

    def lend(self, kinds: Tensor, luck: Tensor) -> Tensor:
        """`luck`, from 0 to 1, chooses among the likest."""
        costs = torch.cdist(kinds, self.kinds) ** 2 + self.distrust
        likest = costs.topk(min(CHOICES, len(self.kinds)), largest=False).indices
        return self.slips[likest.gather(1, (luck * likest.shape[1]).long()[:, None])[:, 0]]


@dataclass(frozen=True)
class Slips:
    parts: Lenders  # affine maps (3, 2) of whole components
    strokes: Lenders  # the rest, (POINTS, 2), in units of `_looseness`

    def drawn_for(self, chars: str, strokes: Strokes, seed: int) -> Tensor:
        """Movements of the points. A character's luck depends on itself and the seed alone, not on the charset."""
        throws = [
            np.random.default_rng([seed, ord(char)]).random((count, 2), np.float32)
            for char, count in zip(chars, strokes.counts.tolist(), strict=True)
        ]
        luck = torch.from_numpy(np.concatenate(throws)).to(strokes.points)
        whole = _offsets(strokes) @ self.parts.lend(_part_kinds(strokes), luck[strokes.groups[:, 0], 0])
        own = self.strokes.lend(_stroke_kinds(strokes), luck[:, 1]) * _looseness(strokes)
        # A stroke that moved alone would break with its neighbours, so it only turns, bends and stretches.
        return whole + own - own.mean(1, keepdim=True)


def learn_slips(expected: Strokes, written: Strokes, trust: Tensor) -> Slips:
    """`expected` is what the hand's habits make of the samples; `trust`, from 0 to 1, is in each stroke's fit."""
    offsets, missed, part = _offsets(expected), written.points - expected.points, expected.groups[:, 0]

    def over_parts(values: Tensor) -> Tensor:
        return torch.zeros_like(values).index_add(0, part, values)[part]

    ridge = torch.diag(missed.new_tensor([0.3, 0.3, 3]))
    affine = torch.linalg.solve(over_parts(offsets.mT @ offsets) + ridge, over_parts(offsets.mT @ missed))
    first = F.pad(part.diff(), (1, 0), value=1) != 0
    distrust = -(trust + 1e-4).log()
    return Slips(
        Lenders(_part_kinds(expected)[first], distrust[first], affine[first]),
        Lenders(
            _stroke_kinds(expected), distrust, steadied(steadied(missed - offsets @ affine)) / _looseness(expected)
        ),
    )


def _offsets(strokes: Strokes) -> Tensor:
    """Each point from the centre of its component, with a third coordinate of 1."""
    return F.pad(strokes.points - strokes.boxes(strokes.groups[:, 0])[0][:, None], (0, 1), value=1)


def _part_kinds(strokes: Strokes) -> Tensor:
    return torch.cat(strokes.boxes(strokes.groups[:, 0]), 1) / 0.15


def _stroke_kinds(strokes: Strokes) -> Tensor:
    centre, length = strokes.points.mean(1), lengths(strokes.points)[:, None] + 0.02
    return torch.cat([3 * (strokes.points - centre[:, None]).flatten(1) / length, length.log() / 0.4, centre / 0.3], 1)


def _looseness(strokes: Strokes) -> Tensor:
    return lengths(strokes.points)[:, None, None] + 0.15
