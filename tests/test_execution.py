"""Real code works as it does in a script or a notebook, whether it is forked or spawned."""

import gzip
import sys
import textwrap

import pytest

from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.results import ClaimResult, ValueResult
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.instructions import instructions_of, present
from standarderror.generator.run.job import Job
from standarderror.generator.run.workers import LocalWorkers

HEAVY = frozenset({"numpy.random", "matplotlib.pyplot", "pandas"})


@pytest.fixture(scope="module", params=["fork", "spawn"])
def run(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("course").resolve()
    (root / "lectures").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANDARDERROR_START", request.param)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        workers = LocalWorkers(str(root), threads=1)

    def run(markdown, **settings):
        source, settings = Source("lectures/a.md", "a"), Settings(**settings)
        (root / source.path).write_bytes(markdown.encode())
        lecture = read_lecture(source, markdown.encode(), settings)
        assert not lecture.problems
        job = Job(source.path, instructions_of(lecture, settings), HEAVY)
        return present(lecture, workers.run(job, lambda: False, lambda _: None), {})

    run.root = root
    yield run
    workers.close()


def blocks(*codes):
    return "".join(f"```python\n{textwrap.dedent(code).strip()}\n```\n\n" for code in codes)


def shown(result):
    assert result.complete, result.problems
    outputs = [output for each in result.results.values() for output in each.outputs]
    return [each.text if isinstance(each, Text) else type(each) for each in outputs]


SHOWN = {
    "python, C and a child print in order": (
        """
        import ctypes, os, subprocess, sys
        print("one")
        ctypes.CDLL(None).printf(b"two\\n")
        subprocess.run([sys.executable, "-c", "print('three')"])
        os.write(1, b"four\\n")
        subprocess.run("echo five > /dev/stdout", shell=True)
        print("six")
        """,
        ["one\ntwo\nthree\nfour\nfive\nsix"],
    ),
    "much output arrives whole": ("print('é' * 300_000)", ["é" * 300_000]),
    "progress lines collapse": (
        "for n in (0, 50, 100): print(f'\\r{n}%', end='')\nprint('\\r\\nab\\bc')",
        ["100%\nac"],
    ),
    "colour is dropped": ("print('\\x1b[1;31mred\\x1b[0m \\x1b]0;title\\x07!')", ["red !"]),
    "bytes that are not text": ("import os; os.write(1, b'a\\xff\\x00b');", ["a\ufffdb"]),
    "a last expression": ("print('a')\n{'b': 1}", ["a", "{'b': 1}"]),
    "None and a semicolon show nothing": ("'é';  # quiet", []),
    "top-level await": ("import asyncio\nawait asyncio.sleep(0, 7)", ["7"]),
    "a task made before the await": (
        "import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 7))\nawait task",
        ["7"],
    ),
    "standard output can be set up again": (
        "import io, sys\nsys.stdout.reconfigure(encoding='utf-8')\n"
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)",
        ["1"],
    ),
    "asyncio.run": ("import asyncio\nasyncio.run(asyncio.sleep(0, 7))", ["7"]),
    "the name and the folder": (
        "import os; __name__, os.path.basename(os.getcwd())",
        ["('__main__', 'lectures')"],
    ),
    "paths are the course's": ("import os; print(os.path.abspath('x.csv'))", ["lectures/x.csv"]),
    "fixed surroundings": (
        "import shutil, sys, time\nsys.flags.hash_randomization, time.tzname[0], "
        "shutil.get_terminal_size()[0], sys.stdout.encoding",
        ["(0, 'UTC', 80, 'utf-8')"],
    ),
    "each show is a figure": (
        """
        import matplotlib
        matplotlib.use("Agg")
        from matplotlib.pyplot import hist, plot, show
        plot([1, 2]); show(); print("between"); plot([2, 1]); show(); show()
        hist([1, 2])
        """,
        [Figure, "between", Figure, Figure],
    ),
    "a figure as the last expression shows once": (
        "import matplotlib.pyplot as plt\nfigure, axes = plt.subplots()\nfigure",
        [Figure],
    ),
    "a figure made without pyplot": (
        "from matplotlib.figure import Figure\nf = Figure(); f.add_subplot().plot([1]); f",
        [Figure],
    ),
    "an expected error": ("#| error: true\nprint('a')\n{}['k']", ["a", "KeyError: 'k'"]),
    "an expected syntax error": ("#| error: true\n1 +", ["SyntaxError: invalid syntax"]),
    "standard error on request": (
        "#| stderr: true\nimport sys, warnings\nwarnings.warn('w')\nprint('e', file=sys.stderr)",
        ["UserWarning: w\ne"],
    ),
    "no output on request": ("#| output: false\nprint('a')", []),
}


@pytest.mark.parametrize(("code", "expected"), SHOWN.values(), ids=SHOWN)
def test_what_a_block_shows(run, code, expected):
    assert shown(run(blocks(code))) == expected


def test_definitions_work_with_pickle_inspect_joblib_and_multiprocessing(run):
    definitions = """
        from __future__ import annotations
        import dataclasses
        @dataclasses.dataclass
        class Point:
            x: Undefined
        def double(n):
            return 2 * n
        """
    uses = """
        import inspect, joblib, multiprocessing, pickle
        def later(a: AlsoUndefined): ...
        print(pickle.loads(pickle.dumps(Point(1))))
        print(inspect.getsource(double) + inspect.getsource(Point), end="")
        print(joblib.Parallel(2)(joblib.delayed(double)(n) for n in (1, 2)))
        with multiprocessing.Pool(2) as pool:
            print(pool.map(double, [3, 4]))
        """
    assert shown(run("Prose that isn't Python.\n\n" + blocks(definitions, uses))) == [
        "Point(x=1)\ndef double(n):\n    return 2 * n\n"
        "@dataclasses.dataclass\nclass Point:\n    x: Undefined\n[2, 4]\n[6, 8]"
    ]


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
@pytest.mark.parametrize(
    "use",
    [
        "context.Pool(2).map(double, [1])",
        "context.Pool(2, initializer=double).map(abs, [1])",
        # An executor that is dropped mid-call can deadlock early 3.12 and 3.13 (gh-125451).
        "with ProcessPoolExecutor(2, context) as pool: pool.submit(double, 1).result()",
    ],
)
def test_workers_that_cannot_have_a_blocks_function_fail_at_once(run, method, use):
    set_up = f"""
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor
        context = multiprocessing.get_context({method!r})
        def double(n): ...
        with context.Pool(1) as pool:
            print(pool.map(abs, [-3]))
        """
    result = run(blocks(set_up, use), timeout=60)
    assert result.results[0].outputs == (Text("stdout", "[3]"),)
    (error,) = [problem for problem in result.problems if not problem.warning]
    assert error.line == 11
    assert "`double` is defined in a block" in error.message


def test_lectures_share_no_state_and_no_random_numbers(run):
    code = """
        import random, numpy
        print(hasattr(numpy, "leak"), numpy.random.random())
        print(random.random())
        numpy.leak = 1
        """
    first, second = (shown(run(blocks(code)))[0].split() for _ in range(2))
    assert first[0] == second[0] == "False"
    assert first[1] != second[1]
    assert first[2] != second[2]


def test_the_authors_module_hides_one_that_is_already_loaded(run):
    module = run.root / "lectures" / "decimal.py"
    module.write_text("mine = True")
    try:
        assert shown(run(blocks("import decimal; decimal.mine"))) == ["True"]
    finally:
        module.unlink()


def test_a_file_left_open_is_written_out(run):
    assert run(blocks("log = open('open.txt', 'w'); log.write('kept');")).complete
    assert (run.root / "lectures" / "open.txt").read_text() == "kept"


def test_a_data_frame_shows_rows_that_its_repr_would_leave_out(run):
    code = "import pandas\npandas.DataFrame({'n': range(100), 'half': 0.5}).rename_axis('row')"
    (table,) = run(blocks(code)).results[0].outputs
    assert table == Table(
        (("row", "n", "half"),), tuple((str(n), str(n), "0.5") for n in range(100)), 1
    )


def test_polars_and_styled_frames_are_tables(run):
    result = run(
        blocks(
            "import polars\npolars.DataFrame({'a': [0.1 + 0.2, None]})",
            "import pandas\npandas.DataFrame({'a': [0.5]}).style.format('{:.0%}').hide()",
        )
    )
    assert [each.outputs for each in result.results.values()] == [
        (Table((("a",),), (("0.3",), ("null",))),),
        (Table((("a",),), (("50%",),)),),
    ]


def test_inline_values_are_f_string_fields(run):
    fields = ["x", "x:.1%", "x:.{n}f", "'a'!r", "n", "{'k': n}['k']:03d"]
    prose = " ".join(f"`{{python}} {field}`" for field in fields)
    result = run(blocks("x, n = 0.12345, 2") + prose, float_format=".3f")
    assert list(result.results.values())[1:] == [
        ValueResult(text) for text in ("0.123", "12.3%", "0.12", "'a'", "2", "002")
    ]


@pytest.mark.parametrize(
    ("condition", "operands"),
    [
        ("xs[0] > 2", (("xs[0]", "1"),)),
        ("all(a < b for a, b in zip(xs, xs[1:]))", (("a", "3"), ("b", "2"))),
        ("math.isclose(xs[0], sum(xs))", (("xs[0]", "1"), ("sum(xs)", "6"))),
    ],
)
def test_a_false_claim_keeps_the_values_that_it_compared(run, condition, operands):
    result = run(blocks("import math; xs = [1, 3, 2]") + f'[so]{{check="{condition}"}}')
    assert result.results[1] == ClaimResult(False, operands)


def test_a_repeated_warning_is_shown_once_at_its_line(run):
    code = "import warnings\nfor n in range(200):\n    warnings.warn(f'step {n}')"
    (problem,) = run(blocks(code)).problems
    assert (problem.line, problem.message, problem.warning) == (4, "UserWarning: step 0", True)


FAULTS = {
    "an exception": ("1 / 0", "ZeroDivisionError"),
    "a syntax error": ("def f(:", "SyntaxError"),
    "a late syntax error": ("return 1", "SyntaxError: 'return' outside function"),
    "input": ("input('name?')", "input()"),
    "sys.exit": ("raise SystemExit(0)", "sys.exit()"),
    "os._exit": ("import os; os._exit(0)", "exited with status 0"),
    "a crash": ("import ctypes; ctypes.string_at(0)", "crashed (SIGSEGV)"),
    "a kill": ("import os; os.kill(os.getpid(), 9)", "crashed (SIGKILL)"),
    "a timeout": ("while True: pass", "timed out after 1 s"),
    "endless output": ("while True: print('x' * 10_000)", "more than 10 MB"),
    "one huge print": ("print('x' * 11_000_000)", "more than 10 MB"),
    "endless recursion": ("(f := lambda: f())()", "RecursionError"),
}


@pytest.mark.skipif(sys.platform == "win32", reason="uses signals")
@pytest.mark.parametrize(("code", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_reported_at_its_line(run, code, message):
    result = run("Prose.\n\n" + blocks("x = 1", code, "print('never')"), timeout=1)
    (problem,) = (problem for problem in result.problems if not problem.warning)
    assert problem.line == 8
    assert message in problem.message + problem.advice
    assert not result.complete
    assert 2 not in result.results


def test_a_traceback_has_the_authors_frames_only(run):
    (run.root / "helper.py").write_text("import json\ndef load():\n    return json.loads('{')\n")
    (problem,) = run(blocks("import helper\nhelper.load()")).problems
    places = [detail.text for detail in problem.details if detail.text.startswith("at ")]
    assert places == ["at lectures/a.md:3", "at helper.py:3, in load"]


def test_every_bad_value_and_claim_is_reported(run):
    result = run('`{python} missing`\n[so]{check="[1]"}\n`{python} 1:zz`\n`{python} 2`\n')
    assert [problem.line for problem in result.problems] == [1, 2, 3]
    assert "must give True or False" in result.problems[1].message
    assert result.results == {3: ValueResult("2")}


def test_a_block_marked_as_an_error_must_raise(run):
    (problem,) = run(blocks("#| error: true\nx = 1")).problems
    assert "raised nothing" in problem.message


def test_open_files_and_exit_handlers_are_seen_to_as_in_a_script(run):
    (run.root / "diary.py").write_text("file = open('diary.txt', 'w')")
    code = """
        import atexit, diary, gzip, pathlib
        diary.file.write("a")
        packed = gzip.open("packed.gz", "wt")
        packed.write("b")
        last = "c"
        atexit.register(lambda: pathlib.Path("last.txt").write_text(last));
        """
    assert run(blocks(code)).complete
    folder = run.root / "lectures"
    assert (folder / "diary.txt").read_text() == "a"
    assert gzip.decompress((folder / "packed.gz").read_bytes()) == b"b"
    assert (folder / "last.txt").read_text() == "c"
