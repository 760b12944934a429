"""Formulas, which other tools delimit more freely than a lecture does."""

import re

from standarderror.generator.cli.importers.convert.labels import Label
from standarderror.generator.cli.importers.convert.page import Page

_ENVIRONMENTS = r"(?:align|alignat|flalign|eqnarray|equation|gather|multline)\*?"
_DISPLAY = re.compile(
    r"\$\$(?P<tex>(?:\\.|[^$\\]|\$(?!\$))++)\$\$"
    r"(?:[ \t]*\((?P<name>[^()\s$]+)\)(?=[ \t]*(?:\n|$))|\s*\{ *#(?P<quarto>[^\s{}]+) *\})?"
    r"|\\\\\[(?P<jupyter>.+?)\\\\\]",
    re.DOTALL,
)
_INLINE = re.compile(
    r"\$(?P<tex>(?:\\.|\\text\w*\{[^{}]*\}|[^$`\\])++)\$|\\\\\((?P<jupyter>.+?)\\\\\)", re.DOTALL
)
_BEGIN = re.compile(r"\\begin\{([A-Za-z]+\*?)\}")


def read_formula(text: str, start: int, page: Page) -> tuple[str, int] | None:
    """The formula that starts here, respelt, and where it ends."""
    dialect = page.document.dialect
    if found := _DISPLAY.match(text, start):
        if found["jupyter"] and dialect != "jupyter":
            return None
        name = found["quarto"] or found["name"]
        tex, end = found["tex"] or found["jupyter"], found.end()
        if found["name"] and not _has_myst_labels(page):
            name, end = "", found.end("tex") + 2
        return _placed(display(tex, [name] if name else [], page), text, start, end)
    if (begin := _BEGIN.match(text, start)) and (end := _end_of(begin, text)):
        tex = _noted(text[start:end], page)
        return _placed(
            tex if re.fullmatch(_ENVIRONMENTS, begin[1]) else f"$${tex}$$", text, start, end
        )
    found = _INLINE.match(text, start)
    if not found or (found["jupyter"] and dialect != "jupyter"):
        return None
    typed = found["tex"] or found["jupyter"]
    tex, after = _trimmed(typed), text[found.end() : found.end() + 1]
    is_loose = tex != typed or after.isdigit()
    # Whatever MathJax made of "$5 to $8", they were prices.
    is_prices = re.fullmatch(r"[\d.][^\\^_={]*", typed) and (
        after.isdigit() or re.search(r"[A-Za-z]{3}.*\s$", typed, re.S)
    )
    if not tex or is_prices or (is_loose and dialect == "quarto"):
        return None
    return inline(tex, text[start - 1 : start], after), found.end()


def _has_myst_labels(page: Page) -> bool:
    """Elsewhere, the `(1)` after a formula is text. A lone notebook may be from a book."""
    return page.document.dialect == "myst" or any(
        "{eq}`" in cell.source for cell in page.document.cells
    )


def inline(tex: str, before: str = "", after: str = "") -> str:
    """A digit beside a dollar sign would make it a price, so an empty comment parts them."""
    tex = " ".join(tex.split()) if re.search(r"\n\s*([-+*>#=]|\d+[.)])", tex) else tex
    return f"{'<!---->' * before.isdigit()}${tex}${'<!---->' * after.isdigit()}"


def display(tex: str, names: list[str], page: Page) -> str:
    label = f" {{#{page.define(names, 'numbered', 'eq')}}}" if names else ""
    return f"$${_noted(tex, page)}$${label}"


def spell_out_bars(cell: str, double: str = "\\|") -> str:
    """A table cell with no bar in its formulas. `double` is how the cell writes a double one."""

    def named(bar: re.Match[str]) -> str:
        return "\\Vert " if bar[0] == double else "\\vert "

    return _INLINE.sub(lambda found: re.sub(r"\\?\|", named, found[0]).replace(" $", "$"), cell)


def _noted(tex: str, page: Page) -> str:
    """The TeX with no blank lines, which would end its paragraph. Its labels are noted."""
    names = re.findall(r"\\label\{([^{}]+)\}", tex)
    page.labels += [Label(page.path, name, name, "tex") for name in names]
    return re.sub(r"\n\s*\n", "\n", tex)


def _trimmed(tex: str) -> str:
    """A backslash before the last space makes that space part of the formula."""
    trimmed = tex.strip()
    return f"{trimmed} {{}}" if re.search(r"(?<!\\)(\\\\)*\\$", trimmed) else trimmed


def _end_of(begin: re.Match[str], text: str) -> int:
    depth = 0
    for found in re.compile(rf"\\(begin|end)\{{{re.escape(begin[1])}\}}").finditer(
        text, begin.start()
    ):
        depth += 1 if found[1] == "begin" else -1
        if not depth:
            return found.end()
    return 0


def _placed(formula: str, text: str, start: int, end: int) -> tuple[str, int]:
    """A formula of several lines gets lines of its own, where none can be taken for Markdown."""
    if "\n" not in formula:
        return formula, end
    rest = re.compile(r"[ \t]*(?=[^\s])").match(text, end)
    above = "\n" * bool(text[text.rfind("\n", 0, start) + 1 : start].strip())
    return above + formula + "\n" * bool(rest), rest.end() if rest else end
