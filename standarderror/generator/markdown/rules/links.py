"""A link with attributes: `[words](address){target="_blank"}`."""

from markdown_it.rules_inline import link

from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.attributes import (
    ATTRIBUTES,
    read_attributes,
    report_unused,
)


def link_with_attributes(state: LineState, silent: bool) -> bool:
    """The opening token gets them in `meta`."""
    before = len(state.tokens)
    if not link(state, silent):
        return False
    found = ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if found and "check" not in (attributes := read_attributes(found[0])).pairs:
        if not silent:
            opening = next(token for token in state.tokens[before:] if token.type == "link_open")
            opening.meta["attributes"] = attributes
            report_unused(attributes, ("target", "title", "rel"), "link", state.line, state.reading)
        state.pos = found.end()
    return True
