"""Which way up a page is.

The line reader cannot tell: it reads a column with its characters on their sides, so a page turned a quarter
looks to it like vertical writing. C reads only upright characters, and so it can.
"""

import numpy as np

from ..characters.charsets import is_hanzi
from ..model.reader import Reader, view_of
from .page import CHARACTER_SHARE, Page, read_page

WELL_READ = 0.65  # the share of surely read characters above which a page is not tried upside down
VOTERS = 40


def read_upright(picture: np.ndarray, reader: Reader) -> Page | None:
    """None if the RGB picture shows no Chinese writing, whichever way it is turned."""
    turns, page = 0, read_page(picture)
    if not page or page.evidence < WELL_READ * sum(is_hanzi(r.char) for read in page.lines for r in read.readings):
        other = read_page(_turned(picture, 2))
        if other and (not page or other.evidence > page.evidence):
            turns, page = 2, other
    if page and (more := _turns_to_upright(page, reader)):
        return read_page(_turned(picture, turns + more))
    return page


def _turns_to_upright(page: Page, reader: Reader) -> int:
    """The quarter turns at which C best agrees with the surest readings, each roughly cut out as a square."""
    voters = []
    for read in page.lines:
        for reading in read.readings:
            centre, half = read.line.at(reading.along), CHARACTER_SHARE * read.line.height / 2
            (left, top), (right, bottom) = np.array([centre - half, centre + half]).round().astype(int).clip(0)
            if reading.char in reader.numbers and (ink := page.ink[top:bottom, left:right]).any():
                voters.append((reading.confidence, reader.numbers[reading.char], view_of(ink)))
    if not voters:
        return 0
    _, numbers, views = zip(*sorted(voters, key=lambda voter: -voter[0])[:VOTERS], strict=True)
    odds = [reader.log_odds(np.rot90(np.stack(views), turns, (1, 2)).copy()).numpy() for turns in range(4)]
    votes = np.array([table[np.arange(len(numbers)), numbers].sum() for table in odds])
    return int((votes + np.array([2, 0, 0, 0])).argmax())  # a lone 十 or 口 stays as it lies


def _turned(picture: np.ndarray, turns: int) -> np.ndarray:
    return np.ascontiguousarray(np.rot90(picture, turns))
