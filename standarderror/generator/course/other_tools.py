"""Project files in which Quarto or Jupyter Book hides code or output.

Their settings have no effect here, so what they hid would be published. Each one is an error,
unless the `execute` setting hides the same.
"""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from standarderror.generator.course.execute import as_block_options
from standarderror.generator.course.log import Log
from standarderror.generator.model.course import Settings
from standarderror.generator.model.problems import Problem

if TYPE_CHECKING:
    import yaml

PROJECT_FILE = re.compile(r"(_quarto(-.+)?|_metadata|_config|myst)\.ya?ml(\.local)?", re.I)
_NO, _YES = "(false|no|off|n|f)", "(true|yes|on|1)"
_IN_A_FORMAT = r"(format/[^/]+/)?"
# Each pattern matches a setting written as `key/key=value`.
_QUARTO_HIDES = (
    rf"{_IN_A_FORMAT}(execute/|knitr/opts_chunk/)?(echo|include|output|eval)={_NO}"
    rf"|{_IN_A_FORMAT}(execute(/enabled)?={_NO}|knitr/opts_chunk/results=hide)"
)
_BOOK_HIDES = (
    rf"sphinx/config/nb_remove_code_(source|outputs)={_YES}"
    r"|project/settings/output_stdout=remove.*"
)
# Slides, dashboards and manuscripts hide code unless they are told to show it.
_HIDES_BY_DEFAULT = r"format[/=](\S+-)?(revealjs|pptx|beamer|dashboard)\b.*|project/type=manuscript"
_SHOWS = rf"{_IN_A_FORMAT}(execute/)?echo=({_YES}|fenced)|format[/=]html\b.*"
# Loading YAML takes a fifth of a build with nothing to do. A file with none of these is skipped.
_WORTH_READING = re.compile(
    r"echo|include|output|eval|execute|knitr|metadata-file|revealjs|pptx|beamer|dashboard"
    r"|manuscript|nb_remove",
    re.I,
)
_ADVICE = "Write `{} = false` under [tool.standarderror.execute] in pyproject.toml."
# Our option for each of theirs. All the others hide output.
_OURS = {
    "echo": "echo",
    "nb_remove_code_source": "echo",
    "include": "include",
    "eval": "eval",
    "execute": "eval",
    "enabled": "eval",
}
_DEEPEST_SETTING = 5


def hidden_by_other_tools(root: Path, paths: Iterable[str], ours: Settings) -> list[Problem]:
    """`paths` are the project files. The files that they include are read too."""
    problems: list[Problem] = []
    hidden = {key for key, value in as_block_options(dict(ours.execute)).items() if value is False}
    hidden |= {"include"} if hidden >= {"echo", "output"} else set()
    queue = sorted(paths)
    for path in queue:
        log, is_quarto = (
            Log(path),
            posixpath.basename(path).split(".")[0] not in ("_config", "myst"),
        )
        settings = _settings(root / path, log)
        hides = _QUARTO_HIDES if is_quarto else _BOOK_HIDES
        if is_quarto and not any(re.fullmatch(_SHOWS, each, re.I) for each in settings):
            by_default = [each for each in settings if re.fullmatch(_HIDES_BY_DEFAULT, each)]
            for setting in () if "echo" in hidden else by_default[:1]:
                message = "Quarto hides code in this kind of document, and here it is published"
                log.error(settings[setting], message, _ADVICE.format("echo"))
        for setting, line in settings.items():
            keys, _, value = setting.partition("=")
            key = keys.rpartition("/")[2]
            option = _OURS.get(key.lower(), "output")
            if re.fullmatch(hides, setting, re.I) and option not in hidden:
                typed = f"`{key}: {value}`"
                message = f"{typed} is not read from this file, so what it hides would be published"
                log.error(line, message, _ADVICE.format(option))
            elif is_quarto and keys in ("metadata-file", "metadata-files"):
                other = posixpath.normpath(posixpath.join(posixpath.dirname(path), value))
                queue += [other] * (other not in queue)
        problems += log.in_order()
    return problems


def _settings(file: Path, log: Log) -> dict[str, int]:
    """Every setting in the file as `key/key=value`, with its line."""
    text = log.decode(file.read_bytes()) if os.path.isfile(file) else ""
    if not _WORTH_READING.search(text):
        return {}
    import yaml

    try:
        documents = list(yaml.compose_all(text, yaml.SafeLoader))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = "this is not valid YAML, so there is no telling whether it hides code"
        log.error(mark.line + 1 if mark else 1, message, "Correct the file, or remove it.")
        return {}
    return {name: line for top in documents for name, line in _flattened(top, (), set())}


def _flattened(
    node: yaml.Node, keys: tuple[str, ...], seen: set[tuple[int, tuple[str, ...]]]
) -> Iterator[tuple[str, int]]:
    # An alias can make a node contain itself.
    if len(keys) > _DEEPEST_SETTING or (id(node), keys) in seen:
        return
    seen.add((id(node), keys))
    if isinstance(node.value, str):
        yield f"{'/'.join(keys)}={node.value.strip()}", node.start_mark.line + 1
        return
    for item in node.value:
        key, child = item if isinstance(item, tuple) else (None, item)
        # A list's items, and the keys that `<<` merges in, belong to the key above them.
        is_named = key is not None and isinstance(key.value, str) and key.value != "<<"
        yield from _flattened(child, (*keys, key.value) if key and is_named else keys, seen)
