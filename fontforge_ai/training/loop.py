"""Train the networks one after another, by the clock or by steps, with checkpoints."""

import logging
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import torch

from ..characters.skeletons import readable
from ..model.networks import Model
from ..progress import Progress
from .bank import FEWEST_GLYPHS, BankFace
from .checkpoint import Checkpoint
from .lessons import InkLesson, LayoutLesson, Lesson, PixelLesson, RecogniserLesson
from .options import Course
from .supply import Supply
from .team import Team

CHECKPOINT_SECONDS = 30.0
WARM_UP = 0.03  # of a stage
CURVE_POINTS = 100  # of a stage, at most
CONTINUING = 0.3  # of the learning rate, for networks that are trained already

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    name: str
    lesson: type[Lesson]
    networks: tuple[str, ...]
    share: float  # of the training time, relative to the run's other stages
    learning_rate: float


RECOGNISER = Stage("recogniser", RecogniserLesson, ("recogniser",), 0.55, 3e-3)
GENERATOR_STAGES = {
    "stroke": (
        Stage("layout", LayoutLesson, ("layout",), 0.33, 1.5e-3),
        Stage("ink", InkLesson, ("ink_style", "ink"), 0.12, 2e-3),
    ),
    "pixel": (Stage("pixel generator", PixelLesson, ("pixel_style", "pixel"), 1.0, 3e-3),),
}


@dataclass
class Record:
    """How far one stage has come."""

    done: float = 0.0
    steps: int = 0
    glyphs: int = 0
    seconds: float = 0.0
    curve: list[tuple[int, float]] = field(default_factory=list)  # a step, and the mean loss since the point before


@dataclass
class Run:
    model: Model
    faces: Sequence[BankFace]
    course: Course
    team: Team
    checkpoint: Checkpoint
    started: float  # on the monotonic clock; set back by the time that earlier runs spent
    continues: bool  # from a trained model
    records: dict[str, Record] = field(default_factory=dict)
    optimiser_state: dict[str, Any] | None = None

    @property
    def spent(self) -> float:
        return time.monotonic() - self.started

    @property
    def stages(self) -> tuple[Stage, ...]:
        return (RECOGNISER,) * self.course.new_recogniser + GENERATOR_STAGES[self.model.generator]

    def resume(self, saved: dict[str, Any]) -> None:
        self.model.load_state_dict(saved["model"])
        self.records = {name: Record(**record) for name, record in saved["records"].items()}
        self.optimiser_state = saved["optimiser"]
        self.started -= saved["spent"]
        log.info("Resuming from the checkpoint at %.1f minutes.", saved["spent"] / 60)

    def train(self, total_seconds: float, progress: Progress, show: Callable[[], None]) -> None:
        """`show` is called at each checkpoint, with the model ready for inference."""
        for stage in self.stages:
            self.records.setdefault(stage.name, Record())
        for stage in self.stages:
            if self.records[stage.name].done < 1:
                self._train(stage, total_seconds, progress, show)
        self.model.eval().requires_grad_(False)

    def _train(self, stage: Stage, total_seconds: float, progress: Progress, show: Callable[[], None]) -> None:
        record = self.records[stage.name]
        random.seed(f"{self.course.seed} {self.team.rank} {stage.name} {record.steps}")
        torch.manual_seed(random.getrandbits(32))
        parameters = self._unfrozen(stage)
        supply = Supply(self._faces_for(stage), self.team.device)
        lesson = stage.lesson(self.model, supply, self.course.objective == "intercross")
        optimiser = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        if self.optimiser_state:
            optimiser.load_state_dict(self.optimiser_state)
        scaler = torch.amp.GradScaler(self.team.device.type, enabled=lesson.precision == torch.float16)
        rate = stage.learning_rate * (CONTINUING if self.continues and stage is not RECOGNISER else 1)
        shares_left = sum(other.share * (1 - self.records[other.name].done) for other in self.stages)
        seconds = max((total_seconds - self.spent) * stage.share / shares_left, 1e-3)
        teach, losses = self.team.synchronised(lesson), []
        saved = ticked = self.spent
        while record.done < 1:
            optimiser.param_groups[0]["lr"] = rate * _schedule(record.done)
            loss = _step(teach(), optimiser, scaler)
            now = self.spent
            loss, share, glyphs = self.team.mean(loss, (now - ticked) / seconds, lesson.glyphs)
            losses += [loss] * math.isfinite(loss)
            record.steps, record.glyphs = record.steps + 1, record.glyphs + round(glyphs * self.team.size)
            record.seconds, ticked, lesson.glyphs = record.seconds + now - ticked, now, 0
            before = record.done
            record.done = min(1, record.steps / self.course.steps if self.course.steps else record.done + share)
            if losses and int(record.done * CURVE_POINTS) > int(before * CURVE_POINTS):
                record.curve.append((record.steps, float(f"{sum(losses) / len(losses):.4g}")))
                losses.clear()
            if record.done >= 1 or now - saved > CHECKPOINT_SECONDS:
                self.optimiser_state, saved = optimiser.state_dict() if record.done < 1 else None, now
                self._save(show)
            progress(f"Training the {stage.name}", record.done)

    def _unfrozen(self, stage: Stage) -> list[torch.Tensor]:
        self.model.train().requires_grad_(False)
        return [p.requires_grad_() for name in stage.networks for p in self.model.get_submodule(name).parameters()]

    def _faces_for(self, stage: Stage) -> Sequence[BankFace]:
        if stage is not RECOGNISER:
            return self.faces
        known = frozenset(readable())
        faces = (face.restricted(known, fitted=True) for face in self.faces)
        return [face for face in faces if len(face.chars) >= FEWEST_GLYPHS]

    def _save(self, show: Callable[[], None]) -> None:
        if not self.team.leads:
            return
        records = {name: asdict(record) for name, record in self.records.items()}
        state = {"model": self.model.state_dict(), "records": records, "optimiser": self.optimiser_state}
        self.checkpoint.save(state | {"spent": self.spent})
        self.model.eval()
        with torch.no_grad():
            show()
        self.model.train()


def _step(loss: torch.Tensor, optimiser: torch.optim.Optimizer, scaler: torch.amp.GradScaler) -> float:
    optimiser.zero_grad()
    scaler.scale(loss).backward()
    scaler.unscale_(optimiser)
    if torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0).isfinite():
        scaler.step(optimiser)
    scaler.update()
    return loss.item()


def _schedule(done: float) -> float:
    return min(1, 0.1 + done / WARM_UP) * (1 + math.cos(math.pi * done)) / 2
