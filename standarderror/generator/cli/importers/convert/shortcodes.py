"""Quarto's shortcodes: `{{< name argument >}}`."""

import re

from markdown_it.rules_inline import StateInline

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.cli.importers.convert.scanning import take
from standarderror.generator.cli.importers.origin import under
from standarderror.generator.formats.markdown import escaping

_SHORTCODE = re.compile(r"\{\{<\s*(\S+)\s*(.*?)\s*>\}\}")


def shortcode(state: StateInline, page: Page) -> str | None:
    if state.src[state.pos - 1 : state.pos] == "{" or not (found := take(_SHORTCODE, state)):
        return None
    name, argument = found[1], found[2]
    values = {
        "var": page.substitutions.get("var"),
        "meta": {**page.substitutions.get("meta", {}), **page.document.front},
    }
    if (value := under(values, name, *argument.split("."))) is not None:
        return str(value)
    if name == "video" and argument:
        return links.link("", argument.split()[0].strip("\"'"), page)
    if name == "kbd":
        return f"<kbd>{escaping.text(argument)}</kbd>"
    if name in ("pagebreak", "fa", "bi", "iconify"):
        return ""
    what = f"the shortcode `{name}` has no equivalent: {name} {argument}"
    return escaping.code(name) + unconverted(what)
