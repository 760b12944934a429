"""A headless browser that prints pages from memory, and can reach nothing else."""

import contextlib
import mimetypes
from collections.abc import Mapping
from importlib.resources import files as package_files
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Error, Page, Route, sync_playwright

from standarderror.generator.formats.pdf.addresses import SITE, path_in_site
from standarderror.generator.formats.pdf.requirements import VARIABLE
from standarderror.generator.model.problems import Failure

# Playwright turns off the background services. This stops whatever might still call out.
_ARGUMENTS = ("--host-resolver-rules=MAP * ^NOTFOUND", "--no-proxy-server", "--disable-quic")
# The text's width on A4, in pixels. Charts draw themselves to fit it.
_WIDTH = 612
_PATIENCE_MS = 300_000


class Browser:
    """The running browser at `path`. Close it after the last page."""

    def __init__(self, path: str) -> None:
        self._playwright = sync_playwright().start()
        try:
            self._browser = self._playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        except Error as error:
            self._playwright.stop()
            raise Failure(
                f"{path} did not start: {_headline(error)}\n"
                f"Install Chrome, Edge or Chromium, or set {VARIABLE} to the path of another."
            ) from None
        self._context = self._browser.new_context(
            viewport={"width": _WIDTH, "height": 900}, offline=True, service_workers="block"
        )
        self._context.set_default_timeout(_PATIENCE_MS)

    def print(self, name: str, path: str, files: Mapping[str, bytes | Path]) -> bytes:
        """Print the page at `path` among the site's `files`. An error calls it `name`."""

        def answer(route: Route) -> None:
            asked = path_in_site(route.request.url)
            if asked is None or (content := files.get(asked)) is None:
                return route.abort()
            body = content.read_bytes() if isinstance(content, Path) else content
            if asked == path:
                body += f"<style>{_source('paper.css')}</style>".encode()
            elif asked.endswith(".css"):
                # On a screen, a font that comes late is not used. Paper can wait for it.
                body = body.replace(b"font-display: optional", b"font-display: block")
            return route.fulfill(body=body, content_type=mimetypes.guess_type(asked)[0])

        try:
            with contextlib.closing(self._context.new_page()) as page:
                page.route("**/*", answer)
                page.emulate_media(media="print", color_scheme="light")
                page.goto(SITE + quote(path.removesuffix("index.html")))
                _unframe(page)
                page.evaluate(_source("prepare.js"))
                return page.pdf(
                    format="A4", prefer_css_page_size=True, print_background=True, tagged=True
                )
        except Error as error:
            raise Failure(
                f"the browser could not print {name}: {_headline(error)}. The site is unchanged."
            ) from None

    def close(self) -> None:
        # After Ctrl-C, the browser has already gone.
        with contextlib.suppress(Exception):
            self._browser.close()
        self._playwright.stop()


def _unframe(page: Page) -> None:
    """A page's edge would cut straight through a frame, so what it shows moves into the page."""
    for element in page.query_selector_all(".embedded > iframe"):
        frame = element.content_frame()
        if frame and element.is_visible() and frame.url.startswith(SITE):
            element.evaluate(_source("paste.js"), frame.evaluate(_source("copy.js")))


def _source(name: str) -> str:
    return package_files(__package__).joinpath(name).read_text("utf-8")


def _headline(error: Error) -> str:
    return error.message.partition("\n")[0]
