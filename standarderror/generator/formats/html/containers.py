"""The markup of containers: theorems, callouts, tabs, columns and definition lists."""

from collections.abc import Callable
from html import escape
from typing import assert_never

from standarderror.generator.formats.html.markup import attributes, element
from standarderror.generator.model.containers import CONTAINERS
from standarderror.generator.model.nodes import Blocks, Container, Inlines

# As in a mathematics book: "Theorem 1 (Bayes)".
_TITLED_IN_BRACKETS = ("theorem", "definition", "example", "proof")


class ContainerHtml:
    """The writer of one page's containers. It is given the writers of what they hold.

    `notices` tells how many notices are still to be shown: a fold that gets one starts open.
    """

    def __init__(
        self,
        inline: Callable[[Inlines], str],
        flow: Callable[[Blocks], str],
        notices: Callable[[], int],
    ) -> None:
        self._inline, self._flow, self._notices = inline, flow, notices
        self._tabsets = 0

    def write(self, node: Container) -> str:
        kind, anchor = CONTAINERS[node.kind], node.label or None
        match kind.shape:
            case "box" | "fold" | "alert":
                return self._named(node)
            case "plain" | "part":
                width = f"flex:0 1 {node.width:.4g}%" if node.width else None
                html = self._flow(node.body)
                return element("div", html, class_=kind.style or None, id=anchor, style=width)
            case "tabs":
                return self._tabs(node)
            case "terms":
                return element("dl", "".join(map(self._term, _parts(node)))) + "\n"
            case "hidden":
                return ""
            case _:
                assert_never(kind.shape)

    def _named(self, node: Container) -> str:
        kind, title, anchor = CONTAINERS[node.kind], escape(node.name), node.label or None
        if (own := self._inline(node.title)) and kind.style in _TITLED_IN_BRACKETS:
            title += " " + element("span", f"({own})")
        elif own:
            title = f"{title}. {own}" if node.name != kind.noun or kind.numbered else own
        waiting = self._notices()
        body = self._flow(node.body)
        style = f"alert {kind.style}" if kind.shape == "alert" else kind.style
        if kind.shape != "fold" and node.collapse is None:
            html = element("p", title, class_="label") + body
            return element("div", html, class_=style, id=anchor)
        is_open = node.collapse is False or self._notices() < waiting
        html = element("summary", title, class_="label") + body
        return element("details", html, class_=style, id=anchor, open=is_open)

    def _tabs(self, node: Container) -> str:
        """Radio buttons, which a browser works by keyboard with no script."""
        self._tabsets += 1
        name, tabs, html = f"tabs:{self._tabsets}", _parts(node), ""
        above = self._flow(node.body[: len(node.body) - len(tabs)])
        for tab in tabs:
            button = f"<input{attributes(type='radio', name=name, checked=not html)}>"
            html += element("label", button + self._inline(tab.title)) + self.write(tab)
        return above + element("div", html, class_="tabs", id=node.label or None)

    def _term(self, node: Container) -> str:
        html = element("dt", self._inline(node.title)) if node.title else ""
        return html + element("dd", self._flow(node.body))


def _parts(node: Container) -> list[Container]:
    inside = (each for each in node.body if isinstance(each, Container))
    return [each for each in inside if CONTAINERS[each.kind].shape == "part"]
