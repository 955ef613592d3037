"""Use the text to mend what the line reader skipped, merged or split, such as 皎 read as 白交."""

import itertools

import numpy as np

from ..characters.charsets import is_hanzi
from .alignment import LONGEST_GUESS, UNREADABLE, Alignment
from .ocr import Reading
from .page import ReadLine, usual_pitch

SLACK = 0.55  # characters by which the room may differ from what the text puts there


def recounted(lines: list[ReadLine], alignment: Alignment) -> list[ReadLine]:
    """Beside the characters that agree with the text, take the text's count wherever it fits the room better."""
    pitch = usual_pitch(lines)
    return [ReadLine(read.line, _mended(read, number, alignment, pitch)) for number, read in enumerate(lines)]


def _mended(read: ReadLine, number: int, alignment: Alignment, pitch: float) -> list[Reading]:
    readings, taken = list(read.readings), {alignment.positions[place] for place in alignment.agreed}
    # Each is an index in the line, a position in the text, and a place along the line.
    anchors = sorted((j, alignment.positions[i, j], readings[j].along) for i, j in alignment.agreed if i == number)
    if not anchors:
        return readings
    beyond = (read.line.length - 0.15 * read.line.height + pitch) / 2  # where the next character would be
    start = -1, anchors[0][1] - round((anchors[0][2] + beyond) / pitch), -beyond
    end = len(readings), anchors[-1][1] + round((beyond - anchors[-1][2]) / pitch), beyond
    for (last, stop, high), (first, after, low) in itertools.pairwise(reversed([start, *anchors, end])):
        typed, between = alignment.text[max(0, after + 1) : stop], readings[first + 1 : last]
        free = taken.isdisjoint(range(after + 1, stop)) and len(typed) <= LONGEST_GUESS and UNREADABLE not in typed
        room = (high - low) / pitch - 1
        fits = abs(room - len(typed)) < min(abs(room - len(between)), SLACK)
        if free and fits and all(is_hanzi(reading.char) for reading in between):
            places = np.linspace(low, high, len(typed) + 2)[1:-1].tolist()
            readings[first + 1 : last] = [Reading(char, 0, along) for char, along in zip(typed, places, strict=True)]
    return readings
