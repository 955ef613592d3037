"""Match what was read on a page with the text that the user says is on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from ..characters.charsets import is_hanzi
from .page import ReadLine, usual_height

Place = tuple[int, int]  # a line, and a reading in it
LONGEST_GUESS = 4  # misread characters in a row that may take the text's labels by their position


@dataclass(frozen=True)
class Alignment:
    labels: dict[Place, str]  # the text's character at each place that lines up with one
    agreed: int  # how many of them the line reader had read the same


def align(lines: list[ReadLine], text: str) -> Alignment:
    """Punctuation and line breaks are ignored, and a skipped or added character shifts no other.

    The page is tried in rows and in columns: in a grid, the line finder may follow either.
    """
    wanted = "".join(char for char in text if is_hanzi(char))
    return max((_aligned(lines, order, wanted) for order in _reading_orders(lines)), key=lambda found: found.agreed)


def reading_order(lines: list[ReadLine]) -> list[Place]:
    return next(_reading_orders(lines))


def _aligned(lines: list[ReadLine], order: list[Place], wanted: str) -> Alignment:
    read = "".join(lines[line].readings[index].char for line, index in order)
    labels: dict[Place, str] = {}
    agreed = 0
    for kind, start, end, text_start, text_end in SequenceMatcher(None, read, wanted, autojunk=False).get_opcodes():
        if kind == "equal" or end - start == text_end - text_start <= LONGEST_GUESS:
            labels.update(zip(order[start:end], wanted[text_start:text_end], strict=True))
            agreed += (end - start) * (kind == "equal")
    return Alignment(labels, agreed)


def _reading_orders(lines: list[ReadLine]) -> Iterator[list[Place]]:
    """The order that the lines suggest first, then the other."""
    places = [
        (i, j) for i, read in enumerate(lines) for j, reading in enumerate(read.readings) if is_hanzi(reading.char)
    ]
    owners = [lines[i].line for i, _ in places]
    centres = np.array([lines[i].line.centre + lines[i].line.direction * lines[i].readings[j].along for i, j in places])
    vertical = np.array([line.vertical for line in owners])
    for in_columns in (vertical.mean() > 0.5, vertical.mean() <= 0.5):
        # A line that runs the right way stays one row however it drifts.
        anchors = np.where((vertical == in_columns)[:, None], [line.centre for line in owners], centres)
        across, along = (-anchors[:, 0], centres[:, 1]) if in_columns else (anchors[:, 1], centres[:, 0])
        by_across = across.argsort()
        rows = np.empty(len(places))
        rows[by_across] = (np.diff(across[by_across], prepend=0) > 0.35 * usual_height(lines)).cumsum()
        yield [places[index] for index in np.lexsort((along, rows))]
