"""Recognises the TeX that defines macros."""

import re

DEFINITION = re.compile(
    r"\s*\\(?:(?:re)?new(?:command|environment)\*?\s*[{\\]|providecommand|Declare[A-Z]"
    r"|(?:def|let)\s*\\)"
)
