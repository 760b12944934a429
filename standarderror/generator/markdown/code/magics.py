"""Finds the magics that cannot work in a build, before any block runs."""

from standarderror.generator.course.magics import INSTALLS
from standarderror.generator.course.python_source import as_python
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.model.lecture import Block

# Magics that cannot work in a build: they wait for input, or use IPython's history.
_INTERACTIVE = {"debug", "pdb", "edit", "paste", "cpaste", "load", "loadpy", "history", "hist"}
_INTERACTIVE |= {"recall", "rep", "rerun", "macro", "save", "store", "pastebin", "notebook"}


def report_magics(block: Block, reading: Reading) -> None:
    translation = as_python(block.code)
    for number, magic in translation.magics.items():
        line = block.code_line + number - 1
        if magic.lstrip("%") in _INTERACTIVE:
            advice = "Remove it, or show it unrun with `#| eval: false`."
            reading.error(line, f"`{magic}` needs a running notebook", advice)
        elif INSTALLS.search(block.code.split("\n")[number - 1]):
            advice = "Install before you build, and move this to a block with `#| eval: false`."
            reading.warn(line, "a build installs nothing, so this line is skipped", advice)
        elif translation.code.split("\n")[number - 1].lstrip().startswith("%%"):
            advice = "Start a new block at this line."
            reading.error(line, f"`{magic}` must be the first line of its block", advice)
