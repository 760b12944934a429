"""A file's bytes to a `Lecture`."""

import re
from dataclasses import replace

from standarderror.generator.course.log import Log
from standarderror.generator.course.names import FOLDER
from standarderror.generator.markdown.code.options import LABEL
from standarderror.generator.markdown.code.skipped import report_skipped
from standarderror.generator.markdown.code.steps import number_steps
from standarderror.generator.markdown.front_matter.keys import Head, read_head
from standarderror.generator.markdown.front_matter.meta import read_meta
from standarderror.generator.markdown.front_matter.yaml_nodes import split_front_matter
from standarderror.generator.markdown.includes import Inclusion, ReadFile
from standarderror.generator.markdown.limits import MAX_BYTES, LimitError
from standarderror.generator.markdown.passages import find_passages
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.targets import linked_files
from standarderror.generator.markdown.tree.blocks import BlockReader
from standarderror.generator.model import nodes
from standarderror.generator.model.containers import SLIDE
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.edition import ALWAYS
from standarderror.generator.model.lecture import FrontMatter, Lecture, Options
from standarderror.generator.model.nodes import Blocks, Heading
from standarderror.generator.model.solutions import solutions_in
from standarderror.generator.model.tree import Node, rewrite, walk


def _no_file(path: str) -> bytes:
    raise OSError("there is no such file")


def read_lecture(
    source: Source, content: bytes, settings: Settings, read: ReadFile = _no_file
) -> Lecture:
    """Never raises on bad input. A file that is refused still has its front matter."""
    log = Log(source.path)
    if len(content) > MAX_BYTES:
        message = f"this file is larger than the limit of {MAX_BYTES // 10**6} MB"
        log.error(1, message, "Split the lecture, and keep data and images in files.")
        content = content[:MAX_BYTES].rpartition(b"\n")[0]
    text, inclusion = log.decode(content), Inclusion(read, log)
    refused = log.in_order()
    if "{{<" in text and not refused:
        inclusion.add(text, (source.path,))
        text = "\n".join(inclusion.lines)
    text, padded = _clean(text)
    if text.isspace():
        log.warn(1, "this file is empty", "Write the lecture, or remove the file.")
    header, markdown = split_front_matter(text, log)
    head = read_head(header, log, settings)
    title = (nodes.Words(1, source.slug),)
    empty = Lecture(source, text, head.front, title, (), (), (), (), {}, refused)
    empty = replace(empty, origins=tuple(inclusion.origins))
    if refused:
        return empty
    meta = read_meta(header) if "meta" in markdown else {}
    labels = set(re.findall(rf"(?:#|label: *[\"']?)({LABEL})", markdown))
    reading = Reading(log.path, log.problems, padded=padded, meta=meta, labels=labels)
    try:
        return _read_body(empty, head, markdown, reading, settings)
    except LimitError as error:
        log.error(error.line, error.message, error.advice)
        return replace(empty, problems=log.in_order())


def read_front_matter(content: bytes) -> FrontMatter:
    """What can be read of it, at less cost than the whole lecture."""
    log = Log(FOLDER)
    text, _ = _clean(log.decode(content))
    return read_head(split_front_matter(text, log)[0], log, Settings()).front


def read_fragment(markdown: str, line: int, folder: str = FOLDER, has_tags: bool = False) -> Blocks:
    """Markdown that code printed or a setting holds: nothing in it runs, and nothing is HTML.

    Any fault in it is blamed on `line`, and its paths start from `folder`. Past a limit it is
    shown as a listing. `has_tags` allows a few harmless tags, such as `<b>`.
    """
    text, padded = _clean(markdown.replace("\0", "\ufffd"))
    reading = Reading(f"{folder}/", fragment=True, has_tags=has_tags, padded=padded)
    try:
        body = BlockReader(text, Options(), reading).read()
    except LimitError:
        return (nodes.Listing(line, text),)
    return rewrite(body, lambda node: replace(node, line=line), Node)


def _clean(text: str) -> tuple[str, set[int]]:
    """The text without trailing white space, and the lines that ended in two spaces."""
    lines = text.split("\n")
    padded = {number for number, line in enumerate(lines, 1) if line.endswith("  ")}
    return "\n".join(line.rstrip(" \t") for line in lines).rstrip("\n") + "\n", padded


def _read_body(
    empty: Lecture, head: Head, markdown: str, reading: Reading, settings: Settings
) -> Lecture:
    reader = BlockReader(markdown, head.defaults, reading)
    body = reader.read()
    if "title" not in head.prose:
        body = _name_by_first_heading(body)
    # The title and the summary come last, as their values are evaluated after the last block.
    front = tuple(reader.inlines(text, line, one_line=True) for line, text in head.prose.values())
    (body, front), steps = number_steps(reader.footnotes.place((body, front)))
    links = linked_files((body, front), reading)
    _check_labels((body, front), reading)

    if head.front.due(settings).solutions != ALWAYS:
        reading.problems.extend(reading.stray_answers)
    report_skipped(markdown, reader.tokens, reading)
    for line, text in head.prose.values():
        report_skipped("\n" * (line - 1) + text, (), reading)
    prose = dict(zip(head.prose, front, strict=True))
    heading = next((each.content for each in walk(body, Heading) if each.names_lecture), ())
    return replace(
        empty,
        title=prose.get("title") or heading or empty.title,
        summary=prose.get("summary", ()),
        body=body,
        steps=steps,
        passages=tuple(find_passages(body, front)),
        links=links,
        problems=reading.in_order(),
    )


def _name_by_first_heading(body: Blocks) -> Blocks:
    slides = tuple(node for node in walk(body, nodes.Container) if node.kind == SLIDE)
    # The title is published even while the solutions are not.
    off_page = set(walk((*slides, *solutions_in(body)), Heading))
    on_page = (heading for heading in walk(body, Heading) if heading not in off_page)
    first = next((heading for heading in on_page if heading.content), None)
    return rewrite(body, lambda node: replace(node, names_lecture=node is first), Heading)


def _check_labels(tree: tuple[object, ...], log: Log) -> None:
    seen: dict[str, int] = {}
    for label, line in nodes.labels(tree):
        if label in seen:
            message = f"the label `{label}` is already used at line {seen[label]}"
            log.error(line, message, "Rename one of them.")
        seen.setdefault(label, line)
