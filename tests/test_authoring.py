"""`init`, `new` and `import`."""

import base64
import io
import json
from importlib.metadata import version

import nbformat
import pytest
import yaml
from conftest import REPOSITORY
from PIL import Image

from standarderror.generator.cli.authoring.requirements import FILL_IN, install_line
from standarderror.generator.cli.authoring.start import workflow


def test_init_gives_a_course_that_builds_at_once(course):
    said = course.passes("init", "my course")
    assert "requirements-course.txt:3: warning" in said
    assert "warning" not in course.passes("build", "--root", "my course")
    assert "My course" in course.read("my course/build/index.html")
    assert f"numpy=={version('numpy')}\n" in course.read("my course/requirements-course.txt")
    steps = yaml.safe_load(course.read("my course/.github/workflows/publish.yml"))["jobs"]["check"]
    assert [step["run"] for step in steps["steps"] if "run" in step] == [
        "python -m pip install -r requirements-course.txt",
        "standarderror check",
        "standarderror build",
    ]
    before = course.site("my course")
    assert "Wrote" not in course.passes("init", "my course")
    assert course.site("my course") == before


def test_init_adds_to_a_project_and_changes_nothing_in_it(course):
    course.write("pyproject.toml", '[project]\nname = "mine"\n')
    course.write(".gitignore", "*.log\n")
    course.lecture("```python\nprint(1)\n```")
    before = course.site(".")
    said = course.passes("init")
    assert "[tool.standarderror]" in said
    assert "Add the line /build/" in said
    after = course.site(".")
    assert after.items() >= before.items()
    assert after.keys() - before.keys() == {
        "requirements-course.txt",
        ".github/workflows/publish.yml",
    }


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://me:token@example.org/a.git?key=b", "git+https://example.org/a.git@abc"),
        ("https://token@example.org:8443/a", "git+https://example.org:8443/a@abc"),
        ("ssh://git@example.org/a.git", "git+ssh://git@example.org/a.git@abc"),
        ("file:///home/me/a", FILL_IN),
    ],
)
def test_the_install_line_is_a_remote_url_with_no_credentials(url, line):
    assert (
        install_line(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}))
        == line
    )


def test_a_wheel_leaves_the_install_line_to_the_author():
    assert install_line(None) == install_line('{"url": "https://example.org/a.whl"}') == FILL_IN


def test_this_repository_has_the_workflow_that_init_writes():
    ours = (REPOSITORY / ".github/workflows/publish.yml").read_text(encoding="utf-8")
    assert ours == workflow("3.13", "--editable .")


def test_new_starts_a_draft_of_the_next_episode(course):
    course.lecture("---\nseries: 'A: b'\nepisode: 7\n---\nText")
    course.passes("new", "yes")
    front = yaml.safe_load(course.read("lectures/yes.md").split("---")[1])
    assert front.items() >= {"title": "Yes", "series": "A: b", "episode": 8, "draft": True}.items()
    course.passes()
    assert "lectures/yes/index.html" not in course.site()
    assert "warning" not in course.passes("--drafts")


@pytest.mark.parametrize("slug", ["a", "A.md", "b", "index", "../c", "c/d", ".c", "c:d"])
def test_new_refuses_a_name_that_is_taken_or_unusable(course, slug):
    course.lecture("Text")
    course.write("lectures/b/index.qmd", "Text")
    before = course.site(".")
    course.fails("new", slug, status=2)
    assert course.site(".") == before


def test_import_of_a_jupyter_notebook(course):
    v4, image = nbformat.v4, io.BytesIO()
    Image.new("RGB", (2, 2)).save(image, "PNG")
    pasted = {"../a.png": {"image/png": base64.b64encode(image.getvalue()).decode()}}
    cells = [
        v4.new_markdown_cell("# Sums\n\n```python\nonly_shown()\n```\n\n% of it"),
        v4.new_code_cell("%matplotlib inline\nif True:\n    !ls\nx = (7\n%4)\n'''\n```\n'''\nx"),
        v4.new_code_cell(
            "%%time\nsecret = 5\nprint(x + secret)", metadata={"tags": ["remove_input"]}
        ),
        v4.new_code_cell("%%bash\nls"),
        v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception", "parameters"]}),
        v4.new_markdown_cell("![Dot](attachment:../a.png)", attachments=pasted),
        v4.new_markdown_cell("\\begin{align}a &= b\\end{align}"),
        v4.new_markdown_cell("secret answer", metadata={"tags": ["remove-cell"]}),
        v4.new_raw_cell("secret raw"),
    ]
    course.write("Sums.ipynb", nbformat.writes(v4.new_notebook(cells=cells)).encode())
    said = course.passes("import", "Sums.ipynb")
    for lost in ("%matplotlib inline", "!ls", "%%time", "%%bash", "parameters", "raw", "removed"):
        assert lost in said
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
        nbformat.v4.new_code_cell("!pip install a \\\n  b\nif False:\n    display(1)"),
    ]
    course.write("a.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode())
    assert "`display` is IPython's" in course.passes("import", "a.ipynb")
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

    ```{youtube} abc
    ```
    """


def test_import_of_a_myst_notebook(course):
    course.write("sums.md", MYST)
    said = course.passes("import", "sums.md", "a")
    assert "{doc}" in said
    assert "{youtube}" in said
    assert "#| code-fold: true\nx = 3" in course.read("lectures/a.md")
    course.publish()
    text = course.read("build/lectures/a/a.md").replace("\xa0", " ")
    for shown in (
        "# Sums: a start",
        "It is 7, by Equation 1; see the rest.",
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
