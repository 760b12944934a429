"""A formula on its way through math-core, with marks where the result needs more work."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element, fromstring

from standarderror.generator.resolve.tex.core import convert
from standarderror.generator.resolve.tex.result import LabelledRow
from standarderror.generator.resolve.tex.tree import Cursor, Item

# Private-use characters: one plane for the typesetter's slots, and one for literal text.
FIRST_SLOT = 0xF0000
SLOTS = "\U000f0000-\U000ffffd"
_FIRST_LITERAL = 0x100000
# Colours that no name stands for.
_FIRST_MARK = 0x010000
_MARK = re.compile(r"color:#(01[0-9A-F]{4});")
_SCRIPTED = ("msub", "msup", "msubsup")

Edit = Callable[[Element], None]


class MathmlBuilder:
    """A builder of one formula's MathML, including what math-core cannot make by itself.

    `edited` gives some TeX a colour of its own, by which its element is found afterwards.
    `literal` and `stand_in` put one private-use character in place of text or of an element.
    """

    def __init__(self, respell: Callable[[MathmlBuilder, Iterable[Item]], str]) -> None:
        self._respell = respell
        self._edits: list[Edit] = []
        self._literals: dict[int, str] = {}
        self._stand_ins: dict[str, Element] = {}
        self.equations: list[LabelledRow] = []

    def maths(self, items: Iterable[Item]) -> str:
        """The items in TeX that math-core knows."""
        return self._respell(self, items)

    def edited(self, tex: str, edit: Edit) -> str:
        return f"{{{self._mark(edit)}{tex}}}"

    def switch(self, style: str) -> str:
        """TeX that gives the rest of its group this style."""
        return self._mark(lambda element: element.set("style", style))

    def _mark(self, edit: Edit) -> str:
        self._edits.append(edit)
        return f"\\color[HTML]{{{_FIRST_MARK + len(self._edits) - 1:06X}}}"

    def wrapped(self, tex: str, tag: str = "mrow", **attributes: str) -> str:
        def edit(element: Element) -> None:
            element.tag, element.attrib = tag, attributes

        return self.edited(tex, edit)

    def literal(self, text: str) -> str:
        code = _FIRST_LITERAL + len(self._literals)
        self._literals[code] = text
        return chr(code)

    def stand_in(self, element: Element) -> str:
        character = self.literal("")
        self._stand_ins[character] = element
        return character

    def element(self, tex: str, *, display: bool = False) -> Element:
        mathml = convert(tex, display=display).replace("&ApplyFunction;", "\u2061")
        root = fromstring(mathml.replace("&nbsp;", "\xa0"))
        for element in reversed(list(root.iter())):
            self._finish(element)
        return root

    def row(self, tex: str) -> Element:
        row = Element("mrow")
        row.extend(self.element(tex))
        return row

    def _finish(self, element: Element) -> None:
        if element.text in self._stand_ins:
            element.append(self._stand_ins[element.text])
            element.tag, element.attrib, element.text = "mrow", {}, None
        elif element.text:
            element.text = element.text.translate(self._literals)
        if mark := _MARK.fullmatch(element.get("style", "")):
            del element.attrib["style"]
            self._edits[int(mark[1], 16) - _FIRST_MARK](element)
        if element.tag == "mover" and element[1].text == "\u0332":
            # \overline comes as a low line, which Chromium draws through the letters.
            element[1].text = "\u203e"
        if element.tag in _SCRIPTED and element[0].get("minsize"):
            # Chromium sizes a bracket only if a row holds it directly.
            bracket, element[0] = element[0], Element("mrow")
            element[0].append(bracket)


# Reads a command's arguments from the cursor, and returns TeX that math-core knows.
Command = Callable[[MathmlBuilder, str, Cursor], str]
