"""Quarto's syntax in files that were copied into a course, and not imported."""

from standarderror.generator.course.discover import load_course
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import Run
from standarderror.generator.site.article import render_article

PANDOC = """
    # A

    H~2~O, x^2^, a^2+b^2, ~~gone~~ and a note^[Here.]^[There.].

    ![The dot](dot.svg)

    Which holds?
    a. This one,
       at length
    b. That one

    Said by
    J. Doe and
    A. Roe.
    """


def test_pandoc_markup_keeps_its_meaning_or_gets_a_message(course):
    course.write("lectures/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    course.write("lectures/a.qmd", PANDOC)
    course.write("lectures/b.md", PANDOC)
    course.lecture("---\nexecute: {results: hide}\n---\n```python\n6 * 7007\n```", "c")
    course.lecture("---\nresults: for the template\n---\nText.", "d")
    said = course.publish()
    assert "H<sub>2</sub>O, x<sup>2</sup>, a^2+b^2, <s>gone</s>" in course.page("a")
    assert "The dot</figcaption>" in course.page("a")
    assert "H~2~O, x^2^" in course.page("b")
    assert "lectures/b.md:3: warning: `~2~` shows as it is typed" in said
    assert said.count("warning") == 2
    for slug in "ab":
        page = course.page(slug).replace("<br>\n", "<br>")
        assert "holds?<br>a. This one,\nat length<br>b. That one" in page
        assert "Said by\nJ. Doe and\nA. Roe." in page
    assert "42042" not in course.page("c")


def test_a_hidden_block_is_nothing_to_link_to(course):
    course.lecture("::: hidden\n```python\n#| label: setup\nx = 1\n```\n:::\n\n[Here](#setup)")
    course.run("pin")
    assert "lectures/a.md:8: " in course.fails("build")


def test_a_notice_names_the_line_of_the_file_to_open(course):
    text = course.lecture("{{< include _part.md >}}\n\nLast.").read_bytes()
    loaded = load_course(course.root)
    lecture = read_lecture(loaded.sources[0], text, loaded.settings, lambda _: b"1\n\n2\n\n3\n")
    lines = lecture.text.split("\n")
    notices = [Problem("lectures/a.md", lines.index(each) + 1, "Look") for each in ("2", "Last.")]
    body = render_article(loaded, lecture, Run(), notices).body
    assert body.index("lectures/_part.md:3") < body.index("Last.") < body.index("lectures/a.md:3")
