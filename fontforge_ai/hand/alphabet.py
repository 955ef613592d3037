"""Every outline of a font: the writer's own glyphs, the generated ones, the signs and the alternates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import torch

from ..characters.charsets import is_hanzi
from ..characters.frequency import is_often_repeated
from ..characters.signs import signs
from ..characters.skeletons import stroke_counts
from ..font.outline import CENTRE, EM, Outline
from ..font.repertoire import Repertoire
from ..font.tracers import tracer
from ..parallel import parallel_map
from ..progress import Advance, Progress, silent
from .hand import Hand
from .lettering import letter
from .screening import Screened
from .unevenness import jostled
from .written import own_outlines

BATCH = 160  # characters laid out together
USUAL_GAP, CANVAS_FILL = 0.2, 0.76  # ems: between hanzi, and what a typical one fills as it comes from the canvas


@dataclass(frozen=True)
class Alphabet:
    repertoire: Repertoire
    generated: str  # hanzi
    redrawn: str  # those of them that failed the check at first


@dataclass(frozen=True)
class Order:
    """What to write."""

    chars: str
    traditional: bool = False
    takes: Mapping[str, int] = field(default_factory=dict)  # which attempt to use; after the first, never own ink


def write_alphabet(hand: Hand, screened: Screened, order: Order, progress: Progress = silent) -> Alphabet:
    wanted = dict.fromkeys(order.chars)
    redone = {char for char, take in order.takes.items() if take and hand.knows(char)}
    best = {c: sample for c, sample in screened.best.items() if (c in wanted and c not in redone) or not is_hanzi(c)}
    own = dict(zip(best, own_outlines(hand, screened, list(best.values())), strict=True))
    generated = "".join(char for char in wanted if hand.knows(char) and char not in own)
    hanzi, redrawn = write_hanzi(hand, generated, order.takes, partial(progress, "Writing"))
    hanzi |= {char: jostled(hanzi[char], char, order.takes[char]) for char in redone.intersection(hanzi)}
    hanzi |= {char: outline for char, outline in own.items() if is_hanzi(char)}
    alternates = _alternates(hand, screened, "".join(hanzi), progress)
    own_signs = {char: outline for char, outline in own.items() if char not in hanzi}
    lettered = write_signs(hand, "".join(wanted), own_signs, order.traditional)
    sized = partial(_in_em, hand.options.spacing)
    repertoire = Repertoire(
        lettered | {char: sized(outline) for char, outline in hanzi.items()},
        {char: list(map(sized, forms)) for char, forms in alternates.items()},
        "".join(sorted(char for char in own if char in hanzi or char in lettered)),
        order.traditional,
    )
    return Alphabet(repertoire, generated, redrawn)


def write_hanzi(
    hand: Hand, chars: str, takes: Mapping[str, int], advance: Advance = lambda share: None
) -> tuple[dict[str, Outline], str]:
    """The outlines, and the characters that were drawn again."""

    @torch.inference_mode()
    def write(job: tuple[str, int]) -> tuple[dict[str, Outline], str]:
        writing = hand.write(*job)
        return dict(zip(job[0], tracer(hand.options.tracer)(writing.fields, 1), strict=True)), writing.redrawn

    # Like stroke counts go together, so that attention is not spent on padding.
    ordered = [chars[index] for index in np.argsort(stroke_counts(chars), kind="stable")]
    jobs = [
        (batch, take)
        for take in sorted({0, *takes.values()})
        for batch in _batches([char for char in ordered if takes.get(char, 0) == take])
    ]
    outlines: dict[str, Outline] = {}
    redrawn = ""
    for written, failed in parallel_map(write, jobs):
        outlines |= written
        redrawn += failed
        advance(len(outlines) / len(chars))
    return outlines, redrawn


def write_signs(hand: Hand, chars: str, own: Mapping[str, Outline], traditional: bool) -> dict[str, Outline]:
    batches = _batches([char for char in chars if char in signs()])
    lettered = parallel_map(lambda batch: letter(hand, batch, own, traditional), batches)
    return {char: outline for batch in lettered for char, outline in batch.items()}


def _alternates(hand: Hand, screened: Screened, chars: str, progress: Progress) -> dict[str, list[Outline]]:
    """The writer's other samples of a character come first."""
    if not (count := hand.options.variants - 1):
        return {}
    forms: dict[str, list[Outline]] = {char: [] for char in chars if hand.knows(char) and is_often_repeated(char)}
    again = [sample for char in chars for sample in screened.ranked.get(char, [])[1 : 1 + count]]
    for sample, outline in zip(again, own_outlines(hand, screened, again), strict=True):
        forms.setdefault(sample.char, []).append(outline)
    for take in range(1, count + 1):
        lacking = [char for char, made in forms.items() if len(made) < take]
        known = "".join(filter(hand.knows, lacking))
        made, _ = write_hanzi(hand, known, dict.fromkeys(known, take), partial(progress, f"Writing variant {take + 1}"))
        for char in lacking:
            forms[char].append(jostled(made.get(char) or forms[char][0], char, hand.options.seed + take))
    return forms


def _in_em(spacing: float, outline: Outline) -> Outline:
    """The advance stays one em, so the gap between hanzi is set by their size."""
    reach = np.abs(outline.box - CENTRE).max()
    return outline.scaled(min((1 - spacing * USUAL_GAP) / CANVAS_FILL, EM / 2 / reach))


def _batches(chars: Sequence[str]) -> Iterator[str]:
    return ("".join(chars[start : start + BATCH]) for start in range(0, len(chars), BATCH))
