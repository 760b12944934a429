"""The block structure of MyST, Jupyter's Markdown and Quarto's, as markdown-it tokens."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from standarderror.generator.cli.importers.documents import Dialect
from standarderror.generator.cli.importers.origin import as_dict, as_list
from standarderror.generator.markdown.rules.adapter import row
from standarderror.generator.markdown.rules.attributes import read_attributes
from standarderror.generator.model.frozen import Frozen

_DIRECTIVE = re.compile(r"\{([A-Za-z][\w:-]*)((?:\s[^{}]*)?)\}\s*(.*)")
_OPTIONS = re.compile(
    r"\s*---+\n(?P<yaml>.*?)^\s*---+[ \t]*$"
    r"|\s*(?P<lines>(?: *:[\w-]+:(?!\S*`)[^\n]*(?:\n|\Z)(?::  [^\n]*\n)*)+)",
    re.DOTALL | re.MULTILINE,
)
_DISPLAY = re.compile(r"(`+).*?\1|\\begin\{|\\end\{|\\.|\$\$")
_LONGEST_FORMULA = 200


class Directive(Frozen):
    """A fence of MyST's. `names` are its labels, with any `(label)=` above it."""

    name: str
    argument: str
    options: Mapping[str, Any]
    body: str
    typed: str
    names: tuple[str, ...] = ()

    def option(self, key: str) -> str:
        value = self.options.get(key)
        return "" if value is None else " ".join(" ".join(map(str, as_list(value))).split())

    @property
    def classes(self) -> list[str]:
        return re.findall(r"[\w-]+", f"{self.option('class')} {self.option('figclass')}")


def parse(markdown: str, dialect: Dialect) -> list[Token]:
    parser = _parser(dialect)
    return parser.block.parse(markdown + "\n", parser, {}, []) or []


def directives_in(markdown: str) -> Iterator[Directive]:
    return filter(None, map(read_directive, parse(markdown, "myst")))


def read_directive(token: Token) -> Directive | None:
    found = token.type in ("fence", "colon_fence") and _DIRECTIVE.fullmatch(token.info.strip())
    if not found:
        return None
    options, body = _split_options(token.content)
    inline = read_attributes(found[2])
    options |= {key: value for key, (_, value) in inline.pairs.items()}
    options |= {"class": list(inline.classes)} if inline.classes else {}
    names = (inline.label, options.get("label"), options.get("name"))
    typed = f"{token.markup}{token.info}\n{token.content}{token.markup}"
    labels = tuple(str(name) for name in names if name)
    return Directive(found[1].lower(), found[3], options, body.strip("\n"), typed, labels)


def _split_options(body: str) -> tuple[dict[str, Any], str]:
    if not (found := _OPTIONS.match(body)):
        return {}, body
    text = found["yaml"] or re.sub(r"(?m)^ *:", "", found["lines"] or "")
    try:
        options = as_dict(yaml.load(text, yaml.BaseLoader))
    except yaml.YAMLError:
        options = {}
    # Only lists and nested options are YAML. A caption may hold a colon or a `#`.
    for key, value in re.findall(r"(?m)^([\w-]+): *(.*?) *$", text):
        if key not in options or (found["lines"] and value[:1] not in "[{\"'|>"):
            options[key] = value
    return options, body[found.end() :]


@cache
def _parser(dialect: Dialect) -> MarkdownIt:
    md = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100}).enable("table")
    md.use(footnote_plugin, inline=False, move_to_end=False).use(deflist_plugin)
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    if dialect != "quarto":
        md.use(colon_fence_plugin)
    if dialect == "myst":
        md.use(myst_block_plugin)
    md.block.ruler.after("code", "colons", _colons, interrupts)
    md.block.ruler.before("lheading", "maths", _paragraph_with_maths)
    return md


def _colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One of Pandoc's lines of colons. MyST's have a directive's name, and are fences."""
    text = row(state, start)
    if not text.startswith(":::") or state.is_code_block(start):
        return False
    info = text.strip(": \t")
    if _DIRECTIVE.fullmatch(info) and "colon_fence" in state.md.block.ruler.get_active_rules():
        return False
    if not silent:
        token = state.push("colons", "", 0)
        token.info, token.markup, token.map = info, ":::", [start, start + 1]
        state.line = start + 1
    return True


def _paragraph_with_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Inside a formula, a line such as `=` or `+ x` is no underline and starts no list."""
    line, has_maths = start, False
    state.parentType = "paragraph"
    interrupters = state.md.block.ruler.getRules("paragraph")
    while line < end and not state.isEmpty(line):
        is_underline = re.fullmatch(r"=+|-+", row(state, line).strip())
        if line > start and (is_underline or any(r(state, line, end, True) for r in interrupters)):
            break
        last = _end_of_formula(state, line, end)
        has_maths, line = has_maths or last > line, last + 1
    if has_maths:
        state.push("paragraph_open", "p", 1).map = [start, line]
        inline = state.push("inline", "", 0)
        inline.content = state.getLines(start, line, state.blkIndent, False).strip()
        inline.map = [start, line]
        state.push("paragraph_close", "p", -1)
        state.line = line
    return has_maths


def _end_of_formula(state: StateBlock, start: int, end: int) -> int:
    """The line that closes what this line opens. It is `start` if there is none."""
    dollars, depth = False, 0
    for line in range(start, min(end, start + _LONGEST_FORMULA)):
        text = row(state, line)
        if line > start and re.match(r"```|~~~|:::|#+ ", text):
            break
        for found in _DISPLAY.finditer(text):
            dollars ^= found[0] == "$$"
            depth += {"\\begin{": 1, "\\end{": -1}.get(found[0], 0)
        if not dollars and depth <= 0:
            return line
    return start
