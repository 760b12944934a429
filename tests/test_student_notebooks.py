"""The notebook and the bundle, used as a student would: alone in an empty folder."""

import base64
import re
import zipfile

import nbformat
import pytest
from conftest import TemporaryCourse
from nbclient import NotebookClient

from standarderror.generator.site.downloads.name_order import names_in_order

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>'
LECTURE = """
    ---
    title: Rain
    bundle: true
    solutions: false
    ---
    ![A dot](dot.svg) <img src="dot.svg" alt="Again">
    See [the data](rain.csv), [the end](#end) and [the next](../b.md).

    :::: exercise
    Read the files.

    ::: solution
    ```python
    import helper
    _ = open("rain.csv").read(), open("answers.txt").read()
    ```
    :::
    ::::

    ```python
    import sqlite3, helper
    print(open("rain.csv").read(), helper.total)
    print(*sqlite3.connect("file:../../data/x.db?mode=ro", uri=True).execute("select * from t"))
    _ = open("out/log.txt", "w").write("done")
    ```

    - In a list.

      ::: {#exr-more}
      Go on.
      :::

    ## End

    ::: {#sol-more}
    Like so.
    :::
    """


@pytest.fixture(scope="module")
def rain(tmp_path_factory):
    import sqlite3

    course = TemporaryCourse(tmp_path_factory.mktemp("rain"))
    course.write("lectures/a/index.md", LECTURE)
    course.write("helper.py", "from units import inch\ntotal = 2 * inch")
    course.write("units.py", "inch = 25")
    course.write("data/unread.csv", "1")
    with sqlite3.connect(course.root / "data/x.db") as database:
        database.execute("create table t as select 7")
    for name, text in {"dot.svg": DOT, "rain.csv": "4", "answers.txt": "8", "out/x": ""}.items():
        course.write(f"lectures/a/{name}", text)
    course.lecture("# B", "b")
    course.output = course.publish()
    return course


def test_the_bundle_runs_in_an_empty_folder_and_holds_nothing_else(rain, tmp_path):
    files = ["a.ipynb", "data/x.db", "helper.py", "lectures/a/rain.csv", "units.py"]
    with zipfile.ZipFile(rain.root / "build/lectures/a/a.zip") as archive:
        assert [name for name in archive.namelist() if not name.endswith("/")] == files
        archive.extractall(tmp_path)
    assert "\n   ".join(["lectures/a/a.zip holds:", *files]) in rain.output
    assert 'href="a.zip"' in rain.page()

    notebook = nbformat.read(tmp_path / "a.ipynb", as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    printed = (output.text for cell in notebook.cells for output in cell.get("outputs", ()))
    assert "".join(printed) == "4 50\n(7,)\n"
    links = "[the data](lectures/a/rain.csv), [the end](#end) and the next."
    assert links in notebook.cells[2].source
    assert "index.md:7: warning: in the bundle's notebook, this link" in rain.output


def test_an_empty_cell_follows_each_exercise(rain):
    cells = nbformat.read(rain.root / "build/lectures/a/a.ipynb", as_version=4).cells
    before_empty = [cells[at - 1].source for at, cell in enumerate(cells) if not cell.source]
    assert [text.splitlines()[-1].strip() for text in before_empty] == ["Read the files.", "Go on."]
    assert {cell.cell_type for cell in cells if not cell.source} == {"code"}
    assert any('<a id="end"></a>' in cell.source for cell in cells)


@pytest.mark.parametrize("name", ["a.ipynb", "a.md"])
def test_a_download_holds_its_images(rain, name):
    found = re.findall(
        r"data:image/svg\+xml;base64,([\w+/=]+)", rain.read(f"build/lectures/a/{name}")
    )
    assert [base64.b64decode(each).decode() for each in found] == [DOT, DOT]


def test_a_reused_study_keeps_its_files_in_the_bundle(course):
    course.write("lectures/rain.csv", "4")
    course.write("lectures/answers.txt", "8")
    course.lecture("""
        ---
        bundle: true
        solutions: false
        ---
        ::: solution
        ```python
        _ = open("rain.csv").read(), open("answers.txt").read()
        ```
        :::

        ```python
        from standarderror.study import study
        @study
        def rain():
            return open("rain.csv").read()
        mm = rain()
        ```

        ```python
        later = 1
        ```
        """)
    course.publish()
    course.edit("lectures/a.md", "later = 1", "later = 2")
    course.passes("build")
    with zipfile.ZipFile(course.root / "build/lectures/a/a.zip") as archive:
        assert archive.namelist() == ["a.ipynb", "lectures/rain.csv"]


def test_the_bundle_has_a_module_that_a_slide_imported_first(course):
    course.write("shared.py", "")
    course.write("for_slides.py", "")
    slide = "::: slide\n```python\nimport shared, for_slides\n```\n:::\n"
    course.lecture(f"---\nbundle: true\nslides: false\n---\n{slide}```python\nimport shared\n```")
    course.passes("build")
    with zipfile.ZipFile(course.root / "build/lectures/a/a.zip") as archive:
        assert archive.namelist() == ["a.ipynb", "lectures/", "shared.py"]


def test_the_author_is_told_what_a_student_would_miss(course):
    answer = "::: solution\n```python\nslope = i = 2\n```\n:::\n\n"
    course.lecture(answer + "```python\nfor i in range(2):\n    y = i * slope\n```")
    hidden = "Text.\n\n```python\n#| include: false\nx = 1\n```"
    course.lecture(hidden, "b")
    course.lecture("---\nnotebook: false\n---\n" + hidden, "c")
    course.write(".env", "KEY=1")
    reads = "```python\n_ = open('../.env').read(), open('d.md').read()\n```"
    course.lecture("---\nbundle: true\n---\n" + reads, "d")
    output = course.publish()
    assert re.findall(r"lectures/(.*): warning: (.*)", output) == [
        ("a.md:9", "this needs `slope`, which only a solution sets, so it fails in the students' "
         "notebook"),
        ("b.md:3", "this lecture offers no notebook, as that would show this block's hidden code"),
        ("d.md:4", "the code reads .env, which is left out of the bundle: its name or its "
         "folder's starts with a dot"),
        ("d.md:4", "the code reads lectures/d.md, which is left out of the bundle: it is a "
         "lecture's source or its pins"),
    ]  # fmt: skip
    assert "Put `notebook: true` in the front matter" in output
    assert "has set: slope." in course.read("build/lectures/a/a.ipynb")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = x + y", "x y =x"),
        ("x += 1", "x"),
        ("[a for a in b]", "b"),
        ("def f(a, b=c):\n    d = a\n    return d + e", "=f c e"),
        ("import a.b, c as d\nwith a as e: e.f = 1", "=a =d a =e e"),
    ],
)
def test_names_are_found_in_the_order_of_running(code, expected):
    assert " ".join("=" * use.sets + use.name for use in names_in_order(code)) == expected
