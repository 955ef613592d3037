"""The compiled tables, which `compile_characters.py` and `compile_signs.py` of `pipelines/` write."""

from functools import cache
from importlib.resources import files

import numpy as np


@cache
def column(name: str, table: str = "characters") -> np.ndarray:
    with (files("fontforge_ai") / "data" / f"{table}.npz").open("rb") as file, np.load(file) as columns:
        return columns[name]


def text_column(name: str) -> str:
    return "".join(map(chr, column(name)))


@cache
def row_numbers() -> dict[str, int]:
    return {char: row for row, char in enumerate(text_column("chars"))}


def rows_of(chars: str) -> np.ndarray:
    numbers = row_numbers()
    return np.array([numbers[char] for char in chars], np.int64)
