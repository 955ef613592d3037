"""The `make-font` job: from pictures of handwriting, or a font with gaps, to a font file and its proof."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from .characters.charsets import load_charset
from .characters.skeletons import drawable
from .characters.variants import is_traditional
from .complete import PartialFont, complete_font
from .errors import InputError
from .files import check_writable, write_bytes
from .font.assemble import assemble
from .font.extension import own_suffix
from .font.formats import Destination
from .font.naming import Identity, checked_author, checked_name, default_name
from .font.proof import draw_proof
from .font.tracers import tracer
from .glyphs.opening import FONT_SUFFIXES, readable_font
from .hand.alphabet import Order, write_alphabet
from .hand.hand import Hand
from .hand.learning import learn_hand
from .hand.options import Options
from .hand.screening import Screened, screen
from .model.file import load_model
from .model.networks import choose_device
from .model.reader import Reader
from .progress import Progress, silent
from .request import MadeFont, Request
from .scan import saved
from .scan.sources import picture_files, read_samples
from .scan.studio_folder import INDEX, Settings, Work, is_studio

DEFAULT_OUTPUT = Path("handwriting.ttf")


def make_font(
    sources: Sequence[str | Path],
    output: str | Path | None = None,
    *,
    text: str | None = None,
    name: str | None = None,
    author: str | None = None,
    charsets: Sequence[str | Path] = (),
    model: str | Path | None = None,
    report: str | Path | None = None,
    save_samples: str | Path | None = None,
    neatness: float | None = None,
    weight: float | None = None,
    spacing: float = Options.spacing,
    variants: int = Options.variants,
    bold: bool = False,
    tracer: str = Options.tracer,
    seed: int = Options.seed,
    device: str | None = None,
    progress: Progress = silent,
) -> MadeFont:
    """Make a font from photos, scans, PDFs or folders of them, or complete one. Bad input raises InputError."""
    studios = [Work.opened(path) for path in map(Path, sources) if is_studio(path)]
    others, settings = [path for path in map(Path, sources) if not is_studio(path)], Settings()
    files = picture_files(others) if others or not studios else []
    partial = _partial_font(
        [*files, *(work.folder for work in studios)],
        bold or author is not None or variants > 1 or spacing != 1 or bool(save_samples),
    )
    if studios:
        settings = studios[0].settings
    elif partial and not partial.ours:
        settings = Settings(neatness=1)  # type has no slips to imitate
    neatness, weight = (
        settings.neatness if neatness is None else neatness,
        settings.weight if weight is None else weight,
    )
    options = Options(neatness, weight, spacing, variants, tracer, seed)
    name = (settings.name or None) if name is None else name
    path = Path(output) if output else DEFAULT_OUTPUT.with_suffix(own_suffix(partial.font) if partial else ".ttf")
    name, author = None if name is None else checked_name(name), None if author is None else checked_author(author)
    request = Request(Destination(path, bold), load_charset(charsets), name, author)
    inputs = [*files, *(file.with_suffix(".txt") for file in files), *map(Path, filter(None, [*charsets, model]))]
    inputs += [work.folder / INDEX for work in studios]
    request.destination.check(Path(report) if report else None, inputs)
    if save_samples:
        check_writable(Path(save_samples) / "sample.png")
    reader = ready_reader(model, device, options)

    if partial:
        with readable_font(partial.path):
            made = complete_font(partial, reader, options, request, progress)
    else:
        kept = [sample for work in studios for sample in work.samples.values()]
        screened = screen(kept + (read_samples(files, text, reader, progress) if files else []))
        if save_samples:
            saved.save_samples(screened.samples, screened.frames, Path(save_samples))
        made = write_font(learn_hand(reader, screened.specimens, options), screened, request, settings.takes, progress)
    if report:
        write_bytes(Path(report), json.dumps(made.as_json(), indent=1).encode())
    return made


def write_font(
    hand: Hand, screened: Screened, request: Request, takes: Mapping[str, int], progress: Progress
) -> MadeFont:
    destination, traditional = request.destination, is_traditional(screened.best)
    order = Order(request.wanted(traditional) + "".join(screened.best), traditional, takes)
    name = request.name or default_name(screened.specimens.canvases.tobytes())
    identity, alphabets, fonts = Identity(name, datetime.now(UTC), request.author), [], []
    for bold in (False, True)[: 1 + destination.bold]:
        weighted = replace(hand, options=replace(hand.options, bold=bold))
        alphabets.append(write_alphabet(weighted, screened, order, _labelled(progress, " Bold" * bold)))
        fonts.append(assemble(alphabets[-1].repertoire, replace(identity, bold=bold), destination.suffix == ".otf"))
    destination.save(fonts, [alphabet.repertoire for alphabet in alphabets], name)
    regular, outlines = alphabets[0], alphabets[0].repertoire.outlines
    write_bytes(destination.proof, draw_proof(fonts[0], outlines, screened.samples))
    missing = "".join(char for char in order.chars if char not in outlines)
    written = regular.repertoire.written
    return MadeFont(
        destination.paths,
        destination.proof,
        name,
        screened.samples,
        written,
        regular.generated,
        regular.redrawn,
        missing,
    )


def _partial_font(files: Sequence[Path], restyled: bool) -> PartialFont | None:
    if not any(file.suffix.lower() in FONT_SUFFIXES for file in files):
        return None
    if len(files) > 1:
        raise InputError("A font to complete must be the only source.")
    if restyled:
        raise InputError(
            "A font is completed as it is: --bold, --author, --variants, --spacing and --save-samples do not apply."
        )
    return PartialFont.opened(files[0])


def ready_reader(model: str | Path | None, device: str | None, options: Options) -> Reader:
    """Refuses what would otherwise fail only after the pages had been read."""
    tracer(options.tracer)
    reader = Reader(load_model(Path(model) if model else None).to(choose_device(device)))
    if drawable().isdisjoint(reader.model.characters):
        raise InputError(f"The model {model} knows no Chinese characters, so it cannot make a font.")
    return reader


def _labelled(progress: Progress, suffix: str) -> Progress:
    return lambda step, share: progress(step + suffix, share)
