"""Outputs of which a pin holds only that they are there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from standarderror.generator.model import words
from standarderror.generator.model.output import Caveat, Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode


@dataclass(frozen=True)
class Unpinnable(Output):
    """A "timing" with its report as `text`, or a "widget" with the name of its class."""

    kind: str
    text: str = ""

    @property
    def name(self) -> str:
        return self.kind

    @property
    def is_guarded(self) -> bool:
        return False

    def to_pin(self) -> Entry:
        return {"unpinned": self.kind}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        return cls(take(entry, "unpinned", str)) if "unpinned" in entry else None

    def rewritten(self, change: Callable[[str], str]) -> Self:
        return self

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        return True

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        return iter(())

    def listing(self) -> list[str]:
        return []

    def as_approved(self, pinned: Self) -> Self:
        return self

    def caveats(self) -> tuple[Caveat, ...]:
        message = f"{self.text} works only in a running notebook, so the page cannot show it"
        advice = "Show the result for one or two settings as well."
        return (Caveat(message, advice),) if self.kind == "widget" else ()

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes

        if self.kind == "widget":
            return nodes.Remark(slot.line, words.NEEDS_A_NOTEBOOK.format(name=self.text))
        report = nodes.Printed(slot.line, "stdout", self.text)
        return nodes.Group(slot.line, (report, nodes.Remark(slot.line, words.TIMING)))
