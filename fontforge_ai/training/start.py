"""The model that training starts from: a trained one, or a new one with the shipped recogniser."""

from collections.abc import Sequence
from pathlib import Path

import torch

from ..characters.code import Coding
from ..characters.skeletons import drawable
from ..errors import InputError
from ..model.file import load_model
from ..model.networks import MODELS, Dimensions, Model
from .bank import FEWEST_GLYPHS, BankFace
from .options import CODES, GENERATORS, SHIPPED, Course


def earlier_model(start: str | Path | None) -> Model | None:
    return None if start is None else load_model(None if start == SHIPPED else Path(start))


def design_of(earlier: Model | None, generator: str | None, code: str | None) -> tuple[str, str]:
    """The generator and the code, which a trained model cannot change."""
    if earlier is None:
        return generator or GENERATORS[0], code or CODES[0]
    for name, asked, own in ("generator", generator, earlier.generator), ("code", code, earlier.coding.kind):
        if asked not in (None, own):
            raise InputError(f"The model to continue from has the {own} {name}, not the {asked} one.")
    return earlier.generator, earlier.coding.kind


def teachable(faces: Sequence[BankFace], chars: str | None, course: Course, earlier: Model | None) -> list[BankFace]:
    """Each face's glyphs of `chars` that this model can learn from."""
    wanted = set(chars or (char for face in faces for char in face.chars))
    if earlier and course.generator == "pixel":
        wanted = set(filter(earlier.coding.covers, wanted))
    faces = [face.restricted(wanted, fitted=course.generator == "stroke") for face in faces]
    if not (faces := [face for face in faces if len(face.chars) >= FEWEST_GLYPHS]):
        check_charset("".join(wanted), course)
        raise InputError(f"No face has {FEWEST_GLYPHS} or more characters that this model can learn.")
    return faces


def check_charset(chars: str, course: Course) -> None:
    if len(drawable().intersection(chars)) >= FEWEST_GLYPHS:
        return
    if course.generator == "stroke":
        raise InputError(
            f"The stroke generator needs {FEWEST_GLYPHS} or more Chinese characters in the charset. "
            "For digits, letters or kana, use --generator pixel."
        )
    if course.new_recogniser:
        raise InputError(f"A new recogniser needs {FEWEST_GLYPHS} or more Chinese characters in the charset.")


def starting_model(earlier: Model | None, faces: Sequence[BankFace], course: Course) -> Model:
    chars = "".join(sorted({char for face in faces for char in face.chars}))
    torch.manual_seed(course.seed)
    model = earlier or MODELS[course.generator](Dimensions(), Coding.for_chars(course.code, chars))
    if not earlier and not course.new_recogniser:
        model.recogniser = load_model().recogniser
    model.characters = "".join(sorted({*model.characters, *chars}))
    model.families = sorted({*model.families, *(name for face in faces for name in face.names)})
    return model
