"""What can be done in the studio. Every change is on disk before it is shown."""

import hashlib
import io
import tempfile
import unicodedata
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from ..characters.charsets import is_hanzi
from ..characters.signs import signs
from ..characters.skeletons import drawable
from ..characters.variants import is_traditional
from ..errors import InputError
from ..files import check_writable, write_bytes
from ..font.assemble import assemble
from ..font.formats import Destination
from ..font.naming import Identity, checked_name
from ..glyphs.canvas import to_canvas
from ..glyphs.sample import Sample
from ..hand.alphabet import Order, write_alphabet
from ..hand.hand import Hand
from ..hand.learning import learn_hand
from ..hand.options import Options
from ..hand.screening import Screened, screen
from ..make import write_font
from ..model.reader import Reader
from ..progress import Progress, silent
from ..request import MadeFont, Request
from ..scan.pictures import PICTURE_SUFFIXES
from ..scan.saved import file_stem, named_character
from ..scan.sources import read_samples
from ..scan.studio_folder import Work, ink_key, is_studio
from ..sheet.choice import covering_characters

DROPPED, REPLACED, DRAWN = "dropped by you", "written again", "drawn here"
SUGGESTIONS = 12
TILE = 128  # pixels


@dataclass(frozen=True)
class Study:
    """What follows from the samples. It is worked out when first asked for, and kept until they change."""

    samples: dict[str, Sample]
    reader: Reader

    @cached_property
    def screened(self) -> Screened | None:
        usable = any(sample.used and sample.char in drawable() for sample in self.samples.values())
        return screen(list(self.samples.values())) if usable else None

    @cached_property
    def learned(self) -> tuple[Hand, Screened]:
        if not self.screened:
            raise InputError("Give at least one Chinese character first.")
        return learn_hand(self.reader, self.screened.specimens, Options()), self.screened

    @cached_property
    def summary(self) -> dict[str, Any]:
        shown = self.screened.samples if self.screened else self.samples.values()
        written = "".join(self.screened.best) if self.screened else ""
        return {
            "samples": [
                {"key": key, "char": sample.char, "source": sample.source, "dropped": sample.dropped}
                for key, sample in zip(self.samples, shown, strict=True)
            ],
            "written": written,
            "suggested": covering_characters(SUGGESTIONS, written),
        }


class Workshop:
    """For one caller at a time."""

    def __init__(self, folder: Path, reader: Reader) -> None:
        self.work = opened_work(folder)
        self.study = Study(self.work.samples, reader)

    def state(self) -> dict[str, Any]:
        return self.study.summary | {"settings": asdict(self.work.settings), "folder": str(self.work.folder.resolve())}

    def add_file(self, name: str, content: bytes, text: str | None) -> None:
        self._keep(self.work.with_samples(self._read(name, content, text)))

    def add_drawing(self, char: str, content: bytes) -> None:
        """Once accepted, it takes the place of the character's earlier samples."""
        (sample, *_) = self._read(f"{file_stem(char := _label(char))}.png", content, None)
        work = self.work.with_samples([sample := replace(sample, source=DRAWN, page=DRAWN)])
        if sample.used:
            older = (key for key, old in work.samples.items() if old.char == char and old.used)
            samples = (
                work.samples | {key: work.samples[key].drop(REPLACED) for key in older} | {ink_key(sample.ink): sample}
            )
            work = replace(
                work, samples=samples, settings=replace(work.settings, takes=work.settings.takes | {char: 0})
            )
        self._keep(work)

    def relabel(self, key: str, char: str) -> None:
        self._change(key, char=_label(char), dropped=None, confirmed=True, doubt=0)

    def set_used(self, key: str, used: bool) -> None:
        _label(self._sample(key).char)
        self._change(key, dropped=None if used else DROPPED, confirmed=used)

    def redraw(self, char: str) -> None:
        takes = self.work.settings.takes
        self.configure(takes=takes | {(char := _label(char)): takes.get(char, 0) + 1})

    def configure(self, **changes: Any) -> None:
        settings = replace(self.work.settings, **changes)
        Options(settings.neatness, settings.weight)
        name = checked_name(settings.name) if settings.name.strip() else ""
        self._keep(replace(self.work, settings=replace(settings, name=name)))

    def tile(self, key: str) -> bytes:
        ink = self._sample(key).ink
        Image.fromarray(255 - to_canvas(ink, 0.84 / max(ink.shape), TILE)).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    def trial_font(self, text: str) -> tuple[bytes, str]:
        """A font of just this text's characters, and the characters that it has."""
        hand, screened = self._hand()
        order = Order(unicodedata.normalize("NFC", text), is_traditional(screened.best), self.work.settings.takes)
        repertoire = write_alphabet(hand, screened, order).repertoire
        return assemble(repertoire, Identity("Trial", datetime.now(UTC))), "".join(repertoire.names)

    def build(self, suffix: str, progress: Progress) -> MadeFont:
        destination, settings = Destination(self.font_path(suffix)), self.work.settings
        destination.check(None, [])
        return write_font(*self._hand(), Request(destination, name=settings.name or None), settings.takes, progress)

    def font_path(self, suffix: str) -> Path:
        return self.work.folder / "fonts" / f"font{suffix}"

    def _hand(self) -> tuple[Hand, Screened]:
        (hand, screened), settings = self.study.learned, self.work.settings
        return replace(hand, options=Options(settings.neatness, settings.weight)), screened

    def _read(self, name: str, content: bytes, text: str | None) -> list[Sample]:
        """The file's name is only ever shown. What goes on disk is made from its character and a known suffix."""
        char, suffix = named_character(Path(name)), Path(name).suffix.lower()
        with tempfile.TemporaryDirectory() as scratch:
            stem = file_stem(char) if char else hashlib.sha256(content).hexdigest()[:12]
            path = Path(scratch) / (stem + suffix * (suffix in PICTURE_SUFFIXES))
            try:
                write_bytes(path, content)
                samples = read_samples([path], text, self.study.reader, silent)
            except InputError as error:
                raise InputError(str(error).replace(str(path), name)) from None
        return [replace(sample, source=name, page=sample.page.replace(scratch, "upload")) for sample in samples]

    def _sample(self, key: str) -> Sample:
        if key not in self.work.samples:
            raise InputError("That sample is not here. Reload the page.")
        return self.work.samples[key]

    def _change(self, key: str, **changes: Any) -> None:
        self._keep(replace(self.work, samples=self.work.samples | {key: replace(self._sample(key), **changes)}))

    def _keep(self, work: Work) -> None:
        work.save()
        self.work = work
        if work.samples != self.study.samples:
            self.study = Study(work.samples, self.study.reader)


def opened_work(folder: Path) -> Work:
    if is_studio(folder):
        return Work.opened(folder)
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder} holds other files. Give the studio a new or empty folder.")
    check_writable(folder / "studio")
    (work := Work(folder)).save()
    return work


def _label(text: str) -> str:
    char = unicodedata.normalize("NFC", text.strip())
    if len(char) != 1 or not (is_hanzi(char) or char in signs()):
        raise InputError("A label is one Chinese character, letter or punctuation mark.")
    return char
