"""One bucket of the search index. The browser merges the buckets into the first."""

import os
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from pagefind_bin import get_executable

from standarderror.generator.formats.html.markup import attributes, element
from standarderror.generator.model import words
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import RenderError
from standarderror.generator.model.urls import page_url
from standarderror.generator.site.html_text import text_of
from standarderror.generator.site.model import Article, Files

# Pagefind refuses a site with no words, and a bucket may be empty.
_FILLER = "<html><body><p>zzzz</p></body></html>"
_INDEX = ("pagefind-entry.json", "*.pf_meta", "index/*", "fragment/*")
_ENGINE = ("pagefind.js", "wasm.*.pagefind")
_NOT_THE_AUTHORS = ".notice, .remark, .reproducibility, .note-mark, .note-number, .fold > summary"


def index_bucket(number: int, articles: Iterable[Article], language: str) -> Files:
    documents = list(map(_document, articles))
    if not any(map(str.isalnum, text_of("".join(documents[:1])))):
        documents.append(_FILLER)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pages").mkdir()
        for index, document in enumerate(documents):
            (folder / "pages" / f"{index:06}.html").write_bytes(document.encode())
        finished = subprocess.run(
            [
                get_executable(),
                *("--site", "pages", "--output-path", "out", "--silent"),
                *("--force-language", language, "--exclude-selectors", _NOT_THE_AUTHORS),
            ],
            cwd=folder,
            env={key: value for key, value in os.environ.items() if "PAGEFIND" not in key},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if finished.returncode:
            message = f"the search index could not be made: {finished.stderr.strip()}"
            raise RenderError(Problem("lectures", 1, message, "Check the temporary folder."))
        out = folder / "out"
        files = [file for pattern in _INDEX + _ENGINE * (not number) for file in out.glob(pattern)]
        if len(list(out.glob("wasm.*"))) > 1:
            files = [file for file in files if file.name != "wasm.unknown.pagefind"]
        return {
            f"search/{number}/{file.relative_to(out).as_posix()}": file.read_bytes()
            for file in sorted(files)
        }


def _document(article: Article) -> str:
    outline = article.outline
    is_untitled_introduction = outline.source.slug == INTRODUCTION and not article.title
    heading = words.SYLLABUS if is_untitled_introduction else outline.title
    text = words.SYLLABUS if is_untitled_introduction else outline.title_text
    url = attributes(data_pagefind_meta="path[content]", content=page_url(outline.source.slug))
    title = attributes(data_pagefind_meta="title[content]", content=text)
    body = element("h1", heading) + element("p", outline.summary) + article.body
    return f"<html><head><meta{url}><meta{title}></head><body>{body}</body></html>"
