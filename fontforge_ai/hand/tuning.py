"""A few steps of training on the writer's own samples."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

MOST_STEPS, STEPS_PER_SAMPLE = 40, 4


def tune(
    parameters: Sequence[Tensor], surprise: Callable[[Tensor], Tensor], samples: int, batch: int, rate: float, seed: int
) -> None:
    """`surprise` is given the indices of a batch of the samples."""
    optimiser = torch.optim.Adam([parameter.requires_grad_() for parameter in parameters], fused=True)
    steps, generator = min(MOST_STEPS, STEPS_PER_SAMPLE * samples), torch.Generator().manual_seed(seed)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min(step / 4 + 0.25, 1 - step / steps)
        optimiser.zero_grad()
        with torch.enable_grad():
            surprise(torch.randperm(samples, generator=generator)[:batch].to(parameters[0].device)).backward()
        optimiser.step()
    for parameter in parameters:
        parameter.requires_grad_(False)
