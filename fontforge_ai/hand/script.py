"""Where a hand puts its strokes: the layout's prediction, the writer's slips, and the glyph's size."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from ..characters.frequency import frequency_ranks
from ..glyphs.canvas import LARGEST, PEN_ALLOWANCE
from ..model.habits import trust
from ..model.layout import Layout, Manner
from ..strokes.batch import Strokes
from ..strokes.spacing import spaced
from .slips import Slips, learn_slips
from .specimens import Specimens

# The layout predicts the likeliest strokes, which lie nearer to the average hand than any real writer does. So
# habits are enlarged and slips are added, by up to these shares.
EMPHASIS, SLIPS = 0.65, 0.6
STRONG = 0.035  # canvas sides
FLUENCY = {500: 1, 1500: 0.4}  # by frequency rank: people write, and read, rare characters with more care
DOUBT = 0.4  # people keep to their habits more than the invented hands of training do
FOLDS = 6
FLATTEST = 0.15  # added to a box's sides before they are compared, since 一 has no height


@dataclass(frozen=True)
class Draft:
    plain: Strokes  # the average hand, at this one's slant
    free: Strokes

    @classmethod
    def spaced(cls, plain: Strokes, free: Strokes, clearance: float) -> Self:
        """With the gaps of `free` kept near those of `plain`."""
        return cls(plain, spaced(free, plain, clearance).centred(LARGEST - PEN_ALLOWANCE))


@dataclass(frozen=True)
class Script:
    layout: Layout
    style: Tensor
    manner: Manner
    samples: int
    slips: Slips
    size_law: Tensor  # (2, 2) from `_complexity` to the log of real over predicted width and height

    def draft(self, chars: str, neatness: float, seed: int, clearance: float) -> Draft:
        content = self.layout.read(chars)
        average, likeliest = content.average, self.layout(content, self.style, self.manner)
        plain = average.points + average.points @ self.manner.slant
        box = _box_by(self.size_law, likeliest)
        habits = likeliest.points - plain
        emphasis = EMPHASIS * (30 / self.samples) ** 0.2 * _restraint(habits, average) * habits
        fluency = np.interp(frequency_ranks(chars), list(FLUENCY), list(FLUENCY.values()))
        liberty = (1 - neatness) * torch.from_numpy(fluency).to(plain)[average.owner, None, None]
        free = _fitted_to(box, likeliest.moved(likeliest.points + liberty * emphasis))
        free = free.moved(free.points + liberty * SLIPS * self.slips.drawn_for(chars, free, seed))
        return Draft.spaced(_fitted_to(box, average.moved(plain)), free, clearance)


def learn_script(layout: Layout, specimens: Specimens) -> Script:
    lesson = _Lesson(layout, specimens)
    expected, written = lesson.cross_predicted(), lesson.written
    size_law = _size_law(expected, written)
    expected = _fitted_to(_box_by(size_law, expected), expected)
    slips = learn_slips(expected, written, trust(lesson.errors))
    return Script(layout, *lesson.learned_from(lesson.glyphs), len(written), slips, size_law)


def refitted(layout: Layout, specimens: Specimens) -> Specimens:
    """Fitted again from how this hand would write them, which is a nearer start than the skeleton."""
    return specimens.refitted(_Lesson(layout, specimens).cross_predicted().to(torch.device("cpu")))


def inferred(layout: Layout, specimens: Specimens) -> tuple[Tensor, Manner]:
    lesson = _Lesson(layout, specimens)
    return lesson.learned_from(lesson.glyphs)


class _Lesson:
    def __init__(self, layout: Layout, specimens: Specimens) -> None:
        self.layout, self.content = layout, layout.read(specimens.chars)
        self.written = specimens.fit.strokes.to(self.content.hidden.device)
        self.errors = specimens.fit.stroke_errors_of(torch.arange(len(self.written))).to(self.written.points)
        self.glyphs = torch.arange(len(self.written), device=self.errors.device)

    def learned_from(self, known: Tensor) -> tuple[Tensor, Manner]:
        strokes = self.written.strokes_of(known)
        points, errors = self.written.points[strokes], self.errors[strokes]
        posterior, manner = self.layout.infer(self.content.select(known), points, errors, DOUBT)
        return posterior.mean.mean(0), manner

    def cross_predicted(self) -> Strokes:
        """Each sample as the others predict it. A lone sample has to predict itself."""
        points, glyphs = torch.empty_like(self.written.points), self.glyphs
        for fold in range(min(FOLDS, len(glyphs))):
            asked, known = glyphs[glyphs % FOLDS == fold], glyphs[(glyphs % FOLDS != fold) | (len(glyphs) == 1)]
            made = self.layout(self.content.select(asked), *self.learned_from(known))
            points[self.written.strokes_of(asked)] = made.points
        return self.written.moved(points)


def _restraint(departures: Tensor, strokes: Strokes) -> Tensor:
    """Near 1 for a glyph that keeps close to the average hand, and a half for one that departs by STRONG."""
    power = strokes.total(departures.square().sum(2).mean(1)) / strokes.counts
    return 1 / (1 + power / STRONG**2)[strokes.owner, None, None]


def _size_law(expected: Strokes, written: Strokes) -> Tensor:
    """Some people give every character the same room, and others let it grow with its strokes."""
    x, y = _complexity(expected), (_box(written) / _box(expected)).log()
    return torch.linalg.solve(x.T @ x + torch.diag(x.new_tensor([0.2, 1.5])), x.T @ y)


def _box_by(size_law: Tensor, predicted: Strokes) -> Tensor:
    return _box(predicted) * (_complexity(predicted) @ size_law).exp()


def _complexity(strokes: Strokes) -> Tensor:
    density = (strokes.counts.clamp(3, 18) / 9).log()
    return torch.stack([torch.ones_like(density), density], 1)


def _box(strokes: Strokes) -> Tensor:
    return strokes.boxes(strokes.owner)[1][strokes.order == 0] + FLATTEST


def _fitted_to(box: Tensor, strokes: Strokes) -> Strokes:
    return strokes.moved(strokes.points * (box / _box(strokes))[strokes.owner, None]).centred(LARGEST - PEN_ALLOWANCE)
