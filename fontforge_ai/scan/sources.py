"""From the files and folders that a user names to samples."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..characters.charsets import is_hanzi
from ..errors import InputError
from ..files import visible_files
from ..glyphs.sample import Sample
from ..model.reader import Reader
from ..progress import Progress
from .labelling import label_page
from .page import read_page
from .pictures import PICTURE_SUFFIXES, open_pages
from .single import single_character

DOUBT_NAMED = 9.0  # see labelling.py; a file's name is the user's own word
LEAST_AGREEMENT = 0.4  # of the text or of the page, whichever is shorter

log = logging.getLogger(__name__)


def picture_files(sources: Sequence[Path]) -> list[Path]:
    if not sources:
        raise InputError("Give at least one picture of handwriting.")
    return list(dict.fromkeys(path for source in sources for path in _files_of(source)))


def read_samples(files: Sequence[Path], text: str | None, reader: Reader, progress: Progress) -> list[Sample]:
    if text is not None and not any(map(is_hanzi, text)):
        raise InputError("The text has no Chinese characters. It should say what is written on the page.")
    singles: list[Sample] = []
    from_pages: list[Sample] = []
    empty = []
    for done, path in enumerate(files, 1):
        char = named_character(path)
        found = _single(path, char) if char else _pages(path, text, reader)
        (singles if char else from_pages).extend(found)
        if not found:
            empty.append(path)
        progress("Reading", done / len(files))
    if len(empty) == len(files):
        raise InputError(f"No Chinese handwriting was found in {empty[0]}{' or the other files' * (len(files) > 1)}.")
    for path in empty:
        log.warning("No Chinese handwriting was found in %s. Skipped.", path)
    if text and from_pages:
        _check_agreement(from_pages, text)
    return _checked(singles, reader) + from_pages


def named_character(path: Path) -> str | None:
    """The character of a file called 永.png, U+6C38.png or uni6C38.png."""
    if code := re.fullmatch(r"(?:U\+|uni)([0-9A-F]{4,5})", path.stem, re.IGNORECASE):
        return unicodedata.normalize("NFC", chr(int(code[1], 16)))
    # Not letters or digits: 1.jpg and a.jpg are pages.
    return unicodedata.normalize("NFC", path.stem) if len(path.stem) == 1 and is_hanzi(path.stem) else None


def _files_of(source: Path) -> Iterator[Path]:
    if not source.exists():
        raise InputError(f"{source} does not exist.")
    files = visible_files(source, PICTURE_SUFFIXES) if source.is_dir() else [source]
    # Our own proofs may lie beside the pages, and would be read as the writer's hand.
    files = [path for path in files if path == source or not path.name.endswith(".proof.png")]
    if not files:
        raise InputError(f"{source} holds no pictures. Give JPEG, PNG, HEIC, WebP, TIFF or PDF files.")
    yield from files


def _single(path: Path, char: str) -> list[Sample]:
    ink = single_character(next(open_pages(path)))
    dropped = None if is_hanzi(char) else "only Chinese characters are taken"
    return [Sample(char, ink, str(path), str(path.parent), dropped=dropped)] if ink.size else []


def _pages(path: Path, text: str | None, reader: Reader) -> list[Sample]:
    pages = enumerate(map(read_page, open_pages(path)), 1)
    return [s for number, page in pages if page for s in label_page(page, text, str(path), f"{path}#{number}", reader)]


def _checked(singles: list[Sample], reader: Reader) -> list[Sample]:
    doubts = reader.doubts("".join(sample.char for sample in singles), [sample.ink for sample in singles])
    return [
        sample.drop(f"looks more like {favourite}") if doubt > DOUBT_NAMED else replace(sample, doubt=doubt)
        for sample, (doubt, favourite) in zip(singles, doubts, strict=True)
    ]


def _check_agreement(samples: list[Sample], text: str) -> None:
    wanted, read = set(filter(is_hanzi, text)), {sample.char for sample in samples}
    if len({sample.char for sample in samples if sample.used}) < LEAST_AGREEMENT * min(len(wanted), len(read)):
        raise InputError(f"The text does not match {samples[0].source}. Correct the text, or leave it out.")
