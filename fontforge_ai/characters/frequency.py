"""How common characters are."""

from functools import cache

from .table import text_column
from .variants import other_forms

RANKED = "list/common-3000"  # the commonest first


def frequency_ranks(chars: str) -> list[int]:
    """From 0 for the commonest; 說 ranks as 说 does, and whatever is not listed comes last."""
    ranks = _ranks()
    return [min(ranks.get(form, len(ranks)) for form in char + other_forms(char)) for char in chars]


@cache
def _ranks() -> dict[str, int]:
    return {char: rank for rank, char in enumerate(text_column(RANKED))}
