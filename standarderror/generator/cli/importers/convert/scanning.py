"""What the rules for a paragraph's text share."""

import re

from markdown_it.rules_inline import StateInline


def take(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    if found := pattern.match(state.src, state.pos):
        state.pos = found.end()
    return found
