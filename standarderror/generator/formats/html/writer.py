"""Tokens to HTML. The rules live in the modules beside this one and share a `Writer`.

Every id that the generator invents holds a colon, which the anchor of a heading cannot.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from markdown_it.token import Token

from standarderror.generator.formats.html.markup import element, text_of
from standarderror.generator.markdown.tokens import walk
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import BlockResult, Run, ValueResult
from standarderror.generator.site.model import Heading, Link, Work

_ACTIVE = {"link_open", "claim_open", "literal_open", "footnote_ref", "html_inline"}


@dataclass(frozen=True)
class Node:
    """A token, with all that lies between it and its closing token."""

    token: Token
    children: list[Node] = field(default_factory=list)


def nest(tokens: Iterable[Token]) -> list[Node]:
    levels: list[list[Node]] = [[]]
    for token in tokens:
        if token.nesting == -1:
            levels.pop()
            continue
        levels[-1].append(node := Node(token))
        if token.nesting == 1:
            levels.append(node.children)
    return levels[0]


Rule = Callable[["Writer", Node], str]


@dataclass
class Writer:
    """One page in the making. `to_root` and `to_media` are URLs relative to that page."""

    course: Course
    lecture: Lecture
    run: Run
    rules: Mapping[str, Rule]
    to_root: str
    to_media: str = ""
    notices: list[Problem] = field(default_factory=list)

    # Settled before any HTML is written, since a reference may precede what it names.
    # `numbers`, `headings` and `formulas` are keyed by the `id` of a token.
    fragments: dict[int, dict[int, tuple[Token, ...]]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    numbers: dict[tuple[int, str], str] = field(default_factory=dict)
    headings: dict[int, Heading] = field(default_factory=dict)
    formulas: dict[int, str] = field(default_factory=dict)
    equations: dict[str, str] = field(default_factory=dict)
    works: dict[str, Work] = field(default_factory=dict)
    ordinals: dict[int, int] = field(default_factory=dict)
    origins: dict[int, int] = field(default_factory=dict)

    # Gathered on the way.
    anchors: set[str] = field(default_factory=set)
    links: list[Link] = field(default_factory=list)
    media: dict[str, bytes | str] = field(default_factory=dict)
    figures: dict[tuple[int, int], str] = field(default_factory=dict)
    reads: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    is_quiet: bool = False

    def write(self, nodes: Iterable[Node]) -> str:
        return "".join(map(self._write, nodes))

    def html(self, tokens: Iterable[Token] | None) -> str:
        return self.write(nest(tokens or ()))

    def quiet(self, tokens: Iterable[Token] | None) -> str:
        """Inline HTML with nothing to click, for use inside a link or on another page."""
        before, self.is_quiet = self.is_quiet, True
        html = self.html(tokens)
        self.is_quiet = before
        return html

    def text(self, tokens: Iterable[Token] | None) -> str:
        return text_of(self.quiet(tokens))

    def _write(self, node: Node) -> str:
        token = node.token
        if token.hidden or (self.is_quiet and token.type in _ACTIVE):
            return self.write(node.children)
        if rule := self.rules.get(token.type):
            return rule(self, node)
        if token.type == "inline":
            return self.html(token.children)
        if token.nesting:
            return element(token.tag, self.write(node.children), **token.attrs) + "\n" * token.block
        return escape(token.content, quote=False)

    def all_tokens(self) -> Iterator[Token]:
        """Every token on the page, those that `output: asis` printed included."""
        for token in walk((*self.lecture.title, *self.lecture.summary, *self.lecture.tokens)):
            yield token
            if token.type == "python":
                for fragment in self.fragments.get(token.meta["step"], {}).values():
                    yield from walk(fragment)

    def blocks(self) -> Iterator[tuple[int, Block]]:
        steps = enumerate(self.lecture.steps)
        return ((index, step) for index, step in steps if isinstance(step, Block))

    def block(self, step: int) -> Block:
        block = self.lecture.steps[step]
        assert isinstance(block, Block)
        return block

    def outputs(self, step: int) -> tuple[Output, ...]:
        result = self.run.results.get(step)
        return result.outputs if isinstance(result, BlockResult) else ()

    def value(self, step: int) -> str:
        result = self.run.results.get(step)
        return result.text if isinstance(result, ValueResult) else "?"

    def report(self, line: int, message: str, advice: str, *, warning: bool = False) -> None:
        path = self.lecture.source.path
        self.problems.append(Problem(path, line, message, advice, warning=warning))
