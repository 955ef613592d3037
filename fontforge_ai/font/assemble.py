"""From a repertoire to the bytes of a TrueType or CFF font."""

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph

from .features import feature_text
from .naming import Identity, add_names
from .outline import ASCENT, DESCENT, EM
from .packing import charstring, truetype_glyph, whole_box
from .repertoire import Repertoire
from .tables import code_pages, font_bytes, note_written, set_cmap, widen_limits

BOLD, REGULAR, USE_TYPO_METRICS = 1 << 5, 1 << 6, 1 << 7
SMOOTH_AT_ALL_SIZES = {0xFFFF: 0b1010}
X_HEIGHT, CAP_HEIGHT = 440, 650


def assemble(repertoire: Repertoire, identity: Identity, cubic: bool = False) -> bytes:
    glyphs, builder = repertoire.glyphs, FontBuilder(EM, isTTF=not cubic)
    boxes = {name: whole_box(outline) for name, outline in glyphs.items()}
    built, font = timestampSinceEpoch(identity.built.timestamp()), builder.font
    builder.updateHead(fontRevision=identity.version, created=built, modified=built, macStyle=int(identity.bold))
    builder.setupGlyphOrder(list(glyphs))
    set_cmap(font, {ord(char): name for char, name in repertoire.names.items()})
    if cubic:
        _add_cff(builder, repertoire, identity)
    else:
        font["loca"], font["glyf"] = newTable("loca"), newTable("glyf")
        font["glyf"].glyphOrder = list(glyphs)
        font["glyf"].glyphs = {name: Glyph(truetype_glyph(outline)) for name, outline in glyphs.items()}
    builder.setupHorizontalMetrics({name: (outline.advance, boxes[name][0]) for name, outline in glyphs.items()})
    builder.setupHorizontalHeader(
        ascent=ASCENT, descent=DESCENT, lineGap=0, minLeftSideBearing=EM, minRightSideBearing=EM
    )
    builder.setupVerticalMetrics({name: (EM, ASCENT - box[3]) for name, box in boxes.items()})
    builder.setupVerticalHeader(ascent=EM // 2, descent=-EM // 2, lineGap=0, caretSlopeRise=0, caretSlopeRun=1)
    add_names(font, identity, repertoire.traditional)
    _add_os2(builder, repertoire, identity)
    builder.setupPost(keepGlyphNames=False, underlinePosition=-125, underlineThickness=50)
    _add_advice(font, repertoire)
    addOpenTypeFeaturesFromString(font, feature_text(repertoire))
    widen_limits(font, glyphs.values(), ASCENT, EM)
    if cubic:
        font["CFF "].cff[0].FontBBox = [getattr(font["head"], side) for side in ("xMin", "yMin", "xMax", "yMax")]
    return font_bytes(font)


def _add_cff(builder: FontBuilder, repertoire: Repertoire, identity: Identity) -> None:
    programs = {name: T2CharString(charstring(outline, EM)) for name, outline in repertoire.glyphs.items()}
    names = {"FullName": f"{identity.ascii_name} {identity.style}", "FamilyName": identity.ascii_name}
    builder.setupCFF(identity.postscript_name(identity.style), names, programs, {"nominalWidthX": EM})
    builder.setupVerticalOrigins({}, ASCENT)


def _add_os2(builder: FontBuilder, repertoire: Repertoire, identity: Identity) -> None:
    builder.setupOS2(
        version=4,
        achVendID="NONE",
        usWeightClass=700 if identity.bold else 400,
        fsType=0,  # fontTools' default forbids embedding in editable documents
        fsSelection=(BOLD if identity.bold else REGULAR) | USE_TYPO_METRICS,
        ulCodePageRange1=code_pages(repertoire.outlines, repertoire.traditional),
        sTypoAscender=ASCENT,
        sTypoDescender=DESCENT,
        sTypoLineGap=0,
        usWinAscent=ASCENT,
        usWinDescent=-DESCENT,
        sxHeight=X_HEIGHT,
        sCapHeight=CAP_HEIGHT,
        yStrikeoutPosition=380,
        yStrikeoutSize=50,
        ySubscriptXSize=650,
        ySubscriptYSize=600,
        ySubscriptYOffset=75,
        ySuperscriptXSize=650,
        ySuperscriptYSize=600,
        ySuperscriptYOffset=350,
    )


def _add_advice(font: TTFont, repertoire: Repertoire) -> None:
    if "glyf" in font:
        font["gasp"] = newTable("gasp")
        font["gasp"].gaspRange = SMOOTH_AT_ALL_SIZES
    note_written(font, repertoire.written)
    traditional = repertoire.traditional
    font["meta"].data |= {"dlng": "Hant" if traditional else "Hans", "slng": f"{'Hant, ' * traditional}Hans, Latn"}
