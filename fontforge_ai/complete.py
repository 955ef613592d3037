"""Complete a font: learn its hand from its own glyphs, and add the characters that it lacks."""

import unicodedata
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from fontTools.ttLib import TTFont

from .characters.charsets import is_hanzi
from .characters.frequency import frequency_ranks
from .characters.signs import FULL_WIDTH, PINYIN, is_proportional
from .characters.skeletons import drawable
from .characters.variants import is_traditional
from .errors import InputError
from .files import write_bytes
from .font.coverage import measure_coverage
from .font.extension import Setting, check_extensible, extended
from .font.naming import Identity
from .font.outline import CANVAS_UNITS, CENTRE, EM, Outline
from .font.proof import draw_proof
from .font.repertoire import SPACES
from .font.tables import written_chars
from .font.trace import trace
from .glyphs.canvas import SIDE, to_canvas
from .glyphs.faces import EM_PIXELS, Rasterizer
from .glyphs.opening import open_fonts, readable_font
from .glyphs.sample import Sample
from .hand.alphabet import write_hanzi, write_signs
from .hand.hand import Hand
from .hand.learning import learn_hand
from .hand.options import Options
from .hand.screening import Screened, screen
from .model.reader import Reader
from .progress import Progress
from .request import MadeFont, Request

MOST_SAMPLES = 300
BASE_LETTERS = {unicodedata.normalize("NFD", char)[0] for char in PINYIN} | set(
    filter(str.isalnum, FULL_WIDTH.values())
)


@dataclass(frozen=True)
class PartialFont:
    path: Path
    font: TTFont
    mapped: set[str]
    ours: bool
    written: str  # the characters to learn from

    @classmethod
    def opened(cls, path: Path) -> Self:
        font, *others = open_fonts(path)
        if others:
            raise InputError(f"{path} is a collection of {1 + len(others)} fonts. Extract the one to complete.")
        with readable_font(path):
            mapped, noted = set(map(chr, font.getBestCmap() or ())), written_chars(font)
            ours = noted is not None and "fontforge-ai" in (font["name"].getDebugName(13) or "")
        return cls(path, font, mapped, ours, noted or "".join(sorted(filter(is_hanzi, mapped))))

    def lacking(self, chars: str) -> str:
        """A character that is mapped to a blank or a placeholder counts too."""
        return measure_coverage(self.path, self.mapped, chars).missing

    def samples(self) -> list[Sample]:
        """The commonest characters, since a font's makers drew those with most care."""
        known = "".join(char for char in self.written if char in drawable())
        common = "".join(known[index] for index in np.argsort(frequency_ranks(known), kind="stable"))
        unusable = set(self.lacking(common[: 10 * MOST_SAMPLES]))
        chars = [char for char in common[: 10 * MOST_SAMPLES] if char not in unusable][:MOST_SAMPLES]
        if not chars:
            raise InputError(f"{self.path} has no Chinese characters to learn a style from.")
        return [Sample(char, self._rasterizer.draw(char), str(self.path), str(self.path)) for char in chars]

    def additions(
        self, hand: Hand, screened: Screened, chars: str, traditional: bool, progress: Progress
    ) -> tuple[dict[str, Outline], Setting, str]:
        """Outlines in the font's own units, how its hanzi sit, and the characters that were drawn again."""
        hand, setting = replace(hand, faintest=0), Setting.of(self.font, screened.specimens.chars)
        known = "".join(filter(hand.knows, chars))
        hanzi, redrawn = write_hanzi(hand, known, {}, lambda share: progress("Writing", share))
        units = self.font["head"].unitsPerEm / EM
        size = units * EM * screened.resolutions[str(self.path)] / EM_PIXELS / CANVAS_UNITS
        letters = sorted(BASE_LETTERS - set(self.lacking("".join(BASE_LETTERS))))
        signs = write_signs(hand, chars, {char: self._traced(char) for char in letters}, traditional)
        outlines = {c: o.scaled(size).shifted(setting.centre - CENTRE, setting.advance) for c, o in hanzi.items()}
        for char, outline in signs.items():
            if is_proportional(char):
                outlines[char] = outline.scaled(units, (0, 0)).shifted((0, 0), round(units * outline.advance))
            else:
                fitted = outline.scaled(setting.advance / EM)
                outlines[char] = fitted.shifted(
                    (setting.advance / 2, setting.centre[1]) - np.array(CENTRE), setting.advance
                )
        return outlines, setting, redrawn

    @cached_property
    def _rasterizer(self) -> Rasterizer:
        return Rasterizer.of_file(self.path)

    def _traced(self, char: str) -> Outline:
        """One of the font's letters, for the accented and full-width ones to be made from."""
        ink, ems = self._rasterizer.draw(char), EM / self.font["head"].unitsPerEm
        scale = min(EM / EM_PIXELS / CANVAS_UNITS, 0.98 / max(ink.shape))
        (outline,) = trace(to_canvas(ink, scale, 2 * SIDE)[None] / 255 - 0.5, 2)
        return outline.centred_on(ems * Setting.of(self.font, char).centre)


def complete_font(
    partial: PartialFont, reader: Reader, options: Options, request: Request, progress: Progress
) -> MadeFont:
    destination, font = request.destination, partial.font
    check_extensible(font, partial.path, destination.suffix)
    screened, traditional = screen(partial.samples()), is_traditional(partial.written)
    hand, lacking = learn_hand(reader, screened.specimens, options), partial.lacking(request.wanted(traditional))
    outlines, setting, redrawn = partial.additions(hand, screened, lacking, traditional, progress)
    if not outlines:
        unknown = f" It lacks only {lacking[:30]}, which cannot be drawn." * bool(lacking)
        raise InputError(f"There is nothing to add to {partial.path}.{unknown} Ask for more with --charset.")
    for space in SPACES.keys() - partial.mapped:
        outlines[space] = replace(
            SPACES[space], advance=SPACES[space].advance * setting.advance // SPACES["\u3000"].advance
        )
    name = request.name or font["name"].getBestFamilyName() or partial.path.stem
    completed = extended(
        font, outlines, setting, partial.written, Identity(name, datetime.now(UTC)), bool(request.name)
    )
    destination.save([completed], [], name)
    write_bytes(destination.proof, draw_proof(completed, partial.mapped | outlines.keys(), screened.samples))
    generated, missing = "".join(filter(hand.knows, lacking)), "".join(c for c in lacking if c not in outlines)
    return MadeFont(
        destination.paths, destination.proof, name, screened.samples, partial.written, generated, redrawn, missing, True
    )
