"""From outlines to the bytes of a TrueType font."""

import io
from collections.abc import Mapping

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph, GlyphCoordinates, flagOnCurve
from fontTools.ttLib.tables.ttProgram import Program

from .naming import Identity, add_names
from .outline import ASCENT, DESCENT, EM, Outline

SPACES = {" ": Outline((), 300), "\u00a0": Outline((), 300), "\u3000": Outline((), EM)}
LATIN_1_CODE_PAGE, SIMPLIFIED_CODE_PAGE = 0, 18
REGULAR, USE_TYPO_METRICS = 1 << 6, 1 << 7
SMOOTH_AT_ALL_SIZES = {0xFFFF: 0b1010}


def assemble(outlines: Mapping[str, Outline], identity: Identity) -> bytes:
    # Glyphs in code point order keep the format 4 cmap within its 64 KiB.
    ordered = dict(sorted({**outlines, **SPACES}.items()))
    names = {char: f"uni{ord(char):04X}" if ord(char) <= 0xFFFF else f"u{ord(char):X}" for char in ordered}
    glyphs = {".notdef": _notdef()} | {names[char]: _glyph(outline) for char, outline in ordered.items()}
    advances = {".notdef": EM} | {names[char]: outline.advance for char, outline in ordered.items()}
    builder = FontBuilder(EM)
    built = timestampSinceEpoch(identity.built.timestamp())
    builder.updateHead(fontRevision=identity.version, created=built, modified=built)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(char): name for char, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (advances[name], glyph.xMin) for name, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT, lineGap=0)
    add_names(builder.font, identity)
    _add_os2(builder, list(glyphs.values()))
    builder.setupPost(keepGlyphNames=False, underlinePosition=-125, underlineThickness=50)
    _add_rendering_advice(builder.font)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def _glyph(outline: Outline) -> Glyph:
    glyph = Glyph()
    glyph.numberOfContours = len(outline.contours)
    if outline.contours:
        # A contour of off-curve points alone is legal, but not every font tool reads one.
        contours = [np.vstack([(contour[0] + contour[-1]) // 2, contour]) for contour in outline.contours]
        ends = np.cumsum([len(contour) for contour in contours])
        flags = np.zeros(ends[-1], np.uint8)
        flags[[0, *ends[:-1]]] = flagOnCurve
        glyph.coordinates = GlyphCoordinates()
        glyph.coordinates.array.frombytes(np.concatenate(contours).astype(float).tobytes())
        glyph.endPtsOfContours, glyph.flags, glyph.program = (ends - 1).tolist(), bytearray(flags), Program()
        glyph.program.fromBytecode(b"")
    return glyph


def _notdef() -> Glyph:
    pen = TTGlyphPen(None)
    for first, *others in (
        [(150, -20), (150, 780), (850, 780), (850, -20)],
        [(190, 20), (810, 20), (810, 740), (190, 740)],
    ):
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def _add_os2(builder: FontBuilder, glyphs: list[Glyph]) -> None:
    builder.setupOS2(
        version=4,
        achVendID="NONE",
        fsType=0,  # fontTools' default forbids embedding in editable documents
        fsSelection=REGULAR | USE_TYPO_METRICS,
        # Without its code page, Word lists the font and then substitutes another.
        ulCodePageRange1=1 << LATIN_1_CODE_PAGE | 1 << SIMPLIFIED_CODE_PAGE,
        sTypoAscender=ASCENT,
        sTypoDescender=DESCENT,
        sTypoLineGap=0,
        usWinAscent=max(ASCENT, *(glyph.yMax for glyph in glyphs)),  # Windows clips beyond these two
        usWinDescent=-min(DESCENT, *(glyph.yMin for glyph in glyphs)),
        sxHeight=490,
        sCapHeight=720,
        yStrikeoutPosition=380,
        yStrikeoutSize=50,
    )


def _add_rendering_advice(font: TTFont) -> None:
    font["gasp"] = newTable("gasp")
    font["gasp"].gaspRange = SMOOTH_AT_ALL_SIZES
    font["meta"] = newTable("meta")
    font["meta"].data = {"dlng": "Hans", "slng": "Hans, Latn"}
