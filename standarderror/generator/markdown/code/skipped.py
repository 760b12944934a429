"""Nothing is skipped in silence.

Each mark in the source must be accounted for: as a step, as quoted or commented text, or by a
problem. Whatever else became of it, in ways foreseen or not, it is reported here.
"""

from collections import Counter
from collections.abc import Sequence

from markdown_it.token import Token

from standarderror.generator.markdown.code.marks import find_marks
from standarderror.generator.markdown.limits import MAX_EXPRESSION
from standarderror.generator.markdown.reading import Reading

CAUSES = {
    "html_block": (
        "it is inside raw HTML",
        "Leave a blank line after the opening tag and before the closing one.",
    ),
    "code_block": (
        "its indentation makes it a listing",
        "Indent it by less than four spaces more than the text around it. To quote it, "
        "put it in a fence.",
    ),
    "math_block": ("it is inside a formula", "Close the `$$` above it, or move it out."),
}
IN_TABLE = "In a table, write each `|` in it as `\\|`, and give no row more cells than the heading."
ADVICE = {
    "Python fence": "Put it on a line of its own after a blank line, level with the text around "
    "it, and close any `$$` above it.",
    "inline value": "Write it as `{python} EXPRESSION` in single backticks, outside addresses and "
    "HTML tags, and check for a stray backtick before it. To quote it, use double backticks.",
    "claim": 'Write it as [words]{check="EXPRESSION"}, with straight quotes, no space before the '
    f"brace and at most {MAX_EXPRESSION:,} characters. Start no line of it with -, +, * or >.",
}


def report_skipped(markdown: str, blocks: Sequence[Token], reading: Reading) -> None:
    skipped = Counter(find_marks(markdown)) - reading.understood
    if not skipped:
        return
    inside = {
        line + 1: token.type
        for token in blocks
        if token.map and (token.type in CAUSES or token.type == "tr_open")
        for line in range(*token.map)
    }
    for line, kind in skipped:
        cause, advice = CAUSES.get(inside.get(line, ""), ("", ADVICE[kind]))
        if inside.get(line) == "tr_open":
            advice = f"{IN_TABLE} {advice}"
        reading.error(line, f"this {kind} would not run{cause and ': '}{cause}", advice)
