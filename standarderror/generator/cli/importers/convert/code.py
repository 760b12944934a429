"""A code cell as a block. What was hidden stays hidden."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from standarderror.generator.cli.importers.convert.glue import without_myst_nb
from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.page import Page, paragraphs, unconverted
from standarderror.generator.cli.importers.origin import as_list, under
from standarderror.generator.course.spelling import near_miss
from standarderror.generator.formats.markdown.escaping import fence
from standarderror.generator.markdown.code.options import CAPTIONS, KNOWN
from standarderror.generator.markdown.code.quarto_options import HARMLESS, UNSUPPORTED

HIDE_CODE, HIDE_OUTPUT, FOLD = {"echo": "false"}, {"output": "false"}, {"code-fold": "true"}
TAGS = {
    "hide-input": FOLD,
    "remove-input": HIDE_CODE,
    "hide-code": HIDE_CODE,
    "remove-output": HIDE_OUTPUT,
    "remove-stdout": HIDE_OUTPUT,
    "hide-output": {"output-fold": "true"},
    "remove-cell": HIDE_CODE | HIDE_OUTPUT,
    "raises-exception": {"error": "true"},
    "skip-execution": {"eval": "false"},
}
# What notebook extensions, JupyterLab and MyST-NB write in a cell's metadata.
FLAGS = {
    ("jupyter", "source_hidden"): FOLD,
    ("hide_input",): HIDE_CODE,
    ("hideCode",): HIDE_CODE,
    ("hide_output",): HIDE_OUTPUT,
    ("hideOutput",): HIDE_OUTPUT,
    ("mystnb", "remove_code_source"): HIDE_CODE,
    ("mystnb", "remove_code_outputs"): HIDE_OUTPUT,
}
PYTHON = re.compile(r"(?i)i?python3?|py3?")
_OPTION = re.compile(r"# ?\| ?([\w.-]+):(.*)")
# nbdev's directives have no colon. Those that hide nothing concern only its library.
_NBDEV = re.compile(r"# ?\| ?(hide|exporti|hide_input|hide_output|exports?|default_exp)(?: .*)?")
_NBDEV_TAGS = {
    "hide": "remove-cell",
    "hide_input": "remove-input",
    "hide_output": "remove-output",
}


def tags_of(metadata: Mapping[str, Any]) -> list[str]:
    tags = re.findall(r"[\w-]+", " ".join(map(str, as_list(metadata.get("tags")))))
    tags += ["remove-cell"] * (metadata.get("nbsphinx") == "hidden")
    tags += ["hide-cell"] * (
        metadata.get("solution2") == "hidden" or metadata.get("solution") == "hidden"
    )
    return [tag.replace("_", "-") for tag in tags]


def folded(title: str, body: str) -> str:
    return f'::: {{.callout-note collapse="true" title="{title}"}}\n{body}\n:::'


def listing(code: str, language: str, page: Page) -> str:
    """What was only shown must not start to run, nor be hidden with the code that does."""
    if PYTHON.fullmatch(language):
        hidden = (key for key in ("echo", "include") if page.defaults.get(key) is False)
        return fence("".join(f"#| {key}: true\n" for key in hidden) + code, "{.python}")
    return fence(code, language.strip("{}"))


def to_block(
    code: str,
    metadata: Mapping[str, Any],
    page: Page,
    raised: bool | None = None,
    language: str = "",
) -> str:
    header, code = _split_header(code)
    own = {found[1]: found[2].strip() for line in header if (found := _OPTION.match(line))}
    nbdev = [_NBDEV_TAGS.get(found[1], "") for line in header if (found := _NBDEV.fullmatch(line))]
    header = [line for line in header if not _NBDEV.fullmatch(line)]
    metadata = {**metadata, "tags": [*as_list(metadata.get("tags")), own.get("tags", ""), *nbdev]}
    tags, options = tags_of(metadata), _hiding(metadata, page)
    language = language or page.document.language
    if not PYTHON.fullmatch(language):
        what = f"this cell is in {language}, and only Python runs"
        is_hidden = "echo" in options or "false" in (own.get("echo"), own.get("include"))
        is_hidden = is_hidden or page.defaults.get("echo") is False
        typed = "\n".join([*header, code])
        return (
            unconverted(what, typed)
            if is_hidden
            else paragraphs(listing(code, language, page), unconverted(what))
        )
    if raised is not None:
        options = {key: value for key, value in options.items() if key != "error"}
        options |= {"error": "true"} if raised else {}
    options |= _captions(metadata, own, page)
    header = [line for line in header if not re.match(r"# ?\| ?(tags|caption|label|name):", line)]
    header, notes = _without_unknown(header)
    header = list(_with_new_captions(header, page))
    code = without_myst_nb(code, page).strip("\n")
    page.code.append(code)
    lines = [
        f"#| {key}: {value}" for key, value in options.items() if key not in own or key == "label"
    ]
    block = fence("\n".join([*lines, *header, code]), "python")
    is_folded = "hide-cell" in tags and "echo" not in options
    return paragraphs(folded("Code", block) if is_folded else block, *notes)


def _without_unknown(header: list[str]) -> tuple[list[str], list[str]]:
    """Quarto passes over an option that it does not know, where a lecture would not build.

    One that looks misspelt stays for the build to report, as it may be meant to hide something.
    """
    kept: list[str] = []
    unknown: dict[str, list[str]] = {}
    into = kept
    for line in header:
        if found := _OPTION.match(line):
            is_ours = found[1] in (*KNOWN, *HARMLESS, *UNSUPPORTED) or near_miss(found[1], KNOWN)
            into = kept if is_ours else unknown.setdefault(found[1], [])
        into.append(line)
    return kept, [
        unconverted(f"the option `{key}` has no equivalent", "\n".join(lines))
        for key, lines in unknown.items()
    ]


def _with_new_captions(header: list[str], page: Page) -> Iterator[str]:
    """A caption is prose, on its option's line and on those that continue it."""
    key = ""
    for line in header:
        key = found[1] if (found := _OPTION.match(line)) else key
        yield convert_inlines(line, page) if key in CAPTIONS else line


def _split_header(code: str) -> tuple[list[str], str]:
    lines = code.strip("\n").split("\n")
    is_header = _OPTION.match(lines[0]) or _NBDEV.fullmatch(lines[0])
    length = next((at for at, line in enumerate(lines) if not re.match(r"# ?\|", line)), len(lines))
    return (lines[:length], "\n".join(lines[length:])) if is_header else ([], code)


def _hiding(metadata: Mapping[str, Any], page: Page) -> dict[str, str]:
    options: dict[str, str] = {}
    for path, hides in FLAGS.items():
        value = under(metadata, *path)
        value = under(page.document.front, *path) if value is None else value
        options |= hides if str(value).lower() == "true" else {}
    options |= HIDE_CODE if metadata.get("cellView") == "form" else {}
    for tag in tags_of(metadata):
        options |= TAGS.get(tag, {})
    return options


def _captions(metadata: Mapping[str, Any], own: Mapping[str, str], page: Page) -> dict[str, str]:
    figure = under(metadata, "mystnb", "figure") or under(metadata, "render", "figure")
    given = {
        "fig-cap": under(figure, "caption") or metadata.get("caption") or own.get("caption"),
        "fig-alt": under(metadata, "mystnb", "image", "alt"),
    }
    options = {
        key: convert_inlines(" ".join(str(text).split()), page)
        for key, text in given.items()
        if text
    }
    typed = (
        own.get("label", "").strip("\"'"),
        own.get("name"),
        metadata.get("label"),
        metadata.get("name"),
    )
    names = [str(name) for name in (under(figure, "name"), *typed) if name]
    if names and (figure or "fig-cap" in options) and not names[0].startswith("tbl-"):
        options["label"] = page.define(names, "numbered", "fig")
    elif names:
        is_numbered = names[0].startswith(("fig-", "tbl-"))
        options["label"] = page.define(names, "numbered" if is_numbered else "anchor")
    return options
