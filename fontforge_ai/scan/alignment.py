"""Match what was read on a page with the text that the user says is on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from ..characters.charsets import is_hanzi
from ..characters.variants import other_forms
from .page import ReadLine, usual_height

Place = tuple[int, int]  # a line, and a reading in it
UNREADABLE = "?"
LONGEST_GUESS = 4  # misread characters in a row that may take the text's labels by their position


@dataclass(frozen=True)
class Alignment:
    text: str  # less its punctuation
    positions: dict[Place, int]  # in `text`, of each place that lines up with it
    agreed: frozenset[Place]  # where the line reader had read the same, and not by chance

    def typed(self, place: Place) -> str | None:
        return self.text[self.positions[place]] if place in self.positions else None


def align(lines: list[ReadLine], text: str) -> Alignment:
    """Punctuation and line breaks are ignored, and a skipped or added character shifts no other.

    The page is tried in rows and in columns: in a grid, the line finder may follow either. A line that is out of
    the text's order, as on two facing pages, is then looked for alone.
    """
    wanted = "".join(char for char in text if is_hanzi(char) or char == UNREADABLE)
    orders = list(_reading_orders(lines))
    best = max((_aligned(lines, order, wanted) for order in orders), key=lambda found: len(found.agreed))
    for number in range(len(lines)):
        line = sorted(place for place in orders[0] if place[0] == number)
        if len(best.agreed.intersection(line)) < len(line) / 2 < len((alone := _aligned(lines, line, wanted)).agreed):
            best = Alignment(wanted, best.positions | alone.positions, best.agreed | alone.agreed)
    return best


def reading_order(lines: list[ReadLine]) -> list[Place]:
    return next(_reading_orders(lines))


def one_form(chars: str) -> str:
    """The same for 说 as for 說."""
    return "".join(min(char + other_forms(char)) for char in chars)


def _aligned(lines: list[ReadLine], order: list[Place], wanted: str) -> Alignment:
    read = "".join(lines[line].readings[index].char for line, index in order)
    positions: dict[Place, int] = {}
    agreed: set[Place] = set()
    matcher = SequenceMatcher(None, one_form(read), one_form(wanted), autojunk=False)
    for kind, start, end, text_start, text_end in matcher.get_opcodes():
        if kind == "equal" or end - start == text_end - text_start <= LONGEST_GUESS:
            positions.update(zip(order[start:end], range(text_start, text_end), strict=True))
        if kind == "equal" and (end - start > 1 or min(len(read), len(wanted)) <= LONGEST_GUESS):
            agreed.update(order[start:end])
    return Alignment(wanted, positions, frozenset(agreed))


def _reading_orders(lines: list[ReadLine]) -> Iterator[list[Place]]:
    """The order that the lines suggest first, then the other."""
    places = [
        (i, j) for i, read in enumerate(lines) for j, reading in enumerate(read.readings) if is_hanzi(reading.char)
    ]
    owners = [lines[i].line for i, _ in places]
    centres = np.array([lines[i].line.at(lines[i].readings[j].along) for i, j in places])
    vertical = np.array([line.vertical for line in owners])
    for in_columns in (vertical.mean() > 0.5, vertical.mean() <= 0.5):
        # A line that runs the right way stays one row however it drifts.
        anchors = np.where((vertical == in_columns)[:, None], [line.centre for line in owners], centres)
        across, along = (-anchors[:, 0], centres[:, 1]) if in_columns else (anchors[:, 1], centres[:, 0])
        by_across = across.argsort()
        rows = np.empty(len(places))
        rows[by_across] = (np.diff(across[by_across], prepend=0) > 0.35 * usual_height(lines)).cumsum()
        yield [places[index] for index in np.lexsort((along, rows))]
