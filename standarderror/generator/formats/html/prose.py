"""Headings, containers and footnotes, and the flow of blocks that carries notes and notices."""

from collections.abc import Sequence
from html import escape

from standarderror.generator.formats.html.markup import element
from standarderror.generator.formats.html.notices import notices_before
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.markdown.tokens import part


def flow(writer: Writer, nodes: Sequence[Node]) -> str:
    """Blocks, each followed by its footnotes and by the notices that point into it."""
    html = []
    for node in nodes:
        html.append(notices_before(writer, node.token.meta["line"]))
        html.append(with_notes(writer, writer.write([node])))
    return "".join(html)


def with_notes(writer: Writer, block: str) -> str:
    if not writer.notes:
        return block
    notes = element("div", "".join(writer.notes), class_="notes")
    writer.notes.clear()
    return element("div", element("div", block) + notes, class_="noted")


def _heading(writer: Writer, node: Node) -> str:
    if node.token.meta.get("title"):
        return ""
    heading = writer.headings[id(node.token)]
    return element(f"h{heading.level}", writer.write(node.children), id=heading.anchor) + "\n"


def _container(writer: Writer, node: Node) -> str:
    token = node.token
    kind, anchor = token.meta["kind"], token.meta["label"] or None
    title = writer.numbers.get((id(token), kind), kind.capitalize())
    if words := writer.html(part(token, "title")):
        title = f"{title}. {words}" if kind == "exercise" else words
    waiting = len(writer.notices)
    body = flow(writer, node.children)
    if kind == "solution":
        summary = element("summary", title, class_="label")
        has_notice = len(writer.notices) < waiting
        return element("details", summary + body, class_=kind, id=anchor, open=has_notice)
    style = kind if kind == "exercise" else f"alert {kind}"
    return element("div", element("p", title, class_="label") + body, class_=style, id=anchor)


def _footnote(writer: Writer, node: Node) -> str:
    number = node.token.meta["number"]
    is_first = node.token.children is not None
    if is_first:
        # A note may hold the first reference to another, which must come after it.
        position = len(writer.notes)
        back = element("a", str(number), class_="note-number", href=f"#mark:{number}")
        body = back + writer.html(node.token.children)
        writer.notes.insert(position, element("div", body, role="note", id=f"note:{number}"))
    link = element("a", str(number), href=f"#note:{number}", role="doc-noteref")
    return element("sup", link, class_="note-mark", id=f"mark:{number}" if is_first else None)


RULES: dict[str, Rule] = {
    "heading_open": _heading,
    "container_open": _container,
    "alert_open": _container,
    "footnote_ref": _footnote,
    "code_inline": lambda _, node: element("code", escape(node.token.content, quote=False)),
    "softbreak": lambda *_: "\n",
    "hardbreak": lambda *_: "<br>\n",
    "hr": lambda *_: "<hr>\n",
}
