"""The name table: what the font is called, its version and its licence."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime

from fontTools.ttLib import TTFont, newTable

from ..errors import InputError

LONGEST_NAME = 23  # Windows allows 31 characters for the family, a space and "Regular"
ENGLISH, SIMPLIFIED_CHINESE = 0x409, 0x804
VERSION_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
COPYRIGHT = "Handwriting copyright its writer. Stroke skeletons copyright 1999 Arphic Technology Co., Ltd."
LICENCE = (
    "Made with fontforge-ai on {date:%Y-%m-%d}, by redrawing stroke skeletons derived from the Arphic PL Kai fonts "
    "in a writer's own hand. Use it for anything. If you pass on the font itself, do so under the Arphic Public "
    "License, with a copy of that licence. It comes with no warranty."
)
LICENCE_URL = "https://ftp.gnu.org/non-gnu/chinese-fonts-truetype/LICENSE"


@dataclass(frozen=True)
class Identity:
    name: str
    built: datetime

    @property
    def version(self) -> float:
        """Rises by 0.001 a minute: a system keeps showing the installed font unless the new one's is higher."""
        return round(1 + max(0, (self.built - VERSION_EPOCH).total_seconds()) // 60 / 1000, 3)

    @property
    def ascii_name(self) -> str:
        return self.name if self.name.isascii() else default_name(self.name.encode())

    @property
    def postscript_name(self) -> str:
        # The tag keeps apart names that differ only in what PostScript forbids.
        return f"{re.sub('[^A-Za-z0-9]', '', self.ascii_name) or 'Hand'}{_tag(self.name.encode())}-Regular"


def default_name(fingerprint: bytes) -> str:
    """Different hands get different names, so that installing one does not replace another."""
    return f"Handwriting {_tag(fingerprint)}"


def checked_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name or not name.isprintable() or len(name.encode("utf-16-le")) > 2 * LONGEST_NAME:
        raise InputError(f"A font's name needs 1 to {LONGEST_NAME} printable characters; {name!r} will not do.")
    return name


def add_names(font: TTFont, identity: Identity) -> None:
    english = {
        0: COPYRIGHT,
        1: identity.ascii_name,
        2: "Regular",
        3: f"{identity.version:.3f};{identity.postscript_name}",
        4: f"{identity.ascii_name} Regular",
        5: f"Version {identity.version:.3f}",
        6: identity.postscript_name,
        13: LICENCE.format(date=identity.built),
        14: LICENCE_URL,
    }
    chinese = {} if identity.name.isascii() else {1: identity.name, 2: "Regular", 4: identity.name}
    table = font["name"] = newTable("name")
    for language, names in ((ENGLISH, english), (SIMPLIFIED_CHINESE, chinese)):
        for number, text in names.items():
            table.setName(text, number, platformID=3, platEncID=1, langID=language)


def _tag(fingerprint: bytes) -> str:
    return hashlib.sha256(fingerprint).hexdigest()[:6].upper()
