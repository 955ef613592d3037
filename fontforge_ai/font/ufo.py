"""A font as a UFO folder, to edit in a font editor."""

import io
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOWriter

from ..files import new_folder
from .cubics import cubic_contours
from .features import feature_text
from .naming import ENGLISH
from .outline import ASCENT, DESCENT, EM, Outline
from .repertoire import Repertoire, glyph_name

GENERATED_MARK = "1,0.75,0.3,1"  # amber
NAMES = {
    "copyright": 0,
    "familyName": 1,
    "styleName": 2,
    "postscriptFontName": 6,
    "openTypeNameDesigner": 9,
    "openTypeNameLicense": 13,
    "openTypeNameLicenseURL": 14,
}


def save_ufo(repertoire: Repertoire, assembled: bytes, path: Path) -> None:
    """`assembled` is the same repertoire as a font, whose names and metrics are taken over."""
    codes = {name: [ord(char)] for char, name in repertoire.names.items()}
    own = set(map(glyph_name, repertoire.written))
    with new_folder(path) as folder, UFOWriter(folder) as writer:
        writer.writeInfo(_info(TTFont(io.BytesIO(assembled), lazy=True)))
        writer.writeFeatures(feature_text(repertoire))
        writer.writeLib({"public.glyphOrder": list(repertoire.glyphs)})
        glyphs = writer.getGlyphSet(validateWrite=False)
        for name, outline in repertoire.glyphs.items():
            lib = {} if name in own or not len(outline.ends) else {"public.markColor": GENERATED_MARK}
            glyph = SimpleNamespace(width=outline.advance, height=EM, unicodes=codes.get(name, []), lib=lib)
            glyphs.writeGlyph(name, glyph, partial(_draw, outline))
        glyphs.writeContents()
        writer.writeLayerContents()


def _draw(outline: Outline, pen: Any) -> None:
    for curves in cubic_contours(outline):
        pen.beginPath()
        for on_curve, leaving, arriving in curves[:, :3].tolist():
            pen.addPoint(on_curve, "curve", smooth=True)
            pen.addPoint(leaving)
            pen.addPoint(arriving)
        pen.endPath()


def _info(font: TTFont) -> SimpleNamespace:
    names, os2 = font["name"], font["OS/2"]
    major, minor = divmod(round(1000 * font["head"].fontRevision), 1000)
    localised = [
        {"nameID": r.nameID, "platformID": 3, "encodingID": 1, "languageID": r.langID, "string": r.toUnicode()}
        for r in names.names
        if r.langID != ENGLISH
    ]
    return SimpleNamespace(
        **{field: names.getDebugName(number) for field, number in NAMES.items()},
        openTypeNameRecords=localised,
        styleMapFamilyName=names.getDebugName(1),
        styleMapStyleName=names.getDebugName(2).lower(),
        versionMajor=major,
        versionMinor=minor,
        unitsPerEm=EM,
        **dict.fromkeys(("ascender", "openTypeHheaAscender", "openTypeOS2TypoAscender"), ASCENT),
        **dict.fromkeys(("descender", "openTypeHheaDescender", "openTypeOS2TypoDescender"), DESCENT),
        **dict.fromkeys(("openTypeHheaLineGap", "openTypeOS2TypoLineGap", "openTypeVheaVertTypoLineGap"), 0),
        openTypeVheaVertTypoAscender=EM // 2,
        openTypeVheaVertTypoDescender=-EM // 2,
        xHeight=os2.sxHeight,
        capHeight=os2.sCapHeight,
        openTypeOS2WinAscent=os2.usWinAscent,
        openTypeOS2WinDescent=os2.usWinDescent,
        openTypeOS2WeightClass=os2.usWeightClass,
        openTypeOS2Type=[],
        openTypeOS2CodePageRanges=[bit for bit in range(32) if os2.ulCodePageRange1 >> bit & 1],
    )
