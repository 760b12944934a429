"""The deck of a demanding lecture, copied alone to another folder and opened with no network."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import chromium  # noqa: F401
from conftest import REPOSITORY, TemporaryCourse

FILLERS = {
    "SENTENCES": " ".join(
        f"Sentence{n} of the theorem goes on for a good while." for n in range(25)
    ),
    "ITEMS": "\n".join(
        f"{n + 1}. Item{n} of a long list, {'and on ' * (n % 9)}" for n in range(24)
    ),
    "LISTING": "\n".join(f"int code{n} = {n};" for n in range(30)),
}
TALL = """<svg xmlns="http://www.w3.org/2000/svg" width="300" height="900" viewBox="0 0 1 3">
<rect width="1" height="3" fill="teal"/></svg>"""
# Goes through the deck by key, and gives what sticks out of each slide and its smallest text.
MEASURE = """() => [...document.querySelectorAll(".slide")].map((slide) => {
  const room = slide.querySelector(".room").getBoundingClientRect(), outside = [];
  let smallest = Infinity;
  const check = (box, name) => box.width && box.height && outside.push(...(
    box.left < room.left - 2 || box.right > Math.min(room.right, innerWidth) + 2 ||
    box.top < room.top - 4 || box.bottom > Math.min(room.bottom, innerHeight) + 4 ? [name] : []));
  for (const each of slide.querySelectorAll(".content *")) {
    check(each.getBoundingClientRect(), each.tagName);
    for (const text of each.childNodes) {
      if (text.nodeType !== 3 || !text.data.trim() || !each.checkVisibility()) continue;
      const range = new Range();
      range.selectNode(text);
      check(range.getBoundingClientRect(), text.data);
      if (each.closest("sup, msub, msup, munder, munderover, mfrac")) continue;
      const size = parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom;
      smallest = Math.min(smallest, size);
    }
  }
  const shown = slide.checkVisibility();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  return { id: slide.id, shown, outside, smallest };
})"""


def write_course(course):
    text = (REPOSITORY / "tests/data/demanding.md").read_text()
    course.lecture(re.sub("|".join(FILLERS), lambda found: FILLERS[found[0]], text))
    course.lecture("# No deck\n\n[Mine](slides.html)", "b")
    course.write("lectures/slides.html", "<p>My own file")
    course.write("lectures/tall.svg", TALL)
    course.write("lectures/references.bib", "@misc{work, author={Writer}, title={T}, year=2000}")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = TemporaryCourse(tmp_path_factory.mktemp("course"))
    write_course(course)
    assert "warning" not in course.publish()
    return course


@pytest.fixture(scope="module")
def stick(built, tmp_path_factory):
    copy = tmp_path_factory.mktemp("stick") / "talk.html"
    return shutil.copy(built.root / "build/lectures/a/slides.html", copy).as_uri()


@pytest.fixture
def deck(chromium, stick):  # noqa: F811
    size = {"width": 1280, "height": 720}
    context = chromium.new_context(viewport=size, offline=True, has_touch=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url[:80]))
    page.goto(stick)
    page.evaluate("document.fonts.ready")
    yield page
    context.close()
    assert not faults


def number(page):
    return int(page.locator(".current").get_attribute("id").removeprefix("slide:"))


def test_everything_has_its_place(built, deck):
    faces, notes = (deck.locator(each).all_text_contents() for each in (".face", ".speaker-notes"))
    shown, said = " ".join(faces), " ".join(notes)
    for stem, count in ("Sentence", 25), ("Item", 24), ("row", 30), ("line", 30), ("code", 30):
        assert all(f"{stem}{n}" in shown for n in range(count))
        assert sum(f"{stem}1" in face or f"{stem}2" in face for face in faces) > 1
    for words in (
        "A bold sentence",
        "e.g. Dr. Who's, is",
        "is positive.",
        "A folded warning",
        "column15",
        "Only on a slide: 43",
        "On the page and on a slide",
        "Solutionword",
        "Writer",
    ):
        assert words in shown.replace("\u2019", "'")
    for words in (
        "Opening prose",
        "More prose",
        "A footnote of the prose",
        "A footnote of a slide",
        "Inside the details",
        "answer = 6 * 7",
    ):
        assert words in said and words not in shown
    assert "Unshown" not in shown + said
    assert not any("On the page and" in face and "Later." in face for face in faces)
    assert not any("first tab" in face and "second tab" in face for face in faces)
    assert not any("Work it out" in face and "Solutionword" in face for face in faces)
    assert sum("Figure\xa02. A tall file" in face for face in faces) == 2
    assert "Figure\xa03. After the slide" in shown and "Figure\xa03.</b> After" in built.page()
    assert deck.locator("a[href='index.html#private']").count() == 1

    assert 'href="slides.html"' in built.page() and "Only on a slide" not in built.page()
    assert "Unshown item" in built.page()
    assert built.read("build/lectures/b/slides.html") == "<p>My own file"


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_nothing_overflows_and_text_is_large(deck, size):
    deck.set_viewport_size({"width": size[0], "height": size[1]})
    deck.wait_for_timeout(100)
    slides = deck.evaluate(MEASURE)
    assert len(slides) > 30 and all(slide["shown"] for slide in slides)
    assert not [slide for slide in slides if slide["outside"]]
    assert not [slide for slide in slides if slide["smallest"] < size[1] / 41]


def test_keys_touch_and_links(deck, stick):
    last = deck.locator(".slide").count()
    for key, wanted in ("Space", 2), ("PageDown", 3), ("ArrowLeft", 2), ("End", last), ("Home", 1):
        deck.keyboard.press(key)
        assert number(deck) == wanted and deck.url.endswith(f"#{wanted}")
    finger = deck.context.new_cdp_session(deck)
    for start, end, wanted in (900, 500, 2), (900, 500, 3), (500, 900, 2):
        for kind, places in ("Start", [start]), ("Move", [end]), ("End", []):
            points = [{"x": x, "y": 300} for x in places]
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        deck.wait_for_url(f"**#{wanted}")
    deck.keyboard.press("f")
    deck.wait_for_function("document.fullscreenElement")
    deck.goto(f"{stick}#7")
    deck.reload()
    assert number(deck) == 7
    deck.goto(f"{stick}#thm-long")
    deck.locator(".current", has_text="Sentence0").wait_for()


def test_frames_run_from_the_one_file(deck):
    for frame, inside in (
        (".interactive iframe", ".bars .point"),
        (".embedded:not(.interactive *) iframe", "text=Framed words"),
    ):
        slide = deck.locator(".slide", has=deck.locator(frame)).get_attribute("id")
        deck.evaluate("id => location.hash = id", slide)
        deck.frame_locator(frame).locator(inside).first.wait_for()


def test_notes_and_the_speakers_window(deck):
    deck.keyboard.press("ArrowRight")
    assert not deck.get_by_text("Opening prose").is_visible()
    with deck.expect_popup() as opening:
        deck.keyboard.press("s")
    speaker = opening.value
    speaker.get_by_text("Opening prose").wait_for()
    speaker.keyboard.press("ArrowRight")
    deck.wait_for_url("**#3")
    deck.keyboard.press("ArrowLeft")
    speaker.wait_for_url("**#2")
    deck.keyboard.press("n")
    assert deck.get_by_text("Opening prose").is_visible()


def test_printing_and_axe(deck):
    pages = re.findall(rb"/Type\s*/Page\b", deck.pdf(prefer_css_page_size=True))
    assert len(pages) == deck.locator(".slide").count()
    deck.evaluate("dispatchEvent(new Event('beforeprint'))")
    deck.add_style_tag(content=".js main, .js .slide { position: static }")  # all at once
    results = Axe().run(deck, options={"iframes": False})
    assert not results.violations_count, results.generate_report()


def test_a_fault_in_a_slide_is_reported_and_an_image_is_followed(course):
    course.lecture("---\nslides: true\n---\n::: slide\n@fig-none\n\n![Tall](tall.svg)\n:::\n")
    course.write("lectures/tall.svg", TALL)
    assert "a.md:5: " in course.fails("build")
    course.edit("lectures/a.md", "@fig-none", "Words")
    course.passes("build")
    before = course.read("build/lectures/a/slides.html")
    course.edit("lectures/tall.svg", "teal", "navy")
    course.passes("build")
    assert course.read("build/lectures/a/slides.html") != before


def test_a_withheld_solution_is_not_in_the_deck_nor_a_slides_correction_on_the_page(course):
    course.lecture("""
        ---
        slides: true
        solutions: false
        ---
        ::: exercise
        The task.

        ::: solution
        Secret prose.[^n]

        ![Secret figure.](secret.svg){#fig-answer}

        ::: slide
        Secret slide.
        :::
        :::
        :::

        ::: slide
        @fig-answer

        Projected: `{python} 6 * 7`.
        :::

        [^n]: Secret note.
    """)
    course.write("lectures/secret.svg", TALL)
    course.passes("pin")
    course.edit("lectures/a.md", "6 * 7", "6 * 8")
    course.passes("pin", "--note", "A slip.")
    course.passes("build")
    deck = course.read("build/lectures/a/slides.html")
    assert "The task." in deck and "A slip." in deck
    assert "Secret" not in deck and "<img" not in deck
    for name, content in course.site().items():
        assert "secret" not in name and (b"Projected" not in content or "slides" in name)
