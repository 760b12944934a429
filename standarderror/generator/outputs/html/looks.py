"""What an output's stylesheet says of single elements, such as a bar's width or a red verdict."""

import re

from standarderror.generator.outputs.html.resources import without_noise
from standarderror.generator.outputs.html.tree import Element
from standarderror.generator.outputs.table.highlights import Highlights


class _Looks(Highlights):
    """The rules that end in an id or a class, and so may set one element apart from its like."""

    kept = re.compile(rf"{Highlights.kept.pattern}|width|height|display|fill|stroke|transform")
    value = re.compile(r".+")
    selector = re.compile(r"(?:.*[\s>+~])?(\w*(?:[#.][\w-]+)+)", re.DOTALL)


def looks_of(elements: list[Element]) -> list[str]:
    """A line for each such element, which it names by its place among those of its tag."""
    # great_tables' stylesheet is its theme, which its releases change. It styles cells inline.
    if any("gt_table" in each.classes for each in elements):
        return []
    css = "".join(each.text() for each in elements if each.tag == "style")
    sheet = _Looks(re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.DOTALL))
    counts: dict[str, int] = {}
    looks = []
    for each in elements:
        counts[each.tag] = counts.get(each.tag, 0) + 1
        if look := sheet.of(each.tag, each.attributes.get("id", ""), each.classes):
            looks.append(f"{each.tag} {counts[each.tag]} has {without_noise(look)}")
    return looks
