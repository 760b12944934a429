"""What is sent to a cluster: a description of the course's files, and of the software it needs."""

import os
import platform
import re
from collections.abc import Mapping
from importlib import metadata

from standarderror.generator.course.ignore import walk_course
from standarderror.generator.files import Digests
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.environment import generator_digest

_PRIVATE = re.compile(
    r"\..*|.*\.(env|pem|key|p12|pfx)|id_(rsa|dsa|ecdsa|ed25519).*"
    r"|(credentials|secrets?)(\.(json|toml|ya?ml|ini|cfg|txt))?",
    re.IGNORECASE,
)
# As this process loaded it: a worker that outlives an upgrade still runs the old code.
_GENERATOR = generator_digest(Digests())[:12]


class Parcel(Frozen):
    """The course's folders, and its files by digest. Contents are sent only if they are lacking."""

    folders: tuple[str, ...]
    files: Mapping[str, str]
    executable: frozenset[str]


def pack(observer: Observer) -> Parcel:
    folders, files, executable = [], {}, set()
    for folder, paths in walk_course(observer.root):
        folders.append(observer.subject(folder))
        for path in paths:
            names = os.path.basename(path), os.path.basename(os.path.realpath(path))
            if not any(map(_PRIVATE.fullmatch, names)) and (found := observer.digests.of(path)):
                files[observer.subject(path)] = found
                if os.access(path, os.X_OK):
                    executable.add(observer.subject(path))
    return Parcel(tuple(folders), files, frozenset(executable))


def summaries(observer: Observer) -> dict[str, str]:
    return {"data": observer.observe(("data", ".")), "code": observer.observe(("code", "."))}


def software() -> dict[str, str]:
    # Where a package is installed twice, the first on the path is the one that is imported.
    packages = {
        re.sub(r"[-_.]+", "-", found.name).lower(): found.version
        for found in reversed(list(metadata.distributions()))
        if (found.read_text("METADATA") or found.read_text("PKG-INFO")) and found.name
    }
    return {"python": platform.python_version(), **packages, "standarderror's code": _GENERATOR}


def differences(here: Mapping[str, str], there: Mapping[str, str], *, shared_only: bool) -> str:
    names = here.keys() & there.keys() if shared_only else here.keys() | there.keys()
    return "; ".join(
        f"{name} is {there.get(name, 'missing')} there and {here.get(name, 'missing')} here"
        for name in sorted(names, key=lambda name: (name != "python", name))
        if here.get(name) != there.get(name)
    )
