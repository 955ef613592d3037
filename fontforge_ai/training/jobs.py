"""The `rasterize` and `train` jobs."""

import hashlib
import logging
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import torch

from ..characters.charsets import load_charset
from ..characters.names import PIXEL_CHARSETS, TRAINING_CHARSETS
from ..files import check_writable
from ..glyphs.faces import Face, find_faces
from ..model.file import save_model
from ..model.networks import Model
from ..progress import Progress, silent
from .bank import INDEX, BankFace, is_bank, open_bank
from .banking import GLYPHS_PER_FACE, build_bank, fingerprint
from .checkpoint import Checkpoint
from .holdout import check_families, split_faces
from .loop import Run
from .options import MINUTES, OBJECTIVES, Course
from .showing import save_curves, save_sheet
from .start import check_charset, design_of, earlier_model, starting_model, teachable
from .team import Team, joined_team

BANK_SHARE = 0.25  # of the run's time, at most
CLOSING_SECONDS = 3.0  # kept back for the last pictures and the file

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainedModel:
    path: Path
    sheet: Path
    curves: Path
    faces: list[BankFace]
    provenance: dict[str, Any]
    written_here: bool  # of several processes, only the first writes


def rasterize(
    sources: Sequence[str | Path],
    bank: str | Path,
    *,
    charsets: Sequence[str | Path] = TRAINING_CHARSETS,
    glyphs: int = GLYPHS_PER_FACE,
    progress: Progress = silent,
) -> list[BankFace]:
    """Build the style bank from fonts, or add them to it: `train`'s first stage alone."""
    chars = load_charset(charsets)
    check_writable(Path(bank) / INDEX)
    return build_bank(find_faces(map(Path, sources)), chars, Path(bank), glyphs, progress=progress)


def train(
    sources: Sequence[str | Path],
    output: str | Path,
    *,
    generator: str | None = None,
    code: str | None = None,
    objective: str = OBJECTIVES[0],
    start: str | Path | None = None,
    new_recogniser: bool = False,
    minutes: float = MINUTES,
    steps: int | None = None,
    charsets: Sequence[str | Path] = (),
    hold_out: Collection[str] = (),
    device: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> TrainedModel:
    """Train a model on folders of fonts, or on banks. Run it again after a kill and it goes on from its checkpoint."""
    started, output, paths = time.monotonic(), Path(output), [Path(source) for source in sources]
    work, sheet, curves = (Path(f"{output}.training"), *map(output.with_suffix, (".sheet.png", ".curves.png")))
    for path in output, sheet, curves:
        check_writable(path, [*paths, *map(Path, charsets), *map(Path, filter(None, [start]))])
    earlier = earlier_model(start)
    course = Course(*design_of(earlier, generator, code), objective, minutes, steps, new_recogniser, seed)
    chars = load_charset(charsets or (PIXEL_CHARSETS if course.generator == "pixel" else TRAINING_CHARSETS))
    check_charset(chars, course)
    faces = [face for path in paths if is_bank(path) for face in open_bank(path)]
    fonts = find_faces(path for path in paths if not is_bank(path))
    checkpoint = Checkpoint(work / "checkpoint.pt", _identity(faces, fonts, chars, course, earlier, hold_out))
    torch.set_flush_denormal(True)  # vanishing gradients are otherwise slow on a CPU
    with joined_team(device) as team:
        saved = checkpoint.load()
        if fonts or not faces:
            # A resumed run must find the bank as it was.
            seconds = 0 if saved else float("inf") if steps else 60 * minutes * BANK_SHARE
            faces += _banked(fonts, chars, work / "bank", seconds, team, progress)
        check_families(faces, hold_out)
        taught, held_out = split_faces(teachable(faces, chars if charsets else None, course, earlier), hold_out)
        if not held_out and team.leads:
            log.warning("With fewer than three families none is held out, so the sheet shows faces trained on.")
        model = starting_model(earlier, taught, course).to(team.device)
        run = Run(model, taught, course, team, checkpoint, started, continues=earlier is not None)
        if saved:
            run.resume(saved)

        def show() -> None:
            save_curves({name: {course.objective: record.curve} for name, record in run.records.items()}, curves)
            save_sheet(model, held_out or taught, sheet)

        run.train(max(60 * minutes - CLOSING_SECONDS, 30 * minutes), progress if team.leads else silent, show)
        model.provenance = _provenance(run, held_out)
        if team.leads:
            save_model(model, output)
            checkpoint.path.unlink(missing_ok=True)
            if not any(work.iterdir()):
                work.rmdir()
    return TrainedModel(output, sheet, curves, faces, model.provenance, team.leads)


def _banked(
    fonts: list[Face], chars: str, folder: Path, seconds: float, team: Team, progress: Progress
) -> list[BankFace]:
    built = build_bank(fonts, chars, folder, seconds=seconds, progress=progress) if team.leads else []
    stems = team.leaders([face.entry.stem for face in built])
    stored = {face.entry.stem: face for face in open_bank(folder)}
    return [stored[stem].restricted(set(chars)) for stem in stems]


def _identity(
    faces: list[BankFace], fonts: list[Face], chars: str, course: Course, earlier: Model | None, held: Collection[str]
) -> str:
    """Everything but the length of the run, which may be changed on resuming."""
    sources = [face.entry for face in faces], list(map(fingerprint, fonts)), chars, sorted(held)
    settings = replace(course, minutes=1, steps=None), earlier and earlier.provenance
    return hashlib.sha256(repr((sources, settings)).encode()).hexdigest()


def _provenance(run: Run, held_out: Sequence[BankFace]) -> dict[str, Any]:
    stages = {
        name: {"steps": r.steps, "glyphs_per_second": round(r.glyphs / r.seconds), "curve": r.curve}
        for name, r in run.records.items()
    }
    return {
        "trained": f"{datetime.now(UTC):%Y-%m-%d}",
        "minutes": round(run.spent / 60, 1),
        "device": run.model.device.type,
        "processes": run.team.size,
        "threads": torch.get_num_threads(),
        "torch": torch.__version__,
        "seed": run.course.seed,
        "objective": run.course.objective,
        "stages": stages,
        "faces": {face.entry.name: len(face.chars) for face in run.faces},
        "held_out": [face.entry.name for face in held_out],
        "continued": run.model.provenance or None,
    }
