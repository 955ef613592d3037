"""Invent hands. Few fonts are real handwriting, so training gives each of them random habits and slips."""

import math

import torch
from torch import Tensor

from .batch import RANKS, Strokes, perpendicular, steadied, unit

WAVES = 8


def restyle(strokes: Strokes, hand: Tensor) -> Strokes:
    """Glyphs that share a number in `hand` (glyphs,) get the same habits; each also gets slips of its own."""
    hands = int(hand.max()) + 1
    wildness, shakiness = (1.4 * torch.rand(2, hands, device=hand.device))[:, hand]
    glyph = torch.arange(len(strokes), device=hand.device)
    strokes = _round_corners(strokes, hand)
    strokes = _distort(strokes, hand, wildness)
    strokes = _distort(strokes, glyph, 0.5 * shakiness)
    return strokes.centred(largest=0.92)


def _distort(strokes: Strokes, hand: Tensor, strength: Tensor) -> Strokes:
    hand, strength = hand[strokes.owner], strength[strokes.owner, None]
    for step in (_bend_strokes, _move_parts, _warp, _slant):
        strokes = strokes.moved(step(strokes, hand, strength))
    return strokes


def _round_corners(strokes: Strokes, hand: Tensor) -> Strokes:
    amount = (torch.rand(int(hand.max()) + 1, device=hand.device) - 0.4).clamp(min=0)[hand[strokes.owner], None, None]
    points = strokes.points
    for _ in range(3):
        points = steadied(points, amount)
    return strokes.moved(points)


def _bend_strokes(strokes: Strokes, hand: Tensor, strength: Tensor) -> Tensor:
    """Length, tilt, bow and place, by the stroke's direction, size and place."""
    points = strokes.points
    centre, chord = points.mean(1), points[:, -1] - points[:, 0]
    size = chord.norm(dim=1, keepdim=True)
    kind = torch.cat([1.3 * unit(chord), (size + 0.05).log(), 2 * centre], 1)
    stretch, tilt, bow, slide, *shift = (_habit(kind, hand, 6) * strength)[:, :, None, None].unbind(1)
    offsets = points - centre[:, None]
    along = (offsets * chord[:, None]).sum(2, keepdim=True) / (size[:, None] ** 2 + 0.003)
    arch = (0.35 - 4 * along.clamp(-0.5, 0.5) ** 2) * perpendicular(chord)[:, None]
    turn = 0.02 / (size[:, None] + 0.12)  # a dot's angle varies far more than a long stroke's
    change = 0.11 * stretch * offsets + turn * tilt * perpendicular(offsets) + 0.03 * bow * arch
    return points + change + 0.03 * slide * chord[:, None] + 0.006 * torch.cat(shift, 2)


def _move_parts(strokes: Strokes, hand: Tensor, strength: Tensor) -> Tensor:
    """Size, lean and place of whole components, by where they sit and, a little, by which they are."""
    centre, size = strokes.boxes(strokes.groups[:, 0])
    name = (strokes.identity[:, :1] // RANKS % 997).float()
    kind = torch.cat([4 * centre, 2 * size, 0.6 * torch.sin(name * 12.9898)], 1)
    habits = (_habit(kind, hand, 5) * strength)[:, None]
    offsets = strokes.points - centre[:, None]
    change = 0.08 * habits[..., :2] * offsets + 0.035 * habits[..., 2:3] * perpendicular(offsets)
    return strokes.points + change + 0.016 * habits[..., 3:]


def _warp(strokes: Strokes, hand: Tensor, strength: Tensor) -> Tensor:
    flow = _habit(3.5 * strokes.points.flatten(0, 1), hand.repeat_interleave(strokes.points.shape[1]), 2)
    return strokes.points + 0.018 * strength[:, None] * flow.view_as(strokes.points)


def _slant(strokes: Strokes, hand: Tensor, strength: Tensor) -> Tensor:
    width, lean, rise = (torch.randn(int(hand.max()) + 1, 3, device=hand.device)[hand] * strength).T[:, :, None]
    x, y = strokes.points.unbind(2)
    # The longer side keeps its length, as it does when a hand is brought to the canvas.
    wide, tall = (-0.14 * width.clamp(min=0)).exp(), (0.14 * width.clamp(max=0)).exp()
    return torch.stack([x * wide + 0.08 * lean * y, y * tall + 0.08 * rise * x], 2)


def _habit(kind: Tensor, hand: Tensor, outputs: int) -> Tensor:
    """For each hand, a random smooth function of `kind` (items, features), with unit variance."""
    hands, device = int(hand.max()) + 1, hand.device
    frequency = torch.randn(hands, kind.shape[1], WAVES, device=device)[hand]
    phase = 2 * math.pi * torch.rand(hands, WAVES, device=device)[hand]
    mix = torch.randn(hands, WAVES, outputs, device=device)[hand]
    waves = torch.cos((kind[:, :, None] * frequency).sum(1) + phase)
    return (waves[:, :, None] * mix).sum(1) * math.sqrt(2 / WAVES)
