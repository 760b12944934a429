"""Finding the players that `to_jshtml()` gave out in the HTML that a lecture then shows."""

from standarderror.generator.model.output import Output
from standarderror.generator.outputs.shown import Shown, within_limit

# Each animation by the HTML of its player.
GIVEN_OUT: dict[str, Output] = {}


def from_html(shown: Shown) -> tuple[Output, ...]:
    """The animations, and whatever stands between them. Nothing, if the HTML holds none."""
    html = str(shown["text/html"]) if GIVEN_OUT else ""
    outputs: list[Output] = []
    while held := [player for player in GIVEN_OUT if player in html]:
        before, player, html = html.partition(min(held, key=html.index))
        outputs += [*_around(before, shown), GIVEN_OUT[player]]
    return (*outputs, *_around(html, shown)) if outputs else ()


def _around(html: str, shown: Shown) -> tuple[Output, ...]:
    """Nothing for tags that only held the player."""
    from standarderror.generator.outputs.html.capture import from_text

    within_limit(len(html))
    outputs = from_text(html, shown)
    has_content = "<img" in html or "<svg" in html or any(each.texts() for each in outputs)
    return outputs if has_content else ()
