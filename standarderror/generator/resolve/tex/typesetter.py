"""Typesets a lecture's formulas in turn.

A formula is tokenised, its macros are expanded, and its rows are numbered. That TeX is what
downloads get. It is then respelt in the commands that math-core knows, and converted.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Generic

from standarderror.generator.resolve.tex.comments import without_comments
from standarderror.generator.resolve.tex.definitions import Meanings
from standarderror.generator.resolve.tex.errors import TexError, unsupported
from standarderror.generator.resolve.tex.expansion import expand
from standarderror.generator.resolve.tex.mathml.builder import FIRST_SLOT, SLOTS
from standarderror.generator.resolve.tex.mathml.formula import to_mathml
from standarderror.generator.resolve.tex.numbering import number
from standarderror.generator.resolve.tex.result import Gap, TexReference, Typeset, Value
from standarderror.generator.resolve.tex.tokens import TokenStream, spell, tokenise
from standarderror.generator.resolve.tex.tree import flatten, parse
from standarderror.generator.resolve.tex.vocabulary import NOT_EVERYWHERE, RESPELLINGS

# math-core recurses, and far past this limit it overflows its stack.
LONGEST = 6000
# What XML forbids, and the private-use characters that stand for slots and text.
_FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1b\ufffe\uffff\U000f0000-\U0010ffff]")
_SLOT = re.compile(f"<mtext>([{SLOTS}])</mtext>|([{SLOTS}])")


class Typesetter(Generic[Value]):
    """The typesetter of one lecture. Macros and equation numbers carry on between formulas."""

    def __init__(self) -> None:
        self._meanings = dict(_defined_by(NOT_EVERYWHERE))
        self._counter = count(1)
        self._slots: list[Value | TexReference] = []

    def define(self, definitions: str) -> None:
        tokens = expand(without_comments(tokenise(definitions), everywhere=True), self._meanings)
        if stray := spell(tokens).replace("$", "").strip():
            raise TexError(f"`{stray[:40]}` is not part of a definition", "Check the braces.")

    def typeset(
        self, parts: Iterable[str | Value], *, display: bool, label: str = ""
    ) -> Typeset[Value]:
        """A part that is not a string is an inline value. It is never read as TeX."""
        # Definitions vanish as they are expanded, so there is more room for them.
        tokens = _within(5 * LONGEST, list(self._tokens(parts)))
        tokens = _within(LONGEST, expand(without_comments(tokens), self._meanings))
        tokens = list(flatten(number(parse(self._references(tokens)), label, self._counter)))
        respelt = expand(tokens, dict(_defined_by(RESPELLINGS)))
        if not "".join(respelt).strip():
            return Typeset((), (), ())
        try:
            mathml, equations = to_mathml(parse(respelt), display=display)
        except RecursionError:
            raise TexError("it passes the limit of nested commands", "Split it.") from None
        return Typeset(self._pieces(mathml), self._pieces(_portable(tokens)), equations)

    def _tokens(self, parts: Iterable[str | Value]) -> Iterator[str]:
        for part in parts:
            if not isinstance(part, str):
                yield self._slot(part)
            elif found := _FORBIDDEN.search(part):
                raise unsupported(f"the character U+{ord(found[0]):04X}")
            else:
                yield from tokenise(part)

    def _slot(self, content: Value | TexReference) -> str:
        """Each slot passes through the stages as one private-use character."""
        self._slots.append(content)
        return chr(FIRST_SLOT + len(self._slots) - 1)

    def _references(self, tokens: Sequence[str]) -> Iterator[str]:
        stream = TokenStream(tokens)
        while stream:
            if (token := stream.pop()) in ("\\eqref", "\\ref", "\\refeq"):
                label = spell(stream.argument(token)).strip()
                token = self._slot(TexReference(label, has_brackets=token == "\\eqref"))
            yield token

    def _pieces(self, text: str) -> tuple[str | Gap[Value], ...]:
        pieces: list[str | Gap[Value]] = []
        position = 0
        for found in _SLOT.finditer(text):
            content = self._slots[ord(found[1] or found[2]) - FIRST_SLOT]
            pieces += [text[position : found.start()], Gap(content, is_element=bool(found[1]))]
            position = found.end()
        return (*pieces, text[position:])


def _within(limit: int, tokens: list[str]) -> list[str]:
    if sum(len(token.strip()) for token in tokens) > limit:
        raise TexError(f"it passes the limit of {limit:,} characters", "Split it.")
    return tokens


def _portable(tokens: Sequence[str]) -> str:
    """Without labels, and without blank lines, which would end the formula in Markdown."""
    stream = TokenStream(tokens)
    kept: list[str] = []
    while stream:
        if (token := stream.pop()) == "\\label":
            stream.argument(token)
        else:
            kept += (
                [" ", token] if token == "\\tag" and kept and not kept[-1].isspace() else [token]
            )
    tex = re.sub(r"\n\s*\n", "\n", spell(kept))
    return tex.strip() + (" {}" if tex.rstrip().endswith("\\") and tex[-1].isspace() else "")


@cache
def _defined_by(definitions: str) -> Meanings:
    meanings: Meanings = {}
    expand(tokenise(definitions), meanings)
    return meanings
