"""`release`, `solutions`, the teacher's copy and the preview."""

import re
import signal

import yaml
from calendar_day import Clock
from conftest import REPOSITORY, wait_until
from test_preview import Preview

EXERCISE = """
    ---
    title: Week one
    solutions: 2031-03-08
    ---
    See [next week](b.md), @tbl-late, @tbl-answer and @tbl-after.

    :::: exercise
    Square 6.

    ::: solution
    ```python
    print(6 * 6, "is the answer")
    ```

    | a |
    |---|

    : Answer {#tbl-answer}
    :::
    ::::

    | a |
    |---|

    : After {#tbl-after}
    """
LATER = "---\ntitle: Week two\nrelease: 2031-03-01\n---\n| a |\n|---|\n\n: Late {#tbl-late}\n"


def term(course, tmp_path):
    course.lecture(EXERCISE)
    course.lecture(LATER, "b")
    course.passes("pin")
    return Clock(tmp_path, "2031-02-28T23:59:59+00:00")


def test_each_date_takes_effect_at_midnight_utc_on_a_warm_cache(course, tmp_path):
    clock = term(course, tmp_path)

    def build(zone):
        output = course.passes("build", python=clock.python, env={"TZ": zone})
        return output, course.page().replace("\xa0", " ")

    output, page = build("EAST-14")
    assert "lectures/b.md is withheld until 2031-03-01.\nBuilt 1 lecture " in output
    assert "It will be published on 8 March 2031." in page
    assert "See next week, Table 1 in <em>a later lecture</em>, Table 1 and <a" in page
    assert ">Table 2</a>" in page
    assert not any("lectures/b" in path or "solutions" in path for path in course.site())

    clock.set("2031-03-01T00:00:00+00:00")
    output, page = build("WEST+12")
    assert "Built 2 lectures in build (0 ran)" in output
    assert '/b/">next week</a>' in page and "is the answer" not in page

    clock.set("2031-03-08T00:00:00+00:00")
    output, page = build("WEST+12")
    assert "(0 ran)" in output and "36 is the answer" in page
    assert "is the answer" in course.read("build/lectures/a/a-solutions.ipynb")
    assert "is the answer" not in course.read("build/lectures/a/a.ipynb")


def test_the_preview_marks_what_is_withheld_until_its_date(course, tmp_path):
    clock = term(course, tmp_path)
    with course.start("serve", "--port", "0", python=clock.python) as process:
        try:
            preview = Preview(process)
            preview.shows("36 is the answer")
            preview.shows("Solution (withheld until 8 March 2031)")
            preview.shows("Withheld until 1 March 2031", "/lectures/b/")
            clock.set("2031-03-08T00:00:00+00:00")
            for path in ("/lectures/a/", "/lectures/b/", "/lectures/"):
                wait_until(lambda path=path: "ithheld until" not in preview.get(path)[1])
            preview.shows("36 is the answer")
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=30)


def test_what_is_withheld_is_still_guarded_and_checked(course):
    block = "```python\nprint(open('../n.txt').read())\n```\n"
    course.write("n.txt", "1")
    course.lecture(f"---\nsolutions: false\n---\n::: solution\n{block}:::\n")
    course.lecture(f"---\nrelease: 2999-01-01\n---\n{block}", "b")
    course.passes("pin")
    course.write("n.txt", "2")
    course.edit("lectures/a.md", "```\n:::", "```\n[Gone](gone.csv)\n:::")
    course.lecture("[Nowhere](b.md#nothing)", "c")
    output = course.fails("build")
    assert "lectures/a.md:5: this block's output drifted" in output
    assert "lectures/a.md:8: lectures/gone.csv does not exist" in output
    assert "lectures/b.md:4: this block's output drifted" in output
    assert "lectures/c.md:1: b has no anchor #nothing" in output


def test_the_tally_leaves_out_withheld_solutions_and_nothing_else(course):
    block = "```python\n#| layout-ncol: 2\ndisplay(Dot(), Dot())\n```\n"
    dot = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
    course.lecture(
        "---\nsolutions: false\n---\n```python\nclass Dot:\n"
        f'    def _repr_svg_(self): return "{dot}"\n```\n\n{block}\n::: solution\n{block}:::'
    )
    course.publish()
    assert "2 figures." in course.page()


def test_a_slide_that_shows_a_withheld_table_says_when_it_will_come(course):
    slide = "\n    ::: slide\n    @tbl-answer @tbl-after\n    :::\n"
    lecture = EXERCISE.replace("title: Week one", "slides: true").replace("2031", "2999")
    course.lecture(lecture.rstrip(" ") + slide)
    course.lecture(LATER, "b")
    course.publish()
    deck = course.read("build/lectures/a/slides.html").replace("\xa0", " ")
    after_the_table = deck.split("After", 1)[1]
    assert re.search(
        r"(?s)>Table 1</p><p>It will be published on 8 March 2999\..*After", after_the_table
    )
    assert "is the answer" not in deck


def test_a_slip_that_would_publish_an_answer_is_an_error(course):
    slips = {
        "::: {.solution hidden=true}\nA\n:::": "1: `hidden=` does not withhold a solution",
        "::: {.callout-tip .solutions}\nA\n:::": "1: unknown container `solutions`",
        "---\nsolution: false\n---": "2: unknown key `solution`",
        "---\nrelease:\n---": "2: `release` has no value",
        "---\nsolutions: ~ # to do\n---": "2: `solutions` has no value",
        "<!-- Week 2 -->\n---\nrelease: 2031-03-01\n---": "3: this front matter would be published",
        "---\nsolutions: later\n---": "2: `solutions` cannot be `later`",
        "---\nrelease: 2031-03-01 09:00\n---": "2: `release` cannot be `2031-03-01 09:00`",
        "---\nrelease: 1 March 2031 9am\n---": "2: `release` cannot be `1 March 2031 9am`",
        "---\nrelease: 03/04/2031\n---": "2: `release` cannot be `03/04/2031`",
    }
    for number, text in enumerate(slips):
        course.lecture(text, f"slip{number}")
    output = course.fails("build")
    for number, message in enumerate(slips.values()):
        assert f"lectures/slip{number}.md:{message}" in output


STRAY_ANSWERS = {
    "::: {.answer}\nA\n:::": "1: marking this container `answer` does not withhold it",
    "::: sol\nA\n:::": "1: marking this container `sol`",
    "::: {.callout-tip .teacher-only}\nA\n:::": "1: marking this container `teacher`",
    "## Part b {.solution}": "1: marking this heading `solution`",
    "It is [4]{.solution}.": "1: marking this span `solution`",
    "```{.python .solution}\n4\n```": "1: marking this listing `solution`",
    "```python\n#| tags: [solution]\nx = 4\n```": "2: marking this block `solution`",
    "<p>Try.</p>\n<div class='box solution'>A</div>": "2: marking this HTML `solution`",
    "<details>\n<summary><b>Show answer</b></summary>A</details>": "2: `Show answer` is only",
    "::: {.callout-tip collapse=true}\n## Solution 2\nA\n:::": "1: `Solution 2` is only folded",
    "::: panel-tabset\n## Task\n## Solution\nA\n:::": "3: `Solution` is only folded",
    "::: exercise\nTry.\n\n    ::: solution\n    A\n    :::\n:::": "4: this opens no solution",
    "Try.\n    ::: {#sol-a}\n    A\n    :::": "2: this opens no solution",
    ":: solution\nA\n::": "1: this opens no solution",
    "??? solution\n    A": "1: this opens no solution",
}
NO_STRAY_ANSWERS = """
## Solution

Write `::: solution`, or `<div class="solution">`. <!-- <p class="answer"> -->

::: {.callout-note .solid collapse=true title="Solutions of the heat equation"}
```text
::: solution
```
:::
"""


def test_an_answer_that_is_no_solution_is_an_error_only_where_solutions_are_withheld(course):
    withheld = "---\nsolutions: false\n---\n"
    for number, text in enumerate(STRAY_ANSWERS):
        course.lecture(withheld + text, f"stray{number}")
    together = "\n\n".join(STRAY_ANSWERS)
    course.lecture(together, "open")
    course.lecture(f"{withheld}{NO_STRAY_ANSWERS}\n::: solution\n{together}\n:::", "inside")
    output = course.fails("build")
    for number, error in enumerate(STRAY_ANSWERS.values()):
        line, message = error.split(":", 1)
        assert f"lectures/stray{number}.md:{int(line) + 3}:{message}" in output
    assert f"{len(STRAY_ANSWERS)} problems." in output


def test_the_teachers_copy_stays_out_of_the_students_site(course):
    course.lecture("---\nsolutions: false\n---\n::: solution\n# Forty-two\n:::")
    course.passes("build", "--out", "public")
    assert not any(b"Forty" in content for content in course.site("public").values())
    for out in ((), ("--out", "build/"), ("--out", "build/t"), ("--out", "public/t")):
        assert "Give --out another folder" in course.fails("build", "--solutions", *out, status=2)
    assert not (course.root / "build").exists()
    course.passes("build", "--solutions", "--out", "mine")
    assert "Forty-two" in course.read("mine/lectures/a/index.html")
    assert course.read("mine/.gitignore") == "*\n"


def test_the_workflow_publishes_every_day():
    workflow = yaml.safe_load((REPOSITORY / ".github/workflows/publish.yml").read_bytes())
    (schedule,) = workflow[True]["schedule"]  # YAML reads the key `on` as true
    assert schedule["cron"].split()[1:] == ["0", "*", "*", "*"]
