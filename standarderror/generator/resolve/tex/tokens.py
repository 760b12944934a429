"""TeX as tokens: a command, a parameter such as `#1`, a run of white space, or a character."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from standarderror.generator.resolve.tex.errors import TexError

_TOKEN = re.compile(r"\\verb([^A-Za-z\s*])[^\n]*?\1|\\[A-Za-z]+|\\.|#+[1-9]?|\s+|.", re.DOTALL)
_COMMAND_WORD = re.compile(r"\\[A-Za-z]+")


def tokenise(tex: str) -> list[str]:
    return [found[0] for found in _TOKEN.finditer(tex)]


def is_command_word(token: str) -> bool:
    return token[:1] == "\\" and bool(_COMMAND_WORD.fullmatch(token))


def spell(tokens: Iterable[str]) -> str:
    """The text that reads as these tokens."""
    pieces = [""]
    for token in tokens:
        if token[:1].isalpha() and is_command_word(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)


class TokenStream:
    """The tokens still to be read. A macro puts what it stands for back at the front."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._reversed = list(reversed(tokens))

    def __bool__(self) -> bool:
        return bool(self._reversed)

    def pop(self) -> str:
        return self._reversed.pop()

    def push(self, tokens: Sequence[str]) -> None:
        self._reversed += reversed(tokens)

    def peek(self) -> str:
        """The next token that is not white space, or ""."""
        return next((token for token in reversed(self._reversed) if not token.isspace()), "")

    def skip_spaces(self) -> None:
        while self and self._reversed[-1].isspace():
            self.pop()

    def take(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.skip_spaces()
        self.pop()
        return True

    def argument(self, command: str) -> list[str]:
        """The next token, or the inside of the next pair of braces."""
        if self.peek() in ("", "}"):
            raise TexError(f"{command} lacks an argument")
        self.skip_spaces()
        return self.until(["}"], command) if self.take("{") else [self.pop()]

    def optional(self, command: str) -> list[str] | None:
        return self.until(["]"], command) if self.take("[") else None

    def until(self, end: Sequence[str], command: str) -> list[str]:
        """What comes before `end`, which counts only outside braces. `end` is passed over."""
        taken: list[str] = []
        depth, wanted = 0, list(reversed(end))
        while self and depth >= 0:
            if depth == 0 and self._reversed[-len(wanted) :] == wanted:
                del self._reversed[-len(wanted) :]
                return taken
            taken.append(self.pop())
            depth += (taken[-1] == "{") - (taken[-1] == "}")
        raise TexError(f"an argument of {command} lacks its closing {spell(end)}")
