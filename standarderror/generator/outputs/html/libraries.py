"""The parts of some libraries' HTML that change with their releases and are no results."""

import re
from collections.abc import Callable
from typing import Any

from standarderror.generator.outputs.html.tree import Element
from standarderror.generator.outputs.shown import LONGEST

_XARRAY_CHROME = {"xr-text-repr-fallback", "xr-section-summary", "xr-section-inline-details"}
# A path or an address that scikit-learn cut in the middle, so that no cleaning would know it.
_CUT_SHORT = re.compile(r"(?=.*[^ ]\.\.\.).*[/\\<]")


def chrome_of(root: Element, value: Any) -> Callable[[Element], bool] | None:
    """What need not be pinned, if a library that we know made this. Its styling is not either."""
    classes = {name for element in root.elements() for name in element.classes}
    if "sk-text-repr-fallback" in classes:
        _drop_what_varies(root)
        _describe_in_full(root, value)
        # The diagram says what the estimator's repr does, amid documentation and defaults.
        return lambda element: element.tag == "b" or "sk-container" in element.classes
    if "xr-text-repr-fallback" in classes:
        return lambda element: any(
            name in _XARRAY_CHROME or name.startswith("xr-index-") for name in element.classes
        )
    return None


def drop_trust_notice(root: Element) -> None:
    """folium puts advice for Jupyter's users behind its map."""
    for element in root.elements():
        if element.tag == "span" and element.text().startswith("Make this Notebook Trusted"):
            element.children.clear()


def _drop_what_varies(root: Element) -> None:
    """Only some releases list fitted attributes and features, so they could not be pinned."""
    for element in root.elements():
        if "estimator-table" in element.classes:
            title = next((each.text() for each in element.elements() if each.tag == "summary"), "")
            if title.strip() == "Fitted attributes":
                element.children.clear()
        elif {"features", "total_features"} & set(element.classes):
            element.children.clear()
        elif "value" in element.classes and _CUT_SHORT.match(element.text()):
            element.children = ["…"]


def _describe_in_full(root: Element, estimator: Any) -> None:
    """The repr is cut at 700 characters, and lacks the winner of a search, which is drawn."""

    def described(each: Any) -> str:
        is_cut = type(each).__repr__.__module__ == "sklearn.base"
        return str(each.__repr__(N_CHAR_MAX=LONGEST) if is_cut else repr(each))

    if not hasattr(estimator, "get_params"):
        return
    steps = estimator.get_params().values()
    searches = (each for each in (estimator, *steps) if hasattr(each, "best_estimator_"))
    winners = (f"best_estimator_: {described(each.best_estimator_)}" for each in searches)
    fallback = next(each for each in root.elements() if each.tag == "pre")
    fallback.children = ["\n".join((described(estimator), *winners))]
