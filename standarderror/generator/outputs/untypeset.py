"""Warns of TeX in a table or in HTML, which Jupyter would typeset and the page shows as text."""

import re
from collections.abc import Iterable

from standarderror.generator.model.output import Caveat

# With a command, a power or an index in it, as two prices have none.
_FORMULA = re.compile(r"\$(?=[^$\n]{0,200}(?:\\[A-Za-z]|[\^_]))[^\s$][^$\n]{0,200}(?<!\s)\$(?!\d)")


def untypeset_tex(texts: Iterable[str]) -> tuple[Caveat, ...]:
    if not (found := _FORMULA.search("\n".join(texts))):
        return ()
    advice = "To have it typeset, show it with `Markdown` or `Math`, or under `output: asis`."
    return (Caveat(f"the formula {found[0]} in this output is shown as text", advice),)
