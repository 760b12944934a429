"""Figures, images, videos and formulas."""

import html
import re

from standarderror.generator.cli.importers.convert import code, links, maths
from standarderror.generator.cli.importers.convert.directives.handler import (
    Blocks,
    Handler,
    container,
)
from standarderror.generator.cli.importers.convert.glue import is_glued, not_glued
from standarderror.generator.cli.importers.convert.grammar import Directive
from standarderror.generator.cli.importers.convert.inlines import image
from standarderror.generator.cli.importers.convert.page import Page, paragraphs, unconverted
from standarderror.generator.cli.importers.convert.tags import convert_tags
from standarderror.generator.formats.markdown import escaping

_VIDEO = (".mp4", ".webm", ".mov", ".ogv")
_FRAME = 'width="100%" height="400" allowfullscreen'


def _sizes(directive: Directive) -> list[str]:
    sizes = {key: directive.option(key).replace(" ", "") for key in ("width", "height")}
    return [
        f"{key}={size.removesuffix('px')}"
        for key, size in sizes.items()
        if re.fullmatch(r"[\d.]+[a-z%]*", size)
    ]


def _image(directive: Directive, page: Page, blocks: Blocks) -> str:
    if directive.argument.endswith(_VIDEO):
        return _video(directive, page, blocks)
    shown = image(
        escaping.text(directive.option("alt")), directive.argument, _sizes(directive), page
    )
    if target := directive.option("target"):
        shown = links.link(shown, target, page)
    return page.anchor_block(directive.names) + paragraphs(shown, blocks(directive.body))


def _figure(directive: Directive, page: Page, blocks: Blocks) -> str:
    """The first paragraph is the caption, and any others follow the figure."""
    if directive.argument.startswith("#"):
        return unconverted("a figure cannot show the output of a cell elsewhere", directive.typed)
    if not directive.argument or directive.name != "figure" or directive.argument.endswith(_VIDEO):
        return _subfigures(directive, page, blocks)
    label = [f"#{page.define(directive.names, 'numbered', 'fig')}"] if directive.names else []
    caption, legend = _caption(directive, blocks)
    alt = directive.option("alt").replace('"', "'").replace("`", "").replace("\\", "")
    if not (label or caption):
        return paragraphs(
            image(escaping.text(alt), directive.argument, _sizes(directive), page), legend
        )
    described = [f'fig-alt="{alt}"'] if alt or not label else []
    shown = image(caption, directive.argument, [*label, *described, *_sizes(directive)], page)
    if label and not shown.startswith("!["):  # With no image, references still need a figure.
        shown = container(label[0], shown.replace(f"[]{{{label[0]}}}", ""))
    is_aside = "margin" in directive.classes
    return paragraphs(container(".column-margin", shown) if is_aside else shown, legend)


def _caption(directive: Directive, blocks: Blocks) -> tuple[str, str]:
    caption, _, legend = blocks(directive.body).partition("\n\n")
    if re.match(r"```|:::|[-*>|] ", caption):
        return "", f"{caption}\n\n{legend}"
    return " ".join(caption.split()), legend


def _subfigures(directive: Directive, page: Page, blocks: Blocks) -> str:
    is_video = directive.argument.endswith(_VIDEO)
    named = [directive.argument] if directive.name == "figure-md" and directive.argument else []
    names = [*directive.names, *named] or [f"{page.path}-{page.count('figure')}"]
    anchor = page.define(names, "numbered", "fig")
    body = blocks(re.sub(r"(?m)^(!\[.*)\n(?=\S)", r"\1\n\n", directive.body))
    return container(f"#{anchor}", paragraphs(_player(directive, page) if is_video else "", body))


def _player(directive: Directive, page: Page) -> str:
    return convert_tags(f'<video controls src="{html.escape(directive.argument)}"></video>', page)


def _video(directive: Directive, page: Page, blocks: Blocks) -> str:
    hosts = {
        "youtube": "https://www.youtube.com/embed/",
        "vimeo": "https://player.vimeo.com/video/",
    }
    address = (
        directive.argument
        if "//" in directive.argument
        else hosts.get(directive.name, "") + directive.argument
    )
    title = html.escape(directive.option("title") or "Embedded page")
    frame = f'<iframe src="{html.escape(address)}" title="{title}" {_FRAME}></iframe>'
    shown = (
        convert_tags(frame, page)
        if directive.name in (*hosts, "iframe")
        else _player(directive, page)
    )
    return page.anchor_block(directive.names) + paragraphs(shown, blocks(directive.body))


def _math(directive: Directive, page: Page, blocks: Blocks) -> str:
    tex = f"{directive.argument}\n{directive.body}".strip()
    # Sphinx stacks formulas that blank lines part, and aligns any that has several rows.
    rows = re.split(r"\n\s*\n", tex)
    if "\\begin{" not in tex and (len(rows) > 1 or "\\\\" in tex):
        tex = (
            "\\begin{aligned}\n"
            + " \\\\\n".join(row.rstrip().removesuffix("\\\\") for row in rows)
            + "\n\\end{aligned}"
        )
    return maths.display(f"\n{tex}\n", list(directive.names), page)


def _glued(directive: Directive, page: Page, blocks: Blocks) -> str:
    """A hidden block shows the value again, with the caption that it is given here."""
    name, (caption, legend) = directive.argument, _caption(directive, blocks)
    is_figure = directive.name.endswith(":figure")
    if directive.name.startswith("glue") and (directive.option("doc") or not is_glued(name, page)):
        marker = unconverted(not_glued(name))
        if is_figure and directive.names:
            return container(
                f"#{page.define(directive.names, 'numbered', 'fig')}",
                paragraphs(marker, caption, legend),
            )
        return page.anchor_block(directive.names) + paragraphs(marker, caption, legend)
    options = {"echo": "false", "fig-cap": caption, "fig-alt": directive.option("alt")}
    if is_figure and directive.names:
        options["label"] = page.define(directive.names, "numbered", "fig")
    anchor = "" if is_figure else page.anchor_block(directive.names)
    shown = f"show_glued({name!r})" if directive.name.startswith("glue") else f"display({name})"
    lines = [f"#| {key}: {value}" for key, value in options.items() if value]
    return anchor + paragraphs(escaping.fence("\n".join([*lines, shown]), "python"), legend)


def _diagram(directive: Directive, page: Page, blocks: Blocks) -> str:
    source = code.listing(
        f"{directive.argument}\n{directive.body}".strip("\n"), directive.name, page
    )
    marker = unconverted("this diagram is shown as its source")
    return page.anchor_block(directive.names) + paragraphs(
        source, directive.option("caption"), marker
    )


HANDLERS: dict[str, Handler] = {
    "image": _image,
    "math": _math,
    **dict.fromkeys(("figure", "figure-md", "subfigure"), _figure),
    **dict.fromkeys(("youtube", "vimeo", "iframe", "video"), _video),
    **dict.fromkeys(("glue", "glue:", "glue:any", "glue:figure", "glue:math", "glue:md"), _glued),
    **dict.fromkeys(("eval", "eval:figure"), _glued),
    **dict.fromkeys(("mermaid", "graphviz", "tikz"), _diagram),
}
