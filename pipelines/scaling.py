"""Time the commands on small and large inputs.

python -m pipelines.scaling HAND_FONT FONT_DIR

HAND_FONT lends its glyphs as samples and pages. FONT_DIR holds 50 Chinese fonts or more, a file or a folder for each.
"""

import random
import sys
import tempfile
from pathlib import Path

import click
from PIL import Image, ImageDraw, ImageFont

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.skeletons import drawable, readable

from .timing import ours, timed

PER_LINE, LINES, PIXELS = 10, 6, 100
COMMON = load_charset(["common-3000"])
# Shuffled, since the lists put simple characters first. Rarer ones follow, to make up the largest charset.
CHARS = [*dict.fromkeys([*random.Random(0).sample(load_charset(["gb2312"]), 6763), *readable(), *sorted(drawable())])]


@click.command(help=__doc__)
@click.argument("hand", metavar="HAND_FONT", type=click.Path(exists=True, path_type=Path))
@click.argument("fonts", metavar="FONT_DIR", type=click.Path(exists=True, path_type=Path))
def main(hand: Path, fonts: Path) -> None:
    face = ImageFont.truetype(hand, PIXELS)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def charset(count: int) -> Path:
            (path := scratch / f"{count}.txt").write_text("".join(CHARS[:count]), encoding="utf-8")
            return path

        def make(source: Path, count: int = 100, suffix: str = "ttf") -> object:
            return ours("make-font", source, "--charset", charset(count), "-o", scratch / f"font.{suffix}")

        for count in 1, 30, 300, 3000:
            click.echo(f"{count} samples: {make(_pictures(face, scratch / f'singles{count}', count, 1))}")
        for count in 1, 20:
            click.echo(f"{count} pages: {make(_pictures(face, scratch / f'pages{count}', count, PER_LINE * LINES))}")
        for count, suffix in (12_000, "ttf"), *((1000, suffix) for suffix in ("ttf", "otf", "woff2", "ufo")):
            click.echo(f"{count} characters as {suffix}: {make(scratch / 'singles30', count, suffix)}")
        call = "import sys, fontforge_ai as f; f.make_font(sys.argv[1:2], sys.argv[2], charsets=sys.argv[3:])"
        from_python = timed(sys.executable, "-c", call, scratch / "singles30", scratch / "font.ttf", charset(1000))
        click.echo(f"1000 characters from Python: {from_python}")
        for count, chars in (5, 1400), (5, 200), (50, 200):
            some, bank = sorted(fonts.iterdir())[:count], scratch / f"bank{count}-{chars}"
            cost = ours("rasterize", *some, "-o", bank, "--charset", charset(chars))
            click.echo(f"rasterize {count} fonts, {chars} characters: {cost}")
            if chars == 200:
                click.echo(f"train on them, 20 steps: {ours('train', bank, '-o', scratch / 'model', '--steps', 20)}")


def _pictures(face: ImageFont.FreeTypeFont, folder: Path, count: int, each: int) -> Path:
    folder.mkdir()
    for chars in (COMMON[number * each : (number + 1) * each] for number in range(count)):
        lines = [chars[start : start + PER_LINE] for start in range(0, each, PER_LINE)]
        picture = Image.new("L", ((len(lines[0]) + 2) * PIXELS, round((1.5 * len(lines) + 2) * PIXELS)), 245)
        for number, line in enumerate(lines):
            ImageDraw.Draw(picture).text((PIXELS, (1 + 1.5 * number) * PIXELS), line, 30, face)
        picture.save(folder / f"{chars if each == 1 else ord(chars[0])}.png")
    return folder


if __name__ == "__main__":
    main()
