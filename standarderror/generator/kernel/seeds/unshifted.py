"""The random generators that `vary` cannot shift."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.environment import GENERATOR

# Each package, with what the code must also say for its generator to be in use.
_PACKAGES = {
    **dict.fromkeys(("torch", "tensorflow", "keras", "jax", "cupy", "mlx", "paddle"), ""),
    **dict.fromkeys(("xgboost", "lightgbm", "catboost", "cmdstanpy", "stan", "nutpie"), ""),
    **dict.fromkeys(("polars", "duckdb", "pyspark"), r"(?i)\b(sample|shuffle|rand|setseed)"),
    **dict.fromkeys(("numba", "randomgen", "mkl_random"), r"random"),
    "rpy2": r"seed",
}


def unshifted_generators(steps: Iterable[str], own_modules: dict[str, str]) -> tuple[str, ...]:
    """Of the code that has run so far. `own_modules` keeps the author's modules' text by file."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file not in own_modules:
            own_modules[file] = _own_text(file)
    code = "\n".join([*steps, *filter(None, own_modules.values())])
    # A package that only worker processes import is not loaded here.
    imported = set(re.findall(r"(?m)^\s*(?:import|from)\s+(\w+)", code)) | sys.modules.keys()
    return tuple(
        sorted(name for name in _PACKAGES.keys() & imported if re.search(_PACKAGES[name], code))
    )


def _own_text(file: str) -> str:
    if is_installed(file) or file.startswith(str(GENERATOR)) or not file.endswith(".py"):
        return ""
    try:
        return Path(file).read_text("utf-8", "replace")
    except OSError:
        return ""
