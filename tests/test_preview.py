"""`serve`, over loopback and in a real browser."""

import contextlib
import http.client
import http.server
import itertools
import json
import re
import signal
import threading
import time

import psutil
import pytest
from browser import chromium, page  # noqa: F401
from conftest import wait_until
from playwright.sync_api import expect

from standarderror.generator.cli.preview.head_start import HeadStartWorkers
from standarderror.generator.run.job import Instruction, Job
from standarderror.generator.run.process.supervisor import Supervisor

PARAGRAPHS = "".join(f"Paragraph {n}.\n\n" for n in range(120))
LECTURE = (
    "# A\n\n```python\nimport library\nx = library.value\n```\n\n"
    f"{PARAGRAPHS}The value is `{{python}} x`.\n"
)


class Preview:
    def __init__(self, process):
        self.process = process
        while not (
            found := re.search(r"http://(127\.0\.0\.1:\d+)/", line := process.stdout.readline())
        ):
            assert line, "the server ended"
        self.url, self.host = found[0], found[1]

    def get(self, path, **headers):
        with contextlib.closing(http.client.HTTPConnection(self.host)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")

    def shows(self, text, path="/lectures/a/"):
        wait_until(lambda: text in self.get(path)[1])

    def state(self):
        return json.loads(self.get("/_preview/status")[1])

    def problems(self):
        return "\n".join("{place}: {text}".format(**each) for each in self.state()["problems"])

    def stop(self):
        if self.process.returncode is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.process.send_signal(signal.SIGINT)
            assert "Traceback" not in self.process.communicate(timeout=30)[0]
            assert not psutil.wait_procs(children, timeout=30)[1]


@pytest.fixture
def preview(course):
    course.write("library.py", "value = 1111")
    course.lecture(LECTURE)
    course.passes("pin")
    pins = course.read("lectures/a.pins.toml")
    with course.start("serve", "--port", "0") as process:
        try:
            yield (preview := Preview(process))
            preview.stop()
        finally:
            process.kill()
    assert process.returncode == 0
    assert course.read("lectures/a.pins.toml") == pins


def test_the_open_page_follows_each_save_and_keeps_its_place(course, preview, page):  # noqa: F811
    page.goto(preview.url + "lectures/a/")
    body = page.locator("body")
    expect(body).to_contain_text("The value is 1111", timeout=60_000)
    page.evaluate("scrollTo({top: 2000, behavior: 'instant'})")
    course.edit("lectures/a.md", "Paragraph 50.", "Reworded 50.")
    expect(body).to_contain_text("Reworded 50.", timeout=60_000)
    page.wait_for_function("Math.abs(scrollY - 2000) < 2")

    course.write("library.py", "value = 2222")
    expect(page.locator(".notice")).to_contain_text(re.compile("1111.*2222", re.S), timeout=60_000)
    course.write("library.py", "value = 1 / 0")
    expect(page.locator(".notice")).to_contain_text("ZeroDivisionError", timeout=60_000)
    course.write("library.py", "value = 1111")
    expect(page.locator(".notice")).to_have_count(0, timeout=60_000)

    course.write("templates/404.html", "{% broken <b>")
    expect(page.locator("#preview-status")).to_contain_text("templates/404.html:1", timeout=60_000)
    assert not (course.root / "build").exists()


def test_it_listens_on_loopback_and_serves_only_the_preview(course, preview):
    connections = psutil.Process(preview.process.pid).net_connections()
    assert [each.laddr.ip for each in connections if each.status == "LISTEN"] == ["127.0.0.1"]
    for path in ("/library.py", "/../library.py", "/lectures/a.md", "/lectures/a.pins.toml"):
        assert preview.get(path)[0] == 404
    assert preview.get("/", Host="elsewhere.example")[0] == 400
    assert preview.get("/lectures/a")[0] == 307
    assert "Try another --port" in course.fails("serve", "--port", preview.host.split(":")[1])


def test_settings_new_lectures_and_new_folders_are_watched(course, preview):
    course.write("pyproject.toml", "[tool.standarderror]\ntitel = 1")
    wait_until(lambda: "pyproject.toml:2" in preview.problems())
    course.write("pyproject.toml", "[tool.standarderror]\ntitle = 'Renamed'")
    preview.shows("Renamed", "/")
    course.write("lectures/b/n.txt", "first")
    course.write("lectures/b/index.md", "---\ndraft: true\n---\n`{python} open('n.txt').read()`")
    preview.shows("first", "/lectures/b/")
    course.write("lectures/b/n.txt", "second")
    preview.shows("second", "/lectures/b/")


def test_a_save_cancels_only_the_run_that_it_outdates(course, preview):
    slow = "import os, time; open('../../pid', 'w').write(str(os.getpid())); time.sleep(600)"
    course.lecture(f"Slow.\n\n```python\n{slow}\n```\n", "b")
    wait_until(lambda: (course.root / "../pid").exists() and course.read("../pid"))
    process = psutil.Process(int(course.read("../pid")))
    course.edit("lectures/b.md", "Slow.", "Still slow.")
    course.edit("lectures/a.md", "Paragraph 1.", "Not kept waiting.")
    preview.shows("Not kept waiting.")
    assert process.is_running()
    course.edit("lectures/b.md", slow, "print('qu' + 'ick')")
    preview.shows("quick", "/lectures/b/")
    wait_until(lambda: not process.is_running())


def test_a_lecture_that_rewrites_its_input_runs_once_a_save(course, preview):
    course.write("lectures/n.txt", "0")
    code = "n = int(open('n.txt').read()) + 1\nopen('n.txt', 'w').write(str(n))\nprint('run', n)"
    course.lecture(f"```python\n{code}\n```\n", "b")
    preview.shows("run 1", "/lectures/b/")
    course.write("lectures/c.md", "`{python} 'la' + 'ter'`")
    preview.shows("later", "/lectures/c/")
    assert (course.read("lectures/n.txt"), preview.state()["running"]) == ("1", [])


def test_the_blocks_above_an_edit_run_ahead_of_the_next_one(course, preview):
    above = "import library, random, time\nbegan, x = time.time(), library.value"
    above += "\n_ = random.random()"
    below = "#| pin: false\nprint(random.random(), 'edit', 0, x, began, 'end')"
    course.lecture(f"---\nseed: 0\n---\n```python\n{above}\n```\n\n```python\n{below}\n```\n", "b")
    preview.shows("edit 0 1111", "/lectures/b/")

    def edit(number, value):
        """Whether the first block ran before this save."""
        time.sleep(2)
        saved = time.time()
        course.edit("lectures/b.md", f"'edit', {number - 1}", f"'edit', {number}")
        # The second number after random.seed(0), whether or not the run started early.
        preview.shows(f"0.7579544029403025 edit {number} {value}", "/lectures/b/")
        return float(re.search(r"(\S+) end<", preview.get("/lectures/b/")[1])[1]) < saved

    assert not edit(1, 1111)
    numbers = itertools.count(2)
    wait_until(lambda: edit(next(numbers), 1111))
    course.write("library.py", "value = 2222")
    edit(next(numbers), 2222)


def test_a_build_during_serve(course, preview):
    course.edit("lectures/a.md", "Paragraph 1.", "Edited.")
    course.passes("build")
    preview.shows("Edited.")
    site = course.site()
    assert b"_preview" not in site["lectures/a/index.html"]
    (course.root / ".standarderror").rename(course.root / ".old-cache")
    course.passes("--out", "fresh")
    assert course.site("fresh") == site
    assert preview.get(next(f"/{path}" for path in site if "pages.json" in path))[0] == 200


def test_a_library_outside_the_course_is_watched_after_it_fails(course, preview):
    course.write("../outside/far.py", "value = 1 / 0")
    code = "import sys; sys.path.append('../../outside'); import far; print(far.value)"
    course.lecture(f"```python\n{code}\n```\n", "b")
    preview.shows("ZeroDivisionError", "/lectures/b/")
    course.write("../outside/far.py", "value = 'men' + 'ded'")
    preview.shows("mended", "/lectures/b/")


def test_a_lecture_that_is_never_valid_is_still_shown(course, preview):
    course.write("../count", "")
    code = "open('../../count', 'a').write('x')\nprint('run', len(open('../../count').read()))"
    course.lecture(f"```python\n{code}\n```\n", "b")
    wait_until(lambda: re.search(r"run \d", preview.get("/lectures/b/")[1]))
    wait_until(lambda: not preview.state()["running"])


def test_a_saved_data_file_cancels_the_run_that_reads_it(course, preview):
    course.write("lectures/wait.txt", "0")
    code = "import time\nwait = int(open('wait.txt').read())\nopen('../../began', 'w').close()\n"
    course.lecture(f"```python\n{code}time.sleep(wait / 100)\nprint('slept', wait)\n```\n", "b")
    preview.shows("slept 0", "/lectures/b/")
    (course.root / "../began").unlink()
    course.write("lectures/wait.txt", "60000")
    wait_until((course.root / "../began").exists)
    course.write("lectures/wait.txt", "1")
    preview.shows("slept 1", "/lectures/b/")


@pytest.fixture
def posts():
    """A server of the test's own, on loopback: its port, and the paths that were posted to it."""
    paths = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            self.send_response(204)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.server_port, paths
        server.shutdown()


POST = (
    "import http.client\nc = http.client.HTTPConnection('127.0.0.1', {})\n"
    "c.request('POST', '/')\n_ = c.getresponse()"
)


def test_a_block_that_reaches_out_runs_once_a_save(course, preview, posts):
    port, paths = posts
    # It also changes what it read, which must not bring on a second run.
    course.write("../tally/n", "")
    code = POST.format(port) + "\nn = open('../../tally/n').read()"
    code += "\n_ = open('../../tally/n', 'a').write('x')"
    course.lecture(f"```python\n{code}\n```\n\n```python\nprint('edit', 0)\n```\n", "b")
    preview.shows("edit 0", "/lectures/b/")
    course.edit("lectures/b.md", "'edit', 0", "'edit', 1")
    preview.shows("edit 1", "/lectures/b/")
    course.write("library.py", "value = 2222")
    preview.shows("2222")
    wait_until(lambda: not preview.state()["running"])
    assert len(paths) == 2


@pytest.mark.parametrize("kind", ["post", "folder", "file", "process", "database", "local socket"])
def test_an_early_run_gives_up_before_it_reaches_out(course, posts, kind):
    port, paths = posts
    code = {
        "post": POST.format(port),
        "folder": "import os; os.mkdir('made')",
        "file": "open('made', 'w').close()",
        "process": "import os; os.system('mkdir made')",
        "database": "import sqlite3; sqlite3.connect('made').execute('create table t (x)')",
        "local socket": "import socket; socket.socket(socket.AF_UNIX).bind('made')",
    }[kind]
    job = Job("lectures/a.md", (Instruction("block", code, 1, 60),))
    with contextlib.closing(HeadStartWorkers(str(course.root), 1)) as workers:
        early = Supervisor(job, str(course.root), workers._launcher, early=True)
        with contextlib.closing(early):
            wait_until(lambda: not early._streams[0].is_alive())
            assert not early.claim()
        assert not paths and not (course.root / "lectures/made").exists()
        assert not workers.run(job, lambda: False, lambda _: None).failures
    assert paths or (course.root / "lectures/made").exists()


LESSON = f"""# B

```python
#| code-fold: true
x = 6 * 7
print('output', x)
```

It is [large]{{check="x > 40"}} and [even]{{check="x % 2 == 0"}}: `{{python}} x`.

::: exercise
Ask.

::: solution
The answer.
:::
:::

{PARAGRAPHS}"""


@pytest.fixture
def patience():
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=None)


def test_an_author_makes_mistakes(course, preview, page, patience):  # noqa: F811
    body, panel, ticks = map(page.locator, ("body", "#preview-status", ".claim"))
    course.write("pyproject.toml", "[tool.standarderror]\nbase-url = 'https://example.org/c'")
    course.lecture(LESSON, "b")
    preview.shows("output 42", "/lectures/b/")
    page.goto(preview.url + "lectures/b/")
    expect(ticks).to_have_count(2)
    for fold in (".fold", ".solution"):
        page.click(f"{fold} > summary")
    landmark = "[...document.querySelectorAll('p')].find(p => p.textContent == 'Paragraph 60.')"
    page.evaluate(f"{landmark}.scrollIntoView({{behavior: 'instant', block: 'center'}})")
    offset = page.evaluate(f"{landmark}.getBoundingClientRect().top")

    def is_as_it_was():
        expect(page.locator(".fold[open], .solution[open]")).to_have_count(2)
        page.wait_for_function(f"Math.abs({landmark}?.getBoundingClientRect().top - {offset}) < 2")
        expect(page.locator(".output")).to_have_text("output 42")

    # A save to another lecture reaches this page's panel, and does not reload it.
    page.evaluate("window.isSameLoad = true")
    course.edit("lectures/a.md", "Paragraph 1.", "[A link](nowhere.md)")
    expect(panel.get_by_text("nowhere")).to_be_visible()
    assert page.evaluate("window.isSameLoad")
    course.edit("lectures/a.md", "[A link](nowhere.md)", "Paragraph 1.")

    course.edit("lectures/b.md", "x > 40", "x > 50")
    expect(panel.get_by_text("a claim is false")).to_be_visible()
    expect(ticks).to_have_text(["even"])
    is_as_it_was()
    course.edit("lectures/b.md", "x > 50", "x > 40")

    for good, bad in (("`{python} x`", "`{python} x +`"), ("6 * 7", "6 / 0")):
        course.edit("lectures/b.md", good, bad)
        expect(panel).to_contain_text("results from before the mistake")
        expect(panel.locator("pre", has_text="lectures/b.md:").first).to_be_visible()
        expect(ticks).to_have_count(0)
        is_as_it_was()
        course.edit("lectures/b.md", bad, good)
        expect(ticks).to_have_count(2)

    (course.root / "lectures/b.md").rename(course.root / "lectures/c.md")
    expect(page).to_have_url(preview.url + "lectures/c/")
    expect(ticks).to_have_count(2)
    is_as_it_was()

    for path, text in (("templates/404.html", "{% broken"), ("pyproject.toml", "[tool")):
        before = course.read(path) if path == "pyproject.toml" else "{% include 'footer.html' %}"
        course.write(path, text)
        expect(panel.get_by_text(f"{path}:1")).to_be_visible()
        course.write(path, before)
        expect(panel).not_to_contain_text(path)
    (course.root / "templates/404.html").unlink()

    (course.root / "lectures/c.md").unlink()
    expect(body).to_contain_text("may have moved")
    assert page.evaluate("[...document.links].map(a => a.href)") == [
        preview.url,
        preview.url + "lectures/",
    ]

    preview.stop()
    expect(panel.get_by_text("The preview has stopped")).to_be_visible()


def test_a_drifted_figure_stands_beside_the_published_one(course, preview, page):  # noqa: F811
    code = "from PIL import Image\nprint('A square')\nImage.new('RGB', (40, 40), 'red')"
    course.lecture(f"```python\n{code}\n```\n", "b")
    course.publish()
    published = re.search(r'<picture.*?src="(.*?)"', course.page("b"))[1]
    course.edit("lectures/b.md", "red", "blue")
    preview.shows("drifted", "/lectures/b/")
    page.goto(preview.url + "lectures/b/")
    old, new = (page.locator(".preview-pair img").nth(n) for n in range(2))
    assert old.get_attribute("src").endswith(published.rpartition("/")[2])
    assert new.get_attribute("src") != published
    page.wait_for_function("[...document.images].every(image => image.naturalWidth)")
    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    assert preview.get("/_preview/published/../library.py")[0] == 404
