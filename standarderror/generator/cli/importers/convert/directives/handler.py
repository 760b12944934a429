"""What the directives' handlers share."""

from collections.abc import Callable

from standarderror.generator.cli.importers.convert.grammar import Directive
from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.page import Page

# `Blocks` converts the Markdown inside a directive.
Blocks = Callable[[str], str]
Handler = Callable[[Directive, Page, Blocks], str]


def opening(attributes: str, title: str = "") -> str:
    return f"::: {{{attributes}}}" + (f"\n## {title}\n" if title else "")


def container(attributes: str, body: str, title: str = "") -> str:
    # A comment or raw HTML at the end of the body would swallow the closing line.
    return f"{opening(attributes, title)}\n{body}{chr(10) * body.endswith('>')}\n:::"


def title_of(directive: Directive, page: Page) -> str:
    return convert_inlines(directive.argument or directive.option("title"), page)


def strong(text: str) -> str:
    return f"**{text}**" if text and "**" not in text else text
