"""Turns Python fences into blocks, and finds code that would be shown but not run."""

import re
from collections.abc import Callable
from dataclasses import replace

from markdown_it.token import Token

from standarderror.generator.course.spelling import near_miss
from standarderror.generator.markdown.code.magics import report_magics
from standarderror.generator.markdown.code.marks import FENCE, PYTHON, find_marks
from standarderror.generator.markdown.code.options import read_header
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.attributes import read_attributes, report_unused
from standarderror.generator.markdown.rules.hidden import CONDITIONS, hide, is_hidden
from standarderror.generator.markdown.tree.raw_html import read_html
from standarderror.generator.model.lecture import Block, Options
from standarderror.generator.model.nodes import (
    BlockNode,
    Caption,
    Container,
    Inlines,
    Listing,
    PythonBlock,
    RawBlock,
)

INFO = re.compile(r"(?P<brace>\{ *(?P<dot>\.)?)?(?P<language>[^\s,:{}]*)(?P<rest>.*)")
DIAGRAMS = ("mermaid", "dot")
OTHER_LANGUAGES = ("cython", "jython", "python2")


def read_fence(
    token: Token, defaults: Options, inlines: Callable[[str, int], Inlines], reading: Reading
) -> BlockNode:
    """`inlines` reads a caption's Markdown, which starts at the line that it is given."""
    line, typed = token.require_map()[0] + 1, token.info.strip()
    reading.account_for(token.markup + typed, line)
    # In `{#name .sql}` the language is the first class.
    typed = re.sub(r"^\{ *(#\S+) +(\.[^\s}]+)", r"{\2 \1", typed)
    info = INFO.fullmatch(typed)
    assert info
    language = info["language"].lower()
    if info["dot"]:
        attributes = read_attributes(typed)
        used = (info["language"], "code-line-numbers", "shortcodes", *CONDITIONS)
        report_unused(attributes, used, "listing", line, reading)
        if is_hidden(attributes, reading):
            _swallows(token, reading)
            reading.account_for(token.content, line + 1)
            return hide(line, ())
    if _swallows(token, reading):
        pass
    elif info["brace"] and language == "=html":
        return RawBlock(line, read_html(token.content, line + 1, reading))
    elif info["brace"] and language.startswith("="):  # for another format, such as {=latex}
        reading.account_for(token.content, line + 1)
        return hide(line, ())
    elif info["brace"] and language in DIAGRAMS:
        message = f"a {language} diagram is not drawn, and its source shows as a listing"
        reading.warn(line, message, "Save the diagram as an SVG file, and show that as an image.")
        typed = language
    elif re.fullmatch(PYTHON, language):
        if extra := info["rest"].strip(" ,{}") if not info["dot"] else "":
            advice = "Put options on lines of their own inside the block, as `#| echo: false`."
            reading.error(line, f"cannot read `{extra}` after the fence's language", advice)
        # To Quarto, `{.python}` is a listing.
        defaults = replace(defaults, eval=False) if info["dot"] else defaults
        return _python_block(token.content, line, defaults, inlines, reading)
    elif info["dot"]:
        typed = language
    elif language:
        _report_unrun(language, bool(info["brace"]), line, reading)
    reading.account_for(token.content, line + 1)
    return Listing(line, token.content, typed)


def _swallows(token: Token, reading: Reading) -> bool:
    """Report a fence that lacks its end, if something that should have run is now inside it."""
    start, end = token.require_map()
    rows = dict(enumerate(token.content.split("\n"), start + 2))
    if end - start == len(rows):  # it runs to the end of the file or of its container
        marks = find_marks(token.content, start + 2)
        lines = [mark.line for mark in marks if not rows[mark.line].startswith("#")]
    else:  # the end of a later fence closed it
        opening = re.compile(rf" {{0,3}}(?={token.markup}){FENCE}")
        lines = [line for line, row in rows.items() if opening.match(row)]
    if lines:
        message = f"this fence is not closed, and swallows what should run at line {lines[0]}"
        advice = f"End it with a line of {token.markup}. To quote a fence, use a longer one."
        reading.error(start + 1, message, advice)
    return bool(lines)


def _python_block(
    text: str,
    line: int,
    defaults: Options,
    inlines: Callable[[str, int], Inlines],
    reading: Reading,
) -> BlockNode:
    lines = text.split("\n")
    header = read_header(lines, line + 1, defaults, reading)
    code = "\n".join(lines[header.length :]).rstrip("\n")
    block = Block(line, code, line + 1 + header.length, header.options)
    if block.options.eval:
        report_magics(block, reading)
    captions = []
    caption_lines: set[int] = set()
    for role, first, markdown in header.captions:
        captions.append(Caption(first, role, inlines(markdown, first)))
        caption_lines.update(range(first, first + markdown.count("\n") + 1))
    # What looks like a value or a claim in the code is only Python. In a caption it must run.
    marks = find_marks(text, line + 1)
    reading.understood.update(mark for mark in marks if mark.line not in caption_lines)
    node = PythonBlock(line, block, captions=tuple(captions), showing=header.showing)
    return Container(line, node.showing.place, (), (node,)) if node.showing.place else node


def _report_unrun(language: str, braced: bool, line: int, reading: Reading) -> None:
    if language == "code-cell":
        advice = "Mark it `python`, or convert the whole MyST notebook with the `import` command."
    elif near_miss(language, ["python", "python3"]) and language not in OTHER_LANGUAGES:
        advice = "Mark it `python` to run it, and add `#| eval: false` to show it unrun."
    elif braced:
        advice = (
            f"Only Python runs. To show this as a listing, mark it `{language}`, with no braces."
        )
    else:
        return
    name = f"{{{language}}}" if braced else language
    reading.error(line, f"a fence marked `{name}` would be shown but not run", advice)
