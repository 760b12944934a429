"""A file's bytes to a `Lecture`."""

from dataclasses import replace

from markdown_it.token import Token

from standarderror.generator.course.names import FOLDER
from standarderror.generator.markdown.document import Document
from standarderror.generator.markdown.footnotes import Footnotes
from standarderror.generator.markdown.front import Head, read_head
from standarderror.generator.markdown.limits import MAX_BYTES, LimitError
from standarderror.generator.markdown.passages import find_passages
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.skipped import report_skipped
from standarderror.generator.markdown.steps import check_labels, number_steps
from standarderror.generator.markdown.tokens import Target, new_part, walk
from standarderror.generator.markdown.yaml_nodes import split_front_matter
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.lecture import FrontMatter, Lecture, Step


def read_lecture(source: Source, content: bytes, settings: Settings) -> Lecture:
    """Never raises on bad input. A file that is refused still has its front matter."""
    reading = Reading(source.path)
    if len(content) > MAX_BYTES:
        message = f"this file is larger than the limit of {MAX_BYTES // 10**6} MB"
        reading.error(1, message, "Split the lecture, and keep data and images in files.")
        content = content[:MAX_BYTES].rpartition(b"\n")[0]
    text, padded = _clean(reading.decode(content))
    refused = reading.in_order()
    if text.isspace():
        reading.warn(1, "this file is empty", "Write the lecture, or remove the file.")
    header, markdown = split_front_matter(text, reading)
    head = read_head(header, reading)
    title = (Token("text", "", 0, content=source.slug, meta={"line": 1}),)
    empty = Lecture(source, text, head.front, title, (), (), (), (), {}, refused)
    if refused:
        return empty
    try:
        return _read_body(empty, head, markdown, Document(reading, head.defaults, padded))
    except LimitError as error:
        reading.error(error.line, error.message, error.advice)
        return replace(empty, problems=reading.in_order())


def read_front_matter(content: bytes) -> FrontMatter:
    """What can be read of it, at less cost than the whole lecture."""
    log = Reading(FOLDER)
    text, _ = _clean(log.decode(content))
    return read_head(split_front_matter(text, log)[0], log).front


def read_fragment(markdown: str, folder: str = FOLDER) -> tuple[Token, ...]:
    """Markdown that code printed or a setting holds. Past a limit it is shown as it is."""
    text, padded = _clean(markdown.replace("\0", "\ufffd"))
    document = Document(Reading(f"{folder}/", fragment=True), padded=padded)
    try:
        tokens = document.parse(text)
    except LimitError:
        return (Token("code_block", "code", 0, content=text, block=True, meta={"line": 1}),)
    document.resolve_links(tokens)
    number_steps(tokens, [])
    return tuple(tokens)


def _clean(text: str) -> tuple[str, set[int]]:
    """The text without trailing white space, and the lines that ended in two spaces."""
    lines = text.split("\n")
    padded = {number for number, line in enumerate(lines, 1) if line.endswith("  ")}
    return "\n".join(line.rstrip(" \t") for line in lines).rstrip("\n") + "\n", padded


def _read_body(empty: Lecture, head: Head, markdown: str, document: Document) -> Lecture:
    reading = document.reading
    blocks = document.parse(markdown)
    front = {key: new_part("front matter", *prose) for key, prose in head.prose.items()}
    for inline in front.values():
        document.parse_inline(inline)
        for token in inline.children or ():
            if token.type in ("softbreak", "hardbreak"):
                token.type, token.tag, token.content = "text", "", " "

    footnotes = Footnotes(document.env.get("footnotes", {}).get("list", {}), reading)
    body = footnotes.take_definitions(blocks)
    everything = [*body, *front.values()]
    footnotes.place(everything)
    footnotes.report_unplaced()
    document.resolve_links(everything)
    steps: list[Step] = []
    number_steps(everything, steps)
    check_labels(everything, steps, reading)

    report_skipped(markdown, blocks, reading)
    for line, text in head.prose.values():
        report_skipped("\n" * (line - 1) + text, (), reading)
    title = front["title"].children if "title" in front else _first_heading(body)
    return replace(
        empty,
        title=tuple(title or empty.title),
        summary=tuple(front["summary"].children or ()) if "summary" in front else (),
        tokens=tuple(body),
        steps=tuple(steps),
        passages=tuple(find_passages(everything)),
        links=_linked_files(everything),
        problems=reading.in_order(),
    )


def _first_heading(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and (words := tokens[index + 1].children):
            token.meta["title"] = token.tag == "h1"
            return words
    return []


def _linked_files(tokens: list[Token]) -> dict[str, int]:
    files: dict[str, int] = {}
    for token in walk(tokens):
        for target in (token.meta.get("target"), *token.meta.get("parts", ())):
            if isinstance(target, Target) and target.kind == "file":
                files.setdefault(target.path, target.line)
    return files
