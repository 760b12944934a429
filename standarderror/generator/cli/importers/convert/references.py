"""`@name`, and the `{#name}` that it may refer to."""

import re

from markdown_it.rules_inline import StateInline

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.labels import Label
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.cli.importers.convert.scanning import take
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.markdown.rules.attributes import ATTRIBUTES, read_attributes
from standarderror.generator.model.containers import PREFIXES

_AT = re.compile(r"(?<![\w/])@(\w(?:\w|[-:.](?=\w))*)")


def myst_reference(state: StateInline, page: Page) -> str | None:
    """In MyST, `@name` refers to a label of any spelling."""
    found = page.document.dialect == "myst" and take(_AT, state)
    label = found and page.survey.labels.find(found[1], page.path)
    if not found or not label or found[1].lower() in (page.survey.works or ()):
        return None
    new = links.reference("", label, page)
    return new[1:-1] if new.startswith("[@") else new


def broken_reference(state: StateInline, page: Page) -> str | None:
    """Quarto only warns of one, where a lecture would not build."""
    found = page.survey.works is not None and take(_AT, state)
    if not found or found[1].lower().partition("-")[0] not in PREFIXES or "-" not in found[1]:
        return None
    # The figures of one block are told apart by a number.
    names = (found[1], re.sub(r"-\d+$", "", found[1]), found[1].rstrip("_"))
    if any(page.survey.labels.find(name, page.path) for name in names) or found[1].lower() in (
        page.survey.works or ()
    ):
        return None
    return escaping.code(found[0]) + unconverted(f"`{found[1]}` is not a label in this book")


def noted_label(state: StateInline, page: Page) -> str | None:
    """A label on a span or on a table's caption."""
    if not (found := take(ATTRIBUTES, state)):
        return None
    if name := read_attributes(found[0]).label:
        page.labels.append(
            Label(page.path, name, name, "numbered" if name.startswith("tbl-") else "anchor")
        )
    return found[0]
