"""K, SA-VAE's content code: 133 bits that say what a character is made of. And the codes it is compared with."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .table import column, row_numbers, rows_of

CONFIGURATIONS = "⿰⿱⿲⿳⿴⿵⿶⿷⿸⿹⿺⿻"
INDIVISIBLE = "⿻"  # strokes that share one box, as overlaid parts do
COMMON_RADICALS = 100  # one more bit stands for any other radical
INDEX_BITS = 20
CODE_BITS = len(CONFIGURATIONS) + COMMON_RADICALS + 1 + INDEX_BITS


def content_codes(chars: str) -> np.ndarray:
    """(len(chars), 133) float32 of 0 and 1: configuration, radical, then an index among characters alike in both."""
    configuration, radical, index = column("code")[rows_of(chars)].T
    return np.hstack(
        [
            np.eye(len(CONFIGURATIONS))[configuration],
            np.eye(COMMON_RADICALS + 1)[radical],
            index[:, None] >> np.arange(INDEX_BITS) & 1,
        ]
    ).astype(np.float32)


@dataclass(frozen=True)
class Coding:
    """How one model is told which character it has. A character that it has no code for is all zeros."""

    kind: str = "knowledge"  # or one-hot, binary, none
    numbered: str = ""  # the characters that are coded by their place here

    @classmethod
    def for_chars(cls, kind: str, chars: str) -> Self:
        """Digits, letters and kana have no radical, so beside the knowledge code each takes a bit of its own."""
        if kind == "knowledge":
            return cls(kind, "".join(char for char in chars if char not in row_numbers()))
        return cls(kind, "" if kind == "none" else chars)

    @property
    def bits(self) -> int:
        return self.of("").shape[1]

    def covers(self, char: str) -> bool:
        return char in self.numbered or (self.kind == "knowledge" and char in row_numbers())

    def of(self, chars: str) -> np.ndarray:
        """(len(chars), bits) float32 of 0 and 1."""
        if self.kind == "none":
            return np.zeros((len(chars), 1), np.float32)
        numbers = np.array([self.numbered.find(char) + 1 for char in chars], int)[:, None]
        if self.kind == "binary":
            return (numbers >> np.arange(len(self.numbered).bit_length()) & 1).astype(np.float32)
        one_hot = (numbers == np.arange(1, len(self.numbered) + 1)).astype(np.float32)
        if self.kind == "one-hot":
            return one_hot
        knowledge = np.zeros((len(chars), CODE_BITS), np.float32)
        listed = np.array([char in row_numbers() for char in chars], bool)
        knowledge[listed] = content_codes("".join(char for char in chars if char in row_numbers()))
        return np.hstack([knowledge, one_hot])
