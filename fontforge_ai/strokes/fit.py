"""Lay a character's strokes onto its picture, without learning.

Coherent point drift finds which ink belongs to which stroke; closest-point rounds then settle each stroke on
the middle of its ink, out to its ends. Both move the points by a Gaussian-process step whose prior lets a
glyph, its components and its strokes each move as wholes more easily than they bend.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ..characters.skeletons import POINTS
from ..parallel import parallel_map
from .batch import Strokes, norms, project, unit
from .centreline import centreline

DRIFT_REACHES = np.geomspace(0.06, 0.014, 14).tolist()  # in canvas sides, like every length here
SETTLE_REACHES = (0.02, 0.016, 0.012, 0.01)
DIRECTION_COST = 1.6
BATCH_STROKES = 320  # keeps the match matrices in the cache


@dataclass(frozen=True)
class Fit:
    strokes: Strokes
    stroke_error: Tensor  # (strokes,) root mean square distance from the stroke to the ink's middle
    glyph_error: Tensor  # (glyphs,) the same both ways, so that ink left over counts too

    def select(self, glyphs: Tensor) -> "Fit":
        return Fit(
            self.strokes.select(glyphs), self.stroke_error[self.strokes.strokes_of(glyphs)], self.glyph_error[glyphs]
        )

    def stroke_errors_of(self, glyphs: Tensor) -> Tensor:
        """Each stroke's error, raised by its glyph's: in a bad fit, a stroke may lie neatly on the wrong ink."""
        chosen = self.strokes.strokes_of(glyphs)
        return torch.hypot(self.stroke_error[chosen], self.glyph_error[self.strokes.owner[chosen]])


def fit_strokes(canvases: np.ndarray, start: Strokes) -> Fit:
    """Fit `start`, usually the standard skeletons, to uint8 canvases (glyphs, side, side) that hold some ink."""
    points = torch.empty_like(start.points)
    stroke_error, glyph_error = torch.empty(len(points)), torch.empty(len(start))

    def fit(batch: tuple[Tensor, Tensor]) -> None:
        glyphs, chosen = batch
        targets = torch.from_numpy(np.stack([centreline(canvas) for canvas in canvases[glyphs.numpy()]]))
        points[chosen] = _fit_alike(start.points[chosen], start.part[chosen], targets)
        stroke_error[chosen], glyph_error[glyphs] = _errors(points[chosen], targets)

    list(parallel_map(fit, list(start.alike(BATCH_STROKES))))
    return Fit(start.moved(points), stroke_error, glyph_error)


def _fit_alike(start: Tensor, part: Tensor, target: Tensor) -> Tensor:
    """Glyphs of one stroke count: points (glyphs, strokes, POINTS, 2) and targets (glyphs, targets, 4)."""
    start = _match_moments(start, target[..., :2])
    stiffness = torch.cholesky_inverse(torch.linalg.cholesky(_prior(start, part))).mT
    points = start
    for reach in DRIFT_REACHES:
        points = _step(start, stiffness, *_drift_pulls(points, target, reach))
    for reach in SETTLE_REACHES:
        points = _step(start, stiffness, *_settle_pulls(points, target, reach))
    return points


def _match_moments(points: Tensor, target: Tensor) -> Tensor:
    middles, share = _middles(points).flatten(1, 2), _shares(points)[..., None]
    mean = (middles * share).sum(1, keepdim=True)
    variance = ((middles - mean) ** 2 * share).sum(1, keepdim=True)
    scale = ((target.var(1, keepdim=True) + 0.002) / (variance + 0.002)).sqrt()  # 一 has no height to match
    return (points - mean[:, None]) * scale[:, None] + target.mean(1)[:, None, None]


def _prior(points: Tensor, part: Tensor) -> Tensor:
    """Covariance of the points' movement along either axis, (glyphs, points, points), float64."""
    flat = points.flatten(1, 2).double()
    apart = torch.cdist(flat, flat) ** 2

    def together(group: Tensor, shift: float, affine: float) -> Tensor:
        group = group.repeat_interleave(POINTS, 1)
        same = (group[:, :, None] == group[:, None]).double()
        offsets = flat - same @ flat / same.sum(2, keepdim=True)
        return same * (shift**2 + affine**2 * offsets @ offsets.mT)

    stroke = torch.arange(points.shape[1]).expand(len(points), -1)
    bends = 0.025**2 * torch.exp(-apart / (2 * 0.1**2)) + 0.009**2 * torch.exp(-apart / (2 * 0.03**2))
    return (
        together(torch.zeros_like(stroke), 0.03, 0.12)
        + 0.045**2 * torch.exp(-apart / (2 * 0.25**2))
        + together(part[..., 0], 0.02, 0.1)
        + together(part[..., 1], 0.015, 0.1)
        + together(stroke, 0.028, 0.26)
        + together(stroke, 1, 0) * bends
        + 0.001**2 * torch.eye(flat.shape[1])
    )


def _step(start: Tensor, stiffness: Tensor, weights: Tensor, pulls: Tensor) -> Tensor:
    """The most probable points, given what pulls on each segment.

    A match of weight w draws the place t along a segment to y. `weights` (glyphs, segments, 3) sums w(1−t)²,
    wt(1−t) and wt² over a segment's matches; `pulls` (glyphs, segments, 2, 2) sums w(1−t)y and wty.
    """
    glyphs, strokes = start.shape[:2]
    first, both, second = weights.reshape(glyphs, strokes, -1, 3, 1).unbind(3)
    behind, ahead = pulls.reshape(glyphs, strokes, -1, 2, 2).unbind(3)

    def on_points(from_after: Tensor, from_before: Tensor) -> Tensor:
        return (F.pad(from_after, (0, 0, 0, 1)) + F.pad(from_before, (0, 0, 1, 0))).flatten(1, 2)

    system, beside = stiffness.clone(), F.pad(both[..., 0], (0, 1)).flatten(1)[:, :-1]
    system.diagonal(0, 1, 2).add_(on_points(first, second)[..., 0])
    system.diagonal(1, 1, 2).add_(beside)
    system.diagonal(-1, 1, 2).add_(beside)
    a, b = start[:, :, :-1], start[:, :, 1:]
    force = on_points(behind - first * a - both * b, ahead - both * a - second * b)
    # In place, and by columns as LAPACK has it: copying the matrix would take as long as factoring it.
    factor = torch.linalg.cholesky(system.mT, out=system.mT)
    halfway = torch.linalg.solve_triangular(factor, force.double(), upper=False)
    return start + torch.linalg.solve_triangular(factor.mT, halfway, upper=True).float().view_as(start)


def _drift_pulls(points: Tensor, target: Tensor, reach: float) -> tuple[Tensor, Tensor]:
    """Soft matches of segment middles, balanced so that each length of stroke takes a like length of ink."""
    middles, places = _middles(points).flatten(1, 2) / reach, target[..., :2] / reach
    near, far = (-(side**2).sum(2, keepdim=True) / 2 for side in (middles, places))
    heading, heard = _headings(points, target)
    # Padded so that one product gives the whole exponent.
    own = torch.cat([middles, near, torch.ones_like(near), -heading], 2)
    match = (own @ torch.cat([places, torch.ones_like(far), far, heard], 2).mT).clamp_(min=-30).exp_()
    share, ink_share = _shares(points)[:, None], 1 / target.shape[1]
    row = share
    for _ in range(3):
        column = ink_share / (row @ match + 3e-5)  # the slack lets stray ink and missing strokes go unmatched
        row = share * ((column @ match.mT).clamp(min=1e-12) + 2e-2) ** -0.7
    sums = ((column * torch.cat([torch.ones_like(far), target[..., :2]], 2).mT) @ match.mT * row * reach**-3).mT
    return (sums[..., :1] / 4).expand(-1, -1, 3), (sums[:, :, None, 1:] / 2).expand(-1, -1, 2, -1)


def _settle_pulls(points: Tensor, target: Tensor, reach: float) -> tuple[Tensor, Tensor]:
    """Each piece of ink draws the nearest place on a stroke, and each stroke's ends are drawn back onto the ink."""
    places = target[..., :2]
    along, distance = project(points, places)
    heading, heard = _headings(points, target)
    owner = torch.baddbmm(distance, heading, heard.mT, beta=1 / (2 * reach**2)).min(1, keepdim=True).indices
    t, gap = along.gather(1, owner)[:, 0], distance.gather(1, owner)[:, 0]
    weight = 1 / reach**2 / (1 + gap / (2 * reach) ** 2) ** 2
    sides = torch.stack([1 - t, t], -1)
    products = torch.stack([(1 - t) ** 2, t * (1 - t), t**2], -1)
    sums = torch.cat([products, (sides[..., None] * places[:, :, None]).flatten(2)], -1) * weight[..., None]
    totals = sums.new_zeros(len(points), along.shape[1], 7).scatter_add(1, owner.mT.expand(-1, -1, 7), sums)
    totals = totals.unflatten(1, (-1, POINTS - 1))
    gap, nearest = torch.cdist(points[:, :, [0, -1]].flatten(1, 2), places).min(2)
    ends = places.gather(1, nearest[..., None].expand(-1, -1, 2)).unflatten(1, (-1, 2))
    weight = (1 / reach**2 * (gap / 0.008).clamp(max=1) ** 2).unflatten(1, (-1, 2))
    totals[:, :, 0, 0] += weight[..., 0]
    totals[:, :, 0, 3:5] += weight[..., :1] * ends[:, :, 0]
    totals[:, :, -1, 2] += weight[..., 1]
    totals[:, :, -1, 5:] += weight[..., 1:] * ends[:, :, 1]
    return totals[..., :3], totals[..., 3:]


def _errors(points: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    places = target[..., :2]
    off_ink = torch.cdist(_middles(points).flatten(1, 2), places).amin(2) ** 2
    share = _shares(points)
    by_stroke = (off_ink * share).view(*points.shape[:2], -1).sum(2) / share.view(*points.shape[:2], -1).sum(2)
    left_over = project(points, places)[1].amin(1).mean(1)
    return by_stroke.sqrt(), (((off_ink * share).sum(1) + left_over) / 2).sqrt()


def _headings(points: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """Rows for the segments and for the ink, whose products are the costs of their differing in direction."""
    x, y = unit(points.diff(dim=2)).flatten(1, 2).unbind(-1)
    heading = DIRECTION_COST * torch.stack([y * y - x * x, -2 * x * y, torch.ones_like(x)], -1)
    return heading, torch.cat([target[..., 2:], norms(target[..., 2:])[..., None]], 2)


def _middles(points: Tensor) -> Tensor:
    return (points[:, :, 1:] + points[:, :, :-1]) / 2


def _shares(points: Tensor) -> Tensor:
    """Each segment's share of its glyph's length, (glyphs, segments)."""
    length = norms(points.diff(dim=2)).flatten(1) + 1e-6
    return length / length.sum(1, keepdim=True)
