"""Simplified and traditional forms of one character, such as 说 and 說."""

from collections.abc import Iterable
from functools import cache

from .table import column, text_column


def other_forms(char: str) -> str:
    return _forms().get(char, "")


def is_traditional(chars: Iterable[str]) -> bool:
    return sum(map(traditionality, chars)) > 0


def traditionality(char: str) -> int:
    """1 for a character of traditional writing alone, −1 for one of simplified writing alone, otherwise 0."""
    return (char in _listed("big5")) - (char in _listed("standard-8105")) if other_forms(char) else 0


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(text_column(f"list/{name}"))


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = {}
    for pair in column("variants").tolist():
        for own, other in pair, pair[::-1]:
            forms[chr(own)] = forms.get(chr(own), "") + chr(other)
    return forms
