"""Read how characters divide into components, from three dictionaries that fill each other's gaps."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fontforge_ai.characters.code import CONFIGURATIONS

UNKNOWN = "？"
# Where no known character has the published description's surround, these say nearly the same.
REDESCRIBED = {
    "觃": "⿰见子",
    "乸": "⿰也母",
    "屘": "⿰尾子",
    "漦": "⿱⿰未攵⿸厂水",
    "犛": "⿱⿰未攵⿸厂牛",
    "䗪": "⿸广⿳廿灬虫",
}


@dataclass(frozen=True)
class Part:
    component: str
    strokes: tuple[int, ...]


class Dictionaries:
    def __init__(self, makemeahanzi: Path, animcjk: list[Path], ids: Path) -> None:
        self._hanzi = _json_lines(makemeahanzi)
        self._anim = {char: entry for path in reversed(animcjk) for char, entry in _json_lines(path).items()}
        self.sequences = dict(_mainland_sequences(ids))
        self.approximate = set(re.findall(r"\t(.)\t\^〾", ids.read_text(encoding="utf-8-sig")))

    def sequence(self, char: str) -> str:
        """The ideographic description, such as ⿰木对; the character itself if it is indivisible."""
        return self.sequences.get(char, char)

    def enclosed(self, char: str) -> list[int]:
        """The strokes of the description's second operand."""
        return [stroke for stroke, (path, _) in enumerate(self._matched(char)) if path[:1] == (1,)]

    def radical(self, char: str) -> str | None:
        entry = self._hanzi.get(char) or self._anim.get(char)
        return entry["radical"][0] if entry and entry.get("radical") else None

    def outer_parts(self, char: str, strokes: int) -> list[Part]:
        """The character's components. Strokes that no dictionary places count as a part named for the character."""
        choices = [owners for owners in (self._matched(char), self._counted(char)) if len(owners) == strokes]
        owners = min(choices, key=lambda c: sum(name == UNKNOWN for _, name in c), default=[((), UNKNOWN)] * strokes)
        parts = [
            Part(char if owner[1] == UNKNOWN else owner[1], tuple(i for i in range(strokes) if owners[i] == owner))
            for owner in dict.fromkeys(owners)
        ]
        # The dictionaries go on to divide 木 into 十 and 八, but people write such a shape as one.
        basic = self.radical(char) == char or any(len(p.strokes) == 1 or p.component == char for p in parts)
        if strokes <= 3 or (basic and strokes <= 7):
            return [Part(char, tuple(range(strokes)))]
        return parts

    def inner_parts(self, char: str, strokes: int) -> list[Part]:
        """The components, divided again as far as they go."""
        return [inner for part in self.outer_parts(char, strokes) for inner in self._divided(part, char, strokes)]

    def _divided(self, part: Part, char: str, strokes: int) -> list[Part]:
        if part.component == char or len(part.strokes) == strokes:
            return [part]
        return [
            Part(inner.component, tuple(part.strokes[i] for i in inner.strokes))
            for inner in self.inner_parts(part.component, len(part.strokes))
        ]

    def _matched(self, char: str) -> list[tuple[tuple[int, ...], str]]:
        """Make Me a Hanzi gives each stroke its path in the description's tree."""
        if char not in self._hanzi:
            return []
        leaves = dict(_leaves(iter(self._hanzi[char]["decomposition"])))
        paths = [tuple(path or ()) for path in self._hanzi[char]["matches"]]
        return [(path, leaves.get(path, UNKNOWN)) for path in paths]

    def _counted(self, char: str) -> list[tuple[tuple[int, ...], str]]:
        """AnimCJK lists runs of strokes, as in 国⿴囗.:2玉5囗.:1, where a colon marks an interrupted component."""
        runs = re.findall(r"([^\d.:⿰-⿻])\.?(:?)(\d+)", self._anim.get(char, {}).get("acjk", ""))
        return [
            (() if interrupted else (place,), UNKNOWN if name in "?？" else name)
            for place, (name, interrupted, count) in enumerate(runs)
            for _ in range(int(count))
        ]


def _json_lines(path: Path) -> dict[str, dict[str, Any]]:
    entries = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return {entry["character"]: entry for entry in entries}


def _mainland_sequences(path: Path) -> Iterator[tuple[str, str]]:
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if forms := line.startswith("U+") and re.findall(r"\^〾?(\S+?)\$\((\S*)\)", line):
            yield line.split("\t")[1], next((form for form, regions in forms if "G" in regions), forms[0][0])


def _leaves(symbols: Iterator[str], path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], str]]:
    symbol = next(symbols)
    if symbol not in CONFIGURATIONS:
        yield path, symbol
        return
    for place in range(3 if symbol in "⿲⿳" else 2):
        yield from _leaves(symbols, (*path, place))
