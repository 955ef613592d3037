"""Evaluate every model of the experiments."""

from pathlib import Path

from fontforge_ai.evaluation.job import evaluate
from fontforge_ai.evaluation.options import SHOTS
from fontforge_ai.files import write_bytes
from fontforge_ai.progress import Progress

from .runs import CODES, SCRIPTS, Size, in_workers, model_path


def measure_all(size: Size, work: Path, workers: int, progress: Progress) -> None:
    in_workers(_measure, [(work, *job) for job in _measurements(size)], workers, "Evaluating", progress)


def _measure(work: Path, name: str, chars: str, shots: tuple[int, ...]) -> None:
    if not (work / name / "report.json").exists():
        write_bytes(charset := work / name / "characters.txt", chars.encode())
        evaluate([work / "bank"], work / name, model=model_path(work, name), shots=shots, charsets=[charset])


def _measurements(size: Size) -> list[tuple[str, str, tuple[int, ...]]]:
    whole = [
        (name, size.seen + size.unseen, SHOTS) for name in ("stroke", "stroke-without-code", "intercross", "plain")
    ]
    codes = [(f"{code}-{count}", size.seen[:count], (8,)) for count in size.dictionaries for code in CODES]
    return [*whole, *codes, *((name, chars, (1,)) for name, chars in SCRIPTS.items())]
