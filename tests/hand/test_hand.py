import cv2
import numpy as np
import pytest
import torch

from fontforge_ai.glyphs.canvas import SIDE, pen_radius
from fontforge_ai.hand.checking import wrong
from fontforge_ai.hand.learning import learn_hand
from fontforge_ai.hand.options import Options
from fontforge_ai.hand.specimens import Specimens
from fontforge_ai.strokes.batch import Strokes
from fontforge_ai.strokes.fields import even_line
from fontforge_ai.strokes.relations import Relations
from fontforge_ai.strokes.restyle import restyle
from tests.drawing import TEXT, inked, leaning, written

UNSEEN = "我们的朋友在城市里读书写字"
CONFUSABLE = "土士未末己已巳天夫人入八刀力日曰厂广干千于"
DENSE = "矗囊疆鬣麟灌躏罐露鑫"


@pytest.fixture(scope="module")
def learn(reader):
    return lambda canvases, chars=TEXT, **options: learn_hand(
        reader, Specimens.fitted(chars, canvases), Options(**options)
    )


def ink_of(writing):
    return (255 * (writing.fields + 0.5).clip(0, 1)).astype(np.uint8)


def invented(seed, chars):
    torch.manual_seed(seed)
    return restyle(Strokes.standard(chars), torch.zeros(len(chars), dtype=torch.long))


def distance(first, second):
    return float((first.centred().points - second.centred().points).norm(dim=2).mean())


def counters(ink):
    _, _, stats, _ = cv2.connectedComponentsWithStats((ink < 128).view(np.uint8), connectivity=4)
    return int((stats[2:, cv2.CC_STAT_AREA] >= 3).sum())


@pytest.mark.parametrize("samples", [1, 30])
def test_it_writes_more_like_the_writer_than_the_skeleton_is(learn, samples):
    manner = {"lean": 0.25, "width": 0.8}
    made = learn(written(TEXT[:samples], **manner), TEXT[:samples]).write(UNSEEN).strokes
    truth = leaning(UNSEEN, **manner)
    assert distance(made, truth) < 0.7 * distance(Strokes.standard(UNSEEN), truth)


@pytest.mark.parametrize(("seed", "pen"), [(1, 1.6), (2, 2.6), (3, 3.6), (4, 5)])
def test_confusable_and_dense_characters_in_invented_hands(learn, reader, seed, pen):
    hand = learn(inked(invented(seed, TEXT), pen))
    writing = hand.write(CONFUSABLE)
    assert not wrong(CONFUSABLE, writing.strokes, reader).any()
    shape = {
        char: Relations.of(writing.strokes.select(torch.tensor([i])).points[None]) for i, char in enumerate(CONFUSABLE)
    }
    for char, longer, shorter in ("土", 2, 0), ("士", 0, 2), ("未", 1, 0), ("末", 0, 1):
        assert shape[char].lengths[0, longer] > 1.1 * shape[char].lengths[0, shorter]
    for plain, pierced, second in ("天", "夫", 2), ("刀", "力", 1):
        assert shape[plain].through[0, 0, second] < (pen / SIDE + 0.01) < shape[pierced].through[0, 0, second]
    own, already, snake = (shape[char].gaps[0, 1, 2, 0] for char in "己已巳")
    assert own < already < snake
    assert shape["八"].apart[0, 0, 1] > shape["人"].apart[0, 0, 1] + 0.04
    assert shape["曰"].lengths[0, 3] / shape["曰"].lengths[0, 0] > shape["日"].lengths[0, 3] / shape["日"].lengths[0, 0]
    steepness = {char: (shape[char].chords[0, 0, 1] / shape[char].chords[0, 0, 0]) for char in "干千"}
    assert steepness["千"] < steepness["干"] - 0.1
    dense = hand.write(DENSE)
    assert sum(map(counters, ink_of(dense))) > 0.8 * sum(map(counters, inked(dense.strokes, 1.6)))


def test_a_ballpoint_stays_an_even_line_of_its_width(learn):
    writing = learn(written(TEXT, pen=2.2)).write(UNSEEN)
    made, even = ink_of(writing) > 127, inked(writing.strokes, 2.2) > 127
    assert (made & even).sum() / (made | even).sum() > 0.85


def test_a_brush_that_is_heavy_downward_stays_so(learn):
    def downward_over_level(ink):
        return (ink[0] > 127)[SIDE // 2].sum() / (ink[1] > 127)[:, SIDE // 2].sum() * 2 / 3

    broad = np.stack([cv2.dilate(canvas, np.ones((1, 5), np.uint8)) for canvas in written(TEXT, pen=1.6)])
    assert downward_over_level(ink_of(learn(broad).write("川二"))) > 1.5


def test_only_a_joined_up_writer_gets_joins(learn):
    strokes = Strokes.standard(TEXT)
    start, end = strokes.points[:, -1].roll(1, 0), strokes.points[:, 0]
    joined = (strokes.order > 0) & ((end - start).norm(dim=1) < 0.3)
    travels = start[joined, None].lerp(end[joined, None], torch.linspace(0, 1, 12)[:, None])
    owner, order = torch.cat([strokes.owner, strokes.owner[joined]]).sort(stable=True)
    running = even_line(torch.cat([strokes.points, travels])[order], owner, torch.full((len(TEXT),), 1.8), SIDE)

    def pieces(canvases):
        return sum(cv2.connectedComponents(ink // 128)[0] - 1 for ink in ink_of(learn(canvases).write(UNSEEN)))

    assert pieces((255 * running).byte().numpy()) < 0.7 * pieces(written(TEXT, pen=1.8))


def test_weight_scales_the_pen_and_a_faint_pen_is_thickened(learn):
    def radius(pen, **options):
        return np.median([*map(pen_radius, ink_of(learn(written(TEXT, pen=pen), **options).write(UNSEEN)))])

    assert radius(2, weight=1.5) / radius(2) == pytest.approx(1.5, abs=0.12)
    assert radius(0.7) > 1.25


def test_neatness_tidies_and_the_seed_decides_the_slips(learn):
    canvases = inked(invented(5, TEXT))
    first, same, other = (learn(canvases, seed=seed).write(UNSEEN) for seed in (0, 0, 1))
    assert np.array_equal(first.fields, same.fields)
    assert distance(first.strokes, other.strokes) > 0.002
    neat, standard = learn(canvases, neatness=1).write(UNSEEN).strokes, Strokes.standard(UNSEEN)
    assert 0.01 < distance(neat, standard) < 0.92 * distance(first.strokes, standard)
