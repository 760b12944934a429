"""`vary`: what it shifts, what it reports, and what it leaves alone."""

import os
import re
import signal
import tomllib

import pytest
from browser import chromium, page, served  # noqa: F401
from conftest import TemporaryCourse, wait_until
from playwright.sync_api import expect
from test_browser import violations

SOURCES = {
    "default_rng": "default_rng({}).random()",
    "list": "default_rng([{}, 1]).random()",
    "spawned": "default_rng(np.random.SeedSequence({}).spawn(2)[1]).random()",
    "SFC64": "np.random.Generator(np.random.SFC64({})).random()",
    "key": "np.random.Generator(np.random.Philox(key={})).random()",
    "RandomState": "np.random.RandomState({}).rand()",
    "array": "np.random.RandomState(np.array([{}, 2])).rand()",
    "global": "(seed({}), np.random.rand())[1]",
    "random": "(random.seed({}), random.random())[1]",
    "text": "random.Random('s{}').random()",
    "scipy": "stats.norm.rvs(random_state={})",
    "pandas": "pd.Series(range(10**6)).sample(random_state={}).iloc[0]",
    "sklearn": "sklearn.utils.shuffle(range(1000), random_state={})[:5]",
    "study": "study(helper.draw)({})",
    "worker": "pool.apply(helper.draw, [{}])",
}
SET_UP = """
```python
import multiprocessing, random
import numpy as np, pandas as pd, sklearn.utils
from numpy.random import default_rng, seed
from scipy import stats
from standarderror.study import study
import helper

pool = multiprocessing.get_context("spawn").Pool(1)
```
"""


def findings(course, kind, slug="a"):
    found = tomllib.loads(course.read(f"lectures/{slug}.seeds.toml"))
    return {each["expression"]: each for each in found.get(kind, [])}


HELPER = "import numpy\ndef draw(seed): return numpy.random.default_rng(seed).random()"


def test_every_seed_is_shifted_and_equal_seeds_stay_equal(course):
    course.write("lectures/helper.py", HELPER)
    pairs = [(code.format(5), code.format(6)) for code in SOURCES.values()]
    uses = (f'`{{python}} {one}` [a]{{check="{one} == {one} != {two}"}}' for one, two in pairs)
    alike = '[b]{check="helper.draw([5, 0]) == helper.draw(5) == pool.apply(helper.draw, [5])"}'
    course.lecture(SET_UP + "\n\n".join([*uses, alike]))
    course.passes("pin")
    pins = tomllib.loads(course.read("lectures/a.pins.toml"))["value"]
    assert "warning" not in course.passes("vary", "--runs", 2)
    values = findings(course, "value")
    for pin in pins:
        assert len({pin["text"], *values[pin["expression"]]["texts"]}) == 3, pin
    assert [each["held"] for each in findings(course, "claim").values()] == [2] * (len(pins) + 1)
    assert len(pins) == len(SOURCES)


LUCK = """
# Luck

```python
import random
from pathlib import Path
from helper import SIZE

rng = random.Random(0)
share = sum(rng.random() < 0.5 for _ in range(SIZE)) / SIZE
wins = sum(random.Random(n).random() < 2 for n in range(9))
rare = 40 + random.Random(2172).random() ** 200 * 9
assert not Path("scratch").exists()
if share != 0.37:
    Path("scratch").mkdir()
    for file in ("kept.txt", "../../outside/kept.txt"):
        Path(file).write_text("overwritten")
```

Heads came up in `{python} share:.2%` of tosses,
[fewer than half]{check="share < 0.5"} but
[some]{check="share > 0.1"}. We won
[every game]{check="wins == 9"}, and
[the size is even]{check="SIZE % 2 == 0"}. A rare draw gave
`{python} rare:.1f`.
"""


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    course = TemporaryCourse(tmp_path_factory.mktemp("luck") / "course")
    course.write("lectures/helper.py", "SIZE = 100\n")
    course.write("lectures/kept.txt", "mine")
    course.write("../outside/kept.txt", "mine")
    course.lecture(LUCK)
    course.publish()
    pins = course.read("lectures/a.pins.toml")
    report = course.passes("vary", "--runs", 8)
    assert course.read("lectures/a.pins.toml") == pins
    assert "running" not in course.passes("build")
    return course, report


def test_the_report_tells_results_from_luck(varied):
    course, report = varied
    shares = [float(text[:-1]) for text in findings(course, "value")["share:.2%"]["texts"]]
    held, seed = sum(each < 50 for each in shares), next(n for n, s in enumerate(shares) if s >= 50)
    assert 0 < held < 7
    assert f"lectures/a.md:20: warning: this claim held for {held} of 8 other seeds" in report
    assert f"seed {seed + 1}: share = {shares[seed] / 100}" in report
    assert f"{min(shares):.2f}% to {max(shares):.2f}%" in report and "2 digits are noise" in report
    assert "held for 8 of 8 other seeds: the claim on line 21" in report
    assert "on the same values each time: the claim on line 22" in report
    assert "no shifted seed reached the claim on line 23" in report
    assert "lectures/a.md:24: warning: the pinned value is an outlier" in report
    assert f"this claim held for {held} of 8 other seeds" in course.page()


def test_no_file_of_the_authors_changes(varied):
    course, _ = varied
    assert course.read("lectures/kept.txt") == course.read("../outside/kept.txt") == "mine"
    assert not (course.root / "lectures/scratch").exists()


def test_readers_see_the_findings(varied, page):  # noqa: F811
    with served(varied[0].root / "build") as url:
        page.goto(f"{url}lectures/a/")
        marks = "all => all.map(each => getComputedStyle(each, '::after').content)"
        lucky, *others = page.locator(".claim").evaluate_all(marks)
        assert re.fullmatch(r'"\d/8"', lucky) and set(others) == {'""'}
        panel = page.locator(".provenance")
        page.locator(".claim").last.click()
        expect(panel).to_contain_text("No shifted seed reached this result")
        page.keyboard.press("Escape")
        page.locator(".value").first.click()
        expect(panel).to_contain_text("For 8 other seeds it ran from")
        expect(panel.locator("circle")).to_have_count(8)
        assert violations(page) == []


@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        ("a.md", "Heads came up in", "A new\n\nparagraph. Tails lost, in", ""),
        ("a.md", "[some]", "[in this sample, a few]", ""),
        ("helper.py", "\n", "\r\n", ""),
        ("a.md", "share > 0.1", "share > 0.2", "its code changed"),
        ("a.md", "< 2 for", "< 3 for", "its code changed"),
        ("helper.py", "100", "10 * 10", "lectures/helper.py changed"),
        ("a.seeds.toml", 'pins = "', 'pins = "0', "its pins changed"),
        ("a.seeds.toml", "held = 8", "held = 9", "cannot be read"),
        ("a.seeds.toml", "held = 8", "<<<<<<< ours\nheld = 8\n=======", "has a merge conflict"),
        ("a.seeds.toml", "share < 0.5", "share < 0.6", "the file's entries changed"),
        ("a.seeds.toml", "format = 1\nruns = 8", "format = 1\nruns = 2", "more runs than"),
    ],
)
def test_findings_outlive_edits_to_prose_only(varied, path, old, new, cause):
    course, _ = varied
    before = course.read(f"lectures/{path}")
    course.edit(f"lectures/{path}", old, new)
    try:
        output, html = course.passes("build"), course.page()
    finally:
        course.write(f"lectures/{path}", before.encode())
    assert cause in output and ("left off the page" in output) == bool(cause)
    assert ("other seeds" in html) == (not cause)


def test_errors_and_foreign_generators_are_named(course):
    course.write("lectures/torch.py", "def rand(): return 0.25")
    course.lecture(f"""
        ```python
        import random, torch
        x = random.Random(0).random()
        ```
        [small]{{check="torch.rand() < 0.5"}}
        ```python
        if x != 0.8444218515250481:
            open({str(course.write("notes.txt", "mine"))!r}, "w")
        ```
        [big]{{check="x > 0"}}
        """)
    course.passes("pin")
    report = course.passes("vary", "--runs", 2)
    assert "a.md:8: warning: under seeds 1, 2: PermissionError: vary does not overwrite" in report
    assert "standarderror vary a --seed 1" in report and course.read("notes.txt") == "mine"
    assert "a.md:2: warning: the seeds of torch cannot be shifted" in report
    assert "held for" not in report
    assert "a.md:8: PermissionError" in course.fails("vary", "a", "--seed", 1)
    course.passes("build")
    assert (
        "The seeds of torch were not shifted" in course.page() and "held for" not in course.page()
    )


def test_no_run_adds_to_a_file_of_the_authors(course):
    results = course.write("results.csv", "")
    code = f"import random\nopen({str(results)!r}, 'a').write('row');"
    course.lecture(f"```python\n{code}\n```\n`{{python}} random.Random(0).random()`")
    assert "vary does not overwrite or extend" in course.run("vary", "--runs", 2).output
    assert course.read("results.csv") == ""


def test_an_interrupted_run_keeps_what_it_finished(course, tmp_path):
    log, gate = tmp_path / "log", tmp_path / "gate"
    course.lecture(f"""
        ```python
        import os, random, time
        with open({str(log)!r}, "a") as log:
            log.write("x")
        while os.path.getsize(log.name) == 3 and not os.path.exists({str(gate)!r}):
            time.sleep(0.01)
        ```
        `{{python}} random.random()`
        """)
    with course.start("vary", "--runs", 4, "--jobs", 1) as process:
        wait_until(lambda: log.exists() and log.read_text() == "xxx")
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in process.communicate()[0]
    gate.touch()
    assert "not all of its values are pinned" in course.passes("vary", "--runs", 4)
    assert log.read_text() == "x" * 5
    resumed = course.read("lectures/a.seeds.toml")
    course.passes("vary", "--runs", 4, env={"STANDARDERROR_START": "spawn", "PYTHONUNUSED": "1"})
    assert (log.read_text(), course.read("lectures/a.seeds.toml")) == ("x" * 9, resumed)


def test_a_timing_or_a_constant_beside_something_random_is_unreached(course):
    course.write("lectures/helper.py", "import random\nSIZE, rng = 100, random.Random(1)\n")
    course.lecture("""
        ```python
        import time
        import numpy.random
        ```
        [late]{check="time.time_ns() > 0"} [drawn]{check="numpy.random.rand(312).max() < 1"}
        ```python
        from helper import SIZE, rng
        import random
        table = {"age": 3}
        table["wins"] = int(random.Random(0).random() < 1)
        table["more"] = 4
        ```
        [young]{check="table['age'] < 5"} [won]{check="table['wins'] == 1"}
        [even]{check="SIZE % 2 == 0"} [small]{check="rng.random() < 1"}
        """)
    course.passes("vary", "--runs", 2)
    reach = {source: each["reach"] for source, each in findings(course, "claim").items()}
    assert (
        reach.pop("rng.random() < 1") == reach.pop("numpy.random.rand(312).max() < 1") == "varied"
    )
    assert reach.pop("table['wins'] == 1") == "steady"
    assert list(reach.values()) == ["unreached"] * 3


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a worker inherits a state only by a fork")
def test_a_worker_keeps_the_global_state_that_the_code_seeded(course):
    course.lecture("""
        ```python
        import multiprocessing, random
        import numpy as np

        def draw(): return np.random.rand(), random.random()
        def seed(): np.random.seed(3), random.seed(3)
        def in_worker(*initializer):
            with multiprocessing.get_context("fork").Pool(1, *initializer) as pool:
                return pool.apply(draw)

        unseeded = in_worker()
        ```
        [drawn]{check="unseeded[0] < 1"}
        ```python
        initialized = in_worker(seed)
        seed()
        inherited, here = in_worker(), draw()
        ```
        [alike]{check="initialized == here and inherited[0] == here[0]"}
        """)
    course.passes("build")
    assert "held for 2 of 2 other seeds: the claims on lines" in course.passes("vary", "--runs", 2)


def test_findings_follow_a_file_beside_the_course_and_miss_a_renamed_lecture(course):
    course.write("../beside/limit.txt", "1")
    course.write("../beside/out.txt", "mine")
    course.lecture("""
        ```python
        import random
        from pathlib import Path

        x, out = random.Random(0).random(), Path("../../beside/out.txt")
        if x != 0.8444218515250481:
            out.write_text(str(x))
            x = float(out.read_text())
        limit = float(Path("../../beside/limit.txt").read_text())
        ```
        [small]{check="x < limit"}
        """)
    course.passes("vary", "--runs", 2)
    assert "seed 1 of 2" not in course.passes("vary", "--runs", 2)
    assert "warning" not in course.passes("build") and "held for 2 of 2" in course.page()
    course.write("../beside/limit.txt", "0.9")
    assert "../beside/limit.txt changed" in course.passes("build")
    assert "other seeds" not in course.page()
    (course.root / "lectures/a.md").rename(course.root / "lectures/b.md")
    assert "a.seeds.toml:1: warning: these findings have no lecture" in course.passes("build")
