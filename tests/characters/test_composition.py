import numpy as np
import pytest

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.skeletons import drawable, skeletons
from pipelines.composition import Composer
from pipelines.descriptions import Stock
from tests.drawing import written

DESCRIBED = (
    "林⿰木木 材⿰木才 对⿰又寸 付⿰亻寸 村⿰木寸 草⿱艹早 花⿱艹化 男⿱田力 苗⿱艹田 固⿴囗古 困⿴囗木 板⿰木龘"
)
DESCRIPTIONS = {entry[0]: entry[1:] for entry in DESCRIBED.split()}


@pytest.fixture(scope="module")
def composer():
    known = "林材对付草花男固木才又寸亻艹早化田力囗古"
    return Composer(Stock({char: skeletons(char).points for char in known}, DESCRIPTIONS, {}, {"固": range(2, 7)}))


@pytest.mark.parametrize("withheld", "村苗困")
def test_a_withheld_skeleton_is_composed_stroke_for_stroke(composer, withheld):
    made = composer.points(composer.compose(withheld))
    assert np.linalg.norm(made - skeletons(withheld).points, axis=2).mean() < 0.06


def test_a_part_that_nothing_has_is_not_guessed(composer):
    assert composer.compose("板") is None


def test_every_listed_character_has_a_skeleton_and_names_read_as_themselves(reader):
    assert set(load_charset(["standard-8105", "big5"])) <= drawable()
    assert reader.read(written("玥旻芃珺翀喆昇")) == "玥旻芃珺翀喆昇"
