"""Code, included files, and what is meant for one format or for Sphinx itself."""

import re
from dataclasses import replace
from textwrap import dedent

from standarderror.generator.cli.importers.convert import code, links
from standarderror.generator.cli.importers.convert.directives.handler import Blocks, Handler, strong
from standarderror.generator.cli.importers.convert.grammar import Directive
from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.page import (
    Page,
    comment,
    paragraphs,
    unconverted,
)
from standarderror.generator.cli.importers.convert.pandoc import included
from standarderror.generator.cli.importers.convert.tags import convert_tags


def _code_cell(directive: Directive, page: Page, blocks: Blocks) -> str:
    """Its argument only chooses the highlighting: the kernel runs it whatever that says."""
    metadata = {**directive.options, "label": "".join(directive.names[:1]), "name": ""}

    def block(text: str) -> str:
        return code.to_block(dedent(text), metadata, page)

    name = directive.option("load")
    return included(name, page, block) if name else block(directive.body)


def _code_block(directive: Directive, page: Page, blocks: Blocks) -> str:
    caption = convert_inlines(directive.option("caption") or directive.option("filename"), page)
    shown = code.listing(directive.body, directive.argument, page)
    return page.anchor_block(directive.names, caption) + paragraphs(strong(caption), shown)


def _include(directive: Directive, page: Page, blocks: Blocks) -> str:
    is_code = directive.name == "literalinclude" or {"literal", "code"} & {*directive.options}
    language = directive.option("language") or directive.option("lang") or directive.option("code")

    def convert(text: str) -> str:
        text = _excerpt(text, directive)
        if not is_code:
            return page.anchor_block(directive.names) + blocks(text)
        ending = directive.argument.rpartition(".")[2]
        return _code_block(replace(directive, argument=language or ending, body=text), page, blocks)

    if directive.option("pyobject") or (
        not is_code and directive.argument.endswith((".rst", ".ipynb"))
    ):
        return unconverted("this kind of include has no equivalent", directive.typed)
    return included(directive.argument, page, convert)


def _excerpt(text: str, directive: Directive) -> str:
    """The part of a file that the options choose. The rest may be a solution."""
    lines = text.split("\n")
    numbers = [re.fullmatch(r"-?\d+", directive.option(f"{end}-line")) for end in ("start", "end")]
    lines = lines[slice(*(int(number[0]) if number else None for number in numbers))]
    for key, past in (("start-after", 1), ("start-at", 0), ("end-before", 0), ("end-at", 1)):
        if sought := directive.option(key):
            at = next((at for at, line in enumerate(lines) if sought in line), len(lines)) + past
            lines = lines[at:] if key.startswith("start") else lines[:at]
    if ranges := re.findall(r"(?=[\d-])(\d*)(-?)(\d*)", directive.option("lines")):
        spans = [(int(a or 1), int(b or (len(lines) if dash else a))) for a, dash, b in ranges]
        lines = [line for first, last in spans for line in lines[first - 1 : last]]
    return dedent("\n".join(lines)).strip("\n")


def _raw(directive: Directive, page: Page, blocks: Blocks) -> str:
    page.targets += directive.names
    if "html" not in directive.argument.split():
        return comment(f"{directive.typed}\n")
    name = directive.option("file")
    markup = included(name, page, str) if name else directive.body
    # A blank line would end the HTML, and the indented lines after it would be a listing.
    return convert_tags(
        markup if "<pre" in markup else re.sub(r"\n\s*\n", "\n", dedent(markup)), page
    )


def _only(directive: Directive, page: Page, blocks: Blocks) -> str:
    def holds(term: str) -> bool:
        *negations, tag = term.split() or [""]
        return (tag in ("html", "builder_html", "format_html")) != bool(negations)

    choices = re.sub(r"[()]", " ", directive.argument).split(" or ")
    if any(all(map(holds, choice.split(" and "))) for choice in choices):
        return page.anchor_block(directive.names) + blocks(directive.body)
    return comment(f"{directive.typed}\n")


def _bibliography(directive: Directive, page: Page, blocks: Blocks) -> str:
    page.targets += directive.names
    page.bibliographies += [links.candidates(name, page)[0] for name in directive.argument.split()]
    if page.counts.get("citation") and "all" not in directive.options:
        return ""
    return unconverted(
        "this list of references is gone, as each lecture lists the works that it cites"
    )


def _navigation(directive: Directive, page: Page, blocks: Blocks) -> str:
    """The syllabus and each page's own table of contents take their place."""
    page.targets += directive.names
    return ""


HANDLERS: dict[str, Handler] = {
    "code-cell": _code_cell,
    "raw": _raw,
    "only": _only,
    **dict.fromkeys(("code", "code-block", "sourcecode"), _code_block),
    **dict.fromkeys(("include", "literalinclude"), _include),
    **dict.fromkeys(("bibliography", "footbibliography"), _bibliography),
    **dict.fromkeys(("toctree", "tableofcontents", "contents", "toc", "show-index"), _navigation),
    **dict.fromkeys(
        ("meta", "highlight", "currentmodule", "sectnum", "tabularcolumns"), _navigation
    ),
    **dict.fromkeys(
        ("todo", "raw-cell", "comment"), lambda directive, *_: comment(f"{directive.typed}\n")
    ),
}
