"""References between lectures, on a cold cache and a warm one."""

import html
import re
import shutil

from conftest import wait_until

from standarderror.generator.cli.preview.live_site import LiveSite

TARGET = """
    # Least *squares*

    ## The $x^2$ fit {#sec-fit}

    ![Residuals](dot.svg){#fig-res}

    $$ y = x \\label{line} $$

    $$ z = y $$ {#eq-z}

    ## Plain heading

    Back to @eq-own, and [a spot]{#spot}.

    ::: {#thm-gauss}
    ## Gauss
    It is best.
    :::

    ::: {.callout-tip #hint}
    Draw it.
    :::

    ::: {#exr-prove}
    Prove it.
    :::
    """
EARLIER = "![First](dot.svg){#fig-first}\n\n![Residuals]"
RUNS = "```python\nx = 1\n```\n"


def links(page):
    body = page.partition('<div class="prose">')[2].partition("</article>")[0]
    found = re.findall(r'<a href="(?:\.\./)*(?:lectures/)?([^"]*)">(.*?)</a>', body, re.S)
    return [
        (url, html.unescape(re.sub("<.*?>", "", text)).replace("\xa0", " ")) for url, text in found
    ]


def two_lectures(course, text):
    course.write("lectures/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    course.lecture(TARGET, "b")
    course.lecture(f"# Start\n\n$$ 1 $$ {{#eq-own}}\n\n{text}\n\n{RUNS}")


def test_every_form_of_reference_reaches_another_lecture(course):
    figure, title = ("b/#fig-res", "Figure 1 in Least squares"), ("b/", "Least squares")
    forms = {
        "@fig-res": figure,
        "[](#fig-res)": figure,
        "[](b.md#fig-res)": figure,
        "[](b.ipynb#fig-res)": figure,
        "[words](#fig-res)": ("b/#fig-res", "words"),
        "[Fig. @fig-res]": ("b/#fig-res", "Fig. 1 in Least squares"),
        "@eq-z": ("b/#eq-z", "Equation 2 in Least squares"),
        "\\eqref{line}": ("b/#line", "(1) in Least squares"),
        "@sec-fit": ("b/#sec-fit", "The x2 fit"),
        "[](b.md#plain-heading)": ("b/#plain-heading", "Plain heading"),
        "@thm-gauss": ("b/#thm-gauss", "Theorem 1 in Least squares"),
        "[](#exr-prove)": ("b/#exr-prove", "Exercise 1 in Least squares"),
        "[](#hint)": ("b/#hint", "Tip"),
        "[](#spot)": ("b/#spot", "Plain heading"),
        "[](b.md)": title,
        "[](b.html)": title,
        "[](#eq-own)": ("#eq-own", "Equation 1"),
        "[see @fig-res](https://example.org)": ("https://example.org", f"see {figure[1]}"),
    }
    two_lectures(course, "\n\n".join(forms) + "\n\n$$ a \\overset{\\eqref{line}}{=} b $$")
    course.passes("build")
    assert links(course.page()) == list(forms.values())
    assert "<mtext>(1) in Least squares</mtext>" in course.page()
    assert links(course.page("b")) == [("a/#eq-own", "Equation 1 in Start")]
    download = course.read("build/lectures/a/a.md")
    assert "[Figure\xa01 in *Least squares*](../../lectures/b/#fig-res)" in download
    assert "[The $x^2$ fit](b.md#sec-fit)" in course.read("build/lectures/a/a.ipynb")
    course.passes("check", "a")
    course.passes("check", "--shard", "2/2")


def test_a_warm_build_follows_an_edit_without_running_code_and_equals_a_cold_one(course):
    two_lectures(course, "## After @fig-res {#sec-after}")
    course.lecture("@sec-after", "c")
    course.lecture("@eq-z", "d")
    course.passes("build")
    untouched = course.root / "build/lectures/d/index.html"
    before = untouched.stat().st_mtime_ns
    course.edit("lectures/b.md", "![Residuals]", EARLIER)
    assert "(0 ran)" in course.passes("build")
    assert ("b/#fig-res", "Figure 2 in Least squares") in links(course.page())
    assert links(course.page("c")) == [("a/#sec-after", "After Figure 2")]
    assert untouched.stat().st_mtime_ns == before

    course.edit("lectures/b.md", "# Least *squares*", "# Fits")
    assert "(0 ran)" in course.passes("build")
    assert links(course.page("d")) == [("b/#eq-z", "Equation 2 in Fits")]
    warm = course.site()
    shutil.rmtree(course.root / ".standarderror")
    course.passes("build", "--out", "cold")
    assert course.site("cold") == warm

    course.lecture("$$ 1 $$ {#eq-z}\n\n@eq-z", "e")
    said = "d.md:1: @eq-z is ambiguous: that label is in lectures/b.md and lectures/e.md"
    for verb in ("build", "pin"):
        assert said in (output := course.fails(verb)) and "1 problem" in output


def test_a_label_in_a_draft_or_nowhere_is_an_error(course):
    course.lecture("@eq-later\n\n[x](#eq-later)\n\n@eq-nowe")
    course.lecture("---\ndraft: true\n---\n$$ 1 $$ {#eq-later}", "b")
    course.lecture("$$ 1 $$ {#eq-now}", "c")
    output = course.fails("build")
    assert "a.md:1: @eq-later is in b, a draft" in output
    assert "a.md:3: #eq-later is in b, a draft" in output
    assert "a.md:5: @eq-nowe refers to nothing\n   Did you mean `eq-now`?" in output
    course.edit("lectures/a.md", "nowe", "now")
    course.passes("build", "--drafts")
    assert "a draft" in course.fails("build")


def test_titles_that_quote_each_other_settle(course):
    course.lecture("# After [](b.md)\n\n[](b.md)")
    course.lecture("# Before [](a.md)\n\n[](a.md)", "b")
    course.passes("build")
    assert links(course.page()) == [("b/", "Before a")]


def test_the_preview_follows_a_renumbering(course):
    two_lectures(course, "@fig-res")
    course.passes("build")
    site = LiveSite(course.root, 1)

    def shown():
        site.update(())
        page = site.snapshot.files["lectures/a/index.html"].decode()
        return not site.snapshot.running and links(page)

    try:
        course.edit("lectures/b.md", "![Residuals]", EARLIER)
        assert wait_until(shown) == [("b/#fig-res", "Figure 2 in Least squares")]
        course.edit("lectures/b.md", "#fig-res", "#fig-gone")
        site.update(())
        assert [each.message for each in site.snapshot.problems] == ["@fig-res refers to nothing"]
        course.edit("lectures/b.md", "#fig-gone", "#fig-res")
        assert wait_until(shown) and site.snapshot.problems == ()
    finally:
        site.close()
