"""Files that one lecture's code writes, and that it or another reads or links to."""

import re
import shutil

import pytest
from conftest import wait_until
from test_drift import block
from test_preview import Preview

WRITE = "open('f.csv', 'w').write('1');"
READ = "print(open('f.csv').read())"
IF_MISSING = f"import os\nif not os.path.exists('f.csv'):\n    {WRITE}"
DRAFT = "---\ndraft: true\n---\n"

# name: (the writer's code, the reader's code)
PAIRS = {
    "plain": (WRITE, READ),
    "missing": (IF_MISSING, READ),
    "caught": (f"try:\n    open('f.csv').read()\nexcept FileNotFoundError:\n    {WRITE}", READ),
    "tested": (WRITE, "import os\nprint(os.path.exists('f.csv'))"),
    "globbed": (WRITE, "import glob\nprint([open(f).read() for f in glob.glob('f.c*')])"),
    "module": ("open('f.py', 'w').write('x = 1');", "import f\nprint(f.x)"),
    "native": (WRITE, "import polars\nprint(polars.scan_csv('f.csv').collect().width)"),
    "removed": (f"import os\n{WRITE}\n{READ}\nos.remove('f.csv')",) * 2,
    "scratch": (f"{WRITE}\n{READ}", f"{WRITE}\n{READ}"),
}


def own_names(code, name):
    return re.sub(r"\bf(?=\.[cpx]|\n)", name, code)


def forget(course):
    shutil.rmtree(course.root / ".standarderror")


def conflicts(output):
    pattern = r"(?m)^lectures/(\w+)-r\.md:\d+: .* reads lectures/\1\.\w+, which .*/\1-w\.md writes"
    return set(re.findall(pattern, output))


@pytest.mark.parametrize("first", ["reader", "writer"])
def test_reading_what_another_lecture_writes_is_always_an_error(course, first):
    for name, (writer, reader) in PAIRS.items():
        course.lecture(block(own_names(writer, name)), f"{name}-w")
        course.lecture(block(own_names(reader, name)), f"{name}-r")
    if first == "writer":
        course.run("pin", *(f"{name}-w" for name in PAIRS))
    # One at a time and with no cache, lectures run in the order of their names.
    assert conflicts(course.fails("build", "--jobs", "1")) == set(PAIRS)
    assert conflicts(course.fails("build")) == set(PAIRS)
    forget(course)
    assert conflicts(course.fails("pin" if first == "reader" else "check")) == set(PAIRS)
    assert not list(course.root.glob("lectures/*-r.pins.toml"))


def test_a_part_of_the_course_is_checked_against_the_rest(course):
    course.lecture(block("NAME = 'f'\nopen(f'{NAME}.csv', 'w').write('1');"), "f-w")
    course.lecture("Words.\n\n" + block(f"x = 1\n{READ}"), "f-r")
    course.lecture("Neither.", "other")
    course.write("lectures/f.csv", "1")
    assert "f-r.md:5: lectures/f-r.md reads" in course.fails("check", "f-r")
    forget(course)
    assert conflicts(course.fails("check", "--shard", "2/3")) == {"f"}
    course.passes("check", "other")


def test_a_file_outside_the_course_is_shared_too(course, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "f.csv").write_text("0")
    course.lecture(block(WRITE.replace("f.csv", f"{outside.as_posix()}/f.csv")), "w")
    course.lecture(block(READ.replace("f.csv", f"{outside.as_posix()}/f.csv")), "r")
    # As a library does with a cache of its own.
    course.write("library.py", f"def load():\n    open(r'{outside}/kept', 'w').write('1')")
    course.lecture(block("import library\nlibrary.load()"), "fills")
    course.lecture(block(f"import os\nos.path.exists(p := r'{outside}/kept') and open(p);"), "uses")
    (outside / "kept").write_text("1")
    output = course.fails("pin")
    assert re.findall(r"(\w+)\.md reads .*f\.csv, which the code of lectures/w.md", output) == ["r"]
    assert "kept" not in output


def test_the_preview_reports_it(course):
    course.lecture(block(WRITE), "f-w")
    course.lecture(block(READ), "f-r")
    with course.start("serve", "--port", "0") as process:
        try:
            preview = Preview(process)
            wait_until(lambda: conflicts(preview.problems()))
        finally:
            process.terminate()


def test_what_lectures_may_share(course):
    course.write("lectures/data.csv", "1")
    course.write(
        "helper.py",
        "import os\ndef load():\n    if not os.path.exists('made.csv'):\n"
        "        open('made.csv', 'w').write('2')\n    return open('made.csv').read()\n"
        "def prepare():\n    open('data.csv', 'w').write('1')",
    )
    code = (
        "import helper, os, tempfile, urllib.request\nprint(helper.load())\n"
        "assert os.path.exists('data.csv')\npath = 'data.csv'\nprint(open(path).read())\n"
        "path = 'log.txt'\nopen('log.txt', 'w').write('unread')\n"
        "with tempfile.TemporaryDirectory() as d:\n    open(d + '/data.csv', 'w').write('3')"
    )
    download = (
        "import os, urllib.request\ndef get(url):\n    name = os.path.basename(url)\n"
        "    if not os.path.exists(name):\n        urllib.request.urlretrieve(url, name)\n"
        "get('file:///nowhere/got.csv')\nprint(open('got.csv').read())"
    )
    course.write("lectures/got.csv", "4")
    for slug in "ab":
        course.lecture(block(code) + "[Data](data.csv)", slug)
        course.lecture(block(download), slug * 2)
    course.lecture(DRAFT + block(code), "draft")
    course.publish("--jobs", "1")
    assert "data.csv" not in course.read("lectures/a.pins.toml")
    forget(course)
    course.passes("check", "a", "aa")


ONLY_WHEN_MISSING = {
    "exists": IF_MISSING,
    "pathlib": "from pathlib import Path\nOUT = Path(__file__).parent / 'f.csv'\n"
    "if not OUT.is_file():\n    OUT.write_text('1')",
    "caught": PAIRS["caught"][0],
    "listed": f"import os\nif 'f.csv' not in os.listdir():\n    {WRITE}",
    "helper": "import os\ndef cached(path, make):\n    if os.path.exists(path):\n        return\n"
    "    make(path)\ncached('f' + '.csv', lambda p: open(p, 'w').write('1'));",
    "exclusive": "try:\n    open('f.csv', 'x').write('1')\nexcept FileExistsError:\n    pass",
}


def test_a_linked_file_that_is_written_only_when_missing_needs_a_pin_in_a_fresh_clone(course):
    only_read = "import numpy\nx = numpy.loadtxt('f.csv')"
    for name, code in {**ONLY_WHEN_MISSING, "read": only_read}.items():
        course.write(f"lectures/{name}/index.md", block(code) + "[It](f.csv)")
        course.write(f"lectures/{name}/f.csv", "1")
    course.passes("pin")
    pinned = {each.parent.name for each in course.root.glob("lectures/*/*.toml")}
    assert pinned == set(ONLY_WHEN_MISSING)
    forget(course)
    course.passes("build")
    for name in ONLY_WHEN_MISSING:
        course.edit(f"lectures/{name}/index.md", "'1'", "'2'")
        (course.root / f"lectures/{name}/f.csv").unlink()
    for _ in range(2):
        failed = re.findall(r"(?m)^lectures/(\w+)/index.md:\d+: ", course.fails("build"))
        assert set(failed) == set(ONLY_WHEN_MISSING)


def test_a_build_fails_again_over_a_file_whose_writing_the_code_does_not_spell_out(course):
    course.lecture(block(f"exec({IF_MISSING!r})") + "[It](f.csv)")
    for _ in range(2):
        assert "lectures/f.csv" in course.fails("build")
    course.passes("pin")
    forget(course)
    course.passes("check")


@pytest.mark.parametrize("path", ["d.md", "_d.md", "_old/d.md", "d.md.off"])
def test_a_file_that_a_left_out_lecture_writes_cannot_be_linked_to(course, path):
    course.write(f"lectures/{path}", DRAFT * (path == "d.md") + block(WRITE) + "[It](f.csv)")
    course.write("lectures/f.csv", "1")
    course.lecture("[It](f.csv)")
    assert f"a.md:1: lectures/f.csv is written by the code of lectures/{path}" in course.fails()


def test_a_draft_that_has_run_is_known_by_its_run(course):
    course.lecture(DRAFT + block(f"exec({WRITE!r})"), "d")
    course.write("lectures/f.csv", "1")
    course.lecture("[It](f.csv)")
    course.passes("build")
    course.passes("check", "d")
    assert "is written by the code of lectures/d.md" in course.fails("build")
