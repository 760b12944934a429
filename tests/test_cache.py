"""A lecture runs again whenever its result could differ, and not otherwise."""

import os
import py_compile
import random
import re
import shutil
import sqlite3
import sys
import venv

import pytest
from conftest import REPOSITORY, wait_until

from standarderror.generator.run.environment import GENERATOR, affects_results


def lecture(code):
    return f"# A\n\nSome prose.\n\n```python\n{code}\n```\n"


def sneak(file, old, new):
    """An edit that keeps size and modification time."""
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert file.stat().st_size == before.st_size


def assert_cached(course, **options):
    assert "(0 ran)" in course.passes("build", **options)


CHILD = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', {!r}]);"
READERS = {
    "an indirect import": ("import outer\nprint(outer.inner.value)", "inner.py"),
    "a dynamic import": ("print(__import__('in' + 'ner').value)", "inner.py"),
    "open": ("print(open('data.csv').read())", "lectures/data.csv"),
    "numpy": ("import numpy\nprint(numpy.loadtxt('da' + 'ta.csv'))", "lectures/data.csv"),
    "native code": (
        "import polars\nprint(polars.scan_csv('d*.csv', has_header=False).collect().item())",
        "lectures/data.csv",
    ),
    "ctypes": (
        "import ctypes\nlibc, b = ctypes.CDLL(None), ctypes.create_string_buffer(9)\n"
        "libc.read(libc.open(b'da' + b'ta.csv', 0), b, 4)\nprint(b.value)",
        "lectures/data.csv",
    ),
    "a shell": ("import os\nos.system('cat d*.csv');", "lectures/data.csv"),
    "a shell, of Markdown": ("import os\nos.system('cat ../notes.md');", "notes.md"),
    "a child's import": (
        CHILD.format("import sys; sys.path.append('..'); import inner; print(inner.value)"),
        "inner.py",
    ),
    "a file outside": ("print(open('../../out' + 'side.txt').read())", "../outside.txt"),
    "a child, outside": (
        CHILD.format("print(open('../../out' + 'side.txt').read())"),
        "../outside.txt",
    ),
    "a fork, outside": (
        "import multiprocessing\ndef read(name): return open(name + 'side.txt').read()\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    print(pool.map(read, ['../../out']))",
        "../outside.txt",
    ),
}


@pytest.mark.parametrize(("code", "path"), READERS.values(), ids=READERS)
def test_an_edit_that_keeps_size_and_time_is_noticed(course, code, path):
    course.write("outer.py", "import inner\n")
    py_compile.compile(course.write("inner.py", "value = 1111\n"))
    for data in ("lectures/data.csv", "../outside.txt", "notes.md"):
        course.write(data, "1111\n")
    course.lecture(lecture(code))
    course.publish()
    assert_cached(course)
    sneak(course.root / path, "1111", "2222")
    assert "2222" in course.fails("build")


PROBES = {
    "os.path.exists": ("import os\nprint(os.path.exists('new.py'))", "lectures/new.py"),
    "Path.is_file": ("import pathlib\nprint(pathlib.Path('x').is_file())", "lectures/x"),
    "glob": ("import glob\nprint(glob.glob('../data/*'))", "data/b"),
    "Path.glob": ("import pathlib\nprint(list(pathlib.Path('../data').glob('b')))", "data/b"),
    "a size": ("import os\nprint(os.path.getsize('../data/a'))", "data/a"),
    "a scan": ("import os\nprint([f.stat().st_size for f in os.scandir('../data')])", "data/a"),
    "a failed open": ("try: open('x'); print(1)\nexcept OSError: print(0)", "lectures/x"),
    "a failed import": ("try: import extra; print(1)\nexcept ImportError: print(0)", "extra.py"),
    "a nearer module": ("import far\nprint(dir(far))", "lectures/far.py"),
    "a hidden standard module": ("import string\nprint(len(dir(string)))", "string.py"),
}


@pytest.mark.parametrize(("code", "path"), PROBES.values(), ids=PROBES)
def test_what_was_looked_for_is_noticed_when_it_appears(course, code, path):
    course.write("data/a", "")
    course.write("far.py", "")
    course.lecture(lecture(code))
    course.publish()
    assert_cached(course)
    course.write(path, "appeared = 1\n")
    assert "lectures/a.md:" in course.fails("build")


def test_a_database_is_noticed(course):
    database = sqlite3.connect(course.root / "lectures" / "d.db", isolation_level=None)
    database.execute("create table t as select 1111 as n")
    course.lecture(
        lecture("import sqlite3\nsqlite3.connect('d.db').execute('select n from t').fetchall()")
    )
    course.publish()
    database.execute("update t set n = 2222")
    database.close()
    assert "2222" in course.fails("build")


def test_only_variables_that_were_read_count_and_none_is_stored(course):
    course.lecture(lecture("import os\nprint(len(os.getenv('SECRET', '')))"))
    secret = {"SECRET": "hunter2-hunter2"}
    course.passes("pin", env=secret)
    assert_cached(course, env=secret | {"OTHER": "1"})
    assert not any(b"hunter2" in entry for entry in course.site(".standarderror").values())
    assert "the variable SECRET changed" in course.fails("build")


def test_a_package_version_and_the_interpreter_count(course, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env" / "bin" / "python"
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    ours = os.path.dirname(os.path.dirname(pytest.__file__))
    (packages / "ours.pth").write_text(f"import site; site.addsitedir({ours!r})")
    (packages / "gadget.py").write_text("value = 1")
    (packages / "gadget-1.0.dist-info").mkdir()
    course.lecture(lecture("import gadget\nprint(1)"))
    course.passes("pin", python=python)
    assert_cached(course, python=python)
    (packages / "gadget-1.0.dist-info").rename(packages / "gadget-1.1.dist-info")
    assert "the installed packages changed" in course.passes("build", python=python)
    (packages / "gadget.py").write_text("value = 22")
    assert "gadget.py changed" in course.passes("build", python=python)
    python.unlink()
    shutil.copy(os.path.realpath(sys.executable), python)
    assert "the interpreter changed" in course.passes("build", python=python)


def test_only_the_code_that_results_pass_through_runs_lectures_again(course, tmp_path):
    package = tmp_path / "copy" / "standarderror"
    shutil.copytree(REPOSITORY / "standarderror", package)
    shutil.copytree(REPOSITORY / "templates", package.parent / "templates")
    env = {"PYTHONPATH": str(package.parent)}

    def build_after_adding(line, file):
        with open(package / "generator" / file, "a") as source:
            source.write(line + "\n")
        return course.passes("build", env=env)

    course.lecture(lecture("x = 1"))
    course.passes("build", env=env)
    assert "(0 ran)" in build_after_adding("# A comment.", "site/feeds.py")
    assert "standarderror changed" in build_after_adding("# A comment.", "kernel/steps.py")
    before = course.site(".standarderror")
    assert "(0 ran)" in build_after_adding("# A comment.", "pins/__init__.py")
    assert course.site(".standarderror") != before  # the verdict and the page were made again


def test_the_code_that_makes_results_imports_nothing_outside_a_runs_identity():
    pattern = r"from standarderror\.generator\.([\w.]+) import \(?\s*(\w+)"
    reached = [*GENERATOR.glob("kernel/**/*.py"), *GENERATOR.glob("run/**/*.py")]
    for file in reached:
        assert affects_results(file.relative_to(GENERATOR).as_posix())
        # A kind of output holds a result, and imports more only in order to compare it.
        source = "" if file.stem == "kind" else file.read_text(encoding="utf-8")
        for module, member in re.findall(pattern, source):
            path = GENERATOR / module.replace(".", "/")
            path = path / f"{member}.py" if path.is_dir() else path.with_suffix(".py")
            reached += [path] * (path not in reached)


def test_edits_that_cannot_change_a_result_run_nothing(course):
    course.write("other.py", "value = 1")
    course.lecture(lecture("import other"), "b")
    course.lecture(
        lecture(
            "#| fig-cap: One\n#| fig-alt: A line\nimport inspect, warnings\n"
            "import matplotlib.pyplot as plt\ndef f(): ...\n"
            "warnings.warn(inspect.getsource(f))\nplt.plot([1, 2])"
        )
    )
    assert "lectures/a.md:11: warning: UserWarning" in course.publish()
    course.edit("lectures/a.md", "Some prose.", "More\nprose.")
    course.edit("lectures/a.md", "fig-cap: One", "fig-cap: Two\n#| code-fold: true")
    course.write("templates/404.html", "Gone")
    course.write("unrelated.py", "")
    course.write("lectures/unrelated.csv", "")
    output = course.passes("build")
    assert "(0 ran)" in output
    assert "lectures/a.md:13: warning: UserWarning" in output
    assert "Two" in course.page()
    course.write("other.py", "value = 2")
    output = course.passes("build")
    assert "running lectures/b.md: other.py changed" in output
    assert "(1 ran)" in output


def test_a_look_at_the_lecture_is_no_dependence_on_its_prose(course):
    codes = [
        "import pathlib\nx = pathlib.Path(__file__).resolve().parent",
        "import pathlib\nx = [each.is_file() for each in pathlib.Path().iterdir()]",
        "import traceback\ntraceback.print_stack(limit=1)",
    ]
    for slug, code in enumerate(codes):
        course.lecture(lecture(code), slug)
    course.passes("build")
    for slug in range(len(codes)):
        course.edit(f"lectures/{slug}.md", "Some prose.", "More\n\nprose.")
    assert_cached(course)


def test_a_question_about_the_machine_is_no_dependence_on_the_course(course):
    course.lecture(lecture("import platform\nx = platform.processor()"))
    course.passes("build")
    course.write("unrelated.py", "")
    assert_cached(course)


def test_saved_figures_and_a_log_do_not_outdate_the_run_that_wrote_them(course):
    course.write("../log", "")
    code = (
        "import os, matplotlib.pyplot as plt\nos.system('true')\nplt.plot([1, 2])\n"
        "plt.savefig('a.pdf'); plt.savefig('a.svg'); plt.close()\n"
        "open('../../log', 'a').write('x');"
    )
    course.lecture(lecture(code) + "\n[PDF](a.pdf), [SVG](a.svg)\n")
    course.publish()
    assert_cached(course)


def test_what_another_lecture_imports_does_not_show(course):
    course.lecture(lecture("import matplotlib.pyplot"), "a")
    course.lecture(lecture("import matplotlib\nhasattr(matplotlib, 'pyplot')"), "b")
    course.publish("--jobs", 1)
    course.passes("check", "b")


@pytest.mark.parametrize("ending", ["md", "qmd", "markdown"])
def test_prose_is_no_data_even_where_tracking_is_blind(course, ending):
    path = f"lectures/a.{ending}"
    course.write(path, lecture("import os\nos.system('true');"))
    course.publish()
    course.edit(path, "Some prose.", "Other prose.")
    assert_cached(course)


def test_printed_line_numbers_follow_the_prose(course):
    course.lecture(lecture("import traceback\nprint(traceback.format_stack(limit=1)[0])"))
    course.publish()
    course.edit("lectures/a.md", "Some prose.", "More\nprose.")
    assert "line 8" in course.fails("build")


def test_a_linked_file_is_written_again_when_it_is_gone(course):
    course.lecture(lecture("open('t.csv', 'w').write('1');") + "\n[table](t.csv)\n")
    course.publish()
    assert_cached(course)
    (course.root / "lectures" / "t.csv").unlink()
    assert "(1 ran)" in course.passes("build")


def test_a_file_edited_during_the_run_leaves_no_wrong_entry(course):
    data = course.write("lectures/n.txt", "1")
    code = """
import os, time
file = open('n.txt')
open('../../opened', 'w').close()
while os.system('test -e ../../go' + 'on'): time.sleep(0.01)
print('read', file.read())"""
    course.lecture(lecture(code))
    with course.start("build") as build:
        wait_until((course.root / "../opened").exists)
        data.write_text("2")
        course.write("../goon", "")
        assert "read 2" in build.communicate()[0]
    data.write_text("1")
    assert "read 1" in course.fails("build")


def test_check_trusts_no_cache_and_corrects_it(course):
    course.write("__pycache__/unseen", "1")  # no file in such a folder is tracked
    course.lecture(lecture("print(open('../__pycache__/unseen').read())"))
    course.publish()
    course.write("__pycache__/unseen", "2")
    assert_cached(course)
    course.fails("check")
    course.fails("build")
    course.publish()


def test_pin_runs_an_unchanged_lecture_only_when_it_is_named(course):
    course.lecture(lecture("print(1)"))
    course.publish()
    assert "running" not in course.passes("pin")
    assert "running" in course.passes("pin", "a")


def test_entries_of_removed_lectures_are_pruned(course):
    course.lecture(lecture("x = 1"))
    course.passes("build")
    alone = course.site(".standarderror").keys()
    extra = course.lecture(lecture("x = 2"), "b")
    course.passes("build")
    assert course.site(".standarderror").keys() > alone
    extra.unlink()
    course.passes("build")
    assert course.site(".standarderror").keys() == alone


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_the_cached_build_equals_a_fresh_one(course, tmp_path, seed):
    rng = random.Random(seed)
    codes = [
        "import shared\nprint(shared.value)",
        "print(open('n.txt').read())",
        "import os\nprint(sorted(os.listdir('../data')))",
        "try: from optional import value\nexcept ImportError: value = 0\nprint(value)",
    ]

    def write_lecture(slug):
        front = f"---\ntitle: T{rng.randrange(3)}\ndraft: {rng.random() < 0.2}\n---\n"
        prose = "Words.\n\n" * rng.randrange(3) + "![A dot](dot.svg)\n\n"
        course.lecture(f"{front}{prose}```python\n{rng.choice(codes)}\n```\n", slug)

    def toggle(path, text):
        file = course.root / path
        file.unlink() if file.exists() else course.write(path, text)

    def damage(folder):
        if files := sorted(course.site(folder).keys() - {".standarderror-files"}):
            file = course.root / folder / rng.choice(files)
            file.unlink() if rng.random() < 0.5 else file.write_bytes(file.read_bytes()[:-9])

    edits = [
        lambda: course.write("shared.py", f"value = {rng.randrange(9)}"),
        lambda: course.write("lectures/n.txt", str(rng.randrange(9))),
        lambda: course.write("lectures/dot.svg", f"<svg><!--{rng.randrange(9)}--></svg>"),
        lambda: course.write(f"data/{rng.randrange(9)}", ""),
        lambda: write_lecture(rng.choice("abc")),
        lambda: toggle("optional.py", "value = 1"),
        lambda: toggle("templates/404.html", "Gone"),
        lambda: toggle("pyproject.toml", '[tool.standarderror]\nbase-url = "https://a.example"'),
        lambda: damage(".standarderror"),
        lambda: damage("build"),
    ]
    for edit in edits[:4]:
        edit()
    course.lecture("# Always there", "z")
    for slug in "abc":
        write_lecture(slug)
    course.publish()
    for step in range(4):
        for edit in rng.sample(edits, 3):
            edit()
        fresh = tmp_path / f"fresh{step}"
        shutil.copytree(
            course.root, fresh, ignore=shutil.ignore_patterns("build", ".standarderror")
        )
        status = course.run("build").status
        assert course.run("build", "--root", fresh).status == status
        if status:
            course.publish()
            course.publish("--root", fresh)
        assert course.site() == course.site(fresh / "build")
