"""Front matter as YAML nodes, which keep their lines and the text as it was typed."""

import re

import yaml

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.limits import MAX_FRONT_MATTER, MAX_NESTING
from standarderror.generator.model.frozen import Frozen

QUOTE = "Put the value in single quotes, as in title: 'Shift: what $\\beta$ costs'."
KEY = re.compile(r"^[ \t]*[\"']?[\w-]+[\"']?[ \t]*:", re.MULTILINE)
# Any other key with no value has its default.
_DATES_TO_PUBLISH = ("release", "solutions")


class YamlEntry(Frozen):
    """One key of a YAML mapping, and its value."""

    key: str
    line: int
    node: yaml.Node


def split_front_matter(text: str, log: Log) -> tuple[str, str]:
    """The YAML and the Markdown, each with blank lines in place of what comes before it."""
    opening = re.match(r"\n*+ {0,3}-{3,}\n", text)
    if not opening:
        if toml := re.match(r"\n*+\+{3}\n", text):
            message = "TOML front matter would be published as text, and a draft with it"
            log.error(toml[0].count("\n"), message, "Write it as YAML, between lines of `---`.")
        return "", text
    closing = re.compile(r"^(-{3,}|\.{3})$", re.MULTILINE).search(text, opening.end())
    margin = "\n" * opening[0].count("\n")
    if not closing:
        if KEY.match(text, opening.end()):
            advice = "End it with a line of `---`."
            log.error(len(margin), "the front matter is never closed", advice)
            header, _, body = text[opening.end() :].partition("\n\n")
            return margin + header, margin + "\n" * (header.count("\n") + 2) + body
        return "", text
    header = text[opening.end() : closing.start()]
    if not KEY.search(header) and re.search(r"(?m)^[^#\n]", header):
        return "", text  # a rule, and later another
    return margin + header, "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]


def compose(header: str, log: Log) -> yaml.Node | None:
    """The root node, or None for front matter that is empty or that cannot be used."""
    try:
        if len(header) > MAX_FRONT_MATTER:
            raise OverflowError
        root: yaml.Node | None = yaml.compose(header, yaml.SafeLoader)
        if root:
            _inspect(root, header, log)
    except (OverflowError, RecursionError):
        message = (
            f"the front matter is past the limit of {MAX_FRONT_MATTER:,} characters or "
            f"{MAX_NESTING} levels, with its aliases written out"
        )
        log.error(1, message, "Keep data in a file of its own.")
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed lines after the place to mend.
        unclosed = re.search("quoted scalar|flow|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        line = mark.line + 1 if mark else 1
        advice = _mended(header.split("\n")[line - 1])
        log.error(line, f"the front matter is not valid YAML: {error.problem}", advice)
    except yaml.reader.ReaderError as error:
        line = header.count("\n", 0, error.position) + 1
        log.error(line, "the front matter holds a control character", "Type this line again.")
    else:
        return root
    return None


def entries(node: yaml.Node | None, log: Log) -> dict[str, YamlEntry]:
    """The keys of a mapping that have a value."""
    if node is None:
        return {}
    if not isinstance(node, yaml.MappingNode):
        advice = "Write one `key: value` a line, with a space after the colon."
        log.error(node.start_mark.line + 1, "the front matter needs keys and values here", advice)
        return {}
    found: dict[str, YamlEntry] = {}
    for key, value in node.value:
        entry = YamlEntry(str(key.value), key.start_mark.line + 1, value)
        if not isinstance(key, yaml.ScalarNode):
            log.error(entry.line, "a key of the front matter must be a word", QUOTE)
        elif entry.key == "<<":
            log.error(entry.line, "YAML's merge key `<<` is not read", "Write the keys out.")
        elif entry.key in found:
            log.error(entry.line, f"`{entry.key}` is given twice", "Remove one.")
        elif not value.tag.endswith(":null"):
            found[entry.key] = entry
        elif entry.key in _DATES_TO_PUBLISH:
            message = f"`{entry.key}` has no value, so nothing would be withheld"
            log.error(entry.line, message, "Give a date, such as 2027-01-04, or remove the line.")
    return found


def scalar(node: yaml.Node) -> str:
    """Raise ValueError, as a reader of `spelling` does, for a list or a mapping."""
    if not isinstance(node, yaml.ScalarNode):
        raise ValueError("a single value, in quotes if it starts with a bracket or a brace")
    return str(node.value).strip()


def as_typed(node: yaml.Node, header: str) -> tuple[int, str]:
    """A scalar's first line and its text, broken into lines where the source is."""
    line, text = node.start_mark.line + 1, scalar(node)
    rows = header[node.start_mark.index : node.end_mark.index].rstrip().split("\n")
    if rows[0].startswith(("|", ">")):
        line, rows = line + 1, rows[1:]
    counts = [len(row.split()) for row in rows]
    if len(rows) < 2 or sum(counts) != len(text.split()):
        return line, text.replace("\n", " ")
    words = iter(text.split())
    return line, "\n".join(" ".join(next(words) for _ in range(count)) for count in counts)


def _inspect(root: yaml.Node, header: str, log: Log) -> None:
    """Measure the document as its aliases expand, and find TeX that YAML took for escapes."""
    size, pending = 0, [(root, 0)]
    while pending:
        node, depth = pending.pop()
        size += max(len(node.value), 1)
        if size > MAX_FRONT_MATTER or depth > MAX_NESTING:
            raise OverflowError
        if isinstance(node, yaml.MappingNode):
            pending += [(child, depth + 1) for pair in node.value for child in pair]
        elif isinstance(node, yaml.SequenceNode):
            pending += [(child, depth + 1) for child in node.value]
        elif isinstance(node, yaml.ScalarNode) and node.style == '"':
            typed = header[node.start_mark.index : node.end_mark.index]
            for escape in re.finditer(
                r"\\(?:([0abtnvfreNLP]\w*|x[01]\w|u00[01]\w|u[dD][89a-fA-F]\w\w)|.)", typed
            ):
                if escape[1]:
                    line = node.start_mark.line + 1 + typed.count("\n", 0, escape.start())
                    message = f"in double quotes, YAML turns `{escape[0]}` into a control character"
                    log.error(line, message, "Use single quotes, or double the backslash.")


def _mended(row: str) -> str:
    if "\t" in row:
        return "Use spaces in place of the tab."
    found = re.fullmatch(r" *([\w-]+): +(.+)", row)
    if not found:
        return f"Write one `key: value` a line. {QUOTE}"
    value = found[2]
    if value[0] in "\"'" and (value[-1] == value[0] or value.count(value[0]) == 1):
        value = value[1:].removesuffix(value[0])
    value = value.replace("'", "''")
    return f"Put the value in single quotes: {found[1]}: '{value}'"
