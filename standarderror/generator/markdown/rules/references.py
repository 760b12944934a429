"""Cross-references, `@fig-x`, and citations, `[see @key, p. 3; @other]` or `@key`."""

import re

from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.model.containers import PREFIXES
from standarderror.generator.model.nodes import Citation, Cited, Reference

_LABEL = rf"(?P<label>(?i:{'|'.join(PREFIXES)})-\w(?:[\w]|[-.:](?=\w))*+)"
REFERENCE = re.compile(rf"(?<![^\W_])(?<!/)@{_LABEL}")
# `[Fig. @fig-a]` and `[-@fig-a]` replace the word before the number.
BRACKETED = re.compile(rf"\[(?:(?P<noun>(?i:fig|tab|tbl|eq)\w*\.?\s)|(?P<bare>-))?@{_LABEL}\]")
_KEY = r"(?P<key>\w(?:\w|[-:.#$%&+?~/](?=\w))*+)"
IN_TEXT = re.compile(rf"(?<![^\W_])(?<!/)@{_KEY}")
BRACKETS = re.compile(r"\[([^\[\]`]*+)\]")
CITED = re.compile(rf"(?P<prefix>[^@]*?)(?<![^\s(])(?P<bare>-)?@{_KEY},?(?P<locator>[^@]*)")


def reference(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] not in "@[" or silent:
        return False
    pattern = REFERENCE if state.src[state.pos] == "@" else BRACKETED
    if not (found := pattern.match(state.src, state.pos, state.posMax)):
        return False
    # An underscore after the label closes emphasis.
    label = found["label"].rstrip("_")
    kind, _, name = label.partition("-")
    noun = None
    if pattern is BRACKETED and (found["noun"] or found["bare"]):
        noun = (found["noun"] or "").strip()
    state.add(Reference(state.line, f"@{label}", f"{kind.lower()}-{name}", noun))
    state.pos = found.end() - len(found["label"]) + len(label)
    return True


def citation(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] != "[" or silent:
        return False
    found = BRACKETS.match(state.src, state.pos, state.posMax)
    if not found or "@" not in found[1] or REFERENCE.search(found[1]):
        return False
    items = []
    for text in " ".join(found[1].split()).split(";"):
        if not (item := CITED.fullmatch(text)):
            return False
        prefix, locator = item["prefix"].strip(), item["locator"].strip()
        items.append(Cited(item["key"], prefix, locator, "year" if item["bare"] else "whole"))
    state.add(Citation(state.line, found[0], tuple(items)))
    state.pos = found.end()
    return True


def citation_in_text(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] != "@" or silent or state.linkLevel:
        return False
    if not (found := IN_TEXT.match(state.src, state.pos, state.posMax)):
        return False
    if not (key := found["key"].rstrip("_")):
        return False
    state.add(Citation(state.line, f"@{key}", (Cited(key, form="in text"),)))
    state.pos += len(f"@{key}")
    return True
