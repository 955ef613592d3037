"""Which faces are tested, on which characters, from which samples."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from ..characters.charsets import load_charset
from ..characters.skeletons import drawable
from ..errors import InputError
from ..model.networks import Model
from ..training.bank import BankFace

SEEN_DRAWN, UNSEEN_DRAWN = 300, 50  # characters drawn from each font
TESTED = 50  # of the seen and of the unseen characters, in each face


@dataclass(frozen=True)
class Split:
    """Each face takes the first characters of these lists that it has. No character is in two of them."""

    tested: list[BankFace]
    trained: list[BankFace]  # the faces given that the model has seen
    samples: str
    targets: str
    spare: str  # the style classifier is fitted on these
    most_targets: int

    def references(self, face: BankFace) -> list[BankFace]:
        """The faces that a baseline may choose from."""
        return self.trained or [other for other in self.tested if other.entry.family != face.entry.family]


def default_chars(model: Model) -> str:
    """The commonest that the model has seen, and the commonest that it has not."""
    known, common = set(model.characters), load_charset(["common-3000", "standard-8105"])
    seen = "".join(dict.fromkeys(char for char in common + model.characters if char in known))
    unseen = "".join(char for char in common if char not in known and char in drawable())
    return seen[:SEEN_DRAWN] + unseen[: UNSEEN_DRAWN * bool(known & drawable())]


def split(
    model: Model, faces: Sequence[BankFace], fonts: Sequence[str], targets: str, samples: str, seed: int
) -> Split:
    """`fonts`, `targets` and `samples` are the user's choices, or empty."""
    if both := "".join(char for char in targets if char in samples):
        raise InputError(f"{both[:10]} cannot be both among the samples and among the characters to test.")
    learned = set(map(_plain, model.families))
    trained = [face for face in faces if learned.intersection(map(_plain, face.names))]
    tested = _named(faces, fonts) if fonts else [face for face in faces if face not in trained]
    if leaked := [face.entry.name for face in tested if face in trained]:
        raise InputError(f"The model was trained on the family of {', '.join(leaked)}. Test it on others.")
    if not tested:
        raise InputError("The model was trained on every one of these families. Give some fonts that it never saw.")
    coverage = Counter(chain.from_iterable(face.chars for face in tested))
    free = sorted(set(coverage) - set(targets + samples))
    random.Random(seed).shuffle(free)
    free.sort(key=lambda char: -coverage[char])
    known = set(model.characters)
    seen, unseen = ("".join(char for char in free if (char in known) == side) for side in (True, False))
    return Split(
        tested,
        trained,
        samples or seen[0::3],
        targets or seen[1::3] + unseen,
        seen[2::3],
        len(targets) or TESTED,
    )


def _named(faces: Sequence[BankFace], fonts: Sequence[str]) -> list[BankFace]:
    names = {face: set(map(_plain, face.names)) for face in faces}
    if unknown := [font for font in fonts if not any(_plain(font) in own for own in names.values())]:
        known = ", ".join(sorted({face.entry.family for face in faces}))
        raise InputError(f"No usable face or family is called {', '.join(unknown)}. The families are {known}.")
    return [face for face in faces if names[face].intersection(map(_plain, fonts))]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
