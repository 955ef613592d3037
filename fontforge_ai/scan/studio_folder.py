"""The folder that the studio keeps its work in, which is also a source for `make-font`.

`studio.json` holds the labels and settings, and is replaced whole. A cut-out's picture is written first and never
changes, so a kill at any moment leaves the work as it was before or after one action.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL import Image

from ..errors import InputError
from ..files import read_text, replacing, write_bytes
from ..glyphs.sample import Frame, Sample
from ..hand.options import Options

FORMAT = 1
INDEX = "studio.json"
CUTOUTS = "cutouts"
FIELDS = ("char", "source", "page", "doubt", "dropped", "confirmed")


@dataclass(frozen=True)
class Settings:
    name: str = ""
    neatness: float = Options.neatness
    weight: float = Options.weight
    takes: dict[str, int] = field(default_factory=dict)  # how often each character has been redrawn
    trial: str = ""  # the text that the font was being tried on


@dataclass(frozen=True)
class Work:
    folder: Path
    samples: dict[str, Sample] = field(default_factory=dict)  # by the key of their ink
    settings: Settings = field(default_factory=Settings)

    @classmethod
    def opened(cls, folder: Path) -> Self:
        try:
            index = json.loads(read_text(folder / INDEX))
            if index["format"] > FORMAT:
                raise InputError(f"{folder} was saved by a newer fontforge-ai. Upgrade to open it.")
            samples = {key: _sample(folder, key, record) for key, record in index["samples"].items()}
            return cls(folder, samples, Settings(**index["settings"]))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{folder / INDEX} is damaged, or is not the studio's.") from None

    def with_samples(self, samples: list[Sample]) -> Self:
        """Ink that is here already is not added again, and keeps its corrections."""
        new = {key: sample for sample in samples if (key := ink_key(sample.ink)) not in self.samples}
        for key, sample in new.items():
            with replacing(cutout_path(self.folder, key)) as file:
                Image.fromarray(255 - sample.ink).save(file, "PNG")
        return replace(self, samples=self.samples | new)

    def save(self) -> None:
        records = {
            key: {name: getattr(sample, name) for name in FIELDS} | {"frame": sample.frame and asdict(sample.frame)}
            for key, sample in self.samples.items()
        }
        index = {"format": FORMAT, "settings": asdict(self.settings), "samples": records}
        write_bytes(self.folder / INDEX, json.dumps(index, indent=1, default=float).encode())


def is_studio(path: Path) -> bool:
    return (path / INDEX).is_file()


def ink_key(ink: np.ndarray) -> str:
    return hashlib.sha256(repr(ink.shape).encode() + ink.tobytes()).hexdigest()[:16]


def cutout_path(folder: Path, key: str) -> Path:
    if not key.isalnum():
        raise ValueError(key)
    return folder / CUTOUTS / f"{key}.png"


def _sample(folder: Path, key: str, record: dict[str, Any]) -> Sample:
    try:
        with Image.open(path := cutout_path(folder, key)) as picture:
            ink = 255 - np.asarray(picture.convert("L"))
    except OSError:
        raise InputError(f"{path} is missing or damaged. Restore it, or delete its entry in {INDEX}.") from None
    if len(record["char"]) != 1:
        raise ValueError(record["char"])
    return Sample(
        ink=ink, frame=record["frame"] and Frame(**record["frame"]), **{name: record[name] for name in FIELDS}
    )
