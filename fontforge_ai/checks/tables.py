"""Checks of a font's tables. Each gives what is wrong and how to mend it, or nothing."""

import os
import re

import ots

from ..font.naming import ENGLISH
from ..font.tables import LATIN_1_CODE_PAGE, SIMPLIFIED_CODE_PAGE, TRADITIONAL_CODE_PAGE
from .subject import Subject

REQUIRED_TABLES = ("cmap", "head", "hhea", "hmtx", "maxp", "name", "OS/2", "post")
RESTRICTED_EMBEDDING, MONOSPACED = 0b10, 9
LONGEST_MENU_NAME = 31
TALLEST_LINE = 1.4  # ems


def sanitizer(subject: Subject) -> str | None:
    result = ots.sanitize(str(subject.path.absolute()), os.devnull, capture_output=True, text=True, errors="replace")
    if result.returncode == 0:
        return None
    reasons = "; ".join(re.findall(r"ERROR: (.*)", result.stderr)[:3])
    return f"Browsers will refuse the font: OpenType Sanitizer rejects it ({reasons}). Build it again."


def tables(subject: Subject) -> str | None:
    lacking = [tag for tag in REQUIRED_TABLES if tag not in subject.font]
    if not any(tag in subject.font for tag in ("glyf", "CFF ", "CFF2")):
        lacking.append("glyf or CFF")
    return f"Tables are missing: {', '.join(lacking)}. Build the font again." if lacking else None


def names(subject: Subject) -> str | None:
    table = subject.font["name"]
    present = {record.nameID for record in table.names if record.platformID == 3 and record.toUnicode()}
    if lacking := sorted(set(range(1, 7)) - present):
        return f"Windows will not install the font. Add Windows name records {', '.join(map(str, lacking))}."
    if not re.fullmatch(r"[^\[\](){}<>/%\x00-\x20\x7f-\U0010ffff]{1,63}", table.getDebugName(6)):
        return "Printing may fail. Make the PostScript name (record 6) at most 63 ASCII letters, digits and hyphens."
    return None


def menu_names(subject: Subject) -> str | None:
    table = subject.font["name"]
    family = table.getName(1, 3, 1, ENGLISH)
    if not family or not str(family).isascii():
        return "Some programs will garble the name. Put an ASCII one under language 0x409, and Chinese under 0x804."
    if len(f"{family} {table.getDebugName(2)}") > LONGEST_MENU_NAME:
        return f"Word will cut the name short. Keep family and style within {LONGEST_MENU_NAME} characters."
    if any(record.platformID == 1 for record in table.names):
        return "Macintosh name records are obsolete, and can disagree with the Windows ones. Remove them."
    return None


def licence(subject: Subject) -> str | None:
    if all(subject.font["name"].getDebugName(number) for number in (13, 14)):
        return None
    return "Users cannot tell what they may do. Put the licence in name record 13, and its address in 14."


def identity(subject: Subject) -> str | None:
    table, revision = subject.font["name"], subject.font["head"].fontRevision
    if (table.getDebugName(1) or "").casefold() in ("untitled", "untitled1", "handwriting", "myfont", "new font"):
        return "Another font of this name would take its place. Give it a name of its own."
    stated = re.search(r"\d+\.\d+", table.getDebugName(5) or "")
    if not stated or abs(float(stated[0]) - revision) > 0.0006:
        return f"A system may keep showing an older copy. Make name record 5 and head agree on version {revision:.3f}."
    return None


def code_pages(subject: Subject) -> str | None:
    if getattr(subject.font["OS/2"], "ulCodePageRange1", 0) & (SIMPLIFIED_CODE_PAGE | TRADITIONAL_CODE_PAGE):
        return None
    return "Word will substitute another font for Chinese. Set OS/2 code page bit 18 (Simplified) or 20 (Traditional)."


def every_code_page(subject: Subject) -> str | None:
    wanted = LATIN_1_CODE_PAGE | SIMPLIFIED_CODE_PAGE * subject.covers("gb2312")
    wanted |= TRADITIONAL_CODE_PAGE * (subject.traditional or subject.covers("big5"))
    lacking = wanted & ~getattr(subject.font["OS/2"], "ulCodePageRange1", 0)
    bits = ", ".join(str(bit) for bit in range(32) if lacking >> bit & 1)
    return (
        f"Word may substitute another font for text that this one covers. Set code page bits {bits}." if bits else None
    )


def embedding(subject: Subject) -> str | None:
    if subject.font["OS/2"].fsType & RESTRICTED_EMBEDDING:
        return "Documents and PDFs cannot embed the font. If its licence allows, set OS/2 fsType to 0."
    return None


def free_embedding(subject: Subject) -> str | None:
    if subject.font["OS/2"].fsType:
        return "Documents that embed the font may open read-only. If its licence allows, set OS/2 fsType to 0."
    return None


def clipping(subject: Subject) -> str | None:
    head, os2 = subject.font["head"], subject.font["OS/2"]
    if head.yMax > os2.usWinAscent or -head.yMin > os2.usWinDescent:
        return f"Windows will clip tall glyphs. Raise usWinAscent to {head.yMax} and usWinDescent to {-head.yMin}."
    return None


def line_metrics(subject: Subject) -> str | None:
    os2, hhea, em = subject.font["OS/2"], subject.font["hhea"], subject.em
    typo = os2.sTypoAscender, os2.sTypoDescender, os2.sTypoLineGap
    if typo != (hhea.ascent, hhea.descent, hhea.lineGap) or typo[2] or typo[0] - typo[1] != em:
        box = f"{round(0.88 * em)} and {round(-0.12 * em)}"
        return f"Line height will differ between programs. Set the typo and hhea metrics to {box}, with no line gap."
    if os2.usWinAscent + os2.usWinDescent > TALLEST_LINE * em:
        return "Word may double the line height. Shrink the tallest glyphs, then lower usWinAscent and usWinDescent."
    return None


def pitch(subject: Subject) -> str | None:
    if subject.font["post"].isFixedPitch or subject.font["OS/2"].panose.bProportion == MONOSPACED:
        return "Windows may double the advance of hanzi. Clear post.isFixedPitch and PANOSE's monospaced flag."
    if not 0.3 * subject.em <= subject.font["OS/2"].xAvgCharWidth <= 1.05 * subject.em:
        return "Windows may space the font wrongly. Recalculate OS/2 xAvgCharWidth."
    return None


def character_map(subject: Subject) -> str | None:
    cmap = subject.font["cmap"]
    if getattr(cmap.getcmap(3, 1), "format", None) != 4:
        return "Windows will not find the characters. Add a format 4 cmap for platform 3, encoding 1."
    if max(subject.names, default="") > "\uffff" and getattr(cmap.getcmap(3, 10), "format", None) != 12:
        return "Windows will not find the characters beyond U+FFFF. Add a format 12 cmap for platform 3, encoding 10."
    return None


def vertical_text(subject: Subject) -> str | None:
    font = subject.font
    lacking = [tag for tag in ("vhea", "vmtx", "BASE") if tag not in font]
    listed = font["GSUB"].table.FeatureList if "GSUB" in font else None
    if not listed or "vert" not in (record.FeatureTag for record in listed.FeatureRecord):
        lacking.append("a vert feature that turns the punctuation")
    return f"Vertical text will be set badly. Add {', '.join(lacking)}." if lacking else None


def rendering_advice(subject: Subject) -> str | None:
    font = subject.font
    languages = font["meta"].data if "meta" in font else {}
    if not all(re.search("Han[st]", languages.get(tag, "")) for tag in ("dlng", "slng")):
        return "Font menus may not list it as Chinese. Add a meta table with dlng and slng of Hans or Hant."
    if "glyf" in font and ("gasp" not in font or not all(flags & 2 for flags in font["gasp"].gaspRange.values())):
        return "Windows may draw small text jagged. Add a gasp table that smooths at all sizes."
    return None
