"""The theme's `assets/` as published: stylesheets joined, and every name with a content hash."""

import mimetypes
import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote, unquote, urlsplit

from standarderror.generator.course.text import decoded
from standarderror.generator.files import hashed_name
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.rendering import RenderError
from standarderror.generator.site.theme import FOLDER, SHIPPED, Theme

_ASSETS = "assets/"
_CSS = re.compile(
    r"""/\*.*?(?:\*/|\Z)
      | @import\s+(?:url\()?["'](?P<sheet>[^"'\n]+)["']\)?\s*;
      | url\(\s*(?P<file>"[^"\n]*"|'[^'\n]*'|[^"'()\s]+)\s*\)
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | (?P<brace>[{}])""",
    re.DOTALL | re.VERBOSE,
)


class Assets:
    """The published `files` by their path in the site, and their `urls` by their plain name."""

    def __init__(self, theme: Theme) -> None:
        self._sources = theme.files
        self.files: dict[str, bytes] = {}
        self.urls: dict[str, str] = {}
        names = [name for name in sorted(theme.files) if name.startswith(_ASSETS)]
        # Stylesheets come last, since they quote the hashed names of the rest.
        for name in sorted(names, key=lambda name: name.endswith(".css")):
            is_sheet = name.endswith(".css")
            content = self._stylesheet((name,)).encode() if is_sheet else theme.files[name]
            path = hashed_name(name, content)
            self.files[path] = content
            self.urls[name.removeprefix(_ASSETS)] = quote(path)

    def standalone(self, name: str, url_of: Callable[[bytes, str | None], str]) -> str:
        """A sheet of the theme, with `url_of` each asset's bytes and type in place of its name."""

        def inside(match: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(match[1])))
            if path not in self.files:
                return match[0]
            return f'url("{url_of(self.files[path], mimetypes.guess_type(path)[0])}'

        return re.sub(r'url\("([^"#]+)', inside, self._stylesheet((name,)))

    def _stylesheet(self, chain: tuple[str, ...]) -> str:
        """The last sheet of a chain of imports, as part of the first."""
        name = chain[-1]
        text = decoded(f"{FOLDER}/{name}", self._sources[name])
        open_braces: list[re.Match[str]] = []

        def fault(match: re.Match[str], message: str, advice: str) -> RenderError:
            line = text.count("\n", 0, match.start()) + 1
            return RenderError(Problem(f"{FOLDER}/{name}", line, message, advice))

        def rewrite(match: re.Match[str]) -> str:
            if match["brace"] == "{":
                open_braces.append(match)
            elif match["brace"]:
                if not open_braces:
                    raise fault(match, "this } closes nothing", "Remove it.")
                open_braces.pop()
            url = (match["sheet"] or match["file"] or "").strip("\"'")
            if not url or ":" in url or url.startswith(("/", "#")):
                return "" if match[0].startswith("/*") else match[0]
            address = urlsplit(url)
            path = posixpath.normpath(
                posixpath.join(posixpath.dirname(name), unquote(address.path))
            )
            if match["sheet"] and path in self._sources and path not in chain:
                return self._stylesheet((*chain, path))
            asset = path.removeprefix(SHIPPED).removeprefix(_ASSETS)
            if match["sheet"] or asset not in self.urls:
                advice = (
                    f"Start the path from this file. Images and fonts go in {FOLDER}/{_ASSETS}."
                )
                fault_name = "imports itself" if path in chain else "is not in the theme"
                raise fault(match, f"{url} {fault_name}", advice)
            relative = posixpath.relpath(f"/{self.urls[asset]}", f"/{posixpath.dirname(chain[0])}")
            return f'url("{relative}{"#" * bool(address.fragment)}{address.fragment}")'

        css = _CSS.sub(rewrite, text)
        if open_braces:
            raise fault(open_braces[-1], "this { is never closed", "Add its }.")
        return css
