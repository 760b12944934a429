"""Moves each footnote to its first reference, where it is evaluated and shown."""

from dataclasses import replace

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code.steps import RUNNING
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.model.nodes import Blocks, Note, Words
from standarderror.generator.model.tree import Node, Tree, rewrite, walk

# A note counts as at least this many levels of nesting for the notes inside it.
_LEVELS_OF_A_NOTE = 8


class Footnotes:
    """A lecture's footnotes. Their names match in any letter case, and `^[these]` have none."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._unplaced: dict[str, tuple[int, Blocks]] = {}
        self._numbers: dict[str, int] = {}
        self._count = 0

    def define(self, name: str, line: int, body: Blocks) -> None:
        if name.casefold() in self._unplaced:
            self._log.error(line, f"the footnote [^{name}] is defined twice", "Rename one.")
        self._unplaced.setdefault(name.casefold(), (line, body))

    def place(self, tree: Tree) -> Tree:
        tree = self._place_in(tree, 0)
        for name, (line, body) in self._unplaced.items():
            message = f"nothing refers to the footnote [^{name}]"
            advice = f"Put [^{name}] in the text, or remove the note."
            if any(walk(body, *RUNNING)):
                self._log.error(line, f"{message}, so its code would not run", advice)
            else:
                self._log.warn(line, message, advice)
        return tree

    def _place_in(self, tree: Tree, depth: int) -> Tree:
        return rewrite(tree, lambda note: note if note.number else self._placed(note, depth), Note)

    def _placed(self, note: Note, depth: int) -> Note | Words:
        check_nesting(depth, note.line)
        name = note.name.casefold()
        body = self._unplaced.pop(name)[1] if name in self._unplaced else note.body
        if body is not None:
            number = self._count = self._numbers[name] = self._count + 1
            levels = max([_LEVELS_OF_A_NOTE, *map(_height, body)])
            body = self._place_in(body, depth + levels)
            return replace(note, body=body, number=number)
        if name in self._numbers:
            return replace(note, number=self._numbers[name])
        advice = f"Add a line `[^{note.name}]: Text.`, or write \\[ for a plain bracket."
        self._log.warn(note.line, f"the footnote [^{note.name}] is not defined", advice)
        return Words(note.line, f"[^{note.name}]")


def _height(node: Node) -> int:
    return 0 if isinstance(node, Note) else 1 + max(map(_height, node.children()), default=0)
