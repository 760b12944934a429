"""Results that a figure shows by colour, dash, weight, tick or second axis; and mere restyling."""

import io

import numpy as np
import pytest
from gallery import Y, changes, drawn, pinned
from matplotlib.figure import Figure

from standarderror.generator.outputs.figure.dates import as_date
from standarderror.generator.outputs.figure.pin import differences, from_pin, to_pin
from standarderror.generator.outputs.figure.reading.panels import read_plot

LINE = "ax.plot(y); "
BARS = "b = ax.bar(list('abc'), [3, 1, 2]); "
MANY = "n = np.arange(3000); "
EACH = "[ax.plot(y + k, {}) for k in range(3)]"

# Code with a gap, what fills it before and after, and a part of the report.
RESULTS = [
    ("sns.barplot(x=x[:2], y=y[:2], hue=x[:2], palette=['red', 'grey'][::{}], ax=ax)",
     "1", "-1", "bars 1: colour of mark 1 was red, now grey"),
    ("sns.barplot(x=list('abc'), y=y[:3], ax=ax{})",
     "", ", hue=list('abc'), palette='Set2', legend=False", "the data is the same, the colours"),
    ("[ax.bar(k, 1, alpha=0.3 if k == {} else 1) for k in range(3)]", "0", "1", "in opacity"),
    ("ax.bar(x, y, color={})", "'red'", "'grey'", "bars 1: colour was red, now grey"),
    (EACH.format("c='C3' if k == {} else 'C0'"), "0", "2", "line 3: colour was C0, now C3"),
    ("sns.scatterplot(x=x, y=y, hue={}, ax=ax)", "y", "y[::-1]", "points 1: colour of mark 1"),
    ("ax.bar(range(60), 1, color=np.where(np.arange(60) == {}, 'r', 'k'))",
     "40", "50", "colour of mark 41 was red, now black"),
    (MANY + "ax.scatter(n, n, c=np.where((n % 3 == 0) | (n == {}), 'r', 'k'))", "4", "5", "colour"),
    ("[ax.plot(y + k, c='r' if k == {} else 'k') for k in range(40)]", "3", "9", "mark 10"),
    ("[a.plot(y, c='r' if k == {} else 'k') for k, a in enumerate(cells(3, 5))]", "3", "4", "red"),
    (BARS + "b[{}].set_edgecolor('black')", "0", "1", "edge colour of mark 1 was black"),
    (BARS + "b[{}].set_alpha(0.3)", "0", "1", "in opacity"),
    (BARS + "b[{}].set_hatch('//')", "0", "1", "hatch of mark 1 was //, now none"),
    (BARS + "ax.get_xticklabels()[{}].set_color('red')",
     "0", "2", "x tick labels: colour of mark 1"),
    (BARS + "ax.get_xticklabels()[{}].set_weight('bold')", "0", "2", "was regular, now bold"),
    (LINE + "ax.set_title('T', color={})", "'green'", "None or 'k'", "title: colour was green"),
    (LINE + "ax.text(0, 0, 'p', bbox=dict(fc={}))", "'green'", "'red'", "box colour was green"),
    (LINE + "ax.annotate('', (0, 0), (1, 1), arrowprops=dict(color={}))",
     "'g'", "'r'", "arrow colour"),
    (LINE + "ax.set_facecolor({})",
     "'white'", "'pink'", "background: colour was default, now pink"),
    ("ax.table([['a', 'b']])[0, {}].set_facecolor('gold')", "0", "1", "table cells: colour"),
    ("ax.table([['a', 'b']])[0, {}].get_text().set_color('r')", "0", "1", "table: colour"),
    ("[ax.text(k, k, 'w', size=s) for k, s in enumerate({})]",
     "[8, 12, 16, 20]", "[8, 12, 20, 16]", "font size of mark 3 was 16, now 20"),
    (EACH.format("ls='--' if k == {} else '-'"), "9",
     "1", "line 2: line style was solid, now dashed"),
    (EACH.format("lw=4 if k == {} else 1"), "0", "1", "line 2: thickness was 1, now 4"),
    (EACH.format("alpha=1 if k == {} else 0.2"), "0", "1", "line 2: opacity was 0.2, now 1"),
    (EACH.format("'*' if k == {} else 'o'"), "0", "1", "points 2: marker was circle, now star"),
    (EACH.format("'o', ms=9 if k == {} else 3"), "0", "1", "points 2: size"),
    (EACH.format("'o-', ms=9 if k == {} else 3"), "0", "1", "line 2: size"),
    ("ax.plot(y, 'o-', mfc={})", "'none'", "None", "marker colour was none"),
    ("[a.plot(y, ls=s) for s, a in zip({}, cells(1, 2))]", "'-:'", "':-'", "now dotted"),
    ("ax.fill_between(x, y, color={})", "'r'", "'g'", "band 1: colour was red, now green"),
    ("ax.pie([1, 2], colors={})", "'rb'", "'br'", "wedge 1: colour was red, now blue"),
    ("ax.pie([1, 2], explode={})", "[0, 0.1]", "[0.1, 0]", "wedge 1: in radius"),
    ("ax.boxplot([y, y], patch_artist=True)['boxes'][{}].set_fc('r')", "0", "1", "box 2: colour"),
    ("ax.boxplot([y, y], widths={})", "[0.2, 0.5]", "[0.5, 0.2]", "box 1: in x"),
    ("ax.boxplot([y, y], positions=[1, {}])", "2", "2.3", "box 2: in x"),
    ("ax.bar([-{0}], 1, 0.05); ax.bar([{0}], 1, 0.05)", "0.3", "0.35", "bars 1: in x"),
    ("ax.imshow(grid, cmap={})", "'RdYlGn'", "'RdYlGn_r'", "colour map was RdYlGn, now RdYlGn_r"),
    ("ax.imshow(grid, cmap=ax.imshow(grid).cmap.with_extremes(over={}), vmax=0)",
     "'r'", "'g'", "over colour was red, now green"),
    ("fig.colorbar(ax.imshow(grid)).set_label('p', color={})", "'r'", "'g'", "label: colour"),
    ("fig.colorbar(ax.imshow(grid)).ax.axhline({})", "0.2", "0.4", "colour bar 1, line 1"),
    (LINE + "ax.legend(['a'], title='t').get_title().set_color({})", "'r'", "'g'", "legend title"),
    ("ax.errorbar([1, 2], [1, 2], [[1, 1], [0, 0]], uplims={})",
     "[True, False]", "[False, True]", "limit arrows 1: in x"),
    (LINE + "ax.annotate('', (0, 0), (1, 1), arrowprops=dict(arrowstyle={}))",
     "'->'", "'<-'", "heads"),
    ("ax.add_patch(patches.FancyArrowPatch((0, 0), (1, 1), arrowstyle={}))",
     "'<->'", "'<-'", "heads"),
    ("ax.contour(grid, colors={})", "'r'", "'b'", "contours 1: colour was red"),
    (LINE + "ax.set_xticks([0, {}, 23])", "5", "9", "ticks: in x, value 2 of 3 was 5, now 9"),
    ("fig.colorbar(ax.imshow(grid), ticks=[0, {}])", "0.3", "0.6", "colour bar 1, ticks"),
    (LINE + "ax.secondary_yaxis('right', (lambda v: v * {0}, lambda v: v / {0}))",
     "0.9", "0.91", "in converted"),
    ("ax.plot(y, 'o-', markevery=[{}])", "3", "4", "in marked, value 1 of 1 was 3, now 4"),
    (LINE + "ax.text({}, 1, 'a', transform=ax.get_xaxis_transform())", "3", "9", "labels: in x"),
    (LINE + "ax.annotate('a', ({}, 1), xycoords=('data', 'axes fraction'))", "3", "9", "labels"),
    ("ax.add_patch(patches.Wedge(({}, 0), 1, 0, 90))", "3", "9", "wedge 1: in x"),
    ("ax.scatter(x, y, c=['k'] * 24, edgecolors=list({}))", "'rgb'", "'rbg'", "edge colour"),
    ("sns.heatmap(pd.DataFrame(grid, list({})), ax=ax)", "'abcd'", "'abdc'", "y ticks"),
    ("ax.plot(np.array(['2020-01-01', {}], 'M8[D]'), [1, 2])",
     "'2020-03-01'", "'2020-03-05'", "was 2020-03-01, now 2020-03-05"),
    ("pd.Series(y, pd.date_range({}, periods=24, freq='MS')).plot(ax=ax)",
     "'2020-01'", "'2020-02'", "was 2020-01, now 2020-02"),
]  # fmt: skip

GROUPED = """
w = {}
for k in range(3):
    ax.bar_label(ax.bar(x[:4] + (k - MIDDLE) * w, y[k : k + 4], w, yerr=0.1))
ax.set_xticks(x[:4] + (1 - MIDDLE) * w, list('abcd'))
"""
HUE = "(frame.assign(h=x > 11), x='g', y='y', hue='h', ax=ax{})"
WORDS = "pd.DataFrame(np.eye(40), [f'r{{k}}' for k in range(40)])"
RESTYLES = [
    ("ax.scatter(x, y{})", "", ", s=12, edgecolor='k'"),
    ("ax.plot(y, 'o'{0}); ax.plot(x, 'o'{0})", "", ", ms=3"),
    ("ax.plot(y{}); ax.axhline(0, ls=':', lw=1)", "", ", lw=3"),
    (GROUPED.replace("MIDDLE", "1"), "0.2", "0.3"),
    (GROUPED.replace("MIDDLE", "0"), "0.2", "0.3"),
    ("frame[:4].plot.bar(ax=ax{})", "", ", width=0.9"),
    ("frame[:4].plot.barh(stacked=True, ax=ax{})", "", ", width=0.9"),
    ("sns.barplot" + HUE, ", seed=0", ", seed=0, capsize=0.2, width=0.5, gap=0.1"),
    ("sns.boxplot" + HUE, "", ", width=0.4, fliersize=2, linewidth=3"),
    ("sns.violinplot" + HUE, "", ", width=0.5"),
    ("sns.violinplot" + HUE, ", split=True", ", split=True, width=0.5"),
    ("ax.boxplot([y ** 9, x / 23], showmeans=True{})", "",
     ", widths=0.7, capwidths=0.1, patch_artist=True, flierprops=dict(ms=2, marker='x')"),
    ("ax.violinplot([y, x / 23], showmedians=True{})", "", ", widths=0.9"),
    ("ax.pie([1, 2, 3], labels=list('abc'), autopct='%.0f'{})",
     "", ", startangle=90, counterclock=False"),
    ("{}; sns.scatterplot(frame, x='x', y='y', hue='g', size='y', ax=ax)",
     "0", "sns.set_context('talk')"),
    ("fig.set_size_inches({}); sns.heatmap(" + WORDS + ", ax=ax)", "7, 7", "3, 2"),
    ("fig.set_size_inches({}); " + WORDS + "[0].plot(ax=ax)", "9, 4", "2, 2"),
]  # fmt: skip

# Figures whose colours all come from the style, or are computed from `y`.
STYLED = [
    "ax.plot(np.outer(y, range(12))); ax.axhline(0.5); ax.text(0, 0, 'a', c='black')",
    "sns.boxplot(x=x // 3, y=y, hue=list('abcdefgh') * 3, ax=ax)",
    "sns.histplot(frame, x='x', hue='g', ax=ax)",
    "sns.histplot(x=x, y=x, ax=ax)",
    "ax.legend(*ax.scatter(x, y, c=x // 8).legend_elements())",
    "ax.bar(x, y, color=plt.cm.jet(y))",
    "sns.scatterplot(x=x, y=y, hue=y, legend=False, ax=ax)",
    "v = np.add.outer(y, y / 3).ravel() * 0.7; ax.scatter(v, v, c=plt.cm.turbo(v), alpha=abs(v))",
    "sns.heatmap(grid, center=0.4, annot=np.ones((4, 6)), ax=ax)",
    "solid().plot_surface(*np.indices((4, 6)), grid)",
]


@pytest.mark.parametrize(("code", "old", "new", "message"), RESULTS)
def test_a_result_that_is_shown_some_other_way_is_named(code, old, new, message):
    assert message in "\n".join(changes(code.format(old), code.format(new)))


@pytest.mark.parametrize(("code", "old", "new"), RESTYLES)
def test_what_all_marks_share_does_not_count(code, old, new):
    assert changes(code.format(old), code.format(new)) == ()


@pytest.mark.parametrize("code", STYLED)
def test_noise_and_another_style_change_no_colour(code):
    noisy = Y + 0.000099 * (-1) ** np.arange(24)
    restyled = drawn(code, noisy, ["ggplot", {"image.cmap": "magma"}])
    assert restyled.plot.unreadable == ()
    assert differences(pinned(drawn(code).plot), restyled.plot) == ()


def test_a_style_counts_for_nothing_after_its_with_block_has_ended():
    code = "fig.clear()\nwith plt.style.context({!r}): fig.subplots().plot(np.c_[x, y])"
    assert changes(code.format("bmh"), code.format("ggplot")) == ()


def test_a_new_style_does_not_hide_a_new_colour():
    code = "ax.bar([1, 2], 1, color={})"
    old, new = drawn(code.format("['C0', 'C1']")), drawn(code.format("['C1', 'C0']"), style="bmh")
    assert differences(pinned(old.plot), new.plot) == (
        "the data is the same, the colours changed",
        "panel 1, bars 1: colour of mark 1 was C0, now C1; of mark 2 was C1, now C0",
    )


def test_reading_a_saved_figure_leaves_it_as_it_was():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    left.boxplot([Y, Y**2])
    left.secondary_yaxis("right", (np.negative, np.negative))
    figure.colorbar(right.scatter(Y, Y, c=Y, label="a"))
    right.legend()

    def saved():
        figure.savefig(content := io.BytesIO(), format="raw")
        return content.getvalue()

    before, plot = saved(), read_plot(figure)
    assert saved() == before
    assert to_pin(read_plot(figure)) == to_pin(plot)


def test_a_path_in_any_text_is_neither_drawn_nor_pinned():
    code = """
p = {!r} + '/data.csv'
ax.bar([p], 1, label=p); ax.legend(title=p); ax.table([[p]]); ax.set(title=p + '\\n', xlabel=p)
ax.yaxis.set_major_formatter(lambda v, _: p); fig.suptitle(p); ax.annotate(p, (0, 0))
"""
    here, there = (
        drawn(code.format(root), clean=lambda text, root=root: text.replace(root + "/", ""))
        for root in ("/home/ann/course", "/srv/clone")
    )
    assert here.svg == there.svg
    assert b"data.csv" in here.svg
    assert to_pin(here.plot) == to_pin(there.plot)


@pytest.mark.parametrize(
    ("count", "unit", "date"),
    [
        (18262.5, "days", "2020-01-01 12:00"),
        (201, "quarters", "2020 Q2"),
        (2611, "weeks", "the week of 2020-01-06"),
        (13047, "weekdays", "2020-01-06"),
        (1e30, "days", None),
    ],
)
def test_places_are_written_as_dates(count, unit, date):
    assert as_date(count, unit) == date


@pytest.mark.parametrize("text", ["", "0*red", "red(", "; 40 values from 0 to 1, mean nan"])
def test_a_damaged_look_is_refused(text):
    with pytest.raises(ValueError):
        from_pin({"panel 1": {"line 1, colour": text}})
