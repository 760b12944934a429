"""A notebook's code cell as a block.

Each converter appends to `lost` what it could not carry over.
"""

import re
from collections.abc import Mapping
from typing import Any

from standarderror.generator.formats.markdown.escaping import fence
from standarderror.generator.markdown.code.expressions import syntax_error
from standarderror.generator.markdown.code.fences import MAGIC

HIDE_CODE, HIDE_OUTPUT, FOLD = {"echo": "false"}, {"output": "false"}, {"code-fold": "true"}
TAGS = {
    "hide-input": FOLD,
    "hide-cell": FOLD,
    "remove-input": HIDE_CODE,
    "remove-output": HIDE_OUTPUT,
    "hide-output": HIDE_OUTPUT,
    "remove-cell": HIDE_CODE | HIDE_OUTPUT,
    "raises-exception": {"error": "true"},
    "skip-execution": {"eval": "false"},
    "remove-stderr": {},
}
# Magics that run the Python they are given.
WRAPPERS = ("time", "timeit", "prun", "capture")


def tags_of(metadata: Mapping[str, Any]) -> list[str]:
    tags = metadata.get("tags") or []
    return [str(tag).replace("_", "-") for tag in (tags if isinstance(tags, list) else [tags])]


def labelled(kind: str, name: object) -> str:
    """MyST's labels are free, but here their prefix says what they name."""
    label = re.sub(r"\W+", "-", str(name)).strip("-")
    return label if label.startswith(f"{kind}-") else f"{kind}-{label}"


def to_block(code: str, metadata: Mapping[str, Any], lost: list[str]) -> str:
    options = _options(metadata, lost)
    if magic := re.match(r"\s*%%(\w+).*\n?", code):
        if magic[1] not in WRAPPERS:
            lost.append(f"the `%%{magic[1]}` cell does not run")
            return "" if "echo" in options else fence(code, "text")
        lost.append(f"`%%{magic[1]}` is left out, and its cell runs as plain Python")
        options |= HIDE_OUTPUT if magic[1] == "capture" else {}
        code = code[magic.end() :]
    if re.search(r"(?m)^ *display\(", code):
        lost.append("`display` is IPython's: print the value, or end a block with it")
    # A notebook written for Quarto has options of its own.
    lines = [
        f"#| {key}: {value}"
        for key, value in options.items()
        if not re.search(rf"(?m)^# ?\| *{key}:", code)
    ]
    return fence("\n".join([*lines, _without_magics(code, lost).strip("\n")]), "python")


def _options(metadata: Mapping[str, Any], lost: list[str]) -> dict[str, str]:
    def setting(*path: str) -> Any:
        found: Any = metadata
        for key in path:
            found = found.get(key) if isinstance(found, Mapping) else None
        return found

    options = dict(FOLD) if setting("jupyter", "source_hidden") else {}
    options |= HIDE_CODE if setting("mystnb", "remove_code_source") else {}
    options |= HIDE_OUTPUT if setting("mystnb", "remove_code_outputs") else {}
    for tag in tags_of(metadata):
        options |= TAGS.get(tag, {})
        if tag not in TAGS:
            lost.append(f"the cell's tag `{tag}` is left out")
    if name := setting("mystnb", "figure", "name"):
        options["label"] = labelled("fig", name)
    for option, path in (("fig-cap", ("figure", "caption")), ("fig-alt", ("image", "alt"))):
        if text := setting("mystnb", *path):
            options[option] = " ".join(str(text).split())
    if setting("load"):
        lost.append(f"the cell's code is in {setting('load')}, and is not copied")
    return options


def _without_magics(code: str, lost: list[str]) -> str:
    """Only lines that Python rejects are touched: `% 2` may continue an expression."""
    lines = code.split("\n")
    while (error := syntax_error("\n".join(lines), "exec")) and error.lineno:
        line = lines[min(error.lineno, len(lines)) - 1]
        typed = line.strip()
        if not (MAGIC.match(line) or re.fullmatch(r"\?+[\w.]+|[\w.]+\?+", typed)):
            break
        at = lines.index(line)
        while typed.endswith("\\") and at + 1 < len(lines):
            typed = typed[:-1] + lines.pop(at + 1).strip()
        margin = line[: len(line) - len(line.lstrip())]
        if timed := re.fullmatch(r"%time +(.+)", typed):
            lost.append("`%time` is left out, and its statement runs as plain Python")
            lines[at] = margin + timed[1]
        else:
            lost.append(f"`{typed}` is IPython's syntax, and is now a comment")
            lines[at] = f"{margin}{'pass  ' if margin else ''}# {typed}"
    return "\n".join(lines)
