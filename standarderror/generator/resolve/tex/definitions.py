"""Macros, and the commands that define them."""

from __future__ import annotations

from collections.abc import Callable

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.tokens import TokenStream, spell, tokenise

Tokens = tuple[str, ...]


class Macro(Frozen):
    """A command that stands for `body`, with its arguments in place of `#1` to `#9`."""

    body: Tokens
    # For each parameter, the tokens that end its argument. Only `\def` gives any.
    ends: tuple[Tokens, ...] = ()
    default: Tokens | None = None
    prefix: Tokens = ()

    def expand(self, name: str, stream: TokenStream) -> list[str]:
        if not all(map(stream.take, self.prefix)):
            raise TexError(f"{name} must be followed by {spell(self.prefix)}")
        arguments: dict[str, list[str]] = {}
        for number, end in enumerate(self.ends, 1):
            if number == 1 and self.default is not None:
                given = stream.optional(name)
                arguments["#1"] = list(self.default) if given is None else given
            else:
                arguments[f"#{number}"] = stream.until(end, name) if end else stream.argument(name)
        return [
            new
            for token in self.body
            for new in arguments.get(token, [token[1:] if token.startswith("##") else token])
        ]


class PairedDelimiter(Frozen):
    """A command such as `\\abs{x}`, which also has the forms `\\abs*{x}` and `\\abs[\\big]{x}`."""

    left: Tokens
    right: Tokens

    def expand(self, name: str, stream: TokenStream) -> list[str]:
        sizes = ["\\left", "\\right"] if stream.take("*") else ["", ""]
        if size := spell(stream.optional(name) or ()).strip():
            sizes = [f"{size}l", f"{size}r"]
        tokens = [sizes[0], *self.left, *stream.argument(name), sizes[1], *self.right]
        return list(filter(None, tokens))


class Alias(Frozen):
    """Another name for a built-in command, which stays built in if its first name is redefined."""

    token: str


Meaning = Macro | PairedDelimiter | Alias
Meanings = dict[str, Meaning]


def _name(command: str, stream: TokenStream) -> str:
    name = [token for token in stream.argument(command) if not token.isspace()]
    if len(name) != 1 or not name[0].startswith("\\"):
        raise TexError(f"{command} needs the name of a command, not `{spell(name)}`")
    return name[0]


def _macro(command: str, stream: TokenStream) -> Macro:
    count = spell(stream.optional(command) or "0").strip()
    if count not in tuple("0123456789"):
        raise TexError(f"{command} needs a number of arguments from 0 to 9, not `{count}`")
    default = stream.optional(command)
    body = tuple(stream.argument(command))
    return Macro(body, ((),) * int(count), None if default is None else tuple(default))


def _newcommand(command: str, stream: TokenStream, _: Meanings) -> Meanings:
    stream.take("*")
    return {_name(command, stream): _macro(command, stream)}


def _newenvironment(command: str, stream: TokenStream, _: Meanings) -> Meanings:
    stream.take("*")
    name = spell(stream.argument(command)).strip()
    opening, closing = _macro(command, stream), Macro(tuple(stream.argument(command)))
    return {f"\\begin{{{name}}}": opening, f"\\end{{{name}}}": closing}


def _def(command: str, stream: TokenStream, _: Meanings) -> Meanings:
    name = _name(command, stream)
    pattern: list[list[str]] = [[]]
    while stream.peek() not in ("{", ""):
        stream.skip_spaces()
        if (token := stream.pop()) == f"#{len(pattern)}":
            pattern.append([])
        else:
            pattern[-1].append(token)
    prefix, *ends = map(tuple, pattern)
    return {name: Macro(tuple(stream.argument(command)), tuple(ends), prefix=prefix)}


def _let(command: str, stream: TokenStream, known: Meanings) -> Meanings:
    name = _name(command, stream)
    stream.take("=")
    target = spell(stream.argument(command)).strip()
    return {name: known.get(target, Alias(target))}


def _operator(command: str, stream: TokenStream, _: Meanings) -> Meanings:
    opening = tokenise("\\operatorname*{" if stream.take("*") else "\\operatorname{")
    return {_name(command, stream): Macro((*opening, *stream.argument(command), "}"))}


def _paired_delimiter(command: str, stream: TokenStream, _: Meanings) -> Meanings:
    name = _name(command, stream)
    return {name: PairedDelimiter(tuple(stream.argument(command)), tuple(stream.argument(command)))}


def _colour(command: str, stream: TokenStream, _: Meanings) -> Meanings:
    name, model, value = (spell(stream.argument(command)).strip() for _ in range(3))
    return {colour_key(name): Macro(tuple(tokenise(f"[{model}]{{{value}}}")))}


def colour_key(name: str) -> str:
    """Where a defined colour is kept among the meanings. No token is spelt like this."""
    return f"colour {name}"


DEFINERS: dict[str, Callable[[str, TokenStream, Meanings], Meanings]] = {
    **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\providecommand"), _newcommand),
    **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), _newenvironment),
    **dict.fromkeys(("\\def", "\\gdef"), _def),
    **dict.fromkeys(("\\DeclarePairedDelimiter", "\\DeclarePairedDelimiters"), _paired_delimiter),
    "\\let": _let,
    "\\DeclareMathOperator": _operator,
    "\\definecolor": _colour,
}
