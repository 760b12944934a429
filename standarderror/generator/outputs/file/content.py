"""A digest of what a file holds, without what differs between machines and between runs."""

import hashlib
from collections.abc import Iterator
from typing import IO

_CHUNK = 1 << 20
_DEEPEST = 3
# Office files keep their dates of creation and saving here.
_METADATA = ("docProps/core.xml", "docProps/app.xml", "meta.xml")


def content_digest(path: str) -> str:
    """For text with `\\n` line ends, and for a file of no known form, this is its SHA-256."""
    with open(path, "rb") as file:
        try:
            return _digest(_content(file, 0))
        except Exception:  # it only starts as an archive or a picture does
            file.seek(0)
            return hashlib.file_digest(file, "sha256").hexdigest()


def byte_digests(path: str) -> Iterator[str]:
    """The file's SHA-256, and the one that it would have with Windows' line ends."""
    with open(path, "rb") as file:
        yield hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        yield _digest(chunk.replace(b"\n", b"\r\n") for chunk in _plain(file))


def _digest(chunks: Iterator[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def _content(file: IO[bytes], depth: int) -> Iterator[bytes]:
    start = file.read(512) if depth < _DEEPEST else b""
    file.seek(0)
    if start.startswith((b"\x1f\x8b", b"BZh", b"\xfd7zXZ")):
        import bz2
        import gzip
        import lzma

        unpack = {0x1F: gzip.open, 0x42: bz2.open, 0xFD: lzma.open}[start[0]]
        yield from _content(unpack(file), depth + 1)  # type: ignore[operator]
    elif start.startswith(b"PK\x03\x04") or start[257:262] == b"ustar":
        members = _zipped(file) if start.startswith(b"PK") else _tarred(file)
        listing = sorted((name, _digest(_content(member, depth + 1))) for name, member in members)
        yield ascii(listing).encode()
    elif start.startswith(b"\x89PNG"):
        from PIL import Image, ImageSequence

        for frame in ImageSequence.Iterator(Image.open(file)):
            yield ascii(frame.size).encode()
            yield (frame if frame.mode.startswith("I") else frame.convert("RGBA")).tobytes()
    else:
        yield from _plain(file)


def _zipped(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    import zipfile

    archive = zipfile.ZipFile(file)
    is_document = not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())
    for member in archive.infolist():
        if not (is_document and member.filename in _METADATA):
            yield member.filename, archive.open(member)


def _tarred(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    import tarfile

    with tarfile.open(fileobj=file, mode="r:") as archive:
        for member in archive:
            if content := archive.extractfile(member):
                yield member.name, content


def _plain(file: IO[bytes]) -> Iterator[bytes]:
    """Text with `\\n` line ends. As for git, a file that has a zero byte early on is not text."""
    is_text = b"\0" not in file.read(8000)
    file.seek(0)
    while chunk := file.read(_CHUNK):
        if is_text and chunk.endswith(b"\r"):
            chunk += file.readline(_CHUNK)
        # Python's csv module writes \r\r\n on Windows, unless it is given newline="".
        yield chunk.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n") if is_text else chunk
