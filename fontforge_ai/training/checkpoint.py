"""What a run needs to go on after a kill."""

import io
import logging
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ..files import write_bytes

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    identity: str  # of the fonts and settings

    def load(self) -> dict[str, Any] | None:
        """The saved state, if there is one of this very training."""
        if not self.path.exists():
            return None
        try:
            saved = torch.load(self.path, "cpu", weights_only=True)
        except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
            log.warning("%s is damaged. Training starts afresh.", self.path)
            return None
        if saved.get("of") != self.identity:
            log.warning("%s is from other fonts or settings. Training starts afresh.", self.path)
            return None
        return saved

    def save(self, state: dict[str, Any]) -> None:
        torch.save(state | {"of": self.identity}, content := io.BytesIO())  # torch would hide why a write failed
        write_bytes(self.path, content.getvalue())
