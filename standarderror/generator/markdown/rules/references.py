"""Cross-references, `@fig-x`, and citations, `[see @key, p. 3; @other]` or `@key`."""

import re
from collections.abc import Collection

from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.cjk import CJK, RANGES
from standarderror.generator.model.containers import PREFIXES, TYPED
from standarderror.generator.model.nodes import Citation, Cited, Reference, Words

# These are compiled when a lecture first has an `@`: their wide ranges make that slow.
_PREFIX, _NOUN = "|".join(PREFIXES), "|".join(dict.fromkeys(name[:4] for name in TYPED))
_LABEL = rf"(?P<label>(?i:{_PREFIX})-\w(?:[\w]|[-.:](?=\w))*+)"
# Not in an address, such as me@example.org or example.org/@me.
_AT = rf"(?<![^\W_{RANGES}])(?<!/)@"
REFERENCE = _AT + _LABEL
# `[Fig. @fig-a]` and `[-@fig-a]` replace the word before the number.
_OWN_NOUN = rf"(?i:tab|{_PREFIX}|{_NOUN})\w*\.?\s|[{RANGES}]{{1,4}}\s?"
BRACKETED = rf"\[(?:(?P<noun>{_OWN_NOUN})|(?P<bare>-))?@{_LABEL}\]"
_UNNAMED = _LABEL.replace("?P<label>", "?:")
SEVERAL = rf"\[@{_UNNAMED}(?:[;,]\s*@{_UNNAMED})++\]"
_KEY = r"(?P<key>\w(?:\w|[-:.#$%&+?~/](?=\w))*+)"
IN_TEXT = _AT + _KEY
BRACKETS = re.compile(r"\[([^\[\]`]*+)\]")
CITED = rf"(?P<prefix>[^@]*?)(?<![^\s({RANGES}])(?P<bare>-)?@{_KEY},?(?P<locator>[^@]*)"


def reference(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] not in "@[" or silent or "@" not in state.src:
        return False
    if several := re.compile(SEVERAL).match(state.src, state.pos, state.posMax):
        for index, each in enumerate(re.compile(REFERENCE).finditer(several[0])):
            state.add(Words(state.line, ", " if index else ""))
            state.add(_reference(state.line, each["label"]))
        state.pos = several.end()
        return True
    pattern = REFERENCE if state.src[state.pos] == "@" else BRACKETED
    if not (found := re.compile(pattern).match(state.src, state.pos, state.posMax)):
        return False
    label, noun = found["label"], None
    if pattern is REFERENCE:
        # An underscore after the label closes emphasis.
        label = _before_the_next_word(label, state.reading.labels).rstrip("_")
    elif found["noun"] or found["bare"]:
        noun = (found["noun"] or "").strip()
    state.add(_reference(state.line, label, noun))
    state.pos = found.end() - len(found["label"]) + len(label)
    return True


def _reference(line: int, typed: str, noun: str | None = None) -> Reference:
    prefix, _, name = typed.partition("-")
    return Reference(line, f"@{typed}", f"{prefix.lower()}-{name}", noun)


def _before_the_next_word(typed: str, labels: Collection[str]) -> str:
    """A name ends where Chinese or Japanese starts, unless the lecture has a longer such label."""
    ends = [found.start() for found in re.compile(CJK).finditer(typed)]
    for end in reversed([*ends, len(typed)] if ends else ()):
        if typed[0].lower() + typed[1:end] in labels:
            return typed[:end]
    is_latin = ends and ends[0] > 0 and typed[ends[0] - 1] != "-"
    return typed[: ends[0]].rstrip(".:") if is_latin else typed


def citation(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] != "[" or silent:
        return False
    found = BRACKETS.match(state.src, state.pos, state.posMax)
    if not found or "@" not in found[1] or re.compile(REFERENCE).search(found[1]):
        return False
    items = []
    for text in " ".join(found[1].split()).split(";"):
        if not (item := re.compile(CITED).fullmatch(text)):
            return False
        prefix, locator = item["prefix"].strip(), item["locator"].strip()
        items.append(Cited(item["key"], prefix, locator, "year" if item["bare"] else "whole"))
    state.add(Citation(state.line, found[0], tuple(items)))
    state.pos = found.end()
    return True


def citation_in_text(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] != "@" or silent or state.linkLevel:
        return False
    if not (found := re.compile(IN_TEXT).match(state.src, state.pos, state.posMax)):
        return False
    if not (key := _before_the_next_word(found["key"], ()).rstrip("_")):
        return False
    state.add(Citation(state.line, f"@{key}", (Cited(key, form="in text"),)))
    state.pos += len(f"@{key}")
    return True
