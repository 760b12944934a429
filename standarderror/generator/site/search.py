"""The search index, in buckets of lectures. `templates/search/` reads it in the browser.

A bucket holds counts and no scores, so the ranking does not depend on which lectures share one.
Its `pages.json` lists its other files. Those are named by their content, so an open tab never
mixes two editions of the site.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable

from standarderror.generator.files import digest
from standarderror.generator.model import words
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.urls import page_url
from standarderror.generator.site.model import Article, Files
from standarderror.generator.site.search_passages import Passage, passages_of
from standarderror.generator.site.search_words import RULES, parts_of_words_in, words_in
from standarderror.generator.site.theme import Theme

# For each word, four numbers a passage: page, passage, count, and 1 if it is in the heading.
_Places = dict[str, list[int]]


def search_engine(theme: Theme, buckets: int) -> Files:
    scripts = {name: file for name, file in theme.files.items() if name.startswith("search/")}
    return scripts | {"search/index.json": _json({"buckets": buckets, "rules": RULES})}


def index_bucket(number: int, articles: Iterable[Article]) -> Files:
    files: dict[str, bytes] = {}

    def store(value: object) -> str:
        content = _json(value)
        name = f"{number}/{digest(content)[:12]}.json"
        files[f"search/{name}"] = content
        return name

    pages = []
    places: _Places = defaultdict(list)
    for page, article in enumerate(articles):
        passages = _passages(article)
        _note_words(places, page, passages)
        pages.append(
            {
                "path": page_url(article.outline.source.slug),
                "passages": store(passages),
                "length": sum(len(passage.text) for passage in passages),
                "headingLengths": [len(words_in(passage.heading)) for passage in passages],
            }
        )
    shards = list(map(store, _shards(places, len(pages) // 2 + 1)))
    return files | {f"search/{number}/pages.json": _json({"pages": pages, "shards": shards})}


def _passages(article: Article) -> list[Passage]:
    outline = article.outline
    is_untitled_introduction = outline.source.slug == INTRODUCTION and not article.title
    title = words.SYLLABUS if is_untitled_introduction else outline.title_text
    return passages_of(title, f"<p>{outline.summary}</p>{article.body}")


def _note_words(places: _Places, page: int, passages: list[Passage]) -> None:
    for number, (_, heading, text) in enumerate(passages):
        in_heading = words_in(heading) + parts_of_words_in(heading)
        headed = set(in_heading)
        for word, count in Counter(in_heading + words_in(text) + parts_of_words_in(text)).items():
            places[word] += page, number, count, 1 if word in headed else 0


def _shards(places: _Places, count: int) -> list[_Places]:
    """Words that begin with the same two letters share a file, so a query loads little."""
    shards: list[_Places] = [{} for _ in range(count)]
    for word, found in places.items():
        shards[sum(map(ord, word[:2])) % count][word] = found
    return shards


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
