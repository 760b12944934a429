"""Search as a reader uses it, in real Chromium."""

import shutil
import time
from urllib.parse import unquote

import pytest
from browser import chromium, served  # noqa: F401
from conftest import TemporaryCourse
from playwright.sync_api import expect

FILLER = "Plain words fill this paragraph.\n\n" * 60
LECTURES = {
    "weights": f"""# Shift

We look at a line over time, estimating rates. It is right on 53.6% of rows.

## Weights

The price of the weights is the price of all weights, the price that the weights ask.

## The price of the weights

It is high.

## What the price of the weights buys

Little.

## Fitting

{FILLER}
```{{python}}
#| code-fold: true
#| eval: false
quokka = LinearRegression()
```

::: {{.callout-note collapse="true"}}
An echidna.
:::

| Left | Right |
|---|---|
| emu | kiwi |
""",
    "names": "# Names\n\nSøren, Łukasz and Jose met in der Straße. सांख्यिकी. Регрессия.",
    "chinese": "# 讲义\n\n我们用机器学习估计权重。",
    "japanese": "# 講義\n\nこれは重み付きデータの回帰分析です。リスクのテスト。",
    # The more mentions, the longer the page.
    **{f"n{count}": "# Note\n\n" + "One numbat sat here. " * count for count in range(1, 16)},
}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    course = TemporaryCourse(tmp_path_factory.mktemp("course"))
    for slug, text in LECTURES.items():
        course.lecture(text, slug)
    course.publish()
    assert "search/1/pages.json" in course.site()
    return course


@pytest.fixture(scope="module")
def site(published):
    with served(published.root / "build") as url:
        yield url


@pytest.fixture(scope="module")
def tab(chromium):  # noqa: F811
    return chromium.new_page()


@pytest.fixture
def reader(tab, site):
    if tab.url != site:
        tab.goto(site)
    return tab


def search(reader, query):
    """The results' addresses, as `slug/#anchor`."""
    if not reader.get_by_role("searchbox").is_visible():
        reader.keyboard.press("/")
    box, status = reader.get_by_role("searchbox"), reader.locator(".search [role=status]")
    box.fill("")
    expect(status).to_be_empty()
    box.fill(query)
    expect(status).to_contain_text("found")
    links = reader.locator(".search li a").evaluate_all("all => all.map(a => a.pathname + a.hash)")
    return [unquote(link).partition("/lectures/")[2] for link in links]


def test_absent_words_find_nothing(reader):
    for query in ("attention", "overfitting", "rat race", "price numbat", "emukiwi", "53.7", "?"):
        assert search(reader, query) == [], query


def test_other_forms_and_beginnings_of_a_word_are_found(reader):
    for query in ("estimate", "estimation", "rated", "lines", "estim", "53.6", "regression"):
        assert len(search(reader, query)) == 1, query


def test_a_heading_comes_first_and_the_other_sections_follow(reader):
    sections = ["the-price-of-the-weights", "what-the-price-of-the-weights-buys", "weights"]
    assert search(reader, "The price of the weights") == [f"weights/#{each}" for each in sections]
    assert search(reader, "weights")[0] == "weights/#weights"


def test_quotation_marks_ask_for_a_phrase(reader):
    assert search(reader, '"all weights"') == ["weights/#weights"]
    assert search(reader, '"weights all"') == []


def test_more_mentions_rank_higher_in_whichever_bucket(reader):
    assert search(reader, "numbat") == [f"n{count}/" for count in range(15, 3, -1)]


def test_words_are_found_in_any_script_and_without_accents(reader):
    for query, slug, marked in [
        ("Soren", "names", "Søren"),
        ("SØREN", "names", "Søren"),
        ("lukasz", "names", "Łukasz"),
        ("José", "names", "Jose"),
        ("strasse", "names", "Straße"),
        ("सांख्यिकी", "names", "सांख्यिकी"),
        ("регрессия", "names", "Регрессия"),
        ("机器学习", "chinese", "机器学习"),
        ("权", "chinese", "权"),
        ("回帰", "japanese", "回帰"),
        ("ﾃﾞｰﾀ", "japanese", "データ"),
    ]:
        assert search(reader, query) == [f"{slug}/"], query
        assert reader.locator(".search mark").all_inner_texts() == [marked]
    assert search(reader, "学生") == search(reader, "リスト") == []


def test_endings_may_differ_in_another_language(reader):
    reader.evaluate("document.documentElement.lang = 'ru'")
    assert search(reader, "регрессии") == ["names/"]
    assert search(reader, "регион") == []
    reader.reload()


@pytest.mark.parametrize("word", ["quokka", "echidna"])
def test_a_folded_hit_is_shown(reader, site, word):
    search(reader, word)
    reader.keyboard.press("Enter")
    expect(reader).to_have_url(f"{site}lectures/weights/#fitting")
    expect(reader.locator(".prose details[open]")).to_have_count(1)
    expect(reader.locator(".prose").get_by_text(word)).to_be_in_viewport()


def test_an_open_tab_searches_the_site_as_published_again(tab, published, tmp_path):
    shutil.copytree(published.root, tmp_path / "course")
    course = TemporaryCourse(tmp_path / "course")
    with served(course.root / "build") as url:
        tab.goto(url)
        assert search(tab, "wombat") == []
        before = course.site()
        course.edit("lectures/names.md", "Jose", "Wombat")
        course.passes("build")
        changed = [path for path, content in course.site().items() if before.get(path) != content]
        assert len({path.split("/")[1] for path in changed if path.startswith("search/")}) == 1
        tab.clock.set_system_time(time.time() + 60)
        assert search(tab, "wombat") == ["names/"]

        for count in range(1, 15):  # The course is now small enough for one bucket.
            (course.root / f"lectures/n{count}.md").unlink()
        course.edit("lectures/names.md", "Wombat", "Dingo")
        course.passes("build")
        assert search(tab, "numbat") == ["n15/"]
        assert search(tab, "dingo") == ["names/"]
