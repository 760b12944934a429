"""What is withheld is absent from every byte of the site."""

import base64
import gzip
import io
import random
import re
import string
import textwrap
import zipfile

import pytest

BLANK = re.compile("<[a-d]>")
# Each is (inside a solution, outside it, files). Every <name> becomes a word that nothing else has.
PLANTS = [
    ("It is <a>, *<b>*, `<c>` and $\\text{<d>}$.", "", {}),
    ("## On <a>\n\nText.", "See [there](#on-<a>).", {}),
    ("## On <a> {#sec-<b>}\n\nText.", "See @sec-<b> and [there](#sec-<b>).", {}),
    ('<span id="<a>"><b></span>', 'See <a href="#<a>" class="x">it</a>.', {}),
    ("```python\n<a> = 3  # <b>\nprint('<c>'[::-1][::-1])\n```", "", {}),
    ("```python\n#| label: <a>\nshared{n} = len('<b>')\n```", "It is `{python} shared{n}`.", {}),
    ("```python\n#| eval: false\n<a>()\n```\n\n```text\n<b>\n```", "", {}),
    ("So `{python} '<a>'`, which is [<b>]{check=\"'<c>' != ''\"}.", "", {}),
    ("```python\n#| output: asis\nprint('**<a>**')\n```", "", {}),
    ("::: {.hidden}\n```python\n<a> = 1\n```\n:::", "", {}),
    (
        "```python\n#| label: fig-<a>\n#| fig-cap: <b>\n#| fig-alt: <c>\n"
        "import matplotlib.pyplot as plt\nplt.title('<d>');\n```",
        "See @fig-<a>.",
        {},
    ),
    ("| <a> |\n|---|\n| <b> |\n\n: <c> {#tbl-<d>}", "See @tbl-<d>.", {}),
    ("$$x = \\text{<a>}$$ {#eq-<b>}", "See @eq-<b> and $\\eqref{eq-<b>}$.", {}),
    ("$$\\newcommand{\\answer}{\\text{<b>}}$$\n\nSo $\\answer$.", "", {}),
    ("Yes.[^{n}] And.^[<a>]", "[^{n}]: <b>", {}),
    ("Both.[^{n}] <a>", "Also.[^{n}]\n\n[^{n}]: A public note.", {}),
    ("::: {#thm-<a>}\n## <b>\n<c>\n:::", "See @thm-<a>.", {}),
    ("By [@<a>].", "", {"references.bib": "@book{<a>, author={<b>}, title={<c>}, year=2020}\n"}),
    ("[Data](<a>.csv), [web](https://example.org/<b>).", "", {"<a>.csv": "<c>"}),
    ("![<a>](<b>.svg)", "", {"<b>.svg": "<svg xmlns='http://www.w3.org/2000/svg' id='<c>'/>"}),
    ("```python\n_ = open('<a>.txt').read()\n```", "", {"<a>.txt": "<b>"}),
    ("```python\nimport <a>\n```", "", {"<a>.py": "# <b>"}),
    ("```python\n_ = open('<a>.out', 'w').write('<b>')\n```\n\n[Get](<a>.out)", "", {}),
    ("{{< include _part{n}.md >}}", "", {"_part{n}.md": "<a>\n"}),
    ("```python\nimport tomli_w\n```", "", {}),
    ("```python\nprint('<a>' + open('../drift.txt').read())\n```", "", {}),
    ("::: slide\n<a> [Get](<b>.csv)\n:::", "", {"<b>.csv": "<c>"}),
    ("Drifts to `{python} '<a>' + open('../drift.txt').read()`.", "", {}),
]
OPENINGS = ["solution", '{.solution title="<a>"}', "{#sol-<a>}", "{.callout-tip .solution}"]
# Where a solution may stand: the lines before and after it, and the start of its own.
PLACES = [
    ("", "", ""),
    (":::::: exercise\nTry.\n\n", "::::::", ""),
    (":::::: {#exr-e{n}}\nTry.\n::::::\n\n", "", ""),
    (":::::: callout-note\n", "::::::", ""),
    ("- Item.\n\n", "", "  "),
]
SETTINGS = """
    [tool.standarderror]
    base-url = "https://example.org/c"
    description = "See [the last](/lectures/{later}.md)."
    bundle = true
    slides = true
    solutions = {solutions}
    """
LATER = "---\ntitle: <a>\nsummary: <b>\nseries: <c>\narc: <d>\nrelease: 2001-01-01\n"


class Planter:
    """Writes a course at random, and keeps the `words` that must stay secret."""

    def __init__(self, course, seed):
        self.course, self.random = course, random.Random(seed)
        self.words, self.files, self.count = {"tomli"}, {}, 0

    def word(self):
        word = "zq" + "".join(self.random.choices(string.ascii_lowercase, k=8)) + "x"
        self.words.add(word)
        return word

    def fill(self, *texts):
        self.count += 1
        found = {name: self.word() for name in sorted(set(BLANK.findall("".join(texts))))}
        return [
            BLANK.sub(lambda name: found[name[0]], text).replace("{n}", str(self.count))
            for text in texts
        ]

    def plant(self, inside, outside, files):
        inside, outside, *flat = self.fill(inside, outside, *sum(files.items(), ()))
        for name, content in zip(flat[::2], flat[1::2], strict=True):
            self.files[name] = self.files.get(name, "") + content
        return inside, outside

    def with_solutions(self):
        text, links = "", ""
        for plant in self.random.sample(PLANTS, len(PLANTS)):
            inside, outside = self.plant(*plant)
            before, after, indent = self.fill(*self.random.choice(PLACES))
            (opening,) = self.fill(self.random.choice(OPENINGS))
            solution = textwrap.indent(f"::::: {opening}\nWell.\n\n{inside}\n:::::\n", indent)
            text += f"{before}{solution}{after}\n\nPublic.\n\n{outside}\n\n"
            links += _from_afar(outside, "a")
        return text, links

    def write(self):
        text, links = self.with_solutions()
        later = self.word()
        (head,) = self.fill(LATER)
        planted = [self.plant(*plant) for plant in PLANTS]
        body = "\n\n".join(map("\n\n".join, planted))
        links += "".join(_from_afar(outside, later) for _, outside in planted)
        self.course.lecture("---\nnotebook: true\n---\n" + text)
        self.course.lecture(f"# B\n\n{links} [next week]({later}.md) []({later}.md)", "b")
        self.course.lecture(head + "notebook: true\n---\n" + body, later)
        for name, content in self.files.items():
            self.course.write(f"lectures/{name}", content)
        self.course.write("pyproject.toml", SETTINGS.format(later=later, solutions="true"))
        return later


def _from_afar(text, slug):
    """The references and links of `text`, as another lecture would write them."""
    links = (f"[x]({slug}.md{at}) []({slug}.md{at})" for at in re.findall(r"\((#.*?)\)", text))
    return " ".join([*links, *re.findall(r"@\w+-\w+", text), ""])


def unpacked(name, content):
    yield name, name.encode() + b"\n" + content
    if content.startswith(b"\x1f\x8b"):
        yield from unpacked(name, gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))
    for data in re.findall(rb";base64,([\w+/=]+)", content):
        yield from unpacked(name, base64.b64decode(data + b"=="))


def found_in(site, words):
    pattern = re.compile("|".join(words).encode(), re.IGNORECASE)
    pieces = (piece for file in site.items() for piece in unpacked(*file))
    return {
        (each.decode().lower(), name) for name, data in pieces for each in pattern.findall(data)
    }


@pytest.mark.parametrize("seed", [1])
def test_no_planted_word_is_published(course, seed):
    planter = Planter(course, seed)
    later = planter.write()
    course.write("drift.txt", "old")
    course.passes("pin")
    course.write("drift.txt", "new")
    course.passes("pin", "--note", planter.word())
    course.passes("build")
    assert {word for word, _ in found_in(course.site(), planter.words)} == planter.words

    withheld = planter.random.choice(["false", "2999-01-01"])
    course.edit("pyproject.toml", "solutions = true", f"solutions = {withheld}")
    course.edit(f"lectures/{later}.md", "2001-01-01", "2999-01-01")
    course.passes("build")
    students = course.site()
    assert found_in(students, planter.words) == set()
    assert course.page().count("Public.") == len(PLANTS)
    assert "A public note." in course.page()

    course.passes("build", "--solutions", "--out", "teacher")
    assert {word for word, _ in found_in(course.site("teacher"), planter.words)} == planter.words
    course.passes("build")
    assert course.site() == students
    course.passes("build", "--out", "teacher")
    assert course.site("teacher") == students
