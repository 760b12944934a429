"""However a lecture gets at something, a change to it is noticed. Other lectures stay cached."""

import http.server
import os
import re
import shutil
import sqlite3
import sys
import threading

import pytest

from standarderror.generator.kernel.tracking.clock import reads_the_clock
from standarderror.generator.run.job import Instruction, Job
from standarderror.generator.run.workers import LocalWorkers

IMPORTS = "import ctypes, glob, os, sqlite3, stat, subprocess, sys\nfrom pathlib import Path\n"
POLARS = "import polars as pl\n"
# "python" is how systems other than Linux track a lecture.
WATCHES = pytest.mark.parametrize("watch", ["system calls", "python"])


def write_lectures(course, codes):
    for slug, code in codes.items():
        course.lecture(f"# A\n\nProse.\n\n```python\n{IMPORTS}{code}\n```\n", slug)


def drifted(output):
    return set(re.findall(r"lectures/([\w-]+)\.md:\d+: this block's output drifted", output))


def ran(output):
    return set(re.findall(r"running lectures/([\w-]+)\.md", output))


def in_a_child(code):
    return f"subprocess.run([sys.executable, '-c', {code!r}]);"


def test_a_link_at_any_level_is_noticed_when_it_leads_elsewhere(course):
    codes = {
        "resolve": "(Path('../data').resolve() / 'deep/r').read_text()",
        "realpath": "open(os.path.realpath('../data/deep/r')).read()",
        "chain": "Path('../alias').resolve().name",
        "readlink": "os.readlink('../data')",
        "chdir": "os.chdir('../data/deep')\nopen('r').read()",
        "parent": "open('../data/deep/up/../r').read()",
        "shell": "os.system('cd -P ../data && cat deep/r');",
        "child": in_a_child("import os; print(open(os.path.realpath('../data/deep/r')).read())"),
    }
    for run in "12":
        course.write(f"runs/{run}/deep/r", run)
        course.write(f"runs/{run}/r", run * 2)
        (course.root / f"runs/{run}/deep/up").symlink_to(".")
    (course.root / "data").symlink_to("runs/1")
    (course.root / "alias").symlink_to("data")
    write_lectures(course, codes)
    assert not ran(course.publish())
    (course.root / "data").unlink()
    (course.root / "data").symlink_to("runs/2")
    assert drifted(course.fails("build")) == set(codes)


@WATCHES
def test_native_reads_are_noticed_wherever_the_file_is(course, watch):
    codes = {
        "joined": POLARS + "pl.read_csv(Path.cwd().parents[1] / 'shared' / 'd.csv').item()",
        "computed": POLARS + "pl.scan_csv('../..' + '/sha' + 'red/d.csv').collect().item()",
        "globbed": POLARS + "pl.scan_csv('../../sh*/new*.csv').collect().height",
        "hidden": POLARS + "pl.read_csv(os.path.join('..', '.data', 'd.csv')).item()",
        "sqlite": "sqlite3.connect(Path('../..', 'd.db')).execute('select n from t').fetchall()",
        "shell": "os.system('cd ../../sh* && cat d*');",
        "listed": "os.system('ls ../../sh*');",
    }
    for path in ("../shared/d.csv", "../shared/new1.csv", ".data/d.csv"):
        course.write(path, "a\n1\n")
    database = sqlite3.connect(course.root / "../d.db", isolation_level=None)
    database.execute("create table t as select 1 as n")
    write_lectures(course, codes)
    env = {"STANDARDERROR_WATCH": watch}
    course.passes("pin", env=env)
    if watch == "system calls" and sys.platform == "linux":
        assert not ran(course.passes("build", env=env))
    for path in ("../shared/d.csv", "../shared/new2.csv", ".data/d.csv"):
        course.write(path, "a\n2\n")
    database.execute("update t set n = 2")
    database.close()
    assert drifted(course.fails("build", env=env)) == set(codes)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer signals")
def test_a_timer_signal_interrupts_no_look_at_a_file(course):
    code = (
        "import signal\nsqlite3.connect(':memory:')\nsignal.signal(signal.SIGALRM, lambda *_: 0)\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)\n"
        "found = sum(os.path.exists('..') for _ in range(5000))\n"
        "signal.setitimer(signal.ITIMER_REAL, 0)\nassert found == 5000"
    )
    write_lectures(course, {"a": code})
    course.passes("check")


def test_a_time_or_mode_counts_once_code_reads_it(course):
    codes = {
        "getmtime": "max(glob.glob('../data/*'), key=os.path.getmtime)",
        "pathlib": "max(Path('../data').iterdir(), key=lambda p: p.stat().st_mtime_ns)",
        "entry": "max(os.scandir('../data'), key=lambda e: e.stat().st_mtime).name",
        "tuple": "os.stat('../data/a')[stat.ST_MTIME]",
        "descriptor": "with open('../data/a') as f: print(os.fstat(f.fileno()).st_mtime)",
        "mode": "oct(Path('../data/a').stat().st_mode)",
        "access": "os.access('../data/a', os.X_OK)",
        "shell": "os.system('ls -t ../data');",
        "child": in_a_child("import os; print(os.path.getmtime('../data/a'))"),
    }
    for name, time in (("a", 1000), ("b", 2000)):
        os.utime(course.write(f"data/{name}", ""), (time, time))
    write_lectures(course, codes)
    assert not ran(course.publish())
    os.utime(course.root / "data/a", (3000, 3000))
    (course.root / "data/a").chmod(0o755)
    assert drifted(course.fails("build")) == set(codes)


@WATCHES
def test_ordinary_lectures_are_cached_in_a_copy_of_the_course(course, tmp_path, watch):
    codes = {
        "paths": "data = Path(__file__).resolve().parent.parent / 'data'\n"
        "[(p.is_file(), p.stat().st_size, p.read_text()) for p in data.glob('*.csv')]",
        "walk": "[files for _, _, files in os.walk('../data')]",
        "copy": "import shutil, tempfile\n"
        "with tempfile.TemporaryDirectory() as d: shutil.copy2('../data/d.csv', d)",
        "pandas": "import pandas as pd\npd.read_csv('../data/d.csv').plot();",
        "polars": POLARS + "pl.read_csv(Path('../data') / 'd.csv').item()",
        "memory": "sqlite3.connect(':memory:').execute('select 1').fetchall()",
        "stopwatch": "import time\nstart = time.time()\nassert time.time() - start < 1e6",
        "beside": "open('../../beside').read()",
    }
    course.write("data/d.csv", "a\n1\n")
    course.write("../beside", "1")
    write_lectures(course, codes)
    env = {"STANDARDERROR_WATCH": watch}
    course.passes("pin", env=env)
    copy = shutil.copytree(course.root, tmp_path / "far/copy", copy_function=shutil.copy)
    (tmp_path / "far/beside").write_text("2")
    output = course.fails("build", "--root", copy, env=env)
    assert ran(output) == drifted(output) == {"beside"}, output


def test_a_lecture_that_uses_the_network_or_the_clock_runs_every_time(course, tmp_path):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, _):
            return str(course.root / "../served")

    course.write("../served", "1")
    course.write("helper.py", "import datetime\ndef year(): return datetime.date.today().year")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/d.csv"
        fetch = f"import urllib.request as r\nprint(r.build_opener(r.ProxyHandler({{}})).open({url!r}).read())"  # noqa: E501
        study = "from standarderror import study\n@study\ndef f():\n    import socket\n"
        study += f"    with socket.create_connection({server.server_address}) as s:\n"
        study += "        s.send(b'GET /\\r\\n\\r\\n'); return s.recv(9)\nf()"
        clocks = {"module": "import helper\nhelper.year() > 2000", "date": "os.system('date +%C');"}
        write_lectures(course, {"own": fetch, "child": in_a_child(fetch), "study": study, **clocks})
        shell = (
            f"exec 3<>/dev/tcp/127.0.0.1/{server.server_port}; printf 'GET /\\n\\n' >&3; cat <&3"
        )
        write_lectures(course, {"shell": f"subprocess.run(['bash', '-c', {shell!r}]);"})
        course.passes("pin")
        course.write("../served", "2")
        output = course.fails("build")
        server.shutdown()
    assert drifted(output) == {"own", "child", "study", "shell"}
    assert ran(output) >= set(clocks)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from datetime import datetime\nage = datetime.now().year - 1990", True),
        ("pd.Timestamp('today')", True),
        ("np.datetime64('now')", True),
        ("from time import time as t\nseed = int(t())", True),
        ("import time\ntime.strftime('%Y')", True),
        ("import time\nnow = time.time()\nold = now - os.path.getmtime('f') > 60", True),
        ("import time\nt = time.time()\nfit()\nprint(time.time() - t)", False),
        ("import time\ntime.strftime('%Y', time.gmtime(0)); time.sleep(1)", False),
        ("today = df.time.max()\nprint('today', df.now)", False),
    ],
)
def test_a_stopwatch_is_no_reading_of_the_clock(code, expected):
    assert reads_the_clock([code]) is expected


def test_a_trace_names_the_files_that_were_read_before_being_written(course):
    for name in ("python", "shell", "native", "replaced", "own", "hdf5", "untouched"):
        course.write(f"lectures/{name}", "1")
    code = """
open('python').read()
open('own', 'w').close(); open('own').read()
os.system('cat sh?ll replaced own missing; echo 1 > made; cat made')
open('replaced', 'w').close()
ctypes.CDLL(None).open(b'nat' + b'ive', 0)
for flags in (os.O_RDWR, os.O_RDWR | os.O_TRUNC): ctypes.CDLL(None).open(b'hdf5', flags)"""
    workers = LocalWorkers(str(course.root), 1)
    job = Job("lectures/a.md", (Instruction("block", IMPORTS + code, 1, 60),))
    trace = workers.run(job, lambda: False, lambda _: None).trace
    workers.close()
    read = {"python", "shell", "native", "replaced", "missing"}
    assert trace.read == {f"lectures/{name}" for name in read}
    assert set(trace.written) == {f"lectures/{n}" for n in ("own", "made", "replaced", "hdf5")}
