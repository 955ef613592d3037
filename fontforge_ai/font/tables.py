"""Table work that a new font and a completed one share."""

import io
import struct
from collections.abc import Iterable, Mapping

import numpy as np
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from ..characters.charsets import load_charset
from .outline import Outline
from .packing import whole_box

LATIN_1_CODE_PAGE, SIMPLIFIED_CODE_PAGE, TRADITIONAL_CODE_PAGE = 1 << 0, 1 << 18, 1 << 20
WRITTEN_TAG = "WRIT"  # our private entry in `meta`: the characters that were not generated
VARIATION_SEQUENCES = 14


def set_cmap(font: TTFont, names: Mapping[int, str]) -> None:
    """Format 4, with format 12 as well for what lies beyond the BMP or beyond format 4's 64 KiB."""
    basic = {code: names[code] for code in sorted(names) if code <= 0xFFFF}
    while not _fits(font, basic):
        basic = dict(list(basic.items())[: len(basic) * 3 // 4])
    tables = [_subtable(4, 0, 3, basic), _subtable(4, 3, 1, basic)]
    if len(basic) < len(names):
        whole = dict(names)  # one object, so that fontTools compiles it once
        tables += [_subtable(12, 0, 4, whole), _subtable(12, 3, 10, whole)]
    if "cmap" in font:
        tables += [
            table for table in font["cmap"].tables if table.format == VARIATION_SEQUENCES or not table.isUnicode()
        ]
    font["cmap"] = newTable("cmap")
    font["cmap"].tableVersion, font["cmap"].tables = 0, tables


def code_pages(chars: Iterable[str], traditional: bool) -> int:
    """Without its code page, Word lists a font and then substitutes another."""
    big5 = traditional or set(chars).issuperset(load_charset(["big5"]))
    return LATIN_1_CODE_PAGE | SIMPLIFIED_CODE_PAGE | TRADITIONAL_CODE_PAGE * big5


def widen_limits(font: TTFont, outlines: Iterable[Outline], origin: int, height: int) -> None:
    """Make every recorded extreme cover these outlines too. fontTools would unpack each glyph to do it."""
    drawn = [outline for outline in outlines if len(outline.ends)]
    left, bottom, right, top = np.array([whole_box(outline) for outline in drawn]).T
    advances = np.array([outline.advance for outline in drawn])
    lowest = {
        "head": {"xMin": left, "yMin": bottom},
        "hhea": {"minLeftSideBearing": left, "minRightSideBearing": advances - right},
        "vhea": {"minTopSideBearing": origin - top, "minBottomSideBearing": height - origin + bottom},
    }
    highest = {
        "head": {"xMax": right, "yMax": top},
        "hhea": {"advanceWidthMax": advances, "xMaxExtent": right},
        "vhea": {"advanceHeightMax": [height], "yMaxExtent": origin - bottom},
        "OS/2": {"usWinAscent": top, "usWinDescent": -bottom},  # Windows clips beyond these two
        "maxp": {"maxPoints": [len(o.points) for o in drawn], "maxContours": [len(o.ends) for o in drawn]},
    }
    for extreme, tables in (min, lowest), (max, highest):
        for tag in (tag for tag in tables if tag in font):
            for name in (name for name in tables[tag] if hasattr(font[tag], name)):
                setattr(font[tag], name, int(extreme(getattr(font[tag], name), *tables[tag][name])))


def note_written(font: TTFont, chars: str) -> None:
    if "meta" not in font:
        font["meta"] = newTable("meta")
    font["meta"].data[WRITTEN_TAG] = chars.encode()


def written_chars(font: TTFont) -> str | None:
    """None for a font that is not ours."""
    noted = font["meta"].data.get(WRITTEN_TAG) if "meta" in font else None
    return None if noted is None else noted.decode()


def font_bytes(font: TTFont) -> bytes:
    font.recalcBBoxes, font.flavor = False, None
    font.save(file := io.BytesIO())
    return file.getvalue()


def _subtable(form: int, platform: int, encoding: int, names: dict[int, str]) -> CmapSubtable:
    table = CmapSubtable.newSubtable(form)
    table.platformID, table.platEncID, table.language, table.cmap = platform, encoding, 0, names
    return table


def _fits(font: TTFont, names: dict[int, str]) -> bool:
    try:
        _subtable(4, 3, 1, names).compile(font)
    except (struct.error, OverflowError):
        return False
    return True
