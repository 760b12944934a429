"""The site in real Chromium, served from loopback under a sub-path."""

import gzip
import re
from collections import Counter
from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import chromium, page, served  # noqa: F401
from conftest import REPOSITORY, TemporaryCourse
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("chromium")

LECTURE = "lectures/everything/"
PAGES = ["", "lectures/", LECTURE]
SHIFT = """() => new Promise((done) => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    done(observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0));
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = TemporaryCourse(tmp_path_factory.mktemp("course"))
    course.lecture((REPOSITORY / "tests/data/everything.md").read_bytes(), "everything")
    course.lecture("# Café\n\n## Über uns\n\nA wombat.", "café au lait")
    for number in range(20):  # Enough for the search index to come in buckets.
        course.lecture(f"A numbat called n{number}x.", f"filler-{number}")
    course.write("lectures/references.bib", "@book{knuth1984, author={D. Knuth}, year=1984}")
    course.publish()
    with served(course.root / "build") as url:
        yield url


@pytest.fixture
def reader(page, site):  # noqa: F811
    """A page that must log no error and ask no other host for anything."""
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
    yield page
    assert not faults


def violations(reader):
    results = Axe().run(reader).response["violations"]
    return [(result["id"], [node["html"] for node in result["nodes"]]) for result in results]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("path", "width"), [*((path, 1360) for path in PAGES), (LECTURE, 360)])
def test_axe_finds_nothing(reader, site, scheme, path, width):
    reader.emulate_media(color_scheme=scheme)
    reader.set_viewport_size({"width": width, "height": 800})
    reader.goto(site + path)
    reader.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    if path == LECTURE:
        reader.locator(".value").first.click()
    assert violations(reader) == []


@pytest.mark.parametrize("width", [360, 768, 1200])
def test_nothing_overflows(reader, site, width):
    reader.set_viewport_size({"width": width, "height": 700})
    for path in PAGES:
        reader.goto(site + path)
        assert reader.evaluate("document.documentElement.scrollWidth") <= width


def test_search_loads_on_first_use_and_covers_every_bucket(reader, site):
    asked = []
    reader.on("request", lambda request: asked.append(request.url))
    reader.goto(site + LECTURE)
    assert not [url for url in asked if "/search/" in url]
    reader.keyboard.press("/")
    box, results = reader.get_by_role("searchbox"), reader.locator(".search ol")
    box.fill("numbats")
    expect(reader.locator(".search [role=status]")).to_contain_text("20 pages")
    box.fill("platypus")
    expect(results).to_contain_text("platypus <img src=x onerror=alert(1)>")
    assert results.locator("img").count() == 0
    assert violations(reader) == []
    box.fill("wombat")
    expect(results.locator("mark")).to_have_text(["wombat"])
    reader.keyboard.press("ArrowDown")
    reader.keyboard.press("Enter")
    expect(reader).to_have_url(f"{site}lectures/caf%C3%A9%20au%20lait/#%C3%BCber-uns")


def test_the_theme_switch_lasts_and_only_its_figures_load(reader, site):
    reader.goto(site)
    reader.get_by_role("button", name="Dark theme").press("Enter")
    asked = []
    reader.on("request", lambda request: asked.append(request.url))
    reader.goto(site + LECTURE)
    expect(reader.locator("html")).to_have_css("background-color", "rgb(22, 24, 28)")
    figure = reader.locator("#fig-wave img")
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_js_property("complete", True)
    light = urljoin(reader.url, figure.get_attribute("src"))
    assert "figure-dark" in figure.evaluate("(image) => image.currentSrc")
    assert light not in asked
    reader.get_by_role("button", name="Dark theme").press("Space")
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_js_property("currentSrc", light)


def test_code_is_copied_by_keyboard(reader, site):
    reader.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reader.goto(site + LECTURE)
    button = reader.locator("#setup .copy")
    button.press("Enter")
    expect(button).to_have_text("Copied")
    copied = reader.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("import numpy as np\n\nx =")
    assert copied.endswith('print("platypus", tag)')


def test_a_number_says_where_it_came_from(reader, site):
    reader.goto(site + LECTURE)
    panel, peak = reader.locator(".provenance"), reader.locator("#fig-wave .value")
    peak.press("Enter")
    expect(panel.locator("code")).to_have_text("peak")
    reader.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(peak).to_be_focused()
    reader.keyboard.press("Space")
    reader.keyboard.press("Enter")
    expect(reader.locator("#fig-wave:target .listing")).to_be_in_viewport()

    reader.locator(".claim").press("Enter")
    expect(panel.locator("code")).to_have_text("mean < x.max()")
    reader.keyboard.press("Tab")
    expect(reader.locator(".claim .value")).to_be_focused()
    reader.locator("#eq-mean").locator("xpath=ancestor::*[@tabindex][1]").press("Enter")
    expect(panel.locator("code")).to_have_text("mean")
    reader.keyboard.press("Escape")
    reader.get_by_text("42", exact=True).hover()
    expect(panel).to_contain_text("hidden")


def test_contents_follow_the_reader_and_notes_keep_to_the_margin(reader, site):
    reader.goto(f"{site}{LECTURE}#figures-and-tables")
    expect(reader.locator(".rail [aria-current]")).to_have_text("Figures and tables")
    text = reader.locator(".prose").bounding_box()
    notes = [note.bounding_box() for note in reader.get_by_role("note").all()]
    assert [note["x"] > text["x"] + text["width"] for note in notes] == [True] * 3
    assert notes[2]["y"] >= notes[1]["y"] + notes[1]["height"]


def test_a_lecture_reads_without_javascript(chromium, site):  # noqa: F811
    with chromium.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(site + LECTURE)
        plain.get_by_text("Solution", exact=True).click()
        expect(plain.get_by_text("It is 1.0.")).to_be_visible()
        expect(plain.locator("#eq-mean")).to_be_visible()
        expect(plain.get_by_role("button")).to_have_count(0)


def test_paper_gets_the_solution_and_light_figures(reader, site):
    reader.emulate_media(color_scheme="dark")
    reader.goto(site + LECTURE)
    light = urljoin(reader.url, reader.locator("#fig-wave img").get_attribute("src"))
    with reader.expect_request(light):
        reader.pdf()
    reader.emulate_media(media="print")
    assert reader.evaluate("document.querySelector('.solution > p').checkVisibility()")
    expect(reader.locator(".masthead")).to_be_hidden()


def test_the_404_page_finds_the_way_home_from_any_depth(page, site):  # noqa: F811
    assert page.goto(f"{site}lectures/no/such/page").status == 404
    expect(page.get_by_role("link", name="syllabus")).to_have_js_property(
        "href", f"{site}lectures/"
    )
    expect(page.locator("body")).to_have_css("background-color", "rgb(253, 252, 250)")
    assert violations(page) == []


def test_episode_29_keeps_to_its_budget_and_holds_still(page, course):  # noqa: F811
    name = "ml-29-covariate-shift"
    own = f"lectures/{name}.pins.toml", f"lectures/{name}.seeds.toml"
    library = (f"standarderror/ml/{file.name}" for file in REPOSITORY.glob("standarderror/ml/*.py"))
    for file in ("pyproject.toml", "lectures/references.bib", *own, *library):
        course.write(file, (REPOSITORY / file).read_bytes())
    text = (REPOSITORY / f"lectures/{name}.md").read_text(encoding="utf-8")
    course.lecture(re.sub(r"\]\([\w-]+\.md[^)]*\)", "](index.md)", text).encode(), name)
    course.passes("build")
    assert "other seeds" in course.page(name), "the findings are outdated: run vary"
    responses = []
    page.on("response", lambda response: responses.append(response))
    with served(course.root / "build") as url:
        page.goto(f"{url}lectures/{name}/")
        for image in page.locator("img").all():
            image.scroll_into_view_if_needed()
            expect(image).to_have_js_property("complete", True)
        assert page.evaluate(SHIFT) == 0
        weights = Counter()
        for response in responses:
            weights[response.request.resource_type] += len(gzip.compress(response.body()))
    print(weights)
    assert weights["document"] + weights["stylesheet"] + weights["script"] < 40_000
    assert sum(weights.values()) < 180_000


@pytest.mark.parametrize("language", ["pt-BR", "haw"])
def test_search_works_in_another_language_at_a_domains_root(page, course, language):  # noqa: F811
    course.write("pyproject.toml", f'[tool.standarderror]\nlanguage = "{language}"')
    course.lecture("# Aula\n\nUma regressão.")
    course.passes("build")
    with served(course.root / "build", "/") as url:
        page.goto(url)
        page.get_by_role("button", name="Search").press("Enter")
        page.keyboard.type("regressão")
        page.locator(".search li a").click()
        expect(page).to_have_url(f"{url}lectures/a/")
