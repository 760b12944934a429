"""However MyST's blocks are nested, the lecture has no fault and loses no word."""

import itertools
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from standarderror.generator.cli.importers.books.book import Book
from standarderror.generator.cli.importers.convert.lecture import convert_document
from standarderror.generator.cli.importers.convert.page import Survey
from standarderror.generator.cli.importers.documents import Cell, Document
from standarderror.generator.cli.importers.layout import lay_out
from standarderror.generator.cli.importers.origin import Origin
from standarderror.generator.formats.markdown.escaping import fence, indented
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model import nodes
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.tree import walk

LEAVES = (
    "WORD and $ x $ {sub}`WORD`",
    "WORD $$a\n=\n- b$$ WORD",
    "$$\nx\n$$ (NAME)",
    "(NAME)=\nWORD",
    "% a remark\nWORD",
    "```python\nWORD\n```",
    "```{code-cell}\n:tags: [hide-cell]\nWORD\n```",
    "```{math}\nx\n\ny\n```",
    "```{list-table} WORD\n* - WORD\n  - $|x|$\n```",
    "```{quiz}\n-->\n```",
    "| WORD |\n|---|\n| {math}`x` |",
)
DIRECTIVES = ("note", "dropdown", "prf:lemma", "exercise", "margin", "card", "tab-item", "epigraph")


def nested(inner):
    body = st.lists(inner, min_size=1, max_size=3).map("\n\n".join)
    return st.one_of(
        st.builds(
            lambda text, name: fence(text, f"{{{name}}} WORD"), body, st.sampled_from(DIRECTIVES)
        ),
        body.map(lambda text: indented(text, "> ", "> ")),
        body.map(lambda text: indented(f"WORD\n\n{text}", "1. ", "   ")),
    )


@settings(max_examples=150)
@given(st.recursive(st.sampled_from(LEAVES), nested, max_leaves=8))
def test_nested_blocks_keep_their_words(tmp_path_factory, template):
    count = itertools.count()
    myst = re.sub("WORD|NAME", lambda found: f"{found[0].lower()}{next(count)}", template)
    survey = Survey(Origin(tmp_path_factory.getbasetemp()), Book(""), lay_out(["a.md"], ""))
    *_, text = convert_document(Document("a.md", "myst", {}, (Cell("markdown", myst),)), survey)

    lecture = read_lecture(Source("lectures/a.md", "a"), text.encode(), Settings())
    assert [each.message[:13] for each in lecture.problems] == ["not converted"] * myst.count(
        "{quiz}"
    )
    shown = [each.text for each in walk(lecture.body, nodes.Words)]
    shown += [each.block.code for each in walk(lecture.body, nodes.PythonBlock)]
    assert sorted(re.findall(r"word\d+", " ".join(shown))) == sorted(re.findall(r"word\d+", myst))
    assert not re.search(r"[$`{]|:::", " ".join(shown))
