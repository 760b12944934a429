"""The TeX of a field, as HTML and as plain text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from html import escape, unescape
from itertools import groupby
from typing import NamedTuple

from standarderror.generator.resolve.tex.definitions import Meanings
from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.expansion import expand
from standarderror.generator.resolve.tex.result import symbols
from standarderror.generator.resolve.tex.text import Maths, StyledText, read_text
from standarderror.generator.resolve.tex.tokens import tokenise
from standarderror.generator.resolve.tex.tree import Item, TexGroup, parse, source, visible
from standarderror.generator.resolve.tex.typesetter import Typesetter

# Commands of biblatex and of some journals' styles, and the marks that Crossref writes.
_DEFINITIONS = r"""
\def\enquote#1{``#1''} \let\mkbibquote\enquote \let\mkbibemph\emph \let\mkbibitalic\textit
\let\mkbibbold\textbf \def\mkbibparens#1{(#1)} \def\noopsort#1{} \def\NoCaseChange#1{#1}
\let\pkg\textbf \let\proglang\textsf \let\code\texttt \def\href#1#2{#2 (#1)} \def\doi#1{doi:#1}
\def\ensuremath#1{$#1$} \def\less{<} \def\greater{>} \def\addspace{ } \def\adddot{.}
\def\textsuperscript#1{<sup>#1</sup>} \def\textsubscript#1{<sub>#1</sub>}
"""
_TAGS = {"\\emph": "em", "\\textit": "i", "\\textbf": "b", "\\texttt": "code"}
# Crossref and Zotero leave a publisher's HTML in titles.
_PAIRED_TAG = re.compile(r"&lt;(i|b|em|strong|sub|sup|scp)&gt;(.*?)&lt;/\1&gt;")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#x?[0-9A-Fa-f]+);")
_ADDRESS = re.compile(
    r"(?:\\(?:url|path|nolinkurl)|(?<=\\href)|(?<=\\doi))\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
    r"|(https?://[^\s{}]*[^\s{}.,;)])"
)
_PRICE = re.compile(r"(?<!\\)\$(?=\d[^$\\^_]*(?:\s\$|\$\d))")


class Wording(NamedTuple):
    """The same words as HTML and as plain text."""

    html: str
    text: str


def plain(text: str) -> Wording:
    return Wording(escape(text), text)


def address(typed: str) -> str:
    """Exporters escape a URL's signs in several ways, and `~` and `--` mean themselves."""
    typed = re.sub(r"\\textasciitilde\s?|\$\\sim\$", "~", typed.strip().removeprefix("\\url"))
    return re.sub(r"[\\{}]", "", re.sub(r"\\textunderscore\s?", "_", typed)).strip()


def link(url: str) -> Wording:
    name = url.partition("//")[2]
    return Wording(f'<a href="{escape(url)}">{escape(name)}</a>', name)


def is_web_address(text: str) -> bool:
    return text.startswith(("https://", "http://"))


class Markup:
    """A reader of the TeX in fields, with the commands that the file's preamble defines."""

    def __init__(self, preamble: Iterable[str]) -> None:
        self._meanings: Meanings = {}
        for definitions in (_DEFINITIONS, *preamble):
            # A preamble is for LaTeX, and may hold anything. A command that it fails to
            # define is reported where it is used.
            with suppress(TexError):
                expand(tokenise(definitions), self._meanings)

    def read(self, field: str, warn: Callable[[str], None]) -> Wording:
        try:
            pieces = list(_pieces(parse(expand(_tokens(field), dict(self._meanings))), warn))
        except TexError as error:
            warn(error.fault)
            return plain(field)
        html, text = "".join(p.html for p in pieces), "".join(p.text for p in pieces)
        while tag := _PAIRED_TAG.search(html):
            inside = tag[2] if tag[1] == "scp" else f"<{tag[1]}>{tag[2]}</{tag[1]}>"
            html = html[: tag.start()] + inside + html[tag.end() :]
            text = text.replace(f"<{tag[1]}>", "", 1).replace(f"</{tag[1]}>", "", 1)
        return Wording(html.strip(), text.strip())


def _tokens(field: str) -> list[str]:
    """An address is one token, so that nothing in it is read as TeX."""
    field = _PRICE.sub(r"\\$", re.sub(r"\$(\\less|\\greater|<|>)\$", r"{\1}", field))
    tokens: list[str] = []
    position = 0
    for found in _ADDRESS.finditer(field):
        tokens += tokenise(field[position : found.start()])
        tokens += ["{", address(found[2] or found[1]) or " ", "}"]
        position = found.end()
    return tokens + tokenise(field[position:])


def _pieces(items: Iterable[Item], warn: Callable[[str], None]) -> Iterator[Wording]:
    for _, alike in groupby(read_text(items), _kind):
        first, *_ = group = list(alike)
        if isinstance(first, Maths):
            yield from _maths(first, warn)
            continue
        text = "".join(run.text for run in group if isinstance(run, StyledText))
        html, text = (link if is_web_address(first.text) else plain)(
            _ENTITY.sub(lambda entity: unescape(entity[0]), text)
        )
        for tag in filter(None, map(_TAGS.get, first.styles)):
            html = f"<{tag}>{html}</{tag}>"
        yield Wording(html, text)


def _kind(piece: StyledText | Maths) -> object:
    return (
        piece.styles
        if isinstance(piece, StyledText) and not is_web_address(piece.text)
        else object()
    )


def _maths(maths: Maths, warn: Callable[[str], None]) -> Iterator[Wording]:
    tex = source(maths.items)
    try:
        mathml = "".join(map(str, Typesetter[None]().typeset([tex], display=False).mathml))
    except TexError as error:
        warn(error.fault)
        arguments = visible(maths.items)[1:]
        if arguments and all(isinstance(item, TexGroup) for item in arguments):
            yield from _pieces(arguments, warn)
        else:
            yield plain(tex)
    else:
        # Plain text cannot show a script or a fraction, so it gets their TeX.
        yield Wording(
            mathml, tex if re.search("<m(su|frac|sqrt|root)", mathml) else symbols(mathml)
        )
