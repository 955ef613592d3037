"""Structural checks that hold for any Chinese font. Each gives what is wrong and how to mend it, or nothing."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import ots
from fontTools.ttLib import TTFont

REQUIRED_TABLES = ("cmap", "head", "hhea", "hmtx", "maxp", "name", "OS/2", "post")
CHINESE_CODE_PAGES = 1 << 18 | 1 << 20
RESTRICTED_EMBEDDING = 0b10


@dataclass(frozen=True)
class Check:
    name: str
    problem: str | None

    @property
    def passed(self) -> bool:
        return self.problem is None


def check_structure(path: Path, font: TTFont) -> list[Check]:
    checks = [Check("sanitizer", _sanitizer(path)), Check("tables", _tables(font))]
    if not checks[-1].passed:
        return checks
    return checks + [Check(name, _attempt(check, font)) for name, check in _FIELD_CHECKS.items()]


def _attempt(check: Callable[[TTFont], str | None], font: TTFont) -> str | None:
    try:
        return check(font)
    except Exception as error:  # fontTools raises whatever a damaged table happens to cause
        return f"A table is damaged ({error}). Build the font again."


def _sanitizer(path: Path) -> str | None:
    result = ots.sanitize(str(path.absolute()), os.devnull, capture_output=True, text=True, errors="replace")
    if result.returncode == 0:
        return None
    reasons = "; ".join(re.findall(r"ERROR: (.*)", result.stderr)[:3])
    return f"Browsers will refuse the font: OpenType Sanitizer rejects it ({reasons}). Build it again."


def _tables(font: TTFont) -> str | None:
    lacking = [tag for tag in REQUIRED_TABLES if tag not in font]
    if not any(tag in font for tag in ("glyf", "CFF ", "CFF2")):
        lacking.append("glyf or CFF")
    return f"Tables are missing: {', '.join(lacking)}. Build the font again." if lacking else None


def _names(font: TTFont) -> str | None:
    present = {record.nameID for record in font["name"].names if record.platformID == 3 and record.toUnicode()}
    if lacking := sorted(set(range(1, 7)) - present):
        return f"Windows will not install the font. Add Windows name records {', '.join(map(str, lacking))}."
    if not re.fullmatch(r"[^\[\](){}<>/%\x00-\x20\x7f-\U0010ffff]{1,63}", font["name"].getDebugName(6)):
        return "Printing may fail. Make the PostScript name (record 6) at most 63 ASCII letters, digits and hyphens."
    return None


def _code_pages(font: TTFont) -> str | None:
    if getattr(font["OS/2"], "ulCodePageRange1", 0) & CHINESE_CODE_PAGES:
        return None
    return "Word will substitute another font for Chinese. Set OS/2 code page bit 18 (Simplified) or 20 (Traditional)."


def _embedding(font: TTFont) -> str | None:
    if font["OS/2"].fsType & RESTRICTED_EMBEDDING:
        return "Documents and PDFs cannot embed the font. If its licence allows, set OS/2 fsType to 0."
    return None


def _clipping(font: TTFont) -> str | None:
    head, os2 = font["head"], font["OS/2"]
    if head.yMax > os2.usWinAscent or -head.yMin > os2.usWinDescent:
        return f"Windows will clip tall glyphs. Raise usWinAscent to {head.yMax} and usWinDescent to {-head.yMin}."
    return None


def _space(font: TTFont) -> str | None:
    return None if ord(" ") in (font.getBestCmap() or ()) else "Spaces will come from another font. Add U+0020."


_FIELD_CHECKS = {
    "names": _names,
    "code pages": _code_pages,
    "embedding": _embedding,
    "clipping": _clipping,
    "space": _space,
}
