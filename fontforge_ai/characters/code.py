"""K, SA-VAE's content code: 133 bits that say what a character is made of."""

import numpy as np

from .table import column, rows_of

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
