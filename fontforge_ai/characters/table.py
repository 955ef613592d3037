"""The compiled character table, which `pipelines/compile_characters.py` writes."""

from functools import cache
from importlib.resources import files

import numpy as np


@cache
def column(name: str) -> np.ndarray:
    with (files("fontforge_ai") / "data" / "characters.npz").open("rb") as file, np.load(file) as table:
        return table[name]


def text_column(name: str) -> str:
    return "".join(map(chr, column(name)))


@cache
def row_numbers() -> dict[str, int]:
    return {char: row for row, char in enumerate(text_column("chars"))}


def rows_of(chars: str) -> np.ndarray:
    numbers = row_numbers()
    return np.array([numbers[char] for char in chars], np.int64)
