"""Captures an SVG by what it shows: its shapes, their colours and its words."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.figure.reading.trees import Reader
from standarderror.generator.outputs.figure.reading.words import path_cleaner
from standarderror.generator.outputs.picture.kind import Drawing
from standarderror.generator.outputs.picture.reading.pixels import check_size, shown_size
from standarderror.generator.outputs.shown import Shown, Unshowable

_SVG = "http://www.w3.org/2000/svg"
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_GEOMETRY = re.compile(r"[cdfr]?[xy][12]?|[dr]|width|height|points|viewBox|offset|transform")
_REFERENCE = re.compile(r"#([^\s\"'(),;{}]+)")
_LENGTH = re.compile(r"([\d.]+)\s*(px|pt|pc|mm|cm|in|)")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
# A picture runs no script. These would run only for a reader who opens its file.
_DROPPED = ("script", "metadata")
_UNSEEN = ("title", "desc")
_UNSEEN_ATTRIBUTES = ("id", "version", "baseProfile", "font-family", "data-", "aria-")


def capture(shown: Shown) -> Drawing:
    source = shown["image/svg+xml"]
    check_size(source if isinstance(source, bytes) else source.encode())
    try:
        root = ElementTree.fromstring(source.strip())
    except ElementTree.ParseError as error:
        raise Unshowable(f"this SVG is not well formed: {error}", "Mend its markup.") from None
    _tidy(root, path_cleaner(shown.clean))
    plot = _read(root)
    width, height = _size(root)
    is_linked = any(
        _local(name) == "href" and not value.startswith(("#", "data:"))
        for element in root.iter()
        for name, value in element.items()
        if element.tag != "a"
    )
    root.set("xmlns", _SVG)
    size = shown_size(width, height, shown.metadata.get("image/svg+xml") or {})
    return Drawing(ElementTree.tostring(root, "utf-8"), *size, is_linked, plot=plot)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _tidy(root: Element, clean: Callable[[str], str]) -> None:
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        element[:] = [child for child in element if _local(child.tag) not in _DROPPED]
        element.attrib = {k: clean(v) for k, v in element.items() if not k.startswith("on")}
        element.text, element.tail = clean(element.text or ""), clean(element.tail or "")


def _size(root: Element) -> tuple[float, float]:
    """As a browser finds it, from the width and the height or else from the view box."""
    box = [float(number) or 1 for number in _NUMBER.findall(root.get("viewBox", ""))[2:]]
    across, up = box if len(box) == 2 else (300, 150)
    width, height = (
        float(found[1]) * _PIXELS[found[2]] if (found := _LENGTH.fullmatch(text)) else 0
        for text in (root.get("width", ""), root.get("height", ""))
    )
    width = width or (height * across / up if height else across)
    return width, height or width * up / across


def _read(root: Element) -> Plot:
    """The elements of one kind are the rows of a table, and their attributes its columns."""
    elements = [element for element in root.iter() if element.tag not in _UNSEEN]
    ids = [element.get("id") for element in elements if element.get("id")]
    turns = {name: f"#{turn}" for turn, name in enumerate(ids, 1)}

    def numbered(text: str) -> str:
        """Ids are often generated, so an element is known by its turn."""
        return _REFERENCE.sub(lambda found: turns.get(found[1], found[0]), " ".join(text.split()))

    tables: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for element in elements:
        words = " ".join([element.text or "", *(child.tail or "" for child in element)])
        row: dict[str, Any] = {"rules" if element.tag == "style" else "words": numbered(words)}
        style = (rule.partition(":") for rule in element.get("style", "").split(";"))
        attributes = {_local(name): value for name, value in element.items() if name != "style"}
        for name, value in (attributes | {name.strip(): v for name, _, v in style}).items():
            if _GEOMETRY.fullmatch(name) or _NUMBER.fullmatch(value.strip()):
                numbers = [float(number) for number in _NUMBER.findall(value)]
                row[name] = numbers[0] if len(numbers) == 1 else numbers
                row[f"{name} form"] = re.sub(r"[\s,]|px", "", _NUMBER.sub("", value))
            elif name:
                row[name] = numbered(value)
        shown = {k: v for k, v in row.items() if not k.startswith(_UNSEEN_ATTRIBUTES)}
        tables[_local(element.tag)].append(shown)
    reader = Reader()
    order = [_local(each.tag) + f"({len(each)})" * bool(len(each)) for each in elements]
    reader.add("drawing", "elements", {"in order": " ".join(order)})
    for tag, rows in tables.items():
        columns = sorted({name for row in rows for name in row})
        reader.add("drawing", tag, {name: [row.get(name) for row in rows] for name in columns})
    return reader.plot()
