"""A lecture's front matter."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from standarderror.generator.course import spelling
from standarderror.generator.course.dates import read_date, read_release, read_solutions
from standarderror.generator.course.execute import (
    DEFAULT_READERS,
    DEFAULTS_KNOWN,
    SYNONYMS,
    as_block_options,
)
from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code.marks import find_marks
from standarderror.generator.markdown.front_matter.yaml_nodes import (
    QUOTE,
    YamlEntry,
    as_typed,
    compose,
    entries,
    scalar,
)
from standarderror.generator.markdown.targets import course_path
from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import FrontMatter, Options

READERS: dict[str, spelling.Reader] = {
    "series": str,
    "arc": str,
    "episode": spelling.whole_number,
    "date": read_date,
    "draft": spelling.boolean,
    "notebook": spelling.boolean,
    "bibliography": str,
    "rtol": spelling.tolerance,
    "atol": spelling.tolerance,
    "seed": spelling.seed,
    "slides": spelling.boolean,
    "release": read_release,
    "solutions": read_solutions,
    "bundle": spelling.boolean,
}
PROSE = ("title", "summary")

KNOWN = (*PROSE, *READERS, "execute", "echo", "code-fold")


@dataclass(frozen=True)
class Head:
    """What front matter says. `prose` has the line and the Markdown of the title and summary."""

    front: FrontMatter
    prose: Mapping[str, tuple[int, str]]
    defaults: Options


def read_head(header: str, log: Log, settings: Settings) -> Head:
    header = re.sub("[\x85\u2028\u2029]", " ", header)  # line ends to YAML, but not to editors
    found = entries(compose(header, log), log) if header else {}
    lines = {key: entry.line for key, entry in found.items()}
    defaults = _defaults(found, log, settings)
    values: dict[str, Any] = {}
    extra, prose = {}, {}
    # A draft with broken YAML must not stop the rest of the course from building.
    if not found and re.search(r"(?im)^draft: *[\"']?(true|yes|on)\b", header):
        values["draft"] = True
    for key, entry in found.items():
        role = "summary" if key == "description" and "summary" not in found else key
        if role in PROSE:
            if _read(entry, str, log):
                prose[role] = as_typed(entry.node, header)
                _check_comment(entry, header, log)
            continue
        if find_marks(header[entry.node.start_mark.index : entry.node.end_mark.index]):
            message = f"an inline value or claim in `{key}` would not be evaluated"
            log.error(entry.line, message, "Move it to the title, the summary or the text.")
        if key == "date" and entry.node.value in ("today", "now", "last-modified"):
            message = f"`date: {entry.node.value}` would change between builds, and is left out"
            log.warn(entry.line, message, "Write the date, as in 2027-01-04.")
        elif key in READERS:
            if (value := _read(entry, READERS[key], log)) is not None:
                values[key] = value
        elif key not in KNOWN and (meant := spelling.near_miss(key, KNOWN)):
            log.error(entry.line, f"unknown key `{key}`", f"Did you mean `{meant}`?")
        else:
            extra[key] = _construct(entry, log)
    if "bibliography" in values:
        values["bibliography"] = course_path(values["bibliography"], log.path)
    return Head(FrontMatter(**values, extra=extra, lines=lines), prose, defaults)


def _read(entry: YamlEntry, reader: Callable[[str], object], log: Log) -> object:
    node = entry.node
    if entry.key == "bibliography" and isinstance(node, yaml.SequenceNode) and len(node.value) == 1:
        node = node.value[0]
    try:
        return reader(scalar(node))
    except ValueError as error:
        typed = f"`{node.value}`" if isinstance(node.value, str) else "a list or a mapping"
        log.error(entry.line, f"`{entry.key}` cannot be {typed}", f"Make it {error}.")
        return None


def _check_comment(entry: YamlEntry, header: str, log: Log) -> None:
    plain = isinstance(entry.node, yaml.ScalarNode) and not entry.node.style
    if plain and re.compile(r" #\w").match(header, entry.node.end_mark.index):
        log.warn(entry.line, f"YAML reads `#` as a comment, and cuts the {entry.key} there", QUOTE)


def _construct(entry: YamlEntry, log: Log) -> object:
    try:
        return yaml.SafeLoader("").construct_document(entry.node)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError):
        log.error(entry.line, f"YAML cannot read the value of `{entry.key}`", QUOTE)
        return None


def _defaults(top: dict[str, YamlEntry], log: Log, settings: Settings) -> Options:
    """As in Quarto, they stand at the top level, under `format: html:` or under `execute:`."""

    def under(parent: dict[str, YamlEntry], key: str) -> dict[str, YamlEntry]:
        node = parent[key].node if key in parent else None
        return entries(node, log) if isinstance(node, yaml.MappingNode) else {}

    html = under(under(top, "format"), "html")
    execute = under(top, "execute") | under(html, "execute")
    if "execute" in top and not isinstance(top["execute"].node, yaml.MappingNode):
        message = "`execute` needs options under it"
        log.error(top["execute"].line, message, "Indent them, as in `  echo: false`.")
    for key, entry in execute.items():
        if key not in DEFAULTS_KNOWN:
            log.error(
                entry.line, f"unknown option `{key}`", spelling.suggestion(key, DEFAULTS_KNOWN)
            )
    # At the top level, R Markdown's `output: html_document` is a format.
    given = {key: entry for key, entry in top.items() if key != "output"} | html | execute
    values = dict(settings.execute)
    for key, reader in DEFAULT_READERS.items():
        is_given = key in given and (key not in ("enabled", "results") or key in execute)
        if is_given and (value := _read(given[key], reader, log)) is not None:
            values[SYNONYMS.get(key, key)] = value
    return Options(**as_block_options(values))
