"""`import FILE`: one notebook to one lecture."""

import base64
import io

import nbformat
import pytest
from PIL import Image


def test_import_of_a_jupyter_notebook(course):
    v4, image = nbformat.v4, io.BytesIO()
    Image.new("RGB", (2, 2)).save(image, "PNG")
    pasted = {"../a.png": {"image/png": base64.b64encode(image.getvalue()).decode()}}
    cells = [
        v4.new_markdown_cell("# Sums\n\n```python\nonly_shown()\n```\n\n% of it"),
        v4.new_code_cell("x = (7\n%4)\n'''\n```\n'''\nx"),
        v4.new_code_cell("secret = 5\nprint(x + secret)", metadata={"tags": ["remove_input"]}),
        v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception", "parameters"]}),
        v4.new_markdown_cell("![Dot](attachment:../a.png)", attachments=pasted),
        v4.new_markdown_cell("\\begin{align}a &= b\\end{align}"),
        v4.new_markdown_cell("secret answer", metadata={"tags": ["remove-cell"]}),
        v4.new_raw_cell("secret raw"),
    ]
    course.write("Sums.ipynb", nbformat.writes(v4.new_notebook(cells=cells)).encode())
    said = course.passes("import", "Sums.ipynb")
    assert "raw cell is not published" in said
    course.publish()
    page = course.page("Sums")
    for shown in ("<samp>3</samp>", "<samp>8</samp>", "ZeroDivisionError", "<math", "% of it"):
        assert shown in page
    assert course.site()["lectures/Sums/image-1.png"] == image.getvalue()
    assert "secret" not in page

    before = course.site("lectures")
    assert "exists already" in course.fails("import", "Sums.ipynb", status=2)
    assert course.site("lectures") == before


def test_import_reads_maths_and_anchors_as_jupyter_does(course):
    kept = "`$ a $` costs $5 to $8, and $$\\begin{matrix}a\\end{matrix}$$"
    prose = "## Big Sums\n\n[Up](#Big-Sums): $ x^2 $ and\n\\begin{align}\na &= b\n\\end{align}\nso."
    cells = [
        *map(nbformat.v4.new_markdown_cell, (prose, kept)),
    ]
    course.write("a.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode())
    course.passes("import", "a.ipynb")
    assert kept in course.read("lectures/a.md")
    course.publish()
    assert course.page().count("<math") == 3


MYST = """
    ---
    kernelspec: {name: python3, display_name: Python 3}
    title: 'Sums: a start'
    ---

    % a secret remark

    ```{code-cell} ipython3
    :tags: [hide-input]
    x = 3
    ```

    It is {eval}`x + 4`, by {eq}`sum`; see {doc}`the rest <other>`.

    ```{math}
    :label: sum
    a + b
    ```

    :::{tip}
    Mind {math}`x`.
    :::

    ````{exercise} Double it
    ```{code-cell} ipython3
    print(2 * x)
    ```
    ````

    ```{quiz} abc
    ```
    """


def test_import_of_a_myst_notebook(course):
    course.write("sums.md", MYST)
    said = course.passes("import", "sums.md", "a")
    assert "`other`, which does not exist" in said
    assert "{quiz}" in said
    assert "#| code-fold: true\nx = 3" in course.read("lectures/a.md")
    course.publish()
    text = course.read("build/lectures/a/a.md").replace("\xa0", " ")
    for shown in (
        "# Sums: a start",
        "It is 7, by (1); see the rest.",
        "> [!TIP]\n> Mind $x$.",
        "**Exercise 1. Double it**",
        "```text\n6\n```",
    ):
        assert shown in text
    assert "secret" not in text


@pytest.mark.parametrize(
    ("name", "content", "status", "said"),
    [
        ("a.ipynb", b"{", 1, "cannot be read as a notebook"),
        ("a.ipynb", b"[]", 1, "cannot be read as a notebook"),
        ("a.md", b"\xff", 1, "not UTF-8"),
        (
            "a.md",
            b"---\nkernelspec: {name: ir, display_name: R, language: R}\n---\n",
            1,
            "only Python",
        ),
        ("a.docx", b"", 2, "not a Jupyter"),
    ],
)
def test_import_refuses_what_it_cannot_read(course, name, content, status, said):
    course.write(name, content)
    assert said in course.fails("import", name, status=status)
    assert course.site("lectures") == {}


def test_a_figure_whose_code_is_switched_off_keeps_its_number(course):
    cell = "---\ntags: [skip-execution]\nmystnb: {figure: {name: a, caption: Slow}}\n---\nplot()"
    course.write("a.md", f"```{{code-cell}}\n{cell}\n```\n\nSee {{numref}}`a`.")
    course.passes("import", "a.md")
    assert "warning" not in course.passes("build")
    assert course.page().replace("\xa0", " ").count("Figure 1") == 2


def test_a_chapter_hides_what_its_quarto_project_hid(course, tmp_path):
    (tmp_path / "old/part").mkdir(parents=True)
    (tmp_path / "old/_quarto.yml").write_text("execute: {echo: false}")
    (tmp_path / "old/part/a.qmd").write_text("```{python}\nsecret = open('n.txt').read()\n```")
    (tmp_path / "old/part/n.txt").write_text("1")
    course.passes("import", tmp_path / "old/part/a.qmd")
    course.publish()
    assert "secret" not in course.page()


def test_jupyter_prose_keeps_its_meaning(course):
    table = "| a | b |\n|---|---|\n| $P(A|B)$ or $C$ | $5 |"
    cells = [table, "$$x$$ (1)", "\\\\$5 or\n\\\\$6", "![Dot](data:image/gif;base64,R0lG)"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_markdown_cell, cells)))
    course.write("a.ipynb", nbformat.writes(notebook).encode())
    course.passes("import", "a.ipynb")
    kept = [table, "$$x$$ (1)", "\\$5 or\n\\$6", "![Dot](image-1.gif)\n"]
    assert course.read("lectures/a/index.md") == "\n\n".join(kept)
    assert course.site("lectures")["a/image-1.gif"] == b"GIF"
