"""TeX to MathML, refusing what math-core would drop in silence."""

from __future__ import annotations

import re
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markdown_it.token import Token

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.formats.html.markup import element, fragment_url, text_of
from standarderror.generator.formats.html.provenance import value_html
from standarderror.generator.formats.html.writer import Node, Rule, Writer

if TYPE_CHECKING:
    from math_core import LatexToMathML

# Each inline value passes through the converter as one private-use character, so that its
# text is never read as TeX.
_FIRST_SLOT = 0xF0000
_SLOT = re.compile("<mtext>([\U000f0000-\U000ffffd])</mtext>|([\U000f0000-\U000ffffd])")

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
_NUMBER = re.compile(r' id="([^"]*)"><mtext>([^<]*)</mtext>')
_EQREF = re.compile(r'<a href="#([^"]*)">[^<]*</a>')
_LONE_EQREF = re.compile(f"<math><mtext>{_EQREF.pattern}</mtext></math>")
_FITS_A_PHONE = 20
# The converter recurses, and far past these limits it overflows its stack.
_LONGEST = 6000
_DEEPEST = 50


def prepare(writer: Writer) -> None:
    """Convert in the order of the page: equations are counted, and macros carry over."""
    tokens = {id(token): token for token in writer.all_tokens() if token.type in RULES}
    if not tokens:
        return
    from math_core import LatexToMathML

    converter = LatexToMathML(
        macros=_MACROS, global_group=True, fancy_error=False, allow_unreliable_rendering=True
    )
    for key, token in tokens.items():
        writer.formulas[key] = _convert(writer, converter, token)
        for quoted, number in _NUMBER.findall(writer.formulas[key]):
            label = unquote(quoted)
            if label in writer.equations or (label in writer.anchors and label != _label(token)):
                writer.report(token.meta["line"], f"the label {label} is used twice", "Rename one.")
            writer.anchors.add(label)
            writer.equations[label] = number
            writer.names[label] = f"Equation\xa0{number.strip('()')}"


def _label(token: Token) -> str:
    return str(token.meta.get("label", ""))


def _is_display(token: Token) -> bool:
    return token.type == "math_block" or bool(token.meta.get("display"))


def _convert(writer: Writer, converter: LatexToMathML, token: Token) -> str:
    from math_core import LatexError

    tex = "".join(
        piece if isinstance(piece, str) else f"{{\\text{{{chr(_FIRST_SLOT + index)}}}}}"
        for index, piece in enumerate(token.meta["parts"])
    )
    signs = _ESCAPE_OR_SIGN.findall(tex)
    depths = accumulate((sign == "{") - (sign == "}") for sign in signs)
    if len(tex) > _LONGEST or max(depths, default=0) > _DEEPEST:
        fault = f"it passes the limit of {_LONGEST} characters or {_DEEPEST} nested braces"
        advice = "Split it."
    elif "%" in signs:
        fault, advice = "a bare % would hide the rest of its line", "Write \\% for a percent sign."
    else:
        for pattern, replacement in _RESPELLINGS:
            tex = pattern.sub(replacement, tex)
        try:
            mathml = converter.convert_with_global_state(
                _in_environment(tex, token), displaystyle=_is_display(token)
            )
            # \overline comes as a low line, which Chromium draws through the letters.
            return mathml.replace("\u0332</mo></mover>", "\u203e</mo></mover>")
        except LatexError as error:
            fault = str(error).partition(": ")[2].rstrip(".")
            advice = "Correct the TeX, or write \\$ for a dollar sign that opens no formula."
    writer.report(token.meta["line"], f"a formula cannot be typeset: {fault}", advice)
    if label := _label(token):
        writer.names[label] = "Equation\xa0?"
    return element("code", escape(token.content))


def _in_environment(tex: str, token: Token) -> str:
    """Only an environment can take a line break, a label or a tag."""
    if _is_display(token) and "\\\\" in tex and not re.search(r"\\(begin|tag|label)\b", tex):
        tex = f"\\begin{{gathered}}{tex}\\end{{gathered}}"
    label = f"\\label{{{_label(token)}}}" if _label(token) else ""
    own = _OWN_NUMBERING.search(tex)
    if own and not own[2]:
        return tex[: own.start()].rstrip().removesuffix("\\\\") + label + own[0]
    if label or (not own and _is_display(token) and re.search(r"\\(tag|label)\b", tex)):
        return f"\\begin{{equation}}{tex} {label}\\end{{equation}}"
    return tex


def _formula(writer: Writer, node: Node) -> str:
    token = node.token

    def reference(match: re.Match[str]) -> str:
        label = unquote(match[1])
        if label not in writer.equations:
            known = writer.equations
            advice = suggestion(label, known) if known else "Give an equation that label."
            writer.report(token.meta["line"], f"\\eqref{{{label}}} refers to nothing", advice)
        return writer.equations.get(label, "(?)")

    def value(match: re.Match[str]) -> str:
        parts, index = token.meta["parts"], ord(match[1] or match[2]) - _FIRST_SLOT
        if index >= len(parts) or isinstance(parts[index], str):
            return match[0]
        if match[2]:
            return escape(writer.value(parts[index]))
        is_number = any(map(str.isdigit, writer.value(parts[index])[:2]))
        return value_html(writer, parts[index], "mn" if is_number else "mtext")

    mathml = writer.formulas[id(token)]
    html = _SLOT.sub(value, _EQREF.sub(reference, mathml))
    # Assistive technology cannot reach a link inside a formula, so only a lone one is kept.
    if (lone := _LONE_EQREF.fullmatch(mathml)) and not writer.is_quiet:
        return element("a", reference(lone), href=fragment_url(unquote(lone[1])))
    if _is_display(token):
        return element("div" if token.type == "math_block" else "span", html, class_="equation")
    # Browsers do not break a formula across lines, so a long one must be able to scroll.
    is_long = len(text_of(html)) > _FITS_A_PHONE
    html = element("span", html, class_="long-formula") if is_long else html
    return element("span", html, class_="formula")


RULES: dict[str, Rule] = {"math_inline": _formula, "math_block": _formula}
