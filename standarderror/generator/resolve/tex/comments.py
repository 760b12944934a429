"""Tells a TeX comment from a percent sign that lacks its backslash."""

from __future__ import annotations

from collections.abc import Sequence

from standarderror.generator.resolve.tex.definitions import DEFINERS


def without_comments(tokens: Sequence[str], *, everywhere: bool = False) -> list[str]:
    """A `%` that may mean per cent or modulo is kept, for a later stage to report."""
    kept: list[str] = []
    line: list[str] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        if token == "%":
            ends = (at for at in range(position, len(tokens)) if "\n" in tokens[at])
            end = next(ends, len(tokens))
            is_one_line = end == len(tokens) and not any("\n" in other for other in kept)
            if everywhere or (not is_one_line and _is_comment(line, tokens[position + 1 : end])):
                position, line = end + 1, []
                continue
        kept.append(token)
        if "\n" in token:
            line = []
        elif not token.isspace():
            line.append(token)
        position += 1
    return kept


def _is_comment(before: Sequence[str], after: Sequence[str]) -> bool:
    if not before or before[-1] in ("\\\\", "\\cr") or before[0] in DEFINERS:
        return True
    if before[-1] == "}" and before[0] in ("\\begin", "\\end", "\\label"):
        return True
    # Neither per cent nor modulo follows one of these signs.
    return before[-1] in "{,;&=+-" or (before[-1] == "}" and not "".join(after).strip())
