"""`<!-- unconverted: … -->`, which `import` leaves where it could not carry something over."""

import re

from standarderror.generator.course.log import Log

MARKER = "unconverted:"
_COMMENT = re.compile(rf"<!--\s*{MARKER}\s*(.*?)\s*(?:\n|-->|$)")


def report_unconverted(comment: str, line: int, log: Log) -> None:
    """The comment's first line says what is left to do. Any others keep the original."""
    if found := _COMMENT.match(comment):
        log.warn(line, f"not converted: {found[1]}", "See to it, then remove the comment.")
