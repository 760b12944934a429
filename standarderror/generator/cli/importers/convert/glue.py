"""MyST-NB's `glue`, which keeps a value under a name for the prose to show."""

import re

from standarderror.generator.cli.importers.convert.grammar import parse, read_directive
from standarderror.generator.cli.importers.convert.page import Page

_IMPORT = re.compile(r"(?m)^from myst_nb(?:\.\w+)* import glue *$\n?|^import myst_nb *$\n?")
_ANY_IMPORT = re.compile(r"(?m)^(?:import|from) [^(\\\n]*$")
_CALL = re.compile(r"""(?<![\w.])glue\(\s*(?:name *= *)?(?:(["'])([^"'\n]+)\1\s*,)?""")
_DEFINITION = """\
glued = {}
def glue(name, variable, display=True):
    glued[name] = variable
    if display:
        show_glued(name)
def show_glued(name):
    display(glued[name])
"""


def without_myst_nb(code: str, page: Page) -> str:
    """`glue` is defined below the imports of the first cell that imports or calls it."""
    is_own = any("def glue(" in each for each in (*page.code, code))
    is_used = _IMPORT.search(code) or any(found[2] for found in _CALL.finditer(code))
    code = _IMPORT.sub("", code).replace("myst_nb.glue(", "glue(")
    if is_own or not is_used:
        return code
    top = max((found.end() for found in _ANY_IMPORT.finditer(code)), default=0)
    top = top if not _CALL.search(code[:top]) else 0
    return "\n\n".join(part.strip("\n") for part in (code[:top], _DEFINITION, code[top:]) if part)


def glued_in_time(markdown: str) -> str:
    """Move a removed cell above the prose that quotes what it glues. The cells keep their order."""
    lines, top = markdown.split("\n"), 0
    for token in parse(markdown, "myst") if "{glue" in markdown else ():
        if token.map and "{code-cell}" in token.info + token.content:
            start, end = token.map
            cell, prose = read_directive(token), "\n".join(lines[top:start])
            is_removed = cell and not token.level and re.search("remove.cell", cell.option("tags"))
            names = (found[2] for found in _CALL.finditer(token.content) if found[2])
            if is_removed and any(f"`{name}" in prose or f"}} {name}" in prose for name in names):
                lines[top:end] = [*lines[start:end], *lines[top:start]]
            top = end
    return "\n".join(lines)


def is_glued(name: str, page: Page) -> bool:
    """Whether a block above keeps this name, or keeps names that it computes."""
    calls = (found for code in page.code for found in _CALL.finditer(code.replace(_DEFINITION, "")))
    return any(found[2] in (name, None) for found in calls)


def is_picture(name: str, page: Page) -> bool:
    """A guess from the name of the variable, as an inline value can only be text."""
    call = rf"""glue\(\s*["']{re.escape(name)}["']\s*,\s*[\w.]*?(?i:fig|plot|chart|gcf|ima?g)"""
    return any(re.search(call, code) for code in page.code)


def not_glued(name: str) -> str:
    return f"the value `{name}` was glued here, but no block above it in this lecture computes it"
