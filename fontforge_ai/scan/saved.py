"""Folders of single characters: how their files are named, and saving samples as one."""

import io
import itertools
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ..characters.charsets import is_hanzi
from ..errors import InputError
from ..files import write_bytes
from ..glyphs.canvas import LARGEST
from ..glyphs.sample import Frame, Sample

FORMAT = 1
KEY = "fontforge-ai"  # of the PNG text chunk that holds the format and the frame
LEFT_OUT = "left-out"  # the subfolder for dropped samples, which is not read back
BORDER = 8  # pixels


def named_character(path: Path) -> str | None:
    """The character of a file called 永.png, U+6C38.png or uni6C38.png, or of a copy such as 永-2.png or 永 (2).png.

    Letters and digits need their code, since 1.jpg and a.jpg are pages.
    """
    name = re.fullmatch(r"(?:(?:U\+|uni)([0-9A-F]{4,5})|(.))(?:[-_ (（].*)?", path.stem, re.IGNORECASE)
    if not name or (name[2] and not is_hanzi(name[2])):
        return None
    char = name[2] or chr(int(name[1], 16))
    return unicodedata.normalize("NFC", char)[0] if char.isprintable() else None


def file_stem(char: str) -> str:
    return char if is_hanzi(char) else f"U+{ord(char):04X}"  # A and a are one name on most disks


def saved_frame(path: Path) -> Frame | None:
    """The frame that `save_samples` recorded in a picture which is known to open."""
    if path.suffix.lower() != ".png":
        return None
    with Image.open(path) as picture:
        note = picture.info.get(KEY)
    if note is None:
        return None
    try:
        record = json.loads(note)
        if record["format"] > FORMAT:
            raise InputError(f"{path} was saved by a newer fontforge-ai. Upgrade to read it.")
        size, x, y = map(float, record["frame"])
    except (ValueError, KeyError, TypeError):
        return None
    return Frame(size, x, y) if 0 < size <= LARGEST and abs(x) + abs(y) < 4 else None


def save_samples(samples: Sequence[Sample], frames: Mapping[Sample, Frame], folder: Path) -> None:
    """Add the samples to `folder`. No file is replaced, and what is there already is not added again."""
    there = {path.read_bytes() for path in folder.rglob("*.png") if named_character(path) and path.is_file()}
    for sample in samples:
        content = _png(sample, frames.get(sample))
        source = Path(sample.source).resolve()
        from_here = source.is_relative_to(folder.resolve()) and named_character(source) == sample.char
        if content not in there and not from_here:
            write_bytes(_free_name(folder if sample.used else folder / LEFT_OUT, sample.char), content)


def _png(sample: Sample, frame: Frame | None) -> bytes:
    file, notes = io.BytesIO(), PngInfo()
    if frame:
        notes.add_text(KEY, json.dumps({"format": FORMAT, "frame": [round(value, 4) for value in astuple(frame)]}))
    Image.fromarray(255 - np.pad(sample.ink, BORDER)).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def _free_name(folder: Path, char: str) -> Path:
    paths = (folder / f"{file_stem(char)}{f'-{number}' * (number > 1)}.png" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())
