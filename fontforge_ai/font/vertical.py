"""The forms that punctuation takes in vertical text."""

from collections.abc import Mapping

from ..characters.signs import SMALL_KANA
from .outline import Outline

QUARTER_TURN = ((0, 1), (-1, 0))  # clockwise
TURNED = "（）《》〈〉「」『』【】〔〕〖〗［］｛｝—–―…～〜ー＿"
AS_CORNERS = dict(zip("“”‘’", "『』「」", strict=True))  # vertical text has no curly quotes
# Mainland stops go to the top right, and its other marks to the right. Taiwan's stay in the middle.
PLACES = dict.fromkeys("，。、．", (760, 680)) | dict.fromkeys("：；", (760, 540)) | dict.fromkeys("！？", (720, 400))
SMALL_KANA_SHIFT = (110, 160)


def vertical_forms(outlines: Mapping[str, Outline], traditional: bool) -> dict[str, Outline]:
    sources = {char: char for char in TURNED} | AS_CORNERS
    forms = {char: outlines[like].mapped(QUARTER_TURN) for char, like in sources.items() if like in outlines}
    forms |= {char: outlines[char].shifted(SMALL_KANA_SHIFT) for char in SMALL_KANA if char in outlines}
    if not traditional:
        forms |= {char: outlines[char].centred_on(place) for char, place in PLACES.items() if char in outlines}
    return {char: forms[char] for char in sorted(forms) if char in outlines}
