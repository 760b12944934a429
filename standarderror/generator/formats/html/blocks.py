"""The markup of a Python block and its outputs, of captions, and of the closing sections."""

from collections.abc import Callable
from html import escape

from standarderror.generator.formats.html.code import listing
from standarderror.generator.formats.html.markup import attributes, element, text
from standarderror.generator.model import nodes, words

_DARK = "screen and (prefers-color-scheme: dark)"
_WIDER_THAN_THE_TEXT = 800


def python(
    node: nodes.PythonBlock, outputs: list[str], inline: Callable[[nodes.Inlines], str]
) -> str:
    """The `outputs` keep their order, except that all that one caption covers stands together."""
    for kind in ("fig", "tbl"):
        if (caption := node.caption(f"{kind}-cap")).covers:
            together = "".join(outputs[index] for index in caption.covers)
            figure = captioned(kind, caption.number, together, inline(caption.content))
            for index in caption.covers:
                outputs[index] = figure if index == caption.covers[0] else ""
        elif caption.number:
            outputs.append(captioned(kind, caption.number, "", inline(caption.content)))
    options, shown = node.block.options, "".join(outputs)
    code = listing(node.block.code, "python") if options.echo else ""
    if code and options.code_fold:
        summary = inline(node.caption("code-summary").content) or text(words.CODE)
        code = element("details", element("summary", summary) + code, class_="fold")
    if shown and node.showing.is_folded:
        shown = element("details", element("summary", text(words.OUTPUT)) + shown, class_="fold")
    if not code and not shown and not node.label:
        return ""
    if code and not options.eval:
        shown += element("p", text(words.NOT_RUN), class_="remark")
    elif shown and not options.pin:
        shown += element("p", text(words.NOT_PINNED), class_="remark")
    return element("div", code + shown, class_="block", id=node.anchor)


def captioned(kind: str, number: str, html: str, caption: str, anchor: str = "") -> str:
    """A figure (`fig`) or a table (`tbl`), with its number and caption if it has them."""
    if number or caption:
        stop = "." if caption and not number.endswith(")") else ""
        name = element("b", text(number) + stop) + " " if number else ""
        caption = element("figcaption", name + caption)
        html = caption + html if kind == "tbl" else html + caption
    tag = "figure" if number or kind == "fig" else "div"
    return element(tag, html, class_=kind, id=anchor or None) + "\n"


def printed(node: nodes.Printed) -> str:
    return element("pre", element("samp", text(node.text)), class_=f"output {node.stream}") + "\n"


def picture(node: nodes.Picture) -> str:
    named = attributes(src=node.address.on_page, alt=node.alt or words.FIGURE)
    image = f'<img{named}{attributes(width=node.width, height=node.height)} loading="lazy">'
    styles = ["wide"] if node.width > _WIDER_THAN_THE_TEXT else []
    if node.dark_svg is None:
        styles.append("plate")
    else:
        image = f"<source{attributes(media=_DARK, srcset=node.dark_address.on_page)}>{image}"
    return element("picture", image, class_=" ".join(styles) or None)


def references(node: nodes.ReferenceList) -> str:
    items = "".join(element("li", work.html, id=work.anchor) + "\n" for work in node.works)
    return element("ul", items, class_="references")


def versions(node: nodes.Versions) -> str:
    items = "".join(
        element("li", escape(f"{'Python' if name == 'python' else name} {version}")) + "\n"
        for name, version in sorted(node.versions, key=lambda item: item[0] != "python")
    )
    html = element("p", text(words.RESULTS_ARE_PINNED + f" {words.PRODUCED_WITH}" * bool(items)))
    if items:
        html += element("ul", items, class_="versions")
    return element("div", html, class_="reproducibility")
