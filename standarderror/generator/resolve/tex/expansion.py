"""Replaces each macro with what it stands for, and learns the definitions on the way."""

from __future__ import annotations

from collections.abc import Sequence

from standarderror.generator.resolve.tex.core import is_built_in
from standarderror.generator.resolve.tex.definitions import (
    DEFINERS,
    Alias,
    Macro,
    Meanings,
    colour_key,
)
from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.tokens import TokenStream, spell
from standarderror.generator.resolve.tex.vocabulary import ARGUMENTS

_MOST_EXPANDED_TOKENS = 100_000
_TAKES_A_COLOUR = ("\\color", "\\textcolor", "\\colorbox")


def expand(tokens: Sequence[str], meanings: Meanings) -> list[str]:
    """Definitions are added to `meanings`. `\\begin{name}` and `\\end{name}` become one token."""
    stream, budget = TokenStream(tokens), _MOST_EXPANDED_TOKENS
    expanded: list[str] = []
    while stream:
        token = stream.pop()
        if token in ("\\begin", "\\end"):
            token += "{" + "".join(spell(stream.argument(token)).split()) + "}"
        meaning = meanings.get(token)
        if isinstance(meaning, Alias):
            token, meaning = meaning.token, None
        if meaning:
            replacement = meaning.expand(token, stream)
            stream.push(replacement)
            if (budget := budget - len(replacement) - 1) < 0:
                raise TexError(f"{token} expands without end", "Check that no macro uses itself.")
        elif token in DEFINERS:
            _define(token, stream, meanings)
        elif token != "\\global":
            expanded.append(token)
            if token in _TAKES_A_COLOUR:
                _spell_out_colour(token, stream, meanings)
            elif token in ARGUMENTS:
                _brace_macros(token, stream, meanings)
    return expanded


def _define(command: str, stream: TokenStream, meanings: Meanings) -> None:
    for name, meaning in DEFINERS[command](command, stream, meanings).items():
        if command != "\\providecommand" or not (name in meanings or is_built_in(name)):
            meanings[name] = meaning


def _brace_macros(command: str, stream: TokenStream, meanings: Meanings) -> None:
    """In `\\frac\\a\\b`, each macro is one argument, however much it stands for."""
    arguments: list[str] = []
    for _ in range(ARGUMENTS[command]):
        token = stream.peek()
        if token in ("", "}", "[") or token in ARGUMENTS:
            break
        meaning = meanings.get(token)
        if meaning and (not isinstance(meaning, Macro) or meaning.ends):
            break
        argument = stream.argument(command)
        arguments += ["{", *argument, "}"] if token == "{" or meaning else argument
    stream.push(arguments)


def _spell_out_colour(command: str, stream: TokenStream, meanings: Meanings) -> None:
    if stream.peek() == "{":
        name = stream.argument(command)
        defined = meanings.get(colour_key(spell(name).strip()))
        stream.push(getattr(defined, "body", ["{", *name, "}"]))
