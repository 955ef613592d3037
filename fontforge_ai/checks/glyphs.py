"""Checks of what a font draws. Each gives what is wrong and how to mend it, or nothing."""

import string
from collections.abc import Callable

import numpy as np
import pathops
from fontTools.pens.areaPen import AreaPen

from ..characters.signs import FULL_WIDTH, MIDDLE
from .subject import Subject

ALWAYS = "\u00a0\u3000" + string.printable[:94] + "，。、；：？！“”‘’（）《》—…·ˇˉ"
FILL_RANGE, OFF_CENTRE = (0.68, 0.96), 0.06  # ems
OPENING, CLOSING = "“（《「", "”）》」"
SPECK = 1e-4 / 2  # square ems
OVERLAP = 0.002  # of a glyph's area; rounding alone can cause less


def space(subject: Subject) -> str | None:
    return None if " " in subject.names else "Spaces will come from another font. Add U+0020."


def always_present(subject: Subject) -> str | None:
    if lacking := [f"U+{ord(char):04X}" for char in ALWAYS if char not in subject.names]:
        more = " and more" * (len(lacking) > 8)
        return f"Ordinary text will fall back to another font. Add {', '.join(lacking[:8])}{more}."
    if subject.box_of(subject.font.getGlyphOrder()[0]) is None:
        return "A missing character will leave no trace. Draw a box in .notdef."
    return None


def seen_as_chinese(subject: Subject) -> str | None:
    if subject.covers("gb2312") or subject.covers("big5"):
        return None
    return "Linux will not offer it for Chinese. Add the rest of GB2312: make-font completes a font."


def size(subject: Subject) -> str | None:
    if not (boxes := [box for char in subject.examined if (box := subject.box(char)) is not None]):
        return None
    fill, middle = np.median(np.ptp(boxes, 1).max(1)), np.median(np.mean(boxes, 1), 0)
    if not FILL_RANGE[0] <= fill <= FILL_RANGE[1]:
        return f"Hanzi fill {fill:.2f} em, and will look the wrong size beside other fonts. Scale them to about 0.8."
    if np.abs(middle - MIDDLE).max() > OFF_CENTRE:
        return f"Hanzi are centred on ({middle[0]:.2f}, {middle[1]:.2f}) em. Move them to (0.50, 0.38)."
    return None


def advances(subject: Subject) -> str | None:
    wide = [*subject.hanzi, *(char for char in [*FULL_WIDTH, *"。、\u3000"] if char in subject.names)]
    if odd := "".join(char for char in wide if subject.advance(char) != 1):
        return f"Columns of text will not line up. Give {odd[:8]} and every full-width glyph an advance of one em."
    if "i" in subject.names and "m" in subject.names and subject.advance("i") >= subject.advance("m"):
        return "Latin text will look typewritten. Give each letter an advance that suits its width."
    return None


def punctuation(subject: Subject) -> str | None:
    boxes = {char: box for char in f"，。、—…{OPENING}{CLOSING}" if (box := subject.box(char)) is not None}

    def where(chars: str, wrong: Callable[[float, float], bool]) -> str:
        return "".join(c for c in chars if c in boxes and subject.advance(c) == 1 and wrong(*boxes[c].mean(0)))

    if subject.traditional:
        if found := where("，。、", lambda x, y: max(abs(MIDDLE - (x, y))) > 0.15):
            return f"Traditional text expects {found} in the middle of the em. Move them there."
    elif found := where("，。、", lambda x, y: x > 0.4 or y > 0.28):
        return f"Simplified text expects {found} low and to the left. Move them there."
    if found := where(OPENING, lambda x, _: x < 0.55) + where(CLOSING, lambda x, _: x > 0.45):
        return f"{found} stand apart from their text. Move each toward what it encloses."
    if "—" in boxes and np.ptp(boxes["—"][:, 0]) < subject.advance("—") - 0.01:
        return "—— will show a gap. Draw the dash across its whole advance."
    if "…" in boxes and np.ptp(boxes["…"][:, 0]) < 0.65 * subject.advance("…"):
        return "…… will show as two groups. Spread the dots over the whole advance."
    return None


def outlines(subject: Subject) -> str | None:
    faults: dict[str, str] = {}
    for char in [*subject.examined, *(char for char in ALWAYS if char in subject.names)]:
        if fault := outline_fault(subject, char):
            faults[fault] = faults.get(fault, "") + char
    return " ".join(fault.format(chars[:8]) for fault, chars in faults.items()) or None


def outline_fault(subject: Subject, char: str) -> str | None:
    subject.glyphs[subject.names[char]].draw((path := pathops.Path()).getPen(glyphSet=subject.glyphs))
    if not (areas := [_area(contour) / subject.em**2 for contour in path.contours]):
        return None
    if (sum(areas) < 0) != ("glyf" in subject.font):
        return "Contours run the wrong way in {}, so some programs fill counters. Correct their direction."
    if min(map(abs, areas)) < SPECK:
        return "There are specks in {}. Delete their tiny contours."
    if abs(abs(_area(pathops.simplify(path))) / subject.em**2 / abs(sum(areas)) - 1) > OVERLAP:
        return "Contours overlap or cross in {}, which can show as holes on macOS. Remove the overlaps."
    return None


def _area(path: pathops.Path) -> float:
    """Positive if counter-clockwise."""
    path.draw(pen := AreaPen())
    return pen.value
