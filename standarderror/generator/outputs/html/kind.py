"""HTML, pinned by its words and by its links, pictures and scripts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from html import escape
from typing import TYPE_CHECKING, Self

from standarderror.generator.model import words
from standarderror.generator.model.output import Caveat, Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take_rows, take_strings
from standarderror.generator.outputs.text.compare import lines_of, same_words
from standarderror.generator.outputs.text.diff import line_diff
from standarderror.generator.outputs.untypeset import untypeset_tex

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode


@dataclass(frozen=True)
class Html(Output):
    """An HTML output: its `lines` of text, each split at its tags, and its other `features`.

    The rest is not pinned. `markup` has the index of a stretch in that stretch's place.
    `is_prose` lets it stand in the page itself, and `source` is the page of another site that
    it only frames. `unpublished` holds the local paths that it names in vain.
    """

    lines: tuple[tuple[str, ...], ...]
    features: tuple[str, ...] = ()
    markup: tuple[str | int, ...] = ()
    is_prose: bool = False
    source: str = ""
    height: int = 0
    hosts: tuple[str, ...] = ()
    unpublished: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "HTML"

    def to_pin(self) -> Entry:
        return {"html": self.lines} | ({"features": list(self.features)} if self.features else {})

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "html" not in entry:
            return None
        return cls(take_rows(entry, "html"), take_strings(entry, "features"))

    def rewritten(self, change: Callable[[str], str]) -> Self:
        return replace(self, lines=tuple(tuple(map(change, line)) for line in self.lines))

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        if self.features != pinned.features:
            return False
        old, new = pinned.texts(), self.texts()
        if len(old) == len(new) and all(map(same_words, old, new, [tolerance] * len(new))):
            return True
        # Other tags may now divide the same words.
        return " ".join(old).split() == " ".join(new).split()

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        yield from line_diff(pinned.listing(), self.listing(), tolerance)
        if self.features != pinned.features:
            yield Detail("its links, pictures, scripts or styling changed:")
            yield from line_diff(list(pinned.features), list(self.features), Tolerance())

    def listing(self) -> list[str]:
        return lines_of("\n".join(map(" ".join, self.lines))) if self.lines else []

    def as_approved(self, pinned: Self) -> Self:
        """Today's markup around the pinned words."""
        old, new = pinned.texts(), self.texts()
        is_regrouped = old != new and " ".join(old).split() == " ".join(new).split()
        return self if is_regrouped or len(old) != len(new) else replace(self, lines=pinned.lines)

    def caveats(self) -> tuple[Caveat, ...]:
        loads = Caveat(
            f"this output loads from {', '.join(self.hosts)}",
            "Readers need that host, it learns of their visit, and no pin guards what it sends."
            " The page says so.",
        )
        names = Caveat(
            f"this output names {', '.join(self.unpublished[:3])}, which is not published",
            "Check the path. To publish a file that is no picture, link to it in the prose.",
        )
        own = (loads,) * bool(self.hosts) + (names,) * bool(self.unpublished)
        return own + untypeset_tex(self.texts())

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes
        from standarderror.generator.outputs.html.page import page_of

        texts, line = self.texts(), slot.line
        html = "".join(
            each if isinstance(each, str) else escape(texts[each], quote=False)
            for each in self.markup
        )
        if self.is_prose:
            # On one line, since a blank one would end it in Markdown.
            html = "<div>" + html.strip().replace("\n", "&#10;") + "</div>\n"
            return nodes.Group(line, (nodes.RawBlock(line, nodes.RawHtml(line, (html,), (), "")),))
        text = "\n".join(listing := self.listing())
        height = self.height or min(24 * len(listing) + 24, 480)
        frame = nodes.Embedded(line, html, page_of(html), text, height, self.source)
        if not self.hosts:
            return frame
        note = words.LOADS_FROM.format(hosts=", ".join(self.hosts))
        return nodes.Group(line, (frame, nodes.Remark(line, note)))
