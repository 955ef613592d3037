"""Faults put into glyphs on purpose, to see whether the check finds them."""

import torch
from torch import Tensor

from fontforge_ai.strokes.batch import Strokes, unit

FAULTS = ("deleted", "displaced", "overlong")
EXTENT = 0.22  # canvas sides, which is 0.3 of a character


def with_fault(strokes: Strokes, fault: str, generator: torch.Generator) -> Strokes:
    """One random stroke of each glyph is spoiled. Every glyph needs two strokes or more."""
    firsts = strokes.counts.cumsum(0) - strokes.counts
    place = (torch.rand(len(strokes), generator=generator) * strokes.counts).long()
    chosen, points = firsts + place, strokes.points.clone()
    if fault == "deleted":  # shrunk to a point inside another stroke, where it leaves no ink
        points[chosen] = points[firsts + (place + 1) % strokes.counts, 5:6]
    elif fault == "displaced":
        points[chosen] += EXTENT * unit(torch.randn(len(strokes), 1, 2, generator=generator))
    else:
        backward = torch.rand(len(strokes), 1, 1, generator=generator) < 0.5
        points[chosen] = torch.where(backward, _prolonged(points[chosen].flip(1)).flip(1), _prolonged(points[chosen]))
    return strokes.moved(points)


def _prolonged(points: Tensor) -> Tensor:
    growth = torch.linspace(-1, 1, points.shape[1]).clamp(min=0)[:, None]
    return points + EXTENT * growth * unit(points[:, -1:] - points[:, points.shape[1] // 2, None])
