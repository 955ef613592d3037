"""Draw docs/example.png: the example page beside a passage in its font.

python -m pipelines.picture_example
"""

import tempfile
from pathlib import Path

from PIL import Image

import fontforge_ai
from fontforge_ai.characters.passage import PASSAGE

ROOT = Path(__file__).parent.parent


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (text := Path(scratch) / "text.txt").write_text(PASSAGE, encoding="utf-8")
        font = fontforge_ai.make_font([ROOT / "examples" / "page.jpg"], text.with_suffix(".ttf"), charsets=[text]).path
        with Image.open(fontforge_ai.preview(font, text.with_suffix(".png"), size=34).path) as set_text:
            passage = set_text.convert("L")
    page = Image.open(ROOT / "examples" / "page.jpg").convert("L")
    page = page.resize((page.width * passage.height // page.height, passage.height), Image.Resampling.LANCZOS)
    both = Image.new("L", (page.width + passage.width, passage.height))
    both.paste(page)
    both.paste(passage, (page.width, 0))
    both.reduce(2).save(ROOT / "docs" / "example.png", optimize=True)


if __name__ == "__main__":
    main()
