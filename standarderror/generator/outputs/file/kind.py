"""A linked file, pinned by its content or, if `savefig` wrote it, by what its figure plots."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.file.content import byte_digests, content_digest

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode


@dataclass(frozen=True)
class WrittenFile(Output):
    """A file by the digest of its content. One from a pin file has no `path` on disk."""

    digest: str
    figure: Figure | None = None
    path: str = field(default="", compare=False)

    @classmethod
    def read(cls, path: str, figure: Output | None) -> Self:
        drawn = figure if isinstance(figure, Figure) and not figure.unreadable() else None
        return cls(content_digest(path), drawn, path)

    @property
    def name(self) -> str:
        return "file"

    def to_pin(self) -> Entry:
        return {"sha256": self.digest, **(self.figure.to_pin() if self.figure else {})}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self:
        return cls(take(entry, "sha256", str), Figure.from_pin(entry))

    def rewritten(self, change: Callable[[str], str]) -> Self:
        return self

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        if self.digest == pinned.digest:
            return True
        if self.figure and pinned.figure:
            return self.figure.matches(pinned.figure, tolerance)
        # Format 1 pinned a file's bytes, as Linux or Windows had written them.
        return bool(self.path) and pinned.digest in byte_digests(self.path)

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        if self.figure and pinned.figure:
            yield from self.figure.differences(pinned.figure, tolerance)

    def listing(self) -> list[str]:
        return []

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes

        # The author's link shows it.
        return nodes.Group(slot.line, ())

    def as_approved(self, pinned: Self) -> Self:
        """Another matplotlib draws other pixels, which must not change the pin file."""
        return pinned if pinned.figure else self
