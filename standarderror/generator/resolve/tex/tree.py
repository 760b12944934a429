"""Expanded tokens as a tree of groups, and a cursor that reads a command's arguments from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.tokens import spell

DEEPEST = 50


class TexGroup(Frozen):
    """What stands between `{` and `}`, `\\left` and `\\right`, or `\\begin` and `\\end`."""

    items: tuple[Item, ...]
    opening: str = "{"

    @property
    def environment(self) -> str:
        return self.opening[len("\\begin{") : -1] if self.opening.startswith("\\begin{") else ""

    @property
    def closing(self) -> str:
        return {"{": "}", "\\left": "\\right"}.get(self.opening, f"\\end{{{self.environment}}}")


Item = str | TexGroup


def environment(name: str, items: Iterable[Item]) -> TexGroup:
    return TexGroup(tuple(items), f"\\begin{{{name}}}")


def parse(tokens: Iterable[str]) -> list[Item]:
    open_groups: list[tuple[str, list[Item]]] = [("", [])]
    for token in tokens:
        if token in ("{", "\\left") or token.startswith("\\begin{"):
            open_groups.append((token, []))
            if len(open_groups) > DEEPEST + 1:
                raise TexError(f"it passes the limit of {DEEPEST} nested braces", "Split it.")
        elif token in ("}", "\\right") or token.startswith("\\end{"):
            opening, items = open_groups.pop()
            group = TexGroup(tuple(items), opening)
            if not opening:
                raise TexError(f"{token} closes nothing")
            if token != group.closing:
                raise TexError(f"{opening} needs its {group.closing} before this {token}")
            open_groups[-1][1].append(group)
        else:
            open_groups[-1][1].append(token)
    if opening := open_groups[-1][0]:
        raise TexError(f"{opening} lacks its {TexGroup((), opening).closing}")
    return open_groups[0][1]


def flatten(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        if isinstance(item, str):
            yield item
        else:
            yield from (item.opening, *flatten(item.items), item.closing)


def source(items: Iterable[Item]) -> str:
    return spell(flatten(items))


def is_space(item: Item) -> bool:
    return isinstance(item, str) and item.isspace()


def visible(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if not is_space(item)]


class Cursor:
    """A place in a list of items."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items, self.position = list(items), 0

    def __bool__(self) -> bool:
        return self.position < len(self.items)

    def pop(self) -> Item:
        self.position += 1
        return self.items[self.position - 1]

    def peek(self) -> Item:
        """The next item that is not white space, or ""."""
        ahead = (self.items[at] for at in range(self.position, len(self.items)))
        return next((item for item in ahead if not is_space(item)), "")

    def skip_spaces(self) -> None:
        while self and is_space(self.items[self.position]):
            self.position += 1

    def take(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.skip_spaces()
        self.position += 1
        return True

    def rest(self) -> list[Item]:
        rest, self.position = self.items[self.position :], len(self.items)
        return rest

    def argument(self, command: str) -> list[Item]:
        self.skip_spaces()
        if not self:
            raise TexError(f"{command} lacks an argument")
        item = self.pop()
        return list(item.items) if isinstance(item, TexGroup) and item.opening == "{" else [item]

    def word(self, command: str) -> str:
        """An argument that is a name or a number, and not maths."""
        return source(self.argument(command)).strip()

    def until(self, token: str, command: str) -> list[Item]:
        try:
            end = self.items.index(token, self.position)
        except ValueError:
            raise TexError(f"{command} lacks its closing {token}") from None
        taken, self.position = self.items[self.position : end], end + 1
        return taken

    def optional(self, command: str) -> list[Item]:
        return self.until("]", command) if self.take("[") else []
