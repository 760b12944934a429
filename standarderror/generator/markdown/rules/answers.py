"""Finds what looks like a solution but is not one, and so would not be withheld with them."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from standarderror.generator.markdown.reading import Reading
from standarderror.generator.model.problems import Problem

_ANSWER = r"(?:sol|soln|solution|ans|answer)s?"
_MARK = re.compile(rf"(?i)(?<![a-z])(?:{_ANSWER}|teachers?|instructors?)(?![a-z])")
_TITLE = re.compile(
    rf"(?i)\W*(?:(?:click|to|for|show|see|reveal|the)\s+)*{_ANSWER}(?:[\W\d]*|\s+to\s.*)"
)
# An opening that is indented too far, lacks a colon, or is spelt as MkDocs or Obsidian would.
_OPENING = re.compile(
    rf"(?im)^[ \t]*(?:::++|!!!|\?\?\?\+?|\[!) *(?:\{{(?:[^{{}}\n]*?[.#])?)?({_ANSWER})\b"
)
_CELL_TAGS = re.compile(r"(?m)^# ?\| ?(?:tags|classes): *(.*(?:\n# ?\| *- .*)*)")
_HTML_CLASSES = re.compile(r"""(?i)<\w[^<>]*?\sclass *= *("[^"]*"|'[^']*'|[\w-]+)""")
_HTML_SUMMARY = re.compile(r"(?is)<summary\b[^<>]*>(.{,200}?)</summary>")
_CODE_OR_COMMENT = re.compile(r"(?s)`[^`]*`|<!--.*?(?:-->|\Z)")
_ADVICE = "Put it inside `::: solution`. If students may see it, call it something else."


def note_marked_answer(marks: str, thing: str, line: int, reading: Reading) -> None:
    """`marks` are classes or tags."""
    if found := _MARK.search(marks):
        _note(line, f"marking this {thing} `{found[0]}` does not withhold it", _ADVICE, reading)


def note_folded_answer(title: str, line: int, reading: Reading) -> None:
    """A fold or a tab is how other tools hold an answer back."""
    if len(title) < 200 and _TITLE.fullmatch(title):
        _note(line, f"`{title.strip()}` is only folded, and not withheld", _ADVICE, reading)


def note_answers_in(token: Token, reading: Reading) -> None:
    """In what the parser passes on unread: prose, HTML and a block's tags."""
    if not token.map or not token.content:
        return
    text, first = token.content, token.map[0] + 1
    if token.type == "fence":
        for line, tags in _found(_CELL_TAGS, text, first + 1):
            note_marked_answer(tags, "block", line, reading)
        return
    if token.type != "code_block":
        text = _CODE_OR_COMMENT.sub(lambda each: "x" + "\n" * each[0].count("\n"), text)
        for line, classes in _found(_HTML_CLASSES, text, first):
            note_marked_answer(classes, "HTML", line, reading)
        for line, summary in _found(_HTML_SUMMARY, text, first):
            note_folded_answer(re.sub("<[^<>]*>", "", summary), line, reading)
    for line, _ in _found(_OPENING, text, first):
        advice = "Write `::: solution`, indented as the text above it. Put an example in a fence."
        _note(line, "this opens no solution, so what follows is not withheld", advice, reading)


def _note(line: int, message: str, advice: str, reading: Reading) -> None:
    reading.stray_answers.append(Problem(reading.path, line, message, advice))


def _found(pattern: re.Pattern[str], text: str, line: int) -> Iterator[tuple[int, str]]:
    """The line and the first group of each match."""
    position = 0
    for found in pattern.finditer(text):
        line, position = line + text.count("\n", position, found.start()), found.start()
        yield line, found[1]
