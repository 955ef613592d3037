"""Train the networks one after another, by the clock, with checkpoints."""

import logging
import math
import pickle
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch

from ..files import replacing
from ..model.file import FORMAT, Model
from ..progress import Progress
from .bank import BankFace
from .lessons import InkLesson, LayoutLesson, Lesson, RecogniserLesson

CHECKPOINT_SECONDS = 30.0
WARM_UP = 0.03  # of a stage

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    name: str
    lesson: type[Lesson]
    networks: tuple[str, ...]
    share: float  # of the training time
    learning_rate: float


STAGES = (
    Stage("recogniser", RecogniserLesson, ("recogniser",), 0.55, 3e-3),
    Stage("layout", LayoutLesson, ("layout",), 0.33, 1.5e-3),
    Stage("ink", InkLesson, ("ink_style", "ink"), 0.12, 2e-3),
)


@dataclass
class Record:
    """How far one stage has come."""

    done: float = 0.0
    steps: int = 0
    loss: float = 0.0  # a moving average


@dataclass
class Run:
    model: Model
    faces: Sequence[BankFace]
    checkpoint: Path
    started: float  # on the monotonic clock; set back by the time that earlier runs spent
    records: dict[str, Record] = field(default_factory=lambda: {stage.name: Record() for stage in STAGES})
    optimiser_state: dict[str, Any] | None = None

    @property
    def spent(self) -> float:
        return time.monotonic() - self.started

    def resume(self) -> None:
        """Take up the checkpoint, if there is one of this very training."""
        if not self.checkpoint.exists():
            return
        try:
            saved = torch.load(self.checkpoint, self.model.device, weights_only=True)
        except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
            log.warning("%s is damaged. Training starts afresh.", self.checkpoint)
            return
        if saved["of"] != self._identity():
            log.warning("%s is from other fonts or settings. Training starts afresh.", self.checkpoint)
            return
        self.model.load_state_dict(saved["model"])
        self.records = {name: Record(**record) for name, record in saved["records"].items()}
        self.optimiser_state = saved["optimiser"]
        self.started -= saved["spent"]
        log.info("Resuming from the checkpoint at %.1f minutes.", saved["spent"] / 60)

    def train(self, stage: Stage, total_seconds: float, progress: Progress) -> None:
        """Give the stage its share of what is left of `total_seconds`."""
        record = self.records[stage.name]
        if record.done >= 1:
            return
        lesson = stage.lesson(self.model, self.faces)
        parameters = [p for name in stage.networks for p in self.model.get_submodule(name).parameters()]
        optimiser = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        if self.optimiser_state:
            optimiser.load_state_dict(self.optimiser_state)
        shares_left = sum(other.share * (1 - self.records[other.name].done) for other in STAGES)
        seconds = max((total_seconds - self.spent) * stage.share / shares_left, 1e-3)
        saved = ticked = self.spent
        self.model.train().requires_grad_()
        while record.done < 1:
            optimiser.param_groups[0]["lr"] = stage.learning_rate * _schedule(record.done)
            loss = lesson.loss()
            optimiser.zero_grad()
            loss.backward()
            if torch.nn.utils.clip_grad_norm_(parameters, 1.0).isfinite():
                optimiser.step()
                record.steps += 1
                record.loss += (loss.item() - record.loss) / min(record.steps, 200)
            now = self.spent
            record.done, ticked = min(1, record.done + (now - ticked) / seconds), now
            if record.done >= 1 or now - saved > CHECKPOINT_SECONDS:
                self.optimiser_state, saved = optimiser.state_dict() if record.done < 1 else None, now
                self._save()
            progress(f"Training the {stage.name}", record.done)
        self.model.eval().requires_grad_(False)

    def _save(self) -> None:
        state = {
            "of": self._identity(),
            "model": self.model.state_dict(),
            "records": {name: asdict(record) for name, record in self.records.items()},
            "optimiser": self.optimiser_state,
            "spent": self.spent,
        }
        with replacing(self.checkpoint) as file:
            torch.save(state, file)

    def _identity(self) -> list[object]:
        return [FORMAT, asdict(self.model.dimensions), [face.entry.stem for face in self.faces]]


def _schedule(done: float) -> float:
    return min(1, 0.1 + done / WARM_UP) * (1 + math.cos(math.pi * done)) / 2
