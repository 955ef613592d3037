"""Single-line skeletons of all that is not a hanzi: Latin, pinyin, kana, punctuation and common signs."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from .table import column

SIGN_POINTS = 32  # per stroke; @ and 8 wind more than any stroke of a hanzi
SIGN_UNITS = 2000  # the stored grid, per em
MIDDLE = np.array([0.5, 0.38])  # of the em
FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
PINYIN = "āáǎàēéěèīíǐìōóǒòūúǔùüǖǘǚǜêńňǹḿĀÁǍÀĒÉĚÈĪÍǏÌŌÓǑÒŪÚǓÙÜ"
SMALL_KANA = dict(
    zip("ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ", "あいうえおつやゆよわアイウエオツヤユヨワカケ", strict=True)
)
KANA = "".join(map(chr, [*range(0x3041, 0x3095), *range(0x30A1, 0x30F7)]))
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩"
ALIASES = {"ɡ": "g", "―": "—", "・": "·", "〜": "～", "−": "-"}
HANDWRITTEN = 0.9
MARK_GAP = 0.13  # ems between the middles of a letter's line and its mark's


@dataclass(frozen=True)
class Sign:
    points: np.ndarray  # (strokes, SIGN_POINTS, 2) in ems, y up from the baseline
    full_width: bool  # if so x is within the em; otherwise the sign is spaced by its ink


@cache
def signs() -> dict[str, Sign]:
    drawn = {char: sign for char, sign in _drawn().items() if not unicodedata.combining(char)}
    derived = {wide: Sign(_centred(drawn[char].points, 0.5), True) for wide, char in FULL_WIDTH.items()}
    derived |= {char: _accented(char) for char in PINYIN}
    derived |= {
        char: _voiced(parts[0], parts[1]) for char in KANA if len(parts := unicodedata.normalize("NFD", char)) > 1
    }
    derived |= {small: _shrunk(drawn[char], 0.74, (0.4, -0.1)) for small, char in SMALL_KANA.items()}
    derived |= {char: _circled(str(number)) for number, char in enumerate(CIRCLED, 1)}
    return derived | {alias: drawn[char] for alias, char in ALIASES.items()} | drawn


def marks() -> dict[str, Sign]:
    """The tone marks and their like, by combining character."""
    return {mark: _drawn()[mark] for char in PINYIN for mark in letter_and_marks(char)[1]}


def letter_and_marks(char: str) -> tuple[str, str]:
    parts = unicodedata.normalize("NFD", char)
    return parts[0].replace("i", "ı"), parts[1:]


def is_proportional(char: str) -> bool:
    return char in signs() and not signs()[char].full_width


@cache
def _drawn() -> dict[str, Sign]:
    chars, full_width, counts, points = (column(name, "signs") for name in ("chars", "full_width", "counts", "points"))
    strokes = np.split(points / SIGN_UNITS, counts.cumsum()[:-1])
    return {
        char: _sized(char, sign)
        for char, sign in zip(chars.tolist(), map(Sign, strokes, full_width.tolist()), strict=True)
    }


def _sized(char: str, sign: Sign) -> Sign:
    """At type's proportions, letters and kana would tower over handwritten hanzi."""
    if char in KANA:
        return _shrunk(sign, HANDWRITTEN, (MIDDLE[0], MIDDLE[1]))
    return sign if sign.full_width or unicodedata.combining(char) else Sign(sign.points * HANDWRITTEN, False)


def _centred(points: np.ndarray, x: float) -> np.ndarray:
    return points + np.array([x - (points[..., 0].min() + points[..., 0].max()) / 2, 0])


def _accented(char: str) -> Sign:
    letter, accents = letter_and_marks(char)
    points = _centred(_drawn()[letter].points, 0)
    for accent in accents:
        points = np.vstack(
            [points, _centred(_drawn()[accent].points, 0) + np.array([0, points[..., 1].max() + MARK_GAP])]
        )
    return Sign(points, full_width=False)


def _shrunk(sign: Sign, factor: float, toward: tuple[float, float]) -> Sign:
    return Sign((sign.points - toward) * factor + toward, full_width=True)


def _voiced(kana: str, mark: str) -> Sign:
    return Sign(np.vstack([_shrunk(_drawn()[kana], 0.9, (0.1, -0.02)).points, _drawn()[mark].points]), True)


def _circled(number: str) -> Sign:
    places = [0] if len(number) == 1 else [-0.24, 0.15]
    digits = np.vstack([_centred(_drawn()[digit].points, x) for digit, x in zip(number, places, strict=True)])
    inside = (digits - (0, 0.32)) * (0.72 if len(number) == 1 else 0.62) + MIDDLE
    return Sign(np.vstack([_drawn()["○"].points, inside]), full_width=True)
