"""The words of a whole stretch of our own HTML, for a page's metadata and the search index."""

import re
from html import unescape

from standarderror.generator.model.inlines import one_line


def text_of(html: str) -> str:
    return one_line(unescape(re.sub("<[^<>]*>", "", html)))
