"""From a picture to a level page of clean ink, with its lines read."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..characters.charsets import is_hanzi
from .ink import absorption, evened, pen_darkness, resized
from .ocr import Line, Reading, find_lines, read_line
from .rules import without_rules

SURVEY_SIDE = 2000  # pixels, for finding and reading lines
SEARCH_SIDES = (1280, 400, 120)  # the line finder overlooks characters that fill the picture unless it is shrunk
FINDER_LINE_HEIGHT = 70  # pixels; the finder breaks up lines much higher than this
LARGEST_CHARACTER = 150  # pixels; larger writing is reduced to this
CHARACTER_SHARE = 0.85  # of a line's height
SMALLEST_LINE = 0.6  # of the usual height: smaller lines are printed headings and prompts


@dataclass(frozen=True)
class ReadLine:
    line: Line
    readings: list[Reading]

    @property
    def evidence(self) -> float:
        """About how many Chinese characters were surely read."""
        return sum(reading.confidence**4 for reading in self.readings if is_hanzi(reading.char))

    def room_of(self, index: int) -> float:
        """The distance from a reading to the nearest other Chinese character."""
        others = (other for number, other in enumerate(self.readings) if number != index and is_hanzi(other.char))
        return min((abs(other.along - self.readings[index].along) for other in others), default=np.inf)

    def mapped(self, affine: np.ndarray) -> "ReadLine":
        line = self.line.mapped(affine)
        scale = line.height / self.line.height
        return ReadLine(line, [Reading(r.char, r.confidence, r.along * scale) for r in self.readings])


@dataclass(frozen=True)
class Page:
    ink: np.ndarray  # uint8, ink 255
    lines: list[ReadLine]
    outline: np.ndarray  # (4, 2) the corners of the picture that it came from

    @property
    def evidence(self) -> float:
        return sum(read.evidence for read in self.lines)

    def at_edge(self, places: np.ndarray) -> bool:
        """Whether any of these pixels, (pixels, 2), lies at the picture's edge, which may have cut its stroke."""
        sides = np.roll(self.outline, -1, 0) - self.outline
        inward = sides[:, ::-1] * (-1, 1) / np.hypot(*sides.T)[:, None]
        return bool((places @ inward.T - (self.outline * inward).sum(1) < 1.5).any())


def read_page(picture: np.ndarray) -> Page | None:
    """None if the RGB picture shows no Chinese writing."""
    shrink = min(1, SURVEY_SIDE / max(picture.shape))
    lines = _handwritten(_survey(resized(picture, shrink)))
    if not lines:
        return None
    lines = [line.mapped(np.eye(2, 3) / shrink) for line in lines]
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * picture.shape[1::-1] - 0.5
    picture, turn = _levelled(picture, lines)
    lines = [line.mapped(turn) for line in lines]
    char_size = CHARACTER_SHARE * usual_height(lines)
    darkness = pen_darkness(absorption(picture, 0.6 * char_size), _mask_of(lines, picture.shape[:2]))
    return Page(evened(without_rules(darkness, char_size), char_size), lines, corners @ turn[:, :2].T + turn[:, 2])


def usual_height(lines: list[ReadLine]) -> float:
    """The median line height, by the area of what was read."""
    heights = np.array([read.line.height for read in lines])
    weights = heights**2 * [read.evidence + 1e-6 for read in lines]
    return float(np.quantile(heights, 0.5, weights=weights, method="inverted_cdf"))


def usual_pitch(lines: list[ReadLine]) -> float:
    """The median distance from one character to the next."""
    steps = np.concatenate([np.diff([reading.along for reading in read.readings]) for read in lines])
    return float(np.median(steps)) if len(steps) else usual_height(lines)


def _survey(picture: np.ndarray) -> list[ReadLine]:
    best: list[ReadLine] = []
    for side in SEARCH_SIDES:
        grey = 255 - cv2.normalize(
            absorption(picture, 40 * max(picture.shape) / side).max(2), None, 0, 255, cv2.NORM_MINMAX
        )
        lines = _read_lines(grey, side)
        if lines and (height := usual_height(lines) * side / max(grey.shape)) > 1.5 * FINDER_LINE_HEIGHT:
            lines = max(_read_lines(grey, round(side * FINDER_LINE_HEIGHT / height)), lines, key=_worth)
        best = max(best, lines, key=_worth)
        if sum(line.evidence for line in best) >= 6:
            break
    return best


def _worth(lines: list[ReadLine]) -> float:
    """Larger characters count for more, or the strokes of one would outvote it as 一, 丿 and 丨."""
    return sum(read.evidence * read.line.height**2 for read in lines)


def _read_lines(grey: np.ndarray, side: int) -> list[ReadLine]:
    lines = (ReadLine(line, read_line(grey, line)) for line in _merged(find_lines(grey, side)))
    return [line for line in lines if any(is_hanzi(reading.char) for reading in line.readings)]


def _merged(lines: list[Line]) -> list[Line]:
    """Pieces of one line overlap, and would each read the character between them."""
    merged: list[Line] = []
    for line in sorted(lines, key=lambda line: -line.length):
        for index, other in enumerate(merged):
            along, across = (line.centre - other.centre) @ other.axes
            parallel = line.length == line.height or abs(line.direction @ other.direction) > 0.98
            level = abs(across) < 0.3 * other.height and line.height < 1.5 * other.height
            if parallel and level and abs(along) < (line.length + other.length) / 2:
                low, high = (
                    min(-other.length / 2, along - line.length / 2),
                    max(other.length / 2, along + line.length / 2),
                )
                centre = other.at((low + high) / 2)
                merged[index] = Line(centre, other.direction, high - low, max(line.height, other.height))
                break
        else:
            merged.append(line)
    return merged


def _handwritten(lines: list[ReadLine]) -> list[ReadLine]:
    def mostly_chinese(line: ReadLine) -> bool:
        letters = [reading.char for reading in line.readings if reading.char.isalnum()]
        return sum(map(is_hanzi, letters)) > 0.4 * len(letters)

    lines = list(filter(mostly_chinese, lines))
    smallest = SMALLEST_LINE * usual_height(lines) if lines else 0
    return [read for read in lines if read.line.height >= smallest]


def _levelled(picture: np.ndarray, lines: list[ReadLine]) -> tuple[np.ndarray, np.ndarray]:
    """The picture turned so that the lines run level and cropped to them, and the affine map that did it."""
    height = usual_height(lines)
    tilts = [(np.degrees(np.arctan2(*read.line.direction[::-1])) + 45) % 90 - 45 for read in lines]
    # A short line's tilt is only the shape of its characters.
    weights = [max(0, read.line.length / read.line.height - 3) for read in lines]
    tilt = np.quantile(tilts, 0.5, weights=weights, method="inverted_cdf") if sum(weights) > 1 else 0
    scale = min(1, LARGEST_CHARACTER / (CHARACTER_SHARE * height))
    turn = cv2.getRotationMatrix2D((0, 0), float(tilt) if abs(tilt) > 0.4 else 0, scale)
    corners = np.concatenate([_corners(read.line.mapped(turn)) for read in lines])
    low, high = np.floor(corners.min(0) - 1.5 * height * scale), np.ceil(corners.max(0) + 1.5 * height * scale)
    turn[:, 2] = -low
    warp = np.column_stack([turn[:, :2] / scale, turn[:, 2]])
    small = resized(picture, scale)
    level = cv2.warpAffine(small, warp, (high - low).astype(int), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_CONSTANT,
                           borderValue=np.median(small[::8, ::8], axis=(0, 1)).tolist())  # fmt: skip
    return level, turn


def _mask_of(lines: list[ReadLine], shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape, np.uint8)
    for read in lines:
        cv2.fillConvexPoly(mask, _corners(read.line).round().astype(np.int32), 1)
    return mask.view(bool)


def _corners(line: Line) -> np.ndarray:
    return (
        line.centre + np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)]) * (line.length / 2, line.height / 2) @ line.axes.T
    )
