"""The processes that train one model together: one, or those that `torchrun` started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import torch
from torch import distributed, nn

from ..model.networks import choose_device

PATIENCE = timedelta(days=1)  # the others wait while the first builds the bank


@dataclass(frozen=True)
class Team:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """One process alone writes files."""
        return self.rank == 0

    def synchronised(self, lesson: nn.Module) -> nn.Module:
        return nn.parallel.DistributedDataParallel(lesson) if self.size > 1 else lesson

    def mean(self, *values: float) -> list[float]:
        """The same for every process, so that clocks which differ cannot end a stage on different steps."""
        if self.size == 1:
            return list(values)
        totals = torch.tensor(values, dtype=torch.float64, device=self.device)
        distributed.all_reduce(totals)
        return (totals / self.size).tolist()

    def leaders(self, names: list[str]) -> list[str]:
        """The leader's list, once it has got here."""
        held = [names]
        if self.size > 1:
            distributed.broadcast_object_list(held)
        return held[0]


@contextmanager
def joined_team(device_name: str | None) -> Iterator[Team]:
    if "TORCHELASTIC_RUN_ID" not in os.environ:
        yield Team(choose_device(device_name))
        return
    if device_name == "cuda" or (device_name is None and torch.cuda.is_available()):
        device_name = f"cuda:{os.environ['LOCAL_RANK']}"
    device = choose_device(device_name)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=PATIENCE)
    try:
        yield Team(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
