"""Each private name in reading/internals.py still means what it is taken to mean.

Most are read with a fallback, so a new version of a library would otherwise change pins quietly.
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch

from standarderror.generator.outputs.figure.reading import internals

GRID = np.array([[1.0, 2], [3, 7]])
VALUES = [1, 2, 3, 5]


@pytest.fixture
def ax():
    internals.watch_plotting()
    return Figure().subplots()


@pytest.mark.parametrize(
    ("plot", "expected"),
    [
        (lambda ax: ax.boxplot(VALUES, positions=[4], widths=0.3), ("box", "x", [4], 0.3)),
        (lambda ax: ax.violinplot(VALUES, orientation="horizontal"), ("violin", "y", [1], 0.5)),
        (lambda ax: sns.violinplot(y=VALUES, ax=ax), ("violin", "x", [0], 0.8)),
        (lambda ax: ax.pie(VALUES, center=(2, 3)), ("pie", "", [2, 3], 0)),
        (lambda ax: sns.barplot(y=VALUES, errorbar="sd", ax=ax), ("error bar", "", [], 0)),
        (lambda ax: sns.histplot(x=VALUES, ax=ax), ("histogram", "", [], 0)),
        (lambda ax: sns.histplot(x=VALUES, y=VALUES, ax=ax), ("density", "", [], 0)),
        (
            lambda ax: sns.kdeplot(x=VALUES, y=[2, 1, 5, 3], gridsize=9, ax=ax),
            ("density", "", [], 0),
        ),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_artists_know_the_call_that_made_them(ax, plot, expected):
    plot(ax)
    origin = internals.origin_of([*ax.collections, *ax.lines, *ax.patches][0])
    assert (origin.call, origin.across, list(origin.centres), origin.width) == expected


@pytest.mark.filterwarnings("ignore")
def test_libraries_that_thin_their_tick_labels_give_them_all(ax):
    frame = pd.DataFrame(GRID, ["a", "b"], ["c", "d"])
    sns.heatmap(frame, ax=ax)
    frame.c.plot(ax=ax)
    heat, line = (internals.origin_of(each).labels for each in (*ax.collections, *ax.lines))
    assert [list(heat["x"][1]), list(heat["y"][1])] == [["c", "d"], ["a", "b"]]
    assert list(line["x"][1]) == ["a", "b"]


def test_flat_artists_keep_their_data_where_it_is_looked_for(ax):
    assert internals.contour_grid(ax.contour(GRID))[2].tolist() == GRID.tolist()
    assert list(internals.contour_grid(ax.tricontour([0, 1, 0], [0, 0, 1], [1, 2, 3]))[2]) == [
        1,
        2,
        3,
    ]
    assert list(internals.cell_edges(ax.pcolorfast([0, 1, 9], [0, 1, 2], GRID))[0]) == [0, 1, 9]
    assert list(internals.dashes_of(ax.plot(VALUES, dashes=(4, 2))[0])) == [4, 2]
    assert internals.arrow_points(FancyArrowPatch((0, 1), (2, 3)))[0] == [(0, 1), (2, 3)]
    path = ax.lines[0].get_path()
    assert internals.arrow_points(FancyArrowPatch(path=path)) == (None, path)
    internals.set_rasterized(ax.lines[0], True)
    assert ax.lines[0].get_rasterized()


def test_axes_keep_their_parts_where_they_are_looked_for(ax):
    bar = ax.figure.colorbar(ax.imshow(GRID))
    assert internals.colour_bar_in(bar.ax) is bar
    titles = [ax.set_title("t", loc=place) for place in ("center", "left", "right")]
    assert internals.titles_of(ax)[:3] == titles
    assert ax.figure.suptitle("s") in internals.titles_of(ax.figure)
    assert internals.conversion_of(ax.secondary_yaxis("right", (np.exp, np.log))) == (
        ax,
        "y",
        np.exp,
    )
    with plt.rc_context({"lines.linewidth": 9}):
        styled = Figure().subplots()
    assert internals.style_settings(styled)["lines.linewidth"] == 9


@pytest.mark.filterwarnings("ignore")
def test_swarms_and_periods_are_recognised(ax):
    sns.swarmplot(x=list("aabb"), y=VALUES, ax=ax)
    assert internals.swarm_centre(ax.collections[1]) == ("x", 1)
    monthly = pd.Series(VALUES, pd.date_range("2020", periods=4, freq="MS"))
    assert internals.period_of(monthly.plot(ax=Figure().subplots()).xaxis).startswith("M")


def test_solid_artists_keep_their_data_where_it_is_looked_for():
    ax = Figure().add_subplot(projection="3d")
    points = ax.scatter([1, 2], [3, 4], [5, 6], s=[7, 8])
    surface = ax.plot_surface(*np.indices((2, 2)), GRID, color="red", shade=False)
    wires, bars = ax.plot_wireframe(*np.indices((2, 2)), GRID), ax.bar([1], [2])
    assert (internals.count_3d(surface), internals.count_3d(wires)) == (1, 4)
    ax.figure.draw_without_rendering()
    assert np.array(internals.centres_3d(points)).tolist() == [[1, 2], [3, 4], [5, 6]]
    assert list(internals.sizes_of(points)) == [7, 8]
    assert (internals.is_surface(surface), internals.is_surface(points)) == (True, False)
    assert sorted(internals.surface_vertices(surface)[:, 2]) == [1, 2, 3, 7]
    assert internals.surface_colours(surface).tolist() == [[1, 0, 0, 1]]
    assert np.max(internals.segments_3d(wires)) == 7
    assert np.max(internals.corners_3d(bars[0])) == 2


def test_no_other_module_of_figures_uses_a_private_name():
    private = re.compile(r"""(?<!self)\._[a-z]|attr\(\w+, "_[a-z]|import _[A-Za-z]""")
    modules = Path(internals.__file__).parents[1].rglob("*.py")
    assert [each.name for each in modules if private.search(each.read_text())] == ["internals.py"]
