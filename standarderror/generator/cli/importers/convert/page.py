"""The state of converting one page.

A book is converted twice. The first pass only learns its labels and the files that it needs.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from standarderror.generator.cli.importers.books.book import Book
from standarderror.generator.cli.importers.convert.labels import Kind, Label, Labels, anchor_for
from standarderror.generator.cli.importers.documents import Document
from standarderror.generator.cli.importers.layout import Layout
from standarderror.generator.cli.importers.origin import Origin, folder_of, relative, under
from standarderror.generator.markdown.tree.unconverted import MARKER
from standarderror.generator.model.frozen import Frozen


class Survey(Frozen):
    """What is known of the whole book. `linked` holds the labels that some link leads to.

    `alone` is for one file, whose neighbours may be imported before or after it.
    """

    origin: Origin
    book: Book
    layout: Layout
    labels: Labels = field(default_factory=Labels)
    linked: Collection[Label | None] = ()
    works: Collection[str] | None = None
    alone: bool = False


@dataclass
class Page:
    """One page as it is converted, with what it has defined and needed so far."""

    survey: Survey
    document: Document
    defaults: Mapping[str, Any]
    labels: list[Label] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)
    fragments: list[tuple[str, str]] = field(default_factory=list)
    files: set[str] = field(default_factory=set)
    pasted: dict[str, bytes] = field(default_factory=dict)
    attachments: dict[str, str] = field(default_factory=dict)
    bibliographies: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    including: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    targets: list[str] = field(default_factory=list)
    last_exercise: str = ""
    in_tabs: int = 0

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def title(self) -> str:
        return str(self.document.front.get("title") or self.first_heading)

    @property
    def first_heading(self) -> str:
        return next((label.title for label in self.labels if label.kind == "heading"), "")

    @property
    def substitutions(self) -> Mapping[str, Any]:
        front = self.document.front
        own = front.get("substitutions") or under(front, "myst", "substitutions")
        return {**self.survey.book.substitutions, **(own if isinstance(own, dict) else {})}

    def address(self, path: str) -> str:
        """How this page's lecture names a file of the old course."""
        place = self.survey.layout.place
        return relative(place(path), folder_of(place(self.path)))

    def count(self, what: str) -> int:
        self.counts[what] = self.counts.get(what, 0) + 1
        return self.counts[what]

    def define(self, names: Sequence[str], kind: Kind, prefix: str = "", title: str = "") -> str:
        """Give these names of one thing an anchor that is new on the page."""
        anchor = stem = anchor_for(names[0], prefix)
        while anchor in self.anchors:
            anchor = f"{stem}-{self.count(stem)}"
        self.anchors.add(anchor)
        self.labels += [Label(self.path, name, anchor, kind, title) for name in names]
        return anchor

    def take_targets(self) -> list[str]:
        """The names of any `(label)=` lines that wait for the next block."""
        names, self.targets = self.targets, []
        return names

    def anchor_block(self, names: Sequence[str] = (), title: str = "") -> str:
        """An anchor to put above a block that cannot carry a label itself."""
        names = [*names, *self.take_targets()]
        return f"[]{{#{self.define(names, 'anchor', title=title)}}}\n\n" if names else ""


def comment(text: str) -> str:
    return f"<!-- {text.replace('-->', '--&gt;')} -->"


def unconverted(what: str, original: str = "") -> str:
    """A comment that keeps `original`, and gives a warning on every build."""
    return comment(f"{MARKER} {' '.join(what.split())}" + (f"\n{original}\n" if original else ""))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())
