"""Add glyphs to somebody's font. New glyphs go last, so its own glyphs and features are copied byte for byte."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

from ..errors import InputError
from .naming import ADDED_LICENCE, ENGLISH, Identity, family_names, set_names
from .outline import Outline
from .packing import charstring, truetype_glyph, whole_box
from .repertoire import glyph_name
from .tables import code_pages, font_bytes, note_written, set_cmap, widen_limits

MOST_GLYPHS = 0xFFFF
STALE_TABLES = ("DSIG", "hdmx", "LTSH", "VDMX")  # a signature and caches, which new glyphs make untrue
UNSUPPORTED = {"fvar": "a variable font", "sbix": "a bitmap font", "CBDT": "a bitmap font"}
NEEDED = ("cmap", "hmtx", "name", "OS/2")


@dataclass(frozen=True)
class Setting:
    """How a font's hanzi sit in their em, in its own units."""

    centre: np.ndarray
    advance: int
    origin: int  # the top of the em in vertical text
    height: int
    example: str  # a glyph's name

    @classmethod
    def of(cls, font: TTFont, chars: str) -> Self:
        cmap, glyphs = font.getBestCmap(), font.getGlyphSet()
        names, rows = [cmap[ord(char)] for char in chars], []
        for name in names:
            glyphs[name].draw(pen := ControlBoundsPen(glyphs))
            left, bottom, right, top = pen.bounds
            height, above = font["vmtx"][name] if "vmtx" in font else (0, 0)
            rows.append(((left + right) / 2, (bottom + top) / 2, glyphs[name].width, top + above, height))
        x, y, advance, origin, height = np.median(rows, 0)
        return cls(np.array([x, y]), round(advance), round(origin), round(height), names[0])


def check_extensible(font: TTFont, path: Path, suffix: str) -> None:
    for tag, kind in UNSUPPORTED.items():
        if tag in font:
            raise InputError(f"{path} is {kind}, which cannot be completed. Export a static outline font from it.")
    if not all(tag in font for tag in NEEDED) or ("glyf" not in font and "CFF " not in font):
        raise InputError(f"{path} lacks tables that a font needs. `fontforge-ai validate` says which.")
    if suffix not in (own_suffix(font), ".woff2", ".mobileconfig"):
        raise InputError(f"To keep its outlines exactly, {path} must be written as {own_suffix(font)}, not {suffix}.")


def own_suffix(font: TTFont) -> str:
    return ".ttf" if "glyf" in font else ".otf"


def extended(
    font: TTFont, outlines: Mapping[str, Outline], setting: Setting, written: str, identity: Identity, rename: bool
) -> bytes:
    """`outlines` are in the font's own units. `written` are the characters for a later completion to learn from."""
    if len(font.getGlyphOrder()) + len(outlines) > MOST_GLYPHS:
        raise InputError(f"A font holds at most {MOST_GLYPHS:,} glyphs. Ask for a smaller --charset.")
    cmap, order = dict(font.getBestCmap()), list(font.getGlyphOrder())
    for tag in ("hmtx", "vmtx", "post", "glyf", "VORG"):  # these can be read only while the glyph order is theirs
        font.get(tag)
    names = dict(zip(sorted(outlines), _new_names(font, sorted(outlines)), strict=True))
    for char, name in names.items():
        left, _, _, top = whole_box(outline := outlines[char])
        font["hmtx"][name] = outline.advance, left
        if "vmtx" in font:
            font["vmtx"][name] = setting.height, setting.origin - top
        if "glyf" in font:
            font["glyf"].glyphs[name] = Glyph(truetype_glyph(outline))
        else:
            _add_charstring(font, name, outline, setting.example)
    font.setGlyphOrder(order + list(names.values()))
    if "CFF " in font:
        font["CFF "].cff[0].charset = font.getGlyphOrder()
    set_cmap(font, cmap := cmap | {ord(char): name for char, name in names.items()})
    widen_limits(font, outlines.values(), setting.origin, setting.height)
    for tag in (tag for tag in STALE_TABLES if tag in font):
        del font[tag]
    os2 = font["OS/2"]
    os2.recalcUnicodeRanges(font)
    os2.recalcAvgCharWidth(font)
    os2.version, os2.ulCodePageRange2 = max(os2.version, 1), getattr(os2, "ulCodePageRange2", 0)
    os2.ulCodePageRange1 = getattr(os2, "ulCodePageRange1", 0) | code_pages(map(chr, cmap), traditional=False)
    note_written(font, written)
    _note_change(font, identity, rename)
    return font_bytes(font)


def _new_names(font: TTFont, chars: list[str]) -> list[str]:
    taken = set(font.getGlyphOrder())
    if "CFF " in font and hasattr(font["CFF "].cff[0], "ROS"):
        # Numbers that the font leaves free, from the top, where no character collection gives them a meaning.
        free = [name for number in range(MOST_GLYPHS - 1, 0, -1) if (name := f"cid{number:05}") not in taken]
        font["CFF "].cff[0].CIDCount = MOST_GLYPHS
        return free[: len(chars)][::-1]
    return [f"{name}.added{len(taken)}" if name in taken else name for name in map(glyph_name, chars)]


def _add_charstring(font: TTFont, name: str, outline: Outline, example: str) -> None:
    top = font["CFF "].cff[0]
    like, selector = top.CharStrings.getItemAndSelector(example)
    program = T2CharString(charstring(outline, like.private.nominalWidthX), None, like.private, like.globalSubrs)
    top.CharStrings.charStrings[name] = len(top.CharStrings.charStringsIndex)
    top.CharStrings.charStringsIndex.append(program)
    if hasattr(top, "FDSelect"):
        top.FDSelect.append(selector)


def _note_change(font: TTFont, identity: Identity, rename: bool) -> None:
    """The copyright and licence records stay as they are. A higher version makes a system take the new file."""
    names, head = font["name"], font["head"]
    head.fontRevision = round(head.fontRevision + 0.001, 3)
    for record in (record for record in names.names if record.nameID == 5):
        record.string = re.sub(r"\d+\.\d+", f"{head.fontRevision:.3f}", record.toUnicode("replace"), count=1)
    if ADDED_LICENCE not in (description := names.getDebugName(10) or ""):
        set_names(font, {ENGLISH: {10: f"{description} {ADDED_LICENCE}".strip()}})
    if rename:
        style = names.getDebugName(2) or "Regular"
        for number in 1, 3, 4, 6, 16, 17, 21, 22:
            names.removeNames(nameID=number)
        set_names(font, family_names(identity, style, traditional=False))
        if "CFF " in font:
            font["CFF "].cff.fontNames[0] = names.getDebugName(6)
