import re

import pytest

from standarderror import study

LIBRARY = """
    from standarderror import study

    SETTINGS = {"scale": 1}

    def helper(n):
        return n * SETTINGS["scale"] + int(open("offset.txt").read())

    @study
    def slow(n):
        open("../../calls", "a").write("x")
        return helper(n)
    """
LECTURE = """
    ```python
    import library
    n = 2
    ```

    Before: `{python} n`.

    ```python
    result = library.slow(n)
    ```

    ```python
    print("result", result)
    ```
    """


@pytest.fixture
def calls(course):
    course.write("library.py", LIBRARY)
    course.write("lectures/offset.txt", "0")
    course.lecture(LECTURE)
    log = course.write("../calls", "")
    return lambda: len(log.read_text())


def test_outside_a_build_a_study_is_a_plain_call():
    seen = []
    append = study(seen.append)
    append(1)
    append(1)
    assert seen == [1, 1]


def test_pin_reuses_a_study_once_two_computations_agree(course, calls):
    course.fails("build")
    assert calls() == 1
    course.publish()
    assert calls() == 2
    course.edit("lectures/a.md", "Before:", "More prose.\n\nNew `{python} n + 1`, before:")
    course.edit("lectures/a.md", '"result"', '"answer"')
    course.publish()
    assert "answer 2" in course.page()
    assert calls() == 2
    course.passes("check")
    assert calls() == 3


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("library.py", "n * SET", "n * 5 * SET", 10),
        ("lectures/offset.txt", "0", "7", 9),
        ("lectures/a.md", "n = 2", "n = 3", 3),
        ("lectures/a.md", "{python} n`", "{python} library.SETTINGS.update(scale=4) or n`", 8),
    ],
)
def test_whatever_could_change_a_study_runs_it_again(course, calls, path, old, new, expected):
    course.publish()
    course.edit(path, old, new)
    assert f"result {expected}" in course.fails("build")


def test_a_lecture_depends_on_what_its_reused_study_read(course, calls):
    course.publish()
    course.edit("lectures/a.md", "result)", "result)  # reuses the study")
    course.passes("build")
    course.write("lectures/offset.txt", "7")
    assert "result 9" in course.fails("build")


def in_a_block(body, call="f([1])"):
    return (
        "Prose.\n\n```python\nimport dataclasses, random, numpy\nfrom standarderror import study\n"
        f"@study\ndef f(xs):\n    {body}\nprint({call})\n```\n"
    )


def test_a_study_in_a_block_survives_moved_lines_and_a_later_error(course):
    log = course.write("../calls", "")
    body = (
        "open('../../calls', 'a').write('x'); return Row(sum(x for x in xs))\n"
        "@dataclasses.dataclass\nclass Row:\n    total: int"
    )
    course.lecture(in_a_block(body) + "\n```python\n1 / 0\n```\n")
    course.fails("build")
    course.lecture("More.\n\n" + in_a_block(body))
    assert "Row(total=1)" in course.fails("build")
    assert log.read_text() == "x"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("print('hello')", "prints"),
        ("xs.append(2)", "changes its arguments"),
        ("return random.random()", "advances global random state"),
        ("return numpy.random.rand()", "advances global random state"),
        ("return lambda: 1", "returns a value that cannot be pickled"),
    ],
)
def test_a_study_that_breaks_the_rules_is_an_error(course, body, message):
    course.lecture(in_a_block(body))
    assert f"lectures/a.md:9: the study f() {message}" in course.fails("pin")


def test_an_unseeded_study_cannot_be_pinned_from_the_cache(course):
    course.lecture(in_a_block("return numpy.random.default_rng().random()"))
    course.fails("build")
    course.fails("pin")
    course.fails("pin")
    assert not (course.root / "lectures" / "a.pins.toml").exists()


def test_a_study_that_changes_a_global_is_never_skipped(course):
    text = in_a_block("return rng.random()\nrng = numpy.random.default_rng(0)")
    course.lecture(text + "\n```python\nrng.random()\n```\n")
    course.publish()
    course.edit("lectures/a.md", "\nrng.random()", "\nrng.random()  # again")
    assert "runs every time" in course.passes("build")


def with_a_study(setup, body, options=""):
    return (
        f"Before: `{{python}} 1`.\n\n```python\n{options}import numpy as np\n"
        f"from standarderror import study\n{setup}\n@study\ndef f(a):\n"
        f"    open('../../ca' + 'lls', 'a').write('x')\n    {body}\nresult = f(a)\n```\n\n"
        "```python\nprint(1)\n```\n"
    )


HARMLESS = {
    "a data frame": (
        "import pandas as pd\na = pd.DataFrame({'x': [1.0, 2], 's': ['u', 'v']})\n"
        "a['y'] = a.x\na['t'] = pd.date_range('2020', periods=2)",
        "return a.groupby('s').x.mean(), a.values, a.T, a.set_index('t').resample('D').x.sum()",
    ),
    "a fitted estimator": (
        "from sklearn.neighbors import KNeighborsRegressor\n"
        "a = KNeighborsRegressor(1).fit(np.arange(90.0)[:, None], np.arange(90.0))",
        "return a.predict([[2.0]])",
    ),
    "a sparse matrix": (
        "from scipy.sparse import csr_matrix\na = csr_matrix(([1.0, 2], [1, 0], [0, 2, 2]))",
        "return a.max(), abs(a).sum()",
    ),
    "an object that fills a cache": (
        "from scipy.spatial import Delaunay\na = Delaunay([[0, 0], [1, 0], [0, 1.0]])",
        "return a.find_simplex([[0.1, 0.1]])",
    ),
    "a distribution": ("from scipy.stats import norm\na = norm(1)", "return a.mean(), norm.cdf(0)"),
    "flags": ("import enum\nE = enum.Flag('E', 'A B')\na = E.A", "return a | E.B"),
    "a cached property": (
        "import functools\nclass A:\n    v = functools.cached_property(lambda _: 1)\na = A()",
        "return a.v",
    ),
    "singledispatch": ("import functools\na = functools.singledispatch(abs)", "return a(1)"),
    "a set of classes": ("a = {None, *(type(n, (), {}) for n in 'ABCDEFGH')}", "return len(a)"),
    "a lock": ("import threading\na = threading.Lock()", "return a.locked()"),
    "a late import": ("import package\na = 1", "from package import part; return package.part.n"),
    "a global with an attribute's name": ("import time\na, real = 1, time.time()", "return a.real"),
    "packages that set themselves up": (
        "a = 1",
        "import statsmodels.api as sm; return sm.OLS([1, 2, 4], [1, 2, 3.0]).fit().params",
    ),
    "a setting that is put back": (
        "import pandas as pd, decimal\na = 1",
        "with pd.option_context('display.precision', 2): return decimal.Decimal(1) / 3",
    ),
    "a worker's warning": (
        "import joblib\na = lambda x: np.log(x)",
        "return joblib.Parallel(2)(joblib.delayed(a)(x) for x in (0, 1))",
    ),
}


def test_ordinary_studies_are_accepted_and_reused(course):
    log = course.write("../calls", "")
    course.write("package/__init__.py", "")
    course.write("package/part.py", "n = 1")
    for slug, (setup, body) in enumerate(HARMLESS.values()):
        course.lecture(with_a_study(setup, body), slug)
    assert "the study" not in course.passes("pin")
    log.write_text("")
    for slug in range(len(HARMLESS)):
        course.edit(f"lectures/{slug}.md", "print(1)", "print(2)")
        course.edit(f"lectures/{slug}.md", "{python} 1", "{python} 2")
    course.passes("pin")
    assert log.read_text() == ""


def test_every_real_change_to_an_argument_is_found(course):
    changes = [
        ("import pandas as pd\na = pd.DataFrame({'x': [1]})", "a.loc[0, 'x'] = 2"),
        ("from scipy.sparse import eye\na = eye(2).tocsr()", "a *= 2"),
        ("from sklearn.svm import SVR\na = SVR()", "a.fit([[0], [1]], [0, 1])"),
        ("a = np.zeros(2)", "a[0] = 1"),
        ("a = np.random.default_rng(0)", "a.random()"),
        ("class A: ...\na = A()", "a._seen = 1"),
        ("import sqlite3\na = sqlite3.connect(':memory:'), []", "a[1].append(1)"),
        ("a = (n for n in range(3))", "next(a)"),
    ]
    for slug, (setup, body) in enumerate(changes):
        course.lecture(with_a_study(setup, body), slug)
    assert course.fails("build").count("changes its arguments") == len(changes)


def test_a_study_with_an_effect_on_the_page_is_never_skipped(course):
    pyplot = "import matplotlib.pyplot as plt\na = 1\n"
    effects = [
        (pyplot, "plt.plot([1, 2]); plt.show()"),
        (pyplot + "plt.plot([3, 4])", "plt.plot([1, 2])"),
        (pyplot, "plt.rc('axes', grid=not plt.rcParams['axes.grid'])"),
        ("a = 1", "np.set_printoptions(precision=2)"),
        ("a = open('../../notes', 'w')\nlog, a = a, 1", "log.write('x')"),
    ]
    for slug, (setup, body) in enumerate(effects):
        course.lecture(with_a_study(setup, body), slug)
    assert course.fails("build").count("runs every time") == len(effects)


def test_a_study_that_changes_the_process_is_never_skipped(course):
    effects = [
        ("import pandas as pd", "pd.set_option('display.precision', 2)"),
        ("", "import pandas as pd; pd.options.display.max_rows = 3; import colorsys"),
        ("import pandas as pd", "pd.DataFrame.twice = lambda frame: frame * 2"),
        ("import polars as pl", "pl.Config.set_float_precision(2)"),
        ("import sklearn", "sklearn.set_config(transform_output='pandas')"),
        ("import warnings", "warnings.simplefilter('ignore')"),
        ("import os", "os.environ.pop('TZ')"),
        ("import sys", "sys.path.append('elsewhere')"),
        ("import sys", "sys.set_int_max_str_digits(9000)"),
        ("import decimal", "decimal.getcontext().prec = 3"),
        ("import logging", "logging.getLogger('x').setLevel(10)"),
        ("", "np.seterr(all='raise')"),
        ("import math", "math.pi = 3"),
        ("import math", "setattr(math, 'answer', 42)"),
        ("import calendar", "calendar.setfirstweekday(6)"),
        ("import mimetypes", "mimetypes.suffix_map['.x'] = '.y'"),
        ("import gettext", "gettext.textdomain('other')"),
    ]
    for slug, (setup, body) in enumerate(effects):
        course.lecture(with_a_study(f"{setup}\na = 1", body), slug)
    warned = re.findall(r"(\d+)\.md.*runs every time", course.fails("build"))
    assert [each for slug, each in enumerate(effects) if str(slug) not in warned] == []


def test_a_reused_study_gives_its_standard_error_again(course):
    log = course.write("../calls", "")
    body = "print('halfway', file=sys.stderr); warnings.warn('careful')"
    course.lecture(with_a_study("import sys, warnings\na = 1", body, "#| stderr: true\n"))
    course.publish()
    course.edit("lectures/a.md", "print(1)", "print(1)  # again")
    assert "(1 ran)" in course.passes("build")
    assert "UserWarning: careful\nhalfway" in course.page()
    assert log.read_text() == "xx"


def test_a_reused_study_leaves_its_imports_in_place(course):
    log = course.write("../calls", "")
    course.lecture(with_a_study("import xml\na = 1", "import xml.sax"))
    course.edit("lectures/a.md", "print(1)", "print(hasattr(xml, 'sax'))")
    course.publish()
    course.edit("lectures/a.md", "'sax'))", "'sax'))  # again")
    assert "(1 ran)" in course.passes("build")
    assert log.read_text() == "xx"
