"""The parts of some libraries' HTML that change with their releases and are no results."""

from collections.abc import Callable

from standarderror.generator.outputs.html.tree import Element

_XARRAY_CHROME = {"xr-text-repr-fallback", "xr-section-summary", "xr-section-inline-details"}


def chrome_of(root: Element) -> Callable[[Element], bool] | None:
    """What need not be pinned, if a library that we know made this. Its styling is not either."""
    classes = {name for element in root.elements() for name in element.classes}
    if "sk-text-repr-fallback" in classes:
        _drop_fitted_attributes(root)
        # The diagram says what the estimator's repr does, amid documentation and defaults.
        return lambda element: element.tag == "b" or "sk-container" in element.classes
    if "xr-text-repr-fallback" in classes:
        return lambda element: any(
            name in _XARRAY_CHROME or name.startswith("xr-index-") for name in element.classes
        )
    return None


def _drop_fitted_attributes(root: Element) -> None:
    """Only some releases of scikit-learn list them, so they could not be pinned."""
    for element in root.elements():
        if "estimator-table" in element.classes:
            title = next((each.text() for each in element.elements() if each.tag == "summary"), "")
            if title.strip() == "Fitted attributes":
                element.children.clear()
