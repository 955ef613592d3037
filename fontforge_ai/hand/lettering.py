"""Letters, kana, digits and punctuation, in the hand's pen and lean."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor

from ..characters.signs import ALIASES, CIRCLED, FULL_WIDTH, PINYIN, Sign, letter_and_marks, marks, signs
from ..font.bearings import spaced
from ..font.outline import CANVAS_UNITS, CENTRE, EM, Outline
from ..font.tracers import tracer
from ..strokes.batch import lengths
from .hand import Hand
from .nib import ruled
from .unevenness import wavered

MOST_LEAN, MOST_CLIMB = 0.2, 0.12
DOT, DOT_SPREAD = 0.03, 1.1  # the longest line that is a dot, in canvas sides; pixels
WIDEST_PEN, WIDEST_IN_CIRCLE = 3.6, 2.6  # canvas pixels; beyond it e, 。 and ⑧ fill in
LEVEL = "—―…"  # they join their neighbours, so they do not lean
SPANNING, OVERHANG = "—―", 20
STOPS, TALL_STOPS = "，。、．", "：；！？"  # which Taiwan sets in the middle of the em
THINNEST = 0.88  # of the pen's radius
MARK_GAP = 55  # font units
HIGHEST = 930


def letter(hand: Hand, chars: str, own: Mapping[str, Outline], traditional: bool) -> dict[str, Outline]:
    """`own` are the writer's signs, at their size and height. What derives from one, as ā from a, keeps it."""
    if "i" in own and len(own["i"].ends) == 2:
        own = {"ı": max(own["i"].contours(), key=lambda contour: contour.size[1]), **own}
    sources = {char: _source(char, own) for char in chars}
    bases = {letter_and_marks(source)[0] if source in PINYIN else source for source in sources.values()}
    accents = marks() if set(chars) & set(PINYIN) else {}
    drawn = _drawn(hand, {char: signs()[char] for char in sorted(bases - own.keys())} | accents) | dict(own)
    return {char: _placed(char, source, drawn, _lean(hand), traditional) for char, source in sources.items()}


def _source(char: str, own: Mapping[str, Outline]) -> str:
    """The character whose shape this one has."""
    like = ALIASES.get(char) or (FULL_WIDTH.get(char) if FULL_WIDTH.get(char, "").isalnum() else None)
    return char if char in own else like or char


def _placed(char: str, source: str, drawn: Mapping[str, Outline], lean: float, traditional: bool) -> Outline:
    if source not in drawn:
        base, accents = letter_and_marks(source)
        return _accented(spaced(drawn[base], lean), [drawn[accent] for accent in accents], lean)
    outline, standard = drawn[source], signs()[char]
    if not standard.full_width:
        return spaced(outline, lean)
    x, y = EM * (standard.points.min((0, 1)) + standard.points.max((0, 1))) / 2
    if char in SPANNING:
        outline = outline.scaled(((EM + 2 * OVERHANG) / outline.size[0], 1))
    if traditional and char in STOPS + TALL_STOPS:
        x, y = CENTRE[0], CENTRE[1] if char in STOPS else y
    return outline.centred_on((x, outline.centre[1] if source.isascii() else y), EM)


def _accented(outline: Outline, accents: list[Outline], lean: float) -> Outline:
    if (lack := max(accent.size[0] for accent in accents) - outline.advance) > 0:  # ī
        outline = outline.shifted((lack / 2, 0), round(outline.advance + lack))
    middle = outline.centre
    for accent in accents:
        room = max(HIGHEST - outline.box[1, 1] - MARK_GAP, 60)
        accent = accent.scaled(min(1, room / accent.size[1]))
        y = outline.box[1, 1] + MARK_GAP + accent.size[1] / 2
        outline += accent.centred_on((middle[0] + lean * (y - middle[1]), y))
    return outline


def _drawn(hand: Hand, wanted: Mapping[str, Sign]) -> dict[str, Outline]:
    if not wanted:
        return {}
    lines = [_in_hand(hand, char, sign) for char, sign in wanted.items()]
    centres = [(points.min((0, 1)) + points.max((0, 1))) / 2 for points in lines]
    on_canvas = [(points - centre) / CANVAS_UNITS * (1, -1) for points, centre in zip(lines, centres, strict=True)]
    points = torch.from_numpy(np.concatenate(on_canvas)).float()
    owner = torch.repeat_interleave(torch.tensor(list(map(len, lines))))
    widest = torch.tensor([WIDEST_IN_CIRCLE if char in CIRCLED else WIDEST_PEN for char in wanted])
    radii = (widest * max(1, hand.options.heaviness) ** 0.5).clamp(max=hand.nib.radius)
    # A brush's hairlines suit hanzi, whose other strokes carry them. A letter is all one line.
    fields = np.maximum(hand.mark(points, owner, radii), ruled(points, owner, THINNEST * radii).numpy())
    for glyph, char in enumerate(wanted):
        own, radius = points[owner == glyph], radii[glyph, None]
        if char in SPANNING:
            fields[glyph] = _line(own, radius)
        elif len(dots := own[lengths(own) < DOT]):  # where the pen rests, the ink spreads
            fields[glyph] = np.maximum(fields[glyph], _line(dots, radius + DOT_SPREAD))
    traced = zip(wanted, tracer(hand.options.tracer)(fields, 1), centres, strict=True)
    return {char: outline.shifted(centre - CENTRE) for char, outline, centre in traced}


def _in_hand(hand: Hand, char: str, sign: Sign) -> np.ndarray:
    """The sign's lines in font units. Letters take the climb of the hand's level strokes, and its unsteadiness."""
    points = sign.points * EM
    if char.isalnum():
        points = wavered(points, char, hand.options.seed, 1 - hand.options.neatness)
        climb = np.clip(-float(hand.slant[0, 1]), -MOST_CLIMB, MOST_CLIMB)
        points[..., 1] += climb * (points[..., 0] - points[..., 0].mean())
    points[..., 0] += _lean(hand) * (char not in LEVEL) * (points[..., 1] - CENTRE[1])
    return points


def _line(points: Tensor, radius: Tensor) -> np.ndarray:
    return ruled(points, torch.zeros(len(points), dtype=torch.long), radius)[0].numpy()


def _lean(hand: Hand) -> float:
    return float(np.clip(-float(hand.slant[1, 0]), -MOST_LEAN, MOST_LEAN))
