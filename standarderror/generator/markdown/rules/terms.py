"""Definition lists, and the table captions that look like their definitions."""

import re

from markdown_it.rules_block import StateBlock

from standarderror.generator.markdown.rules.adapter import definition_list, row

_TABLE_START = re.compile(r"\+[-=:]|\||.*\|.*\n[-:| ]+$")


def terms(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """As in Pandoc, `: Words` between a blank line and a table is that table's caption."""
    is_spaced = not silent and start + 4 < end and state.isEmpty(start + 1)
    if is_spaced and row(state, start + 2).startswith(": "):
        gap = next((line for line in range(start + 3, end) if state.isEmpty(line)), end)
        below = "\n".join(row(state, line) for line in range(gap + 1, min(gap + 3, end)))
        if _TABLE_START.match(below) and state.sCount[gap + 1] <= state.sCount[start]:
            return False
    return definition_list(state, start, end, silent)
