"""What counts in a figure, and what does not."""

import numpy as np
import pytest
import tomli_w
from gallery import GALLERY, Y, changes, drawn, pinned

from standarderror.generator.outputs.figure.pin import differences, to_pin


@pytest.mark.parametrize("kind", GALLERY)
def test_one_moved_point_fails_while_noise_and_another_style_pass(kind):
    plot = drawn(GALLERY[kind]).plot
    assert plot.unreadable == ()
    assert len(tomli_w.dumps(to_pin(plot))) < 4000
    nudged = Y - 0.005 * (np.arange(24) == 0)
    noisy = Y + 0.000099 * (-1) ** np.arange(24)
    assert differences(pinned(plot), drawn(GALLERY[kind], nudged).plot)
    assert differences(pinned(plot), drawn(GALLERY[kind], noisy, "ggplot").plot) == ()


SEABORN = "sns.scatterplot({}, x='x', y='y', hue='g', hue_order=['a', 'b'], ax=ax)"
LINE = "ax.plot(y); "

# Code with a gap, what fills it before and after, and a part of the message.
COUNTS = [
    ("ax.plot({})", "[1, 2, 3]", "[1, 2.5, 3]", "line 1: in y, value 2 of 3 was 2, now 2.5"),
    ("ax.plot({})", "[1, 2, 3]", "[1, np.nan, 3]", "was 2, now a gap"),
    ("ax.plot({})", "[1, 2, 3]", "[1, 2]", "had 3 values, now 2"),
    ("ax.plot({})", "[5, 5]", "[5.03, 5.03]", "was 5, now 5.03"),
    ("ax.plot(np.where(np.arange(99) == {}, np.nan, 1))", "4", "5", "had 1 gaps"),
    ("ax.plot(1e6 * y); ax.plot({} * y)", "1", "1.1", "line 2"),
    ("ax.plot(x, label='a'); ax.plot({}, label='b'); ax.legend()", "y", "-y", 'line 2 "b"'),
    ("[ax.plot(y * n, label=s) for n, s in {}]; ax.legend()",
     "[(1, 'a'), (2, 'b')]", "[(1, 'b'), (2, 'a')]", 'line 1 label: was "a", now "b"'),
    (LINE + "{}", "", "ax.plot(x)", "line 2: new"),
    (LINE + "{}", "ax.axhline(0.5)", "", "line 2: gone"),
    (LINE + "ax.set_title({})", "'Old'", "'New'", 'title: was "Old", now "New"'),
    (LINE + "ax.set_ylabel({})", "'m'", "'km'", "y label"),
    (LINE + "fig.suptitle({})", "'a'", "'b'", "figure 1, title"),
    (LINE + "fig.legend([{}])", "'a'", "'b'", "figure 1, legend"),
    (LINE + "ax.legend(['a'], title={})", "'a'", "'b'", "legend"),
    (LINE + "ax.text(0.1, 0.1, {}, transform=ax.transAxes)", "'r = 0.5'", "'r = 0.6'", "r = 0.6"),
    (LINE + "ax.text(0, 0, 'w' * 999 + {})", "'a'", "'b'", "text"),
    (LINE + "ax.annotate('', (1, 0), ({}, 1), arrowprops=dict())", "2", "9", "labels"),
    (LINE + "ax.set_yscale({})", "'linear'", "'log'", "y scale"),
    (LINE + "ax.set_ylim(0, {})", "2", "3", "limits"),
    (LINE + "{}", "", "ax.set_ylim(0, 3)", "limits: new"),
    (LINE + "{}", "", "ax.invert_yaxis()", "y direction"),
    (LINE + "ax.set_xticks([1, 2], {})", "['a', 'b']", "['b', 'a']", "x ticks"),
    (LINE + "ax.set_xticks([1, {}], ['a', 'b'])", "2", "9", "ticks"),
    (LINE + "ax.set_xticks([1], [{}], minor=True)", "'a'", "'b'", "x ticks"),
    (LINE + "ax.yaxis.set_major_formatter(lambda v, _: str(v / {}))", "10", "100", "y ticks"),
    ("ax.bar({}, [1, 2])", "['a', 'b']", "['b', 'a']", "x ticks"),
    ("ax.bar([1, 2, 3], 1, color={})", "['r', 'b', 'b']", "['b', 'r', 'b']", "colours"),
    ("ax.hist(y, bins=[0, {}, 0.95, 1])", "0.9", "0.92", "bars 1"),
    ("ax.scatter(x, y, c=['r', 'b'] * 11 + {})", "['r', 'b']", "['b', 'r']", "colours"),
    ("ax.scatter(x, y, c='r'); ax.plot(y, x, 'o', c={})",
     "'r'", "'b'", "points 2: colour was red, now blue"),
    ("ax.scatter(x, y, s={} * y)", "20", "40", "in size"),
    ("ax.scatter(x, y, alpha={})", "y", "1 - y", "in opacity"),
    ("ax.vlines([1, 2], 0, 1, linewidths={})", "[1, 5]", "[5, 1]", "in thickness"),
    ("ax.vlines([1, 2, 3], 0, 1, colors=list({}))", "'rrb'", "'rbb'", "colour of mark 2 was red"),
    ("sns.scatterplot(x=x, y=y, style=x > {}, ax=ax)", "5", "6", "points 1: marker of mark 7"),
    ("sns.swarmplot(x=x > {}, y=y, ax=ax)", "5", "6", "points 1"),
    ("a = ax.plot(x, label='a') + ax.plot(y, label='b'); ax.legend({}, 'ab')",
     "a", "a[::-1]", "legend keys: colour of mark 1 was C0, now C1"),
    ("a = ax.plot(x, 'k-', y, 'k--'); ax.legend({}, 'ab')",
     "a", "a[::-1]", "was solid, now dashed"),
    (SEABORN, "frame", "frame.assign(g=['b', 'a'] * 12)", "points 1: colour"),
    ("fig.colorbar(ax.imshow(grid), label={})", "'a'", "'b'", "colour bar 1, label"),
    ("fig.colorbar(plt.cm.ScalarMappable(plt.Normalize(0, {})), ax=ax)", "1", "2", "colour bar 1"),
    ("ax.imshow(grid, vmax={})", "1", "2", "colour limits"),
    ("ax.imshow(grid + 1, norm={})", "None", "'log'", "colour scale"),
    ("ax.imshow(y.reshape({}))", "4, 6", "6, 4", "shape"),
    ("ax.imshow(grid, origin={})", "'upper'", "'lower'", "y direction"),
    ("ax.contour(grid, levels=[{}])", "0.4", "0.5", "height levels"),
    ("ax.hexbin(x + {}, y, gridsize=3, extent=(0, 30, 0, 1))", "0", "6", "cells 1"),
    ("solid().set_zlabel({})", "'a'", "'b'", "z label"),
    ("[a.plot(y + (n == 9) * {}) for n, a in enumerate(cells(4, 4))]",
     "0", "0.005", "to panel 13"),
]  # fmt: skip

DOES_NOT_COUNT = [
    ("ax.plot(y{})", "", ", '--o', linewidth=5, alpha=0.5, label='unlisted'"),
    ("ax.plot({})", "0 * y", "1e-17 * y"),
    ("ax.plot({})", "1 + 2e-16 * (y > 0.5)", "1 + 2e-16 * (y < 0.5)"),
    (LINE + "ax.plot(1e-16 * {})", "y", "y[::-1]"),
    ("ax.plot(y + {0}); ax.plot(y / 500 + {0})", "0", "0.00009"),
    ("ax.plot([0, 1, {}, 0.5]); ax.set_ylim(0, 1)", "1e16", "2e16"),
    (LINE + "{}", "", "fig.set_size_inches(3, 9); fig.tight_layout(); ax.grid()"),
    (LINE + "{}", "", "ax.margins(0.3); ax.minorticks_on()"),
    (LINE + "{}", "", "ax.set_xlim(0, 23)"),
    (LINE + "{}", "", "ax.plot(x, visible=False); ax.plot([], [])"),
    (LINE + "ax.set_title('T', {})", "loc='left'", "loc='right', fontsize=20, family='serif'"),
    (LINE + "ax.set_title({})", "'bias -0.00'", "'bias 0.00'"),
    (LINE + "ax.legend(['a'], loc={})", "'upper left'", "'center'"),
    (LINE + "ax.annotate('a', (1, 0.5), ({}, 0.9), arrowprops=dict())", "3", "9"),
    ("ax.bar(x, y{})", "", ", width=0.5, hatch='/'"),
    ("ax.errorbar(x, y, 0.1{})", "", ", capsize=5"),
    ("ax.scatter(x, y, s={})", "20", "[20] * 24"),
    ("ax.scatter(x, y{})", "", ", marker='x', alpha=0.5"),
    ("ax.vlines([1, 2], 0, 1{})", "", ", colors=['C0', 'C0'], linewidths=[3, 3]"),
    ("sns.swarmplot(x=x > 5, y=y, ax=ax); fig.set_size_inches({})", "7, 4", "3, 2"),
    ("sns.swarmplot(y, orient='y', ax=ax); fig.set_size_inches({})", "7, 4", "3, 2"),
    ("fig.colorbar(ax.imshow(grid), location={}, label='a')", "'right'", "'bottom'"),
    ("fig.clear(); [a.plot(y) for a in cells({})]", "1, 2", "2, 1"),
    (GALLERY["3-D points"] + "; fig.axes[0].view_init({})", "10, 20", "70, 200"),
]


@pytest.mark.parametrize(("code", "old", "new", "message"), COUNTS)
def test_a_change_that_a_reader_could_act_on_is_named(code, old, new, message):
    assert message in "\n".join(changes(code.format(old), code.format(new)))


@pytest.mark.parametrize(("code", "old", "new"), DOES_NOT_COUNT)
def test_looks_and_rounding_do_not_count(code, old, new):
    assert changes(code.format(old), code.format(new)) == ()


@pytest.mark.parametrize(("base", "data"), [("artist.Artist", ""), ("lines.Line2D", "x, y")])
def test_an_artist_that_draws_itself_is_named(base, data):
    code = f"""
from matplotlib import artist, lines
class Doodle({base}):
    def draw(self, renderer): pass
    def get_tightbbox(self, renderer=None): return None
ax.add_artist(Doodle({data}))
"""
    assert drawn(code).plot.unreadable == ("Doodle",)


def test_contours_are_pinned_by_their_grid_however_matplotlib_was_imported(course):
    for slug, start in {
        "a": "import matplotlib.pyplot as plt\nfigure = plt.figure()",
        "b": "from matplotlib.figure import Figure\nfigure = Figure()",
        "c": "figure = __import__('matplotlib.figure').figure.Figure()",
    }.items():
        code = f"{start}\nfigure.subplots().contour([[1, 2], [3, 7]])\nfigure"
        course.lecture(f"```python\n#| fig-alt: Contours.\n{code}\n```\n", slug)
    course.publish()
    for slug in "abc":
        assert '"contours 1: height" = "1 2 3 7"' in course.read(f"lectures/{slug}.pins.toml")
    course.edit("lectures/b.md", "7", "8")
    assert "contours 1: in height, value 4 of 4 was 7, now 8" in course.fails("build")
