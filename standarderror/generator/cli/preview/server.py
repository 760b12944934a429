"""Serving the site from memory, on loopback, with a script that keeps the open page current."""

import asyncio
import contextlib
import mimetypes
import socket
import threading
from pathlib import Path
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from standarderror.generator.build.driver import LostArticle
from standarderror.generator.cli.preview.live_site import LiveSite
from standarderror.generator.cli.preview.snapshot import NOT_FOUND
from standarderror.generator.cli.preview.watch import keep_up_to_date
from standarderror.generator.cli.report import Reporter
from standarderror.generator.cli.verbs.destination import usual_folder
from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Failure, Problem
from standarderror.generator.site.model import RenderError

HOST = "127.0.0.1"
_EMPTY_PAGE = b'<!doctype html><html lang="en"><title>Preview</title><body></body></html>'
_TAGS = (
    '<link rel="stylesheet" href="/_preview/preview.css"><script type="module" id="preview-script"'
    ' src="/_preview/reload.js" data-page="{page}" data-version="{version}"></script>'
)
_UNCACHED = {"Cache-Control": "no-cache"}


def serve(course: Course, jobs: int | None, port: int, reporter: Reporter) -> None:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise Failure(
            f"cannot listen on port {port} ({error.strerror}). Try another --port."
        ) from None
    site = LiveSite(course.root, jobs)
    stop, ready = threading.Event(), threading.Event()
    application = _application(site, usual_folder(course.root), stop)
    config = uvicorn.Config(application, log_level="error", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    reported: set[Problem] = set()

    def report() -> None:
        if not ready.is_set():
            ready.set()
            thread.start()
            address = f"http://{HOST}:{listener.getsockname()[1]}/"
            reporter.say(f"Previewing at {address} (Ctrl-C stops)")
        problems = site.snapshot.problems
        reporter.problems([problem for problem in problems if problem not in reported])
        reported.clear()
        reported.update(problems)

    try:
        with contextlib.suppress(KeyboardInterrupt):
            keep_up_to_date(site, course.root, stop, report)
    finally:
        stop.set()
        server.should_exit = True
        site.close()


def _application(site: LiveSite, built: Path, stop: threading.Event) -> Starlette:
    async def status(request: Request) -> Response:
        """Answers once the state differs from the one that the page has `seen`."""
        while True:
            snapshot = site.snapshot
            state = snapshot.state(request.query_params.get("page", ""))
            if state["token"] != request.query_params.get("seen"):
                return JSONResponse(state, headers=_UNCACHED)
            while site.snapshot is snapshot:
                if stop.is_set() or await request.is_disconnected():
                    return Response(status_code=503)
                await asyncio.sleep(0.01)

    def file(request: Request) -> Response:
        snapshot, path, status_code = site.snapshot, request.path_params["path"], 200
        if f"{path}/index.html" in snapshot.files:
            return RedirectResponse(quote(f"/{path}/"))
        path += "index.html" * (path.endswith("/") or not path)
        content = snapshot.files.get(path)
        if content is None and (moved := snapshot.new_place(path)):
            return RedirectResponse(quote("/" + moved.removesuffix("index.html")))
        tags = _TAGS.format(page=quote(path), version=snapshot.version(path)).encode()
        if content is None and not path.endswith((".html", ".ico")):
            with contextlib.suppress(LostArticle, RenderError):
                content = site.late_file(path)
        if isinstance(content, Path) and content.is_file():
            return FileResponse(content, headers=_UNCACHED)
        if not isinstance(content, bytes):
            page = snapshot.files.get(NOT_FOUND)
            path, status_code = NOT_FOUND, 404
            content = page if isinstance(page, bytes) else _EMPTY_PAGE
        if path.endswith(".html"):
            before, end, after = content.rpartition(b"</body>")
            content = before + tags + end + after if end else content + tags
        return Response(content, status_code, _UNCACHED, mimetypes.guess_type(path)[0])

    def published(request: Request) -> Response:
        """A file of the last build, for the picture that a drifted figure used to be."""
        path = (built / request.path_params["path"]).resolve()
        if path.is_relative_to(built) and path.is_file():
            return FileResponse(path, headers=_UNCACHED)
        return Response(status_code=404)

    routes = [
        Route("/_preview/status", status),
        Route("/_preview/published/{path:path}", published),
        Mount("/_preview", StaticFiles(directory=Path(__file__).with_name("browser"))),
        Route("/{path:path}", file),
    ]
    # Else a web page could read the drafts, by pointing a name of its own at loopback.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
    return Starlette(routes=routes, middleware=[hosts])
