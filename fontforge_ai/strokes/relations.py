"""How a glyph's strokes stand to each other, and how far that departs from its skeleton.

Everything here takes glyphs of one stroke count, as points (glyphs, strokes, POINTS, 2).
"""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

from ..characters.skeletons import POINTS
from .batch import lengths, perpendicular, project, unit

PROBES = [0, POINTS // 3, POINTS - 1 - POINTS // 3, POINTS - 1]  # the points at which gaps are measured
BATCH_STROKES = 640  # keeps the tables of pairs in the cache
NEIGHBOURHOOD = 0.2  # in canvas sides, like every length here
# The departure of each kind that counts as a strain of 1.
PIERCED, WITHDRAWN, PARTED, OVERSHOT, DISPLACED = 0.17, 0.16, 0.15, 0.175, 0.165
STRETCHED, SHRUNK, HIDDEN = 0.8, 1.3, 2.3  # logs of ratios
TURNED = 1.8  # between unit vectors


@dataclass(frozen=True)
class Relations:
    through: Tensor  # (glyphs, strokes, strokes) the shortest of the four arms where two cross, otherwise 0
    gaps: Tensor  # (glyphs, strokes, strokes, PROBES) from the first stroke, to the probes of the second
    lengths: Tensor  # (glyphs, strokes)
    centres: Tensor  # (glyphs, strokes, 2)
    ends: Tensor  # (glyphs, strokes, 2, 2)

    @classmethod
    def of(cls, points: Tensor) -> Self:
        glyphs, count = points.shape[:2]
        squares = project(points, points[:, :, PROBES].flatten(1, 2))[1].view(glyphs, count, POINTS - 1, count, -1)
        gaps = squares.amin(2).sqrt() + torch.eye(count, device=points.device)[..., None]
        return cls(_through(points), gaps, lengths(points), points.mean(2), points[:, :, [0, -1]])

    @property
    def chords(self) -> Tensor:
        return self.ends[:, :, 1] - self.ends[:, :, 0]

    @property
    def apart(self) -> Tensor:
        """(glyphs, strokes, strokes) the gap between two strokes; 0 where they cross."""
        nearest = self.gaps.amin(3)
        return torch.minimum(nearest, nearest.mT) * (self.through == 0)


def strain(points: Tensor, skeletons: Tensor) -> Tensor:
    """How far the worst stroke of each glyph departs, (glyphs,). Size, proportion and slant count for nothing."""
    return _strains(Relations.of(_upright(points, skeletons)), Relations.of(skeletons)).norm(dim=2).amax(1)


def _strains(drawn: Relations, standard: Relations) -> Tensor:
    """(glyphs, strokes, kinds of departure)"""
    others = 1 - torch.eye(drawn.lengths.shape[1], device=drawn.lengths.device)
    nearness = torch.exp(-((standard.apart / NEIGHBOURHOOD) ** 2)) * others
    nearness = nearness / (nearness.sum(2, keepdim=True) + 0.1)

    def beyond_neighbours(change: Tensor) -> Tensor:
        return change - nearness @ change

    stretch = beyond_neighbours(((drawn.lengths + 0.04) / (standard.lengths + 0.04)).log()[..., None])[..., 0]
    withdrawn = torch.minimum(standard.through, standard.through / 2 - drawn.through + drawn.apart)
    # A short stroke, such as a dot, may point nearly anywhere.
    turn = (unit(drawn.chords) - unit(standard.chords)).norm(dim=2) * (standard.chords.norm(dim=2) / 0.2).clamp(max=1)
    clear, once_clear = (relations.gaps.amin(1).amax(2).clamp(max=0.05) + 0.008 for relations in (drawn, standard))
    shift = drawn.centres - standard.centres
    reached = drawn.ends - standard.ends - (nearness @ shift)[:, :, None]
    overshoot = (reached * unit(standard.ends - standard.centres[:, :, None])).sum(3).amax(2)
    kinds = [
        (drawn.through - 2 * standard.through).amax(2) / PIERCED,
        withdrawn.amax(2) / WITHDRAWN,
        (drawn.apart - 3 * standard.apart).amax(2) / PARTED,
        stretch / STRETCHED,
        -stretch / SHRUNK,
        overshoot / OVERSHOT,
        beyond_neighbours(shift).norm(dim=2) / DISPLACED,
        turn / TURNED,
        (once_clear / clear).log() / HIDDEN,
    ]
    return torch.stack(kinds, 2).clamp(min=0)


def _upright(points: Tensor, skeletons: Tensor) -> Tensor:
    """The points under the affine map that brings them nearest to the skeletons."""
    drawn, standard = points.flatten(1, 2), skeletons.flatten(1, 2)
    drawn, middle = drawn - drawn.mean(1, keepdim=True), standard.mean(1, keepdim=True)
    ridge = 0.002 * drawn.shape[1] * torch.eye(2, device=points.device)  # 一 has no height to match
    turn = torch.linalg.solve(drawn.mT @ drawn + ridge, drawn.mT @ (standard - middle) + ridge)
    return (drawn @ turn + middle).view_as(points)


def _through(points: Tensor) -> Tensor:
    """Only strokes whose boxes overlap can cross, and they are a tenth of all pairs."""
    glyphs, count = points.shape[:2]
    reaches = (points.amin(2)[:, :, None] <= points.amax(2)[:, None]).all(3)
    glyph, first, second = (reaches & reaches.mT).triu(1).nonzero(as_tuple=True)
    a, b = points[glyph, first], points[glyph, second]
    sides = _sides(a, b), _sides(b, a)
    straddles = [(side[:, :-1] > 0) != (side[:, 1:] > 0) for side in sides]
    pair, in_a, in_b = (straddles[0] & straddles[1].mT).nonzero(as_tuple=True)

    def arm(strokes: Tensor, side: Tensor, own: Tensor, other: Tensor) -> Tensor:
        before, after = side[pair, own, other], side[pair, own + 1, other]
        steps = strokes[pair].diff(dim=1).norm(dim=2)
        passed = ((own + before / (before - after))[:, None] - torch.arange(POINTS - 1, device=own.device)).clamp(0, 1)
        along = (steps * passed).sum(1)
        return torch.minimum(along, steps.sum(1) - along)

    depth = torch.minimum(arm(a, sides[0], in_a, in_b), arm(b, sides[1], in_b, in_a))
    place = ((glyph * count + first) * count + second)[pair]
    deepest = points.new_zeros(glyphs * count**2).scatter_reduce(0, place, depth, "amax").view(glyphs, count, count)
    return deepest + deepest.mT


def _sides(points: Tensor, lines: Tensor) -> Tensor:
    """Which side of each segment of `lines` each point is on, (pairs, POINTS, segments)."""
    normals = perpendicular(lines.diff(dim=1))
    return points @ normals.mT - (normals * lines[:, :-1]).sum(2)[:, None]
