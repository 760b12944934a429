"""Markdown or LaTeX, pinned by its source, in which white space does not count."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Caveat, Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.text.compare import lines_of, same_words
from standarderror.generator.outputs.text.diff import line_diff

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode

# By their key in a pin file. "tex" is one formula, with no dollar signs around it.
_NAMES = {"markdown": "Markdown", "tex": "formula"}
# In TeX, a space matters only between two words or numbers.
_IDLE_SPACE = re.compile(r"(?<![\w\\\s])\s+|(?<![\\\s])\s++(?!\w)")
_CODE = re.compile(r"(?<!`)(`++)(?s:.*?)\1|\\<")
_LAYOUT_TAG = re.compile(
    r"</(?:div|p|center|table|details|[ou]l|h\d|script|style|iframe|svg|video)>|<(?:img|hr)\b[^<>]*>"
)


@dataclass(frozen=True)
class Written(Output):
    """Text in a `language` that the page typesets."""

    language: str
    text: str

    @property
    def name(self) -> str:
        return _NAMES[self.language]

    def to_pin(self) -> Entry:
        return {self.language: self.text + "\n"}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        language = next((each for each in _NAMES if each in entry), None)
        return cls(language, take(entry, language, str).removesuffix("\n")) if language else None

    def rewritten(self, change: Callable[[str], str]) -> Self:
        return replace(self, text=change(self.text))

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        return same_words(pinned.text, self.text, tolerance) or (
            self.language == "tex"
            and _IDLE_SPACE.sub("", pinned.text) == _IDLE_SPACE.sub("", self.text)
        )

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        return line_diff(pinned.listing(), self.listing(), tolerance)

    def listing(self) -> list[str]:
        return lines_of(self.text)

    def as_approved(self, pinned: Self) -> Self:
        return pinned

    def caveats(self) -> tuple[Caveat, ...]:
        found = self.language == "markdown" and _LAYOUT_TAG.search(_CODE.sub("", self.text))
        if not found:
            return ()
        message = f"this Markdown output holds the HTML `{found[0][:40]}`, which shows as text"
        return (Caveat(message, "Write it as Markdown, or show that part with `HTML()`."),)

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes

        line = slot.line
        if self.language == "markdown":
            return nodes.Group(line, slot.read(self.text, True))
        formula = nodes.Formula(line, self.text, (nodes.Code(line, self.text),), display=True)
        return nodes.Group(line, (nodes.Equation(line, formula),))
