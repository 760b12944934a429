"""The notebook and the Markdown that readers download."""

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from nbclient import NotebookClient

from standarderror.generator.formats.markdown.writer import to_markdown
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Course, Settings, Source
from standarderror.generator.model.results import Run, ValueResult
from standarderror.generator.resolve.passes import resolve

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])

LECTURE = """
    ---
    title: Sums to `{python} total`
    ---

    <!-- a private remark -->

    ```python
    import helper
    total = helper.add(open("data.txt").read())
    print(total)
    ```

    It is [large]{check="total > 1"}: $t = `{python} total * 5000:,`$.[^a]
    See @fig-a, [the data](data.txt) and [the next](../b.md#b).

    [^a]: Twice is `{python} 2 * total`.

    ::: exercise
    - Draw it.

      ```python
      #| label: fig-a
      #| fig-cap: Up to `{python} total`.
      #| fig-alt: A line.
      import matplotlib.pyplot as plt
      plt.plot([0, total]);
      ```
    :::

    ```python
    #| error: true
    total / 0
    ```

    ```python
    #| eval: false
    raise SystemExit
    ```

    ```python
    #| output: asis
    print(f"| sum |\\n|--:|\\n| {total} |")
    ```
    """


@pytest.fixture
def published(course):
    course.write("pyproject.toml", '[tool.standarderror]\nbase-url = "https://example.org/c"')
    course.write("helper.py", "def add(text):\n    return sum(map(int, text.split()))")
    course.write("lectures/a/data.txt", "1 2 3")
    course.write("lectures/a/index.md", LECTURE)
    course.lecture("# B", "b")
    course.publish()
    return course


def test_the_markdown_has_results_and_links_that_work_elsewhere(published):
    text = published.read("build/lectures/a/a.md")
    (figure,) = (published.root / "build/lectures/a").glob("figure.*.svg")
    for expected in (
        "# Sums to 6\n",
        "```text\n6\n```",
        "It is large: $t = {30{,}000}$.[^1]\nSee Figure 1, ",
        "[the data](https://example.org/c/lectures/a/data.txt)",
        "[the next](https://example.org/c/lectures/b/#b)",
        "[^1]: Twice is 12.",
        f"  ![A line.](https://example.org/c/lectures/a/{figure.name})",
        "Up to 6.",
        "raise SystemExit\n```\n\n*Not run.*",
        "| sum |\n| --: |\n| 6 |",
    ):
        assert expected in text.replace("\xa0", " ")
    assert not any(word in text for word in ("{python}", "check=", "private", "#|"))


def test_the_notebook_runs_from_the_lectures_folder(published):
    notebook = nbformat.read(published.root / "build/lectures/a/a.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert "Twice is 12." in "".join(cell.source for cell in notebook.cells)
    assert "private" not in str(notebook)

    def shown():
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
        return [output.get("text") or output.get("ename") or "display" for output in outputs]

    assert shown() == ["6\n", "display", "ZeroDivisionError", "display"]
    folder = {"metadata": {"path": published.root / "lectures/a"}}
    NotebookClient(notebook, timeout=120, resources=folder).execute()
    assert shown() == ["6\n", "display", "ZeroDivisionError", "| sum |\n|--:|\n| 6 |\n"]


def test_hidden_code_is_in_no_download_unless_the_author_asks(course):
    body = "```python\n#| echo: false\nsecret_{} = 7\nprint(7)\n```"
    course.lecture(body.format("a"))
    course.lecture("---\nnotebook: true\n---\n" + body.format("b"), "b")
    course.lecture("---\nnotebook: false\n---\nText", "c")
    course.publish()
    site = course.site()
    assert [path for path in site if b"secret_" in site[path]] == ["lectures/b/b.ipynb"]
    assert [path for path in site if path.endswith(".ipynb")] == ["lectures/b/b.ipynb"]


def export(text, tmp_path, value=""):
    source = Source("lectures/a.md", "a")
    lecture = read_lecture(source, text.encode(), Settings())
    run = Run(dict.fromkeys(range(len(lecture.steps)), ValueResult(value)), complete=True)
    document, _ = resolve(Course(tmp_path, Settings(), (source,), (), ()), lecture, run, "")
    markdown = to_markdown(document).decode().removeprefix("# a\n")
    return markdown.partition("## Reproducibility")[0]


@pytest.mark.parametrize(
    "text",
    [
        "1\\. *a* **b** ~~c~~ `` ` `` \\*d\\* snake_case &amp;lt; <kbd>e</kbd>\\\n\\# f",
        "3. a\n   - b\n   - c\n4. d\n\n---\n\n* e\n\n  f\n* g",
        "> a\n>\n> ````text\n> ```\n> ````",
        'Go\\![a *b*](https://a.org/(c) "d \\"e\\"") ![f](https://a.org/g.png)',
        "| a | b |\n|:-:|--:|\n| `x\\|y` | \\| |",
    ],
)
def test_markdown_that_needs_nothing_filled_in_means_the_same(text, tmp_path):
    assert GITHUB.render(export(text, tmp_path)) == GITHUB.render(text)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"`*_[]()<>!#|\\&;~$-+=:.1a \n", "amp;", "<b>"]), max_size=8))
def test_a_value_stays_text(tmp_path_factory, signs):
    value = "".join(signs)
    text = "`{python} x`\n`{python} x`\n\n| a |\n|-|\n| `{python} x` |"
    tokens = GITHUB.parse(export(text, tmp_path_factory.getbasetemp(), value))
    inline = [child for token in tokens for child in token.children or ()]
    shown = " ".join(value.split())
    assert [child.content for child in inline if child.type != "softbreak"] == list(
        filter(None, [shown, shown, "a", shown])
    )
    assert {child.type for child in inline} <= {"text", "softbreak"}
