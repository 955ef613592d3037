"""The answer that needs no model: the font that is nearest to the samples, unchanged."""

from collections.abc import Sequence

import numpy as np

from ..training.bank import BankFace


def by_nearness(chars: str, canvases: np.ndarray, faces: Sequence[BankFace]) -> list[BankFace]:
    """The faces by their mean L1 distance from these glyphs, over the characters that they have."""

    def distance(face: BankFace) -> float:
        shared = [char in face.chars for char in chars]
        return (
            np.abs(face.canvases(face.find(chars)) - canvases[shared].astype(float)).mean() if any(shared) else np.inf
        )

    return sorted(faces, key=distance)


def borrowed(chars: str, faces: Sequence[BankFace]) -> np.ndarray:
    """Each character from the first of the faces that has it."""
    lenders = (next(face for face in faces if char in face.chars) for char in chars)
    return np.concatenate([face.canvases(face.find(char)) for face, char in zip(lenders, chars, strict=True)])
