"""`pin --note`, and what readers are then told."""

import re
import subprocess
from html import escape, unescape
from xml.etree import ElementTree

import pytest
from browser import chromium, page, served  # noqa: F401
from calendar_day import Clock
from playwright.sync_api import expect

LECTURE = """
    # Rain

    ```python
    wet = float(open("../wet.txt").read())
    dry = float(open("../dry.txt").read())
    ```

    ```python
    print("wet days:", wet)
    ```

    First. In a year whose records are complete, and such years are rare, $x^2$ aside, it rains on
    `{python} wet` days, or `{python} wet / 10` a month. Last.

    It is dry on `{python} dry` days.
    """
HOSTILE = '<script>alert("x")</script> & **so** {{ 7 * 7 }} ]]> `{python} 1` \\ @key \x07'


@pytest.fixture
def rain(course):
    course.write("pyproject.toml", '[tool.standarderror]\nbase-url = "https://example.org/c"')
    course.write("wet.txt", "120")
    course.write("dry.txt", "200")
    course.lecture(LECTURE)
    assert "the note was not recorded" in course.passes("pin", "--note", "Nothing to correct")
    return course


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def test_readers_are_told_in_the_lecture_the_panel_the_list_and_the_feed(rain, page, tmp_path):  # noqa: F811
    rain.write("dry.txt", "201")
    rain.publish()
    assert not any(b"orrect" in rain.site()[path] for path in rain.site() if path.endswith("ml"))

    rain.write("wet.txt", "130")
    clock = Clock(tmp_path, "2031-03-08T23:30:00+00:00")
    output = rain.passes("pin", "--note", HOSTILE, python=clock.python, env={"TZ": "EAST-14"})
    assert "Recorded 3 corrections." in output
    rain.passes("build")
    note = HOSTILE.removesuffix(" \x07")
    sentence = (
        "In a year whose records are complete, and such years are rare, x2 aside, it rains on "
        "120.0 → 130.0 days, or 12.0 → 13.0 a month."
    )
    feed = ElementTree.fromstring(rain.site()["feed.xml"])
    assert feed.findtext("{*}entry/{*}title") == "Correction to Rain"
    assert feed.findtext("{*}updated").startswith("2031-03-08")
    summary = feed.findtext("{*}entry/{*}summary")
    assert escape(note) in summary
    for html in (rain.page(), rain.read("build/corrections/index.html"), summary):
        assert note in words(html) and "<script>alert" not in html
        assert "- wet days: 120.0 + wet days: 130.0" in words(html)
        assert sentence in words(html) and "First" not in words(html).partition(note)[2][:300]

    with served(rain.root / "build") as url:
        page.goto(url)
        page.get_by_role("link", name="Corrections").click()
        page.get_by_role("link", name="Rain", exact=True).click()
        expect(page.locator(".correction:target")).to_contain_text("8 March 2031")
        page.locator(".value", has_text="130.0").click()
        said = f"Corrected on 8 March 2031 from 120.0. {note}"
        expect(page.locator(".provenance")).to_contain_text(said)
        expect(page.locator(".value[data-corrected]")).to_have_count(2)


def test_corrections_survive_a_merge_a_rename_and_later_pins(rain):
    def git(*arguments):
        identity = "-c", "user.name=T", "-c", "user.email=t@example.org"
        return subprocess.run(["git", *identity, *arguments], cwd=rain.root, capture_output=True)

    def correct(file, text, note):
        rain.write(file, text)
        rain.passes("pin", "--note", note)
        assert git("commit", "-am", note).returncode == 0

    git("init", "-b", "main")
    git("add", "-A")
    correct("dry.txt", "201", "Before the branch")
    git("checkout", "-b", "other")
    correct("wet.txt", "130", "On the branch")
    git("checkout", "main")
    correct("dry.txt", "202", "On main")
    assert b"CONFLICT" in git("merge", "other").stdout
    rain.passes("pin")

    (rain.root / "lectures/a.md").rename(rain.root / "lectures/b.md")
    rain.passes("pin")
    rain.write("lectures/b.md", re.sub(r"\bdry(?= =|`)", "sunny", rain.read("lectures/b.md")))
    rain.passes("pin")
    rain.write("wet.txt", "140")
    rain.edit("lectures/b.pins.toml", "[versions]", "[versions")
    rain.publish()
    told = words(rain.read("build/corrections/index.html"))
    for once in ("Before the branch", "On the branch", "On main", "200.0 →", "201.0 →", "120.0 →"):
        assert told.count(once) == 1
    assert re.findall(r'data-corrected="[^"]* from ([^"]*)"', rain.page("b")) == ["201.0. On main"]

    rain.edit("lectures/b.pins.toml", 'note = "On main"', 'note = "On main')
    assert "to pin would lose them" in rain.fails("pin")


def test_a_correction_follows_its_sentence_into_a_withheld_solution(rain):
    rain.write("dry.txt", "201")
    rain.passes("pin", "--note", "A miscount")
    sentence = "It is dry on `{python} dry` days."
    rain.edit("lectures/a.md", sentence, f"::: solution\n{sentence}\n:::")
    rain.passes("build")
    assert "A miscount" in rain.page()
    rain.edit("lectures/a.md", "# Rain", "---\nsolutions: false\n---\n# Rain")
    rain.passes("build")
    assert [path for path, content in rain.site().items() if b"miscount" in content] == []
    assert "corrections/index.html" not in rain.site()


def test_a_note_needs_words_and_a_change(course):
    course.lecture("Text")
    assert "needs words" in course.fails("pin", "--note", " ", status=2)
    assert "Give one of them" in course.fails("pin", "--new", "--note", "Why", status=2)
