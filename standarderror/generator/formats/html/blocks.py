"""A Python block: its code, then what it printed, tabulated and drew."""

from dataclasses import replace
from html import escape

from markdown_it.token import Token

from standarderror.generator.formats.html.code import listing
from standarderror.generator.formats.html.labels import captioned, covered
from standarderror.generator.formats.html.markup import attributes, element
from standarderror.generator.formats.html.provenance import block_anchor
from standarderror.generator.formats.html.tables import frame
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.markdown.tokens import Target, part, walk
from standarderror.generator.model.output import Output
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.site.model import hashed_name

_DARK = "screen and (prefers-color-scheme: dark)"
_WIDER_THAN_THE_TEXT = 800


def prepare(writer: Writer) -> None:
    """Read what `output: asis` blocks printed."""
    from standarderror.generator.markdown.reader import read_fragment

    for ordinal, (step, block) in enumerate(writer.blocks(), 1):
        writer.ordinals[step] = ordinal
        if block.options.output == "asis":
            writer.fragments[step] = {
                index: at_line(read_fragment(output.text, writer.lecture.source.folder), block.line)
                for index, output in enumerate(writer.outputs(step))
                if isinstance(output, Text) and output.kind == "stdout"
            }


def at_line(tokens: tuple[Token, ...], line: int) -> tuple[Token, ...]:
    """Blame `line` for any fault in Markdown that has no lines of its own."""
    for token in walk(tokens):
        token.meta["line"] = line
        if isinstance(target := token.meta.get("target"), Target):
            token.meta["target"] = replace(target, line=line)
    return tokens


def _block(writer: Writer, node: Node) -> str:
    step = node.token.meta["step"]
    block = writer.block(step)
    options = block.options
    code = listing(block.code, "python") if options.echo else ""
    if code and options.code_fold:
        code = element("details", element("summary", "Code") + code, class_="fold")
    outputs = _outputs(writer, node.token)
    if not code and not outputs and not options.label:
        return ""
    remark = ""
    if code and not options.eval:
        remark = element("p", "Not run: this code is only shown.", class_="remark")
    elif outputs and not options.pin:
        remark = element("p", "Not pinned: this output may differ on each run.", class_="remark")
    return element("div", code + outputs + remark, class_="block", id=block_anchor(writer, step))


def _outputs(writer: Writer, token: Token) -> str:
    """In order, except that all that one caption covers stands together."""
    outputs = writer.outputs(token.meta["step"])
    html = [_output(writer, token, index, output) for index, output in enumerate(outputs)]
    for kind in ("fig", "tbl"):
        if (id(token), kind) in writer.numbers and (indices := covered(outputs, kind)):
            together = "".join(html[index] for index in indices)
            for index in indices:
                html[index] = ""
            html[indices[0]] = captioned(writer, token, kind, together)
    return "".join(html)


def _output(writer: Writer, token: Token, index: int, output: Output) -> str:
    if isinstance(output, Figure):
        return _picture(writer, token, index, output)
    if isinstance(output, Table):
        return frame(output)
    if index in (fragments := writer.fragments.get(token.meta["step"], {})):
        return writer.html(fragments[index])
    assert isinstance(output, Text)
    text = element("samp", escape(output.text, quote=False))
    return element("pre", text, class_=f"output {output.kind}") + "\n"


def _picture(writer: Writer, token: Token, index: int, figure: Figure) -> str:
    def publish(name: str, svg: bytes) -> str:
        name = hashed_name(name, svg)
        writer.media[name] = svg
        return writer.to_media + name

    alt = writer.text(part(token, "fig-alt"))
    if not alt:
        advice = "Describe it in a line `#| fig-alt: what it shows`."
        writer.report(token.meta["line"], "a figure has no alt text", advice, warning=True)
        alt = writer.text(part(token, "fig-cap")) or "Figure"
    url = writer.figures[token.meta["step"], index] = publish("figure.svg", figure.svg)
    size = attributes(width=figure.width, height=figure.height)
    image = f'<img{attributes(src=url, alt=alt)}{size} loading="lazy">'
    styles = ["wide"] if figure.width > _WIDER_THAN_THE_TEXT else []
    if figure.dark_svg is None:
        styles.append("plate")
    else:
        dark = attributes(media=_DARK, srcset=publish("figure-dark.svg", figure.dark_svg))
        image = f"<source{dark}>{image}"
    return element("picture", image, class_=" ".join(styles) or None)


RULES: dict[str, Rule] = {"python": _block}
