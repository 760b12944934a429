"""Defaults for every block, as `execute` gives them in the settings or in front matter."""

from typing import Any

from standarderror.generator.course import spelling
from standarderror.generator.course.log import Log
from standarderror.generator.course.toml_lines import line_of


def output(text: str) -> bool | str:
    try:
        return "asis" if text.lower() == "asis" else spelling.boolean(text)
    except ValueError:
        raise ValueError("true, false or asis") from None


def echo(text: str) -> bool:
    return text == "fenced" or spelling.boolean(text)


def results(text: str) -> bool | str:
    """knitr's name for `output`."""
    meanings: dict[str, bool | str] = {"asis": "asis", "markup": True, "hold": True}
    if text.lower() not in (*meanings, "hide", "false"):
        raise ValueError("asis, hide, markup or hold")
    return meanings.get(text.lower(), False)


def code_fold(text: str) -> bool:
    return text != "show" and spelling.boolean(text)


DEFAULT_READERS: dict[str, spelling.Reader] = {
    "echo": echo,
    "eval": spelling.boolean,
    "output": output,
    "results": results,
    "code-fold": code_fold,
    "include": spelling.boolean,
    "enabled": spelling.boolean,
}
SYNONYMS = {"results": "output"}
# Quarto's `error: true` only permits errors, so to leave it out is the strict choice.
WITHOUT_EFFECT = (
    *("error", "warning", "message", "cache", "freeze", "daemon", "daemon-restart", "debug"),
    *("keep-ipynb", "keep-md", "fig-width", "fig-height", "fig-format", "fig-dpi", "fig-align"),
)
DEFAULTS_KNOWN = (*DEFAULT_READERS, *WITHOUT_EFFECT)


def read_execute(table: object, text: str, line: int, log: Log) -> tuple[tuple[str, object], ...]:
    """The table `[tool.standarderror.execute]`, which starts at `line` of `text`."""
    if not isinstance(table, dict):
        advice = "Write `[tool.standarderror.execute]`, and `echo = false` or the like below it."
        log.error(line, "the setting `execute` needs options under it", advice)
        return ()
    values = {}
    for key, value in table.items():
        here = line_of(key, text, line)
        if key not in DEFAULTS_KNOWN:
            advice = spelling.suggestion(key, DEFAULTS_KNOWN)
            log.error(here, f"unknown option `{key}` under `execute`", advice)
        elif key in DEFAULT_READERS:
            try:
                values[SYNONYMS.get(key) or key] = DEFAULT_READERS[key](str(value).strip())
            except ValueError as error:
                log.error(here, f"the option `{key}` cannot be `{value}`", f"Make it {error}.")
    return tuple(values.items())


def as_block_options(given: dict[str, object]) -> dict[str, Any]:
    """The same in the names of `Options`, which has no `include` or `enabled`."""
    values = {key.replace("-", "_"): value for key, value in given.items()}
    if values.pop("include", True) is False:
        values |= {"echo": False, "output": False}
    if values.pop("enabled", True) is False:
        values["eval"] = False
    return values
