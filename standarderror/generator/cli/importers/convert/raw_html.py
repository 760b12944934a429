"""A block of raw HTML. Other tools read maths and Markdown inside one, and CommonMark does not."""

import re

from standarderror.generator.cli.importers.convert.inlines import convert_inlines
from standarderror.generator.cli.importers.convert.page import Page
from standarderror.generator.cli.importers.convert.tags import convert_tags

_BORDER = re.compile(
    r"(<!--.*?(?:-->|\Z)|<(?:pre|script|style|svg|textarea)\b.*?(?:</(?:pre|script|style|svg|textarea)>|\Z)"
    r"|</?(?:div|center|p|table|thead|tbody|tr|t[dh]|[uo]l|li|details|summary|figure|figcaption"
    r"|blockquote|section|caption|h[1-6]|hr|d[ltd])\b[^<>]*>)",
    re.DOTALL | re.IGNORECASE,
)
_MATHS = r"\$[^$]+\$|\\begin\{"
_MARKDOWN = r"\]\(|\*\*|`|(?<!\S)\*\w|(?m:^ *[-*#]+ )"


def convert_html(markup: str, page: Page) -> str:
    """Text that has either gets blank lines around it, and so becomes a paragraph."""
    is_markup = re.compile(
        _MATHS if page.document.dialect == "jupyter" else f"{_MATHS}|{_MARKDOWN}"
    )
    parts = _BORDER.split(markup)
    prose = [at for at in range(0, len(parts), 2) if is_markup.search(parts[at])]
    if not prose:
        return convert_tags(markup, page)
    for at, part in enumerate(parts):
        text = part if at % 2 else re.sub(r"(?m)^[ \t]+(?=\S)|(?<=\n)[ \t]+$", "", part)
        if at in prose:
            # A tag that is alone on a paragraph's first line would start raw HTML again.
            text = re.sub(
                r"^((?:<[^<>]*>\s*)+)", lambda tags: " ".join(tags[0].split()) + " ", text.strip()
            )
            parts[at] = f"\n\n{convert_inlines(text, page)}\n\n"
        else:
            parts[at] = convert_tags(text, page)
    return "".join(parts).strip("\n")
