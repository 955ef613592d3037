"""How common characters are."""

from functools import cache

from .table import text_column
from .variants import other_forms

RANKED = "list/common-3000"  # the commonest first
COMMON = 1000  # these make up about nine tenths of a text
DOUBLED = "谢爸妈爷奶哥姐弟妹叔姑舅婶伯婆宝娃哈呵嘻嘿嗯啦悄渐慢轻偷默静纷匆淡深浅甜暖闪乖拜瞧试聊逛尝刚仅恰稍偏星猩"


def frequency_ranks(chars: str) -> list[int]:
    """From 0 for the commonest; 說 ranks as 说 does, and whatever is not listed comes last."""
    ranks = _ranks()
    return [min(ranks.get(form, len(ranks)) for form in char + other_forms(char)) for char in chars]


def is_often_repeated(char: str) -> bool:
    """Common, or often written twice in a row."""
    return frequency_ranks(char)[0] < COMMON or any(form in DOUBLED for form in char + other_forms(char))


@cache
def _ranks() -> dict[str, int]:
    return {char: rank for rank, char in enumerate(text_column(RANKED))}
