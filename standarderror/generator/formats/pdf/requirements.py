"""What printing needs on this machine. Light to import: it is checked before any lecture runs."""

import os
import shutil
from importlib.util import find_spec

from standarderror.generator.model.problems import Failure

VARIABLE = "STANDARDERROR_BROWSER"

_ON_THE_PATH = (
    *("chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
# The installers for macOS and Windows leave the PATH alone.
_ELSEWHERE = (
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for name in ("Google Chrome", "Microsoft Edge", "Chromium")
        for folder in ("/Applications", "$HOME/Applications")
    ),
    *(
        f"${{{folder}}}/{program}"
        for program in (
            "Google/Chrome/Application/chrome.exe",
            "Microsoft/Edge/Application/msedge.exe",
        )
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
)
_NO_EXTRA = (
    "the `pdf` extra, which is not installed. "
    'In your copy of standarderror, run: pip install ".[pdf]"'
)
_NO_BROWSER = (
    "Chrome, Edge or Chromium, and found none. Install one (on Debian: apt install chromium), "
    f"or set {VARIABLE} to the path of yours."
)


def find_browser() -> str:
    """The browser's path. If anything is missing, a `Failure` says all that must be installed."""
    named = os.environ.get(VARIABLE)
    candidates = [named] if named else [*_ON_THE_PATH, *map(os.path.expandvars, _ELSEWHERE)]
    browser = next(filter(None, map(shutil.which, candidates)), "")
    missing = [] if find_spec("playwright") and find_spec("pikepdf") else [_NO_EXTRA]
    if not browser:
        wrong = f"Chrome, Edge or Chromium, but {VARIABLE} is {named}, which is not a program."
        missing.append(wrong if named else _NO_BROWSER)
    if missing:
        raise Failure("\n".join(f"--pdf needs {each}" for each in missing))
    return browser
