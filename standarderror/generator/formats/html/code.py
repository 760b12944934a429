"""Highlighted listings."""

from functools import cache
from html import escape
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from standarderror.generator.formats.html.markup import element

# A few classes in place of Pygments' sixty keep pages small and a colour scheme short.
_CLASSES = {
    "Token.Comment": "c",
    "Token.Generic.Deleted": "k",
    "Token.Generic.Inserted": "s",
    "Token.Keyword": "k",
    "Token.Literal.Number": "n",
    "Token.Literal.String": "s",
    "Token.Name.Builtin": "f",
    "Token.Name.Class": "f",
    "Token.Name.Decorator": "f",
    "Token.Name.Function": "f",
    "Token.Name.Tag": "k",
    "Token.Operator.Word": "k",
}


def listing(code: str, language: str) -> str:
    html = _highlight(code.rstrip("\n"), language)
    code_element = element("code", html, class_=f"language-{language}" if language else None)
    return element("div", element("pre", code_element), class_="listing") + "\n"


@cache
def _lexer(language: str) -> Lexer | None:
    """Cached, since a name that Pygments does not know makes it scan every package for plugins."""
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        return None


def _highlight(code: str, language: str) -> str:
    if not language or not (lexer := _lexer(language)):
        return escape(code, quote=False)
    tokens = list(lexer.get_tokens(code))
    classes = {kind: _class(str(kind)) for kind in {kind for kind, _ in tokens}}
    html = []
    for name, run in groupby(tokens, lambda token: classes[token[0]]):
        text = escape("".join(text for _, text in run), quote=False)
        html.append(element("span", text, class_=name) if name else text)
    return "".join(html)


def _class(kind: str) -> str:
    return next((name for prefix, name in _CLASSES.items() if kind.startswith(prefix)), "")
