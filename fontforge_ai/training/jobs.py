"""The `rasterize` and `train` jobs."""

import logging
import random
import shutil
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import torch

from ..characters.charsets import load_charset
from ..characters.names import TRAINING_CHARSETS
from ..errors import InputError
from ..files import check_writable
from ..glyphs.faces import find_faces
from ..model.file import Dimensions, Model, choose_device, save_model
from ..progress import Progress, silent
from .bank import INDEX, BankFace, build_bank, is_bank, open_bank
from .holdout import MOST_SHOWN_FACES, examine, split_faces
from .loop import STAGES, Run

GLYPHS_PER_FACE = 1400  # 23 MB on disk; more faces teach more than more glyphs of one
BANK_SHARE = 0.25  # of the run's time, at most
EXAMINING_SECONDS = 3.0  # kept back for each face on the last sheet

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainedModel:
    path: Path
    sheet: Path
    faces: list[BankFace]
    provenance: dict[str, Any]


def rasterize(
    sources: Sequence[str | Path],
    bank: str | Path,
    *,
    charsets: Sequence[str | Path] = TRAINING_CHARSETS,
    glyphs: int = GLYPHS_PER_FACE,
    seconds: float = float("inf"),
    progress: Progress = silent,
) -> list[BankFace]:
    """Build the style bank from fonts: `train`'s first stage alone."""
    started, chars = time.monotonic(), load_charset(charsets)
    check_writable(Path(bank) / INDEX)
    faces = find_faces(map(Path, sources))
    left = seconds - (time.monotonic() - started)
    return build_bank(faces, chars, Path(bank), glyphs, left, lambda share: progress("Fitting strokes", share))


def train(
    sources: Sequence[str | Path],
    output: str | Path,
    *,
    minutes: float = 60,
    charsets: Sequence[str | Path] = TRAINING_CHARSETS,
    hold_out: Collection[str] = (),
    device: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> TrainedModel:
    """Train a model on folders of fonts, or on banks. Run it again after a kill and it goes on from its checkpoint."""
    started, output, paths = time.monotonic(), Path(output), [Path(source) for source in sources]
    work, sheet = output.with_name(f"{output.name}.training"), output.with_suffix(".sheet.png")
    check_writable(output, paths)
    if not 0 < minutes < float("inf"):
        raise InputError(f"Training cannot take {minutes} minutes.")
    torch.set_flush_denormal(True)  # vanishing gradients are otherwise slow on a CPU
    random.seed(seed)
    torch.manual_seed(seed)
    model = Model(Dimensions()).to(choose_device(device))
    faces = [face for path in paths if is_bank(path) for face in open_bank(path)]
    if fonts := [path for path in paths if not is_bank(path)]:
        faces += rasterize(
            fonts, work / "bank", charsets=charsets, seconds=60 * minutes * BANK_SHARE, progress=progress
        )
    taught, held_out = split_faces(faces, hold_out)
    if not held_out:
        log.warning("With fewer than three families none is held out, so the sheet shows faces that were trained on.")
    run = Run(model, taught, work / "checkpoint.pt", started)
    run.resume()
    shown = held_out or taught
    seconds = max(60 * minutes - EXAMINING_SECONDS * (1 + min(len(shown), MOST_SHOWN_FACES)), 30 * minutes)
    for stage in STAGES:
        run.train(stage, seconds, progress)
    model.provenance = _provenance(run, held_out, seed)
    save_model(model, output)  # before the sheet, so that nothing which follows can lose the training
    model.provenance["held_out_figures" if held_out else "training_figures"] = examine(model, shown, sheet)
    save_model(model, output)
    shutil.rmtree(work)
    return TrainedModel(output, sheet, faces, model.provenance)


def _provenance(run: Run, held_out: Sequence[BankFace], seed: int) -> dict[str, Any]:
    return {
        "trained": f"{datetime.now(UTC):%Y-%m-%d}",
        "minutes": round(run.spent / 60, 1),
        "device": run.model.device.type,
        "threads": torch.get_num_threads(),
        "torch": torch.__version__,
        "seed": seed,
        "stages": {name: {"steps": r.steps, "loss": round(r.loss, 4)} for name, r in run.records.items()},
        "faces": {face.entry.name: face.entry.glyphs for face in run.faces},
        "held_out": [face.entry.name for face in held_out],
    }
