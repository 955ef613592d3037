"""The font's OpenType features and baselines, as a feature file."""

from .outline import ASCENT, DESCENT, EM
from .repertoire import Repertoire, glyph_name

SCRIPTS = ("DFLT", "hani", "kana", "latn")
FACE_MARGIN = 70  # from the em box to the average hanzi's box


def feature_text(repertoire: Repertoire) -> str:
    systems = [f"languagesystem {script} dflt;" for script in SCRIPTS]
    return "\n".join([*systems, *_vertical(repertoire), *_cycle(repertoire), *_baselines()]) + "\n"


def _vertical(repertoire: Repertoire) -> list[str]:
    rules = [f"  sub {name} by {name}.vert;" for name in map(glyph_name, repertoire.vertical)]
    return ["feature vert {", *rules, "} vert;"] if rules else []


def _cycle(repertoire: Repertoire) -> list[str]:
    """Each character takes the form after that of the one before it, so a doubled character never repeats."""
    if not repertoire.alternates:
        return []
    names, count = list(map(glyph_name, sorted(repertoire.alternates))), len(next(iter(repertoire.alternates.values())))
    suffixes = ["", *(f".alt{number}" for number in range(1, count + 1))]
    classes = [f"@form{n} = [{' '.join(name + suffix for name in names)}];" for n, suffix in enumerate(suffixes)]
    rules = [f"  sub @form{number} @form0' by @form{number + 1};" for number in range(count)]
    return [*classes, "feature calt {", *rules, "} calt;"]


def _baselines() -> list[str]:
    lines = []
    for axis, low, high, roman in ("Horiz", DESCENT, ASCENT, 0), ("Vert", 0, EM, -DESCENT):
        places = f"{low + FACE_MARGIN} {high - FACE_MARGIN} {low} {roman}"
        scripts = ", ".join(f"{script} {'romn' if script == 'latn' else 'ideo'} {places}" for script in SCRIPTS)
        lines += [f"  {axis}Axis.BaseTagList icfb icft ideo romn;", f"  {axis}Axis.BaseScriptList {scripts};"]
    return ["table BASE {", *lines, "} BASE;"]
