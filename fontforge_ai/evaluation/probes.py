"""The paper's test of disentanglement: how well the style vector alone tells the face, and the character."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from ..hand.learning import style_vectors
from ..model.networks import Model
from ..training.bank import BankFace
from .classifier import Classifier

MOST_CHARACTERS = 3000
FITTED_CHARACTERS = 100  # of each face, for the style probe
BATCH = 128


@dataclass(frozen=True)
class Probe:
    accuracy: float
    classes: int

    @property
    def chance(self) -> float:
        return 1 / self.classes


def probe(model: Model, faces: Sequence[BankFace], seed: int) -> dict[str, Probe]:
    """Style is fitted on some characters of every face, content on half the families. Each is tested on the rest."""
    known = set(model.characters)
    coverage = Counter(char for face in faces for char in face.chars if char in known)
    chosen = sorted(char for char, _ in coverage.most_common(MOST_CHARACTERS))
    families = sorted({face.entry.family for face in faces})
    for items in chosen, families:
        random.Random(seed).shuffle(items)
    vectors, rows = [], []
    for number, face in enumerate(faces):
        glyphs = face.find("".join(chosen))
        vectors += [style_vectors(model, face.specimens(batch)) for batch in glyphs.split(BATCH) if len(batch)]
        fitted, half = min(FITTED_CHARACTERS, len(glyphs) // 2), families.index(face.entry.family) % 2
        rows += [(number, ord(char), place < fitted, half) for place, char in enumerate(face.chars_at(glyphs))]
    if not rows:
        return {}
    features, (styles, contents, fits_style, fits_content) = torch.cat(vectors).numpy(), np.array(rows).T
    probes = {
        "style": _probe(features, styles, fits_style > 0),
        "content": _probe(features, contents, fits_content > 0),
    }
    return {name: found for name, found in probes.items() if found}


def _probe(features: np.ndarray, labels: np.ndarray, fitted: np.ndarray) -> Probe | None:
    tested = ~fitted & np.isin(labels, labels[fitted])
    if len(np.unique(labels[tested])) < 2:
        return None
    classify = Classifier.fitted(features[fitted], labels[fitted])
    return Probe(float(np.mean(classify(features[tested]) == labels[tested])), len(classify.classes))
