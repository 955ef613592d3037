"""A hand of the pixel generator."""

import copy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ..glyphs.canvas import inked, pen_radius
from ..model.habits import fit_slant
from ..model.networks import PixelModel
from ..model.pixel import PixelGenerator, enlarged, pixel_surprise
from ..model.reader import Reader
from ..strokes.batch import Strokes, chars_at
from .checking import corrected
from .hand import Hand, Writing
from .nib import Nib, ruled
from .options import Options
from .script import Draft
from .specimens import Specimens
from .tuning import tune

LOGITS_PER_PIXEL = 0.5  # about how steeply the logits cross the ink's edge
TUNING_BATCH, TUNING_RATE = 16, 5e-4
SURE = 0.9  # C's probability for the character, below which G's glyph is not trusted


@dataclass(frozen=True)
class PixelHand(Hand):
    generator: PixelGenerator
    style: Tensor
    known: frozenset[str]

    def knows(self, char: str) -> bool:
        return char in self.known and char in self.reader.numbers

    def attempt(self, chars: str) -> np.ndarray:
        return pixel_fields(self.generator, self.style, chars)

    def write(self, chars: str, take: int = 0) -> Writing:
        """G has no strokes to mend, so a glyph that C doubts gives way to its skeleton at the hand's slant."""
        fields, plain = self.attempt(chars), self._plain(chars)
        canvases = inked(fields)
        numbers = [self.reader.numbers[char] for char in chars]
        failed = self.reader.log_odds(canvases)[range(len(chars)), numbers].exp().numpy() < SURE
        radii = self.nib.radii(plain)
        fields += (radii.numpy() - [pen_radius(ink) for ink in canvases]).clip(-0.5, 2)[:, None, None]
        fields[failed] = ruled(plain.points, plain.owner, radii).numpy()[failed]
        return Writing(fields, "".join(np.array(list(chars))[failed]))

    def mark(self, points: Tensor, owner: Tensor, radii: Tensor) -> np.ndarray:
        return ruled(points, owner, radii).numpy()

    def rewrite(self, chars: str, written: Strokes) -> Writing:
        strokes, redrawn = corrected(chars, Draft.spaced(self._plain(chars), written, self.nib.clearance), self.reader)
        return Writing(ruled(strokes.points, strokes.owner, self.nib.radii(strokes)).numpy(), redrawn)

    def _plain(self, chars: str) -> Strokes:
        standard = Strokes.standard(chars)
        return standard.moved(standard.points + standard.points @ self.slant).centred(0.9)


def learn_pixel_hand(model: PixelModel, reader: Reader, specimens: Specimens, options: Options) -> PixelHand:
    fit = specimens.fit
    slant = fit_slant(Strokes.standard(specimens.chars).points, fit.strokes.points, fit.stroke_error)
    nib = Nib.measured(specimens).unblurred(specimens.blur)
    style = pixel_styles(model, specimens).mean(0)
    generator = tuned_generator(model, specimens, style, options.seed)
    return PixelHand(reader, options, nib, slant, generator, style, frozenset(model.characters))


def pixel_styles(model: PixelModel, specimens: Specimens) -> Tensor:
    return model.pixel_style(specimens.ink(model.device), specimens.chars).mean


def pixel_fields(generator: PixelGenerator, style: Tensor, chars: str) -> np.ndarray:
    return (enlarged(generator(chars, style.expand(len(chars), -1))) / LOGITS_PER_PIXEL).cpu().numpy()


def tuned_generator(model: PixelModel, specimens: Specimens, style: Tensor, seed: int) -> PixelGenerator:
    """Only the deconvolutions are tuned: the dense layers hold the characters, and would forget them."""
    known = torch.tensor([char in model.characters for char in specimens.chars])
    if not known.any():
        return model.pixel
    teachers, generator = specimens.select(known.nonzero()[:, 0]), copy.deepcopy(model.pixel)
    ink = teachers.ink(model.device)

    def surprise(glyphs: Tensor) -> Tensor:
        chars = chars_at(teachers.chars, glyphs)
        return pixel_surprise(generator(chars, style.expand(len(glyphs), -1)), ink[glyphs])

    parameters = [*generator.layers.parameters(), *generator.logits.parameters()]
    tune(parameters, surprise, len(ink), TUNING_BATCH, TUNING_RATE, seed)
    return generator
