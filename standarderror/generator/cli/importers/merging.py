"""Adds settings to a `pyproject.toml` that exists. Every character that was in it stays."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from standarderror.generator.course.settings import TABLE

_HEADING = re.compile(rf"(?m)^[ \t]*\[ *tool *\. *{TABLE} *\].*\n")


@dataclass(frozen=True)
class Merge:
    """The file's new content, and the names of the settings that it now has as they were asked."""

    content: bytes
    settled: frozenset[str]


def as_toml(table: Mapping[str, Any]) -> str:
    return tomli_w.dumps({"tool": {TABLE: table}}, multiline_strings=True)


def merged(file: Path, wanted: Mapping[str, Any]) -> Merge | None:
    """None if the file cannot be read, or is laid out so that lines cannot simply be added."""
    if file.is_symlink():  # It may lead into the old folder.
        return None
    with suppress(OSError, ValueError, AttributeError, TypeError):
        text = file.read_bytes().decode()
        document = _parsed(text)
        table = document.setdefault("tool", {}).setdefault(TABLE, {})
        missing = {key: value for key, value in wanted.items() if key not in table}
        table |= missing
        new = _with_lines(text, missing) if missing else text
        if _parsed(new) == document:
            return Merge(new.encode(), frozenset(k for k in wanted if table[k] == wanted[k]))
    return None


def _parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(text.removeprefix("\ufeff"))


def _with_lines(text: str, missing: Mapping[str, Any]) -> str:
    """Plain keys go under the table's heading, and tables of their own at the end of the file."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text += newline * (not text.endswith("\n"))
    plain = {key: value for key, value in missing.items() if not _has_heading(key, value)}
    tables = {key: value for key, value in missing.items() if key not in plain}
    if heading := _HEADING.search(text):
        lines = tomli_w.dumps(plain, multiline_strings=True).replace("\n", newline)
        text = text[: heading.end()] + lines + text[heading.end() :]
    else:
        text += f"\n{as_toml(plain)}".replace("\n", newline)
    added = _HEADING.sub("", as_toml(tables)) if tables else ""
    return text + (f"\n{added}".replace("\n", newline) if added else "")


def _has_heading(key: str, value: object) -> bool:
    return tomli_w.dumps({key: value}).startswith("[")
