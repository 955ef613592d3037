"""Build a style bank from fonts, or add faces and characters to one."""

import hashlib
import logging
import random
import time
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from pathlib import Path

import numpy as np

from ..characters.skeletons import POINTS, drawable
from ..errors import InputError
from ..files import replacing
from ..glyphs.canvas import canvas_scales, pen_radius, to_canvas
from ..glyphs.faces import Face, Rasterizer
from ..progress import Progress, silent
from ..strokes.batch import Strokes
from ..strokes.fit import fit_strokes
from .bank import FEWEST_GLYPHS, SUFFIXES, BankFace, Entry, is_bank, is_stored, read_index, write_index

GLYPHS_PER_FACE = 1400  # 23 MB on disk; more faces teach more than more glyphs of one
LARGEST_CHUNK = 1400  # glyphs fitted between looks at the clock
SLOWEST_FITTING = 50  # glyphs a second

log = logging.getLogger(__name__)


def build_bank(
    faces: Sequence[Face],
    chars: str,
    folder: Path,
    most_glyphs: int = GLYPHS_PER_FACE,
    seconds: float = np.inf,
    progress: Progress = silent,
) -> list[BankFace]:
    """These faces, each with up to `most_glyphs` random ones of `chars`, or fewer to end within `seconds`.

    What `folder` already holds is kept and not fitted again, except a face whose font files have changed.
    """
    if not faces:
        raise InputError("No readable font was found. Give a folder of TTF, OTF, TTC, WOFF or WOFF2 files.")
    given = {fingerprint(face): face for face in faces}
    entries = {e.stem: e for e in read_index(folder) if is_stored(folder, e)} if is_bank(folder) else {}
    deadline, usable = time.monotonic() + seconds, []
    for done, (stem, face) in enumerate(given.items()):
        allowed = (deadline - time.monotonic()) / (len(given) - done)
        stored = BankFace(folder, entries[stem]) if stem in entries else None
        try:
            entries[stem] = _extended(face, stored, chars, folder / stem, most_glyphs, time.monotonic() + allowed)
        except _Unusable as reason:
            log.warning("%s Skipped.", reason)
        else:
            usable.append(BankFace(folder, entries[stem]))
            outdated = [entries.pop(e.stem) for e in [*entries.values()] if e.name == face.name and e.stem not in given]
            write_index(folder, entries.values())
            for path in (folder / f"{entry.stem}{suffix}" for entry in outdated for suffix in SUFFIXES):
                path.unlink()
        progress("Fitting strokes", (done + 1) / len(given))
    if not usable:
        raise InputError(
            f"No font here has {FEWEST_GLYPHS} or more of the charset's characters ({chars[:8]}…). "
            "Give fonts that do, or another --charset."
        )
    return usable


def fingerprint(face: Face) -> str:
    files = [(file.path.name, file.index, file.path.stat().st_size, file.path.stat().st_mtime) for file in face.files]
    return hashlib.sha256(repr((face.name, files)).encode()).hexdigest()[:16]


class _Unusable(Exception):
    pass


def _extended(face: Face, stored: BankFace | None, chars: str, stem: Path, most_glyphs: int, deadline: float) -> Entry:
    held = set(stored.chars if stored else "").intersection(chars)
    if stored and len(held) >= min(most_glyphs, len(chars)):
        return stored.entry
    try:
        rasterizer = Rasterizer(face)
    except InputError as error:
        raise _Unusable(error) from None
    mapped = [char for char in chars if rasterizer.has(char)]
    # Each face takes other characters, so that a bank of small samples still covers the charset.
    random.Random(face.name).shuffle(mapped)
    blank: list[str] = []

    def inked(chars: Iterator[str]) -> Iterator[tuple[str, np.ndarray]]:
        for char in chars:
            if (ink := rasterizer.draw(char)).size:
                yield char, ink
            else:
                blank.append(char)

    chunks, taken, waiting = [], len(held), (char for char in mapped if char not in held)
    while taken < most_glyphs and (taken < 2 * FEWEST_GLYPHS or time.monotonic() < deadline):
        # Large chunks fit faster, since glyphs of one stroke count go together.
        affordable = np.clip((deadline - time.monotonic()) * SLOWEST_FITTING, 2 * FEWEST_GLYPHS, LARGEST_CHUNK)
        if not (inks := dict(islice(inked(waiting), min(int(affordable), most_glyphs - taken)))):
            break
        chunks.append(_fit_chunk(inks))
        taken += len(inks)
    if taken < FEWEST_GLYPHS:
        raise _Unusable(f"{face.name} has only {taken} of the {len(chars):,} characters.")
    if chunks:
        _store([{**stored.arrays, "canvases": stored.canvases()}, *chunks] if stored else chunks, stem)
    glyphs = len(stored.chars if stored else "") + taken - len(held)
    aliases = sorted({file.family for file in face.files})
    return Entry(face.name, face.family, face.weight, stem.name, glyphs, len(chars) - len(mapped), len(blank), aliases)


def _store(chunks: list[dict[str, np.ndarray]], stem: Path) -> None:
    """New rows come last and pictures are written first, so a kill between the two files leaves the old face."""
    arrays = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}
    with replacing(stem.with_suffix(".npy")) as file:
        np.save(file, arrays.pop("canvases"))
    with replacing(stem.with_suffix(".npz")) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _fit_chunk(inks: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    chars = "".join(inks)
    canvases = np.stack(list(map(to_canvas, inks.values(), canvas_scales(chars, list(inks.values())))))
    chunk = {
        "chars": np.array([ord(char) for char in chars], np.int32),
        "canvases": canvases,
        "pens": np.array([pen_radius(canvas) for canvas in canvases], np.float32),
        "counts": np.zeros(len(chars), np.int64),
        "glyph_error": np.zeros(len(chars), np.float32),
        "points": np.zeros((0, POINTS, 2), np.float16),
        "stroke_error": np.zeros(0, np.float32),
    }
    if any(known := [char in drawable() for char in chars]):
        fit = fit_strokes(canvases[known], Strokes.standard("".join(compress(chars, known))))
        chunk["counts"][known], chunk["glyph_error"][known] = fit.strokes.counts.numpy(), fit.glyph_error.numpy()
        chunk["points"], chunk["stroke_error"] = fit.strokes.points.half().numpy(), fit.stroke_error.numpy()
    return chunk
