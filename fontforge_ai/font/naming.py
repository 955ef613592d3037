"""The name table: what the font is called, its version and its licence."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime

from fontTools.ttLib import TTFont, newTable

from ..errors import InputError

LONGEST_NAME = 23  # Windows allows 31 characters for the family, a space and "Regular"
LONGEST_AUTHOR = 100
ENGLISH, SIMPLIFIED_CHINESE, TRADITIONAL_CHINESE = 0x409, 0x804, 0x404
VERSION_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
COPYRIGHT = "Handwriting copyright {writer}. Stroke skeletons copyright 1999 Arphic Technology Co., Ltd."
LICENCE = (
    "Made with fontforge-ai on {date:%Y-%m-%d}, by redrawing stroke skeletons derived from the Arphic PL Kai fonts "
    "in a writer's own hand. Use it for anything. If you pass on the font itself, do so under the Arphic Public "
    "License, with a copy of that licence. It comes with no warranty."
)
ADDED_LICENCE = (
    "Glyphs added by fontforge-ai derive from the Arphic PL Kai fonts, copyright 1999 Arphic Technology Co., Ltd., "
    "and are under the Arphic Public License. The font's own glyphs keep their licence."
)
LICENCE_URL = "https://ftp.gnu.org/non-gnu/chinese-fonts-truetype/LICENSE"


@dataclass(frozen=True)
class Identity:
    name: str
    built: datetime
    author: str | None = None
    bold: bool = False

    @property
    def style(self) -> str:
        return "Bold" if self.bold else "Regular"

    @property
    def version(self) -> float:
        """Rises by 0.001 a minute: a system keeps showing the installed font unless the new one's is higher."""
        return round(1 + max(0, (self.built - VERSION_EPOCH).total_seconds()) // 60 / 1000, 3)

    @property
    def ascii_name(self) -> str:
        return self.name if self.name.isascii() else default_name(self.name.encode())

    def postscript_name(self, style: str) -> str:
        # The tag keeps apart names that differ only in what PostScript forbids.
        family, style = (re.sub("[^A-Za-z0-9]", "", part) for part in (self.ascii_name, style))
        return f"{family or 'Hand'}{_tag(self.name.encode())}-{style}"


def default_name(fingerprint: bytes) -> str:
    """Different hands get different names, so that installing one does not replace another."""
    return f"Handwriting {_tag(fingerprint)}"


def checked_name(name: str) -> str:
    return _checked(name, "A font's name", LONGEST_NAME)


def checked_author(author: str) -> str:
    return _checked(author, "An author's name", LONGEST_AUTHOR)


def add_names(font: TTFont, identity: Identity, traditional: bool) -> None:
    font["name"] = newTable("name")
    english = {
        0: COPYRIGHT.format(writer=identity.author or "its writer"),
        2: identity.style,
        5: f"Version {identity.version:.3f}",
        13: LICENCE.format(date=identity.built),
        14: LICENCE_URL,
    }
    set_names(font, {ENGLISH: english | ({9: identity.author} if identity.author else {})})
    set_names(font, family_names(identity, identity.style, traditional))


def family_names(identity: Identity, style: str, traditional: bool) -> dict[int, dict[int, str]]:
    """Records by language and number."""
    postscript = identity.postscript_name(style)
    english = {
        1: identity.ascii_name,
        3: f"{identity.version:.3f};{postscript}",
        4: f"{identity.ascii_name} {style}",
        6: postscript,
    }
    chinese = {1: identity.name, 2: style, 4: f"{identity.name} {style}".removesuffix(" Regular")}
    languages = [] if identity.name.isascii() else [SIMPLIFIED_CHINESE, *[TRADITIONAL_CHINESE] * traditional]
    return {ENGLISH: english} | dict.fromkeys(languages, chinese)


def set_names(font: TTFont, records: dict[int, dict[int, str]]) -> None:
    for language, names in records.items():
        for number, text in names.items():
            font["name"].setName(text, number, platformID=3, platEncID=1, langID=language)


def _checked(text: str, what: str, longest: int) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text or not text.isprintable() or len(text.encode("utf-16-le")) > 2 * longest:
        raise InputError(f"{what} needs 1 to {longest} printable characters; {text!r} will not do.")
    return text


def _tag(fingerprint: bytes) -> str:
    return hashlib.sha256(fingerprint).hexdigest()[:6].upper()
