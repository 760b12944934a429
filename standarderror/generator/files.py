"""Hashing files without reading them twice, and writing them whole or not at all."""

import hashlib
import os
import stat
import time
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

CACHE_FOLDER = ".standarderror"
# An output folder holds this list of the files that the generator wrote there.
MANIFEST = ".standarderror-files"
PARTIAL_SUFFIX = ".standarderror-partial"

Signature = tuple[int, int, int, int]
KnownDigests = dict[str, tuple[Signature, str]]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_of(*values: object) -> str:
    """A digest of plain values, by their `repr`."""
    return digest(ascii(values).encode())


def hashed_name(name: str, content: bytes) -> str:
    """`site.css` as `site.0123456789.css`, so that a browser may keep it for ever."""
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}.{digest(content)[:10]}"))


def signature(path: str) -> Signature | None:
    """Size, mtime, ctime and inode of a regular file; None for anything else."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def changed_since(path: str, time_ns: int) -> bool:
    found = signature(path)
    return found is not None and _recent(found, time_ns)


def _recent(found: Signature, time_ns: int) -> bool:
    # File times lag the clock by a tick, which is two seconds where they have no fraction.
    changed = found[2]
    tick = 20_000_000 if changed % 1_000_000_000 else 2_000_000_000
    return changed + tick > time_ns


class Digests:
    """A memory of files' SHA-256 by absolute path, each kept until the file's signature changes."""

    def __init__(self, known: Mapping[str, tuple[Signature, str]] | None = None) -> None:
        self.known: KnownDigests = dict(known or {})

    def of(self, path: str) -> str | None:
        found = signature(path)
        if found is None:
            return None
        known = self.known.get(path)
        if known and known[0] == found:
            return known[1]
        started = time.time_ns()
        try:
            with open(path, "rb") as file:
                result = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return None
        # A second edit within the same tick would leave the signature as it is.
        if not _recent(found, started):
            self.known[path] = found, result
        return result

    def of_large_files(self) -> KnownDigests:
        """The digests that are worth sending to another process."""
        return {path: known for path, known in list(self.known.items()) if known[0][0] > 1 << 18}


def write_whole(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Replace `path` in one step. `durable` also waits for the disk."""
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
    try:
        with open(partial, "xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
