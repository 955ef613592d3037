"""Which characters a font really draws."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageFont

from ..characters.charsets import is_hanzi

PIXELS = 40
UNMAPPED = "\uffff"  # a noncharacter, so it shows .notdef
# A font may fairly give one shape to a few variants (台臺檯颱). More than this many is a stand-in.
MOST_SHARING = 5
WITNESSES = 300  # other hanzi drawn too, so that a stand-in shows up however few characters are asked for


@dataclass(frozen=True)
class Coverage:
    wanted: int
    unmapped: str
    blank: str
    placeholder: str

    @property
    def missing(self) -> str:
        return self.unmapped + self.blank + self.placeholder


def measure_coverage(path: Path, mapped: set[str], chars: str) -> Coverage:
    face = ImageFont.truetype(path, PIXELS, layout_engine=ImageFont.Layout.BASIC)
    hanzi = sorted(filter(is_hanzi, mapped))
    present = [char for char in chars if char in mapped]
    pictures = {char: _picture(face, char) for char in {*present, *hanzi[:: len(hanzi) // WITNESSES + 1]}}
    sharing = defaultdict(set)
    for char in filter(is_hanzi, pictures):
        sharing[pictures[char]].add(unicodedata.normalize("NFKC", char))
    stand_ins = {picture for picture, users in sharing.items() if len(users) > MOST_SHARING}
    stand_ins.add(_picture(face, UNMAPPED))
    return Coverage(
        wanted=len(chars),
        unmapped="".join(char for char in chars if char not in mapped),
        blank="".join(char for char in present if not pictures[char]),
        placeholder="".join(char for char in present if pictures[char] and pictures[char] in stand_ins),
    )


def _picture(face: ImageFont.FreeTypeFont, char: str) -> bytes:
    """Empty if the glyph leaves no ink, or is too damaged to draw."""
    try:
        mask = face.getmask(char, "L")
    except OSError:
        return b""
    return bytes(mask) if mask.getbbox() else b""
