"""The style bank: glyph pictures of many faces, each with its fitted strokes, in a folder on disk.

Pictures are memory-mapped for each read and only a few faces' strokes are held, so memory is flat in the faces.
"""

import json
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor

from ..characters.skeletons import runs, stroke_counts
from ..errors import InputError
from ..files import read_text, write_bytes
from ..hand.specimens import Specimens
from ..strokes.batch import Strokes, chars_at
from ..strokes.fit import Fit

FORMAT = 2
INDEX = "bank.json"
SUFFIXES = (".npy", ".npz")  # a face's pictures, and the rest
FEWEST_GLYPHS = 8  # a face with fewer cannot give both samples and targets
FACES_HELD = 48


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
    aliases: list[str] = field(default_factory=list)  # the family, as the font files call it


@dataclass(frozen=True, eq=False)
class BankFace:
    """Some or all of a face's glyphs. Methods take indices into `chars`."""

    folder: Path
    entry: Entry
    kept: np.ndarray | None = None  # the stored rows that are in use

    @cached_property
    def chars(self) -> str:
        return "".join(map(chr, self.arrays["chars"][self._rows()]))

    @property
    def names(self) -> set[str]:
        return {self.entry.name, self.entry.family, *self.entry.aliases}

    @property
    def glyph_errors(self) -> Tensor:
        return torch.from_numpy(self.arrays["glyph_error"][self._rows()])

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        return _arrays(self.folder / f"{self.entry.stem}.npz", self._written)

    def restricted(self, chars: Collection[str], fitted: bool = False) -> Self:
        """Only these characters, and with `fitted` only those that have strokes."""
        wanted = np.array([char in chars for char in self.chars], bool)
        has_strokes = self.arrays["counts"][self._rows()] > 0
        return replace(self, kept=self._rows()[wanted & (has_strokes | (not fitted))].astype(np.int32))

    def find(self, chars: str) -> Tensor:
        """The indices of those of `chars` that the face has, in their order."""
        return torch.tensor([place for place in map(self.chars.find, chars) if place >= 0], dtype=torch.long)

    def chars_at(self, glyphs: Tensor) -> str:
        return chars_at(self.chars, glyphs)

    def canvases(self, glyphs: Tensor | None = None) -> np.ndarray:
        """(glyphs, SIDE, SIDE) uint8."""
        try:
            return np.asarray(np.load(self.folder / f"{self.entry.stem}.npy", mmap_mode="r")[self._rows(glyphs)])
        except (OSError, ValueError, EOFError, IndexError):
            raise _damaged(self.folder / f"{self.entry.stem}.npy") from None

    def pens(self, glyphs: Tensor) -> Tensor:
        return torch.from_numpy(self.arrays["pens"][self._rows(glyphs)])

    def fit(self, glyphs: Tensor) -> Fit:
        """A character without a skeleton has no strokes in it."""
        arrays, rows = self.arrays, self._rows(glyphs)
        counts = arrays["counts"][rows]
        chosen = runs((arrays["counts"].cumsum() - arrays["counts"])[rows], counts)
        standard = Strokes.standard("".join(map(chr, arrays["chars"][rows[counts > 0]])))
        points = torch.from_numpy(arrays["points"][chosen]).float()
        errors = arrays["stroke_error"][chosen], arrays["glyph_error"][rows]
        return Fit(replace(standard, points=points, counts=torch.from_numpy(counts)), *map(torch.from_numpy, errors))

    def specimens(self, glyphs: Tensor) -> Specimens:
        return Specimens(self.chars_at(glyphs), self.canvases(glyphs), self.fit(glyphs))

    def _rows(self, glyphs: Tensor | None = None) -> np.ndarray:
        rows = np.arange(len(self.arrays["chars"])) if self.kept is None else self.kept
        return rows if glyphs is None else rows[glyphs.numpy()]

    @cached_property
    def _written(self) -> tuple[int, int]:
        status = (self.folder / f"{self.entry.stem}.npz").stat()
        return status.st_mtime_ns, status.st_size


def is_bank(path: Path) -> bool:
    return (path / INDEX).is_file()


def open_bank(folder: Path) -> list[BankFace]:
    faces = [BankFace(folder, entry) for entry in read_index(folder)]
    for face in faces:
        if not is_stored(folder, face.entry):
            raise InputError(f"The bank {folder} has lost the files of {face.entry.name}. Run rasterize again.")
    return faces


def is_stored(folder: Path, entry: Entry) -> bool:
    return all((folder / f"{entry.stem}{suffix}").is_file() for suffix in SUFFIXES)


def read_index(folder: Path) -> list[Entry]:
    try:
        index = json.loads(read_text(folder / INDEX))
        if index["format"] > FORMAT:
            raise InputError(f"The bank {folder} was made by a newer fontforge-ai. Upgrade to read it.")
        entries = [Entry(**entry) for entry in index["faces"]]
        if not all(entry.stem.isalnum() for entry in entries):
            raise ValueError
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{folder / INDEX} is not the index of a style bank.") from None
    return entries


def write_index(folder: Path, entries: Iterable[Entry]) -> None:
    index = {"format": FORMAT, "faces": [asdict(entry) for entry in entries]}
    write_bytes(folder / INDEX, json.dumps(index, ensure_ascii=False, indent=1).encode())


@lru_cache(FACES_HELD)
def _arrays(path: Path, written: tuple[int, int]) -> dict[str, np.ndarray]:
    """`written` keeps a face that has since been extended from being served from the cache."""
    try:
        with np.load(path) as file:
            arrays = dict(file)
    except Exception:  # zipfile and numpy each have errors of their own
        raise _damaged(path) from None
    if "counts" not in arrays:  # format 1, in which every glyph had strokes
        arrays["counts"] = stroke_counts("".join(map(chr, arrays["chars"])))
    return arrays


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged. Delete it, and run rasterize again.")
