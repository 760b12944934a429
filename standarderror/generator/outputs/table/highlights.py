"""The CSS that singles a cell out. Fonts, sizes and spacing are left to the house theme."""

import re
from collections import defaultdict
from collections.abc import Iterable


class Highlights:
    """The rules of a table's stylesheet that pick out cells by their id or class."""

    kept = re.compile(
        r"background(-color)?|color|font-(weight|style)|text-decoration(-line)?|opacity|visibility"
        r"|outline|border(-(top|right|bottom|left))?"
    )
    # Colours, lengths and keywords. With no other function, a value can load nothing.
    value = re.compile(r"(?:(?:rgba?|hsla?|linear-gradient)\(|[\w\s#%.,/)-])+")
    # For cells themselves, such as `#row0_col1` or `td.col0`, perhaps after a Styler's id.
    selector = re.compile(r"(?:#T_\w+ +)?((?:t[dhr]|[#.][\w-]+)(?:[#.][\w-]+)*)")

    def __init__(self, css: str) -> None:
        self._rules: defaultdict[str, list[tuple[tuple[int, ...], set[str], str]]]
        self._rules = defaultdict(list)
        for order, rule in enumerate(css.split("}")):
            selectors, _, declarations = rule.partition("{")
            for selector in selectors.split(","):
                if found := self.selector.fullmatch(selector.strip()):
                    names = re.findall(r"[#.]?[\w-]+", found[1])
                    if names[-1][0] in "#.":  # one for all cells singles none out
                        rank = (found[1].count("#"), found[1].count("."), order)
                        self._rules[names[-1]].append((rank, set(names), declarations))

    def of(self, tag: str, anchor: str, classes: Iterable[str], style: str = "") -> str:
        """A cell's highlight, as sorted declarations. `style` is its own attribute."""
        if not self._rules and not style:
            return ""
        names = {tag, f"#{anchor}", *(f".{name}" for name in classes)}
        rules = sorted(
            (rank, declarations)
            for name in names
            for rank, needed, declarations in self._rules.get(name, ())
            if needed <= names
        )
        kept = {}
        for declaration in ";".join([*(rule for _, rule in rules), style]).lower().split(";"):
            name, _, value = " ".join(declaration.replace("!important", "").split()).partition(":")
            if self.kept.fullmatch(name.strip()) and self.value.fullmatch(value):
                kept[name.strip()] = value.strip()
        return "; ".join(f"{name}: {value}" for name, value in sorted(kept.items()))
