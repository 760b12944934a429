"""Jinja2 over the theme's files, with mistakes reported at their lines."""

import traceback
from typing import ClassVar

import jinja2
from jinja2.bccache import Bucket

from standarderror.generator.course.text import decoded
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import RenderError
from standarderror.generator.site.theme import FOLDER, SHIPPED, Theme


class _Undefined(jinja2.StrictUndefined):
    """A missing name may be tested with `if`, but not printed."""

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class _Compiled(jinja2.BytecodeCache):
    """A cache of compiled templates. Jinja2 checks each against its source."""

    _code: ClassVar[dict[str, bytes]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


class Templates:
    """A theme's templates. A fault in one raises `RenderError`."""

    def __init__(self, theme: Theme) -> None:
        self._files = theme.files
        self._jinja = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._source),
            bytecode_cache=_Compiled(),
            autoescape=True,
            undefined=_Undefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )

    def _source(self, name: str) -> tuple[str, str, None] | None:
        path = f"{FOLDER}/{name}"
        return (decoded(path, self._files[name]), path, None) if name in self._files else None

    def render(self, name: str, variables: dict[str, object]) -> bytes:
        try:
            return self._jinja.get_template(name).render(variables).encode()
        except RenderError:
            raise
        except Exception as error:  # A template can raise whatever Python can.
            raise RenderError(self._problem(name, error)) from None

    def _problem(self, name: str, error: Exception) -> Problem:
        places = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename.startswith(f"{FOLDER}/")
        ]
        own = [place for place in places if self._is_overridden(place[0])]
        path, line = (own or places or [(f"{FOLDER}/{name}", 1)])[-1]
        message = str(error)
        advice = "Correct the template, or delete it to use the shipped one."
        if isinstance(error, jinja2.TemplateNotFound):
            message = f"there is no template {error.name}"
        elif isinstance(error, RecursionError):
            message = "it includes or extends itself"
            advice = f'To build on the shipped file, name it as "{SHIPPED}{name}".'
        return Problem(path, line, f"a template failed: {message}", advice)

    def _is_overridden(self, path: str) -> bool:
        name = path.removeprefix(f"{FOLDER}/")
        is_shipped = name.startswith(SHIPPED)
        return not is_shipped and self._files.get(name) != self._files.get(SHIPPED + name)
