"""Quarto's shortcodes: `{{< name argument >}}`."""

import re

from markdown_it.rules_inline import StateInline

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.cli.importers.convert.scanning import take
from standarderror.generator.cli.importers.origin import under
from standarderror.generator.formats.markdown import escaping

_SHORTCODE = re.compile(r"\{\{<\s*(\S+)\s*(.*?)\s*>\}\}")
_ADDRESS = re.compile(r"\]\((?:[^\s(){}]*+\{\{<[^<>]*>\}\})++")


def shortcode(state: StateInline, page: Page) -> str | None:
    if state.src[state.pos - 1 : state.pos] == "{" or not (found := take(_SHORTCODE, state)):
        return None
    name, argument = found[1], found[2]
    if (value := _value(found, page)) is not None:
        return value
    if name == "video" and argument:
        return links.link("", argument.split()[0].strip("\"'"), page)
    if name == "kbd":
        return f"<kbd>{escaping.text(argument)}</kbd>"
    if name in ("pagebreak", "fa", "bi", "iconify"):
        return ""
    what = f"the shortcode `{name}` has no equivalent: {name} {argument}"
    return escaping.code(name) + unconverted(what)


def with_whole_addresses(text: str, page: Page) -> str:
    """Fill in `[words]({{< var site >}}/a.qmd)` first, since with its spaces it is no link."""

    def filled(shortcode: re.Match[str]) -> str:
        value = _value(shortcode, page)
        return shortcode[0] if value is None else value

    return _ADDRESS.sub(lambda address: _SHORTCODE.sub(filled, address[0]), text)


def _value(shortcode: re.Match[str], page: Page) -> str | None:
    values = {
        "var": page.substitutions.get("var"),
        "meta": {**page.substitutions.get("meta", {}), **page.document.front},
    }
    value = under(values, shortcode[1], *shortcode[2].split("."))
    return None if value is None else str(value)
