"""Gives each numbered row an explicit `\\tag`, so that no later stage has to count."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.rows import Row, split_rows
from standarderror.generator.resolve.tex.tree import Cursor, Item, TexGroup, environment, visible

# The environments that number themselves, each with its form for use inside another.
NUMBERED = {
    **dict.fromkeys(("align", "flalign"), "aligned"),
    **dict.fromkeys(("alignat", "xalignat"), "alignedat"),
    **dict.fromkeys(("equation", "gather", "multline"), "gathered"),
    "eqnarray": "eqnarray*",
}
_ONE_NUMBER = ("equation", "multline")
_OUTER_FORMS = {"aligned": "align*", "split": "align*", "gathered": "gather*"}


@dataclass
class Marks:
    """What a row says about its number. A tag is kept as its items, from `\\tag` on."""

    tags: list[list[Item]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    is_unnumbered: bool = False

    def remove_from(self, items: Iterable[Item]) -> list[Item]:
        cursor = Cursor(items)
        kept: list[Item] = []
        while cursor:
            item = cursor.pop()
            if isinstance(item, TexGroup):
                inside = self.remove_from(item.items)
                inner = NUMBERED.get(item.environment.rstrip("*"))
                group = TexGroup(tuple(inside), item.opening)
                kept.append(environment(inner, inside) if inner else group)
            elif item == "\\tag":
                star = ["*"] if cursor.take("*") else []
                self.tags.append([item, *star, TexGroup(tuple(cursor.argument(item)))])
            elif item == "\\label":
                self.labels.append(cursor.word(item))
            elif item in ("\\nonumber", "\\notag"):
                self.is_unnumbered = True
            else:
                kept.append(item)
        return kept


def number(items: Sequence[Item], label: str, counter: Iterator[int]) -> list[Item]:
    """Environments come back starred. Labels follow their tag, each as `\\label` and one token."""
    marks = Marks(labels=[label] if label else [])
    own = [item for item in items if isinstance(item, TexGroup) and _numbers_itself(item)]
    marks.remove_from(item for item in items if not _numbers_itself(item))
    # One number for a whole starred environment stands beside its middle, as for any formula.
    is_whole = (marks.labels or marks.tags) and not any(map(_has_numbers, own))
    if own and not is_whole:
        return _each_environment(items, own[-1], marks, counter)
    marks = Marks(labels=[label] if label else [])
    bare = marks.remove_from(items)
    if not own and max(len(marks.tags), len(marks.labels) - bool(label)) > 1:
        only, *others = visible(items)
        if not others and isinstance(only, TexGroup) and only.environment in _OUTER_FORMS:
            return number([environment(_OUTER_FORMS[only.environment], only.items)], label, counter)
        if len(split_rows(items)) > 1:
            return number([environment("gather*", items)], label, counter)
    return [*bare, *_tag(marks, False, counter)]


def _numbers_itself(item: Item) -> bool:
    return isinstance(item, TexGroup) and item.environment.rstrip("*") in NUMBERED


def _has_numbers(group: TexGroup) -> bool:
    marks = Marks()
    marks.remove_from(group.items)
    return bool(marks.tags or marks.labels) or not group.environment.endswith("*")


def _each_environment(
    items: Sequence[Item], last: TexGroup, outer: Marks, counter: Iterator[int]
) -> list[Item]:
    numbered: list[Item] = []
    between: list[Item] = []
    for item in items:
        if isinstance(item, TexGroup) and _numbers_itself(item):
            numbered += Marks().remove_from(between)
            numbered.append(_environment(item, outer if item is last else Marks(), counter))
            between = []
        else:
            between.append(item)
    return numbered + Marks().remove_from(between)


def _environment(group: TexGroup, outer: Marks, counter: Iterator[int]) -> TexGroup:
    """Marks from outside the environment go to its last numbered row."""
    name, is_counted = group.environment.rstrip("*"), not group.environment.endswith("*")
    rows = [Row(group.items)] if name in _ONE_NUMBER else split_rows(group.items)
    marks = [Marks() for _ in rows]
    rows = [
        row._replace(items=tuple(own.remove_from(row.items)))
        for row, own in zip(rows, marks, strict=True)
    ]
    last = next((own for own in reversed(marks) if not own.is_unnumbered), marks[-1])
    last.labels[:0], last.tags[:0] = outer.labels, outer.tags
    items: list[Item] = []
    for row, own in zip(rows, marks, strict=True):
        items += [*row.items, *_tag(own, is_counted, counter), *row.ending]
    return environment(f"{name}*", items)


def _tag(marks: Marks, is_counted: bool, counter: Iterator[int]) -> list[Item]:
    if len(marks.tags) > 1:
        raise TexError("one equation has two \\tag commands", "Keep one.")
    labels = [item for label in marks.labels for item in ("\\label", TexGroup((label,)))]
    if marks.tags:
        return [*marks.tags[0], *labels]
    if labels or (is_counted and not marks.is_unnumbered):
        return ["\\tag", TexGroup(tuple(str(next(counter)))), *labels]
    return []
