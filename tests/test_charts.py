"""Charts, animations and pictures, through one real course and a real browser."""

import json
import re
import shutil

import nbformat
import pytest
from browser import chromium, page, served  # noqa: F401
from conftest import TemporaryCourse

SET_UP = """
import io, os
from pathlib import Path
import altair as alt, matplotlib.pyplot as plt, numpy as np, pandas as pd
import plotly.express as px, plotly.graph_objects as go, plotnine as p9, seaborn.objects as so
from IPython.display import HTML, SVG, Image
from matplotlib.animation import FuncAnimation
from PIL import Image as Pillow

moved, noise = map(float, Path("knobs.txt").read_text().split())
here = str(Path("knobs.txt").resolve())
frame = pd.DataFrame({"x": range(60), "y": np.linspace(0, 0.59, 60) + 0.0137 + noise * 1e-9})
frame["group"] = ["a", "b"] * 30
frame.loc[40, "y"] += moved / 10

def film():
    figure, axes = plt.subplots(figsize=(3, 2))
    (line,) = axes.plot([0, 1, 2])
    axes.set_title(here)
    return FuncAnimation(figure, lambda n: line.set_ydata([0, n / 2 + moved * (n == 1), 2]), 3)

pixels = (np.indices((90, 120)).sum(axis=0)[..., None] * [1, 0.5, 0.2] + noise).astype("uint8")
pixels[4:10, 100:106] += 60 * int(moved)
"""
HOSTILE = "</script><script>parent.document.title = 'taken'</script><img src=x onerror=alert(1)>"
BLOCKS = {
    "plotly": 'px.scatter(frame, x="x", y="y", color="group", title=here)',
    "shown": f"""bars = go.Figure(go.Bar(x=["A", {HOSTILE!r}], y=[1, 2]))
bars.update_layout(title="Up" if moved else "Down").show(renderer="browser")""",
    "altair": """points = alt.Chart(frame, title=here).mark_point()
points.encode(x="x", y="y", color="group").interactive()""",
    "plotnine": 'p9.ggplot(frame[35:45], p9.aes("x", "y", color="group")) + p9.geom_point()',
    "objects": 'so.Plot(frame[35:45], x="x", y="y").add(so.Line())',
    "film": "film()",
    "jshtml": "HTML(film().to_jshtml())",
    "video": "HTML(film().to_html5_video())",
    "pillow": "Pillow.fromarray(pixels)",
    "jpeg": """file = io.BytesIO()
Pillow.fromarray(pixels).save(file, "JPEG", quality=95 - 10 * int(noise))
Image(file.getvalue(), width=60)""",
    "svg": """SVG(f'''<svg viewBox="0 0 300 80">
<circle id="c{noise}" cx="40" cy="40" r="{30 + moved}"/>
<text x="80" y="40">{here}</text><script>alert(1)</script></svg>''')""",
    "map": 'go.Figure(go.Scattermap(lat=[1], lon=[2]), {"map_style": "open-street-map"})',
}


def lecture_of(blocks, set_up=SET_UP):
    fences = (
        f"```python\n#| label: fig-{name}\n#| fig-cap: The {name}.\n#| fig-alt: Alt of {name}\n"
        f"{code}\n```"
        for name, code in blocks.items()
    )
    return "\n\n".join(["# Charts", f"```python{set_up}```", *fences, ""]).encode()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = TemporaryCourse(tmp_path_factory.mktemp("charts") / "course")
    course.lecture(lecture_of(BLOCKS))
    course.lecture("# Plain\n\nNo chart.\n", "plain")
    course.write("lectures/knobs.txt", "0 0")
    course.log = course.publish()
    return course


def copy_of(built, folder, knobs):
    course = TemporaryCourse(shutil.copytree(built.root, folder / "clone"))
    course.write("lectures/knobs.txt", knobs)
    return course


def test_each_is_a_numbered_and_guarded_figure_that_holds_no_path(built):
    html = built.page().replace("\N{NO-BREAK SPACE}", " ")
    for number, name in enumerate(BLOCKS, 1):
        assert f"<b>Figure {number}.</b> The {name}." in html
        assert f'"Alt of {name}"' in html
    assert f"{len(BLOCKS)} figures" in html
    assert not [name for name, data in built.site().items() if str(built.root).encode() in data]
    assert str(built.root) not in built.read("lectures/a.pins.toml")


def test_only_the_map_is_said_to_load_from_another_host(built):
    (warning,) = re.findall("warning: (.*)", built.log)
    assert "loads from tile.openstreetmap.org" in warning
    assert built.page().count("This output loads from tile.openstreetmap.org") == 1


def test_noise_new_ids_and_another_encoding_pass_in_another_folder(built, tmp_path):
    copy_of(built, tmp_path, "0 1").passes("check")


def test_a_report_names_what_moved_and_the_typed_number_that_quoted_it(built, tmp_path):
    course = copy_of(built, tmp_path, "1 0")
    course.edit("lectures/a.md", "# Charts\n", "# Charts\n\nIt reaches 0.4137.\n")
    report = course.fails("check")
    drifted = dict(re.findall(r"the \w+ fig-(\w+) drifted\n((?: .*\n)+)", report))
    expected = {
        "plotly": 'scatter 1 "a": in y, value 21 of 30 was 0.4137, now 0.5137',
        "shown": 'title.text: was "Down", now "Up"',
        "altair": "in y, value 41 of 60 was 0.4137, now 0.5137",
        "plotnine": "value 6 of 10 was 0.4137, now 0.5137",
        "objects": "value 6 of 10 was 0.4137, now 0.5137",
        "pillow": "the pixels changed at the top right",
        "jpeg": "the pixels changed at the top right",
        "svg": "circle: in r, value 1 of 1 was 30, now 31",
    } | dict.fromkeys(("film", "jshtml", "video"), "frame 2, panel 1")
    assert drifted.keys() == expected.keys()
    for name, words in expected.items():
        assert words in drifted[name]
    assert "lectures/a.md:3:" in report


def test_each_reaches_the_downloads(built):
    notebook = nbformat.reads(built.read("build/lectures/a/a.ipynb"), 4)
    nbformat.validate(notebook)
    bundles = [output.data for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = dict(zip(BLOCKS, bundles, strict=True))
    assert shown["shown"]["application/vnd.plotly.v1+json"]["data"][0]["y"] == [1, 2]
    assert "vnd.vegalite" in json.dumps(shown["altair"]) and "image/svg+xml" in shown["altair"]
    assert "image/png" in shown["pillow"] and "image/jpeg" in shown["jpeg"]
    assert "srcdoc" in shown["film"]["text/html"]
    markdown = built.read("build/lectures/a/a.md")
    for name in BLOCKS:
        (file,) = re.findall(rf"\[Alt of {name}\]\(<?([^)>]+)", markdown)
        # With no base-url, a picture is inside the Markdown.
        assert file.startswith("data:image/") or (built.root / "build/lectures/a" / file).is_file()


def test_in_a_browser(built, page):  # noqa: F811
    asked, alerts = [], []
    page.set_default_timeout(120_000)  # three frames each parse 5 MB of plotly
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    with served(built.root / "build") as site:

        def only_our_site(route):
            asked.append(route.request.url)
            route.continue_() if route.request.url.startswith(site) else route.abort()

        page.context.route("**/*", only_our_site)
        page.goto(site + "lectures/plain/")
        assert not [url for url in asked if "charts/" in url]

        page.goto(site + "lectures/a/")
        plotly, bars, vega, film = (
            page.frame_locator(f'iframe[title="Alt of {name}"]')
            for name in ("plotly", "shown", "altair", "film")
        )
        for chart, marks in ((plotly, ".scatterlayer .point"), (vega, ".role-mark path")):
            chart.locator(marks).nth(59).wait_for(state="attached")
        bars.get_by_text("parent.document.title").first.wait_for(state="attached")
        assert page.title() != "taken" and not alerts

        film.get_by_role("button", name="Next frame").click()
        assert film.locator(".controls span").inner_text() == "2 / 3"
        film.get_by_role("button", name="Play").click()
        film.get_by_text("1 / 3").wait_for()

        page.locator(".switch-theme").click()
        plotly.locator('.gtitle[style*="rgb(223, 221, 216)"]').wait_for(state="attached")
        vega.locator('.role-title text[fill="#dfddd8"]').wait_for(state="attached")
        assert all("openstreetmap" in url for url in asked if not url.startswith((site, "blob:")))

        page.emulate_media(media="print")
        assert page.get_by_alt_text("Alt of altair").is_visible()
        assert page.get_by_alt_text("Alt of film").is_visible()
        assert page.locator(".still", has_text="Alt of plotly").get_by_role("link").is_visible()


def test_what_is_too_large_or_damaged_is_refused_at_its_line(course):
    for slug, code in {
        "film": "import matplotlib.pyplot as plt, matplotlib.animation as a\n"
        "a.FuncAnimation(plt.figure(), print, 1001).to_jshtml()",
        "png": "class Damaged:\n    _repr_png_ = lambda self: b'no picture'\nDamaged()",
        "vast": "from PIL import Image\nImage.new('1', (8000, 8000))",
    }.items():
        course.lecture(f"# T\n```python\n{code}\n```\n", slug)
    report = course.fails("pin")
    assert re.search(r"film.md:4: .*over the limit of 1000 frames", report)
    assert re.search(r"png.md:\d: .*is damaged", report)
    assert re.search(r"vast.md:\d: .*over 50 million pixels", report)
