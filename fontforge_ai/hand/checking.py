"""Keep wrong characters out: check each drawn glyph, and draw the failures again nearer to the skeleton."""

import numpy as np
import torch
from torch import Tensor

from ..model.reader import Reader
from ..model.recogniser import VIEW
from ..strokes.batch import Strokes, chars_at
from ..strokes.fields import even_line
from ..strokes.relations import BATCH_STROKES, strain
from ..strokes.rivals import rivalry
from .script import Draft

DOUBTFUL_STRAIN, WRONG_STRAIN = 0.75, 1.2
WRONG_RIVALRY = 0.45  # C is not asked about these: it cannot tell 未 from 末 either
TOLERATED_DOUBT = 2.5  # nats by which C may prefer another character
RETREATS = (0.25, 0.5, 0.75, 1.0)  # shares of the way back from the free drawing to the plain one


def corrected(chars: str, draft: Draft, reader: Reader) -> tuple[Strokes, str]:
    """The freest strokes that pass, at worst the skeleton's own, and the characters that had to be drawn again."""
    strokes = draft.free.moved(draft.free.points.clone())
    failed = first_failed = wrong(chars, strokes, reader).nonzero()[:, 0]
    for retreat in RETREATS:
        if len(failed):
            again = strokes.strokes_of(failed)
            strokes.points[again] = draft.free.points[again].lerp(draft.plain.points[again], retreat)
            failed = failed[wrong(chars_at(chars, failed), strokes.select(failed), reader)]
    if len(failed):
        strokes.points[strokes.strokes_of(failed)] = Strokes.standard(chars_at(chars, failed)).points.to(strokes.points)
    return strokes, chars_at(chars, first_failed)


def wrong(chars: str, strokes: Strokes, reader: Reader) -> Tensor:
    """Whether each glyph breaks its skeleton's relations, or strains them and is misread by C."""
    standard = Strokes.standard(chars).points.to(strokes.points)
    strains, rivalries = strokes.points.new_zeros(2, len(chars))
    for glyphs, chosen in strokes.alike(BATCH_STROKES):
        strains[glyphs] = strain(strokes.points[chosen], standard[chosen])
        rivalries[glyphs] = rivalry(chars_at(chars, glyphs), strokes.points[chosen])
    failed = (strains > WRONG_STRAIN) | (rivalries > WRONG_RIVALRY)
    # C does not know the rarest characters, and so cannot speak for them.
    failed |= (strains > DOUBTFUL_STRAIN) & failed.new_tensor([char not in reader.numbers for char in chars])
    doubtful = (~failed & (strains > DOUBTFUL_STRAIN)).nonzero()[:, 0]
    if len(doubtful):
        asked = strokes.select(doubtful)
        ink = even_line(asked.points, asked.owner, torch.ones_like(strains[doubtful]), VIEW)
        odds = reader.log_odds((255 * ink).byte().cpu().numpy()).numpy()
        own = odds[np.arange(len(odds)), [reader.numbers[char] for char in chars_at(chars, doubtful)]]
        failed[doubtful] = torch.from_numpy(odds.max(1) - own > TOLERATED_DOUBT).to(failed)
    return failed
