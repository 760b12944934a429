"""An object's HTML as tables, if that is all that it holds, or else as `Html`."""

from standarderror.generator.model.output import Output
from standarderror.generator.outputs.html import resources
from standarderror.generator.outputs.html.content import Content
from standarderror.generator.outputs.html.kind import Html
from standarderror.generator.outputs.html.libraries import chrome_of, drop_trust_notice
from standarderror.generator.outputs.html.looks import looks_of
from standarderror.generator.outputs.html.tree import Element, parse
from standarderror.generator.outputs.shown import Shown, within_limit
from standarderror.generator.outputs.table.markup import tables_in

_FRAME_HEIGHT = 400


def capture(shown: Shown) -> tuple[Output, ...]:
    return from_text(shown.text("text/html"), shown)


def from_text(html: str, shown: Shown) -> tuple[Output, ...]:
    root = parse(html)
    return tables_in(root) or (_html(root, shown),)


def _html(root: Element, shown: Shown) -> Html:
    unpublished = map(shown.clean, resources.embed_files(root))
    drop_trust_notice(root)
    is_chrome = chrome_of(root, shown.value)
    resources.clean_paths(root, shown.clean)
    content = Content(root, is_chrome or (lambda _: False))
    within_limit(sum(len(each) for each in content.markup if isinstance(each, str)))
    elements = [] if is_chrome else list(resources.with_frames(root))
    emphasis = [] if is_chrome else content.emphasis
    frame = next((each.attributes for each in elements if each.tag == "iframe"), None)
    source, height = "", 0
    if frame is not None:
        height = int(given) if (given := frame.get("height", "")).isdecimal() else _FRAME_HEIGHT
        if len(elements) == 2 and not root.text().strip():
            source = frame.get("src", "") if frame.get("src", "").startswith("https://") else ""
    return Html(
        tuple(tuple(line) for line in content.lines if line),
        (*resources.features_of(elements), *looks_of(elements), *emphasis),
        tuple(content.markup),
        content.is_prose,
        source,
        height,
        resources.hosts_of(elements),
        tuple(dict.fromkeys(unpublished)),
    )
