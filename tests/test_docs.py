"""Every `markdown` example in the README and the docs is a lecture that builds."""

import pytest
from conftest import REPOSITORY
from markdown_it import MarkdownIt

from standarderror.generator.course.settings import load_settings
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.nodes import Target
from standarderror.generator.model.tree import walk

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def examples(page, *languages):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return {
        f"{page.stem}-line-{token.map[0] + 1}": token.content
        for token in tokens
        if token.type == "fence" and token.info in languages
    }


def add_what_it_links_to(course, slug, text):
    lecture = read_lecture(Source(f"lectures/{slug}.md", slug), text.encode(), Settings())
    for path in lecture.links:
        course.write(path, '<svg xmlns="http://www.w3.org/2000/svg"/>')
    for target in walk(lecture.body, Target):
        if target.kind == "lecture":
            course.lecture(f"# {target.fragment or target.path}", target.path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "markdown", "md")], ids=lambda page: page.name
)
def test_the_lectures_on_a_page_build_with_no_warning(course, page):
    lectures = examples(page, "markdown", "md")
    course.write("lectures/references.bib", "\n".join(examples(page, "bibtex").values()))
    for slug, text in lectures.items():
        add_what_it_links_to(course, slug, text)
        course.lecture(text.encode(), slug)
    assert "warning" not in course.publish("--drafts")
    assert course.site().keys() >= {f"lectures/{slug}/index.html" for slug in lectures}


SETTINGS = {
    name: text
    for page in PAGES
    for name, text in examples(page, "toml").items()
    if "[tool.standarderror]" in text
}


@pytest.mark.parametrize("name", SETTINGS)
def test_the_settings_shown_are_valid(course, name):
    course.write("pyproject.toml", SETTINGS[name].encode())
    assert load_settings(course.root)[1] == ()
