"""The style bank: glyph pictures of many faces, each with its fitted strokes, in a folder on disk."""

import hashlib
import json
import logging
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from ..characters.skeletons import drawable
from ..errors import InputError
from ..files import read_text, replacing, write_bytes
from ..glyphs.canvas import canvas_scales, pen_radius, to_canvas
from ..glyphs.faces import Face, Rasterizer
from ..parallel import parallel_map
from ..strokes.batch import Strokes, chars_at
from ..strokes.fit import Fit, fit_strokes

FORMAT = 1
INDEX = "bank.json"
FEWEST_GLYPHS = 8  # a face with fewer cannot give both samples and targets
CHUNK = 96  # glyphs fitted between looks at the clock

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """What the bank's index says of one face."""

    name: str
    family: str
    weight: float
    stem: str  # of its files
    glyphs: int
    missing: int  # characters of the charset that the face does not map
    blank: int  # of those drawn, the ones without ink


@dataclass(frozen=True)
class BankFace:
    folder: Path
    entry: Entry

    @cached_property
    def chars(self) -> str:
        return "".join(map(chr, self._arrays["chars"]))

    @cached_property
    def fit(self) -> Fit:
        points, *errors = (torch.from_numpy(self._arrays[name]) for name in ("points", "stroke_error", "glyph_error"))
        return Fit(Strokes.standard(self.chars).moved(points.float()), *errors)

    @property
    def pens(self) -> torch.Tensor:
        return torch.from_numpy(self._arrays["pens"])

    def canvases(self, glyphs: torch.Tensor) -> torch.Tensor:
        """(glyphs, SIDE, SIDE) from 0 to 1."""
        stored = np.load(self.folder / f"{self.entry.stem}.npy", mmap_mode="r")
        return torch.from_numpy(stored[glyphs.numpy()]) / 255

    def chars_at(self, glyphs: torch.Tensor) -> str:
        return chars_at(self.chars, glyphs)

    @cached_property
    def _arrays(self) -> dict[str, np.ndarray]:
        with np.load(self.folder / f"{self.entry.stem}.npz") as arrays:
            return dict(arrays)


def is_bank(path: Path) -> bool:
    return (path / INDEX).is_file()


def open_bank(folder: Path) -> list[BankFace]:
    try:
        index = json.loads(read_text(folder / INDEX))
        if index["format"] > FORMAT:
            raise InputError(f"The bank {folder} was made by a newer fontforge-ai. Upgrade to read it.")
        faces = [BankFace(folder, Entry(**entry)) for entry in index["faces"]]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / INDEX} is not the index of a style bank.") from None
    for face in faces:
        if not all((folder / f"{face.entry.stem}{suffix}").is_file() for suffix in (".npy", ".npz")):
            raise InputError(f"The bank {folder} has lost the files of {face.entry.name}. Run rasterize again.")
    return faces


def build_bank(
    faces: Sequence[Face],
    chars: str,
    folder: Path,
    most_glyphs: int | None = None,
    seconds: float = np.inf,
    advance: Callable[[float], None] = lambda share: None,
) -> list[BankFace]:
    """Draw and fit up to `most_glyphs` random characters of each face, or fewer to end within `seconds`.

    Faces that `folder` already holds from the same files and characters are kept, so a stopped run goes on.
    """
    if not faces:
        raise InputError("No readable font was found. Give a folder of TTF, OTF, TTC, WOFF or WOFF2 files.")
    chars = "".join(char for char in chars if char in drawable())
    stems = [_stem(face, chars, most_glyphs) for face in faces]
    kept = {face.entry.stem: face.entry for face in open_bank(folder)} if is_bank(folder) else {}
    deadline = time.monotonic() + seconds
    for done, (face, stem) in enumerate(zip(faces, stems, strict=True)):
        if stem not in kept:
            allowed = (deadline - time.monotonic()) / sum(later not in kept for later in stems[done:])
            if entry := _add_face(face, chars, folder / stem, most_glyphs, time.monotonic() + allowed):
                kept[stem] = entry
                _write_index(folder, list(kept.values()))
        advance((done + 1) / len(faces))
    entries = [kept[stem] for stem in stems if stem in kept]
    if not entries:
        raise InputError(f"None of the {len(faces)} faces has Chinese characters of this charset.")
    _write_index(folder, entries)
    return open_bank(folder)


def _add_face(face: Face, chars: str, stem: Path, most_glyphs: int | None, deadline: float) -> Entry | None:
    rasterizer = Rasterizer(face)
    mapped = [char for char in chars if rasterizer.has(char)]
    # Each face takes other characters, so that a bank of small samples still covers the charset.
    random.Random(face.name).shuffle(mapped)
    blank: list[str] = []

    def inked_chunks() -> Iterator[dict[str, np.ndarray]]:
        chunk: dict[str, np.ndarray] = {}
        taken = 0
        for char in mapped:
            if (ink := rasterizer.draw(char)).size == 0:
                blank.append(char)
                continue
            chunk[char] = ink
            taken += 1
            if taken == most_glyphs or (taken > 2 * FEWEST_GLYPHS and time.monotonic() > deadline):
                break
            if len(chunk) == CHUNK:
                yield chunk
                chunk = {}
        if chunk:
            yield chunk

    chunks = list(parallel_map(_fit_chunk, inked_chunks()))
    glyphs = sum(len(chunk["chars"]) for chunk in chunks)
    if glyphs < FEWEST_GLYPHS:
        log.warning("%s has only %d of the %d characters. Skipped.", face.name, glyphs, len(chars))
        return None
    arrays = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}
    with replacing(stem.with_suffix(".npy")) as file:
        np.save(file, arrays.pop("canvases"))
    with replacing(stem.with_suffix(".npz")) as file:
        np.savez(file, allow_pickle=False, **arrays)
    return Entry(face.name, face.family, face.weight, stem.name, glyphs, len(chars) - len(mapped), len(blank))


def _fit_chunk(inks: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    chars = "".join(inks)
    canvases = np.stack(list(map(to_canvas, inks.values(), canvas_scales(chars, list(inks.values())))))
    fit = fit_strokes(canvases, Strokes.standard(chars))
    return {
        "chars": np.array([ord(char) for char in chars], np.int32),
        "canvases": canvases,
        "pens": np.array([pen_radius(canvas) for canvas in canvases], np.float32),
        "points": fit.strokes.points.half().numpy(),
        "stroke_error": fit.stroke_error.numpy(),
        "glyph_error": fit.glyph_error.numpy(),
    }


def _stem(face: Face, chars: str, most_glyphs: int | None) -> str:
    files = [(file.path.name, file.index, file.path.stat().st_size, file.path.stat().st_mtime) for file in face.files]
    return hashlib.sha256(repr((face.name, files, chars, most_glyphs)).encode()).hexdigest()[:16]


def _write_index(folder: Path, entries: list[Entry]) -> None:
    index = {"format": FORMAT, "faces": [asdict(entry) for entry in entries]}
    write_bytes(folder / INDEX, json.dumps(index, ensure_ascii=False, indent=1).encode())
