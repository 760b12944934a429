"""The one place where the bytes of an author's file become text."""

from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import RenderError


class NotUtf8Error(ValueError):
    """A file that is not UTF-8 at `line`. `text` is the file with the bad bytes replaced."""

    def __init__(self, line: int, text: str) -> None:
        super().__init__("this file is not UTF-8 text")
        self.line, self.text = line, text


def decode_anyway(content: bytes) -> str:
    """The text with `\\n` line ends and no byte order mark. Bad bytes become U+FFFD."""
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes) -> str:
    """As `decode_anyway`, but a file that is not UTF-8 raises `NotUtf8Error`."""
    text = decode_anyway(content)
    try:
        # UTF-16 with no byte order mark would pass for UTF-8, so zero bytes are refused too.
        content.replace(b"\0", b"\xff").decode("utf-8")
    except UnicodeDecodeError as error:
        raise NotUtf8Error(len(content[: error.start + 1].splitlines()), text) from None
    return text


def decoded(path: str, content: bytes) -> str:
    """The text of a file that a page is made from. Raises `RenderError` if it is not UTF-8."""
    try:
        return decode(content)
    except NotUtf8Error as error:
        raise RenderError(Problem(path, error.line, str(error), "Save it as UTF-8.")) from None
