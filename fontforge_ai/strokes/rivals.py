"""Characters that differ by one relation, such as 土 and 士: found from the skeletons, and told apart by it."""

from functools import cache

import torch
from torch import Tensor

from ..characters.skeletons import POINTS, with_stroke_count
from .batch import Strokes, unit
from .relations import Relations

NEAREST = 0.22  # no stroke of a rival is farther than this from its counterpart, in canvas sides
ALTOGETHER = 0.25  # nor all of them, by the root of their summed squares
FAINTEST_MARK = 0.5  # skeletons that differ by less are drawn alike, and nothing could tell them apart
CLEAR_MARK = 1.6  # where they differ by less, as 己 and 已 do, any step toward the rival counts for more


def rivalry(chars: str, points: Tensor) -> Tensor:
    """How far each glyph has gone from its own skeleton (0) toward a rival's (1), (glyphs,).

    `points` is (glyphs, strokes, POINTS, 2): the characters have one stroke count.
    """
    rivals = rivals_among(points.shape[1])
    pairs = [(glyph, rival) for glyph, char in enumerate(chars) for rival in rivals.get(char, "")]
    worst = points.new_zeros(len(chars))
    if not pairs:
        return worst
    glyphs = torch.tensor([glyph for glyph, _ in pairs], device=points.device)
    standard, other = _skeletons(chars).to(points)[glyphs], _skeletons("".join(r for _, r in pairs)).to(points)
    own = _marks(standard)
    difference = _marks(_running_like(standard, other)) - own
    # The largest differences are the ones that a reader goes by.
    weight = difference**3
    share = ((_marks(_running_like(standard, points[glyphs])) - own) * weight).sum(1) / (
        (difference * weight).sum(1) + 1e-9
    )
    mark = difference.abs().amax(1)
    return worst.scatter_reduce(
        0, glyphs, share * (CLEAR_MARK / mark).clamp(min=1).where(mark > FAINTEST_MARK, 0), "amax"
    )


@cache
def rivals_among(count: int) -> dict[str, str]:
    """The characters of this stroke count that have rivals, and their rivals."""
    chars = with_stroke_count(count)
    points = _skeletons(chars)
    apart = torch.cdist(points.flatten(1), points.flatten(1)) / POINTS**0.5
    first, second = (apart.fill_diagonal_(1) < ALTOGETHER).nonzero(as_tuple=True)
    close = (points[first] - points[second]).norm(dim=3).mean(2).amax(1) < NEAREST
    found: dict[str, str] = {}
    for own, rival in zip(first[close].tolist(), second[close].tolist(), strict=True):
        found[chars[own]] = found.get(chars[own], "") + chars[rival]
    return found


def _skeletons(chars: str) -> Tensor:
    return Strokes.standard(chars).points.unflatten(0, (len(chars), -1))


def _running_like(standard: Tensor, points: Tensor) -> Tensor:
    """Which way a stroke was written does not show, as in the first of 干 and 千."""
    backward = (points.flip(2) - standard).norm(dim=3).sum(2) < (points - standard).norm(dim=3).sum(2)
    return torch.where(backward[..., None, None], points.flip(2), points)


def _marks(points: Tensor) -> Tensor:
    """Every relation in one row, (glyphs, marks), each scaled so that a difference of 1 catches the eye."""
    size = (points.amax((1, 2)) - points.amin((1, 2))).amax(1)
    relations = Relations.of(points * (0.7 / size)[:, None, None, None])
    length, heading = (relations.lengths + 0.08).log(), unit(relations.chords)
    marks = [
        relations.through.clamp(max=0.08) / 0.04,
        relations.gaps[..., [0, -1]].clamp(max=0.16) / 0.07,
        (length[:, :, None] - length[:, None]) / 0.3,
        (heading[:, :, None] - heading[:, None]) / 0.25,
        unit(points[:, :, -1] - points[:, :, -2]) / 0.8,  # hooks
    ]
    return torch.cat([mark.flatten(1) for mark in marks], 1)
