"""The cache folder. Every entry may vanish or be damaged at any time, and is then a miss."""

import contextlib
import os
import pickle
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from standarderror.generator.build.records import BuildRecord
from standarderror.generator.files import (
    CACHE_FOLDER,
    PARTIAL_SUFFIX,
    digest,
    digest_of,
    write_whole,
)

FORMAT = "3"
ABANDONED_AFTER_SECONDS = 60


class Store:
    """The cache folder: pickled entries by kind and name, of which only the newest is kept."""

    def __init__(self, root: Path) -> None:
        self.folder = root / CACHE_FOLDER

    def get(self, kind: str, name: str = "") -> Any:
        try:
            checksum, _, body = self.path(kind, name).read_bytes().partition(b"\n")
            return pickle.loads(body) if checksum == _checksum(body) else None
        except Exception:  # also an entry whose classes a later release has changed
            return None

    def put(self, kind: str, name: str, value: object) -> None:
        body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        path = self.path(kind, name)
        # A full or read-only disk costs the next build time, and no more.
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not (self.folder / ".gitignore").exists():
                write_whole(self.folder / ".gitignore", b"*\n")
            write_whole(path, _checksum(body) + b"\n" + body)

    def last_build(self) -> BuildRecord:
        return self.get("build") or BuildRecord()

    def keep_build(self, record: BuildRecord) -> None:
        self.put("build", "", record)

    def prune(self, names: Iterable[str]) -> None:
        """Remove the entries of every other name, and what killed builds left half written."""
        kept = {_file_name(name) for name in (*names, "")}
        for folder, _, files in os.walk(self.folder / "entries"):
            for file in set(files) - kept:
                path = Path(folder, file)
                with contextlib.suppress(OSError):
                    age = time.time() - path.stat().st_mtime
                    if not file.endswith(PARTIAL_SUFFIX) or age > ABANDONED_AFTER_SECONDS:
                        path.unlink()

    def path(self, kind: str, name: str) -> Path:
        return self.folder / "entries" / kind / _file_name(name)


def _file_name(name: str) -> str:
    return digest_of(name)[:32]


def _checksum(body: bytes) -> bytes:
    return f"{FORMAT} {digest(body)}".encode()
