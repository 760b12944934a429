"""Bringing the output folder up to date, without harm to anything else in it.

New files are first written to a staging folder, so that a failure leaves the site as it was.
Then the manifest is widened to both generations, files move into place one by one, and the
manifest is narrowed. A kill at any point leaves whole files, all of them on the list.
"""

import contextlib
import itertools
import json
import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from standarderror.generator.files import (
    CACHE_FOLDER,
    MANIFEST,
    Digests,
    changed_since,
    digest,
    digest_of,
)
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.site.model import Part

STAGING = ".standarderror-staging"

# The digest of each file, by the key of the part that made it.
Recipes = dict[str, dict[str, str]]
# The contents that the generator may have left at each path.
Manifest = dict[str, list[str]]


class OutputFolder:
    """The folder that the site is written to, which may also hold the author's own files."""

    def __init__(self, folder: Path, root: Path, digests: Digests, started_ns: int) -> None:
        self._folder, self._root, self._digests = folder, root, digests
        self._started_ns = started_ns
        self._staging = folder / STAGING
        self._prefix = os.path.join(folder, "")

    def publish(self, parts: Sequence[Part], known: Recipes) -> tuple[Recipes, list[Problem]]:
        """Make the parts, except those whose `known` files are still in the folder, unchanged."""
        recipes = self._in_place(parts, known)
        listed = {path: [each] for files in recipes.values() for path, each in files.items()}
        complete = all(part.key in recipes for part in parts)
        if complete and listed == self._manifest() and not self._staging.exists():
            return recipes, []

        import tempfile

        from filelock import FileLock

        name = f"standarderror-{digest_of(str(self._folder))[:16]}.lock"
        with FileLock(os.path.join(tempfile.gettempdir(), name)):
            existed = self._folder.exists()
            try:
                return self._update(parts, self._in_place(parts, known))
            finally:
                shutil.rmtree(self._staging, ignore_errors=True)
                if not existed:
                    with contextlib.suppress(OSError):
                        self._folder.rmdir()

    def _in_place(self, parts: Sequence[Part], known: Recipes) -> Recipes:
        digest_at, prefix = self._digests.of, self._prefix
        return {
            part.key: files
            for part in parts
            if (files := known.get(part.key)) is not None
            and [digest_at(prefix + path) for path in files] == [*files.values()]
        }

    def _update(self, parts: Sequence[Part], recipes: Recipes) -> tuple[Recipes, list[Problem]]:
        shutil.rmtree(self._staging, ignore_errors=True)
        self._staging.mkdir(parents=True)
        old = self._manifest()
        wanted = {path: each for files in recipes.values() for path, each in files.items()}
        staged: dict[str, Path] = {}
        for part in parts:
            if part.key in recipes:
                continue
            files, settled = {}, True
            for path, content in part.make().items():
                if isinstance(content, Path):
                    settled &= not changed_since(str(content), self._started_ns)
                    files[path] = self._digests.of(str(content)) or ""
                else:
                    files[path] = digest(content)
                if path not in old or files[path] != self._digest(path):
                    staged[path] = self._stage(path, content)
            wanted |= files
            if settled:
                recipes[part.key] = files

        problems = self._obstacles(staged, wanted, old)
        if not has_errors(problems):
            problems += self._commit(staged, wanted, old)
        return recipes, problems

    def _stage(self, path: str, content: bytes | Path) -> Path:
        file = self._staging / digest_of(path)
        if isinstance(content, Path):
            shutil.copyfile(content, file)
        else:
            file.write_bytes(content)
        return file

    def _obstacles(
        self, staged: Mapping[str, Path], wanted: Mapping[str, str], old: Manifest
    ) -> list[Problem]:
        folders = {parent for path in staged for parent in Path(path).parents[:-1]}
        in_the_way = [
            path
            for path in staged
            if path not in old
            and os.path.lexists(self._prefix + path)
            and self._digest(path) != wanted[path]
        ]
        for folder in sorted(folders):
            place = self._folder / folder
            if place.is_symlink() or (place.is_file() and folder.as_posix() not in old):
                in_the_way.append(folder.as_posix())
            elif place.is_dir() and not os.access(place, os.W_OK):
                raise PermissionError(13, "Permission denied", str(place))
        message = "the site needs this path, but standarderror did not write what is there"
        advice = "Move it away, or choose another folder with --out. Nothing was changed."
        return [Problem(self._shown(path), 1, message, advice) for path in in_the_way]

    def _commit(
        self, staged: Mapping[str, Path], wanted: Mapping[str, str], old: Manifest
    ) -> list[Problem]:
        new = {path: [each] for path, each in wanted.items()}
        both = {path: old.get(path, []) + new.get(path, []) for path in old | new}
        wide, narrow = (
            self._stage(f"{MANIFEST} {n}", json.dumps(each, indent=0, sort_keys=True).encode())
            for n, each in enumerate((both, new))
        )
        removed = sorted(old.keys() - new.keys())
        warnings = [
            self._rescue(path)
            for path in itertools.chain(removed, staged)
            if path in old and self._digest(path) not in (None, *both[path])
        ]
        for folder in {(self._folder / path).parent for path in staged}:
            with contextlib.suppress(FileExistsError, NotADirectoryError):  # until removed below
                folder.mkdir(parents=True, exist_ok=True)
        wide.replace(self._folder / MANIFEST)
        for path in removed:
            self._remove(path)
        # Pages go last, so that none refers to a file that is not there yet.
        for path in sorted(staged, key=lambda path: path.endswith(".html")):
            target = self._folder / path
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[path].replace(target)
        narrow.replace(self._folder / MANIFEST)
        return warnings

    def _rescue(self, path: str) -> Problem:
        """Someone has edited a generated file. The edit must not be lost with it."""
        copy = f"{CACHE_FOLDER}/replaced/{(self._digest(path) or '')[:8]}/{path}"
        (self._root / copy).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._folder / path, self._root / copy)
        message = f"this generated file had been edited; the edited one is now at {copy}"
        advice = "To change the site, edit a lecture or a file in templates/."
        return Problem(self._shown(path), 1, message, advice, warning=True)

    def _remove(self, path: str) -> None:
        target = self._folder / path
        # Anyone can edit the manifest, so never follow it out of the folder, by `..` or a link.
        if target.parent.resolve() == target.parent and self._folder in target.parents:
            if target.is_file():
                target.unlink()
            with contextlib.suppress(OSError):
                for folder in Path(path).parents[:-1]:
                    (self._folder / folder).rmdir()

    def _manifest(self) -> Manifest:
        try:
            listed = json.loads((self._folder / MANIFEST).read_bytes())
            return {path: list(digests) for path, digests in listed.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def _digest(self, path: str) -> str | None:
        return self._digests.of(self._prefix + path)

    def _shown(self, path: str) -> str:
        return (self._prefix + path).removeprefix(os.path.join(self._root, "")).replace(os.sep, "/")
