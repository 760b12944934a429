"""`SLUG.seeds.toml`."""

import tomllib
from typing import Any, cast, get_args

from standarderror.generator.course.text import NotUtf8Error, decode
from standarderror.generator.model.findings import Basis, Finding, Findings, Reach
from standarderror.generator.model.output import Entry
from standarderror.generator.outputs.entry import take, take_strings

FORMAT = 1
HEADER = "# This lecture's results under other seeds. `standarderror vary` writes this file.\n"


def write_findings(findings: Findings) -> bytes:
    basis = findings.basis
    top = {"format": FORMAT, "runs": findings.runs, "raised": findings.raised}
    sections = [HEADER + _lines(top | {"code": basis.code, "pins": basis.pins})]
    sections += ["[files]\n" + _lines(dict(basis.files))] * bool(basis.files)
    # Sorted, so that moving a sentence moves nothing here.
    for each in sorted(findings.results, key=lambda each: (each.kind, each.blocks, each.source)):
        fields = {"expression": each.source, "blocks": each.blocks, "reach": each.reach}
        found = {"texts": each.texts, "held": each.held if each.kind == "claim" else ()}
        rest = {"runs": each.runs, **found, "failed": each.failed, "unshifted": each.unshifted}
        sections.append(f"[[{each.kind}]]\n" + _lines(fields | rest))
    return "\n".join(sections).encode()


def _lines(table: dict[str, Any]) -> str:
    """A list stays on one line, and an empty one is left out."""
    import tomli_w

    def spelt(value: Any) -> str:
        if isinstance(value, tuple):
            return f"[{', '.join(map(spelt, value))}]"
        return tomli_w.dumps({"_": value}).removeprefix("_ = ").rstrip("\n")

    return "".join(
        f"{key if key.isidentifier() and key.isascii() else spelt(key)} = {spelt(value)}\n"
        for key, value in table.items()
        if value != ()
    )


def read_findings(content: bytes) -> Findings:
    """Raises ValueError with what is wrong."""
    try:
        text = decode(content)
    except NotUtf8Error:
        raise ValueError("it is not UTF-8") from None
    if "\n<<<<<<< " in f"\n{text}":
        raise ValueError("it has a merge conflict")
    try:
        top = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not valid TOML: {error}") from None
    if take(top, "format", int) != FORMAT:
        raise ValueError("another version of standarderror wrote it")
    files = take(top, "files", dict, {})
    files = {path: take(files, path, str) for path in list(files)}
    basis = Basis(take(top, "code", str), take(top, "pins", str), files)
    results = [
        _finding(kind, entry) for kind in ("claim", "value") for entry in take(top, kind, list, [])
    ]
    runs = take(top, "runs", int)
    if any(each.runs > runs for each in results):
        raise ValueError("an entry has more runs than were made")
    return Findings(runs, basis, tuple(results), (*take(top, "raised", list, []),))


def _finding(kind: Any, entry: Entry) -> Finding:
    if not isinstance(entry, dict):
        raise ValueError(f"`{kind}` should be a table")
    runs, reach = take(entry, "runs", int), cast(Reach, take(entry, "reach", str))
    texts, failed = take_strings(entry, "texts"), tuple(take(entry, "failed", list, []))
    counted = len(texts) if kind == "value" else take(entry, "held", int) + len(failed)
    if reach not in get_args(Reach) or not 0 <= len(failed) <= runs == counted:
        raise ValueError(f"a {kind}'s findings do not add up")
    place = take(entry, "expression", str), take(entry, "blocks", int)
    return Finding(kind, *place, runs, reach, texts, failed, take_strings(entry, "unshifted"))
