"""Plain text, pinned as it stands."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, Self

from standarderror.generator.model.output import Caveat, Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.text.compare import lines_of, same_text
from standarderror.generator.outputs.text.diff import line_diff

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode

Origin = Literal["stdout", "stderr", "repr", "error"]
_NAMES: dict[Origin, str] = {
    "stdout": "printed output",
    "stderr": "standard error",
    "repr": "last expression",
    "error": "exception",
}

# A class's name and no more, as in Python's default repr and in that of a generator.
_SAYS_NOTHING = re.compile(r"<(?:[\w.<>]+ object(?: [\w.<>]+)?|\w+(?:\.\w+)+)( at 0x\w+)?>")


@dataclass(frozen=True)
class Text(Output):
    """Clean text: `\\n` line ends and none at the end, no terminal codes, no author's paths."""

    medium = "plain text"

    kind: Origin
    text: str

    @property
    def name(self) -> str:
        return _NAMES[self.kind]

    def to_pin(self) -> Entry:
        # The added line end gives the closing quotes a line of their own.
        return {self.kind: self.text + "\n"}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        kind = next((kind for kind in _NAMES if kind in entry), None)
        return cls(kind, take(entry, kind, str).removesuffix("\n")) if kind else None

    def rewritten(self, change: Callable[[str], str]) -> Self:
        return replace(self, text=change(self.text))

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        return same_text(pinned.text, self.text, tolerance)

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        return line_diff(pinned.listing(), self.listing(), tolerance)

    def listing(self) -> list[str]:
        return lines_of(self.text)

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes

        if slot.asis and self.kind == "stdout":
            return nodes.Group(slot.line, slot.read(self.text, False))
        return nodes.Printed(slot.line, self.kind, self.text)

    @property
    def is_guarded(self) -> bool:
        return not (self.kind == "repr" and _SAYS_NOTHING.fullmatch(self.text))

    def caveats(self) -> tuple[Caveat, ...]:
        if self.is_guarded:
            return ()
        shown = re.sub(r" at 0x\w+", "", self.text)
        message = f"this block shows `{shown}`, which says nothing and so guards nothing"
        return (Caveat(message, "Show what the object holds, or end the line with `;`."),)

    def as_approved(self, pinned: Self) -> Self:
        return pinned
