"""A notebook, script or Markdown file as front matter and cells."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from standarderror.generator.cli.importers.origin import Origin, read_yaml, under
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.problems import Failure

Dialect = Literal["myst", "jupyter", "quarto"]
MARKDOWN = (".md", ".myst", ".mystnb", ".qmd", ".markdown")
# Where several files share a name, the first of these is the page.
ENDINGS = (".qmd", ".ipynb", *MARKDOWN, ".rmd", ".py", ".rst")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?![ \t]*\n)(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S)
_SCRIPT_CELL = re.compile(r"(?m)^# ?(%%|In\[[\d ]*\]:|  +jupytext:|<codecell>)")


class Cell(Frozen):
    """One cell of a notebook.

    `raised` says whether the stored output is an exception, and is None if none is stored.
    """

    kind: str
    source: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    attachments: Mapping[str, Any] = field(default_factory=dict)
    raised: bool | None = None


class Document(Frozen):
    """One page of the old course. A Markdown file is a single cell."""

    path: str
    dialect: Dialect
    front: Mapping[str, Any]
    cells: tuple[Cell, ...]

    @property
    def language(self) -> str:
        keys = (
            self.front.get("jupyter") if under(self.front, "jupyter", "kernelspec") else self.front
        )
        named = under(keys, "kernelspec", "language") or under(keys, "language_info", "name")
        return "python" if "python" in str(named or "python").lower() else str(named)


def is_notebook_script(text: str) -> bool:
    return bool(_SCRIPT_CELL.search(text))


def split_front_matter(text: str, path: str) -> tuple[dict[str, Any], str]:
    found = _FRONT_MATTER.match(text)
    if not found or not re.search(r"(?m)^[\w-]+ *:", found[1] or "a:"):
        return {}, text
    return read_yaml(found[1] or "", path, 2), text[found.end() :]


def read_document(origin: Origin, path: str, dialect: Dialect | None) -> Document:
    """`dialect` is the project's. With none, the kind of file decides."""
    text, name = origin.text(path), path.lower()
    if name.endswith(".rst"):
        return Document(path, "myst", {}, (Cell("rst", text),))
    if name.endswith(MARKDOWN):
        front, body = split_front_matter(text, path)
        is_quarto = dialect == "quarto" or name.endswith(".qmd")
        # In jupytext's own Markdown format, a plain `python` fence is a cell.
        if is_quarto or not under(front, "jupyter", "jupytext"):
            kind: Dialect = "quarto" if is_quarto else "myst"
            return Document(path, kind, front, (Cell("markdown", body),))
    notebook = _notebook(text, path)
    front, cells = dict(notebook.metadata), [_cell(each) for each in notebook.cells]
    if cells and cells[0].kind != "code":
        keys, rest = split_front_matter(cells[0].source, path)
        if keys:
            front, cells[0] = front | keys, Cell("markdown", rest)
    return Document(path, dialect or "jupyter", front, tuple(cells))


def _notebook(text: str, path: str) -> Any:
    import jupytext

    ending = path.rpartition(".")[2].lower()
    try:
        with warnings.catch_warnings(action="ignore"):
            return jupytext.reads(text, fmt="Rmd" if ending == "rmd" else ending)
    except Exception as error:  # jupytext, nbformat, JSON and YAML each have their own
        reason = str(error).partition("\n")[0][:200]
        raise Failure(f"{path} cannot be read as a notebook: {reason}") from None


def _cell(cell: Any) -> Cell:
    outputs = cell.get("outputs") or ()
    # An interrupted cell would have finished.
    errors = {each.get("ename") for each in outputs} - {None, "KeyboardInterrupt"}
    raised = bool(errors) if outputs or cell.get("execution_count") else None
    source = (cell.get("source") or "").replace("\r\n", "\n")
    return Cell(cell.cell_type, source, cell.metadata, cell.get("attachments") or {}, raised)
