"""From the files and folders that a user names to samples."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..characters.charsets import is_hanzi
from ..characters.signs import signs
from ..errors import InputError
from ..files import read_text, visible_files
from ..glyphs.canvas import crop
from ..glyphs.sample import Sample, by_page
from ..memory import release_memory
from ..model.reader import Reader
from ..progress import Progress
from .labelling import PRINTED, Labelled, label_page
from .orientation import read_upright
from .pictures import PICTURE_SUFFIXES, open_pages
from .saved import LEFT_OUT, named_character, saved_frame
from .sheet import read_sheet
from .single import single_character
from .studio_folder import CUTOUTS, is_studio

DOUBT_NAMED = 7.5  # see labels.py; a file's name or a sheet's prompt is the user's own word
LEAST_AGREEMENT = 0.35  # of the text or of the page, whichever is shorter
# 信.jpg is a letter, and not the character 信, if C doubts it, it has the pixels, and it reads as a page.
DOUBT_PAGE, SMALLEST_PAGE, FEWEST_ON_PAGE = 2.0, 200, 3

log = logging.getLogger(__name__)


def picture_files(sources: Sequence[Path]) -> list[Path]:
    if not sources:
        raise InputError("Give at least one picture of handwriting.")
    return list({path.resolve(): path for source in sources for path in _files_of(source)}.values())


def read_samples(files: Sequence[Path], text: str | None, reader: Reader, progress: Progress) -> list[Sample]:
    """`text` is for the pages that have no text file of their own."""
    if text is not None and not any(map(is_hanzi, text)):
        raise InputError("The text has no Chinese characters. It should say what is written on the page.")
    found: dict[Path, list[Sample]] = {}
    under_text: list[Labelled] = []
    named = [sample for path in files if (char := named_character(path)) for sample in _single(path, char)]
    singles = {sample.source: sample for folder in by_page(named) for sample in _checked(folder, reader)}
    for done, path in enumerate(files, 1):
        own = path.with_suffix(".txt")
        own_text = read_text(own) if own.is_file() and not (text and len(files) == 1) else None
        found[path], from_pages = _read_file(path, singles.get(str(path)), own_text or text, reader)
        if own_text:
            _check_agreement(from_pages, own_text, str(own))
        else:
            under_text += from_pages
        progress("Reading", done / len(files))
    empty = [path for path, samples in found.items() if all(sample.dropped == PRINTED for sample in samples)]
    if len(empty) == len(files):
        others, why = " or the other files" * (len(files) > 1), ", only print" * bool(found[empty[0]])
        raise InputError(f"No Chinese handwriting was found in {empty[0]}{others}{why}.")
    for path in empty:
        log.warning("No Chinese handwriting was found in %s. Skipped.", path)
    if text:
        _check_agreement(under_text, text, "The text")
    return [sample for samples in found.values() for sample in samples]


def _files_of(source: Path) -> Iterator[Path]:
    if not source.exists():
        raise InputError(f"{source} does not exist.")
    if not source.is_dir():
        yield source
        return
    # Our own proofs and cut-outs may lie beside the pages, and would be read as the writer's hand.
    files = [
        path
        for path in visible_files(source, PICTURE_SUFFIXES)
        if not path.name.endswith((".proof.png", ".doubtful.png"))
        and LEFT_OUT not in path.relative_to(source).parts
        and not (path.parent.name == CUTOUTS and is_studio(path.parent.parent))
    ]
    if not files:
        raise InputError(f"{source} holds no pictures. Give JPEG, PNG, HEIC, WebP, TIFF or PDF files.")
    yield from files


def _read_file(
    path: Path, single: Sample | None, text: str | None, reader: Reader
) -> tuple[list[Sample], list[Labelled]]:
    """The file's samples, and its free pages."""
    if single and (single.doubt < DOUBT_PAGE or max(single.ink.shape) < SMALLEST_PAGE):
        return [single], []
    samples: list[Sample] = []
    free = []
    for number, picture in enumerate(open_pages(path), 1):
        if (cells := read_sheet(picture, str(path))) is not None:
            samples += _checked(cells, reader)
        elif page := read_upright(picture, reader):
            free.append(label_page(page, text, str(path), f"{path}#{number}", reader))
            samples += free[-1].samples
        release_memory()
    if len(samples) < FEWEST_ON_PAGE and single:
        return [single], []
    if len(samples) < FEWEST_ON_PAGE and free and not any(sample.used for sample in samples):
        return [], []  # the line reader sees a character or two in anything, such as 口 in a page's outline
    return samples, free


def _single(path: Path, char: str) -> list[Sample]:
    picture, frame = next(open_pages(path)), saved_frame(path)
    ink = crop(255 - picture.min(2)) if frame else single_character(picture)
    dropped = None if is_hanzi(char) or char in signs() else "not a Chinese character, letter or punctuation mark"
    return [Sample(char, ink, str(path), str(path.parent), dropped=dropped, frame=frame)] if ink.size else []


def _checked(samples: list[Sample], reader: Reader) -> list[Sample]:
    chars = "".join(sample.char for sample in samples)
    doubts = reader.doubts(chars, reader.upright(chars, [sample.ink for sample in samples]))
    return [
        replace(sample, doubt=doubt, dropped=f"looks more like {favourite}" if doubt > DOUBT_NAMED else sample.dropped)
        for sample, (doubt, favourite) in zip(samples, doubts, strict=True)
    ]


def _check_agreement(pages: list[Labelled], text: str, name: str) -> None:
    written = [sample for page in pages for sample in page.samples if sample.dropped != PRINTED]
    if sum(page.agreed for page in pages) < LEAST_AGREEMENT * min(sum(map(is_hanzi, text)), len(written)):
        raise InputError(f"{name} does not match what is written in {written[0].source}. Correct it, or leave it out.")
