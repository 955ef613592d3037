"""Label a page's characters. A wrong label puts a wrong character in the font, so two readers have to agree."""

from dataclasses import dataclass

import numpy as np

from ..glyphs.sample import Sample
from ..model.reader import Reader
from .alignment import align, reading_order
from .cutting import cut_line
from .line_ink import share_ink
from .ocr import Reading
from .page import CHARACTER_SHARE, Page

SMALLEST = 0.45  # of the page's usual character, by the long side
SURE = 0.85  # the line reader's confidence, where no text confirms it
# How far C's odds for the label may trail its favourite, in nats, by what else speaks for the label.
DOUBT_CONFIRMED, DOUBT_READ, DOUBT_PLACED = 7.0, 2.0, 1.0


@dataclass(frozen=True)
class _Label:
    char: str
    doubt_allowed: float
    objection: str | None = None


def label_page(page: Page, text: str | None, source: str, page_name: str, reader: Reader) -> list[Sample]:
    """Every Chinese character found, in reading order; those not fit for use say why."""
    placed = align(page.lines, text).labels if text else {}
    labels = [
        [_label(reading, placed.get((i, j)), text) for j, reading in enumerate(read.readings)]
        for i, read in enumerate(page.lines)
    ]
    shares = share_ink(page.ink, [read.line for read in page.lines])
    inks = [
        cut_line(page.ink, ink, [label.char for label in line_labels], [r.along for r in read.readings],
                 CHARACTER_SHARE * read.line.height, reader)
        for read, line_labels, ink in zip(page.lines, labels, shares, strict=True)
    ]  # fmt: skip
    found = [(labels[i][j], inks[i][j]) for i, j in reading_order(page.lines) if inks[i][j].size]
    if not found:
        return []
    usual = np.median([max(ink.shape) for _, ink in found])
    doubts = reader.doubts("".join(label.char for label, _ in found), [ink for _, ink in found])
    return [
        Sample(label.char, ink, source, page_name, doubt, _objection(label, max(ink.shape) / usual, doubt, favourite))
        for (label, ink), (doubt, favourite) in zip(found, doubts, strict=True)
    ]


def _label(reading: Reading, placed: str | None, text: str | None) -> _Label:
    if placed:
        return _Label(placed, DOUBT_CONFIRMED if placed == reading.char else DOUBT_PLACED)
    if text and reading.char not in text:
        return _Label(reading.char, 0, "not in the text")
    return _Label(reading.char, DOUBT_READ, None if reading.confidence >= SURE else "not read with confidence")


def _objection(label: _Label, size: float, doubt: float, favourite: str) -> str | None:
    if label.objection:
        return label.objection
    if size < SMALLEST:
        return "much smaller than the other characters"
    return f"looks more like {favourite}" if doubt > label.doubt_allowed else None
