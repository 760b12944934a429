"""Anchors and numbers for headings, figures, tables and exercises, and references to them."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

from markdown_it.token import Token

from standarderror.generator.course.spelling import suggestion
from standarderror.generator.formats.html.markup import element, fragment_url
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.markdown.tokens import part, walk
from standarderror.generator.model.output import Output
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.site.model import Heading

_NOUNS = {"fig": "Figure", "tbl": "Table", "exercise": "Exercise"}


def prepare(writer: Writer) -> None:
    counts: Counter[str] = Counter()
    for token in writer.all_tokens():
        label = label_of(writer, token)
        if label:
            writer.anchors.add(label)
        writer.anchors.update(token.meta.get("ids", ()))
        for kind in _numbered_kinds(token, label):
            if token.type == "python" and _lacks(writer, token, kind):
                continue
            counts[kind] += 1
            writer.numbers[id(token), kind] = name = f"{_NOUNS[kind]}\xa0{counts[kind]}"
            if label.startswith(kind):
                writer.names[label] = name


def label_of(writer: Writer, token: Token) -> str:
    if token.type == "python":
        return writer.block(token.meta["step"]).options.label
    return "" if token.type == "reference" else str(token.meta.get("label", ""))


def _numbered_kinds(token: Token, label: str) -> Iterator[str]:
    if token.type == "container_open" and token.meta["kind"] == "exercise":
        yield "exercise"
    if token.type in ("python", "figure", "table_open"):
        for kind in ("fig", "tbl"):
            if label.startswith(f"{kind}-") or part(token, f"{kind}-cap"):
                yield kind


def covered(outputs: Sequence[Output], kind: str) -> list[int]:
    """Which of a block's outputs its caption is for. A table may be printed text."""

    def of(wanted: type) -> list[int]:
        return [index for index, output in enumerate(outputs) if isinstance(output, wanted)]

    return of(Figure) if kind == "fig" else of(Table) or of(Text)


def _lacks(writer: Writer, token: Token, kind: str) -> bool:
    step, noun = token.meta["step"], _NOUNS[kind].lower()
    was_not_reached = step not in writer.run.results and writer.block(step).options.eval
    if was_not_reached or covered(writer.outputs(step), kind):
        return False
    writer.report(
        token.meta["line"],
        f"this block is labelled or captioned as a {noun}, but shows none",
        f"Make it show a {noun}, or remove its {kind}- label and {kind}-cap.",
        warning=True,
    )
    return True


def prepare_headings(writer: Writer) -> None:
    headings = [pair for pair in pairwise(writer.all_tokens()) if pair[0].type == "heading_open"]
    # The title is the page's one h1, so sections written with `#` move down a level.
    shift = any(token.tag == "h1" and not token.meta.get("title") for token, _ in headings)
    repeats: Counter[str] = Counter()
    for token, inline in headings:
        html = writer.quiet(inline.children)
        if anchor := token.meta["label"]:
            writer.names[anchor] = html
        else:
            anchor = stem = _github_anchor(writer, inline)
            while anchor in writer.anchors or not anchor:
                repeats[stem] += 1
                anchor = f"{stem}-{repeats[stem]}"
            writer.anchors.add(anchor)
        level = 1 if token.meta.get("title") else min(int(token.tag[1]) + shift, 6)
        writer.headings[id(token)] = Heading(level, anchor, html)


def _github_anchor(writer: Writer, inline: Token) -> str:
    words = "".join(
        writer.value(token.meta["step"]) if token.type == "value" else token.content
        for token in inline.children or ()
        if token.type in ("text", "code_inline", "math_inline", "value", "citation")
    )
    return "".join(
        letter
        for letter in words.lower().replace(" ", "-")
        if letter in "-_" or unicodedata.category(letter)[0] in "LMN"
    )


def are_anchors_known(writer: Writer) -> bool:
    """An incomplete run leaves open the headings that quote a value or that a block prints."""
    if writer.run.complete:
        return True
    quoted = (
        token.meta["step"]
        for opening, inline in pairwise(writer.lecture.tokens)
        if opening.type == "heading_open"
        for token in walk([inline])
        if token.type == "value"
    )
    printing = (step for step, block in writer.blocks() if block.options.output == "asis")
    return all(step in writer.run.results for step in (*quoted, *printing))


def captioned(writer: Writer, token: Token, kind: str, html: str, anchor: str = "") -> str:
    """A figure (`fig`) or a table (`tbl`) with its number and caption, if it has them."""
    if number := writer.numbers.get((id(token), kind)):
        words = writer.html(part(token, f"{kind}-cap"))
        caption = element("figcaption", f"{element('b', number + '.' * bool(words))} {words}")
        html = caption + html if kind == "tbl" else html + caption
    return (
        element(
            "figure" if number or kind == "fig" else "div", html, class_=kind, id=anchor or None
        )
        + "\n"
    )


def _reference(writer: Writer, node: Node) -> str:
    label = node.token.meta["label"]
    if label in writer.names:
        name = writer.names[label]
        if "noun" in node.token.meta and not label.startswith("sec-"):
            number = name.partition("\xa0")[2]
            name = "\xa0".join(filter(None, (escape(node.token.meta["noun"]), number)))
        return name if writer.is_quiet else element("a", name, href=fragment_url(label))
    if are_anchors_known(writer):
        advice = suggestion(label, writer.names) if writer.names else "Give something that label."
        writer.report(node.token.meta["line"], f"@{label} refers to nothing", advice)
    return escape(f"@{label}")


RULES: dict[str, Rule] = {"reference": _reference}
