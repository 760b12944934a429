"""The document: two closed unions, `InlineNode` and `BlockNode`, and the parts that they hold.

markdown/ makes the tree, resolve/ fills in the fields marked "resolved", and formats/ only reads
it. Fields that hold nodes are in the order of evaluation, which numbers a lecture's steps.
A `label` is the name that the author gave, or "".
"""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

from standarderror.generator.model.course import Source
from standarderror.generator.model.findings import Luck
from standarderror.generator.model.lecture import Block, FrontMatter, Value
from standarderror.generator.model.rendering import Work
from standarderror.generator.model.tree import Node, walk

# Parts


class Address(NamedTuple):
    """One place, as three URLs: from the page, from another site, and from the author's folder."""

    on_page: str = ""
    elsewhere: str = ""
    in_checkout: str = ""


_UNRESOLVED = Address()


class Target(Node):
    """Where a link or an image points. It need not exist.

    `path` is a lecture's slug, a file's path from the course's root, or else the URL as typed.
    """

    kind: Literal["external", "anchor", "lecture", "file", "outside"]
    path: str = ""
    fragment: str = ""
    address: Address = _UNRESOLVED  # resolved


class Cited(NamedTuple):
    """One work of `[see @key, p. 3; @other]`. `form` tells `[@key]`, `[-@key]` and `@key` apart."""

    key: str
    prefix: str = ""
    locator: str = ""
    form: Literal["whole", "year", "in text"] = "whole"


class Layout(NamedTuple):
    """Blocks side by side: in so many `columns` or `rows`, or by each row's `shares` of the width.

    A negative share is an empty space.
    """

    columns: int = 0
    rows: int = 0
    shares: tuple[tuple[float, ...], ...] = ()


class Showing(NamedTuple):
    """Where a block's outputs stand, and the most pixels that a figure takes, or 0 for its own."""

    layout: Layout | None = None
    place: str = ""  # a kind of container
    width: float = 0
    height: float = 0
    is_folded: bool = False


_AS_THEY_COME = Showing()


class Cell(Node):
    """One cell of a table. `align` is "left", "center", "right" or "".

    It spans so many columns `across` and rows `down`. A place that another cell covers holds a
    cell with `across` 0, so that all rows are equally long. `look` is its highlight, as CSS.
    """

    content: Inlines
    align: str = ""
    across: int = 1
    down: int = 1
    look: str = ""
    body: Blocks = ()  # in place of `content`, if it holds more than a paragraph


class Caption(Node):
    """The caption or the alt text of a Python block. `covers` holds indexes of its outputs."""

    role: str  # its option, such as "fig-cap" or "fig-alt"; a list gives several
    content: Inlines
    number: str = ""  # resolved, as "Figure 1"
    covers: tuple[int, ...] = ()  # resolved


# Inline nodes


class Words(Node):
    """Plain text."""

    text: str


class Break(Node):
    """The end of a line in the source. The reader sees only a `hard` one."""

    hard: bool


class Code(Node):
    """Text to be taken letter for letter: a code span, or the TeX of a formula."""

    text: str


class Styled(Node):
    """Emphasis and its like, with the `marker` that was typed around it, or `[a span]{...}`.

    A span may have a label, one of the theme's classes, and the author's own `css`.
    """

    style: Literal["em", "strong", "s", "u", "mark", "span"]
    marker: str
    content: Inlines
    label: str = ""
    css_class: str = ""
    css: str = ""


class InlineValue(Node):
    """A computed value. `step` is its index in `Lecture.steps`."""

    value: Value
    step: int = -1
    text: str = "?"  # resolved
    origin: str = ""  # resolved: the URL of the block that it came from, or "hidden"
    traced: bool = True  # whether the reader can ask where it came from
    luck: Luck | None = None  # resolved: how it fared under other seeds
    corrected: str = ""  # resolved: what to tell readers, if it has been corrected


class Claimed(Node):
    """Words that are tied to a condition. Its other fields are as for an `InlineValue`."""

    expression: str
    content: Inlines = ()
    step: int = -1
    origin: str = ""
    luck: Luck | None = None
    # resolved: only a preview shows a claim that did not hold
    verdict: Literal["held", "false", "not-run"] = "held"


class TypedNumber(Node):
    """`[0.54]{.literal}`: a number that the author says is no result."""

    content: Inlines = ()


class Formula(Node):
    """Maths: TeX with values in it. `mathml` is markup, and indexes of the values in `parts`."""

    typed: str
    parts: tuple[Code | InlineValue, ...]
    display: bool = False
    label: str = ""
    mathml: tuple[str | int, ...] = ()  # resolved; stays empty if it cannot be typeset
    text: str = ""  # resolved: its symbols, with no markup
    tex: tuple[str | int, ...] = ()  # resolved, like `mathml`: TeX that needs no macro or label
    url: str = ""  # resolved: where it leads, if it is only an \eqref


class Reference(Node):
    """`@fig-x`. `noun` is the author's own word before the number, as in `[Fig. @fig-x]`."""

    typed: str
    label: str
    noun: str | None = None
    name: Inlines = ()  # resolved
    url: str = ""  # resolved


class Citation(Node):
    """`[@key]`. `shown` holds stretches of text, each with the URL that it leads to, or ""."""

    typed: str
    items: tuple[Cited, ...]
    shown: tuple[tuple[str, str], ...] = ()  # resolved


class Note(Node):
    """A reference to a footnote. Only the first reference to a note holds its `body`."""

    name: str
    body: Blocks | None = None
    number: int = 0


class Link(Node):
    """A link. An `automatic` one is `<https://...>`, whose text is its address."""

    target: Target
    content: Inlines
    title: str = ""
    automatic: bool = False
    new_tab: bool = False


class Image(Node):
    """An image file. `width` and `height` are as typed."""

    target: Target
    alt: Inlines
    title: str = ""
    width: str | None = None
    height: str | None = None
    pixels: tuple[int, int] | None = None  # resolved: the file's own width and height


class RawHtml(Node):
    """The author's HTML, less comments, with a `Target` for each `href`, `src` and `poster`."""

    parts: tuple[str | Target, ...]
    ids: tuple[str, ...]
    prose: str  # the text between the tags, each word on its own line of the source


InlineNode = (
    Words
    | Break
    | Code
    | Styled
    | InlineValue
    | Claimed
    | TypedNumber
    | Formula
    | Reference
    | Citation
    | Note
    | Link
    | Image
    | RawHtml
)
Inlines = tuple[InlineNode, ...]

# Block nodes


class Paragraph(Node):
    """A paragraph. A `tight` one has no space around it, as in a list with no blank lines."""

    content: Inlines
    tight: bool = False


class Heading(Node):
    """A heading. The first one `names_lecture` if the front matter gives no title."""

    level: int
    content: Inlines
    label: str = ""
    names_lecture: bool = False
    anchor: str = ""  # resolved
    on_slides: bool = True  # False keeps its whole section off the slides

    @property
    def is_title(self) -> bool:
        """Whether it stands at the top of the page, and so not in the body."""
        return self.names_lecture and self.level == 1


class ItemList(Node):
    """A list, numbered from `start` if it has one. `marker` is the bullet, or the `.` or `)`."""

    items: tuple[Blocks, ...]
    marker: str
    start: int | None = None


class Quotation(Node):
    """A block quote."""

    body: Blocks


class Container(Node):
    """A theorem, a solution, a callout, a column... `kind` names its row in `CONTAINERS`."""

    kind: str
    title: Inlines
    body: Blocks
    label: str = ""
    name: str = ""  # resolved, as "Exercise 1" or "Solution"
    collapse: bool | None = None  # whether it starts shut, if the author made it a fold
    unnumbered: bool = False
    width: float = 0  # a column's percentage of its row


class Listing(Node):
    """Code that is only shown. `info` is what follows the opening fence."""

    code: str
    info: str = ""


class Rule(Node):
    """A horizontal rule."""


class Equation(Node):
    """A formula on lines of its own."""

    formula: Formula


class RawBlock(Node):
    """HTML on lines of its own."""

    html: RawHtml


class Grid(Node):
    """A table, typed or computed. The first `row_headings` cells of a row are its headings.

    `title` is the caption that code gave it. With `first_rows`, the others unfold on request.
    """

    head: tuple[tuple[Cell, ...], ...]
    body: tuple[tuple[Cell, ...], ...]
    row_headings: int = 0
    note: str = ""
    title: str = ""
    first_rows: int = 0


class Captioned(Node):
    """A typed figure or table, which can have a caption, a label and a number."""

    kind: Literal["fig", "tbl"]
    caption: Inlines
    body: Blocks
    label: str = ""
    number: str = ""  # resolved, as "Table 1", or "(a)" for a part of another
    unnumbered: bool = False


class PythonBlock(Node):
    """A block of code and what it showed. `step` is its index in `Lecture.steps`."""

    block: Block
    outputs: tuple[OutputNode, ...] = ()  # resolved
    captions: tuple[Caption, ...] = ()
    step: int = -1
    anchor: str = ""  # resolved
    showing: Showing = _AS_THEY_COME

    @property
    def label(self) -> str:
        return self.block.options.label

    def caption(self, role: str) -> Caption:
        """An empty one if the author gave none."""
        given = (caption for caption in self.captions if caption.role == role)
        return next(given, Caption(self.line, role, ()))


class Printed(Node):
    """Text that code printed, returned or raised."""

    stream: Literal["stdout", "stderr", "repr", "error"]
    text: str


class Picture(Node):
    """A picture that code made, and its size in CSS pixels. It may lack a version for the dark.

    `svg` is its file, which is an SVG unless `mime` says otherwise.
    """

    svg: bytes
    dark_svg: bytes | None
    width: int
    height: int
    mime: str = "image/svg+xml"
    alt: str = ""  # resolved
    address: Address = _UNRESOLVED  # resolved
    dark_address: Address = _UNRESOLVED  # resolved


class Embedded(Node):
    """HTML that code made: as it was given, as a `page` of its own, and as plain `text`.

    If it only frames a page of another site, that is its `source`. `height` is a first guess.
    """

    html: str
    page: str
    text: str
    height: int
    source: str = ""
    alt: str = ""  # resolved
    address: Address = _UNRESOLVED  # resolved


class Remark(Node):
    """Our own words to the reader about an output, such as that it is not pinned."""

    text: str


class Interactive(Node):
    """A chart or an animation, which runs in a `frame`. A `still` stands for it where it cannot.

    `spec` is a chart's MIME type and JSON, and `script` names its library among the site's assets.
    """

    frame: Embedded
    still: Picture | None
    spec: tuple[str, str] | None = None
    script: str = ""
    remarks: tuple[Remark, ...] = ()


class Group(Node):
    """Blocks that stand in the place of one, such as the Markdown that code printed."""

    body: Blocks


class ReferenceList(Node):
    """The works that the lecture cites."""

    works: tuple[Work, ...]


class Versions(Node):
    """The name and version of Python and of each package that computed the results."""

    versions: tuple[tuple[str, str], ...]


OutputNode = Printed | Grid | Picture | Embedded | Interactive | Remark | Group
BlockNode = (
    Paragraph
    | Heading
    | ItemList
    | Quotation
    | Container
    | Listing
    | Rule
    | Equation
    | RawBlock
    | Captioned
    | PythonBlock
    | OutputNode
    | ReferenceList
    | Versions
)
Blocks = tuple[BlockNode, ...]


class Document(Node):
    """A whole lecture. `url` is its page's public address, if the course has one."""

    source: Source
    front: FrontMatter
    title: Inlines
    summary: Inlines
    body: Blocks
    disclosure: str = ""
    url: str = ""


Labelled = Styled | Heading | Container | Captioned | PythonBlock | Formula


def labels(tree: Node | tuple[object, ...]) -> list[tuple[str, int]]:
    """Each label that the author gave, with its line."""
    return [(node.label, node.line) for node in walk(tree, *get_args(Labelled)) if node.label]
