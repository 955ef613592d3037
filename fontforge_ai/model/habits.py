"""Carry a writer's habits from the sample strokes to like strokes, by Gaussian-process regression.

A stroke's place and its shape each have a kernel. A kernel sums Gaussians on learned projections of the stroke,
and counts for more between the same stroke of the same component, so a written 氵 is reused wherever 氵 appears.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..strokes.batch import Strokes

ASPECTS = 2  # place, shape
TERMS = 2  # Gaussians in each kernel
KEY_SIZE = 16


@dataclass(frozen=True)
class Keys:
    """What the kernels compare."""

    projections: Tensor  # (strokes, ASPECTS, TERMS, KEY_SIZE)
    scale: Tensor  # (strokes, ASPECTS) how far such a stroke tends to depart from the average
    chance: Tensor  # (strokes, ASPECTS) variance that no habit explains
    identity: Tensor  # (strokes, 2)

    def select(self, strokes: Tensor) -> "Keys":
        return Keys(self.projections[strokes], self.scale[strokes], self.chance[strokes], self.identity[strokes])


@dataclass(frozen=True)
class Habits:
    keys: Keys  # of the sample strokes
    weights: Tensor  # (ASPECTS, strokes, 2 · POINTS + 1) the solved departures, and a solved column of ones


class HabitKernel(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.project = nn.Linear(features, ASPECTS * TERMS * KEY_SIZE)
        self.spread = nn.Linear(features, 2 * ASPECTS)
        # For any two strokes, and extra for the same stroke of the same outer and innermost component.
        self.log_amplitude = nn.Parameter(torch.full((ASPECTS, TERMS, 3), -1.5))
        self.log_misfit = nn.Parameter(torch.zeros(ASPECTS))

    def keys(self, features: Tensor, skeletons: Strokes) -> Keys:
        projections = 0.4 * self.project(features).view(-1, ASPECTS, TERMS, KEY_SIZE)
        scale, chance = (1.5 * (0.2 * self.spread(features)).tanh()).exp().chunk(2, 1)
        return Keys(projections, scale, chance, skeletons.identity)

    def learn(self, keys: Keys, departure: Tensor, error: Tensor, doubt: float) -> Habits:
        """`departure` (strokes, POINTS, 2) is how the samples differ from the average hand."""
        place = departure.mean(1, keepdim=True)
        values = torch.stack([place.expand_as(departure), departure - place]).flatten(2) / keys.scale.T[..., None]
        noise = doubt * 0.5 * keys.chance.T + self.log_misfit.exp()[:, None] * (error / 0.015) ** 2 + 0.01
        factor = torch.linalg.cholesky(self._covariance(keys, keys) + torch.diag_embed(noise))
        return Habits(keys, torch.cholesky_solve(F.pad(values, (0, 1), value=1), factor))

    def carry(self, habits: Habits, keys: Keys) -> tuple[Tensor, Tensor]:
        """Expected departures (strokes, POINTS, 2), and how well the samples cover each stroke (strokes, ASPECTS)."""
        expected = self._covariance(keys, habits.keys) @ habits.weights
        return (expected[..., :-1] * keys.scale.T[..., None]).sum(0).unflatten(1, (-1, 2)), expected[..., -1].T

    def _covariance(self, first: Keys, second: Keys) -> Tensor:
        """(ASPECTS, first's strokes, second's strokes)"""
        a, b = first.projections.permute(1, 2, 0, 3), second.projections.permute(1, 2, 0, 3)
        # Padded so that one product gives −|a − b|² / 2.
        a = torch.cat([a, -(a**2).sum(3, keepdim=True) / 2, torch.ones_like(a[..., :1])], 3)
        b = torch.cat([b, torch.ones_like(b[..., :1]), -(b**2).sum(3, keepdim=True) / 2], 3)
        near = (a @ b.mT).clamp(min=-20).exp()
        amplitude = self.log_amplitude.exp()
        same = (first.identity.T[:, :, None] == second.identity.T[:, None]).flatten(1).to(near)
        return (near * (amplitude[..., :1] + amplitude[..., 1:] @ same).view_as(near)).sum(1)


def fit_slant(average: Tensor, written: Tensor, error: Tensor) -> Tensor:
    """The linear map, less the identity, that best takes the average hand's points to the written ones."""
    weight = trust(error)[:, None, None].sqrt()
    x, y = (weight * average).flatten(0, 1), (weight * (written - average)).flatten(0, 1)
    return torch.linalg.solve(x.T @ x + torch.eye(2, device=x.device), x.T @ y)  # the ridge is a third of a glyph


def trust(error: Tensor) -> Tensor:
    """How much a fit with this error, in canvas sides, says about the hand; from 0 to 1."""
    return torch.exp(-((error / 0.018) ** 2))
