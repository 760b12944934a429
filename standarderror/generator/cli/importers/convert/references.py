"""`@name`, and the `{#name}` that it may refer to."""

import re

from markdown_it.rules_inline import StateInline

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.labels import Label
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.cli.importers.convert.scanning import take
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.markdown.rules.attributes import ATTRIBUTES, read_attributes
from standarderror.generator.markdown.rules.references import BRACKETS, CITED, REFERENCE
from standarderror.generator.model.containers import PREFIXES

_AT = re.compile(r"(?<![\w/])@(\w(?:\w|[-:.](?=\w))*)")
_EQUATION = re.compile(r"(\$)?\\(?:eq)?ref\{([^{}]+)\}(?(1)\$)")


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


def broken_citation(state: StateInline, page: Page) -> str | None:
    works = page.survey.works
    found = works is not None and take(BRACKETS, state)
    if not found or works is None or re.search(REFERENCE, found[1]):
        return None
    if dois := links.doi_links([each.strip().lstrip("@") for each in found[1].split(";")], page):
        return f"({dois})" if found[1].startswith("@") else None
    items = [re.fullmatch(CITED, text) for text in " ".join(found[1].split()).split(";")]
    keys = [item["key"] for item in items if item]
    missing = [key for key in keys if key.lower() not in works]
    is_label = page.document.dialect == "myst" and any(
        page.survey.labels.find(key, page.path) for key in missing
    )
    if not all(items) or not missing or is_label or state.src.startswith(("[", "{"), state.pos):
        return None
    what = f"this cited `{missing[0]}`, which is not in the bibliography"
    return escaping.text(found[0]) + unconverted(what)


def broken_equation(state: StateInline, page: Page) -> str | None:
    """MathJax shows question marks for one, where a lecture would not build."""
    found = page.survey.works is not None and take(_EQUATION, state)
    if not found or page.survey.labels.find(found[2], page.path):
        return None
    return escaping.code(found[2]) + unconverted(f"`{found[2]}` is not a label in this book")


def noted_label(state: StateInline, page: Page) -> str | None:
    """A label on a span or on a table's caption."""
    if not (found := take(ATTRIBUTES, state)):
        return None
    if name := read_attributes(found[0]).label:
        page.labels.append(
            Label(page.path, name, name, "numbered" if name.startswith("tbl-") else "anchor")
        )
    return found[0]
