"""Watching the folders that the course depends on, and no others: not build/, not .venv/."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

import watchfiles

from standarderror.generator.cli.preview.live_site import LiveSite
from standarderror.generator.course.ignore import is_litter, walk_course

# How long a save must have been quiet, and how often finished runs are looked for.
STEP_MS = 10


def keep_up_to_date(
    site: LiveSite, root: Path, stop: threading.Event, updated: Callable[[], None]
) -> None:
    while not stop.is_set():
        folders = _folders(site, root)
        try:
            batches = watchfiles.watch(
                *folders,
                watch_filter=lambda _, path: not is_litter(os.path.basename(path)),
                step=STEP_MS,
                debounce=200,
                rust_timeout=STEP_MS,
                yield_on_timeout=True,
                recursive=False,
                stop_event=stop,
                ignore_permission_denied=True,
            )
            for number, changes in enumerate(batches):
                # The first pass catches up on whatever happened before the watch began.
                if number == 0 or changes or site.has_news():
                    site.update({path for _, path in changes})
                    updated()
                    replaced = any(path in folders for _, path in changes)
                    if replaced or _folders(site, root) != folders:
                        break
        except FileNotFoundError:  # a folder went away before it could be watched
            stop.wait(0.1)


def _folders(site: LiveSite, root: Path) -> set[str]:
    folders = {folder for folder, _ in walk_course(str(root))}
    folders.update(folder for folder, _, _ in os.walk(root / "templates"))
    return {str(root), *folders, *filter(os.path.isdir, site.elsewhere)}
