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

from .composition import Composer, Shape
from .decompositions import REDESCRIBED, Dictionaries, Part
from .descriptions import Stock
from .downloads import debian_package, npm_package

ROOT = Path(__file__).parent.parent
# Codes are dealt in this order, so a list added at the end changes no existing code.
CODE_ORDER = ("standard-8105", "gb2312", "big5")
UNIFIED = "".join(map(chr, range(0x4E00, 0xA000)))
MISCOUNTED = {"𦥯": 13}  # in Unihan


def read_dictionaries(folder: Path) -> Dictionaries:
    return Dictionaries(
        folder / "makemeahanzi" / "dictionary.txt",
        [folder / "animcjk" / f"dictionaryZh{script}.txt" for script in ("Hans", "Hant")],
        folder / "ids" / "babelstone-IDS.TXT",
    )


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


def known_shapes(cache: Path) -> dict[str, np.ndarray]:
    """The published skeletons, in canvas sides and on the table's grid."""
    files = sorted(npm_package("hanzi-writer-data", "2.0.1", cache).glob("?.json"))
    shapes = {path.stem: centred_skeleton(path) for path in files}
    scale = UNITS * TYPICAL_SIDE / np.median([np.ptp(points, axis=(0, 1)).max() for points in shapes.values()])
    return {char: np.round(points * scale) / UNITS for char, points in shapes.items()}


def stock_of(shapes: dict[str, np.ndarray], dictionaries: Dictionaries, totals: dict[str, int]) -> Stock:
    enclosed = {char: dictionaries.enclosed(char) for char in shapes}
    return Stock(shapes, dictionaries.sequences | REDESCRIBED, totals | MISCOUNTED, enclosed)


def stroke_totals(cache: Path) -> dict[str, int]:
    rows = re.findall(r"^U\+(\w+)\tkTotalStrokes\t(\d+)", unihan("IRGSources", cache), re.MULTILINE)
    return {chr(int(code, 16)): int(count) for code, count in rows}


def unihan(part: str, cache: Path) -> str:
    folder = debian_package("unicode-data", "15.0.0-1", cache) / "usr" / "share" / "unicode"
    return bz2.decompress((folder / f"Unihan_{part}.txt.bz2").read_bytes()).decode()


def stroke_columns(shapes: dict[str, Shape], stock: Stock, dictionaries: Dictionaries) -> dict[str, np.ndarray]:
    """Every stroke is a published one, scaled and shifted. Differences compress far better than values."""
    known = np.concatenate(
        [
            np.stack(
                [
                    membership(divide(char, len(strokes)))
                    for divide in (dictionaries.outer_parts, dictionaries.inner_parts)
                ],
                1,
            )
            for char, strokes in stock.alone.items()
        ]
    )
    members = [
        known[shape.source] if char in stock.alone else composed_membership(char, shape, known, stock)
        for char, shape in shapes.items()
    ]
    part, component, rank = np.concatenate(members).transpose(2, 0, 1)
    affine = np.concatenate([np.stack([shape.scale, shape.shift], 1) for shape in shapes.values()])
    return {
        "steps": np.diff(stock.points * UNITS, axis=1, prepend=0).round().astype(np.int16),
        "source_steps": np.diff(np.concatenate([s.source for s in shapes.values()]), prepend=0).astype(np.int32),
        "affine": (affine * UNITS).round().astype(np.int16),
        "part": part.astype(np.uint8),
        "component": component.astype(np.int32),
        "rank": rank.astype(np.uint8),
    }


def composed_membership(char: str, shape: Shape, known: np.ndarray, stock: Stock) -> np.ndarray:
    """(strokes, 2, 3). A part keeps the name that it has in its source, so that a writer's habits carry to it."""
    members, tree = known[shape.source], stock.expanded(char)
    for place in np.unique(shape.part):
        own = shape.part == place
        if not np.array_equal(members[own, 0, 2], np.arange(own.sum())):
            name = tree[1 + place] if shape.part.any() else char
            members[own, 0, 1] = ord(name if isinstance(name, str) and len(name) == 1 else char)
            members[own, 0, 2] = np.arange(own.sum())
    members[:, 0, 0] = shape.part
    inner = np.column_stack([shape.shift, members[:, 1, :2]])
    members[:, 1, 0] = np.unique(inner, axis=0, return_inverse=True)[1]
    return members


def variant_pairs(text: str, chars: str) -> np.ndarray:
    """(pairs, 2): a simplified character and a traditional form of it, both among `chars`."""
    known = set(map(ord, chars))
    rows = re.findall(r"^U\+(\w+)\tkTraditionalVariant\t(.+)$", text, re.MULTILINE)
    pairs = [(int(simple, 16), int(form[2:], 16)) for simple, forms in rows for form in forms.split()]
    return np.array([pair for pair in pairs if len(known.intersection(pair)) == 2], np.int32)


def code_points(chars: str) -> np.ndarray:
    return np.array([ord(char) for char in chars], np.int32)


@click.command(help=__doc__)
@click.argument("folder", metavar="DICTIONARIES", type=click.Path(exists=True, path_type=Path))
@click.option("--cache", type=Path, default=ROOT / "build", help="Where downloads are kept.")
def main(folder: Path, cache: Path) -> None:
    dictionaries, known, totals = read_dictionaries(folder), known_shapes(cache), stroke_totals(cache)
    composer = Composer(stock := stock_of(known, dictionaries, totals))
    listed = "".join(dict.fromkeys([*"".join(map(read_list, CODE_ORDER)), *known]))
    shapes = {}
    for char in dict.fromkeys(listed + UNIFIED):
        shape = Shape.of(stock.alone[char]) if char in known else composer.compose(char)
        # An unlisted character is not worth a risk: it must be described exactly, and match Unihan's stroke count.
        if shape and (char in listed or (len(shape.source) == totals[char] and char not in dictionaries.approximate)):
            shapes[char] = shape
        elif char in listed:
            raise click.ClickException(f"{char} cannot be composed. Add it to REDESCRIBED.")
    chars = "".join(shapes)
    columns = {
        "variants": variant_pairs(unihan("Variants", cache), listed),
        "chars": code_points(chars),
        "readable": np.array([char in listed for char in chars]),
        "code": assign_codes(chars, dictionaries),
        "stroke_counts": np.array([len(shape.source) for shape in shapes.values()], np.uint8),
        **stroke_columns(shapes, stock, dictionaries),
        **{f"list/{name}": code_points(read_list(name)) for name in NAMES},
    }
    with replacing(ROOT / "fontforge_ai" / "data" / "characters.npz") as file:
        np.savez_compressed(file, allow_pickle=False, **columns)
    click.echo(f"{len(chars)} characters, {len(chars) - len(known)} of them composed")


if __name__ == "__main__":
    main()
