"""What a `:::` container becomes, given its attributes and the blocks in it."""

from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.course import spelling
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.answers import note_folded_answer
from standarderror.generator.markdown.rules.attributes import Attributes, report_unused
from standarderror.generator.markdown.rules.hidden import CONDITIONS, hide, is_hidden
from standarderror.generator.markdown.tree.layouts import LAYOUT_KEYS, arranged, as_float, width_of
from standarderror.generator.model.containers import BY_PREFIX, CONTAINERS, PLACES, TYPED
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import BlockNode, Blocks, Container, Heading, Inlines

_TITLES = ("title", "name")


def read_container(
    line: int,
    attributes: Attributes,
    body: Blocks,
    inlines: Callable[[str, int], Inlines],
    reading: Reading,
) -> BlockNode:
    kind, label = _kind(attributes), attributes.label
    shape = CONTAINERS[kind].shape
    used = {kind, *PLACES, *CONDITIONS, *LAYOUT_KEYS}
    node: BlockNode
    if kind == "div" and label.startswith(("fig-", "tbl-")):
        node = as_float(line, attributes, body, reading)
    elif shape == "tabs":
        node = Container(line, kind, (), _tabs(line, body, reading), label)
    elif CONTAINERS[kind].noun:
        used |= {*_TITLES, "collapse"}
        typed = next(filter(None, map(attributes.get, _TITLES)), "")
        node = Container(line, kind, inlines(typed, line), body, label)
        node = _folded(node if typed else _titled_by_heading(node), attributes, reading)
        if node.collapse:
            note_folded_answer(plain_text(node.title), line, reading)
        node = replace(node, body=arranged(line, attributes, node.body, reading))
        node = replace(node, unnumbered="unnumbered" in attributes.classes)
    else:
        node = Container(line, kind, (), arranged(line, attributes, body, reading), label)
        if kind == "column":
            used.add("width")
            node = replace(node, width=width_of(attributes.get("width"), line, reading))
    _check_solution(kind, attributes, line, reading)
    report_unused(attributes, used, "container", line, reading)
    return hide(line, (node,)) if is_hidden(attributes, reading) else placed(node, attributes)


def placed(node: BlockNode, attributes: Attributes) -> BlockNode:
    """In the margin, wider than the text, or on or off the slides, as its classes say."""
    for place in (name for name in reversed(PLACES) if name in attributes.classes):
        if isinstance(node, Container) and node.kind == "div":
            node = replace(node, kind=place)
        else:
            node = Container(node.line, place, (), (node,))
    return node


def is_held_back(attributes: Attributes, reading: Reading) -> bool:
    """Whether a container's content is off the site while solutions are withheld."""
    return _kind(attributes) == "solution" or is_hidden(attributes, reading)


def _kind(attributes: Attributes) -> str:
    named = [name for name in attributes.classes if name in TYPED and name != "hidden"]
    prefix, hyphen, _ = attributes.label.partition("-")
    named += [BY_PREFIX[prefix]] if hyphen and prefix in BY_PREFIX else []
    # Whatever else it is called, a solution must be known as one, so that it can be withheld.
    if "solution" in named:
        return "solution"
    return min(named, key=lambda name: name == "callout", default="div")


def _check_solution(kind: str, attributes: Attributes, line: int, reading: Reading) -> None:
    """An error, as after a mere warning the answer would be published."""
    if kind == "solution" and "hidden" in attributes.pairs:
        advice = "Remove it. To withhold solutions, put `solutions: false` in the front matter."
        reading.error(line, "`hidden=` does not withhold a solution", advice)


def _titled_by_heading(node: Container) -> Container:
    """A heading at the top is the title. In an unlabelled exercise or solution it is a section."""
    first = node.body[0] if node.body else None
    is_sectioned = node.kind in ("exercise", "solution") and node.label[:4] not in ("exr-", "sol-")
    if not isinstance(first, Heading) or is_sectioned:
        return node
    if node.label and first.label:
        anchor = Container(first.line, "div", (), (), first.label)
        return replace(node, title=first.content, body=(anchor, *node.body[1:]))
    return replace(node, title=first.content, body=node.body[1:], label=node.label or first.label)


def _folded(node: Container, attributes: Attributes, reading: Reading) -> Container:
    if not (typed := attributes.get("collapse")):
        return node
    try:
        return replace(node, collapse=spelling.boolean(typed))
    except ValueError as error:
        reading.error(node.line, f"`collapse` cannot be `{typed}`", f"Make it {error}.")
        return node


def _tabs(line: int, body: Blocks, reading: Reading) -> Blocks:
    """Each heading of the first one's level starts a tab. What comes before it stands above."""
    level = next((node.level for node in body if isinstance(node, Heading)), 0)
    if not level:
        advice = "Start each tab with a heading, such as `## Python`."
        reading.warn(line, "this tabset has no headings, and so no tabs", advice)
    starts = [i for i, node in enumerate(body) if isinstance(node, Heading) and node.level <= level]
    tabs = [
        Container(heading.line, "tab", heading.content, body[start + 1 : end], heading.label)
        for start, end in zip(starts, [*starts[1:], len(body)], strict=False)
        if isinstance(heading := body[start], Heading)
    ]
    for tab in tabs:
        note_folded_answer(plain_text(tab.title), tab.line, reading)
    return (*body[: starts[0]], *tabs) if starts else body
