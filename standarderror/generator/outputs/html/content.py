"""Splitting HTML into the words that a reader sees and the markup around them."""

import re
from collections.abc import Callable
from html import escape

from standarderror.generator.outputs.html.tree import VOID, Element

_RAW = {"script", "style"}
_UNSEEN = {*_RAW, "head", "template", "noscript", "audio", "video", "iframe"}
_WITHIN_A_LINE = {"a", "abbr", "b", "code", "em", "font", "i", "kbd", "mark", "s", "samp", "small"}
_WITHIN_A_LINE |= {"span", "strong", "sub", "sup", "tt", "u", "td", "th", "dd", "tspan", "label"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_PROSE = {"", "p", "div", "br", "hr", "pre", "blockquote", "ul", "ol", "li", *_HEADINGS}
_PROSE |= _WITHIN_A_LINE - {"td", "th", "dd", "tspan", "label", "font"}
# Tags that change what their words say: a power, a struck-out option, the best of a list.
_EMPHASIS = {"sub": "lowered", "sup": "raised", "mark": "marked", "u": "underlined"}
_EMPHASIS |= dict.fromkeys(("b", "strong"), "bold") | dict.fromkeys(("i", "em"), "italic")
_EMPHASIS |= dict.fromkeys(("s", "del", "strike"), "struck out")


def is_prose(root: Element) -> bool:
    """Whether it is only text, lists and links, which can safely be part of the page itself."""
    return all(
        element.tag in _PROSE
        and element.attributes.keys() <= {"class", "id", "href", "target", "rel"}
        and element.attributes.get("href", "https:").startswith(("https:", "http:", "mailto:"))
        and (element.tag in ("ul", "ol") or not _has_items(element))
        for element in root.elements()
    )


def _has_items(element: Element) -> bool:
    return any(isinstance(child, Element) and child.tag == "li" for child in element.children)


class Content:
    """What a reader sees of some HTML.

    `lines` holds the stretches of text, and `markup` their indexes between its tags. Text inside an
    element that `is_chrome` stays in the markup, and so is not pinned. `emphasis` says which
    stretches are bold, raised and so on.
    """

    def __init__(self, root: Element, is_chrome: Callable[[Element], bool]) -> None:
        self.is_prose = is_prose(root)
        self.markup: list[str | int] = []
        self.lines: list[list[str]] = [[]]
        self.emphasis: list[str] = []
        self._is_chrome = is_chrome
        self._count = 0
        self._add(root, is_seen=True, is_spaced=False)

    def _add(self, element: Element, is_seen: bool, is_spaced: bool) -> None:
        is_seen = is_seen and element.tag not in _UNSEEN and not self._is_chrome(element)
        is_spaced = is_spaced or element.tag in ("pre", "textarea")
        start, end = self._tags(element)
        self._mark(start, element)
        first = self._count
        for child in element.children:
            if isinstance(child, Element):
                self._add(child, is_seen, is_spaced)
            elif is_seen and child.strip():
                self._add_text(child, is_spaced)
            else:
                self.markup.append(child if element.tag in _RAW else escape(child, quote=False))
        self._mark(end, element)
        if element.tag in _EMPHASIS:
            for number in range(first, self._count):
                self.emphasis.append(f"piece {number + 1} of its text is {_EMPHASIS[element.tag]}")

    def _tags(self, element: Element) -> tuple[str, str]:
        tag = element.tag
        if not tag or not self.is_prose:
            return element.start, f"</{tag}>" * element.is_closed
        if tag in _HEADINGS:  # an output has no place in the page's outline
            return "<p><strong>", "</strong></p>"
        url = element.attributes.get("href")
        start = f'<a href="{escape(url)}">' if url and tag == "a" else f"<{tag}>"
        return start, f"</{tag}>" * (tag not in VOID)

    def _mark(self, tag: str, element: Element) -> None:
        self.markup.append(tag)
        if element.tag not in _WITHIN_A_LINE and self.lines[-1]:
            self.lines.append([])

    def _add_text(self, text: str, is_spaced: bool) -> None:
        before, words, after = text.partition(text.strip())
        self.markup += [before, self._count, after]
        self.lines[-1].append(words if is_spaced else re.sub(r"[ \t\r\n]+", " ", words))
        self._count += 1
