"""The generic ways through a document, and what a tree-to-tree function can rely on."""

from dataclasses import FrozenInstanceError, replace

import pytest
from conftest import REPOSITORY

from standarderror.generator.formats.html.writer import to_html
from standarderror.generator.formats.markdown.writer import to_markdown
from standarderror.generator.formats.notebook.writer import to_notebook
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model import nodes
from standarderror.generator.model.containers import CONTAINERS, TYPED, ContainerKind
from standarderror.generator.model.course import Course, Settings, Source
from standarderror.generator.model.results import Run
from standarderror.generator.model.tree import Node, rewrite, walk
from standarderror.generator.resolve.passes import resolve

SOURCE = Source("lectures/a.md", "a")


def read(text):
    lecture = read_lecture(SOURCE, text.encode(), Settings())
    assert lecture.problems == ()
    return lecture


def in_every_format(lecture, root):
    course = Course(root, Settings(), (SOURCE,), (), ())
    document, _ = resolve(course, lecture, Run(complete=True), "")
    # The downloads come first: they must not need the page.
    return to_notebook(document).decode(), to_markdown(document).decode(), to_html(document).body


def test_a_node_is_frozen_and_equals_only_its_own_kind():
    node = nodes.Paragraph(1, content=(nodes.Words(1, "a"),))
    assert {node} == {nodes.Paragraph(1, (nodes.Words(1, "a"),), False)}
    assert node != replace(node, tight=True)
    assert nodes.Words(1, "a") != nodes.Code(1, "a")
    with pytest.raises(FrozenInstanceError):
        node.tight = True


def test_rewrite_meets_the_nodes_that_walk_does_and_in_its_order():
    body = read((REPOSITORY / "tests/data/everything.md").read_text(encoding="utf-8")).body
    everything = list(walk(body, Node))
    for wanted in {Node, *map(type, everything)}:
        met = []
        assert rewrite(body, lambda node, met=met: met.append(node) or node, wanted) == body
        assert met == list(walk(body, wanted))
        assert met == [node for node in everything if isinstance(node, wanted)]


def test_rewrite_splices_and_goes_on_into_what_it_put_there():
    body = read("> a\n>\n> > b").body
    doubled = rewrite(body, lambda node: (node, nodes.Rule(0)), nodes.Quotation)
    kinds = [type(node).__name__ for node in walk(doubled, nodes.Quotation, nodes.Rule)]
    assert kinds == ["Quotation", "Quotation", "Rule", "Rule"]


def test_what_is_cut_from_the_tree_is_in_no_format(tmp_path):
    lecture = read("Kept.\n\n::: solution\nSecret.^[Secret too.]\n\n```python\n'Secret'\n```\n:::")
    assert all(text.count("Secret") == 3 for text in in_every_format(lecture, tmp_path))
    cut = replace(lecture, body=rewrite(lecture.body, lambda _: (), nodes.Container))
    assert all("Kept" in text and "Secret" not in text for text in in_every_format(cut, tmp_path))


def test_a_container_is_one_row(tmp_path, monkeypatch):
    for table in (TYPED, CONTAINERS):
        monkeypatch.setitem(table, "puzzle", ContainerKind("puzzle", "Puzzle", "box", "pzl", True))
    lecture = read("::: puzzle\n:::\n::: exercise\n:::\n::: puzzle Hats\n:::")
    assert all("Puzzle\xa02. Hats" in text for text in in_every_format(lecture, tmp_path))
