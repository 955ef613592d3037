"""The style variable s: its posterior, and SA-VAE's intercross objective."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Posterior:
    """q(s | x, c), a diagonal Gaussian for each sample; both (..., samples, size)."""

    mean: Tensor
    log_variance: Tensor

    def by_hand(self, samples: int) -> "Posterior":
        """One row of samples, cut into hands of this many."""
        return Posterior(self.mean.unflatten(0, (-1, samples)), self.log_variance.unflatten(0, (-1, samples)))

    def draw(self) -> Tensor:
        return self.mean + torch.randn_like(self.mean) * (self.log_variance / 2).exp()

    def divergence(self) -> Tensor:
        """KL(q ‖ N(0, I)), averaged over the samples."""
        return (self.mean**2 + self.log_variance.exp() - 1 - self.log_variance).sum(-1).mean() / 2


def intercross_loss(posterior: Posterior, surprise: Callable[[Tensor], Tensor], beta: float) -> Tensor:
    """−E[log p(x | s, c)] + β KL(q(s | x′, c′) ‖ p(s)), with s averaged over the samples x′.

    `surprise` gives −log p(x | s, c) for characters c other than the samples', so s cannot usefully carry content.
    Given the samples themselves, this is the plain VAE's objective.
    """
    return surprise(posterior.draw().mean(-2)) + beta * posterior.divergence()


def zeroed(layer: nn.Linear | nn.Conv2d) -> nn.Module:
    """A layer that starts by changing nothing, so that an untrained model writes the plain skeleton."""
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer
