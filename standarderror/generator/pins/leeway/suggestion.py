"""Proposes a `mask` for the words on which two runs disagree."""

import re
from collections.abc import Sequence

from standarderror.generator.pins.leeway.excuse import unmasked

_NUMBER = r"\d[\d.e+-]*"
_MOST_PATTERNS = 3


def suggested_mask(first: Sequence[str], second: Sequence[str], mask: str) -> str:
    """The option's whole line, or "" if no short mask makes the texts agree and leaves any guarded.

    `mask` is the one that the block has already.
    """
    old, new = "\n".join(first).split("\n"), "\n".join(second).split("\n")
    if len(first) != len(second) or len(old) != len(new):
        return ""
    patterns = dict.fromkeys([mask] if mask else [])
    for before, after in zip(old, new, strict=True):
        patterns |= dict.fromkeys(_patterns(before.split(), after.split()))
        if len(patterns) > _MOST_PATTERNS or "" in patterns:
            return ""
    mask = "|".join(patterns)
    agree = all(unmasked(one, two, mask) == one for one, two in zip(first, second, strict=True))
    if not mask or not agree or not re.search(r"\w", re.sub(mask, "", "\n".join(old))):
        return ""
    return "#| mask: '" + mask.replace("'", "''") + "'"


def _patterns(old: list[str], new: list[str]) -> list[str]:
    """One for each word that differs, tied to a neighbour; "" for a word that has no fixed one."""
    if len(old) != len(new):
        return [""]

    def fixed(at: int) -> str:
        # A neighbour with a digit may be a result, which the mask would then cover.
        is_fixed = 0 <= at < len(old) and old[at] == new[at] and not re.search(r"\d", old[at])
        return re.escape(old[at]) if is_fixed else ""

    patterns = []
    for at in (at for at in range(len(old)) if old[at] != new[at]):
        pieces = re.split(_NUMBER, old[at])
        only_numbers = pieces == re.split(_NUMBER, new[at])
        word = _NUMBER.join(map(re.escape, pieces)) if only_numbers else r"\S+"
        if before := fixed(at - 1):
            patterns.append(f"{before} +{word}")
        elif after := fixed(at + 1):
            patterns.append(f"{word} +{after}")
        else:
            patterns.append(word if only_numbers and any(map(str.isalpha, "".join(pieces))) else "")
    return patterns
