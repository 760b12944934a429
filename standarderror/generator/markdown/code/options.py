"""The `#|` lines at the top of a block."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from standarderror.generator.course import execute, spelling
from standarderror.generator.course.log import Log
from standarderror.generator.model.lecture import Options

LABEL = r"\w(?:[\w.:-]*\w)?"
CAPTIONS = ("fig-cap", "fig-alt", "tbl-cap")


def _label(text: str) -> str:
    if not re.fullmatch(LABEL, text):
        raise ValueError("one word of letters, digits and hyphens, such as fig-accuracy")
    return text


def _mask(text: str) -> str:
    try:
        if text and not re.compile(text).fullmatch(""):
            return text
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"a regular expression ({error})") from None
    raise ValueError(r"a regular expression that matches some text, such as 'took \d+ ms'")


READERS: dict[str, spelling.Reader] = {
    "label": _label,
    "echo": spelling.boolean,
    "code-fold": execute.code_fold,
    "eval": spelling.boolean,
    "output": execute.output,
    "stderr": spelling.boolean,
    "error": spelling.boolean,
    "rtol": spelling.tolerance,
    "atol": spelling.tolerance,
    "pin": spelling.boolean,
    "mask": _mask,
    "timeout": spelling.seconds,
}
KNOWN = (*READERS, *CAPTIONS)

_FIGURE_SIZE = "Set the size in the code: plt.figure(figsize=(7, 4))."
_STDERR = "Remove it: warnings stay off the page unless the block has `stderr: true`."
QUARTO_ONLY: Mapping[str, str] = {
    "include": "For `include: false`, write `echo: false` and `output: false`.",
    "warning": _STDERR,
    "message": _STDERR,
    "cache": "Remove it: results are cached already. Mark a slow function with @study.",
    "results": "Write `output: asis` or `output: false`.",
    "fig-width": _FIGURE_SIZE,
    "fig-height": _FIGURE_SIZE,
}

# Code formatters rewrite `#|` as `# |`.
OPTION_LINE = re.compile(r"\s*#(\s*)\|(\s*)(.*)")
ENTRY = re.compile(r"([A-Za-z][\w.-]*)\s*:(.*)")


@dataclass(frozen=True)
class Header:
    """A block's first `length` lines. `captions` holds each one's line and Markdown."""

    options: Options
    captions: Mapping[str, tuple[int, str]]
    length: int


def read_header(lines: list[str], first_line: int, defaults: Options, log: Log) -> Header:
    entries, length = _entries(lines, first_line, log)
    values: dict[str, Any] = {}
    captions = {}
    for key, (line, rows) in entries.items():
        if key in CAPTIONS and rows[1:] and not rows[0] and rows[1].startswith("- "):
            advice = "Write one for the whole block, or give each figure a block of its own."
            log.error(line, f"`{key}` cannot be a list", advice)
        if rows[1:] and re.fullmatch(r"([|>][-+]?)?", rows[0]):
            line, rows = line + 1, rows[1:]
        text = "\n".join(rows)
        if key in CAPTIONS:
            captions[key] = (line, _unquote(text))
        elif key in READERS:
            try:
                values[key.replace("-", "_")] = READERS[key](_value(text))
            except ValueError as error:
                log.error(line, f"the option `{key}` cannot be `{text}`", f"Make it {error}.")
        else:
            advice = QUARTO_ONLY.get(key) or spelling.suggestion(key, KNOWN)
            log.error(line, f"unknown option `{key}`", advice)
    for line, text in enumerate(lines[length:], first_line + length):
        late = re.match(r"#\s*\|\s*([\w-]+)\s*:", text)
        if late and (spelling.near_miss(late[1], KNOWN) or late[1] in QUARTO_ONLY):
            message = f"the option `{late[1]}` comes after the start of the code"
            log.error(line, message, "Move it to the top of the block, above any comment.")
    return Header(replace(defaults, **values), captions, length)


def _entries(
    lines: list[str], first_line: int, log: Log
) -> tuple[dict[str, tuple[int, list[str]]], int]:
    entries: dict[str, tuple[int, list[str]]] = {}
    rows: list[str] = []
    indent = 0
    for index, text in enumerate(lines):
        if not text:
            continue
        if not (found := OPTION_LINE.match(text)):
            return entries, index
        spaced, margin, rest = found.groups()
        entry = ENTRY.match(rest)
        if rows and len(margin) > indent and not (entry and spelling.near_miss(entry[1], KNOWN)):
            rows.append(rest)
        elif entry:
            if entry[1] in entries:
                log.error(first_line + index, f"`{entry[1]}` is given twice", "Remove one.")
            rows, indent = [entry[2].strip()], max(len(margin), 1)
            entries[entry[1]] = (first_line + index, rows)
        elif spaced and not rest.startswith(KNOWN) and not entries:
            return entries, index  # a comment that draws a table
        elif rest and not rest.startswith("#"):
            advice = "Write it as `#| name: value`, and indent a line that continues a caption."
            log.error(first_line + index, f"cannot read the option `{rest}`", advice)
    return entries, len(lines)


def _value(text: str) -> str:
    """An option's value without its quotes or comment. In quotes, a `#` starts no comment."""
    quoted = re.fullmatch(r"""("(?:\\.|[^"\\])*"|'(?:''|[^'])*')(?: +#.*)?""", text)
    if not quoted:
        return text.split(" #")[0].strip()
    inside = quoted[1][1:-1]
    # As in YAML, but that a backslash before a letter stays: a mask is full of them.
    return inside.replace("''", "'") if text[0] == "'" else re.sub(r'\\([\\"])', r"\1", inside)


def _unquote(text: str) -> str:
    quote, inside = text[:1], text[1:-1]
    if len(text) < 2 or quote not in "\"'" or not text.endswith(quote):
        return text
    # In `"Bias" against "variance"` the first and last quotes are not a pair.
    prose = re.sub(r"`[^`]*`|\\.|''", "x", inside)
    if prose.count(quote) % 2 == 0 and re.match(rf"[^{quote}]*[^\s=({quote}]{quote}\W", prose):
        return text
    # Quarto reads YAML, so its authors write `"$\\beta$"`, `\"` and `'It''s'`.
    if quote == "'":
        return re.sub(r"(?<=\w\w)''(?=\w)", "'", inside)
    return re.sub(r'\\(\\(?=[A-Za-z%])|")', r"\1", inside)
