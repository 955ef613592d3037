"""Open font files, with one plain message for any that is damaged."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont

from ..errors import InputError

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")


def open_fonts(path: Path) -> list[TTFont]:
    """One font, or those of a collection. Tables are read when they are first used."""
    if not path.is_file():
        raise InputError(f"The font {path} is not a file.")
    with readable_font(path):
        content = path.read_bytes()
        file = io.BytesIO(content)
        return TTCollection(file, lazy=True).fonts if content[:4] == b"ttcf" else [TTFont(file)]


@contextmanager
def readable_font(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # fontTools and FreeType raise whatever a damaged table happens to cause
        raise InputError(f"{path} is not a readable font ({error}).") from None
