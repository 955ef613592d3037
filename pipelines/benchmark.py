"""Time make-font, from a photo to the default font, beside FontForge merely tracing pictures of the same characters.

python -m pipelines.benchmark [PHOTO]

It needs Debian's python3-fontforge and potrace.
"""

import tempfile
from pathlib import Path

import click
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from .timing import ours, timed

EXAMPLE = Path(__file__).parent.parent / "examples" / "page.jpg"
PIXELS = 128
AUTOTRACE = """
import os, sys
os.environ["AUTOTRACE"] = "potrace"
import fontforge
fontforge.setPrefs("PreferPotrace", True)
folder, font = sys.argv[1], fontforge.font()
font.encoding = "UnicodeFull"
for name in os.listdir(folder):
    glyph = font.createChar(int(name.split(".")[0]))
    glyph.importOutlines(os.path.join(folder, name))
    glyph.autoTrace()
font.generate(sys.argv[2])
"""


@click.command(help=__doc__)
@click.argument("photo", type=click.Path(exists=True, path_type=Path), default=EXAMPLE)
def main(photo: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        font, traced, pictures = (Path(scratch) / name for name in ("made.ttf", "traced.ttf", "pictures"))
        whole = ours("make-font", photo, "-o", font)
        count = _save_pictures(font, pictures)
        tracing = timed("/usr/bin/python3", "-c", AUTOTRACE, pictures, traced)
        glyphs = TTFont(traced)["glyf"]
        if sum(glyphs[name].numberOfContours > 0 for name in glyphs.glyphOrder) < 0.99 * count:
            raise click.ClickException("FontForge traced nothing. Is potrace installed?")
        click.echo(f"{count:,} characters, {font.stat().st_size / 1e6:.1f} MB")
        click.echo(f"make-font: {whole}\nFontForge: {tracing}\nratio: {whole.seconds / tracing.seconds:.3f}")
        click.echo(f"--help: {ours('--help').seconds:.2f} s")
        click.echo(f"validate: {ours('validate', font)}")
        click.echo(f"preview: {ours('preview', font, '-o', Path(scratch) / 'preview.png')}")
        click.echo(f"template: {ours('template', '-o', Path(scratch) / 'sheet.pdf')}")


def _save_pictures(font: Path, folder: Path) -> int:
    folder.mkdir()
    face, codes = ImageFont.truetype(font, PIXELS), TTFont(font).getBestCmap()
    for code in codes:
        picture = Image.new("1", (PIXELS, PIXELS), 1)
        ImageDraw.Draw(picture).text((0, 0.88 * PIXELS), chr(code), 0, face, anchor="ls")
        picture.save(folder / f"{code}.png")
    return len(codes)


if __name__ == "__main__":
    main()
