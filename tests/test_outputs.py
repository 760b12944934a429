"""What a notebook can show, through a real course: shown, pinned, and reported when it moves."""

import json
import re

import pytest
from browser import chromium, page, served  # noqa: F401
from conftest import TemporaryCourse
from playwright.sync_api import expect

RICH = r"""
# Outputs

```python
import sys, uuid
x = float(open("x.txt").read())
class Shows:
    def __init__(self, kind, text):
        setattr(self, f"_repr_{kind}_", lambda: text)
print("first")
display(Shows("markdown", f"The estimate is **{x}**"), Shows("latex", rf"$\beta = {x}$"))
print("IPython" in sys.modules)
41
```

```python
Shows("html", f"<table id='{uuid.uuid4()}'><caption>Fit</caption><tr><td><th colspan=2>coef"
      f"<tr><th>slope<td>{x}<td>{_ + 1}</table>")
```

```python
#| fig-alt: A framed output
Shows("html", f"<style>h1, p {{ color: red }}</style><p id='a{uuid.uuid4().hex}'>Framed {x}</p>"
      "<div style='height: 600px'></div>"
      "<script>try { parent.document.title = 'taken' } catch {}</script>")
```

```python
import pandas as pd
frame = pd.DataFrame({"a": [0.6, x], "b": ["<b>bold</b>", "c"]})
frame.style.format({"a": "{:.0f}"}).set_caption("Shares").highlight_max("a")
```

```python
display(pd.DataFrame({"long": range(100)}))
pd.set_option("display.max_rows", 4)
pd.DataFrame({"cut": range(1000, 1500)})
```

```python
#| rtol: 0.5
Shows("html", f"<h2>Roughly</h2> <b>{x}</b>")
```

Inline: $y = `{python} Shows("latex", r"$\sqrt{z}$")`$.
"""
MAGICS = """
```python
%matplotlib inline
!pip install nothing-at-all
import random, sys
random.seed(0)
%time total = 7 % 4
%timeit random.random()
!echo from the shell
print(total, random.random(), "IPython" in sys.modules, '''
%time kept''')
```

```python
%%time
total * 111
```

```python
from IPython.display import HTML, clear_output, display
print("cleared")
clear_output()
display("old", display_id=True).update("updated")
words = !echo {total}
display(words[0], HTML("<img src='https://tiles.example/a.png'>"))
object()
```

```python
%%sh
echo scripted
```

```python
class Slider:
    def _repr_mimebundle_(self, **_):
        return {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Slider()"}
Slider()
```
"""


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    course = TemporaryCourse(tmp_path_factory.mktemp("course"))
    course.lecture(RICH)
    course.write("lectures/x.txt", "0.53")
    course.publish()
    return course


def test_outputs_reach_the_page_and_the_downloads_in_order(rich):
    html = rich.page()
    wanted = ["first</samp>", "<strong>0.53</strong>", "<mi>β</mi>", "<samp>False", "<caption>Fit"]
    assert re.search(".*".join(map(re.escape, wanted)), html, re.DOTALL)
    for part in ('colspan="2"', ">42</td>", "&lt;b&gt;bold", "background-color:yellow", "<msqrt>"):
        assert part in html
    assert ">1499<" in html and ">1250<" not in html
    markdown = rich.read("build/lectures/a/a.md")
    for part in ("| slope | 0.53 | 42 |", "**Shares**", "Framed 0.53", "[A framed output](output"):
        assert part in markdown
    cells = json.loads(rich.read("build/lectures/a/a.ipynb"))["cells"]
    shown = json.dumps([cell.get("outputs") for cell in cells])
    assert "Framed 0.53</p>" in shown and "yellow" in shown


@pytest.mark.usefixtures("chromium")
def test_a_frame_keeps_to_itself_and_a_long_table_unfolds(rich, page):  # noqa: F811
    with served(rich.root / "build") as url:
        page.goto(f"{url}lectures/a/")
        expect(page.locator("iframe")).to_have_attribute("height", re.compile(r"^6\d\d$"))
        expect(page.frame_locator("iframe").locator("p")).to_have_css("color", "rgb(255, 0, 0)")
        expect(page.locator("h1")).not_to_have_css("color", "rgb(255, 0, 0)")
        assert page.title() != "taken"
        last = page.locator(".later tr").last
        expect(last).to_be_hidden()
        page.get_by_text("All 100 rows").click()
        expect(last).to_be_visible()


def test_a_report_names_the_words_the_cell_and_the_highlight_that_moved(rich):
    rich.write("lectures/x.txt", "0.71")
    report = rich.fails("build")
    for part in (
        "+ The estimate is **0.71**",
        r"+ \beta = 0.71",
        "row slope, column coef: 0.53 is now 0.71",
        "+ Framed 0.71",
        "row 1, column a: highlight was none, now background-color: yellow",
    ):
        assert part in report
    rich.publish()
    assert "<b>0.53</b>" in rich.page()  # within its tolerance, so shown as pinned


def test_magics_run_and_what_cannot_be_pinned_says_so(course):
    course.lecture(MAGICS)
    course.publish()
    report, html = course.passes("build"), course.page()
    for warning in ("loads from tiles.example", "`<object object>`", "Slider works only in a"):
        assert warning in report
    shown = "\n".join(re.findall("<samp>(.*?)</samp>", html, re.DOTALL))
    # The second number after seed(0): `%timeit` used up one, however often it looped.
    assert "from the shell\n3 0.7579544029403025 False \n%time kept" in shown
    assert re.search(r"Wall time.*per loop.*Wall time.*333.*'updated'.*'3'.*scripted", shown, re.S)
    assert "cleared" not in shown and "'old'" not in shown
    assert html.count("a timing differs") == 3 and "5 unpinned outputs" in html
    assert "This output loads from tiles.example" in html


def test_format_1_tables_pass_and_a_repr_that_became_rich_is_explained(course):
    course.lecture(r"""
        ```python
        #| label: styled
        import pandas as pd
        pd.DataFrame({"a": [1]}).style.set_caption("C").highlight_max()
        ```
        ```python
        #| label: cut
        pd.set_option("display.max_rows", 2)
        pd.DataFrame({"a": [5, 6, 7]})
        ```
        ```python
        #| label: rich
        type("M", (), {"_repr_markdown_": lambda _: "Words"})()
        ```
    """)
    table = '[[block]]\nlabel = "{}"\n[[block.output]]\nheader = [["", "a"]]\nindex-columns = 1\n'
    course.write(
        "lectures/a.pins.toml",
        "format = 1\n[versions]\n"
        + (table.format("styled") + 'rows = [["0", "1"]]\n')
        + (table.format("cut") + 'rows = [["0", "5"], ["1", "6"], ["2", "7"]]\n')
        + '[[block]]\nlabel = "rich"\n[[block.output]]\nrepr = "<__main__.M object>\\n"\n',
    )
    report = course.fails("check")
    assert re.findall(r"the output of (\w+) drifted", report) == ["rich"]
    assert "pinned as plain text" in report
