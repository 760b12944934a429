"""TeX to MathML by math-core, refusing what it would drop in silence.

Only this file knows the converter, and only it reads the markup that the converter writes.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from html import unescape
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

# Each inline value passes through the converter as one private-use character, so that its
# text is never read as TeX.
_FIRST_SLOT = 0xF0000

_MACROS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "mbox": r"\text{#1}",
    "ref": r"\eqref{#1}",
}
_RESPELLINGS = (
    (re.compile(r"\\(begin|end)\{split\}"), r"\\\1{aligned}"),
    (
        re.compile(r"\\DeclareMathOperator(\*?)\s*\{(\\[A-Za-z]+)\}\s*\{([^{}]*)\}"),
        r"\\def\2{\\operatorname\1{\3}}",
    ),
    # math-core predefines names that LaTeX leaves to authors, such as \R.
    (
        re.compile(r"\\newcommand\s*\{?(\\[A-Za-z]+)\}?"),
        r"\\providecommand{\1}{}\\renewcommand{\1}",
    ),
)
_ESCAPE_OR_SIGN = re.compile(r"\\.|[%{}]", re.DOTALL)
_OWN_NUMBERING = re.compile(r"\\end\{(equation|align|gather|multline)(\*?)\}\s*\Z")
_TAG = re.compile(r' id="([^"]*)"><mtext>([^<]*)</mtext>')
_EQREF = r'<a href="#(?P<label>[^"]*)">[^<]*</a>'
_SLOT = "[\U000f0000-\U000ffffd]"
_HOLE = re.compile(f"<mtext>(?P<element>{_SLOT})</mtext>|(?P<bare>{_SLOT})|{_EQREF}")
_LONE_EQREF = re.compile(f"<math><mtext>{_EQREF}</mtext></math>")
# The converter recurses, and far past these limits it overflows its stack.
_LONGEST = 6000
_DEEPEST = 50


class Markup(NamedTuple):
    """A stretch of MathML, and the symbols that it shows."""

    mathml: str
    text: str


class Slot(NamedTuple):
    """The place of the value that is part number `part`: for a whole element, or inside one."""

    part: int
    is_element: bool


class EqRef(NamedTuple):
    """The place of the number of the equation with this label."""

    label: str


class Typeset(NamedTuple):
    """A typeset formula. `tags` pairs each label that it defines with a number such as "(1)".

    `lone_reference` is the label that it names, if it is nothing but an `\\eqref`.
    """

    pieces: tuple[Markup | Slot | EqRef, ...]
    tags: tuple[tuple[str, str], ...]
    lone_reference: str


class TexError(Exception):
    """A formula that cannot be typeset."""

    def __init__(self, fault: str, advice: str) -> None:
        super().__init__(fault)
        self.fault, self.advice = fault, advice


def typesetter() -> Callable[[Sequence[str | None], bool, str], Typeset]:
    """A function for one page's formulas in turn: equations are counted, and macros carry over.

    It takes the parts of a formula (TeX, and None for each value), whether it is displayed, and
    its label. It raises `TexError`.
    """
    from math_core import LatexError, LatexToMathML

    converter = LatexToMathML(
        macros=_MACROS, global_group=True, fancy_error=False, allow_unreliable_rendering=True
    )

    def typeset(parts: Sequence[str | None], display: bool, label: str) -> Typeset:
        tex = _in_environment(_prepared(parts), display, label)
        try:
            mathml = converter.convert_with_global_state(tex, displaystyle=display)
        except LatexError as error:
            advice = "Correct the TeX, or write \\$ for a dollar sign that opens no formula."
            raise TexError(str(error).partition(": ")[2].rstrip("."), advice) from None
        # \overline comes as a low line, which Chromium draws through the letters.
        mathml = mathml.replace("\u0332</mo></mover>", "\u203e</mo></mover>")
        tags = tuple((unquote(name), unescape(tag)) for name, tag in _TAG.findall(mathml))
        lone = _LONE_EQREF.fullmatch(mathml)
        return Typeset(tuple(_pieces(mathml, parts)), tags, unquote(lone[1]) if lone else "")

    return typeset


def _prepared(parts: Sequence[str | None]) -> str:
    tex = "".join(
        f"{{\\text{{{chr(_FIRST_SLOT + index)}}}}}" if part is None else part
        for index, part in enumerate(parts)
    )
    signs = _ESCAPE_OR_SIGN.findall(tex)
    depths = accumulate((sign == "{") - (sign == "}") for sign in signs)
    if len(tex) > _LONGEST or max(depths, default=0) > _DEEPEST:
        fault = f"it passes the limit of {_LONGEST} characters or {_DEEPEST} nested braces"
        raise TexError(fault, "Split it.")
    if "%" in signs:
        raise TexError("a bare % would hide the rest of its line", "Write \\% for a percent sign.")
    for pattern, replacement in _RESPELLINGS:
        tex = pattern.sub(replacement, tex)
    return tex


def _in_environment(tex: str, display: bool, name: str) -> str:
    """Only an environment can take a line break, a label or a tag."""
    if display and "\\\\" in tex and not re.search(r"\\(begin|tag|label)\b", tex):
        tex = f"\\begin{{gathered}}{tex}\\end{{gathered}}"
    label = f"\\label{{{name}}}" if name else ""
    own = _OWN_NUMBERING.search(tex)
    if own and not own[2]:
        return tex[: own.start()].rstrip().removesuffix("\\\\") + label + own[0]
    if label or (not own and display and re.search(r"\\(tag|label)\b", tex)):
        return f"\\begin{{equation}}{tex} {label}\\end{{equation}}"
    return tex


def _pieces(mathml: str, parts: Sequence[str | None]) -> Iterator[Markup | Slot | EqRef]:
    def markup(text: str) -> Markup:
        return Markup(text, unescape(re.sub("<[^<>]*>", "", text)))

    position = 0
    for hole in _HOLE.finditer(mathml):
        if hole["label"] is not None:
            piece: Slot | EqRef = EqRef(unquote(hole["label"]))
        else:
            index = ord(hole["element"] or hole["bare"]) - _FIRST_SLOT
            if index >= len(parts) or parts[index] is not None:
                continue  # The author typed this character.
            piece = Slot(index, is_element=bool(hole["element"]))
        yield from (markup(mathml[position : hole.start()]), piece)
        position = hole.end()
    yield markup(mathml[position:])
