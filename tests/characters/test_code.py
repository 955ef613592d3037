import hashlib

import numpy as np
import pytest

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.code import CONFIGURATIONS, Coding, content_codes
from fontforge_ai.characters.names import NAMES
from fontforge_ai.characters.skeletons import skeletons, stroke_counts


def test_codes_are_133_bits_and_unique_over_all_lists():
    codes = content_codes(load_charset(NAMES))
    assert codes.shape[1] == 133
    assert len(np.unique(codes, axis=0)) == len(codes)
    assert (codes[:, :12].sum(1) == 1).all()
    assert (codes[:, 12:113].sum(1) == 1).all()


def test_codes_never_change_because_stored_models_read_them():
    codes = content_codes(load_charset(["standard-8105", "gb2312", "big5"])).astype(np.uint8)
    assert hashlib.sha256(codes.tobytes()).hexdigest()[:16] == "3a63231ad700b5e0"


def test_configuration_and_radical():
    assert "".join(CONFIGURATIONS[i] for i in content_codes("河草国这一")[:, :12].argmax(1)) == "⿰⿱⿴⿺⿻"
    river, sea, grass = content_codes("河海草")[:, 12:113].argmax(1)
    assert river == sea != grass


def test_strokes_know_their_components():
    assert stroke_counts("一永鑫").tolist() == [1, 5, 24]
    assert "".join(map(chr, skeletons("好").component[:, 0])) == "女女女子子子"
    assert skeletons("好").rank[:, 0].tolist() == [0, 1, 2, 0, 1, 2]


@pytest.mark.parametrize(("kind", "bits"), [("knowledge", 133 + 2), ("one-hot", 4), ("binary", 3)])
def test_each_coding_tells_its_characters_apart_and_from_strangers(kind, bits):
    coding = Coding.for_chars(kind, "永和aあ")
    codes = coding.of("永和aあz")
    assert (codes.shape[1], coding.bits) == (bits, bits)
    assert len({code.tobytes() for code in codes}) == 5
    assert not codes[-1].any()
