"""Serving the site from memory, on loopback, with a script that keeps the open page current."""

import asyncio
import contextlib
import mimetypes
import socket
import threading
from importlib import resources
from pathlib import Path
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from standarderror.generator.build.driver import LostArticle
from standarderror.generator.cli.preview.live_site import LiveSite, Snapshot
from standarderror.generator.cli.preview.watch import keep_up_to_date
from standarderror.generator.cli.report import Reporter
from standarderror.generator.files import digest_of
from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Failure, Problem
from standarderror.generator.site.model import RenderError

HOST = "127.0.0.1"
MAX_LISTED_PROBLEMS = 50
_EMPTY_PAGE = b'<!doctype html><html lang="en"><title>Preview</title><body></body></html>'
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
    config = uvicorn.Config(
        _application(site, stop), log_level="error", timeout_graceful_shutdown=1
    )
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


def _application(site: LiveSite, stop: threading.Event) -> Starlette:
    script = resources.files(__package__).joinpath("reload.js").read_bytes()

    async def status(request: Request) -> Response:
        """Answers once the state differs from the one that the page has `seen`."""
        while True:
            snapshot = site.snapshot
            state = _state(snapshot)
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
        if content is None and not path.endswith((".html", ".ico")):
            with contextlib.suppress(LostArticle, RenderError):
                content = site.late_file(path)
        if isinstance(content, Path) and content.is_file():
            return FileResponse(content, headers=_UNCACHED)
        if not isinstance(content, bytes):
            page = snapshot.files.get("404.html")
            path, status_code = "404.html", 404
            content = page if isinstance(page, bytes) else _EMPTY_PAGE
        if path.endswith(".html"):
            tag = f'<script src="/_preview/reload.js" data-version="{snapshot.version}"></script>'
            before, end, after = content.rpartition(b"</body>")
            content = before + tag.encode() + end + after if end else content + tag.encode()
        return Response(content, status_code, _UNCACHED, mimetypes.guess_type(path)[0])

    routes = [
        Route("/_preview/status", status),
        Route("/_preview/reload.js", lambda _: Response(script, media_type="text/javascript")),
        Route("/{path:path}", file),
    ]
    # Else a web page could read the drafts, by pointing a name of its own at loopback.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
    return Starlette(routes=routes, middleware=[hosts])


def _state(snapshot: Snapshot) -> dict[str, object]:
    errors = [problem for problem in snapshot.problems if not problem.warning]
    state = {
        "version": snapshot.version,
        "running": snapshot.running,
        "count": len(errors),
        "problems": [
            f"{each.path}:{each.line}: {each.message}" for each in errors[:MAX_LISTED_PROBLEMS]
        ],
    }
    return {**state, "token": digest_of(state)[:16]}
