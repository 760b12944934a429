"""Text right under a tag is raw HTML to CommonMark, but Markdown to Quarto and to its authors."""

import re
from collections.abc import Callable

from standarderror.generator.markdown.code.marks import find_marks
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.tree.raw_html import read_html
from standarderror.generator.model import nodes
from standarderror.generator.model.problems import has_errors
from standarderror.generator.model.tree import walk

_MAY_BE_MARKDOWN = re.compile(r"[$`@]|\*\*|\]\(|\\[(\[]|\\begin")
_LITERAL = re.compile(r"(?i)<(?:pre|code|script|style|textarea|svg|math)\b")
_UNMISTAKABLE = (nodes.Formula, nodes.Code, nodes.Link, nodes.Image, nodes.Reference)


def read_html_block(
    text: str, line: int, inlines: Callable[[str, int, Reading], nodes.Inlines], reading: Reading
) -> nodes.BlockNode:
    """It is read as Markdown only if that finds some, and no fault. A lone `*` is not enough."""
    if _MAY_BE_MARKDOWN.search(text) and not _LITERAL.search(text) and not find_marks(text):
        trial = Reading(reading.path, meta=reading.meta, labels=reading.labels)
        content = inlines(text.strip("\n"), line, trial)
        is_bold = any(each.style == "strong" for each in walk(content, nodes.Styled))
        if (is_bold or any(walk(content, *_UNMISTAKABLE))) and not has_errors(trial.problems):
            reading.problems.extend(trial.problems)
            return nodes.Paragraph(line, content, tight=True)
    return nodes.RawBlock(line, read_html(text, line, reading))
