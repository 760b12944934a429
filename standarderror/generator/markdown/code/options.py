"""The `#|` lines at the top of a block."""

import re
from dataclasses import replace
from typing import Any

from standarderror.generator.course import execute, spelling
from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code import quarto_options
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Options
from standarderror.generator.model.nodes import Showing

LABEL = r"\w(?:[\w.:-]*\w)?"
CAPTIONS = ("fig-cap", "fig-alt", "tbl-cap", "fig-subcap", "tbl-subcap", "code-summary")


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
    "echo": execute.echo,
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
KNOWN = (*READERS, *CAPTIONS, *quarto_options.READERS)


# Code formatters rewrite `#|` as `# |`.
OPTION_LINE = re.compile(r"\s*#(\s*)\|(\s*)(.*)")
ENTRY = re.compile(r"([A-Za-z][\w.-]*)\s*:(.*)")
_QUOTED = r"""'(?:''|[^'])*+'|"(?:\\.|[^"\\])*+["]"""
_QUOTED_LIST = re.compile(rf"\[\s*(?:(?:{_QUOTED})[\s,]*)++\]")


class Header(Frozen):
    """A block's first `length` lines. `captions` holds each one's role, line and Markdown."""

    options: Options
    captions: tuple[tuple[str, int, str], ...]
    length: int
    showing: Showing


def read_header(lines: list[str], first_line: int, defaults: Options, log: Log) -> Header:
    entries, length = _entries(lines, first_line, log)
    values: dict[str, Any] = {}
    quarto: dict[str, Any] = {}
    captions: list[tuple[str, int, str]] = []
    for key, (line, rows) in entries.items():
        if key in CAPTIONS:
            captions += [(key, *item) for item in _captions(key, line, rows)]
        elif reader := READERS.get(key) or quarto_options.READERS.get(key):
            line, text = _scalar(line, rows)
            try:
                (values if key in READERS else quarto)[key] = reader(_value(text))
            except ValueError as error:
                log.error(line, f"the option `{key}` cannot be `{text}`", f"Make it {error}.")
        elif key in quarto_options.UNSUPPORTED:
            log.warn(line, f"the option `{key}` has no effect here", "Remove it.")
        elif key not in quarto_options.HARMLESS:
            log.error(line, f"unknown option `{key}`", spelling.suggestion(key, KNOWN))
    for line, text in enumerate(lines[length:], first_line + length):
        late = re.match(r"#\s*\|\s*([\w-]+)\s*:", text)
        if late and spelling.near_miss(late[1], KNOWN):
            message = f"the option `{late[1]}` comes after the start of the code"
            log.error(line, message, "Move it to the top of the block, above any comment.")
    fields = quarto_options.as_options(quarto)
    fields |= {key.replace("-", "_"): value for key, value in values.items()}
    if quarto.get("include") is False:
        fields |= {"echo": False, "output": False}
    options = replace(defaults, **fields)
    return Header(options, tuple(captions), length, quarto_options.as_showing(quarto))


def _scalar(line: int, rows: list[str]) -> tuple[int, str]:
    if rows[1:] and re.fullmatch(r"([|>][-+]?)?", rows[0]):
        line, rows = line + 1, rows[1:]
    return line, "\n".join(rows)


def _captions(key: str, line: int, rows: list[str]) -> list[tuple[int, str]]:
    """One caption, or each of a list. `fig-subcap: true` is one that has no words."""
    first, text = _scalar(line, rows)
    if not rows[0] and text.startswith("- "):
        items = list(re.finditer(r"(?m)^- +((?:.|\n(?!- ))*)", text))
    elif _QUOTED_LIST.fullmatch(text):
        items = list(re.finditer(f"({_QUOTED})", text))
    elif key.endswith("subcap") and re.fullmatch(r"\[.*\]", text):
        items = list(re.finditer(r"[\[,] *([^,]*[^,\]])", text))
    elif key.endswith("subcap") and text in ("true", "false"):
        return [(first, "")] * (text == "true")
    else:
        return [(first, _unquote(text))]
    return [(first + text.count("\n", 0, each.start()), _unquote(each[1])) for each in items]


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
        is_item = rows and not rows[0] and rest.startswith("- ")
        is_nested = rows and not rows[0] and list(entries)[-1] in quarto_options.HARMLESS
        is_option = entry and spelling.near_miss(entry[1], KNOWN) and not is_nested
        if is_item or (rows and len(margin) > indent and not is_option):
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
    # Unescape as YAML does, but keep a backslash before a letter, as in a mask's `\d`.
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
