"""Walks the artists of one panel, and sorts what they show into series and words."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from matplotlib import container, patches
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.contour import ContourSet
from matplotlib.figure import SubFigure
from matplotlib.inset import InsetIndicator
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnnotationBbox, OffsetBox
from matplotlib.quiver import QuiverKey
from matplotlib.spines import Spine
from matplotlib.table import Table
from matplotlib.text import Annotation, Text
from mpl_toolkits.axes_grid1.inset_locator import BboxConnector, BboxPatch

from standarderror.generator.outputs.figure.reading import internals, marks, words
from standarderror.generator.outputs.figure.reading.clouds import read_collection
from standarderror.generator.outputs.figure.reading.contours import read_contours
from standarderror.generator.outputs.figure.reading.looks import looks_of
from standarderror.generator.outputs.figure.reading.series import Series, floats, named, place
from standarderror.generator.outputs.figure.reading.sketch import Floats

# Artists that hold no data, such as axes' decorations, and panels, which are read on their own.
_ELSEWHERE = (
    Axis,
    Spine,
    internals.AnyAxes,
    SubFigure,
    patches.Shadow,
    InsetIndicator,
    BboxPatch,
    BboxConnector,
)
_TRIMMINGS = (patches.FancyBboxPatch, patches.FancyArrowPatch)
_READERS = (
    (Line2D, marks.read_line),
    (ContourSet, read_contours),
    (Collection, read_collection),
    (patches.Patch, marks.read_patch),
    (internals.AnyImage, marks.read_image),
)


@dataclass
class Contents:
    """All that one panel, figure or colour bar shows, as it was drawn.

    `texts` are the strings on it by kind, and `written` the artists that draw them. `anchors` are
    the points of the data that text stands on or points at. axes.py fills in the last six fields.
    """

    owner: Any
    series: list[Series] = field(default_factory=list)
    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    written: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    anchors: list[Series] = field(default_factory=list)
    cells: list[Any] = field(default_factory=list)
    legends: list[Any] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    axes: dict[str, Any] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    limits: dict[str, Floats] = field(default_factory=dict)
    ticks: dict[str, Floats] = field(default_factory=dict)
    scale: dict[str, Floats] = field(default_factory=dict)
    dates: dict[str, str] = field(default_factory=dict)


def read_artists(owner: Any) -> Contents:
    """`owner` is an axes, a figure or a subfigure."""
    contents = Contents(owner)
    groups = {
        part: group
        for group in getattr(owner, "containers", ())
        if isinstance(group, container.BarContainer | container.ErrorbarContainer)
        for part in group.get_children()
    }
    children = [child for child in owner.get_children() if child.get_visible()]
    skipped = {owner.patch}
    present = set(children)
    for artist in children:
        if artist in skipped or isinstance(artist, _ELSEWHERE) or internals.is_border(artist):
            continue
        group: Any = groups.get(artist)
        try:
            if isinstance(group, container.BarContainer):
                skipped.update(group)
                bars = [bar for bar in group if bar in present]
                series = marks.read_bars(bars, group.orientation == "horizontal")
                contents.series.append(_drawn_by(bars, series, group))
            elif group is None or artist not in group.lines[1]:  # an error bar's caps are style
                _read(artist, owner, contents, group)
        except Exception:  # the author's own subclass, or a matplotlib with its data elsewhere
            contents.unreadable.append(type(artist).__name__)
        if isinstance(artist, ContourSet):
            skipped.update(artist.labelTexts)  # placed automatically, like tick labels
    return contents


def _read(artist: Any, owner: Any, contents: Contents, group: Any = None) -> None:
    if _draws_itself(artist):
        raise TypeError
    if isinstance(artist, Text):
        _read_text(artist, owner, contents)
    elif internals.is_guide(artist):  # like a legend's, its keys are placed by the layout
        texts = (text.get_text() for text in artist.findobj(Text) if text.get_visible())
        contents.texts["legend text"] += filter(None, texts)
    elif isinstance(artist, Legend):
        contents.legends.append(artist)
    elif isinstance(artist, Table):
        contents.texts["table"].append(words.table_words(artist))
        cells = [cell for _, cell in sorted(artist.get_celld().items())]
        contents.cells += cells
        contents.written["table"] += [cell.get_text() for cell in cells]
    elif isinstance(artist, QuiverKey):
        contents.texts["text"].append(artist.label)
        contents.series.append(Series("key", {"vector": floats(artist.U)}, artists=(artist,)))
    elif isinstance(artist, OffsetBox | AnnotationBbox):
        if isinstance(artist, AnnotationBbox):
            contents.anchors += _target(artist, artist.xy, artist.xycoords)
        for child in artist.get_children():
            if child.get_visible() and not isinstance(child, _TRIMMINGS):
                _read(child, owner, contents)
    else:
        series = next(read for kind, read in _READERS if isinstance(artist, kind))(artist)
        if group is not None and series.kind == "segments":
            series = replace(series, kind="error bars")
        if any(map(len, series.channels.values())):
            contents.series.append(_drawn_by([artist], series, group or artist))


def _drawn_by(artists: list[Any], series: Series, labelled: Any) -> Series:
    label = str(labelled.get_label())
    return replace(series, label=label, artists=tuple(artists), looks=looks_of(artists))


def _draws_itself(artist: Artist) -> bool:
    """Whether its `draw` is not matplotlib's, and so may show what no reader here knows of."""
    return not type(artist).draw.__module__.startswith(internals.PLAIN_DRAWERS)


def _read_text(text: Any, owner: Any, contents: Contents) -> None:
    kind = "title" if text in internals.titles_of(owner) else "text"
    if text.get_text():
        contents.texts[kind].append(text.get_text())
        contents.written[kind].append(text)
    elif getattr(text, "arrow_patch", None):
        contents.written["arrows"].append(text)
    # Where a label stands is layout, unless it stands on the data.
    if isinstance(text, Annotation):
        contents.anchors += _target(text, text.xy, text.xycoords)
        if not text.get_text():  # a bare arrow, which means something at both ends
            contents.anchors += _target(text, text.xyann, text.anncoords)
    elif hasattr(text, "get_position_3d"):
        contents.anchors.append(_anchor(text, named("xyz", text.get_position_3d())))
    elif text.axes and text.get_transform() is text.axes.transData:
        position = text.get_unitless_position()
        contents.anchors.append(_anchor(text, place(text, text.get_transform(), position)))


def _target(note: Any, point: Any, coordinates: Any) -> list[Series]:
    if coordinates != "data":
        return []
    x, y = point
    return [_anchor(note, named("xy", (note.convert_xunits(x), note.convert_yunits(y))))]


def _anchor(text: Any, channels: dict[str, Floats]) -> Series:
    return Series("labels", channels, artists=(text,))
