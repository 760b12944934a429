"""MyST-NB's `glue`, which keeps a value under a name for the prose to show."""

import re

from standarderror.generator.cli.importers.convert.page import Page

_IMPORT = re.compile(r"(?m)^from myst_nb(?:\.\w+)* import glue *$\n?|^import myst_nb *$\n?")
_CALL = re.compile(r"""\bglue\(\s*(?:name *= *)?(?:(["'])([^"'\n]+)\1\s*,)?""")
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
    """The first import of `glue` becomes its definition, so that MyST-NB is no longer needed."""
    code = _IMPORT.sub(lambda _: _DEFINITION * (page.count("glue") == 1), code)
    return code.replace("myst_nb.glue(", "glue(")


def is_glued(name: str, page: Page) -> bool:
    """Whether a block above keeps this name, or keeps names that it computes."""
    calls = (found for code in page.code for found in _CALL.finditer(code.replace(_DEFINITION, "")))
    return any(found[2] in (name, None) for found in calls)


def not_glued(name: str) -> str:
    return f"the value `{name}` was glued here, but no block above it in this lecture computes it"
