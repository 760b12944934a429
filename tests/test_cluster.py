"""A real scheduler and real workers, on loopback, each started in a folder of its own."""

import re
import shutil
import socket
import subprocess
import sys

import psutil
import pytest
from conftest import command_environment, wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.start("Scheduler at", "scheduler", "--port", str(port))

    def start(self, ready, *arguments, env=None):
        home = self.folder / str(len(self.processes))
        home.mkdir()
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with open(home / "log", "w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *local],
                cwd=home,
                env=command_environment() | (env or {}),
                stderr=log,
            )
        self.processes.append(process)
        wait_until(lambda: ready in (home / "log").read_text())
        return process

    def add_worker(self, **env):
        options = "--nthreads", "1", "--no-nanny", "--local-directory", "."
        return self.start("Registered to", "worker", self.address, *options, env=env)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        yield cluster


def write_course(course):
    course.write("shared.py", "value = 1111")
    course.write("lectures/data.csv", "n\n1\n2\n3\n")
    course.write(".gitignore", "build/")
    course.lecture("```python\nimport shared\nprint(shared.value)\n```\n", "a")
    course.lecture("```python\nimport polars\npolars.read_csv('data.csv')\n```\n", "b")
    code = "#| fig-alt: A line\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\n"
    course.lecture(f"```python\n{code}```\n", "c")


def test_the_site_is_the_same_and_results_enter_the_local_cache(course, cluster, tmp_path):
    write_course(course)
    local = shutil.copytree(course.root, tmp_path / "local")
    course.publish("--root", local)
    course.publish("--scheduler", cluster.address)
    assert course.site() == course.site(local / "build")
    assert course.site("lectures") == course.site(local / "lectures")
    assert "(0 ran)" in course.passes("build")

    course.edit("shared.py", "1111", "2222")
    output = course.fails("build", "--scheduler", cluster.address)
    assert "2222" in output
    assert re.findall(r"running (\S+): (.*)", output) == [("lectures/a.md", "shared.py changed")]
    course.fails("check", "--scheduler", cluster.address)


def test_files_that_a_lecture_writes_come_home(course, cluster):
    course.lecture("```python\nopen('t.csv', 'w').write('1,2');\n```\n\n[The table](t.csv)")
    course.publish("--scheduler", cluster.address)
    assert course.read("lectures/t.csv") == "1,2"
    assert b"1,2" in course.site().values()


def test_what_is_written_among_the_packages_stays_on_the_worker(course, cluster):
    code = (
        "import os, pytest\npath = os.path.join(pytest.__path__[0], '__pycache__', 'note')\n"
        "os.makedirs(os.path.dirname(path), exist_ok=True)\nopen(path, 'w').close()\n"
        "import atexit; atexit.register(os.remove, path);"
    )
    course.lecture(f"```python\n{code}\n```\n")
    course.passes("build", "--scheduler", cluster.address)
    assert "(0 ran)" in course.passes("build")


def test_contents_are_sent_once_and_nothing_private_at_all(course, cluster):
    course.lecture("```python\nprint(open('../public.txt').read())\n```\n")
    course.write("public.txt", "for the workers")
    for path in (".env", ".git/config", "prod.env", "env/pyvenv.cfg", "env/lib/x.py", "a.pem"):
        course.write(path, "hunter2")

    def received(text):
        return {
            file: (file.stat().st_ino, file.stat().st_size)
            for file in cluster.folder.rglob("contents/*")
            if file.read_bytes() == text
        }

    course.passes("pin", "--scheduler", cluster.address)
    first = received(b"for the workers")
    course.passes("check", "--scheduler", cluster.address)
    assert first
    assert first.items() <= received(b"for the workers").items()
    assert not received(b"hunter2")


def test_a_crash_is_reported_at_its_line_and_takes_no_worker_with_it(course, cluster):
    course.lecture("Prose.\n\n```python\nimport ctypes\nctypes.string_at(0)\n```\n")
    output = course.fails("check", "--scheduler", cluster.address)
    assert "lectures/a.md:5: the lecture's process crashed" in output
    assert all(process.poll() is None for process in cluster.processes)


def waiting_lecture(folder):
    """Its first run names its process and hangs. A second one finishes."""
    return (
        f"```python\nimport os, time\nos.chdir({str(folder)!r})\n"
        "if not os.path.exists('pid'):\n"
        "    open('part', 'w').write(str(os.getpid())); os.rename('part', 'pid')\n"
        "    time.sleep(600)\n```\n"
    )


def hanging_process(folder):
    wait_until((folder / "pid").exists)
    return psutil.Process(int((folder / "pid").read_text()))


def test_a_lost_workers_lecture_runs_again_elsewhere(course, tmp_path):
    course.lecture(waiting_lecture(tmp_path))
    with Cluster(tmp_path) as cluster:
        workers = {worker.pid: worker for worker in (cluster.add_worker(), cluster.add_worker())}
        with course.start("build", "--scheduler", cluster.address) as build:
            lecture = hanging_process(tmp_path)
            (host,) = workers.keys() & {parent.pid for parent in lecture.parents()}
            workers[host].kill()
            output = build.communicate(timeout=60)[0]
        assert build.returncode == 0, output
        wait_until(lambda: not lecture.is_running())


def test_an_interrupt_stops_the_lecture_on_its_worker(course, cluster, tmp_path):
    course.lecture(waiting_lecture(tmp_path))
    with course.start("build", "--scheduler", cluster.address) as build:
        lecture = hanging_process(tmp_path)
        build.terminate()
        assert "Traceback" not in build.communicate(timeout=60)[0]
    wait_until(lambda: not lecture.is_running())


def test_no_scheduler_no_workers_and_other_packages_are_refused(course, tmp_path):
    course.lecture("```python\nx = 1\n```\n")
    other = course.write("../other/numpy-1.0.dist-info/METADATA", "Name: numpy\nVersion: 1.0\n")
    with Cluster(tmp_path) as cluster:
        with course.start("check", "--scheduler", f"tcp://127.0.0.1:{free_port()}") as lost:
            assert "has had no workers" in course.fails("check", "--scheduler", cluster.address)
            assert "cannot reach a Dask scheduler" in lost.communicate(timeout=60)[0]
            assert lost.returncode == 1
        cluster.add_worker(PYTHONPATH=str(other.parent.parent))
        assert "numpy is 1.0 there" in course.fails("check", "--scheduler", cluster.address)


def test_seeded_and_varied_results_are_the_same_there(course, cluster):
    code = "import random\nx = random.random()\nopen('t.csv', 'w').write(str(x));"
    course.lecture(f"---\nseed: 0\n---\n```python\n{code}\n```\n`{{python}} x`")
    course.passes("pin", "--scheduler", cluster.address)
    course.passes("vary", "--runs", 2, "--scheduler", cluster.address)
    there = course.site("lectures")
    assert there["t.csv"] == b"0.8444218515250481"  # after random.seed(0)
    shutil.rmtree(course.root / ".standarderror")
    course.passes("vary", "--runs", 2)
    assert course.site("lectures") == there
