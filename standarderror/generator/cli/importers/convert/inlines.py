"""A paragraph's text. Only what a lecture spells differently is rewritten."""

import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.maths import read_formula
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.cli.importers.convert.references import (
    broken_citation,
    broken_equation,
    broken_reference,
    myst_reference,
    noted_label,
)
from standarderror.generator.cli.importers.convert.roles import convert_role
from standarderror.generator.cli.importers.convert.scanning import take
from standarderror.generator.cli.importers.convert.shortcodes import shortcode, with_whole_addresses
from standarderror.generator.cli.importers.convert.tags import convert_tags
from standarderror.generator.formats.markdown import escaping
from standarderror.generator.markdown.rules.attributes import ATTRIBUTES, read_attributes
from standarderror.generator.markdown.rules.pandoc import SCRIPT

_PARSER = MarkdownIt("commonmark")
_NOTABLE = re.compile(r"[\\`$!\[<{@~^]")
_ROLE = re.compile(r"\{([A-Za-z][\w:+-]*)(?: [^{}\n]*)?\}(`+)(?!`)(.+?)(?<!`)\2(?!`)", re.DOTALL)
_SUBSTITUTION = re.compile(r"\{\{\s*([\w-]+)\s*\}\}")

# A rule reads from `state.pos` on. It gives the new text, or None if it does not apply.
Rule = Callable[[StateInline, Page], str | None]


def convert_inlines(text: str, page: Page) -> str:
    return "".join(_pieces(StateInline(with_whole_addresses(text, page), _PARSER, {}, []), page))


def image(alt: str, url: str, attributes: list[str], page: Page, title: object = None) -> str:
    try:
        address = escaping.destination(links.new_url(url, page), title)
    except links.BrokenLinkError as error:
        anchors = "".join(f"[]{{{each}}}" for each in attributes if each.startswith("#"))
        return (f"{anchors}{alt}" or escaping.code(url)) + unconverted(str(error))
    return f"![{alt}]{address}" + (f"{{{' '.join(attributes)}}}" if attributes else "")


def _pieces(state: StateInline, page: Page) -> Iterator[str]:
    text = state.src
    while found := _NOTABLE.search(text, state.pos):
        yield text[state.pos : found.start()]
        start = found.start()
        for rule in _RULES[found[0]]:
            state.pos = start
            if (new := rule(state, page)) is not None:
                yield new
                break
        else:
            state.pos = start + 1
            yield found[0]
    yield text[state.pos :]


def _formula(state: StateInline, page: Page) -> str | None:
    if page.document.dialect != "quarto" and state.src.startswith("\\\\$", state.pos):
        state.pos += 3  # Jupyter needs two backslashes for a plain dollar sign.
        return "\\$"
    new, state.pos = read_formula(state.src, state.pos, page) or (None, state.pos)
    return new


def _as_typed(state: StateInline, page: Page) -> str | None:
    start, rule = state.pos, {"\\": rules_inline.escape, "`": rules_inline.backtick}
    found = rule[state.src[start]](state, True)
    return state.src[start : state.pos] if found else None


def _link_or_image(state: StateInline, page: Page) -> str | None:
    start, is_image = state.pos, state.src[state.pos] == "!"
    state.tokens.clear()
    state.pending = ""
    if not (rules_inline.image if is_image else rules_inline.link)(state, False):
        return None
    token, opening = state.tokens[0], start + is_image
    text = convert_inlines(state.src[opening + 1 : parseLinkLabel(state, opening)], page)
    url, title = str(token.attrs["src" if is_image else "href"]), token.attrs.get("title")
    found = take(ATTRIBUTES, state)
    if not is_image:
        return links.link(text, url, page, title)  # Its attributes only styled it.
    given = read_attributes(found[0] if found else "")
    pairs = {
        {"w": "width", "h": "height", "alt": "fig-alt"}.get(key, key): value
        for key, (_, value) in given.pairs.items()
    }
    kept = [
        f"""{key}="{value.replace('"', "'")}\""""
        for key, value in pairs.items()
        if key in ("width", "height", "fig-alt")
    ]
    is_alone = not (state.src[:start] + state.src[state.pos :]).strip()
    if given.label:
        is_figure = given.label.startswith("fig-")
        kept.insert(0, "#" + page.define([given.label], "numbered" if is_figure else "anchor"))
    elif is_alone and text and page.document.dialect == "quarto" and "fig-alt" not in pairs:
        kept.append('fig-alt=""')  # To Pandoc, the text of an image that stands alone is a caption.
    return image(text, url, kept, page, title)


def _angle(state: StateInline, page: Page) -> str | None:
    start = state.pos
    if rules_inline.autolink(state, True):
        typed = state.src[start : state.pos]
        return links.link("", typed[1:-1], page) if re.match("<(project|path):", typed) else typed
    if rules_inline.html_inline(state, True):
        return convert_tags(state.src[start : state.pos], page)
    return None


def _role(state: StateInline, page: Page) -> str | None:
    found = page.document.dialect != "quarto" and take(_ROLE, state)
    if not found:
        return None
    new = convert_role(found[1], found[3], page)
    # `@fig-a` is what an author would type, and the brackets only keep neighbours out of it.
    is_apart = not re.search(r"[\w/\[]$", state.src[: found.start()][-1:]) and not re.match(
        r"[-:.]?\w|\]", state.src[state.pos : state.pos + 2]
    )
    is_reference = re.fullmatch(r"\[@[\w-]+\]", new) and "cite" not in found[1]
    return new[1:-1] if is_reference and is_apart else new


def _script(state: StateInline, page: Page) -> str | None:
    if page.document.dialect != "quarto" or not (found := take(SCRIPT, state)):
        return None
    tag = str(found.lastgroup)
    return f"<{tag}>{convert_inlines(found[tag], page)}</{tag}>"


def _substitution(state: StateInline, page: Page) -> str | None:
    found = take(_SUBSTITUTION, state)
    if not found or found[1] not in page.substitutions or found[1] in page.including:
        return None
    page.including.append(found[1])
    new = convert_inlines(str(page.substitutions[found[1]]).strip(), page)
    page.including.pop()
    return new


_RULES: dict[str, tuple[Rule, ...]] = {
    "\\": (broken_equation, _formula, _as_typed),
    "`": (_as_typed,),
    "$": (broken_equation, _formula),
    "!": (_link_or_image,),
    "[": (_link_or_image, broken_citation),
    "~": (_script,),
    "^": (_script,),
    "<": (_angle,),
    "{": (_role, shortcode, _substitution, noted_label),
    "@": (myst_reference, broken_reference),
}
