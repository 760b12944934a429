"""What stands for an object in a fingerprint, where its pickle would not do.

Some objects cannot be pickled. Others pickle differently after they have only been read.
"""

import functools
import random
import sys
import types
from collections.abc import Callable
from typing import Any


def _matrix(matrix: Any) -> object:
    # Reading a sparse matrix may sort its entries in place.
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    return rows.shape, rows.data, rows.indices, rows.indptr


def _frame(frame: Any) -> object:
    return frame.axes, frame.attrs, [column.array for _, column in frame.items()]


# By the package and name of a class, or of one of its bases.
STAND_INS: dict[tuple[str, str], Callable[[Any], object]] = {
    ("builtins", "mappingproxy"): dict,
    ("builtins", "property"): lambda value: (value.fget, value.fset),
    ("builtins", "staticmethod"): lambda value: value.__wrapped__,
    ("builtins", "classmethod"): lambda value: value.__wrapped__,
    ("functools", "_lru_cache_wrapper"): lambda value: value.__wrapped__,
    ("functools", "cached_property"): lambda value: value.func,
    ("_thread", "lock"): lambda _: (),
    ("_thread", "RLock"): lambda _: (),
    ("pandas", "DataFrame"): _frame,
    ("pandas", "Series"): lambda value: (value.name, value.index, value.attrs, value.array),
    ("scipy", "_spbase"): _matrix,
    # These count their queries.
    ("sklearn", "BinaryTree64"): lambda tree: tree.get_arrays(),
    ("sklearn", "BinaryTree32"): lambda tree: tree.get_arrays(),
}


def stand_in(value: Any) -> object:
    """What to digest in place of `value`, or None if its pickle will do."""
    if isinstance(value, types.FunctionType):
        # A `singledispatch` function remembers its look-ups.
        return vars(value).get("registry") if "dispatch" in vars(value) else None
    # Every SciPy distribution holds the global generator, which a study may not draw from.
    numpy_generator = getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)
    if value is numpy_generator or value is vars(random)["_inst"]:
        return ()
    kind: Any = type(value)
    rule = _rule(kind)
    return rule(value) if rule else None


@functools.cache
def _rule(kind: type) -> Callable[[Any], object] | None:
    names = ((str(base.__module__).partition(".")[0], base.__name__) for base in kind.__mro__)
    return next((STAND_INS[name] for name in names if name in STAND_INS), None)
