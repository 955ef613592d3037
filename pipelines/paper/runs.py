"""The models that the experiments need, at two sizes, and their training."""

import multiprocessing
import string
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.files import write_bytes
from fontforge_ai.progress import Progress
from fontforge_ai.training.banking import build_bank
from fontforge_ai.training.jobs import train

from ..faces import fetch_face, listed_faces
from ..train_model import HELD_OUT

# Ten faces of the fifty, as the paper tests on 40 of 200: half handwritten or brushed, and half printed.
TEST_FAMILIES = (*HELD_OUT, "ma-shan-zheng", "arphic-song", "wqy-microhei", "kiwi-maru", "kaisei")
CODES = ("knowledge", "one-hot", "binary")
UNSEEN = 100  # the characters next in frequency, which no model is trained on
SCRIPTS = {
    "digits": string.digits,
    "latin": string.ascii_letters,
    "kana": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
}


@dataclass(frozen=True)
class Size:
    characters: int
    dictionaries: tuple[int, ...]  # for comparing the codes
    pixel_steps: int
    code_steps: int
    script_steps: int
    stroke_steps: int

    @property
    def seen(self) -> str:
        return _commonest(self.characters)

    @property
    def unseen(self) -> str:
        return _commonest(self.characters + UNSEEN)[self.characters :]


SIZES = {
    "small": Size(500, (100, 250, 500), 12_000, 1_500, 1_200, 2_500),
    "full": Size(3_000, (100, 500, 1_000, 3_000), 100_000, 10_000, 5_000, 20_000),
}


@dataclass(frozen=True)
class Plan:
    chars: str
    steps: int
    generator: str = "pixel"
    code: str = "knowledge"
    objective: str = "intercross"


def plans(size: Size) -> dict[str, Plan]:
    """The longest first, so that the workers finish together."""
    return {
        "intercross": Plan(size.seen, size.pixel_steps),
        "plain": Plan(size.seen, size.pixel_steps, objective="plain"),
        "stroke": Plan(size.seen, size.stroke_steps, "stroke"),
        "stroke-without-code": Plan(size.seen, size.stroke_steps, "stroke", "none"),
        **{f"{code}-{n}": Plan(size.seen[:n], size.code_steps, code=code) for n in size.dictionaries for code in CODES},
        **{name: Plan(chars, size.script_steps, code="one-hot") for name, chars in SCRIPTS.items()},
    }


def model_path(work: Path, name: str) -> Path:
    return work / f"{name}.safetensors"


def fill_bank(size: Size, work: Path, cache: Path, copies: Path | None, progress: Progress) -> None:
    faces = [replace(fetch_face(row, cache, copies), weight=1) for row in listed_faces()]
    chars = size.seen + size.unseen + "".join(SCRIPTS.values())
    build_bank(faces, chars, work / "bank", len(chars), progress=progress)


def train_all(size: Size, work: Path, workers: int, progress: Progress) -> None:
    waiting = [(work, name, plan) for name, plan in plans(size).items() if not model_path(work, name).exists()]
    in_workers(_train, waiting, workers, "Training the models", progress)


def in_workers(job: Callable[..., None], calls: Sequence[tuple], workers: int, step: str, progress: Progress) -> None:
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), torch.set_num_threads, (1,)) as pool:
        for done, call in enumerate([pool.submit(job, *arguments) for arguments in calls], 1):
            call.result()
            progress(step, done / len(calls))


def _train(work: Path, name: str, plan: Plan) -> None:
    write_bytes(charset := work / f"{name}.txt", plan.chars.encode())
    train(
        [work / "bank"],
        model_path(work, name),
        generator=plan.generator,
        code=plan.code,
        objective=plan.objective,
        steps=plan.steps,
        charsets=[charset],
        hold_out=TEST_FAMILIES,
    )


def _commonest(count: int) -> str:
    return load_charset(["common-3000", "common-3500"])[:count]
