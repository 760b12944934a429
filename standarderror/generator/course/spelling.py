"""Reads names and values as people type them, in settings, front matter and block options.

A reader takes the typed text and raises ValueError with what the value must be.
"""

import math
import re
from collections.abc import Callable, Collection
from itertools import zip_longest

Reader = Callable[[str], object]


def boolean(text: str) -> bool:
    if text.lower() not in ("true", "yes", "on", "false", "no", "off"):
        raise ValueError("true or false")
    return text.lower() in ("true", "yes", "on")


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ValueError("a whole number, such as 3")
    return int(text)


def seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", text) or int(text) >= 2**32:  # numpy's limit
        raise ValueError("a whole number from 0 to 4294967295")
    return int(text)


def tolerance(text: str) -> float:
    if not 0 <= _number(text) < math.inf:
        raise ValueError("a number that is not negative, such as 1e-3")
    return float(text)


def seconds(text: str) -> float:
    if not 0 < _number(text) <= 1e6:
        raise ValueError("a number of seconds above 0 and up to a million, such as 600")
    return float(text)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def suggestion(name: str, known: Collection[str]) -> str:
    """What to tell someone who typed a name that is not known."""
    from difflib import get_close_matches

    if close := near_miss(name, known) or next(iter(get_close_matches(name, known, 1)), ""):
        return f"Did you mean `{close}`?"
    names = sorted(known)
    return f"Choose from: {', '.join(names[:20])}{', ...' if names[20:] else '.'}"


def near_miss(name: str, known: Collection[str]) -> str:
    """The known name that is at most one slip of the fingers away, or ""."""
    typed = name.lower().replace("_", "-")
    if typed in known:
        return typed
    return next((other for other in known if _one_slip(typed, other)), "")


def _one_slip(first: str, second: str) -> bool:
    for _end in ("front", "back"):
        pairs = enumerate(zip_longest(first, second))
        same = next((index for index, (a, b) in pairs if a != b), len(first))
        first, second = first[same:][::-1], second[same:][::-1]
    longest = max(len(first), len(second))
    return longest <= 1 or (longest == 2 and first == second[::-1])
