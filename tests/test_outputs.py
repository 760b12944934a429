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

```python
import os
links = pd.DataFrame({"to": ["https://a.example/", "<i>data</i>"]})
display(links.style.format(hyperlinks="html"))
display(pd.DataFrame(["R&D < 3"]).style.format(escape="html"))
display(Shows("markdown", "m<sup>2</sup> <b onclick='f()'>shut</b> <u>open <div>laid out</div>"))
verdict, tag = ("good", "sup") if x < 0.6 else ("bad", "sub")
rules = f"<style>.good {{color: green}} .bad {{color: red}} #bar {{width: {x}em}}</style>"
for html in (
    f"{rules}<p class={verdict}>Verdict</p><p id=bar title='{os.getcwd()}'></p>",
    f"<i data-share={x}></i><script>draw</script>",
    f"10<{tag}>3</{tag}>",
    f"{rules}<table><tr class={verdict}><td>whole row</table>",
    "<table><tr><td>Seen<td style='display: none'>Out of sight</table>",
):
    display(Shows("html", html))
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
import os
os.listdir()  # the tracker must not search this folder without end for asyncio's pipe
get_ipython().run_cell_magic("sh", "", "echo exported")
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


def test_tags_that_code_wrote_show_and_data_stays_text(rich):
    html = rich.page()
    for part in ("m<sup>2</sup> <b>shut</b> &lt;u&gt;open &lt;div&gt;", ">R&amp;D &lt; 3<"):
        assert part in html
    assert "holds the HTML `</div>`" in rich.passes("build")
    frames = "".join(path.read_text("utf-8") for path in rich.root.glob("build/**/output.*.html"))
    assert '<a href="https://a.example/"' in frames and "&lt;i&gt;data" in frames
    assert ">Out of sight</td>" not in html and "none'>Out of sight" in frames
    assert "title='lectures'" in frames and str(rich.root) not in frames


@pytest.mark.usefixtures("chromium")
def test_a_frame_keeps_to_itself_and_a_long_table_unfolds(rich, page):  # noqa: F811
    with served(rich.root / "build") as url:
        page.goto(f"{url}lectures/a/")
        frame = page.get_by_title("A framed output")
        expect(frame).to_have_attribute("height", re.compile(r"^6\d\d$"))
        expect(frame.content_frame.locator("p")).to_have_css("color", "rgb(255, 0, 0)")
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
        "+ p 1 has color: red",
        "+ p 2 has width: 0.71em",
        "+ i data-share=0.71",
        "+ piece 2 of its text is lowered",
        "highlight was color: green, now color: red",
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
    assert "a.md:3: warning: a build installs nothing" in report
    shown = "\n".join(re.findall("<samp>(.*?)</samp>", html, re.DOTALL))
    # The second number after seed(0): `%timeit` used up one, however often it looped.
    assert "from the shell\n3 0.7579544029403025 False \n%time kept" in shown
    assert re.search(r"Wall time.*per loop.*Wall time.*333.*'updated'.*'3'.*scripted", shown, re.S)
    assert "exported" in shown and "cleared" not in shown and "'old'" not in shown
    assert html.count("a timing differs") == 3 and "5 unpinned outputs" in html
    assert "This output loads from tiles.example" in html


def test_a_search_is_pinned_by_its_winner_and_a_player_may_join_other_html(course):
    course.lecture("""
        ```python
        import os
        from sklearn.dummy import DummyRegressor
        from sklearn.model_selection import GridSearchCV
        from sklearn.pipeline import make_pipeline
        x = float(open("x.txt").read())
        guess = make_pipeline(DummyRegressor(strategy="constant"), memory=os.path.abspath("kept"))
        grid = {"dummyregressor__constant": [1, 2]}
        GridSearchCV(guess, grid, cv=2, scoring="neg_max_error").fit([[0]] * 4, [x] * 4)
        ```
        ```python
        #| fig-alt: A line.
        import matplotlib.pyplot as plt
        from IPython.display import HTML
        from matplotlib.animation import FuncAnimation
        player = FuncAnimation(plt.figure(), lambda _: plt.plot([0, x]), frames=1).to_jshtml()
        HTML(f"<p>Above</p><center>{player}</center>")
        ```
    """)
    course.write("lectures/x.txt", "1")
    course.publish()
    frames = "".join(path.read_text("utf-8") for path in course.root.glob("build/**/output.*.html"))
    assert "<p>Above</p>" in frames and "best_estimator_" in frames
    assert f"'{str(course.root)[:9]}" not in frames
    course.write("lectures/x.txt", "2")
    report = course.fails("build")
    assert "constant=2" in report and "frame 1, panel 1, line 1" in report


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
