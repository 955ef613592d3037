"""From a page that has been read to its samples."""

from dataclasses import dataclass, replace

import numpy as np

from ..glyphs.sample import Sample
from ..model.reader import Reader
from ..parallel import parallel_map
from .alignment import Alignment, Place, align, one_form, reading_order
from .cutting import cut_line, cut_out
from .labels import Label, forms_written
from .line_ink import share_ink
from .ocr import confidences
from .page import CHARACTER_SHARE, Page, usual_pitch
from .printed import printed
from .recounting import recounted
from .strays import without_strays
from .strikes import struck_out

PRINTED = "printed"
SMALLEST, LARGEST = 0.4, 1.5  # of the page's usual character, by the long side
CROWDED = 0.52  # of the usual pitch: readings this close may be the halves of one character


@dataclass(frozen=True)
class Labelled:
    samples: list[Sample]  # every Chinese character found, in reading order; those not fit for use say why
    agreed: int  # how many characters were read as the text has them


def label_page(page: Page, text: str | None, source: str, page_name: str, reader: Reader) -> Labelled:
    alignment = Alignment("", {}, frozenset())
    if text:
        page = replace(page, lines=recounted(page.lines, align(page.lines, text)))
        alignment = align(page.lines, text)
    labels = {
        (i, j): Label(reading, alignment.typed((i, j)))
        for i, read in enumerate(page.lines)
        for j, reading in enumerate(read.readings)
    }
    pixels = _cut(page, labels, reader)
    places = [place for place in reading_order(page.lines) if len(pixels[place])]
    if not places:
        return Labelled([], 0)
    inks = [cut_out(page.ink, pixels[place]) for place in places]
    samples = _judged([labels[place] for place in places], inks, text, source, page_name, reader)
    chars = "".join(sample.char for sample in samples)
    in_print = printed(chars, inks, [line for line, _ in places])
    usual, pitch = (
        np.median(np.array([max(ink.shape) for ink in inks])[~in_print | in_print.all()]),
        usual_pitch(page.lines),
    )

    def checked(sample: Sample, place: Place, is_print: bool) -> Sample:
        size, typed = max(sample.ink.shape) / usual, labels[place].typed
        # The text may vouch for a character, but not say which of two is the struck-out one.
        unvouched = not typed or chars.count(sample.char) > 1
        objections = (
            is_print and PRINTED,
            sample.dropped,
            page.at_edge(pixels[place]) and "cut off by the picture's edge",
            size < SMALLEST and "much smaller than the other characters",
            size > LARGEST and sample.doubt > 0 and "joined to something else",
            not typed and page.lines[place[0]].room_of(place[1]) < CROWDED * pitch and "may be part of its neighbour",
            unvouched and struck_out(sample.char, sample.ink) and "struck out",
        )
        return replace(sample, dropped=next((str(objection) for objection in objections if objection), None))

    return Labelled(list(map(checked, samples, places, in_print)), len(alignment.agreed))


def _cut(page: Page, labels: dict[Place, Label], reader: Reader) -> dict[Place, np.ndarray]:
    shares = share_ink(page.ink, [read.line for read in page.lines])

    def cut(number: int) -> dict[Place, np.ndarray]:
        read = page.lines[number]
        places = [(number, index) for index in range(len(read.readings))]
        chars, along = [labels[place].char for place in places], [reading.along for reading in read.readings]
        cuts = cut_line(page.ink, shares[number], chars, along, CHARACTER_SHARE * read.line.height, reader)
        return {
            place: without_strays(page.ink, char, pixels, reader) if len(pixels) else pixels
            for place, char, pixels in zip(places, chars, cuts, strict=True)
        }

    return {place: pixels for line in parallel_map(cut, range(len(shares))) for place, pixels in line.items()}


def _judged(
    labels: list[Label], inks: list[np.ndarray], text: str | None, source: str, page_name: str, reader: Reader
) -> list[Sample]:
    upright = reader.upright("".join(label.char for label in labels), inks)
    chars, folded = forms_written(labels, upright, reader), one_form(text) if text else None
    doubts = reader.doubts(chars, upright)
    unsettled = [index for index, label in enumerate(labels) if not label.settled(doubts[index][0])]
    again = np.ones(len(labels))
    again[unsettled] = confidences("".join(labels[i].char for i in unsettled), [upright[i] for i in unsettled])
    return [
        Sample(char, ink, source, page_name, doubt, label.objection(folded, doubt, rival, confidence))
        for char, ink, label, (doubt, rival), confidence in zip(chars, inks, labels, doubts, again, strict=True)
    ]
