"""The `evaluate` job."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from ..characters.charsets import load_charset
from ..errors import InputError
from ..files import check_writable, read_text, replacing, write_bytes
from ..glyphs.faces import find_faces
from ..glyphs.rows import save_rows
from ..model.file import load_model
from ..model.networks import Model, choose_device
from ..model.reader import Reader
from ..progress import Progress, silent
from ..training.bank import BankFace, is_bank, open_bank
from ..training.banking import build_bank
from .measures import MEASURES, Scorer
from .options import OUTPUT, SHOTS
from .probes import probe
from .report import METHODS, Evaluation, Row
from .splits import default_chars, split
from .trials import Trial, targets_of, trials

SHOWN = 7  # characters from each end of a face's targets: seen ones, then unseen ones


def evaluate(
    sources: Sequence[str | Path],
    output: str | Path = OUTPUT,
    *,
    model: str | Path | None = None,
    shots: Sequence[int] = SHOTS,
    fonts: str | Path | None = None,
    characters: str | Path | None = None,
    samples: str | Path | None = None,
    charsets: Sequence[str | Path] = (),
    pairs: bool = False,
    device: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Evaluation:
    """Measure a model on folders of fonts, or on banks. `fonts`, `characters` and `samples` are files of splits."""
    folder = Path(output)
    check_writable(folder / "report.json", map(Path, filter(None, [model, fonts, characters, samples])))
    if min(shots, default=0) < 1:
        raise InputError("Give at least one number of samples, each 1 or more.")
    names = [name for line in read_text(Path(fonts)).splitlines() if (name := line.strip())] if fonts else []
    if fonts and not names:
        raise InputError(f"{fonts} names no fonts.")
    targets, shown = (load_charset([file] if file else []) for file in (characters, samples))
    reader = Reader(load_model(Path(model) if model else None).to(choose_device(device)))
    faces = _faces(list(map(Path, sources)), reader.model, load_charset(charsets), targets + shown, folder, progress)
    chosen = split(reader.model, faces, names, targets, shown, seed)
    score, scores = Scorer(reader, chosen), defaultdict(list)
    for done, face in enumerate(chosen.tested, 1):
        if chars := targets_of(face, chosen, reader.model.characters):
            made = list(trials(reader, face, chars, chosen, sorted(set(shots)), seed))
            for trial in made:
                for char, row in zip(chars, score(face, chars, made[0].canvases, trial.canvases), strict=True):
                    scores[char not in reader.model.characters, trial.samples, METHODS.index(trial.method)].append(row)
            name = re.sub(r"\W+", "-", f"{done} {face.entry.name}")[:60]
            _save_sheet(made, folder / "sheets" / f"{name}.png")
            if pairs:
                _save_pairs(made, chars, name, folder / "pairs")
        progress("Evaluating", done / len(chosen.tested))
    if not any(count for _, count, _ in scores):
        raise InputError("No face has both enough samples and characters to test. Give other splits, or fewer --shots.")
    rows = [_row(*key, np.array(scores[key])) for key in sorted(scores)]
    tested, trained = ([face.entry.name for face in some] for some in (chosen.tested, chosen.trained))
    evaluation = Evaluation(folder, tested, trained, rows, probe(reader.model, faces, seed))
    write_bytes(folder / "report.json", json.dumps(evaluation.as_json(), indent=1).encode())
    return evaluation


def _faces(
    sources: list[Path], model: Model, charset: str, named: str, folder: Path, progress: Progress
) -> list[BankFace]:
    faces = [face for path in sources if is_bank(path) for face in open_bank(path)]
    if charset:
        faces = [face.restricted(set(charset + named)) for face in faces]
    if (fonts := [path for path in sources if not is_bank(path)]) or not faces:
        chars = "".join(dict.fromkeys((charset or default_chars(model)) + named))
        built = build_bank(find_faces(fonts), chars, folder / "bank", len(chars), progress=progress)
        faces += [face.restricted(set(chars)) for face in built]
    faces = [face.restricted(set(face.chars), fitted=model.generator == "stroke") for face in faces]
    if not (faces := [face for face in faces if face.chars]):
        raise InputError("These fonts have no characters that the model can write.")
    return faces


def _row(unseen: bool, samples: int, method: int, scores: np.ndarray) -> Row:
    measured = (column[~np.isnan(column)] for column in scores.T)
    means = [round(float(column.mean()), 4) if len(column) else None for column in measured]
    by_measure = dict(zip(MEASURES, means, strict=True))
    return Row("unseen" if unseen else "seen", samples, METHODS[method], len(scores), by_measure)


def _save_sheet(made: Sequence[Trial], path: Path) -> None:
    glyphs = range(len(made[0].canvases))
    shown = sorted({*glyphs[:SHOWN], *glyphs[-SHOWN:]})
    save_rows([(_label(trial), trial.canvases[shown]) for trial in made], path)


def _save_pairs(made: Sequence[Trial], chars: str, face: str, folder: Path) -> None:
    """One flat folder for each method, with the same names in each, as FID and LPIPS tools expect."""
    for trial in made:
        for char, canvas in zip(chars, trial.canvases, strict=True):
            with replacing(folder / _label(trial).replace(" ", "-") / f"{face}-U+{ord(char):04X}.png") as file:
                Image.fromarray(255 - canvas).save(file, "PNG")


def _label(trial: Trial) -> str:
    return f"{trial.method} {trial.samples}" if trial.samples else trial.method
