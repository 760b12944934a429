"""A value that the code shows, and its forms under Jupyter's display protocol."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

# Characters in one value's text or markup.
LONGEST = 10_000_000
METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "application/json": "_repr_json_",
    "application/javascript": "_repr_javascript_",
}
# Gives the function that a library registered for a MIME type and a value, if there is one.
Printers = Callable[[str, Any], Callable[[Any], Any] | None]


class Unshowable(BaseException):
    """A value that cannot be shown. It stops the block, and `except Exception` lets it pass."""

    def __init__(self, message: str, advice: str) -> None:
        self.message, self.advice = message, advice


def within_limit(length: int) -> None:
    if length > LONGEST:
        raise Unshowable(
            f"this value's text is over {LONGEST // 1_000_000} MB, the limit for one value",
            "Show a part of it, or a summary.",
        )


class Shown(Mapping[str, Any]):
    """A MIME bundle that works out each form only when asked, since some take seconds.

    `value` is the object itself, or None where a library published a ready bundle.
    `metadata` holds what came with the forms read so far, by MIME type.
    """

    def __init__(
        self,
        value: Any = None,
        data: Mapping[str, Any] | None = None,
        metadata: Mapping[str, Any] | None = None,
        printers: Printers = lambda mime, value: None,
    ) -> None:
        self.value = value
        self.clean: Callable[[str], str] = str  # takes the author's paths out of a text
        self.metadata = dict(metadata or {})
        self._given, self._printers = data, printers
        self._forms: dict[str, Any] = {}

    @cached_property
    def _bundle(self) -> Mapping[str, Any]:
        if self._given is not None:
            return self._given
        method = method_of(self.value, "_repr_mimebundle_")
        bundle = method(include=None, exclude=None) if method else None
        if isinstance(bundle, tuple):
            bundle, metadata = bundle
            self.metadata.update(metadata or {})
        return bundle or {}

    def _form(self, mime: str) -> Any:
        printer = None if self.value is None else self._printers(mime, self.value)
        if not printer and mime in self._bundle:
            return self._bundle[mime]
        method = method_of(self.value, METHODS[mime]) if mime in METHODS else None
        try:
            form = printer(self.value) if printer else method() if method else None
        except NotImplementedError:  # the protocol's way to decline
            return None
        if isinstance(form, tuple):
            form, self.metadata[mime] = form
        return form

    def __getitem__(self, mime: str) -> Any:
        if mime not in self._forms:
            self._forms[mime] = self._form(mime)
        if self._forms[mime] is None:
            raise KeyError(mime)
        return self._forms[mime]

    def text(self, mime: str) -> str:
        """A form that is text, within the limit, and fit to be written as UTF-8."""
        text = str(self[mime])
        within_limit(len(text))
        return text.encode(errors="replace").decode()

    def candidates(self) -> list[str]:
        """The MIME types that it may have, found without working out any but its own bundle."""
        return list(dict.fromkeys([*self._bundle, *METHODS]))

    def __iter__(self) -> Iterator[str]:
        return (mime for mime in self.candidates() if mime in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True


def method_of(value: Any, name: str) -> Callable[..., Any] | None:
    """None for a class, and for an object such as a mock that claims to have every attribute."""
    if isinstance(value, type):
        return None
    try:
        if getattr(value, "_ipython_canary_method_should_not_exist_", None) is not None:
            return None
        method = getattr(value, name, None)
    except Exception:  # a __getattr__ that raises KeyError, say
        return None
    return method if callable(method) else None
