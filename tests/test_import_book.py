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


JUPYTER_BOOK = {
    "book/_config.yml": """
        title: Dice
        bibtex_bibfiles: [refs.bib]
        parse: {myst_substitutions: {school: "**Dice College**"}}
        sphinx: {config: {mathjax3_config: {tex: {macros: {E: ['\\mathbb{E}[#1]', 1]}}}}}
        """,
    "book/_toc.yml": """
        format: jb-book
        root: intro
        parts:
        - caption: Basics
          chapters:
          - file: theory
            sections: [{file: more/practice}]
          - file: gone
        """,
    "book/refs.bib": "@book{dice, author={A. Roller}, title={Dice}, year={2001}}",
    "book/intro.md": "# Welcome\n\nTo {{ school }}. Read {doc}`theory`.\n```{tableofcontents}\n```",
    "book/dot.svg": SVG,
    "book/answers.md": "UNLISTED",
    "book/theory.md": r"""
        (the_theory)=
        # Theory

        (sums)=
        ## Adding up

        $$\left[
        \begin{array}{c} 1 \end{array}
        \right]
        =
        \E{x}$$ (my_sum)

        ```{prf:theorem} Faces add
        :label: faces
        They do {cite}`dice`.
        ```

        ```{figure} /dot.svg
        :name: dot
        :alt: A dot
        One pip.
        ```

        ```{exercise-start}
        :label: count
        ```
        How many?
        ```{exercise-end}
        ```

        ```{solution} count
        :hidden:
        WITHHELD
        ```

        The mean is {glue:text}`pips:.2f`.

        ```{code-cell}
        :tags: [remove-cell]
        from myst_nb import glue
        glue("pips", 21 / 6)
        ```

        ```{quiz} Why?
        KEPT
        ```
        """,
    "book/more/practice.ipynb": notebook(
        "# Practice\n\nBy {eq}`my_sum`, {prf:ref}`faces`, {numref}`Fig. %s <dot>`, {ref}`count`, "
        "{ref}`sums` and [this](../theory.html#adding-up).",
        {"source": "import random\nfrom tools import read\nprint(read(), random.random() < 2)"},
        {"source": "x = 'WITHHELD'", "metadata": {"hide_input": True}},
        {"source": "#@title A\nx = 'WITHHELD'", "metadata": {"cellView": "form"}},
        {
            "source": "1 / 0",
            "outputs": [{"output_type": "error", "ename": "E", "evalue": "", "traceback": []}],
        },
    ),
    "book/more/tools.py": "def read(n=1):\n    return open(f'../../data/{n}.txt').read()",
    "data/1.txt": "six",
}


def test_a_jupyter_book_moves_in_whole(tmp_path):
    course, said = moved_in(tmp_path, JUPYTER_BOOK)
    assert settings(course)["title"] == "Dice"
    assert settings(course)["contents"] == [
        {"part": "Basics", "lectures": ["theory", "more/practice"]}
    ]
    lines = course.read("lectures/theory.md").split("\n")
    line = next(at for at, text in enumerate(lines, 1) if "unconverted" in text)
    warning = f"lectures/theory.md:{line}: warning: not converted: the directive `{{quiz}}`"
    assert "KEPT" in lines
    for output in (said, course.publish(), course.passes("build")):
        assert warning in output
        assert "`book/gone`, which does not exist" in output
        assert output.count("warning:") - output.count("offers no notebook, as") == 2

    theory, practice = words(course.page("theory")), words(course.page("more/practice"))
    for shown in ("Theorem 1", "Faces add", "Roller", "One pip.", "The mean is 3.50."):
        assert shown in theory
    for shown in ("By (1", "Theorem 1", "Fig. 1", "Exercise 1", "Adding up", "six True"):
        assert shown in practice
    assert "ZeroDivisionError" in practice
    assert course.page("more/practice").count("theory/#sums") == 2
    assert "To Dice College. Read Theory." in words(course.read("build/lectures/index.html"))
    assert not any(re.search(b"WITHHELD|UNLISTED|KEPT", each) for each in course.site().values())


def test_a_quarto_book_keeps_its_code_hidden(tmp_path):
    files = {
        "_quarto.yml": """
            book:
              title: Coins
              chapters: [index.qmd, {part: Tossing, chapters: [one/a.qmd]}]
              appendices: [b.ipynb]
            execute: {echo: false}
            """,
        "_variables.yml": "coin: penny\ntop: ''\nfolder: one",
        "index.qmd": "# Preface\n\nSee [A](one/a.qmd#sec-a), "
        "[home]({{< var top >}}/) and [it]({{< var folder >}}/a.html).",
        "_shared.qmd": "A {{< var coin >}}.\n\n```python\nnot_run()\n```",
        "one/a.qmd": """
            # A {#sec-a}

            {{< include ../_shared.qmd >}}

            <center>
            $x^2$ is **bold**
            </center>

            ```{python}
            print(len("WITHHELD"))
            ```

            ```{r}
            "WITHHELD"
            ```
            """,
        "b.ipynb": notebook("---\ntitle: Last\n---", "Back to @sec-a."),
    }
    course, said = moved_in(tmp_path, files)
    assert "this cell is in r" in said
    course.publish()
    page = course.page("one/a")
    for shown in ("A penny.", "not_run", "<math", "<strong>bold", "<samp>8"):
        assert shown in page
    assert "[home](index.md) and [it](one/a.md)" in course.read("lectures/index.md")
    assert "Last" in course.page("b")
    assert not any(b"WITHHELD" in each for each in course.site().values())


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
    assert "Added settings" in course.passes("import", old.root)
    assert course.read("pyproject.toml").startswith("# mine\n")
    assert "not converted" not in course.publish()
    assert "WITHHELD" not in course.page("a")


NESTED = {
    "_quarto.yml": "book: {title: Old, chapters: [a.qmd, {part: P, chapters: [c/d.qmd]}]}\n"
    "execute: {echo: false}",
    "a.qmd": "# A",
    "c/d.qmd": "# D\n\n```{python}\n'WITHHELD';\n```",
}


def test_settings_join_those_of_a_course_and_leave_its_lectures_alone(tmp_path):
    old = folder(tmp_path / "old", NESTED)
    mine = b'[tool.standarderror] # ours\r\ntitle = "Mine"\r\n\r\n[tool.other]\r\nseed = 5'
    files = {"pyproject.toml": mine, "lectures/own.md": "```python\n'SHOWN';\n```"}
    course = folder(tmp_path / "new", files)
    assert "kept your `title`" in course.passes("import", old.root)
    assert set(mine.split(b"\r\n")) < set(course.site(".")["pyproject.toml"].split(b"\r\n"))
    assert (settings(course)["title"], settings(course)["seed"]) == ("Mine", 0)
    assert "not converted" not in course.publish()
    assert "WITHHELD" not in course.page("c/d")
    assert "SHOWN" in course.page("own")


@pytest.mark.parametrize("mine", ['[tool.standarderror]\ncontents = ["*"]', "tool = {x = 1}"])
def test_contents_that_cannot_be_added_are_left_for_the_author(tmp_path, mine):
    course = folder(tmp_path / "new", {"pyproject.toml": mine})
    assert "imported-settings.toml" in course.passes("import", folder(tmp_path / "o", NESTED).root)
    assert "c/d" in course.read("imported-settings.toml")


def test_what_quarto_lets_pass_does_not_stop_the_course(tmp_path):
    files = {
        "_quarto.yml": "book: {chapters: [a.qmd, b.qmd]}\nexecute: {eval: false}",
        "a.qmd": r"""
            # A

            H~2~O and x^2^, by [@nobody, p. 2], \eqref{gone} and $\eqref{gone}$.

            | Sign | Meaning |
            |---|---|
            | `|` | either |

            ```{python .content-visible when-format="pdf"}
            "WITHHELD"
            ```

            ```{python}
            #| hide
            "WITHHELD"
            ```

            ```{python}
            #| export
            #| my-filter:
            #|   - shiny
            #| echo: true
            #| fig-cap: The 1^st^ try
            save("drawn.png", "lost.csv")
            ```

            ![Lost](lost.png) ![Drawn](drawn.png)
            """,
        "b.qmd": "---\nexecute: {eval: true, results: hide}\n---\n```{python}\n6 * 7007\n```",
    }
    course, _ = moved_in(tmp_path, files)
    course.publish()
    said = course.passes("build")
    for named in ("`nobody`", "`gone`", "`lost.png`", "drawn.png does not exist", "`my-filter`"):
        assert named in said
    for shown in ("H<sub>2</sub>O", "x<sup>2</sup>", "[@nobody, p. 2]", "<code>|</code>", "either"):
        assert shown in course.page("a")
    assert "1<sup>st</sup> try" in course.page("a")
    assert "save" in course.page("a")
    assert "WITHHELD" not in course.page("a")
    assert "42042" not in course.page("b")


def test_a_hidden_output_is_folded(tmp_path):
    cell = {"source": "print(6 * 7007)", "metadata": {"tags": ["hide-output"]}}
    course, _ = moved_in(tmp_path, {"a.ipynb": notebook("# A", cell)})
    course.publish()
    assert re.search(r"<summary>Output</summary><pre[^>]*><samp>42042", course.page("a"))


def test_a_book_may_have_a_folder_called_lectures(tmp_path):
    files = {"a.md": "# Top", "lectures/a.md": "# Nested", "lectures/b.md": "[Up](../a.md)"}
    course, _ = moved_in(tmp_path, files)
    course.passes("build")
    assert "<h1" in course.page("lectures/b")
    assert re.search("<title>Top", course.page("a"))
    assert re.search("<title>Nested", course.page("lectures/a"))


def test_a_doi_and_a_linked_term_lead_somewhere(tmp_path):
    text = """
        # A

        By [@https://doi.org/10.1000/one], {cite:p}`10.1000/two` and [this](doi:10.1000/three).
        A {term}`Die`.

        ```{glossary}
        [Die](https://example.org/die)
        : A cube.
        ```
        """
    course, _ = moved_in(tmp_path, {"myst.yml": "project: {toc: [{file: a.md}]}", "a.md": text})
    assert "warning" not in course.passes("build")
    for address in (
        "#term-Die",
        *(f"https://doi.org/10.1000/{n}" for n in ("one", "two", "three")),
    ):
        assert f'href="{address}"' in course.page("a")
