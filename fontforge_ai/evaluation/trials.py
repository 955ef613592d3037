"""One face's real glyphs, and each method's attempt at them."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..glyphs.canvas import inked
from ..hand.learning import by_adaptation, by_inference
from ..hand.options import Options
from ..model.reader import Reader
from ..training.bank import BankFace
from .baseline import borrowed, by_nearness
from .report import ADAPTED, INFERRED, NEAREST, REAL
from .splits import Split

BATCH = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trial:
    method: str
    samples: int
    canvases: np.ndarray


def targets_of(face: BankFace, split: Split, seen: str) -> str:
    """Seen characters and then unseen ones. Every method must be able to give each, the baseline too."""
    references = split.references(face)
    lent = {char for other in references or [face] for char in other.chars}
    chars = [char for char in face.chars_at(face.find(split.targets)) if char in lent]
    return "".join("".join(c for c in chars if (c in seen) == side)[: split.most_targets] for side in (True, False))


def trials(
    reader: Reader, face: BankFace, chars: str, split: Split, shots: Sequence[int], seed: int
) -> Iterator[Trial]:
    """The check is left out: it asks C, and so would flatter the content accuracy."""
    yield Trial(REAL, 0, face.canvases(face.find(chars)))
    available = face.find(split.samples)
    for count in shots:
        if count > len(available):
            log.warning(
                "%s has only %d sample characters, and is left out at %d.", face.entry.name, len(available), count
            )
            continue
        specimens = face.specimens(available[:count])
        if references := split.references(face):
            yield Trial(NEAREST, count, borrowed(chars, by_nearness(specimens.chars, specimens.canvases, references)))
        for method, generate in (
            (INFERRED, by_inference(reader.model, specimens)),
            (ADAPTED, by_adaptation(reader, specimens, Options(seed=seed))),
        ):
            batches = (chars[start : start + BATCH] for start in range(0, len(chars), BATCH))
            yield Trial(method, count, np.concatenate([inked(generate(batch)) for batch in batches]))
