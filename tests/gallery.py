"""One figure of each kind, as code that plots `y`: 24 numbers whose range is 1."""

import tomllib
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import tomli_w
from matplotlib import offsetbox, patches
from matplotlib.figure import Figure

from standarderror.generator.outputs.figure import reading as figures
from standarderror.generator.outputs.figure.pin import differences, from_pin, to_pin
from standarderror.generator.outputs.figure.reading.capture import capture
from standarderror.generator.outputs.figure.reading.internals import watch_plotting

HOUSE = f"{figures.__path__[0]}/house.mplstyle"
# The highest comes first, so that it alone decides whiskers, quantiles and the like.
Y = np.r_[1, np.random.default_rng(0).uniform(0.05, 0.8, 22), 0]

GALLERY = {
    "line": "ax.plot(x, y, label='rate'); ax.legend(); ax.set(title='T', xlabel='x', ylabel='y')",
    "long line": "ax.plot(np.r_[y, np.sin(np.arange(700)) ** 2])",
    "steps": "ax.step(x, y)",
    "markers": "ax.plot(x, y, 'o')",
    "gaps": "ax.plot(np.ma.masked_where(x == 4, np.where(x == 9, np.nan, y)))",
    "log": "ax.semilogy(10 ** (6 * y))",
    "symlog": "ax.plot(y); ax.set_yscale('symlog')",
    "offset": "ax.plot(1e9 + y)",
    "tiny": "ax.plot(1e-19 * y)",
    "dates": "ax.plot(np.datetime64('2020-01-01') + (y * 1e7).astype('m8[ms]'), x)",
    "small beside large": "ax.plot(y); ax.plot(1e5 * x)",
    "zoomed": "ax.plot(np.r_[y, 1e6]); ax.set_ylim(0, 1.1)",
    "spaghetti": "ax.plot(np.c_[y, np.random.default_rng(1).random((24, 60))])",
    "scatter": "ax.scatter(y, x)",
    "sizes": "ax.scatter(x, x, s=100 * y + 5)",
    "mapped": "fig.colorbar(ax.scatter(x, x, c=y), label='heat')",
    "bars": "ax.bar(list('abcdefghijklmnopqrstuvwx'), y)",
    "stacked": "ax.barh(x, x / 23); ax.barh(x, y, left=x / 23)",
    "log bars": "ax.bar(x, 10 ** (3 * y), log=True)",
    "histogram": "ax.hist(x, bins=24, weights=y)",
    "step histogram": "ax.hist(x, bins=24, weights=y, histtype='step')",
    "stairs": "ax.stairs(y, fill=True)",
    "stem": "ax.stem(y)",
    "band": "ax.fill_between(x, y / 2, y, alpha=0.3)",
    "stack": "ax.stackplot(x, y, x / 50)",
    "error bars": "ax.errorbar(x, x / 230, yerr=abs(y), capsize=3)",
    "box": "ax.boxplot([y, x / 23])",
    "violin": "ax.violinplot([y, x / 23])",
    "events": "ax.eventplot(y)",
    "pie": "ax.pie([y[0], 1.5 - y[0]], labels=['a', 'b'])",
    "span": "ax.plot(x / 23); ax.axhspan(0.2, y[0])",
    "reference": "ax.plot(x / 23, x); ax.axvline(y[0])",
    "diagonal": "ax.axline((0, 0), slope=y[0])",
    "shapes": "ax.add_patch(patches.Ellipse((0, 0), y[0], 1)); ax.arrow(0, 0, 1, 1)",
    "annotation": "ax.plot(x / 23); ax.annotate('a', (3, y[0]), (9, 0.5), arrowprops={})",
    "word map": "[ax.text(a / 23, b, 'w') for a, b in zip(x, y)]",
    "boxed text": "ax.plot(y); ax.add_artist(offsetbox.AnchoredText('note', 'upper right'))",
    "image": "fig.colorbar(ax.imshow(grid))",
    "colour image": "ax.imshow(y.reshape(2, 4, 3) * 0.9 + 0.05)",
    "log image": "ax.imshow(10 ** (5 * grid), norm='log')",
    "figure image": "fig.figimage(grid)",
    "mesh": "ax.pcolormesh(grid)",
    "polygon mesh": "ax.pcolor(grid)",
    "fast mesh": "ax.pcolorfast(np.arange(7) ** 2, np.arange(5), grid)",
    "2-D histogram": "ax.hist2d(x, x, bins=24, weights=y)",
    "hexbin": "ax.hexbin(x, x, C=y, gridsize=30)",
    "contours": "ax.clabel(ax.contour(grid))",
    "filled contours": "fig.colorbar(ax.contourf(grid, levels=[0, 0.3, 0.6, 2]))",
    "triangles": "ax.tricontourf(np.sin(x) * x, np.cos(x) * x, y)",
    "triangle mesh": "ax.tripcolor(np.sin(x) * x, np.cos(x) * x, y, shading='gouraud')",
    "quiver": "ax.quiverkey(ax.quiver(grid, grid * 0 + 1), 0.9, 1.05, 1, 'one')",
    "barbs": "ax.barbs(40 * grid, grid * 0)",
    "polar": "ax.remove(); fig.add_subplot(projection='polar').plot(x / 4, y)",
    "3-D line": "solid().plot(x, x, y)",
    "3-D points": "solid().scatter(x, -x, y, s=x + 5, c=['C0', 'C1'] * 12)",
    "3-D bars": "solid().bar3d(x, x, 0, 1, 1, y)",
    "3-D flat bars": "solid().bar(x, y, zs=1, zdir='y')",
    "surface": "solid().plot_surface(*np.indices((4, 6)), grid, cmap='viridis')",
    "wireframe": "solid().plot_wireframe(*np.indices((4, 6)), grid)",
    "3-D contours": "solid().contour(*np.indices((4, 6)), grid)",
    "twin": "ax.plot(1e4 * x); ax.twinx().plot(y, 'C1')",
    "second axis": "ax.plot(y); ax.secondary_xaxis('top', (np.negative,) * 2).set_xlabel('m')",
    "inset": "i = ax.inset_axes((0.5, 0.5, 0.4, 0.4)); i.plot(y); ax.indicate_inset_zoom(i)",
    "subfigures": "fig.clear(); fig.subfigures(1, 2)[1].subplots().plot(y); fig.suptitle('S')",
    "grid": "fig.clear(); [a.set(ylabel='y', title='t') and a.plot(y) for a in cells(2, 2)]",
    "thumbnails": "fig.clear(); [a.imshow(grid * 9**n) for n, a in enumerate(cells(4, 5))]",
    "table": "ax.table([['a', f'{y[0]:.3f}']], loc='center'); ax.axis('off')",
    "pandas line": "frame.set_index(pd.date_range('2020', periods=24)).y.plot(ax=ax)",
    "pandas bars": "frame.plot.bar(y='y', ax=ax)",
    "pandas area": "frame.y.abs().plot.area(ax=ax)",
    "seaborn points": "sns.scatterplot(frame, x='x', y='y', hue='g', ax=ax)",
    "seaborn bars": "sns.barplot(frame, x='x', y='y', hue='g', ax=ax)",
    "seaborn box": "sns.boxplot(frame, x='g', y='y', ax=ax)",
    "seaborn violin": "sns.violinplot(frame, x='g', y='y', ax=ax)",
    "seaborn rug": "sns.kdeplot(frame, x='y', fill=True, ax=ax); sns.rugplot(frame, x='y', ax=ax)",
    "seaborn heat map": "sns.heatmap(grid, ax=ax)",
    "seaborn facets": "fig = sns.lmplot(frame, x='x', y='y', col='g', seed=0, n_boot=20).figure",
}  # fmt: skip


def drawn(code, y=Y, style=(), clean=None):
    """Run plotting code with `fig` and `ax` at hand, and capture its figure."""
    watch_plotting()
    with plt.rc_context(fname=HOUSE), plt.style.context(style):
        fig = Figure()
        x = np.arange(24.0)
        names = {
            "np": np,
            "plt": plt,
            "pd": pd,
            "sns": sns,
            "patches": patches,
            "offsetbox": offsetbox,
            "fig": fig,
            "ax": fig.subplots(),
            "x": x,
            "y": y,
            "grid": y.reshape(4, 6),
            "frame": pd.DataFrame({"x": x, "y": y, "g": ["a", "b"] * 12}),
            "cells": lambda *shape: fig.subplots(*shape).flat,
            "solid": lambda: fig.clear() or fig.add_subplot(projection="3d"),
        }
        with warnings.catch_warnings(action="ignore"):
            exec(code, names)
        with warnings.catch_warnings(action="error", category=UserWarning):
            warnings.filterwarnings("ignore", "Glyph|.* deprecated")
            figure = capture(names["fig"], clean)
    plt.close("all")
    return figure


def pinned(plot):
    return from_pin(tomllib.loads(tomli_w.dumps(to_pin(plot))))


def changes(old, new):
    return differences(pinned(drawn(old).plot), drawn(new).plot)
