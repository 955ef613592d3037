"""A few steps of training on the writer's own samples."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam

MOST_STEPS, STEPS_PER_SAMPLE = 40, 4
ADAM: dict[str, Any] = {
    "beta1": 0.9,
    "beta2": 0.999,
    "eps": 1e-8,
    "weight_decay": 0,
    "amsgrad": False,
    "maximize": False,
}


def tune(
    parameters: Sequence[Tensor], surprise: Callable[[Tensor], Tensor], samples: int, batch: int, rate: float, seed: int
) -> None:
    """`surprise` is given the indices of a batch of the samples."""
    # Adam as a function: making an Optimizer imports torch's compiler, which takes longer than all the tuning.
    weights = [parameter.requires_grad_() for parameter in parameters]
    means, squares = ([torch.zeros_like(weight) for weight in weights] for _ in range(2))
    counts = [weight.new_zeros(()) for weight in weights]
    steps, generator = min(MOST_STEPS, STEPS_PER_SAMPLE * samples), torch.Generator().manual_seed(seed)
    for step in range(steps):
        with torch.enable_grad():
            loss = surprise(torch.randperm(samples, generator=generator)[:batch].to(weights[0].device))
        gradients, now = list(torch.autograd.grad(loss, weights)), rate * min(step / 4 + 0.25, 1 - step / steps)
        with torch.no_grad():
            adam(weights, gradients, means, squares, [], counts, foreach=True, lr=now, **ADAM)
    for weight in weights:
        weight.requires_grad_(False)
