import pytest
import torch

from fontforge_ai.strokes.batch import Strokes
from fontforge_ai.strokes.relations import Relations, strain
from fontforge_ai.strokes.rivals import rivalry, rivals_among
from fontforge_ai.strokes.spacing import spaced
from tests.drawing import leaning


def points(char, **manner):
    return leaning(char, **manner).points[None]


def test_crossing_meeting_and_apart():
    ten, work, two = (Relations.of(points(char)) for char in "十工二")
    assert ten.through[0, 0, 1] > 0.2
    assert work.through.max() < 0.02
    assert work.apart[0, 0, 1] < 0.03
    assert two.apart[0, 0, 1] > 0.2


def test_slant_and_width_are_no_strain():
    assert strain(points("我", lean=0.3, width=0.7), points("我")) < 0.2


@pytest.mark.parametrize(
    "pair", ["土士", "未末", "己已", "已巳", "天夫", "人入", "入八", "刀力", "日曰", "干千", "干于"]
)
def test_rivals_are_found_and_told_apart(pair):
    for own, rival in pair, pair[::-1]:
        assert rival in rivals_among(points(own).shape[1])[own]
        assert rivalry(own, points(own)) == pytest.approx(0, abs=0.01)
        assert rivalry(own, points(rival)) > 0.99


def test_a_dot_is_pushed_clear_and_the_rest_is_left():
    standard = Strokes.standard("术")
    sunk = standard.points.clone()
    sunk[4] += sunk[0, 9] - sunk[4].mean(0)
    assert Relations.of(sunk[None]).apart[0, 4, 0] < 0.01
    assert Relations.of(spaced(standard.moved(sunk), standard, 0.05).points[None]).apart[0, 4, 0] > 0.03
    assert torch.equal(spaced(standard, standard, 0.05).points, standard.points)
