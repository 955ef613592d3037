"""Named character lists, and the characters of users' text files."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..files import read_text
from .names import NAMES
from .table import text_column


def load_charset(names_or_files: Iterable[str | Path]) -> str:
    """The distinct characters of the named lists and text files, in order of first appearance."""
    return "".join(dict.fromkeys(char for source in names_or_files for char in _characters(source)))


def is_hanzi(char: str) -> bool:
    return unicodedata.name(char, "").startswith(("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH"))


def is_visible(char: str) -> bool:
    """False for spaces, controls and variation selectors, which no font draws."""
    category = unicodedata.category(char)
    return category not in ("Zs", "Zl", "Zp", "Cc", "Cf") and "VARIATION SELECTOR" not in unicodedata.name(char, "")


def _characters(source: str | Path) -> str:
    if source in NAMES:
        return text_column(f"list/{source}")
    if not Path(source).exists():
        raise InputError(f"The charset {source} is neither a file nor one of {', '.join(NAMES)}.")
    chars = "".join(filter(is_visible, unicodedata.normalize("NFC", read_text(Path(source)))))
    if not chars:
        raise InputError(f"The charset {source} holds no characters.")
    return chars
