"""HTML as a tree of elements. Browsers read the markup itself; this is for reading its content."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from standarderror.generator.outputs.shown import Unshowable

DEEPEST = 200
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"}
VOID |= {"param", "track", "wbr"}
_CELLS, _SECTIONS = {"td", "th"}, {"thead", "tbody", "tfoot"}
# End tags that may be left out: the open elements that each start tag closes, and within what.
_IMPLIED = {
    **dict.fromkeys(_CELLS, (_CELLS, {"table"})),
    "tr": ({"tr"}, {"table"}),
    **dict.fromkeys(_SECTIONS, (_SECTIONS | {"caption"}, {"table"})),
    "li": ({"li"}, {"ul", "ol"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
    "option": ({"option"}, {"select", "datalist"}),
    "p": ({"p"}, {"table", "button"}),
}


@dataclass(eq=False)
class Element:
    """An HTML element.

    `start` is its start tag as written. `is_closed` says that it had an end tag.
    """

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    start: str = ""
    children: "list[Element | str]" = field(default_factory=list)
    is_closed: bool = False

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def elements(self) -> "Iterator[Element]":
        """Itself and all below it, in order."""
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += (each for each in reversed(element.children) if isinstance(each, Element))

    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text() for each in self.children)


def parse(html: str) -> Element:
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.root


class _Builder(HTMLParser):
    """A parser that builds a tree of `Element`s."""

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("")
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _IMPLIED:
            self._close(*_IMPLIED[tag])
        element = self._add(tag, attrs)
        if tag not in VOID:
            self._open.append(element)
        if len(self._open) > DEEPEST:
            message = f"this HTML nests more than {DEEPEST} elements, which is the limit"
            raise Unshowable(message, "Close its tags.")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if element := self._close({tag}, set()):
            element.is_closed = True

    def handle_data(self, data: str) -> None:
        children = self._open[-1].children
        if children and isinstance(children[-1], str):  # a lone `<` arrives by itself
            children[-1] += data
        else:
            children.append(data)

    def _add(self, tag: str, attrs: list[tuple[str, str | None]]) -> Element:
        attributes = {name: value or "" for name, value in reversed(attrs)}
        element = Element(tag, attributes, self.get_starttag_text() or "")
        self._open[-1].children.append(element)
        return element

    def _close(self, tags: set[str], within: set[str]) -> Element | None:
        for depth in range(len(self._open) - 1, 0, -1):
            if (element := self._open[depth]).tag in tags:
                del self._open[depth:]
                return element
            if element.tag in within:
                break
        return None
