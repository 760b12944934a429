"""The site as a whole, through the real command."""

import gzip
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import feedparser
import pytest

from standarderror.generator.course.discover import load_course
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.results import Run
from standarderror.generator.site.article import render_article
from standarderror.generator.site.plan import plan_site


def lecture(body="Text.", **front):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in front.items()) + f"---\n{body}\n"


def settings(course, text):
    course.write("pyproject.toml", f"[tool.standarderror]\n{text}\n")


def listed(html):
    return re.findall(r'<div>\n<a href="[./]*lectures/([^/]+)/"', html)


def everything_in(site):
    """All the names and text of a site, with the search index unpacked."""
    unpacked = (
        gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data for data in site.values()
    )
    return b"\n".join([*map(str.encode, site), *unpacked])


def plan(root):
    course = load_course(root)
    articles = {}
    for source in course.sources:
        parsed = read_lecture(source, (root / source.path).read_bytes(), course.settings)
        articles[source] = render_article(course, parsed, Run(complete=True))
    outlines = [article.outline for article in articles.values()]
    parts = plan_site(course, outlines, lambda outline: articles[outline.source])
    return {part.key: part for part in parts}


def test_the_syllabus_orders_by_series_arc_and_episode(course):
    settings(course, 'title = "Main"')
    fronts = {
        "z": {"series": "Main", "episode": 5},
        "y": {"series": "Main", "arc": "A", "episode": 6},
        "w": {"series": "Main", "arc": "A", "episode": 10},
        "x": {"series": "Main", "arc": "A"},
        "v": {"series": "Main", "episode": 11},
        "u": {"series": "Older", "episode": 2, "date": "2020-01-01"},
        "t": {"series": "Newer", "episode": 1, "date": "2021-01-01"},
        "note-2": {"draft": "false"},
        "note-10": {"draft": "false"},
    }
    for slug, front in fronts.items():
        course.lecture(lecture(**front), slug)
    course.lecture("Welcome to [one](z.md).", "index")
    course.passes("build")
    syllabus = course.read("build/lectures/index.html")
    assert listed(syllabus) == list(fronts)
    assert 'Welcome to <a href="../lectures/z/">' in syllabus
    assert listed(course.read("build/index.html")) == list(fronts)[:6]
    assert re.findall(r'rel="(prev|next)" href="../../lectures/(\w)/', course.page("w")) == [
        ("prev", "y"),
        ("next", "x"),
    ]


def test_faults_between_lectures_are_reported_together(course):
    course.lecture(lecture("[x](gone.md)\n[x](b.md#nope)\n[x](c.md)\n[x](b.md#here)", episode=1))
    course.lecture(lecture("## Here", episode=1), "b")
    course.lecture(lecture(draft="true"), "c")
    output = course.fails("build")
    for expected in (
        "a.md:4: there is no lecture gone",
        "a.md:5: b has no anchor #nope",
        "a.md:6: this links to c, a draft",
        "b.md:2: episode 1 is also the number of lectures/a.md",
    ):
        assert expected in output
    assert "a.md:7" not in output


def test_nothing_private_reaches_any_file(course):
    settings(course, 'base-url = "https://example.org"')
    course.lecture("""
        ```python
        #| echo: false
        word = "privatecode"
        ```

        Public <!-- privatecomment --> `{python} len(word)`.

        <!-- privateblock -->
        """)
    course.lecture(lecture("privatedraft", title="privatetitle", draft="true"), "privateslug")
    course.write("lectures/privatedata.csv", "privatedata")
    course.publish("--drafts")
    assert b"privatedraft" in everything_in(course.site())
    course.passes("build")
    assert not re.findall(
        b"private(?:comment|block|code|draft|title|slug|data)", everything_in(course.site())
    )


def test_feed_and_sitemap_hold_text_and_absolute_addresses(course):
    settings(course, 'title = "A & B"\nbase-url = "https://example.org/é/"')
    summary = "\"`{python} '<b>&' + chr(1)`\""
    course.lecture(lecture(title="'1 < 2'", summary=summary, date="2027-01-04"), "café au lait")
    course.lecture("Undated.", "b")
    course.publish()
    url = "https://example.org/%C3%A9/lectures/caf%C3%A9%20au%20lait/"
    feed = feedparser.parse(course.site()["feed.xml"])
    assert not feed.bozo
    assert (feed.feed.title, feed.feed.updated[:10]) == ("A & B", "2027-01-04")
    first, _ = feed.entries
    assert (first.title, first.link, first.summary) == ("1 < 2", url, "&lt;b&gt;&amp;")
    assert url in ElementTree.fromstring(course.site()["sitemap.xml"]).itertext()
    assert f'<link rel="canonical" href="{url}">' in course.page("café au lait")


def test_the_description_is_markdown_and_its_links_are_checked(course):
    course.lecture("## Start")
    settings(course, 'description = "Go *[here](a.md#start)*."')
    course.passes("build")
    assert '<em><a href="./lectures/a/#start">here</a></em>' in course.read("build/index.html")
    course.lecture("## Begin")
    assert "pyproject.toml:2: a has no anchor #start" in course.fails("build")


def test_a_linked_file_is_copied_again_when_it_changes(course):
    course.lecture("[x](data.csv)")
    course.lecture("[x](data.csv)", "index")
    for content in ("1", "2"):
        course.write("lectures/data.csv", content)
        course.passes("build")
        assert course.read("build/lectures/a/data.csv") == content
        assert course.read("build/lectures/index/data.csv") == content
    assert 'href="index/data.csv"' in course.read("build/lectures/index.html")


def test_an_edit_remakes_one_page_and_one_bucket_of_the_index(course):
    settings(course, 'base-url = "https://example.org"')
    for number in range(70):
        course.lecture(f"# Title {number}\n\nText.", f"l{number}")
    before = plan(course.root)
    course.edit("lectures/l7.md", "Text.", "Other words.")
    changed = [part for key, part in plan(course.root).items() if key not in before]
    assert [part.late for part in changed] == [False, True]
    assert "lectures/l7/index.html" in changed[0].make()
    assert sum(".pf_fragment" in path for path in changed[1].make()) < 20


def test_another_folder_and_hash_seed_give_the_same_bytes(course, tmp_path):
    for number in range(20):
        course.lecture(f"## Part {number}\n\nWord{number} $x$ and more.", f"l{number}")
    course.passes("build", env={"PYTHONHASHSEED": "1"})
    shutil.copytree(course.root / "lectures", tmp_path / "copy/lectures")
    course.passes("build", "--root", tmp_path / "copy", env={"PYTHONHASHSEED": "2"})
    assert course.site() == course.site(tmp_path / "copy/build")


@pytest.mark.parametrize("text", ["# ?", "---\ndraft: true\n---\nText."])
def test_a_course_with_no_words_builds(course, text):
    settings(course, 'language = "zh-Hans"')
    course.lecture(text)
    course.passes("build")
    assert "search/0/pages.json" in course.site()


def test_planning_imports_no_library():
    code = "import sys, standarderror.generator.site.plan; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jinja2", "markdown_it", "pygments", "pybtex", "math_core"} & set(modules)
    assert "standarderror.generator.model.nodes" not in modules
