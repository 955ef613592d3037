"""Find the faces in folders of font files, and draw their glyphs."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from ..errors import InputError
from ..files import visible_files
from .canvas import crop
from .opening import FONT_SUFFIXES, open_fonts, readable_font

EM_PIXELS = 192  # above the canvas's size, so that hinting leaves no mark
REGULAR_WEIGHT = 400

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FaceFile:
    path: Path
    index: int  # within a collection
    family: str
    style: str
    axes: tuple[float, ...]  # where a variable font is drawn


@dataclass(frozen=True)
class Face:
    """One design. A web font comes split over many files."""

    name: str
    family: str
    files: tuple[FaceFile, ...]
    weight: float = 1.0  # how often training draws it, relative to the others


def find_faces(sources: Iterable[Path]) -> list[Face]:
    """The faces in these files and folders. An unreadable file is named in a warning and skipped."""
    groups: dict[tuple[Path, str, str], list[FaceFile]] = {}
    for path in [path for source in sources for path in _font_files(source)]:
        try:
            for file in read_face_files(path):
                groups.setdefault((path.parent, file.family, file.style), []).append(file)
        except InputError as error:
            log.warning("%s Skipped.", error)
    return [Face(f"{family} {style}", family, tuple(files)) for (_, family, style), files in groups.items()]


def read_face_files(path: Path) -> list[FaceFile]:
    with readable_font(path):
        return [_describe(font, path, index) for index, font in enumerate(open_fonts(path))]


class Rasterizer:
    def __init__(self, face: Face) -> None:
        self._files = {char: file for file in reversed(face.files) for char in _mapped(file)}
        self._open: dict[FaceFile, ImageFont.FreeTypeFont] = {}

    @classmethod
    def of_file(cls, path: Path) -> Self:
        """Of a collection, the first font."""
        return cls(Face("", "", (read_face_files(path)[0],)))

    def has(self, char: str) -> bool:
        return char in self._files

    def draw(self, char: str) -> np.ndarray:
        """The glyph's cropped ink, 0 to 255; of size zero if it is blank or FreeType cannot draw it."""
        try:
            font = self._font(self._files[char])
            tile = Image.new("L", (2 * EM_PIXELS, 2 * EM_PIXELS))
            ImageDraw.Draw(tile).text((EM_PIXELS, EM_PIXELS), char, 255, font, anchor="mm")
        except OSError:
            return np.zeros((0, 0), np.uint8)
        return crop(np.asarray(tile.crop(tile.getbbox() or (0, 0, 1, 1))))

    def _font(self, file: FaceFile) -> ImageFont.FreeTypeFont:
        if file not in self._open:
            font = ImageFont.truetype(file.path, EM_PIXELS, file.index, layout_engine=ImageFont.Layout.BASIC)
            if file.axes:
                font.set_variation_by_axes(list(file.axes))
            self._open[file] = font
        return self._open[file]


def _mapped(file: FaceFile) -> list[str]:
    """Not kept with the face, since a thousand fonts' worth would take gigabytes."""
    with readable_font(file.path):
        return list(map(chr, open_fonts(file.path)[file.index].getBestCmap() or ()))


def _font_files(source: Path) -> Iterator[Path]:
    if not source.exists():
        raise InputError(f"{source} does not exist.")
    yield from visible_files(source, FONT_SUFFIXES) if source.is_dir() else [source]


def _describe(font: TTFont, path: Path, index: int) -> FaceFile:
    # A variable font's default is often its thinnest weight.
    axes = tuple(
        min(max(REGULAR_WEIGHT, axis.minValue), axis.maxValue) if axis.axisTag == "wght" else axis.defaultValue
        for axis in (font["fvar"].axes if "fvar" in font else ())
    )
    family, style = font["name"].getBestFamilyName(), font["name"].getBestSubFamilyName()
    return FaceFile(path, index, family or path.parent.name, style or "Regular", axes)
