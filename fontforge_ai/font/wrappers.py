"""Finished fonts wrapped for the web, and for an iPhone or iPad."""

import io
import plistlib
import struct
import uuid
from collections.abc import Sequence

import brotli
from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import SFNTReader
from fontTools.ttLib.woff2 import packBase128, woff2KnownTags

BROTLI_QUALITY = 5
OTHER_TAG, UNTRANSFORMED_GLYPHS = 63, 3 << 6
WOFF2_HEADER = ">4s4sIHHIIHH5I"


def woff2(font: bytes) -> bytes:
    """fontTools' writer has Brotli's slowest setting fixed, and takes 80 times as long for a file a quarter smaller."""
    reader = SFNTReader(io.BytesIO(font))
    tables, directory = {tag: reader[tag] for tag in sorted(reader.keys())}, b""
    for tag, table in tables.items():
        number = woff2KnownTags.index(tag) if tag in woff2KnownTags else OTHER_TAG
        directory += bytes([number | UNTRANSFORMED_GLYPHS * (tag in ("glyf", "loca"))])
        directory += tag.encode("latin-1") * (number == OTHER_TAG) + packBase128(len(table))
    packed = brotli.compress(b"".join(tables.values()), brotli.MODE_FONT, BROTLI_QUALITY)
    body = directory + packed + bytes(-(len(directory) + len(packed)) % 4)
    sizes = struct.calcsize(WOFF2_HEADER) + len(body), len(tables), 0, len(font), len(packed)
    return struct.pack(WOFF2_HEADER, b"wOF2", font[:4], *sizes, 1, 0, 0, 0, 0, 0, 0) + body


def mobileconfig(fonts: Sequence[bytes], name: str) -> bytes:
    """A configuration profile. Its identifier follows the font's name, so a rebuilt font replaces the installed one."""
    names = [TTFont(io.BytesIO(font), lazy=True)["name"].getDebugName(6) for font in fonts]

    def payload(kind: str, key: str, title: str) -> dict[str, object]:
        identifier = uuid.uuid5(uuid.NAMESPACE_OID, f"{kind} {key}")
        return {
            "PayloadType": kind,
            "PayloadVersion": 1,
            "PayloadIdentifier": f"fontforge-ai.{identifier}",
            "PayloadUUID": str(identifier).upper(),
            "PayloadDisplayName": title,
        }

    content = [
        payload("com.apple.font", n, n) | {"Font": font, "Name": n} for font, n in zip(fonts, names, strict=True)
    ]
    return plistlib.dumps(payload("Configuration", names[0], name) | {"PayloadContent": content})
