"""Compile the lists, content codes, skeletons and components into `fontforge_ai/data/characters.npz`.

python -m pipelines.compile_characters DICTIONARIES

DICTIONARIES holds `makemeahanzi/dictionary.txt`, `animcjk/dictionaryZhHans.txt`, `animcjk/dictionaryZhHant.txt`
and `ids/babelstone-IDS.TXT`; NOTICE says where each is published. The stroke medians are fetched with npm, and
Unihan with Debian 12's apt-get.
"""

import bz2
import json
import re
from collections import Counter
from pathlib import Path

import click
import numpy as np
from scipy.ndimage import gaussian_filter1d

from fontforge_ai.characters.code import COMMON_RADICALS, CONFIGURATIONS, INDIVISIBLE
from fontforge_ai.characters.names import NAMES
from fontforge_ai.characters.skeletons import POINTS, TYPICAL_SIDE, UNITS
from fontforge_ai.files import replacing

from .decompositions import Dictionaries, Part
from .downloads import debian_package, npm_package

ROOT = Path(__file__).parent.parent
# Codes are dealt in this order, so a list added at the end changes no existing code.
CODE_ORDER = ("standard-8105", "gb2312", "big5")


def read_list(name: str) -> str:
    return "".join((ROOT / "glyphsets" / f"{name}.txt").read_text(encoding="utf-8").split())


def assign_codes(chars: str, dictionaries: Dictionaries) -> np.ndarray:
    """(characters, 3): configuration, radical, and index among the characters that agree in both."""
    uses = Counter(filter(None, map(dictionaries.radical, read_list(CODE_ORDER[0]))))
    common = [radical for radical, _ in uses.most_common(COMMON_RADICALS)]
    dealt: Counter[tuple[int, int]] = Counter()
    codes = []
    for char in chars:
        sequence = dictionaries.sequence(char)
        configuration = CONFIGURATIONS.index(sequence[0] if sequence[0] in CONFIGURATIONS else INDIVISIBLE)
        radical = dictionaries.radical(char) or next((part for part in sequence if part in common), None)
        kind = configuration, common.index(radical) if radical in common else COMMON_RADICALS
        codes.append((*kind, dealt[kind]))
        dealt[kind] += 1
    return np.array(codes, np.int32)


def resample(median: np.ndarray) -> np.ndarray:
    """POINTS points along a stroke, closer together where it turns."""
    along = np.r_[0, np.hypot(*np.diff(median, axis=0).T).cumsum()]
    places = np.linspace(0, along[-1], 200)
    dense = np.stack([np.interp(places, along, axis) for axis in median.T], 1)
    heading = np.unwrap(np.arctan2(*np.diff(dense, axis=0).T))
    # Smoothing over 12 of the medians' 1024 units hides their own jitter but keeps a hook.
    turn = np.abs(np.gradient(gaussian_filter1d(heading, 12 / places[1], mode="nearest")))
    effort = np.r_[0, (1 / len(turn) + 0.22 * turn).cumsum()]
    chosen = np.linspace(0, effort[-1], POINTS)
    return np.stack([np.interp(chosen, effort, axis) for axis in dense.T], 1)


def centred_skeleton(path: Path) -> np.ndarray:
    medians = json.loads(path.read_text(encoding="utf-8"))["medians"]
    points = np.stack([resample(np.array(median, float)) for median in medians]) * (1, -1)
    return points - (points.min((0, 1)) + points.max((0, 1))) / 2


def membership(parts: list[Part]) -> np.ndarray:
    """(strokes, 3): part, component and rank."""
    rows = {
        stroke: (number, ord(part.component), rank)
        for number, part in enumerate(parts)
        for rank, stroke in enumerate(part.strokes)
    }
    return np.array([rows[stroke] for stroke in sorted(rows)])


def stroke_columns(shapes: dict[str, np.ndarray], dictionaries: Dictionaries) -> dict[str, np.ndarray]:
    scale = UNITS * TYPICAL_SIDE / np.median([np.ptp(points, axis=(0, 1)).max() for points in shapes.values()])
    points = np.round(np.concatenate(list(shapes.values())) * scale)
    levels = [
        np.concatenate([membership(divide(char, len(strokes))) for char, strokes in shapes.items()])
        for divide in (dictionaries.outer_parts, dictionaries.inner_parts)
    ]
    part, component, rank = np.stack(levels, 1).transpose(2, 0, 1)
    return {
        "steps": np.diff(points, axis=1, prepend=0).astype(np.int16),  # differences compress to half the size
        "part": part.astype(np.uint8),
        "component": component.astype(np.int32),
        "rank": rank.astype(np.uint8),
    }


def variant_pairs(unihan: Path, chars: str) -> np.ndarray:
    """(pairs, 2): a simplified character and a traditional form of it, both among `chars`."""
    text, known = bz2.decompress(unihan.read_bytes()).decode(), set(map(ord, chars))
    rows = re.findall(r"^U\+(\w+)\tkTraditionalVariant\t(.+)$", text, re.MULTILINE)
    pairs = [(int(simple, 16), int(form[2:], 16)) for simple, forms in rows for form in forms.split()]
    return np.array([pair for pair in pairs if len(known.intersection(pair)) == 2], np.int32)


def code_points(chars: str) -> np.ndarray:
    return np.array([ord(char) for char in chars], np.int32)


@click.command(help=__doc__)
@click.argument("folder", metavar="DICTIONARIES", type=click.Path(exists=True, path_type=Path))
@click.option("--cache", type=Path, default=ROOT / "build", help="Where downloads are kept.")
def main(folder: Path, cache: Path) -> None:
    dictionaries = Dictionaries(
        folder / "makemeahanzi" / "dictionary.txt",
        [folder / "animcjk" / f"dictionaryZh{script}.txt" for script in ("Hans", "Hant")],
        folder / "ids" / "babelstone-IDS.TXT",
    )
    medians = {path.stem: path for path in sorted(npm_package("hanzi-writer-data", "2.0.1", cache).glob("?.json"))}
    chars = "".join(dict.fromkeys([*"".join(map(read_list, CODE_ORDER)), *medians]))
    shapes = {char: centred_skeleton(medians[char]) for char in chars if char in medians}
    unicode_data = debian_package("unicode-data", "15.0.0-1", cache) / "usr" / "share" / "unicode"
    columns = {
        "variants": variant_pairs(unicode_data / "Unihan_Variants.txt.bz2", chars),
        "chars": code_points(chars),
        "code": assign_codes(chars, dictionaries),
        "stroke_counts": np.array([len(shapes.get(char, ())) for char in chars], np.uint8),
        **stroke_columns(shapes, dictionaries),
        **{f"list/{name}": code_points(read_list(name)) for name in NAMES},
    }
    with replacing(ROOT / "fontforge_ai" / "data" / "characters.npz") as file:
        np.savez_compressed(file, allow_pickle=False, **columns)
    click.echo(f"{len(chars)} characters, {len(shapes)} with a skeleton")


if __name__ == "__main__":
    main()
