"""The interpreter, packages and environment variables that lecture code runs under."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from standarderror.generator.files import Digests, digest_of
from standarderror.generator.run.child.sitecustomize import PACKAGE_FOLDERS

GENERATOR = Path(__file__).parent.parent

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "RAYON_NUM_THREADS",
)
# Tracking cannot see these being read, by native code or while packages are preloaded.
_UNTRACKED_PREFIXES = (
    *("PYTHON", "LD_", "DYLD_", "OMP_", "OPENBLAS_", "MKL_", "BLIS_", "CUDA_"),
    *("NPY_", "NUMPY_", "SCIPY_", "SKLEARN_", "PANDAS_", "JOBLIB_", "LOKY_", "POLARS_"),
)
# The code that a result passes through. In outputs/, that is all but the files that only pin or
# compare one.
_RESULT_CODE = (
    *("kernel/", "run/", "model/", "outputs/", "files.py", "../study.py"),
    *("course/ignore.py", "course/magics.py", "course/names.py", "course/python_source.py"),
    "course/text.py",
)
_COMPARING = ("compare", "diff", "entry", "numbers", "pin", "report", "spelling", "tolerance")
# Shells and terminals change these by themselves.
_VOLATILE = {"_", "PWD", "OLDPWD", "SHLVL", "UV_RUN_RECURSION_DEPTH"}


def lecture_environment(threads: int) -> dict[str, str]:
    """This process's variables, with all that would differ between machines made the same."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in _VOLATILE and not name.startswith(("LC_", "LANG"))
    }
    return inherited | {
        **dict.fromkeys(_THREAD_VARIABLES, str(threads)),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8",
        # Also unbuffers C's stdio, so that Python, C and child processes print in order.
        "PYTHONUNBUFFERED": "1",
        "LC_ALL": "C.UTF-8" if sys.platform == "linux" else "C",
        "TZ": "UTC",
        # Else each saved PDF or SVG would differ from the last by its date.
        "SOURCE_DATE_EPOCH": "946684800",
        "COLUMNS": "80",
        "LINES": "24",
        "MPLBACKEND": "agg",
        "MATPLOTLIBRC": str(GENERATOR / "outputs/figure/reading/house.mplstyle"),
    }


def identity(threads: int, digests: Digests) -> dict[str, str]:
    """What every result depends on. The keys read as the subject of "... changed"."""
    installed = [
        (entry.name, entry.name.endswith(".pth") and digests.of(entry.path))
        for folder in PACKAGE_FOLDERS
        if os.path.isdir(folder)
        for entry in os.scandir(folder)
        if entry.name != "__pycache__"
    ]
    variables = [
        (name, value)
        for name, value in lecture_environment(threads).items()
        if name.startswith(_UNTRACKED_PREFIXES) and name != "PYTHONDONTWRITEBYTECODE"
    ]
    return {
        "the interpreter": digest_of(sys.version, os.path.realpath(sys.executable)),
        "the installed packages": digest_of(sorted(installed)),
        "the numeric libraries' settings": digest_of(sorted(variables)),
        "standarderror": _digest_of_files(filter(affects_results, _source_files()), digests),
    }


def generator_digest(digests: Digests) -> str:
    """A digest of all the generator's code, which pages and verdicts depend on."""
    return _digest_of_files(_source_files(), digests)


def affects_results(file: str) -> bool:
    """Whether a source file, named from the generator's folder, is part of a run's identity."""
    compares = file.startswith("outputs/") and file[:-3].rpartition("/")[2] in _COMPARING
    return file.startswith(_RESULT_CODE) and not compares


def _source_files() -> Iterator[str]:
    yield "../study.py"
    for folder, folders, files in os.walk(GENERATOR):
        folders[:] = set(folders) - {"__pycache__"}
        inside = os.path.join(folder, "")[len(str(GENERATOR)) + 1 :].replace(os.sep, "/")
        yield from (inside + file for file in files if file.endswith((".py", ".mplstyle")))


def _digest_of_files(files: Iterable[str], digests: Digests) -> str:
    return digest_of(sorted(digests.of(f"{GENERATOR}/{file}") or "" for file in files))
