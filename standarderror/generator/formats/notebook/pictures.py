"""Pictures, charts and animations as the MIME bundles of a notebook."""

import base64
import json
from typing import Any

from standarderror.generator.model import nodes


def picture_data(node: nodes.Picture) -> dict[str, Any]:
    is_text = node.mime.endswith("xml")
    return {node.mime: (node.svg if is_text else base64.b64encode(node.svg)).decode()}


def interactive_data(node: nodes.Interactive, markdown: str) -> dict[str, Any]:
    """A viewer that cannot run it shows the still, or else the `markdown` that links to it."""
    data = picture_data(node.still) if node.still else {"text/markdown": markdown}
    if node.spec:
        mime, text = node.spec
        return data | {mime: json.loads(text)}
    return data | {"text/html": node.frame.html}
