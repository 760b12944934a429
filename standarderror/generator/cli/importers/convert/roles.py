"""MyST's roles: {name}`text`."""

import html
import re
from urllib.parse import quote

from standarderror.generator.cli.importers.convert import links, maths
from standarderror.generator.cli.importers.convert.glue import is_glued, is_picture, not_glued
from standarderror.generator.cli.importers.convert.labels import anchor_for
from standarderror.generator.cli.importers.convert.page import Page, unconverted
from standarderror.generator.formats.markdown import escaping

_TAGS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd"} | {
    "u": "u",
    "underline": "u",
    "del": "del",
    "delete": "del",
    "strike": "del",
    "emphasis": "em",
    "dfn": "dfn",
    "strong": "strong",
    "guilabel": "strong",
    "menuselection": "strong",
}
_CODE = re.compile(
    r"code|literal|samp|file|command|program|envvar|option|regexp|mimetype"
    r"|(py:)?(func|class|meth|mod|attr|obj|data|exc|const)"
)
_PLAIN = re.compile(r"index|sc|smallcaps|span|title(-reference)?|si|bdg(-(?!link|ref)[a-z-]+)?")
_ICON = re.compile(r"octicon|fa[srb]?|fa-\w+|material-\w+")
_REFERENCE = re.compile(r"(std:|prf:)?(ref|numref)|eq|math:numref|any|term|bdg-ref.*")
_ADDRESSES = {
    "pep": "https://peps.python.org/pep-{:0>4}/",
    "rfc": "https://www.rfc-editor.org/rfc/rfc{}",
    "doi": "https://doi.org/{}",
}


def convert_role(role: str, content: str, page: Page) -> str:
    content = " ".join(content.split())
    titled = re.fullmatch(r"(.*?)\s*<([^<>]+)>", content)
    text, target = (_as_text(titled[1]), titled[2]) if titled else ("", content)
    if role == "math":
        return maths.inline(content)
    if role == "eval":
        return f"`{{python}} {content}`"
    if role.split(":")[0] == "glue":
        return _glued(role, content, page)
    if re.match(r"(foot)?cite(:|$)", role):
        return _citation(role, content, page)
    if role in ("doc", "std:doc", "download", "nb-download") or role.startswith("bdg-link"):
        return _document(text, target, page)
    if _REFERENCE.fullmatch(role):
        return _reference(role, text, target, page)
    if role in _ADDRESSES:
        name = text or escaping.text(f"{role.upper()} {target}")
        return f"[{name}]({_ADDRESSES[role].format(quote(target))})"
    if role in _TAGS:
        return f"<{_TAGS[role]}>{escaping.text(content)}</{_TAGS[role]}>"
    if role == "abbr":
        short, _, long = content.removesuffix(")").partition(" (")
        return f'<abbr title="{html.escape(long)}">{escaping.text(short)}</abbr>'
    if _CODE.fullmatch(role):
        name = titled[1] if titled and titled[1] else content
        return escaping.code(name.rpartition(".")[2].lstrip("~") if name[:1] == "~" else name)
    if _PLAIN.fullmatch(role):
        return text or _as_text(content)
    if _ICON.fullmatch(role):
        return ""
    what = f"the role `{{{role}}}` has no equivalent, and shows only the text of `{content}`"
    return (text or escaping.text(content)) + unconverted(what)


def _as_text(text: str) -> str:
    """A role's text is not Markdown, though authors do put maths in it."""
    parts = re.split(r"(\$[^$]+\$)", text)
    return "".join(part if at % 2 else escaping.text(part) for at, part in enumerate(parts))


def _document(text: str, target: str, page: Page) -> str:
    site, _, name = target.partition(":")
    if address := page.survey.book.sites.get(site):
        return links.link(text or escaping.text(name), f"{address.rstrip('/')}/{name}.html", page)
    if name and "//" not in name:
        return (text or escaping.text(name)) + unconverted(f"`{target}` is a page of another site")
    return links.link(text, target, page)


def _reference(role: str, text: str, target: str, page: Page) -> str:
    name = f"term {target}" if role == "term" else target
    text = text or (escaping.text(target) if role == "term" else "")
    if role in ("eq", "math:numref"):
        text = text or "(%s)"  # The word "equation" is the author's to write.
    if label := page.survey.labels.find(name, page.path):
        return links.reference(text, label, page)
    if role in ("any", "numref"):
        return links.link("" if "%s" in text else text, target, page)
    if page.survey.alone and role == "eq":
        return f"([-@{anchor_for(target, 'eq')}])"
    what = f"this referred to `{target}`, which is not a label in what was imported"
    return (text.replace("%s", "?") or escaping.text(target)) + unconverted(what)


def _citation(role: str, content: str, page: Page) -> str:
    items = re.findall(r"(?:\{([^{}]*)\})?\s*([^\s,;{}]+)\s*(?:\{([^{}]*)\})?", content)
    page.count("citation")
    works, style = page.survey.works, role.partition(":")[2]
    if dois := links.doi_links([key for _, key, _ in items], page):
        return dois if style.startswith("t") else f"({dois})"
    if missing := [key for _, key, _ in items if works is not None and key.lower() not in works]:
        what = f"this cited `{missing[0]}`, which is not in the bibliography"
        return escaping.text(f"[{content}]") + unconverted(what)
    if style.startswith(("t", "ct", "author")):
        return ", ".join(
            f"{before} @{key} {after and f'({after})'}".strip() for before, key, after in items
        )
    sign = "-@" if style.startswith("year") else "@"
    cited = (f"{before} {sign}{key}{after and ', '}{after}".strip() for before, key, after in items)
    return f"[{'; '.join(cited)}]"


def _glued(role: str, content: str, page: Page) -> str:
    name, _, spec = content.partition(":") if role == "glue:text" else (content, "", "")
    if not is_glued(name, page):
        return escaping.code(content) + unconverted(not_glued(name))
    if role != "glue:text" and is_picture(name, page):
        return escaping.code(name) + unconverted(f"the figure `{name}` cannot stand inside a line")
    return f"`{{python}} glued[{name!r}]{spec and ':'}{spec}`"
