"""The sections that the generator writes: References and Reproducibility."""

from collections import Counter
from dataclasses import replace
from html import escape

from markdown_it.token import Token

from standarderror.generator.formats.html.citations import reference_list
from standarderror.generator.formats.html.markup import element
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.model.lecture import Claim, Value
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.site.model import Guard


def prepare(writer: Writer) -> None:
    tokens = list(writer.lecture.tokens)
    if writer.works:
        _end_section(writer, tokens, "References", "references")
    if any(step in writer.run.results for step in range(len(writer.lecture.steps))):
        _end_section(writer, tokens, "Reproducibility", "reproducibility")
    writer.lecture = replace(writer.lecture, tokens=tuple(tokens))


def _end_section(writer: Writer, tokens: list[Token], title: str, kind: str) -> None:
    """Put a token at the end of the author's section of that title, or in a new last section."""
    headings = [
        (index, token.tag)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and not token.meta.get("title")
    ]
    generated = Token(kind, "", 0, meta={"line": 0})
    for start, tag in headings:
        if tokens[start + 1].content.strip(" *_.:").casefold() == title.casefold():
            ends = (index for index, other in headings if index > start and other <= tag)
            tokens.insert(next(ends, len(tokens)), generated)
            return
    tag = "h1" if any(tag == "h1" for _, tag in headings) else "h2"
    after_the_text = writer.lecture.text.count("\n") + 2
    tokens += [
        Token("heading_open", tag, 1, meta={"line": after_the_text, "label": ""}),
        Token("inline", "", 0, content=title, children=[Token("text", "", 0, content=title)]),
        Token("heading_close", tag, -1),
        generated,
    ]


def guard(writer: Writer) -> Guard:
    steps = Counter(type(writer.lecture.steps[step]) for step in writer.run.results)
    outputs = Counter(
        ("figures" if isinstance(output, Figure) else "outputs")
        if block.options.pin
        else "unpinned"
        for step, block in writer.blocks()
        for output in writer.outputs(step)
    )
    literals = sum(token.type == "literal_open" for token in writer.all_tokens())
    return Guard(values=steps[Value], claims=steps[Claim], literals=literals, **outputs)


def _reproducibility(writer: Writer, _: Node) -> str:
    versions = sorted(writer.run.versions.items(), key=lambda item: (item[0] != "python", item[0]))
    items = "".join(
        element("li", escape(f"{'Python' if name == 'python' else name} {version}")) + "\n"
        for name, version in versions
    )
    words = (
        "The lecture\u2019s code computed its results, and the site does not build "
        "if one that the author pinned has moved."
    )
    if items:
        words += " They were produced with:"
    html = element("p", words) + (element("ul", items, class_="versions") if items else "")
    return element("div", html, class_="reproducibility")


RULES: dict[str, Rule] = {
    "references": lambda writer, _: reference_list(writer),
    "reproducibility": _reproducibility,
}
