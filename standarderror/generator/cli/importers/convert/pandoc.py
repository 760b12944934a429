"""Quarto's fences, containers and includes. Most of its syntax is a lecture's already."""

import re
from collections.abc import Callable

from markdown_it.token import Token

from standarderror.generator.cli.importers.convert import code, links
from standarderror.generator.cli.importers.convert.page import (
    Page,
    comment,
    paragraphs,
    unconverted,
)
from standarderror.generator.cli.importers.convert.tags import convert_tags
from standarderror.generator.cli.importers.documents import split_front_matter
from standarderror.generator.markdown.rules.attributes import read_attributes
from standarderror.generator.markdown.rules.hidden import CONDITIONS

INCLUDE = re.compile(r"""(?m)^ *\{\{< *include +["']?(.+?)["']? *>\}\} *$""")
_MOST_INCLUDES = 500


def convert_fence(token: Token, page: Page) -> str | None:
    info, text = token.info.strip(), token.content.removesuffix("\n")
    if "shortcodes=false" not in info:
        text = INCLUDE.sub(lambda found: _included_code(found, page), text)
    if raw := re.fullmatch(r"\{=(\w+)\}", info):
        return convert_tags(text, page) if raw[1] == "html" else comment(f"{info}\n{text}\n")
    if cell := re.fullmatch(r"\{(\w+)[ ,]*(.*)\}", info):
        if cell[1] in ("mermaid", "dot"):
            return paragraphs(
                code.listing(text, cell[1], page),
                unconverted("this diagram is shown as its source"),
            )
        if cell[1] == "text":
            return code.listing(text, "text", page)
        # R Markdown's way: {python name, echo=FALSE}
        pairs = re.findall(r"""([\w.-]+) *= *("[^"]*"|'[^']*'|[^,\s]+)""", cell[2])
        spelt = {"TRUE": "true", "T": "true", "FALSE": "false", "F": "false"}
        options = "".join(
            f"#| {key.replace('.', '-')}: {spelt.get(value, value)}\n"
            for key, value in pairs
            if key not in CONDITIONS
        )
        block = code.to_block(options + text, {}, page, language=cell[1])
        # As in {python .content-visible when-format="pdf"}
        conditions = [
            f".{name}" for name in re.findall(r"(?<!\S)\.([\w-]+)", cell[2]) if name in CONDITIONS
        ]
        conditions += [f"{key}={value}" for key, value in pairs if key in CONDITIONS]
        return f"::: {{{' '.join(conditions)}}}\n{block}\n:::" if conditions else block
    attributes = read_attributes(info)
    language = attributes.classes[0] if info.startswith("{") and attributes.classes else info
    if name := attributes.pairs.get("filename"):
        return paragraphs(f"`{name[1]}`", code.listing(text, language, page))
    return code.listing(text, "".join(language.split()[:1]), page)


def _included_code(shortcode: re.Match[str], page: Page) -> str:
    """With no such file the shortcode stays, and the build reports it."""
    exists = any(map(page.survey.origin.has, links.candidates(shortcode[1], page)))
    return included(shortcode[1], page, str) if exists else shortcode[0]


def convert_colons(info: str, page: Page) -> str | None:
    if name := read_attributes(info).label:
        page.define([name], "numbered" if re.match(r"[a-z]{2,3}-", name) else "anchor")
    return None


def included(name: str, page: Page, convert: Callable[[str], str]) -> str:
    """A file's text goes into the lecture, as it needs converting too."""
    origin, places = page.survey.origin, links.candidates(name, page)
    path = next((place for place in places if origin.has(place)), places[0])
    refusal = origin.refusal(path) or ("" if origin.has(path) else "is a folder")
    if path in (page.path, *page.including) or page.count("include") > _MOST_INCLUDES:
        refusal = "is included over and over"
    if refusal:
        return unconverted(f"this included `{name}`, which {refusal}")
    text = origin.text(path)
    page.including.append(path)
    new = convert(split_front_matter(text, path)[1] if path.endswith("md") else text)
    page.including.pop()
    return new.strip("\n")
