"""Moves each footnote to its first reference, where it is evaluated and shown."""

from collections.abc import Mapping
from typing import Any

from markdown_it.token import Token

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.tokens import walk


class Footnotes:
    def __init__(self, inline_notes: Mapping[int, Any], log: Log) -> None:
        """`inline_notes` is the footnote plugin's record, which holds the tokens of `^[notes]`."""
        self.inline_notes, self.log = inline_notes, log
        self.unplaced: dict[str | int, tuple[int, list[Token]]] = {}
        self.numbers: dict[str | int, int] = {}

    def take_definitions(self, tokens: list[Token]) -> list[Token]:
        """The tokens without the definitions."""
        stack: list[list[Token]] = [[]]
        for token in tokens:
            if token.type == "footnote_reference_open":
                stack.append([token])
            elif token.type == "footnote_reference_close":
                opening, *body = stack.pop()
                label, line = opening.meta["label"], opening.meta["line"]
                if label.casefold() in self.unplaced:
                    self.log.error(line, f"the footnote [^{label}] is defined twice", "Rename one.")
                self.unplaced.setdefault(label.casefold(), (line, body))
            else:
                stack[-1].append(token)
        return stack[0]

    def place(self, tokens: list[Token], depth: int = 0) -> None:
        for token in [token for token in walk(tokens) if token.type == "footnote_ref"]:
            line, label = token.meta["line"], token.meta.get("label")
            check_nesting(depth, line)
            key = label.casefold() if label else token.meta["id"]
            if not label:
                self.unplaced[key] = (line, _paragraph(self.inline_notes[key]["tokens"], line))
            token.meta = {"line": line}
            if key in self.unplaced:
                token.children = self.unplaced.pop(key)[1]
                self.numbers[key] = len(self.numbers) + 1
                self.place(token.children, depth + 8)  # each note is several levels of tokens
            if key in self.numbers:
                token.meta["number"] = self.numbers[key]
            else:
                token.type, token.content = "text", f"[^{label}]"
                advice = f"Add a line `[^{label}]: Text.`, or write \\[ for a plain bracket."
                self.log.warn(line, f"the footnote [^{label}] is not defined", advice)

    def report_unplaced(self) -> None:
        for label, (line, body) in self.unplaced.items():
            message = f"nothing refers to the footnote [^{label}]"
            advice = f"Put [^{label}] in the text, or remove the note."
            if any("pending" in token.meta for token in walk(body)):
                self.log.error(line, f"{message}, so its code would not run", advice)
            else:
                self.log.warn(line, message, advice)


def _paragraph(children: list[Token], line: int) -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, block=True, meta={"line": line}),
        Token("inline", "", 0, children=children, meta={"line": line}),
        Token("paragraph_close", "p", -1, block=True, meta={"line": line}),
    ]
