"""What speaks for a character's label, and whether that is enough. A wrong label is worse than a missed sample."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from ..characters.skeletons import readable
from ..characters.variants import other_forms, traditionality
from ..model.reader import Reader
from .alignment import UNREADABLE, one_form
from .ocr import Reading

# C's doubts, in nats. A random wrong label is seldom doubted by less than 8, a right one by more than 6.
MOST_DOUBT, SOME_DOUBT, NO_DOUBT = 7.0, 3.0, -2.0
SURE, LIKELY, UNLIKELY = 0.97, 0.5, 0.1  # the line reader's confidence
SURENESS = 1.4  # log odds, where no text confirms a reading
FORM_READ, FORM_TYPED, FORM_OF_PAGE = 1.5, 2.0, 3.0  # nats in favour of one of 说 and 說


@dataclass(frozen=True)
class Label:
    reading: Reading
    typed: str | None  # what the text has at this place

    @property
    def confirmed(self) -> bool:
        return bool(self.typed and self.reading.confidence and one_form(self.typed) == one_form(self.reading.char))

    @property
    def char(self) -> str:
        return self.reading.char if self.confirmed or self.typed == UNREADABLE else self.typed or self.reading.char

    def settled(self, doubt: float) -> bool:
        """Whether it needs no second reading."""
        return self.confirmed and doubt < NO_DOUBT

    def objection(self, text: str | None, doubt: float, rival: str, again: float) -> str | None:
        """`again` is how surely the cut-out alone is read as the label; `text` is in `one_form`."""
        if self.typed == UNREADABLE:
            return "marked ? in the text"
        if not self.typed and text is not None and one_form(self.char) not in text:
            return "not in the text"
        if text is None and self.char not in readable():
            return "too rare to trust without the text"
        if doubt > self._doubt_allowed(again):
            return f"looks more like {rival}"
        first, second = logit(np.clip((self.reading.confidence, again), 0.002, 0.998))
        sure = self.typed or 0.6 * first + 0.4 * second - 0.15 * max(doubt, 0) > SURENESS
        return None if sure else "not read with confidence"

    def _doubt_allowed(self, again: float) -> float:
        if again > (UNLIKELY if self.confirmed else LIKELY):
            return MOST_DOUBT
        return 0 if self.reading.confidence > SURE else SOME_DOUBT


def forms_written(labels: list[Label], inks: list[np.ndarray], reader: Reader) -> str:
    """Whether each is 说 or 說: by C, the line reader, the text, and the script of the rest of the page."""
    scripts = np.array([traditionality(label.char) for label in labels])
    script = scripts.sum() / (np.count_nonzero(scripts) + 2)
    choices = [
        (index, form)
        for index, label in enumerate(labels)
        if other_forms(label.char)
        for form in label.char + other_forms(label.char)
        if form in readable() or form in (label.char, label.typed) or traditionality(form) * script > 0
    ]
    # A form that C does not know is judged by the one that was read.
    judged = "".join(form if form in readable() else labels[index].char for index, form in choices)
    doubts = reader.doubts(judged, [inks[index] for index, _ in choices])
    costs = [
        max(0, doubt)
        - FORM_READ * (form == labels[index].char)
        - FORM_TYPED * (form == labels[index].typed)
        - FORM_OF_PAGE * script * traditionality(form)
        for (index, form), (doubt, _) in zip(choices, doubts, strict=True)
    ]
    best = dict(choices[number] for number in np.argsort(costs)[::-1])
    return "".join(best.get(index, label.char) for index, label in enumerate(labels))
