"""`::: slide` is guarded like the rest of a lecture, and is on no page and in no download."""

import gzip

LECTURE = """
    ::: slide
    # Secretheading

    Secretword[^n][^own] [@secret] is `{python} 6 * 7`, [secretly]{check="True"}.

    ```python
    lent = 1234
    print("secretoutput")
    ```

    ![Secretcaption](secret.svg){#fig-secret}

    ::: exercise
    Secrettask
    :::
    :::

    # Public title

    ::: {.slide .callout-note}
    Secretcallout
    :::

    ::: no-slide
    Open words[^n] and `{python} lent`.
    :::

    ![Open](open.svg){#fig-open}

    ::: exercise
    Open task
    :::

    ```python
    print(lent)
    ```

    [^n]: Shared note.
    [^own]: Secretnote.
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_a_slide_is_absent_from_the_page_and_guarded(course):
    course.lecture(LECTURE)
    course.write("lectures/secret.svg", SVG)
    course.write("lectures/open.svg", SVG)
    course.write(
        "lectures/references.bib", "@misc{secret, author={Secretauthor}, title={T}, year=2000}"
    )
    said = course.publish()
    assert "a.md:1: warning: this slide is shown nowhere" in said
    assert "a.md:34: warning: only a slide sets `lent`" in said

    for name, content in course.site().items():
        text = gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content
        if name.startswith(("lectures/", "search/")) and not name.endswith(".js"):
            assert b"secret" not in name.encode() + text.lower(), name
    page = course.page()
    assert "<title>Public title" in page and "Shared note." in page and 'id="note:1"' in page
    assert "Figure\xa01" in page and "Exercise\xa01" in page and "Exercise\xa02" not in page
    assert 'data-code="hidden"' in page
    assert "lent = " not in course.read("build/lectures/a/a.ipynb")

    course.edit("lectures/a.md", '"secretoutput"', '"moved"')
    course.edit("lectures/a.md", '"True"', '"False"')
    course.edit("lectures/a.md", "Secrettask", "Secrettask 0.8731")
    course.write("pyproject.toml", "[tool.standarderror]\nstrict-numbers = true\n")
    said = course.fails("build")
    assert "secretly" in said and "0.8731" in said and "moved" in said
