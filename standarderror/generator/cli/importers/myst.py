"""A notebook's Markdown cell, Jupyter's or MyST's, in the syntax of a lecture."""

import re
from functools import cache
from textwrap import dedent
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from standarderror.generator.cli.importers.cells import labelled, to_block
from standarderror.generator.formats.markdown.escaping import destination, fence, indented
from standarderror.generator.markdown.code.marks import PYTHON
from standarderror.generator.model.containers import ALERTS

CALLOUTS = {kind: kind for kind in ALERTS} | {
    "admonition": "note",
    "seealso": "note",
    "hint": "tip",
    "attention": "important",
    "danger": "caution",
    "error": "caution",
}
SPAN = re.compile(
    r"(?:\{(?P<role>[\w:-]+)\})?(?<!`)(?P<ticks>`++)(?P<text>.+?)(?<!`)(?P=ticks)(?!`)"
)

# What Jupyter reads in a way of its own. Code and display maths are matched to be left alone.
JUPYTER = re.compile(
    r"""(`++).+?\1 | \\\$ | \$\$.+?\$\$
      | \$ (?![0-9][^$\\^_=]*\s\$) (?P<tex>[^$`]+) \$
      | (?P<bare> \\begin(?P<name>\{\w+\*?\}) .+? \\end(?P=name) )
      | (?P<anchor> \]\(\#[\w-]+\) )""",
    re.VERBOSE | re.DOTALL,
)


@cache
def _parser(myst: bool) -> MarkdownIt:
    md = MarkdownIt("commonmark").use(colon_fence_plugin)
    return md.use(myst_block_plugin) if myst else md


def to_lecture_markdown(markdown: str, myst: bool, lost: list[str]) -> str:
    """Rewrite the blocks that differ, and keep the rest as typed. `myst` has `%` comments."""
    lines = markdown.split("\n")
    for token in reversed(_parser(myst).parse(markdown)):
        if not token.map:
            continue
        start, end = token.map
        if token.type == "inline":
            text = SPAN.sub(lambda found: _role(found, lost), "\n".join(lines[start:end]))
            lines[start:end] = [JUPYTER.sub(lambda found: _respelt(found, myst), text)]
        elif (replacement := _block(token, myst, lost)) is not None:
            margin = lines[start][: max(lines[start].find(token.markup[:1] or "("), 0)]
            lines[start:end] = [indented(replacement, margin, re.sub(r"[^>]", " ", margin))]
    return "\n".join(lines)


def _respelt(found: re.Match[str], myst: bool) -> str:
    if (found["tex"] or "").strip():
        return f"${found['tex'].strip()}$"
    if found["bare"]:
        return f"$${found[0]}$$"
    # Jupyter's anchors keep their heading's capitals, while MyST's may be labels.
    return found[0].lower() if found["anchor"] and not myst else found[0]


def _block(token: Token, myst: bool, lost: list[str]) -> str | None:
    if token.type == "myst_line_comment":
        return f"<!--{token.content.replace('-->', '-- >')} -->"
    if token.type == "myst_target":
        return f'<a id="{token.content}"></a>\n'
    if token.type not in ("fence", "colon_fence"):
        return None
    info, body = token.info.strip(), token.content.removesuffix("\n")
    if re.fullmatch(rf"i?{PYTHON}", info):
        return _listing(body, info)
    directive = re.fullmatch(r"\{([\w:-]+)\}\s*(.*)", info)
    if not directive:
        return None
    options, body = _split_options(body)
    return _directive(directive[1], directive[2], options, body, myst, lost)


def _listing(code: str, language: str) -> str:
    """What a notebook only shows must not start to run."""
    is_python = re.fullmatch(rf"i?{PYTHON}", language)
    return fence(f"#| eval: false\n{code}", "python") if is_python else fence(code, language)


def _split_options(body: str) -> tuple[dict[str, Any], str]:
    found = re.match(r"(?s)---\n(.*?)\n---(?:\n|$)|((?::[\w-]+:[^\n]*(?:\n|$))+)", body)
    if not found:
        return {}, body
    options: Any = dict(re.findall(r":([\w-]+): *(.*)", found[2] or ""))
    if found[1]:
        options = yaml.safe_load(found[1])
    elif "tags" in options:
        options["tags"] = re.findall(r"[\w-]+", options["tags"])
    return options if isinstance(options, dict) else {}, body[found.end() :].strip("\n")


def _directive(
    name: str, argument: str, options: dict[str, Any], body: str, myst: bool, lost: list[str]
) -> str:
    label = options.get("label") or options.get("name")
    if name == "code-cell":
        return to_block(dedent(body), options, lost)
    if name in ("code", "code-block", "sourcecode"):
        return _listing(body, argument)
    if name == "math":
        tex = f"{argument}\n{body}".strip()
        return f"$$\n{tex}\n$$" + (f" {{#{labelled('eq', label)}}}" if label else "")
    if name in ("figure", "image"):
        caption = " ".join(to_lecture_markdown(body, myst, lost).split())
        alt = str(options.get("alt", "")).replace('"', "'")
        attributes = [f"#{labelled('fig', label)}"] if label else []
        attributes += [f'fig-alt="{alt}"'] if alt and caption else []
        image = f"![{caption or alt}]{destination(argument)}"
        return image + (f"{{{' '.join(attributes)}}}" if attributes else "")
    if name in ("exercise-end", "solution-end"):
        return ":::"
    kind = name.removesuffix("-start")
    if name in CALLOUTS:
        opening = f"callout-{CALLOUTS[name]}"
        if name == "admonition":
            opening += f" {argument}"
        else:
            body = f"{argument}\n{body}".strip("\n")
    elif kind in ("exercise", "solution"):
        opening = f"exercise {argument}" if kind == "exercise" else kind
    else:
        lost.append(f"the directive `{{{name}}}` has no equivalent, and is now in a comment")
        return "<!--\n" + f"{{{name}}} {argument}\n{body}".replace("-->", "-- >") + "\n-->"
    content = f"::: {opening.strip()}\n{to_lecture_markdown(body, myst, lost)}"
    return content if name.endswith("-start") else f"{content}\n:::"


def _role(found: re.Match[str], lost: list[str]) -> str:
    role, text = found["role"], found["text"]
    if role is None:
        return found[0]
    if role == "eval":
        return f"`{{python}} {text}`"
    if role == "math":
        return f"${text}$"
    if role in ("eq", "numref") and "<" not in text:
        return "@" + labelled("eq" if role == "eq" else "fig", text)
    if role.startswith("cite"):
        return f"[{'; '.join(f'@{key.strip()}' for key in text.split(','))}]"
    lost.append(f"the role `{{{role}}}` has no equivalent, and only its text is kept")
    return re.sub(r" *<[^<>]*>$", "", text)
