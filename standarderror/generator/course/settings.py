"""`[tool.standarderror]` in `pyproject.toml` to `Settings`."""

import re
import tomllib
from pathlib import Path
from typing import Any

from standarderror.generator.course import spelling
from standarderror.generator.course.contents import read_contents
from standarderror.generator.course.dates import read_solutions
from standarderror.generator.course.execute import read_execute
from standarderror.generator.course.log import Log
from standarderror.generator.course.macros import read_macros
from standarderror.generator.course.toml_lines import FILE as FILE
from standarderror.generator.course.toml_lines import TABLE as TABLE
from standarderror.generator.course.toml_lines import line_of
from standarderror.generator.model.course import Settings
from standarderror.generator.model.problems import Problem


def _url(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", text):
        raise ValueError("an address such as https://example.org/course, with no password or query")
    return text


def _language(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*", text):
        raise ValueError("a language tag, such as en or pt-BR")
    return text.replace("_", "-")


def _threads(text: str) -> int:
    if spelling.whole_number(text) < 1:
        raise ValueError("at least 1")
    return int(text)


def _float_format(text: str) -> str:
    try:
        format(1.5, text)
    except ValueError:
        raise ValueError('a format for floats, such as ".3f"') from None
    return text


READERS: dict[str, spelling.Reader] = {
    "title": str,
    "description": str,
    "author": str,
    "base-url": _url,
    "language": _language,
    "disclosure": str,
    "repository": _url,
    "bibliography": str,
    "timeout": spelling.seconds,
    "threads": _threads,
    "float-format": _float_format,
    "strict-numbers": spelling.boolean,
    "seed": spelling.seed,
    "slides": spelling.boolean,
    "solutions": read_solutions,
    "bundle": spelling.boolean,
}
# Settings with many values. Their readers report each fault at its own line.
_COMPOUND = {"macros": read_macros, "contents": read_contents, "execute": read_execute}


def load_settings(root: Path) -> tuple[Settings, tuple[Problem, ...]]:
    """A setting that is wrong is reported and keeps its default."""
    log = Log(FILE)
    try:
        text = log.decode((root / FILE).read_bytes())
    except FileNotFoundError:
        return Settings(), ()
    except OSError as error:
        log.error(1, f"cannot read this file: {error.strerror}", "Make it a readable file.")
        return Settings(), log.in_order()
    values: dict[str, Any] = {}
    for key, value in ({} if log.problems else _table(text, log)).items():
        line = line_of(key, text)
        if key in _COMPOUND:
            values[key] = _COMPOUND[key](value, text, line, log)
            continue
        if key not in READERS:
            advice = spelling.suggestion(key, [*READERS, *_COMPOUND])
            log.error(line, f"unknown setting `{key}`", advice)
            continue
        try:
            if isinstance(value, list | dict) or (READERS[key] is str and isinstance(value, bool)):
                raise ValueError("text in quotes" if READERS[key] is str else "a single value")
            values[key.replace("-", "_")] = READERS[key](str(value).strip())
        except ValueError as error:
            log.error(line, f"the setting `{key}` cannot be used", f"Make it {error}.")
    given = {key: value for key, value in values.items() if value != ""}
    return Settings(**given), log.in_order()


def _table(text: str, log: Log) -> dict[str, Any]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        log.error(
            int(place[1]) if place else text.rstrip().count("\n") + 1,
            f"this is not valid TOML: {str(error).partition(' (at ')[0]}",
            'Put text in straight quotes (title = "My course"), write true and false in lower '
            "case, give each key once, and use no non-breaking spaces. Text with backslashes, "
            "such as TeX, goes in single quotes.",
        )
        return {}
    tools = document.get("tool")
    ours = tools.get(TABLE) if isinstance(tools, dict) else None
    for parent in (document, document.get("tools"), tools):
        for name, table in parent.items() if isinstance(parent, dict) else ():
            if spelling.near_miss(name, [TABLE]) and not (table is ours and isinstance(ours, dict)):
                message = f"the settings under `{name}` would be ignored"
                log.error(line_of(name, text), message, f"Put them under [tool.{TABLE}].")
    return ours if isinstance(ours, dict) else {}
