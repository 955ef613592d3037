"""Which font families are kept out of training."""

import random
from collections.abc import Collection, Sequence

from ..errors import InputError
from .bank import BankFace


def check_families(faces: Sequence[BankFace], families: Collection[str]) -> None:
    known = sorted({face.entry.family for face in faces})
    if unknown := sorted(set(families) - set(known)):
        raise InputError(f"No family is called {', '.join(unknown)}. The families are {', '.join(known)}.")


def split_faces(faces: Sequence[BankFace], families: Collection[str]) -> tuple[list[BankFace], list[BankFace]]:
    """Training and held-out faces. With no `families` named, a tenth are held out, if there are at least three."""
    known = sorted({face.entry.family for face in faces})
    if set(families) >= set(known):
        raise InputError("Every family is held out, which leaves nothing to train on.")
    if not families and len(known) >= 3:
        families = random.Random(0).sample(known, max(1, len(known) // 10))
    return [f for f in faces if f.entry.family not in families], [f for f in faces if f.entry.family in families]
