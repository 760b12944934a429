"""Tabs, folded callouts and margins in a real browser."""

from axe_playwright_python.sync_playwright import Axe
from browser import chromium, page, served  # noqa: F401
from playwright.sync_api import expect

LECTURE = """
    # Blocks

    See @thm-later.[In the margin.]{.aside}

    ::: panel-tabset
    ## First
    One.

    ## Second
    ::: {#thm-later name="Later"}
    Two.
    :::
    :::

    ::: {.callout-tip collapse="true"}
    Three.
    :::

    Term
    : Meaning
"""


def test_tabs_and_folds_open_by_keyboard_by_link_and_in_print(chromium, page, course):  # noqa: F811
    course.lecture(LECTURE)
    course.passes("build")
    with (
        served(course.root / "build") as url,
        chromium.new_context(java_script_enabled=False) as bare,
    ):
        plain = bare.new_page()
        plain.goto(f"{url}lectures/a/")
        expect(plain.get_by_text("Two.")).to_be_hidden()
        plain.get_by_role("radio", name="First").press("ArrowRight")
        expect(plain.get_by_text("Two.")).to_be_visible()
        expect(plain.get_by_text("One.")).to_be_hidden()
        expect(plain.get_by_text("Three.")).to_be_hidden()
        plain.emulate_media(media="print")
        assert all(text in plain.inner_text("main") for text in ("One.", "Two.", "Three."))

        page.goto(f"{url}lectures/a/")
        page.get_by_role("link", name="Theorem").click()
        expect(page.get_by_text("Two.")).to_be_visible()
        assert Axe().run(page).response["violations"] == []
