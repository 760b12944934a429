"""Text to Markdown that a reader's renderer shows as that text."""

import re
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\`*\[\]<$~]|&(?=#?\w*(?:;|$))|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(?:(\d+)(?=[.)](?: |$))|(?=[#>]|[-+](?: |$)|[-=|: ]+$))", re.MULTILINE)
_TEX = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    "`": r"\textasciigrave{}",
    "]": "{]}",
    "*": r"\textasteriskcentered{}",
} | {sign: "\\" + sign for sign in "#$%&_{}"}


def text(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"[\r\n]", " ", words))


def paragraph(markdown: str) -> str:
    """Keep a line that happens to start as a list or a heading does in its paragraph."""
    return _BLOCK_START.sub(r"\1\\", markdown.strip(" "))


def tex(value: str) -> str:
    if re.fullmatch(r"[-+]?[\d.,]+%?", value):
        return "{" + value.replace(",", "{,}").replace("%", r"\%") + "}"
    return "{\\text{" + "".join(_TEX.get(sign, sign) for sign in " ".join(value.split())) + "}}"


def code(content: str) -> str:
    ticks = _longer_than_any("`", content, 1)
    is_padded = content.strip(" ") and (content[0] in "` " or content[-1] in "` ")
    return f"{ticks} {content} {ticks}" if is_padded else f"{ticks}{content}{ticks}"


def fence(content: str, language: str) -> str:
    ticks = _longer_than_any("~" if "`" in language else "`", content, 3)
    return f"{ticks}{language}\n{content}{content and chr(10)}{ticks}"


def destination(url: str, title: object = None) -> str:
    url = re.sub(r"[()\\]|&(?=#?\w+;)", r"\\\g<0>", url.replace(" ", "%20"))
    quoted = text(str(title)).replace('"', '\\"')
    return f'({url or "<>"} "{quoted}")' if title else f"({url})"


def indented(markdown: str, first: str, rest: str) -> str:
    lines = markdown.split("\n")
    margins = [first, *[rest] * (len(lines) - 1)]
    return "\n".join(
        margin + line if line else margin.rstrip()
        for margin, line in zip(margins, lines, strict=True)
    )


def table(rows: Sequence[Sequence[str]], aligns: Sequence[str]) -> str:
    rule = [{"left": ":--", "right": "--:", "center": ":-:"}.get(side, "---") for side in aligns]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in (rows[0], rule, *rows[1:])
    )


def _longer_than_any(sign: str, content: str, least: int) -> str:
    return sign * max([least, *(len(run) + 1 for run in re.findall(f"{sign}+", content))])
