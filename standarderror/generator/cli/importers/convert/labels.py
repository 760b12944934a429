"""The names that pages refer to, and what each is called in the new course."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from standarderror.generator.model.frozen import Frozen

Kind = Literal["numbered", "tex", "title", "section", "heading", "anchor"]


class Label(Frozen):
    """Something that can be referred to.

    `name` is the old course's and `anchor` the new one's. A "heading" is named only by its words,
    and a "tex" label stands inside a formula.
    """

    page: str
    name: str
    anchor: str
    kind: Kind
    title: str = ""


class Labels:
    """All the labels of a book. As in Sphinx, a name matches in any letter case."""

    def __init__(self, labels: Iterable[Label] = ()) -> None:
        self._by_name: dict[str, list[Label]] = defaultdict(list)
        self._headings: dict[tuple[str, str], Label] = {}
        for label in labels:
            if label.kind == "heading":
                self._headings.setdefault((label.page, _letters(label.name)), label)
            else:
                self._by_name[_key(label.name)].append(label)

    def find(self, name: str, page: str) -> Label | None:
        """The page's own label of this name, or else another page's."""
        found = self._by_name.get(_key(name), [])
        return min(found, key=lambda label: (label.page != page, label.name != name), default=None)

    def on_page(self, fragment: str, page: str) -> Label | None:
        """Each tool makes its own anchors from a heading, but all keep its letters."""
        label = self.find(fragment, page)
        if label and label.page == page:
            return label
        return self._headings.get((page, _letters(fragment)))

    def is_shared(self, label: Label) -> bool:
        return len({each.page for each in self._by_name[_key(label.name)]}) > 1


def anchor_for(name: str, prefix: str = "") -> str:
    """MyST's labels are free, but here the prefix of a numbered one says what it names."""
    anchor = re.sub(r"[^\w-]+|_(?![^\W_])|(?<![^\W_])_", "-", name)
    anchor = re.sub(r"-+", "-", anchor).strip("-") or "label"
    if not prefix:
        return anchor
    return f"{prefix}-" + re.sub(rf"(?i)^{prefix}[-_]", "", anchor)


def _key(name: str) -> str:
    return re.sub(r"[\s_:.-]+", "-", name.strip()).casefold()


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
