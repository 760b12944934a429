"""Every directive that has an equivalent, by its name."""

from standarderror.generator.cli.importers.convert.directives import (
    boxes,
    figures,
    sources,
    tables,
    teaching,
)
from standarderror.generator.cli.importers.convert.directives.handler import Blocks
from standarderror.generator.cli.importers.convert.grammar import Directive
from standarderror.generator.cli.importers.convert.page import Page, unconverted

HANDLERS = (
    boxes.HANDLERS | figures.HANDLERS | sources.HANDLERS | tables.HANDLERS | teaching.HANDLERS
)


def convert_directive(directive: Directive, page: Page, blocks: Blocks) -> str:
    """An unknown one is not published, since it may have been there to hide its content."""
    if handler := HANDLERS.get(directive.name):
        return handler(directive, page, blocks)
    what = f"the directive `{{{directive.name}}}` has no equivalent, and readers do not see it"
    return page.anchor_block(directive.names) + unconverted(what, directive.typed)
