"""JSON data as text."""

import json

from standarderror.generator.outputs.shown import Shown, within_limit
from standarderror.generator.outputs.text.kind import Text


def json_text(shown: Shown) -> Text:
    text = json.dumps(shown["application/json"], ensure_ascii=False, indent=2, default=repr)
    within_limit(len(text))
    return Text("repr", text)
