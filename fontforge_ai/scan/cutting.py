"""Cut a line's ink into its characters.

The line reader says only roughly where each character is. Between two neighbours the ink offers a few likely
borders, and the chain of borders is chosen whose characters C reads best.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..glyphs.canvas import crop
from ..model.reader import Reader, view_of
from .ink import INK_THRESHOLD
from .line_ink import LineInk

BORDERS = 4  # kept between two characters
FARTHEST_PIECE = 0.72  # character sizes from the character's place to the middle of a piece of it
# Costs, in the same nats as C's log odds.
CUT_COST, OVERLAP_COST, GAP_GAIN, DRIFT_COST, SKIP_COST, WIDTH_COST = 2.0, 6.0, 5.0, 8.0, 30.0, 40.0
READING_WEIGHT = 0.8


@dataclass(frozen=True)
class _Border:
    before: np.ndarray  # (pixels,) bool
    cost: float


@dataclass(frozen=True)
class _Option:
    start: int  # pixels of the line before it
    end: int
    pixels: np.ndarray
    cost: float


def cut_line(
    page: np.ndarray, ink: LineInk, chars: Sequence[str], places: Sequence[float], size: float, reader: Reader
) -> list[np.ndarray]:
    """Each character's pixels on the page, (pixels, 2); there may be none."""
    if not len(ink.along):
        return [ink.places] * len(chars)
    middles = ink.piece_totals(ink.along) / ink.piece_totals(np.ones(len(ink.along)))
    stops = [places[0] - 1.3 * size, *places, places[-1] + 1.3 * size]
    borders = [_borders(ink, middles, low, high, size) for low, high in itertools.pairwise(stops)]
    options = [
        _options(ink, before, after, place, size)
        for (before, after), place in zip(itertools.pairwise(borders), places, strict=True)
    ]
    misreading = _misreading(page, ink, chars, options, reader)
    chosen = _cheapest_chain(options, misreading, SKIP_COST * len(chars) / len(ink.along))
    return [ink.places[option.pixels] for option in chosen]


def _borders(ink: LineInk, middles: np.ndarray, low: float, high: float, size: float) -> list[_Border]:
    found: dict[int, _Border] = {}
    near = np.flatnonzero((ink.along > low - size) & (ink.along < high + size))
    along, piece, middle = ink.along[near], ink.piece[near], middles[near]
    for place in np.linspace(low, high, 19)[2:-2]:
        reach_back, reach_on = (
            np.bincount(piece, side)[piece] > 0 for side in (along < place - size / 6, along > place + size / 6)
        )
        straddles = reach_back & reach_on
        crossed = np.count_nonzero(straddles & (np.abs(along - place) < 1)) / 2 / (0.06 * size)  # in strokes
        between, through = middle < place, np.where(straddles, along, middle) < place
        for before, cost in (between, 0.0), (through, float(CUT_COST * (1 + crossed))):
            gap = (along[~before].min(initial=place + size) - along[before].max(initial=place - size)) / size
            cost -= GAP_GAIN * min(gap, 0.35) if gap > 0 else OVERLAP_COST * gap
            cost += DRIFT_COST * (max(0, abs(place - (low + high) / 2) - max(0, high - low - size) / 2) / size) ** 2
            key = int(before.sum())
            if key not in found or cost < found[key].cost:
                whole = ink.along <= low - size
                whole[near] = before
                found[key] = _Border(whole, cost)
    ranked = sorted(found.values(), key=lambda border: border.cost)[:BORDERS]
    return [border for border in ranked if border.cost < ranked[0].cost + 6]


def _options(ink: LineInk, starts: list[_Border], ends: list[_Border], place: float, size: float) -> list[_Option]:
    options = []
    for start, end in itertools.product(starts, ends):
        pixels = np.flatnonzero(end.before & ~start.before)
        piece, count = ink.piece[pixels], len(pixels)
        middles = np.bincount(piece, ink.along[pixels])[piece] / np.bincount(piece)[piece]
        pixels = pixels[np.abs(middles - place) < FARTHEST_PIECE * size] if count else pixels
        width = np.ptp(ink.along[pixels]) / size if len(pixels) else 0
        cost = (start.cost + end.cost) / 2 + WIDTH_COST * max(0, width - 1.2) ** 2
        options.append(_Option(int(start.before.sum()), int(end.before.sum()), pixels, cost))
    return options


def _misreading(
    page: np.ndarray, ink: LineInk, chars: Sequence[str], options: list[list[_Option]], reader: Reader
) -> list[np.ndarray]:
    costs = [np.zeros(len(choices)) for choices in options]
    asked, canvases = [], []
    for index, (char, choices) in enumerate(zip(chars, options, strict=True)):
        for number, option in enumerate(choices):
            if not len(option.pixels):
                costs[index][number] = 25 if char in reader.numbers else 2
            elif char in reader.numbers and len(choices) > 1:
                canvases.append(view_of(cut_out(page, ink.places[option.pixels])))
                asked.append((index, number))
    if asked:
        for (index, number), odds in zip(asked, reader.log_odds(np.stack(canvases)), strict=True):
            costs[index][number] = -READING_WEIGHT * float(odds[reader.forms(chars[index])].max())
    return costs


def _cheapest_chain(options: list[list[_Option]], misreading: list[np.ndarray], skip_cost: float) -> list[_Option]:
    """Viterbi. Ink between two characters may be left out, at a price; no ink may go to both."""
    totals, ends, trail = np.zeros(1), np.array([min(option.start for option in options[0])]), []
    for choices, extra in zip(options, misreading, strict=True):
        skipped = np.array([option.start for option in choices])[:, None] - ends
        steps = totals + np.where(skipped < 0, 1e3, skipped * skip_cost)
        trail.append(steps.argmin(1))
        own = [option.cost + skip_cost * (option.end - option.start - len(option.pixels)) for option in choices]
        totals, ends = steps.min(1) + own + extra, np.array([option.end for option in choices])
    number, chain = int((totals + (ends.max() - ends) * skip_cost).argmin()), []
    for choices, back in zip(reversed(options), reversed(trail), strict=True):
        chain.append(choices[number])
        number = back[number]
    return chain[::-1]


def cut_out(page: np.ndarray, places: np.ndarray) -> np.ndarray:
    """These pixels of the page, with the soft edge around them."""
    low, high = np.maximum(places.min(0) - 2, 0), places.max(0) + 3
    patch = page[low[1] : high[1], low[0] : high[0]]
    mask = np.zeros_like(patch)
    mask[places[:, 1] - low[1], places[:, 0] - low[0]] = 1
    edge = (cv2.dilate(mask, np.ones((3, 3), np.uint8)) > 0) & (patch < INK_THRESHOLD)
    return crop(patch * (mask | edge))
