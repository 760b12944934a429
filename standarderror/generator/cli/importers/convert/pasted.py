"""Images that a notebook holds inside itself, which become files beside the lecture."""

import base64
import re
from collections.abc import Mapping
from typing import Any

from standarderror.generator.cli.importers.convert.page import Page
from standarderror.generator.cli.importers.origin import stem_of

IMAGES = {
    "image/png": "png",
    "image/jpeg": "jpg",
    "image/gif": "gif",
    "image/svg+xml": "svg",
    "image/webp": "webp",
}


def paste(bundle: Mapping[str, Any], page: Page) -> str:
    """The name of a pasted image's file. The notebook's own names may repeat, or be paths."""
    kind = next((kind for kind in bundle if kind in IMAGES), None)
    if kind is None:
        return ""
    owner = "" if page.survey.alone else f"{stem_of(page.path)}-"
    name, data = f"{owner}image-{len(page.pasted) + 1}.{IMAGES[kind]}", "".join(bundle[kind])
    try:
        page.pasted[name] = data.encode() if re.match(r"\s*<", data) else base64.b64decode(data)
    except ValueError:
        return ""
    return name
