"""`import DIR`: each kind of project, through to its built pages."""

import json
import re
import tomllib

import pytest
from conftest import TemporaryCourse

SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def notebook(*cells):
    made = [
        {"cell_type": "markdown", "source": cell, "metadata": {}}
        if isinstance(cell, str)
        else {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None} | cell
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": made}).encode()


def folder(path, files):
    made = TemporaryCourse(path)
    (path / "lectures").rmdir()
    for name, content in files.items():
        made.write(name, content)
    return made


def moved_in(tmp_path, files):
    old, course = folder(tmp_path / "old", files), folder(tmp_path / "new", {})
    before = old.site(".")
    said = course.passes("import", old.root)
    assert old.site(".") == before
    return course, said


def settings(course):
    return tomllib.loads(course.read("pyproject.toml"))["tool"]["standarderror"]


def words(page):
    return " ".join(re.sub(r"<[^>]*>", "", page).split())


PAGES = {"index.md": "# Home", "a.md": "# A", "b.md": "# B", "c/d.md": "# D"}
IN_A_PART = ["b", {"part": "P", "lectures": ["c/d", "a"]}]


@pytest.mark.parametrize(
    ("files", "contents"),
    [
        (
            {"_toc.yml": "[file: index, file: b, {part: P, chapters: [file: c/d, file: a]}]"},
            IN_A_PART,
        ),
        (
            {"_toc.yml": "{root: index, subtrees: [{entries: [{file: b}, {glob: c/*}]}]}"},
            ["b", "c/d"],
        ),
        (
            {"myst.yml": "project: {toc: [{file: index.md}, {file: b.md, children: [{file: a}]}]}"},
            [{"part": "B", "lectures": ["b", "a"]}],
        ),
        (
            {
                "conf.py": "extensions = []\nraise SystemExit",
                "index.md": "```{toctree}\nb\n```\n```{toctree}\n:caption: P\nc/d\nA <a>\n```",
            },
            IN_A_PART,
        ),
        (
            {"_quarto.yml": "website: {navbar: {left: [b.md, {text: P, menu: [c, a.md]}]}}"},
            IN_A_PART,
        ),
        (
            {"w10.py": "# %%\n1", "w2.ipynb": notebook("# W"), "w2.py": "# %%\n2", "lib.py": ""},
            ["a", "b", {"part": "C", "lectures": ["c/d"]}, "w2", "w10"],
        ),
    ],
)
def test_each_table_of_contents_gives_the_order(tmp_path, files, contents):
    course, _ = moved_in(tmp_path, PAGES | files)
    assert settings(course)["contents"] == contents


def test_nothing_private_is_copied(tmp_path):
    (tmp_path / "outside.csv").write_text("PRIVATE")
    (tmp_path / "old/data").mkdir(parents=True)
    (tmp_path / "old/data/link.csv").symlink_to(tmp_path / "outside.csv")
    private = (".env", "secrets.toml", "grades.csv", "data/.key", "data/marks.csv")
    files = dict.fromkeys(private, "PRIVATE") | {
        ".gitignore": "marks.csv",
        "data/rain.csv": "1",
        "a.ipynb": notebook(
            "[a](../outside.csv) [b](.env)\n\n```{include} data/link.csv\n```",
            {"source": "names = 'data', 'secrets.toml', '../outside.csv'"},
        ),
    }
    course, said = moved_in(tmp_path, files)
    assert course.site(".").keys() == {"pyproject.toml", "lectures/a.md", "lectures/data/rain.csv"}
    assert "PRIVATE" not in course.read("lectures/a.md")
    assert "`secrets.toml`, which may be private" in said


def test_nothing_is_overwritten(tmp_path):
    old = folder(
        tmp_path / "old",
        {"_quarto.yml": "echo: false", "a.qmd": "```{python}\n'WITHHELD';\n```", "b.qmd": "B"},
    )
    assert "never changed" in old.fails("import", ".", status=2)
    mine = {"pyproject.toml": b"# mine", "lectures/b.qmd": b"mine"}
    course = folder(tmp_path / "new", mine)
    assert "lectures/b.qmd exists already" in course.fails("import", old.root, status=2)
    assert course.site(".") == mine

    (course.root / "lectures/b.qmd").unlink()
    assert "imported-settings.toml" in course.passes("import", old.root)
    assert course.read("pyproject.toml") == "# mine"
    assert "imported-settings.toml" in course.publish()
    assert "WITHHELD" not in course.page("a")
